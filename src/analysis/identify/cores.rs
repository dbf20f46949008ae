//! Finding guns, puffers and oscillators of long period, which a quick census reports as unsettled.
//!
//! The caller guesses a period. A *core* is then all the parts that are there again one period
//! later, moved by one displacement. For a Gosper gun and a period of 30, that is the gun and its
//! stream of gliders, with a displacement of (0, 0): each glider has moved into the place of the
//! next.
//!
//! Run alone for a period, a core must give back all of its own cells. Any further cells are its
//! *output*, here the glider at the head of the stream, and they must be settled objects.

use core::cmp::Reverse;

use super::forecast::{Forecast, PartRole};
use crate::analysis::budget::Budget;
use crate::analysis::census::{self, Depth};
use crate::analysis::motion::{Motion, Part};
use crate::analysis::runner::Runner;
use crate::analysis::sort::{heapsort, sort_by_rows};
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::Point;

/// The most cores: a symmetrical pattern can send puffers in eight directions, and leave one core
/// at rest.
const MAX_CORES: usize = 9;
/// The most displacements that are compared for one unsettled part. It is a round figure.
const MAX_CANDIDATES: usize = 32;
/// The most times that a core is run again, after dropping the parts that it did not give back.
/// It is a round figure.
const MAX_TRIMS: usize = 4;

/// Finds displacements such that every unsettled part is there again after `period`, moved by one
/// of them. `later` holds the pattern at that time. (0, 0) comes last in the list.
pub(super) fn displacements(
    parts: &[Part],
    period: u64,
    later: &Runner,
    budget: &mut Budget,
) -> Result<Option<CountedVec<Point>>, Error> {
    let mut unsettled = budget.memory.collect(parts.iter().filter(|it| it.motion.is_none()))?;
    let rank = |part: &Part| (Reverse(part.cells.len()), part.cells[0]);
    heapsort(&mut unsettled, |a, b| rank(a) < rank(b));
    let mut found = budget.memory.vec();
    if unsettled.iter().all(|part| later.contains(&part.cells, (0, 0))) {
        found.push((0, 0))?;
        return Ok(Some(found));
    }
    let (space, later_cells) = (later.world().space, later.cells(budget)?);
    for part in unsettled.iter() {
        if found.iter().any(|&shift| later.contains(&part.cells, shift)) {
            continue;
        }
        budget.spend(2 * later_cells.len() as u64)?;
        let (left, top) = part.cells[0];
        let candidates = later_cells
            .iter()
            .map(|(x, y)| (x - left, y - top))
            .filter(|(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs()) <= period)
            .filter(|&shift| {
                space.unbounded_part(shift) == shift && later.contains(&part.cells, shift)
            });
        let cells_explained = |&shift: &Point| -> usize {
            let back = unsettled.iter().filter(|part| later.contains(&part.cells, shift));
            back.map(|part| part.cells.len()).sum()
        };
        let nearness = |(dx, dy): &Point| Reverse(dx.abs() + dy.abs());
        let mut best = None;
        for shift in candidates.take(MAX_CANDIDATES) {
            budget.poll()?;
            let score = (cells_explained(&shift), nearness(&shift));
            if best.is_none_or(|(best, _)| score >= best) {
                best = Some((score, shift));
            }
        }
        match best {
            Some((_, shift)) if found.len() < MAX_CORES => found.push(shift)?,
            _ => return Ok(None),
        }
    }
    if let Some(resting) = found.iter().position(|&shift| shift == (0, 0)) {
        found[resting..].rotate_left(1);
    }
    Ok(Some(found))
}

/// A forecast that has a core for each of the `displacements`, if each core gives back its own
/// cells.
pub(super) fn forecast(
    parts: &[Part],
    (period, displacements): (u64, &[Point]),
    later: &Runner,
    runner: &mut Runner,
    budget: &mut Budget,
) -> Result<Option<Forecast>, Error> {
    let mut forecast = Forecast::new(Depth::Thorough, &budget.memory);
    let mut rest = budget.memory.collect(parts)?;
    for &displacement in displacements {
        let mut members = budget.memory.collect(rest.iter().copied())?;
        members.retain(|part| later.contains(&part.cells, displacement));
        let motion = Motion { period, displacement };
        let Some(core) = trim(&mut members, motion, runner, budget)? else { return Ok(None) };
        let is_in_core =
            |(x, y): Point| core.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).is_ok();
        rest.retain(|part| !is_in_core(part.cells[0]));

        let mut output = runner.cells(budget)?;
        output.retain(|&(x, y)| !is_in_core((x - displacement.0, y - displacement.1)));
        // Adding the core runs it for another period, so the output is looked at first.
        let output = census::split(&output, runner.world(), Depth::Quick, budget)?;
        if output.iter().any(|part| part.motion.is_none()) {
            return Ok(None);
        }
        forecast.add(&core, motion, PartRole::Core, runner, budget)?;
        for (part, own) in output.iter().filter_map(|part| Some((part, part.motion?))) {
            forecast.add(&part.cells, own, PartRole::Output(motion), runner, budget)?;
        }
    }
    for part in rest.iter() {
        let Some(motion) = part.motion else { return Ok(None) };
        forecast.add(&part.cells, motion, PartRole::Object, runner, budget)?;
    }
    Ok(Some(forecast))
}

/// Drops the members that are not there again after a period when the members run alone. They
/// seemed to be in the core only because some other part moved into their place.
///
/// Returns the cells of those that remain, and leaves `runner` with what they become after a
/// period.
fn trim(
    members: &mut CountedVec<&Part>,
    motion: Motion,
    runner: &mut Runner,
    budget: &mut Budget,
) -> Result<Option<CountedVec<Point>>, Error> {
    for _ in 0..MAX_TRIMS {
        let count = members.len();
        if count == 0 {
            break;
        }
        let mut core =
            budget.memory.collect(members.iter().flat_map(|it| it.cells.iter().copied()))?;
        sort_by_rows(&mut core);
        runner.load(&core, budget)?;
        if !runner.advance_to(motion.period, budget)? {
            break;
        }
        members.retain(|part| runner.contains(&part.cells, motion.displacement));
        if members.len() == count {
            return Ok(Some(core));
        }
        // A stream that a collision has cut off from its gun loses only its last spaceship in each
        // period. To drop them all in one round, the run goes on for as long as spaceships are
        // lost.
        let (mut before, mut shift) = (count, motion.displacement);
        while members.len() < before
            && members.iter().any(|part| part.is_spaceship())
            && !budget.is_exhausted()
        {
            budget.spend(core.len() as u64)?;
            runner.advance(motion.period, budget)?;
            before = members.len();
            shift = (shift.0 + motion.displacement.0, shift.1 + motion.displacement.1);
            members.retain(|part| !part.is_spaceship() || runner.contains(&part.cells, shift));
        }
    }
    Ok(None)
}
