//! Rows narrower than a vector.
//!
//! A batch of rows is copied, with the row above and the row below, to a buffer without padding.
//! There a vector spans several rows, and a cell's neighbours lie at fixed distances from it. Only
//! the first and last columns differ: a mask sends them to the other end of their row. Each cell
//! is first turned into a *code*, whose low three bits are the cells above, itself and below.

use core::ptr::copy_nonoverlapping;

use super::Image;
use crate::circuit::{Circuit, Sum, Triple};
use crate::simd::{Cpu, Vector};

/// Bytes in the widest vector.
const WIDEST: usize = if cfg!(x86_simd) { 64 } else { 16 };
/// Cells in a batch, at most.
const BATCH: usize = if cfg!(target_os = "none") { 96 } else { 1536 };
/// Room on either side of a batch for a border row and for vectors that overshoot.
const MARGIN: usize = 3 * WIDEST;

#[repr(align(64))]
struct Buffer([u8; MARGIN + BATCH + MARGIN]);

/// # Safety
/// `image.cols < V::BYTES`.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    image: &Image<'_>,
    circuit: &(impl Circuit<V> + ?Sized),
) {
    const { assert!(V::BYTES <= WIDEST) };
    let Image { cols, rows, .. } = *image;
    let wraps = image.edges.wraps();

    // Byte i is 255 if it is in the first column. Read one byte on, it marks the last column.
    let mut row_starts = [0u8; 2 * WIDEST + 1];
    row_starts.iter_mut().step_by(cols.max(1)).for_each(|start| *start = 255);
    let drift = V::BYTES.checked_rem(cols).unwrap_or(0);
    let wrap_mask = cpu.splat_byte(if wraps { 255 } else { 0 });

    let [mut old, mut codes] = [const { Buffer([0; _]) }; 2];
    let mut first_row = [0u8; WIDEST];
    // SAFETY: a batch is at most `BATCH` bytes, and nothing reaches further from it than two rows
    // and a vector, which is less than `MARGIN`. `phase < cols`, so `row_starts` holds a vector at
    // `phase + 1`. Only rows below `rows` are touched.
    unsafe {
        let (old, codes) = (old.0.as_mut_ptr().add(MARGIN), codes.0.as_mut_ptr().add(MARGIN));
        if wraps {
            copy_nonoverlapping(image.row(0), first_row.as_mut_ptr(), cols);
            copy_nonoverlapping(image.row(rows - 1), old.sub(cols), cols);
        }
        let mut y = 0;
        while y < rows {
            let batch = BATCH.checked_div(cols).unwrap_or(1).min(rows - y);
            let len = batch * cols;
            copy_rows(image.row(y), image.stride, old, cols, cols, batch);
            let below = if y + batch < rows { image.row(y + batch) } else { first_row.as_ptr() };
            copy_nonoverlapping(below, old.add(len), cols);

            let mut i = 0;
            while i < len {
                let mut code = cpu.splat(0);
                for (bit, row) in [old.sub(cols), old, old.add(cols)].into_iter().enumerate() {
                    code = code.with_bit(bit, cpu.read(row.add(i)));
                }
                cpu.write(codes.add(i), code);
                i += V::BYTES;
            }
            // The batch's last row is the next one's row above.
            copy_nonoverlapping(old.add(len - cols), old.sub(cols), cols);

            let (mut i, mut phase) = (0, 0);
            while i < len {
                let (code, starts) = (codes.add(i), row_starts.as_ptr().add(phase));
                let far_west = cpu.read(code.add(cols - 1)).and(wrap_mask);
                let far_east = cpu.read(code.sub(cols - 1)).and(wrap_mask);
                let west = cpu.read(starts).select(far_west, cpu.read(code.sub(1)));
                let east = cpu.read(starts.add(1)).select(far_east, cpu.read(code.add(1)));
                // Bits 0, 1 and 2 now hold the sums along the three rows.
                let rows = Triple::new(west, cpu.read(code), east);
                let Sum { ones, twos } = rows.sum;
                let above = Sum { ones: ones.shift_left(1), twos: twos.shift_left(1) };
                let below = Sum { ones: ones.shift_right(1), twos: twos.shift_right(1) };
                cpu.write(old.add(i), circuit.next(above, rows, below).has_bit(1));
                i += V::BYTES;
                phase += drift;
                if phase >= cols {
                    phase -= cols;
                }
            }
            copy_rows(old, cols, image.row(y), image.stride, cols, batch);
            y += batch;
        }
    }
}

/// # Safety
/// `rows` rows of `cols` bytes may be read at `from` and written at `to`, and do not overlap.
unsafe fn copy_rows(
    from: *const u8,
    from_stride: usize,
    to: *mut u8,
    to_stride: usize,
    cols: usize,
    rows: usize,
) {
    let (cols, rows) = if from_stride == to_stride { (cols * rows, 1) } else { (cols, rows) };
    for y in 0..rows {
        // SAFETY: the caller vouches for the rows, which touch if the strides are equal.
        unsafe { copy_nonoverlapping(from.add(y * from_stride), to.add(y * to_stride), cols) }
    }
}
