//! Any birth/survival rule.
//!
//! The nine cells add up to `odd + 2 * pairs`. Given that total, the outcome is one of four
//! functions of the centre: dead, its opposite, itself or alive. All four are laid out in memory,
//! so that the rule is a choice of addresses and takes no gates.

use core::cell::Cell;

use super::Circuit;
use super::neighbourhood::Neighbourhood;
use crate::kernel::simd::{Cpu, Vector};

pub(super) const GATES: usize = 35;

/// For each count of pairs, the function for an even total, and what an odd one changes in it.
/// Bit 0 of a function is the outcome for a dead centre, and bit 1 for a live one.
#[derive(Clone, Copy)]
pub(super) struct Outcomes([[u8; 2]; 5]);

impl Outcomes {
    pub fn of(birth: u16, survival: u16) -> Self {
        // A live centre is itself one of the total.
        let function = |total: u8| (birth >> total & 1 | (survival << 1 >> total & 1) << 1) as u8;
        let mut pairs = [[0; 2]; 5];
        for (pair, even) in pairs.iter_mut().zip([0, 2, 4, 6, 8]) {
            *pair = [function(even), function(even) ^ function(even + 1)];
        }
        Self(pairs)
    }

    #[inline(always)]
    pub fn circuit<V: Vector>(self, cpu: Cpu<V>) -> Totalistic<V> {
        let (dead, alive) = (cpu.splat(0), cpu.splat(u64::MAX));
        Totalistic {
            outcomes: self,
            of_centre: [Cell::new(dead), Cell::new(dead), Cell::new(dead), Cell::new(alive)],
        }
    }
}

pub(super) struct Totalistic<V> {
    outcomes: Outcomes,
    /// The four functions of the current centre cells. Each call rewrites the two that are not
    /// constant, through a shared reference: hence `Cell`.
    of_centre: [Cell<V>; 4],
}

impl<V: Vector> Totalistic<V> {
    #[inline(always)]
    fn outcome(&self, pairs: usize, odd: V) -> V {
        let [even, change] = self.outcomes.0[pairs];
        let even = self.of_centre[usize::from(even & 3)].get();
        even.xor_and(odd, self.of_centre[usize::from(change & 3)].get())
    }
}

impl<V: Vector> Circuit<V> for Totalistic<V> {
    const GATES: usize = GATES;
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn next(&self, around: &Neighbourhood<V>) -> V {
        let ([before, own, after], centre) = (around.sums, around.centre());
        self.of_centre[1].set(centre.xor(self.of_centre[3].get()));
        self.of_centre[2].set(centre);
        let (odd, carry) = before.ones.add_bits(own.ones, after.ones);
        let (twos, fours) = before.twos.add_bits(own.twos, after.twos);
        // pairs = carry + twos + 2 * fours
        let one_or_three = fours.select(self.outcome(3, odd), self.outcome(1, odd));
        let none_or_four = fours.select(self.outcome(4, odd), self.outcome(0, odd));
        let even = carry.xor(fours).select(self.outcome(2, odd), none_or_four);
        carry.xor(twos).select(one_or_three, even)
    }
}
