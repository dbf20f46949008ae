//! The boards of a batch that advance together: up to 512 sliced ones, or one that is faster alone.

use super::count::CountSliced;
use super::mask::{Mask, has_board, set_board};
use super::sliced::{Sliced, StepSettings};
use crate::base::error::Error;
use crate::engine::board::{Board, ShortBoard};
use crate::kernel::simd::{Backend, Lanes};

#[derive(Clone)]
pub(super) enum BoardGroup {
    /// The number says how many of its boards are in use.
    Sliced(Sliced, usize),
    /// It has the batch's rule, grid and back end.
    Alone(Board),
    /// A working copy of a lone board, from [`BoardGroup::to_short`]. A batch stores none, because
    /// its layout depends on the rule and the back end, which may change.
    Short(ShortBoard),
}

impl BoardGroup {
    pub fn len(&self) -> usize {
        match self {
            Self::Sliced(_, len) => *len,
            Self::Alone(_) | Self::Short(_) => 1,
        }
    }

    pub fn total_len(groups: &[Self]) -> usize {
        groups.iter().map(Self::len).sum()
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(match self {
            Self::Sliced(boards, len) => Self::Sliced(boards.try_clone()?, *len),
            Self::Alone(board) => Self::Alone(board.try_clone()?),
            Self::Short(board) => Self::Short(board.try_clone()?),
        })
    }

    /// A copy that does `generations` sooner, a few at a time, if this is a lone board that has one.
    pub fn to_short(&self, generations: u64) -> Result<Option<Self>, Error> {
        let Self::Alone(board) = self else { return Ok(None) };
        Ok(ShortBoard::of(board, generations)?.map(Self::Short))
    }

    /// Takes the cells of a clone, or of a copy from [`BoardGroup::to_short`].
    pub fn replace(&mut self, copy: Self) {
        match (self, copy) {
            (Self::Alone(board), Self::Short(copy)) => copy.move_to_board(board),
            (group, copy) => *group = copy,
        }
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Sliced(boards, _) => boards.memory(),
                Self::Alone(board) => board.memory(),
                Self::Short(board) => board.memory(),
            }
    }

    /// The cell lies on the board, whose rows are `cols` long.
    pub fn get(&self, board: usize, x: usize, y: usize, cols: usize) -> bool {
        match self {
            Self::Sliced(boards, _) => has_board(&boards.cells()[y * cols + x], board),
            Self::Alone(board) => board.get(x, y),
            Self::Short(_) => unreachable!("{NOT_STORED}"),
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
            Self::Short(_) => unreachable!("{NOT_STORED}"),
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
            Self::Short(board) => board.copy_from_bytes(cells),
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
            Self::Short(_) => unreachable!("{NOT_STORED}"),
        }
        Ok(())
    }

    /// Replaces the boards of `groups` with `arrays`, which have `area` bytes for each.
    pub fn pack_all(
        groups: &mut [Self],
        backend: Backend,
        area: usize,
        mut arrays: &[u8],
    ) -> Result<(), Error> {
        for group in groups {
            let own;
            (own, arrays) = arrays.split_at(group.len() * area);
            match group {
                Self::Sliced(boards, _) => boards.pack(backend, own),
                lone => lone.copy_board_from_bytes(0, own)?,
            }
        }
        Ok(())
    }

    /// Undoes [`BoardGroup::pack_all`].
    pub fn unpack_all(
        groups: &[Self],
        backend: Backend,
        area: usize,
        mut arrays: &mut [u8],
    ) -> Result<(), Error> {
        for group in groups {
            let own;
            (own, arrays) = arrays.split_at_mut(group.len() * area);
            match group {
                Self::Alone(board) => board.copy_to_bytes(own)?,
                _ => group.try_clone()?.into_bytes(backend, own)?,
            }
        }
        Ok(())
    }

    pub fn into_bytes(self, backend: Backend, arrays: &mut [u8]) -> Result<(), Error> {
        match self {
            Self::Sliced(mut boards, _) => boards.unpack(backend, arrays),
            Self::Alone(board) => board.copy_to_bytes(arrays)?,
            Self::Short(board) => board.move_to_bytes(arrays),
        }
        Ok(())
    }

    pub fn advance(&mut self, settings: &StepSettings, generations: u64) {
        match self {
            Self::Sliced(boards, len) => boards.advance(settings, *len, generations),
            Self::Alone(board) => board.advance(generations),
            Self::Short(board) => board.advance(generations),
        }
    }

    pub fn count(&self, backend: Backend, populations: &mut [u64]) {
        match self {
            Self::Sliced(boards, _) => {
                let (now, counts) = (boards.cells(), [populations, &mut [], &mut []]);
                backend.run(CountSliced { now, before: now, counts });
            }
            Self::Alone(board) => populations.fill(board.population()),
            Self::Short(_) => unreachable!("{NOT_STORED}"),
        }
    }
}

/// These take another group of the same size and form, such as a clone at another generation.
impl BoardGroup {
    /// Writes each board's population, and its births and deaths since `before`.
    pub fn count_changes(&self, before: &Self, backend: Backend, counts: [&mut [u64]; 3]) {
        match (self, before) {
            (Self::Sliced(now, _), Self::Sliced(before, _)) => {
                backend.run(CountSliced { now: now.cells(), before: before.cells(), counts });
            }
            (Self::Alone(now), Self::Alone(before)) => {
                [counts[0][0], counts[1][0], counts[2][0]] = now.count_changes(before);
            }
            (Self::Short(now), Self::Short(before)) => {
                [counts[0][0], counts[1][0], counts[2][0]] = now.count_changes(before);
            }
            _ => unreachable!("{SAME_FORM}"),
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        match (self, other) {
            (Self::Sliced(ours, _), Self::Sliced(theirs, _)) => {
                ours.cells_mut().copy_from_slice(theirs.cells());
            }
            (Self::Alone(ours), Self::Alone(theirs)) => ours.restore(theirs),
            (Self::Short(ours), Self::Short(theirs)) => ours.copy_from(theirs),
            _ => unreachable!("{SAME_FORM}"),
        }
    }

    /// Takes the boards in `mask` from `other`.
    pub fn take_from(&mut self, other: &Self, mask: &Mask, backend: Backend) {
        match (self, other) {
            _ if *mask == Lanes::ZERO => {}
            (Self::Sliced(ours, _), Self::Sliced(theirs, _)) => {
                ours.take_from(theirs, mask, backend)
            }
            (ours, theirs) => ours.copy_from(theirs),
        }
    }

    /// Those of the boards in `among` that are the same in `other`.
    pub fn same_among(&self, other: &Self, among: &Mask, backend: Backend) -> Mask {
        match (self, other) {
            (Self::Sliced(ours, _), Self::Sliced(theirs, _)) => {
                ours.same_among(theirs, among, backend)
            }
            (Self::Alone(ours), Self::Alone(theirs)) if ours == theirs => *among,
            (Self::Short(ours), Self::Short(theirs)) if ours.has_cells_of(theirs) => *among,
            _ => Lanes::ZERO,
        }
    }
}

const SAME_FORM: &str = "both groups have the same form";
const NOT_STORED: &str = "a batch stores no short board";
