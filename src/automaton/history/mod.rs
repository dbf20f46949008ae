//! Undo and redo: a log of actions, and a few checkpoints to replay them from.
//!
//! Recording never fails. When memory runs short, the history first drops checkpoints, which makes
//! it slower, and then forgets its oldest part.

mod checkpoints;
mod log;
mod past;
mod replay;

use checkpoints::Checkpoints;
pub use log::EditRecord;
pub(super) use log::Moment;
use log::{ActionLog, LoggedEdit};

use super::edit::Edit;
use super::engine::Engine;
use crate::base::error::Error;
use crate::base::progress::Progress;

/// The most spare checkpoints. With each half as far from the present as the one before, this many
/// span 2^64 generations.
const MAX_SPARE: usize = 64;
/// A checkpoint is due once the edits since the last take as many bytes in the log as a checkpoint
/// would, but not before they take this many.
const MIN_EDIT_SPACING: usize = 16 << 10;

pub(super) struct History {
    budget: usize,
    /// Empty when there are no checkpoints.
    log: ActionLog,
    checkpoints: Checkpoints,
    /// The edits made before the present.
    edits: u64,
    /// The [`EditRecord::id`] given last.
    last_id: u64,
    /// The generations that have been logged since a checkpoint was last due.
    unsaved_generations: u64,
    /// The bytes of the edits that have been logged since then.
    unsaved_bytes: usize,
    /// How many more checkpoints may fall due before their size is measured again.
    until_measuring: usize,
    /// How many groups have been begun and not ended.
    open_groups: usize,
    /// Where the undo step of the open group starts, once it has an action.
    group_start: Option<Moment>,
    /// Whether the open group has had an action, recorded or not.
    group_has_acted: bool,
}

impl History {
    pub fn new(budget: usize) -> Self {
        Self {
            budget,
            log: ActionLog::default(),
            checkpoints: Checkpoints::default(),
            edits: 0,
            last_id: 0,
            unsaved_generations: 0,
            unsaved_bytes: 0,
            until_measuring: 0,
            open_groups: 0,
            group_start: None,
            group_has_acted: false,
        }
    }

    /// A history that has forgotten every action, and goes on where this one is.
    pub fn emptied(&self) -> Self {
        Self { last_id: self.last_id, open_groups: self.open_groups, ..Self::new(self.budget) }
    }

    pub fn begin_group(&mut self) {
        self.open_groups = self.open_groups.saturating_add(1);
    }

    pub fn end_group(&mut self) {
        self.open_groups = self.open_groups.saturating_sub(1);
        if self.open_groups == 0 {
            (self.group_start, self.group_has_acted) = (None, false);
        }
    }

