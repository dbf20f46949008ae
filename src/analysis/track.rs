//! Proving that objects never meet.
//!
//! Seen from a point that moves at its velocity, an object stays within a fixed octagon. That
//! moving octagon is its *track*. Two objects cannot act on one another while their cells are three
//! or more apart, since no cell is then a neighbour of both. So they never meet if some line lies
//! between their octagons, with that much room, and their motion does not close the gap across it.
//!
//! On a tube or a strip, only motion along its length can separate objects for good. So there each
//! octagon is stretched across the whole width.

use core::cmp::Ordering;
use core::ops::Range;

use super::budget::Budget;
use super::motion::{Motion, Velocity, lcm};
use super::runner::Runner;
use super::sort::heapsort;
use super::space::Space;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedMap, CountedVec, MemoryAccount};
use crate::base::geometry::Point;
use crate::engine::tiles::{SIDE, Tile};

type Direction = (i128, i128);

/// The eight directions, row by row from the north-west.
const COMPASS: [Direction; 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
/// Cells that are at most this far apart along both axes have a neighbour in common.
const MAX_CONTACT_DISTANCE: i128 = 2;

/// A convex region, given by the greatest dot product of its cells with each direction of
/// [`COMPASS`].
#[derive(Clone, Copy)]
struct Octagon([i128; 8]);

impl Octagon {
    const EMPTY: Self = Self([i128::MIN / 2; 8]);

    fn around(cells: impl Iterator<Item = Point>) -> Self {
        cells.fold(Self::EMPTY, |octagon, cell| octagon.union(Self([0; 8]).moved(cell)))
    }

    /// [`around`](Self::around) the cells of a tile that has life. Only the ends of its rows matter,
    /// and they need no wide arithmetic.
    fn around_tile((corner, tile): (Point, &Tile)) -> Self {
        let mut bounds = [i32::MIN; 8];
        for (y, row) in (0..SIDE).map(|y| (y as i32, tile.row(y))).filter(|&(_, row)| row != 0) {
            let (left, right) = (row.trailing_zeros() as i32, row.ilog2() as i32);
            let products = [-left - y, -y, right - y, -left, right, y - left, y, right + y];
            bounds.iter_mut().zip(products).for_each(|(bound, it)| *bound = it.max(*bound));
        }
        Self(bounds.map(i128::from)).moved(corner)
    }

    fn union(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i].max(other.0[i])))
    }

    fn moved(self, (dx, dy): Point) -> Self {
        let (dx, dy) = (i128::from(dx), i128::from(dy));
        Self(core::array::from_fn(|i| self.0[i] + COMPASS[i].0 * dx + COMPASS[i].1 * dy))
    }

    /// The octagon stretched across the width of a tube or a strip, and beyond both of its edges.
    fn spanning(self, space: Space) -> Self {
        let (cols, rows) = (space.size().0.unwrap_or(0), space.size().1.unwrap_or(0));
        self.moved((cols, rows)).union(self.moved((-cols, -rows)))
    }

    /// Where it was `time` earlier, rounded outward.
    fn rewound(self, motion: Motion, time: u64) -> Self {
        let velocity = motion.relative_to(Motion::STILL);
        Self(core::array::from_fn(|i| self.0[i] - velocity.progress(COMPASS[i], time)))
    }

    /// Orders octagons as if the bits of their east and south bounds were interleaved, so that those
    /// which are close in the order are mostly close on the grid.
    fn z_order(&self, other: &Self) -> Ordering {
        let [ours, theirs] = [self, other].map(|&Self([.., east, _, south, _])| [east, south]);
        let shared_bits = |axis: usize| (ours[axis] ^ theirs[axis]).leading_zeros();
        let axis = usize::from(shared_bits(1) <= shared_bits(0));
        ours[axis].cmp(&theirs[axis])
    }

    /// An upper bound on the dot product of its cells with any direction. That direction is split
    /// into a diagonal and an orthogonal one, whose bounds are added.
    fn extent(&self, (x, y): Direction) -> i128 {
        let [north_west, north, north_east, west, east, south_west, south, south_east] = self.0;
        let diagonal = match (x < 0, y < 0) {
            (true, true) => north_west,
            (false, true) => north_east,
            (true, false) => south_west,
            (false, false) => south_east,
        };
        let orthogonal = match (x.abs() > y.abs(), x < 0, y < 0) {
            (true, true, _) => west,
            (true, false, _) => east,
            (false, _, true) => north,
            (false, _, false) => south,
        };
        x.abs().min(y.abs()) * diagonal + (x.abs() - y.abs()).abs() * orthogonal
    }
}

