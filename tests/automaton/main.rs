//! `Automaton` through its public interface.
#![cfg(feature = "alloc")]

mod combining;
mod cycles;
mod editing;
mod groups;
mod history;
mod jumps;
mod large_grids;
mod model;
mod overflow;
mod properties;
mod seams;
mod tubes;
mod undoing_edits;
mod values;
mod windows;

use std::ops::ControlFlow;

use life::{Automaton, Board, Edges, Grid, Orientation, Pattern, Rule};
use model::Cells;

const FAR: u64 = 10u64.pow(15);
const GLIDER: &str = "bo$2bo$3o!";
const LWSS: &str = "bo2bo$o$o3bo$4o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";

fn torus(cols: usize, rows: usize) -> Grid {
    Grid::Bounded { cols, rows, edges: Edges::Torus }
}

fn pattern(rle: &str) -> Pattern {
    rle.parse().unwrap()
}

/// Life with one paste in its history.
fn seeded(grid: Grid, rle: &str) -> Automaton {
    let mut automaton = Automaton::new(grid, Rule::LIFE).unwrap();
    automaton.paste(&pattern(rle), 0, 0, Orientation::Identity).unwrap();
    automaton
}

/// A square of random cells on the plane, with no history yet.
fn plane_soup(side: usize, seed: u64) -> Automaton {
    let soup = Automaton::random(torus(side, side), Rule::LIFE, 0.5, seed).unwrap();
    Automaton::from_pattern(&Pattern::from_cells(soup.live_cells()).unwrap()).unwrap()
}

/// A pattern at generation `generation`.
fn aged(grid: Grid, rle: &str, generation: u64) -> Automaton {
    let mut pattern = seeded(grid, rle).to_pattern().unwrap();
    pattern.set_generation(generation);
    Automaton::from_pattern(&pattern).unwrap()
}

fn cells(automaton: &Automaton) -> Cells {
    automaton.live_cells().collect()
}

/// The cells after stepping through every generation.
fn stepped(board: &Board, generations: u64) -> Cells {
    cells(&board.advanced(generations).unwrap().into())
}

/// Fails, where stepping would hang, if the advance does not jump.
fn jump(automaton: &mut Automaton, generations: u64) {
    assert_eq!(automaton.advance_with(generations, stop_at(20_000)), Ok(generations));
}

/// Advances in parts that are too short for a jump.
fn step_in_parts(automaton: &mut Automaton, generations: u64) {
    (0..generations / 1000).for_each(|_| automaton.advance(1000).unwrap());
    automaton.advance(generations % 1000).unwrap();
}

fn board_of(automaton: &Automaton) -> Board {
    automaton.to_pattern().unwrap().to_board().unwrap()
}

/// A progress function that stops the work at its `calls`th call.
fn stop_at(mut calls: u32) -> impl FnMut(u64) -> ControlFlow<()> {
    move |_| {
        calls -= 1;
        if calls == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
