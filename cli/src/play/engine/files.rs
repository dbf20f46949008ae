//! Saving and opening, with the messages that tell how it went.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use life::{Automaton, Error, Format, Pattern};

use super::protocol::Source;
use super::task::CancelToken;
use crate::destination::{EXTENSIONS, RESCUE_STEM, save_notes};
use crate::edges::EdgeKind;
use crate::errors::with_hint;
use crate::input::{self, Input};
use crate::play::paths::{OpenedFile, locate, names_folder};

/// Returns what to tell the user.
pub fn save(pattern: &Pattern, path: &Path, token: &CancelToken) -> anyhow::Result<String> {
    let name = path.display();
    ensure!(!names_folder(path), "{name}: names a folder, not a file");
    refuse_special(path)?;
    let format = Format::from_path(path)
        .with_context(|| format!("{name}: the extension names no format: use {EXTENSIONS}"))?;
    life::save::write(path, |out| {
        pattern.write_for(path, &mut token.guard(out), format).map_err(io::Error::other)?;
        token.commit()
    })?;
    let saved = format!("saved generation {} as {name}", pattern.generation());
    Ok(save_notes(pattern, format).fold(saved, |text, note| format!("{text}; {note}")))
}

/// Saves a drawing in a new and private file, and says where.
pub fn rescue(drawing: Result<Arc<Pattern>, Error>) -> String {
    match drawing.and_then(|drawing| drawing.rescue(RESCUE_STEM)) {
        Ok(path) => format!("your unsaved drawing is in {}", path.display()),
        Err(error) => format!("your unsaved drawing could not be kept: {error}"),
    }
}

/// The pattern in the file that [`locate`] finds, or else the one that the name or code stands for;
/// and the file, if it was one. If that has several readings, the error is a bare [`life::FileError`].
pub fn read(
    input: &Input,
    Source { name, choices }: &Source,
    token: &CancelToken,
) -> anyhow::Result<(Pattern, Option<OpenedFile>)> {
    let mut options = input.read_limits();
    choices.iter().try_for_each(|(option, value)| options.set(option, value))?;
    let Some(path) = locate(name) else {
        refuse_special(name)?;
        return Ok((input::find(name, &options)?, None));
    };
    let attempt = || {
        Pattern::read_with(token.guard(File::open(&path)?), &options).map_err(|error| match error {
            Error::File(error) if !error.alternatives().is_empty() => anyhow!(*error),
            error => with_hint(error),
        })
    };
    let pattern = attempt().with_context(|| path.display().to_string())?;
    token.check()?;
    let file = OpenedFile::new(path, &pattern);
    Ok((pattern, Some(file)))
}

/// What [`read`] finds, under the options that the player was started with, and what to tell the user.
pub fn open(
    input: &Input,
    source: &Source,
    token: &CancelToken,
) -> anyhow::Result<(Automaton, Option<OpenedFile>, String)> {
    let (pattern, file) = read(input, source, token)?;
    // On the plane, the size was only that of the first soup.
    let size = input.size.filter(|_| input.edges != Some(EdgeKind::Plane));
    let edges = input.edges.filter(|_| size.is_some());
    let input = Input { random: None, from_golly: false, size, edges, ..input.clone() };
    let name = file.as_ref().map_or(&source.name, |file| &file.path);
    let mut notes = vec![format!("opened {}", name.display())];
    let automaton = input.build(pattern, &mut |warning| notes.push(warning))?;
    Ok((automaton, file, notes.join("; ")))
}

/// A pipe could block the engine for good, and a device could be the player's own terminal.
fn refuse_special(path: &Path) -> anyhow::Result<()> {
    let is_special = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    ensure!(!is_special, "{}: not an ordinary file", path.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_save_that_is_cancelled_as_it_writes_leaves_only_the_old_file() {
        for name in ["old.rle", "old.mc.gz", "old.pbm"] {
            let (folder, token) = (tempfile::tempdir().unwrap(), CancelToken::default());
            let path = folder.path().join(name);
            fs::write(&path, "o!").unwrap();
            token.cancel();
            save(&Pattern::builtin("glider").unwrap(), &path, &token).unwrap_err();
            assert_eq!(fs::read_to_string(&path).unwrap(), "o!");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }
}