    /// Adds the action between two moments to the open group, if there is one.
    fn add_to_group(&mut self, from: Moment, until: Moment) -> Result<(), Error> {
        match self.open_groups {
            0 => Ok(()),
            _ => self.log.push_group(*self.group_start.get_or_insert(from)..until),
        }
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    /// Sets the budget and gets within it. Call this also when the engine's memory limit has
    /// changed.
    pub fn set_budget(&mut self, engine: &mut dyn Engine, budget: usize) {
        self.budget = budget;
        self.measure(engine);
        self.trim(engine);
    }

    fn now(&self, engine: &dyn Engine) -> Moment {
        Moment { generation: engine.generation(), edits: self.edits }
    }

    pub fn earliest(&self) -> Option<Moment> {
        self.checkpoints.first()
    }

    pub fn undo_target(&self, engine: &dyn Engine) -> Option<Moment> {
        self.log.before(self.now(engine)).filter(|&moment| self.reaches(moment))
    }

    pub fn redo_target(&self, engine: &dyn Engine) -> Option<Moment> {
        self.log.after(self.now(engine))
    }

    /// The moment after the last edit of `generation`, if it can be reached. The present generation
    /// always can, even if there is no history.
    pub fn rewind_target(&self, engine: &dyn Engine, generation: u64) -> Option<Moment> {
        let moment = self.log.end_of(generation);
        let is_logged = self.log.spans(generation) && self.reaches(moment);
        (is_logged || generation == engine.generation()).then_some(moment)
    }

    pub fn past_edits(&self) -> impl DoubleEndedIterator<Item = EditRecord> {
        self.log.split_edits(self.edits).0.map(LoggedEdit::record)
    }

    pub fn undone_edits(&self) -> impl DoubleEndedIterator<Item = EditRecord> {
        self.log.split_edits(self.edits).1.map(LoggedEdit::record)
    }

    fn reaches(&self, moment: Moment) -> bool {
        self.earliest().is_some_and(|earliest| earliest <= moment)
    }

    /// Lets `make` make an edit, and records the one that it returns.
    pub fn edit(
        &mut self,
        engine: &mut dyn Engine,
        make: impl FnOnce(&mut dyn Engine) -> Result<Edit, Error>,
    ) -> Result<(), Error> {
        self.start(engine);
        let edit = make(engine)?;
        if self.is_started() && self.record_edit(engine, edit).is_err() {
            self.clear();
        }
        Ok(())
    }

    fn record_edit(&mut self, engine: &mut dyn Engine, edit: Edit) -> Result<(), Error> {
        let from = self.now(engine);
        self.forget_after(from);
        self.edits += 1;
        self.last_id += 1;
        let now = self.now(engine);
        let (pinned, slow) = (!edit.is_repeatable(), edit.rewrites_all());
        let entry = LoggedEdit { id: self.last_id, generation: engine.generation(), edit };
        self.unsaved_bytes += entry.bytes();
        self.log.push_edit(entry)?;
        self.add_to_group(from, now)?;
        let spacing = self.checkpoints.bytes(1).max(MIN_EDIT_SPACING).min(self.budget / 4);
        if pinned {
            self.checkpoints.insert(engine, now, true)?;
        }
        if pinned || slow || self.unsaved_bytes >= spacing {
            self.checkpoint(engine, now);
        }
        self.trim(engine);
        Ok(())
    }

    /// Advances to `target`, and records as one action however far that got.
    pub fn advance(
        &mut self,
        engine: &mut dyn Engine,
        target: u64,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let from = self.now(engine);
        self.start(engine);
        // An overflow must change nothing. The engine takes back only the one call that overflows,
        // but there may be several calls when memory is short, so the start is saved here.
        let may_overflow = engine.may_overflow(target - from.generation);
        let origin = if may_overflow { Some(engine.save()?) } else { None };
        // A long advance is split, with checkpoints after a half, three quarters and so on. That
        // leaves a short replay to the generations near its end.
        let policy = engine.checkpoint_policy();
        let splits = self.is_started() && policy.splits_advances && !may_overflow;
        let mut has_split = false;
        let result = loop {
            let left = target - engine.generation();
            let part = match engine.skippable_generations(left) {
                _ if !splits || left <= 2 * policy.spacing => left,
                0 => left / 2,
                skippable => skippable,
            };
            match engine.advance_to(engine.generation() + part, progress) {
                Ok(()) if part < left => {
                    if !core::mem::replace(&mut has_split, true) {
                        self.forget_after(from);
                    }
                    let now = self.now(engine);
                    self.checkpoint(engine, now);
                }
                Err(error) if self.free_memory_after(&error) => {}
                result => break result,
            }
        };
        if let (Err(Error::CoordinateOverflow), Some(origin)) = (&result, &origin) {
            engine.restore(origin)?;
        }
        if !has_split && engine.generation() > from.generation {
            self.forget_after(from);
        }
        self.record_advance(engine, from.generation);
        result
    }

    /// Lets `run` move the engine back and forth, and records one advance to where it is left. If
    /// memory runs out and some history can be given up, `run` is called again.
    pub fn search<T>(
        &mut self,
        engine: &mut dyn Engine,
        mut run: impl FnMut(&mut dyn Engine) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let from = self.now(engine);
        self.start(engine);
        let result = loop {
            match run(engine) {
                Err(error) if self.free_memory_after(&error) => {}
                result => break result,
            }
        };
        if engine.generation() > from.generation {
            self.forget_after(from);
        }
        self.record_advance(engine, from.generation);
        result
    }

    fn record_advance(&mut self, engine: &mut dyn Engine, from: u64) {
        let now = self.now(engine);
        if !self.is_started() || now.generation == from {
            return;
        }
        let logged = self.log.push_advance(from, now.generation);
        if logged.and_then(|()| self.add_to_group(Moment { generation: from, ..now }, now)).is_err()
        {
            return self.clear();
        }
        self.unsaved_generations = self.unsaved_generations.saturating_add(now.generation - from);
        if self.unsaved_generations >= engine.checkpoint_policy().spacing {
            self.checkpoint(engine, now);
        }
        self.trim(engine);
    }

    fn is_started(&self) -> bool {
        self.earliest().is_some()
    }

    /// Starts a history at the present, if there is none and the budget allows one. It never
    /// starts partway through a group, since an undo would then take back only the rest of it.
    fn start(&mut self, engine: &mut dyn Engine) {
        let is_mid_group = core::mem::replace(&mut self.group_has_acted, self.open_groups > 0);
        if !self.is_started() && !is_mid_group && self.budget > 0 {
            self.checkpoints.measure(engine, 0);
            if self.excess(engine, 1) == 0 {
                let now = self.now(engine);
                // Without the memory for it, the action goes unrecorded.
                _ = self.checkpoints.insert(engine, now, false);
            }
        }
    }

    /// Saves the present state. If there is no room, it first drops the checkpoints that are least
    /// useful for reaching moments near `focus`.
    fn checkpoint(&mut self, engine: &mut dyn Engine, focus: Moment) {
        (self.unsaved_generations, self.unsaved_bytes) = (0, 0);
        // Measuring states that share memory may walk all the saved cells, so it waits until a
        // quarter of the checkpoints are new.
        match self.until_measuring.checked_sub(1) {
            Some(left) if engine.checkpoint_policy().share_memory => self.until_measuring = left,
            _ => self.measure(engine),
        }
        let now = self.now(engine);
        if self.checkpoints.leading_to(now).is_none_or(|last| last.at == now) {
            return;
        }
        while self.excess(engine, 1) > 0 || self.checkpoints.spare() >= MAX_SPARE {
            if !self.checkpoints.thin(focus) {
                return;
            }
        }
        _ = self.checkpoints.insert(engine, now, false);
    }

    fn measure(&mut self, engine: &mut dyn Engine) {
        let enough = self.allowance(engine).saturating_sub(self.log.bytes()) / 2;
        self.checkpoints.measure(engine, enough);
        self.until_measuring = self.checkpoints.len() / 4;
    }

    /// The budget, but no more than the engine can spare.
    fn allowance(&self, engine: &dyn Engine) -> usize {
        self.budget.min(engine.checkpoint_policy().max_bytes)
    }

    /// By how many bytes the history would be too large with `more` checkpoints.
    fn excess(&self, engine: &dyn Engine, more: usize) -> usize {
        let checkpoints = self.checkpoints.bytes(self.checkpoints.len() + more);
        checkpoints.saturating_add(self.log.bytes()).saturating_sub(self.allowance(engine))
    }

    /// Gets back within the budget, by dropping spare checkpoints until they take no more than half
    /// of it, and then forgetting the oldest actions. Some spare ones have to stay, because the
    /// past can only be forgotten up to a checkpoint.
    fn trim(&mut self, engine: &mut dyn Engine) {
        let mut measured = usize::MAX;
        while self.excess(engine, 0) > 0 {
            // Checkpoints differ in size, and may share memory. So their average size is measured
            // again each time that half of them have been dropped.
            if self.checkpoints.len() <= measured / 2 {
                self.measure(engine);
                measured = self.checkpoints.len();
                continue;
            }
            let now = self.now(engine);
            let spare = self.checkpoints.bytes(self.checkpoints.spare());
            match self.checkpoints.second() {
                Some(second) if second <= now && spare <= self.allowance(engine) / 2 => {
                    self.checkpoints.forget_first();
                    self.log.forget_before(second);
                }
                _ if self.checkpoints.thin(now) => {}
                _ => return self.clear(),
            }
        }
    }

    /// If `error` was a lack of memory, frees the spare checkpoints, or the whole history if there
    /// are none. Returns whether it freed anything, in which case the work is worth another try.
    fn free_memory_after(&mut self, error: &Error) -> bool {
        if !self.is_started() || !matches!(error, Error::MemoryLimit { .. } | Error::OutOfMemory) {
            return false;
        }
        if self.checkpoints.spare() > 0 {
            self.checkpoints.forget_spare();
        } else {
            self.clear();
        }
        true
    }

    fn forget_after(&mut self, moment: Moment) {
        self.log.forget_after(moment);
        self.checkpoints.forget_after(moment);
    }

    fn clear(&mut self) {
        *self = Self { group_has_acted: self.group_has_acted, ..self.emptied() };
    }
}
