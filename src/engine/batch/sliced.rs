//! Up to 512 boards, each in one bit of every vector.
//!
//! Vector i holds cell i of all the boards. A cell's neighbours are whole vectors, so a step is
//! nothing but the circuit: no bit ever moves, and no size wastes any.
//!
//! A generation writes each row over the old row before it, which is no longer needed. So it goes
//! down the rows and moves them all up by one, and the next goes up and moves them back. Each thus
//! starts on the rows that are still in the first-level cache.

use alloc::vec::Vec;
use core::cell::Cell;

use super::mask::{Mask, parts_for};
use super::transpose::{PackSliced, UnpackSliced};
use crate::base::error::Error;
use crate::base::fallible::{copy, filled};
use crate::kernel::circuit::{Circuit, Line, Program, SHORT_CIRCUIT, Step, Sweep, unrolled};
use crate::kernel::simd::{Backend, Cpu, Kernel, Lanes, Vector};
use crate::model::grid::Edges;

/// With more cells in a board, a group outgrows the cache, and boards are faster one by one.
pub(super) const MAX_CELLS: usize = 1 << 14;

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
    /// The cells row by row, padded to a multiple of 64, with three spare rows around them.
    vectors: Vec<Lanes>,
    /// The spare rows before the cells: 1 or 2.
    margin: usize,
}

impl Sliced {
    pub fn new(cols: usize, rows: usize) -> Result<Self, Error> {
        let len = Self::memory_for(cols, rows) / size_of::<Lanes>();
        Ok(Self { cols, rows, vectors: filled(Lanes::ZERO, len)?, margin: 1 })
    }

    pub fn memory_for(cols: usize, rows: usize) -> usize {
        ((cols * rows).next_multiple_of(64) + 3 * cols) * size_of::<Lanes>()
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { vectors: copy(&self.vectors)?, ..*self })
    }

    pub fn memory(&self) -> usize {
        Self::memory_for(self.cols, self.rows)
    }

    pub fn cells(&self) -> &[Mask] {
        &self.vectors[self.margin * self.cols..][..self.cols * self.rows]
    }

    pub fn cells_mut(&mut self) -> &mut [Mask] {
        &mut self.vectors[self.margin * self.cols..][..self.cols * self.rows]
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
        let (squares, _) = self.vectors[self.margin * self.cols..].as_chunks_mut();
        &mut squares[..(self.cols * self.rows).div_ceil(64)]
    }

    /// Advances the first `len` boards. The others may become garbage.
    pub fn advance(&mut self, settings: &StepSettings, len: usize, generations: u64) {
        let step = AdvanceSliced { boards: self, len, wraps: settings.edges.wraps(), generations };
        settings.program.run(settings.backend, step);
    }

    /// Takes the boards in `mask` from `other`.
    pub fn take_from(&mut self, other: &Self, mask: &Mask, backend: Backend) {
        backend.run(BlendSliced { ours: self.cells_mut(), theirs: other.cells(), mask });
    }

    /// Those of the boards in `among` that are the same in `other`.
    pub fn same_among(&self, other: &Self, among: &Mask, backend: Backend) -> Mask {
        backend.run(CompareSliced { ours: self.cells(), theirs: other.cells(), among })
    }
}

struct BlendSliced<'a> {
    ours: &'a mut [Mask],
    theirs: &'a [Mask],
    mask: &'a Mask,
}

impl Kernel for BlendSliced<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let mask = *self.mask;
        for (ours, theirs) in self.ours.iter_mut().zip(self.theirs) {
            for part in 0..cpu.parts() {
                let cell =
                    cpu.load(&mask, part).select(cpu.load(theirs, part), cpu.load(ours, part));
                cpu.store(ours, part, cell);
            }
        }
    }
}

struct CompareSliced<'a> {
    ours: &'a [Mask],
    theirs: &'a [Mask],
    among: &'a Mask,
}

impl Kernel for CompareSliced<'_> {
    type Output = Mask;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) -> Mask {
        let mut same = *self.among;
        for (ours, theirs) in self.ours.chunks(64).zip(self.theirs.chunks(64)) {
            for part in 0..cpu.parts() {
                let mut still_same = cpu.load(&same, part);
                for (ours, theirs) in ours.iter().zip(theirs) {
                    still_same =
                        still_same.and_not(cpu.load(ours, part).xor(cpu.load(theirs, part)));
                }
                cpu.store(&mut same, part, still_same);
            }
            if same == Lanes::ZERO {
                break;
            }
        }
        same
    }
}

struct AdvanceSliced<'a> {
    boards: &'a mut Sliced,
    len: usize,
    wraps: bool,
    generations: u64,
}

/// Rows that are stepped together, if the registers can hold them and loading them is much of the
/// work.
const ABREAST: usize = 4;

