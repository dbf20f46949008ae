//! The pattern as it was given, cut into the smallest parts that the census handles.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::groups::Group;
use super::patch::Patch;
use super::space::Point;
use super::work::{Meter, TILE_WORK};
use crate::error::Error;
use crate::fallible::{make_room, push};

/// The islands of touching cells within each tile. Each starts as a group of its own.
pub(super) struct Pieces {
    /// Those of one tile are adjacent.
    list: Vec<Patch>,
    first_in_tile: HashMap<Point, usize>,
}

impl Pieces {
    pub fn new(cells: impl Iterator<Item = Point>, meter: &mut Meter) -> Result<Self, Error> {
        let (mut tiles, mut index) = (Vec::new(), HashMap::new());
        for Patch { tile, bits } in cells.map(Patch::of_cell) {
            meter.spend(1)?;
            make_room(&mut index)?;
            let at = *index.entry(tile).or_insert(tiles.len());
            if at == tiles.len() {
                push(&mut tiles, Patch { tile, bits })?;
            }
            tiles[at].bits |= bits;
        }
        let mut list = Vec::new();
        for whole in tiles {
            meter.spend(TILE_WORK)?;
            index.entry(whole.tile).insert(list.len());
            whole.islands().try_for_each(|island| push(&mut list, island))?;
        }
        Ok(Self { list, first_in_tile: index })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Group, Patch)> {
        (0..).zip(self.list.iter().copied())
    }

    /// The pieces that have cells in `patch`, and how many they have there.
    pub fn under(&self, patch: Patch) -> impl Iterator<Item = (Group, u32)> {
        let first = self.first_in_tile.get(&patch.tile).map_or(self.list.len(), |&first| first);
        (first as Group..)
            .zip(&self.list[first..])
            .take_while(move |(_, piece)| piece.tile == patch.tile)
            .filter(move |(_, piece)| piece.bits & patch.bits != 0)
            .map(move |(number, piece)| (number, (piece.bits & patch.bits).count_ones()))
    }
}
