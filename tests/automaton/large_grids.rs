//! Bounded grids that are mostly at rest, up to those that are too large for a board.

use std::ops::ControlFlow;

use life::{Automaton, Board, Error, Grid, Orientation, Pattern, Rule, Window};
use proptest::prelude::*;

use super::model::{self, Cells};
use super::{
    FAR, GLIDER, LWSS, board_of, cells, jump, pattern, seeded, step_in_parts, stop_at, torus,
};

const BILLION: i64 = 1_000_000_000;
const BLOCK: &str = "2o$2o!";

/// Every kind of bounded grid, with sides in these ranges.
fn grids(sides: std::ops::Range<usize>) -> impl Strategy<Value = Grid> {
    (sides.clone(), sides, 0..9).prop_map(|(cols, rows, kind)| {
        let suffix = match kind {
            0 => format!("T{cols}+7,{rows}"),
            1 => format!("T{cols},{rows}-70"),
            2 => format!("K{cols}*,{rows}"),
            3 => format!("S{cols}"),
            4 | 5 => format!("P{cols},{rows}"),
            _ => format!("T{cols},{rows}"),
        };
        suffix.parse().unwrap()
    })
}

fn with_objects(grid: &str, objects: &[(&str, i64, i64, Orientation)]) -> Automaton {
    let mut life = Automaton::new(grid.parse().unwrap(), Rule::LIFE).unwrap();
    for &(object, x, y, turn) in objects {
        life.paste(&pattern(object), x, y, turn).unwrap();
    }
    life
}

#[derive(Clone, Debug)]
enum Action {
    /// A small soup across a corner of the grid or of a tile.
    Patch {
        x: i64,
        y: i64,
        seed: u64,
        alive: bool,
    },
    Advance(u64),
    Steps(u64),
    Randomize(f64),
    SetRule(Rule),
    Clear,
    Undo,
}

fn actions() -> impl Strategy<Value = Action> {
    let place = || prop_oneof![-9..2i64, 55..66i64];
    let patch = (place(), place(), any::<u64>(), prop::bool::weighted(0.8));
    prop_oneof![
        4 => patch.prop_map(|(x, y, seed, alive)| Action::Patch { x, y, seed, alive }),
        4 => prop_oneof![0..300u64, 3000..4000u64].prop_map(Action::Advance),
        2 => (1..10u64).prop_map(Action::Steps),
        1 => prop::sample::select(&[0.02, 0.4][..]).prop_map(Action::Randomize),
        2 => model::all_rules().prop_map(Action::SetRule),
        1 => Just(Action::Clear),
        2 => Just(Action::Undo),
    ]
}

/// Does the same to both. `past` has the board before each action that can be undone.
fn perform(action: Action, life: &mut Automaton, board: &mut Board, past: &mut Vec<Board>) {
    past.push(board.clone());
    match action {
        Action::Patch { x, y, seed, alive } => {
            let (cols, rows) = (board.cols() as i64, board.rows() as i64);
            let soup = Pattern::random(9, 9, 0.5, seed).unwrap();
            let wrapped = |(dx, dy)| (i64::rem_euclid(x + dx, cols), i64::rem_euclid(y + dy, rows));
            let patch: Cells = soup.live_cells().map(wrapped).collect();
            patch.iter().for_each(|&(x, y)| board.set(x as usize, y as usize, alive).unwrap());
            life.set_cells(patch, alive).unwrap();
        }
        Action::Advance(0) => drop(past.pop()),
        Action::Advance(generations) => {
            board.advance(generations);
            life.advance(generations).unwrap();
        }
        Action::Steps(count) => {
            past.pop();
            (0..count).for_each(|_| perform(Action::Advance(1), life, board, past));
        }
        Action::Randomize(density) => {
            board.randomize(density, 5).and(life.randomize(density, 5)).unwrap();
        }
        Action::SetRule(rule) => {
            board.set_rule(rule);
            life.set_rule(rule).unwrap();
        }
        Action::Clear => {
            board.clear();
            life.clear().unwrap();
        }
        Action::Undo => {
            past.pop();
            assert_eq!(life.undo(), Ok(!past.is_empty()));
            *board = past.pop().unwrap_or(board.clone());
        }
    }
}

