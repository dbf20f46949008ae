//! Deciding which group each cell of a square's next generation belongs to, and merging the groups
//! that act on one another there.

use super::groups::{GroupId, Groups};
use super::patch::{self, SquareBits, single_cells, widen};
use crate::analysis::effective_rule::EffectiveRule;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedVec, MemoryAccount};
use crate::model::rule::Rule;

/// The cells that one group has in a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GroupCells {
    pub group: GroupId,
    pub bits: SquareBits,
}

/// Adds cells to their group's entry in the list, or makes an entry for it.
pub(super) fn add(by_group: &mut CountedVec<GroupCells>, new: GroupCells) -> Result<(), Error> {
    match by_group.iter_mut().find(|part| part.group == new.group) {
        Some(part) => part.bits |= new.bits,
        None if new.bits != 0 => {
            by_group.reserve_exact(1)?;
            by_group.push(new)?;
        }
        None => {}
    }
    Ok(())
}

/// The cells of all the groups together.
pub(super) fn flatten(by_group: &[GroupCells]) -> SquareBits {
    by_group.iter().fold(0, |bits, part| bits | part.bits)
}

/// The groups of a dead cell's live neighbours, each with its part of the neighbourhood.
type NeighbourGroups = [Option<(GroupId, u16)>; 8];

/// Finds the groups that act on one another.
///
/// Two groups stay apart as long as their cells do not touch, and stepping each alone would give
/// exactly the cells that they give together.
pub(super) struct Interactions {
    is_hexagonal: bool,
    /// Dead cells with neighbours in three or more groups, of which one alone would have caused a
    /// birth. It may be enough to merge only some of those groups, so the choice waits until the
    /// generation's other mergers are known.
    prevented_births: CountedVec<NeighbourGroups>,
    /// Scratch space: the present square's cells by group, after the groups that touch were merged.
    merged: CountedVec<GroupCells>,
}

impl Interactions {
    pub fn new(rule: &EffectiveRule, memory: &MemoryAccount) -> Self {
        let is_hexagonal = rule.is_hexagonal();
        Self { is_hexagonal, prevented_births: memory.vec(), merged: memory.vec() }
    }

    /// Advances the labels of one square. `by_group` comes in with the present cells of the square
    /// and its border, and goes out with the cells of `next`, each in the group that caused it.
    ///
    /// `next` is the square's next generation under `table`, and `inside` is its cells that are on
    /// the grid.
    pub fn label_next_generation(
        &mut self,
        by_group: &mut CountedVec<GroupCells>,
        (next, inside): (SquareBits, SquareBits),
        table: &Rule,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        if by_group.len() > 1 {
            self.merge_touching(by_group, inside, groups)?;
        }
        if let [only] = &mut by_group[..] {
            only.bits = next;
        } else {
            self.label_births(by_group, (next, inside), table, groups)?;
        }
        by_group.retain(|part| part.bits != 0);
        Ok(())
    }

    /// Merges the groups that have a neighbour in common.
    pub fn merge_near(&self, by_group: &[GroupCells], inside: SquareBits, groups: &mut Groups) {
        let near = |part: &GroupCells| widen(part.bits, self.is_hexagonal) & inside;
        for part in by_group {
            for other in by_group.iter().filter(|other| near(other) & near(part) != 0) {
                groups.merge(part.group, other.group);
            }
        }
    }

    /// Merges the groups that have adjacent cells, and joins their entries in `by_group`.
    fn merge_touching(
        &mut self,
        by_group: &mut CountedVec<GroupCells>,
        inside: SquareBits,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        for part in by_group.iter() {
            let near = widen(part.bits & inside, self.is_hexagonal) & !part.bits;
            for other in by_group.iter().filter(|other| other.bits & near != 0) {
                groups.merge(part.group, other.group);
            }
        }
        self.merged.clear();
        for GroupCells { group, bits } in by_group.drain() {
            add(&mut self.merged, GroupCells { group: groups.root(group), bits })?;
        }
        by_group.assign(&self.merged)
    }

