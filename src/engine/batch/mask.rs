//! Sets of the boards of a group.

use crate::base::geometry::set_bits;
use crate::kernel::simd::{Lanes, Vector};

/// Boards in a full group.
pub(super) const BOARDS: usize = 8 * size_of::<Lanes>();

/// One bit for each board. Board b is bit b % 8 of byte b / 8.
pub(super) type Mask = Lanes;

/// How many vectors of a mask hold its first `boards`. Work on a group can leave out the others.
#[inline]
pub(super) fn parts_for<V: Vector>(boards: usize) -> usize {
    boards.min(BOARDS).div_ceil(8 * V::BYTES)
}

pub(super) fn has_board(mask: &Mask, board: usize) -> bool {
    u64::from_le(mask.0[board / 64]) >> (board % 64) & 1 == 1
}

pub(super) fn set_board(mask: &mut Mask, board: usize, on: bool) {
    let (lane, bit) = (&mut mask.0[board / 64], (1u64 << (board % 64)).to_le());
    *lane = if on { *lane | bit } else { *lane & !bit };
}

pub(super) fn first_boards(count: usize) -> Mask {
    Lanes(core::array::from_fn(|lane| {
        let beyond = u64::MAX.unbounded_shl(count.saturating_sub(64 * lane) as u32);
        (!beyond).to_le()
    }))
}

pub(super) fn remove_boards(mask: &mut Mask, boards: &Mask) {
    mask.0.iter_mut().zip(boards.0).for_each(|(lane, boards)| *lane &= !boards);
}

pub(super) fn boards_in(mask: Mask) -> impl Iterator<Item = usize> {
    let in_lane =
        |(lane, bits)| set_bits(u64::from_le(bits)).map(move |bit| 64 * lane + bit as usize);
    mask.0.into_iter().enumerate().flat_map(in_lane)
}
