//! What the user has drawn, and whether it is safe.
//!
//! A drawing cannot be computed again, and a later generation does not show it. So a file or a browser's
//! storage holds a drawing only if it has the generation in which that was drawn.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use std::path::{Path, PathBuf};

use super::Explorer;
use super::timeline::Action;
use crate::base::error::Error;
use crate::pattern::Pattern;

/// What an edit has done to the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Added,
    /// It has erased a single cell, as a click or a step of the eraser does.
    ErasedOne,
    /// It has erased or moved several, or changed the rule.
    Other,
}

/// A series of edits, of which the last can stand for all: see [`Explorer::version`].
#[derive(Clone, Copy)]
struct Version {
    number: u64,
    generation: u64,
    /// Whether each of its edits has erased one cell, so that the state before it has them all.
    is_erasure: bool,
}

#[derive(Default)]
pub(super) struct Drawings {
    /// Each version, by its latest revision.
    versions: BTreeMap<u64, Version>,
    /// The drawing that each file holds, if any.
    saves: BTreeMap<PathBuf, Option<u64>>,
    /// Where the next save goes.
    file: PathBuf,
}

impl Explorer {
    /// Where to store the [`origin`](Self::origin), for a program that keeps every edit by itself. It may
    /// replace what was stored under the same number, and every cell that was drawn is still in some version.
    ///
    /// The number stays while cells are added to the latest state that had it, in the same generation. It
    /// also stays while single cells are erased one after another. Any other edit gives a new one. It is
    /// `None` if the pattern is empty or unedited, or if an undo has led to a state that was since added to.
    pub fn version(&self) -> Option<u64> {
        let version = self.drawings.versions.get(&self.revision())?;
        let generation = self.origin().map_or(self.automaton.generation(), |it| it.generation());
        (generation == version.generation).then_some(version.number)
    }

    /// Whether the present state is, or has grown from, a drawing that has not been saved.
    pub fn has_unsaved_drawing(&self) -> bool {
        self.timeline.present.drawing.is_some_and(|drawing| !self.is_saved(drawing))
    }

    /// The latest unsaved drawing, as it was before it was run. It may be one that only an undo would
    /// bring back, and that ending the program would lose.
    ///
    /// # Errors
    /// Fails if there is not enough memory for a copy.
    pub fn unsaved_drawing(&self) -> Result<Option<Arc<Pattern>>, Error> {
        match self.latest_unsaved() {
            Some(drawing) if self.drawing_on_show() == Some(drawing) => self.snapshot().map(Some),
            drawing => Ok(drawing.and_then(|drawing| self.timeline.cells_as_drawn(drawing))),
        }
    }

    /// Names the file that later saves go to. Each save replaces what that file held, so a program with
    /// several files must call this, or only its last save counts.
    pub fn set_file(&mut self, file: &Path) {
        self.drawings.file = file.into();
    }

    /// Notes that the present state has been saved. That saves a drawing only if it has not been run.
    pub fn note_saved(&mut self) {
        self.note_content(self.drawing_on_show());
    }

    /// Notes that the [`unsaved_drawing`](Self::unsaved_drawing) has been saved.
    pub fn note_drawing_saved(&mut self) {
        self.note_content(self.latest_unsaved());
    }

    /// Notes that an edit has led from `before` to the present.
    pub(super) fn record_edit(
        &mut self,
        before: Option<Arc<Pattern>>,
        action: Action,
        change: Change,
    ) {
        let (previous, generation) = (self.revision(), self.automaton.generation());
        let is_empty = self.automaton.population() == 0;
        self.record(
            before,
            if is_empty && action == Action::Draw { Action::EraseAll } else { action },
        );
        if is_empty {
            return;
        }
        let (revision, versions) = (self.revision(), &mut self.drawings.versions);
        let is_erasure = change == Change::ErasedOne;
        let continued = versions.get(&previous).copied().filter(|it| {
            it.generation == generation && (change == Change::Added || is_erasure && it.is_erasure)
        });
        if continued.is_some() {
            versions.remove(&previous);
        }
        let number = continued.map_or(revision, |it| it.number);
        versions.insert(revision, Version { number, generation, is_erasure });
    }

    fn note_content(&mut self, drawing: Option<u64>) {
        self.drawings.saves.insert(self.drawings.file.clone(), drawing);
    }

    fn is_saved(&self, drawing: u64) -> bool {
        self.drawings.saves.values().any(|&saved| saved == Some(drawing))
    }

    fn latest_unsaved(&self) -> Option<u64> {
        self.timeline.drawings().find(|&drawing| !self.is_saved(drawing))
    }

    /// The drawing that the present state is, unless that has been run.
    fn drawing_on_show(&self) -> Option<u64> {
        let drawing = self.timeline.present.drawing?;
        let drawn_in = self.timeline.cells_as_drawn(drawing).map(|cells| cells.generation());
        drawn_in.is_none_or(|it| it >= self.automaton.generation()).then_some(drawing)
    }
}
