//! From a pattern to a file.

mod macrocell;
mod pictures;
mod rle;

use alloc::{format, string::String, vec::Vec};

use super::{Format, Pattern, cells::Cells, format::MACROCELL_DY, frame, limits};
use crate::error::{Error, FileError, FileErrorKind};
use crate::fallible::with_capacity;
use crate::geometry::Rect;
use crate::grid::{Edges, Grid};
use crate::plane::QuadNode;

pub fn write(pattern: &Pattern, format: Format) -> Result<Vec<u8>, Error> {
    let mut out = Output { bytes: Vec::new(), format };
    if is_too_large(pattern, format)? {
        return Err(out.too_large());
    }
    match format {
        Format::Rle => rle::write(pattern, &mut out),
        Format::Plaintext => pictures::plaintext(pattern, &mut out),
        Format::Life105 => pictures::life105(pattern, &mut out),
        Format::Life106 => life106(pattern, &mut out),
        Format::Macrocell => macrocell::write(pattern, &mut out),
    }?;
    Ok(out.bytes)
}

/// Catches at once what would take much time or memory before the output reached its limit.
fn is_too_large(pattern: &Pattern, format: Format) -> Result<bool, Error> {
    let max_cells = match (format, &pattern.cells) {
        (Format::Macrocell, _) | (Format::Rle, Cells::List(_)) => return Ok(false),
        (Format::Life106, _) => limits::MAX_UNORDERED_RUNS as u128,
        _ => limits::MAX_LISTED_CELLS,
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

/// The bytes of a file, which refuse to grow past what can be read back.
struct Output {
    bytes: Vec<u8>,
    format: Format,
}

impl Output {
    fn put(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        self.reserve(bytes.as_ref().len() as u64)?;
        self.bytes.extend_from_slice(bytes.as_ref());
        Ok(())
    }

    fn repeat(&mut self, text: &str, count: u64) -> Result<(), Error> {
        self.reserve(count.saturating_mul(text.len() as u64))?;
        (0..count).for_each(|_| self.bytes.extend(text.bytes()));
        Ok(())
    }

    fn signed(&mut self, number: i64, then: &str) -> Result<(), Error> {
        self.put(itoa::Buffer::new().format(number))?;
        self.put(then)
    }

    fn line(&mut self, tag: &str, text: &str) -> Result<(), Error> {
        self.put(if text.is_empty() { tag.trim_end() } else { tag })?;
        self.put(text)?;
        self.put("\n")
    }

    /// The name, the author and the comments, each after its tag.
    fn notes(
        &mut self,
        pattern: &Pattern,
        [name, author, comment]: [&str; 3],
    ) -> Result<(), Error> {
        pattern.name().map_or(Ok(()), |text| self.line(name, text))?;
        pattern.author().map_or(Ok(()), |text| self.line(author, text))?;
        pattern.comments().try_for_each(|text| self.line(comment, text))
    }

    fn reserve(&mut self, len: u64) -> Result<(), Error> {
        if len > (limits::MAX_FILE_BYTES - self.bytes.len()) as u64 {
            return Err(self.too_large());
        }
        Ok(self.bytes.try_reserve(len as usize)?)
    }

    #[cold]
    fn too_large(&self) -> Error {
        let (format, limit) = (self.format, limits::MAX_FILE_BYTES >> 20);
        let cause = match format {
            Format::Macrocell => format!("the pattern is too large for a file of {limit} MiB"),
            _ => {
                format!("the pattern is too large to write as {format}: save it as macrocell (.mc)")
            }
        };
        FileError::new(FileErrorKind::Limit, cause).into()
    }
}

/// The box that a file draws: all of a bounded grid, so that cells keep their place on it.
fn drawn_box(pattern: &Pattern) -> Rect {
    let empty = Rect { x: 0, y: 0, cols: 0, rows: 0 };
    frame(pattern.grid).or_else(|| pattern.cells.bounding_box()).unwrap_or(empty)
}

/// The rule with its grid, as Golly spells them.
fn rule_with_grid(Pattern { rule, grid, .. }: &Pattern) -> String {
    match grid {
        Grid::Plane => format!("{rule}"),
        Grid::Bounded { cols, rows, edges: Edges::Torus } => format!("{rule}:T{cols},{rows}"),
        Grid::Bounded { cols, rows, edges: Edges::Dead } => format!("{rule}:P{cols},{rows}"),
    }
}
