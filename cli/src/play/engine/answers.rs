//! Answering the screen's requests.

use std::path::PathBuf;

use anyhow::Context;
use life::explore::{Explorer, Stamp};
use life::{Error, Format};

use super::protocol::{Answer, Edit, Request, SaveSubject};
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
            Request::Open(name) => {
                let open = move |token: &_| files::open(&input, &name, token);
                let opened = task::run(&mut self.inbox, &mut || {}, open);
                let (automaton, file, note) = opened.context("cannot open")?;
                self.explorer.open(automaton).map_err(with_hint).context("cannot open")?;
                self.edited();
                self.tell(note);
                Answer::Opened { file }
            }
            Request::Save(path, subject) => self.save(path, subject).context("cannot save")?,
            Request::ReadStamp(name) => {
                let read = move |token: &_| {
                    let (pattern, _) = files::read(&input, &name, token)?;
                    Ok(check_stamp(Stamp::new(pattern)?)?)
                };
                Answer::Stamp(task::run(&mut self.inbox, &mut || {}, read).context("cannot stamp")?)
            }
            Request::Copy { rect, cuts } => {
                let stamp = self.lift(rect)?;
                let rle = stamp.pattern().to_bytes(Format::Rle)?;
                if cuts {
                    self.edit(Edit::Erase(rect)).map_err(with_hint)?;
                }
                Answer::Copied { stamp, rle }
            }
            Request::Lift(rect) => Answer::Stamp(self.lift(rect)?),
            Request::Relocate { from, stamp, to } => {
                let rect = self.explorer.relocate(from, &stamp, to).map_err(with_hint)?;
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
        let note = task::run(&mut self.inbox, &mut || {}, save)?;
        // A later save under another name for the same file must be seen to replace this one.
        let file = path.canonicalize().unwrap_or_else(|_| path.clone());
        match subject {
            SaveSubject::Present => self.explorer.note_saved(&file),
            SaveSubject::Drawing => self.explorer.note_drawing_saved(&file),
        }
        self.tell(note);
        Ok(Answer::Saved(SavedFile::at(path)))
    }

    fn lift(&self, rect: life::Rect) -> anyhow::Result<Stamp> {
        let part = self.explorer.copy(rect).map_err(with_hint)?;
        anyhow::ensure!(part.population() > 0, "the selection has no live cells");
        Stamp::new(part).and_then(check_stamp).map_err(with_hint)
    }
}
