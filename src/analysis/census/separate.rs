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

use super::cycles::{CycleFinder, RepeatingGroup};
use super::groups::{GroupId, Groups};
use super::patch::Patch;
use super::pieces::Pieces;
use super::tracer::GroupTracer;
use crate::analysis::budget::{Budget, SQUARE_WORK};
use crate::analysis::runner::World;
use crate::base::error::Error;
use crate::base::fallible::counted::CountedVec;

/// Groups are first examined at this generation. So nothing at all may act on an object before it.
const FIRST_CHECK: u64 = 8;
/// Every census runs this far, and nothing unsettled may act on an object before it.
const LOOKAHEAD: u64 = 32;
/// Unless the pattern is at rest, a thorough census runs at least this far, in case its objects are
/// parts of a larger one. The tests' example is a glider that bounces between two pentadecathlons,
/// with a period of 60.
pub(super) const MIN_TRACED_GENERATIONS: u64 = 256;
/// The longest period that a group is examined for by itself.
const MAX_PERIOD: u64 = 4096;
/// The work allowed beyond the lookahead.
const MAX_EXTRA_WORK: u64 = SQUARE_WORK << 20;

/// How far ahead a census looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::analysis) enum Depth {
    /// Only as far as [`LOOKAHEAD`], which finds the periods up to that.
    Quick,
    /// As far as its parts need, but without looking for a cycle of the whole pattern. This is for
    /// one that is known to grow for ever.
    PartsOnly,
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

/// The object that a piece is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Owner {
    /// One of the object's pieces, the same for all of them.
    pub object: GroupId,
    /// An index into [`CycleFinder::found`], unless the object is unsettled.
    pub cycle_index: Option<u32>,
}

struct Separation<'a> {
    pieces: &'a Pieces,
    groups: Groups,
    cycles: CycleFinder,
    owners: CountedVec<Owner>,
    /// For each root, what [`Groups::population`] was when the group was last seen to repeat. If
    /// that is unchanged, it has merged with nothing since, and need not be examined again.
    population_when_repeating: CountedVec<u32>,
    is_cut_short: bool,
}

/// Returns the owner of each piece, the cycles that the owners refer to, and whether the run was
/// cut short because it took too much work or the pattern spread too far.
pub(super) fn run(
    world: World,
    pieces: &Pieces,
    depth: Depth,
    budget: &mut Budget,
) -> Result<(CountedVec<Owner>, CycleFinder, bool), Error> {
    let mut separation = Separation {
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
        is_cut_short: false,
    };
    let mut tracer = GroupTracer::new(world, &mut pieces.iter(), budget)?;
    let may_find_more = separation.look_ahead(&mut tracer, budget)?;
    let mut groups_at_lookahead = separation.groups.try_clone(&budget.memory)?;
    if may_find_more && depth != Depth::Quick {
        separation.look_further(&mut tracer, budget)?;
    }
    drop(tracer);
    separation.gather_unsettled(world, &mut groups_at_lookahead, budget)?;
    Ok((separation.owners, separation.cycles, separation.is_cut_short))
}

impl Separation<'_> {
    /// Runs the first [`LOOKAHEAD`] generations, which every answer rests on, at a cost in
    /// proportion to the pattern. Returns whether running on could change the answer.
    fn look_ahead(&mut self, tracer: &mut GroupTracer, budget: &mut Budget) -> Result<bool, Error> {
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
    fn look_further(&mut self, tracer: &mut GroupTracer, budget: &mut Budget) -> Result<(), Error> {
        budget.start_stage(MAX_EXTRA_WORK);
        while tracer.generation() < MAX_PERIOD && !budget.is_stage_exhausted() {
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
        let mut may_find_more =
            !tracer.is_resting() && tracer.generation() < MIN_TRACED_GENERATIONS;
        for candidate in self.candidates(tracer, budget)?.drain() {
            if budget.is_stage_exhausted() {
                return Ok(true);
            }
            match self.cycles.examine(&candidate.patches, budget)? {
                Some(cycle) => self.accept_as_object(candidate.group, &cycle, budget)?,
                None => may_find_more = true,
            }
        }
        Ok(may_find_more)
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
    fn gather_unsettled(
        &mut self,
        world: World,
        groups: &mut Groups,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let unsettled = self
            .pieces
            .iter()
            .filter(|&(piece, _)| self.owners[piece as usize].cycle_index.is_none());
        let unsettled = &mut unsettled.map(|(piece, patch)| (groups.root(piece), patch));
        GroupTracer::new(world, unsettled, budget)?.merge_near(groups, budget)?;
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
