//! The inner loop of a narrow board. See [`super::layout`] for the terms.
//!
//! Whole rows fit in registers, so the sides are joined as the lines are read, and the spare lines
//! never go to memory. A small board's generation is then one short chain of instructions.

use super::join::Joins;
use super::layout::{Layout, low_bits};
use crate::circuit::{Circuit, Line, Step, Sweep};
use crate::simd::{Cpu, Lanes, Vector};

/// With fewer, copying columns to the padding of a torus would not pay.
const MIN_GHOST_COLS: usize = 4;

/// Advances one slab of `N` words. Each generation spoils one more ghost row at either end.
pub(super) struct AdvanceNarrow<'a, const N: usize> {
    pub layout: &'a Layout,
    pub joins: &'a Joins,
    pub slab: &'a mut [Lanes],
    pub generations: usize,
}

impl<const N: usize> Step for AdvanceNarrow<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>, circuit: &impl Circuit<V>) {
        let Self { layout, joins, slab, mut generations } = self;
        let (lines, _) = slab.as_chunks_mut::<N>();
        let padding = 64 * N - layout.cols;
        let ghost_cols = if padding == 0 { usize::MAX } else { layout.cols.min(padding / 2) };
        // Without AVX-512's funnel shifts, rotating is no cheaper than joining.
        if !(V::HAS_TERNARY
            && joins.sides_wrap
            && layout.folds == 1
            && ghost_cols >= MIN_GHOST_COLS)
        {
            let sides = Joined::new(cpu, layout, joins.sides_wrap);
            return advance(cpu, circuit, layout, joins, &sides, lines, generations);
        }
        while generations > 0 {
            if padding > 0 {
                fill_ghost_cols(cpu, layout.cols, ghost_cols, lines);
            }
            advance(cpu, circuit, layout, joins, &Rotated, lines, generations.min(ghost_cols));
            generations = generations.saturating_sub(ghost_cols);
        }
    }
}

#[inline(always)]
fn advance<V: Vector, const N: usize>(
    cpu: Cpu<V>,
    circuit: &impl Circuit<V>,
    layout: &Layout,
    joins: &Joins,
    sides: &impl Sides<V>,
    lines: &mut [[Lanes; N]],
    generations: usize,
) {
    assert!(lines.len() >= 3);
    let last = lines.len() - 2;
    // The first and the last line stay in registers, as the next generation waits for them.
    let mut ends = [lines[1], lines[last]];
    for _ in 0..generations {
        let [top, bottom] = joins.spare_lines(cpu, layout, lines, &ends);
        for part in 0..cpu.parts() {
            let before = sides.read(cpu, &top, part);
            let mut sweep = Sweep { before, own: sides.read(cpu, &lines[1], part) };
            let mut line = 1;
            if last > 1 {
                let next = sweep.southward(circuit, sides.read(cpu, &lines[2], part));
                cpu.store_all(&mut lines[1], part, next);
                cpu.store_all(&mut ends[0], part, next);
                line = 2;
            }
            while line + 1 < last {
                let after = [
                    sides.read(cpu, &lines[line + 1], part),
                    sides.read(cpu, &lines[line + 2], part),
                ];
                let [upper, lower] = sweep.southward_twice(circuit, after);
                cpu.store_all(&mut lines[line], part, upper);
                cpu.store_all(&mut lines[line + 1], part, lower);
                line += 2;
            }
            if line < last {
                let next = sweep.southward(circuit, sides.read(cpu, &lines[last], part));
                cpu.store_all(&mut lines[line], part, next);
            }
            let next = sweep.southward(circuit, sides.read(cpu, &bottom, part));
            cpu.store_all(&mut lines[last], part, next);
            cpu.store_all(&mut ends[1], part, next);
            if last == 1 {
                cpu.store_all(&mut ends[0], part, next);
            }
        }
    }
}

/// A way to find what lies west of the first column and east of the last.
trait Sides<V: Vector> {
    /// The cells west of the first word's, and those east of the last word's.
    fn outer(&self, first: V, last: V) -> [V; 2];

    /// Each word's cells, between their neighbours in the row.
    #[inline(always)]
    fn read<const N: usize>(&self, cpu: Cpu<V>, line: &[Lanes; N], part: usize) -> [Line<V>; N] {
        let words: [V; N] = cpu.load_all(line, part);
        let [west, east] = self.outer(words[0], words[N - 1]);
        let mut rows = [Line::new(west, west, west); N];
        for (i, row) in rows.iter_mut().enumerate() {
            let west = if i == 0 { west } else { words[i].previous_bits(words[i - 1]) };
            let east = if i == N - 1 { east } else { words[i].next_bits(words[i + 1]) };
            *row = Line::new(west, words[i], east);
        }
        rows
    }
}

/// The words form a ring, padding and all.
struct Rotated;

impl<V: Vector> Sides<V> for Rotated {
    #[inline(always)]
    fn outer(&self, first: V, last: V) -> [V; 2] {
        [first.previous_bits(last), last.next_bits(first)]
    }
}

/// Copies the first columns to the start of the padding, and the last `count` to its end. The ring
/// of words then looks like the torus for `count` generations.
#[inline(always)]
fn fill_ghost_cols<V: Vector, const N: usize>(
    cpu: Cpu<V>,
    cols: usize,
    count: usize,
    lines: &mut [[Lanes; N]],
) {
    let used = (cols % 64) as u32;
    let (real, at_end) = (cpu.splat(low_bits(cols % 64)), cpu.splat(!low_bits(64 - count)));
    for line in lines {
        for part in 0..cpu.parts() {
            let words: [V; N] = cpu.load_all(line, part);
            let (before_last, last) = (words[N.saturating_sub(2)], words[N - 1]);
            let mut last_cols = last.shift_left(64 - used);
            if N > 1 {
                last_cols = last_cols.or(before_last.shift_right(used));
            }
            let ghosts = at_end.select(last_cols, words[0].shift_left(used));
            cpu.store(&mut line[N - 1], part, real.select(last, ghosts));
        }
    }
}

/// The first and the last column are brought to each other in every generation.
struct Joined<V> {
    /// The first column of each band, in the first word.
    first_column: V,
    /// The last column of each band, in the last word.
    last_column: V,
    /// The shift from one to the other, or else 64, which brings in dead cells.
    across: u32,
}

impl<V: Vector> Joined<V> {
    #[inline(always)]
    fn new(cpu: Cpu<V>, layout: &Layout, wrap: bool) -> Self {
        let firsts = (0..layout.folds).fold(0u64, |bits, fold| bits | 1 << (fold * layout.cols));
        let (_, last_bit) = layout.column(layout.cols - 1);
        let (first_column, last_column) = (cpu.splat(firsts), cpu.splat(firsts << last_bit));
        Self { first_column, last_column, across: if wrap { last_bit } else { 64 } }
    }
}

impl<V: Vector> Sides<V> for Joined<V> {
    #[inline(always)]
    fn outer(&self, first: V, last: V) -> [V; 2] {
        let west = self.first_column.select(last.shift_right(self.across), first.shift_left(1));
        [west, self.last_column.select(first.shift_left(self.across), last.shift_right(1))]
    }
}
