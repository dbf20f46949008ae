//! Proving that objects never meet.
//!
//! Seen from a point that moves at its velocity, an object stays within a fixed octagon. That
//! moving octagon is its *track*. Two objects cannot act on one another while their cells are three
//! or more apart, since no cell is then a neighbour of both. So they never meet if some line lies
//! between their octagons, with that much room, and their motion does not close the gap across it.
//!
//! On a tube or a strip, only motion along its length can separate objects for good. So there each
//! octagon is stretched across the whole width.

use super::budget::Budget;
use super::motion::{Motion, Velocity, lcm};
use super::runner::Runner;
use super::space::Space;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedMap, CountedVec, MemoryAccount};
use crate::base::geometry::Point;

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
            let gap = -self.octagon.extent((-x, -y)) - other.octagon.extent((x, y));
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
                octagon = octagon.union(Octagon::around(runner.outline()).rewound(drift, time));
                runner.advance(1, budget)?;
            }
            self.known.insert(key, octagon)?;
        }
        Ok(Track::new(space, octagon.moved((left, top)), motion))
    }
}

/// Whether all objects of different velocities are out of each other's reach from `time` on.
pub(super) fn never_meet(tracks: &[Track], time: u64, budget: &mut Budget) -> Result<bool, Error> {
    let (mut ships, mut resting) = (budget.memory.vec(), budget.memory.vec());
    for track in tracks {
        if track.motion.moves() { ships.push(track)? } else { resting.push(track)? }
    }
    // Most spaceships have left all the resting objects behind. One octagon around them all shows
    // that without trying each.
    let octagon = resting.iter().fold(Octagon::EMPTY, |all, track| all.union(track.octagon));
    let ash = Track::new(Space::PLANE, octagon, Motion::STILL);
    for (index, ship) in ships.iter().enumerate() {
        let near = if resting.is_empty() || ship.avoids(&ash, time) { &[] } else { &resting[..] };
        budget.spend(4 * (index + near.len()) as u64)?;
        let mut others = ships[..index].iter().chain(near);
        if !others
            .all(|other| ship.motion.has_velocity_of(other.motion) || ship.avoids(other, time))
        {
            return Ok(false);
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
    /// Running for this long costs less than finding out which objects are neighbours.
    const MAX_SHORT_PERIOD: u64 = 120;
    let of_all = common_return_time(tracks);
    if of_all <= MAX_SHORT_PERIOD {
        return Ok(of_all);
    }
    let mut longest = 2;
    for track in tracks.iter().filter(|track| track.return_time > 2) {
        budget.spend(4 * tracks.len() as u64)?;
        let is_neighbour =
            |other: &&Track| track.motion.has_velocity_of(other.motion) && !track.avoids(other, 0);
        let period_with = |other: &Track| match track.full_motion.has_velocity_of(other.full_motion)
        {
            true => other.motion.period,
            false => lcm(track.return_time, other.return_time),
        };
        let periods = tracks.iter().filter(is_neighbour).map(period_with);
        longest = longest.max(periods.fold(1, lcm));
    }
    Ok(longest)
}
