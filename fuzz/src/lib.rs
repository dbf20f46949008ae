//! What every fuzz target checks.

use life::{Format, Grid, Pattern};

/// Larger patterns and pictures are legal but slow to list, and reach no other code.
const SMALL: u128 = 10_000;

/// Reads `data` behind the `start` that leads to one reader. An error must be safe to print, and
/// a pattern must come back from every format and from a board.
pub fn check(start: &[u8], data: &[u8]) {
    let pattern = match Pattern::from_bytes(&[start, data].concat()) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    let through = |format| Pattern::from_bytes(&pattern.to_bytes(format).unwrap()).unwrap();
    assert_eq!(through(Format::Macrocell), pattern);
    if pattern.population() > SMALL {
        return;
    }
    assert_eq!(through(Format::Rle), pattern);

    let expected = sorted(pattern.live_cells());
    assert_eq!(expected.len() as u128, pattern.population());
    for format in [Format::Life105, Format::Life106] {
        let mut again = through(format);
        assert_eq!(again.set_grid(pattern.grid()), Ok(false));
        assert_eq!(sorted(again.live_cells()), expected);
    }

    let area = match pattern.grid() {
        Grid::Bounded { cols, rows, .. } => cols as u128 * rows as u128,
        _ => pattern.bounding_box().map_or(0, |b| u128::from(b.cols) * u128::from(b.rows)),
    };
    if area <= SMALL {
        assert_eq!(through(Format::Plaintext).population(), pattern.population());
        if pattern.grid() != Grid::Plane {
            let board = pattern.to_board().unwrap();
            assert_eq!(sorted(board.live_cells().map(|(x, y)| (x as i64, y as i64))), expected);
        }
    }
}

fn sorted(cells: impl Iterator<Item = (i64, i64)>) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = cells.collect();
    cells.sort_unstable();
    cells
}
