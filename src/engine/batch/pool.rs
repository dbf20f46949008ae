//! Boards kept apart, so that any of them can be put together in a group.

use alloc::vec::Vec;

use super::Batch;
use super::group::BoardGroup;
use super::mask::BOARDS;
use super::sliced::Sliced;
use crate::base::error::Error;
use crate::base::fallible::{copy, filled, with_capacity};

/// Some of the boards of a batch, numbered from 0.
pub(super) struct Pool<'a> {
    batch: &'a Batch,
    /// An array of bytes for each board. If there is only one, it stays in `lone` and has none.
    arrays: Vec<u8>,
    /// A board in the form in which it goes alone.
    lone: BoardGroup,
}

impl<'a> Pool<'a> {
    /// The boards of `groups`, which are like those of `batch`.
    pub fn new(batch: &'a Batch, groups: &[BoardGroup]) -> Result<Self, Error> {
        let (arrays, lone) = if let [lone @ BoardGroup::Alone(_)] = groups {
            (Vec::new(), lone.try_clone()?)
        } else {
            let mut arrays = filled(0, BoardGroup::total_len(groups) * batch.area())?;
            BoardGroup::unpack_all(groups, batch.settings.backend, batch.area(), &mut arrays)?;
            (arrays, BoardGroup::Alone(batch.empty_board()?))
        };
        Ok(Self { batch, arrays, lone: lone.to_short(u64::MAX)?.unwrap_or(lone) })
    }

    /// Undoes [`Pool::new`].
    pub fn move_to(self, groups: &mut [BoardGroup]) -> Result<(), Error> {
        if self.arrays.is_empty() {
            groups[0].replace(self.lone);
            return Ok(());
        }
        BoardGroup::pack_all(groups, self.batch.settings.backend, self.batch.area(), &self.arrays)
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { batch: self.batch, arrays: copy(&self.arrays)?, lone: self.lone.try_clone()? })
    }

    /// Splits `boards` into the groups in which they advance soonest.
    pub fn split<'b>(&self, boards: &'b [usize]) -> impl Iterator<Item = &'b [usize]> + use<'b> {
        let sliced = Batch::count_to_slice(self.batch.cols, self.batch.rows, boards.len());
        boards[..sliced].chunks(BOARDS).chain(boards[sliced..].chunks(1))
    }

    /// A copy of `boards`, which are one of the groups of [`Pool::split`].
    pub fn group(&self, boards: &[usize]) -> Result<BoardGroup, Error> {
        let (Self { batch, arrays, .. }, area) = (self, self.batch.area());
        if let [only] = boards {
            let mut lone = self.lone.try_clone()?;
            if !arrays.is_empty() {
                lone.copy_board_from_bytes(0, &arrays[only * area..][..area])?;
            }
            return Ok(lone);
        }
        let mut sliced = Sliced::new(batch.cols, batch.rows)?;
        if is_run(boards) {
            sliced.pack(batch.settings.backend, &arrays[boards[0] * area..][..boards.len() * area]);
        } else {
            let mut own = with_capacity(boards.len() * area)?;
            for board in boards {
                own.extend_from_slice(&arrays[board * area..][..area]);
            }
            sliced.pack(batch.settings.backend, &own);
        }
        Ok(BoardGroup::Sliced(sliced, boards.len()))
    }

    /// Undoes [`Pool::group`].
    pub fn replace(&mut self, boards: &[usize], group: BoardGroup) -> Result<(), Error> {
        let (backend, area) = (self.batch.settings.backend, self.batch.area());
        if self.arrays.is_empty() {
            self.lone = group;
        } else if is_run(boards) {
            group
                .into_bytes(backend, &mut self.arrays[boards[0] * area..][..boards.len() * area])?;
        } else {
            let mut own = filled(0, boards.len() * area)?;
            group.into_bytes(backend, &mut own)?;
            for (board, cells) in boards.iter().zip(own.chunks_exact(area)) {
                self.arrays[board * area..][..area].copy_from_slice(cells);
            }
        }
        Ok(())
    }
}

fn is_run(boards: &[usize]) -> bool {
    boards.windows(2).all(|pair| pair[0] + 1 == pair[1])
}
