//! Where each cell of a board lives in memory.
//!
//! With one bit a cell, the logic of a step is cheap, and the cost lies in bringing each cell's
//! neighbours to the same bit of some register. So the layout puts them there to begin with.
//!
//! # Rows
//!
//! A large board is cut into *slabs* of whole rows, which threads can share. A slab carries copies
//! of its neighbours' nearest rows, its *ghost rows*, and so can advance that many generations
//! alone while it is in the cache. A board that is one slab needs none.
//!
//! A slab is cut into eight *bands* of rows, one for each 64-bit lane of a vector. A *line* is the
//! same row of all eight bands, so the cells above and below are in the previous and the next line.
//! A spare line at either end is filled, before each generation, from the adjoining bands. With 23
//! rows:
//!
//! ```text
//!              lane 0    1    2    3    4    5    6    7
//! spare line 0    (22)  (2)  (5)  (8) (11) (14) (17) (20)
//!       line 1      0    3    6    9   12   15   18   21
//!       line 2      1    4    7   10   13   16   19   22
//!       line 3      2    5    8   11   14   17   20   (0)   <- what lies below the last row
//! spare line 4     (3)  (6)  (9) (12) (15) (18) (21)    .
//! ```
//!
//! A tall board of up to 32 columns is *folded*: each lane holds several bands side by side.
//!
//! # Columns
//!
//! A row is cut into *blocks* of 256 columns, each *interleaved* over four words: column x goes to
//! word x % 4. The cells to the west and east are then in the previous and the next word, and only
//! the outer two words need a shift:
//!
//! ```text
//!          bit 0   1   2  ...   63
//! word 0       0   4   8  ...  252
//! word 1       1   5   9  ...  253
//! word 2       2   6  10  ...  254
//! word 3       3   7  11  ...  255
//! ```
//!
//! What is left over is kept in *plain* words of 64 columns in order, so that little is padding.
//!
//! # In memory
//!
//! A *word column* is one word of every line in turn: it is what the inner loop runs down. A slab
//! is its word columns from west to east, then two spare ones for that loop's own use. With 300
//! columns:
//!
//! ```text
//! | word 0 | word 1 | word 2 | word 3 | word 4 | spare | spare |
//! '--- an interleaved block, 0..256 --'-plain--'
//! ```
//!
//! A *narrow* board, of up to three plain words, is stored line by line instead, and needs no spare
//! word columns.
//!
//! Bits beyond the last column, and rows beyond the ghosts, hold garbage.

use core::ops::Range;

use super::interleave::{WORDS, deinterleave};
use crate::base::error::Error;
use crate::kernel::simd::Lanes;

/// Columns in a block.
pub(super) const BLOCK_COLS: usize = 64 * WORDS;
const SPARE_WORD_COLUMNS: usize = 2;
const MAX_NARROW_WORDS: usize = 3;

/// Half of a typical second-level cache.
const SLAB_BYTES: usize = 512 << 10;
/// With fewer rows, a slab would spend too much of its time on its ghost rows.
pub(super) const MIN_SLAB_ROWS: usize = 1024;
/// More ghost rows are more work, but fewer trips to memory for a board that outgrows the cache.
const GHOSTS: usize = 16;
/// With fewer lines, a generation waits for the one before, and folding would gain nothing.
const MIN_FOLDED_LINES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BoardLayout {
    pub cols: usize,
    pub rows: usize,
    pub slabs: usize,
    /// Ghost rows above a slab, and as many below.
    pub ghosts: usize,
    /// Rows in a band.
    pub height: usize,
    /// Bands in a lane.
    pub folds: usize,
    /// Words in a row, padding included.
    pub words: usize,
    /// The blocks that are interleaved. Any words after theirs are plain.
    pub interleaved: usize,
}

/// Where a row is in its slab.
#[derive(Clone, Copy)]
pub(super) struct RowPlace {
    pub line: usize,
    pub lane: usize,
    /// The bit at which its band starts, which is 0 unless the board is folded.
    pub shift: u32,
}

/// Where a row is in the board: the index at which its slab starts, and its place there.
pub(super) type BoardRow = (usize, RowPlace);

/// The rows of the board that share a line, each with its place.
#[derive(Clone, Copy)]
pub(super) struct LineRows {
    y: usize,
    end: usize,
    place: RowPlace,
    height: usize,
    band_bits: u32,
    /// The bits of a lane that its bands take.
    lane_bits: u32,
}

impl LineRows {
    #[inline]
    pub fn line(&self) -> usize {
        self.place.line
    }

    #[inline]
    fn next_band(&mut self) {
        self.place.shift += self.band_bits;
        if self.place.shift == self.lane_bits {
            (self.place.lane, self.place.shift) = (self.place.lane + 1, 0);
        }
    }

    /// Visits each row's number, lane and shift.
    #[inline(always)]
    pub fn for_each(mut self, mut visit: impl FnMut(usize, usize, u32)) {
        if self.band_bits == 64 {
            while self.y < self.end {
                visit(self.y, self.place.lane % Lanes::COUNT, 0);
                (self.y, self.place.lane) = (self.y + self.height, self.place.lane + 1);
            }
        }
        while self.y < self.end {
            visit(self.y, self.place.lane % Lanes::COUNT, self.place.shift);
            self.y += self.height;
            self.next_band();
        }
    }
}

