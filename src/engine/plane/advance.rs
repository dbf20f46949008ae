//! Advancing a plane in steps that are powers of two, within its memory limit.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Plane;
use super::hashlife::{Interruption, Stepper};
use super::store::{Id, QuadTree};
use crate::base::error::Error;
use crate::base::progress::{KeepGoing, Progress};

/// Steps of up to 2 to this power generations make many nodes that are never used again. Before
/// such a step, garbage is collected even if the memory limit is far away.
pub(super) const SHORT_STEP_EXPONENT: u32 = 8;

/// With too little memory, collections make HashLife forget results that it still needs, and a step
/// never ends. So a step is given up for a shorter one after this many collections.
const MAX_COLLECTIONS: usize = 1 << 9;
/// Each step that is given up halves the collections allowed to the next, down to this many.
const MIN_COLLECTIONS: usize = 1 << 3;
/// An advance fails for lack of memory if it would take more than this many of the shorter steps.
const MAX_STEPS: u64 = 1 << 16;

impl Plane {
    /// Advances by `generations`. For a pattern that repeats itself in space and time, as guns and
    /// settled soups do, the time grows only with the logarithm of `generations`. For a chaotic one
    /// it grows about in proportion.
    ///
    /// If the pattern outgrows the memory limit, the plane stays at the last generation reached.
    /// If the generation would overflow, or a cell would end beyond the range of coordinates, it
    /// stays as it was.
    ///
    /// # Errors
    /// [`Error::GenerationOverflow`], [`Error::CoordinateOverflow`], [`Error::MemoryLimit`] and
    /// [`Error::OutOfMemory`].
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_with(generations, |_| ControlFlow::Continue(())).map(drop)
    }

    /// The plane as it will be after `generations`. This one is left alone.
    ///
    /// # Errors
    /// Those of [`advance`](Self::advance).
    pub fn advanced(&self, generations: u64) -> Result<Self, Error> {
        let mut plane = self.try_clone()?;
        plane.advance(generations).map(|()| plane)
    }

    /// Like [`Plane::advance`], but stops if `progress` breaks. Returns how many were done.
    ///
    /// `progress` is told the number done so far, about once a millisecond. HashLife does many
    /// generations in one step, so that number moves in jumps. A cancelled advance leaves the plane
    /// at the end of the last whole step.
    ///
    /// # Errors
    /// Those of [`advance`](Self::advance).
    pub fn advance_with(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.advance_reporting(generations, &mut progress)
    }

    /// The body of [`Plane::advance_with`], compiled once rather than for each closure.
    #[inline(never)]
    fn advance_reporting(
        &mut self,
        generations: u64,
        progress: Progress<'_>,
    ) -> Result<u64, Error> {
        self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        if generations == 0 {
            return Ok(0);
        }
        let tiled = match self.advance_tiles(generations, progress)? {
            ControlFlow::Break(done) => return Ok(done),
            ControlFlow::Continue(done) => done,
        };
        let start = self.may_overflow(generations).then(|| self.snapshot());
        let mut futures = 0;
        let result = self.advance_in_steps(generations - tiled, &mut futures, &mut |done| {
            progress(tiled + done)
        });
        self.chooser.count_futures(futures, generations - tiled);
        // A tree can reach beyond the range of coordinates, so only the last one is checked. If the
        // others were, the outcome would depend on how the advance was divided into steps.
        if let Some(start) = start
            && let Err(overflow) = self.store.check_range(self.tree)
        {
            self.restore(&start)?;
            return Err(overflow);
        }
        result.map(|done| tiled + done)
    }

    /// Whether a cell that moved at the speed of light could leave the range of coordinates.
    pub(crate) fn may_overflow(&self, generations: u64) -> bool {
        self.tree.level > 62 || generations >= 1 << 62
    }

    fn advance_in_steps(
        &mut self,
        generations: u64,
        futures: &mut u64,
        progress: Progress<'_>,
    ) -> Result<u64, Error> {
        let (mut done, mut collections) = (0, MAX_COLLECTIONS);
        // When two rules alternate, a step of several generations must start from an even one. So
        // an advance from an odd generation begins with a single step.
        let lead_in = u64::from(!self.rule.is_in_phase(self.generation, 0));
        while done < generations {
            let longest = if done < lead_in { 0 } else { self.max_step_exponent };
            let exponent = (generations - done).ilog2().min(longest);
            if exponent <= SHORT_STEP_EXPONENT {
                self.collect_early();
            }
            match self.step(exponent, collections, futures, &mut || progress(done)) {
                Ok(tree) => self.tree = tree,
                Err(Interruption::Cancelled) => break,
                // A shorter step needs fewer nodes at once.
                Err(Interruption::NoRoom(_))
                    if exponent > 0 && (generations - done) >> exponent < MAX_STEPS =>
                {
                    self.max_step_exponent = exponent - 1;
                    collections = MIN_COLLECTIONS.max(collections / 2);
                    continue;
                }
                Err(Interruption::NoRoom(no_room)) => return Err(self.store.error(no_room)),
            }
            done += 1 << exponent;
            self.generation += 1 << exponent;
            // Steps grow with the run, so there is always a recent generation to report and keep.
            // Each starts on a multiple of its length, where the futures already known apply.
            if exponent == self.max_step_exponent && (done - lead_in).trailing_zeros() > exponent {
                self.max_step_exponent += 1;
            }
            if progress(done).is_break() {
                break;
            }
        }
        Ok(done)
    }

    /// The tree 2^`exponent` generations later. Adds the number of futures computed to `futures`.
    ///
    /// When memory runs out, it collects garbage and resumes, at most `collections` times. It gives
    /// up sooner if an attempt computed too few futures to be worth the collection before it.
    fn step(
        &mut self,
        exponent: u32,
        mut collections: usize,
        futures: &mut u64,
        keep_going: KeepGoing<'_>,
    ) -> Result<QuadTree, Interruption> {
        let mut min_work = 0;
        loop {
            let mut stepper = Stepper::new(
                &mut self.store,
                &self.rule,
                self.generation,
                self.backend,
                keep_going,
            );
            let outcome = stepper.step(self.tree, exponent);
            *futures += stepper.finished;
            match outcome {
                Err(Interruption::NoRoom(_)) if stepper.finished >= min_work && collections > 0 => {
                    collections -= 1
                }
                outcome => return outcome,
            }
            let mut work = stepper.unfinished;
            let known: Vec<Id> = work.iter().flat_map(|&id| self.store.known_futures(id)).collect();
            work.extend(known);
            self.collect(&work, self.store.bytes() / 2);
            min_work = 1 + self.store.branches.entries.len() as u64 / 64;
            if keep_going().is_break() {
                return Err(Interruption::Cancelled);
            }
        }
    }
}
