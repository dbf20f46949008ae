//! From top to bottom, a row or a page at a time. Below, a *row* is either.
//!
//! The scratch keeps what is overwritten too early: its first half holds the old row above the
//! current one, and its second half the old first row, which the last row needs.

use core::slice;

use super::pixels::PixelLayout;
use super::summary::Summary;
use crate::kernel::simd::{Cpu, Vector};
use crate::kernel::strided::StridedBytes;

pub(super) struct RowPointers {
    pub own: *mut u8,
    /// The old row above, which a step replaces with the old cells of this one.
    pub above: *mut u8,
    /// The old row below.
    pub below: *const u8,
    /// With the padding at the end of the row.
    pub across: PixelLayout,
    /// With the padding at the bottom of the page.
    pub down: PixelLayout,
}

/// # Safety
/// `scratch` holds the row above the first and the row below the last, and `step` leaves each old
/// row in its `above`.
#[inline(always)]
pub(super) unsafe fn each_row<V: Vector>(
    cpu: Cpu<V>,
    array: &StridedBytes<'_>,
    pixels: PixelLayout,
    scratch: *mut u8,
    mut summary: Option<&mut Summary>,
    step: impl Fn(&RowPointers),
) {
    let (width, rows) = (array.width(), array.rows());
    for y in 0..rows {
        let (below, down) = if y + 1 < rows {
            (array.row(y + 1), pixels.unpadded())
        } else {
            (scratch.wrapping_add(width), pixels.down())
        };
        let row =
            RowPointers { own: array.row(y), above: scratch, below, across: pixels.across(), down };
        step(&row);
        if let Some(summary) = &mut summary {
            // SAFETY: both are rows.
            let [old, new] = unsafe {
                [slice::from_raw_parts(row.above, width), slice::from_raw_parts(row.own, width)]
            };
            summary.add(cpu, y * width, old, new, [down.real_bits(), row.across.real_bits()]);
        }
    }
}
