//! Changes of form, which cannot be seen or forced from outside.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use super::{AdaptiveGrid, Form};
use crate::engine::board::Board;
use crate::model::grid::{Edges, Grid};
use crate::model::reference;
use crate::model::rule::Rule;

fn advance(cells: &mut AdaptiveGrid, generations: u64) {
    cells.step_to(cells.generation() + generations, &mut |_| ControlFlow::Continue(())).unwrap();
}

fn is_dense(cells: &AdaptiveGrid) -> bool {
    matches!(cells.form(), Form::Dense(_))
}

fn soup(cols: usize, rows: usize, density: f64) -> Board {
    let mut board = Board::new(cols, rows).unwrap();
    board.randomize(density, 1).unwrap();
    board
}

#[test]
fn the_cells_are_those_of_the_reference_in_either_form() {
    let mut random = Pcg64Mcg::seed_from_u64(1103);
    let mut below = |end: usize| random.next_u32() as usize % end;
    for case in 0..60 {
        let [cols, rows] = [0; 2].map(|_| [1, 61, 126][below(3)] + below(7));
        let edges = [Edges::Torus, Edges::Dead][case % 2];
        let any_rule = Rule::from_masks(below(256) as u16 * 2, below(512) as u16).unwrap();
        let rule = [Rule::LIFE, any_rule][below(2)];
        let grid = Grid::Bounded { cols, rows, edges };
        let mut cells = AdaptiveGrid::new(grid, rule, 0, usize::MAX).unwrap();
        let (mut wanted, mut next) = (vec![0; cols * rows], vec![0; cols * rows]);
        for _ in 0..6 {
            let copy = cells.copy(usize::MAX).unwrap();
            if is_dense(&cells) != (below(3) == 0) {
                cells.change_form(&mut || ControlFlow::Continue(())).unwrap();
            }
            assert!(cells.has_cells_of(&copy));

            // The patch lies around the corners, where all the seams meet.
            let mut near_end = |len: usize| (7 * len + below(12) - 6) % len;
            let patch: Vec<_> = (0..50).map(|_| (near_end(cols), near_end(rows))).collect();
            let is_new = patch.iter().any(|&(x, y)| wanted[y * cols + x] == 0);
            patch.iter().for_each(|&(x, y)| wanted[y * cols + x] = 255);
            cells.set_cells(|| patch.iter().map(|&(x, y)| (x as i64, y as i64)), true).unwrap();
            assert_eq!(cells.has_cells_of(&copy), !is_new);

            for _ in 0..below(7) {
                advance(&mut cells, 1);
                reference::step(&wanted, &mut next, cols, rows, rule, edges).unwrap();
                core::mem::swap(&mut wanted, &mut next);
            }
            assert!(cells.to_board().unwrap().to_bytes().unwrap() == wanted, "{grid} {rule}");
        }
    }
}

#[test]
fn the_form_follows_the_activity_however_short_the_advances() {
    for stride in [1, 7, 1000] {
        // Nearly all of so thin a soup dies at once, but what is left explodes under Seeds.
        let mut board = soup(1030, 700, 0.02);
        let mut cells = AdaptiveGrid::of_board(board.clone(), 0, usize::MAX);
        for (rule, ends_dense) in [("Life", false), ("Seeds", true), ("B/S012345678", false)] {
            board.set_rule(rule.parse().unwrap());
            cells.set_rule(board.rule()).unwrap();
            let from = cells.generation();
            while is_dense(&cells) != ends_dense {
                assert!(cells.generation() - from < 2000, "{rule} in steps of {stride}");
                advance(&mut cells, stride);
            }
            board.advance(cells.generation() - from);
            assert!(cells.to_board().unwrap() == board);
        }
    }
}

#[test]
fn a_busy_board_and_a_tiny_one_stay_dense() {
    for board in [soup(700, 700, 0.5).with_rule("B34/S34".parse().unwrap()), soup(100, 100, 0.0)] {
        let mut cells = AdaptiveGrid::of_board(board, 0, usize::MAX);
        for _ in 0..200 {
            advance(&mut cells, 10);
            assert!(is_dense(&cells));
        }
    }
}

#[test]
fn tiles_that_would_outgrow_the_board_give_way_to_it() {
    let grid = Grid::Bounded { cols: 2, rows: 1 << 20, edges: Edges::Dead };
    let limit = Board::memory_on(grid).unwrap();
    let mut cells = AdaptiveGrid::new(grid, Rule::LIFE, 0, limit).unwrap();
    assert!(!is_dense(&cells));
    cells.set_cells(|| (0..1 << 14).map(|i| (1, 64 * i)), true).unwrap();
    assert!(is_dense(&cells));
    assert_eq!(cells.population(), 1 << 14);
}
