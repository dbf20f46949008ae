//! Converting between a grid's coordinates and those of its tiles, which always run vertically.

use crate::base::geometry::{Point, Rect};
use crate::engine::tiles::{LEVEL, SIDE, Tile, Tiles};
use crate::model::grid::Grid;
use crate::model::grid::topology::{Axis, Topology};
use crate::model::rule::Rule;

/// The two sides of a tube or a strip.
#[derive(Clone, Copy)]
pub(super) struct TubeSides {
    pub cols: i64,
    pub wraps: bool,
}

impl TubeSides {
    pub fn of(tiles: &Tiles) -> Self {
        let across = tiles.topology().x;
        Self { cols: across.len().unwrap_or(0), wraps: matches!(across, Axis::Wrapped(_)) }
    }

    pub fn topology(self) -> Topology {
        let x = if self.wraps { Axis::Wrapped(self.cols) } else { Axis::Walled(self.cols) };
        Topology { x, ..Topology::PLANE }
    }

    /// The width in cells of the tiles in column `i`.
    pub fn width(self, i: i64) -> u32 {
        (self.cols - (i << LEVEL)).min(SIDE as i64) as u32
    }
}

/// The direction in which a tube or a strip is infinite. Each of its conversions is its own
/// inverse.
#[derive(Clone, Copy)]
pub(super) enum LongAxis {
    /// The tiles hold the grid as it is.
    Vertical,
    /// The tiles hold the grid transposed.
    Horizontal,
}

impl LongAxis {
    /// The long axis of a tube or a strip, and the left and right edges of its tiles. It is `None`
    /// for any other grid.
    pub fn of(grid: Grid) -> Option<(Self, TubeSides)> {
        let (long_axis, across) = match Topology::of(grid) {
            Topology { x, y: Axis::Unbounded, .. } => (Self::Vertical, x),
            Topology { x: Axis::Unbounded, y, .. } => (Self::Horizontal, y),
            _ => return None,
        };
        match across {
            Axis::Wrapped(cols) => Some((long_axis, TubeSides { cols, wraps: true })),
            Axis::Walled(cols) => Some((long_axis, TubeSides { cols, wraps: false })),
            Axis::Unbounded => None,
        }
    }

    /// Converts a cell, or the key of a tile.
    pub fn cell(self, (x, y): Point) -> Point {
        match self {
            Self::Vertical => (x, y),
            Self::Horizontal => (y, x),
        }
    }

    pub fn rect(self, rect: Rect) -> Rect {
        match self {
            Self::Vertical => rect,
            Self::Horizontal => Rect { x: rect.y, y: rect.x, cols: rect.rows, rows: rect.cols },
        }
    }

    pub fn tile(self, tile: &Tile) -> Tile {
        match self {
            Self::Vertical => *tile,
            Self::Horizontal => tile.transposed(),
        }
    }

    pub fn rule(self, rule: Rule) -> Rule {
        match self {
            Self::Vertical => rule,
            Self::Horizontal => rule.transposed(),
        }
    }
}
