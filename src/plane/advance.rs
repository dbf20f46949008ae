//! Advancing a plane in steps that are powers of two, within its memory limit.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Plane;
use super::hashlife::{Stepper, Stop};
use super::store::{Id, Tree};
use crate::error::Error;

/// Steps of up to 2^8 generations are short. They leave much garbage and gain little from it, so
/// collections do not wait for the limit.
pub(super) const SHORT_STEP: u32 = 8;

/// With too little memory HashLife forgets what it needs and never ends. So a step is given up for
/// a shorter one after this many collections, and after fewer each time,
const MAX_COLLECTIONS: usize = 1 << 9;
const MIN_COLLECTIONS: usize = 1 << 3;
/// and the advance is given up if it would take more than this many steps.
const MAX_STEPS: u64 = 1 << 16;

impl Plane {
    /// Advances by `generations`, in time that follows the number's bits, not its size.
    ///
    /// If the pattern outgrows the memory limit, the plane stays at the last generation reached.
    /// If a coordinate or the generation would overflow, it stays as it was.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_with(generations, |_| ControlFlow::Continue(())).map(drop)
    }

    /// The plane as it will be after `generations`. This one is left alone.
    pub fn advanced(&self, generations: u64) -> Result<Self, Error> {
        let mut plane = self.try_clone()?;
        plane.advance(generations).map(|()| plane)
    }

    /// Like [`Plane::advance`], but stops if `progress` breaks. Returns how many were done.
    ///
    /// `progress` is told the number done so far, about once a millisecond. That number moves in
    /// jumps, and the work since the last one is not shown in the cells when it is cancelled.
    pub fn advance_with(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        let may_overflow = self.tree.level > 62 || generations >= 1 << 62;
        let start = may_overflow.then(|| self.snapshot());
        let result = self.advance_in_steps(generations, &mut progress);
        if let (Err(Error::CoordinateOverflow), Some(start)) = (&result, start) {
            self.restore(&start)?;
        }
        result
    }

    fn advance_in_steps(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let (mut done, mut collections) = (0, MAX_COLLECTIONS);
        while done < generations {
            let exponent = (generations - done).ilog2().min(self.longest_step);
            if exponent <= SHORT_STEP {
                self.collect_early();
            }
            match self.step(exponent, collections, &mut || progress(done)) {
                Ok(tree) => self.tree = self.store.in_range(tree)?,
                Err(Stop::Cancelled) => break,
                // A shorter step has less to keep in mind at once.
                Err(Stop::Full(_))
                    if exponent > 0 && (generations - done) >> exponent < MAX_STEPS =>
                {
                    self.longest_step = exponent - 1;
                    collections = MIN_COLLECTIONS.max(collections / 2);
                    continue;
                }
                Err(Stop::Full(full)) => return Err(self.store.error(full)),
            }
            done += 1 << exponent;
            self.generation += 1 << exponent;
            // Steps grow with the run, so there is always a recent generation to report and keep.
            // Each starts on a multiple of its length, where the futures already known apply.
            if exponent == self.longest_step && done.trailing_zeros() > exponent {
                self.longest_step += 1;
            }
            if progress(done).is_break() {
                break;
            }
        }
        Ok(done)
    }

    /// The tree 2^`exponent` generations on. Collects garbage for as long as that pays.
    fn step(
        &mut self,
        exponent: u32,
        mut collections: usize,
        keep_going: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<Tree, Stop> {
        let mut least_work = 0;
        loop {
            let mut stepper = Stepper::new(&mut self.store, self.rule, self.backend, keep_going);
            match stepper.step(self.tree, exponent) {
                Err(Stop::Full(_)) if stepper.finished >= least_work && collections > 0 => {
                    collections -= 1
                }
                outcome => return outcome,
            }
            let mut work = stepper.unfinished;
            let futures: Vec<Id> =
                work.iter().flat_map(|&id| self.store.known_futures(id)).collect();
            work.extend(futures);
            self.collect(&work, self.store.bytes() / 2);
            least_work = 1 + self.store.branches.entries.len() as u64 / 64;
            if keep_going().is_break() {
                return Err(Stop::Cancelled);
            }
        }
    }
}
