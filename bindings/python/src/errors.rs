//! The library's errors as the usual Python exceptions.

use life::{Alternative, Error, ErrorKind, FileError};
use pyo3::PyErr;
use pyo3::exceptions::{
    PyIndexError, PyMemoryError, PyOSError, PyOverflowError, PyRuntimeError, PyValueError,
};

/// A Python exception. `?` makes one of the library's errors and of PyO3's alike.
pub struct Raised(PyErr);

pub type Result<T> = std::result::Result<T, Raised>;

impl Raised {
    pub fn value(message: String) -> Self {
        Self(PyValueError::new_err(message))
    }

    /// An error of the library that is the fault of one argument.
    pub fn naming(argument: &str, error: Error) -> Self {
        Self::with_message(format!("{argument}: {error}"), error)
    }

    fn with_message(message: String, error: Error) -> Self {
        Self(match (error.kind(), &error) {
            (ErrorKind::Io, Error::File(file)) => os_error(file),
            (_, Error::OutOfBounds { .. }) => PyIndexError::new_err(message),
            (ErrorKind::Memory | ErrorKind::MemoryLimit, _) => PyMemoryError::new_err(message),
            (ErrorKind::Overflow, _) => PyOverflowError::new_err(message),
            (ErrorKind::Threads, _) => PyRuntimeError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self::with_message(error.worded(&keyword_advice), error)
    }
}

/// `OSError(errno, strerror, filename, winerror)`, from which Python chooses the subclass, such as
/// `FileNotFoundError`. On Windows it works `errno` out from `winerror`, and elsewhere ignores that.
fn os_error(error: &FileError) -> PyErr {
    let (code, message) = (error.raw_os_error(), error.to_string());
    // Python prints the file's name itself.
    let prefix = error.path().map(|path| format!("{}: ", path.display())).unwrap_or_default();
    let cause = message.strip_prefix(&prefix).unwrap_or(&message).to_owned();
    PyOSError::new_err((code, cause, error.path().map(|path| path.as_os_str().to_owned()), code))
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

/// How to ask for another reading of a file with a keyword of `load`, such as `pass size_line=True`.
pub fn keyword_advice(alternative: &Alternative) -> Option<String> {
    let keyword = alternative.option().replace('-', "_");
    Some(match alternative.value() {
        "yes" => format!("pass {keyword}=True"),
        "no" => format!("pass {keyword}=False"),
        value => format!("pass {keyword}={value:?}"),
    })
}
