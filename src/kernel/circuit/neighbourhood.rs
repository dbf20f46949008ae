//! The input of a circuit: for each bit of a vector, a cell and its eight neighbours.
//!
//! A neighbourhood is three lines of three cells. Each line's sum is worked out once, and serves
//! three neighbourhoods. These types hold all that any circuit may need: once they are inlined,
//! the compiler drops whatever the chosen circuit does not read.

#[cfg(feature = "boards")]
use super::Circuit;
use crate::kernel::simd::{Cpu, Vector, compiled_once};

/// A count from 0 to 3, in binary.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

/// Three cells in a row from west to east, or in a column from north to south.
#[derive(Clone, Copy)]
pub(crate) struct Line<V> {
    cells: [V; 3],
    sum: Sum<V>,
    /// The sum without the middle cell.
    ends: Sum<V>,
}

impl<V: Vector> Line<V> {
    #[inline(always)]
    pub fn new(first: V, middle: V, last: V) -> Self {
        compiled_once!(Cpu::of(first), {
            let (ones, twos) = first.add_bits(last, middle);
            let ends = Sum { ones: first.xor(last), twos: first.and(last) };
            Self { cells: [first, middle, last], sum: Sum { ones, twos }, ends }
        })
    }

    #[inline]
    pub fn middle(&self) -> V {
        self.cells[1]
    }

    /// The low and the high bit of the number of live cells.
    #[inline]
    pub fn sum(&self) -> [V; 2] {
        [self.sum.ones, self.sum.twos]
    }

    /// As much of a line as a circuit needs that [only counts](Circuit::ONLY_COUNTS).
    #[inline(always)]
    pub fn with_sum(middle: V, [ones, twos]: [V; 2]) -> Self {
        let one_end = ones.xor(middle);
        let ends = Sum { ones: one_end, twos: twos.and_not(one_end) };
        Self { cells: [middle; 3], sum: Sum { ones, twos }, ends }
    }

    /// The lines where `mask` is set, and dead ones elsewhere.
    #[inline(always)]
    pub fn masked(&self, mask: V) -> Self {
        self.rearrange(
            self,
            #[inline(always)]
            |bits, _| bits.and(mask),
        )
    }

    /// See [`Vector::previous_bytes`].
    #[inline(always)]
    pub fn previous_bytes(&self, before: &Self) -> Self {
        self.rearrange(
            before,
            #[inline(always)]
            |own, before| own.previous_bytes(before),
        )
    }

    /// See [`Vector::next_bytes`].
    #[inline(always)]
    pub fn next_bytes(&self, after: &Self) -> Self {
        self.rearrange(
            after,
            #[inline(always)]
            |own, after| own.next_bytes(after),
        )
    }

    /// See [`Cpu::splat_byte_of`].
    #[inline(always)]
    pub fn splat_byte(&self, cpu: Cpu<V>, index: usize) -> Self {
        self.rearrange(
            self,
            #[inline(always)]
            |bytes, _| cpu.splat_byte_of(bytes, index),
        )
    }

    /// Applies `pick` to each vector of `self` and its counterpart in `other`. It may only move bits
    /// or clear them, because then the sums can be moved too, instead of being added up again.
    #[inline(always)]
    pub fn rearrange(&self, other: &Self, pick: impl Fn(V, V) -> V) -> Self {
        compiled_once!(Cpu::of(self.middle()), {
            let ([a, b, c], [x, y, z]) = (self.cells, other.cells);
            let (sum, ends) = (self.sum, self.ends);
            Self {
                cells: [pick(a, x), pick(b, y), pick(c, z)],
                sum: Sum {
                    ones: pick(sum.ones, other.sum.ones),
                    twos: pick(sum.twos, other.sum.twos),
                },
                ends: Sum {
                    ones: pick(ends.ones, other.ends.ones),
                    twos: pick(ends.twos, other.ends.twos),
                },
            }
        })
    }
}

/// Nine cells.
pub(crate) struct Neighbourhood<V> {
    /// Row by row from the north-west, whichever way the engine's lines run.
    pub(super) cells: [[V; 3]; 3],
    /// The sums of the three lines, which may be rows or columns.
    pub(super) sums: [Sum<V>; 3],
    /// The sum of the middle line without the centre.
    pub(super) beside: Sum<V>,
}

impl<V: Vector> Neighbourhood<V> {
    #[inline]
    pub fn of_rows(north: &Line<V>, own: &Line<V>, south: &Line<V>) -> Self {
        Self {
            cells: [north.cells, own.cells, south.cells],
            sums: [north.sum, own.sum, south.sum],
            beside: own.ends,
        }
    }

    #[inline]
    pub fn of_columns(west: &Line<V>, own: &Line<V>, east: &Line<V>) -> Self {
        let ([nw, w, sw], [n, centre, s], [ne, e, se]) = (west.cells, own.cells, east.cells);
        Self { cells: [[nw, n, ne], [w, centre, e], [sw, s, se]], ..Self::of_rows(west, own, east) }
    }

    #[inline]
    pub(super) fn centre(&self) -> V {
        self.cells[1][1]
    }
}

