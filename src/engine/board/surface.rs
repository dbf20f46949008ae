//! Advancing a board whose edges are joined with a twist or a shift.
//!
//! One generation on such a surface differs from one on the torus only in the outermost cells. So
//! the board is stepped as a torus, by the same inner loops, and its rim is then corrected:
//!
//! ```text
//! for each generation:
//!     step the rim on its own
//!     step the board as a torus
//!     write the rim over it
//! ```
//!
//! A board of several slabs would then go to memory, and its threads would meet, in each generation.
//! Instead it runs a whole round as a torus, which spoils one more line along the edges each time,
//! while the loop above runs on small copies of its *margins*. Each copy is a board of two opposite
//! margins side by side:
//!
//! ```text
//! a a b b b b c c
//! d d . . . . e e        a a b b b b c c        a a c c
//! d d . . . . e e        f f g g g g h h        d d e e
//! f f g g g g h h                               d d e e
//!                                               f f h h
//! ```
//!
//! A copy is spoilt too, but from its middle. Margins twice as deep as the round is long leave just
//! the lines that the board needs.

use alloc::{boxed::Box, vec::Vec};
use core::ops::ControlFlow;

use super::Board;
use super::advance::ROUND;
use super::edge::Edge;
use super::layout::BoardLayout;
use super::rim::{Rim, edges_with};
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::progress::Progress;
use crate::kernel::circuit::Program;
use crate::model::grid::Grid;
use crate::model::grid::surface::Surface;
use crate::model::grid::topology::Topology;

/// The cells across a copy of two margins.
const MARGINS: usize = 4 * ROUND as usize;
/// On a board that is fewer cells across, copying the margins would cost more than it saves.
const MIN_BREADTH: usize = 32 * MARGINS;

/// What a board needs to run on a surface. The cells in it are scratch space for one advance.
#[derive(Clone)]
pub(super) struct SurfaceStepper {
    pub surface: Surface,
    rim: Rim,
    /// One for each pair of the rim's edges, or none.
    margins: Vec<Board>,
}

impl SurfaceStepper {
    pub fn new(layout: &BoardLayout, surface: Surface) -> Result<Box<Self>, Error> {
        let mut margins = Vec::new();
        for (cols, rows) in margin_sizes(layout, surface) {
            fallible::push(&mut margins, Board::new(cols, rows)?)?;
        }
        let rim = Rim::new(layout, Topology::of(Grid::Surface(surface)))?;
        Ok(Box::new(Self { surface, rim, margins }))
    }

    pub fn memory_for(layout: &BoardLayout, surface: Surface) -> usize {
        // A margin is smaller than its board, so its size is never refused.
        let margins = margin_sizes(layout, surface).flat_map(|(c, r)| Board::memory_for(c, r));
        Rim::memory_for(layout, edges_with(surface.seams)) + margins.sum::<usize>()
    }

    /// Advances `board`, which is a torus, by up to a round as if it were the surface.
    fn run_round(&mut self, board: &mut Board, generations: usize) {
        let Self { surface, rim, margins } = self;
        if margins.is_empty() || generations == 1 {
            return step_with_rim(rim, core::slice::from_mut(board), generations);
        }
        let pairs = edges_with(surface.seams).chunks(2);
        for (pair, copy) in pairs.clone().zip(&mut *margins) {
            (copy.rule, copy.backend) = (board.rule, board.backend);
            copy_margins(rim, pair, 2 * generations, board, copy);
        }
        step_with_rim(rim, margins, generations);
        board.advance(generations as u64);
        for (pair, copy) in pairs.zip(&*margins) {
            copy_margins(rim, pair, generations, copy, board);
        }
    }
}

/// The columns and rows of each copy of a board's margins.
fn margin_sizes(layout: &BoardLayout, surface: Surface) -> impl Iterator<Item = (usize, usize)> {
    let edges = edges_with(surface.seams);
    let pays = layout.slabs > 1 && edges.iter().all(|edge| edge.breadth(layout) >= MIN_BREADTH);
    edges.iter().step_by(2).filter(move |_| pays).map(|edge| match edge.is_horizontal() {
        true => (layout.cols, MARGINS),
        false => (MARGINS, layout.rows),
    })
}

fn copy_margins(rim: &mut Rim, edges: &[Edge], lines: usize, from: &Board, to: &mut Board) {
    for &edge in edges {
        for depth in 0..lines {
            from.read_along(edge, depth, &mut rim.spare);
            to.write_along(edge, depth, &rim.spare);
        }
    }
}

/// Steps the board, or the copies of its margins, and corrects the rim after each generation. The
/// rim's rows are read from the first of `tori`, and its columns from the last.
fn step_with_rim(rim: &mut Rim, tori: &mut [Board], generations: usize) {
    let (program, backend, last) =
        (Program::compile(&tori[0].rule), tori[0].backend, tori.len() - 1);
    let along = |edge: Edge| if edge.is_horizontal() { 0 } else { last };
    rim.read(|edge| &tori[along(edge)]);
    for _ in 0..generations {
        rim.step(&program, backend, |edge| &tori[along(edge)]);
        for torus in &mut *tori {
            torus.advance(1);
            rim.write(torus);
        }
    }
}

impl Board {
    /// [`Board::advance_with`], for a board on a surface.
    pub(super) fn advance_on_surface(
        &mut self,
        generations: u64,
        mut progress: Option<Progress>,
    ) -> u64 {
        let mut done = 0;
        // While its stepper is taken out, the board advances as a torus. The stepper is put back
        // before `progress` is called, in case that panics.
        while done < generations
            && let Some(mut surface_stepper) = self.surface_stepper.take()
        {
            let now = (generations - done).min(ROUND);
            surface_stepper.run_round(self, now as usize);
            self.surface_stepper = Some(surface_stepper);
            done += now;
            if progress.as_mut().map(|tell| tell(done)) == Some(ControlFlow::Break(())) {
                break;
            }
        }
        done
    }
}
