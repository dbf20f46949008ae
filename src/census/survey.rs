//! Deciding which pieces make up each object.
//!
//! ```text
//! run the whole pattern, merging the groups that act on one another
//! at generations 8, 16, 32, ..., for each group that is new or not yet understood:
//!     run it alone; if it repeats, wind its cycle back to generation 0
//!     if the pattern did hold just those cells, they are an object
//! ```
//!
//! Winding back is what finds an object's sparks, which die without acting on anything. A later,
//! larger object replaces those in it: the blocks of a shuttle count as blocks only until the
//! shuttle is seen to repeat.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::groups::{Group, Groups};
use super::orbit::{Cycle, Orbit, Orbits};
use super::patch::Patch;
use super::pieces::Pieces;
use super::space::Space;
use super::work::{Meter, TILE_WORK};
use super::world::World;
use crate::error::Error;
use crate::fallible::{collect, make_room, push};
use crate::rule::Rule;

/// An object must be left alone by everything for this many generations,
const FIRST_CHECK: u64 = 8;
/// and by whatever is unsettled for this many.
pub(super) const LOOKAHEAD: u64 = 32;
/// Objects are watched this long for meeting as parts of a larger one, such as a glider loop.
const PATIENCE: u64 = 256;
pub(super) const MAX_PERIOD: u64 = 4096;
/// The work allowed beyond the lookahead.
pub(super) const BUDGET: u64 = TILE_WORK << 20;

/// The object that a piece is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Owner {
    /// One of the object's pieces, the same for all of them.
    pub object: Group,
    /// An index into the orbits, unless the object is unsettled.
    pub orbit: Option<u32>,
}

struct Survey<'a> {
    pieces: &'a Pieces,
    groups: Groups,
    orbits: Orbits,
    owners: Vec<Owner>,
    /// For each root, the group's first population when it was last seen to repeat. A group that
    /// has not grown since needs no second look.
    understood: Vec<u32>,
}

/// Returns the owner of each piece, and the orbits that they refer to.
pub(super) fn run(
    space: Space,
    rule: Rule,
    pieces: &Pieces,
    meter: &mut Meter,
) -> Result<(Vec<Owner>, Vec<Orbit>), Error> {
    let mut survey = Survey {
        pieces,
        groups: Groups::new(pieces.iter().map(|(_, piece)| piece.bits.count_ones()))?,
        orbits: Orbits::new(space, rule),
        owners: collect(pieces.iter().map(|(object, _)| Owner { object, orbit: None }))?,
        understood: collect(pieces.iter().map(|_| 0))?,
    };
    let mut world = World::new(space, rule, pieces.iter(), meter)?;
    let may_find_more = survey.look_ahead(&mut world, meter)?;
    let mut near_future = survey.groups.try_clone()?;
    if may_find_more {
        survey.look_further(&mut world, meter)?;
    }
    drop(world);
    survey.gather_unsettled(space, &mut near_future, meter)?;
    Ok((survey.owners, survey.orbits.found))
}

