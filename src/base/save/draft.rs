//! A new file that has no name until it is whole, so that a kill leaves nothing behind.
//!
//! Linux makes such a file with `O_TMPFILE`, and can link it into its folder later. Elsewhere it is
//! created and at once unlinked, and its content is copied to a named file at the end.
//!
//! Two crates do similar work, and neither fits. `tempfile` cannot give a name to an unnamed file.
//! `atomic-write-file` makes its temporary name from the target's, which may already be as long as
//! a name can be; it always replaces the target; and it gives up the file if the rename fails.

use std::{
    format,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Seek},
    path::{Path, PathBuf},
};

/// Who may read and write a new file. Only Unix tells these apart.
pub(super) enum Access {
    /// Whoever the umask or the folder allows.
    Usual,
    /// Its owner alone.
    Private,
    /// Whoever may use this other file.
    #[cfg(unix)]
    SameAs(File),
}

impl Access {
    /// The access of `file`. Windows may refuse to replace a file that is open, so there it is closed.
    pub fn of(file: File) -> Self {
        #[cfg(unix)]
        return Self::SameAs(file);
        #[cfg(not(unix))]
        {
            drop(file);
            Self::Usual
        }
    }

    /// How to create the file. One that will get another's access is private until then.
    fn options(&self) -> fs::OpenOptions {
        let mut options = File::options();
        options.read(true).write(true);
        #[cfg(unix)]
        if !matches!(self, Self::Usual) {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        options
    }

    #[cfg_attr(not(unix), allow(unused_variables))]
    fn give_to(&self, new: &File) -> io::Result<()> {
        #[cfg(unix)]
        if let Self::SameAs(old) = self {
            super::access::copy(old, new)?;
        }
        Ok(())
    }
}

/// The content of a file that will be at `target`.
pub(super) struct Draft {
    pub file: File,
    pub target: PathBuf,
    access: Access,
}

impl Draft {
    pub fn new(target: PathBuf, access: Access) -> io::Result<Self> {
        let folder = folder_of(&target);
        let file = match create_linkable(folder, &access) {
            Ok(file) => file,
            // Dropping the name unlinks the file.
            Err(_) => create_named(folder, &access)?.0,
        };
        Ok(Self { file, target, access })
    }

    /// Appends all that has been written to this draft to `other`.
    pub fn copy_to(&self, mut other: &File) -> io::Result<()> {
        let mut content = &self.file;
        content.rewind()?;
        let copied = io::copy(&mut content, &mut other);
        // After a failed copy, a further write must not land in the middle of the draft.
        content.seek(io::SeekFrom::End(0)).and(copied).map(drop)
    }

    /// Gives the draft the name `target`, in place of any file that has it.
    pub fn replace_target(&self) -> io::Result<()> {
        self.commit(|name| name.rename_to(&self.target))
    }

    /// Gives the draft the name `target`, or fails with [`io::ErrorKind::AlreadyExists`].
    pub fn create_target(&self) -> io::Result<()> {
        self.commit(|name| {
            // Creating the name fails if it is taken, where a rename would not.
            File::create_new(&self.target)?;
            name.rename_to(&self.target).inspect_err(|_| _ = fs::remove_file(&self.target))
        })
    }

    /// Puts the content on the disk and links it as `target`. A link cannot replace a file, and not
    /// every system makes one, so otherwise the content gets a temporary name for `rename` to move.
    fn commit(&self, rename: impl FnOnce(TemporaryName) -> io::Result<()>) -> io::Result<()> {
        let folder = folder_of(&self.target);
        self.access.give_to(&self.file)?;
        self.file.sync_all()?;
        if link(&self.file, &self.target).is_err() {
            rename(match TemporaryName::claim(folder, |name| link(&self.file, name)) {
                Ok(((), name)) => name,
                Err(_) => self.copy_to_named_file()?,
            })?;
        }
        // The save is done even where a folder cannot be opened or synced.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn copy_to_named_file(&self) -> io::Result<TemporaryName> {
        let (copy, name) = create_named(folder_of(&self.target), &self.access)?;
        self.copy_to(&copy)?;
        self.access.give_to(&copy)?;
        copy.sync_all()?;
        Ok(name)
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_named(folder: &Path, access: &Access) -> io::Result<(File, TemporaryName)> {
    TemporaryName::claim(folder, |name| access.options().create_new(true).open(name))
}

#[cfg(target_os = "linux")]
fn create_linkable(folder: &Path, access: &Access) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    access.options().custom_flags(rustix::fs::OFlags::TMPFILE.bits() as i32).open(folder)
}

#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;
    let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, descriptor.as_str(), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn create_linkable(_folder: &Path, _access: &Access) -> io::Result<File> {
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

        let access = Access::of(File::open(&target).unwrap());
        let (mut file, _) = create_named(folder.path(), &access).unwrap();
        file.write_all(b"new").unwrap();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        let draft = Draft { file, target: target.clone(), access };
        assert_eq!(draft.create_target().unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&target).unwrap(), b"old");
        draft.replace_target().unwrap();

        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
