//! Deciding which pieces make up each object.
//!
//! ```text
//! run the whole pattern, merging the groups that act on one another
//! at generations 8, 16, 32, ..., for each group that has not been seen to repeat as it is now:
//!     run it alone; if it repeats, wind its cycle back to generation 0
//!     if the pattern had exactly those cells there, they are an object
//! ```
//!
//! Winding back is what finds an object's sparks, which die without acting on anything. A larger
//! object that is found later replaces the objects inside it: the blocks of a shuttle count as
//! blocks only until the shuttle is seen to repeat.

use super::FoundObject;
use super::cycles::{CycleFinder, RepeatingGroup};
use super::groups::{GroupId, Groups};
use super::meetings;
use super::patch::Patch;
use super::pieces::{CellSource, Pieces};
use super::tracer::GroupTracer;
use crate::analysis::budget::{Budget, SQUARE_WORK};
use crate::analysis::runner::World;
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;

/// Groups are first examined at this generation. So nothing at all may act on an object before it.
/// It is two periods of the glider and of the other common spaceships.
const FIRST_CHECK: u64 = 8;
/// Nothing unsettled may act on an object before this generation. It is the first check that finds
/// a period of 30, the longest in Life's common ash.
const LOOKAHEAD: u64 = 32;
/// Unless its objects are proved to stay apart, a thorough census runs at least this far, in case
/// they are parts of a larger one. The tests' example is a glider that bounces between two
/// pentadecathlons, with a period of 60. The margin over that is not tuned.
const MIN_TRACED_GENERATIONS: u64 = 256;
/// The longest period that a group is examined for by itself. It is a round figure.
const MAX_PERIOD: u64 = 4096;
/// The work allowed beyond the lookahead. It is a round figure, which takes about half a second.
const MAX_EXTRA_WORK: u64 = SQUARE_WORK << 20;

/// How far ahead a census looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::analysis) enum Depth {
    /// Only as far as [`LOOKAHEAD`], which finds the periods up to that.
    Quick,
    /// Far enough to find the periods up to this one, if it is no more than [`MAX_PERIOD`]. This is
    /// for a pattern that is known to grow for ever with this period.
    UpTo(u64),
    /// As far as its parts need, and then to the cycle of the whole pattern if there is still
    /// doubt.
    Thorough,
}

impl Depth {
    /// The least depth that finds all the objects, if they never meet and all repeat within
    /// `period`.
    pub fn for_ash(period: u64) -> Self {
        if period <= LOOKAHEAD { Self::Quick } else { Self::Thorough }
    }
}

/// How sure the objects are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// They are all settled, and there can be no larger ones.
    Final,
    /// A cycle of the whole pattern may yet join some.
    Open,
    /// The run took too much work, or the pattern spread too far.
    CutShort,
}

/// The object that a piece is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Owner {
    /// One of the object's pieces, the same for all of them.
    object: GroupId,
    /// An index into [`CycleFinder::found`], unless the object is unsettled.
    cycle_index: Option<u32>,
}

struct Separation<'a> {
    world: World,
    cells: CellSource<'a>,
    pieces: &'a Pieces,
    groups: Groups,
    cycles: CycleFinder,
    owners: CountedVec<Owner>,
    /// For each root, what [`Groups::population`] was when the group was last seen to repeat. If
    /// that is unchanged, it has merged with nothing since, and need not be examined again.
    population_when_repeating: CountedVec<u32>,
    /// If it is proved that so many generations show every meeting of the present objects, and they
    /// are no more than [`MIN_TRACED_GENERATIONS`].
    common_period: Option<u64>,
    is_cut_short: bool,
}

