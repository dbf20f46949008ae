//! Where each cell of a board lives in memory.
//!
//! The layout keeps a cell's neighbours in the same bit of other vectors, so that a step is almost
//! all logic and hardly any shifting.
//!
//! - The board is cut into *slabs* of whole rows, each small enough to stay in a cache. A slab
//!   carries a few *ghost rows*, copies of its neighbours' nearest ones, and so can advance that
//!   many generations alone, on any thread.
//! - A slab is cut into eight *bands* of rows, one for each 64-bit lane. A *line* is the same row
//!   of all eight bands, so the cells above and below are in the previous and the next line. A
//!   spare line at either end holds the adjoining bands' rows.
//! - A line is cut into *blocks* of 256 columns, dealt out like cards to four words: column x is
//!   bit x / 4 of word x % 4. The cells to the west and east are in the previous and the next word.
//! - The blocks of the same columns lie one after another, as a *strip*. After a slab's last strip
//!   come two spare words a line, for what lies west and east of the strip being stepped.
//!
//! Bits beyond the last column, and rows beyond the ghosts, hold rubbish.

use core::ops::Range;

use crate::error::Error;
use crate::simd::Lanes;

/// Words in a block.
pub(super) const WORDS: usize = 4;
/// Columns in a block.
pub(super) const BLOCK_COLS: usize = 64 * WORDS;

/// Half of a typical second-level cache.
const SLAB_BYTES: usize = 512 << 10;
/// With fewer rows, a slab would spend too long on its ghosts.
const MIN_SLAB_ROWS: usize = 1024;

pub(super) type Block = [Lanes; WORDS];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    pub cols: usize,
    pub rows: usize,
    pub slabs: usize,
    /// Ghost rows above a slab, and as many below.
    pub ghosts: usize,
    /// Rows in a band.
    pub band: usize,
    pub strips: usize,
}

/// A row of a slab.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: usize,
    pub lane: usize,
}

impl Layout {
    pub fn new(cols: usize, rows: usize) -> Result<Self, Error> {
        let invalid = Error::Size { cols: cols as u64, rows: rows as u64 };
        let strips = cols.div_ceil(BLOCK_COLS);
        // Spare rows and mail, too, must leave every count of bytes within `isize`.
        let row_bytes = strips * (BLOCK_COLS / 8);
        let bound = rows.checked_add(64).and_then(|rows| rows.checked_mul(row_bytes));
        if rows == 0 || !bound.is_some_and(|bound| (1..isize::MAX as usize / 2).contains(&bound)) {
            return Err(invalid);
        }
        let bytes = rows * row_bytes;

        // A power of two shares out evenly among the usual numbers of threads.
        let most_slabs = 1 << (rows / MIN_SLAB_ROWS).max(1).ilog2();
        let slabs = bytes.div_ceil(SLAB_BYTES).next_power_of_two().min(most_slabs);
        // More ghosts are more work, but fewer trips to memory for a board that outgrows the cache.
        let ghosts = if slabs > 1 { 16 } else { (rows / 16).clamp(1, 8) };
        let band = (rows.div_ceil(slabs) + 2 * ghosts).div_ceil(Lanes::COUNT);
        Ok(Self { cols, rows, slabs, ghosts, band, strips })
    }

    /// Lines in a slab, the two spare ones included.
    #[inline]
    pub fn lines(&self) -> usize {
        self.band + 2
    }

    /// [`Lanes`] in a slab.
    #[inline]
    pub fn slab_len(&self) -> usize {
        (self.strips * WORDS + 2) * self.lines()
    }

    /// Words in a row, padding included.
    #[inline]
    pub fn row_words(&self) -> usize {
        self.strips * WORDS
    }

    /// The rows of the board that belong to `slab`.
    #[inline]
    pub fn rows_of(&self, slab: usize) -> Range<usize> {
        let (each, longer) = (self.rows / self.slabs, self.rows % self.slabs);
        let start = |slab: usize| slab * each + slab.min(longer);
        start(slab)..start(slab + 1)
    }

    /// Finds a row of a slab, counted from its first ghost row.
    #[inline]
    pub fn place(&self, row: usize) -> Place {
        Place { line: 1 + row % self.band, lane: row / self.band }
    }

    /// Finds a row of the board: its slab and its place there.
    #[inline]
    pub fn locate(&self, y: usize) -> (usize, Place) {
        let (each, longer) = (self.rows / self.slabs, self.rows % self.slabs);
        let slab = if y < longer * (each + 1) { y / (each + 1) } else { (y - longer) / each };
        (slab, self.place(y - self.rows_of(slab).start + self.ghosts))
    }

    /// The index in a slab of the first word of a block.
    #[inline]
    pub fn block(&self, strip: usize, line: usize) -> usize {
        (strip * self.lines() + line) * WORDS
    }

    /// One row's words of a block, as they are dealt.
    #[inline(always)]
    pub fn read(&self, slab: &[Lanes], strip: usize, place: Place) -> [u64; WORDS] {
        let block = &slab[self.block(strip, place.line)..][..WORDS];
        core::array::from_fn(|word| block[word].0[place.lane])
    }

    #[inline(always)]
    pub fn write(&self, slab: &mut [Lanes], strip: usize, place: Place, words: [u64; WORDS]) {
        let block = &mut slab[self.block(strip, place.line)..][..WORDS];
        block.iter_mut().zip(words).for_each(|(lanes, word)| lanes.0[place.lane] = word);
    }

    /// For each word of a block in `strip`, the bits that are columns of the board.
    #[inline]
    pub fn real_bits(&self, strip: usize) -> [u64; WORDS] {
        let cols = (self.cols - strip * BLOCK_COLS).min(BLOCK_COLS);
        core::array::from_fn(|word| low_bits((cols + WORDS - 1 - word) / WORDS))
    }
}

/// Finds a column: its strip, its word in a block, and its bit in that word.
#[inline]
pub(super) fn column(x: usize) -> (usize, usize, u32) {
    (x / BLOCK_COLS, x % WORDS, (x % BLOCK_COLS / WORDS) as u32)
}

#[inline]
pub(super) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// Deals out the bits of consecutive words to the words of a block.
#[inline(always)]
pub(super) fn deal(mut words: [u64; WORDS]) -> [u64; WORDS] {
    for position in (0..6).rev() {
        swap_index_bits(&mut words, position);
    }
    words
}

/// Undoes [`deal`].
#[inline(always)]
pub(super) fn gather(mut words: [u64; WORDS]) -> [u64; WORDS] {
    for position in 0..6 {
        swap_index_bits(&mut words, position);
    }
    words
}

/// Dealing rotates the binary digits of each bit's index. This is one exchange of that rotation:
/// digit `position` of the index within the word, for a digit of the word's own index.
#[inline(always)]
fn swap_index_bits(words: &mut [u64; WORDS], position: u32) {
    let (distance, partner) = (1 << position, 1 << (position % WORDS.ilog2()));
    let lower = u64::MAX / ((1 << distance) + 1);
    for i in 0..WORDS {
        if i & partner == 0 {
            let difference = (words[i] >> distance ^ words[i + partner]) & lower;
            words[i] ^= difference << distance;
            words[i + partner] ^= difference;
        }
    }
}
