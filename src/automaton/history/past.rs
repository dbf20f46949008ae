//! Looking at the past without going there.

use alloc::boxed::Box;

use super::{History, Moment};
use crate::automaton::engine::Engine;
use crate::base::error::Error;
use crate::base::progress::Progress;

impl History {
    /// A copy of the earliest state from which advances alone led to the present, unless that is of
    /// the present generation.
    pub fn unedited_past(
        &self,
        engine: &dyn Engine,
        progress: Progress<'_>,
    ) -> Result<Option<Box<dyn Engine>>, Error> {
        let last_edit = self.past_edits().next_back();
        let edited = last_edit.map(|it| Moment { generation: it.generation, edits: self.edits });
        let target = self.earliest().max(edited).filter(|it| it.generation < engine.generation());
        let Some(nearest) = target.and_then(|it| self.checkpoints.leading_to(it)) else {
            return Ok(None);
        };
        let mut past = engine.try_clone_at(&nearest.state)?;
        for entry in (nearest.at.edits..self.edits).filter_map(|index| self.log.edit(index)) {
            past.advance_to(entry.generation, progress)?;
            entry.edit.apply(&mut *past)?;
        }
        Ok(Some(past))
    }
}
