//! What lies to the left and the right of the tiles: nothing but more of them, or the edges of a
//! tube or a strip. Up and down they always go on.
//!
//! A bounded width starts at column 0, so only the last column of tiles can be narrower than 64
//! cells. Its other bits stay dead, and on a tube the first tiles are its eastern neighbours:
//!
//! ```text
//!    0            64           128  150
//!    +------------+------------+----+- - - -+
//! -> |   tile 0   |   tile 1   | 2  | dead  :
//! |  +------------+------------+----+- - - -+
//! +---------------------------------+
//! ```

use super::tile::{LEVEL, SIDE};

/// The columns of tiles that there are. It is a type, so that the plane pays nothing for edges.
pub(crate) trait Sides: Copy {
    /// Whether every tile is 64 cells wide.
    const ALL_WHOLE: bool;

    /// The column of tiles that is `step` to the right of column `i`, for a step of −1, 0 or 1.
    /// There is none beyond a dead edge.
    fn beside(self, i: i64, step: i64) -> Option<i64>;

    /// The width in cells of the tiles in column `i`.
    fn width(self, i: i64) -> u32;
}

/// The plane, which has no sides.
#[derive(Clone, Copy)]
pub(crate) struct NoSides;

impl Sides for NoSides {
    const ALL_WHOLE: bool = true;

    #[inline(always)]
    fn beside(self, i: i64, step: i64) -> Option<i64> {
        Some(i + step)
    }

    #[inline(always)]
    fn width(self, _: i64) -> u32 {
        SIDE as u32
    }
}

/// The two sides of a tube or a strip.
#[derive(Clone, Copy)]
pub(crate) struct TubeSides {
    /// The width in cells: at least 1.
    pub cols: i64,
    pub wraps: bool,
}

impl TubeSides {
    #[inline(always)]
    fn last(self) -> i64 {
        (self.cols - 1) >> LEVEL
    }
}

impl Sides for TubeSides {
    const ALL_WHOLE: bool = false;

    #[inline(always)]
    fn beside(self, i: i64, step: i64) -> Option<i64> {
        match i + step {
            ..0 => self.wraps.then_some(self.last()),
            next if next > self.last() => self.wraps.then_some(0),
            next => Some(next),
        }
    }

    #[inline(always)]
    fn width(self, i: i64) -> u32 {
        (self.cols - (i << LEVEL)).min(SIDE as i64) as u32
    }
}
