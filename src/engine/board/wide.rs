//! The inner loop of a board that is not narrow. See [`super::layout`] for the terms.
//!
//! ```text
//! for each generation:
//!     fill the spare lines of each word column, and what lies beyond the first and last columns
//!     for each word column, from west to east:
//!         run down it in place, leaving its old words behind for the next word column
//! ```
//!
//! With 32 registers a block's four word columns run down together. With 16 they would spill, so
//! they go one after another, two lines at a time, and read their neighbours from memory.

use super::interleave::WORDS;
use super::join::SlabEdges;
use super::layout::BoardLayout;
use crate::kernel::circuit::{Circuit, LONG_CIRCUIT, Line, Step, Sweep};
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
        let lines = layout.lines();
        let (cells, spare) = slab.split_at_mut(layout.words * lines);
        let (beyond_east, spare) = spare.split_at_mut(lines);
        let (west, first) = spare.split_at_mut(lines);
        let mut old = OldWords { west, first };

        for _ in 0..generations {
            let (all, west, east) = (&mut *cells, &mut *old.west, &mut *beyond_east);
            compiled_once!(cpu, {
                let mut rest = &mut *all;
                while let Some(word_column) = rest.split_off_mut(..lines) {
                    edges.fill_spare_lines(cpu, layout, word_column.as_chunks_mut::<1>().0);
                }
                join_sides(cpu, layout, edges.sides_wrap, all, west, east);
            });

            let mut rest = &mut *cells;
            for _ in 0..layout.interleaved {
                let mut block = Block::<V, WORDS>::split_off(cpu, &mut rest, beyond_east);
                if const { V::REGISTERS >= 32 } {
                    block.pass::<WORDS, C>(circuit, 0, &mut old);
                } else {
                    block.pass::<1, C>(circuit, 0, &mut old);
                    block.pass::<1, C>(circuit, 1, &mut old);
                    block.pass::<1, C>(circuit, 2, &mut old);
                    block.pass::<1, C>(circuit, 3, &mut old);
                }
            }
            while !rest.is_empty() {
                Block::<V, 1>::split_off(cpu, &mut rest, beyond_east)
                    .pass::<1, C>(circuit, 0, &mut old);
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

/// Words that have been overwritten but are still needed as neighbours, one of each for every line.
struct OldWords<'a> {
    /// The word column before the ones being stepped.
    west: &'a mut [Lanes],
    /// While a block's word columns go one at a time, the first, which the second and the last both
    /// need.
    first: &'a mut [Lanes],
}

/// The `N` word columns of an interleaved block, or the one of a plain word.
struct Block<'a, V, const N: usize> {
    cpu: Cpu<V>,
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
        beyond_east: &'a [Lanes],
    ) -> Self {
        let lines = beyond_east.len();
        let word_columns = split_off_equal(rest, lines);
        Self { cpu, word_columns, east: &rest.get(..lines).unwrap_or(beyond_east)[..lines] }
    }

    /// Steps `M` of the word columns, from number `start` on.
    #[inline(always)]
    fn pass<const M: usize, C: Circuit<V>>(
        &mut self,
        circuit: &C,
        start: usize,
        old: &mut OldWords,
    ) {
        let lines = self.east.len();
        let old = &mut OldWords { west: &mut old.west[..lines], first: &mut old.first[..lines] };
        for part in 0..self.cpu.parts() {
            let before = self.read::<M>(0, start, part, old);
            let mut sweep = Sweep { before, own: self.read(1, start, part, old) };
            let mut line = 2;
            while const { M == 1 && C::GATES < LONG_CIRCUIT } && line < lines - 1 {
                let after =
                    [self.read(line, start, part, old), self.read(line + 1, start, part, old)];
                if part == 0 {
                    let in_next_block =
                        self.word_columns[start].as_ptr().wrapping_add(N * lines + line);
                    (0..2).for_each(|i| prefetch(in_next_block.wrapping_add(i)));
                }
                let [upper, lower] = sweep.southward_twice(circuit, after);
                self.write(line - 1, start, part, upper);
                self.write(line, start, part, lower);
                line += 2;
            }
            for line in line..lines {
                if part == 0 {
                    for word_column in &self.word_columns {
                        prefetch(word_column.as_ptr().wrapping_add(line + LINES_AHEAD));
                    }
                }
                let next = sweep.southward(circuit, self.read(line, start, part, old));
                self.write(line - 1, start, part, next);
            }
        }
    }

    /// Those word columns' cells in a line, between their neighbours in the row. The last is set
    /// aside.
    #[inline(always)]
    fn read<const M: usize>(
        &self,
        line: usize,
        start: usize,
        part: usize,
        old: &mut OldWords,
    ) -> [Line<V>; M] {
        let (cpu, word_columns, is_last) = (self.cpu, &self.word_columns, start + M == N);
        let mut own = [cpu.splat(0); M];
        for (word, word_column) in own.iter_mut().zip(&word_columns[start..]) {
            *word = cpu.load(&word_column[line], part);
        }
        let west = match start {
            0 => cpu
                .load(&word_columns[N - 1][line], part)
                .previous_bits(cpu.load(&old.west[line], part)),
            1 => cpu.load(&old.first[line], part),
            _ => cpu.load(&old.west[line], part),
        };
        let east = if is_last {
            let first = if start == 0 { own[0] } else { cpu.load(&old.first[line], part) };
            first.next_bits(cpu.load(&self.east[line], part))
        } else {
            cpu.load(&word_columns[start + M][line], part)
        };
        let aside = if start == 0 && !is_last { &mut old.first[line] } else { &mut old.west[line] };
        cpu.store(aside, part, own[M - 1]);
        Line::along(west, own, east)
    }

    #[inline]
    fn write<const M: usize>(&mut self, line: usize, start: usize, part: usize, words: [V; M]) {
        for (word_column, word) in self.word_columns[start..].iter_mut().zip(words) {
            self.cpu.store(&mut word_column[line], part, word);
        }
    }
}
