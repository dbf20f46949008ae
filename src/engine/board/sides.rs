//! What lies west and east of a narrow board's rows. See [`super::layout`] for the terms.

use super::layout::low_bits;
use crate::kernel::circuit::Line;
use crate::kernel::simd::{Cpu, Lanes, Vector, compiled_once};

/// A way to find what lies west of the first column and east of the last.
pub(super) trait SideJoin<V: Vector> {
    /// The cells west of the first word's, and those east of the last word's.
    fn outer(&self, first: V, last: V) -> [V; 2];

    /// The [`SideJoin::rows`] of one part of a line.
    #[inline(always)]
    fn read<const N: usize>(&self, cpu: Cpu<V>, line: &[Lanes; N], part: usize) -> [Line<V>; N] {
        self.rows(cpu.load_all(line, part))
    }

    /// Each word's cells, between their neighbours in the row.
    #[inline(always)]
    fn rows<const N: usize>(&self, words: [V; N]) -> [Line<V>; N] {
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

/// The words are rotated as one ring of bits, their padding included.
pub(super) struct Rotated;

impl<V: Vector> SideJoin<V> for Rotated {
    #[inline(always)]
    fn outer(&self, first: V, last: V) -> [V; 2] {
        [first.previous_bits(last), last.next_bits(first)]
    }
}

/// Copies the first columns to the start of the padding, and the last `count` to its end. The ring
/// of words then looks like the torus for `count` generations.
#[inline(always)]
pub(super) fn fill_ghost_cols<V: Vector, const N: usize>(
    cpu: Cpu<V>,
    cols: usize,
    count: usize,
    lines: &mut [[Lanes; N]],
) {
    compiled_once!(cpu, {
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
    })
}

/// The first and the last column are brought to each other in every generation.
pub(super) struct Joined<V> {
    /// The first column of each band, in the first word.
    first_column: V,
    /// The last column of each band, in the last word.
    last_column: V,
    /// The shift from one to the other, or else 64, which brings in dead cells.
    across: u32,
}

impl<V: Vector> Joined<V> {
    /// For rows of `cols` cells in plain words, of which `folds` lie side by side in a lane.
    #[inline(always)]
    pub fn new(cpu: Cpu<V>, cols: usize, folds: usize, wrap: bool) -> Self {
        let firsts = (0..folds).fold(0u64, |bits, fold| bits | 1 << (fold * cols));
        let last_bit = ((cols - 1) % 64) as u32;
        let (first_column, last_column) = (cpu.splat(firsts), cpu.splat(firsts << last_bit));
        Self { first_column, last_column, across: if wrap { last_bit } else { 64 } }
    }
}

impl<V: Vector> SideJoin<V> for Joined<V> {
    #[inline(always)]
    fn outer(&self, first: V, last: V) -> [V; 2] {
        let west = self.first_column.select(last.shift_right(self.across), first.shift_left(1));
        [west, self.last_column.select(first.shift_left(self.across), last.shift_right(1))]
    }
}
