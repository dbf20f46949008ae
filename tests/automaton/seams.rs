//! Automata on grids whose edges are joined with a twist or a shift.

use life::{Automaton, Board, Error, Grid, Orientation, Pattern, Rect, Rule, Settings};

use super::model::Cells;
use super::{GLIDER, board_of, cells, pattern, stepped};

fn grids() -> [Grid; 8] {
    ["T8+3,6", "T8,6-1", "K8*,6", "K8*+1,6", "K8,6*", "K8,6*+1", "C8,6", "S7"]
        .map(|text| text.parse().unwrap())
}

#[test]
fn a_paste_keeps_every_cell_or_is_refused() {
    for grid in grids() {
        let (mut life, mut refusals) = (Automaton::new(grid, Rule::LIFE).unwrap(), 0);
        for (cols, rows) in [(1, 1), (2, 1), (3, 4), (7, 2), (7, 6)] {
            let block = Pattern::random(cols as u64, rows as u64, 1.0, 0).unwrap();
            for (x, y) in (-9..17).flat_map(|x| (-9..15).map(move |y| (x, y))) {
                let landed = |i| grid.resolve(x + i % cols, y + i / cols).unwrap();
                let wanted: Cells = (0..cols * rows).map(landed).collect();
                let result = life.paste(&block, x, y, Orientation::Identity);
                if wanted.len() as i64 == cols * rows {
                    assert_eq!((result, cells(&life)), (Ok(()), wanted), "{grid} {x},{y}");
                    life.undo().unwrap();
                } else {
                    assert!(result.unwrap_err().to_string().contains("overlap"), "{grid} {x},{y}");
                    refusals += 1;
                }
                assert_eq!(life.population(), 0);
            }
        }
        let has_corners =
            grid.to_string().ends_with("sphere") || grid.to_string().contains("cross");
        assert_eq!(refusals > 0, has_corners, "{grid}");
    }
}

#[test]
fn a_glider_that_is_pasted_across_a_seam_is_the_one_that_flew_there() {
    for grid in ["T20+3,40", "T20,40-1", "K20*+1,40", "K20,40*", "C20,40", "S20"] {
        let grid: Grid = grid.parse().unwrap();
        let glider_at = |x, y| {
            let mut life = Automaton::new(grid, Rule::LIFE).unwrap();
            life.paste(&pattern(GLIDER), x, y, Orientation::Identity).map(|()| life).unwrap()
        };
        let mut flying = glider_at(-30, -18);
        for distance in 1..60 {
            flying.advance(4).unwrap();
            assert_eq!(cells(&flying), cells(&glider_at(distance - 30, distance - 18)), "{grid}");
        }
    }
}

#[test]
fn pastes_at_the_ends_of_the_coordinates() {
    for grid in grids() {
        let mut life = Automaton::new(grid, Rule::LIFE).unwrap();
        let mut fill = |x, y| life.paste_random(Rect { x, y, cols: 2, rows: 1 }, 1.0, 0);
        assert_eq!(fill(i64::MAX, 0), Err(Error::CoordinateOverflow));
        fill(i64::MIN, i64::MAX - 3).unwrap();
        let wanted = [0, 1].map(|dx| grid.resolve(i64::MIN + dx, i64::MAX - 3).unwrap());
        assert_eq!(cells(&life), wanted.into_iter().collect());
    }
}

#[test]
fn history_and_files_keep_the_grid() {
    for grid in grids() {
        let rule = "B1357/S0246".parse().unwrap();
        let mut life = Automaton::random(grid, rule, 0.4, 2).unwrap();
        let start = board_of(&life);
        assert_eq!(start.grid(), grid);
        life.advance(600).unwrap();
        life.clear().unwrap();
        life.undo().unwrap();
        assert_eq!(cells(&life), stepped(&start, 600));
        life.rewind_to(301).unwrap();

        let saved = Automaton::from_pattern(&life.to_pattern().unwrap()).unwrap();
        let board = Automaton::from(start.advanced(301).unwrap());
        for mut copy in [saved, board, life.try_clone().unwrap(), life] {
            copy.advance(5).unwrap();
            assert_eq!(cells(&copy), stepped(&start, 306), "{grid}");
        }
    }
}

/// A glider comes back elsewhere every 4 generations, which lets an advance jump only on a torus.
#[test]
fn a_long_advance_is_the_steps_that_it_stands_for() {
    for grid in ["T301+7,290", "T301,290-7", "K301*,290", "K301,290*+1", "C301,290", "S301"] {
        let mut life = Automaton::new(grid.parse().unwrap(), Rule::LIFE).unwrap();
        life.set_history_budget(0);
        life.paste(&pattern(GLIDER), 5, 100, Orientation::Identity).unwrap();
        let wanted = stepped(&board_of(&life), 2501);
        life.advance(2501).unwrap();
        assert_eq!(cells(&life), wanted, "{grid}");
    }
}

#[test]
fn the_board_limit_counts_what_a_surface_takes() {
    for grid in grids() {
        let mut settings = Settings::default();
        settings.board_limit = Board::on(grid).unwrap().memory();
        assert_eq!(settings.admit(grid), Ok(()));
        settings.board_limit -= 1;
        assert!(matches!(settings.admit(grid), Err(Error::BoardLimit { .. })));
    }
}
