//! Rows narrower than a vector, as one stream.
//!
//! A *chunk* of rows is copied, with the row above and the row below, to a buffer without padding.
//! There a vector spans several rows, and a byte's neighbours lie at fixed distances from it. Only
//! the first and last columns differ: a mask sends them to the other end of their row.

use core::mem::MaybeUninit;
use core::ptr::copy_nonoverlapping;

use super::StridedBytes;
use crate::kernel::simd::{Cpu, Vector};

/// Bytes in the widest vector that steps an array.
pub(crate) const WIDEST: usize = match (cfg!(backend = "sse2"), cfg!(small_code)) {
    (true, _) => 64,
    (false, false) => 16,
    (false, true) => 4,
};
/// Room on either side of a chunk: for a border row, for the far end of a row beyond that, and
/// for a vector that overshoots.
const MARGIN: usize = 3 * WIDEST;

/// Room for a chunk of `LEN` bytes and its margins.
#[repr(C)]
#[cfg_attr(not(small_code), repr(align(64)))]
pub(crate) struct Buffer<const LEN: usize>(MaybeUninit<([u8; MARGIN], [u8; LEN], [u8; MARGIN])>);

impl<const LEN: usize> Buffer<LEN> {
    pub const NEW: Self = Self(MaybeUninit::uninit());

    /// The start of the chunk, for a caller that writes each byte before it reads it.
    #[inline]
    pub fn uncleared(&mut self) -> *mut u8 {
        self.0.as_mut_ptr().cast::<u8>().wrapping_add(MARGIN)
    }

    /// The start of `len` bytes of 0, or of `LEN` if that is less, with a margin of 0 either side.
    #[inline]
    pub fn clear(&mut self, len: usize) -> *mut u8 {
        let start = self.uncleared();
        // SAFETY: it stays within the buffer.
        unsafe { start.sub(MARGIN).write_bytes(0, len.min(LEN) + 2 * MARGIN) };
        start
    }
}

/// Copies the array to `stage`, up to `max_rows` rows at a time. `step` is given the first row's
/// number and the count of rows, and returns where it has put their next state.
///
/// # Safety
/// - `array.width() < WIDEST` and `max_rows > 0`.
/// - `stage` comes from [`Buffer::clear`], with room for `max_rows` rows or the whole array.
/// - `step` writes nothing before `stage`, and what it returns holds those rows without padding.
#[inline(always)]
pub(crate) unsafe fn in_chunks(
    array: &StridedBytes<'_>,
    max_rows: usize,
    stage: *mut u8,
    mut step: impl FnMut(usize, usize) -> *const u8,
) {
    let (width, rows, stride) = (array.width(), array.rows(), array.stride());
    debug_assert!(width < WIDEST && max_rows > 0);
    let mut beyond_last = [0u8; WIDEST];
    // SAFETY: the rows above and below a chunk fit in the margins, and all other rows are the
    // array's own.
    unsafe {
        if array.wraps() {
            copy_nonoverlapping(array.row(0), beyond_last.as_mut_ptr(), width);
            copy_nonoverlapping(array.row(rows - 1), stage.sub(width), width);
        }
        let mut y = 0;
        while y < rows {
            let count = max_rows.min(rows - y);
            let below = if y + count < rows { array.row(y + count) } else { beyond_last.as_ptr() };
            copy_rows(array.row(y), stride, stage, width, width, count);
            copy_nonoverlapping(below, stage.add(count * width), width);
            let next = step(y, count);
            if y + count < rows {
                copy_nonoverlapping(array.row(y + count - 1), stage.sub(width), width);
            }
            copy_rows(next, width, array.row(y), stride, width, count);
            y += count;
        }
    }
}

/// # Safety
/// `rows` rows of `width` bytes may be read at `from` and written at `to`, and do not overlap.
unsafe fn copy_rows(
    from: *const u8,
    from_stride: usize,
    to: *mut u8,
    to_stride: usize,
    width: usize,
    rows: usize,
) {
    debug_assert!(from_stride == width || to_stride == width);
    let (width, rows) = if from_stride == to_stride { (width * rows, 1) } else { (width, rows) };
    for y in 0..rows {
        // SAFETY: the caller vouches for the rows, which touch if the strides are equal.
        unsafe { copy_nonoverlapping(from.add(y * from_stride), to.add(y * to_stride), width) }
    }
}

/// Which bytes of a stream are in the first and the last column.
pub(crate) struct RowEnds {
    /// 255 at each multiple of the width. Read one byte on, it marks the last column.
    starts: [u8; 2 * WIDEST],
    width: usize,
    /// How far a row's start moves from one vector to the next.
    drift: usize,
    /// The column in which the next vector starts.
    phase: usize,
}

impl RowEnds {
    /// For rows narrower than `WIDEST`.
    #[inline(always)]
    pub fn new<V: Vector>(width: usize) -> Self {
        const { assert!(V::BYTES <= WIDEST || cfg!(small_code)) };
        debug_assert!((1..WIDEST).contains(&width));
        let mut starts = [0; 2 * WIDEST];
        let mut x = 0;
        while let Some(start) = starts.get_mut(x) {
            *start = 255;
            x += width;
        }
        Self { starts, width, drift: V::BYTES.checked_rem(width).unwrap_or(0), phase: 0 }
    }

    /// Goes back to the start of a row.
    #[inline]
    pub fn rewind(&mut self) {
        self.phase = 0;
    }

    /// The masks of the first and the last column in the next vector.
    ///
    /// # Safety
    /// `V` is the one given to `new`, and is no wider than `WIDEST`.
    #[inline]
    pub unsafe fn next<V: Vector>(&mut self, cpu: Cpu<V>) -> [V; 2] {
        debug_assert!(self.phase + 1 + V::BYTES <= self.starts.len());
        let at = self.starts.as_ptr().wrapping_add(self.phase);
        self.phase += self.drift;
        if self.phase >= self.width {
            self.phase -= self.width;
        }
        // SAFETY: the phase is less than the width, so a vector fits one byte after it.
        unsafe { [cpu.read(at), cpu.read(at.add(1))] }
    }
}
