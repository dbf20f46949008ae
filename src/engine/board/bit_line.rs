//! A row or a column taken out of a board, with its cells in order.

use alloc::vec::Vec;
use core::ops::Range;

use super::layout::low_bits;
use crate::base::error::Error;
use crate::base::fallible::filled;
use crate::kernel::circuit::Line;
use crate::kernel::simd::{Cpu, Lanes, Vector};

/// Cells in a [`Lanes`].
pub(super) const CHUNK: usize = 64 * Lanes::COUNT;

/// Cell i is bit i % 64 of word i / 64. A spare chunk at either end holds the cells just beyond,
/// and lets any cell be read with the 63 before or after it.
#[derive(Clone)]
pub(super) struct BitLine(Vec<Lanes>);

impl BitLine {
    pub fn new(len: usize) -> Result<Self, Error> {
        filled(Lanes::ZERO, Self::memory_for(len) / size_of::<Lanes>()).map(Self)
    }

    pub fn memory_for(len: usize) -> usize {
        (len.div_ceil(CHUNK) + 2) * size_of::<Lanes>()
    }

    /// Cells 64 × `word` and up.
    #[inline(always)]
    pub fn word(&self, word: isize) -> u64 {
        let index = Lanes::COUNT.wrapping_add_signed(word);
        self.0[index / Lanes::COUNT].0[index % Lanes::COUNT]
    }

    #[inline(always)]
    pub fn word_mut(&mut self, word: isize) -> &mut u64 {
        let index = Lanes::COUNT.wrapping_add_signed(word);
        &mut self.0[index / Lanes::COUNT].0[index % Lanes::COUNT]
    }

    /// The 64 cells from `at` on.
    #[inline(always)]
    pub fn get(&self, at: isize) -> u64 {
        let (word, bit) = (at >> 6, at & 63);
        self.word(word) >> bit | self.word(word + 1) << 1 << (63 - bit)
    }

    /// Sets up to 64 cells from the low bits of `cells`.
    #[inline(always)]
    pub fn set(&mut self, at: isize, count: usize, cells: u64) {
        let (word, bit, mask) = (at >> 6, at & 63, low_bits(count));
        let blend = |to: &mut u64, mask: u64, cells: u64| *to = *to & !mask | cells & mask;
        blend(self.word_mut(word), mask << bit, cells << bit);
        if bit as usize + count > 64 {
            blend(self.word_mut(word + 1), mask >> (64 - bit), cells >> (64 - bit));
        }
    }

    /// Fills `range` with the cells of `from`, reading from `first` on, forwards or backwards.
    #[inline(always)]
    pub fn copy(&mut self, range: Range<isize>, from: &Self, first: isize, backwards: bool) {
        let mut at = range.start;
        while at < range.end {
            // Up to the end of a word, so that most writes are of whole ones.
            let (done, count) = (at - range.start, (64 - (at & 63)).min(range.end - at));
            let cells = match backwards {
                true => from.get(first - done - 63).reverse_bits(),
                false => from.get(first + done),
            };
            self.set(at, count as usize, cells);
            at += count;
        }
    }

    /// One part of a chunk's cells, each between the one before and the one after it.
    #[inline(always)]
    pub fn line<V: Vector>(&self, cpu: Cpu<V>, chunk: usize, part: usize) -> Line<V> {
        let (before, own, after) = (&self.0[chunk], &self.0[chunk + 1], &self.0[chunk + 2]);
        let cells = cpu.load(own, part);
        let previous = cells.previous_bits(cpu.previous_lanes_in(before, own, part));
        Line::new(previous, cells, cells.next_bits(cpu.next_lanes_in(own, after, part)))
    }

    #[inline(always)]
    pub fn chunk_mut(&mut self, chunk: usize) -> &mut Lanes {
        &mut self.0[chunk + 1]
    }
}
