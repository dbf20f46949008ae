//! Many generations of the caller's bytes, on whichever engine pays.

use super::board::ArrayJob;
use crate::base::error::{Error, check_length};
use crate::model::grid::Edges;
use crate::model::rule::Rule;
#[cfg(feature = "alloc")]
use {
    super::adaptive::{AdaptiveGrid, allows_tiles},
    super::board::Board,
    crate::model::grid::Grid,
    core::ops::ControlFlow,
};

/// A shorter advance would be over before moving to tiles and back had paid.
#[cfg(feature = "alloc")]
pub(crate) const MIN_GENERATIONS_FOR_TILES: u64 = 128;

/// Advances a torus of bytes by `generations`, with the result of that many calls of
/// [`step`](crate::step), but faster: it packs the cells into a [`Board`](crate::Board) when that
/// pays. With the `alloc` feature, a long advance also leaves out the parts that have come to rest.
///
/// On an error, and after 0 generations, `cells` is unchanged. For other rules and edges, see
/// [`steps_batch`](crate::steps_batch).
///
/// ```
/// let mut cells = [0; 64 * 64];
/// cells[65..68].fill(255); // a blinker
/// let before = cells;
/// life::steps(&mut cells, 64, 64, 1000)?;
/// assert_eq!(cells, before);
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// [`Error::Length`] and [`Error::OutOfMemory`].
pub fn steps(cells: &mut [u8], cols: usize, rows: usize, generations: u64) -> Result<(), Error> {
    check_length(cells.len(), cols, rows)?;
    if cells.is_empty() || generations == 0 {
        return Ok(());
    }
    let (rule, edges) = (Rule::LIFE, Edges::Torus);
    #[cfg(feature = "alloc")]
    if generations >= MIN_GENERATIONS_FOR_TILES
        && allows_tiles(Grid::Bounded { cols, rows, edges }, rule)
    {
        let mut grid = AdaptiveGrid::of_board(Board::from_bytes(cells, cols, rows)?, 0, usize::MAX);
        grid.step_to(generations, &mut |_| ControlFlow::Continue(()))?;
        return grid.make_dense()?.copy_to_bytes(cells);
    }
    ArrayJob { cols, rows, generations, rule, edges }.run(cells)
}
