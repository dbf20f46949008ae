//! Taking off the spaceships that nothing can ever reach, which would keep tiles awake for good.
//!
//! In Life, if no live cell has x + y > n, then k generations later none has x + y > n + ⌈k/2⌉, and
//! likewise along the other three diagonals. Gliders and the three standard spaceships travel at just
//! this speed limit. So one that is ahead of everything else along its diagonal stays ahead, whatever
//! the rest becomes, and the rest runs exactly as it would without it.
//!
//! Neither the limit nor the spaceships are assumed. Both are checked against the rule, in each
//! direction.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::cluster::{Cluster, REACH};
use super::counter::ObjectCounter;
use crate::analysis::budget::Budget;
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::{Orientation, Point, Rect, set_bits};
use crate::engine::tiles::{LEVEL, SIDE, Tile, Tiles};
use crate::model::rule::Rule;

/// Life's glider and its lightweight, middleweight and heavyweight spaceships.
const STANDARD_SHIPS: [ShipShape; 4] =
    [0x07_04_02, 0x0f_11_01_12, 0x1f_21_01_22_08, 0x3f_41_01_42_18];
const PERIOD: usize = 4;
/// A tile is searched for ships only if at most this many of its columns have live cells. That
/// cheaply rules out most tiles, and a ship that is missed is found later. It is a round figure,
/// with room for two of the widest ships.
const MAX_LIVE_COLUMNS: u32 = 16;
/// Cells further apart than this along a diagonal have no neighbour in common.
const DIAGONAL_REACH: i64 = 2 * REACH as i64;

/// Up to 8 × 8 cells, a byte for each row, moved as far up and left as they go.
type ShipShape = u64;

/// The signs of x and y in one of the four diagonal directions.
#[derive(Clone, Copy)]
struct Diagonal(i64, i64);

impl Diagonal {
    const ALL: [Self; 4] = [Self(1, 1), Self(1, -1), Self(-1, 1), Self(-1, -1)];

    /// How far along it a cell is.
    fn of(self, (x, y): Point) -> i64 {
        self.0 * x + self.1 * y
    }

    /// Whether the rule obeys the speed limit in this direction.
    ///
    /// Six cells are at least two steps behind (0, 0) along the diagonal, and yet near enough to
    /// affect it in two generations. No combination of them may bring it to life by then.
    fn is_limited(self, rule: &Rule) -> bool {
        const BEHIND: [Point; 6] = [(-2, 0), (-1, -1), (0, -2), (-2, -1), (-1, -2), (-2, -2)];
        let next = |is_alive: &dyn Fn(Point) -> bool, (x, y): Point| {
            let cells = (0..9).map(|i| is_alive((x + i % 3 - 1, y + i / 3 - 1)));
            rule.outcome(cells.fold(0, |bits, alive| bits << 1 | u16::from(alive)))
        };
        (0..1 << BEHIND.len()).all(|chosen| {
            let start =
                |(x, y)| set_bits(chosen).any(|i| BEHIND[i as usize] == (self.0 * x, self.1 * y));
            !next(&start, (0, 0)) && !next(&|cell| next(&start, cell), (0, 0))
        })
    }

    /// Whether exactly `expected` live cells are further along than `line`.
    fn has_beyond(self, tiles: &Tiles, line: i64, expected: u32) -> bool {
        let (mut found, last) = (0, SIDE as i64 - 1);
        for ((i, j), [tile, _]) in tiles.iter() {
            let line = line - self.of((i << LEVEL, j << LEVEL));
            if self.0.max(0) * last + self.1.max(0) * last <= line || tile.is_empty() {
                continue;
            }
            for y in (0..SIDE).filter(|&y| tile.row(y) != 0) {
                let line = line - self.1 * y as i64;
                let columns_from = |x: i64| u64::MAX.unbounded_shl(x.max(0) as u32);
                let beyond = if self.0 > 0 { columns_from(line + 1) } else { !columns_from(-line) };
                found += (tile.row(y) & beyond).count_ones();
            }
            if found > expected {
                return false;
            }
        }
        found == expected
    }
}

/// Where a ship in one phase will go, measured from the top left of its shape.
#[derive(Clone, Copy)]
struct Trajectory {
    displacement: Point,
    /// The top left and bottom right of all its cells in the coming period.
    envelope: [Point; 2],
    /// For each diagonal along which it travels at the speed limit, the position of its rear: after
    /// k generations, all its cells will be at least this plus ⌈k/2⌉ along the diagonal.
    rear: [Option<i64>; 4],
}

