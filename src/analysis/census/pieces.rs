//! The pattern as it was given, cut into the smallest parts that the census handles.

use super::groups::GroupId;
use super::patch::Patch;
use crate::analysis::budget::{Budget, SQUARE_WORK};
use crate::analysis::effective_rule::EffectiveRule;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedMap, CountedVec};
use crate::base::geometry::Point;

/// Passes each live cell to a visitor, row by row. A census reads the cells twice this way, to save
/// holding a copy of them.
pub(super) type CellSource<'a> =
    &'a dyn Fn(&mut dyn FnMut(Point) -> Result<(), Error>) -> Result<(), Error>;

/// The connected sets of cells within each square. Each starts as a group of its own.
pub(super) struct Pieces {
    /// The pieces of one square are next to each other in this list.
    list: CountedVec<Patch>,
    first_in_square: CountedMap<Point, u32>,
}

impl Pieces {
    pub fn new(
        cells: CellSource<'_>,
        rule: &EffectiveRule,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let (mut squares, mut index) = (budget.memory.vec(), budget.memory.map());
        cells(&mut |cell| {
            budget.spend(1)?;
            let Patch { square, bits } = Patch::of_cell(cell);
            let at = *index.get_or_insert(square, squares.len() as u32)? as usize;
            if at == squares.len() {
                squares.push(Patch { square, bits })?;
            }
            squares[at].bits |= bits;
            Ok(())
        })?;
        let mut list = budget.memory.vec();
        for whole in squares.iter() {
            budget.spend(SQUARE_WORK)?;
            index.insert(whole.square, list.len() as u32)?;
            whole.islands(rule.is_hexagonal()).try_for_each(|island| list.push(island))?;
        }
        Ok(Self { list, first_in_square: index })
    }

    pub fn iter(&self) -> impl Iterator<Item = (GroupId, Patch)> {
        (0..).zip(self.list.iter().copied())
    }

    /// The pieces that have cells in `patch`, and how many they have there.
    pub fn under(&self, patch: Patch) -> impl Iterator<Item = (GroupId, u32)> {
        let first = self
            .first_in_square
            .get(&patch.square)
            .map_or(self.list.len(), |&first| first as usize);
        (first as GroupId..)
            .zip(&self.list[first..])
            .take_while(move |(_, piece)| piece.square == patch.square)
            .filter(move |(_, piece)| piece.bits & patch.bits != 0)
            .map(move |(number, piece)| (number, (piece.bits & patch.bits).count_ones()))
    }
}
