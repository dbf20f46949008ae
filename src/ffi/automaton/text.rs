//! Strings for C, which it frees without knowing their size.

use alloc::vec::Vec;
use core::{
    ffi::c_char,
    fmt::{self, Write},
    mem::ManuallyDrop,
};

use crate::base::error::Error;

/// A C string that is stored after a header. The header holds the size of the allocation, which
/// freeing needs. `strlen` could not give that size, as C may cut the string short with `strtok`.
pub(super) struct Text(Vec<u8>);

const HEADER: usize = size_of::<usize>();

impl Text {
    pub fn new(mut bytes: Vec<u8>) -> Result<Self, Error> {
        bytes.try_reserve_exact(HEADER + 1)?;
        bytes.extend([0; HEADER + 1]);
        bytes.rotate_right(HEADER);
        Ok(Self(bytes))
    }

    pub fn of(value: impl fmt::Display) -> Result<Self, Error> {
        let mut text = FallibleWriter(Vec::new());
        write!(text, "{value}").or(Err(Error::OutOfMemory))?;
        Self::new(text.0)
    }

    pub fn lines<'a>(mut lines: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        let mut text = FallibleWriter(Vec::new());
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

/// A buffer for `write!` that returns an error when memory runs out, where a `String` would abort.
struct FallibleWriter(Vec<u8>);

impl Write for FallibleWriter {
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