    /// Gives each cell of `next` to the group that caused it.
    ///
    /// It must follow `merge_touching`, which leaves a copy of `by_group` in `merged`, and ensures
    /// that no live cell has a neighbour in another group.
    fn label_births(
        &mut self,
        by_group: &mut [GroupCells],
        (next, inside): (SquareBits, SquareBits),
        table: &Rule,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        // `twice` is the cells within reach of two or more groups. Any other cell can only belong
        // to the one group that reaches it.
        let (mut once, mut twice) = (0, 0);
        for part in by_group.iter_mut() {
            part.bits = widen(part.bits, self.is_hexagonal) & inside;
            twice |= once & part.bits;
            once |= part.bits;
        }
        by_group.iter_mut().for_each(|part| part.bits &= next & !twice);

        for cell in single_cells(twice) {
            let near = widen(cell, self.is_hexagonal);
            let neighbours = (0..).zip(self.merged.iter()).filter(|(_, it)| it.bits & near != 0);
            let neighbourhood_in = |part: &GroupCells| patch::neighbourhood(part.bits, cell);
            let mut parents =
                neighbours.clone().filter(|(_, part)| table.outcome(neighbourhood_in(part)));
            match (next & cell != 0, parents.next(), parents.next()) {
                // The cell stays dead, as it would beside each group alone.
                (false, None, _) => {}
                // Exactly one group would cause this birth alone, and the others do not prevent it.
                (true, Some((parent, _)), None) => by_group[parent].bits |= cell,
                (false, ..) if neighbours.clone().count() > 2 => {
                    let mut neighbours =
                        neighbours.map(|(_, part)| (part.group, neighbourhood_in(part)));
                    self.prevented_births.push(core::array::from_fn(|_| neighbours.next()))?;
                }
                // The groups together do something that they would not do alone, so they all merge.
                _ => {
                    let Some((owner, _)) = neighbours.clone().next() else { continue };
                    by_group[owner].bits |= next & cell;
                    neighbours.for_each(|(_, neighbour)| {
                        groups.merge(by_group[owner].group, neighbour.group)
                    });
                }
            }
        }
        Ok(())
    }

    /// Ends a generation by explaining its prevented births. A group that alone would cause one is
    /// merged with the cell's other groups, one at a time, until it no longer would.
    pub fn finish(&mut self, table: &Rule, groups: &mut Groups) {
        for mut neighbours in self.prevented_births.drain() {
            loop {
                neighbours =
                    neighbours.map(|it| it.map(|(group, cells)| (groups.root(group), cells)));
                let members = || neighbours.into_iter().flatten().map(|(group, _)| group);
                let cells_of = |group| {
                    let own = neighbours.into_iter().flatten().filter(|&(other, _)| other == group);
                    own.fold(0, |all, (_, cells)| all | cells)
                };
                let Some(parent) = members().find(|&group| table.outcome(cells_of(group))) else {
                    break;
                };
                let Some(other) = members().find(|&group| group != parent) else { break };
                groups.merge(parent, other);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::census::patch::Patch;

    #[test]
    fn a_birth_that_two_groups_prevent_needs_only_one_of_them() {
        let bits = |cells: &[_]| cells.iter().map(|&cell| Patch::of_cell(cell).bits).sum();
        let parts = [bits(&[(0, 0), (1, 0), (2, 0)]), bits(&[(0, 2)]), bits(&[(2, 2)])];
        for (needed_elsewhere, expected) in [(0, [4, 4, 1]), (1, [4, 4, 1]), (2, [4, 1, 4])] {
            let memory = &MemoryAccount::new(usize::MAX);
            let by_group = (0..).zip(parts).map(|(group, bits)| GroupCells { group, bits });
            let mut by_group = memory.collect(by_group).unwrap();
            let (mut interactions, mut groups) = (
                Interactions::new(&EffectiveRule::new(Rule::LIFE, 0), memory),
                Groups::new([3, 1, 1], memory).unwrap(),
            );
            interactions
                .label_next_generation(
                    &mut by_group,
                    (0, bits(&[(1, 1)])),
                    &Rule::LIFE,
                    &mut groups,
                )
                .unwrap();
            groups.merge(0, needed_elsewhere);
            interactions.finish(&Rule::LIFE, &mut groups);
            assert_eq!([0, 1, 2].map(|group| groups.population(group)), expected);
        }
    }
}
