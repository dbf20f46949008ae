//! Rows at least a vector wide.
//!
//! The image is stepped in bands of a few rows, each walked once from west to east:
//!
//! ```text
//! for each column of vectors:
//!     load the band's rows, and the rows above and below it
//!     sums       = above + self + below                       for each row
//!     neighbours = sums one byte west + above + below + sums one byte east
//!     store the next cells
//! ```
//!
//! The loads run a column ahead of the stores, so a band never reads what it wrote. The next band,
//! though, needs the old state of this one's last row. Instead of a buffer, which would bound the
//! width, that row is left *pending*: each byte holds the old cell in bit 0 and the new one in
//! bit 1, until the next band *settles* it to 0 or 255 in passing. Row 0 stays pending to the end,
//! when the last row wraps round to it.

use super::transition::{THREE, Transition};
use super::{Edges, Image};
use crate::simd::{Cpu, Vector, prefetch};

/// Rows in a band. A microcontroller would rather have the smaller code.
const BAND: usize = if cfg!(target_os = "none") { 1 } else { 4 };

/// A row next to a band, and the bits of its bytes that tell the old cells.
#[derive(Clone, Copy)]
struct Border {
    row: *mut u8,
    old_bits: u8,
}

const UNTOUCHED: u8 = 0xff;
const PENDING: u8 = 1;
const DEAD: u8 = 0;

/// # Safety
/// `image.cols >= V::BYTES`.
#[inline(always)]
pub(super) unsafe fn step<V: Vector>(cpu: Cpu<V>, image: &Image<'_>, rule: &impl Transition) {
    let last = image.rows - 1;
    let border = |y, old_bits| Border { row: image.row(y), old_bits };
    let beyond = |y, old_bits| border(y, if image.edges == Edges::Torus { old_bits } else { DEAD });

    let mut y = 0;
    while y <= last {
        // SAFETY: rows `y - 1` to `y + BAND` exist in the first branch, and all three rows named
        // in the second. The caller vouches for their width.
        unsafe {
            if BAND > 1 && y > 0 && y + BAND <= last {
                let (above, below) = (border(y - 1, PENDING), border(y + BAND, UNTOUCHED));
                Band::<V, _, BAND> { cpu, image, rule, y, above, below }.step();
                y += BAND;
            } else {
                let above = if y == 0 { beyond(last, UNTOUCHED) } else { border(y - 1, PENDING) };
                let below = match y {
                    _ if y < last => border(y + 1, UNTOUCHED),
                    0 => beyond(0, UNTOUCHED),
                    _ => beyond(0, PENDING),
                };
                Band::<V, _, 1> { cpu, image, rule, y, above, below }.step();
                y += 1;
            }
        }
    }
    for y in core::iter::once(0).chain((last > 0).then_some(last)) {
        // SAFETY: the row exists, and the caller vouches for its width.
        unsafe { settle_row(cpu, image.row(y), image.cols) }
    }
}

#[inline(always)]
fn settled<V: Vector>(cpu: Cpu<V>, pending: V) -> V {
    pending.or(cpu.splat_byte(1)).is_in(&THREE)
}

/// # Safety
/// `row` holds `cols >= V::BYTES` bytes.
#[inline(always)]
unsafe fn settle_row<V: Vector>(cpu: Cpu<V>, row: *mut u8, cols: usize) {
    let end = cols - V::BYTES;
    // SAFETY: every vector starts at or before `end`.
    unsafe {
        let last = cpu.read(row.add(end));
        let mut x = 0;
        while x < end {
            cpu.write(row.add(x), settled(cpu, cpu.read(row.add(x))));
            x += V::BYTES;
        }
        cpu.write(row.add(end), settled(cpu, last));
    }
}

/// `N` rows from row `y` down.
struct Band<'a, V, T, const N: usize> {
    cpu: Cpu<V>,
    image: &'a Image<'a>,
    rule: &'a T,
    y: usize,
    above: Border,
    below: Border,
}

/// The old cells of one vector's width of a band.
#[derive(Clone, Copy)]
struct Column<V, const N: usize> {
    /// The row above, as it is in memory.
    above: V,
    /// Each cell as 0 or 1.
    alive: [V; N],
    /// The sum of the cells above and below each.
    flanks: [V; N],
    /// The sum of all three.
    sums: [V; N],
}

