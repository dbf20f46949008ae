//! Automata made out of others, and their digests, against sets of cells.

use std::ops::ControlFlow;

use life::{Error, Rect, SetOperation};

use super::windows::grids;
use super::*;

type Combine = fn(&Cells, &Cells) -> Cells;

const OPERATIONS: [(SetOperation, Combine); 4] = [
    (SetOperation::Union, |a, b| a | b),
    (SetOperation::Intersection, |a, b| a & b),
    (SetOperation::Difference, |a, b| a - b),
    (SetOperation::SymmetricDifference, |a, b| a ^ b),
];

fn on(grid: Grid, cells: impl IntoIterator<Item = (i64, i64)>) -> Automaton {
    Automaton::from_cells(grid, Rule::LIFE, cells).unwrap()
}

/// A soup after single steps, which leave a plane in tiles.
fn soup(grid: Grid, (x, y): (i64, i64), side: u64, steps: u32) -> Automaton {
    let mut life = on(grid, []);
    life.paste_random(Rect { x, y, cols: side, rows: side }, 0.4, side).unwrap();
    (0..steps).for_each(|_| life.step().unwrap());
    life
}

/// A full square of 2^30 cells a side.
fn vast_square() -> Automaton {
    let mut text = format!("[M2]\n{}\n", "********$".repeat(8));
    text.extend((1..28).map(|n| format!("{} {n} {n} {n} {n}\n", n + 3)));
    Automaton::from_pattern(&pattern(&text)).unwrap()
}

#[test]
fn operations_agree_with_those_on_sets() {
    for grid in grids() {
        let far = if grid == Grid::Plane { 1 << 62 } else { 139 };
        let mut all = vec![soup(grid, (0, 0), 90, 30), soup(grid, (50, 60), 70, 0), on(grid, [])];
        all.push(on(grid, [(far, far), (55, 65), (55, 65)]));
        all.extend(Automaton::random(grid, Rule::LIFE, 0.01, 1));
        for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            for (operation, on_sets) in OPERATIONS {
                let mut result = a.combine(b, operation).unwrap();
                let wanted = on_sets(&cells(a), &cells(b));
                assert!(cells(&result) == wanted, "{grid:?} {operation:?}");
                assert_eq!(result.generation(), a.generation());
                let mut listed = on(grid, wanted);
                [&mut result, &mut listed].into_iter().for_each(|it| it.advance(5).unwrap());
                assert_eq!(result.digest(false), listed.digest(false), "{grid:?} {operation:?}");
            }
        }
    }
}

#[test]
fn vast_patterns_are_never_listed() {
    let (square, side) = (vast_square(), 1u128 << 30);
    let moved = square.moved(3, -5).unwrap();
    let (each, both) = (side * side, (side - 3) * (side - 5));
    let populations = OPERATIONS.map(|(it, _)| square.combine(&moved, it).unwrap().population());
    assert_eq!(populations, [2 * each - both, both, each - both, 2 * (each - both)]);

    assert_eq!(square.digest(false), moved.digest(false));
    let rim = square.combine(&moved, SetOperation::Difference).unwrap();
    let turned = rim.turned(Orientation::Rotate90).unwrap();
    assert!(rim.digest(true) == turned.digest(true) && rim.digest(false) != turned.digest(false));
    let mut holed = square.clone();
    holed.toggle(12_345, -678).unwrap();
    assert_ne!(holed.digest(true), square.digest(true));
}

