//! A board's population, and its births and deaths since the generation before.

use core::ops::ControlFlow;

use super::Board;
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

impl Board {
    /// The population, and the births and deaths since `before`, which is on the same grid.
    pub(crate) fn count_changes(&self, before: &Self) -> [u64; 3] {
        self.backend.run(CountInBoard { now: self, before })
    }
}

/// A count for each lane, so that the compiler can keep them in vectors.
#[derive(Default)]
struct Tally {
    alive: [u64; Lanes::COUNT],
    were_alive: [u64; Lanes::COUNT],
    survivors: [u64; Lanes::COUNT],
}

impl Tally {
    /// Only the bits in `real` are cells.
    #[inline(always)]
    fn add(&mut self, now: &Lanes, before: &Lanes, real: &Lanes) {
        for lane in 0..Lanes::COUNT {
            let (now, before) = (now.0[lane] & real.0[lane], before.0[lane] & real.0[lane]);
            self.alive[lane] += u64::from(now.count_ones());
            self.were_alive[lane] += u64::from(before.count_ones());
            self.survivors[lane] += u64::from((now & before).count_ones());
        }
    }

    #[inline(always)]
    fn changes(&self) -> [u64; 3] {
        let alive = self.alive.iter().sum::<u64>();
        let survivors = self.survivors.iter().sum::<u64>();
        [alive, alive - survivors, self.were_alive.iter().sum::<u64>() - survivors]
    }
}

struct CountInBoard<'a> {
    now: &'a Board,
    before: &'a Board,
}

impl Kernel for CountInBoard<'_> {
    type Output = [u64; 3];

    #[inline(always)]
    fn run<V: Vector>(self, _: Cpu<V>) -> [u64; 3] {
        let mut tally = Tally::default();
        let _ = self.now.visit_words(
            #[inline(always)]
            |index, real| {
                tally.add(&self.now.cells[index], &self.before.cells[index], &real);
                ControlFlow::Continue(())
            },
        );
        tally.changes()
    }
}

/// Counts cells that lie anywhere in some vectors: they are the bits that are set in `real`.
pub(super) struct CountInVectors<'a> {
    pub now: &'a [Lanes],
    pub before: &'a [Lanes],
    pub real: &'a [Lanes],
}

impl Kernel for CountInVectors<'_> {
    type Output = [u64; 3];

    #[inline(always)]
    fn run<V: Vector>(self, _: Cpu<V>) -> [u64; 3] {
        let mut tally = Tally::default();
        for ((now, before), real) in self.now.iter().zip(self.before).zip(self.real) {
            tally.add(now, before, real);
        }
        tally.changes()
    }
}
