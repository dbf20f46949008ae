//! Status numbers. They are fixed: a new one takes the next number.

use core::ffi::c_char;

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

/// A short description of any status. The string is static. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C" fn life_status_message(status: life_status) -> *const c_char {
    match status {
        LIFE_OK => c"success",
        LIFE_ERROR_NULL => c"null pointer",
        LIFE_ERROR_ARGUMENT => c"invalid argument",
        LIFE_ERROR_SIZE => c"invalid size",
        LIFE_ERROR_MEMORY => c"out of memory",
        LIFE_ERROR_RULE => c"unsupported rule",
        _ => c"unknown status",
    }
    .as_ptr()
}

#[cfg(feature = "alloc")]
pub(super) fn status_of(result: Result<(), crate::Error>) -> life_status {
    use crate::Error;
    match result {
        Ok(()) => LIFE_OK,
        Err(Error::Length { .. } | Error::Stride { .. } | Error::Size { .. }) => LIFE_ERROR_SIZE,
        Err(Error::OutOfMemory) => LIFE_ERROR_MEMORY,
        Err(Error::Rule(_) | Error::Grid(_) | Error::B0OnPlane) => LIFE_ERROR_RULE,
        Err(_) => LIFE_ERROR_ARGUMENT,
    }
}
