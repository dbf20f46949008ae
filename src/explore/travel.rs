//! Moving in time.

use core::ops::ControlFlow;

use super::Explorer;
use super::timeline::Action;
use crate::base::error::Error;
use crate::base::progress::Progress;

/// A jump of up to this many generations is made in at most [`MAX_EQUAL_STAGES`] stages of equal length.
const MAX_SHORT_JUMP: u64 = 1 << 16;
const MAX_EQUAL_STAGES: u64 = 128;

/// Divides a jump forwards into stages, so that the population graph gets a sample after each.
///
/// In a long jump each stage is as long as all before it. A board skips over a cycle only within one
/// call of `advance`, so equal stages would each have to find the cycle anew. The lengths are powers of
/// two, which HashLife computes fastest.
fn stages(generations: u64) -> impl Iterator<Item = u64> {
    let (shortest, mut done) = (generations.div_ceil(MAX_EQUAL_STAGES).next_power_of_two(), 0);
    core::iter::from_fn(move || {
        let stage = if generations <= MAX_SHORT_JUMP { shortest } else { shortest.max(done) };
        let stage = stage.min(generations - done);
        done += stage;
        (stage > 0).then_some(stage)
    })
}

impl Explorer {
    /// Advances one generation, as an undo step of its own. Returns `false` if it was stopped.
    ///
    /// # Errors
    /// Those of [`Automaton::advance`](crate::Automaton::advance).
    pub fn step(
        &mut self,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        self.pause();
        self.advance(1, Action::Step, &mut progress).map(|done| done == 1)
    }

    /// Advances by one frame of a run, and returns the generations done. Frames join into one undo step
    /// until a [`pause`](Self::pause) or any other change.
    ///
    /// # Errors
    /// Those of [`Automaton::advance`](crate::Automaton::advance).
    pub fn run(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.advance(generations, Action::Run, &mut progress)
    }

    /// Like [`run`](Self::run), backwards. It returns 0 at the
    /// [earliest generation](Self::earliest_generation).
    ///
    /// # Errors
    /// [`Error::Cancelled`]. It also fails if memory runs out.
    pub fn run_back(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let now = self.automaton.generation();
        let target = now.saturating_sub(generations).max(self.earliest_generation());
        if target < now {
            self.go_back(target, &mut progress)?;
            self.timeline.set_running(true);
        }
        Ok(now - target)
    }

