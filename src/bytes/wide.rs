//! Rows at least a vector wide.
//!
//! The image is stepped in bands of eight rows, each walked once from west to east. The eight bytes
//! of a column become the eight bits of one, so the circuit runs once for eight vectors of cells:
//!
//! ```text
//! for each vector's width of the band:
//!     cells = row 0 in bit 0 | row 1 in bit 1 | ... | row 7 in bit 7
//!     sums  = cells one bit up + cells + cells one bit down
//!     next  = circuit(sums one byte west, sums, sums one byte east)
//!     row i = bit i of next, as 0 or 255
//! ```
//!
//! The loads run two vectors ahead of the stores: one so that a band never reads what it wrote, and
//! one so that the circuit need not wait for them. Two buffers keep what is overwritten too early:
//! each band's last row for the next band, and row 0 for the last.

use core::mem::MaybeUninit;

use super::{Image, seams};
use crate::circuit::{Circuit, Sum, Triple};
use crate::simd::{Cpu, Vector, opaque, prefetch};

/// The width of the two buffers, which are nearly all of the stack that a step takes.
pub(super) const MAX_COLS: usize = if cfg!(target_os = "none") { 256 } else { 16 << 10 };
const BAND: usize = 8;
const CACHE_LINE: usize = 64;

#[repr(align(64))]
struct Buffer(MaybeUninit<[u8; MAX_COLS]>);

/// What lies west and east of a strip.
#[derive(Clone, Copy)]
pub(super) enum Sides {
    /// What its edges say: the strip is the whole image.
    Edges,
    /// The top bytes of two seams, or null for dead cells.
    Seams { west: *const u8, east: *const u8 },
}

/// # Safety
/// `V::BYTES <= image.cols <= MAX_COLS`, and any seam has the image's rows and stride.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    image: &Image<'_>,
    sides: Sides,
    circuit: &(impl Circuit<V> + ?Sized),
) {
    let &Image { cols, rows, stride, edges, .. } = image;
    let mut buffers = [const { Buffer(MaybeUninit::uninit()) }; 2];
    let [above, first_row] = buffers.each_mut().map(|buffer| buffer.0.as_mut_ptr().cast::<u8>());
    let (end, zero) = (cols - V::BYTES, cpu.splat(0));
    let wraps = cpu.splat_byte(if edges.wraps() { 255 } else { 0 });

    // SAFETY: each vector starts at or before `end` in a row, and within `MAX_COLS` in a buffer.
    // The first loop fills all that the bands read of the buffers. Bands hold only real rows.
    unsafe {
        let mut slot = 0;
        while slot < cols {
            let x = slot.min(end);
            let last_row = zero.with_bit(BAND - 1, cpu.read(image.row(rows - 1).add(x)));
            cpu.write(above.add(slot), last_row.and(wraps));
            cpu.write(first_row.add(x), cpu.read(image.row(0).add(x)).and(wraps));
            slot += V::BYTES;
        }

        let mut band =
            Band { cpu, y: 0, top: image.first, rows: BAND, stride, above, below: first_row };
        while band.y < rows {
            let next_top = band.top.wrapping_add(stride.wrapping_mul(BAND));
            band.below = if rows - band.y > BAND { next_top } else { first_row };
            // A constant height unrolls the loops. A microcontroller would rather have less code.
            if rows - band.y < BAND || cfg!(target_os = "none") {
                Band { rows: BAND.min(rows - band.y), ..band }.step(end, wraps, sides, circuit);
            } else {
                band.step(end, wraps, sides, circuit);
            }
            (band.y, band.top) = (band.y + BAND, next_top);
        }
    }
}

/// Up to eight rows. Its methods are safe to call if those rows and `below` may be read and written
/// up to the last vector, at `end`, and `above` up to that vector's slot.
struct Band<V> {
    cpu: Cpu<V>,
    y: usize,
    top: *mut u8,
    rows: usize,
    stride: usize,
    /// The old row above, in bit 7. Its last vector has a slot of its own, overlapping no other.
    above: *mut u8,
    /// The old row below.
    below: *const u8,
}

