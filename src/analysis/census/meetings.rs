//! Proving that settled objects can never meet, except as the first few generations show.
//!
//! Objects of one velocity keep their places among each other, so a common period shows all that
//! they will ever do. Those of different velocities must stay apart. On a grid without end their
//! [`track`]s show that. On a torus they come round again and again, so they must keep to different
//! *lanes*.

use super::FoundObject;
use super::cycles::ObjectCycle;
use super::unwrap;
use crate::analysis::budget::Budget;
use crate::analysis::motion::{Motion, gcd, lcm};
use crate::analysis::runner::{Runner, World};
use crate::analysis::sort::{heapsort, sort_by_rows};
use crate::analysis::space::Space;
use crate::analysis::track::{self, Track, TrackCache};
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::Point;

/// The common period of objects with these motions, if they have one velocity and the grid's edges
/// let them keep it.
pub(super) fn period_of_formation(motions: &[Motion], space: Space) -> Option<u64> {
    let first = *motions.first()?;
    let lasts = space.0.is_torus() || space.return_time(first).is_some();
    (lasts && motions.iter().all(|motion| motion.has_velocity_of(first)))
        .then(|| motions.iter().map(|motion| motion.period).fold(1, lcm))
}

/// A common period of the neighbours that have one velocity, if all the other objects are sure to
/// stay apart.
pub(super) fn period_of_neighbours(
    objects: &[FoundObject],
    cycles: &[ObjectCycle],
    world: World,
    budget: &mut Budget,
) -> Result<Option<u64>, Error> {
    if world.space.is_bounded() {
        return period_in_lanes(objects, cycles, world, budget);
    }
    let parts = || objects.iter().map(|object| (&*object.cells, object.motion(cycles)));
    if !parts().all(|(_, motion)| lasting(motion, world.space).is_some()) {
        return Ok(None);
    }
    let tracks = tracks(&mut parts(), world, budget)?;
    let never_meet = track::never_meet(&tracks, 0, budget)?;
    never_meet.then(|| track::neighbours_period(&tracks, budget)).transpose()
}

/// The motion, unless it is that of a spaceship which is heading for a dead edge.
pub(super) fn lasting(motion: Option<Motion>, space: Space) -> Option<Motion> {
    motion.filter(|&motion| space.return_time(motion).is_some())
}

/// The track of each part, on a grid without end. One that is unsettled, or does not last, is taken
/// to stay where it is.
pub(super) fn tracks(
    parts: &mut dyn Iterator<Item = (&[Point], Option<Motion>)>,
    world: World,
    budget: &mut Budget,
) -> Result<CountedVec<Track>, Error> {
    let runner = &mut Runner::new(world, &budget.memory);
    let (mut cache, mut tracks) = (TrackCache::new(&budget.memory), budget.memory.vec());
    tracks.reserve_exact(parts.size_hint().0)?;
    for (cells, motion) in parts {
        tracks.push(match lasting(motion, world.space) {
            Some(motion) => cache.track(cells, motion, runner, budget)?,
            None => Track::at_rest(world.space, cells),
        })?;
    }
    Ok(tracks)
}

/// The indices of all the parts but the spaceships that are leaving the others behind. `cells_of`
/// gives the cells of the part with each of the `tracks`.
pub(super) fn staying<'a>(
    tracks: &[Track],
    cells_of: &dyn Fn(usize) -> &'a [Point],
    space: Space,
    budget: &mut Budget,
) -> Result<CountedVec<usize>, Error> {
    let mut indices = budget.memory.collect(0..tracks.len())?;
    let at_rest = indices.iter().filter(|&&index| !tracks[index].motion.moves());
    let rest = budget.memory.collect(at_rest.flat_map(|&index| cells_of(index)).copied())?;
    let rest = Track::at_rest(space, &rest);
    indices.retain(|&index| !tracks[index].motion.moves() || !tracks[index].avoids(&rest, 0));
    Ok(indices)
}

