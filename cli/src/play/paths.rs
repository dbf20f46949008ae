//! The names of files as the player completes them, and what it remembers of a file.

use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use life::{Format, Pattern};

use crate::destination::{is_same_file, lost_by_saving};

/// The file that a pattern was read from.
pub struct OpenedFile {
    pub path: PathBuf,
    /// What the file holds that a save in the format of its extension would not.
    not_written: Vec<&'static str>,
}

impl OpenedFile {
    pub fn new(path: PathBuf, content: &Pattern) -> Self {
        let not_written = Format::from_path(&path).map(|format| lost_by_saving(content, format));
        Self { path, not_written: not_written.unwrap_or_default() }
    }

    /// What a save to `path` would take from this file.
    pub fn lost_by_saving_to(&self, path: &Path) -> &[&'static str] {
        if is_same_file(&self.path, path) { &self.not_written } else { &[] }
    }
}

/// A file as the player left it.
#[derive(PartialEq, Eq)]
pub struct SavedFile {
    pub path: PathBuf,
    time_and_size: Option<(SystemTime, u64)>,
}

impl SavedFile {
    pub fn at(path: PathBuf) -> Self {
        let time_and_size = path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        Self { path, time_and_size }
    }

    /// Whether `path` is this file, and nothing has changed it.
    pub fn is_intact_at(&self, path: &Path) -> bool {
        self.time_and_size.is_some() && *self == Self::at(path.into())
    }
}

/// Adds `.rle` to a file name that has no extension.
pub fn with_extension(path: &Path) -> PathBuf {
    let is_bare = path.extension().is_none() && !names_folder(path);
    if is_bare { path.with_extension("rle") } else { path.into() }
}

/// Whether `path` can only be a folder. This looks at the text too, because `Path` ignores a final `/`
/// or `/.`.
pub fn names_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    matches!(text.rsplit(path::is_separator).next(), Some("" | "." | "..")) || path.is_dir()
}

/// The file `name`, or else `name.rle`.
pub fn locate(name: &Path) -> Option<PathBuf> {
    [name.into(), with_extension(name)].into_iter().find(|path| path.is_file())
}
