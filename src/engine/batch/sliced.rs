//! Up to 512 boards, each in one bit of every vector.
//!
//! Vector i holds cell i of all the boards. A cell's neighbours are whole vectors, so a step is
//! nothing but the circuit: no bit ever moves, and no size wastes any.

use alloc::vec::Vec;

use super::transpose::{PackSliced, UnpackSliced};
use crate::base::error::Error;
use crate::base::fallible::{copy, filled};
use crate::kernel::circuit::{Circuit, LONG_CIRCUIT, Line, Program, Step, Sweep};
use crate::kernel::simd::{Backend, Cpu, Kernel, Lanes, Vector, split_off_equal};
use crate::model::grid::Edges;

/// Boards in a full group.
pub(super) const BOARDS: usize = 8 * size_of::<Lanes>();
/// With more cells in a board, a group outgrows the cache, and boards are faster one by one.
pub(super) const MAX_CELLS: usize = 1 << 14;

/// One bit for each board. Board b is bit b % 8 of byte b / 8.
pub(super) type Mask = Lanes;

pub(super) fn has_board(mask: &Mask, board: usize) -> bool {
    mask.0[board / 64].to_ne_bytes()[board / 8 % 8] >> (board % 8) & 1 == 1
}

pub(super) fn set_board(mask: &mut Mask, board: usize, on: bool) {
    let mut bytes = mask.0[board / 64].to_ne_bytes();
    let byte = &mut bytes[board / 8 % 8];
    *byte = *byte & !(1 << (board % 8)) | u8::from(on) << (board % 8);
    mask.0[board / 64] = u64::from_ne_bytes(bytes);
}

/// All that a step depends on besides the cells.
#[derive(Clone, Copy)]
pub(super) struct StepSettings {
    pub program: Program,
    pub edges: Edges,
    pub backend: Backend,
}

#[derive(Clone)]
pub(super) struct Sliced {
    cols: usize,
    rows: usize,
    /// The cells row by row, padded to a multiple of 64, and then two rows for a step to work in.
    vectors: Vec<Lanes>,
}

impl Sliced {
    pub fn new(cols: usize, rows: usize) -> Result<Self, Error> {
        let len = Self::memory_for(cols, rows) / size_of::<Lanes>();
        Ok(Self { cols, rows, vectors: filled(Lanes::ZERO, len)? })
    }

    pub fn memory_for(cols: usize, rows: usize) -> usize {
        ((cols * rows).next_multiple_of(64) + 2 * cols) * size_of::<Lanes>()
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { vectors: copy(&self.vectors)?, ..*self })
    }

    pub fn memory(&self) -> usize {
        Self::memory_for(self.cols, self.rows)
    }

    pub fn cells(&self) -> &[Mask] {
        &self.vectors[..self.cols * self.rows]
    }

    pub fn cells_mut(&mut self) -> &mut [Mask] {
        &mut self.vectors[..self.cols * self.rows]
    }

    /// Takes up to [`BOARDS`] arrays of bytes. Any other boards become empty.
    pub fn pack(&mut self, backend: Backend, arrays: &[u8]) {
        let area = self.cols * self.rows;
        backend.run(PackSliced { arrays, area, squares: self.squares() });
    }

    /// Undoes [`Sliced::pack`], and leaves garbage behind.
    pub fn unpack(&mut self, backend: Backend, arrays: &mut [u8]) {
        let area = self.cols * self.rows;
        backend.run(UnpackSliced { arrays, area, squares: self.squares() });
    }

    fn squares(&mut self) -> &mut [[Lanes; 64]] {
        &mut self.vectors.as_chunks_mut().0[..(self.cols * self.rows).div_ceil(64)]
    }

    pub fn advance(&mut self, settings: &StepSettings, generations: u64) {
        let wraps = settings.edges.wraps();
        settings.program.run(settings.backend, AdvanceSliced { boards: self, wraps, generations });
    }

    /// Takes the boards in `mask` from `other`.
    pub fn take_from(&mut self, other: &Self, mask: &Mask) {
        for (ours, theirs) in self.cells_mut().iter_mut().zip(other.cells()) {
            for lane in 0..Lanes::COUNT {
                ours.0[lane] ^= (ours.0[lane] ^ theirs.0[lane]) & mask.0[lane];
            }
        }
    }

    /// The boards that are not the same in `other`.
    pub fn differences(&self, other: &Self) -> Mask {
        let mut mask = Lanes::ZERO;
        for (ours, theirs) in self.cells().iter().zip(other.cells()) {
            for lane in 0..Lanes::COUNT {
                mask.0[lane] |= ours.0[lane] ^ theirs.0[lane];
            }
        }
        mask
    }

    /// The live cells of each of the first boards.
    pub fn count(&self, backend: Backend, populations: &mut [u64]) {
        let digits = backend.run(CountSliced(self.cells()));
        for (board, population) in populations.iter_mut().enumerate() {
            *population =
                digits.iter().rfold(0, |sum, digit| 2 * sum + u64::from(has_board(digit, board)));
        }
    }
}