#[test]
fn a_combination_can_be_stopped_at_any_poll() {
    let area = Rect { x: 0, y: 0, cols: 4200, rows: 4200 };
    // A tree, the plane's tiles, a board, and a grid's tiles.
    let cases =
        [(Grid::Plane, 0), (Grid::Plane, 1), (torus(4200, 4200), 0), (torus(1 << 30, 1 << 30), 0)];
    for ((grid, generations), (operation, _)) in cases.into_iter().zip(OPERATIONS) {
        let [a, b] = [1, 2].map(|seed| {
            let mut life = Automaton::new(grid, Rule::LIFE).unwrap();
            life.paste_random(area, 0.5, seed).unwrap();
            life.advance(generations).map(|()| life).unwrap()
        });
        let stopped_at = |last: u32| {
            let mut polls = 0;
            let result = a.combine_with(&b, operation, || {
                polls += 1;
                if polls == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            (result.map(|it| it.digest(false)), polls)
        };
        let (whole, polls) = stopped_at(0);
        assert!(whole.is_ok() && polls >= 2, "{grid}: {polls}");
        for last in [1, polls.div_ceil(2), polls] {
            assert_eq!(stopped_at(last), (Err(Error::Cancelled), last), "{grid}");
        }
    }
}

#[test]
fn only_cells_that_mean_the_same_are_combined() {
    let make = |grid, rule: &str, generations| {
        let mut life = Automaton::from_cells(grid, rule.parse().unwrap(), [(1, 1)]).unwrap();
        life.advance(generations).map(|()| life).unwrap()
    };
    let is_refused = |a: Automaton, b: Automaton| {
        matches!(a.combine(&b, SetOperation::Union), Err(Error::Argument(_)))
    };
    let (plane, board) = (Grid::Plane, torus(8, 8));
    assert!(is_refused(make(plane, "Life", 0), make(board, "Life", 0)));
    assert!(is_refused(make(plane, "Life", 0), make(plane, "HighLife", 0)));
    assert!(is_refused(make(plane, "B03/S23", 0), make(plane, "B03/S23", 1)));
    assert!(!is_refused(make(plane, "B03/S23", 1), make(plane, "B03/S23", 3)));
    assert!(!is_refused(make(board, "B03/S23", 0), make(board, "B03/S23", 1)));
}

#[test]
fn a_digest_follows_the_cells_and_nothing_else() {
    let plane = soup(Grid::Plane, (30, 30), 40, 30);
    let digests = |life: &Automaton| [false, true].map(|any| life.digest(any));
    let wanted = digests(&plane);
    for grid in grids() {
        assert_eq!(digests(&on(grid, plane.live_cells())), wanted, "{grid:?}");
    }
    for grid in [Grid::Plane, torus(200, 201), torus(700, 600), "T0,200".parse().unwrap()] {
        let life = on(grid, plane.live_cells());
        for (dx, dy) in [(1, 0), (-50, 0), (0, -50), (-47, -53), (1 << 62, -(1 << 62))] {
            assert_eq!(digests(&life.moved(dx, dy).unwrap()), wanted, "{grid:?} {dx},{dy}");
        }
    }
    for orientation in &Orientation::ALL[1..] {
        let turned = plane.turned(*orientation).unwrap();
        let listed = on(Grid::Plane, plane.live_cells().map(|it| orientation.apply(it)));
        assert_eq!(digests(&turned), digests(&listed));
        assert!(turned.digest(false) != wanted[0] && turned.digest(true) == wanted[1]);
    }
}

#[test]
fn digests_tell_small_patterns_apart() {
    // Of the sets of cells in a 3 × 3 box, these many differ by more than a move, or a turn too.
    let of_bits =
        |bits: i64| on(Grid::Plane, (0..9).filter(|i| bits >> i & 1 == 1).map(|i| (i % 3, i / 3)));
    for (any_orientation, count) in [(false, 401), (true, 86)] {
        let digests = (0..512).map(|bits| of_bits(bits).digest(any_orientation));
        assert_eq!(digests.collect::<std::collections::BTreeSet<_>>().len(), count);
    }
    // Users may have stored this.
    assert_eq!(seeded(Grid::Plane, GLIDER).digest(false), 0xa197_8c9c_e37d_f565);
}

#[test]
fn a_moved_or_turned_copy_keeps_the_rest() {
    let mut life = aged(torus(8, 6), "3o$o!", 7);
    life.set_name("Hook");
    life.set_comments(["one", "two"]);
    let moved = life.moved(-1, 5).unwrap();
    assert_eq!(cells(&moved), Cells::from([(7, 5), (0, 5), (1, 5), (7, 0)]));
    let turned = life.turned(Orientation::Rotate90).unwrap();
    assert_eq!(cells(&turned), Cells::from([(5, 0), (5, 1), (5, 2), (4, 0)]));
    assert_eq!((turned.grid(), turned.generation(), turned.name()), (torus(6, 8), 7, Some("Hook")));
    assert!(moved.comments().eq(["one", "two"]));

    let outside = Automaton::from_cells(torus(8, 6), Rule::LIFE, [(8, 0)]);
    assert_eq!(outside.err(), Some(Error::OutOfBounds { x: 8, y: 0 }));
}

#[test]
fn a_soup_moves_across_every_seam() {
    for grid in grids().filter(|grid| grid.cols().is_none_or(|cols| cols < 200)) {
        let life = soup(grid, (2, 3), 120, 0);
        for (dx, dy) in [(70, 0), (-5, 50), (0, -77)] {
            let landed: Cells =
                life.live_cells().filter_map(|(x, y)| grid.resolve(x + dx, y + dy)).collect();
            match life.moved(dx, dy) {
                Ok(moved) => assert!(cells(&moved) == landed, "{grid:?} {dx},{dy}"),
                Err(_) => assert!((landed.len() as u128) < life.population()),
            }
        }
    }
}

#[test]
fn a_pattern_subtracts_where_it_would_paste() {
    let mut row = seeded(torus(8, 6), "8o!").to_pattern().unwrap();
    row.subtract(&pattern("o$o$o!"), 7, 0, Orientation::Rotate90).unwrap();
    assert_eq!(row.live_cells().collect::<Cells>(), (2..7).map(|x| (x, 0)).collect());
}

#[test]
fn edits_between_steps_on_the_plane_agree_with_a_tube() {
    let mut both =
        [Grid::Plane, "T0,4000".parse().unwrap()].map(|it| soup(it, (2000, 2000), 50, 0));
    for life in &mut both {
        for i in 0..600 {
            let (x, y) = (2000 + i * 7 % 90, 2000 + i * 11 % 70);
            match i % 4 {
                0 => life.toggle(x, y).map(drop),
                1 => life.paste(&pattern(GLIDER), x, y, Orientation::Identity),
                2 => life.set_cells((0..i).map(|k| (x + k % 30, y + k / 30)), i % 8 == 2),
                _ => life.write_window(Rect { x, y, cols: 3, rows: 2 }, &[1, 0, 1, 0, 1, 1], 3),
            }
            .unwrap();
            life.step().unwrap();
        }
    }
    for generation in [600, 599, 301, 17, 450] {
        both.iter_mut().for_each(|life| life.rewind_to(generation).unwrap());
        assert!(cells(&both[0]) == cells(&both[1]), "{generation}");
    }
}
