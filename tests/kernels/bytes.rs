use life::{Backend, Edges, Error, Rule};
use proptest::prelude::*;

use crate::fenced::{ENDS, Fenced};
use crate::{config, edges, expected, rules, soup};

const GUARD: u8 = 0xa5;

/// Steps copies that lie against unreadable pages, with `offset` bytes before them, and checks the
/// cells and every byte around them.
fn check(
    cols: usize,
    rows: usize,
    padding: usize,
    offset: usize,
    rule: Rule,
    edges: Edges,
    seed: u64,
) {
    let stride = cols + padding;
    let lay_out = |cells: &[u8]| {
        let mut image = vec![GUARD; offset + rows * stride - padding];
        let image_rows = image[offset..].chunks_mut(stride);
        image_rows.zip(cells.chunks(cols)).for_each(|(to, from)| to[..cols].copy_from_slice(from));
        image
    };
    let cells = soup(cols * rows, seed);
    let wanted = lay_out(&expected(&cells, cols, rule, edges, 1));
    let start = lay_out(&cells);
    let mut copies = ENDS.map(|end| Fenced::new(&start, end));
    for (backend, copy) in Backend::available().flat_map(|it| [(it, 0), (it, 1)]) {
        let image = &mut *copies[copy];
        image.copy_from_slice(&start);
        if (padding, rule, edges) == (0, Rule::LIFE, Edges::Torus) {
            backend.step(&mut image[offset..], cols, rows).unwrap();
        } else {
            backend.step_strided(&mut image[offset..], cols, rows, stride, rule, edges).unwrap();
        }
        assert!(image == wanted, "{backend} {cols}x{rows} stride {stride} {rule} {edges}");
    }
}

/// Every way that a row can end within two of the widest vectors, by every way that the rows can
/// fall into pages.
#[test]
fn every_small_size() {
    let table = Rule::from_outcomes(&std::array::from_fn(|cells| soup(1, cells as u64)[0] != 0));
    let others = ["B0146/S035".parse().unwrap(), table, Rule::LIFE];
    for cols in 1..=200 {
        for rows in 1..=17 {
            let (offset, seed) = ((cols + rows) % 2 * (cols % 64), rows as u64);
            check(cols, rows, 0, offset, Rule::LIFE, Edges::Torus, seed);
            // The other five pairs of a circuit and edges take turns, so each meets every width.
            let turn = (cols + rows) % 5;
            let edges = if turn < 3 { Edges::Dead } else { Edges::Torus };
            check(cols, rows, 0, offset, others[turn % 3], edges, seed);
        }
    }
}

/// Narrow rows go through eight layers of 1,024 cells: these end just before, at and after a chunk.
#[test]
fn narrow_rows_across_chunks() {
    for cols in 1..64 {
        let chunk = 8 * (1024 / cols);
        for rows in [chunk - 1, chunk, chunk + 1, 2 * chunk + 9] {
            check(cols, rows, 0, 0, Rule::LIFE, Edges::Torus, 1);
            check(cols, rows, 3, 1, Rule::LIFE, Edges::Dead, 2);
        }
    }
}

/// Short rows go through eight layers of 2,048 cells, and longer ones through a few pages at a time.
/// The offsets give the rows each kind of alignment.
#[test]
fn wider_rows_across_chunks() {
    for (i, cols) in
        [16, 33, 64, 75, 100, 159, 160, 161, 192, 256, 511, 1024].into_iter().enumerate()
    {
        let chunk = 8 * (2048 / cols);
        for rows in [chunk - 1, chunk, chunk + 7, chunk + 8, 2 * chunk + 9] {
            check(cols, rows, 0, 16, Rule::LIFE, Edges::Torus, 1);
            check(cols, rows, 32 * (i % 2), i, "B36/S125".parse().unwrap(), Edges::Dead, 2);
        }
    }
    for cols in [4095, 4096, 4097] {
        check(cols, 19, 0, 31, Rule::LIFE, Edges::Torus, 3);
    }
}

/// Each row lies against a page of padding that may not be read, at one end and then at the other.
#[cfg(unix)]
#[test]
fn padding_is_not_read() {
    let (page, rows) = (rustix::param::page_size(), 10);
    for (cols, at_end) in
        [1, 7, 17, 63, 64, 65, 200].into_iter().flat_map(|cols| [(cols, false), (cols, true)])
    {
        let (cells, start) = (soup(cols * rows, 5), if at_end { page - cols } else { 0 });
        let mut pages = crate::fenced::Pages::new(2 * page * rows);
        (0..rows).for_each(|y| pages.forbid((2 * y + 1) * page..(2 * y + 2) * page));
        let row = |y: usize| 2 * page * y + start..2 * page * y + start + cols;
        for backend in Backend::available() {
            (0..rows).for_each(|y| pages[row(y)].copy_from_slice(&cells[y * cols..][..cols]));
            backend
                .step_strided(&mut pages[start..], cols, rows, 2 * page, Rule::LIFE, Edges::Torus)
                .unwrap();
            let next: Vec<u8> = (0..rows).flat_map(|y| pages[row(y)].to_vec()).collect();
            assert!(
                next == expected(&cells, cols, Rule::LIFE, Edges::Torus, 1),
                "{backend} {cols}"
            );
        }
    }
}

