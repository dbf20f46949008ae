//! Splitting a pattern into objects, and telling what each one is by running it.
//!
//! 1. `pieces` cuts the cells into small connected pieces. Each starts as one of the `groups`.
//! 2. As the pattern runs, `tracer` follows each group's cells, and `interaction` merges the groups
//!    that act on one another.
//! 3. Now and then `cycles` runs each group alone, to see whether it repeats. `unwrap` first puts
//!    together one that lies across a seam.
//! 4. `separate` drives those steps, and decides which pieces make up each object. It stops as soon
//!    as `meetings` proves that the objects have shown all that they will do.
//! 5. If doubt remains, `whole` looks for a cycle of the whole pattern, which settles it.
//! 6. A gun or a puffer has no such cycle, so `growth` asks `identify` for its period.
//!
//! docs/census.md says what the result promises.

mod cycles;
mod groups;
mod growth;
mod interaction;
mod meetings;
mod object;
mod patch;
mod pieces;
mod separate;
#[cfg(test)]
mod tests;
mod tracer;
mod unwrap;
mod whole;

use alloc::vec::Vec;
use core::cmp::Reverse;

pub use object::{Object, ObjectKind};
pub(super) use separate::Depth;

use super::budget::{Budget, MAX_CELLS, SQUARE_WORK};
use super::motion::{Motion, Part};
use super::runner::{Runner, World};
use super::sort::{heapsort, sort_by_rows};
use super::space::Space;
use super::{apgcode, names};
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedVec, MemoryAccount};
use crate::base::geometry::{Point, Run};
use crate::base::progress::KeepGoing;
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use cycles::{MAX_SHAPE_CELLS, ObjectCycle};
use object::Identity;
use pieces::{CellSource, Pieces};
use separate::Verdict;
use whole::WholeCycle;

/// A pattern split into objects. Every live cell is in exactly one of them.
///
/// Parts are separate objects if they never touch and, run alone, give exactly what they give
/// together. An object counts as settled only if it was seen to repeat, nothing disturbs it for 8
/// generations, and nothing unsettled reaches it within 32.
///
/// ```
/// use life::{Automaton, Pattern};
///
/// let census = Automaton::from_pattern(&"2o3b3o$2o!".parse::<Pattern>()?)?.census()?;
/// let names: Vec<_> = census.objects().iter().map(|object| object.name()).collect();
/// assert_eq!(names, [Some("block"), Some("blinker")]);
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    objects: Vec<Object>,
    /// For each entry of the tally, the index of its first object and its count.
    tally: Vec<(usize, u64)>,
    is_cut_short: bool,
}

impl Census {
    fn new(
        objects: Vec<Object>,
        is_cut_short: bool,
        memory: &MemoryAccount,
    ) -> Result<Self, Error> {
        let mut counts = memory.map();
        for (index, object) in objects.iter().enumerate() {
            counts.get_or_insert(object.tally_key(), (index, 0))?.1 += 1;
        }
        let mut tally = memory.collect(counts.values().copied())?;
        drop(counts);
        let rank = |&(index, count): &(usize, u64)| {
            let object = &objects[index];
            let by_name = (object.name().is_none(), object.name());
            (object.period().is_none(), Reverse(count), by_name, object.tally_key())
        };
        heapsort(&mut tally, |a, b| rank(a) < rank(b));
        Ok(Self { objects, tally: tally.into_vec(), is_cut_short })
    }

    /// The objects, in the order of their first cells, row by row.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Whether a limit ended the work early. If so, what is unsettled may yet repeat, objects may be
    /// parts of a larger one, or an apgcode may be missing.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The first object with each apgcode and how many there are, commonest first.
    ///
    /// Objects without a code are counted by period. The unsettled ones come last.
    pub fn tally(&self) -> Vec<(&Object, u64)> {
        self.tally_entries().collect()
    }

    /// The [`tally`](Self::tally), without allocating.
    pub(crate) fn tally_entries(&self) -> impl ExactSizeIterator<Item = (&Object, u64)> {
        self.tally.iter().map(|&(index, count)| (&self.objects[index], count))
    }
}

pub(crate) fn of_board(
    board: &Board,
    memory_limit: usize,
    keep_going: KeepGoing<'_>,
) -> Result<Census, Error> {
    check_population(board.population().into())?;
    let cells: CellSource<'_> =
        &|visit| board.live_cells().try_for_each(|(x, y)| visit((x as i64, y as i64)));
    let budget = &mut Budget::new(memory_limit, keep_going);
    if board.rule().is_born(0) {
        return of_whole_board(board, cells, budget);
    }
    let world = World::new(board.grid(), board.rule(), 0);
    take(
        whole::is_run_on_board(board.grid()).then_some(board),
        world,
        cells,
        Depth::Thorough,
        budget,
    )
}

