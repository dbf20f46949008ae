//! Splitting a pattern into objects, and telling what each one is by running it.
//!
//! The cells are cut into connected `pieces`, and each starts as one of the `groups`. As the pattern
//! runs, `tracer` follows each group's cells, and `interaction` merges those that act on one another.
//! `cycle_index` runs a group alone, in a flat `unwrap`, to see whether it repeats, and `separate` decides
//! from all this which pieces make an object.
//! Where that leaves doubt, the cycle of the `whole` pattern settles it.
//! docs/census.md says what the result promises.

mod cycles;
mod groups;
mod interaction;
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
use super::memory::{List, Memory};
use super::motion::{Motion, Part};
use super::runner::{Runner, World, sort_by_rows};
use super::space::Space;
use super::{apgcode, names};
use crate::base::error::Error;
use crate::base::geometry::{Point, Run};
use crate::base::progress::KeepGoing;
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use cycles::{MAX_SHAPE_CELLS, ObjectCycle};
use object::Identity;
use patch::Patch;
use pieces::Pieces;
use whole::Verdict;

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
    fn new(objects: Vec<Object>, is_cut_short: bool, memory: &Memory) -> Result<Self, Error> {
        let mut counts = memory.map();
        for (index, object) in objects.iter().enumerate() {
            counts.get_or_insert(object.tally_key(), (index, 0))?.1 += 1;
        }
        let mut tally = memory.collect(counts.values().copied())?;
        drop(counts);
        tally.sort_unstable_by_key(|&(index, count)| {
            let object = &objects[index];
            let by_name = (object.name().is_none(), object.name());
            (object.period().is_none(), Reverse(count), by_name, object.tally_key())
        });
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
    let cells = || board.live_cells().map(|(x, y)| (x as i64, y as i64));
    let budget = &mut Budget::new(memory_limit, keep_going);
    if board.rule().is_born(0) {
        of_whole_board(board, cells(), budget)
    } else {
        take(
            Some(board),
            World::new(board.grid(), board.rule(), 0),
            || Ok(cells()),
            Depth::Thorough,
            budget,
        )
    }
}

pub(crate) fn of_plane(
    plane: &Plane,
    memory_limit: usize,
    keep_going: KeepGoing<'_>,
) -> Result<Census, Error> {
    of_plane_at(Depth::Thorough, plane, &mut Budget::new(memory_limit, keep_going))
}

/// The census of live cells in any order, on any grid. Under B0 they are those that differ from the
/// background in `generation`.
pub(crate) fn of_cells(
    cells: impl Iterator<Item = Point>,
    grid: Grid,
    rule: Rule,
    generation: u64,
    memory_limit: usize,
    keep_going: KeepGoing<'_>,
) -> Result<Census, Error> {
    let world = World::new(grid, rule, generation);
    world.space.check_width()?;
    let budget = &mut Budget::new(memory_limit, keep_going);
    let mut cells = budget.memory.collect(cells.take(MAX_CELLS as usize + 1))?;
    check_population(cells.len() as u128)?;
    sort_by_rows(&mut cells);
    of_listed(&cells, world, Depth::Thorough, budget)
}

pub(super) fn of_plane_at(
    depth: Depth,
    plane: &Plane,
    budget: &mut Budget,
) -> Result<Census, Error> {
    check_population(plane.population())?;
    let cells = || Ok(plane.runs()?.flat_map(Run::cells));
    budget.memory.take(plane.memory_for_runs())?;
    take(None, World::new(Grid::Plane, plane.rule(), plane.generation()), cells, depth, budget)
}

/// The census of cells that are sorted by rows.
pub(super) fn of_listed(
    cells: &[Point],
    world: World,
    depth: Depth,
    budget: &mut Budget,
) -> Result<Census, Error> {
    take(None, world, || Ok(cells.iter().copied()), depth, budget)
}

/// The objects of [`of_listed`], without the cost of their codes. A spaceship that is heading for a
/// dead edge counts as unsettled.
pub(super) fn split(
    cells: &[Point],
    world: World,
    depth: Depth,
    budget: &mut Budget,
) -> Result<List<Part>, Error> {
    let (mut objects, cycles, _) =
        find_objects(None, world, || Ok(cells.iter().copied()), depth, budget)?;
    let motion = |cycle_index: u32| {
        Some(cycles[cycle_index as usize].motion)
            .filter(|&it| world.space.return_time(it).is_some())
    };
    let part =
        |(cycle_index, cells): FoundObject| Part { cells, motion: cycle_index.and_then(motion) };
    budget.memory.collect(objects.drain().map(part))
}

pub(super) fn check_population(population: u128) -> Result<(), Error> {
    if population > MAX_CELLS.into() {
        Err(Error::TooManyCells { limit: MAX_CELLS })
    } else {
        Ok(())
    }
}

