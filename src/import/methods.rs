//! The public methods of [`Pattern`] that read bytes.

use core::str::FromStr;

#[cfg(feature = "gzip")]
use super::gzip;
use super::{ReadOptions, Source, read};
use crate::base::error::Error;
use crate::pattern::Pattern;

impl Pattern {
    /// Reads any [`Format`](crate::Format), telling them apart by content. With the `gzip` feature, the bytes may
    /// be gzipped.
    ///
    /// # Errors
    /// [`Error::File`], which has the place in the file, and [`Error::OutOfMemory`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with(bytes, &ReadOptions::default())
    }

    /// [`from_bytes`](Self::from_bytes), with answers to what the file leaves open.
    ///
    /// # Errors
    /// [`Error::File`], [`Error::OutOfMemory`], and [`Error::BoardLimit`] for an image beyond the
    /// options' memory limit.
    pub fn from_bytes_with(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        #[cfg(feature = "gzip")]
        if bytes.starts_with(gzip::MAGIC) {
            return gzip::read(bytes, options);
        }
        read(Source { head: bytes, tail: &mut |_| Ok(false) }, options)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes())
    }
}