proptest! {
    #![proptest_config(model::config(30))]

    /// These are the smallest grids that move between a board and tiles.
    #[test]
    fn a_grid_has_the_cells_of_a_board_through_edits_and_undo(
        grid in grids(222..262), actions in prop::collection::vec(actions(), 4..12),
    ) {
        let (mut life, mut board) = (Automaton::new(grid, Rule::LIFE)?, Board::on(grid)?);
        let mut past = Vec::new();
        for action in actions {
            perform(action, &mut life, &mut board, &mut past);
            prop_assert!(board_of(&life) == board);
            prop_assert_eq!(life.population(), board.population().into());
            prop_assert_eq!(life.bounding_box(), board.bounding_box());
            #[cfg(feature = "std")]
            prop_assert!(life.board() == Some(&board));
        }
    }

    /// Gliders and ships fly apart, at each other, at ash, across seams and at dead edges.
    #[test]
    fn a_jump_ends_where_steps_do(
        grid in grids(2500..6000),
        objects in prop::collection::vec((0..4usize, 0..8usize, 0..2490i64, 0..2490i64), 1..4),
        generations in 10_000..40_000u64,
    ) {
        let mut jumping = Automaton::new(grid, Rule::LIFE)?;
        for (object, turn, x, y) in objects {
            jumping.paste(&pattern([GLIDER, GLIDER, LWSS, "3o!"][object]), x, y, Orientation::ALL[turn])?;
        }
        let mut stepping = jumping.try_clone()?;
        jumping.advance(generations)?;
        step_in_parts(&mut stepping, generations);
        prop_assert_eq!(cells(&jumping), cells(&stepping));
    }
}

#[test]
fn equal_cells_are_equal_automata_however_they_are_held() {
    let sparse = with_objects("T600,500", &[(GLIDER, 599, 499, Orientation::Identity)]);
    let dense = Automaton::from(board_of(&sparse));
    assert_eq!([&sparse, &dense], [&dense, &sparse]);
    assert!(sparse.to_string() == board_of(&dense).to_string());
    assert_eq!(sparse.census(), dense.census());
    #[allow(clippy::mutable_key_type, reason = "caches are no part of the hash")]
    let set = std::collections::HashSet::from([sparse, dense]);
    assert_eq!(set.len(), 1);
}

#[test]
fn spaceships_go_any_distance_past_each_other_and_past_still_lifes() {
    // Each object, with the cells that it moves in 4 generations. The first glider passes the block
    // at a distance of 20 cells again and again.
    let objects = [
        ((GLIDER, 0, 0, Orientation::Identity), (1, 1)),
        ((BLOCK, 1020, 1000, Orientation::Identity), (0, 0)),
        ((LWSS, 77_777, 5_000_000, Orientation::Identity), (-2, 0)),
        ((GLIDER, 3_000_000, 123, Orientation::Rotate180), (-1, -1)),
    ];
    for (cols, rows) in [(BILLION, BILLION), (2 * BILLION, BILLION)] {
        let grid = format!("T{cols},{rows}");
        for count in 1..=objects.len() {
            let (mut wanted, moves) = (Cells::new(), FAR as i64 / 4 + 12_345);
            for (object, (dx, dy)) in &objects[..count] {
                let fly = |at: i64, by: i64, len: i64| (at + by * moves).rem_euclid(len);
                let alone = cells(&with_objects(&grid, &[*object]));
                wanted.extend(alone.iter().map(|&(x, y)| (fly(x, *dx, cols), fly(y, *dy, rows))));
            }
            let mut life = with_objects(&grid, &objects.map(|(object, _)| object)[..count]);
            let start = cells(&life);
            jump(&mut life, 4 * moves as u64);
            assert_eq!(cells(&life), wanted, "{count} on {grid}");
            assert_eq!((life.undo(), cells(&life)), (Ok(true), start));
        }
    }
}

#[test]
fn spaceships_that_pass_each_other_around_a_tube_go_any_distance() {
    let gliders = [(GLIDER, 0, 0, Orientation::Identity), (GLIDER, 50, 40, Orientation::MirrorX)];
    let mut tube = with_objects("T3000,0", &gliders);
    let (start, laps) = (cells(&tube), 10i64.pow(11));
    jump(&mut tube, 4 * 3000 * laps as u64);
    assert_eq!(cells(&tube), start.iter().map(|&(x, y)| (x, y + 3000 * laps)).collect());
}

#[test]
fn a_glider_crosses_a_vast_grid_and_hits_what_is_there() {
    for has_block in [false, true] {
        let [small, vast] = [100, BILLION].map(|side| {
            let glider = (GLIDER, 15, 5, Orientation::Identity);
            let block = (BLOCK, side - 40, side - 50, Orientation::Identity);
            let objects = &[glider, block][..1 + usize::from(has_block)];
            let mut life = with_objects(&format!("P{side},{side}"), objects);
            jump(&mut life, FAR);
            life.live_cells().map(|(x, y)| (x - side, y - side)).collect::<Cells>()
        });
        assert_eq!(vast, small);
        assert!(has_block || vast.len() == 4);
    }
}