impl<V: Vector> Band<V> {
    #[inline(always)]
    unsafe fn step(
        &self,
        end: usize,
        wraps: V,
        sides: Sides,
        circuit: &(impl Circuit<V> + ?Sized),
    ) {
        let cpu = self.cpu;
        let wrapped = |sum: Sum<V>| Sum { ones: sum.ones.and(wraps), twos: sum.twos.and(wraps) };
        // SAFETY: every vector starts at or before `end`.
        unsafe {
            let last = self.load(end, end.next_multiple_of(V::BYTES));
            let mut here = if end == 0 { last } else { self.load(0, 0) };
            let [mut before, after] = match sides {
                Sides::Edges => [wrapped(last.sum), wrapped(here.sum)],
                Sides::Seams { west, east } => [self.seam(west), self.seam(east)],
            };
            let mut x = 0;
            let mut ahead = if V::BYTES < end { self.load(V::BYTES, V::BYTES) } else { last };
            while x < end {
                let far = x + 2 * V::BYTES;
                let further = if far < end { self.load(far, far) } else { last };
                self.store(x, before, here, ahead.sum, circuit);
                (before, here, ahead, x) = (here.sum, ahead, further, x + V::BYTES);
            }
            if !end.is_multiple_of(V::BYTES) {
                // The last vector overlaps the one before. It mends that one's last cell, which saw
                // the wrong neighbour, and finds its own neighbour in the middle of it.
                let ones = cpu.splat_byte_of(before.ones, end - 1);
                before = Sum { ones, twos: cpu.splat_byte_of(before.twos, end - 1) };
            }
            self.store(end, before, last, after, circuit);
        }
    }

    /// The old cells from column `x` on, each between the cells above and below it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    unsafe fn load(&self, x: usize, slot: usize) -> Triple<V> {
        let cpu = self.cpu;
        let (low_bit, high_bit) = (cpu.splat_byte(1), cpu.splat_byte(1 << 7));
        let mut rows = [cpu.splat(0); BAND];
        // SAFETY: the caller vouches for `x` and `slot`.
        unsafe {
            let top = opaque(self.top.add(x));
            for (y, row) in rows.iter_mut().enumerate().take(self.rows) {
                *row = cpu.read(top.add(y * self.stride));
            }
            let cells = V::pack_rows(rows);
            let above = cpu.read(self.above.add(slot));
            cpu.write(self.above.add(slot), cells);
            let north = low_bit.select(above.shift_right(7), cells.shift_left(1));
            let south = cells.shift_right(1).and_not(high_bit);
            Triple::new(north, cells, south.with_bit(self.rows - 1, cpu.read(self.below.add(x))))
        }
    }

    /// Writes the next cells from column `x` on, given the vectors before and after them.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    unsafe fn store(
        &self,
        x: usize,
        before: Sum<V>,
        here: Triple<V>,
        after: Sum<V>,
        circuit: &(impl Circuit<V> + ?Sized),
    ) {
        let Sum { ones, twos } = here.sum;
        let west =
            Sum { ones: ones.previous_bytes(before.ones), twos: twos.previous_bytes(before.twos) };
        let east = Sum { ones: ones.next_bytes(after.ones), twos: twos.next_bytes(after.twos) };
        let next = circuit.next(west, here, east);
        let top = opaque(self.top.wrapping_add(x));
        let ahead = opaque(self.below.cast_mut().wrapping_add(self.stride).wrapping_add(x * BAND));
        for row in 0..self.rows {
            if (row * V::BYTES).is_multiple_of(CACHE_LINE) {
                prefetch(ahead.wrapping_add(row * V::BYTES));
            }
            // SAFETY: the caller vouches for `x`.
            unsafe { self.cpu.write(top.add(row * self.stride), next.has_bit(row)) }
        }
    }

    /// The sums of a seam beside this band.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    unsafe fn seam(&self, top: *const u8) -> Sum<V> {
        // SAFETY: the seam has the band's rows.
        let Sum { ones, twos } =
            unsafe { seams::sums(top, self.stride, self.y..self.y + self.rows) };
        Sum { ones: self.cpu.splat_byte(ones), twos: self.cpu.splat_byte(twos) }
    }
}
