//! Loading and saving, by path or in memory.

use core::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};

use super::{
    Content, MutableAutomaton,
    arguments::{input_array, non_null, path_from, str_from, write_optional},
    call_on_automaton, call_on_handle,
    fault::Fault,
    life_automaton, query,
    text::Text,
};
use crate::base::error::Error;
use crate::ffi::status::*;
use crate::format::Format;
use crate::model::grid::Grid;
use crate::open::{Open, Opened};
use crate::pattern::Pattern;

/// A format to save in: one of the LIFE_FORMAT_ values. Loading tells the format by content.
pub type life_format = i32;
/// The format of the path's extension, or RLE when saving to memory.
pub const LIFE_FORMAT_AUTO: life_format = 0;
/// Run-length encoding (.rle), which keeps cells, place, rule, grid and generation.
pub const LIFE_FORMAT_RLE: life_format = 1;
/// A picture of the cells (.cells).
pub const LIFE_FORMAT_PLAINTEXT: life_format = 2;
/// Life 1.05 (.lif, .life): cells, place and rule.
pub const LIFE_FORMAT_LIFE_105: life_format = 3;
/// Life 1.06: a list of coordinates.
pub const LIFE_FORMAT_LIFE_106: life_format = 4;
/// Golly's quadtree (.mc), which keeps what RLE keeps and suits huge patterns.
pub const LIFE_FORMAT_MACROCELL: life_format = 5;
/// Rows of 0 and 1 with spaces between (.txt).
pub const LIFE_FORMAT_MATRIX: life_format = 6;
/// Rows of 0 and 1 with commas between (.csv).
pub const LIFE_FORMAT_CSV: life_format = 7;
/// An array of rows of 0 and 1 (.json).
pub const LIFE_FORMAT_JSON: life_format = 8;
/// A binary PBM image (.pbm), which keeps what RLE keeps. As a file it may exceed 256 MiB.
pub const LIFE_FORMAT_PBM: life_format = 9;
/// A binary PGM image of 0 and 255 (.pgm).
pub const LIFE_FORMAT_PGM: life_format = 10;
/// NumPy's array of uint8 0 and 1 (.npy).
pub const LIFE_FORMAT_NPY: life_format = 11;

/// Which grid a loaded pattern goes on: one of the LIFE_LOAD_ values.
pub type life_load = i32;
/// The grid that the file names, or else the unbounded plane.
pub const LIFE_LOAD_FILE_GRID: life_load = 0;
/// The automaton's present grid. The pattern is centred if it would lie partly outside, and gives
/// LIFE_ERROR_BOUNDS if it is too large.
pub const LIFE_LOAD_KEEP_GRID: life_load = 1;
/// The file's grid, or else a torus of the file's own size, as an image or a table has one. Each
/// cell keeps its place. A file with neither gives LIFE_ERROR_ARGUMENT.
pub const LIFE_LOAD_OWN_SIZE_TORUS: life_load = 2;
/// The same with dead edges.
pub const LIFE_LOAD_OWN_SIZE_DEAD: life_load = 3;
/// The usual choice: the grid that the file names, or else the present grid, as with
/// LIFE_LOAD_KEEP_GRID. So a board stays a board unless the file says otherwise.
pub const LIFE_LOAD_AUTO: life_load = 4;

fn format_from(format: life_format) -> Result<Option<Format>, Fault> {
    Ok(Some(match format {
        LIFE_FORMAT_AUTO => return Ok(None),
        LIFE_FORMAT_RLE => Format::Rle,
        LIFE_FORMAT_PLAINTEXT => Format::Plaintext,
        LIFE_FORMAT_LIFE_105 => Format::Life105,
        LIFE_FORMAT_LIFE_106 => Format::Life106,
        LIFE_FORMAT_MACROCELL => Format::Macrocell,
        LIFE_FORMAT_MATRIX => Format::Matrix,
        LIFE_FORMAT_CSV => Format::Csv,
        LIFE_FORMAT_JSON => Format::Json,
        LIFE_FORMAT_PBM => Format::Pbm,
        LIFE_FORMAT_PGM => Format::Pgm,
        LIFE_FORMAT_NPY => Format::Npy,
        _ => return Err(Fault::Invalid("format")),
    }))
}

