//! Status numbers. They are fixed: a new one takes the next number.

use core::ffi::c_char;

#[cfg(feature = "alloc")]
use crate::base::error::{Error, ErrorKind};

/// `LIFE_OK`, or one of the `LIFE_ERROR_` values. Later releases may add more.
pub type life_status = i32;
/// Success.
pub const LIFE_OK: life_status = 0;
/// A pointer that must not be null was.
pub const LIFE_ERROR_NULL: life_status = 1;
/// An argument is out of its range.
pub const LIFE_ERROR_ARGUMENT: life_status = 2;
/// A size is impossible, or the sizes given do not agree.
pub const LIFE_ERROR_SIZE: life_status = 3;
/// The system refused to give memory.
pub const LIFE_ERROR_MEMORY: life_status = 4;
/// The rule, or the grid that it names, is not supported.
pub const LIFE_ERROR_RULE: life_status = 5;
/// A cell or a pattern does not fit on the board.
pub const LIFE_ERROR_BOUNDS: life_status = 6;
/// A coordinate, a generation or a population does not fit in 64 bits.
pub const LIFE_ERROR_OVERFLOW: life_status = 7;
/// The plane or a census has outgrown the memory limit, or a board the board limit.
pub const LIFE_ERROR_MEMORY_LIMIT: life_status = 8;
/// A file, a picture or a census is beyond one of the library's fixed limits.
pub const LIFE_ERROR_LIMIT: life_status = 9;
/// The history does not reach the generation.
pub const LIFE_ERROR_HISTORY: life_status = 10;
/// The system could not read or write a file.
pub const LIFE_ERROR_IO: life_status = 11;
/// A file is broken, or has a format, rule or grid that is not supported.
pub const LIFE_ERROR_FORMAT: life_status = 12;
/// The progress function stopped the call.
pub const LIFE_ERROR_CANCELLED: life_status = 13;
/// Threads could not be started.
pub const LIFE_ERROR_THREADS: life_status = 14;
/// The call came from the handle's own progress function.
pub const LIFE_ERROR_BUSY: life_status = 15;
/// A bug in the library stopped the call. Free the handle.
pub const LIFE_ERROR_INTERNAL: life_status = 16;

/// A short description of any status. The string is static. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn life_status_message(status: life_status) -> *const c_char {
    match status {
        LIFE_OK => c"success",
        LIFE_ERROR_NULL => c"null pointer",
        LIFE_ERROR_ARGUMENT => c"invalid argument",
        LIFE_ERROR_SIZE => c"invalid size",
        LIFE_ERROR_MEMORY => c"out of memory",
        LIFE_ERROR_RULE => c"unsupported rule",
        LIFE_ERROR_BOUNDS => c"outside the board",
        LIFE_ERROR_OVERFLOW => c"beyond 64 bits",
        LIFE_ERROR_MEMORY_LIMIT => c"over the memory limit",
        LIFE_ERROR_LIMIT => c"too large",
        LIFE_ERROR_HISTORY => c"not in the history",
        LIFE_ERROR_IO => c"cannot read or write the file",
        LIFE_ERROR_FORMAT => c"broken or unsupported file",
        LIFE_ERROR_CANCELLED => c"cancelled",
        LIFE_ERROR_THREADS => c"cannot start threads",
        LIFE_ERROR_BUSY => c"the handle is in use",
        LIFE_ERROR_INTERNAL => c"internal error",
        _ => c"unknown status",
    }
    .as_ptr()
}

#[cfg(feature = "alloc")]
pub(super) fn status_of(error: &Error) -> life_status {
    match error.kind() {
        ErrorKind::Argument => LIFE_ERROR_ARGUMENT,
        ErrorKind::Size => LIFE_ERROR_SIZE,
        ErrorKind::Memory => LIFE_ERROR_MEMORY,
        ErrorKind::Rule => LIFE_ERROR_RULE,
        ErrorKind::Bounds => LIFE_ERROR_BOUNDS,
        ErrorKind::Overflow => LIFE_ERROR_OVERFLOW,
        ErrorKind::MemoryLimit => LIFE_ERROR_MEMORY_LIMIT,
        ErrorKind::Limit => LIFE_ERROR_LIMIT,
        ErrorKind::History => LIFE_ERROR_HISTORY,
        ErrorKind::Cancelled => LIFE_ERROR_CANCELLED,
        ErrorKind::Threads => LIFE_ERROR_THREADS,
        ErrorKind::Io => LIFE_ERROR_IO,
        ErrorKind::Format => LIFE_ERROR_FORMAT,
    }
}
