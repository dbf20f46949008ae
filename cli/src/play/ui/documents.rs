//! What the screen remembers of each pattern that has been on show, as an undo may bring it back.

use std::path::{Path, PathBuf};
use std::{iter, mem};

use life::Format;

use super::{Dialog, PendingRequest, Question, Tool, Ui};
use crate::play::engine::{FrameContent, Request, SaveSubject};
use crate::play::paths::{OpenedFile, SavedFile};
use crate::play::view::{self, View};

#[derive(Default)]
pub struct Document {
    /// The file that it was read from.
    opened: Option<OpenedFile>,
    /// The file last saved, which may be replaced without a question while it is unchanged.
    saved: Option<SavedFile>,
    /// The view when the pattern was last on show.
    view: Option<View>,
}

impl Ui {
    pub(super) fn show_frame(&mut self, frame: FrameContent) {
        let old = mem::replace(&mut self.frame, frame);
        if old.document == self.frame.document {
            // A spaceship may be anywhere after a jump in time.
            let is_lost = old.jumps != self.frame.jumps && self.frame.is_blank();
            if is_lost && let Some(cells) = self.frame.bounds {
                self.view.fit(cells);
            }
            return;
        }
        self.documents.entry(old.document).or_default().view = Some(self.view);
        // A new soup on an endless grid may lie anywhere.
        let middle =
            self.frame.bounds.filter(|_| self.frame.grid.rect().is_none()).map(view::middle);
        let remembered = self.document().view;
        match remembered {
            Some(view) => {
                self.view = view;
                self.lay_out();
            }
            None if old.grid != self.frame.grid
                || middle.is_some_and(|it| !self.view.shows(it)) =>
            {
                self.look_at_soup();
            }
            None => {}
        }
        if old.grid != self.frame.grid {
            self.cursor = None;
            self.tool.take_if(|tool| !matches!(tool, Tool::Stamp(_)));
        }
    }

    pub(super) fn note_started(&mut self) {
        self.look_at_soup();
        (self.cursor, self.tool, self.chosen) = (None, None, None);
    }

    pub(super) fn note_opened(&mut self, file: Option<OpenedFile>) {
        self.view = View::first(self.view.size, self.frame.grid, self.frame.bounds);
        (self.cursor, self.tool, self.chosen) = (None, None, None);
        self.set_file(file);
    }

    pub fn set_file(&mut self, file: Option<OpenedFile>) {
        self.document().opened = file;
    }

    pub(super) fn note_saved(&mut self, file: SavedFile) {
        let document = self.document();
        // What the save did not write is no longer in the file, and cannot be lost again.
        document.opened.take_if(|opened| !opened.lost_by_saving_to(&file.path).is_empty());
        document.saved = Some(file);
    }

    /// The file that saving uses if no name is typed.
    pub(super) fn default_file(&mut self, subject: SaveSubject) -> PathBuf {
        if subject == SaveSubject::Drawing {
            // The pattern's own file is for the present state, so this is a name that is still free.
            let numbered = (2..).map(|number| format!("drawing-{number}.rle"));
            let mut paths = iter::once("drawing.rle".into()).chain(numbered).map(PathBuf::from);
            return paths.find(|path| !path.exists()).unwrap_or_default();
        }
        match self.document() {
            Document { saved: Some(saved), .. } => saved.path.clone(),
            Document { opened: Some(file), .. } if Format::from_path(&file.path).is_some() => {
                file.path.clone()
            }
            Document { opened: Some(file), .. } => file.path.with_extension("rle"),
            _ => "life.rle".into(),
        }
    }

    /// Saves, or asks first if that would replace a file.
    pub(super) fn propose_save(&mut self, path: PathBuf, subject: SaveSubject) {
        let is_own = subject == SaveSubject::Present && self.is_unchanged_since_saved(&path);
        if path.is_file() && !is_own {
            let opened = self.document().opened.as_ref();
            let lost = opened.map_or(&[][..], |file| file.lost_by_saving_to(&path)).to_vec();
            self.dialog = Some(Dialog::Confirm(Question::Overwrite { path, subject, lost }));
        } else {
            self.save(path, subject);
        }
    }

    pub(super) fn save(&mut self, path: PathBuf, subject: SaveSubject) {
        self.ask(Request::Save(path, subject), PendingRequest::Saving(subject));
    }

    fn is_unchanged_since_saved(&mut self, path: &Path) -> bool {
        self.document().saved.as_ref().is_some_and(|saved| saved.is_intact_at(path))
    }

    fn look_at_soup(&mut self) {
        let FrameContent { grid, bounds, .. } = self.frame;
        self.view = View::first(self.view.size, grid, view::soup_subject(grid, bounds));
    }

    fn document(&mut self) -> &mut Document {
        self.documents.entry(self.frame.document).or_default()
    }
}
