//! The inner loop of a board that is not narrow. See [`super::layout`] for the terms.
//!
//! ```text
//! for each generation:
//!     fill the spare lines of each word column, and what lies beyond the first and last columns
//!     for each block or plain word, from west to east:
//!         run down it in place, leaving its last old words behind for the next one
//! ```
//!
//! With 32 registers, the sums of the last two lines stay in them, and each part of the lines runs
//! down by itself. With 16 they would spill. So they are kept in memory, and all the parts take two
//! lines at a time, which shares gates and fetches each cache line only once.

use super::interleave::WORDS;
use super::join::SlabEdges;
use super::layout::BoardLayout;
use crate::kernel::circuit::{Circuit, Line, Step, Sweep, unrolled};
use crate::kernel::simd::{Cpu, Lanes, Vector, compiled_once, prefetch, split_off_equal};

/// How far ahead of the loads to prefetch.
const LINES_AHEAD: usize = 16;

/// Advances one slab. Each generation spoils one more ghost row at either end.
pub(super) struct AdvanceWide<'a> {
    pub layout: &'a BoardLayout,
    pub edges: &'a SlabEdges,
    pub slab: &'a mut [Lanes],
    pub generations: usize,
}

impl Step for AdvanceWide<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { layout, edges, slab, generations } = self;
        // Without an aligned local, the compiler spills registers across cache lines.
        core::hint::black_box(&mut { Lanes::ZERO });
        let (lines, len) = (layout.lines(), layout.word_column_len());
        let (cells, spare) = slab.split_at_mut(layout.words * len);
        let (beyond_east, old_west) = spare.split_at_mut(len);

        for _ in 0..generations {
            let (all, west, east) = (&mut *cells, &mut *old_west, &mut *beyond_east);
            compiled_once!(cpu, {
                let mut rest = &mut *all;
                while let Some(word_column) = rest.split_off_mut(..len) {
                    edges.fill_spare_lines(
                        cpu,
                        layout,
                        word_column[..lines].as_chunks_mut::<1>().0,
                    );
                }
                join_sides(cpu, layout, edges.sides_wrap, all, west, east);
            });

            let mut rest = &mut *cells;
            for _ in 0..layout.interleaved {
                Block::<V, WORDS>::split_off(cpu, &mut rest, old_west, beyond_east)
                    .step(circuit, lines);
            }
            while !rest.is_empty() {
                Block::<V, 1>::split_off(cpu, &mut rest, old_west, beyond_east)
                    .step(circuit, lines);
            }
        }
    }
}

/// Puts what lies west of the first column in the top bit of `west`, and what lies east of the last
/// column in the place of the next one: in the padding, or else in the lowest bit of `east`.
#[inline(always)]
fn join_sides<V: Vector>(
    cpu: Cpu<V>,
    layout: &BoardLayout,
    wrap: bool,
    cells: &mut [Lanes],
    west: &mut [Lanes],
    east: &mut [Lanes],
) {
    let wraps = cpu.splat(if wrap { u64::MAX } else { 0 });
    let (last_word, last_bit) = layout.column(layout.cols - 1);
    let (next_word, next_bit) = layout.column(layout.cols);
    let has_padding = next_word < layout.words;
    let [first_word, last_word, next_word] =
        [layout.word(0), layout.word(last_word), layout.word(next_word)];
    let next_column = cpu.splat(1 << next_bit);

    for (line, (west, east)) in west.iter_mut().zip(east).enumerate() {
        for part in 0..cpu.parts() {
            let first = cpu.load(&cells[first_word.index(line)], part).and(wraps);
            let last = cpu.load(&cells[last_word.index(line)], part).and(wraps);
            cpu.store(west, part, last.shift_left(63 - last_bit));
            if has_padding {
                let padded = &mut cells[next_word.index(line)];
                let joined = next_column.select(first.shift_left(next_bit), cpu.load(padded, part));
                cpu.store(padded, part, joined);
            } else {
                cpu.store(east, part, first);
            }
        }
    }
}

/// For each of `N` words, the [`Line::sum`] of two adjacent lines.
type SumsOfTwoLines<const N: usize> = [[[Lanes; 2]; 2]; N];

/// The `N` word columns of an interleaved block, or the one of a plain word.
struct Block<'a, V, const N: usize> {
    cpu: Cpu<V>,
    /// The word column before the first, as it was before its step. Reading a line replaces its
    /// word here with the block's own last word, for the next block.
    west: &'a mut [Lanes],
    word_columns: [&'a mut [Lanes]; N],
    /// The word column after the last.
    east: &'a [Lanes],
}

impl<'a, V: Vector, const N: usize> Block<'a, V, N> {
    /// Takes the first word columns off `rest`. All have one length, which lets the compiler drop
    /// the checks of bounds.
    #[inline]
    fn split_off<'b: 'a>(
        cpu: Cpu<V>,
        rest: &'a mut &'b mut [Lanes],
        west: &'a mut [Lanes],
        beyond_east: &'a [Lanes],
    ) -> Self {
        let len = beyond_east.len();
        let word_columns = split_off_equal(rest, len);
        let east = &rest.get(..len).unwrap_or(beyond_east)[..len];
        Self { cpu, west: &mut west[..len], word_columns, east }
    }