/// A moving region that holds an object in every phase.
#[derive(Clone, Copy)]
pub(super) struct Track {
    /// The region at time 0.
    octagon: Octagon,
    /// The object's motion in the directions in which the grid is infinite.
    pub motion: Motion,
    /// Its whole motion, including any around a tube.
    full_motion: Motion,
    /// See [`Space::return_time`].
    return_time: u64,
}

impl Track {
    /// The track of cells that stay as they are.
    pub fn at_rest(space: Space, cells: &[Point]) -> Self {
        Self::new(space, Octagon::around(cells.iter().copied()), Motion::STILL)
    }

    fn new(space: Space, octagon: Octagon, full_motion: Motion) -> Self {
        Self {
            octagon: if space == Space::PLANE { octagon } else { octagon.spanning(space) },
            motion: Motion {
                displacement: space.unbounded_part(full_motion.displacement),
                ..full_motion
            },
            full_motion,
            return_time: space.return_time(full_motion).unwrap_or(u64::MAX),
        }
    }

    /// An upper bound on the dot product of its cells with `direction`, at time 0.
    pub fn extent(&self, direction: Direction) -> i128 {
        self.octagon.extent(direction)
    }

    /// The track of the same object if it appears in the same place, but `time` later.
    pub fn delayed(self, time: u64) -> Self {
        Self { octagon: self.octagon.rewound(self.motion, time), ..self }
    }

    /// Whether this track is out of `other`'s reach after moving at the velocity `head_start.0` for
    /// the time `head_start.1`, and stays so however far it then moves at any of `velocities`. All
    /// velocities are relative to `other`.
    ///
    /// It tries to separate the two by a line, which is either parallel to a side of the octagons
    /// or to one of the velocities.
    pub fn stays_clear(
        &self,
        other: &Self,
        head_start: (Velocity, u64),
        velocities: &[Velocity],
    ) -> bool {
        let across = velocities.iter().flat_map(|v| [(-v.y, v.x), (v.y, -v.x)]);
        COMPASS.into_iter().chain(across).any(|(x, y)| {
            if velocities.iter().any(|velocity| x * velocity.x + y * velocity.y < 0) {
                return false;
            }
            let gap = -self.extent((-x, -y)) - other.extent((x, y));
            let gained = head_start.0.progress((x, y), head_start.1);
            gap + gained > MAX_CONTACT_DISTANCE * (x.abs() + y.abs())
        })
    }

    /// Whether the two are out of each other's reach from `time` on.
    pub fn avoids(&self, other: &Self, time: u64) -> bool {
        let velocity = self.motion.relative_to(other.motion);
        self.stays_clear(other, (velocity, time), &[velocity])
    }
}

/// Works out the tracks of objects. That takes running one for a period, so it is done once for
/// each shape.
pub(super) struct TrackCache {
    known: CountedMap<(CountedVec<Point>, Motion), Octagon>,
}

impl TrackCache {
    pub fn new(memory: &MemoryAccount) -> Self {
        Self { known: memory.map() }
    }

    /// The track of an object, whose cells are sorted by rows.
    pub fn track(
        &mut self,
        cells: &[Point],
        motion: Motion,
        runner: &mut Runner,
        budget: &mut Budget,
    ) -> Result<Track, Error> {
        budget.spend(cells.len() as u64)?;
        let space = runner.world().space;
        if motion == Motion::STILL {
            return Ok(Track::at_rest(space, cells));
        }
        let (left, top) = space.unbounded_part(cells[0]);
        let key = (budget.memory.collect(cells.iter().map(|(x, y)| (x - left, y - top)))?, motion);
        let mut octagon = self.known.get(&key).copied().unwrap_or(Octagon::EMPTY);
        if !self.known.contains_key(&key) {
            runner.load(&key.0, budget)?;
            let drift =
                Motion { displacement: space.unbounded_part(motion.displacement), ..motion };
            for time in 0..motion.period {
                budget.spend(16 * runner.tile_count())?;
                let tiles = runner.live_tiles().map(Octagon::around_tile);
                let phase = tiles.fold(Octagon::EMPTY, Octagon::union);
                octagon = octagon.union(phase.rewound(drift, time));
                runner.advance(1, budget)?;
            }
            self.known.insert(key, octagon)?;
        }
        Ok(Track::new(space, octagon.moved((left, top)), motion))
    }
}

