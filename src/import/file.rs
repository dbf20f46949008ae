//! Paths and streams.

use std::{
    ffi::OsString,
    format, fs,
    io::{self, BufReader, Read, Write},
    path::{Path, PathBuf},
    vec::Vec,
};

use flate2::{Compression, write::GzEncoder};

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::save::{self, Existing};
use crate::format::Format;
use crate::format::{is_gz, write};
use crate::import::ReadOptions;
use crate::import::gzip;
use crate::pattern::Pattern;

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
        let path = path.as_ref();
        let file = fs::File::open(path).map_err(FileError::io);
        let pattern = file.and_then(|file| Self::read_with(file, options));
        pattern.map_err(|error| FileError::with_path(error, path))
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
    pub fn read_with(reader: impl Read, options: &ReadOptions) -> Result<Self, Error> {
        let (mut reader, mut magic) = (BufReader::new(reader), Vec::new());
        let len = gzip::MAGIC.len();
        reader.by_ref().take(len as u64).read_to_end(&mut magic).map_err(FileError::io)?;
        if magic.len() < len {
            return Self::from_bytes_with(&magic, options);
        }
        let whole = magic.as_slice().chain(reader);
        if magic == gzip::MAGIC {
            gzip::read(whole, options)
        } else {
            gzip::read_stream(whole, options, FileError::io)
        }
    }

    /// Writes to a stream. Unlike [`to_bytes`](Self::to_bytes), this takes a bounded grid of any
    /// size as PBM, PGM or .npy, and never holds the file in memory then.
    ///
    /// # Errors
    /// The stream's. If the pattern is too large for the format, nothing has been written.
    pub fn write(&self, mut writer: impl Write, format: Format) -> Result<(), Error> {
        let mut sink = |bytes: &[u8]| writer.write_all(bytes).map_err(FileError::io);
        let rest = write::write(self, format, Some(&mut sink))?;
        sink(&rest)?;
        writer.flush().map_err(FileError::io)
    }

    /// Saves as [`save_as`](Self::save_as) does, in the format of the path's extension.
    ///
    /// # Errors
    /// Those of [`save_as`](Self::save_as).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let format = Format::from_path(path).ok_or_else(|| {
            let cause = "the extension names no format: use .rle, .cells, .lif, .life, .mc, .txt, \
                         .csv, .json, .pbm, .pgm or .npy";
            FileError::with_path(FileError::new(FileErrorKind::Unsupported, cause).into(), path)
        })?;
        self.save_as(path, format)
    }

    /// Saves in `format`, gzipped if the path ends in `.gz`.
    ///
    /// The file is replaced whole or not at all, as [`save::write`] describes.
    ///
    /// # Errors
    /// [`Error::File`] if the system refuses, or the pattern is too large for the format; and
    /// [`Error::OutOfMemory`].
    pub fn save_as(&self, path: impl AsRef<Path>, format: Format) -> Result<(), Error> {
        self.save_to(path.as_ref(), format, Existing::Replace)
    }

    /// Saves a pattern that was too large for the format of `path` beside it, as macrocell or PBM,
    /// and returns where. For `gun.rle` that is `gun.mc`, or if that is taken `gun-2.mc`, and so
    /// on: no file is ever replaced.
    ///
    /// # Errors
    /// The system's, or that the pattern is too large for both.
    pub fn save_beside(&self, path: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let mut outcome = Err(Error::OutOfMemory);
        for format in self.roomiest_formats().into_iter().flatten() {
            outcome = self.save_under_free_name(path.as_ref(), format);
            if outcome.as_ref().map_or_else(|error| io_kind(error).is_some(), |_| true) {
                break;
            }
        }
        outcome
    }

    fn save_under_free_name(&self, path: &Path, format: Format) -> Result<PathBuf, Error> {
        let (unzipped, gz) =
            if is_gz(path) { (path.with_extension(""), ".gz") } else { (path.into(), "") };
        let extension = if format == Format::Pbm { "pbm" } else { "mc" };
        let mut number = 0;
        loop {
            number += 1;
            let mut name = OsString::from(unzipped.file_stem().unwrap_or_default());
            if number > 1 {
                name.push(format!("-{number}"));
            }
            name.push(format!(".{extension}{gz}"));
            let beside = path.with_file_name(name);
            if beside.symlink_metadata().is_err() {
                match self.save_to(&beside, format, Existing::Keep) {
                    Err(error) if io_kind(&error) == Some(io::ErrorKind::AlreadyExists) => {}
                    outcome => return outcome.map(|()| beside),
                }
            }
        }
    }

    fn save_to(&self, path: &Path, format: Format, existing: Existing) -> Result<(), Error> {
        save::try_write(path, existing, |out| {
            if !is_gz(path) {
                return self.write(out, format);
            }
            let mut encoder = GzEncoder::new(out, Compression::default());
            self.write(&mut encoder, format)?;
            encoder.finish().map(drop).map_err(FileError::io)
        })
    }
}

fn io_kind(error: &Error) -> Option<io::ErrorKind> {
    match error {
        Error::File(error) => error.io_kind(),
        _ => None,
    }
}
