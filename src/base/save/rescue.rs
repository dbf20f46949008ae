//! A file that moves to another place whenever the system refuses it where it is.
//!
//! What has been written so far is copied along, so the content is produced only once, however
//! long that takes. No file is ever replaced by a rescue.

use std::{
    collections::VecDeque,
    env, format,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    string::String,
};

use super::draft::{Access, Draft};
use super::is_gz;

/// A longer stem is cut, to leave room for a number and an extension in a name of 255 bytes.
const MAX_STEM_BYTES: usize = 200;

/// Where a rescue may go: `path`, or if that is taken, the same with a number.
pub(super) struct RescuePlace {
    path: PathBuf,
    access: Access,
}

impl RescuePlace {
    /// A place in the folder of `original`, with the access that `original` has or would get.
    pub fn beside(original: &Path, name: &Path) -> Self {
        let access = match original.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Access::Usual,
            Ok(found) if found.is_file() => {
                File::open(original).map_or(Access::Private, Access::of)
            }
            _ => Access::Private,
        };
        Self { path: original.with_file_name(name), access }
    }

    /// The working folder, the home folder and the temporary one. Others may be able to enter
    /// these, though not the folder that the file was meant for, so here it is private.
    pub fn elsewhere(name: &Path) -> impl Iterator<Item = Self> {
        let folders = [env::current_dir().ok(), env::home_dir(), Some(env::temp_dir())];
        let place =
            move |folder: PathBuf| Self { path: folder.join(name), access: Access::Private };
        folders.into_iter().flatten().map(place)
    }
}

/// A draft, and the places that it can still move to.
pub(super) struct MovableDraft {
    draft: Draft,
    /// Whether the draft is still where the caller asked for it, and so may replace a file.
    is_at_target: bool,
    places: VecDeque<RescuePlace>,
    /// Why it first had to move.
    refusal: Option<io::Error>,
}

impl MovableDraft {
    /// Starts with `target` if there is one and it could be created, or else in the first place
    /// that takes a file.
    pub fn new(
        target: Option<io::Result<Draft>>,
        mut places: VecDeque<RescuePlace>,
    ) -> io::Result<Self> {
        let refusal = match target {
            Some(Ok(draft)) => {
                return Ok(Self { draft, is_at_target: true, places, refusal: None });
            }
            Some(Err(error)) => Some(error),
            None => None,
        };
        match next_draft(&mut places, None) {
            Ok(draft) => Ok(Self { draft, is_at_target: false, places, refusal }),
            Err(error) => Err(refusal.unwrap_or(error)),
        }
    }

    /// Names the file. Returns its path, and the first refusal if it had to move.
    pub fn commit(mut self) -> io::Result<(PathBuf, Option<io::Error>)> {
        loop {
            let committed = if self.is_at_target {
                self.draft.replace_target()
            } else {
                commit_under_free_name(&mut self.draft)
            };
            match committed {
                Ok(()) => return Ok((self.draft.target, self.refusal)),
                Err(error) => self.move_on(error)?,
            }
        }
    }

    /// If no place is left, the error is the first one, which is about the place that was asked for.
    fn move_on(&mut self, error: io::Error) -> io::Result<()> {
        let refusal = self.refusal.take().unwrap_or(error);
        let Ok(draft) = next_draft(&mut self.places, Some(&self.draft)) else {
            return Err(refusal);
        };
        (self.draft, self.is_at_target, self.refusal) = (draft, false, Some(refusal));
        Ok(())
    }
}

impl Write for MovableDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.draft.file.write(bytes) {
                Err(error) if error.kind() != io::ErrorKind::Interrupted => self.move_on(error)?,
                outcome => return outcome,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A draft in the first of the places that takes a copy of `content`.
fn next_draft(places: &mut VecDeque<RescuePlace>, content: Option<&Draft>) -> io::Result<Draft> {
    let mut first_error = None;
    while let Some(RescuePlace { path, access }) = places.pop_front() {
        let copy = Draft::new(path, access).and_then(|draft| {
            content.map_or(Ok(()), |content| content.copy_to(&draft.file))?;
            Ok(draft)
        });
        match copy {
            Ok(draft) => return Ok(draft),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.unwrap_or(io::ErrorKind::NotFound.into()))
}

/// Tries `gun.mc`, `gun-2.mc`, `gun-3.mc` and so on.
fn commit_under_free_name(draft: &mut Draft) -> io::Result<()> {
    let first = draft.target.clone();
    let mut number = 1u64;
    loop {
        if draft.target.symlink_metadata().is_err() {
            match draft.create_target() {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                outcome => return outcome,
            }
        }
        number += 1;
        draft.target = first.with_file_name(derived_name(&first, &format!("-{number}"), None));
    }
}

/// The file name of `path`, with `suffix` after its stem and perhaps another extension. A final
/// `.gz` stays: `gun.rle.gz` with `-2` and `mc` gives `gun-2.mc.gz`.
pub(crate) fn derived_name(path: &Path, suffix: &str, extension: Option<&str>) -> PathBuf {
    let unzipped = if is_gz(path) { path.with_extension("") } else { path.into() };
    let mut name = unzipped.file_stem().unwrap_or_default().to_os_string();
    if name.len() > MAX_STEM_BYTES {
        let text = name.to_string_lossy();
        name = String::from(&text[..text.floor_char_boundary(MAX_STEM_BYTES)]).into();
    }
    name.push(suffix);
    let extension = extension.map(AsRef::as_ref).or(unzipped.extension());
    for part in extension.into_iter().chain(path.extension().filter(|_| is_gz(path))) {
        name.push(".");
        name.push(part);
    }
    name.into()
}