/// Tracks, arranged so that those near a given one are found without trying each.
///
/// Those of one motion are the leaves of a binary tree, in which neighbours tend to be adjacent.
/// Each inner node is a track around all its leaves. Whatever avoids that avoids them all.
struct TrackTrees<'a> {
    /// Sorted by motion, and then by place.
    leaves: CountedVec<&'a Track>,
    /// The node for a range of two or more leaves is at the index of the first of its second half.
    nodes: CountedVec<Octagon>,
    /// The leaves of each tree.
    roots: CountedVec<Range<usize>>,
}

impl<'a> TrackTrees<'a> {
    fn new(tracks: &'a [Track], budget: &mut Budget) -> Result<Self, Error> {
        budget.spend(4 * tracks.len() as u64)?;
        let mut leaves = budget.memory.collect(tracks)?;
        let motion = |track: &Track| (track.motion.period, track.motion.displacement);
        heapsort(&mut leaves, |a, b| {
            motion(a).cmp(&motion(b)).then_with(|| a.octagon.z_order(&b.octagon)).is_lt()
        });
        let (mut roots, mut start) = (budget.memory.vec(), 0);
        for same in leaves.chunk_by(|a, b| a.motion == b.motion) {
            roots.push(start..start + same.len())?;
            start += same.len();
        }
        let nodes = budget.memory.collect(tracks.iter().map(|_| Octagon::EMPTY))?;
        let mut trees = Self { leaves, nodes, roots };
        for index in 0..trees.roots.len() {
            trees.build(trees.roots[index].clone());
        }
        Ok(trees)
    }

    fn build(&mut self, Range { start, end }: Range<usize>) -> Octagon {
        if end - start == 1 {
            return self.leaves[start].octagon;
        }
        let middle = start.midpoint(end);
        self.nodes[middle] = self.build(start..middle).union(self.build(middle..end));
        self.nodes[middle]
    }

    /// Visits the leaves in a node that `track` does not avoid from `time` on, until `visit` returns
    /// `false`. Returns whether it never did.
    fn all_near(
        &self,
        Range { start, end }: Range<usize>,
        (track, time): (&Track, u64),
        visit: &mut dyn FnMut(&Track) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        budget.spend(4)?;
        let (first, middle) = (self.leaves[start], start.midpoint(end));
        if end - start == 1 {
            return Ok(track.avoids(first, time) || visit(first));
        }
        Ok(track.avoids(&Track { octagon: self.nodes[middle], ..*first }, time)
            || self.all_near(start..middle, (track, time), visit, budget)?
                && self.all_near(middle..end, (track, time), visit, budget)?)
    }

    fn has_velocity_of(&self, root: &Range<usize>, track: &Track) -> bool {
        self.leaves[root.start].motion.has_velocity_of(track.motion)
    }
}

