//! Rows at least a vector wide.
//!
//! The array is stepped in *pages* of eight rows, each walked once from west to east. The eight
//! bytes of a column become the eight bits of one, so the circuit runs once for eight vectors:
//!
//! ```text
//! for each vector's width of the page:
//!     cells   = row 0 in bit 0 | row 1 in bit 1 | ... | row 7 in bit 7
//!     columns = cells one bit up, cells, cells one bit down
//!     next    = circuit(columns one byte west, columns, columns one byte east)
//!     row i   = bit i of next, as 0 or 255
//! ```
//!
//! The real loop departs from that in three ways:
//!
//! 1. The loads run two vectors ahead of the stores: one so that a page never reads what it wrote,
//!    and one so that the circuit need not wait for them.
//! 2. Two buffers keep what is overwritten too early: each page's last row for the next page, and
//!    row 0 for the last.
//! 3. The last vector of a row ends with the row, and so may overlap the one before.

use core::mem::MaybeUninit;

use super::panel::{Divider, MAX_COLS, Panel};
use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector, opaque, prefetch};

pub(super) const PAGE: usize = 8;
const CACHE_LINE: usize = 64;
const FIRST_LEVEL_CACHE: usize = 32 << 10;

#[cfg_attr(not(small_code), repr(align(64)))]
struct RowBuffer(MaybeUninit<[u8; MAX_COLS]>);

/// # Safety
/// The panel is at least a vector wide, and at most `MAX_COLS`.
#[cfg_attr(small_code, inline(never))]
#[cfg_attr(not(small_code), inline(always))]
pub(super) unsafe fn step<V: Vector>(cpu: Cpu<V>, panel: &Panel<'_>, circuit: &impl Circuit<V>) {
    let array = panel.array();
    let (cols, rows, stride) = (array.width(), array.rows(), array.stride());
    debug_assert!((V::BYTES..=MAX_COLS).contains(&cols));
    let [above, first_row] = &mut [const { RowBuffer(MaybeUninit::uninit()) }; 2];
    let (above, first_row) =
        (above.0.as_mut_ptr().cast::<u8>(), first_row.0.as_mut_ptr().cast::<u8>());
    let end = cols - V::BYTES;
    let wraps = cpu.splat_byte(if array.wraps() { 255 } else { 0 });

    let mut slot = 0;
    while slot < cols {
        let x = slot.min(end);
        // SAFETY: a vector fits at `x` in a row, and at `slot` in a buffer.
        unsafe {
            let last_row =
                cpu.splat(0).with_bit(PAGE - 1, cpu.read(array.row(rows - 1).wrapping_add(x)));
            cpu.write(above.wrapping_add(slot), last_row.and(wraps));
            cpu.write(first_row.wrapping_add(x), cpu.read(array.row(0).wrapping_add(x)).and(wraps));
        }
        slot += V::BYTES;
    }

    let (top, dividers) = (array.row(0), panel.dividers());
    let prefetches = rows.saturating_mul(stride) > FIRST_LEVEL_CACHE;
    let mut page =
        Page { cpu, y: 0, top, rows: PAGE, stride, end, above, below: first_row, prefetches };
    while page.y < rows {
        let next_top = page.top.wrapping_add(stride.wrapping_mul(PAGE));
        page.below = if rows - page.y > PAGE { next_top } else { first_row };
        // SAFETY: the page holds only real rows, and the loop above has filled both buffers.
        unsafe {
            // A constant height unrolls the loops. On a microcontroller, small code matters more.
            if rows - page.y < PAGE || cfg!(small_code) {
                Page { rows: PAGE.min(rows - page.y), ..page }.step(wraps, dividers, circuit);
            } else {
                page.step(wraps, dividers, circuit);
            }
        }
        (page.y, page.top) = (page.y + PAGE, next_top);
    }
}

/// Up to eight rows of a panel.
struct Page<V> {
    cpu: Cpu<V>,
    y: usize,
    top: *mut u8,
    rows: usize,
    stride: usize,
    /// Where the last vector of a row starts.
    end: usize,
    /// The old row above, in bit 7. Its last vector has a slot of its own, overlapping no other.
    above: *mut u8,
    /// The old row below.
    below: *const u8,
    /// Whether to ask for the next page ahead of time.
    prefetches: bool,
}

