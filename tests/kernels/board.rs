use std::ops::ControlFlow;

use life::{Backend, Board, Edges, Error, Rect, Rule, Window};
use proptest::prelude::*;

use crate::{config, edges, expected, rules, soup};

/// Either side of a word, of a block of 256 columns, and of two.
fn widths() -> impl Strategy<Value = usize> {
    prop_oneof![1..10usize, 60..70usize, 250..262usize, 509..516usize, 1..600usize]
}

fn random_board(cols: usize, rows: usize, density: f64, seed: u64) -> Board {
    let mut board = Board::new(cols, rows).unwrap();
    board.randomize(density, seed).unwrap();
    board
}

proptest! {
    #![proptest_config(config(200))]

    /// The heights cover every number of ghost rows, and the generations more than one round.
    #[test]
    fn a_then_b_is_the_reference(
        cols in widths(), rows in prop_oneof![3 => 1..20usize, 1 => 1..150usize],
        rule in rules(), edges in edges(), a in 1..11u64, b in 0..11u64, seed: u64,
    ) {
        let cells = soup(cols * rows, seed);
        let wanted = expected(&cells, cols, rule, edges, a + b);
        for backend in Backend::available() {
            let mut board = Board::from_bytes(&cells, cols, rows)?.with_rule(rule).with_edges(edges);
            board.set_backend(backend);
            let at_once = board.advanced(a + b)?;
            board.advance(a);
            board.advance(b);
            prop_assert!(board.to_bytes()? == wanted, "{backend}");
            prop_assert_eq!(board, at_once);
        }
    }

    #[test]
    fn steps_is_step_repeated(cols in widths(), rows in 1..150usize, generations in 0..80u64, seed: u64) {
        let mut cells = soup(cols * rows, seed);
        let mut wanted = cells.clone();
        (0..generations).try_for_each(|_| life::step(&mut wanted, cols, rows))?;
        life::steps(&mut cells, cols, rows, generations)?;
        prop_assert!(cells == wanted);
    }

    /// After a step, when the padding and the ghost rows are full of rubbish.
    #[test]
    fn questions_agree_with_the_bytes(
        cols in widths(), rows in 1..40usize, density in prop_oneof![0.0..0.01, 0.0..1.0], seed: u64,
        x in -20..300i64, y in -20..30i64, zoom in 0..9u32,
    ) {
        let mut board = random_board(cols, rows, density, seed).with_rule("B1/S0123".parse()?);
        board.advance(1);
        let bools = board.to_bools()?;
        let live: Vec<_> = (0..cols * rows).filter(|&i| bools[i]).map(|i| (i % cols, i / cols)).collect();

        prop_assert!((0..cols * rows).all(|i| board.get(i % cols, i / cols) == bools[i]));
        prop_assert_eq!(&Board::from_bools(&bools, cols, rows)?.with_rule(board.rule()), &board);
        prop_assert_eq!(&board.live_cells().collect::<Vec<_>>(), &live);
        prop_assert_eq!(board.population(), live.len() as u64);

        let live: Vec<_> = live.iter().map(|&(x, y)| (x as i64, y as i64)).collect();
        prop_assert_eq!(board.bounding_box(), bounds(&live));
        let window = Window { x, y, cols: 70, rows: 9, zoom };
        let mut pixels = vec![1; 70 * 9];
        board.read_window(window, &mut pixels)?;
        prop_assert_eq!(pixels, picture(&live, window));
    }
}

pub fn bounds(cells: &[(i64, i64)]) -> Option<Rect> {
    let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
    let (x, y) = (xs.clone().min()?, ys.clone().min()?);
    Some(Rect { x, y, cols: xs.max()?.abs_diff(x) + 1, rows: ys.max()?.abs_diff(y) + 1 })
}

pub fn picture(cells: &[(i64, i64)], window: Window) -> Vec<u8> {
    let Window { cols, rows, zoom, .. } = window;
    let mut pixels = vec![0; cols * rows];
    for (x, y) in cells {
        let (x, y) = ((x >> zoom) - (window.x >> zoom), (y >> zoom) - (window.y >> zoom));
        if (0..cols as i64).contains(&x) && (0..rows as i64).contains(&y) {
            pixels[y as usize * cols + x as usize] = 255;
        }
    }
    pixels
}