pub(crate) fn of_plane(
    plane: &Plane,
    memory_limit: usize,
    keep_going: KeepGoing<'_>,
) -> Result<Census, Error> {
    check_population(plane.population())?;
    let cells =
        &|visit: &mut dyn FnMut(Point) -> _| plane.runs()?.flat_map(Run::cells).try_for_each(visit);
    let budget = &mut Budget::new(memory_limit, keep_going);
    budget.memory.take(plane.memory_for_runs())?;
    let world = World::new(Grid::Plane, plane.rule(), plane.generation());
    let census = take(None, world, cells, Depth::Thorough, budget)?;
    growth::complete(census, (Grid::Plane, world), budget)
}

/// The census of live cells in any order, on any grid. Under B0 they are those that differ from the
/// background in `generation`, and the grid must have no end.
///
/// On a bounded grid it gives the answer of [`of_board`], at a cost that follows the cells and not
/// the area.
pub(crate) fn of_cells(
    mut cells: impl Iterator<Item = Point>,
    grid: Grid,
    rule: Rule,
    generation: u64,
    memory_limit: usize,
    keep_going: KeepGoing<'_>,
) -> Result<Census, Error> {
    if whole::is_run_on_board(grid) {
        let mut board = Board::on(grid)?.with_rule(rule);
        for (x, y) in cells {
            board.set(x as usize, y as usize, true)?;
        }
        return of_board(&board, memory_limit, keep_going);
    }
    let world = World::new(grid, rule, generation);
    let budget = &mut Budget::new(memory_limit, keep_going);
    let census = of_unsorted(&mut cells, world, Depth::Thorough, budget)?;
    growth::complete(census, (grid, world), budget)
}

/// The census of a bounded grid that is known to repeat with `period`, if that knowledge saves work.
pub(crate) fn of_short_cycle(
    cells: &mut dyn Iterator<Item = Point>,
    (grid, rule): (Grid, Rule),
    period: u64,
    memory_limit: usize,
    keep_going: KeepGoing<'_>,
) -> Result<Option<Census>, Error> {
    if rule.is_born(0) || Depth::for_ash(period) != Depth::Quick {
        return Ok(None);
    }
    let budget = &mut Budget::new(memory_limit, keep_going);
    of_unsorted(cells, World::new(grid, rule, 0), Depth::Quick, budget).map(Some)
}

fn of_unsorted(
    cells: &mut dyn Iterator<Item = Point>,
    world: World,
    depth: Depth,
    budget: &mut Budget,
) -> Result<Census, Error> {
    world.space.check_width()?;
    let mut cells = budget.memory.collect(cells.take(MAX_CELLS as usize + 1))?;
    check_population(cells.len() as u128)?;
    sort_by_rows(&mut cells);
    of_listed(&cells, world, depth, budget)
}

/// The census of cells that are sorted by rows.
pub(super) fn of_listed(
    cells: &[Point],
    world: World,
    depth: Depth,
    budget: &mut Budget,
) -> Result<Census, Error> {
    take(None, world, &|visit| cells.iter().copied().try_for_each(visit), depth, budget)
}

/// The objects of [`of_listed`], without the cost of their codes. A spaceship that is heading for a
/// dead edge counts as unsettled.
pub(super) fn split(
    cells: &[Point],
    world: World,
    depth: Depth,
    budget: &mut Budget,
) -> Result<CountedVec<Part>, Error> {
    let cells: CellSource<'_> = &|visit| cells.iter().copied().try_for_each(visit);
    let (mut objects, cycles, _) = find_objects(None, world, cells, depth, budget)?;
    let part = |object: FoundObject| Part {
        motion: meetings::lasting(object.motion(&cycles), world.space),
        cells: object.cells,
    };
    budget.memory.collect(objects.drain().map(part))
}

pub(super) fn check_population(population: u128) -> Result<(), Error> {
    if population > MAX_CELLS.into() {
        Err(Error::TooManyCells { limit: MAX_CELLS })
    } else {
        Ok(())
    }
}

/// An object whose cells are known, but not yet its code or its name.
struct FoundObject {
    /// An index into the list of cycles, unless the object is unsettled.
    cycle_index: Option<u32>,
    /// Sorted by rows.
    cells: CountedVec<Point>,
}