/// A ship that was found wholly within one tile.
#[derive(Clone, Copy)]
struct PlacedShip {
    corner: Point,
    shape: ShipShape,
    trajectory: Trajectory,
}

impl PlacedShip {
    fn cells(&self) -> impl Iterator<Item = Point> {
        cells_of(self.shape).map(|(x, y)| (self.corner.0 + x, self.corner.1 + y))
    }

    /// Whether the two fly the same way, too far apart ever to act on each other.
    fn keeps_clear_of(&self, other: &Self) -> bool {
        let is_before = |a: &Self, b: &Self| {
            let ([_, end], [start, _]) = (a.trajectory.envelope, b.trajectory.envelope);
            (b.corner.0 + start.0) - (a.corner.0 + end.0) > REACH as i64
                || (b.corner.1 + start.1) - (a.corner.1 + end.1) > REACH as i64
        };
        self.trajectory.displacement == other.trajectory.displacement
            && (is_before(self, other) || is_before(other, self))
    }
}

/// Finds and removes the ships that have escaped.
pub(super) struct EscapeDetector {
    /// Every phase and orientation of the standard ships that work under the rule.
    trajectories: HashMap<ShipShape, Trajectory>,
    ships: Vec<PlacedShip>,
    cluster: Cluster,
}

impl EscapeDetector {
    /// Finds out which standard ships work under `rule`, by running them on `tiles`, which follow
    /// it.
    pub fn new(rule: &Rule, tiles: &mut Tiles) -> Result<Self, Error> {
        let mut new =
            Self { trajectories: HashMap::new(), ships: Vec::new(), cluster: Cluster::new() };
        let [even, odd] = rule.against_background();
        let is_limited = Diagonal::ALL.map(|diagonal| even == odd && diagonal.is_limited(&even));
        for shape in STANDARD_SHIPS {
            for orientation in Orientation::ALL {
                tiles.clear();
                for (x, y) in cells_of(shape).map(|cell| orientation.apply(cell)) {
                    tiles.set((x + 32, y + 32), true)?;
                }
                let mut phases = fallible::with_capacity(2 * PERIOD)?;
                for _ in 0..2 * PERIOD {
                    phases.push(fallible::collect(tiles.live_cells())?);
                    tiles.advance(1)?;
                }
                for (shape, trajectory) in
                    phases.windows(PERIOD + 1).filter_map(|it| trajectory(it, is_limited))
                {
                    fallible::insert(&mut new.trajectories, shape, trajectory)?;
                }
            }
        }
        Ok(new)
    }

    /// Removes the ships that have escaped from the tiles, adds them to the counter, and returns
    /// how many cells they had.
    pub fn remove_escaped(
        &mut self,
        tiles: &mut Tiles,
        counter: &mut ObjectCounter,
        budget: &mut Budget<'_>,
    ) -> Result<u64, Error> {
        self.ships.clear();
        for key in tiles.active() {
            if let Some([tile, _]) = tiles.phases_at(key) {
                self.find_ships(key, tile)?;
            }
        }
        let (mut cells, mut first) = (0, 0);
        while first < self.ships.len() {
            let Some(group_len) = self.escaped_group(first, tiles) else {
                first += 1;
                continue;
            };
            for ship in self.ships.drain(first..first + group_len) {
                let ((key, left, top), mut tile) = (Tile::locate(ship.corner), Tile::EMPTY);
                let rows = ship.shape.to_le_bytes().map(u64::from);
                let rows = &rows[..=ship.shape.ilog2() as usize / 8];
                rows.iter().enumerate().for_each(|(y, row)| *tile.row_mut(top + y) = row << left);
                if counter.add_shape(rows, budget)? {
                    tiles.remove(key, &tile)?;
                    cells += u64::from(ship.shape.count_ones());
                }
            }
        }
        Ok(cells)
    }

