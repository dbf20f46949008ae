//! From a pattern to a file.

#[cfg(feature = "png")]
mod drawing;
pub(super) mod losses;
mod macrocell;
mod matrix;
mod pictures;
mod rle;

use alloc::{format, string::String, vec::Vec};

pub use losses::SaveWarning;

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::fallible::with_capacity;
use crate::base::geometry::Rect;
use crate::engine::plane::QuadNode;
use crate::format::Format;
use crate::format::MACROCELL_DY;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::{Pattern, cells::Cells, frame, limits};

/// Golly cuts a line off at 10,000 characters, and reads the rest as a line of its own.
const MAX_NOTE_BYTES: usize = 4000;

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
    let other = roomiest_formats(pattern).into_iter().flatten().find(|&other| other != format);
    let mut out = Output::new(format, other);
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

/// The bytes of a file, which refuse to grow past what can be read back.
struct Output {
    bytes: Vec<u8>,
    format: Format,
    /// The format to try if this one is too small.
    other: Option<Format>,
}

impl Output {
    fn new(format: Format, other: Option<Format>) -> Self {
        Self { bytes: Vec::new(), format, other }
    }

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

    /// The rule with its grid, and the generation, each after its tag. Defaults are left out.
    fn state(&mut self, pattern: &Pattern, [rule, generation]: [&str; 2]) -> Result<(), Error> {
        // A reader takes a rule from a comment where the file states none.
        let is_default = (pattern.rule, pattern.grid) == (Rule::LIFE, Grid::Plane);
        if !is_default || pattern.rule_in_comments().is_some() {
            self.line(rule, &rule_with_grid(pattern))?;
        }
        self.generation(pattern, generation)
    }

    fn generation(&mut self, pattern: &Pattern, tag: &str) -> Result<(), Error> {
        match pattern.generation {
            0 => Ok(()),
            generation => self.line(tag, itoa::Buffer::new().format(generation)),
        }
    }

    /// The name, the author and the comments, each after its tag.
    fn notes(
        &mut self,
        pattern: &Pattern,
        [name, author, comment]: [&str; 3],
    ) -> Result<(), Error> {
        let labels = [(name, pattern.name()), (author, pattern.author())];
        let labels = labels.into_iter().filter_map(|(tag, text)| Some((tag, text?)));
        let mut lines = 0;
        for (tag, text) in labels.chain(pattern.comments().map(|text| (comment, text))) {
            for (index, piece) in wrap(text).enumerate() {
                self.line(if index == 0 { tag } else { comment }, piece)?;
                lines += 1;
            }
        }
        // Each format adds a few such lines of its own.
        if lines + 8 > limits::MAX_COMMENT_LINES {
            return Err(
                FileError::new(FileErrorKind::Limit, "the pattern has too many comments").into()
            );
        }
        Ok(())
    }

    fn reserve(&mut self, len: u64) -> Result<(), Error> {
        if len > (limits::MAX_FILE_BYTES - self.bytes.len()) as u64 {
            return Err(self.too_large());
        }
        Ok(self.bytes.try_reserve(len as usize)?)
    }

    #[cold]
    fn too_large(&self) -> Error {
        let advice = match self.other {
            Some(Format::Pbm) => ": save it as PBM (.pbm)",
            Some(_) => ": save it as macrocell (.mc)",
            None => "",
        };
        let cause = format_args!("the pattern is too large to write as {}{advice}", self.format);
        FileError::new(FileErrorKind::Limit, cause).into()
    }
}

/// A note in pieces of at most [`MAX_NOTE_BYTES`], cut at spaces where it has any.
fn wrap(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    core::iter::from_fn(move || {
        let text = rest.take()?;
        if text.len() <= MAX_NOTE_BYTES {
            return Some(text);
        }
        let (start, end) = text.split_at(text.floor_char_boundary(MAX_NOTE_BYTES));
        let (piece, next) =
            start.rfind(' ').map_or((start, end), |at| (&text[..at], &text[at + 1..]));
        rest = Some(next);
        Some(piece)
    })
}

/// The box that a file draws: all of a bounded grid, so that cells keep their place on it.
fn drawn_box(pattern: &Pattern) -> Rect {
    let empty = Rect { x: 0, y: 0, cols: 0, rows: 0 };
    frame::around(pattern.grid, pattern.cells.bounding_box().unwrap_or(empty))
}

/// The rule with its grid, as Golly spells them.
fn rule_with_grid(Pattern { rule, grid, .. }: &Pattern) -> String {
    format!("{rule}{}", grid.suffix())
}
