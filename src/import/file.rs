//! Reading and writing patterns by path or through a stream.

use std::{
    boxed::Box,
    format, fs,
    io::{BufReader, Read, Write},
    path::{Path, PathBuf},
    vec::Vec,
};

use flate2::{Compression, write::GzEncoder};

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::save::{self, Content, is_gz};
use crate::format::{Format, write};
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
        let path = path.as_ref();
        save::replace(path, self.content(path, format))
    }

    /// [`save_as`](Self::save_as), for a result that would otherwise be lost.
    ///
    /// If the system refuses the file, it is saved elsewhere, as [`save::write_or_rescue`]
    /// describes. If the format cannot hold the pattern, or memory is short, it is saved as by
    /// [`save_beside`](Self::save_beside), unless `path` is a device or a pipe.
    ///
    /// # Errors
    /// Those of [`save_as`](Self::save_as). A rescue is an error too, whose message gives the cause
    /// and says where the file is.
    pub fn save_or_rescue(&self, path: &Path, format: Format) -> Result<(), Error> {
        let Err(error) = save::replace_or_rescue(path, self.content(path, format)) else {
            return Ok(());
        };
        let cause = match &error {
            Error::File(error) if error.kind() == FileErrorKind::Limit => {
                "the pattern is too large to write"
            }
            Error::File(error) if error.kind() == FileErrorKind::Unsupported => {
                "the pattern cannot be written rightly"
            }
            Error::MemoryLimit { .. } | Error::OutOfMemory => {
                "there is too little memory to write the pattern"
            }
            _ => return Err(error),
        };
        if save::is_stream(path) {
            return Err(error);
        }
        let outcome = match self.save_beside(path) {
            Ok(beside) => {
                format!("so generation {} was saved as {}", self.generation(), beside.display())
            }
            Err(second) if second == error => return Err(error),
            Err(second) => format!("nor could it be saved in another format: {second}"),
        };
        let message = format_args!("{cause} as {format}, {outcome}");
        Err(FileError::with_path(FileError::new(FileErrorKind::Limit, message).into(), path))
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
        self.save_in_roomiest_format(path.as_ref(), Some(path.as_ref()))
    }

    /// Saves a pattern that has no file of its own, as macrocell or PBM, and returns where. It is
    /// called `stem` with that format's extension, and is private, as [`save::rescue`] describes.
    ///
    /// # Errors
    /// Those of [`save_beside`](Self::save_beside).
    pub fn rescue(&self, stem: &str) -> Result<PathBuf, Error> {
        self.save_in_roomiest_format(Path::new(stem), None)
    }

    /// Writes to a stream what [`save_as`](Self::save_as) would put in the file at `path`. So this is
    /// [`write`](Self::write), gzipped if the path ends in `.gz`.
    ///
    /// # Errors
    /// Those of [`write`](Self::write).
    pub fn write_for(&self, path: &Path, out: &mut dyn Write, format: Format) -> Result<(), Error> {
        if !is_gz(path) {
            return self.write(out, format);
        }
        let mut encoder = GzEncoder::new(out, Compression::default());
        self.write(&mut encoder, format)?;
        encoder.finish().map(drop).map_err(FileError::io)
    }

    fn save_in_roomiest_format(
        &self,
        name: &Path,
        original: Option<&Path>,
    ) -> Result<PathBuf, Error> {
        let mut outcome = Err(Error::OutOfMemory);
        for format in self.roomiest_formats().into_iter().flatten() {
            let extension = if format == Format::Pbm { "pbm" } else { "mc" };
            let name = save::derived_name(name, "", Some(extension));
            outcome = save::create(&name, original, self.content(&name, format));
            match &outcome {
                // The other format would not change the system's answer.
                Err(Error::File(error)) if error.kind() == FileErrorKind::Io => break,
                Err(_) => {}
                Ok(_) => break,
            }
        }
        outcome
    }

    fn content<'a>(&'a self, path: &'a Path, format: Format) -> Content<'a> {
        Box::new(move |out| self.write_for(path, out, format))
    }
}
