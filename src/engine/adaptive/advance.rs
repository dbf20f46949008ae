//! Advancing in *stretches*, between which the cells may change their form.

use core::ops::ControlFlow;

use super::{AdaptiveGrid, CellsCopy, Form, check_board, empty_tiles};
use crate::base::error::Error;
use crate::base::progress::{KeepGoing, POLL_INTERVAL, Progress};
use crate::engine::board::Board;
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
                if choice.as_mut().is_some_and(|choice| choice.board_has_run(board, done)) {
                    flow = self.try_other_form(flow, progress);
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
                    return Ok(self.try_other_form(progress(self.generation), progress));
                }
                Ok(progress(self.generation))
            }
        }
    }

    /// Changes the form if it can. `flow` is what `progress` said last, and so is the result.
    ///
    /// A caller that advances in slices of time would stop every change of a vast grid. So after
    /// one that was stopped, the next runs to its end.
    fn try_other_form(
        &mut self,
        mut flow: ControlFlow<()>,
        progress: Progress<'_>,
    ) -> ControlFlow<()> {
        let may_stop = self.choice.as_ref().is_some_and(|it| !it.was_change_stopped);
        let generation = self.generation;
        let result = self.change_form(&mut || {
            if flow.is_continue() {
                flow = progress(generation);
            }
            if may_stop { flow } else { ControlFlow::Continue(()) }
        });
        if let Some(choice) = &mut self.choice {
            choice.was_change_stopped = result == Err(Error::Cancelled);
            if result.is_err() && matches!(self.form, Form::Dense(_)) {
                choice.postpone_tiles();
            }
        }
        flow
    }

    /// Makes tiles of a board, or a board of tiles. If that fails or is stopped, nothing has changed.
    pub(super) fn change_form(&mut self, keep_going: KeepGoing<'_>) -> Result<(), Error> {
        self.form = match &self.form {
            Form::Dense(board) => {
                let mut tiles = empty_tiles(self.grid, self.rule, self.generation);
                tiles.set_memory_limit(self.tile_limit());
                tiles.insert_board(board, keep_going)?;
                Form::Sparse(tiles)
            }
            Form::Sparse(_) => Form::Dense(self.to_board_with(keep_going)?),
        };
        self.share_resources();
        Ok(())
    }

    /// [`to_board`](Self::to_board), which `keep_going` can stop.
    pub(super) fn to_board_with(&self, keep_going: KeepGoing<'_>) -> Result<Board, Error> {
        match &self.form {
            Form::Dense(board) => board.try_clone_with(keep_going),
            Form::Sparse(tiles) => {
                check_board(self.grid, self.memory_limit)?;
                let mut board = Board::on_with(self.grid, keep_going)?.with_rule(self.rule);
                board.set_pool(self.threads.clone());
                tiles.draw_on(&mut board, keep_going).map(|()| board)
            }
        }
    }

    /// A [`copy`](Self::copy) in the course of an advance, or `None` if the memory cannot be had.
    /// The only error is [`Error::Cancelled`].
    pub fn copy_on_the_way(
        &self,
        max_bytes: usize,
        progress: Progress<'_>,
    ) -> Result<Option<CellsCopy>, Error> {
        let Form::Dense(board) = &self.form else { return Ok(self.copy(max_bytes).ok()) };
        let generation = self.generation;
        match board.try_clone_with(&mut || progress(generation)) {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            board => Ok(board.ok().map(|board| CellsCopy::Dense { board, generation })),
        }
    }
}
