//! Finding the objects that only a cycle of the whole pattern reveals.
//!
//! The parts of one object may meet so seldom that each seems to be an object, or unsettled, for as
//! long as `separate` traces them. An example is a glider that bounces between two distant
//! reflectors. But if the whole pattern repeats, one period shows every meeting that there will
//! ever be. Parts are then one object if they meet, or if one turns into the other.

use super::FoundObject;
use super::cycles::{CycleFinder, ObjectCycle};
use super::groups::{GroupId, Groups};
use super::meetings;
use super::patch::Patch;
use super::tracer::GroupTracer;
use crate::analysis::budget::{Budget, SQUARE_WORK};
use crate::analysis::motion::Motion;
use crate::analysis::runner::{Runner, World};
use crate::analysis::sort::{heapsort, sort_by_rows};
use crate::analysis::space::MAX_SPAN;
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::{Point, Rect};
use crate::base::repeat::BrentSchedule;
use crate::engine::board::Board;
use crate::model::grid::Grid;

/// The longest period of the whole pattern that is looked for. It is a round figure. The tests have
/// a glider between two pentadecathlons on either side of it: a period of 4,860 is found, and one of
/// 240,060 is cut short.
const MAX_PERIOD: u64 = 1 << 17;
/// The work allowed for finding the period. It is enough to step 128 tiles for [`MAX_PERIOD`].
const MAX_SEARCH_WORK: u64 = 128 * MAX_PERIOD;
/// The work allowed for tracing the parts through one period: 256 squares for [`MAX_PERIOD`]. Both
/// factors are round figures.
const MAX_TRACING_WORK: u64 = 256 * SQUARE_WORK * MAX_PERIOD;
/// A bounded grid that takes more as a board is run on tiles, whose cost follows the cells. It is a
/// round figure, not a measured point at which the two break even.
const MAX_BOARD_BYTES: usize = 1 << 20;
/// A pattern is taken not to repeat once its population or its span is more than `MAX_GROWTH` times
/// what it was, plus `GROWTH_MARGIN`, unless it could come round a bounded grid in `MAX_PERIOD`.
/// Both are round figures, meant to be far beyond how much an oscillator swells between phases.
const MAX_GROWTH: u64 = 8;
const GROWTH_MARGIN: u64 = 1024;
/// The growth is checked after this many generations. It is a round figure, which keeps the checks
/// cheap beside the steps.
const GROWTH_INTERVAL: u64 = 256;

/// What was found out about the whole pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WholeCycle {
    Repeats(Motion),
    DoesNotRepeat,
    /// It is one object, or one thing that does not repeat and spaceships that are leaving it.
    NothingToJoin,
    /// A limit was reached before anything was known.
    Undecided,
}

/// Whether the cycle of the whole pattern is looked for on a board. That depends on the grid alone,
/// so that the census does not depend on how the caller holds the cells.
pub(super) fn is_run_on_board(grid: Grid) -> bool {
    Board::memory_on(grid).is_ok_and(|bytes| bytes <= MAX_BOARD_BYTES)
}

/// Joins the `objects` that are really one. `board` holds them if they are [run on
/// one](is_run_on_board).
pub(super) fn regroup(
    board: Option<&Board>,
    world: World,
    objects: &mut CountedVec<FoundObject>,
    cycles: &mut CycleFinder,
    budget: &mut Budget,
) -> Result<WholeCycle, Error> {
    let is_all_settled = objects.iter().all(|object| object.cycle_index.is_some());
    if is_all_settled && objects.len() <= 1 {
        return Ok(WholeCycle::NothingToJoin);
    }

    let mut members = budget.memory.collect(0..objects.len())?;
    let (verdict, origin) = if let Some(board) = board {
        (board_cycle(board, budget)?, (0, 0))
    } else if world.space.is_bounded() {
        let runner = &mut Runner::new(world, &budget.memory);
        (cycle_of_members(objects, &members, runner, budget)?, (0, 0))
    } else {
        let cells = objects.iter().flat_map(|object| object.cells.iter().copied());
        let Some(bounds) = Rect::around(cells).filter(|it| it.cols.max(it.rows) <= MAX_SPAN) else {
            return Ok(if is_all_settled {
                WholeCycle::DoesNotRepeat
            } else {
                WholeCycle::Undecided
            });
        };
        let verdict = cycle_of_all_or_some(objects, &cycles.found, &mut members, world, budget)?;
        (verdict, world.space.unbounded_part((bounds.x, bounds.y)))
    };
    let WholeCycle::Repeats(motion) = verdict else { return Ok(verdict) };
    let cycle = JointCycle { world, motion, origin };
    Ok(if cycle.join(&members, objects, cycles, budget)? { verdict } else { WholeCycle::Undecided })
}