/// Where one word of every line is in a slab.
#[derive(Clone, Copy)]
pub(super) struct WordPlace {
    first: usize,
    spacing: usize,
}

impl WordPlace {
    #[inline]
    pub fn index(self, line: usize) -> usize {
        self.first + line * self.spacing
    }
}

impl BoardLayout {
    pub fn new(cols: usize, rows: usize) -> Result<Self, Error> {
        let words = match cols.div_ceil(64) {
            // One interleaved block is faster than three plain words.
            words if words > MAX_NARROW_WORDS && words % WORDS == WORDS - 1 => words + 1,
            words => words,
        };
        // Spare rows and word columns, too, must leave every count of bytes within `isize`.
        let padded = rows.checked_add(64).and_then(|rows| rows.checked_mul(8 * words));
        if cols == 0 || rows == 0 || padded.is_none_or(|bytes| bytes >= isize::MAX as usize / 4) {
            return Err(Error::Size { cols: cols as u64, rows: rows as u64 });
        }
        let folds = (64 / cols).min(rows.div_ceil(Lanes::COUNT * MIN_FOLDED_LINES)).max(1);
        let bytes = rows / folds * words * 8;

        // A power of two shares out evenly among the usual numbers of threads.
        let max_slabs = 1 << (rows / MIN_SLAB_ROWS).max(1).ilog2();
        let slabs = bytes.div_ceil(SLAB_BYTES).next_power_of_two().min(max_slabs);
        let ghosts = if slabs > 1 { GHOSTS } else { 0 };
        let height = (rows.div_ceil(slabs) + 2 * ghosts).div_ceil(Lanes::COUNT * folds);
        Ok(Self { cols, rows, slabs, ghosts, height, folds, words, interleaved: words / WORDS })
    }

    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.words <= MAX_NARROW_WORDS
    }

    /// Lines in a slab, the two spare ones included.
    #[inline]
    pub fn lines(&self) -> usize {
        self.height + 2
    }

    /// [`Lanes`] from one word column to the next. It is even, so that lines can be taken in pairs.
    #[inline]
    pub fn word_column_len(&self) -> usize {
        self.lines().next_multiple_of(2)
    }

    /// [`Lanes`] in a slab.
    #[inline]
    pub fn slab_len(&self) -> usize {
        if self.is_narrow() {
            self.words * self.lines()
        } else {
            (self.words + SPARE_WORD_COLUMNS) * self.word_column_len()
        }
    }

    /// Blocks in a row, with any plain words counted as one more.
    #[inline]
    pub fn blocks(&self) -> usize {
        self.words.div_ceil(WORDS)
    }

    /// The bits of a lane that one band takes.
    #[inline]
    pub fn band_bits(&self) -> usize {
        if self.folds > 1 { self.cols } else { 64 }
    }

    /// The rows of the board that belong to `slab`.
    #[inline]
    pub fn rows_of(&self, slab: usize) -> Range<usize> {
        let (each, longer) = self.rows_in_slabs();
        let start = |slab: usize| slab * each + slab.min(longer);
        start(slab)..start(slab + 1)
    }

    /// The rows in a slab, and how many of the first slabs have one more.
    #[inline]
    fn rows_in_slabs(&self) -> (usize, usize) {
        (self.rows >> self.slabs.trailing_zeros(), self.rows & (self.slabs - 1))
    }

    /// Finds a row of a slab, counted from its first ghost row.
    #[inline]
    pub fn place(&self, row: usize) -> RowPlace {
        let (band, line) = (row / self.height, 1 + row % self.height);
        if self.folds == 1 {
            return RowPlace { line, lane: band, shift: 0 };
        }
        RowPlace { line, lane: band / self.folds, shift: (band % self.folds * self.cols) as u32 }
    }

    /// The slab that a row of the board belongs to.
    #[inline]
    fn slab_of(&self, y: usize) -> usize {
        match self.rows_in_slabs() {
            _ if self.slabs == 1 => 0,
            (each, longer) if y < longer * (each + 1) => y / (each + 1),
            (each, longer) => (y - longer) / each,
        }
    }

    /// Finds a row of the board.
    #[inline]
    pub fn row(&self, y: usize) -> BoardRow {
        let slab = self.slab_of(y);
        (slab * self.slab_len(), self.place(y - self.rows_of(slab).start + self.ghosts))
    }

    /// How many rows of the board from `y` on lie in consecutive lines of one band.
    #[inline]
    pub fn rows_left_in_band(&self, y: usize) -> usize {
        (self.rows_of(self.slab_of(y)).end - y).min(self.height + 1 - self.row(y).1.line)
    }

    /// Visits each line that holds any of `ys`, with the index at which its slab starts.
    #[inline(always)]
    pub fn each_line(&self, ys: Range<usize>, mut visit: impl FnMut(usize, LineRows)) {
        let mut top = ys.start;
        while top < ys.end {
            let end = self.rows_of(self.slab_of(top)).end.min(ys.end);
            let (start, place) = self.row(top);
            let (height, band_bits) = (self.height, self.band_bits() as u32);
            let lane_bits = self.folds as u32 * band_bits;
            let mut rows = LineRows { y: top, end, place, height, band_bits, lane_bits };
            for _ in 0..height.min(end - top) {
                visit(start, rows);
                (rows.y, rows.place.line) = (rows.y + 1, rows.place.line + 1);
                if rows.place.line > height {
                    rows.place.line = 1;
                    rows.next_band();
                }
            }
            top = end;
        }
    }

    /// Finds a word of the rows.
    #[inline]
    pub fn word(&self, word: usize) -> WordPlace {
        if self.is_narrow() {
            WordPlace { first: word, spacing: self.words }
        } else {
            WordPlace { first: word * self.word_column_len(), spacing: 1 }
        }
    }

    /// The indices of an interleaved block's words, in a line of the slab that starts at `start`.
    #[inline]
    pub fn block(&self, block: usize, start: usize, line: usize) -> [usize; WORDS] {
        core::array::from_fn(|i| start + self.word(block * WORDS + i).index(line))
    }

    /// Finds a column: its word, and its bit from the start of its band.
    #[inline]
    pub fn column(&self, x: usize) -> (usize, u32) {
        if x / BLOCK_COLS < self.interleaved {
            (x / BLOCK_COLS * WORDS + x % WORDS, (x % BLOCK_COLS / WORDS) as u32)
        } else {
            (x / 64, (x % 64) as u32)
        }
    }

    /// One row's words of a block, as they are stored.
    #[inline(always)]
    pub fn read(&self, slab: &[Lanes], block: usize, place: RowPlace) -> [u64; WORDS] {
        let mut words = [0; WORDS];
        for (word, number) in words.iter_mut().zip(block * WORDS..self.words) {
            *word = self.read_word(slab, number, place);
        }
        words
    }

    /// Undoes [`BoardLayout::read`].
    #[inline(always)]
    pub fn write(&self, slab: &mut [Lanes], block: usize, place: RowPlace, words: [u64; WORDS]) {
        for (word, number) in words.into_iter().zip(block * WORDS..self.words) {
            self.write_word(slab, number, place, word);
        }
    }

    /// One word of a row, as it is stored.
    #[inline(always)]
    pub fn read_word(&self, slab: &[Lanes], word: usize, place: RowPlace) -> u64 {
        slab[self.word(word).index(place.line)].0[place.lane] >> place.shift
    }

    /// Undoes [`BoardLayout::read_word`].
    #[inline(always)]
    pub fn write_word(&self, slab: &mut [Lanes], word: usize, place: RowPlace, bits: u64) {
        let band = low_bits(self.band_bits()) << place.shift;
        let lane = &mut slab[self.word(word).index(place.line)].0[place.lane];
        *lane = *lane & !band | bits << place.shift & band;
    }

    /// One row's cells of a block, in the order of their columns and with no garbage.
    #[inline(always)]
    pub fn read_cells(
        &self,
        cells: &[Lanes],
        block: usize,
        (start, place): BoardRow,
    ) -> [u64; WORDS] {
        let stored = self.read(&cells[start..], block, place);
        let mut words = if block < self.interleaved { deinterleave(stored) } else { stored };
        if (block + 1) * BLOCK_COLS > self.cols {
            for (i, word) in words.iter_mut().enumerate() {
                *word &= low_bits(self.cols.saturating_sub(block * BLOCK_COLS + 64 * i));
            }
        }
        words
    }

    /// The bits of a word that are columns of the board, in any band.
    #[inline]
    pub fn real_columns(&self, word: usize) -> u64 {
        if self.folds > 1 {
            u64::MAX
        } else if word < self.interleaved * WORDS {
            let cols = self.cols - word / WORDS * BLOCK_COLS;
            low_bits(cols.saturating_sub(word % WORDS).div_ceil(WORDS))
        } else {
            low_bits(self.cols - 64 * word)
        }
    }

    /// The lines of a slab in three runs, each with the bits that are rows of the board.
    pub fn real_rows(&self, slab: usize) -> [(Range<usize>, Lanes); 3] {
        let (first, end) = (self.ghosts, self.ghosts + self.rows_of(slab).len());
        let (a, b) = (first % self.height, end % self.height);
        let (above_first, above_end) = (first / self.height, end / self.height);
        [0..a.min(b), a.min(b)..a.max(b), a.max(b)..self.height].map(|depths| {
            if depths.is_empty() {
                return (depths, Lanes::ZERO);
            }
            let first = above_first + usize::from(depths.start < a);
            let end = above_end + usize::from(depths.start < b);
            let mask = Lanes(core::array::from_fn(|lane| {
                let bits_before = |band: usize| {
                    low_bits(
                        band.saturating_sub(lane * self.folds).min(self.folds) * self.band_bits(),
                    )
                };
                bits_before(end) & !bits_before(first)
            }));
            (depths.start + 1..depths.end + 1, mask)
        })
    }
}

#[inline]
pub(super) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
