//! Stepping a tile at an edge with the plane's kernel.
//!
//! An *irregular* tile is short of 64 × 64 cells, or does not meet its neighbours as on the plane.
//! It is copied into the middle of nine whole tiles, with the cells that border on it put right
//! beside its own. Those are stepped, and the result is cut back to the tile's size.

use super::edges::Tiling;
use super::reach::Outline;
use super::tile::{LEVEL, SIDE, Tile, TileSize};
use super::{Link, TileNumbers};
use crate::kernel::simd::{Cpu, Lanes, Vector, compiled_once};

/// Nine whole tiles that stand in for an irregular one and its neighbours.
pub(super) struct StandIn {
    /// Row by row. Only the cells that the step reads are up to date.
    pub tiles: [Tile; 9],
    /// Where the step writes.
    pub next: Tile,
}

impl StandIn {
    /// The index in `tiles` of the irregular tile.
    pub const MIDDLE: usize = 4;
    /// Those of its neighbours.
    pub const AROUND: [u32; 8] = [0, 1, 2, 3, 5, 6, 7, 8];

    pub fn empty() -> Self {
        Self { tiles: [Tile::EMPTY; 9], next: Tile::EMPTY }
    }

    /// Copies the tile `own`, and what the tiles that are linked to it have on its border.
    #[inline(always)]
    pub fn fill<V: Vector>(
        &mut self,
        cpu: Cpu<V>,
        tiling: Tiling,
        tiles: &[Tile],
        own: &Tile,
        link: &Link,
    ) {
        compiled_once!(cpu, {
            let (size, before) = (tiling.size(link.key), tiling.size_before(link.key));
            let (west_gap, cols) = ((SIDE - before.cols) as u32, size.cols as u32);
            let tile = |direction: usize| &tiles[link.around[direction] as usize];
            let (west, east) = (tile(3), tile(4));
            for line in 0..8 {
                for part in 0..cpu.parts() {
                    let load = |tile: &Tile| cpu.load(&tile.0[line], part);
                    let (west, own, east) = (load(west), load(own), load(east));
                    cpu.store(&mut self.tiles[3].0[line], part, west.shift_left(west_gap));
                    cpu.store(&mut self.tiles[4].0[line], part, own.or(east.shift_left(cols)));
                    cpu.store(&mut self.tiles[5].0[line], part, east);
                }
            }
            // The row above and the row below. Here rows count from the top of all nine tiles.
            for (first, from, to) in [(0, before.rows - 1, SIDE - 1), (5, 0, SIDE + size.rows)] {
                let (three, y) = (&mut self.tiles[to / SIDE * 3..][..3], to % SIDE);
                let east = tile(first + 2).row(from);
                *three[0].row_mut(y) = tile(first).row(from) << west_gap;
                *three[1].row_mut(y) = tile(first + 1).row(from) | east.unbounded_shl(cols);
                *three[2].row_mut(y) = east;
            }
        })
    }

    /// Adds the cells that border on the tile across seams that are not plain.
    #[inline(never)]
    pub fn add_across_seams(
        &mut self,
        tiling: Tiling,
        tiles: &[Tile],
        numbers: &TileNumbers,
        link: &Link,
    ) {
        let size = tiling.size(link.key);
        let (cols, rows) = (size.cols as i64, size.rows as i64);
        for (direction, start, step, len) in [
            (1, (-1, -1), (1, 0), cols + 2),
            (3, (-1, -1), (0, 1), rows + 2),
            (4, (cols, -1), (0, 1), rows + 2),
            (6, (-1, rows), (1, 0), cols + 2),
        ] {
            if tiling.beside(link.key, direction).is_some() {
                continue;
            }
            for stretch in tiling.walk(link.key, start, step, len) {
                let Some(&number) = numbers.get(&stretch.key) else { continue };
                let (tile, (mut x, mut y)) = (&tiles[number as usize], stretch.first);
                for i in stretch.along {
                    if tile.row(y as usize % SIDE) >> x & 1 == 1 {
                        self.bring_to_life(start.0 + i * step.0, start.1 + i * step.1);
                    }
                    (x, y) = (x + stretch.step.0, y + stretch.step.1);
                }
            }
        }
    }

    /// The coordinates count from the top left of the middle tile.
    fn bring_to_life(&mut self, x: i64, y: i64) {
        let index = Self::MIDDLE as i64 + 3 * (y >> LEVEL) + (x >> LEVEL);
        *self.tiles[index as usize].row_mut(y as usize % SIDE) |= 1 << (x as usize % SIDE);
    }

    /// Writes the result of the step over `tile`, and outlines the changes if they are `wanted`.
    #[inline(always)]
    pub fn write_to<V: Vector>(
        &mut self,
        cpu: Cpu<V>,
        tile: &mut Tile,
        size: TileSize,
        wanted: bool,
    ) -> Outline {
        compiled_once!(cpu, {
            // The first few lines may have one more lane in use than the others.
            let mut in_use = [Lanes::ZERO; 2];
            for lane in 0..Lanes::COUNT {
                in_use[0].0[lane] = if lane < size.rows / 8 { size.columns() } else { 0 };
                in_use[1].0[lane] = if lane <= size.rows / 8 { size.columns() } else { 0 };
            }
            for line in 0..8 {
                let in_use = &in_use[usize::from(line < size.rows % 8)];
                for part in 0..cpu.parts() {
                    let cells = cpu.load(&self.next.0[line], part).and(cpu.load(in_use, part));
                    let changes = cells.xor(cpu.load(&tile.0[line], part));
                    cpu.store(&mut tile.0[line], part, cells);
                    cpu.store(&mut self.next.0[line], part, changes);
                }
            }
            if wanted { Outline::of(cpu, &mut self.next, size) } else { Outline::default() }
        })
    }
}