proptest! {
    #![proptest_config(config(6))]

    /// Narrow boards reach two, four and eight slabs with few cells. The byte step, which is itself
    /// held against the reference, stands in for it here because it is faster.
    #[test]
    fn slabs_and_threads(
        cols in 1..40usize, slabs in 1..4u32, extra in 1..9000usize, threads in 0..5usize,
        rule in rules(), edges in edges(), a in 1..40u64, b in 1..20u64, seed: u64,
    ) {
        let rows = (8192 << slabs) + extra;
        let mut cells = soup(cols * rows, seed);
        let mut board = Board::from_bytes(&cells, cols, rows)?.with_rule(rule).with_edges(edges);
        #[cfg(feature = "rayon")]
        board.set_threads(threads)?;
        board.advance(a);
        board.advance(b);
        (0..a + b).try_for_each(|_| life::step_strided(&mut cells, cols, rows, cols, rule, edges))?;
        prop_assert!(board.to_bytes()? == cells, "{threads} threads");
        prop_assert_eq!(board.population(), cells.iter().filter(|&&cell| cell != 0).count() as u64);
    }
}

/// Several slabs of several strips, the last of each ragged.
#[test]
fn a_board_larger_than_the_cache() {
    let (cols, rows) = (2049, 2055);
    for (backend, edges) in
        Backend::available().zip([Edges::Torus, Edges::Dead].into_iter().cycle())
    {
        let mut board = random_board(cols, rows, 0.4, 6).with_edges(edges);
        let mut cells = board.to_bytes().unwrap();
        board.set_backend(backend);
        board.advance(17);
        (0..17).for_each(|_| {
            life::step_strided(&mut cells, cols, rows, cols, Rule::LIFE, edges).unwrap()
        });
        assert!(board.to_bytes().unwrap() == cells, "{backend}");
        assert!(board.memory() * 8 < cols * rows * 2);
    }
}

#[test]
fn editing_and_display() {
    let mut board = Board::new(3, 2).unwrap();
    board.set(2, 0, true).unwrap();
    assert_eq!(board.toggle(0, 1), Ok(true));
    assert_eq!(board.to_string(), "..O\nO..\n");
    assert_ne!(board, Board::new(3, 2).unwrap());
    assert_eq!(board.set(3, 0, true), Err(Error::OutOfBounds { x: 3, y: 0 }));
    assert!(!board.get(3, 0));
    board.clear();
    assert_eq!(board, Board::new(3, 2).unwrap());
    assert_eq!((Board::default().cols(), Board::default().rows()), (75, 25));
}

#[test]
fn impossible_sizes_are_errors() {
    for (cols, rows) in [(0, 5), (5, 0), (usize::MAX, 1), (1, usize::MAX), (usize::MAX, usize::MAX)]
    {
        assert!(matches!(Board::new(cols, rows), Err(Error::Size { .. })), "{cols}x{rows}");
    }
    #[cfg(target_pointer_width = "64")]
    assert_eq!(Board::new(1 << 28, 1 << 28), Err(Error::OutOfMemory));
}

/// Users keep seeds, so this picture may never change.
#[test]
fn a_seed_gives_the_same_cells_everywhere() {
    assert_eq!(random_board(12, 2, 0.3, 42).to_string(), "......OO.OO.\n.OO.O......O\n");
    for density in [0.0, 0.03, 0.5, 0.9, 1.0] {
        let measured = random_board(500, 500, density, 1).population() as f64 / 250_000.0;
        assert!(
            (measured - density).abs() <= 0.02 * density * (1.0 - density) + 1e-3,
            "{measured}"
        );
    }
    assert_eq!(Board::default().randomize(f64::NAN, 0), Err(Error::Density));
}

#[test]
fn a_cancelled_advance_says_how_far_it_came() {
    let start = random_board(200, 200, 0.4, 5).with_rule(Rule::LIFE).with_edges(Edges::Dead);
    let mut board = start.clone();
    let stop = |done| if done < 20 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let done = board.advance_with(u64::MAX, stop);
    assert!((20..28).contains(&done));
    assert_eq!(board, start.advanced(done).unwrap());
}