/// Returns the objects in the order of their first cells, and the cycles that they refer to.
pub(super) fn run(
    world: World,
    cells: CellSource<'_>,
    pieces: &Pieces,
    depth: Depth,
    budget: &mut Budget,
) -> Result<(CountedVec<FoundObject>, CycleFinder, Verdict), Error> {
    let mut separation = Separation {
        world,
        cells,
        pieces,
        groups: Groups::new(
            pieces.iter().map(|(_, piece)| piece.bits.count_ones()),
            &budget.memory,
        )?,
        cycles: CycleFinder::new(world, &budget.memory),
        owners: budget
            .memory
            .collect(pieces.iter().map(|(object, _)| Owner { object, cycle_index: None }))?,
        population_when_repeating: budget.memory.collect(pieces.iter().map(|_| 0))?,
        common_period: None,
        is_cut_short: false,
    };
    let mut tracer = GroupTracer::new(world, &mut pieces.iter(), budget)?;
    let may_find_more = separation.look_ahead(&mut tracer, budget)?;
    let mut groups_at_lookahead = separation.groups.try_clone(&budget.memory)?;
    if may_find_more && depth != Depth::Quick {
        separation.look_further(&mut tracer, depth, budget)?;
    }
    drop(tracer);
    separation.gather_unsettled(&mut groups_at_lookahead, budget)?;
    drop(groups_at_lookahead);
    let verdict = match separation.common_period {
        _ if separation.is_cut_short => Verdict::CutShort,
        Some(_) => Verdict::Final,
        None => Verdict::Open,
    };
    Ok((separation.objects(budget)?, separation.cycles, verdict))
}

