//! Loading and saving, by path or in memory.

use core::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};

use super::{
    Content,
    arguments::{input_array, non_null, path_from, write_optional},
    call_on_automaton, call_on_handle,
    fault::Fault,
    life_automaton, query,
    text::Text,
};
use crate::ffi::status::*;
use crate::pattern::{Format, Pattern};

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

/// Which grid a loaded pattern goes on: one of the LIFE_LOAD_ values.
pub type life_load = i32;
/// The grid that the file names, or else the unbounded plane.
pub const LIFE_LOAD_FILE_GRID: life_load = 0;
/// The automaton's present grid. The pattern is centred if it would lie partly outside, and gives
/// LIFE_ERROR_BOUNDS if it is too large.
pub const LIFE_LOAD_KEEP_GRID: life_load = 1;

fn format_from(format: life_format) -> Result<Option<Format>, Fault> {
    Ok(Some(match format {
        LIFE_FORMAT_AUTO => return Ok(None),
        LIFE_FORMAT_RLE => Format::Rle,
        LIFE_FORMAT_PLAINTEXT => Format::Plaintext,
        LIFE_FORMAT_LIFE_105 => Format::Life105,
        LIFE_FORMAT_LIFE_106 => Format::Life106,
        LIFE_FORMAT_MACROCELL => Format::Macrocell,
        _ => return Err(Fault::Invalid("format")),
    }))
}

impl Content {
    fn load(&mut self, mut pattern: Pattern, grid: life_load) -> Result<(), Fault> {
        let centred = match grid {
            LIFE_LOAD_FILE_GRID => false,
            LIFE_LOAD_KEEP_GRID => pattern.set_grid(self.automaton.grid())?,
            _ => return Err(Fault::Invalid("grid")),
        };
        let centred =
            centred.then_some("the pattern lay partly outside the board, and was centred");
        let warnings = Text::lines(pattern.warnings().chain(centred))?;
        self.automaton = self.settings.open(&pattern)?;
        self.warnings = Some(warnings);
        Ok(())
    }
}

/// Replaces the cells, rule and generation with those of a pattern file in any format, gzipped or
/// not. The history starts afresh; its budget, the memory and board limits, the threads and the
/// progress function stay. A load that fails changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_load(
    automaton: *mut life_automaton,
    path: *const c_char,
    grid: life_load,
) -> life_status {
    // SAFETY: the handle is null or live.
    let automaton = unsafe { automaton.as_ref() };
    call_on_handle(automaton, |handle| {
        // SAFETY: the path is null or a C string.
        let path = unsafe { path_from(path) }?;
        handle.content()?.load(Pattern::load(path)?, grid)
    })
}

/// Like life_automaton_load(), for a file of `size` bytes in memory.
///
/// The bytes are not kept. `bytes` may be null if `size` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_load_bytes(
    automaton: *mut life_automaton,
    bytes: *const c_void,
    size: usize,
    grid: life_load,
) -> life_status {
    // SAFETY: the handle is null or live.
    let automaton = unsafe { automaton.as_ref() };
    call_on_handle(automaton, |handle| {
        // SAFETY: the array is null or has that size.
        let bytes = unsafe { input_array(bytes.cast(), size, "bytes") }?;
        handle.content()?.load(Pattern::from_bytes(bytes)?, grid)
    })
}

/// Lists what the last successful load forgave, such as a missing '!', each followed by a line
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

/// Saves the present state in memory. Every format is text: a zero byte follows it, which `size`
/// does not count.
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
