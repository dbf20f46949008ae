//! The advances and edits that were made, in order.

use alloc::collections::{VecDeque, vec_deque::Iter};
use core::ops::Range;

use crate::automaton::edit::{Edit, EditKind};
use crate::base::error::Error;

/// A point in the history. Neither field decreases as time goes on, so the derived order is that of
/// time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::automaton) struct Moment {
    pub generation: u64,
    /// How many edits came before.
    pub edits: u64,
}

/// Consecutive advances of `size` generations each, so that a million single steps take one entry.
/// The last advance may have been cut short.
struct AdvanceRun {
    from: u64,
    until: u64,
    size: u64,
}

/// An edit in the history of an [`Automaton`](crate::Automaton).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EditRecord {
    /// Counts the automaton's edits from 1. A number is never used again, even after its edit was
    /// undone and discarded, so an edit with a higher one was made later.
    pub id: u64,
    /// The generation in which it was made.
    pub generation: u64,
    /// What it did.
    pub kind: EditKind,
}

pub(super) struct LoggedEdit {
    pub id: u64,
    pub generation: u64,
    pub edit: Edit,
}

impl LoggedEdit {
    pub fn record(&self) -> EditRecord {
        EditRecord { id: self.id, generation: self.generation, kind: self.edit.kind() }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.edit.heap_bytes()
    }
}

#[derive(Default)]
pub(super) struct ActionLog {
    /// Each run starts at the generation where the one before it ends.
    advances: VecDeque<AdvanceRun>,
    edits: VecDeque<LoggedEdit>,
    /// The stretches that are one undo step each, in order. They do not overlap.
    groups: VecDeque<Range<Moment>>,
    /// How many edits came before the first of `edits`.
    forgotten: u64,
    heap_bytes: usize,
}

impl ActionLog {
    pub fn bytes(&self) -> usize {
        self.advances.capacity() * size_of::<AdvanceRun>()
            + self.edits.capacity() * size_of::<LoggedEdit>()
            + self.groups.capacity() * size_of::<Range<Moment>>()
            + self.heap_bytes
    }

    pub fn push_advance(&mut self, from: u64, until: u64) -> Result<(), Error> {
        let size = until - from;
        match self.advances.back_mut() {
            Some(run) if run.size == size && (from - run.from).is_multiple_of(size) => {
                run.until = until;
            }
            _ => push(&mut self.advances, AdvanceRun { from, until, size })?,
        }
        Ok(())
    }

    pub fn push_edit(&mut self, entry: LoggedEdit) -> Result<(), Error> {
        let bytes = entry.edit.heap_bytes();
        push(&mut self.edits, entry)?;
        self.heap_bytes += bytes;
        Ok(())
    }

    /// Adds a group, or lengthens the last one if it has the same start.
    pub fn push_group(&mut self, group: Range<Moment>) -> Result<(), Error> {
        self.groups.pop_back_if(|last| last.start == group.start);
        push(&mut self.groups, group)
    }

    /// The edit with this index, counting from the very first, unless it has been forgotten.
    pub fn edit(&self, earlier: u64) -> Option<&LoggedEdit> {
        self.edits.get(earlier.checked_sub(self.forgotten)?.try_into().ok()?)
    }

    /// The edits that are still known, split into those among the first `count` and those after
    /// them.
    pub fn split_edits(&self, count: u64) -> (Iter<'_, LoggedEdit>, Iter<'_, LoggedEdit>) {
        let split = (count - self.forgotten) as usize;
        (self.edits.range(..split), self.edits.range(split..))
    }

    /// Where an undo leads.
    pub fn before(&self, now: Moment) -> Option<Moment> {
        let group = self.groups.get(self.groups.partition_point(|group| group.end < now));
        if let Some(group) = group.filter(|group| group.start < now) {
            return Some(group.start);
        }
        let last_edit = now.edits.checked_sub(1).and_then(|earlier| self.edit(earlier));
        if last_edit.is_some_and(|entry| entry.generation == now.generation) {
            return Some(Moment { edits: now.edits - 1, ..now });
        }
        let (_, start) = self.advance_over(now.generation.checked_sub(1)?)?;
        Some(Moment { generation: start, ..now })
    }

    /// Where a redo leads.
    pub fn after(&self, now: Moment) -> Option<Moment> {
        let group = self.groups.get(self.groups.partition_point(|group| group.end <= now));
        if let Some(group) = group.filter(|group| group.start <= now) {
            return Some(group.end);
        }
        if self.edit(now.edits).is_some_and(|entry| entry.generation == now.generation) {
            return Some(Moment { edits: now.edits + 1, ..now });
        }
        let (run, start) = self.advance_over(now.generation)?;
        Some(Moment { generation: start + run.size.min(run.until - start), ..now })
    }

    /// The run that holds the step from `generation` to the next, and the start of the advance that
    /// made it.
    fn advance_over(&self, generation: u64) -> Option<(&AdvanceRun, u64)> {
        let run =
            self.advances.get(self.advances.partition_point(|run| run.until <= generation))?;
        Some((run, generation - generation.checked_sub(run.from)? % run.size))
    }

    /// Whether an advance started at `generation`, passed it or ended there.
    pub fn spans(&self, generation: u64) -> bool {
        let ends = self.advances.front().zip(self.advances.back());
        ends.is_some_and(|(first, last)| (first.from..=last.until).contains(&generation))
    }

    /// The moment that has all the edits made in `generation`.
    pub fn end_of(&self, generation: u64) -> Moment {
        let edits = self.edits.partition_point(|entry| entry.generation <= generation) as u64;
        Moment { generation, edits: self.forgotten + edits }
    }

    pub fn forget_after(&mut self, moment: Moment) {
        while self.edit(moment.edits).is_some() {
            self.heap_bytes -= self.edits.pop_back().map_or(0, |entry| entry.edit.heap_bytes());
        }
        while self.advances.pop_back_if(|run| run.from >= moment.generation).is_some() {}
        if let Some(run) = self.advances.back_mut() {
            run.until = run.until.min(moment.generation);
        }
        while self.groups.pop_back_if(|group| group.start >= moment).is_some() {}
        if let Some(group) = self.groups.back_mut() {
            group.end = group.end.min(moment);
        }
    }

    pub fn forget_before(&mut self, moment: Moment) {
        while self.forgotten < moment.edits {
            self.heap_bytes -= self.edits.pop_front().map_or(0, |entry| entry.edit.heap_bytes());
            self.forgotten += 1;
        }
        while self.advances.pop_front_if(|run| run.until <= moment.generation).is_some() {}
        while self.groups.pop_front_if(|group| group.end <= moment).is_some() {}
        self.groups.shrink_to_fit();
        self.edits.shrink_to_fit();
        self.advances.shrink_to_fit();
    }
}

/// Grows the queue by an eighth instead of doubling it, because spare capacity counts against the
/// budget.
fn push<T>(queue: &mut VecDeque<T>, item: T) -> Result<(), Error> {
    if queue.len() == queue.capacity() {
        queue.try_reserve_exact(queue.len() / 8 + 4)?;
    }
    queue.push_back(item);
    Ok(())
}
