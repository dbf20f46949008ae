use std::ops::ControlFlow;

use life::{Backend, Board, Edges, Error, Plane, Rect, Rule, Window};
use proptest::prelude::*;

use crate::board::{bounds, picture};
use crate::{config, rules, soup};

const GLIDER: &str = ".O./..O/OOO";
const R_PENTOMINO: &str = ".OO/OO./.O.";
const ACORN: &str = ".O...../...O.../OO..OOO";
const GOSPER_GUN: &str = "\
    ........................O/......................O.O/............OO......OO............OO/\
    ...........O...O....OO............OO/OO........O.....O...OO/OO........O...O.OO....O.O/\
    ..........O.....O.......O/...........O...O/............OO";

fn plane_at(picture: &str, left: i64, top: i64) -> Plane {
    let mut plane = Plane::new();
    for (y, row) in picture.split('/').enumerate() {
        for (x, _) in row.match_indices('O') {
            plane.set(left + x as i64, top + y as i64, true).unwrap();
        }
    }
    plane
}

fn sorted_cells(plane: &Plane) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = plane.live_cells().collect();
    cells.sort_by_key(|&(x, y)| (y, x));
    cells
}

/// A soup on a plane, and its cells after `generations` on a board whose edges it cannot reach.
fn soup_and_future(
    side: usize,
    at: (i64, i64),
    rule: Rule,
    generations: u64,
    seed: u64,
) -> (Plane, Vec<(i64, i64)>) {
    let margin = generations as usize;
    let board = Board::new(side + 2 * margin, side + 2 * margin).unwrap();
    let mut board = board.with_rule(rule).with_edges(Edges::Dead);
    let mut plane = Plane::new().with_rule(rule).unwrap();
    for (i, _) in soup(side * side, seed).into_iter().enumerate().filter(|&(_, cell)| cell != 0) {
        board.set(margin + i % side, margin + i / side, true).unwrap();
        plane.set(at.0 + (i % side) as i64, at.1 + (i / side) as i64, true).unwrap();
    }
    board.advance(generations);
    let moved = |n: usize, by: i64| n as i64 - margin as i64 + by;
    (plane, board.live_cells().map(|(x, y)| (moved(x, at.0), moved(y, at.1))).collect())
}

fn rules_without_b0() -> impl Strategy<Value = Rule> {
    rules().prop_filter("B0", |rule| !rule.is_born(0))
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_then_b_is_the_board(
        side in 1..70usize, x in -200..200i64, y in prop_oneof![-200..200i64, -1i64 << 62..1 << 62],
        rule in rules_without_b0(), a in 0..130u64, b in 0..40u64, zoom in 0..9u32, seed: u64,
    ) {
        let (start, wanted) = soup_and_future(side, (x, y), rule, a + b, seed);
        let at_once = start.advanced(a + b)?;
        for backend in Backend::available() {
            let mut plane = start.clone();
            plane.set_backend(backend);
            plane.advance(a)?;
            plane.advance(b)?;
            prop_assert_eq!(&plane, &at_once, "{}", backend);
        }
        prop_assert!(sorted_cells(&at_once) == wanted);
        prop_assert_eq!(at_once.generation(), a + b);
        prop_assert_eq!(at_once.population(), wanted.len() as u128);
        prop_assert_eq!(at_once.bounding_box(), bounds(&wanted));

        let window = Window { x: x - 9, y: y - 3, cols: 40, rows: 30, zoom };
        let mut pixels = vec![1; 40 * 30];
        at_once.read_window(window, &mut pixels)?;
        prop_assert_eq!(pixels, picture(&wanted, window));
    }

    /// At one cell a pixel whole words are drawn, which the window may cut on any side.
    #[test]
    fn windows_of_single_cells(
        x in -150..100i64, y in -150..100i64, cols in 0..260usize, rows in 0..200usize, seed: u64,
    ) {
        let (mut plane, cells) = soup_and_future(150, (-70, -70), Rule::LIFE, 0, seed);
        let window = Window { x, y, cols, rows, zoom: 0 };
        for backend in Backend::available() {
            plane.set_backend(backend);
            let mut pixels = vec![1; cols * rows];
            plane.read_window(window, &mut pixels)?;
            prop_assert!(pixels == picture(&cells, window), "{backend:?}");
        }
    }

    /// Whether or not the memory suffices, the plane is right for the generation that it reached.
    #[test]
    fn a_tiny_memory_limit_never_costs_a_cell(
        rule in rules_without_b0(), generations in 100..400u64, limit in 8_000..80_000usize, seed: u64,
    ) {
        let (mut plane, start) = soup_and_future(50, (-7, 3), rule, 0, seed);
        let snapshot = plane.snapshot();
        plane.set_memory_limit(limit);
        match plane.advance(generations) {
            Ok(()) => prop_assert_eq!(plane.generation(), generations),
            Err(error) => {
                prop_assert_eq!(error, Error::MemoryLimit { bytes: limit });
                prop_assert!(rule != Rule::LIFE || limit < 40_000, "Life should have fitted");
            }
        }
        prop_assert!(plane.memory() <= limit);
        prop_assert!(sorted_cells(&plane) == soup_and_future(50, (-7, 3), rule, plane.generation(), seed).1);
        plane.restore(&snapshot)?;
        prop_assert_eq!((sorted_cells(&plane), plane.generation()), (start, 0));
    }
}

