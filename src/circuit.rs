//! The rule as a logic circuit, on cells of one bit. Every engine runs it.
//!
//! A neighbourhood is three lines of three cells. Each line's [`Sum`] is worked out once, and serves
//! three neighbourhoods. Whether the lines are rows or columns is up to the caller.

use crate::Rule;
use crate::simd::{Cpu, Vector};

/// How many of three cells in a line are alive, in binary.
#[derive(Clone, Copy)]
pub(crate) struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

/// Three cells in a line. A circuit pays nothing for the part that it ignores.
#[derive(Clone, Copy)]
pub(crate) struct Triple<V> {
    middle: V,
    ends: Sum<V>,
    pub sum: Sum<V>,
}

impl<V: Vector> Triple<V> {
    #[inline(always)]
    pub fn new(first: V, middle: V, last: V) -> Self {
        let (ones, twos) = first.add_bits(last, middle);
        let ends = Sum { ones: first.xor(last), twos: first.and(last) };
        Self { middle, ends, sum: Sum { ones, twos } }
    }
}

pub(crate) trait Circuit<V> {
    /// The next state of the middle cell of `own`, which lies between the other two lines.
    fn next(&self, before: Sum<V>, own: Triple<V>, after: Sum<V>) -> V;
}

/// B3/S23. With [`Triple::new`] it is 8 three-input gates, or 19 two-input ones.
pub(crate) struct Conway;

impl<V: Vector> Circuit<V> for Conway {
    #[inline(always)]
    fn next(&self, before: Sum<V>, own: Triple<V>, after: Sum<V>) -> V {
        if V::HAS_TERNARY {
            // Found by a SAT search, so the middle gates have no meaning of their own. The tests
            // try all 512 neighbourhoods.
            let mixed = before.ones.ternary::<0x7e>(own.sum.ones, after.ones);
            let odd = before.ones.ternary::<0x96>(own.sum.ones, after.ones);
            let p = before.twos.ternary::<0xe8>(own.sum.ones, after.twos);
            let q = before.twos.ternary::<0xd6>(after.twos, mixed);
            own.middle.ternary::<0x54>(odd, own.sum.twos.ternary::<0xda>(p, q))
        } else {
            let (ones, carry) = before.ones.add_bits(after.ones, own.ends.ones);
            let (twos, fours) = before.twos.add_bits(after.twos, own.ends.twos);
            let two_or_three = twos.xor(carry).and_not(fours);
            ones.or(own.middle).and(two_or_three)
        }
    }
}

/// Any rule, as masks to be combined.
///
/// The nine cells add up to `odd + 2 * pairs`. For each count of pairs, the outcome is a
/// polynomial in `odd` and `cell` with the coefficients of 1, `cell`, `odd` and `odd * cell`.
pub(crate) struct AnyRule<V>([[V; 4]; 5]);

impl<V: Vector> AnyRule<V> {
    #[inline(always)]
    pub fn new(cpu: Cpu<V>, rule: Rule) -> Self {
        let mut coefficients = [[cpu.splat(0); 4]; 5];
        for (total, masks) in (0u8..).step_by(2).zip(&mut coefficients) {
            let even_dead = rule.is_born(total);
            // Two cases cannot happen. Their outcomes are chosen to make a coefficient 0.
            let even_live = if total == 0 { even_dead } else { rule.survives(total - 1) };
            let odd_live = rule.survives(total);
            let odd_dead =
                if total == 8 { even_dead ^ even_live ^ odd_live } else { rule.is_born(total + 1) };
            let terms = [
                even_dead,
                even_dead ^ even_live,
                even_dead ^ odd_dead,
                even_dead ^ even_live ^ odd_dead ^ odd_live,
            ];
            for (mask, term) in masks.iter_mut().zip(terms) {
                *mask = cpu.splat(if term { u64::MAX } else { 0 });
            }
        }
        Self(coefficients)
    }

    #[inline(always)]
    fn outcome<const PAIRS: usize>(&self, odd: V, cell: V) -> V {
        let [constant, by_cell, by_odd, by_both] = self.0[PAIRS];
        let when_even = if PAIRS == 0 { constant } else { constant.xor_and(cell, by_cell) };
        let change = if PAIRS == 4 { by_odd } else { by_odd.xor_and(cell, by_both) };
        when_even.xor_and(odd, change)
    }
}

impl<V: Vector> Circuit<V> for AnyRule<V> {
    #[inline(always)]
    fn next(&self, before: Sum<V>, own: Triple<V>, after: Sum<V>) -> V {
        let cell = own.middle;
        let (odd, carry) = before.ones.add_bits(own.sum.ones, after.ones);
        let (twos, fours) = before.twos.add_bits(own.sum.twos, after.twos);
        // pairs = carry + twos + 2 * fours
        let one_or_three = fours.select(self.outcome::<3>(odd, cell), self.outcome::<1>(odd, cell));
        let none_or_four = fours.select(self.outcome::<4>(odd, cell), self.outcome::<0>(odd, cell));
        let even = carry.xor(fours).select(self.outcome::<2>(odd, cell), none_or_four);
        carry.xor(twos).select(one_or_three, even)
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;
    use crate::simd::{Kernel, Lanes};
    use crate::{Backend, Cell};

    /// The next state of each of the 512 neighbourhoods, in which bit 4 is the centre.
    struct AllNeighbourhoods(Option<Rule>);

    impl Kernel for AllNeighbourhoods {
        type Output = Lanes;

        #[inline(always)]
        fn run<V: Vector>(self, cpu: Cpu<V>) -> Lanes {
            let mut inputs = [Lanes::ZERO; 9];
            for (bit, input) in inputs.iter_mut().enumerate() {
                (0..512).for_each(|n| input.0[n / 64] |= (n as u64 >> bit & 1) << (n % 64));
            }
            let mut next = Lanes::ZERO;
            for part in 0..cpu.parts() {
                let input = |bit: usize| cpu.load(&inputs[bit], part);
                let [a, b, c] =
                    [0, 3, 6].map(|i| Triple::new(input(i), input(i + 1), input(i + 2)));
                let cells = match self.0 {
                    Some(rule) => AnyRule::new(cpu, rule).next(a.sum, b, c.sum),
                    None => Conway.next(a.sum, b, c.sum),
                };
                cpu.store(&mut next, part, cells);
            }
            next
        }
    }

    #[test]
    fn circuits_agree_with_the_cell_on_all_512_neighbourhoods() {
        // The circuit is linear in the rule's 18 bits, so these rules stand for all of them.
        let single_bits = (0..18).map(|n| 1u32 << n).chain([0, (1 << 18) - 1]);
        let rules = single_bits.map(|n| Rule::from_masks(n as u16 & 511, (n >> 9) as u16));
        for rule in rules.chain([None]) {
            for backend in Backend::available() {
                let next = backend.run(AllNeighbourhoods(rule));
                for n in 0..512 {
                    let cell = |bit: usize| Cell::from(n >> bit & 1 == 1);
                    let expected =
                        cell(4).next([0, 1, 2, 3, 5, 6, 7, 8].map(cell), rule.unwrap_or_default());
                    let got = next.0[n / 64] >> (n % 64) & 1 == 1;
                    assert_eq!(got, expected.is_alive(), "{backend} {rule:?} {n:09b}");
                }
            }
        }
    }
}
