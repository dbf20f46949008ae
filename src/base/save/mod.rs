//! Replacing a file whole, or not at all.

#[cfg(unix)]
mod access;
mod draft;

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use crate::base::error::{Error, FileError};
use draft::Draft;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Makes what `write` writes the content of the file at `path`.
///
/// The old file is replaced only when `write` has succeeded and the new one is on the disk, so
/// after a failure or a kill it is whole. Symbolic links to it stay links. On Unix it keeps its
/// owner, group, mode and extended attributes, Linux's ACL among them. Where the system does not
/// allow that, access is narrowed. A device or a pipe is written to directly.
///
/// The stream is buffered.
///
/// # Errors
///
/// Gives the error of `write` or of the system, with the path. A read-only file, or a folder that
/// cannot be written to, is refused before `write` is called.
///
/// ```no_run
/// life::save::write("population.csv", |out| writeln!(out, "0,5"))?;
/// # Ok::<(), life::Error>(())
/// ```
pub fn write(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    try_write(path.as_ref(), Existing::Replace, |out| write(out).map_err(FileError::io))
}

/// Finds what would keep [`write()`] from starting on `path`, before long work is done for it. The
/// file stays as it is.
///
/// # Errors
///
/// Gives the system's error with the path, as for a read-only file, or a folder that is missing or
/// cannot be written to.
pub fn check(path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    let attempt = || {
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            #[cfg(unix)]
            rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
            return Ok(());
        }
        Target::open(path).map(drop)
    };
    attempt().map_err(|error| FileError::with_path(FileError::io(error), path))
}

/// What becomes of a file that is already at the path.
#[derive(Clone, Copy)]
pub(crate) enum Existing {
    Replace,
    /// The error is [`io::ErrorKind::AlreadyExists`].
    Keep,
}

/// [`write()`], for a function that has errors of its own.
pub(crate) fn try_write(
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let attempt = || {
        let target = match existing {
            Existing::Replace => Target::open(path),
            Existing::Keep => Draft::new(path.into(), None).map(Target::Draft),
        };
        match target.map_err(FileError::io)? {
            Target::Direct(file) => write_buffered(&file, write),
            Target::Draft(draft) => {
                write_buffered(draft.file(), write)?;
                draft.commit(existing).map_err(FileError::io)
            }
        }
    };
    attempt().map_err(|error| FileError::with_path(error, path))
}

enum Target {
    /// A device, a pipe or an open descriptor.
    Direct(File),
    Draft(Draft),
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        // Opening first also honours a read-only file, which a rename would not.
        let old = match File::options().append(true).open(path) {
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !names_folder => None,
            Err(error) => return Err(error),
        };
        match (old, follow_links(path)) {
            (Some(old), target) if target.is_none() || !old.metadata()?.is_file() => {
                Ok(Self::Direct(old))
            }
            (old, target) => {
                Draft::new(target.unwrap_or_else(|| path.into()), old).map(Self::Draft)
            }
        }
    }
}

fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush().map_err(FileError::io)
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
