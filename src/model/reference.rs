//! The obvious step, one cell at a time. Every fast path is tested against it.

use crate::base::error::{Error, check_length};
use crate::model::cell::Cell;
use crate::model::grid::Edges;
use crate::model::rule::Rule;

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
    let wraps = edges == Edges::Torus;
    // The positions before, at and after `at`, along a side. There is none beyond a dead edge.
    let around = |at: usize, side: usize| {
        let before = if at > 0 { Some(at - 1) } else { wraps.then_some(side - 1) };
        let after = if at + 1 < side { Some(at + 1) } else { wraps.then_some(0) };
        (before, Some(at), after)
    };
    let cell = |x: Option<usize>, y: Option<usize>| match (x, y) {
        (Some(x), Some(y)) => Cell::from(cells[y * cols + x]),
        _ => Cell::Dead,
    };
    for (y, next_row) in next.chunks_mut(cols.max(1)).enumerate() {
        let (north, row, south) = around(y, rows);
        for (x, byte) in next_row.iter_mut().enumerate() {
            let (west, col, east) = around(x, cols);
            let neighbours = [
                cell(west, north),
                cell(col, north),
                cell(east, north),
                cell(west, row),
                cell(east, row),
                cell(west, south),
                cell(col, south),
                cell(east, south),
            ];
            *byte = cell(col, row).next(neighbours, rule).into();
        }
    }
    Ok(())
}