impl Content {
    fn load(&mut self, pattern: Pattern, grid: life_load) -> Result<(), Fault> {
        let (read, settings) = (self.read_options.clone(), self.settings);
        let mut open = Open { read, settings, ..Open::default() };
        let unless_named = |edges: &str| (pattern.grid() == Grid::Plane).then(|| edges.into());
        match grid {
            LIFE_LOAD_FILE_GRID => {}
            LIFE_LOAD_AUTO => open.default_grid = self.automaton.grid(),
            LIFE_LOAD_KEEP_GRID => open.grid = Some(self.automaton.grid()),
            LIFE_LOAD_OWN_SIZE_TORUS => open.edges = unless_named("torus"),
            LIFE_LOAD_OWN_SIZE_DEAD => open.edges = unless_named("dead"),
            _ => return Err(Fault::Invalid("grid")),
        }
        let Opened { automaton, pattern } = open.pattern(pattern).map_err(|error| match error {
            Error::Unbounded => Error::Argument("the file has no size of its own"),
            error => error,
        })?;
        self.warnings = Some(Text::lines(pattern.warnings())?);
        self.automaton = automaton;
        Ok(())
    }
}

/// Replaces the cells, rule and generation with those of a pattern file in any format, gzipped or
/// not. The history starts afresh; its budget, the memory and board limits, the threads and the
/// progress function stay. A load that fails changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_load(
    automaton: MutableAutomaton<'_>,
    path: *const c_char,
    grid: life_load,
) -> life_status {
    call_on_handle(automaton, |handle| {
        // SAFETY: the path is null or a C string.
        let path = unsafe { path_from(path) }?;
        let mut content = handle.content()?;
        let pattern = Pattern::load_with(path, &content.read_options)?;
        content.load(pattern, grid)
    })
}

/// Like life_automaton_load(), for a file of `size` bytes in memory.
///
/// The bytes are not kept. `bytes` may be null if `size` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_load_bytes(
    automaton: MutableAutomaton<'_>,
    bytes: *const c_void,
    size: usize,
    grid: life_load,
) -> life_status {
    call_on_handle(automaton, |handle| {
        // SAFETY: the array is null or has that size.
        let bytes = unsafe { input_array(bytes.cast(), size, "bytes") }?;
        let mut content = handle.content()?;
        let pattern = Pattern::from_bytes_with(bytes, &content.read_options)?;
        content.load(pattern, grid)
    })
}

/// Answers a question that a file may leave open, for all later loads. An empty value takes the
/// answer back. A load of a file with several readings fails, and its message names the options.
///
/// - "input-format": a format's name, such as "matrix" or "coordinates".
/// - "alive": the live mark of a table, such as "#". In an image, a colour such as "#ff0000", a
///   sample's value, "dark" or "light".
/// - "origin": where the file's coordinates lie on a board. "middle", "top-left", or the cell that
///   is the top left, such as "1,1".
/// - "size-line": whether the numbers above a table or a list are its size. "yes" or "no".
/// - "row-first": whether each pair in a list is a row and a column, and not x and y. "yes" or "no".
/// - "from-golly": "yes" if a bounded grid under a B0 rule has Golly's states without saying so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_set_read_option(
    automaton: MutableAutomaton<'_>,
    name: *const c_char,
    value: *const c_char,
) -> life_status {
    call_on_handle(automaton, |handle| {
        // SAFETY: each is null or a C string.
        let (name, value) = unsafe { (str_from(name, "name")?, str_from(value, "value")?) };
        Ok(handle.content()?.read_options.set(name, value)?)
    })
}

/// Lists what the last successful load skipped or assumed, such as a missing '!', each followed by a line
/// feed.
///
/// You own the text: free it with life_text_free().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_warnings(
    automaton: Option<&life_automaton>,
    warnings: Option<&mut MaybeUninit<*mut c_char>>,
) -> life_status {
    call_on_handle(automaton, |handle| {
        let warnings = non_null(warnings, "warnings")?;
        let text = Text::of(handle.content()?.warnings.as_ref().map_or("", Text::as_str))?;
        warnings.write(text.into_raw());
        Ok(())
    })
}

