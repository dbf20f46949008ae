//! Whether a bounded grid is cheaper to step as a board or as tiles.
//!
//! A board pays for its whole area, and tiles only for those that are active, but more for each.
//! Each form watches for the moment when the other would be cheaper:
//!
//! - Tiles count their work. What that costs beyond a board's is added up, and they give way once
//!   the sum would have paid for the conversion. So a brief burst, such as follows a paste, does
//!   not move the cells.
//! - A board knows nothing of its activity. Now and then it is *sampled*: a few squares of it are
//!   read twice, a few generations apart, to estimate how many tiles would be active.
//!
//! The margin between the two tests keeps a grid near the break-even point in the form that it has.
//! A wrong choice costs only time. The unit of cost is one generation of 64 × 64 cells of a board.

use crate::base::geometry::Point;
use crate::engine::board::Board;
use crate::engine::tiles::{SIDE, Tile};

/// One generation of an active tile, with its share of the bookkeeping. The benchmarks' sweep chose
/// it: at 1.5, large grids moved to tiles too soon, and took up to 1.4 times a board's time.
const TILE_COST: f64 = 2.0;
/// A form is left only if it costs this many times as much as the other.
const MARGIN: f64 = 1.2;
/// A conversion costs about as much as this many generations of the board.
const CONVERSION_GENERATIONS: f64 = 32.0;
/// A board that costs less than this stays a board, since even one glider keeps a few tiles active.
const MIN_BOARD_COST: f64 = 12.0;

/// The squares in a sample.
const SAMPLES: usize = 32;
/// Reading one square twice.
const SAMPLE_COST: f64 = 30.0;
/// The share of a board's time that sampling may take.
const SAMPLING_SHARE: f64 = 0.01;
/// The fewest generations from one sample to the next.
const MIN_SPACING: u64 = 32;
/// The generations between the two readings. Like a tile, a square then counts as resting if it is
/// still or of period 2, and as active if it has any other common period. A gap of 2 would tell the
/// same, but would cost a large board an extra pass through memory.
const READING_GAP: u64 = 14;
/// The spacing doubles, at most this often, when tiles could not be had or did not last.
const MAX_DOUBLINGS: u32 = 6;

/// The state of the choice for one grid.
#[derive(Clone)]
pub(super) struct FormChoice {
    /// The columns and rows of tiles that would cover the grid.
    cols: u64,
    rows: u64,
    /// One generation of the board.
    board_cost: f64,
    /// What the tiles have lately cost beyond a board and the margin.
    loss: f64,
    /// What they have saved since the cells last moved to them.
    gain: f64,
    /// The generations until the board is next read.
    wait: u64,
    /// The digests from the first reading, while the second is awaited.
    digests: Option<[u64; SAMPLES]>,
    /// The samples taken, so that each has other squares.
    samples_taken: u64,
    doublings: u32,
    /// Whether the caller stopped the last change of form.
    pub was_change_stopped: bool,
}

impl FormChoice {
    pub fn new(cols: usize, rows: usize) -> Self {
        // A board pads its rows to whole words, unless two or more fit in one.
        let words = cols.div_ceil(SIDE) as u64;
        let padded_cols = if cols <= SIDE / 2 { cols as u64 } else { words * SIDE as u64 };
        let mut choice = Self {
            cols: words,
            rows: rows.div_ceil(SIDE) as u64,
            board_cost: padded_cols as f64 * rows as f64 / (SIDE * SIDE) as f64,
            loss: 0.0,
            gain: 0.0,
            wait: 0,
            digests: None,
            samples_taken: 0,
            doublings: 0,
            was_change_stopped: false,
        };
        choice.wait = choice.spacing();
        choice
    }

    /// Whether the grid is large enough for tiles ever to pay.
    pub fn may_use_tiles(&self) -> bool {
        self.board_cost >= MIN_BOARD_COST
    }

    /// Whether a board is cheaper than this many active tiles.
    pub fn favours_board(&self, active_tiles: f64) -> bool {
        active_tiles * TILE_COST > self.board_cost * MARGIN
    }

    /// Records that tiles took `work` steps for `generations`. Returns whether a board should take
    /// over.
    pub fn tiles_have_run(&mut self, generations: u64, work: u64) -> bool {
        let (tiles, board) = (work as f64 * TILE_COST, generations as f64 * self.board_cost);
        self.gain += board - tiles;
        self.loss = (self.loss + tiles - board * MARGIN).max(0.0);
        let conversion = CONVERSION_GENERATIONS * self.board_cost;
        if self.loss <= conversion {
            return false;
        }
        if self.gain > 2.0 * conversion {
            self.doublings = 0;
        }
        self.postpone_tiles();
        true
    }

    /// Waits longer for the next sample, after an attempt at tiles that gained nothing.
    pub fn postpone_tiles(&mut self) {
        self.doublings = MAX_DOUBLINGS.min(self.doublings + 1);
        (self.loss, self.gain, self.wait) = (0.0, 0.0, self.spacing());
    }

    /// The most generations that the board may run before [`Self::board_has_run`].
    pub fn generations_until_reading(&self) -> u64 {
        self.wait
    }

    /// Records that the board ran for `generations`. Returns whether tiles should take over.
    pub fn board_has_run(&mut self, board: &Board, generations: u64) -> bool {
        self.wait -= generations;
        if self.wait > 0 {
            return false;
        }
        let now = self.read(board);
        let Some(before) = self.digests.take() else {
            (self.digests, self.wait) = (Some(now), READING_GAP);
            return false;
        };
        self.samples_taken += 1;
        self.wait = self.spacing();
        let changed = before.iter().zip(now).filter(|&(&before, now)| before != now).count();
        let active_tiles = self.squares() as f64 * changed as f64 / self.sample_len() as f64;
        active_tiles * TILE_COST * MARGIN < self.board_cost
    }

    fn squares(&self) -> u64 {
        self.cols.saturating_mul(self.rows)
    }

    fn sample_len(&self) -> usize {
        self.squares().min(SAMPLES as u64) as usize
    }

    /// The generations from one sample to the next.
    fn spacing(&self) -> u64 {
        let generations = self.sample_len() as f64 * SAMPLE_COST / SAMPLING_SHARE / self.board_cost;
        (generations as u64).max(MIN_SPACING).next_multiple_of(MIN_SPACING) << self.doublings
    }

    /// A digest of each square of the sample.
    fn read(&self, board: &Board) -> [u64; SAMPLES] {
        let mut digests = [0; SAMPLES];
        for (index, digest) in (0..).zip(&mut digests[..self.sample_len()]) {
            let rows = Tile::of_board(board, self.key_of_sample(index));
            *digest =
                rows.words().fold(0u64, |all, row| (all.rotate_left(5) ^ row).wrapping_mul(PHI));
        }
        digests
    }

    /// A small grid is read whole. On a larger one, the multiples of the golden ratio spread the
    /// squares evenly, but not on a lattice that a regular pattern could fall between.
    fn key_of_sample(&self, index: u64) -> Point {
        let square = if self.squares() <= SAMPLES as u64 {
            index
        } else {
            let fraction = (self.samples_taken * SAMPLES as u64 + index).wrapping_mul(PHI);
            ((u128::from(fraction) * u128::from(self.squares())) >> u64::BITS) as u64
        };
        ((square % self.cols) as i64, (square / self.cols) as i64)
    }
}

/// The fractional part of the golden ratio, times 2^64.
const PHI: u64 = 0x9e37_79b9_7f4a_7c15;