impl<V: Vector> Page<V> {
    /// # Safety
    /// - The rows may be read and written, and `below` read, up to the vector at `end`.
    /// - `above` may be read and written up to that vector's slot.
    /// - The dividers have these rows.
    #[inline(always)]
    unsafe fn step(&self, wraps: V, dividers: Option<[Divider<'_>; 2]>, circuit: &impl Circuit<V>) {
        let (cpu, end) = (self.cpu, self.end);
        // SAFETY: every vector starts at or before `end`.
        unsafe {
            let last = self.load(end, end.next_multiple_of(V::BYTES));
            let mut here = if end == 0 { last } else { self.load(0, 0) };
            let [mut before, after] = match dividers {
                None => [last.masked(wraps), here.masked(wraps)],
                Some([west, east]) => [self.divider(west), self.divider(east)],
            };
            let mut x = 0;
            let mut ahead = if V::BYTES < end { self.load(V::BYTES, V::BYTES) } else { last };
            while x < end {
                let far = x + 2 * V::BYTES;
                let further = if far < end { self.load(far, far) } else { last };
                self.store(x, &before, &here, &ahead, circuit);
                (before, here, ahead, x) = (here, ahead, further, x + V::BYTES);
            }
            if !end.is_multiple_of(V::BYTES) {
                // The last vector overlaps the one before. That one's last cell was stepped with the
                // wrong neighbour and is now written again, and this one's western neighbour lies
                // in the middle of it.
                before = before.splat_byte(cpu, end - 1);
            }
            self.store(end, &before, &last, &after, circuit);
        }
    }

    /// The old cells from column `x` on, each between the cells above and below it.
    ///
    /// # Safety
    /// As for [`Page::step`], with `x <= end` and `slot` the first multiple of a vector from `x`.
    #[cfg_attr(small_code, inline(never))]
    #[cfg_attr(not(small_code), inline(always))]
    unsafe fn load(&self, x: usize, slot: usize) -> Line<V> {
        debug_assert!(x <= self.end && slot < MAX_COLS);
        let cpu = self.cpu;
        // SAFETY: the caller vouches for `x` and `slot`.
        unsafe {
            let (top, mut page) = (opaque(self.top.wrapping_add(x)), [cpu.splat(0); PAGE]);
            for (y, row) in page.iter_mut().enumerate().take(self.rows) {
                *row = cpu.read(top.wrapping_add(y.wrapping_mul(self.stride)));
            }
            let around =
                [cpu.read(self.above.wrapping_add(slot)), cpu.read(self.below.wrapping_add(x))];
            let columns = columns_of_page(cpu, page, self.rows, around);
            cpu.write(self.above.wrapping_add(slot), columns.middle());
            columns
        }
    }

    /// Writes the next cells from column `x` on, given the vectors before and after them.
    ///
    /// # Safety
    /// As for [`Page::step`], with `x <= end`.
    #[cfg_attr(small_code, inline(never))]
    #[cfg_attr(not(small_code), inline(always))]
    unsafe fn store(
        &self,
        x: usize,
        before: &Line<V>,
        here: &Line<V>,
        after: &Line<V>,
        circuit: &impl Circuit<V>,
    ) {
        debug_assert!(x <= self.end);
        let (west, east) = (here.previous_bytes(before), here.next_bytes(after));
        let next = circuit.next(&Neighbourhood::of_columns(&west, here, &east));
        let top = opaque(self.top.wrapping_add(x));
        let ahead = opaque(
            self.below.cast_mut().wrapping_add(self.stride).wrapping_add(x.wrapping_mul(PAGE)),
        );
        for row in 0..self.rows {
            if self.prefetches && (row * V::BYTES).is_multiple_of(CACHE_LINE) {
                prefetch(ahead.wrapping_add(row * V::BYTES));
            }
            // SAFETY: the caller vouches for `x`.
            unsafe {
                self.cpu.write(top.wrapping_add(row.wrapping_mul(self.stride)), next.has_bit(row))
            }
        }
    }

    /// The old cells of a divider beside this page, in every byte.
    ///
    /// # Safety
    /// The divider has the page's rows.
    #[cfg_attr(small_code, inline(never))]
    #[cfg_attr(not(small_code), inline(always))]
    unsafe fn divider(&self, divider: Divider<'_>) -> Line<V> {
        let cpu = self.cpu;
        // SAFETY: the caller vouches for the rows.
        let [north, own, south] = unsafe { divider.old_cells(self.y..self.y + self.rows) };
        Line::new(cpu.splat_byte(north), cpu.splat_byte(own), cpu.splat_byte(south))
    }
}

/// A vector's width of a page of up to eight `rows`, each cell between the cells above and below it.
/// The row `above` the page is bit 7 of a packed one, and the row `below` is bytes.
#[inline(always)]
pub(super) fn columns_of_page<V: Vector>(
    cpu: Cpu<V>,
    page: [V; PAGE],
    rows: usize,
    [above, below]: [V; 2],
) -> Line<V> {
    let cells = V::pack_rows(page);
    let north = cpu.splat_byte(1).select(above.shift_right(7), cells.shift_left(1));
    let south = cells.shift_right(1).and_not(cpu.splat_byte(1 << 7)).with_bit(rows - 1, below);
    Line::new(north, cells, south)
}
