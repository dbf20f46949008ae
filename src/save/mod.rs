//! Replacing a file whole, or not at all.

#[cfg(unix)]
mod access;
mod draft;

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use crate::error::{Error, FileError};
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
    let path = path.as_ref();
    replace(path, write).map_err(|error| FileError::with_path(FileError::io(error), path))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Opening first also honours a read-only file, which a rename would not.
    let old = match File::options().append(true).open(path) {
        Ok(file) => Some(file),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(path);
    if let Some(old) = &old
        && (target.is_none() || !old.metadata()?.is_file())
    {
        return write_buffered(old, write);
    }
    let draft = Draft::new(target.as_deref().unwrap_or(path), old)?;
    write_buffered(draft.file(), write)?;
    draft.commit()
}

fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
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
