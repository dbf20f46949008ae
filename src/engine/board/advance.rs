//! Advancing a board in *rounds* of a few generations.
//!
//! In a round each slab copies its ghost rows from its neighbours' *borders*, runs alone for as
//! many generations as they last, and copies its own outer rows to its border for the next round.
//! There are two sets of borders, so that no slab waits for another.

use core::ops::ControlFlow;

use super::Board;
use super::interleave::WORDS;
use super::join::SlabEdges;
use super::layout::BoardLayout;
use super::narrow::AdvanceNarrow;
use super::short::ShortLayout;
use super::wide::AdvanceWide;
use crate::base::error::Error;
use crate::base::progress::Progress;
use crate::kernel::circuit::Program;
use crate::kernel::simd::{Backend, Lanes};
use crate::model::grid::topology::Topology;

/// Generations in a round, at most.
pub(super) const ROUND: u64 = 16;

/// One row's words of a block.
pub(super) type BorderBlock = [u64; WORDS];

/// The blocks in one slab's border: its top rows, then its bottom rows.
pub(super) fn border_len(layout: &BoardLayout) -> usize {
    2 * layout.ghosts * layout.blocks()
}

impl Board {
    /// Advances by one generation. Many at once are faster: see [`advance`](Self::advance).
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Advances by `generations`. It needs no more memory, and cannot fail.
    pub fn advance(&mut self, generations: u64) {
        self.advance_in_rounds(generations, None);
    }

    /// Advances by `generations`, or until `progress` breaks, and returns how many were done.
    ///
    /// `progress` is told the number done so far, at least every 16 generations.
    pub fn advance_with(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> u64 {
        self.advance_in_rounds(generations, Some(&mut progress))
    }

    /// The board as it will be after `generations`. This one is left alone.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn advanced(&self, generations: u64) -> Result<Self, Error> {
        let mut board = self.try_clone()?;
        board.advance(generations);
        Ok(board)
    }

    /// Steps on `threads` threads from now on, or on one for each core if that is 0.
    ///
    /// The cells come out the same. Threads share the board in slabs of some million cells and at
    /// least 1,024 rows, so a board up to 2048 × 2048 stays on the calling thread. Threads beyond
    /// the number of slabs, or beyond 1,024, are not started. After a `fork`, the child starts its
    /// own when it first needs them.
    ///
    /// # Errors
    /// [`Error::Threads`].
    #[cfg(feature = "rayon")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.threads = crate::base::threads::Threads::start(threads, self.layout.slabs)?;
        Ok(())
    }

    /// How many threads step the board.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    fn advance_in_rounds(&mut self, generations: u64, mut progress: Option<Progress>) -> u64 {
        if self.surface_stepper.is_some() {
            return self.advance_on_surface(generations, progress);
        }
        let (topology, program) = (Topology::of(self.grid()), Program::compile(&self.rule));
        let Self { ref layout, backend, .. } = *self;
        if let Some(short) = ShortLayout::if_faster(layout, backend, &program, generations) {
            return short.advance_board(self, generations, progress);
        }
        let stepper = SlabStepper { layout, topology, program, backend };
        let is_one_slab = layout.slabs == 1;
        // Only ghost rows and reports of progress limit the length of a round.
        let longest = if is_one_slab && progress.is_none() { u32::MAX.into() } else { ROUND };
        let round_after = |done: u64| (generations - done).min(longest) as usize;

        let (slab_len, border_len) = (layout.slab_len(), border_len(layout));
        let (mut borders, mut next_borders) = self.borders.split_at_mut(layout.slabs * border_len);
        let whole = is_one_slab.then(|| SlabEdges::new(layout, topology, 0));
        // Several slabs start with a round of no generations, which fills their borders.
        let (mut done, mut now) = (0, if is_one_slab { round_after(0) } else { 0 });
        loop {
            let next = round_after(done + now as u64);
            if let Some(edges) = &whole {
                stepper.advance(edges, &mut self.cells, now);
            } else {
                let slabs = self.cells.chunks_exact_mut(slab_len);
                let jobs = slabs.zip(next_borders.chunks_exact_mut(border_len)).enumerate();
                self.threads.for_each(jobs, |(index, (slab, border))| {
                    stepper.run_round(index, slab, borders, now);
                    stepper.fill_border(index, slab, border, next);
                });
            }
            done += now as u64;
            let is_stopped = now > 0 && progress.as_mut().is_some_and(|tell| tell(done).is_break());
            if is_stopped || done == generations {
                return done;
            }
            (borders, next_borders, now) = (next_borders, borders, next);
        }
    }
}

struct SlabStepper<'a> {
    layout: &'a BoardLayout,
    topology: Topology,
    program: Program,
    backend: Backend,
}

impl SlabStepper<'_> {
    fn advance(&self, edges: &SlabEdges, slab: &mut [Lanes], generations: usize) {
        let Self { layout, ref program, backend, .. } = *self;
        match layout.words {
            1 => program.run(backend, AdvanceNarrow::<1> { layout, edges, slab, generations }),
            2 => program.run(backend, AdvanceNarrow::<2> { layout, edges, slab, generations }),
            3 => program.run(backend, AdvanceNarrow::<3> { layout, edges, slab, generations }),
            _ => program.run(backend, AdvanceWide { layout, edges, slab, generations }),
        }
    }

    /// Gives a slab as many ghost rows as `generations`, and advances it by those.
    fn run_round(
        &self,
        index: usize,
        slab: &mut [Lanes],
        borders: &[BorderBlock],
        generations: usize,
    ) {
        let layout = self.layout;
        let (top, bottom) = (layout.ghosts, layout.ghosts + layout.rows_of(index).len() - 1);
        let (before, after) =
            ((index + layout.slabs - 1) % layout.slabs, (index + 1) % layout.slabs);
        let half = border_len(layout) / 2;
        let from_above = borders[(2 * before + 1) * half..].chunks_exact(layout.blocks());
        let from_below = borders[2 * after * half..].chunks_exact(layout.blocks());
        for (depth, (above, below)) in from_above.zip(from_below).take(generations).enumerate() {
            for (row, blocks) in [(top - 1 - depth, above), (bottom + 1 + depth, below)] {
                let place = layout.place(row);
                for (block, &words) in blocks.iter().enumerate() {
                    layout.write(slab, block, place, words);
                }
            }
        }
        self.advance(&SlabEdges::new(layout, self.topology, index), slab, generations);
    }

    /// Copies out a slab's `depth` top and bottom rows, each from the outside in.
    fn fill_border(&self, index: usize, slab: &[Lanes], border: &mut [BorderBlock], depth: usize) {
        let layout = self.layout;
        let (top, bottom) = (layout.ghosts, layout.ghosts + layout.rows_of(index).len() - 1);
        let (tops, bottoms) = border.split_at_mut(border.len() / 2);
        let rows =
            tops.chunks_exact_mut(layout.blocks()).zip(bottoms.chunks_exact_mut(layout.blocks()));
        for (depth, (upper, lower)) in rows.take(depth).enumerate() {
            for (row, blocks) in [(top + depth, upper), (bottom - depth, lower)] {
                let place = layout.place(row);
                for (block, words) in blocks.iter_mut().enumerate() {
                    *words = layout.read(slab, block, place);
                }
            }
        }
    }
}
