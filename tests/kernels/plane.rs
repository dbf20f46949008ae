use std::ops::ControlFlow;

use life::{Backend, Board, Error, Plane, Rect, Rule, Window};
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

/// Whether empty space is alive in a generation.
fn background(rule: Rule, generation: u64) -> bool {
    rule.outcome(0) && (rule.outcome(511) || generation % 2 == 1)
}

/// A soup on a plane at generation 0 or 1, and its cells after `generations`. Those come from the
/// true states on a torus that light cannot go round.
fn soup_and_future(
    side: usize,
    at: (i64, i64),
    rule: Rule,
    generations: u64,
    seed: u64,
) -> (Plane, Vec<(i64, i64)>) {
    let margin = generations as usize;
    let (size, start) = (side + 2 * margin, seed % 2);
    let everywhere = (0..size * size).map(|i| (i % size, i / size));
    let mut board = Board::new(size, size).unwrap().with_rule(rule);
    everywhere.clone().for_each(|(x, y)| board.set(x, y, background(rule, start)).unwrap());
    let mut plane = Plane::new().with_rule(rule).unwrap();
    plane.set_generation(start);
    for (i, _) in soup(side * side, seed).into_iter().enumerate().filter(|&(_, cell)| cell != 0) {
        board.set(margin + i % side, margin + i / side, !background(rule, start)).unwrap();
        plane.set(at.0 + (i % side) as i64, at.1 + (i / side) as i64, true).unwrap();
    }
    board.advance(generations);
    let moved = |n: usize, by: i64| n as i64 - margin as i64 + by;
    let background = background(rule, start + generations);
    let differences = everywhere.filter(|&(x, y)| board.get(x, y) != background);
    (plane, differences.map(|(x, y)| (moved(x, at.0), moved(y, at.1))).collect())
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_then_b_is_the_board(
        side in 1..70usize, x in -200..200i64, y in prop_oneof![-200..200i64, -1i64 << 62..1 << 62],
        rule in rules(), a in 0..130u64, b in 0..40u64, zoom in 0..9u32, seed: u64,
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
        prop_assert_eq!(at_once.generation(), start.generation() + a + b);
        prop_assert_eq!(at_once.population(), wanted.len() as u128);
        prop_assert_eq!(at_once.bounding_box(), bounds(&wanted));

        let window = Window { x: x - 9, y: y - 3, cols: 40, rows: 30, zoom };
        let mut pixels = vec![1; 40 * 30];
        at_once.read_window(window, &mut pixels)?;
        prop_assert_eq!(pixels, picture(&wanted, window));
    }

    /// A run of short advances goes to tiles.
    #[test]
    fn short_advances_are_the_board(
        side in 1..70usize, x in -200..200i64, y in -200..200i64, rule in rules(),
        stride in 1..6u64, seed: u64,
    ) {
        let (start, wanted) = soup_and_future(side, (x, y), rule, 60, seed);
        for backend in Backend::available() {
            let mut plane = start.clone();
            plane.set_backend(backend);
            (0..60 / stride).try_for_each(|_| plane.advance(stride))?;
            prop_assert!(sorted_cells(&plane) == wanted, "{backend}");
        }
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
        rule in rules(), generations in 100..400u64, limit in 8_000..80_000usize, seed: u64,
    ) {
        let (mut plane, start) = soup_and_future(50, (-7, 3), rule, 0, seed);
        let (snapshot, first) = (plane.snapshot(), plane.generation());
        plane.set_memory_limit(limit);
        match plane.advance(generations) {
            Ok(()) => prop_assert_eq!(plane.generation(), first + generations),
            Err(error) => {
                prop_assert_eq!(error, Error::MemoryLimit { bytes: limit });
                prop_assert!(rule != Rule::LIFE || limit < 40_000, "Life should have fitted");
            }
        }
        prop_assert!(plane.memory() <= limit);
        prop_assert!(sorted_cells(&plane) == soup_and_future(50, (-7, 3), rule, plane.generation() - first, seed).1);
        plane.restore(&snapshot)?;
        prop_assert_eq!((sorted_cells(&plane), plane.generation()), (start, first));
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

/// Each cell copies one neighbour, so the pattern moves at the speed of light.
#[test]
fn light_reaches_the_last_coordinate_in_every_direction() {
    for bit in (0..9).filter(|&bit| bit != 4) {
        let rule = Rule::from_outcomes(&std::array::from_fn(|cells| cells >> bit & 1 == 1));
        let mut plane = plane_at("O", 0, 0).with_rule(rule).unwrap();
        (0..200).for_each(|_| plane.advance(1).unwrap());
        assert_eq!(plane.advance((1 << 63) - 200), Err(Error::CoordinateOverflow));
        plane.advance(i64::MAX as u64 - plane.generation()).unwrap();
        assert_eq!(plane.advance(1), Err(Error::CoordinateOverflow));
        assert_eq!(sorted_cells(&plane), [((bit % 3 - 1) * i64::MAX, (bit / 3 - 1) * i64::MAX)]);
    }
}

#[test]
fn a_hopeless_advance_ends_with_the_generations_that_fitted() {
    let mut plane = plane_at(ACORN, 0, 0).with_rule("Seeds".parse().unwrap()).unwrap();
    plane.set_memory_limit(100_000);
    assert_eq!(plane.advance(1 << 40), Err(Error::MemoryLimit { bytes: 100_000 }));
    assert!(plane.generation() >= 256, "{plane:?}");
}

/// With its outcomes inverted, Day & Night has B0, and is itself again against the background.
#[test]
fn b0_jumps_as_far_as_any_rule() {
    let day_and_night: Rule = "Day & Night".parse().unwrap();
    let flashing = Rule::from_outcomes(&std::array::from_fn(|i| !day_and_night.outcome(i as u16)));
    for (plain, b0) in [(day_and_night, flashing), (Rule::LIFE, "antilife".parse().unwrap())] {
        for (seed, generations) in (0..).zip([1 << 40, 1 << 40, 999_999_999, 999_999_999]) {
            let [plain, b0] = [plain, b0].map(|rule| {
                soup_and_future(30, (0, 0), rule, 0, seed).0.advanced(generations).unwrap()
            });
            assert_eq!(sorted_cells(&plain), sorted_cells(&b0));
        }
    }
}

/// Each cell copies the opposite of its western neighbour amid a dead background, and of its
/// northern one amid a live one. So a lone cell goes east and south in turn.
#[test]
fn two_rules_keep_their_turns_in_a_long_jump() {
    let outcome = |cells: usize| {
        let from = if cells.count_ones() < 5 { 0b000_100_000 } else { 0b010_000_000 };
        cells & from == 0
    };
    let rule = Rule::from_outcomes(&std::array::from_fn(outcome));
    for (start, generations) in [0, 1].into_iter().flat_map(|it| [(it, 1 << 50), (it, 999_999_999)])
    {
        let mut plane = plane_at("O", 0, 0).with_rule(rule).unwrap();
        plane.set_generation(start);
        plane.advance(generations).unwrap();
        let east = (generations + 1 - start) / 2;
        assert_eq!(sorted_cells(&plane), [(east as i64, (generations - east) as i64)]);
    }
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