    /// One frame of a run forwards or backwards, of as many of the `due` generations as there is time for.
    /// Returns how many it did, or `None` if it cannot go back any further.
    ///
    /// Frames double in length while `is_late` is false at their end, and begin again from one
    /// generation after an edit. A late frame forwards is cut short, unless it is a single generation.
    /// One backwards is not, since a shorter one would take no less time. `progress` can stop any.
    ///
    /// # Errors
    /// Those of [`run`](Self::run) and [`run_back`](Self::run_back), but for [`Error::Cancelled`].
    pub fn play(
        &mut self,
        due: u64,
        is_backwards: bool,
        is_late: impl Fn() -> bool,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<u64>, Error> {
        if is_backwards && self.automaton.generation() == self.earliest_generation() {
            return Ok(None);
        }
        // HashLife is fastest in powers of two.
        let stride = 1 << due.clamp(1, self.longest_frame).ilog2();
        let in_time = |reached| {
            if stride > 1 && is_late() { ControlFlow::Break(()) } else { progress(reached) }
        };
        let result =
            if is_backwards { self.run_back(stride, progress) } else { self.run(stride, in_time) };
        let done = result.or_else(|error| (error == Error::Cancelled).then_some(0).ok_or(error))?;
        if !is_backwards && is_late() {
            self.longest_frame =
                if (1..stride).contains(&done) { done } else { stride.div_ceil(2) };
        } else if done == stride {
            self.longest_frame = self.longest_frame.max(stride.saturating_mul(2));
        }
        Ok(Some(done))
    }

    /// Ends a run, so that the next is another undo step. It also gives up a fill that was stopped.
    pub fn pause(&mut self) {
        self.timeline.set_running(false);
        self.stopped_fill = None;
    }

    /// Goes to a generation. An earlier one is as it was after the edits made in it. Stopping on the way
    /// to a later one keeps what was reached. On the way to an earlier one it changes nothing, but asking
    /// again at once goes on from there.
    ///
    /// # Errors
    /// [`Error::NotInHistory`] before the [earliest generation](Self::earliest_generation),
    /// [`Error::Cancelled`], and those of [`Automaton::advance`](crate::Automaton::advance).
    pub fn go_to(
        &mut self,
        generation: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.pause();
        let Some(ahead) = generation.checked_sub(self.automaton.generation()) else {
            return self.go_back(generation, &mut progress);
        };
        let arrived = stages(ahead).try_for_each(|stage| {
            let done = self.advance(stage, Action::Run, &mut progress)?;
            if done == stage { Ok(()) } else { Err(Error::Cancelled) }
        });
        self.pause();
        arrived
    }

    /// Goes back to where the last run began, and from there to where the one before began. Returns
    /// `false` if there is none.
    ///
    /// # Errors
    /// Fails if memory runs out.
    pub fn rewind(&mut self) -> Result<bool, Error> {
        let (mut earliest, mut start) = (self.automaton.generation(), None);
        for state in self.timeline.ancestors() {
            // A state with a later generation is one that the user has since gone back from.
            if state.cells.generation() < earliest {
                earliest = state.cells.generation();
                start = Some(earliest);
                if state.begins_run() {
                    break;
                }
            }
        }
        let Some(start) = start else { return Ok(false) };
        self.go_to(start, |_| ControlFlow::Continue(())).map(|()| true)
    }

    /// The first generation that [`go_to`](Self::go_to) can reach.
    pub fn earliest_generation(&self) -> u64 {
        let generations = self.timeline.ancestors().map(|state| state.cells.generation());
        generations.fold(self.automaton.generation(), u64::min)
    }

    fn advance(
        &mut self,
        generations: u64,
        action: Action,
        progress: Progress<'_>,
    ) -> Result<u64, Error> {
        let continues_run = self.timeline.running_action() == Some(action);
        let before = if continues_run { None } else { self.snapshot_for_undo()? };
        let from = self.automaton.generation();
        let done = self.automaton.advance_with(generations, |done| progress(from + done));
        if self.automaton.generation() > from {
            if continues_run {
                self.changed();
            } else {
                self.record(before, action);
                self.timeline.set_running(action == Action::Run);
            }
        }
        done
    }

    fn go_back(&mut self, generation: u64, progress: Progress<'_>) -> Result<(), Error> {
        let base = self.timeline.ancestors().find(|state| state.cells.generation() <= generation);
        let base = base.ok_or(Error::NotInHistory { generation })?;
        let (cells, lineage) = (base.cells.clone(), base.lineage());
        let continues_run = matches!(self.timeline.running_action(), Some(Action::Back(_)));
        let before = if continues_run { None } else { self.snapshot_for_undo()? };

        // The automaton's own history is quicker where it reaches: it has checkpoints within a run,
        // whereas the timeline has only the run's first state.
        let from = cells.generation();
        let is_in_history = lineage.revision == self.timeline.present.revision
            && self.automaton.earliest_generation() <= generation;
        if is_in_history && from < generation {
            self.automaton.rewind_to_with(generation, progress)?;
        } else {
            let replay = self.stopped_replay.take().filter(|(target, _)| *target == generation);
            let mut automaton = replay.map_or_else(|| self.settings.open(&cells), |it| Ok(it.1))?;
            let from = automaton.generation();
            automaton.advance_with(generation - from, |done| progress(from + done))?;
            if automaton.generation() < generation {
                self.stopped_replay = Some((generation, automaton));
                return Err(Error::Cancelled);
            }
            self.automaton = automaton;
        }

        if continues_run {
            self.timeline.go_further_back(lineage);
            self.changed();
        } else {
            self.record(before, Action::Back(lineage));
        }
        Ok(())
    }
}