/// Saves the present state, gzipped if the path ends in ".gz". The file is replaced atomically:
/// after a failure the old one is whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_save(
    automaton: Option<&life_automaton>,
    path: *const c_char,
    format: life_format,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        // SAFETY: the path is null or a C string.
        let path = unsafe { path_from(path) }?;
        Ok(match format_from(format)? {
            Some(format) => automaton.to_pattern()?.save_as(path, format),
            None => automaton.save(path),
        }?)
    })
}

/// Saves the present state in memory. A zero byte follows it, which `size` does not count. Every
/// format is text but PBM, PGM and .npy.
///
/// `size` may be null. You own the text: free it with life_text_free().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_save_bytes(
    automaton: Option<&life_automaton>,
    format: life_format,
    bytes: Option<&mut MaybeUninit<*mut c_char>>,
    size: Option<&mut MaybeUninit<usize>>,
) -> life_status {
    query(automaton, (bytes, "bytes"), |automaton| {
        let format = format_from(format)?.unwrap_or(Format::Rle);
        let text = Text::new(automaton.to_pattern()?.to_bytes(format)?)?;
        write_optional(size, text.len());
        Ok(text.into_raw())
    })
}

/// Saves a state that was too large for the format of `path` beside it, as macrocell or PBM, and
/// gives the new path. For "gun.rle" that is "gun.mc", or "gun-2.mc": no file is ever replaced.
///
/// You own the text: free it with life_text_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_save_beside(
    automaton: Option<&life_automaton>,
    path: *const c_char,
    saved_path: Option<&mut MaybeUninit<*mut c_char>>,
) -> life_status {
    query(automaton, (saved_path, "saved_path"), |automaton| {
        // SAFETY: the path is null or a C string.
        let beside = automaton.to_pattern()?.save_beside(unsafe { path_from(path) }?)?;
        Ok(Text::new(beside.into_os_string().into_encoded_bytes())?.into_raw())
    })
}

/// Lists how a file in `format` would be misread, by Golly or without an option, each followed by
/// a line feed. LIFE_FORMAT_AUTO stands for RLE.
///
/// You own the text: free it with life_text_free().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_warnings_for(
    automaton: Option<&life_automaton>,
    format: life_format,
    warnings: Option<&mut MaybeUninit<*mut c_char>>,
) -> life_status {
    query(automaton, (warnings, "warnings"), |automaton| {
        let format = format_from(format)?.unwrap_or(Format::Rle);
        let warnings = automaton.to_pattern()?.warnings_for(format);
        Ok(Text::lines(warnings.iter().map(|warning| warning.as_str()))?.into_raw())
    })
}

/// Lists what saving in `format` would lose: some of "name", "author", "comments", "rule", "grid",
/// "position" and "generation", each followed by a line feed. LIFE_FORMAT_AUTO stands for RLE.
///
/// You own the text: free it with life_text_free().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_dropped_by(
    automaton: Option<&life_automaton>,
    format: life_format,
    parts: Option<&mut MaybeUninit<*mut c_char>>,
) -> life_status {
    query(automaton, (parts, "parts"), |automaton| {
        let format = format_from(format)?.unwrap_or(Format::Rle);
        Ok(Text::lines(automaton.to_pattern()?.dropped_by(format).into_iter())?.into_raw())
    })
}

/// Says that the file just loaded held Golly's states under a rule with B0 on a bounded grid, though
/// it did not show that: the cells that differ from the background, where this library keeps true
/// states. RLE and macrocell are converted as they are loaded and saved, so this is seldom needed. It
/// never flips cells that are known to be true states.
///
/// `flipped`, which may be null, tells whether the two ways differ for this rule, grid and generation.
/// If so, the history starts afresh as after a load.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_convert_b0(
    automaton: MutableAutomaton<'_>,
    flipped: Option<&mut MaybeUninit<bool>>,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        write_optional(flipped, automaton.convert_b0()?);
        Ok(())
    })
}
