//! Which of the edits in the automaton's history are drawing that no file holds.

use std::collections::BTreeSet;

use life::{Automaton, EditKind, EditRecord};

#[derive(Default)]
pub struct Drawing {
    /// The id of the last edit that led to the state last saved. Later edits have higher ones.
    last_saved: u64,
    /// The ids of the pastes that refilled the plane, which the history cannot tell from stamps.
    refills: BTreeSet<u64>,
}

impl Drawing {
    /// Notes that the present state is in a file.
    pub fn note_saved(&mut self, automaton: &Automaton) {
        self.last_saved = automaton.past_edits().next_back().map_or(0, |edit| edit.id);
    }

    /// Notes that the last edit was a refill.
    pub fn note_refill(&mut self, automaton: &Automaton) {
        self.refills.extend(automaton.past_edits().next_back().map(|edit| edit.id));
    }

    /// Whether a redo could bring drawing back.
    pub fn has_undone(&self, automaton: &Automaton) -> bool {
        automaton.undone_edits().any(|edit| self.is_drawing(edit))
    }

    /// The latest generation, up to the present, that ends with unsaved drawing on the board.
    pub fn last_unsaved(&self, automaton: &Automaton) -> Option<u64> {
        // Only a generation's last edit counts: drawing before a clear or a refill is gone.
        let mut wiped = None;
        for edit in automaton.past_edits().rev().take_while(|edit| edit.id > self.last_saved) {
            if !self.is_drawing(edit) {
                wiped = Some(edit.generation);
            } else if wiped != Some(edit.generation) {
                return Some(edit.generation);
            }
        }
        None
    }

    fn is_drawing(&self, edit: EditRecord) -> bool {
        matches!(edit.kind, EditKind::SetCells | EditKind::Paste)
            && !self.refills.contains(&edit.id)
    }
}
