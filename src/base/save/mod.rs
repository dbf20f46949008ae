//! Replacing a file whole, or not at all.

#[cfg(unix)]
mod access;
mod draft;
mod rescue;

use std::{
    boxed::Box,
    format,
    fs::File,
    io::{self, BufWriter, Write},
    iter,
    path::{Path, PathBuf},
};

use crate::base::error::{Error, FileError, FileErrorKind};
use draft::{Access, Draft};
pub(crate) use rescue::derived_name;
use rescue::{MovableDraft, RescuePlace};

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
    replace(path.as_ref(), Box::new(|out| write(out).map_err(FileError::io)))
}

/// [`write()`], for content that took long to make and would otherwise be lost.
///
/// If the system refuses the file, as when the disk is full or the last rename fails, it is saved
/// under a free name such as `gun-rescued.rle`. That is beside `path` and with its access, or else
/// in the working, the home or the temporary folder, where it is open to its owner alone.
///
/// # Errors
///
/// Those of [`write()`]. A rescue is an error too, whose message gives the cause and says where the
/// file is.
pub fn write_or_rescue(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    replace_or_rescue(path.as_ref(), Box::new(|out| write(out).map_err(FileError::io)))
}

/// Saves what has no path of its own, open to its owner alone, and returns where.
///
/// The file is called `name`, with a number if that is taken. It is in the first of the working,
/// the home and the temporary folder that takes it.
///
/// # Errors
///
/// The error of `write`, or if no folder takes the file, the system's for the first.
pub fn rescue(
    name: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<PathBuf, Error> {
    create(name.as_ref(), None, Box::new(|out| write(out).map_err(FileError::io)))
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
        if is_stream(path) {
            #[cfg(unix)]
            rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
            return Ok(());
        }
        Target::open(path).map(drop)
    };
    attempt().map_err(|error| FileError::with_path(FileError::io(error), path))
}

/// Whether `path` is a device, a pipe or an open descriptor, which a save writes to directly.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
        || follow_links(path).is_none() && path.is_file()
}

/// Whether the name says that the file is gzipped.
pub(crate) fn is_gz(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Writes a file's content. It is boxed so that the work of saving is compiled only once.
pub(crate) type WriteContent<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<(), Error> + 'a>;

/// Does the work of [`write()`].
pub(crate) fn replace(path: &Path, content: WriteContent<'_>) -> Result<(), Error> {
    let attempt = || match Target::open(path).map_err(FileError::io)? {
        Target::Direct(mut file) => write_buffered(&mut file, content),
        Target::Draft(mut draft) => {
            write_buffered(&mut draft.file, content)?;
            draft.replace_target().map_err(FileError::io)
        }
    };
    attempt().map_err(|error| FileError::with_path(error, path))
}

/// Does the work of [`write_or_rescue`].
pub(crate) fn replace_or_rescue(path: &Path, content: WriteContent<'_>) -> Result<(), Error> {
    let attempt = || {
        let target = match Target::open(path) {
            Ok(Target::Direct(mut file)) => return write_buffered(&mut file, content),
            Ok(Target::Draft(draft)) => Ok(draft),
            Err(error) => Err(error),
        };
        let name = derived_name(path, "-rescued", None);
        let original = target.as_ref().map_or(path, |draft| &draft.target);
        let beside = RescuePlace::beside(original, &name);
        let places = iter::once(beside).chain(RescuePlace::elsewhere(&name)).collect();
        let (saved, refusal) = fill(MovableDraft::new(Some(target), places), content)?;
        refusal.map_or(Ok(()), |cause| {
            let message = format!("{cause}, so the result was saved as {}", saved.display());
            Err(FileError::new(FileErrorKind::Io, message).into())
        })
    };
    attempt().map_err(|error| FileError::with_path(error, path))
}

/// Saves under `name` or a numbered form of it, and returns where. If the file stands in for an
/// `original`, the first choice is beside that and with its access.
pub(crate) fn create(
    name: &Path,
    original: Option<&Path>,
    content: WriteContent<'_>,
) -> Result<PathBuf, Error> {
    let beside = original.map(|original| RescuePlace::beside(original, name));
    let places = beside.into_iter().chain(RescuePlace::elsewhere(name));
    match fill(MovableDraft::new(None, places.collect()), content) {
        Ok((saved, _)) => Ok(saved),
        Err(error) => Err(FileError::with_path(error, name)),
    }
}

/// Writes the content, and returns what [`MovableDraft::commit`] does.
fn fill(
    draft: io::Result<MovableDraft>,
    content: WriteContent<'_>,
) -> Result<(PathBuf, Option<io::Error>), Error> {
    let mut draft = draft.map_err(FileError::io)?;
    write_buffered(&mut draft, content)?;
    draft.commit().map_err(FileError::io)
}

fn write_buffered(file: &mut dyn Write, content: WriteContent<'_>) -> Result<(), Error> {
    let mut out = BufWriter::new(file);
    content(&mut out)?;
    out.flush().map_err(FileError::io)
}

/// What a save to a path writes to.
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
        let (target, access) = match (old, follow_links(path)) {
            (None, target) => (target.unwrap_or_else(|| path.into()), Access::Usual),
            (Some(old), Some(target)) if old.metadata()?.is_file() => {
                #[cfg(unix)]
                check_replaceable(&old, &target)?;
                (target, Access::of(old))
            }
            (Some(old), _) => return Ok(Self::Direct(old)),
        };
        Draft::new(target, access).map(Self::Draft)
    }
}

/// In a sticky folder such as /tmp, only root and the owners of the file and of the folder may
/// replace a file. The system would say so only once the draft is written.
#[cfg(unix)]
fn check_replaceable(old: &File, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    let (folder, user) = (draft::folder_of(path).metadata()?, rustix::process::geteuid().as_raw());
    let is_sticky = folder.mode() & 0o1000 != 0;
    if is_sticky && ![0, folder.uid(), old.metadata()?.uid()].contains(&user) {
        return Err(rustix::io::Errno::PERM.into());
    }
    Ok(())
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
