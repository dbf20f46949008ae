//! The formats that spell out every cell of a rectangle: text, CSV and JSON; PBM, PGM and .npy.

use alloc::{format, string::String};

use super::{Output, Sink, rule_with_grid};
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::format::Format;
use crate::format::{NPY_MAGIC, PBM_NOTES};
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::{Pattern, cells, limits};

/// How many bytes of an image are gathered before they go to a stream.
const PIECE: usize = 64 << 10;

/// All of a bounded grid, or of the picture that the pattern was read from. It is never empty.
pub fn drawn_box(pattern: &Pattern) -> Rect {
    let rect = super::drawn_box(pattern);
    let rect =
        pattern.extent.filter(|_| pattern.grid == Grid::Plane).map_or(rect, |it| it.union(rect));
    Rect { cols: rect.cols.max(1), rows: rect.rows.max(1), ..rect }
}

/// Whether an image of so many bytes may go to a stream. On the plane, two gliders could ask for a
/// file of any size, so there the limit is that of text.
pub fn may_stream(pattern: &Pattern, bytes: u128) -> bool {
    let is_board =
        |rect: Rect| u128::from(rect.cols) * u128::from(rect.rows) <= limits::MAX_STREAMED_CELLS;
    bytes <= limits::MAX_FILE_BYTES as u128 || pattern.grid.rect().is_some_and(is_board)
}

pub fn text(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    let (start, separator, between_rows, end) = match out.format {
        Format::Json => ("[[", b',', "],\n [", "]]\n"),
        Format::Csv => ("", b',', "\n", "\n"),
        _ => ("", b' ', "\n", "\n"),
    };
    let rect = drawn_box(pattern);
    out.reserve(rect.cols.saturating_mul(rect.rows).saturating_mul(2))?;
    out.put(start)?;
    for_each_word(pattern, rect, |word, len, place| {
        let mut bytes = [[0, separator]; 64];
        bytes.iter_mut().zip(0..).for_each(|(pair, bit)| pair[0] = b'0' + (word >> bit & 1) as u8);
        let bytes = &bytes.as_flattened()[..2 * len - usize::from(place != Place::Inside)];
        out.put(bytes)?;
        out.put(match place {
            Place::Inside => "",
            Place::EndOfRow => between_rows,
            Place::End => end,
        })
    })
}

pub fn image(pattern: &Pattern, out: &mut Output, mut sink: Option<Sink>) -> Result<(), Error> {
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
        Format::Pbm => pbm_header(pattern, rect, out),
        // Many programs that read PGM were written for an exercise, and know of no comments.
        Format::Pgm => out.put(format!("P5\n{cols} {rows}\n255\n")),
        _ => npy_header(rect, out),
    }?;
    let alive = if format == Format::Pgm { 255 } else { 1 };
    for_each_word(pattern, rect, |word, len, _| {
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

/// A plain board of Life gets no comments at all.
fn pbm_header(pattern: &Pattern, rect: Rect, out: &mut Output) -> Result<(), Error> {
    let mut state = String::new();
    if pattern.rule != Rule::LIFE || pattern.grid != Grid::Plane {
        state += &format!("#R {}\n", rule_with_grid(pattern));
    }
    if pattern.generation > 0 {
        state += &format!("#G {}\n", pattern.generation);
    }
    if rect != cells::centred(rect.cols, rect.rows) {
        state += &format!("#P {} {}\n", rect.x, rect.y);
    }
    out.put("P4\n")?;
    if !(state.is_empty()
        && pattern.name.is_empty()
        && pattern.author.is_empty()
        && pattern.comments.is_empty())
    {
        out.put(format!("{PBM_NOTES}\n{state}"))?;
        out.notes(pattern, ["#N ", "#O ", "#C "])?;
    }
    out.put(format!("{} {}\n", rect.cols, rect.rows))
}

/// Version 1.0, padded as NumPy pads it, so that the data starts at byte 128.
fn npy_header(Rect { cols, rows, .. }: Rect, out: &mut Output) -> Result<(), Error> {
    const LEN: u8 = 118;
    let dictionary =
        format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    out.put(NPY_MAGIC)?;
    out.put([1, 0, LEN, 0])?;
    out.put(format!("{dictionary:0$}\n", usize::from(LEN - 1)))
}

/// Where a word of cells lies in its rectangle.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Inside,
    EndOfRow,
    End,
}

/// Visits all of `rect`, row by row, as words of up to 64 cells with how many they hold.
fn for_each_word(
    pattern: &Pattern,
    rect: Rect,
    mut visit: impl FnMut(u64, usize, Place) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut next_y = 0;
    // Visits the dead rows above row `y`, and then that.
    let mut down_to = |y: u64, live_row: &[u64]| {
        while next_y <= y {
            let row = if next_y == y { live_row } else { &[] };
            next_y += 1;
            for word in 0..rect.cols.div_ceil(64) {
                let cols_left = rect.cols - 64 * word;
                let place = match cols_left {
                    65.. => Place::Inside,
                    _ if next_y < rect.rows => Place::EndOfRow,
                    _ => Place::End,
                };
                visit(
                    row.get(word as usize).copied().unwrap_or(0),
                    cols_left.min(64) as usize,
                    place,
                )?;
            }
        }
        Ok(())
    };
    pattern.cells.try_for_each_row(rect, &mut down_to)?;
    down_to(rect.rows - 1, &[])
}
