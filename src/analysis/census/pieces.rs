//! The pattern as it was given, cut into the smallest parts that the census handles.

use super::groups::Group;
use super::patch::Patch;
use crate::analysis::budget::{Budget, SQUARE_WORK};
use crate::analysis::effective_rule::EffectiveRule;
use crate::analysis::memory::{List, Map};
use crate::base::error::Error;
use crate::base::geometry::Point;

/// The connected sets of cells within each square. Each starts as a group of its own.
pub(super) struct Pieces {
    /// The pieces of one square are next to each other in this list.
    list: List<Patch>,
    first_in_square: Map<Point, usize>,
}

impl Pieces {
    pub fn new(
        cells: impl Iterator<Item = Point>,
        rule: &EffectiveRule,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let (mut squares, mut index) = (budget.memory.list(), budget.memory.map());
        for Patch { square, bits } in cells.map(Patch::of_cell) {
            budget.spend(1)?;
            let at = *index.get_or_insert(square, squares.len())?;
            if at == squares.len() {
                squares.push(Patch { square, bits })?;
            }
            squares[at].bits |= bits;
        }
        let mut list = budget.memory.list();
        for whole in squares.iter() {
            budget.spend(SQUARE_WORK)?;
            index.insert(whole.square, list.len())?;
            whole.islands(rule.is_hexagonal()).try_for_each(|island| list.push(island))?;
        }
        Ok(Self { list, first_in_square: index })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Group, Patch)> {
        (0..).zip(self.list.iter().copied())
    }

    /// The pieces that have cells in `patch`, and how many they have there.
    pub fn under(&self, patch: Patch) -> impl Iterator<Item = (Group, u32)> {
        let first = self.first_in_square.get(&patch.square).map_or(self.list.len(), |&first| first);
        (first as Group..)
            .zip(&self.list[first..])
            .take_while(move |(_, piece)| piece.square == patch.square)
            .filter(move |(_, piece)| piece.bits & patch.bits != 0)
            .map(move |(number, piece)| (number, (piece.bits & patch.bits).count_ones()))
    }
}