impl Step for AdvanceSliced<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { boards: &mut Sliced { cols, rows, ref mut vectors, ref mut margin }, .. } = self;
        let vectors = Cell::from_mut(&mut vectors[..]).as_slice_of_cells();
        let wraps = cpu.splat(if self.wraps { u64::MAX } else { 0 });
        let parts = parts_for::<V>(self.len);

        for _ in 0..self.generations {
            // The old rows, from the one above the first to the one below the last.
            let old = &vectors[(*margin - 1) * cols..];
            for (to, from) in [(0, rows), (rows + 1, 1)] {
                let (to, from) = (&old[to * cols..][..cols], &old[from * cols..][..cols]);
                for x in 0..cols {
                    for part in 0..cpu.parts() {
                        cpu.store_shared(&to[x], part, cpu.load_shared(&from[x], part).and(wraps));
                    }
                }
            }
            let goes_down = *margin == 2;
            *margin = if goes_down { 1 } else { 2 };
            let new = &vectors[*margin * cols..];

            let mut done = 0;
            let first_of = |done, count| cols * if goes_down { done } else { rows - done - count };
            while const { V::REGISTERS >= 32 && C::ONLY_COUNTS } && done + ABREAST <= rows {
                let at = first_of(done, ABREAST);
                AdjacentRows::<V, ABREAST>::new(cpu, &old[at..], &new[at..], cols)
                    .step(circuit, wraps, parts);
                done += ABREAST;
            }
            for done in done..rows {
                let at = first_of(done, 1);
                AdjacentRows::<V, 1>::new(cpu, &old[at..], &new[at..], cols)
                    .step(circuit, wraps, parts);
            }
        }
    }
}

type Row<'a> = &'a [Cell<Lanes>];

/// `N` rows, those around them, and the places of their next generation, which overlap those.
struct AdjacentRows<'a, V, const N: usize> {
    cpu: Cpu<V>,
    above: Row<'a>,
    own: [Row<'a>; N],
    below: Row<'a>,
    next: [Row<'a>; N],
}

impl<'a, V: Vector, const N: usize> AdjacentRows<'a, V, N> {
    /// `old` starts with the row above. All rows get one length, which lets the compiler drop the
    /// checks of bounds.
    #[inline(always)]
    fn new(cpu: Cpu<V>, old: Row<'a>, new: Row<'a>, cols: usize) -> Self {
        let (above, below) = (&old[..cols], &old[(N + 1) * cols..][..cols]);
        let (mut own, mut next) = ([above; N], [above; N]);
        unrolled!(for i in 0..N {
            (own[i], next[i]) = (&old[(i + 1) * cols..][..cols], &new[i * cols..][..cols]);
        });
        Self { cpu, above, own, below, next }
    }

    /// Steps them from west to east.
    #[inline(always)]
    fn step<C: Circuit<V>>(&self, circuit: &C, wraps: V, parts: usize) {
        let cols = self.above.len();
        assert!(cols > 0);
        for part in 0..self.cpu.parts() {
            let (mut before, own) = (self.read(cols - 1, part), self.read(0, part));
            let mut after = own;
            for i in 0..N {
                (before[i], after[i]) = (before[i].masked(wraps), after[i].masked(wraps));
            }
            let mut sweep = Sweep { before, own };
            let mut x = 0;
            if const { !V::HAS_TERNARY && N == 1 && C::GATES <= SHORT_CIRCUIT } {
                // With two rounds in the loop, the sums end in the registers where they began.
                while x < cols.saturating_sub(4) {
                    assert!(x + 4 < cols);
                    self.step_two_columns(circuit, &mut sweep, x, part);
                    self.step_two_columns(circuit, &mut sweep, x + 2, part);
                    x += 4;
                }
            }
            for x in x..cols - 1 {
                self.write(x, part, sweep.eastward(circuit, self.read(x + 1, part)));
            }
            self.write(cols - 1, part, sweep.eastward(circuit, after));
            if part + 1 == parts {
                break;
            }
        }
    }

    #[inline(always)]
    fn step_two_columns(
        &self,
        circuit: &impl Circuit<V>,
        sweep: &mut Sweep<V, N>,
        x: usize,
        part: usize,
    ) {
        let columns = [self.read(x + 1, part), self.read(x + 2, part)];
        let [left, right] = sweep.eastward_twice(circuit, columns);
        self.write(x, part, left);
        self.write(x + 1, part, right);
    }

    /// The cells in column `x`, each between those above and below it.
    #[inline(always)]
    fn read(&self, x: usize, part: usize) -> [Line<V>; N] {
        let above = self.cpu.load_shared(&self.above[x], part);
        let mut cells = [above; N];
        unrolled!(for i in 0..N {
            cells[i] = self.cpu.load_shared(&self.own[i][x], part);
        });
        Line::along(above, cells, self.cpu.load_shared(&self.below[x], part))
    }

    #[inline(always)]
    fn write(&self, x: usize, part: usize, cells: [V; N]) {
        unrolled!(for i in 0..N {
            self.cpu.store_shared(&self.next[i][x], part, cells[i]);
        });
    }
}
