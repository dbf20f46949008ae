//! B3/S23, in as few gates as are known.

use super::Circuit;
use super::neighbourhood::Neighbourhood;
#[cfg(feature = "boards")]
use super::neighbourhood::Sum;
use crate::kernel::simd::{Cpu, Vector, compiled_once};

/// With the sum of one new line, it is 8 three-input gates or 19 two-input ones.
pub(super) struct Conway;

impl<V: Vector> Circuit<V> for Conway {
    const GATES: usize = 19;

    #[inline(always)]
    fn next(&self, around: &Neighbourhood<V>) -> V {
        compiled_once!(Cpu::of(around.centre()), {
            let ([before, own, after], centre) = (around.sums, around.centre());
            if V::HAS_TERNARY {
                // These come from exact synthesis: a SAT solver was asked for six three-input gates
                // that turn the three sums and the centre into Life. So the middle gates have no
                // meaning of their own, and the proof is the test of all 512 neighbourhoods.
                let mixed = before.ones.ternary::<0x7e>(own.ones, after.ones);
                let odd = before.ones.ternary::<0x96>(own.ones, after.ones);
                let p = before.twos.ternary::<0xe8>(own.ones, after.twos);
                let q = before.twos.ternary::<0xd6>(after.twos, mixed);
                centre.ternary::<0x54>(odd, own.twos.ternary::<0xda>(p, q))
            } else {
                let (ones, carry) = before.ones.add_bits(after.ones, around.beside.ones);
                let (twos, fours) = before.twos.add_bits(after.twos, around.beside.twos);
                let two_or_three = twos.xor(carry).and_not(fours);
                ones.or(centre).and(two_or_three)
            }
        })
    }

    /// Adding up the two shared lines once brings 19 two-input gates down to 17.5.
    #[cfg(feature = "boards")]
    #[inline(always)]
    fn next_two(&self, first: &Neighbourhood<V>, second: &Neighbourhood<V>) -> [V; 2] {
        if V::HAS_TERNARY {
            return [self.next(first), self.next(second)];
        }
        let ([before, a, b], [.., after]) = (first.sums, second.sums);
        let (twos, fours) = a.twos.add_bits(b.twos, a.ones.and(b.ones));
        let shared = [a.ones.xor(b.ones), twos, fours];
        [
            with_third_line(shared, before, first.centre()),
            with_third_line(shared, after, second.centre()),
        ]
    }
}

/// Life from the sum of two lines, in binary, and that of the third. The nine cells must add up
/// to 3, or to 4 with a live centre: that is, their half rounded up must be 2.
#[cfg(feature = "boards")]
#[inline(always)]
fn with_third_line<V: Vector>([ones, twos, fours]: [V; 3], third: Sum<V>, centre: V) -> V {
    compiled_once!(Cpu::of(centre), {
        // The half rounded up is carry + third.twos + twos + 2 * fours.
        let carry = ones.or(third.ones);
        let is_odd = carry.xor(third.twos).xor(twos);
        let is_two_if_even = carry.or(third.twos).xor(fours);
        ones.xor(third.ones).or(centre).and(is_two_if_even).and_not(is_odd)
    })
}