#[test]
fn a_vast_grid_is_edited_saved_counted_and_drawn() {
    let corner = (BLOCK, BILLION - 1, BILLION - 1, Orientation::Identity);
    let mut life = with_objects("T1000000000,1000000000", &[corner]);
    life.toggle(500, 500).and(life.step()).unwrap();
    assert_eq!((life.population(), life.undo(), life.population()), (4, Ok(true), 5));
    life.redo().unwrap();

    let saved = life.to_pattern().unwrap().to_bytes(life::Format::Rle).unwrap();
    assert_eq!(Automaton::from_pattern(&Pattern::from_bytes(&saved).unwrap()).unwrap(), life);
    let census = life.census().unwrap();
    assert_eq!(census.objects().iter().map(|it| it.name()).collect::<Vec<_>>(), [Some("block")]);

    let mut pixels = [0; 4];
    life.read_window(Window { x: 0, y: 0, cols: 2, rows: 2, zoom: 29 }, &mut pixels).unwrap();
    assert_eq!(pixels, [255; 4]);
}

#[test]
fn what_needs_the_whole_of_a_vast_grid_is_refused() {
    let mut life = with_objects("T1000000,1000000", &[(GLIDER, 0, 0, Orientation::Identity)]);
    let (before, b0) = (life.clone(), "B03/S23".parse().unwrap());
    let results =
        [life.randomize(0.5, 1), life.set_rule(b0), Automaton::new(life.grid(), b0).map(drop)];
    assert!(results.iter().all(|it| matches!(it, Err(Error::BoardLimit { .. }))), "{results:?}");
    assert_eq!(life, before);
    #[cfg(feature = "std")]
    assert!(life.board().is_none());
}

#[test]
fn a_grid_one_cell_wide_costs_only_its_life() {
    for (grid, line) in [("T1,2000000000", "o$o!"), ("T2000000000,1", "2o!")] {
        let mut life = with_objects(grid, &[(line, 0, 0, Orientation::Identity)]);
        life.set_rule("B3/S".parse().unwrap()).unwrap();
        let done = life.advance_with(u64::MAX, stop_at(3)).unwrap();
        assert!((1..1000).contains(&done) && life.population() > 0, "{done} on {grid}");
    }
}

#[test]
fn a_long_advance_of_bytes_is_that_of_a_board() {
    let mut board = Board::new(700, 530).unwrap();
    board.randomize(0.03, 1).unwrap();
    board.paste(&pattern(GLIDER), 500, 330, Orientation::Identity).unwrap();
    let mut bytes = board.to_bytes().unwrap();
    life::steps(&mut bytes, 700, 530, 2501).unwrap();
    assert!(bytes == board.advanced(2501).unwrap().to_bytes().unwrap());
}

#[test]
fn a_long_line_on_a_vast_grid_is_opened_or_refused_without_listing_its_cells() {
    let open = |len: i64| {
        let text = format!("x = {len}, y = 1, rule = B3/S23:T{BILLION},{BILLION}\n{len}o!");
        Automaton::from_pattern(&pattern(&text))
    };
    let len = (1 << 20) + 7;
    let (x, y) = (BILLION / 2 - len / 2, BILLION / 2);
    let line = open(len).unwrap();
    assert_eq!(line.population(), len as u128);
    assert_eq!(line.bounding_box(), Some(life::Rect { x, y, cols: len as u64, rows: 1 }));
    assert!(matches!(open(BILLION), Err(Error::MemoryLimit { .. })));
}

#[test]
fn a_vast_board_can_be_stopped_while_it_changes_its_form() {
    let mut board = Board::new(1 << 14, 1 << 13).unwrap();
    board.paste(&pattern(GLIDER), 0, 0, Orientation::Identity).unwrap();
    let mut life = Automaton::from(board);
    life.set_history_budget(0);
    // Only a change of form reports the same generation twice.
    let mut last = None;
    let done = life.advance_with(200, |done| match last.replace(done) == Some(done) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    });
    assert!(done.unwrap() < 200);

    // The next change is not given up, or short slices of time would never reach the tiles, which
    // report less often than a board.
    while life.advance_with(200, stop_at(1)).unwrap() < 200 {
        assert!(life.generation() < 400);
    }
    let mut small = seeded(torus(200, 200), GLIDER);
    small.advance(life.generation()).unwrap();
    assert_eq!(cells(&life), cells(&small));
}
