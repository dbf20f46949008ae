//! Each kernel against the reference step, at sizes small enough for Miri, which `.ci/run` runs them
//! under. Every buffer has exactly the size that is needed, so that Miri sees any access beyond it.
#![cfg(feature = "boards")]

use life::{BitLayout, Bitmap, Edges, Rule, reference};

/// Rows that are narrower than a portable vector, as wide, and wider with a remainder.
const SIZES: [(usize, usize); 5] = [(1, 1), (3, 4), (8, 2), (19, 9), (67, 3)];

/// Runs `check` on a soup of each size, with each kind of rule that has its own circuit.
fn for_each_case(check: impl Fn(Vec<u8>, usize, usize, Rule, Edges)) {
    let rules = ["Life", "HighLife", "B2-a/S12"].map(|name| name.parse::<Rule>().unwrap());
    for (cols, rows) in SIZES {
        for (rule, edges) in rules.into_iter().zip([Edges::Torus, Edges::Dead, Edges::Torus]) {
            let cell = |index: usize| if (index + 3).pow(2) % 11 < 4 { 255 } else { 0 };
            check((0..cols * rows).map(cell).collect(), cols, rows, rule, edges);
        }
    }
}

fn next_generation(cells: &[u8], cols: usize, rule: Rule, edges: Edges) -> Vec<u8> {
    let mut next = vec![0; cells.len()];
    reference::step(cells, &mut next, cols, cells.len() / cols, rule, edges).unwrap();
    next
}

#[test]
fn bytes() {
    for_each_case(|mut cells, cols, rows, rule, edges| {
        let expected = next_generation(&cells, cols, rule, edges);
        life::step_strided(&mut cells, cols, rows, cols, rule, edges).unwrap();
        assert_eq!(cells, expected, "{cols}x{rows} {rule}");
    });
}

#[test]
fn bitmaps() {
    for_each_case(|cells, cols, rows, rule, edges| {
        let expected = next_generation(&cells, cols, rule, edges);
        for layout in [BitLayout::RowsLowFirst, BitLayout::Pages] {
            let is_paged = layout == BitLayout::Pages;
            let (stride, count) =
                if is_paged { (cols, rows.div_ceil(8)) } else { (cols.div_ceil(8), rows) };
            let pack = |cells: &[u8]| {
                let mut bits = vec![0; stride * count];
                for (index, cell) in cells.iter().enumerate() {
                    let (x, y) = (index % cols, index / cols);
                    let (byte, bit) =
                        if is_paged { (y / 8 * stride + x, y) } else { (y * stride + x / 8, x) };
                    bits[byte] |= (cell & 1) << (bit % 8);
                }
                bits
            };
            let (mut bits, mut scratch) =
                (pack(&cells), vec![0; Bitmap::scratch_size(cols, layout)]);
            let bitmap = Bitmap::new(&mut bits, cols, rows, stride, layout, &mut scratch).unwrap();
            bitmap.with_edges(edges).step_rule_with_summary(rule);
            assert_eq!(bits, pack(&expected), "{cols}x{rows} {rule} {layout:?}");
        }
    });
}

#[test]
fn boards_and_batches() {
    for_each_case(|cells, cols, rows, rule, edges| {
        let after_one = next_generation(&cells, cols, rule, edges);
        let expected = next_generation(&after_one, cols, rule, edges);

        let mut board = life::Board::new(cols, rows).unwrap().with_rule(rule).with_edges(edges);
        board.copy_from_bytes(&cells).unwrap();
        board.advance(2);
        let mut bytes = vec![0; cells.len()];
        board.copy_to_bytes(&mut bytes).unwrap();
        assert_eq!(bytes, expected, "a board of {cols}x{rows} {rule}");

        let mut batch = cells.repeat(9);
        life::steps_batch(&mut batch, cols, rows, 9, 2, rule, edges).unwrap();
        assert_eq!(batch, expected.repeat(9), "a batch of {cols}x{rows} {rule}");
    });
}

/// A long advance gives a short board another layout, and one generation packs arrays by eight.
#[test]
fn short_boards_and_many_arrays() {
    // A glider on a torus of 8 × 8 is back at its start after 32 generations.
    let mut start = [0; 64];
    for index in [1, 10, 16, 17, 18] {
        start[index] = 255;
    }
    let after_one = next_generation(&start, 8, Rule::LIFE, Edges::Torus);

    let mut cells = start;
    life::steps(&mut cells, 8, 8, 33).unwrap();
    assert_eq!(cells[..], after_one);

    let mut arrays = start.repeat(9);
    life::steps_batch(&mut arrays, 8, 8, 9, 1, Rule::LIFE, Edges::Torus).unwrap();
    assert_eq!(arrays, after_one.repeat(9));
}
