//! Random patterns: whatever the census claims, the reference step must bear out.

use rand_pcg::{Pcg32, rand_core::RngCore};

use super::*;
use crate::pattern::Pattern;

fn soup(size: Point, edges: Edges, rule: Rule, seed: u64) -> Board {
    let mut board = board_of(&[], size, edges, rule);
    board.randomize(0.4, seed).unwrap();
    board
}

/// Small boards of every shape, in rules without B0.
fn small_soups(count: u64) -> impl Iterator<Item = Board> {
    let mut random = Pcg32::new(6, 0);
    (0..count).map(move |seed| {
        let mut below = |limit: u32| random.next_u32() % limit;
        let size = (i64::from(1 + below(18)), i64::from(1 + below(18)));
        let edges = [Edges::Torus, Edges::Dead][below(2) as usize];
        let sparse_births = (below(256) & below(256)) << 1;
        soup(size, edges, Rule::from_masks(sparse_births as u16, below(512) as u16).unwrap(), seed)
    })
}

fn size_of(board: &Board) -> Point {
    (board.cols() as i64, board.rows() as i64)
}

fn sorted(cells: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_by_key(|&(x, y)| (y, x));
    cells
}

/// Alone, the object has just the reported period and displacement, and on the plane its code.
fn assert_true(object: &Object, board: &Board) {
    let Some(period) = object.period() else { return };
    let ((cols, rows), (dx, dy)) = (size_of(board), object.displacement());
    let expected = sorted(
        object.cells().iter().map(|(x, y)| ((x + dx).rem_euclid(cols), (y + dy).rem_euclid(rows))),
    );
    let mut cells = object.cells().to_vec();
    for generation in 1..=period {
        cells = step_within(&cells, (cols, rows), board.edges(), board.rule());
        assert_eq!(cells == expected, generation == period, "{object:?} in\n{board}");
    }
    if let Some(code) = object.apgcode() {
        let cells = sorted(Pattern::from_apgcode(code).unwrap().live_cells());
        let last = (0..period).fold(cells.clone(), |cells, _| step(&cells, board.rule()));
        let (x, y) = (last[0].0 - cells[0].0, last[0].1 - cells[0].1);
        assert_eq!(last, moved(&cells, (x, y)), "{code} in {}", board.rule());
        assert_eq!(x * x + y * y, dx * dx + dy * dy, "{code}");
    }
}

/// For eight generations, the settled objects and all the rest, each run alone, add up to the whole.
fn assert_independent(census: &Census, board: &Board) {
    let (settled, rest): (Vec<_>, Vec<_>) =
        census.objects().iter().partition(|object| object.period().is_some());
    let mut parts: Vec<_> = settled.iter().map(|object| object.cells().to_vec()).collect();
    parts.push(rest.into_iter().flat_map(Object::cells).copied().collect());
    let step = |cells: &Vec<Point>| step_within(cells, size_of(board), board.edges(), board.rule());
    let mut whole = cells_of(board);
    for _ in 0..8 {
        (whole, parts) = (step(&whole), parts.iter().map(step).collect());
        assert_eq!(sorted(parts.concat()), whole, "in {}\n{board}", board.rule());
    }
}

#[test]
fn the_ash_of_life_is_all_identified() {
    for seed in 0..24 {
        let mut board =
            soup((53, 44), [Edges::Torus, Edges::Dead][seed as usize % 2], Rule::LIFE, seed);
        board.advance(20_000);
        let census = on_board(&board);
        assert!(census.objects().iter().all(|object| object.period().is_some()), "\n{board}");
        census.objects().iter().for_each(|object| assert_true(object, &board));
        assert_independent(&census, &board);
    }
}

#[test]
fn claims_hold_while_a_soup_is_still_active() {
    let mut settled = 0;
    for seed in 0..8 {
        let mut board = soup((53, 44), Edges::Torus, Rule::LIFE, seed);
        board.advance(200);
        let census = on_board(&board);
        census.objects().iter().for_each(|object| assert_true(object, &board));
        assert_independent(&census, &board);
        settled += census.objects().iter().filter_map(Object::period).count();
    }
    assert!(settled > 20, "{settled}");
}

#[test]
fn claims_hold_in_any_rule_on_any_small_board() {
    let mut settled = 0;
    for (i, mut board) in small_soups(400).enumerate() {
        board.advance(100);
        // Lasting chaos uses up a census's whole budget, so a sample of it must do.
        if board.advanced(120).unwrap() != board && i % 16 != 0 {
            continue;
        }
        let census = on_board(&board);
        census.objects().iter().for_each(|object| assert_true(object, &board));
        assert_independent(&census, &board);
        settled += census.objects().iter().filter_map(Object::period).count();
    }
    assert!(settled > 300, "{settled}");
}
