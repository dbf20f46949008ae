use std::collections::HashMap;
use std::ops::ControlFlow;

use life::{Automaton, Board, Cycle, Error, Grid, Orientation, Pattern, Rule};
use proptest::prelude::*;

use super::{
    GLIDER, R_PENTOMINO, aged, board_of, cells,
    model::{self, State},
    pattern, seeded, stop_at, torus,
};

const DIEHARD: &str = "6bo$2o$bo3b3o!";

fn parts(cycle: Option<Cycle>) -> Option<(u64, u64, (i64, i64))> {
    cycle.map(|cycle| (cycle.start(), cycle.period(), cycle.displacement()))
}

fn settle(automaton: &mut Automaton, limit: u64) -> Option<(u64, u64, (i64, i64))> {
    parts(automaton.run_until_stable(limit).unwrap())
}

#[test]
fn diehard_is_still_from_generation_130() {
    let mut diehard = seeded(Grid::Plane, DIEHARD);
    assert_eq!(settle(&mut diehard, u64::MAX), Some((130, 1, (0, 0))));
    assert_eq!((diehard.generation(), diehard.population()), (131, 0));
    assert!(diehard.undo().unwrap());
    assert_eq!((diehard.generation(), diehard.population()), (0, 7));
}

#[test]
fn a_glider_takes_96_generations_around_an_8_by_6_torus() {
    for (limit, cycle) in
        [(95, None), (96, Some((0, 96, (0, 0)))), (1 << 60, Some((0, 96, (0, 0))))]
    {
        let mut glider = seeded(torus(8, 6), GLIDER);
        assert_eq!((settle(&mut glider, limit), glider.generation()), (cycle, limit.min(96)));
    }
}

#[test]
fn spaceships_repeat_elsewhere_if_they_keep_together() {
    let mut fleet = seeded(Grid::Plane, GLIDER);
    fleet.paste(&pattern(GLIDER), 1 << 40, -77, Orientation::Identity).unwrap();
    assert_eq!(settle(&mut fleet, 100), Some((0, 4, (1, 1))));
    fleet.paste(&pattern(GLIDER), -50, -50, Orientation::Rotate180).unwrap();
    assert_eq!(settle(&mut fleet, 1000), None);
    assert_eq!(settle(&mut seeded(Grid::Plane, "bo2bo$o$o3bo$4o!"), 4), Some((0, 4, (-2, 0))));
}

#[test]
fn an_empty_board_is_still_unless_the_rule_has_b0() {
    for (rule, start, period) in [("Life", 0, 1), ("B0/S", 0, 2), ("B0/S8", 1, 1)] {
        let mut empty = Automaton::new(torus(5, 4), rule.parse().unwrap()).unwrap();
        assert_eq!(settle(&mut empty, 10), Some((start, period, (0, 0))), "{rule}");
    }
}

#[test]
fn a_growing_pattern_reaches_a_far_limit_in_few_strides() {
    let mut methuselah = seeded(Grid::Plane, R_PENTOMINO);
    let limit = 1_000_000_000_000;
    assert_eq!(methuselah.run_until_stable_with(limit, stop_at(100_000)), Ok(None));
    assert_eq!((methuselah.generation(), methuselah.population()), (limit, 116));
}

/// A glider that heads for (0, 0) from `distance` cells up and to the left, and some blocks.
fn glider_and_blocks(distance: i64, blocks: &[(i64, i64)]) -> Automaton {
    let mut life = Automaton::new(Grid::Plane, Rule::LIFE).unwrap();
    life.paste(&pattern(GLIDER), -distance, -distance, Orientation::Identity).unwrap();
    for &(x, y) in blocks {
        life.paste(&pattern("2o$2o!"), x, y, Orientation::Identity).unwrap();
    }
    life
}

#[test]
fn far_apart_pieces_are_not_compared_in_every_generation() {
    let far = 1 << 45;
    for (distance, blocks, limit) in [
        (far, &[(0, 0)][..], 1 << 40),
        (0, &[(-far, -far)], 1 << 40),
        (0, &[(far, -far)], 1 << 40),
        // The bounding box never changes.
        (0, &[(far, -far), (-far, far)], 1_000_000),
    ] {
        let mut life = glider_and_blocks(distance, blocks);
        assert_eq!(life.run_until_stable_with(limit, stop_at(50_000)), Ok(None), "{blocks:?}");
        assert_eq!(life.generation(), limit);
    }
}

