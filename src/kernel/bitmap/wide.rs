//! Rows or pages at least a vector wide, each walked from west to east. Below, a *row* is either.
//!
//! ```text
//! for each vector's width of the row:
//!     columns = the cells above, the cells, the cells below
//!     next    = circuit(columns one pixel west, columns, columns one pixel east)
//! ```
//!
//! The real loop departs from that in two ways:
//!
//! 1. The loads run a vector ahead of the stores, so that a row never reads what it wrote.
//! 2. The last vector ends with the row, and so may overlap the one before. The first column is
//!    put in place of its padding, to be the last column's neighbour.

use super::pixels::PixelLayout;
use super::row::{RowPointers, each_row};
use super::summary::Summary;
use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector, compiled_once};
use crate::kernel::strided::StridedBytes;

/// # Safety
/// `scratch` holds two rows, and a row is at least a vector wide.
#[inline(always)]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    array: &StridedBytes<'_>,
    pixels: PixelLayout,
    scratch: *mut u8,
    circuit: &impl Circuit<V>,
    summary: Option<&mut Summary>,
) {
    let width = array.width();
    debug_assert!(width >= V::BYTES);
    let (end, wraps) = (width - V::BYTES, cpu.splat_byte(if array.wraps() { 255 } else { 0 }));
    let mut start = 0;
    while start < width {
        let x = start.min(end);
        // SAFETY: a vector fits at `x` in each row.
        unsafe {
            let last_row = cpu.read(array.row(array.rows() - 1).wrapping_add(x));
            cpu.write(scratch.wrapping_add(x), pixels.down().without_padding(last_row).and(wraps));
            cpu.write(
                scratch.wrapping_add(width + x),
                cpu.read(array.row(0).wrapping_add(x)).and(wraps),
            );
        }
        start += V::BYTES;
    }

    let real = cpu.splat_byte(255).next_bytes(cpu.splat_byte(pixels.across().real_bits()));
    let stepper = RowStepper { cpu, end, real, wraps };
    // SAFETY: the scratch is filled, and the stepper leaves each old row in it.
    unsafe {
        each_row(
            cpu,
            array,
            pixels,
            scratch,
            summary,
            #[inline(always)]
            |row| stepper.step(row, circuit),
        )
    }
}

#[derive(Clone, Copy)]
struct RowStepper<V> {
    cpu: Cpu<V>,
    /// Where the last vector of a row starts.
    end: usize,
    /// The bits of that vector that are not beyond the last column.
    real: V,
    /// All ones on a torus, else 0.
    wraps: V,
}

impl<V: Vector> RowStepper<V> {
    /// # Safety
    /// The three rows reach to the end of the last vector.
    #[inline(always)]
    unsafe fn step(&self, row: &RowPointers, circuit: &impl Circuit<V>) {
        let (Self { cpu, end, real, wraps }, across) = (*self, row.across);
        // SAFETY: every vector starts at or before `end`.
        unsafe {
            let (mut here, last) = (self.load(row, 0), self.load(row, end));
            let after = here.splat_byte(cpu, 0).masked(wraps);
            let mut before = last.splat_byte(cpu, V::BYTES - 1).masked(wraps);
            before = before.rearrange(
                &before,
                #[inline(always)]
                |bytes, _| across.without_padding(bytes),
            );
            let last = last.rearrange(
                &after,
                #[inline(always)]
                |last, first| real.select(last, across.as_padding(first)),
            );

            let mut x = 0;
            while x < end {
                let left = end - x;
                let ahead = if left > V::BYTES { self.load(row, x + V::BYTES) } else { last };
                self.store(row, x, [&before, &here, &ahead], None, circuit);
                // The last vector may overlap this one. Then it writes this one's last cell again,
                // which was stepped with the wrong neighbour, and its own western neighbour lies in
                // the middle of this one.
                before = if left < V::BYTES { here.splat_byte(cpu, left - 1) } else { here };
                (here, x) = (ahead, x + V::BYTES);
            }
            self.store(row, end, [&before, &last, &after], Some(real), circuit);
        }
    }

    /// The old cells from byte `x` on, each between the cells above and below it.
    ///
    /// # Safety
    /// The three rows have a vector at `x`.
    #[inline(always)]
    unsafe fn load(&self, row: &RowPointers, x: usize) -> Line<V> {
        compiled_once!(self.cpu, {
            debug_assert!(x <= self.end);
            let cpu = self.cpu;
            // SAFETY: the caller vouches for `x`.
            let bytes = unsafe {
                [
                    cpu.read(row.above.wrapping_add(x)),
                    cpu.read(row.own.wrapping_add(x)),
                    cpu.read(row.below.wrapping_add(x)),
                ]
            };
            let [north, own, south] = row.down.column(cpu, bytes);
            Line::new(north, own, south)
        })
    }

    /// Writes the next cells from byte `x` on, but only the `real` bits of a last vector.
    ///
    /// # Safety
    /// As for [`RowStepper::load`].
    #[inline(always)]
    unsafe fn store(
        &self,
        row: &RowPointers,
        x: usize,
        lines: [&Line<V>; 3],
        real: Option<V>,
        circuit: &impl Circuit<V>,
    ) {
        debug_assert!(x <= self.end);
        let (cpu, here) = (self.cpu, lines[1]);
        let [west, east] = row.across.columns_beside(cpu, lines);
        let mut next = circuit.next(&Neighbourhood::of_columns(&west, here, &east));
        // SAFETY: the caller vouches for `x`.
        unsafe {
            if row.down.is_paged() {
                next = cpu.splat_byte(row.down.real_bits()).select(next, here.middle());
            } else if let Some(real) = real {
                next = real.select(next, cpu.splat_byte(*row.own.wrapping_add(x + V::BYTES - 1)));
            }
            cpu.write(row.above.wrapping_add(x), here.middle());
            cpu.write(row.own.wrapping_add(x), next);
        }
    }
}
