//! Pointers from C, checked and turned into Rust's types.

use core::{
    alloc::Layout,
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    ptr, slice,
};
use std::path::Path;

use super::fault::Fault;
use crate::base::error::Error;

/// A parameter that life.h declares as `bool`. A Rust `bool` other than 0 or 1 is undefined
/// behaviour, and a binding in another language may pass one, so it arrives as a byte.
///
/// cbindgen:ignore
pub type c_bool = u8;

/// A pointer argument that may not be null.
pub(super) fn non_null<T>(argument: Option<T>, name: &'static str) -> Result<T, Fault> {
    argument.ok_or(Fault::Null(name))
}

/// Writes an output, unless the caller passed null for it.
pub(super) fn write_optional<T>(output: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(output) = output {
        output.write(value);
    }
}

/// An output of a call that runs the progress function. That function may reach the same memory
/// through its context, so no reference to it may exist meanwhile.
pub(super) struct SharedOutput<T>(*mut T);

impl<T> SharedOutput<T> {
    /// # Safety
    /// `output` is null, or valid for writing for as long as the result lives.
    pub unsafe fn new(output: *mut T) -> Self {
        Self(output)
    }

    pub fn non_null(self, name: &'static str) -> Result<Self, Fault> {
        if self.0.is_null() { Err(Fault::Null(name)) } else { Ok(self) }
    }

    /// Does nothing if the caller passed null.
    pub fn write(self, value: T) {
        if !self.0.is_null() {
            // SAFETY: it is not null, so the caller of `new` vouched for it.
            unsafe { self.0.write(value) }
        }
    }
}

/// # Safety
/// `text` is null or a C string.
pub(super) unsafe fn str_from<'a>(
    text: *const c_char,
    name: &'static str,
) -> Result<&'a str, Fault> {
    // SAFETY: the caller's promise.
    unsafe { bytes_of(text, name) }
        .and_then(|text| str::from_utf8(text).or(Err(Fault::Invalid(name))))
}

/// # Safety
/// `path` is null or a C string.
pub(super) unsafe fn path_from<'a>(path: *const c_char) -> Result<&'a Path, Fault> {
    #[cfg(unix)]
    {
        use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
        // SAFETY: the caller's promise.
        unsafe { bytes_of(path, "path") }.map(|path| OsStr::from_bytes(path).as_ref())
    }
    #[cfg(not(unix))]
    // SAFETY: the caller's promise.
    unsafe { str_from(path, "path") }.map(Path::new)
}

/// # Safety
/// `text` is null or a C string.
unsafe fn bytes_of<'a>(text: *const c_char, name: &'static str) -> Result<&'a [u8], Fault> {
    // SAFETY: it is not null, so the caller vouches for it.
    non_null((!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes()), name)
}

/// Checks an array argument, which may be null if it is empty, and makes it fit for a slice.
fn array_start<T>(start: *const T, count: usize, name: &'static str) -> Result<*mut T, Fault> {
    match Layout::array::<T>(count) {
        _ if count == 0 => Ok(ptr::dangling_mut()),
        _ if start.is_null() => Err(Fault::Null(name)),
        Ok(_) => Ok(start.cast_mut()),
        Err(_) => Err(Error::Size { cols: count as u64, rows: 1 }.into()),
    }
}

/// # Safety
/// `start` is null or points to `count` values.
pub(super) unsafe fn input_array<'a, T>(
    start: *const T,
    count: usize,
    name: &'static str,
) -> Result<&'a [T], Fault> {
    // SAFETY: the pointer and the count are checked, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(array_start(start, count, name)?, count) })
}

/// # Safety
/// `start` is null or points to room for `count` values.
pub(super) unsafe fn output_array<'a, T>(
    start: *mut T,
    count: usize,
    name: &'static str,
) -> Result<&'a mut [MaybeUninit<T>], Fault> {
    // SAFETY: the pointer and the count are checked, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(array_start(start, count, name)?.cast(), count) })
}

/// # Safety
/// `start` is null or points to room for `count` integers. C need not have set them, so none may be read
/// before it is written.
pub(super) unsafe fn output_values<'a, T>(
    start: *mut T,
    count: usize,
    name: &'static str,
) -> Result<&'a mut [T], Fault> {
    // SAFETY: the pointer and the count are checked, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(array_start(start, count, name)?, count) })
}

/// The values from the start of the first row to the end of the last. Each row has `width` of them.
pub(super) fn span(width: usize, rows: usize, stride: usize) -> Result<usize, Error> {
    if width == 0 || rows == 0 {
        return Ok(0);
    }
    let span = (rows - 1).checked_mul(stride).and_then(|start| start.checked_add(width));
    let span = span.filter(|&span| span <= isize::MAX as usize);
    span.ok_or(Error::Size { cols: stride.max(width) as u64, rows: rows as u64 })
}