/// A loop of up to four rounds, spelled out. The compiler would leave one around a long circuit as
/// a loop, and the arrays that it indexes could then not stay in registers.
#[cfg(feature = "boards")]
macro_rules! unrolled {
    (for $i:ident in 0..$rounds:ident $body:block) => {
        const { assert!($rounds <= 4) };
        unrolled!($i, $rounds, $body, 0 1 2 3);
    };
    ($i:ident, $rounds:ident, $body:block, $($round:literal)*) => {
        $(if const { $round < $rounds } {
            // The remainder keeps the rounds that are left out from indexing out of bounds.
            let $i = const { $round % $rounds };
            $body
        })*
    };
}
#[cfg(feature = "boards")]
pub(crate) use unrolled;

/// The last two lines that a loop has read, for `N` vectors side by side. They stay in registers,
/// so that each line is read once, and may be overwritten as soon as the next has been read.
#[cfg(feature = "boards")]
pub(crate) struct Sweep<V, const N: usize> {
    pub before: [Line<V>; N],
    pub own: [Line<V>; N],
}

#[cfg(feature = "boards")]
impl<V: Vector, const N: usize> Sweep<V, N> {
    /// Takes the next rows, and returns the next state of those above them.
    #[inline(always)]
    pub fn southward(&mut self, circuit: &impl Circuit<V>, after: [Line<V>; N]) -> [V; N] {
        let mut next = [after[0].middle(); N];
        unrolled!(for i in 0..N {
            let around = Neighbourhood::of_rows(&self.before[i], &self.own[i], &after[i]);
            next[i] = circuit.next(&around);
        });
        (self.before, self.own) = (self.own, after);
        next
    }

    /// [`Sweep::southward`] twice, with fewer gates and fewer moves between registers.
    #[inline(always)]
    pub fn southward_twice(
        &mut self,
        circuit: &impl Circuit<V>,
        [after, further]: [[Line<V>; N]; 2],
    ) -> [[V; N]; 2] {
        let (mut upper, mut lower) = ([after[0].middle(); N], [after[0].middle(); N]);
        unrolled!(for i in 0..N {
            let first = Neighbourhood::of_rows(&self.before[i], &self.own[i], &after[i]);
            let second = Neighbourhood::of_rows(&self.own[i], &after[i], &further[i]);
            [upper[i], lower[i]] = circuit.next_two(&first, &second);
        });
        (self.before, self.own) = (after, further);
        [upper, lower]
    }

    /// Takes the next columns, and returns the next state of those west of them.
    #[inline(always)]
    pub fn eastward(&mut self, circuit: &impl Circuit<V>, after: [Line<V>; N]) -> [V; N] {
        let mut next = [after[0].middle(); N];
        unrolled!(for i in 0..N {
            let around = Neighbourhood::of_columns(&self.before[i], &self.own[i], &after[i]);
            next[i] = circuit.next(&around);
        });
        (self.before, self.own) = (self.own, after);
        next
    }

    /// [`Sweep::eastward`] twice, with fewer gates and fewer moves between registers.
    #[inline(always)]
    pub fn eastward_twice(
        &mut self,
        circuit: &impl Circuit<V>,
        [after, further]: [[Line<V>; N]; 2],
    ) -> [[V; N]; 2] {
        let (mut left, mut right) = ([after[0].middle(); N], [after[0].middle(); N]);
        unrolled!(for i in 0..N {
            let first = Neighbourhood::of_columns(&self.before[i], &self.own[i], &after[i]);
            let second = Neighbourhood::of_columns(&self.own[i], &after[i], &further[i]);
            [left[i], right[i]] = circuit.next_two(&first, &second);
        });
        (self.before, self.own) = (after, further);
        [left, right]
    }
}

#[cfg(feature = "boards")]
impl<V: Vector> Line<V> {
    /// The line around each of `cells`, which lie in order between `before` and `after`.
    #[inline(always)]
    pub fn along<const N: usize>(before: V, cells: [V; N], after: V) -> [Self; N] {
        let mut lines = [Self::new(before, before, before); N];
        for (i, line) in lines.iter_mut().enumerate() {
            let first = if i == 0 { before } else { cells[i - 1] };
            *line = Self::new(first, cells[i], if i + 1 == N { after } else { cells[i + 1] });
        }
        lines
    }

    /// Line `i` of those that [`Line::along`] gives, for a circuit that takes
    /// [two neighbourhoods](Circuit::next_two) at a time.
    ///
    /// Lines 0 and 1 have two cells in common, as have lines 2 and 3. Adding those first lets the
    /// compiler share two gates between them.
    #[inline(always)]
    pub fn paired<const N: usize>((before, cells, after): (V, [V; N], V), i: usize) -> Self {
        let first = if i == 0 { before } else { cells[i - 1] };
        let last = if i + 1 == N { after } else { cells[i + 1] };
        let (partner, other) = if i.is_multiple_of(2) { (last, first) } else { (first, last) };
        let (ones, twos) = cells[i].add_bits(partner, other);
        Self { sum: Sum { ones, twos }, ..Self::new(first, cells[i], last) }
    }
}
