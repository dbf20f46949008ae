//! A seed gives the cells that it gave in the release.

use life::{Automaton, Board, Edges, Grid, Rule};

use super::vectors::{digest, live_cells};

/// Columns, rows, density, seed and digest. Wide rows pin the order of their words, and the last
/// board that of its slabs.
const FILLS: [(usize, usize, f64, u64, i64); 5] = [
    (1100, 5, 0.5, 0, 483219919),
    (1100, 5, 0.35, 1, 809641411),
    (513, 3, 0.1, u64::MAX, 482586193),
    (7, 40, 0.9, 42, 413736063),
    (257, 8201, 0.25, 7, 312445975),
];

#[test]
fn a_seed_gives_the_released_cells() {
    for (cols, rows, density, seed, wanted) in FILLS {
        let mut board = Board::new(cols, rows).unwrap();
        board.randomize(density, seed).unwrap();
        assert_eq!(digest(live_cells(&board.to_bytes().unwrap(), cols)), wanted, "{cols}x{rows}");

        let grid = Grid::Bounded { cols, rows, edges: Edges::Dead };
        let automaton = Automaton::random(grid, Rule::LIFE, density, seed).unwrap();
        assert_eq!(digest(automaton.live_cells().collect()), wanted, "{grid}");
    }
}
