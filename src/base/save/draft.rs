//! A new file that has no name until it is whole, so that a kill leaves nothing behind.
//!
//! Linux makes such a file with `O_TMPFILE`, and can link it into its folder later. Elsewhere it is
//! created and at once unlinked, and its content is copied to a named file at the end.
//!
//! The `tempfile` crate cannot name such a file, and makes paths absolute, which fails in a working
//! folder whose parents are closed to the user.

use std::{
    format,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Seek},
    path::{Path, PathBuf},
};

use super::Existing;

/// The next content of the file at `target`.
pub(super) struct Draft {
    file: File,
    target: PathBuf,
    /// The file that it will replace.
    old: Option<File>,
}

impl Draft {
    pub fn new(target: PathBuf, old: Option<File>) -> io::Result<Self> {
        let (folder, is_private) = (folder_of(&target), old.is_some());
        #[cfg(unix)]
        if let Some(old) = &old {
            check_replaceable(old, folder)?;
        }
        let file = match create_linkable(folder, is_private) {
            Ok(file) => file,
            // Dropping the name unlinks the file.
            Err(_) => create_named(folder, is_private)?.0,
        };
        Ok(Self { file, target, old })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts the draft in the target's place.
    pub fn commit(self, existing: Existing) -> io::Result<()> {
        let folder = folder_of(&self.target);
        self.copy_access_to(&self.file)?;
        self.file.sync_all()?;
        // A link cannot replace a file. That takes a temporary name, and a rename.
        if link(&self.file, &self.target).is_err() {
            let name = match TemporaryName::claim(folder, |name| link(&self.file, name)) {
                Ok(((), name)) => name,
                Err(_) => self.copy_to_named_file()?,
            };
            if let Existing::Keep = existing {
                // Creating the name fails if it is taken, where a rename would not.
                File::create_new(&self.target)?;
            }
            // Windows may refuse to replace a file that is open.
            drop(self.old);
            name.rename_to(&self.target)?;
        }
        // The save is done even where a folder cannot be opened or synced.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn copy_to_named_file(&self) -> io::Result<TemporaryName> {
        let (mut copy, name) = create_named(folder_of(&self.target), self.old.is_some())?;
        let mut content = &self.file;
        content.rewind()?;
        io::copy(&mut content, &mut copy)?;
        self.copy_access_to(&copy)?;
        copy.sync_all()?;
        Ok(name)
    }

    #[cfg_attr(not(unix), allow(unused_variables))]
    fn copy_access_to(&self, new: &File) -> io::Result<()> {
        #[cfg(unix)]
        if let Some(old) = &self.old {
            super::access::copy(old, new)?;
        }
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A private file is open to its owner alone. Any other gets what the umask or the folder gives.
#[cfg_attr(not(unix), allow(unused_variables))]
fn options(is_private: bool) -> fs::OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    options
}

fn create_named(folder: &Path, is_private: bool) -> io::Result<(File, TemporaryName)> {
    TemporaryName::claim(folder, |name| options(is_private).create_new(true).open(name))
}

#[cfg(target_os = "linux")]
fn create_linkable(folder: &Path, is_private: bool) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    options(is_private).custom_flags(rustix::fs::OFlags::TMPFILE.bits() as i32).open(folder)
}

#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;
    let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, descriptor.as_str(), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn create_linkable(_folder: &Path, _is_private: bool) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(not(target_os = "linux"))]
fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A file's name, which is removed when this is dropped, unless the file was renamed.
struct TemporaryName(Option<PathBuf>);

impl TemporaryName {
    /// Has `create` make a file under a random name. The name owes nothing to the target's, which
    /// may already be as long as the file system allows.
    fn claim<T>(
        folder: &Path,
        create: impl FnOnce(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Self)> {
        let path = folder.join(format!(".life-{:016x}", RandomState::new().hash_one(folder)));
        Ok((create(&path)?, Self(Some(path))))
    }

    fn rename_to(mut self, target: &Path) -> io::Result<()> {
        if let Some(path) = &self.0 {
            fs::rename(path, target)?;
        }
        self.0 = None;
        Ok(())
    }
}

impl Drop for TemporaryName {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            let _ = fs::remove_file(path);
        }
    }
}

/// In a sticky folder such as /tmp, only root and the owners of the file and of the folder may
/// replace a file. The system would say so only once the draft is written.
#[cfg(unix)]
fn check_replaceable(old: &File, folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    let (folder, user) = (folder.metadata()?, rustix::process::geteuid().as_raw());
    let is_sticky = folder.mode() & 0o1000 != 0;
    if is_sticky && ![0, folder.uid(), old.metadata()?.uid()].contains(&user) {
        return Err(rustix::io::Errno::PERM.into());
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::{io::Write, os::unix::fs::PermissionsExt};

    use super::*;

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a");
        fs::write(&target, "old").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();

        let (mut file, _) = create_named(folder.path(), true).unwrap();
        file.write_all(b"new").unwrap();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        Draft { file, target: target.clone(), old: File::open(&target).ok() }
            .commit(Existing::Replace)
            .unwrap();

        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
