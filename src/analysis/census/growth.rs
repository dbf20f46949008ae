//! Completing the census of a gun or a puffer.
//!
//! What grows for ever never repeats and never rests, so the search for longer periods goes on until
//! a limit ends it. But `identify` can prove that such a pattern has a period, and one period then
//! shows all that its parts will ever do to one another.

use super::{Census, Depth, meetings, of_listed};
use crate::analysis::budget::Budget;
use crate::analysis::identify::{self, Identification, PatternKind};
use crate::analysis::runner::World;
use crate::analysis::sort::{heapsort, sort_by_rows};
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::Point;
use crate::model::grid::Grid;
use crate::pattern::{Pattern, frame};

/// The work allowed for the proof. It is as much as `whole` may spend on its two searches for a
/// period, so that a proof which fails does not dominate the census.
const MAX_WORK: u64 = 1 << 25;
/// A proof takes a census or two, at some tens of units a cell, so with more cells it is not tried.
const MAX_CELLS: usize = 1 << 20;

/// Takes again a census that was cut short, if the pattern is a gun or a puffer on a grid without
/// end. The spaceships that are leaving stay as they were found, so they cost little.
pub(super) fn complete(
    census: Census,
    (grid, world): (Grid, World),
    budget: &mut Budget,
) -> Result<Census, Error> {
    let objects = census.objects();
    let has_unsettled = || objects.iter().any(|object| object.period().is_none());
    if !census.is_cut_short || world.space.is_bounded() || !has_unsettled() {
        return Ok(census);
    }
    let parts = &mut objects.iter().map(|object| (object.cells(), object.motion()));
    let tracks = meetings::tracks(parts, world, budget)?;
    let staying = meetings::staying(&tracks, &|index| objects[index].cells(), world.space, budget)?;
    drop(tracks);
    let cells = staying.iter().flat_map(|&index| objects[index].cells()).copied();
    let mut cells = budget.memory.collect(cells.take(MAX_CELLS + 1))?;
    if cells.len() > MAX_CELLS {
        return Ok(census);
    }
    sort_by_rows(&mut cells);
    let Some(period) = period_of_growth(&cells, (grid, world), budget)? else { return Ok(census) };
    let retaken = of_listed(&cells, world, Depth::UpTo(period), budget)?;
    if retaken.is_cut_short {
        return Ok(census);
    }

    let leaving = census.objects.into_iter().enumerate();
    let leaving = leaving.filter(|(index, _)| staying.binary_search(index).is_err());
    let mut objects: CountedVec<_> = budget.memory.collect(leaving.map(|(_, ship)| ship))?;
    let lacks_a_code = objects.iter().any(|ship| ship.apgcode().is_none());
    retaken.objects.into_iter().try_for_each(|object| objects.push(object))?;
    heapsort(&mut objects, |a, b| (a.cells[0].1, a.cells[0].0) < (b.cells[0].1, b.cells[0].0));
    Census::new(objects.into_vec(), lacks_a_code, &budget.memory)
}

/// The period of the cells, if they are proved to be or to become guns or puffers.
fn period_of_growth(
    cells: &[Point],
    (grid, world): (Grid, World),
    budget: &mut Budget,
) -> Result<Option<u64>, Error> {
    // A pattern that is put on a grid counts its coordinates from the middle of it.
    let (left, top) = frame::corner(grid);
    let mut pattern = Pattern::from_cells(cells.iter().map(|(x, y)| (x + left, y + top)))?;
    pattern.set_rule(world.rule.original());
    pattern.set_generation(world.rule.is_odd_at(0).into());
    pattern.set_grid(grid)?;

    let (limit, memory_limit) = (Identification::DEFAULT_LIMIT, budget.memory.available());
    let (spent_before, mut keep_going) = (budget.spent(), budget.for_inner_work(MAX_WORK));
    let found = identify::of_unbounded(&pattern, limit, memory_limit, &mut move |_| keep_going());
    // Only the caller's own cancelling is an error. A proof that passes a limit just fails.
    match found {
        Err(Error::Cancelled) if budget.spent() - spent_before <= MAX_WORK => Err(Error::Cancelled),
        Ok(it) if matches!(it.kind(), PatternKind::Gun | PatternKind::Puffer) => Ok(it.period()),
        _ => Ok(None),
    }
}
