//! The rule as a logic circuit, on cells of one bit. The board and the plane both run it.
//!
//! Each row's cells are added to their west and east neighbours once, and that [`Across`] serves
//! three rows of the next generation.

use crate::Rule;
use crate::simd::{Cpu, Vector};

/// Cells with two sums, each as its low and its high bit. A circuit that ignores one costs
/// nothing for it.
#[derive(Clone, Copy)]
pub(crate) struct Across<V> {
    cell: V,
    /// West + east.
    sides: (V, V),
    /// West + cell + east.
    all: (V, V),
}

impl<V: Vector> Across<V> {
    #[inline(always)]
    pub fn new(west: V, cell: V, east: V) -> Self {
        Self { cell, sides: (west.xor(east), west.and(east)), all: west.add_bits(east, cell) }
    }
}

pub(crate) trait Circuit<V> {
    /// The next generation of `level`'s cells.
    fn next(&self, above: Across<V>, level: Across<V>, below: Across<V>) -> V;
}

/// B3/S23. With [`Across::new`] it is 8 three-input gates, or 19 two-input ones.
pub(crate) struct Conway;

impl<V: Vector> Circuit<V> for Conway {
    #[inline(always)]
    fn next(&self, above: Across<V>, level: Across<V>, below: Across<V>) -> V {
        let ((above_1, above_2), (below_1, below_2)) = (above.all, below.all);
        if V::HAS_TERNARY {
            // Found by a SAT search, so the middle gates have no meaning of their own. The tests
            // try all 512 neighbourhoods.
            let (level_1, level_2) = level.all;
            let mixed = above_1.ternary::<0x7e>(level_1, below_1);
            let odd = above_1.ternary::<0x96>(level_1, below_1);
            let p = above_2.ternary::<0xe8>(level_1, below_2);
            let q = above_2.ternary::<0xd6>(below_2, mixed);
            let three_or_four = level_2.ternary::<0xda>(p, q);
            level.cell.ternary::<0x54>(odd, three_or_four)
        } else {
            let (ones, carry) = above_1.add_bits(below_1, level.sides.0);
            let (twos, fours) = above_2.add_bits(below_2, level.sides.1);
            let two_or_three = twos.xor(carry).and_not(fours);
            ones.or(level.cell).and(two_or_three)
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
    fn next(&self, above: Across<V>, level: Across<V>, below: Across<V>) -> V {
        let cell = level.cell;
        let (odd, carry) = above.all.0.add_bits(level.all.0, below.all.0);
        let (twos, fours) = above.all.1.add_bits(level.all.1, below.all.1);
        // pairs = carry + twos + 2 * fours
        let one_or_three = fours.select(self.outcome::<3>(odd, cell), self.outcome::<1>(odd, cell));
        let none_or_four = fours.select(self.outcome::<4>(odd, cell), self.outcome::<0>(odd, cell));
        let even = carry.xor(fours).select(self.outcome::<2>(odd, cell), none_or_four);
        carry.xor(twos).select(one_or_three, even)
    }
}

#[cfg(test)]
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
                    [0, 3, 6].map(|i| Across::new(input(i), input(i + 1), input(i + 2)));
                let cells = match self.0 {
                    Some(rule) => AnyRule::new(cpu, rule).next(a, b, c),
                    None => Conway.next(a, b, c),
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