    #[inline(always)]
    fn step<C: Circuit<V>>(mut self, circuit: &C, lines: usize) {
        if const { V::REGISTERS < 32 && C::ONLY_COUNTS } {
            self.step_by_pairs_of_lines(circuit);
        } else {
            self.step_by_parts(circuit, lines);
        }
    }

    #[inline(always)]
    fn step_by_parts(&mut self, circuit: &impl Circuit<V>, lines: usize) {
        for part in 0..self.cpu.parts() {
            let mut sweep = Sweep { before: self.rows(0, part), own: self.rows(1, part) };
            for line in 2..lines.min(self.east.len()) {
                if part == 0 {
                    self.prefetch(line);
                }
                let next = sweep.southward(circuit, self.rows(line, part));
                for (i, word_column) in self.word_columns.iter_mut().enumerate() {
                    self.cpu.store(&mut word_column[line - 1], part, next[i]);
                }
            }
        }
    }

    #[inline(always)]
    fn step_by_pairs_of_lines(&mut self, circuit: &impl Circuit<V>) {
        // Were the sums not hidden, the compiler would try to hold them in registers, and spill them.
        let mut sums = [[[[Lanes::ZERO; 2]; 2]; N]; 2];
        let [earlier, later] = core::hint::black_box(&mut sums);
        let (mut earlier, mut later) = (earlier, later);
        self.add_up_two_lines(0, earlier);
        // After an odd number of lines, the last pair ends with the spare line, which takes garbage.
        for pair in 1..self.east.len() / 2 {
            let mut lines = self.three_lines_from(2 * pair - 1);
            lines.add_up_two_lines(1, later);
            lines.step_first_two_lines(circuit, earlier, later);
            (earlier, later) = (later, earlier);
        }
    }

    #[inline(always)]
    fn add_up_two_lines(&mut self, first: usize, sums: &mut SumsOfTwoLines<N>) {
        for line in [0, 1] {
            self.prefetch(first + line);
            for part in 0..self.cpu.parts() {
                let words = self.read(first + line, part);
                unrolled!(for i in 0..N {
                    self.cpu.store_all(&mut sums[i][line], part, Line::paired(words, i).sum());
                });
            }
        }
    }

    /// `earlier` ends with the first line, and `later` starts with the second.
    #[inline(always)]
    fn step_first_two_lines(
        &mut self,
        circuit: &impl Circuit<V>,
        earlier: &SumsOfTwoLines<N>,
        later: &SumsOfTwoLines<N>,
    ) {
        let cpu = self.cpu;
        for part in 0..cpu.parts() {
            unrolled!(for i in 0..N {
                let word_column = &mut *self.word_columns[i];
                let [upper, lower] = cpu.load_all(word_column, part);
                // The outer two lines hold no centre, so any cells will do as their middles.
                let mut sweep = Sweep {
                    before: [Line::with_sum(upper, cpu.load_all(&earlier[i][0], part))],
                    own: [Line::with_sum(upper, cpu.load_all(&earlier[i][1], part))],
                };
                let after = Line::with_sum(lower, cpu.load_all(&later[i][0], part));
                let further = Line::with_sum(lower, cpu.load_all(&later[i][1], part));
                let [[upper], [lower]] = sweep.southward_twice(circuit, [[after], [further]]);
                cpu.store_all(word_column, part, [upper, lower]);
            });
        }
    }

    /// With constant numbers for its lines, a loop needs only one pointer for each word column.
    #[inline(always)]
    fn three_lines_from(&mut self, first: usize) -> Block<'_, V, N> {
        let lines = first..first + 3;
        Block {
            cpu: self.cpu,
            west: &mut self.west[lines.clone()],
            word_columns: self.word_columns.each_mut().map(
                #[inline(always)]
                |word_column| &mut word_column[lines.clone()],
            ),
            east: &self.east[lines],
        }
    }

    /// The cells of a line, between their neighbours in the row.
    #[inline(always)]
    fn rows(&mut self, line: usize, part: usize) -> [Line<V>; N] {
        let (west, own, east) = self.read(line, part);
        Line::along(west, own, east)
    }

    /// The cells west of a line's first word, its words, and the cells east of its last.
    #[inline(always)]
    fn read(&mut self, line: usize, part: usize) -> (V, [V; N], V) {
        let cpu = self.cpu;
        let mut own = [cpu.splat(0); N];
        unrolled!(for i in 0..N {
            own[i] = cpu.load(&self.word_columns[i][line], part);
        });
        let west = own[N - 1].previous_bits(cpu.load(&self.west[line], part));
        let east = own[0].next_bits(cpu.load(&self.east[line], part));
        cpu.store(&mut self.west[line], part, own[N - 1]);
        (west, own, east)
    }

    #[inline]
    fn prefetch(&self, line: usize) {
        for word_column in &self.word_columns {
            prefetch(word_column.as_ptr().wrapping_add(line + LINES_AHEAD));
        }
    }
}