#[test]
fn known_populations() {
    let guns =
        [1, 1000, 10u64.pow(17) / 30, u64::MAX / 30].map(|k| (GOSPER_GUN, 30 * k, 36 + 5 * k));
    for (picture, generations, population) in
        [(R_PENTOMINO, 1103, 116), (ACORN, 5206, 633)].into_iter().chain(guns)
    {
        for limit in [1 << 20, Plane::DEFAULT_MEMORY_LIMIT] {
            let mut plane = plane_at(picture, 0, 0);
            plane.set_memory_limit(limit);
            plane.advance(generations).unwrap();
            assert_eq!(plane.population(), population.into(), "{generations}");
        }
    }
}

#[test]
fn an_overflow_leaves_the_plane_as_it_was() {
    let start = plane_at(GLIDER, i64::MAX - 1002, 0);
    let mut plane = start.clone();
    assert_eq!(plane.advance(5000), Err(Error::CoordinateOverflow));
    assert_eq!(plane.set(i64::MIN, 0, true), Err(Error::CoordinateOverflow));
    assert_eq!((&plane, plane.generation()), (&start, 0));

    plane.advance(4000).unwrap();
    assert_eq!(plane.bounding_box(), Some(Rect { x: i64::MAX - 2, y: 1000, cols: 3, rows: 3 }));
    assert_eq!(plane.advance(u64::MAX), Err(Error::GenerationOverflow));

    plane.set(-i64::MAX, -i64::MAX, true).unwrap();
    assert_eq!(plane.bounding_box().unwrap().cols, u64::MAX);
    assert!(sorted_cells(&plane).contains(&(-i64::MAX, -i64::MAX)));
}

#[test]
fn a_hopeless_advance_ends_with_the_generations_that_fitted() {
    let mut plane = plane_at(ACORN, 0, 0).with_rule("Seeds".parse().unwrap()).unwrap();
    plane.set_memory_limit(100_000);
    assert_eq!(plane.advance(1 << 40), Err(Error::MemoryLimit { bytes: 100_000 }));
    assert!(plane.generation() >= 256, "{plane:?}");
}

#[test]
fn b0_is_refused_with_a_way_out() {
    let error = Plane::new().with_rule("B03/S23".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("bounded grid"), "{error}");
}

#[test]
fn a_change_of_rule_forgets_the_old_futures() {
    let mut plane = plane_at("OO", 0, 0);
    let start = plane.snapshot();
    plane.advance(1).unwrap();
    assert_eq!(plane.population(), 0);
    plane.restore(&start).unwrap();
    plane.set_rule("Seeds".parse().unwrap()).unwrap();
    plane.advance(1).unwrap();
    assert_eq!(plane.to_string(), "OO\n..\nOO\n");
    assert_eq!(plane.clone().restore(&start), Err(Error::ForeignSnapshot));
}

#[test]
fn a_cancelled_advance_stays_at_a_true_generation() {
    let mut plane = plane_at(GOSPER_GUN, 0, 0);
    let mut calls = 0..5;
    let progress = |_| calls.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
    let done = plane.advance_with(1 << 40, progress).unwrap();
    assert!(done < 1 << 40 && done == plane.generation());
    let mut wanted = plane_at(GOSPER_GUN, 0, 0);
    wanted.advance(done).unwrap();
    assert_eq!(plane, wanted);
}
