//! Paths and gzip.

use std::{
    borrow::Cow,
    format, fs,
    io::{self, Read, Write},
    path::Path,
    vec::Vec,
};

use flate2::{Compression, bufread::MultiGzDecoder, write::GzEncoder};

use super::{Format, Pattern, limits, read::GZIP_MAGIC};
use crate::error::{Error, FileError, FileErrorKind};
use crate::save;

impl Pattern {
    /// Reads a file in any format, gzipped or not. Its extension plays no part.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = fs::File::open(path).map_err(FileError::io);
        file.and_then(Self::read).map_err(|error| FileError::with_path(error, path))
    }

    /// Reads a stream to its end, as [`load`](Self::load) reads a file.
    pub fn read(reader: impl Read) -> Result<Self, Error> {
        Self::from_bytes(&read_to_limit(reader).map_err(FileError::io)?)
    }

    /// Saves as [`save_as`](Self::save_as) does, in the format of the path's extension.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let format = Format::from_path(path).ok_or_else(|| {
            let cause = "the extension names no format: use .rle, .cells, .lif, .life or .mc";
            FileError::with_path(FileError::new(FileErrorKind::Unsupported, cause).into(), path)
        })?;
        self.save_as(path, format)
    }

    /// Saves in `format`, gzipped if the path ends in `.gz`.
    ///
    /// The file is replaced whole or not at all, as [`save::write`] describes.
    pub fn save_as(&self, path: impl AsRef<Path>, format: Format) -> Result<(), Error> {
        let path = path.as_ref();
        let bytes = self.to_bytes(format).map_err(|error| FileError::with_path(error, path))?;
        save::write(path, |out| if is_gz(path) { gzip(&bytes, out) } else { out.write_all(&bytes) })
    }
}

pub(super) fn is_gz(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub(super) fn gunzip(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if !bytes.starts_with(GZIP_MAGIC) || bytes.len() > limits::MAX_FILE_BYTES {
        return Ok(bytes.into());
    }
    read_to_limit(MultiGzDecoder::new(bytes)).map(Cow::Owned).map_err(|error| match error.kind() {
        io::ErrorKind::OutOfMemory => Error::OutOfMemory,
        _ => FileError::new(FileErrorKind::Syntax, format!("broken gzip data: {error}")).into(),
    })
}

/// Stops one byte past the limit, which is enough for decoding to refuse the file.
fn read_to_limit(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limits::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn gzip(bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = GzEncoder::new(out, Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish().map(drop)
}
