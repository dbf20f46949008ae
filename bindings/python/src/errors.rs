//! The library's errors as the usual Python exceptions.

use std::io;

use life::{Error, ErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{
    PyIndexError, PyMemoryError, PyOverflowError, PyRuntimeError, PyValueError,
};

/// Lets `?` take the errors of both sides.
pub struct Raised(PyErr);

pub type Result<T> = std::result::Result<T, Raised>;

impl Raised {
    pub fn value(message: String) -> Self {
        Self(PyValueError::new_err(message))
    }
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match (error.kind(), &error) {
            // PyO3 chooses the subclass of OSError, such as FileNotFoundError.
            (ErrorKind::Io, Error::File(file)) => {
                io::Error::new(file.io_kind().unwrap_or(io::ErrorKind::Other), message).into()
            }
            (_, Error::OutOfBounds { .. }) => PyIndexError::new_err(message),
            (ErrorKind::Memory | ErrorKind::MemoryLimit, _) => PyMemoryError::new_err(message),
            (ErrorKind::Overflow, _) => PyOverflowError::new_err(message),
            (ErrorKind::Threads, _) => PyRuntimeError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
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