/// The index of an object's orbit, unless it is unsettled, and its cells.
type FoundObject = (Option<u32>, List<Point>);

/// Returns the objects, their orbits, and whether a limit ended the work.
/// `cells` lists the live cells row by row, and is called twice to save holding a copy.
fn find_objects<I: Iterator<Item = Point>>(
    board: Option<&Board>,
    world: World,
    cells: impl Fn() -> Result<I, Error>,
    depth: Depth,
    budget: &mut Budget,
) -> Result<(List<FoundObject>, List<ObjectCycle>, bool), Error> {
    let pieces = Pieces::new(cells()?, &world.rule, budget)?;
    let (owners, mut cycles, mut is_cut_short) = separate::run(world, &pieces, depth, budget)?;

    let (mut parts, mut index) = (budget.memory.list(), budget.memory.map());
    for cell in cells()? {
        budget.spend(2)?;
        for (piece, _) in pieces.under(Patch::of_cell(cell)) {
            let owner = owners[piece as usize];
            let at = *index.get_or_insert(owner, parts.len())?;
            if at == parts.len() {
                parts.push((owner.cycle_index, budget.memory.list()))?;
            }
            parts[at].1.push(cell)?;
        }
    }
    drop((pieces, owners, index));

    if depth == Depth::Thorough {
        match whole::regroup(board, world, &mut parts, &mut cycles, budget)? {
            Verdict::Repeats(_) | Verdict::NothingToJoin => is_cut_short = false,
            Verdict::Undecided => is_cut_short = true,
            Verdict::NeverMeet | Verdict::DoesNotRepeat => {}
        }
    }
    Ok((parts, cycles.found, is_cut_short))
}

fn take<I: Iterator<Item = Point>>(
    board: Option<&Board>,
    world: World,
    cells: impl Fn() -> Result<I, Error>,
    depth: Depth,
    budget: &mut Budget,
) -> Result<Census, Error> {
    let (mut parts, cycles, mut is_cut_short) = find_objects(board, world, cells, depth, budget)?;
    let runner = &mut Runner::new(world.on_plane(), &budget.memory);
    let mut identities = budget.memory.collect(cycles.iter().map(|_| None))?;
    let mut objects = budget.memory.list();
    objects.reserve_exact(parts.len())?;
    for (cycle_index, cells) in parts.drain() {
        budget.spend(SQUARE_WORK)?;
        let mut identity = Identity::default();
        if let Some(cycle_index) = cycle_index {
            let shared = match &mut identities[cycle_index as usize] {
                Some(known) => known,
                unknown => unknown.insert(identify(&cycles[cycle_index as usize], runner, budget)?),
            };
            let has_shape = cycles[cycle_index as usize].shape.is_some();
            is_cut_short |=
                shared.apgcode.is_none() && (has_shape || cells.len() as u64 > MAX_SHAPE_CELLS);
            identity = shared.try_clone(&budget.memory)?;
        }
        let bounding_box = unwrap::bounding_box(world.space, &cells, budget)?;
        objects.push(Object { identity, bounding_box, cells: cells.into_vec() })?;
    }
    Census::new(objects.into_vec(), is_cut_short, &budget.memory)
}

fn identify(
    cycle_index: &ObjectCycle,
    runner: &mut Runner,
    budget: &mut Budget,
) -> Result<Identity, Error> {
    let apgcode = match &cycle_index.shape {
        Some(shape) => apgcode::of(shape, cycle_index.motion, runner, budget)?,
        None => None,
    };
    let name = apgcode.as_deref().and_then(|code| names::of(code, runner.world().rule.original()));
    let Motion { period, displacement } = cycle_index.motion;
    Ok(Identity { period: Some(period), displacement, apgcode, name })
}

/// The census of a board under B0. Empty space comes alive there, so no part can be run alone, and
/// the whole board counts as one object.
fn of_whole_board(
    board: &Board,
    live_cells: impl Iterator<Item = Point>,
    budget: &mut Budget,
) -> Result<Census, Error> {
    let mut cells = budget.memory.list();
    cells.reserve_exact(board.population() as usize)?;
    for cell in live_cells {
        budget.spend(1)?;
        cells.push(cell)?;
    }
    if cells.is_empty() {
        return Ok(Census::default());
    }
    let verdict = whole::board_cycle(board, budget)?;
    let mut identity = Identity::default();
    if let Verdict::Repeats(motion) = verdict {
        identity.period = Some(motion.period);
    }
    let bounding_box = unwrap::bounding_box(Space::new(board.grid()), &cells, budget)?;
    let object = Object { identity, bounding_box, cells: cells.into_vec() };
    Census::new(
        budget.memory.collect([object])?.into_vec(),
        verdict == Verdict::Undecided,
        &budget.memory,
    )
}
