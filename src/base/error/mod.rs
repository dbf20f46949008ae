//! The one error type.

#[cfg(feature = "alloc")]
mod file;
mod kind;

use core::fmt;

#[cfg(feature = "alloc")]
pub use file::*;
pub use kind::ErrorKind;

/// Why a call failed. Its `Display` form is a message fit for an end user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields say what they hold")]
pub enum Error {
    /// A slice does not hold exactly `cols` × `rows` cells.
    Length { len: usize, cols: usize, rows: usize },
    /// Rows `stride` bytes apart overlap, or run past the end of the slice.
    Stride { len: usize, cols: usize, rows: usize, stride: usize },
    /// A bitmap's stride, buffer or scratch space is too small. `what` says which.
    TooFewBytes { what: &'static str, bytes: usize, needed: usize },
    /// A slice does not hold `each` items for each of `count` boards.
    BatchLength { len: usize, each: usize, count: usize },
    /// A batch has no board of this index.
    NoSuchBoard { index: usize, count: usize },
    /// A board has no cells, or more than can be addressed.
    Size { cols: u64, rows: u64 },
    /// A density is not between 0 and 1.
    Density,
    /// A cell lies outside the board.
    OutOfBounds { x: i64, y: i64 },
    /// A pattern needs a board of at least `cols` × `rows` cells.
    DoesNotFit { cols: u64, rows: u64 },
    /// The text is no two-state rule on 3×3 cells.
    Rule(Excerpt),
    /// The text names no grid.
    Grid(Excerpt),
    /// The system refused to give memory.
    OutOfMemory,
    /// The pattern does not fit in the memory limit.
    MemoryLimit { bytes: usize },
    /// The work needs a bit for every cell of the grid, as a random fill and B0 do. That takes `needed`
    /// bytes, and the board limit is `bytes`.
    BoardLimit { cols: usize, rows: usize, needed: usize, bytes: usize },
    /// A coordinate would leave the range ±(2^63 − 1).
    CoordinateOverflow,
    /// The generation would pass 2^64 − 1.
    GenerationOverflow,
    /// The history does not reach this generation.
    NotInHistory { generation: u64 },
    /// A snapshot was taken by another plane.
    ForeignSnapshot,
    /// There are more live cells than this operation can list.
    TooManyCells { limit: u64 },
    /// The caller's progress function stopped work that has no partial result.
    Cancelled,
    /// The system refused to start threads.
    Threads,
    /// The text names no file format.
    Format(Excerpt),
    /// The call needs a grid that is bounded both ways, and was given the plane, a tube or a strip.
    Unbounded,
    /// An argument cannot be used. The string is the message that says why.
    Argument(&'static str),
    /// The text names none of the soups' symmetries.
    Symmetry(Excerpt),
    /// The text is no apgcode of a still life, an oscillator or a spaceship.
    Apgcode(Excerpt),
    /// A pattern could not be read or written.
    #[cfg(feature = "alloc")]
    File(alloc::boxed::Box<FileError>),
}

impl Error {
    pub(crate) fn out_of_bounds(x: usize, y: usize) -> Self {
        let signed = |n: usize| i64::try_from(n).unwrap_or(i64::MAX);
        Self::OutOfBounds { x: signed(x), y: signed(y) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { len, cols, rows } => {
                write!(f, "{len} cells do not make {cols} columns by {rows} rows")
            }
            Self::Stride { cols, stride, .. } if stride < cols => {
                write!(f, "a stride of {stride} is less than the {cols} columns of a row")
            }
            Self::Stride { len, cols, rows, stride } => write!(
                f,
                "{len} bytes cannot hold {cols} columns by {rows} rows at a stride of {stride}"
            ),
            Self::TooFewBytes { what, bytes, needed } => {
                write!(f, "the {what} has {bytes} bytes, and needs at least {needed}")
            }
            Self::BatchLength { len, each, count } => {
                write!(f, "{len} values do not make {each} for each of {count} boards")
            }
            Self::NoSuchBoard { index, count } => {
                write!(f, "there is no board {index} in a batch of {count}")
            }
            Self::Size { cols, rows } if *cols == 0 || *rows == 0 => {
                write!(f, "a board of {cols}x{rows} has no cells; the smallest is 1x1")
            }
            Self::Size { cols, rows } => write!(f, "{cols}x{rows} cells are too many to address"),
            Self::Density => f.write_str("a density must be between 0 and 1"),
            Self::OutOfBounds { x, y } => write!(f, "cell ({x}, {y}) is outside the board"),
            Self::DoesNotFit { cols, rows } => {
                write!(f, "the pattern does not fit: it needs a board of at least {cols}x{rows}")
            }
            Self::Rule(text) => write!(f, "unsupported rule \"{text}\": {}", text.reason),
            Self::Grid(text) => write!(f, "unsupported grid in \"{text}\": {}", text.reason),
            Self::OutOfMemory => f.write_str("the system is out of memory"),
            Self::MemoryLimit { bytes } => {
                write!(f, "the pattern does not fit in the memory limit of {bytes} bytes")
            }
            Self::BoardLimit { cols, rows, needed, bytes } => write!(
                f,
                "the whole area of {cols}x{rows} needs {needed} bytes, beyond the memory limit of \
                 {bytes} for a board"
            ),
            Self::CoordinateOverflow => {
                f.write_str("a cell would lie beyond the range of 64-bit coordinates")
            }
            Self::GenerationOverflow => f.write_str("the generation would not fit in 64 bits"),
            Self::NotInHistory { generation } => {
                write!(f, "generation {generation} is not in the history")
            }
            Self::TooManyCells { limit } => {
                write!(f, "the pattern has too many live cells to list: the limit is {limit}")
            }
            Self::ForeignSnapshot => f.write_str("the snapshot was taken by another plane"),
            Self::Cancelled => f.write_str("cancelled"),
            Self::Threads => f.write_str("the system refused to start threads"),
            Self::Format(text) => write!(
                f,
                "unknown format \"{text}\": expected rle, plaintext, life105, life106 (coordinates), \
                 macrocell, matrix, csv, json, pbm, pgm, npy or png"
            ),
            Self::Unbounded => {
                f.write_str("this needs a bounded grid, not the unbounded plane, a tube or a strip")
            }
            Self::Argument(reason) => f.write_str(reason),
            Self::Symmetry(text) => write!(
                f,
                "unknown symmetry \"{text}\": expected C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, \
                 D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1 or D8_4"
            ),
            Self::Apgcode(text) => write!(
                f,
                "invalid apgcode \"{text}\": expected a code such as xs4_33, xp2_7 or xq4_153"
            ),
            #[cfg(feature = "alloc")]
            Self::File(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "boards")]
impl From<alloc::collections::TryReserveError> for Error {
    fn from(_: alloc::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Fails unless `len` cells make exactly `cols` columns by `rows` rows.
#[inline]
pub(crate) fn check_length(len: usize, cols: usize, rows: usize) -> Result<(), Error> {
    if cols.checked_mul(rows) == Some(len) {
        Ok(())
    } else {
        Err(Error::Length { len, cols, rows })
    }
}

/// The start of some offending text, kept without an allocator and printed without control
/// characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Excerpt {
    bytes: [u8; Self::CAPACITY],
    len: u8,
    is_truncated: bool,
    /// What is wrong with a rule or a grid.
    reason: &'static str,
}

impl Excerpt {
    const CAPACITY: usize = 61;

    pub(crate) fn new(text: &[u8]) -> Self {
        let mut bytes = [0; Self::CAPACITY];
        bytes.iter_mut().zip(text).for_each(|(to, from)| *to = *from);
        let len = text.len().min(Self::CAPACITY);
        Self { bytes, len: len as u8, is_truncated: len < text.len(), reason: "" }
    }

    /// Attaches the reason that [`Error::Rule`] and [`Error::Grid`] print after the text.
    pub(crate) fn because(self, reason: &'static str) -> Self {
        Self { reason, ..self }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        for chunk in self.bytes[..self.len.into()].utf8_chunks() {
            let invalid = chunk.invalid().first().map(|_| char::REPLACEMENT_CHARACTER);
            for c in chunk.valid().chars().chain(invalid) {
                f.write_char(if c.is_control() { char::REPLACEMENT_CHARACTER } else { c })?;
            }
        }
        if self.is_truncated { f.write_str("...") } else { Ok(()) }
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
