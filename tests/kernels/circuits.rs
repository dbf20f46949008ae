//! Each circuit, on all 512 neighbourhoods.

use std::array::from_fn;

use life::{Backend, Board, Edges, Rule};

use crate::expected;

#[test]
fn every_neighbourhood_has_the_outcome_of_the_reference() {
    // They lie side by side, each in three columns of its own. They are repeated down the board,
    // since a loop that takes two lines at a time treats the upper and the lower differently.
    let (cols, rows) = (3 * 512, 9);
    let cell = |i: usize| ((i % cols / 3) >> (i / cols % 3 * 3 + i % 3) & 1) as u8;
    let cells: Vec<u8> = (0..rows * cols).map(cell).collect();

    // Each birth and each survival alone, then none, all, and an even mixture.
    let masks = (0..18).map(|n| 1u32 << n).chain([0, (1 << 18) - 1, 0x2_d2b5]);
    let rules = masks.map(|n| Rule::from_masks(n as u16 & 511, (n >> 9) as u16).unwrap());
    // A copy of each of the nine cells, which between them tell every two outcomes apart.
    let copies = (0..9).map(|bit| Rule::from_outcomes(&from_fn(|cells| cells >> bit & 1 == 1)));
    for rule in rules.chain(copies).chain([Rule::LIFE, "tlife".parse().unwrap()]) {
        let wanted = expected(&cells, cols, rule, Edges::Dead, 1);
        for backend in Backend::available() {
            let mut bytes = cells.clone();
            backend.step_strided(&mut bytes, cols, rows, cols, rule, Edges::Dead).unwrap();
            assert!(bytes == wanted, "by columns: {backend} {rule}");

            let mut board = Board::from_bytes(&cells, cols, rows)
                .unwrap()
                .with_rule(rule)
                .with_edges(Edges::Dead);
            board.set_backend(backend);
            board.advance(1);
            assert!(board.to_bytes().unwrap() == wanted, "by rows: {backend} {rule}");
        }
    }
}
