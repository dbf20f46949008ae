//! What crosses the boundary: arguments in, and texts, handles and failures out.

use alloc::{boxed::Box, vec::Vec};
use core::{
    alloc::Layout,
    ffi::{CStr, c_char},
    fmt::{self, Write},
    mem::{ManuallyDrop, MaybeUninit},
    panic::AssertUnwindSafe,
    ptr, slice,
};
use std::path::Path;

use crate::error::Error;
use crate::ffi::status::*;

/// Why a C function failed.
pub(super) enum Fault {
    /// The name of the argument.
    Null(&'static str),
    /// The name of the argument.
    Invalid(&'static str),
    Population,
    Picture,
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
            Self::Population => LIFE_ERROR_OVERFLOW,
            Self::Picture => LIFE_ERROR_LIMIT,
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
            Self::Population => f.write_str("the population does not fit in 64 bits"),
            Self::Picture => f.write_str("the board has too many cells to draw as text"),
            #[cfg(not(feature = "rayon"))]
            Self::NoThreads => f.write_str("this library was built without threads"),
            Self::Busy => f.write_str("a progress function may not use the automaton"),
            Self::Panic => f.write_str("a bug in the library stopped the call"),
            Self::Library(error) => error.fmt(f),
        }
    }
}

/// A fault, kept for C to ask about.
#[derive(Default)]
pub(super) struct Report {
    status: life_status,
    /// `None` if there was no memory for it.
    message: Option<Text>,
    pub line: usize,
    pub column: usize,
}

impl Report {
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

/// Unwinding into C would abort the program.
pub(super) fn without_unwinding(work: impl FnOnce() -> Result<(), Fault>) -> Result<(), Fault> {
    std::panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Fault::Panic))
}

/// A pointer argument that may not be null.
pub(super) fn needed<T>(argument: Option<T>, name: &'static str) -> Result<T, Fault> {
    argument.ok_or(Fault::Null(name))
}

/// Succeeds, and writes the output if the caller wants it.
pub(super) fn offer<T>(output: Option<&mut MaybeUninit<T>>, value: T) -> Result<(), Fault> {
    output.map(|output| output.write(value));
    Ok(())
}

/// # Safety
/// `text` is null or a C string.
pub(super) unsafe fn string<'a>(text: *const c_char, name: &'static str) -> Result<&'a str, Fault> {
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
    unsafe { string(path, "path") }.map(Path::new)
}

unsafe fn bytes_of<'a>(text: *const c_char, name: &'static str) -> Result<&'a [u8], Fault> {
    // SAFETY: it is not null, so the caller vouches for it.
    needed((!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes()), name)
}

/// Checks an array argument, which may be null if it is empty, and makes it fit for a slice.
fn checked<T>(start: *const T, count: usize, name: &'static str) -> Result<*mut T, Fault> {
    match Layout::array::<T>(count) {
        _ if count == 0 => Ok(ptr::dangling_mut()),
        _ if start.is_null() => Err(Fault::Null(name)),
        Ok(_) => Ok(start.cast_mut()),
        Err(_) => Err(Error::Size { cols: count as u64, rows: 1 }.into()),
    }
}

/// # Safety
/// `start` is null or points to `count` values.
pub(super) unsafe fn array<'a, T>(
    start: *const T,
    count: usize,
    name: &'static str,
) -> Result<&'a [T], Fault> {
    // SAFETY: the pointer and the count are checked, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(checked(start, count, name)?, count) })
}

/// # Safety
/// `start` is null or points to room for `count` values.
pub(super) unsafe fn room<'a, T>(
    start: *mut T,
    count: usize,
    name: &'static str,
) -> Result<&'a mut [MaybeUninit<T>], Fault> {
    // SAFETY: the pointer and the count are checked, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(checked(start, count, name)?.cast(), count) })
}

/// `Box::into_raw(Box::new(value))`, but a lack of memory is an error.
pub(super) fn into_handle<T>(value: T) -> Result<*mut T, Fault> {
    let mut one = Vec::new();
    one.try_reserve_exact(1)?;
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

/// A C string, after a header with room for the size that freeing it will need.
pub(super) struct Text(Vec<u8>);

const HEADER: usize = size_of::<usize>();

impl Text {
    pub fn new(mut bytes: Vec<u8>) -> Result<Self, Fault> {
        bytes.try_reserve_exact(HEADER + 1)?;
        bytes.extend([0; HEADER + 1]);
        bytes.rotate_right(HEADER);
        Ok(Self(bytes))
    }

    pub fn of(value: impl fmt::Display) -> Result<Self, Fault> {
        let mut text = Writer(Vec::new());
        write!(text, "{value}").or(Err(Error::OutOfMemory))?;
        Self::new(text.0)
    }

    pub fn lines<'a>(mut lines: impl Iterator<Item = &'a str>) -> Result<Self, Fault> {
        let mut text = Writer(Vec::new());
        lines.try_for_each(|line| writeln!(text, "{line}")).or(Err(Error::OutOfMemory))?;
        Self::new(text.0)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0[HEADER..][..self.len()]).unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.0.len() - HEADER - 1
    }

    pub fn as_ptr(&self) -> *const c_char {
        self.0[HEADER..].as_ptr().cast()
    }

    /// Hands it to C, to come back through [`life_text_free`].
    pub fn into_raw(self) -> *mut c_char {
        let mut bytes = ManuallyDrop::new(self.0);
        let capacity = bytes.capacity();
        bytes[..HEADER].copy_from_slice(&capacity.to_ne_bytes());
        bytes.as_mut_ptr().wrapping_add(HEADER).cast()
    }
}

/// Fails where a `String` would abort.
struct Writer(Vec<u8>);

impl Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.try_reserve(text.len()).or(Err(fmt::Error))?;
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

/// Frees a text that this library gave you through a char ** output. Do not use free() for it.
///
/// Null is allowed. Any thread may free a text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_text_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: the text came from `Text::into_raw`, so its vector's capacity lies before it.
        unsafe {
            let start = text.cast::<u8>().sub(HEADER);
            drop(Vec::from_raw_parts(start, 0, start.cast::<usize>().read_unaligned()));
        }
    }
}
