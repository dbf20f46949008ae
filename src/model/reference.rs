//! The obvious step, one cell at a time. Every fast path is tested against it.

use crate::base::error::{Error, check_length};
use crate::model::cell::Cell;
use crate::model::grid::Edges;
use crate::model::rule::Rule;

const DIRECTIONS: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Writes the generation after `cells` to `next`. Both hold `cols` × `rows` bytes, row by row.
///
/// # Errors
/// [`Error::Length`].
pub fn step(
    cells: &[u8],
    next: &mut [u8],
    cols: usize,
    rows: usize,
    rule: Rule,
    edges: Edges,
) -> Result<(), Error> {
    check_length(cells.len(), cols, rows)?;
    check_length(next.len(), cols, rows)?;
    let moved = |from: usize, by: isize, side: usize| match edges {
        Edges::Torus => Some((from + side).wrapping_add_signed(by) % side),
        Edges::Dead => from.checked_add_signed(by).filter(|&to| to < side),
    };
    for (i, byte) in next.iter_mut().enumerate() {
        let neighbours = DIRECTIONS.map(|(dx, dy)| {
            match (moved(i % cols, dx, cols), moved(i / cols, dy, rows)) {
                (Some(x), Some(y)) => Cell::from(cells[y * cols + x]),
                _ => Cell::Dead,
            }
        });
        *byte = Cell::from(cells[i]).next(neighbours, rule).into();
    }
    Ok(())
}
