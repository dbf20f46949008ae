//! Why a call failed: its status, and the report that C may ask for afterwards.

use core::{cell::RefCell, ffi::c_char, fmt, panic::AssertUnwindSafe};

use super::text::Text;
use crate::base::error::Error;
use crate::ffi::status::*;

/// Why a C function failed.
pub(super) enum Fault {
    /// The argument of this name is null.
    Null(&'static str),
    /// The argument of this name is outside its range.
    Invalid(&'static str),
    PopulationOverflow,
    #[cfg(not(feature = "rayon"))]
    NoThreads,
    Busy,
    Panic,
    Library(Error),
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Library(error.into())
    }
}

impl Fault {
    pub fn status(&self) -> life_status {
        match self {
            Self::Null(_) => LIFE_ERROR_NULL,
            Self::Invalid(_) => LIFE_ERROR_ARGUMENT,
            Self::PopulationOverflow => LIFE_ERROR_OVERFLOW,
            #[cfg(not(feature = "rayon"))]
            Self::NoThreads => LIFE_ERROR_THREADS,
            Self::Busy => LIFE_ERROR_BUSY,
            Self::Panic => LIFE_ERROR_INTERNAL,
            Self::Library(error) => status_of(error),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null(name) => write!(f, "the argument \"{name}\" is null"),
            Self::Invalid(name) => write!(f, "the argument \"{name}\" has no such value"),
            Self::PopulationOverflow => f.write_str("the population does not fit in 64 bits"),
            #[cfg(not(feature = "rayon"))]
            Self::NoThreads => f.write_str("this library was built without threads"),
            Self::Busy => f.write_str("a progress function may not use the handle that called it"),
            Self::Panic => f.write_str("a bug in the library stopped the call"),
            Self::Library(error) => error.fmt(f),
        }
    }
}

/// A handle's last failure, in the form that C asks for.
#[derive(Default)]
pub(super) struct LastFault {
    status: life_status,
    /// `None` if there was no memory for it.
    message: Option<Text>,
    pub line: usize,
    pub column: usize,
}

impl LastFault {
    pub fn of(fault: &Fault) -> Self {
        let (line, column) = match fault {
            Fault::Library(Error::File(file)) => file.line().zip(file.column()).unwrap_or((0, 0)),
            _ => (0, 0),
        };
        Self { status: fault.status(), message: Text::of(fault).ok(), line, column }
    }

    pub fn message(&self) -> *const c_char {
        match &self.message {
            Some(text) => text.as_ptr(),
            None if self.status == LIFE_OK => c"".as_ptr(),
            None => life_status_message(self.status),
        }
    }
}

/// The message of a fault that has no handle to keep it.
///
/// It is an array and not a [`Text`], because a thread-local value that needs a destructor would keep
/// the shared library from being unloaded.
pub(super) struct ThreadMessage {
    /// A C string: the last byte is never written, and so stays 0.
    bytes: [u8; 512],
    len: usize,
}

std::thread_local! {
    static MESSAGE: RefCell<ThreadMessage> = const { RefCell::new(ThreadMessage::EMPTY) };
}

impl ThreadMessage {
    const EMPTY: Self = Self { bytes: [0; _], len: 0 };

    pub fn keep(fault: &Fault) {
        MESSAGE.set(Self::EMPTY);
        _ = MESSAGE.with_borrow_mut(|message| fmt::write(message, format_args!("{fault}")));
    }

    pub fn text() -> *const c_char {
        MESSAGE.with_borrow(|message| message.bytes.as_ptr().cast())
    }
}

impl fmt::Write for ThreadMessage {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(self.bytes.len() - 1 - self.len);
        self.bytes[self.len..][..fits].copy_from_slice(&text.as_bytes()[..fits]);
        self.len += fits;
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Turns a panic into a fault, because unwinding into C would abort the program.
pub(super) fn without_unwinding(work: impl FnOnce() -> Result<(), Fault>) -> Result<(), Fault> {
    std::panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Fault::Panic))
}
