//! Advancing a plane in steps that are powers of two, within its memory limit.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Plane;
use super::hashlife::{Stepper, Stop};
use super::store::{Id, Tree};
use crate::Error;

/// A long advance starts with a step this many powers of two below its length and doubles from
/// there, so that it has a generation to report, and to keep if it is cancelled.
const RAMP: u32 = 6;

/// Short steps leave much garbage and gain little from it, so they do not wait for the limit.
const SHORT_STEP: u32 = 8;

/// With too little memory HashLife forgets what it needs and never ends. So a step is given up for
/// a shorter one after this many collections,
const MOST_COLLECTIONS: usize = 1 << 10;
/// and the advance is given up if it would take more than this many steps.
const MOST_STEPS: u64 = 1 << 16;

impl Plane {
    /// Advances by `generations`, in time that follows the number's bits, not its size.
    ///
    /// If the pattern outgrows the memory limit, the plane stays at the last generation reached.
    /// If a coordinate or the generation would overflow, it stays as it was.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_with(generations, |_| ControlFlow::Continue(())).map(drop)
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
        let top = generations.max(1).ilog2();
        let first = if top <= SHORT_STEP { top } else { top - RAMP };
        let (mut done, mut longest) = (0, top);
        while done < generations {
            let exponent =
                (generations - done).ilog2().min(done.max(1 << first).ilog2()).min(longest);
            if exponent <= SHORT_STEP {
                self.collect_early();
            }
            match self.step(exponent, &mut || progress(done)) {
                Ok(tree) => self.tree = self.store.in_range(tree)?,
                Err(Stop::Cancelled) => break,
                // A shorter step has less to keep in mind at once.
                Err(Stop::Full(_))
                    if exponent > 0 && (generations - done) >> exponent < MOST_STEPS =>
                {
                    longest = exponent - 1;
                    continue;
                }
                Err(Stop::Full(full)) => return Err(self.store.error(full)),
            }
            longest = top.min(longest + 1);
            done += 1 << exponent;
            self.generation += 1 << exponent;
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
        keep_going: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<Tree, Stop> {
        let (mut least_work, mut collections) = (0, 0);
        loop {
            let mut stepper = Stepper::new(&mut self.store, self.rule, self.backend, keep_going);
            match stepper.step(self.tree, exponent) {
                Err(Stop::Full(_))
                    if stepper.finished >= least_work && collections < MOST_COLLECTIONS =>
                {
                    collections += 1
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
