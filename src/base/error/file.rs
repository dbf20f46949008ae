//! Errors that say where in a file they arose.

use alloc::{boxed::Box, string::String, string::ToString};
use core::fmt;
#[cfg(feature = "files")]
use std::{
    io,
    path::{Path, PathBuf},
};

use super::Error;

/// Why a pattern could not be read or written. It displays as
/// `gun.rle: line 2, column 7: cause`, leaving out what does not apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    kind: FileErrorKind,
    cause: String,
    place: Option<(usize, usize)>,
    #[cfg(feature = "files")]
    path: Option<PathBuf>,
    #[cfg(feature = "files")]
    io_kind: Option<io::ErrorKind>,
}

/// The kinds of [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The system could not read or write the file.
    Io,
    /// The file is broken, ambiguous or at odds with itself.
    Syntax,
    /// The file has a rule, grid or format that this library does not handle.
    Unsupported,
    /// The file is, or would be, past a limit on size, counts or coordinates.
    Limit,
}

impl FileError {
    /// What kind of failure this is.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|(line, _)| line)
    }

    /// The column of the fault, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|(_, column)| column)
    }

    /// The file, if it was named by a path.
    #[cfg(feature = "files")]
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What the system reported, for an error of kind [`FileErrorKind::Io`].
    #[cfg(feature = "files")]
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    pub(crate) fn new(kind: FileErrorKind, cause: impl fmt::Display) -> Self {
        Self {
            kind,
            cause: cause.to_string(),
            place: None,
            #[cfg(feature = "files")]
            path: None,
            #[cfg(feature = "files")]
            io_kind: None,
        }
    }

    pub(crate) fn at(self, line_and_column: (usize, usize)) -> Self {
        Self { place: Some(line_and_column), ..self }
    }

    #[cfg(feature = "files")]
    pub(crate) fn io(error: io::Error) -> Error {
        // Without a code from the system, this is how `std` reports a failed allocation.
        if error.kind() == io::ErrorKind::OutOfMemory && error.raw_os_error().is_none() {
            return Error::OutOfMemory;
        }
        Self { io_kind: Some(error.kind()), ..Self::new(FileErrorKind::Io, error) }.into()
    }

    /// Adds the path to an error about a file's access or content.
    #[cfg(feature = "files")]
    pub(crate) fn with_path(mut error: Error, path: &Path) -> Error {
        if let Error::File(error) = &mut error {
            error.path = Some(path.into());
        }
        error
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "files")]
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.to_string_lossy().replace(char::is_control, "\u{fffd}"))?;
        }
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl core::error::Error for FileError {}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::File(Box::new(error))
    }
}