impl Separation<'_> {
    /// Runs the first [`LOOKAHEAD`] generations, which every answer rests on, at a cost in
    /// proportion to the pattern. Returns whether running on could change the answer.
    fn look_ahead(&mut self, tracer: &mut GroupTracer, budget: &mut Budget) -> Result<bool, Error> {
        // Ash and spaceships spread far less than this. It is a round figure, to stop explosions.
        let max_squares = 4 * tracer.square_count() + (1 << 18);
        let mut may_find_more = true;
        while may_find_more && tracer.generation() < LOOKAHEAD {
            if tracer.square_count() > max_squares {
                self.owners.iter_mut().for_each(|owner| owner.cycle_index = None);
                self.is_cut_short = true;
                return Ok(false);
            }
            if self.step(tracer, budget)? {
                budget.start_stage(MAX_EXTRA_WORK / 2 + 4 * SQUARE_WORK * tracer.square_count());
                may_find_more = self.check(tracer, budget)?;
            }
        }
        self.unsettle_disturbed(budget)?;
        Ok(may_find_more)
    }

    /// Runs on to find longer periods, until nothing more can be found or a limit is reached.
    fn look_further(
        &mut self,
        tracer: &mut GroupTracer,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let (last_check, work_per_square) = match depth {
            // A puffer's trail is at rest, but each of up to 7 checks wakes it for 2 generations.
            Depth::UpTo(period) => (period.min(MAX_PERIOD).next_power_of_two(), 16 * SQUARE_WORK),
            Depth::Quick | Depth::Thorough => (MAX_PERIOD, 0),
        };
        budget.start_stage(MAX_EXTRA_WORK + work_per_square * tracer.square_count());
        while tracer.generation() < last_check {
            // A proof that lacks only a few generations is finished, however large the pattern is.
            let is_proving =
                self.common_period.is_some() && tracer.generation() < MIN_TRACED_GENERATIONS;
            if budget.is_stage_exhausted() && !is_proving {
                break;
            }
            if self.step(tracer, budget)? && !self.check(tracer, budget)? {
                return Ok(());
            }
        }
        self.is_cut_short = budget.is_stage_exhausted();
        Ok(())
    }

    /// Advances one generation, and returns whether the groups are due to be examined.
    fn step(&mut self, tracer: &mut GroupTracer, budget: &mut Budget) -> Result<bool, Error> {
        if tracer.generation().is_power_of_two() {
            tracer.wake();
        }
        tracer.step(&mut self.groups, budget)?;
        Ok(tracer.generation() >= FIRST_CHECK && tracer.generation().is_power_of_two())
    }

    /// Looks for objects among the groups. Returns whether a later check could find more.
    fn check(&mut self, tracer: &GroupTracer, budget: &mut Budget) -> Result<bool, Error> {
        self.cycles.set_generation(tracer.generation());
        let (mut is_all_repeating, mut has_new_objects) = (true, false);
        for candidate in self.candidates(tracer, budget)?.drain() {
            if budget.is_stage_exhausted() {
                return Ok(true);
            }
            let Some(cycle) = self.cycles.examine(&candidate.patches, budget)? else {
                is_all_repeating = false;
                continue;
            };
            self.accept_as_object(candidate.group, &cycle, budget)?;
            (self.common_period, has_new_objects) = (None, true);
        }
        if has_new_objects {
            self.common_period =
                self.find_common_period(budget)?.filter(|&it| it <= MIN_TRACED_GENERATIONS);
        }
        // An object's own pieces merge during its first period, and only then can it be seen to act
        // on its neighbours as a whole. So the proof takes two.
        let is_proved = self.common_period.is_some_and(|period| 2 * period <= tracer.generation())
            && self.is_each_group_one_object();
        let has_seen_enough =
            is_proved || tracer.is_resting() || tracer.generation() >= MIN_TRACED_GENERATIONS;
        Ok(!(is_all_repeating && has_seen_enough))
    }

    /// How many generations show every meeting of the objects, if all are settled and it can be
    /// proved.
    #[inline(never)]
    fn find_common_period(&self, budget: &mut Budget) -> Result<Option<u64>, Error> {
        let cycles = &self.cycles.found;
        let mut is_used = budget.memory.collect(cycles.iter().map(|_| false))?;
        for owner in self.owners.iter() {
            let Some(index) = owner.cycle_index else { return Ok(None) };
            is_used[index as usize] = true;
        }
        let used = cycles.iter().zip(is_used.iter()).filter(|&(_, &is_used)| is_used);
        let motions = budget.memory.collect(used.map(|(cycle, _)| cycle.motion))?;
        match meetings::period_of_formation(&motions, self.world.space) {
            Some(period) if period <= MIN_TRACED_GENERATIONS => Ok(Some(period)),
            _ => meetings::period_of_neighbours(&self.objects(budget)?, cycles, self.world, budget),
        }
    }

    fn is_each_group_one_object(&mut self) -> bool {
        let (owners, groups) = (&self.owners, &mut self.groups);
        (0..).zip(owners.iter()).all(|(piece, owner)| owners[groups.root(piece) as usize] == *owner)
    }

    /// The cells of each owner.
    fn objects(&self, budget: &mut Budget) -> Result<CountedVec<FoundObject>, Error> {
        let (mut objects, mut index) = (budget.memory.vec(), budget.memory.map());
        (self.cells)(&mut |cell| {
            budget.spend(2)?;
            for (piece, _) in self.pieces.under(Patch::of_cell(cell)) {
                let owner = self.owners[piece as usize];
                let at = *index.get_or_insert(owner, objects.len())?;
                if at == objects.len() {
                    let (cycle_index, cells) = (owner.cycle_index, budget.memory.vec());
                    objects.push(FoundObject { cycle_index, cells })?;
                }
                objects[at].cells.push(cell)?;
            }
            Ok(())
        })?;
        Ok(objects)
    }

    /// The groups that still have cells and have not been seen to repeat as they are now.
    ///
    /// In case the budget runs out, the likeliest and cheapest come first: those with the
    /// population that they began with, and then the small ones.
    #[inline(never)]
    fn candidates(
        &mut self,
        tracer: &GroupTracer,
        budget: &mut Budget,
    ) -> Result<CountedVec<PresentGroup>, Error> {
        let (mut list, mut index) = (budget.memory.vec(), budget.memory.map());
        for (group, patch) in tracer.patches() {
            budget.spend(2)?;
            let group = self.groups.root(group);
            if self.population_when_repeating[group as usize] != self.groups.population(group) {
                let at = *index.get_or_insert(group, list.len() as u32)? as usize;
                if at == list.len() {
                    list.push(PresentGroup { group, population: 0, patches: budget.memory.vec() })?;
                    // Most groups lie in one square.
                    list[at].patches.reserve_exact(1)?;
                }
                list[at].population += patch.bits.count_ones();
                list[at].patches.push(patch)?;
            }
        }
        let mut ranks: [CountedVec<PresentGroup>; 64] =
            core::array::from_fn(|_| budget.memory.vec());
        drop(index);
        for candidate in list.drain() {
            budget.spend(2)?;
            let has_changed = candidate.population != self.groups.population(candidate.group);
            let rank = 32 * usize::from(has_changed) + candidate.population.ilog2() as usize;
            ranks[rank].push(candidate)?;
        }
        for candidate in ranks.iter_mut().flat_map(CountedVec::drain) {
            list.push(candidate)?;
        }
        Ok(list)
    }

    /// Makes an object of a group that repeats, if its cycle wound back to generation 0 gives
    /// exactly the cells that the group had then. It may also give all the cells of some other
    /// groups, which are then the object's sparks.
    #[inline(never)]
    fn accept_as_object(
        &mut self,
        group: GroupId,
        cycle: &RepeatingGroup,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let (mut members, mut roots) = (budget.memory.vec(), budget.memory.map());
        let (mut wanted, mut present) = (0, 0);
        for &patch in cycle.start.iter() {
            budget.spend(4)?;
            wanted += patch.bits.count_ones();
            for (piece, cells) in self.pieces.under(patch) {
                present += cells;
                members.push(piece)?;
                roots.insert(self.groups.root(piece), self.groups.population(piece))?;
            }
        }
        let object = self.groups.root(group);
        if present == wanted && roots.values().sum::<u32>() == wanted && roots.contains_key(&object)
        {
            for &piece in members.iter() {
                self.groups.merge(object, piece);
                self.owners[piece as usize] =
                    Owner { object, cycle_index: Some(cycle.cycle_index as u32) };
            }
        }
        let root = self.groups.root(group);
        self.population_when_repeating[root as usize] = self.groups.population(root);
        Ok(())
    }

    /// Marks as unsettled every object that has met something unsettled.
    fn unsettle_disturbed(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let mut is_disturbed = budget.memory.collect(self.owners.iter().map(|_| false))?;
        for (piece, owner) in (0..).zip(self.owners.iter()) {
            budget.spend(1)?;
            is_disturbed[self.groups.root(piece) as usize] |= owner.cycle_index.is_none();
        }
        for (piece, owner) in (0..).zip(self.owners.iter_mut()) {
            budget.spend(1)?;
            if is_disturbed[self.groups.root(piece) as usize] {
                owner.cycle_index = None;
            }
        }
        Ok(())
    }

    /// Makes one object of unsettled pieces that are in one group or have a neighbour in common.
    #[inline(never)]
    fn gather_unsettled(&mut self, groups: &mut Groups, budget: &mut Budget) -> Result<(), Error> {
        let unsettled = self
            .pieces
            .iter()
            .filter(|&(piece, _)| self.owners[piece as usize].cycle_index.is_none());
        let unsettled = &mut unsettled.map(|(piece, patch)| (groups.root(piece), patch));
        GroupTracer::new(self.world, unsettled, budget)?.merge_near(groups, budget)?;
        for (piece, owner) in
            (0..).zip(self.owners.iter_mut()).filter(|(_, owner)| owner.cycle_index.is_none())
        {
            budget.spend(1)?;
            owner.object = groups.root(piece);
        }
        Ok(())
    }
}

/// A group's cells in the present generation.
struct PresentGroup {
    group: GroupId,
    population: u32,
    patches: CountedVec<Patch>,
}
