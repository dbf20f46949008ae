//! A board that repeats jumps over the rest of a long advance.

use life::{Automaton, Edges, Grid, Orientation, Rule};
use proptest::prelude::*;

use super::model::{self, Cells};
use super::{FAR, GLIDER, board_of, cells, jump, pattern, seeded, stepped, stop_at, torus};

#[test]
fn a_glider_is_where_it_would_have_flown() {
    for (cols, rows) in [(8, 8), (1000, 999), (70, 3001)] {
        let expected = |generation: u64| -> Cells {
            let phase = stepped(&board_of(&seeded(torus(8, 8), GLIDER)), generation % 4);
            let fly = |at: i64, len: usize| (at + (generation / 4) as i64) % len as i64;
            phase.into_iter().map(|(x, y)| (fly(x, cols), fly(y, rows))).collect()
        };
        let mut glider = seeded(torus(cols, rows), GLIDER);
        jump(&mut glider, FAR + 7);
        assert_eq!(cells(&glider), expected(FAR + 7));
        for generation in [FAR + 6, 12_345_678_901, 5, FAR / 3] {
            glider.rewind_to_with(generation, stop_at(20_000)).unwrap();
            assert_eq!(cells(&glider), expected(generation), "{cols}x{rows} at {generation}");
        }
        assert_eq!(glider.undo_with(stop_at(20_000)), Ok(true));
        assert_eq!((glider.generation(), cells(&glider)), (0, expected(0)));
        assert_eq!(glider.redo_with(stop_at(20_000)), Ok(true));
        assert_eq!(cells(&glider), expected(FAR + 7));
        jump(&mut glider, u64::MAX - FAR - 7);
        assert_eq!(cells(&glider), expected(u64::MAX));
    }
}

#[test]
fn a_glider_is_not_carried_straight_across_a_shifted_or_twisted_seam() {
    for text in ["T70+9,61", "T70,61-4", "K70*,61", "K70,62*+1", "C70,61", "S61"] {
        let mut glider = seeded(text.parse().unwrap(), GLIDER);
        let board = board_of(&glider);
        glider.advance(70_001).unwrap();
        assert_eq!(cells(&glider), stepped(&board, 70_001), "{text}");
    }
    jump(&mut seeded("T1000+7,999".parse().unwrap(), GLIDER), FAR);
}

#[test]
fn the_cycle_of_spaceships_on_a_torus_is_found_by_jumping() {
    let cycle = |grid: &str, cells: &str, limit| {
        let mut life = seeded(grid.parse().unwrap(), cells);
        let cycle = life.run_until_stable(limit).unwrap().map(|it| (it.start(), it.period()));
        assert_eq!(life.generation(), cycle.map_or(limit, |(start, period)| start + period));
        cycle
    };
    assert_eq!(cycle("T1000,999", GLIDER, 1 << 40), Some((0, 3_996_000)));
    // The spark dies at once. Of two gliders, each takes the other's place half way round.
    assert_eq!(cycle("T200,199", "bo7bo$2bo$3o!", 159_201), Some((1, 159_200)));
    assert_eq!(cycle("T200,199", "bo7bo$2bo$3o!", 159_200), None);
    assert_eq!(cycle("T202,101", "bo100bo$2bo100bo$3o98b3o!", 1 << 40), Some((0, 404)));
}

#[test]
fn spaceships_jump_over_their_passes_on_a_torus_with_coprime_sides() {
    // The first two pass each other twice in each lap, 40 columns apart. Their laps slowly carry
    // them towards the block, which they do not reach in time.
    let (cols, rows, distance) = (1_000_000_000, 999_999_999, 100_000_000_000_000_000);
    let flown = |distance: i64| {
        let mut life = Automaton::new(torus(cols, rows), Rule::LIFE).unwrap();
        let (x, y) = (distance % cols as i64, distance % rows as i64);
        life.paste(&pattern(GLIDER), x, y, Orientation::Identity).unwrap();
        life.paste(&pattern("3o$2bo$bo!"), x + 40, rows as i64 - 9 - y, Orientation::Identity)
            .unwrap();
        life.paste(&pattern("2o$2o!"), 500_000_000, 0, Orientation::Identity).unwrap();
        life
    };
    let mut life = flown(0);
    jump(&mut life, 4 * distance as u64);
    assert_eq!(cells(&life), cells(&flown(distance)));
}

#[test]
fn a_soup_jumps_once_it_has_settled() {
    for edges in [Edges::Torus, Edges::Dead] {
        let grid = Grid::Bounded { cols: 300, rows: 200, edges };
        let mut soup = Automaton::random(grid, Rule::LIFE, 0.4, 1).unwrap();
        let board = board_of(&soup);
        let cycle = soup.try_clone().unwrap().run_until_stable(1 << 20).unwrap().unwrap();
        jump(&mut soup, FAR);
        let same = cycle.start() + (FAR - cycle.start()) % cycle.period();
        assert_eq!(cells(&soup), stepped(&board, same));
    }
}

#[test]
fn an_edit_ends_the_cycle() {
    let edits: [fn(&mut Automaton); 5] = [
        |life| life.set(20, 20, true).unwrap(),
        |life| life.paste(&pattern("2o$2o!"), 30, 3, Orientation::Identity).unwrap(),
        |life| {
            life.paste(&pattern(&("40o$".repeat(40) + "!")), 0, 0, Orientation::Identity).unwrap()
        },
        |life| life.randomize(0.4, 3).unwrap(),
        |life| life.set_rule("B2/S".parse().unwrap()).unwrap(),
    ];
    for edit in edits {
        let mut life = seeded(torus(61, 59), GLIDER);
        jump(&mut life, FAR);
        edit(&mut life);
        let board = board_of(&life);
        life.advance(40_000).unwrap();
        assert_eq!(cells(&life), stepped(&board, 40_000));
    }
}

proptest! {
    #![proptest_config(model::config(100))]

    /// The rules include those with B0.
    #[test]
    fn jumping_agrees_with_stepping(
        grid in model::boards(12),
        rule in model::rules(),
        seed: u64,
        generations in 30_000..150_000u64,
        keeps_history: bool,
    ) {
        let mut life = Automaton::random(grid, rule, 0.3, seed).unwrap();
        life.set_history_budget(usize::from(keeps_history) << 20);
        let board = board_of(&life);
        life.advance(generations).unwrap();
        prop_assert_eq!(cells(&life), stepped(&board, generations));
    }
}
