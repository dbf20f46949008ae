//! Noticing that a board repeats while it advances, by Brent's algorithm.
//!
//! The board is compared with an earlier copy of itself, which is replaced after twice as many
//! comparisons each time. Two things depart from the textbook:
//!
//! 1. A comparison costs about as much as a step, so there is only one in each *interval* of a few
//!    hundred generations. The period that is found is therefore a multiple of the least one.
//! 2. On a torus, cells that come back elsewhere are a repeat too. A glider on 1000 × 999 cells
//!    does that every 4 generations, but takes 4 million to come back to its place. The torus may
//!    have a shifted seam, but not a twisted one, beyond which the cells would move in another
//!    direction.

use crate::base::error::Error;
use crate::base::fallible::filled;
use crate::base::geometry::Point;
use crate::engine::board::Board;
use crate::model::grid::topology::Topology;

/// The shortest interval. The common periods divide it.
const MIN_INTERVAL: u64 = 240;
/// A board of fewer bytes has longer intervals, to cover the fixed cost of starting each.
const SMALL_BOARD: usize = 16 << 10;
/// An advance of fewer intervals is not worth a copy of the board.
const MIN_INTERVALS: u64 = 8;
/// Looking for the cells in another place costs more than a plain comparison. So it is done only
/// for the first comparisons with each copy: one in this many of them, and at least one.
const MOVE_SPACING: u64 = 8;
/// The most such searches with one copy.
const MAX_MOVE_SEARCHES: u64 = 64;

/// A board's cycle: its cells come back every `period` generations from now on.
#[derive(Clone, Copy)]
pub(super) struct Repetition {
    pub period: u64,
    /// How far right and down they move around a torus each time.
    shift: Point,
}

impl Repetition {
    /// Advances the board by whole periods without stepping it. If it fails, nothing has changed.
    pub fn jump(self, board: &mut Board, periods: u64) -> Result<(), Error> {
        let torus = Topology::of(board.grid());
        // This is `periods` times the shift, by doubling and adding. Each sum is wrapped onto the
        // torus, so none can overflow.
        let shift = (0..u64::BITS).rev().fold((0, 0), |total, bit| {
            let doubled = moved(torus, total, total);
            if periods >> bit & 1 == 1 { moved(torus, doubled, self.shift) } else { doubled }
        });
        if shift == (0, 0) {
            return Ok(());
        }
        let before = board.try_clone()?;
        board.clear();
        shifted_cells(&before, shift).try_for_each(|(x, y)| board.set(x, y, true))
    }

    /// If the cells move, a number of generations after which they are back in their place.
    pub fn round_trip(self, board: &Board) -> Option<u64> {
        // The shifts of a torus form a group with one element for each cell. So by Lagrange's
        // theorem, any shift repeated that many times leads back.
        let cells = (board.cols() as u64).checked_mul(board.rows() as u64)?;
        self.period.checked_mul(cells).filter(|_| self.shift != (0, 0))
    }
}

/// Looks for a [`Repetition`] during one advance.
pub(super) struct BoardCycleDetector {
    /// The generations from one call of [`BoardCycleDetector::check`] to the next.
    pub interval: u64,
    copy: Board,
    /// How many comparisons have been made with this copy.
    age: u64,
    /// The age at which the copy is replaced.
    lifetime: u64,
}

impl BoardCycleDetector {
    /// Gives `None` if an advance by `generations` is too short, or the memory cannot be had.
    pub fn start(board: &Board, generations: u64) -> Option<Self> {
        if generations < MIN_INTERVALS * MIN_INTERVAL {
            return None;
        }
        let interval = MIN_INTERVAL << (SMALL_BOARD / board.memory()).clamp(1, 16).ilog2();
        if generations < MIN_INTERVALS * interval {
            return None;
        }
        Some(Self { interval, copy: board.try_clone().ok()?, age: 0, lifetime: 1 })
    }

    /// Compares the board after another interval.
    pub fn check(&mut self, board: &Board) -> Option<Repetition> {
        self.age += 1;
        let period = self.age * self.interval;
        if *board == self.copy {
            return Some(Repetition { period, shift: (0, 0) });
        }
        if self.age <= (self.lifetime / MOVE_SPACING).clamp(1, MAX_MOVE_SEARCHES)
            && let Some(shift) = shift_between(&self.copy, board)
        {
            return Some(Repetition { period, shift });
        }
        if self.age == self.lifetime {
            self.copy.restore(board);
            (self.age, self.lifetime) = (0, 2 * self.lifetime);
        }
        None
    }
}

/// A move around the torus that takes the cells of `before` to those of `after`. It tries only the
/// one that lines up their bounding boxes, so it may miss one, which only costs a jump.
fn shift_between(before: &Board, after: &Board) -> Option<Point> {
    let torus = Topology::of(before.grid());
    if !torus.is_torus() || before.population() != after.population() {
        return None;
    }
    let (from, to) = (corner(before).ok()?, corner(after).ok()?);
    let shift = moved(torus, to, (-from.0, -from.1));
    let is_match = shift != (0, 0) && shifted_cells(before, shift).all(|(x, y)| after.get(x, y));
    is_match.then_some(shift)
}

fn moved(torus: Topology, (x, y): Point, (dx, dy): Point) -> Point {
    torus.resolve((x + dx, y + dy)).unwrap_or((x, y))
}

fn shifted_cells(board: &Board, shift: Point) -> impl Iterator<Item = (usize, usize)> {
    let torus = Topology::of(board.grid());
    let cells = board.live_cells().map(move |(x, y)| moved(torus, (x as i64, y as i64), shift));
    cells.map(|(x, y)| (x as usize, y as usize))
}

/// The top left of the smallest box around the cells, which may cross the seams.
fn corner(board: &Board) -> Result<Point, Error> {
    let mut row = filled(0, board.cols().div_ceil(64))?;
    let mut live_cols = filled(0, row.len())?;
    let y = end_of_widest_gap(board.rows(), |y| {
        board.read_row(y, &mut row);
        live_cols.iter_mut().zip(&row).for_each(|(all, word)| *all |= word);
        row.iter().any(|&word| word != 0)
    });
    let x = end_of_widest_gap(board.cols(), |x| live_cols[x / 64] >> (x % 64) & 1 == 1);
    Ok((x as i64, y as i64))
}

/// Among `len` rows or columns that wrap around, the occupied one that follows the longest run of
/// empty ones.
fn end_of_widest_gap(len: usize, mut is_occupied: impl FnMut(usize) -> bool) -> usize {
    let mut occupied = (0..len).filter(|&line| is_occupied(line));
    let Some(first) = occupied.next() else { return 0 };
    let (mut last, mut widest, mut end) = (first, 0, first);
    for line in occupied {
        if line - last > widest {
            (widest, end) = (line - last, line);
        }
        last = line;
    }
    if first + len - last >= widest { first } else { end }
}