/// [`period_of_neighbours`] on a bounded grid, which must be a plain torus.
#[inline(never)]
fn period_in_lanes(
    objects: &[FoundObject],
    cycles: &[ObjectCycle],
    world: World,
    budget: &mut Budget,
) -> Result<Option<u64>, Error> {
    let space = world.space;
    let (Some(cols), Some(rows)) = space.size() else { return Ok(None) };
    if !space.0.is_torus() || !space.has_plain_seams() {
        return Ok(None);
    }
    let runner = &mut Runner::new(world.on_plane(), &budget.memory);
    let mut cache = TrackCache::new(&budget.memory);
    // A fleet is the tracks that the objects of one velocity would have on the plane.
    let mut fleets: CountedVec<CountedVec<Track>> = budget.memory.vec();
    let mut period = 1;
    for object in objects {
        let Some(ObjectCycle { motion, shape: Some(shape) }) = object.cycle(cycles) else {
            return Ok(None);
        };
        let Some(cells) = unwrapped_as(shape, &object.cells, space, budget)? else {
            return Ok(None);
        };
        budget.spend(fleets.len() as u64)?;
        let known = fleets.iter().position(|fleet| fleet[0].motion.has_velocity_of(*motion));
        let index = known.unwrap_or(fleets.len());
        if known.is_none() {
            fleets.push(budget.memory.vec())?;
        }
        fleets[index].push(cache.track(&cells, *motion, runner, budget)?)?;
        period = lcm(period, motion.period);
    }
    for (index, fleet) in fleets.iter().enumerate() {
        for other in &fleets[..index] {
            if share_a_lane([fleet, other], (cols, rows), budget)? {
                return Ok(None);
            }
        }
    }
    Ok(Some(period))
}

/// The cells in one piece, if their likeliest unwrapping gives `shape`.
fn unwrapped_as(
    shape: &[Point],
    cells: &[Point],
    space: Space,
    budget: &mut Budget,
) -> Result<Option<CountedVec<Point>>, Error> {
    let Some(&unwrapping) = unwrap::likeliest(space, cells, budget)?.first() else {
        return Ok(None);
    };
    let mut flat = budget.memory.collect(unwrapping.apply(space, cells))?;
    sort_by_rows(&mut flat);
    let (dx, dy) = (flat[0].0 - shape[0].0, flat[0].1 - shape[0].1);
    Ok(shape.iter().map(|(x, y)| (x + dx, y + dy)).eq(flat.iter().copied()).then_some(flat))
}

/// Whether an object of one fleet may ever meet one of the other, on a torus of this size.
///
/// The *lane* of a cell is its dot product with a direction at right angles to the fleets' relative
/// velocity, so their motion never changes the difference between two lanes. Crossing a seam changes
/// it by a multiple of `lane_count`. Each object thus has an arc of a circle of lanes, and two whose
/// arcs do not overlap never meet.
fn share_a_lane(
    fleets: [&[Track]; 2],
    (cols, rows): Point,
    budget: &mut Budget,
) -> Result<bool, Error> {
    let velocity = fleets[0][0].motion.relative_to(fleets[1][0].motion);
    let divisor = gcd(velocity.x.abs(), velocity.y.abs());
    let (x, y) = (-velocity.y / divisor, velocity.x / divisor);
    // A period is at most 2^12 here, so the velocity's terms are small and the products fit.
    let lane_count = gcd(x.abs() * i128::from(cols), y.abs() * i128::from(rows));

    // An arc includes the lanes of the cells' neighbours.
    let margin = x.abs() + y.abs();
    let mut arcs = budget.memory.vec();
    for (side, fleet) in fleets.into_iter().enumerate() {
        for track in fleet {
            budget.spend(8)?;
            let (first, last) = (-track.extent((-x, -y)) - margin, track.extent((x, y)) + margin);
            arcs.push((first.rem_euclid(lane_count), last - first, side))?;
        }
    }
    heapsort(&mut arcs, |a, b| a.0 < b.0);
    // The second lap meets the arcs that run over the end of the first.
    let mut reached = [i128::MIN; 2];
    for lap in [0, lane_count] {
        for &(first, len, side) in arcs.iter() {
            if lap + first <= reached[1 - side] {
                return Ok(true);
            }
            reached[side] = reached[side].max(lap + first + len);
        }
    }
    Ok(false)
}