impl<V: Vector, T: Transition, const N: usize> Band<'_, V, T, N> {
    /// # Safety
    /// The band's rows and borders exist and are at least a vector wide.
    #[inline(always)]
    unsafe fn step(&self) {
        let end = self.image.cols - V::BYTES;
        // SAFETY: every column starts at or before `end`.
        unsafe {
            let mut here = self.load(0);
            let east_edge = self.across_edge(here.sums);
            if end == 0 {
                return self.store(
                    0,
                    &here,
                    previous(here.sums, east_edge),
                    next(here.sums, east_edge),
                );
            }
            let mut west = previous(here.sums, self.across_edge(self.load(end).sums));
            let mut x = 0;
            while x + V::BYTES <= end {
                self.prefetch(x);
                let ahead = self.load(x + V::BYTES);
                self.store(x, &here, west, next(here.sums, ahead.sums));
                west = previous(ahead.sums, here.sums);
                here = ahead;
                x += V::BYTES;
            }
            self.prefetch(x);
            if x < end {
                // The last column overlaps this one, so both are read before either is written.
                let east = self.load(x + 1).sums;
                let (last_west, last) = (self.load(end - 1).sums, self.load(end));
                self.store(x, &here, west, east);
                (west, here) = (last_west, last);
            }
            self.store(end, &here, west, next(here.sums, east_edge));
        }
    }

    /// What the far side of the image shows across its edge.
    #[inline(always)]
    fn across_edge(&self, sums: [V; N]) -> [V; N] {
        if self.image.edges == Edges::Torus { sums } else { [self.cpu.splat(0); N] }
    }

    /// Asks for the rows that the next band will be the first to read.
    #[inline(always)]
    fn prefetch(&self, x: usize) {
        for i in 1..=N {
            prefetch(
                self.below.row.wrapping_add(self.image.stride.wrapping_mul(i).wrapping_add(x)),
            );
        }
    }

    /// # Safety
    /// As for `step`, and a vector at `x` lies within a row.
    #[inline(always)]
    unsafe fn load(&self, x: usize) -> Column<V, N> {
        let cpu = self.cpu;
        // SAFETY: the caller vouches for the rows and for `x`.
        let (above, below) =
            unsafe { (cpu.read(self.above.row.add(x)), cpu.read(self.below.row.add(x))) };
        let mut column = Column { above, alive: [above; N], flanks: [above; N], sums: [above; N] };
        for i in 0..N {
            // SAFETY: as above.
            column.alive[i] = unsafe { cpu.read(self.image.row(self.y + i).add(x)) }.nonzero();
        }
        let above = above.and(cpu.splat_byte(self.above.old_bits)).nonzero();
        let below = below.and(cpu.splat_byte(self.below.old_bits)).nonzero();
        for i in 0..N {
            let north = if i > 0 { column.alive[i - 1] } else { above };
            let south = if i + 1 < N { column.alive[i + 1] } else { below };
            column.flanks[i] = north.add(south);
            column.sums[i] = column.flanks[i].add(column.alive[i]);
        }
        column
    }

    /// Writes the next cells of `column`, given the sums to the `west` and `east` of each.
    ///
    /// # Safety
    /// As for `load`.
    #[inline(always)]
    unsafe fn store(&self, x: usize, column: &Column<V, N>, west: [V; N], east: [V; N]) {
        let cpu = self.cpu;
        if self.y > 1 {
            // SAFETY: the caller vouches for the rows and for `x`.
            unsafe { cpu.write(self.above.row.add(x), settled(cpu, column.above)) }
        }
        for i in 0..N {
            let neighbours = west[i].add(column.flanks[i]).add(east[i]);
            let mut cells = self.rule.next(column.alive[i], neighbours);
            if i == N - 1 {
                cells = column.alive[i].xor_and(cells, cpu.splat_byte(2));
            }
            // SAFETY: as above.
            unsafe { cpu.write(self.image.row(self.y + i).add(x), cells) }
        }
    }
}

#[inline(always)]
fn previous<V: Vector, const N: usize>(mut rows: [V; N], before: [V; N]) -> [V; N] {
    for i in 0..N {
        rows[i] = rows[i].previous_bytes(before[i]);
    }
    rows
}

#[inline(always)]
fn next<V: Vector, const N: usize>(mut rows: [V; N], after: [V; N]) -> [V; N] {
    for i in 0..N {
        rows[i] = rows[i].next_bytes(after[i]);
    }
    rows
}
