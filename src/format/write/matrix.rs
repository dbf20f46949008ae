//! The formats that spell out every cell of a rectangle: text, CSV and JSON; PBM, PGM and .npy.

use alloc::format;

use super::{ByteSink, meaning_depends_on_generation};
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::engine::plane::Plane;
use crate::format::Format;
use crate::format::image::{coverage::Coverage, netpbm::OUR_COMMENT, npy};
use crate::format::output::{self, Output, rule_with_grid};
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::{Pattern, cells, limits, raster::Raster};

/// How many bytes of an image are gathered before they go to a stream.
const PIECE: usize = 64 << 10;

/// The rectangle to write: all of a bounded grid, or else the live cells and the picture that they
/// were read from. It is never empty.
pub fn drawn_box(pattern: &Pattern) -> Rect {
    let rect = output::drawn_box(pattern);
    let rect =
        pattern.extent.filter(|_| pattern.grid == Grid::Plane).map_or(rect, |it| it.union(rect));
    Rect { cols: rect.cols.max(1), rows: rect.rows.max(1), ..rect }
}

/// Whether an image of so many bytes may go to a stream. Two gliders could ask for a file of any size.
/// So the plane has the limit of a text, and a bounded grid that is nearly empty must be small enough
/// to read back under the default memory limit.
pub fn may_stream(pattern: &Pattern, bytes: u128) -> bool {
    let is_board = |Rect { cols, rows, .. }| {
        let area = u128::from(cols) * u128::from(rows);
        Raster::bytes_for(cols, rows) <= Plane::DEFAULT_MEMORY_LIMIT as u128
            || (area <= limits::MAX_STREAMED_CELLS && pattern.population() >= area / 4096)
    };
    bytes <= limits::MAX_FILE_BYTES as u128 || pattern.grid.rect().is_some_and(is_board)
}

pub fn text(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    let (start, separator, between_rows, end) = match out.format {
        Format::Json if is_json_object(pattern) => {
            json_keys(pattern, out)?;
            ("\"matrix\":\n[[", b',', "],\n [", "]]}\n")
        }
        Format::Json => ("[[", b',', "],\n [", "]]\n"),
        format => {
            let start = if looks_like_coordinates(pattern) { "# matrix\n" } else { "" };
            (start, if format == Format::Csv { b',' } else { b' ' }, "\n", "\n")
        }
    };
    let rect = drawn_box(pattern);
    out.reserve(rect.cols.saturating_mul(rect.rows).saturating_mul(2))?;
    out.put(start)?;
    for_each_word(pattern, rect, &mut |word, len, after| {
        let mut bytes = [[0, separator]; 64];
        bytes.iter_mut().zip(0..).for_each(|(pair, bit)| pair[0] = b'0' + (word >> bit & 1) as u8);
        let bytes = &bytes.as_flattened()[..2 * len - usize::from(after != AfterWord::MoreCells)];
        out.put(bytes)?;
        out.put(match after {
            AfterWord::MoreCells => "",
            AfterWord::NextRow => between_rows,
            AfterWord::Nothing => end,
        })
    })
}

/// Whether JSON needs keys. Otherwise it is a bare array of rows, which any program can take in.
pub fn is_json_object(pattern: &Pattern) -> bool {
    (pattern.rule, pattern.grid, pattern.generation) != (Rule::LIFE, Grid::Plane, 0)
        || looks_like_coordinates(pattern)
}

/// Opens the object, and writes all its members but the cells.
fn json_keys(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    out.put("{")?;
    for (key, label) in [("\"name\": ", pattern.name()), ("\"author\": ", pattern.author())] {
        label.map_or(Ok(()), |text| json_string(key, text, out).and_then(|()| out.put(", ")))?;
    }
    if !pattern.comments.is_empty() {
        for (index, line) in pattern.comments().enumerate() {
            json_string(if index == 0 { "\"comments\": [" } else { ", " }, line, out)?;
        }
        out.put("], ")?;
    }
    let (rule, generation) = (rule_with_grid(pattern), pattern.generation);
    out.put(format!("\"rule\": \"{rule}\", \"generation\": {generation}, "))
}

/// A pattern's labels have no control characters, so only two others need a backslash.
fn json_string(before: &str, text: &str, out: &mut Output) -> Result<(), Error> {
    out.put(before)?;
    out.put("\"")?;
    for byte in text.bytes() {
        if matches!(byte, b'"' | b'\\') {
            out.put("\\")?;
        }
        out.put([byte])?;
    }
    out.put("\"")
}

/// Whether the rows are pairs of which none is repeated, as in a list of coordinates.
fn looks_like_coordinates(pattern: &Pattern) -> bool {
    let rect = drawn_box(pattern);
    // Two cells make only four different rows.
    if rect.cols != 2 || rect.rows > 4 {
        return false;
    }
    let mut rows = [0; 4];
    for (x, y) in pattern.cells.live_cells() {
        rows[y.abs_diff(rect.y) as usize] |= 1 << x.abs_diff(rect.x);
    }
    (0..rect.rows as usize).all(|y| !rows[..y].contains(&rows[y]))
}

