//! Paths, gzip and atomic saving.

use std::{
    borrow::Cow,
    format, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    vec::Vec,
};

use atomic_write_file::AtomicWriteFile;
use flate2::{Compression, bufread::MultiGzDecoder, write::GzEncoder};

use super::{Format, Pattern, limits, read::GZIP_MAGIC};
use crate::error::{Error, FileError, FileErrorKind};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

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
    /// A file is replaced atomically: after a failure or a kill, the old one is whole. It keeps
    /// its permissions, and symbolic links to it stay links. A device or a pipe is written to.
    pub fn save_as(&self, path: impl AsRef<Path>, format: Format) -> Result<(), Error> {
        let path = path.as_ref();
        self.to_bytes(format)
            .and_then(|bytes| store(path, bytes).map_err(FileError::io))
            .map_err(|error| FileError::with_path(error, path))
    }
}

pub(super) fn is_gz(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub(super) fn gunzip(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if !bytes.starts_with(GZIP_MAGIC) || bytes.len() > limits::FILE_BYTES {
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
    reader.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn store(path: &Path, mut bytes: Vec<u8>) -> io::Result<()> {
    if is_gz(path) {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&bytes)?;
        bytes = encoder.finish()?;
    }
    let target = follow_links(path);
    // Opening first also honours a read-only file, which a rename would not.
    match fs::File::options().append(true).open(path) {
        Ok(mut file) if target.is_none() || !file.metadata()?.is_file() => {
            return file.write_all(&bytes);
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut file = AtomicWriteFile::open(target.as_deref().unwrap_or(path))?;
    file.write_all(&bytes)?;
    file.commit()
}

/// The name that `path` leads to, which need not exist yet. `None` if it stands for an open
/// descriptor, as `/dev/stdout` does: its owner would not see a file put in its place.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        let folder = path.parent().unwrap_or(&path);
        let real_folder = folder.canonicalize().unwrap_or_default();
        if real_folder.starts_with("/proc") || real_folder.starts_with("/dev/fd") {
            return None;
        }
        let Ok(target) = path.read_link() else { break };
        path = folder.join(target);
    }
    Some(path)
}
