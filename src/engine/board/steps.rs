//! Many generations of the caller's bytes, on a board where that pays.

use super::Board;
use super::layout::BoardLayout;
use super::short::ShortLayout;
use crate::base::error::Error;
use crate::base::threads::Threads;
use crate::kernel::circuit::Program;
use crate::kernel::simd::Backend;
use crate::model::grid::Edges;
use crate::model::rule::Rule;

/// How to advance each of several arrays of bytes. Neither side may be 0.
pub(crate) struct ArrayJob {
    pub cols: usize,
    pub rows: usize,
    pub generations: u64,
    pub rule: Rule,
    pub edges: Edges,
}

// Costs are rough counts of cycles with AVX-512. Narrower vectors slow each of the methods down
// alike.
impl ArrayJob {
    /// Advances the arrays one after another. If it fails, none has changed.
    pub fn run(&self, arrays: &mut [u8]) -> Result<(), Error> {
        let Self { cols, rows, generations, rule, edges } = *self;
        let mut arrays = arrays.chunks_exact_mut(cols * rows);
        if self.cost_as_bytes() <= self.cost_on_board() {
            let backend = Backend::best();
            return arrays.try_for_each(|cells| {
                (0..generations)
                    .try_for_each(|_| backend.step_strided(cells, cols, rows, cols, rule, edges))
            });
        }
        let (layout, program) = (BoardLayout::new(cols, rows)?, Program::compile(&rule));
        if let Some(short) = ShortLayout::if_faster(&layout, Backend::best(), &program, generations)
        {
            arrays.for_each(|cells| short.advance_bytes(cells, edges, generations));
            return Ok(());
        }
        let mut board = Board::new(cols, rows)?.with_rule(rule).with_edges(edges);
        arrays.try_for_each(|cells| {
            board.copy_from_bytes(cells)?;
            board.advance(generations);
            board.copy_to_bytes(cells)
        })
    }

    /// What [`ArrayJob::run`] takes for each array.
    pub fn cost(&self) -> f64 {
        self.cost_as_bytes().min(self.cost_on_board())
    }

    fn cost_as_bytes(&self) -> f64 {
        let step = match self.cols {
            ..64 => 200.0 + 0.1 * (self.cols * self.rows) as f64,
            _ => 60.0 + 24.0 * (self.cols.div_ceil(64) * self.rows.div_ceil(8)) as f64,
        };
        step * self.generations as f64
    }

    fn cost_on_board(&self) -> f64 {
        let Ok(layout) = BoardLayout::new(self.cols, self.rows) else { return f64::INFINITY };
        let conversion = 600.0 + self.rows as f64 * (20.0 + 20.0 * layout.words as f64);
        let step = 10.0 + 5.0 * (layout.slabs * layout.lines() * layout.words) as f64;
        conversion + step * self.generations as f64
    }

    /// What a generation of a [`Board`] takes.
    pub fn cost_of_board_step(&self) -> f64 {
        let at = |generations| Self { generations, ..*self }.cost_on_board();
        at(1) - at(0)
    }
}

impl Board {
    /// The threads that step the board.
    pub(crate) fn pool(&self) -> &Threads {
        &self.threads
    }

    /// Steps on threads that were started elsewhere. They may be more than the slabs.
    pub(crate) fn set_pool(&mut self, threads: Threads) {
        self.threads = threads;
    }
}
