//! Advancing a board: rounds in which each slab takes its ghost rows from its neighbours' mail,
//! runs alone for as many generations as they last, and posts its own outer rows for the next round.

use core::ops::ControlFlow;

use super::Board;
use super::layout::{Layout, Place, WORDS};
use super::slab::Advance;
use crate::error::Error;
use crate::grid::Edges;
use crate::rule::Rule;
use crate::simd::{Backend, Lanes};

/// Words of mail that a slab posts in a round: its top rows, then its bottom rows.
pub(super) fn mailbox_len(layout: &Layout) -> usize {
    2 * layout.ghosts * layout.row_words()
}

impl Board {
    /// Advances by `generations`. It needs no more memory, and cannot fail.
    pub fn advance(&mut self, generations: u64) {
        self.advance_with(generations, |_| ControlFlow::Continue(()));
    }

    /// Advances by `generations`, or until `progress` breaks, and returns how many were done.
    ///
    /// `progress` is told the number done so far, at least every 16 generations.
    pub fn advance_with(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> u64 {
        self.advance_in_rounds(generations, &mut progress)
    }

    /// The board as it will be after `generations`. This one is left alone.
    pub fn advanced(&self, generations: u64) -> Result<Self, Error> {
        let mut board = self.try_clone()?;
        board.advance(generations);
        Ok(board)
    }

    /// Steps on `threads` threads from now on, or on one for each core if that is 0.
    ///
    /// The cells come out the same. Threads share the board in slabs of some million cells and at
    /// least 1,024 rows, so a board up to 2048 × 2048 stays on the calling thread. Threads beyond
    /// the number of slabs, or beyond 1,024, are not started.
    #[cfg(feature = "rayon")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores() } else { threads }.min(self.layout.slabs).min(1024);
        self.pool = if threads > 1 {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            Some(pool.map_err(|_| Error::Threads)?.into())
        } else {
            None
        };
        Ok(())
    }

    /// How many threads step the board.
    pub fn threads(&self) -> usize {
        #[cfg(feature = "rayon")]
        if let Some(pool) = &self.pool {
            return pool.current_num_threads();
        }
        1
    }

    fn advance_in_rounds(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> u64 {
        let Self { layout, rule, edges, backend, .. } = *self;
        let (slab_len, mailbox_len) = (layout.slab_len(), mailbox_len(&layout));
        let (mut inbox, mut outbox) = self.mail.split_at_mut(layout.slabs * mailbox_len);
        let round_after = |done: u64| (generations - done).min(layout.ghosts as u64) as usize;

        // The first round runs no generation: it only posts.
        let (mut done, mut now) = (0, 0);
        loop {
            let next = round_after(done + now as u64);
            let round = Round { layout, rule, edges, backend, inbox, now, next };
            let run = |(index, (slab, mailbox))| round.run(index, slab, mailbox);
            'slabs: {
                #[cfg(feature = "rayon")]
                if let Some(pool) = &self.pool {
                    use rayon::prelude::*;
                    let slabs = self.cells.par_chunks_exact_mut(slab_len);
                    let slabs = slabs.zip(outbox.par_chunks_exact_mut(mailbox_len));
                    pool.install(|| slabs.enumerate().with_max_len(1).for_each(run));
                    break 'slabs;
                }
                let slabs = self.cells.chunks_exact_mut(slab_len);
                slabs.zip(outbox.chunks_exact_mut(mailbox_len)).enumerate().for_each(run);
                break 'slabs;
            }
            done += now as u64;
            if (now > 0 && progress(done).is_break()) || done == generations {
                return done;
            }
            (inbox, outbox, now) = (outbox, inbox, next);
        }
    }
}

struct Round<'a> {
    layout: Layout,
    rule: Rule,
    edges: Edges,
    backend: Backend,
    inbox: &'a [u64],
    /// Generations in this round.
    now: usize,
    /// Generations in the next.
    next: usize,
}

impl Round<'_> {
    fn run(&self, index: usize, slab: &mut [Lanes], mailbox: &mut [u64]) {
        let Self { ref layout, rule, edges, .. } = *self;
        let top = layout.ghosts;
        let bottom = top + layout.rows_of(index).len() - 1;
        let half = mailbox.len() / 2;

        if self.now > 0 {
            let before = (index + layout.slabs - 1) % layout.slabs;
            let after = (index + 1) % layout.slabs;
            let from_above = self.inbox[(2 * before + 1) * half..].chunks_exact(layout.row_words());
            let from_below = self.inbox[2 * after * half..].chunks_exact(layout.row_words());
            for (depth, (above, below)) in from_above.zip(from_below).take(self.now).enumerate() {
                receive(layout, slab, layout.place(top - 1 - depth), above);
                receive(layout, slab, layout.place(bottom + 1 + depth), below);
            }
            let dead_rows = [(index == 0, top - 1), (after == 0, bottom + 1)]
                .map(|(outer, row)| (outer && edges == Edges::Dead).then(|| layout.place(row)));
            self.backend.run(Advance {
                layout,
                slab,
                rule,
                edges,
                dead_rows,
                generations: self.now,
            });
        }

        let (tops, bottoms) = mailbox.split_at_mut(half);
        let tops = tops.chunks_exact_mut(layout.row_words());
        let bottoms = bottoms.chunks_exact_mut(layout.row_words());
        for (depth, (upper, lower)) in tops.zip(bottoms).take(self.next).enumerate() {
            post(layout, slab, layout.place(top + depth), upper);
            post(layout, slab, layout.place(bottom - depth), lower);
        }
    }
}

fn post(layout: &Layout, slab: &[Lanes], place: Place, mail: &mut [u64]) {
    for (strip, words) in mail.as_chunks_mut().0.iter_mut().enumerate() {
        *words = layout.read(slab, strip, place);
    }
}

fn receive(layout: &Layout, slab: &mut [Lanes], place: Place, mail: &[u64]) {
    for (strip, &words) in mail.as_chunks::<WORDS>().0.iter().enumerate() {
        layout.write(slab, strip, place, words);
    }
}
