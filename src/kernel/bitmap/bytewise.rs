//! A byte at a time: for a microcontroller's code and stack, and for pages narrower than a vector.
//!
//! A byte and the bytes above and below it share one integer, so the whole state of the walk is
//! three integers. Below, a *row* is a row or a page.

use super::pixels::PixelLayout;
use super::row::{RowPointers, each_row};
use super::summary::Summary;
use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector};
use crate::kernel::strided::StridedBytes;

/// # Safety
/// `scratch` holds two rows.
#[inline(always)]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    array: &StridedBytes<'_>,
    pixels: PixelLayout,
    scratch: *mut u8,
    circuit: &impl Circuit<V>,
    summary: Option<&mut Summary>,
) {
    let (width, wraps) = (array.width(), if array.wraps() { 255 } else { 0 });
    for x in 0..width {
        // SAFETY: all the rows are that wide.
        unsafe {
            let last_row = cpu.splat((*array.row(array.rows() - 1).add(x)).into());
            *scratch.add(x) = cpu.low_byte(pixels.down().without_padding(last_row)) & wraps;
            *scratch.add(width + x) = *array.row(0).add(x) & wraps;
        }
    }
    // SAFETY: the scratch is filled, and `step_row` leaves each old row in it.
    unsafe {
        each_row(
            cpu,
            array,
            pixels,
            scratch,
            summary,
            #[inline(always)]
            |row| step_row(cpu, row, width, wraps, circuit),
        )
    }
}

/// # Safety
/// The three rows are `width` bytes long, which is not 0.
#[inline(always)]
unsafe fn step_row<V: Vector>(
    cpu: Cpu<V>,
    row: &RowPointers,
    width: usize,
    wraps: u8,
    circuit: &impl Circuit<V>,
) {
    // SAFETY: every byte is before `width`.
    unsafe {
        let mut here = load(cpu, row, 0);
        let beyond = here.and(cpu.splat_byte(wraps));
        let mut before =
            row.across.without_padding(load(cpu, row, width - 1)).and(cpu.splat_byte(wraps));
        for x in 0..width {
            let (after, across) = if x + 1 < width {
                (load(cpu, row, x + 1), row.across.unpadded())
            } else {
                (beyond, row.across)
            };
            let next = next_byte(cpu, across, [before, here, after], circuit);
            let (old, real) = (*row.own.add(x), across.real_bits() & row.down.real_bits());
            *row.above.add(x) = old;
            *row.own.add(x) = next & real | old & !real;
            (before, here) = (here, after);
        }
    }
}

/// The cells below those of byte `x`, its own and those above, in the lowest three bytes.
///
/// # Safety
/// The three rows have that byte.
#[inline(always)]
unsafe fn load<V: Vector>(cpu: Cpu<V>, row: &RowPointers, x: usize) -> V {
    // SAFETY: the caller vouches for `x`.
    let byte = |row: *const u8| cpu.splat(unsafe { *row.add(x) }.into());
    let [north, own, south] =
        row.down.column(cpu, [byte(row.above), byte(row.own), byte(row.below)]);
    let low = cpu.splat(0xff);
    north.and(low).shift_left(16).or(own.shift_left(8)).or(south.and(low))
}

#[inline(always)]
fn next_byte<V: Vector>(
    cpu: Cpu<V>,
    across: PixelLayout,
    [before, here, after]: [V; 3],
    circuit: &impl Circuit<V>,
) -> u8 {
    let rows = if across.is_paged() {
        Line::new(before, here, after)
    } else {
        Line::new(across.previous(cpu, here, before), here, across.next(cpu, here, after))
    };
    let row = |byte: u32| rows.rearrange(&rows, |bytes, _| bytes.shift_right(8 * byte));
    cpu.low_byte(circuit.next(&Neighbourhood::of_rows(&row(2), &row(1), &rows)))
}
