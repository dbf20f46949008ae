//! From a pattern to a file.

#[cfg(feature = "png")]
pub mod drawing;
pub(super) mod losses;
mod macrocell;
mod matrix;
mod pictures;
mod rle;

use alloc::vec::Vec;

pub use losses::SaveWarning;

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::fallible::with_capacity;
use crate::engine::plane::QuadNode;
use crate::format::Format;
use crate::format::MACROCELL_DY;
use crate::format::output::Output;
use crate::pattern::{Pattern, cells::Cells, limits};

/// Takes a file a piece at a time.
pub type ByteSink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Error>;

/// Writes a file, and returns the bytes that `sink` has not taken.
///
/// Only images are streamed to the sink. Their size is known beforehand, so in every format a file
/// that is too large to read back is refused before any of it has left.
pub fn write(pattern: &Pattern, format: Format, sink: Option<ByteSink>) -> Result<Vec<u8>, Error> {
    let holds_only_cells =
        matches!(format, Format::Life106 | Format::Matrix | Format::Csv | Format::Npy);
    if holds_only_cells && meaning_depends_on_generation(pattern) {
        return Err(unsupported(format_args!(
            "{format} cannot hold the generation, and without it these cells would mean their \
             opposite, since the background of {} is alive in odd generations: save an even one, \
             or save as RLE (.rle)",
            pattern.rule
        )));
    }
    let mut out = Output::new(format, advice(pattern, format));
    if is_too_large(pattern, format)? {
        return Err(out.too_large());
    }
    match format {
        Format::Rle => rle::write(pattern, &mut out),
        Format::Plaintext => pictures::plaintext(pattern, &mut out),
        Format::Life105 => pictures::life105(pattern, &mut out),
        Format::Life106 => life106(pattern, &mut out),
        Format::Macrocell => macrocell::write(pattern, &mut out),
        Format::Matrix | Format::Csv | Format::Json => matrix::text(pattern, &mut out),
        Format::Pbm | Format::Pgm | Format::Npy => matrix::image(pattern, &mut out, sink),
        Format::Png | Format::Ppm => {
            Err(unsupported(format_args!("{format} is only read: write PBM or PGM")))
        }
    }?;
    Ok(out.bytes)
}

/// The formats to try for a pattern that is too large for another. Both keep everything, and the more
/// compact comes first: macrocell for what is sparse or repetitive, and PBM for a soup.
pub fn roomiest_formats(pattern: &Pattern) -> [Option<Format>; 2] {
    let rect = matrix::drawn_box(pattern);
    let area = u128::from(rect.cols) * u128::from(rect.rows);
    let pbm = Some(Format::Pbm).filter(|_| matrix::may_stream(pattern, area.div_ceil(8)));
    let is_soup = !matches!(pattern.cells, Cells::Tree(_)) && pattern.population() > area / 64;
    if is_soup { [pbm, Some(Format::Macrocell)] } else { [Some(Format::Macrocell), pbm] }
}

/// What to save a pattern as if it is too large for `format`.
fn advice(pattern: &Pattern, format: Format) -> Option<&'static str> {
    // RLE takes at most about 40 bytes a cell, however far apart they lie.
    let fits_rle = pattern.population() <= (limits::MAX_FILE_BYTES / 64) as u128;
    Some(match roomiest_formats(pattern).into_iter().flatten().find(|&other| other != format)? {
        Format::Pbm => "PBM (.pbm)",
        _ if fits_rle && format != Format::Rle => "RLE (.rle) or macrocell (.mc)",
        _ => "macrocell (.mc)",
    })
}

/// Whether the cells would mean their opposite at generation 0. On a grid without end they are those
/// that differ from the background, which a B0 rule may bring to life in every other generation.
fn meaning_depends_on_generation(pattern: &Pattern) -> bool {
    let Pattern { rule, grid, generation, .. } = pattern;
    grid.rect().is_none() && rule.background(*generation) != rule.background(0)
}

fn unsupported(cause: core::fmt::Arguments) -> Error {
    FileError::new(FileErrorKind::Unsupported, cause).into()
}

/// Whether the pattern is plainly too large. Finding that out by writing it would take much time
/// or memory.
fn is_too_large(pattern: &Pattern, format: Format) -> Result<bool, Error> {
    let max_cells = match (format, &pattern.cells) {
        (Format::Rle, Cells::Tree(_)) | (Format::Plaintext | Format::Life105, _) => {
            limits::MAX_LISTED_CELLS
        }
        (Format::Life106, _) => limits::MAX_UNORDERED_RUNS as u128,
        _ => return Ok(false),
    };
    match (pattern.population(), &pattern.cells) {
        (population, _) if population > max_cells => Ok(true),
        (population, Cells::Tree(plane)) if population > limits::MAX_LISTED_SQUARES => {
            Ok(occupied_squares(&plane.to_nodes(MACROCELL_DY)?)? > limits::MAX_LISTED_SQUARES)
        }
        _ => Ok(false),
    }
}

/// How many squares of 32×32 cells the tree occupies.
fn occupied_squares(nodes: &[QuadNode]) -> Result<u128, Error> {
    let mut counts = with_capacity(nodes.len() + 1)?;
    counts.push(0);
    for node in nodes {
        counts.push(match node {
            QuadNode::Branch { level: 6.., children } => {
                children.iter().map(|&child| counts[child as usize]).sum()
            }
            _ => 1,
        });
    }
    Ok(counts[nodes.len()])
}

fn life106(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    out.put("#Life 1.06\n")?;
    pattern.cells.try_for_each_run(|run| {
        (0..run.len as i64).try_for_each(|i| {
            out.signed(run.x + i, " ")?;
            out.signed(run.y, "\n")
        })
    })
}