#[test]
fn a_far_collision_is_dated_exactly() {
    let frame = [(0, 0), (1 << 30, -1 << 30), (-1 << 30, 1 << 30)];
    let (near, period, _) = State::of(&glider_and_blocks(10, &frame[..1])).cycle(500).unwrap();
    for blocks in [&frame[..1], &frame] {
        for distance in [777, 100_000] {
            let start = near + 4 * (distance as u64 - 10);
            let repeat = start + period;
            let cycle = Some((start, period, (0, 0)));
            for (limit, expected) in [(repeat - 1, None), (repeat, cycle), (3 * repeat, cycle)] {
                let found =
                    glider_and_blocks(distance, blocks).find_cycle_with(limit, stop_at(100_000));
                assert_eq!(parts(found.unwrap()), expected, "{distance} {limit}");
            }
        }
    }
}

#[test]
fn a_long_period_is_exact() {
    let period = 4 * 100 * 99;
    let cycle = Some((0, period, (0, 0)));
    for (limit, expected) in [(period - 1, None), (period, cycle), (1 << 50, cycle)] {
        assert_eq!(settle(&mut seeded(torus(100, 99), GLIDER), limit), expected);
    }
}

#[test]
fn a_vast_torus_is_searched_at_the_cost_of_its_cells() {
    let side = 1_000_000_000;
    let glider =
        |cols, rows| seeded(torus(cols, rows), GLIDER).find_cycle_with(1 << 62, stop_at(50_000));
    assert_eq!(parts(glider(side, side).unwrap()), Some((0, 4 * side as u64, (0, 0))));
    assert_eq!(parts(glider(side, 999).unwrap()), Some((0, 4 * 999 * side as u64, (0, 0))));
    assert_eq!(settle(&mut seeded(torus(side, side), DIEHARD), u64::MAX), Some((130, 1, (0, 0))));
}

#[test]
fn only_a_search_that_needs_them_runs_out_of_generations() {
    for grid in [torus(8, 8), Grid::Plane] {
        let mut blinker = aged(grid, "3o!", u64::MAX - 2);
        assert_eq!(settle(&mut blinker, u64::MAX), Some((u64::MAX - 2, 2, (0, 0))));
        assert_eq!(settle(&mut blinker, 0), None);
        assert_eq!(blinker.run_until_stable(1), Err(Error::GenerationOverflow));
    }
}

#[test]
fn a_stopped_search_leaves_a_true_generation() {
    for grid in [torus(40, 40), Grid::Plane] {
        for calls in (1..400).step_by(7) {
            let mut searched = seeded(grid, DIEHARD);
            let result = searched.run_until_stable_with(1000, stop_at(calls));
            assert!(result == Err(Error::Cancelled) || parts(result.unwrap()).is_some());
            let mut stepped = seeded(grid, DIEHARD);
            stepped.advance(searched.generation()).unwrap();
            assert_eq!(cells(&searched), cells(&stepped));
            searched.rewind_to(0).unwrap();
            assert_eq!(searched.population(), 7);
        }
        let mut diehard = seeded(grid, DIEHARD);
        assert_eq!(diehard.find_cycle_with(1000, stop_at(50)), Err(Error::Cancelled));
        assert_eq!(State::of(&diehard), State::of(&seeded(grid, DIEHARD)));
    }
}

/// The start and the period, found by stepping a board and remembering every generation.
fn remembered_cycle(mut board: Board, limit: u64) -> Option<(u64, u64)> {
    #[allow(clippy::mutable_key_type, reason = "a board is not hashed by its pool of threads")]
    let mut seen = HashMap::new();
    for generation in 0..=limit {
        if let Some(start) = seen.insert(board.clone(), generation) {
            return Some((start, generation - start));
        }
        board.step();
    }
    None
}

/// Checks the limits on both sides of the first repeat, and `limit`. Returns the period.
fn agrees_with_remembering(automaton: &Automaton, limit: u64) -> Option<u64> {
    let board = board_of(automaton);
    let cycle = remembered_cycle(board.clone(), limit);
    let repeat = cycle.map_or(limit, |(start, period)| start + period);
    let cycle = cycle.map(|(start, period)| (start, period, (0, 0)));
    for (limit, expected) in [(repeat - 1, None), (repeat, cycle), (limit, cycle)] {
        let mut searched = automaton.clone();
        assert_eq!(settle(&mut searched, limit), expected, "{} {limit}", automaton.grid());
        assert_eq!(searched.generation(), limit.min(repeat));
        assert_eq!(board_of(&searched), board.advanced(limit.min(repeat)).unwrap());
    }
    cycle.map(|(_, period, _)| period)
}

