//! Which tiles, and which rows of them, a change can reach within a round.

use core::ops::BitOrAssign;

use super::ROUND;
use super::tile::{SIDE, Tile, TileSize};
use crate::base::geometry::Point;
use crate::kernel::simd::{Cpu, Kernel, Vector, compiled_once};

/// The steps to a tile's eight neighbours. An index into this is a *direction*, and the opposite of
/// direction d is 7 − d.
pub(super) const DIRECTIONS: [Point; 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Some of a tile's rows: bit k stands for lane k, which holds rows 8k to 8k + 7.
pub(super) type LaneSet = u8;

/// The lanes that lie within `ROUND` cells of some cells of a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// Those of the tile itself. If there are none, the reach is empty.
    pub own: LaneSet,
    /// Those of its neighbour in each direction.
    around: [LaneSet; 8],
}

impl Reach {
    /// The direction and the lanes of each neighbour that is reached.
    #[inline(always)]
    pub fn neighbours(self) -> impl Iterator<Item = (usize, LaneSet)> {
        let mut left = u64::from_le_bytes(self.around);
        core::iter::from_fn(move || {
            let direction = (left != 0).then(|| left.trailing_zeros() as usize / 8)?;
            let lanes = (left >> (8 * direction)) as LaneSet;
            left ^= u64::from(lanes) << (8 * direction);
            Some((direction, lanes))
        })
    }
}

impl BitOrAssign for Reach {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.own |= other.own;
        self.around =
            (u64::from_le_bytes(self.around) | u64::from_le_bytes(other.around)).to_le_bytes();
    }
}

/// Some cells of a tile, in just enough detail to tell their [`Reach`].
///
/// Each word has a byte for each lane, and a bit for each eight columns of it. Index 0 covers the
/// upper four rows of every lane, which can reach the lane above, and index 1 the lower four.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    all: [u64; 2],
    /// Only the cells within `ROUND` of the western edge, in bit 0, or of the eastern, in bit 7.
    at_sides: [u64; 2],
}

const _: () = assert!(ROUND == 4, "an outline divides a lane into two runs of ROUND rows");

impl Outline {
    /// The outline of `cells` in a tile of any size. It overwrites them.
    #[inline(always)]
    pub fn of<V: Vector>(cpu: Cpu<V>, cells: &mut Tile, size: TileSize) -> Self {
        compiled_once!(cpu, {
            // The last rows of a short tile reach the tile below, as the last of a whole one do.
            if size.rows < SIDE {
                for y in size.rows.saturating_sub(ROUND as usize)..size.rows {
                    *cells.row_mut(SIDE - 1) |= cells.row(y);
                }
            }
            let mut outline = Self::default();
            for part in 0..cpu.parts() {
                let [a, b, c, d, e, f, g, h] = cpu.load_all(&cells.0, part);
                let halves = [a.or(b).or(c).or(d), e.or(f).or(g).or(h)];
                outline.add(cpu, part, halves, size.cols);
            }
            outline
        })
    }

    /// Adds one part of the upper and the lower rows of the lanes, in a tile that is `cols` wide.
    #[inline(always)]
    pub fn add<V: Vector>(&mut self, cpu: Cpu<V>, part: usize, halves: [V; 2], cols: usize) {
        const WEST: u64 = (1 << ROUND) - 1;
        for half in [0, 1] {
            let cells = halves[half];
            let east = cells.shift_left((SIDE - cols) as u32).and(cpu.splat(WEST.reverse_bits()));
            self.all[half] |= cells.to_bits() << (part * V::BYTES);
            self.at_sides[half] |=
                cells.and(cpu.splat(WEST)).or(east).to_bits() << (part * V::BYTES);
        }
    }

    #[inline]
    pub fn reach(self) -> Reach {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        const REST: u64 = 0x7f * LOW_BITS;
        // The product gathers the lowest bit of each byte in its top byte.
        let lanes =
            |bytes: u64| ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let spread = |[upper, lower]: [u64; 2]| upper | upper >> 8 | lower | lower << 8;
        let (all, at_sides) = (spread(self.all), spread(self.at_sides));
        let (top, bottom) = (self.at_sides[0] as u8, (self.at_sides[1] >> 56) as u8);
        Reach {
            own: lanes((((all & REST) + REST) | all) >> 7),
            around: [
                top << 7,
                u8::from(self.all[0] as u8 != 0) << 7,
                top & 0x80,
                lanes(at_sides),
                lanes(at_sides >> 7),
                bottom & 1,
                u8::from(self.all[1] >> 56 != 0),
                bottom >> 7,
            ],
        }
    }
}

/// Finds the reach of some cells of a tile.
pub(super) struct FindReach<'a> {
    pub cells: &'a Tile,
    pub size: TileSize,
}

impl Kernel for FindReach<'_> {
    type Output = Reach;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) -> Reach {
        Outline::of(cpu, &mut { *self.cells }, self.size).reach()
    }
}
