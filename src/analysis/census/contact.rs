//! Stepping one tile, and merging the groups that act on one another in it.

use super::groups::{Group, Groups};
use super::patch::{self, Bits, singles, widen};
use crate::analysis::memory::{List, Memory};
use crate::circuit::Program;
use crate::error::Error;
use crate::rule::Rule;
use crate::simd::Backend;

/// One group's cells in a tile.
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

/// Steps tiles. Two groups stay apart as long as their cells do not touch and the groups, each
/// stepped alone, give exactly the cells that they give together.
pub(super) struct TileStepper {
    rule: Rule,
    program: Program,
    /// A patch is too small for vectors to help.
    backend: Backend,
    /// Cells where three or more groups together prevent a birth. Not all of them need be to
    /// blame, so these wait until the generation's other mergers are known.
    prevented_births: List<NeighbourGroups>,
    /// Scratch space: the layers of the present tile, after touching groups were merged.
    merged: List<Layer>,
}

impl TileStepper {
    pub fn new(rule: Rule, memory: &Memory) -> Self {
        let (program, backend) = (Program::compile(&rule), Backend::best().no_wider_than(0));
        Self { rule, program, backend, prevented_births: memory.list(), merged: memory.list() }
    }

    /// Replaces the layers of a tile and its rim with the tile's next generation.
    pub fn step(
        &mut self,
        layers: &mut List<Layer>,
        inside: Bits,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        if layers.len() > 1 {
            self.merge_touching(layers, inside, groups)?;
        }
        let together = patch::step(flatten(layers), &self.program, self.backend) & inside;
        if let [only] = &mut layers[..] {
            only.bits = together;
        } else {
            self.share_out(together, layers, inside, groups)?;
        }
        layers.retain(|layer| layer.bits != 0);
        Ok(())
    }

    fn merge_touching(
        &mut self,
        layers: &mut List<Layer>,
        inside: Bits,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        for layer in layers.iter() {
            let near = widen(layer.bits & inside) & !layer.bits;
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

    /// Gives each cell of `together` to the layer that made it. Follows `merge_touching`, which
    /// leaves a copy of the layers in `merged` and no live cell with a foreign neighbour.
    fn share_out(
        &mut self,
        together: Bits,
        layers: &mut [Layer],
        inside: Bits,
        groups: &mut Groups,
    ) -> Result<(), Error> {
        let (mut once, mut twice) = (0, 0);
        for layer in layers.iter_mut() {
            layer.bits = patch::step(layer.bits, &self.program, self.backend) & inside;
            twice |= once & layer.bits;
            once |= layer.bits;
        }
        let disputed = (once ^ together) | twice;
        layers.iter_mut().for_each(|layer| layer.bits &= !disputed);

        for cell in singles(disputed) {
            let near = widen(cell);
            let parties = self.merged.iter().filter(|layer| layer.bits & near != 0);
            if together & cell == 0 && parties.clone().count() > 2 {
                let mut neighbours =
                    parties.map(|layer| (layer.group, patch::neighbourhood(layer.bits, cell)));
                self.prevented_births.push(core::array::from_fn(|_| neighbours.next()))?;
            } else if let Some(heir) = self.merged.iter().position(|layer| layer.bits & near != 0) {
                layers[heir].bits |= together & cell;
                parties.for_each(|party| groups.merge(layers[heir].group, party.group));
            }
        }
        Ok(())
    }

    /// Ends a generation. A group that would give birth alone takes in its neighbours one at a
    /// time until it no longer would.
    pub fn finish(&mut self, groups: &mut Groups) {
        for mut neighbours in self.prevented_births.drain() {
            loop {
                neighbours =
                    neighbours.map(|it| it.map(|(group, cells)| (groups.root(group), cells)));
                let members = || neighbours.into_iter().flatten().map(|(group, _)| group);
                let cells_of = |group| {
                    let own = neighbours.into_iter().flatten().filter(|&(other, _)| other == group);
                    own.fold(0, |all, (_, cells)| all | cells)
                };
                let Some(parent) = members().find(|&group| self.rule.outcome(cells_of(group)))
                else {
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
            let (mut stepper, mut groups) =
                (TileStepper::new(Rule::LIFE, memory), Groups::new([3, 1, 1], memory).unwrap());
            stepper.step(&mut layers, bits(&[(1, 1)]), &mut groups).unwrap();
            groups.merge(0, needed_elsewhere);
            stepper.finish(&mut groups);
            assert_eq!([0, 1, 2].map(|group| groups.population(group)), expected);
        }
    }
}
