//! B3/S23, in as few gates as are known.

use super::Circuit;
use super::neighbourhood::Neighbourhood;
#[cfg(feature = "boards")]
use super::neighbourhood::Sum;
use crate::kernel::simd::{Cpu, Vector, compiled_once};

pub(super) const GATES: usize = 19;

/// With the sum of one new line, it is 8 three-input gates or 19 two-input ones.
pub(super) struct Conway;

impl<V: Vector> Circuit<V> for Conway {
    const GATES: usize = GATES;
    const ONLY_COUNTS: bool = true;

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

    /// Four gates serve both neighbourhoods, which brings 19 two-input gates down to 17.
    #[cfg(feature = "boards")]
    #[inline(always)]
    fn next_two(&self, first: &Neighbourhood<V>, second: &Neighbourhood<V>) -> [V; 2] {
        if V::HAS_TERNARY {
            return [self.next(first), self.next(second)];
        }
        let ([before, a, b], [.., after]) = (first.sums, second.sums);
        [
            with_third_line([a, b], before, first.centre()),
            with_third_line([a, b], after, second.centre()),
        ]
    }
}

/// Life from the sums of three lines, with the centre in one of the first two. The compiler
/// computes what depends on those two alone once for both callers.
///
/// The nine cells must add up to 3, or to 4 with a live centre: that is, their half rounded up must
/// be 2. The gates come from a search by simulated annealing, and the proof is the test of all
/// neighbourhoods.
#[cfg(feature = "boards")]
#[inline(always)]
fn with_third_line<V: Vector>([a, b]: [Sum<V>; 2], third: Sum<V>, centre: V) -> V {
    compiled_once!(Cpu::of(centre), {
        let (ones, twos, fours) = (a.ones.xor(b.ones), a.twos.xor(b.twos), a.twos.and(b.twos));
        let odd_twos = twos.xor(third.twos);
        // The ones add an odd number to the half unless all three are alike.
        let half_is_odd = ones.or(b.ones.xor(third.ones)).xor(odd_twos);
        let half_is_two_if_even = twos.xor(b.ones).or(odd_twos).xor(fours);
        ones.xor(third.ones).or(centre).and(half_is_two_if_even).and_not(half_is_odd)
    })
}
