//! Advancing in *stretches*, between which the cells may change their form.

use core::ops::ControlFlow;

use super::{AdaptiveGrid, Form};
use crate::base::error::Error;
use crate::base::progress::{POLL_INTERVAL, Progress};
use crate::engine::tiles::Tile;

/// The most generations in a stretch of tiles, however little work they seem to be. The number of
/// active tiles can grow quickly.
const MAX_TILE_STRETCH: u64 = 256;
/// A board reports its progress after a round of some generations. For a vast one that would be too
/// seldom, so its stretches are no more work than this, in the unit of [`POLL_INTERVAL`].
const MAX_BOARD_STRETCH_WORK: u64 = 32 * POLL_INTERVAL;

impl AdaptiveGrid {
    /// Steps to generation `target`, and tells `progress` each generation reached. If that stops
    /// it, the result is [`Error::Cancelled`]. Any error keeps the generation reached.
    pub fn step_to(&mut self, target: u64, progress: Progress<'_>) -> Result<(), Error> {
        while self.generation < target {
            let left = target - self.generation;
            if self.run_stretch(left, progress)?.is_break() {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }

    /// Counts an even number of generations as done. The caller knows that the cells are the same
    /// after them.
    pub fn skip(&mut self, generations: u64) {
        // Tiles need only the parity of the generation.
        debug_assert!(generations.is_multiple_of(2));
        self.generation += generations;
    }

    fn run_stretch(&mut self, left: u64, progress: Progress<'_>) -> Result<ControlFlow<()>, Error> {
        match &mut self.form {
            Form::Dense(board) => {
                let mut choice = self.choice.as_mut().filter(|_| !self.rule.is_born(0));
                let wait = choice.as_ref().map_or(left, |it| it.generations_until_reading());
                let work = 1 + (board.memory() / size_of::<Tile>()) as u64;
                let stretch =
                    left.min(wait).min(MAX_BOARD_STRETCH_WORK.div_ceil(work).next_power_of_two());

                let (from, mut flow) = (self.generation, ControlFlow::Continue(()));
                let done = board.advance_with(stretch, |done| {
                    flow = progress(from + done);
                    flow
                });
                self.generation += done;
                if choice.as_mut().is_some_and(|choice| choice.board_has_run(board, done))
                    && self.make_sparse().is_err()
                    && let Some(choice) = &mut self.choice
                {
                    choice.postpone_tiles();
                }
                Ok(flow)
            }
            Form::Sparse(tiles) => {
                let stretch = match left {
                    1 => 1,
                    _ if tiles.is_resting() => left,
                    _ => POLL_INTERVAL
                        .div_ceil(1 + tiles.active().len() as u64)
                        .min(MAX_TILE_STRETCH),
                };
                let (from, work) = (tiles.generation(), tiles.work());
                let result = tiles.advance(stretch.min(left));
                let (done, work) = (tiles.generation().wrapping_sub(from), tiles.work() - work);
                self.generation += done;
                if let Err(error) = result {
                    self.fall_back_on_board(error)?;
                } else if self.choice.as_mut().is_some_and(|it| it.tiles_have_run(done, work)) {
                    _ = self.make_dense();
                }
                Ok(progress(self.generation))
            }
        }
    }
}
