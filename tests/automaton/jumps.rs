//! A board that repeats jumps over the rest of a long advance.

use life::{Automaton, Board, Edges, Grid, Orientation, Rule};
use proptest::prelude::*;

use crate::model::{self, Cells};
use crate::{GLIDER, cells, pattern, seeded, stop_at, torus};

const FAR: u64 = 10u64.pow(15);

/// The cells after stepping through every generation.
fn stepped(board: &Board, generations: u64) -> Cells {
    cells(&board.advanced(generations).unwrap().into())
}

fn board_of(automaton: &Automaton) -> Board {
    automaton.to_pattern().unwrap().to_board().unwrap()
}

/// Fails, where stepping would hang, if the advance does not jump.
fn jump(automaton: &mut Automaton, generations: u64) {
    assert_eq!(automaton.advance_with(generations, stop_at(20_000)), Ok(generations));
}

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