#[test]
fn soups_on_every_kind_of_bounded_grid_are_dated_exactly() {
    let grids = ["T19,17", "T32,32", "T75,25", "T260,12", "P40,30", "K24*,20", "T30+7,21", "S22"];
    let mut long_periods = 0;
    for grid in grids {
        for rule in ["B3/S23", "B36/S23", "B36/S125", "B0123478/S01234678", "B3/S2-i34q"] {
            for seed in 0..4 {
                let soup =
                    Automaton::random(grid.parse().unwrap(), rule.parse().unwrap(), 0.4, seed);
                long_periods += u32::from(agrees_with_remembering(&soup.unwrap(), 4000) > Some(32));
            }
        }
    }
    assert!(long_periods > 0);
}

#[test]
fn a_long_period_after_a_late_start_is_dated_exactly() {
    // The glider flies between the others for ever. A diehard sets the start of the cycle, and the
    // oscillators multiply its period.
    let (pulsar, pentadecathlon) = (Pattern::builtin("pulsar"), Pattern::builtin("pentadecathlon"));
    for side in [128, 131, 149] {
        for (oscillator, factor) in
            [(Some(pattern("3o!")), 1), (pulsar.clone(), 3), (pentadecathlon.clone(), 15)]
        {
            let mut life = seeded(torus(side, side), GLIDER);
            life.paste(&pattern(DIEHARD), 80, 20, Orientation::Identity).unwrap();
            life.paste(&oscillator.unwrap(), 20, 80, Orientation::Identity).unwrap();
            assert_eq!(agrees_with_remembering(&life, 10_000), Some(4 * side as u64 * factor));
        }
    }
}

#[test]
fn a_soup_on_part_of_a_large_torus_is_dated_exactly() {
    let mut life = Automaton::new(torus(520, 260), Rule::LIFE).unwrap();
    life.paste_random(life::Rect { x: 480, y: 230, cols: 70, rows: 70 }, 0.5, 0).unwrap();
    assert!(agrees_with_remembering(&life, 20_000).is_some());
}

#[test]
fn a_long_flight_on_a_vast_board_is_dated_in_few_strides() {
    // The glider ends in a corner, or else crosses a seam and hits the block from behind.
    for kind in ["P", "T", "S"] {
        let flight = |side: u64| {
            let (grid, middle) = (format!("{kind}{side}").parse().unwrap(), side as i64 / 2);
            let mut life = Automaton::new(grid, Rule::LIFE).unwrap();
            life.paste(&pattern(GLIDER), middle, middle, Orientation::Identity).unwrap();
            life.paste(&pattern("2o$2o!"), middle - 9, middle - 9, Orientation::Identity).unwrap();
            life
        };
        let [small, larger] = [64, 66].map(|side| remembered_cycle(board_of(&flight(side)), 2000));
        let ((start, period), (later_start, _)) = (small.unwrap(), larger.unwrap());
        for side in [1 << 12, 1 << 30] {
            let start = start + (later_start - start) * (side - 64) / 2;
            let found = flight(side).run_until_stable_with(1 << 50, stop_at(1_000_000));
            assert_eq!(found.map(parts), Ok(Some((start, period, (0, 0)))), "{kind}{side}");
        }
    }
}

/// Tries the limits on both sides of the first repeat, and one well beyond it.
fn agrees_with_the_model(mut automaton: Automaton, limit: u64) {
    automaton.advance(1).unwrap();
    let before = State::of(&automaton);
    let (cycle, last) = before.run_to_repeat(limit);
    let repeat = last.generation - before.generation;
    for (limit, expected) in [(repeat - 1, None), (repeat, cycle), (limit, cycle)] {
        let mut reported = 0;
        let found = automaton.find_cycle_with(limit, |done| {
            assert!((reported..=limit).contains(&done));
            reported = done;
            ControlFlow::Continue(())
        });
        assert_eq!(parts(found.unwrap()), expected);
        assert_eq!(State::of(&automaton), before);
    }
    assert_eq!(settle(&mut automaton, limit), cycle);
    assert_eq!(State::of(&automaton), last);
}

proptest! {
    #![proptest_config(model::config(300))]

    #[test]
    fn cycles_on_a_board_are_exact(
        grid in model::boards(8),
        rule in model::rules(),
        seed: u64,
        limit in 1..600u64,
    ) {
        agrees_with_the_model(Automaton::random(grid, rule, 0.4, seed).unwrap(), limit);
    }

    #[test]
    fn cycles_on_the_plane_are_exact(rule in model::tame_rules(), seed: u64, limit in 1..150u64) {
        let soup = Automaton::random(torus(4, 4), Rule::LIFE, 0.5, seed).unwrap();
        let mut soup = Pattern::from_cells(soup.live_cells()).unwrap();
        soup.set_rule(rule);
        agrees_with_the_model(Automaton::from_pattern(&soup).unwrap(), limit);
    }
}
