//! The public methods of [`Pattern`] that read and write bytes, streams and files.

use core::str::FromStr;
#[cfg(feature = "files")]
use std::{
    io::{Read, Write},
    path::{Path, PathBuf},
};

#[cfg(feature = "gzip")]
use super::gzip;
use super::{ReadOptions, Source, read};
use crate::base::error::Error;
use crate::pattern::Pattern;
#[cfg(feature = "files")]
use {super::file, crate::format::Format};

impl Pattern {
    /// A classic pattern by its short or full name, such as `gosper-gun` or `Gosper glider gun`.
    /// Letter case, spaces, hyphens and underscores do not matter.
    pub fn builtin(name: &str) -> Option<Self> {
        super::builtin::by_name(name)
    }

    /// The short names that [`builtin`](Self::builtin) knows.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        super::builtin::names()
    }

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

#[cfg(feature = "files")]
impl Pattern {
    /// Reads a file in any format, gzipped or not. Its extension plays no part.
    ///
    /// # Errors
    /// [`Error::File`], which has the path and the place in the file, and [`Error::OutOfMemory`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path, &ReadOptions::default())
    }

    /// [`load`](Self::load), with answers to what the file leaves open.
    ///
    /// # Errors
    /// Those of [`from_bytes_with`](Self::from_bytes_with), with the path.
    pub fn load_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        file::load(path.as_ref(), options)
    }

    /// Reads a stream to its end, as [`load`](Self::load) reads a file.
    ///
    /// # Errors
    /// Those of [`load`](Self::load).
    pub fn read(reader: impl Read) -> Result<Self, Error> {
        Self::read_with(reader, &ReadOptions::default())
    }

    /// [`read`](Self::read), with answers to what the file leaves open.
    ///
    /// # Errors
    /// Those of [`from_bytes_with`](Self::from_bytes_with).
    pub fn read_with(mut reader: impl Read, options: &ReadOptions) -> Result<Self, Error> {
        file::read(&mut reader, options)
    }

    /// Writes to a stream. Unlike [`to_bytes`](Self::to_bytes), this takes a bounded grid of any
    /// size as PBM, PGM or .npy, and never holds the file in memory then.
    ///
    /// # Errors
    /// The stream's. If the pattern is too large for the format, nothing has been written.
    pub fn write(&self, mut writer: impl Write, format: Format) -> Result<(), Error> {
        file::write(self, &mut writer, format)
    }

    /// Writes to a stream what [`save_as`](Self::save_as) would put in the file at `path`. So this is
    /// [`write`](Self::write), gzipped if the path ends in `.gz`.
    ///
    /// # Errors
    /// Those of [`write`](Self::write).
    pub fn write_for(&self, path: &Path, out: &mut dyn Write, format: Format) -> Result<(), Error> {
        file::write_for(self, path, out, format)
    }

    /// Saves as [`save_as`](Self::save_as) does, in the format of the path's extension.
    ///
    /// # Errors
    /// Those of [`save_as`](Self::save_as).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.save_as(&path, file::format_to_save(path.as_ref())?)
    }

    /// Saves in `format`, gzipped if the path ends in `.gz`.
    ///
    /// The file is replaced whole or not at all, as [`save::write`](crate::save::write()) describes.
    ///
    /// # Errors
    /// [`Error::File`] if the system refuses, or the pattern is too large for the format; and
    /// [`Error::OutOfMemory`].
    pub fn save_as(&self, path: impl AsRef<Path>, format: Format) -> Result<(), Error> {
        file::save(self, path.as_ref(), format)
    }

    /// [`save_as`](Self::save_as), for a result that would otherwise be lost.
    ///
    /// If the system refuses the file, it is saved elsewhere, as [`save::write_or_rescue`](crate::save::write_or_rescue())
    /// describes. If the format cannot hold the pattern, or memory is short, it is saved as by
    /// [`save_beside`](Self::save_beside), unless `path` is a device or a pipe.
    ///
    /// # Errors
    /// Those of [`save_as`](Self::save_as). A rescue is an error too, whose message gives the cause
    /// and says where the file is.
    pub fn save_or_rescue(&self, path: &Path, format: Format) -> Result<(), Error> {
        file::save_or_rescue(self, path, format)
    }

    /// Saves a pattern that was too large for the format of `path` beside it, as macrocell or PBM,
    /// and returns where. For `gun.rle` that is `gun.mc`, or if that is taken `gun-2.mc`, and so
    /// on: no file is ever replaced.
    ///
    /// The new file has the access of `path`, if that exists. If its folder refuses the file, it
    /// goes where [`rescue`](Self::rescue) would put it.
    ///
    /// # Errors
    /// The system's, or that the pattern is too large for both formats.
    pub fn save_beside(&self, path: impl AsRef<Path>) -> Result<PathBuf, Error> {
        file::save_in_roomiest_format(self, path.as_ref(), Some(path.as_ref()))
    }

    /// Saves a pattern that has no file of its own, as macrocell or PBM, and returns where. It is
    /// called `stem` with that format's extension, and is private, as [`save::rescue`](crate::save::rescue()) describes.
    ///
    /// # Errors
    /// Those of [`save_beside`](Self::save_beside).
    pub fn rescue(&self, stem: &str) -> Result<PathBuf, Error> {
        file::save_in_roomiest_format(self, Path::new(stem), None)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes())
    }
}