    /// Lists the clusters in a sparse tile that have the shape of a ship. Whether anything in
    /// another tile is near them is checked later.
    fn find_ships(&mut self, (i, j): Point, tile: &Tile) -> Result<(), Error> {
        // Cells on a tile's outermost rows and columns are usually part of something in the next
        // tile.
        let columns = tile.live_columns();
        let on_edge = columns & (1 | 1 << (SIDE - 1)) | tile.row(0) | tile.row(SIDE - 1);
        if columns == 0 || on_edge != 0 || columns.count_ones() > MAX_LIVE_COLUMNS {
            return Ok(());
        }
        let mut rows: [u64; SIDE] = core::array::from_fn(|y| tile.row(y));
        let mut top = 0;
        while let Some(skipped) = rows[top..].iter().position(|&row| row != 0) {
            top += skipped;
            let seed = 1 << rows[top].trailing_zeros();
            self.cluster.flood(seed, |y| rows.get(top + y).copied().unwrap_or(0));
            let (cluster, columns) = (self.cluster.rows(), self.cluster.columns());
            rows[top..].iter_mut().zip(cluster).for_each(|(row, cells)| *row ^= cells);

            let left = columns.trailing_zeros();
            if cluster.len() <= 8 && columns >> left <= 0xff {
                let shape = cluster.iter().rfold(0, |shape, row| shape << 8 | row >> left);
                if let Some(&trajectory) = self.trajectories.get(&shape) {
                    let corner = (i << LEVEL | i64::from(left), j << LEVEL | top as i64);
                    fallible::push(&mut self.ships, PlacedShip { corner, shape, trajectory })?;
                }
            }
        }
        Ok(())
    }

    /// Whether ship number `first` has escaped. Ships that fly side by side are each beyond the
    /// other's line, so they can only escape together. Those that escape with it are moved to just
    /// after it in the list, and the result is the size of that group.
    fn escaped_group(&mut self, first: usize, tiles: &Tiles) -> Option<usize> {
        let ships = &mut self.ships[first..];
        for (way, diagonal) in Diagonal::ALL.into_iter().enumerate() {
            // Whatever is no further along than this can never reach the ship.
            let line_behind = |ship: &PlacedShip| {
                Some(diagonal.of(ship.corner) + ship.trajectory.rear[way]? - DIAGONAL_REACH - 1)
            };
            let Some(mut line) = line_behind(&ships[0]) else { continue };
            let mut group_len = 1;
            while let Some(joiner) = (group_len..ships.len()).find(|&other| {
                ships[..group_len].iter().all(|member| member.keeps_clear_of(&ships[other]))
                    && ships[other].cells().any(|cell| diagonal.of(cell) > line)
            }) {
                ships.swap(group_len, joiner);
                line = line.min(line_behind(&ships[group_len])?);
                group_len += 1;
            }
            let cells = ships[..group_len].iter().map(|ship| ship.shape.count_ones()).sum();
            if diagonal.has_beyond(tiles, line, cells) {
                return Some(group_len);
            }
        }
        None
    }
}

fn cells_of(shape: ShipShape) -> impl Iterator<Item = Point> {
    set_bits(shape).map(|bit| (i64::from(bit % 8), i64::from(bit / 8)))
}

/// The top left of some cells, and their shape if they are few enough to have one.
fn shape_of(cells: &[Point]) -> Option<(Point, ShipShape)> {
    let Rect { x: left, y: top, cols: ..=8, rows: ..=8 } = Rect::around(cells.iter().copied())?
    else {
        return None;
    };
    Some((
        (left, top),
        cells.iter().fold(0, |shape, (x, y)| shape | 1 << (8 * (y - top) + x - left)),
    ))
}

/// The shape and the trajectory of the first of `PERIOD + 1` phases, if the last has the same
/// shape.
#[inline(never)]
fn trajectory(phases: &[Vec<Point>], is_limited: [bool; 4]) -> Option<(ShipShape, Trajectory)> {
    let ((start, shape), (end, last_shape)) = (shape_of(&phases[0])?, shape_of(&phases[PERIOD])?);
    let from_start = |(x, y): Point| (x - start.0, y - start.1);
    let displacement = from_start(end);
    let cells = || {
        let phases = (0i64..).zip(&phases[..PERIOD]);
        phases.flat_map(|(k, cells)| cells.iter().map(move |&cell| (k, from_start(cell))))
    };
    let bounds = Rect::around(cells().map(|(_, cell)| cell))?;
    let envelope = [(bounds.x, bounds.y), bounds.bottom_right()?];
    let mut rear = [None; 4];
    for (way, diagonal) in Diagonal::ALL.into_iter().enumerate() {
        if is_limited[way] && diagonal.of(displacement) == PERIOD as i64 / 2 {
            rear[way] = cells().map(|(k, cell)| diagonal.of(cell) - (k + 1) / 2).min();
        }
    }
    (shape == last_shape).then_some((shape, Trajectory { displacement, envelope, rear }))
}
