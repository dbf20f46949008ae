//! Telling which group made each new cell of a square, and merging the groups that act on one another in it.

use super::groups::{Group, Groups};
use super::patch::{self, Bits, singles, widen};
use crate::analysis::law::Law;
use crate::analysis::memory::{List, Memory};
use crate::base::error::Error;
use crate::model::rule::Rule;

/// One group's cells in a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layer {
    pub group: Group,
    pub bits: Bits,
}

/// Adds cells to their group's layer.
pub(super) fn add(layers: &mut List<Layer>, new: Layer) -> Result<(), Error> {
    match layers.iter_mut().find(|layer| layer.group == new.group) {
        Some(layer) => layer.bits |= new.bits,
        None if new.bits != 0 => {
            layers.reserve_exact(1)?;
            layers.push(new)?;
        }
        None => {}
    }
    Ok(())
}

pub(super) fn flatten(layers: &[Layer]) -> Bits {
    layers.iter().fold(0, |bits, layer| bits | layer.bits)
}

/// The groups of a dead cell's live neighbours, each with its part of the neighbourhood.
type NeighbourGroups = [Option<(Group, u16)>; 8];

/// Two groups stay apart as long as their cells do not touch and the groups, each stepped alone,
/// would give exactly the cells that they give together.
pub(super) struct Contacts {
    is_hexagonal: bool,
    /// Cells where three or more groups together prevent a birth. Not all of them need be to
    /// blame, so these wait until the generation's other mergers are known.
    prevented_births: List<NeighbourGroups>,
    /// Scratch space: the layers of the present square, after touching groups were merged.
    merged: List<Layer>,
}

impl Contacts {
    pub fn new(law: &Law, memory: &Memory) -> Self {
        let is_hexagonal = law.is_hexagonal();
        Self { is_hexagonal, prevented_births: memory.list(), merged: memory.list() }
    }

    /// Replaces the layers of a square and its rim with those of `next`, which is what `table` makes
    /// of the square's cells that are `inside` the grid.
    pub fn hand_down(
        &mut self,
        layers: &mut List<Layer>,
        (next, inside): (Bits, Bits),
        table: &Rule,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        if layers.len() > 1 {
            self.merge_touching(layers, inside, groups)?;
        }
        if let [only] = &mut layers[..] {
            only.bits = next;
        } else {
            self.share_out(layers, (next, inside), table, groups)?;
        }
        layers.retain(|layer| layer.bits != 0);
        Ok(())
    }

    /// Merges the groups that have a neighbour in common.
    pub fn merge_near(&self, layers: &[Layer], inside: Bits, groups: &mut Groups) {
        let near = |layer: &Layer| widen(layer.bits, self.is_hexagonal) & inside;
        for layer in layers {
            for other in layers.iter().filter(|other| near(other) & near(layer) != 0) {
                groups.merge(layer.group, other.group);
            }
        }
    }

    fn merge_touching(
        &mut self,
        layers: &mut List<Layer>,
        inside: Bits,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        for layer in layers.iter() {
            let near = widen(layer.bits & inside, self.is_hexagonal) & !layer.bits;
            for other in layers.iter().filter(|other| other.bits & near != 0) {
                groups.merge(layer.group, other.group);
            }
        }
        self.merged.clear();
        for Layer { group, bits } in layers.drain() {
            add(&mut self.merged, Layer { group: groups.root(group), bits })?;
        }
        layers.assign(&self.merged)
    }

    /// Gives each cell of `next` to the layer that made it. Follows `merge_touching`, which leaves a
    /// copy of the layers in `merged` and no live cell with a foreign neighbour.
    fn share_out(
        &mut self,
        layers: &mut [Layer],
        (next, inside): (Bits, Bits),
        table: &Rule,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        let (mut once, mut twice) = (0, 0);
        for layer in layers.iter_mut() {
            layer.bits = widen(layer.bits, self.is_hexagonal) & inside;
            twice |= once & layer.bits;
            once |= layer.bits;
        }
        layers.iter_mut().for_each(|layer| layer.bits &= next & !twice);

        for cell in singles(twice) {
            let near = widen(cell, self.is_hexagonal);
            let parties = (0..).zip(self.merged.iter()).filter(|(_, it)| it.bits & near != 0);
            let part_of = |layer: &Layer| patch::neighbourhood(layer.bits, cell);
            let mut parents = parties.clone().filter(|(_, layer)| table.outcome(part_of(layer)));
            match (next & cell != 0, parents.next(), parents.next()) {
                (false, None, _) => {}
                (true, Some((parent, _)), None) => layers[parent].bits |= cell,
                (false, ..) if parties.clone().count() > 2 => {
                    let mut neighbours = parties.map(|(_, layer)| (layer.group, part_of(layer)));
                    self.prevented_births.push(core::array::from_fn(|_| neighbours.next()))?;
                }
                _ => {
                    let Some((heir, _)) = parties.clone().next() else { continue };
                    layers[heir].bits |= next & cell;
                    parties.for_each(|(_, party)| groups.merge(layers[heir].group, party.group));
                }
            }
        }
        Ok(())
    }

    /// Ends a generation. A group that would give birth alone takes in its neighbours one at a
    /// time until it no longer would.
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
            let memory = &Memory::new(usize::MAX);
            let layers = (0..).zip(parts).map(|(group, bits)| Layer { group, bits });
            let mut layers = memory.collect(layers).unwrap();
            let (mut contacts, mut groups) = (
                Contacts::new(&Law::new(Rule::LIFE, 0), memory),
                Groups::new([3, 1, 1], memory).unwrap(),
            );
            contacts
                .hand_down(&mut layers, (0, bits(&[(1, 1)])), &Rule::LIFE, &mut groups)
                .unwrap();
            groups.merge(0, needed_elsewhere);
            contacts.finish(&Rule::LIFE, &mut groups);
            assert_eq!([0, 1, 2].map(|group| groups.population(group)), expected);
        }
    }
}
