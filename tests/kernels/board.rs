use std::ops::ControlFlow;

use life::{Backend, Board, Edges, Error, Rect, Rule, Window};
use proptest::prelude::*;

use crate::fenced::{ENDS, Fenced};
use crate::{config, edges, expected, rules, soup};

/// Folded, and either side of each number of words up to two blocks and two plain words.
pub fn widths() -> impl Strategy<Value = usize> {
    let beside_a_word = (1..11usize, 0..5usize).prop_map(|(words, more)| 64 * words - 2 + more);
    prop_oneof![1..10usize, 1..34usize, beside_a_word, 1..660usize]
}

fn random_board(cols: usize, rows: usize, density: f64, seed: u64) -> Board {
    let mut board = Board::new(cols, rows).unwrap();
    board.randomize(density, seed).unwrap();
    board
}

proptest! {
    #![proptest_config(config(300))]

    /// The heights cover every way that rows can fall into bands.
    #[test]
    fn a_then_b_is_the_reference(
        cols in widths(), rows in prop_oneof![3 => 1..20usize, 1 => 1..150usize],
        rule in rules(), edges in edges(), a in 1..11u64, b in 0..11u64, seed: u64,
    ) {
        let cells = soup(cols * rows, seed);
        let wanted = expected(&cells, cols, rule, edges, a + b);
        for backend in Backend::available() {
            let mut board = Board::new(cols, rows)?;
            board.set_rule(rule);
            board.set_edges(edges);
            board.set_backend(backend);
            let mut copies = ENDS.map(|end| Fenced::new(&cells, end));
            copies.iter().try_for_each(|bytes| board.copy_from_bytes(bytes))?;
            let at_once = board.advanced(a + b)?;
            board.advance(a);
            board.advance(b);
            for bytes in &mut copies {
                board.copy_to_bytes(bytes)?;
                prop_assert!(**bytes == *wanted, "{backend}");
            }
            prop_assert_eq!(board, at_once);
        }
    }

    /// A few generations are stepped as bytes, and more than 16 are packed at nearly any size.
    #[test]
    fn steps_is_the_reference(
        cols in widths(), rows in 1..24usize, generations in prop_oneof![0..3u64, 17..40u64], seed: u64,
    ) {
        let mut cells = soup(cols * rows, seed);
        let wanted = expected(&cells, cols, Rule::LIFE, Edges::Torus, generations);
        life::steps(&mut cells, cols, rows, generations)?;
        prop_assert!(cells == wanted);
    }

    /// After a step, when the padding and the ghost rows are full of garbage.
    #[test]
    fn questions_agree_with_the_bytes(
        cols in widths(), rows in prop_oneof![1..40usize, 1..300usize], density in prop_oneof![0.0..0.01, 0.0..1.0], seed: u64,
        x in -20..300i64, y in -20..30i64, zoom in prop_oneof![Just(0), 0..9u32],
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

/// Life has loops of its own on narrow boards. The other rule never dies out, so it hides no error.
fn check_narrow(cols: usize, rows: usize, edges: Edges, generations: u64) {
    let cells = soup(cols * rows, rows as u64);
    for rule in [Rule::LIFE, "B135/S0246".parse().unwrap()] {
        let wanted = expected(&cells, cols, rule, edges, generations);
        for backend in Backend::available() {
            let mut board =
                Board::from_bytes(&cells, cols, rows).unwrap().with_rule(rule).with_edges(edges);
            board.set_backend(backend);
            board.advance(generations);
            assert!(board.to_bytes().unwrap() == wanted, "{backend} {cols}x{rows} {rule} {edges}");
        }
    }
}

/// Every way that a few rows fall into bands, at widths with few and many ghost columns.
#[test]
fn narrow_boards() {
    for cols in [4, 33, 56, 57, 64, 65, 75, 120, 128] {
        for rows in 1..=33 {
            check_narrow(cols, rows, Edges::Torus, if rows % 8 == 1 { 33 } else { 5 });
        }
    }
}

/// A long advance moves the cells of a short board to another layout, and back even if cancelled.
#[test]
fn short_boards() {
    for (cols, rows) in [(9, 9), (32, 32), (75, 25), (64, 64), (300, 7), (7, 512)] {
        let start = soup(cols * rows, 3);
        let wanted = expected(&start, cols, Rule::LIFE, Edges::Torus, 96);
        let mut cells = start.clone();
        life::steps(&mut cells, cols, rows, 96).unwrap();
        assert!(cells == wanted, "{cols}x{rows}");

        let mut board = Board::from_bytes(&start, cols, rows).unwrap();
        let stop =
            |done| if done < 96 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        assert_eq!(board.advance_with(u64::MAX, stop), 96);
        assert!(board.to_bytes().unwrap() == wanted, "{cols}x{rows}");
    }
}

/// Every height of a board that folds, up to where it folds fully.
#[test]
fn folded_boards() {
    for (cols, rows) in [1, 5, 21, 32]
        .into_iter()
        .flat_map(|cols| (30..150).chain([2048, 2049]).map(move |rows| (cols, rows)))
    {
        check_narrow(cols, rows, Edges::Torus, 2);
        check_narrow(cols, rows, Edges::Dead, 2);
    }
}

/// Several slabs of each kind, with more than one round. The byte step, which is itself held against
/// the reference, stands in for it here because it is faster.
#[test]
fn slabs_and_threads() {
    let other: Rule = "B0157/S2458".parse().unwrap();
    // Folded, narrow of one and of two words, and blocks with a plain word after them.
    for (cols, rows) in [(22, 131_100), (33, 131_101), (65, 33_001), (2049, 2055)] {
        for (rule, edges) in [
            (Rule::LIFE, Edges::Torus),
            (Rule::LIFE, Edges::Dead),
            (other, Edges::Torus),
            (other, Edges::Dead),
        ] {
            let start = random_board(cols, rows, 0.4, 6).with_rule(rule).with_edges(edges);
            let mut cells = start.to_bytes().unwrap();
            (0..18).for_each(|_| {
                life::step_strided(&mut cells, cols, rows, cols, rule, edges).unwrap()
            });
            let wanted =
                Board::from_bytes(&cells, cols, rows).unwrap().with_rule(rule).with_edges(edges);
            assert_eq!(wanted.population(), cells.iter().filter(|&&cell| cell != 0).count() as u64);
            for (backend, _threads) in
                Backend::available().map(|it| (it, 1)).chain([(Backend::best(), 2)])
            {
                let mut board = start.clone();
                board.set_backend(backend);
                #[cfg(feature = "rayon")]
                {
                    board.set_threads(_threads).unwrap();
                    assert_eq!(board.threads(), _threads);
                }
                board.advance(17);
                board.advance(1);
                assert!(board == wanted, "{backend} {cols}x{rows} {rule} {edges}");
                assert_eq!(board.population(), wanted.population());
            }
        }
    }
}

#[test]
fn a_board_takes_about_its_bits() {
    let memory = |cols, rows| Board::memory_for(cols, rows).unwrap();
    for (cols, rows) in [(1, 1), (75, 25), (300, 300), (5, 70_000), (2049, 2055)] {
        assert_eq!(Board::new(cols, rows).unwrap().memory(), memory(cols, rows));
    }
    for side in [1024, 1025, 2049, 16_384] {
        assert!(8 * memory(side, side) < 2 * side * side, "{side}");
    }
    for thin in (1..=192).chain(220..600) {
        assert!(memory(thin, 3_000_000) <= 2 * memory(3_000_000, thin), "{thin}");
    }
    assert!(8 * memory(2, 30_000_000) < 2 * 60_000_000);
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
    assert!((20..36).contains(&done));
    assert_eq!(board, start.advanced(done).unwrap());
}