/// Whether a board returns to its present state. Brent's algorithm ends the search early if the
/// board enters a cycle that does not include that state.
pub(super) fn board_cycle(board: &Board, budget: &mut Budget) -> Result<WholeCycle, Error> {
    let step_work = 8 + board.memory() as u64 / 256;
    budget.start_stage(MAX_SEARCH_WORK);
    budget.memory.take(2 * board.memory())?;
    let (mut later, mut earlier) = (board.try_clone()?, board.try_clone()?);
    let (mut verdict, mut schedule) = (WholeCycle::Undecided, BrentSchedule::START);
    for period in 1..=MAX_PERIOD {
        budget.spend(step_work)?;
        later.advance(1);
        if later == *board {
            verdict = WholeCycle::Repeats(Motion { period, displacement: (0, 0) });
        } else if later == earlier {
            verdict = WholeCycle::DoesNotRepeat;
        } else if schedule.is_due_after_miss() {
            earlier.restore(&later);
        }
        if verdict != WholeCycle::Undecided || budget.is_stage_exhausted() {
            break;
        }
    }
    budget.memory.give_back(2 * board.memory());
    Ok(verdict)
}

/// Whether all the objects repeat together, or else all but the spaceships that are leaving.
/// `members` is left with the indices of those that were tried last.
fn cycle_of_all_or_some(
    objects: &[FoundObject],
    cycles: &[ObjectCycle],
    members: &mut CountedVec<usize>,
    world: World,
    budget: &mut Budget,
) -> Result<WholeCycle, Error> {
    let runner = &mut Runner::new(world, &budget.memory);
    let verdict = cycle_of_members(objects, members, runner, budget)?;
    if matches!(verdict, WholeCycle::Repeats(_)) {
        return Ok(verdict);
    }
    let parts = &mut objects.iter().map(|object| (&*object.cells, object.motion(cycles)));
    let tracks = meetings::tracks(parts, world, budget)?;
    *members = meetings::staying(&tracks, &|index| &objects[index].cells, world.space, budget)?;
    if members.is_empty() || members.len() == objects.len() {
        return Ok(verdict);
    }
    Ok(match cycle_of_members(objects, members, runner, budget)? {
        WholeCycle::DoesNotRepeat if members.len() == 1 => WholeCycle::NothingToJoin,
        verdict => verdict,
    })
}

/// Whether the objects with these indices, run without the others, return to their present state in
/// any place.
#[inline(never)]
fn cycle_of_members(
    objects: &[FoundObject],
    members: &[usize],
    runner: &mut Runner,
    budget: &mut Budget,
) -> Result<WholeCycle, Error> {
    let cells = members.iter().flat_map(|&index| objects[index].cells.iter().copied());
    let mut cells = budget.memory.collect(cells)?;
    sort_by_rows(&mut cells);
    runner.load(&cells, budget)?;
    budget.start_stage(MAX_SEARCH_WORK + 256 * runner.tile_count());
    let [max_population, max_span] = [runner.population(), runner.span()]
        .map(|size| size.saturating_mul(MAX_GROWTH).saturating_add(GROWTH_MARGIN));
    let (cols, rows) = runner.world().space.size();
    let may_come_round = cols.zip(rows).is_some_and(|(x, y)| x.min(y) as u64 <= MAX_PERIOD);
    let (mut earlier, mut schedule) = (budget.memory.vec(), BrentSchedule::START);
    while runner.generation() < MAX_PERIOD && !budget.is_stage_exhausted() {
        let next_check = runner.generation() + GROWTH_INTERVAL;
        if let Some(motion) = runner.run_to_return(&cells, next_check, budget)? {
            return Ok(WholeCycle::Repeats(motion));
        }
        let has_outgrown =
            !may_come_round && (runner.population() > max_population || runner.span() > max_span);
        if runner.is_resting() || has_outgrown {
            return Ok(WholeCycle::DoesNotRepeat);
        }
        // Brent's algorithm notices when the cells have entered a cycle that does not include their
        // start.
        if runner.displacement_from(&earlier, budget)?.is_some() {
            return Ok(WholeCycle::DoesNotRepeat);
        }
        if schedule.is_due_after_miss() {
            earlier = runner.cells(budget)?;
        }
    }
    Ok(WholeCycle::Undecided)
}