/// Rows are buffered up to 16,384 cells, and beyond that cut into panels at every 8,192nd column.
#[test]
fn rows_around_the_buffer_size() {
    for (cols, rows) in
        [(16_383, 2), (16_384, 9), (16_385, 1), (24_575, 9), (24_576, 2), (24_577, 17)]
    {
        check(cols, rows, 0, 5, Rule::LIFE, Edges::Torus, 3);
        check(cols, rows, 0, 0, "B1/S134".parse().unwrap(), Edges::Torus, 5);
        check(cols, rows, 1, 0, "B0145/S027".parse().unwrap(), Edges::Dead, 4);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn life_on_a_torus(vectors in 0..9usize, extra in 1..=64usize, rows in 1..30usize, offset in 0..64usize, seed: u64) {
        check(64 * vectors + extra, rows, 0, offset, Rule::LIFE, Edges::Torus, seed);
    }

    #[test]
    fn any_stride_rule_and_edges(
        cols in prop_oneof![1..20usize, 1..300usize], rows in 1..20usize, padding in 0..70usize,
        offset in 0..64usize, rule in rules(), edges in edges(), seed: u64,
    ) {
        check(cols, rows, padding, offset, rule, edges, seed);
    }
}

#[test]
fn a_cell_counts_once_for_each_direction_that_reaches_it() {
    let (mut lone, mut row) = ([1], [0, 1, 0]);
    life::step(&mut lone, 1, 1).unwrap();
    life::step(&mut row, 3, 1).unwrap();
    assert_eq!((lone, row), ([0], [255; 3]));
}

#[test]
fn a_wrong_length_is_an_error_and_changes_nothing() {
    let mut cells = [7; 10];
    let error = life::step(&mut cells, 3, 4).unwrap_err();
    assert_eq!(error, Error::Length { len: 10, cols: 3, rows: 4 });
    assert_eq!(error.to_string(), "10 cells do not make 3 columns by 4 rows");
    // The product wraps round to 10.
    assert!(life::step(&mut cells, usize::MAX / 2 + 6, 2).is_err());
    assert!(life::step(&mut cells, 0, 4).is_err());
    for (cols, rows, stride) in [(4, 2, 3), (4, 2, 7), (1, 3, usize::MAX / 2 + 1)] {
        let result = life::step_strided(&mut cells, cols, rows, stride, Rule::LIFE, Edges::Dead);
        assert_eq!(result, Err(Error::Stride { len: 10, cols, rows, stride }));
    }
    assert_eq!(cells, [7; 10]);
    assert_eq!(life::step(&mut [], 0, 4), Ok(()));
}

#[test]
fn the_c_function_steps_or_does_nothing() {
    let mut cells = [0, 9, 0];
    for (cols, rows) in [(0, 3), (3, 0), (u32::MAX, u32::MAX)] {
        // SAFETY: the function promises not to touch the array for these sizes.
        unsafe { life::life(cells.as_mut_ptr(), cols, rows) };
    }
    assert_eq!(cells, [0, 9, 0]);
    // SAFETY: null is allowed, and the array has 3 × 1 cells.
    unsafe {
        life::life(std::ptr::null_mut(), 3, 1);
        life::life(cells.as_mut_ptr(), 3, 1);
    }
    assert_eq!(cells, [255; 3]);
}

/// A step takes about 35 KiB, and the thread's own start-up takes some of its stack too.
#[cfg(not(target_family = "wasm"))]
#[test]
fn threads_with_small_stacks_step_at_once() {
    std::thread::scope(|scope| {
        for (cols, rows) in [(100_000, 3), (3, 100_000), (75, 25), (500, 500)] {
            let work = move || {
                let start = soup(cols * rows, 4);
                let wanted = expected(&start, cols, Rule::LIFE, Edges::Torus, 1);
                for backend in Backend::available() {
                    let mut cells = start.clone();
                    backend.step(&mut cells, cols, rows).unwrap();
                    assert!(cells == wanted, "{backend} {cols}x{rows}");
                }
            };
            std::thread::Builder::new().stack_size(48 << 10).spawn_scoped(scope, work).unwrap();
        }
    });
}
