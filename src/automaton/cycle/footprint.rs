//! Ruling out generations on a large board by where its few live cells are.
//!
//! Without B0, life spreads by at most one cell a generation. So if one state has a live cell at a
//! distance of d from all those of another, it cannot follow the other in fewer than d generations.
//! This does for a board what the size of the bounding box does for the plane.

use alloc::vec::Vec;

use crate::automaton::engine::Engine;
use crate::base::fallible;
use crate::model::grid::surface::Seams;
use crate::model::grid::topology::Topology;

/// Positions are rounded to squares of this side.
const SQUARE: u64 = 64;
/// On a board with a shorter side, no distance is long enough to be worth measuring.
const MIN_SIDE: usize = 1 << 10;
/// The most live cells that are listed for a footprint.
const MAX_CELLS: u128 = 1 << 14;
/// The most squares in a footprint, since a distance may compare every pair of them.
const MAX_SQUARES: usize = 1 << 10;

/// The column and the row of a square's top-left cell.
type Square = [u64; 2];

/// The squares of a board that hold live cells.
pub(super) struct Footprint {
    /// Sorted.
    squares: Vec<Square>,
    board_size: [u64; 2],
    has_plain_seams: bool,
}

impl Footprint {
    /// Gives `None` where a footprint would prove nothing or cost too much.
    pub fn of(engine: &dyn Engine) -> Option<Self> {
        let (cols, rows) = engine.grid().size()?;
        if cols.min(rows) < MIN_SIDE || engine.rule().is_born(0) || engine.population() > MAX_CELLS
        {
            return None;
        }
        let square_of = |(x, y): (i64, i64)| [x, y].map(|it| it as u64 / SQUARE * SQUARE);
        let mut squares = fallible::collect(engine.live_cells().map(square_of)).ok()?;
        squares.sort_unstable();
        squares.dedup();
        let board_size = [cols as u64, rows as u64];
        let has_plain_seams = Topology::of(engine.grid()).seams == Seams::Plain;
        (squares.len() <= MAX_SQUARES).then_some(Self { squares, board_size, has_plain_seams })
    }

    /// Life takes at least this many generations to spread from `earlier` to all of this.
    pub fn time_from(&self, earlier: &Self) -> u64 {
        let is_new = |square: &&Square| earlier.squares.binary_search(square).is_err();
        let time_to = |&to: &Square| {
            earlier.squares.iter().map(|&from| self.distance(from, to)).min().unwrap_or(u64::MAX)
        };
        self.squares.iter().filter(is_new).map(time_to).max().unwrap_or(0)
    }

    /// No way between cells of the two squares is shorter.
    fn distance(&self, from: Square, to: Square) -> u64 {
        let apart = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
        if self.has_plain_seams {
            let [x, y] = [0, 1].map(|axis| apart[axis].min(self.board_size[axis] - apart[axis]));
            return x.max(y).saturating_sub(SQUARE);
        }
        // However the edges are joined, a way stays on the board, or leads to one and comes from one.
        let direct = apart[0].max(apart[1]).saturating_sub(SQUARE);
        direct.min(self.distance_to_edge(from) + self.distance_to_edge(to))
    }

    fn distance_to_edge(&self, [x, y]: Square) -> u64 {
        let [cols, rows] = self.board_size;
        x.min(y).min(cols.saturating_sub(x + SQUARE)).min(rows.saturating_sub(y + SQUARE))
    }
}