impl FoundObject {
    fn cycle<'a>(&self, cycles: &'a [ObjectCycle]) -> Option<&'a ObjectCycle> {
        self.cycle_index.map(|index| &cycles[index as usize])
    }

    fn motion(&self, cycles: &[ObjectCycle]) -> Option<Motion> {
        self.cycle(cycles).map(|cycle| cycle.motion)
    }
}

/// Returns the objects, their cycles, and whether a limit ended the work. `board` holds the cells, if
/// they are [run on a board](whole::is_run_on_board).
fn find_objects(
    board: Option<&Board>,
    world: World,
    cells: CellSource<'_>,
    depth: Depth,
    budget: &mut Budget,
) -> Result<(CountedVec<FoundObject>, CountedVec<ObjectCycle>, bool), Error> {
    let pieces = Pieces::new(cells, &world.rule, budget)?;
    let (mut parts, mut cycles, verdict) = separate::run(world, cells, &pieces, depth, budget)?;
    drop(pieces);

    let mut is_cut_short = verdict == Verdict::CutShort;
    if depth == Depth::Thorough && verdict != Verdict::Final {
        match whole::regroup(board, world, &mut parts, &mut cycles, budget)? {
            WholeCycle::Repeats(_) | WholeCycle::NothingToJoin => is_cut_short = false,
            WholeCycle::Undecided => is_cut_short = true,
            WholeCycle::DoesNotRepeat => {}
        }
    }
    Ok((parts, cycles.found, is_cut_short))
}

/// Finds the objects, and gives each its code, its name and its bounding box.
fn take(
    board: Option<&Board>,
    world: World,
    cells: CellSource<'_>,
    depth: Depth,
    budget: &mut Budget,
) -> Result<Census, Error> {
    let (mut parts, cycles, mut is_cut_short) = find_objects(board, world, cells, depth, budget)?;
    let runner = &mut Runner::new(world.on_plane(), &budget.memory);
    let mut identities = budget.memory.collect(cycles.iter().map(|_| None))?;
    let mut objects = budget.memory.vec();
    objects.reserve_exact(parts.len())?;
    for FoundObject { cycle_index, cells } in parts.drain() {
        budget.spend(SQUARE_WORK)?;
        let mut identity = Identity::default();
        if let Some(index) = cycle_index {
            let cycle = &cycles[index as usize];
            let shared = match &mut identities[index as usize] {
                Some(known) => known,
                unknown => unknown.insert(identity_of(cycle, runner, budget)?),
            };
            // An object has no code either because it needs the grid's edges, or because of a limit.
            is_cut_short |= shared.apgcode.is_none()
                && (cycle.shape.is_some() || cells.len() as u64 > MAX_SHAPE_CELLS);
            identity = shared.try_clone(&budget.memory)?;
        }
        let bounding_box = unwrap::bounding_box(world.space, &cells, budget)?;
        objects.push(Object { identity, bounding_box, cells: cells.into_vec() })?;
    }
    Census::new(objects.into_vec(), is_cut_short, &budget.memory)
}

fn identity_of(
    cycle: &ObjectCycle,
    runner: &mut Runner,
    budget: &mut Budget,
) -> Result<Identity, Error> {
    let apgcode = match &cycle.shape {
        Some(shape) => apgcode::of(shape, cycle.motion, runner, budget)?,
        None => None,
    };
    let name = apgcode.as_deref().and_then(|code| names::of(code, runner.world().rule.original()));
    let Motion { period, displacement } = cycle.motion;
    Ok(Identity { period: Some(period), displacement, apgcode, name })
}

/// The census of a board under B0. Empty space comes alive there, so no part can be run alone, and
/// the whole board counts as one object.
fn of_whole_board(
    board: &Board,
    live_cells: CellSource<'_>,
    budget: &mut Budget,
) -> Result<Census, Error> {
    let mut cells = budget.memory.vec();
    cells.reserve_exact(board.population() as usize)?;
    live_cells(&mut |cell| budget.spend(1).and_then(|()| cells.push(cell)))?;
    if cells.is_empty() {
        return Ok(Census::default());
    }
    let verdict = whole::board_cycle(board, budget)?;
    let mut identity = Identity::default();
    if let WholeCycle::Repeats(motion) = verdict {
        identity.period = Some(motion.period);
    }
    let bounding_box = unwrap::bounding_box(Space::new(board.grid()), &cells, budget)?;
    let object = Object { identity, bounding_box, cells: cells.into_vec() };
    Census::new(
        budget.memory.collect([object])?.into_vec(),
        verdict == WholeCycle::Undecided,
        &budget.memory,
    )
}
