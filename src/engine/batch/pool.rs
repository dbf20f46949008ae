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
    boards: Boards,
}

enum Boards {
    /// An array of bytes for each board.
    Arrays(Vec<u8>),
    /// One group that is only ever wanted whole.
    Lone(BoardGroup),
}

impl<'a> Pool<'a> {
    /// The boards of `groups`, which are like those of `batch`.
    pub fn new(batch: &'a Batch, groups: &[BoardGroup]) -> Result<Self, Error> {
        if let [lone @ BoardGroup::Alone(_)] = groups {
            return Ok(Self { batch, boards: Boards::Lone(lone.try_clone()?) });
        }
        let mut arrays = filled(0, BoardGroup::total_len(groups) * batch.area())?;
        BoardGroup::unpack_all(groups, batch.settings.backend, batch.area(), &mut arrays)?;
        Ok(Self { batch, boards: Boards::Arrays(arrays) })
    }

    /// Undoes [`Pool::new`].
    pub fn copy_to(&self, groups: &mut [BoardGroup]) -> Result<(), Error> {
        match &self.boards {
            Boards::Arrays(arrays) => BoardGroup::pack_all(
                groups,
                self.batch.settings.backend,
                self.batch.area(),
                arrays,
            )?,
            Boards::Lone(lone) => groups[0].copy_from(lone),
        }
        Ok(())
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        let boards = match &self.boards {
            Boards::Arrays(arrays) => Boards::Arrays(copy(arrays)?),
            Boards::Lone(lone) => Boards::Lone(lone.try_clone()?),
        };
        Ok(Self { batch: self.batch, boards })
    }

    /// Splits `boards` into the groups in which they advance soonest.
    pub fn split<'b>(&self, boards: &'b [usize]) -> impl Iterator<Item = &'b [usize]> + use<'b> {
        let sliced = Batch::count_to_slice(self.batch.cols, self.batch.rows, boards.len());
        boards[..sliced].chunks(BOARDS).chain(boards[sliced..].chunks(1))
    }

    /// A copy of `boards`, which are one of the groups of [`Pool::split`].
    pub fn group(&self, boards: &[usize]) -> Result<BoardGroup, Error> {
        let (batch, area) = (self.batch, self.batch.area());
        match (&self.boards, boards) {
            (Boards::Lone(lone), _) => lone.try_clone(),
            (Boards::Arrays(arrays), [only]) => {
                let mut board = batch.empty_board()?;
                board.copy_from_bytes(&arrays[only * area..][..area])?;
                Ok(BoardGroup::Alone(board))
            }
            (Boards::Arrays(arrays), _) => {
                let mut sliced = Sliced::new(batch.cols, batch.rows)?;
                if is_run(boards) {
                    let own = &arrays[boards[0] * area..][..boards.len() * area];
                    sliced.pack(batch.settings.backend, own);
                } else {
                    let mut own = with_capacity(boards.len() * area)?;
                    for board in boards {
                        own.extend_from_slice(&arrays[board * area..][..area]);
                    }
                    sliced.pack(batch.settings.backend, &own);
                }
                Ok(BoardGroup::Sliced(sliced, boards.len()))
            }
        }
    }

    /// Undoes [`Pool::group`].
    pub fn replace(&mut self, boards: &[usize], group: BoardGroup) -> Result<(), Error> {
        let (backend, area) = (self.batch.settings.backend, self.batch.area());
        match &mut self.boards {
            Boards::Lone(lone) => *lone = group,
            Boards::Arrays(arrays) if is_run(boards) => {
                group
                    .into_bytes(backend, &mut arrays[boards[0] * area..][..boards.len() * area])?;
            }
            Boards::Arrays(arrays) => {
                let mut own = filled(0, boards.len() * area)?;
                group.into_bytes(backend, &mut own)?;
                for (board, cells) in boards.iter().zip(own.chunks_exact(area)) {
                    arrays[board * area..][..area].copy_from_slice(cells);
                }
            }
        }
        Ok(())
    }
}

fn is_run(boards: &[usize]) -> bool {
    boards.windows(2).all(|pair| pair[0] + 1 == pair[1])
}