impl Survey<'_> {
    /// Runs the generations that every answer rests on, at a cost in proportion to the pattern.
    /// Returns whether running on could change the answer.
    fn look_ahead(&mut self, world: &mut World, meter: &mut Meter) -> Result<bool, Error> {
        let max_tiles = 4 * world.tile_count() + (1 << 18);
        let mut may_find_more = true;
        while may_find_more && world.generation() < LOOKAHEAD {
            if world.tile_count() > max_tiles {
                self.owners.iter_mut().for_each(|owner| owner.orbit = None);
                return Ok(false);
            }
            if self.step(world, meter)? {
                meter.allow(BUDGET / 2 + 4 * TILE_WORK * world.tile_count());
                may_find_more = self.check(world, meter)?;
            }
        }
        self.revoke_disturbed(meter)?;
        Ok(may_find_more)
    }

    fn look_further(&mut self, world: &mut World, meter: &mut Meter) -> Result<(), Error> {
        meter.allow(BUDGET);
        while world.generation() < MAX_PERIOD && !meter.is_overdue() {
            if self.step(world, meter)? && !self.check(world, meter)? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether a check is due.
    fn step(&mut self, world: &mut World, meter: &mut Meter) -> Result<bool, Error> {
        if world.generation().is_power_of_two() {
            world.wake();
        }
        world.step(&mut self.groups, meter)?;
        Ok(world.generation() >= FIRST_CHECK && world.generation().is_power_of_two())
    }

    /// Looks for objects among the groups. Returns whether a later check could find more.
    fn check(&mut self, world: &World, meter: &mut Meter) -> Result<bool, Error> {
        self.orbits.set_generation(world.generation());
        let mut may_find_more = !world.is_quiet() && world.generation() < PATIENCE;
        for candidate in self.candidates(world, meter)? {
            if meter.is_overdue() {
                return Ok(true);
            }
            match self.orbits.examine(&candidate.patches, meter)? {
                Some(cycle) => self.claim(candidate.group, &cycle, meter)?,
                None => may_find_more = true,
            }
        }
        Ok(may_find_more)
    }

    /// The living groups that are not understood. In case time runs out, the likeliest and
    /// cheapest come first.
    fn candidates(&mut self, world: &World, meter: &mut Meter) -> Result<Vec<Candidate>, Error> {
        let (mut list, mut index) = (Vec::new(), HashMap::new());
        for (group, patch) in world.patches() {
            meter.spend(2)?;
            let group = self.groups.root(group);
            if self.understood[group as usize] != self.groups.population(group) {
                make_room(&mut index)?;
                let at = *index.entry(group).or_insert(list.len());
                if at == list.len() {
                    push(&mut list, Candidate { group, population: 0, patches: Vec::new() })?;
                }
                list[at].population += patch.bits.count_ones();
                push(&mut list[at].patches, patch)?;
            }
        }
        let mut ranks: [Vec<Candidate>; 64] = core::array::from_fn(|_| Vec::new());
        for candidate in list {
            meter.spend(2)?;
            let has_changed = candidate.population != self.groups.population(candidate.group);
            let rank = 32 * usize::from(has_changed) + candidate.population.ilog2() as usize;
            push(&mut ranks[rank], candidate)?;
        }
        collect(ranks.into_iter().flatten())
    }

    /// Makes an object of a cycle, if its start is exactly the first cells of `group` and of any
    /// other whole groups, which are then its sparks.
    fn claim(&mut self, group: Group, cycle: &Cycle, meter: &mut Meter) -> Result<(), Error> {
        let (mut members, mut roots) = (Vec::new(), HashMap::new());
        let (mut wanted, mut present) = (0, 0);
        for &patch in &cycle.start {
            meter.spend(4)?;
            wanted += patch.bits.count_ones();
            for (piece, cells) in self.pieces.under(patch) {
                present += cells;
                push(&mut members, piece)?;
                make_room(&mut roots)?;
                roots.insert(self.groups.root(piece), self.groups.population(piece));
            }
        }
        let object = self.groups.root(group);
        if present == wanted && roots.values().sum::<u32>() == wanted && roots.contains_key(&object)
        {
            for piece in members {
                self.groups.merge(object, piece);
                self.owners[piece as usize] = Owner { object, orbit: Some(cycle.orbit as u32) };
            }
        }
        let root = self.groups.root(group);
        self.understood[root as usize] = self.groups.population(root);
        Ok(())
    }

    /// Takes back every object that has met something unsettled.
    fn revoke_disturbed(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let mut is_disturbed = collect(self.owners.iter().map(|_| false))?;
        for (piece, owner) in (0..).zip(&self.owners) {
            meter.spend(1)?;
            is_disturbed[self.groups.root(piece) as usize] |= owner.orbit.is_none();
        }
        for (piece, owner) in (0..).zip(&mut self.owners) {
            meter.spend(1)?;
            if is_disturbed[self.groups.root(piece) as usize] {
                owner.orbit = None;
            }
        }
        Ok(())
    }

    /// Makes one object of unsettled pieces that are in one group or have a neighbour in common.
    fn gather_unsettled(
        &mut self,
        space: Space,
        groups: &mut Groups,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        // Where any neighbour gives birth, groups with a neighbour in common merge at once.
        const SPREAD: Rule = Rule::from_masks(0x1fe, 0).unwrap();
        let unsettled =
            self.pieces.iter().filter(|&(piece, _)| self.owners[piece as usize].orbit.is_none());
        let unsettled = unsettled.map(|(piece, patch)| (groups.root(piece), patch));
        World::new(space, SPREAD, unsettled, meter)?.step(groups, meter)?;
        for (piece, owner) in (0..).zip(&mut self.owners).filter(|(_, owner)| owner.orbit.is_none())
        {
            meter.spend(1)?;
            owner.object = groups.root(piece);
        }
        Ok(())
    }
}

/// A group as it is now.
struct Candidate {
    group: Group,
    population: u32,
    patches: Vec<Patch>,
}