/// A cycle that several objects go through together.
struct JointCycle {
    world: World,
    motion: Motion,
    /// Cells are counted from here, so that no coordinate overflows.
    origin: Point,
}

impl JointCycle {
    fn local(&self, (x, y): Point) -> Point {
        (x - self.origin.0, y - self.origin.1)
    }

    /// Joins the `members` that act on one another during the cycle, and finds the cycle of each
    /// object that results. Returns `false` if a limit left that unfinished.
    #[inline(never)]
    fn join(
        &self,
        members: &[usize],
        objects: &mut CountedVec<FoundObject>,
        cycles: &mut CycleFinder,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        budget.start_stage(MAX_TRACING_WORK);
        let Some(classes) = self.trace(members, objects, budget)? else { return Ok(false) };
        cycles.set_generation(self.motion.period);
        let mut is_finished = true;
        for class in classes.chunk_by(|a, b| a.0 == b.0) {
            let mut cells = budget.memory.vec();
            for &(_, index) in class {
                objects[index].cells.drain().try_for_each(|cell| cells.push(cell))?;
            }
            sort_by_rows(&mut cells);
            let patches = budget
                .memory
                .collect(cells.iter().map(|&cell| Patch::of_cell(self.local(cell))))?;
            let cycle_index =
                cycles.examine(&patches, budget)?.map(|cycle| cycle.cycle_index as u32);
            is_finished &= cycle_index.is_some();
            objects[class[0].1] = FoundObject { cycle_index, cells };
        }
        objects.retain(|object| !object.cells.is_empty());
        Ok(is_finished)
    }

    /// Traces the members through one period. Returns the group and the index of each one that has
    /// to be joined or examined again, sorted by group, or `None` if that took too much work.
    #[inline(never)]
    fn trace(
        &self,
        members: &[usize],
        objects: &[FoundObject],
        budget: &mut Budget,
    ) -> Result<Option<CountedVec<(GroupId, usize)>>, Error> {
        let mut owners = budget.memory.map();
        let mut patches = budget.memory.vec();
        for &index in members {
            for &cell in objects[index].cells.iter() {
                owners.insert(self.local(cell), index as GroupId)?;
                patches.push((index as GroupId, Patch::of_cell(self.local(cell))))?;
            }
        }
        let populations = objects.iter().map(|object| object.cells.len() as u32);
        let mut groups = Groups::new(populations, &budget.memory)?;
        let mut tracer = GroupTracer::new(self.world, &mut patches.drain(), budget)?;
        let is_one =
            |groups: &mut Groups| groups.population(members[0] as GroupId) as usize == owners.len();
        while tracer.generation() < self.motion.period && !is_one(&mut groups) {
            if budget.is_stage_exhausted() {
                return Ok(None);
            }
            if tracer.generation().is_power_of_two() {
                tracer.wake();
            }
            tracer.step(&mut groups, budget)?;
        }

        // An object must be looked at again if it was unsettled, or has met another during the
        // period.
        let mut dependent = budget.memory.collect(members.iter().copied())?;
        let sizes =
            budget.memory.collect((0..objects.len()).map(|i| groups.population(i as GroupId)))?;
        dependent.retain(|&i| {
            objects[i].cycle_index.is_none() || sizes[i] as usize != objects[i].cells.len()
        });
        // After a period, each group's cells lie where some object's cells began. If that is
        // another object, then the one has turned into the other.
        if !is_one(&mut groups) {
            let (dx, dy) = self.motion.displacement;
            for (group, patch) in tracer.patches() {
                for (x, y) in patch.cells((0, 0)) {
                    groups.merge(group, owners[&(x - dx, y - dy)]);
                }
            }
        }
        let mut is_joined = budget.memory.collect(objects.iter().map(|_| false))?;
        dependent.iter().for_each(|&i| is_joined[groups.root(i as GroupId) as usize] = true);
        let mut classes =
            budget.memory.collect(members.iter().map(|&i| (groups.root(i as GroupId), i)))?;
        classes.retain(|&(root, _)| is_joined[root as usize]);
        heapsort(&mut classes, PartialOrd::lt);
        Ok(Some(classes))
    }
}
