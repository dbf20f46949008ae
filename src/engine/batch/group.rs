//! The boards of a batch that advance together: up to 512 sliced ones, or one that is faster alone.

use super::sliced::{BOARDS, Sliced, StepSettings, has_board, set_board};
use crate::base::error::Error;
use crate::engine::board::Board;
use crate::kernel::simd::{Backend, Lanes};

#[derive(Clone)]
pub(super) enum BoardGroup {
    /// The number says how many of its boards are in use.
    Sliced(Sliced, usize),
    /// It has the batch's rule, edges and back end.
    Alone(Board),
}

impl BoardGroup {
    pub fn len(&self) -> usize {
        match self {
            Self::Sliced(_, len) => *len,
            Self::Alone(_) => 1,
        }
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(match self {
            Self::Sliced(boards, len) => Self::Sliced(boards.try_clone()?, *len),
            Self::Alone(board) => Self::Alone(board.try_clone()?),
        })
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Sliced(boards, _) => boards.memory(),
                Self::Alone(board) => board.memory(),
            }
    }

    /// The cell lies on the board, whose rows are `cols` long.
    pub fn get(&self, board: usize, x: usize, y: usize, cols: usize) -> bool {
        match self {
            Self::Sliced(boards, _) => has_board(&boards.cells()[y * cols + x], board),
            Self::Alone(board) => board.get(x, y),
        }
    }

    /// As for [`BoardGroup::get`].
    pub fn set(
        &mut self,
        board: usize,
        (x, y): (usize, usize),
        cols: usize,
        alive: bool,
    ) -> Result<(), Error> {
        match self {
            Self::Sliced(boards, _) => {
                set_board(&mut boards.cells_mut()[y * cols + x], board, alive)
            }
            Self::Alone(board) => board.set(x, y, alive)?,
        }
        Ok(())
    }

    /// Replaces one board with `cells`, which are as many as it has.
    pub fn copy_board_from_bytes(&mut self, board: usize, cells: &[u8]) -> Result<(), Error> {
        match self {
            Self::Sliced(boards, _) => {
                for (mask, &cell) in boards.cells_mut().iter_mut().zip(cells) {
                    set_board(mask, board, cell != 0);
                }
            }
            Self::Alone(board) => board.copy_from_bytes(cells)?,
        }
        Ok(())
    }

    /// Undoes [`BoardGroup::copy_board_from_bytes`].
    pub fn copy_board_to_bytes(&self, board: usize, cells: &mut [u8]) -> Result<(), Error> {
        match self {
            Self::Sliced(boards, _) => {
                for (mask, cell) in boards.cells().iter().zip(cells) {
                    *cell = if has_board(mask, board) { 255 } else { 0 };
                }
            }
            Self::Alone(board) => board.copy_to_bytes(cells)?,
        }
        Ok(())
    }

    pub fn copy_from_bytes(&mut self, backend: Backend, arrays: &[u8]) -> Result<(), Error> {
        match self {
            Self::Sliced(boards, _) => boards.pack(backend, arrays),
            Self::Alone(board) => board.copy_from_bytes(arrays)?,
        }
        Ok(())
    }

    pub fn copy_to_bytes(&self, backend: Backend, arrays: &mut [u8]) -> Result<(), Error> {
        match self {
            Self::Sliced(boards, _) => boards.try_clone()?.unpack(backend, arrays),
            Self::Alone(board) => board.copy_to_bytes(arrays)?,
        }
        Ok(())
    }

    pub fn advance(&mut self, settings: &StepSettings, generations: u64) {
        match self {
            Self::Sliced(boards, _) => boards.advance(settings, generations),
            Self::Alone(board) => board.advance(generations),
        }
    }

    /// Advances each board by its own number of `generations`.
    ///
    /// Sliced boards must all advance together. So the group runs to each number in turn, and
    /// hands over the boards that stop there to the result.
    pub fn advanced_each(
        &self,
        settings: &StepSettings,
        generations: &[u64],
    ) -> Result<Self, Error> {
        let (boards, len) = match self {
            Self::Sliced(boards, len) => (boards, *len),
            Self::Alone(board) => return board.advanced(generations[0]).map(Self::Alone),
        };
        let (mut running, mut result) = (boards.try_clone()?, boards.try_clone()?);
        let mut order: [usize; BOARDS] = core::array::from_fn(|board| board);
        order[..len].sort_unstable_by_key(|&board| generations[board]);
        let mut done = 0;
        for stopping in order[..len].chunk_by(|&a, &b| generations[a] == generations[b]) {
            let mut mask = Lanes::ZERO;
            stopping.iter().for_each(|&board| set_board(&mut mask, board, true));
            running.advance(settings, generations[stopping[0]] - done);
            done = generations[stopping[0]];
            result.take_from(&running, &mask);
        }
        Ok(Self::Sliced(result, len))
    }

    pub fn count(&self, backend: Backend, populations: &mut [u64]) {
        match self {
            Self::Sliced(boards, _) => boards.count(backend, populations),
            Self::Alone(board) => populations.fill(board.population()),
        }
    }

    /// Fills in each board's period, if that is at most `limit`.
    pub fn find_periods(
        &self,
        settings: &StepSettings,
        limit: u64,
        periods: &mut [Option<u64>],
    ) -> Result<(), Error> {
        let mut later = self.try_clone()?;
        for generation in 1..=limit {
            later.advance(settings, 1);
            let differences = self.differences(&later);
            for (board, period) in periods.iter_mut().enumerate() {
                if period.is_none() && !has_board(&differences, board) {
                    *period = Some(generation);
                }
            }
            if periods.iter().all(Option::is_some) {
                break;
            }
        }
        Ok(())
    }

    /// The boards that are not the same in `other`.
    pub fn differences(&self, other: &Self) -> Lanes {
        match (self, other) {
            (Self::Sliced(ours, _), Self::Sliced(theirs, _)) => ours.differences(theirs),
            (Self::Alone(ours), Self::Alone(theirs)) if ours == theirs => Lanes::ZERO,
            _ => Lanes([u64::MAX; Lanes::COUNT]),
        }
    }
}
