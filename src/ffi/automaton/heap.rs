//! Values that C owns through a pointer.

use alloc::boxed::Box;

use crate::base::error::Error;
use crate::base::fallible;

/// `Box::into_raw(Box::new(value))`, but a lack of memory is an error.
pub(super) fn into_handle<T>(value: T) -> Result<*mut T, Error> {
    let mut one = fallible::with_capacity(1)?;
    one.push(value);
    Ok(Box::into_raw(one.into_boxed_slice()).cast())
}

/// # Safety
/// `handle` is null or came from [`into_handle`], and is not used again.
pub(super) unsafe fn free_handle<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: the caller's promise. A slice of one value has that value's layout.
        drop(unsafe { Box::from_raw(handle) });
    }
}