/// Whether all objects of different velocities are out of each other's reach from `time` on.
pub(super) fn never_meet(tracks: &[Track], time: u64, budget: &mut Budget) -> Result<bool, Error> {
    let trees = TrackTrees::new(tracks, budget)?;
    for (index, ship) in trees.leaves.iter().enumerate().filter(|(_, it)| it.motion.moves()) {
        for root in trees.roots.iter().filter(|root| !trees.has_velocity_of(root, ship)) {
            // A pair of spaceships need be tried only one way round.
            let is_due = root.start < index || !trees.leaves[root.start].motion.moves();
            if is_due && !trees.all_near(root.clone(), (ship, time), &mut |_| false, budget)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The least common multiple of the objects' [return times](Space::return_time).
pub(super) fn common_return_time(tracks: &[Track]) -> u64 {
    tracks.iter().map(|track| track.return_time).fold(1, lcm)
}

/// How long to run objects that are close together and have the same velocity, to be sure that they
/// never act on one another: a common period of each object and its neighbours.
pub(super) fn neighbours_period(tracks: &[Track], budget: &mut Budget) -> Result<u64, Error> {
    /// Up to this period, the run is not worth shortening by finding out which objects are neighbours.
    /// It is the least common multiple of the periods in common ash: 2, 3, 4, 5, 8, 15 and 30.
    const MAX_SHORT_PERIOD: u64 = 120;
    let of_all = common_return_time(tracks);
    if of_all <= MAX_SHORT_PERIOD {
        return Ok(of_all);
    }
    let (trees, mut longest) = (TrackTrees::new(tracks, budget)?, 2);
    for track in tracks.iter().filter(|track| track.return_time > 2) {
        let mut period = 1;
        let include = &mut |other: &Track| {
            let together = match track.full_motion.has_velocity_of(other.full_motion) {
                true => other.motion.period,
                false => lcm(track.return_time, other.return_time),
            };
            period = lcm(period, together);
            true
        };
        for root in trees.roots.iter().filter(|root| trees.has_velocity_of(root, track)) {
            trees.all_near(root.clone(), (track, 0), include, budget)?;
        }
        longest = longest.max(period);
    }
    Ok(longest)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;
    use core::ops::ControlFlow;

    use rand_pcg::{Pcg32, rand_core::RngCore};

    use super::*;

    fn dot(at: Point, period: u64, displacement: Point) -> Track {
        Track::new(Space::PLANE, Octagon::around([at].into_iter()), Motion { period, displacement })
    }

    #[test]
    fn a_tile_has_the_octagon_of_its_cells() {
        let (mut random, mut tile) = (Pcg32::new(1, 1), Tile::EMPTY);
        for _ in 0..100 {
            *tile.row_mut(random.next_u32() as usize % SIDE) |= 1 << (random.next_u32() % 64);
            let expected = Octagon::around(tile.cells((-3, 2)));
            assert_eq!(Octagon::around_tile(((-192, 128), &tile)).0, expected.0);
        }
    }

    #[test]
    fn the_trees_give_the_answers_of_trying_each_pair() {
        let motions =
            [(1, (0, 0)), (11, (0, 0)), (13, (0, 0)), (4, (1, 1)), (8, (2, 2)), (4, (-2, 0))];
        let (mut random, mut apart) = (Pcg32::new(1, 1), 0);
        for round in 0..300 {
            let mut below = |end: u32| random.next_u32() % end;
            let side = 10 + 4 * round;
            let mut place = || {
                let (period, displacement) = motions[below(6) as usize];
                let [x, y] = [below(side), below(side)].map(|at| i64::from(at) - 50);
                dot((x, y), period, displacement)
            };
            let tracks: Vec<_> = (0..24).map(|_| place()).collect();
            let near = |a: Track, same| {
                let is_near =
                    move |b: &&Track| a.motion.has_velocity_of(b.motion) == same && !a.avoids(b, 0);
                tracks.iter().filter(is_near).map(|b| b.motion.period)
            };
            let keep_going = &mut || ControlFlow::Continue(());
            let budget = &mut Budget::new(usize::MAX, keep_going);
            let expected = tracks.iter().all(|&a| near(a, false).count() == 0);
            assert_eq!(never_meet(&tracks, 0, budget), Ok(expected));
            apart += u32::from(expected);
            if common_return_time(&tracks) > 120 {
                let slow = tracks.iter().filter(|it| it.return_time > 2);
                let longest = slow.map(|&a| near(a, true).fold(1, lcm)).max();
                assert_eq!(neighbours_period(&tracks, budget).ok(), longest);
            }
        }
        assert!((30..270).contains(&apart), "{apart}");
    }

    #[test]
    fn fleets_in_alternate_lanes_take_near_linear_work() {
        let ship = |i: i64| dot((i % 200 * 9, i / 200 * 9), 4, (i / 200 % 2 * 4 - 2, 0));
        let tracks: Vec<_> = (0..20_000).map(ship).collect();
        let keep_going = &mut || ControlFlow::Continue(());
        let budget = &mut Budget::new(usize::MAX, keep_going);
        budget.limit_work(1000 * tracks.len() as u64);
        assert_eq!((never_meet(&tracks, 0, budget), budget.is_exhausted()), (Ok(true), false));
    }
}
