//! The few kinds that errors fall into, for callers that need no more detail.

use super::Error;
#[cfg(feature = "alloc")]
use super::FileErrorKind;

/// What sort of thing went wrong. Each kind has one status in C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is out of its range.
    Argument,
    /// A size is impossible, or the sizes given do not agree.
    Size,
    /// The system refused to give memory.
    Memory,
    /// A rule or a grid is not supported.
    Rule,
    /// A cell or a pattern does not fit on the grid.
    Bounds,
    /// A coordinate or a generation does not fit in 64 bits.
    Overflow,
    /// The work has outgrown a memory limit that the caller can raise.
    MemoryLimit,
    /// The work is beyond one of the library's fixed limits.
    Limit,
    /// The history does not reach that far.
    History,
    /// The system could not read or write a file.
    Io,
    /// A file is broken, or has a format, rule or grid that is not supported.
    Format,
    /// The caller's progress function stopped the work.
    Cancelled,
    /// The system refused to start threads.
    Threads,
}

impl Error {
    /// What sort of error this is.
    ///
    /// ```
    /// let error = "B9/S".parse::<life::Rule>().unwrap_err();
    /// assert_eq!(error.kind(), life::ErrorKind::Rule);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Density
            | Self::Unbounded
            | Self::Format(_)
            | Self::Argument(_)
            | Self::Symmetry(_)
            | Self::Apgcode(_) => ErrorKind::Argument,
            Self::TooFewBytes { .. }
            | Self::BatchLength { .. }
            | Self::Length { .. }
            | Self::Stride { .. }
            | Self::Size { .. } => ErrorKind::Size,
            Self::OutOfMemory => ErrorKind::Memory,
            Self::Rule(_) | Self::Grid(_) => ErrorKind::Rule,
            Self::OutOfBounds { .. } | Self::NoSuchBoard { .. } | Self::DoesNotFit { .. } => {
                ErrorKind::Bounds
            }
            Self::CoordinateOverflow | Self::GenerationOverflow => ErrorKind::Overflow,
            Self::MemoryLimit { .. } | Self::BoardLimit { .. } => ErrorKind::MemoryLimit,
            Self::TooManyCells { .. } => ErrorKind::Limit,
            Self::NotInHistory { .. } | Self::ForeignSnapshot => ErrorKind::History,
            Self::Cancelled => ErrorKind::Cancelled,
            Self::Threads => ErrorKind::Threads,
            #[cfg(feature = "alloc")]
            Self::File(file) => match file.kind() {
                FileErrorKind::Io => ErrorKind::Io,
                FileErrorKind::Syntax | FileErrorKind::Unsupported => ErrorKind::Format,
                FileErrorKind::Limit => ErrorKind::Limit,
            },
        }
    }
}
