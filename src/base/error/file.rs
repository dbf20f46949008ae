//! Errors and warnings about a file: where they arose, and which options would read it otherwise.

use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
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
    alternatives: Vec<Alternative>,
    #[cfg(feature = "files")]
    path: Option<PathBuf>,
    #[cfg(feature = "files")]
    io_kind: Option<io::ErrorKind>,
    #[cfg(feature = "files")]
    os_error: Option<i32>,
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

    /// The system's own code for that error: `errno` on Unix.
    #[cfg(feature = "files")]
    pub fn raw_os_error(&self) -> Option<i32> {
        self.os_error
    }

    /// The readings of an ambiguous file, each with the option that selects it.
    pub fn alternatives(&self) -> &[Alternative] {
        &self.alternatives
    }

    /// The message, with each alternative's advice in the caller's words: see [`Warning::worded`].
    pub fn worded(&self, advice: &dyn Fn(&Alternative) -> Option<String>) -> String {
        let mut text = String::new();
        #[cfg(feature = "files")]
        if let Some(path) = &self.path {
            text = path.to_string_lossy().replace(char::is_control, "\u{fffd}") + ": ";
        }
        if let Some((line, column)) = self.place {
            text += &format!("line {line}, column {column}: ");
        }
        with_advice(text + &self.cause, &self.alternatives, advice)
    }

    /// Adds an [`Alternative`].
    pub(crate) fn or(
        mut self,
        reading: &str,
        option: &'static str,
        value: impl fmt::Display,
    ) -> Self {
        self.alternatives.push(Alternative::new(reading, option, &value));
        self
    }

    pub(crate) fn new(kind: FileErrorKind, cause: impl fmt::Display) -> Self {
        Self {
            kind,
            cause: cause.to_string(),
            place: None,
            alternatives: Vec::new(),
            #[cfg(feature = "files")]
            path: None,
            #[cfg(feature = "files")]
            io_kind: None,
            #[cfg(feature = "files")]
            os_error: None,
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
        let (io_kind, os_error) = (Some(error.kind()), error.raw_os_error());
        Self { io_kind, os_error, ..Self::new(FileErrorKind::Io, error) }.into()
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
        f.write_str(&self.worded(&neutral_advice))
    }
}

impl core::error::Error for FileError {}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::File(Box::new(error))
    }
}

impl Error {
    /// The message, with advice on options in the caller's words: see [`Warning::worded`].
    pub fn worded(&self, advice: &dyn Fn(&Alternative) -> Option<String>) -> String {
        match self {
            Self::File(error) => error.worded(advice),
            _ => self.to_string(),
        }
    }
}

/// Something that reading skipped, forgave or assumed. It displays as a message for an end user,
/// such as `line 1: skipped text above the pattern: "Glider"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    line: Option<usize>,
    alternatives: Vec<Alternative>,
    /// The message without advice.
    cause: String,
    /// The whole message, which is stored so that it can be lent as a `&str`.
    text: String,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// Part of the file was not read, such as a title or a second pattern.
    Skipped,
    /// The file does not state something, and its likeliest meaning was taken.
    Assumed,
    /// The file may have been cut short.
    Incomplete,
    /// The pattern has no live cells.
    Empty,
    /// The cells were moved to fit a grid.
    Moved,
    /// Under a rule with B0, Golly would take these cells for another pattern.
    B0,
}

impl Warning {
    /// What kind of warning this is.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The line that it is about, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The other readings of the file, each with the option that selects it.
    pub fn alternatives(&self) -> &[Alternative] {
        &self.alternatives
    }

    /// The message as it displays.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The message, with each alternative's advice in the caller's words. Where `Display` says
    /// `set origin to top-left`, a command may say `use --origin top-left`. An alternative for which
    /// `advice` gives `None` is left out.
    pub fn worded(&self, advice: &dyn Fn(&Alternative) -> Option<String>) -> String {
        let place = self.line.map_or(String::new(), |line| format!("line {line}: "));
        with_advice(place + &self.cause, &self.alternatives, advice)
    }

    pub(crate) fn new(kind: WarningKind, cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self { kind, line: None, alternatives: Vec::new(), text: cause.clone(), cause }
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        Self { text: self.worded(&neutral_advice), ..self }
    }

    /// Adds an [`Alternative`].
    pub(crate) fn or(
        mut self,
        reading: &str,
        option: &'static str,
        value: impl fmt::Display,
    ) -> Self {
        self.alternatives.push(Alternative::new(reading, option, &value));
        Self { text: self.worded(&neutral_advice), ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A way to read a file, and the option that asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    reading: String,
    option: &'static str,
    value: String,
}

impl Alternative {
    /// The reading, as the start of a sentence: `for rows of cells`, or `if it is the size`.
    pub fn reading(&self) -> &str {
        &self.reading
    }

    /// The option's name: one that [`ReadOptions::set`](crate::ReadOptions::set) takes, or `rule`.
    pub fn option(&self) -> &str {
        self.option
    }

    /// The option's value. A word in capitals, such as `MARK`, stands for one that the user chooses.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Whether the [value](Self::value) only stands for one that the user has to choose.
    pub fn needs_value(&self) -> bool {
        // A real mark may be in capitals too, such as ON, but then the reading quotes it.
        self.value.bytes().all(|byte| byte.is_ascii_uppercase())
            && !self.reading.contains(&self.value)
    }

    fn new(reading: &str, option: &'static str, value: &dyn fmt::Display) -> Self {
        Self { reading: reading.into(), option, value: value.to_string() }
    }
}

fn neutral_advice(alternative: &Alternative) -> Option<String> {
    Some(format!("set {} to {}", alternative.option, alternative.value))
}

fn with_advice(
    mut text: String,
    alternatives: &[Alternative],
    advice: &dyn Fn(&Alternative) -> Option<String>,
) -> String {
    for alternative in alternatives {
        if let Some(advice) = advice(alternative) {
            text += &format!("; {}, {advice}", alternative.reading);
        }
    }
    text
}