pub fn image(pattern: &Pattern, out: &mut Output, mut sink: Option<ByteSink>) -> Result<(), Error> {
    let (rect, format) = (drawn_box(pattern), out.format);
    let Rect { cols, rows, .. } = rect;
    let bytes =
        u128::from(if format == Format::Pbm { cols.div_ceil(8) } else { cols }) * u128::from(rows);
    if !may_stream(pattern, bytes) {
        return Err(out.too_large());
    }
    if sink.is_none() {
        out.reserve(u64::try_from(bytes).unwrap_or(u64::MAX))?;
    }
    match format {
        Format::Npy => npy_header(rect, out),
        _ => netpbm_header(pattern, rect, out),
    }?;
    let alive = if format == Format::Pgm { 255 } else { 1 };
    for_each_word(pattern, rect, &mut |word, len, _| {
        if format == Format::Pbm {
            out.put(&word.reverse_bits().to_be_bytes()[..len.div_ceil(8)])?;
        } else {
            let bytes: [u8; 64] = core::array::from_fn(|bit| (word >> bit & 1) as u8 * alive);
            out.put(&bytes[..len])?;
        }
        if let Some(sink) = sink.as_mut().filter(|_| out.bytes.len() >= PIECE) {
            sink(&out.bytes)?;
            out.bytes.clear();
        }
        Ok(())
    })
}

/// Many programs that read these images were written for an exercise, and know of no comments. So
/// PBM has them only if there is something to say, and PGM only if it would be misread without.
fn netpbm_header(pattern: &Pattern, rect: Rect, out: &mut Output) -> Result<(), Error> {
    let is_pbm = out.format == Format::Pbm;
    out.put(if is_pbm { "P4\n" } else { "P5\n" })?;
    let before_comments = out.bytes.len();
    out.line(OUR_COMMENT, "")?;
    let before_notes = out.bytes.len();
    if is_pbm || meaning_depends_on_generation(pattern) {
        out.state(pattern, ["#R ", "#G "])?;
        if rect != cells::centred(rect.cols, rect.rows) {
            out.put(format!("#P {} {}\n", rect.x, rect.y))?;
        }
        out.notes(pattern, ["#N ", "#O ", "#C "])?;
    }
    let has_notes = out.bytes.len() > before_notes;
    if !has_notes && (is_pbm || !looks_like_background(pattern, rect)?) {
        out.bytes.truncate(before_comments);
    }
    out.put(format!("{} {}\n{}", rect.cols, rect.rows, if is_pbm { "" } else { "255\n" }))
}

/// Whether the live cells are so many that a reader could take white for the background.
fn looks_like_background(pattern: &Pattern, rect: Rect) -> Result<bool, Error> {
    let mut coverage = Coverage::new((rect.cols, rect.rows));
    // A background covers at least a third, so most patterns need no pass over their cells.
    if pattern.population() >= u128::from(rect.cols * rect.rows / 3) {
        pattern.cells.try_for_each_row(rect, |y, row| {
            coverage.add_row(y, row);
            Ok(())
        })?;
    }
    Ok(coverage.is_plain_background())
}

/// Version 1.0, padded as NumPy pads it, so that the data starts at byte 128.
fn npy_header(Rect { cols, rows, .. }: Rect, out: &mut Output) -> Result<(), Error> {
    const LEN: u8 = 118;
    let dictionary =
        format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    out.put(npy::MAGIC)?;
    out.put([1, 0, LEN, 0])?;
    out.put(format!("{dictionary:0$}\n", usize::from(LEN - 1)))
}

/// What follows a word of cells in its rectangle.
#[derive(Clone, Copy, PartialEq)]
enum AfterWord {
    MoreCells,
    NextRow,
    Nothing,
}

/// Visits all of `rect`, row by row, as words of up to 64 cells with how many they hold.
fn for_each_word(
    pattern: &Pattern,
    rect: Rect,
    visit: &mut dyn FnMut(u64, usize, AfterWord) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut next_y = 0;
    // Visits the dead rows above row `y`, and then that.
    let mut down_to = |y: u64, live_row: &[u64]| {
        while next_y <= y {
            let row = if next_y == y { live_row } else { &[] };
            next_y += 1;
            for word in 0..rect.cols.div_ceil(64) {
                let cols_left = rect.cols - 64 * word;
                let after = match cols_left {
                    65.. => AfterWord::MoreCells,
                    _ if next_y < rect.rows => AfterWord::NextRow,
                    _ => AfterWord::Nothing,
                };
                visit(
                    row.get(word as usize).copied().unwrap_or(0),
                    cols_left.min(64) as usize,
                    after,
                )?;
            }
        }
        Ok(())
    };
    pattern.cells.try_for_each_row(rect, &mut down_to)?;
    down_to(rect.rows - 1, &[])
}
