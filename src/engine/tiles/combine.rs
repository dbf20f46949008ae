//! Edits that come as pieces of tiles.

use alloc::boxed::Box;

use super::{Tile, Tiles};
use crate::base::error::Error;
use crate::base::geometry::{Point, SetOperation};

/// Tiles with their keys.
pub(crate) type TileIter<'a> = Box<dyn Iterator<Item = (Point, Tile)> + 'a>;
/// Lists the same tiles each time that it is called, so that they need never be held all at once.
pub(crate) type TileSource<'a> = &'a dyn Fn() -> TileIter<'a>;

impl Tiles {
    /// Takes the memory that [`combine`](Self::combine) needs, so that it cannot fail.
    pub fn prepare_to_combine(
        &mut self,
        pieces: TileIter<'_>,
        operation: SetOperation,
    ) -> Result<(), Error> {
        for (key, piece) in pieces {
            self.changes(key, &piece, operation)
                .try_for_each(|(cells, _)| self.prepare(key, &cells))?;
        }
        Ok(())
    }

    /// Combines each piece with the tile at its key, and leaves all other tiles alone. Pieces may
    /// share a key only in a union or a difference.
    pub fn combine(&mut self, pieces: TileIter<'_>, operation: SetOperation) -> Result<(), Error> {
        for (key, piece) in pieces {
            for (cells, alive) in self.changes(key, &piece, operation) {
                if alive { self.insert(key, &cells)? } else { self.remove(key, &cells)? }
            }
        }
        Ok(())
    }

    /// The cells that a piece brings to life and those that it kills, where there are any.
    fn changes(
        &self,
        key: Point,
        piece: &Tile,
        operation: SetOperation,
    ) -> impl Iterator<Item = (Tile, bool)> + use<> {
        let [mut born, mut killed] =
            [self.phases_at(key).map_or(Tile::EMPTY, |[tile, _]| *tile); 2];
        born.combine(piece, |old, piece| operation.apply(old, piece) & !old);
        killed.combine(piece, |old, piece| old & !operation.apply(old, piece));
        [(born, true), (killed, false)].into_iter().filter(|(cells, _)| !cells.is_empty())
    }
}
