//! Pages at least a vector wide, each walked from west to east.
//!
//! ```text
//! for each vector's width of the page:
//!     columns = the cells above, the cells, the cells below
//!     next    = circuit(columns one byte west, columns, columns one byte east)
//! ```
//!
//! The real loop departs from that in two ways:
//!
//! 1. The loads run a vector ahead of the stores, so that a page never reads what it wrote.
//! 2. The last vector ends with the page, and so may overlap the one before.

use super::pixels::PixelLayout;
use super::row::{RowPointers, each_row};
use super::summary::Summary;
use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector, compiled_once};
use crate::kernel::strided::{StridedBytes, for_each_vector};

/// # Safety
/// The layout is one of pages, `scratch` holds two, and a page is at least a vector wide.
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
    let (end, wraps) = (width - V::BYTES, cpu.splat_byte(if array.wraps() { 255 } else { 0 }));
    for_each_vector::<V>(
        width,
        #[inline(always)]
        // SAFETY: a vector fits at `x` in each page.
        |x| unsafe {
            let last_page = cpu.read(array.row(array.rows() - 1).wrapping_add(x));
            cpu.write(scratch.wrapping_add(x), pixels.without_padding(last_page).and(wraps));
            let first_page = cpu.read(array.row(0).wrapping_add(x));
            cpu.write(scratch.wrapping_add(width + x), first_page.and(wraps));
        },
    );

    let stepper = PageStepper { cpu, end, wraps };
    // SAFETY: the scratch is filled, and the stepper leaves each old page in it.
    unsafe {
        each_row(
            cpu,
            array,
            pixels,
            scratch,
            summary,
            #[inline(always)]
            |page| stepper.step(page, circuit),
        )
    }
}

#[derive(Clone, Copy)]
struct PageStepper<V> {
    cpu: Cpu<V>,
    /// Where the last vector of a page starts.
    end: usize,
    /// All ones on a torus, else 0.
    wraps: V,
}

impl<V: Vector> PageStepper<V> {
    /// # Safety
    /// The three pages reach to the end of the last vector.
    #[inline(always)]
    unsafe fn step(&self, page: &RowPointers, circuit: &impl Circuit<V>) {
        let Self { cpu, end, wraps } = *self;
        // SAFETY: every vector starts at or before `end`.
        unsafe {
            let (mut here, last) = (self.load(page, 0), self.load(page, end));
            let (mut before, after) = (last.masked(wraps), here.masked(wraps));
            let mut x = 0;
            while x < end {
                let left = end - x;
                let ahead = if left > V::BYTES { self.load(page, x + V::BYTES) } else { last };
                self.store(page, x, [&before, &here, &ahead], circuit);
                // The last vector may overlap this one. Then it writes this one's last cell again,
                // which was stepped with the wrong neighbour, and its own western neighbour lies in
                // the middle of this one.
                before = if left < V::BYTES { here.splat_byte(cpu, left - 1) } else { here };
                (here, x) = (ahead, x + V::BYTES);
            }
            self.store(page, end, [&before, &last, &after], circuit);
        }
    }

    /// The old cells from column `x` on, each between the cells above and below it.
    ///
    /// # Safety
    /// The three pages have a vector at `x`.
    #[inline(always)]
    unsafe fn load(&self, page: &RowPointers, x: usize) -> Line<V> {
        compiled_once!(self.cpu, {
            debug_assert!(x <= self.end);
            let cpu = self.cpu;
            // SAFETY: the caller vouches for `x`.
            let bytes = unsafe {
                [
                    cpu.read(page.above.wrapping_add(x)),
                    cpu.read(page.own.wrapping_add(x)),
                    cpu.read(page.below.wrapping_add(x)),
                ]
            };
            let [north, own, south] = page.down.column(cpu, bytes);
            Line::new(north, own, south)
        })
    }

    /// Writes the next cells from column `x` on, given the vectors before and after them.
    ///
    /// # Safety
    /// As for [`PageStepper::load`].
    #[inline(always)]
    unsafe fn store(
        &self,
        page: &RowPointers,
        x: usize,
        [before, here, after]: [&Line<V>; 3],
        circuit: &impl Circuit<V>,
    ) {
        debug_assert!(x <= self.end);
        let (west, east) = (here.previous_bytes(before), here.next_bytes(after));
        let next = circuit.next(&Neighbourhood::of_columns(&west, here, &east));
        let next = self.cpu.splat_byte(page.down.real_bits()).select(next, here.middle());
        // SAFETY: the caller vouches for `x`.
        unsafe {
            self.cpu.write(page.above.wrapping_add(x), here.middle());
            self.cpu.write(page.own.wrapping_add(x), next);
        }
    }
}
