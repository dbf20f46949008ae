//! The rule as a logic circuit, on cells of one bit. Every engine runs it.
//!
//! A neighbourhood is three lines of three cells. Each line's [`Sum`] is worked out once, and serves
//! three neighbourhoods. Whether the lines are rows or columns is up to the caller.

use core::cell::Cell;

use crate::rule::Rule;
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

/// Any rule.
///
/// The nine cells add up to `odd + 2 * pairs`. Given that total, the outcome is one of four
/// functions of the middle cell: dead, its opposite, itself or alive. All four are laid out in
/// memory, so that the rule is a choice of addresses and takes no gates.
pub(crate) struct AnyRule<V> {
    /// For each count of pairs, the function for an even total, and what an odd one changes in it.
    /// Bit 0 is the outcome for a dead cell and bit 1 for a live one.
    functions: [[u8; 2]; 5],
    /// The four functions, of the cells in hand.
    of_cell: [Cell<V>; 4],
}

impl<V: Vector> AnyRule<V> {
    #[inline(always)]
    pub fn new(cpu: Cpu<V>, rule: Rule) -> Self {
        let function = |total: u8| {
            u8::from(rule.is_born(total)) | u8::from(rule.survives(total.wrapping_sub(1))) << 1
        };
        let functions =
            [0, 2, 4, 6, 8].map(|even| [function(even), function(even) ^ function(even + 1)]);
        Self {
            functions,
            of_cell: [cpu.splat(0), cpu.splat(0), cpu.splat(0), cpu.splat(u64::MAX)].map(Cell::new),
        }
    }

    #[inline(always)]
    fn outcome(&self, pairs: usize, odd: V) -> V {
        let [even, change] = self.functions[pairs];
        self.of_cell[usize::from(even & 3)]
            .get()
            .xor_and(odd, self.of_cell[usize::from(change & 3)].get())
    }
}

impl<V: Vector> Circuit<V> for AnyRule<V> {
    #[inline(always)]
    fn next(&self, before: Sum<V>, own: Triple<V>, after: Sum<V>) -> V {
        self.of_cell[1].set(own.middle.xor(self.of_cell[3].get()));
        self.of_cell[2].set(own.middle);
        let (odd, carry) = before.ones.add_bits(own.sum.ones, after.ones);
        let (twos, fours) = before.twos.add_bits(own.sum.twos, after.twos);
        // pairs = carry + twos + 2 * fours
        let one_or_three = fours.select(self.outcome(3, odd), self.outcome(1, odd));
        let none_or_four = fours.select(self.outcome(4, odd), self.outcome(0, odd));
        let even = carry.xor(fours).select(self.outcome(2, odd), none_or_four);
        carry.xor(twos).select(one_or_three, even)
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;
    use crate::cell::Cell;
    use crate::simd::{Backend, Kernel, Lanes};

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
        // Each birth and each survival alone, then none, all, and an even mixture.
        let single_bits = (0..18).map(|n| 1u32 << n).chain([0, (1 << 18) - 1, 0x2_d2b5]);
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
