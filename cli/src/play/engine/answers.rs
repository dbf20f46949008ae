//! Answering the screen's requests.

use std::path::PathBuf;

use anyhow::Context;
use life::explore::{Explorer, Stamp};
use life::{Error, FileError, Format};

use super::protocol::{Answer, Edit, Request, SaveSubject, Source};
use super::{Engine, files, task};
use crate::errors::with_hint;
use crate::play::paths::SavedFile;

/// Turning a stamp and placing it cannot be cancelled, so a stamp has the same limit on its cells as a
/// selection that is moved.
pub fn check_stamp(stamp: Stamp) -> Result<Stamp, Error> {
    let limit = Explorer::MAX_ERASED_CELLS;
    let is_small = stamp.pattern().population() <= limit.into();
    if is_small { Ok(stamp) } else { Err(Error::TooManyCells { limit }) }
}

impl Engine {
    pub(super) fn answer(&mut self, request: Request) -> anyhow::Result<Answer> {
        let input = self.input.clone();
        Ok(match request {
            Request::Status => Answer::Status {
                setup: self.setup(),
                has_unsaved_drawing: self.explorer.has_unsaved_drawing()
                    || !matches!(self.explorer.unsaved_drawing(), Ok(None)),
            },
            Request::Start(setup) => {
                self.start(setup)?;
                Answer::Started
            }
            Request::Open(source) => {
                let theirs = source.clone();
                let open = move |token: &_| files::open(&input, &theirs, token);
                let (automaton, file, note) = match task::run(&mut self.inbox, open) {
                    Err(error) => return if_ambiguous(source, error).context("cannot open"),
                    Ok(opened) => opened,
                };
                self.explorer.open(automaton).map_err(with_hint).context("cannot open")?;
                self.edited();
                self.tell(note);
                Answer::Opened { file }
            }
            Request::Save(path, subject) => self.save(path, subject).context("cannot save")?,
            Request::ReadStamp(source) => {
                let theirs = source.clone();
                let read = move |token: &_| {
                    let (pattern, _) = files::read(&input, &theirs, token)?;
                    Ok(Answer::Stamp(check_stamp(Stamp::new(pattern)?)?))
                };
                let answer = task::run(&mut self.inbox, read);
                answer.or_else(|error| if_ambiguous(source, error)).context("cannot stamp")?
            }
            Request::Copy { rect, cuts } => {
                let stamp = self.explorer.copy_as_stamp(rect).and_then(check_stamp)?;
                let rle = stamp.pattern().to_bytes(Format::Rle)?;
                if cuts {
                    self.edit(Edit::Erase(rect))?;
                }
                Answer::Copied { stamp, rle }
            }
            Request::Lift(rect) => Answer::Stamp(self.explorer.lift(rect)?),
            Request::Relocate(stamp, to) => {
                let rect = self.explorer.stamp(&stamp, to)?;
                self.edited();
                Answer::Relocated(rect)
            }
        })
    }

    fn save(&mut self, path: PathBuf, subject: SaveSubject) -> anyhow::Result<Answer> {
        let pattern = match subject {
            SaveSubject::Present => self.explorer.automaton().to_pattern()?.into(),
            SaveSubject::Drawing => self.explorer.unsaved_drawing()?.context("nothing is drawn")?,
        };
        let target = path.clone();
        let save = move |token: &_| files::save(&pattern, &target, token);
        let note = task::run(&mut self.inbox, save)?;
        // A later save under another name for the same file must be seen to replace this one.
        self.explorer.set_file(&path.canonicalize().unwrap_or_else(|_| path.clone()));
        match subject {
            SaveSubject::Present => self.explorer.note_saved(),
            SaveSubject::Drawing => self.explorer.note_drawing_saved(),
        }
        self.tell(note);
        Ok(Answer::Saved(SavedFile::at(path)))
    }
}

fn if_ambiguous(source: Source, error: anyhow::Error) -> anyhow::Result<Answer> {
    Ok(Answer::Ambiguous(source, error.downcast::<FileError>()?))
}