/// Every board's population in binary, the lowest digit first.
struct CountSliced<'a>(&'a [Lanes]);

const DIGITS: usize = MAX_CELLS.ilog2() as usize + 1;

impl Kernel for CountSliced<'_> {
    type Output = [Mask; DIGITS];

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) -> Self::Output {
        let mut digits = [Lanes::ZERO; DIGITS];
        for (earlier, cell) in self.0.iter().enumerate() {
            for part in 0..cpu.parts() {
                let mut carry = cpu.load(cell, part);
                for digit in &mut digits[..=(earlier + 1).ilog2() as usize] {
                    let old = cpu.load(digit, part);
                    cpu.store(digit, part, old.xor(carry));
                    carry = old.and(carry);
                }
            }
        }
        digits
    }
}

struct AdvanceSliced<'a> {
    boards: &'a mut Sliced,
    wraps: bool,
    generations: u64,
}

/// Rows that are stepped together, where that pays.
const ABREAST: usize = 4;

/// It pays if the registers can hold them, and loading them is much of the work.
const fn rows_abreast<V: Vector, C: Circuit<V>>() -> usize {
    if V::REGISTERS >= 32 && C::GATES < LONG_CIRCUIT { ABREAST } else { 1 }
}

impl Step for AdvanceSliced<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { boards: &mut Sliced { cols, rows, ref mut vectors }, wraps, generations } = self;
        let (cells, spare) = vectors.split_at_mut((cols * rows).next_multiple_of(64));
        let (cells, (above, below_last)) = (&mut cells[..cols * rows], spare.split_at_mut(cols));
        let wraps = cpu.splat(if wraps { u64::MAX } else { 0 });

        for _ in 0..generations {
            for (to, from) in
                [(&mut *above, &cells[cells.len() - cols..]), (below_last, &cells[..cols])]
            {
                for (to, from) in to.iter_mut().zip(from) {
                    for part in 0..cpu.parts() {
                        cpu.store(to, part, cpu.load(from, part).and(wraps));
                    }
                }
            }
            let mut rest = &mut *cells;
            while !rest.is_empty() {
                let height = if rest.len() >= ABREAST * cols { rows_abreast::<V, C>() } else { 1 };
                let (own, after) = rest.split_at_mut(height * cols);
                let below = if after.is_empty() { &*below_last } else { &after[..cols] };
                if const { rows_abreast::<V, C>() > 1 } && height > 1 {
                    step_rows::<V, ABREAST>(cpu, circuit, wraps, above, own, below);
                } else {
                    step_rows::<V, 1>(cpu, circuit, wraps, above, own, below);
                }
                rest = after;
            }
        }
    }
}

/// Steps `N` rows in place, from west to east. `above` is the old row above them, and is left with
/// the old last of them.
#[inline(always)]
fn step_rows<V: Vector, const N: usize>(
    cpu: Cpu<V>,
    circuit: &impl Circuit<V>,
    wraps: V,
    above: &mut [Lanes],
    mut own: &mut [Lanes],
    below: &[Lanes],
) {
    let cols = above.len();
    assert!(cols > 0);
    let mut own: [&mut [Lanes]; N] = split_off_equal(&mut own, cols);
    let mut rows = AdjacentRows { cpu, above, own: &mut own, below: &below[..cols] };
    for part in 0..cpu.parts() {
        let (mut before, own) = (rows.read(cols - 1, part), rows.read(0, part));
        let mut after = own;
        for i in 0..N {
            (before[i], after[i]) = (before[i].masked(wraps), after[i].masked(wraps));
        }
        let mut sweep = Sweep { before, own };
        for x in 1..cols {
            let old = sweep.own[N - 1].middle();
            let next = sweep.eastward(circuit, rows.read(x, part));
            rows.write(x - 1, part, old, next);
        }
        let old = sweep.own[N - 1].middle();
        rows.write(cols - 1, part, old, sweep.eastward(circuit, after));
    }
}

struct AdjacentRows<'a, 'b, V, const N: usize> {
    cpu: Cpu<V>,
    above: &'a mut [Lanes],
    own: &'a mut [&'b mut [Lanes]; N],
    below: &'a [Lanes],
}

impl<V: Vector, const N: usize> AdjacentRows<'_, '_, V, N> {
    /// The cells in column `x`, each between those above and below it.
    #[inline(always)]
    fn read(&self, x: usize, part: usize) -> [Line<V>; N] {
        let above = self.cpu.load(&self.above[x], part);
        let mut cells = [above; N];
        for (cell, row) in cells.iter_mut().zip(&*self.own) {
            *cell = self.cpu.load(&row[x], part);
        }
        Line::along(above, cells, self.cpu.load(&self.below[x], part))
    }

    #[inline]
    fn write(&mut self, x: usize, part: usize, old_last: V, next: [V; N]) {
        self.cpu.store(&mut self.above[x], part, old_last);
        for (row, cell) in self.own.iter_mut().zip(next) {
            self.cpu.store(&mut row[x], part, cell);
        }
    }
}
