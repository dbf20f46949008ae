//! Saving and loading, with the messages that tell how it went.

use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use life::{Automaton, Format};

use crate::input::{self, Beyond, Input};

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

/// Looks at the text too, because `Path` ignores a final `/` or `/.`.
fn names_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    matches!(text.rsplit(path::is_separator).next(), Some("" | "." | "..")) || path.is_dir()
}

pub fn save(automaton: &Automaton, path: &Path) -> Result<String, String> {
    let attempt = || {
        anyhow::ensure!(!names_folder(path), "{}: names a folder, not a file", path.display());
        refuse_special(path)?;
        let pattern = automaton.to_pattern()?;
        pattern.save(path)?;
        let format = Format::from_path(path).unwrap_or_default();
        let saved = format!("saved generation {} as {}", automaton.generation(), path.display());
        anyhow::Ok(match pattern.dropped_by(format).join(", ").as_str() {
            "" => saved,
            dropped => format!("{saved}; dropped, as {format} cannot hold it: {dropped}"),
        })
    };
    attempt().map_err(|error| format!("cannot save: {error:#}"))
}

/// A file or a built-in pattern, under the options that the player was started with.
pub fn load(input: &Input, path: &Path) -> Result<(Automaton, String), String> {
    let as_saved = with_extension(path);
    let path = if !path.is_file() && as_saved.is_file() { &as_saved } else { path };
    let attempt = || {
        refuse_special(path)?;
        let pattern = input::find(path)?;
        // On the plane, the size was only that of the first soup.
        let size = input.size.filter(|_| input.edges != Some(Beyond::Plane));
        let edges = input.edges.filter(|_| size.is_some());
        let input = Input { random: None, size, edges, ..input.clone() };
        let mut notes = vec![format!("loaded {}", path.display())];
        let automaton = input.build(pattern, &mut |warning| notes.push(warning))?;
        anyhow::Ok((automaton, notes.join("; ")))
    };
    attempt().map_err(|error| format!("cannot load: {error:#}"))
}

/// A pipe could block the engine for good, and a device could be the player's own terminal.
fn refuse_special(path: &Path) -> anyhow::Result<()> {
    let is_special = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    anyhow::ensure!(!is_special, "{}: not an ordinary file", path.display());
    Ok(())
}
