//! Rows at least a vector wide.
//!
//! The bitmap is stepped in *blocks* of a few rows. Each is copied to the stack with the bytes
//! around it, so that the loop has no special case at any edge and can write straight to the bitmap:
//!
//! ```text
//! for each vector's width of the block, and each row from the top:
//!     line = the pixels one west, the pixels, the pixels one east
//!     next = circuit(the line above, line, the line below)
//! ```
//!
//! Going down, a line's sum stays in registers for three rows. The pixels that cross from byte to
//! byte come from loads a byte earlier and a byte later, so nothing is shuffled.
//!
//! A long row takes several blocks, from west to east. The first half of the scratch keeps the old
//! row above the blocks, and the second half the old first row, which the last row needs.

use core::slice;

use super::pixels::PixelLayout;
use super::summary::Summary;
use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector, compiled_once, opaque};
use crate::kernel::strided::flat::{Buffer, WIDEST};
use crate::kernel::strided::{StridedBytes, for_each_vector};

/// The most bytes across a block.
const MAX_WIDTH: usize = if cfg!(small_stack) { 2 * WIDEST } else { 1024 };
/// The size of the copy, which holds at least six of the widest rows.
const COPY_BYTES: usize = if cfg!(small_stack) { 6 } else { 8 } * (MAX_WIDTH + WIDEST);
/// The most rows in the copy: those of the block, the one above and the one below.
const MAX_LINES: usize = if cfg!(small_stack) { 6 } else { 34 };

/// # Safety
/// The layout is one of rows, `scratch` holds two, and a row is at least a vector wide.
#[inline(always)]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    array: &StridedBytes<'_>,
    pixels: PixelLayout,
    scratch: *mut u8,
    circuit: &impl Circuit<V>,
    mut summary: Option<&mut Summary>,
) {
    let mut copy = Buffer::<COPY_BYTES>::NEW;
    // SAFETY: the caller vouches for the scratch and the width. Each block is stepped and finished
    // before the next is loaded.
    unsafe {
        let mut block = Block::before_first(cpu, array, pixels, scratch, copy.uncleared());
        while block.load_next() {
            pixels.with_constant_layout(
                #[inline(always)]
                |pixels| {
                    if !pixels.is_paged() {
                        block.step(pixels, circuit)
                    }
                },
            );
            block.finish(summary.as_deref_mut());
        }
    }
}

/// The rectangle of bytes that is being stepped, and the copy of it.
struct Block<'a, V> {
    cpu: Cpu<V>,
    array: &'a StridedBytes<'a>,
    pixels: PixelLayout,
    scratch: *mut u8,
    x: usize,
    y: usize,
    width: usize,
    rows: usize,
    /// The row above the block, in the copy. Each row there has a byte before it and one after.
    copy: *mut u8,
    /// How far apart the rows of the copy start.
    pitch: usize,
    /// For each row of the copy, the old first and last bytes of the bitmap's whole row. Between
    /// dead edges the first is 0.
    row_ends: [[u8; 2]; MAX_LINES],
}

impl<'a, V: Vector> Block<'a, V> {
    /// An empty block at the end of the row above the bitmap.
    ///
    /// # Safety
    /// As for [`step`], and `copy` starts a buffer of `COPY_BYTES`.
    #[inline(always)]
    unsafe fn before_first(
        cpu: Cpu<V>,
        array: &'a StridedBytes<'a>,
        pixels: PixelLayout,
        scratch: *mut u8,
        copy: *mut u8,
    ) -> Self {
        const { assert!(V::BYTES <= WIDEST || cfg!(small_code)) };
        let width = array.width();
        // SAFETY: the scratch holds two rows.
        unsafe {
            if array.wraps() {
                scratch.copy_from_nonoverlapping(array.row(array.rows() - 1), width);
                scratch.add(width).copy_from_nonoverlapping(array.row(0), width);
            } else {
                scratch.write_bytes(0, 2 * width);
            }
        }
        let pitch = (width.min(MAX_WIDTH) + 2).next_multiple_of(V::BYTES);
        let row_ends = [[0; 2]; MAX_LINES];
        Self {
            cpu,
            array,
            pixels,
            scratch,
            x: width,
            y: 0,
            width: 0,
            rows: 0,
            copy,
            pitch,
            row_ends,
        }
    }

    /// Where row `line` of the copy starts. Line 0 is the row above the block.
    #[inline(always)]
    fn copied_row(&self, line: usize) -> *mut u8 {
        self.copy.wrapping_add(line.wrapping_mul(self.pitch))
    }

    /// Moves on to the next block and copies it, or returns `false` after the last.
    ///
    /// # Safety
    /// Of the bitmap, only the earlier blocks have been written.
    #[inline(always)]
    unsafe fn load_next(&mut self) -> bool {
        compiled_once!(self.cpu, {
            let (array, earlier_width) = (self.array, self.width);
            self.x += earlier_width;
            if self.x == array.width() {
                (self.x, self.y) = (0, self.y + self.rows);
                let lines = COPY_BYTES.checked_div(self.pitch).unwrap_or(0).min(MAX_LINES);
                self.rows = (array.rows() - self.y).min(lines - 2);
            }
            // The last block of a row must be left at least a vector.
            let left = array.width() - self.x;
            self.width = if left <= MAX_WIDTH { left } else { MAX_WIDTH.min(left - V::BYTES) };
            if self.rows > 0 {
                // SAFETY: the caller vouches for the bitmap. The western border comes first, while
                // the copy still holds the block to the west.
                unsafe {
                    self.set_western_border(earlier_width);
                    self.copy_rows();
                    self.set_eastern_border();
                }
            }
            self.rows > 0
        })
    }

    /// Calls `visit` for each row of the copy, with where the bitmap's whole row starts, or the old
    /// one in the scratch, and with its entry in `row_ends`.
    #[inline(always)]
    fn for_each_line(&mut self, mut visit: impl FnMut(*mut u8, *const u8, &mut [u8; 2])) {
        let Self { array, scratch, y, rows, pitch, .. } = *self;
        let (mut copy, mut row) = (self.copy, array.row(y));
        let [above, inside @ .., below] = &mut self.row_ends;
        visit(copy, scratch, above);
        for ends in inside.iter_mut().take(rows) {
            copy = copy.wrapping_add(pitch);
            visit(copy, row, ends);
            row = row.wrapping_add(array.stride());
        }
        let row = if y + rows < array.rows() { row } else { scratch.wrapping_add(array.width()) };
        visit(copy.wrapping_add(pitch), row, below);
    }

    /// # Safety
    /// At the start of a row, the block's rows are still old. Further on, the copy holds the block to
    /// the west, which is `earlier_width` wide.
    #[inline(always)]
    unsafe fn set_western_border(&mut self, earlier_width: usize) {
        let (pixels, last) = (self.pixels, self.array.width() - 1);
        let wraps = if self.array.wraps() { 255 } else { 0 };
        // SAFETY: each row of the copy has a byte before it.
        unsafe {
            if self.x == 0 {
                self.for_each_line(|copy, row, ends| {
                    *ends = [*row & wraps, *row.wrapping_add(last)];
                    *copy.wrapping_sub(1) = pixels.byte_before_row(ends[1] & wraps);
                });
            } else {
                self.for_each_line(|copy, _, _| {
                    *copy.wrapping_sub(1) = *copy.wrapping_add(earlier_width - 1)
                });
            }
        }
    }

    /// Copies the block, and leaves its last row in the scratch for the block below.
    ///
    /// # Safety
    /// The block lies within the bitmap, and fits in the copy.
    #[inline(always)]
    unsafe fn copy_rows(&mut self) {
        let Self { cpu, x, width, .. } = *self;
        // SAFETY: the caller vouches for the block, and the scratch holds whole rows.
        unsafe {
            self.for_each_line(
                #[inline(always)]
                |copy, row, _| copy_row(cpu, row.wrapping_add(x), copy, width),
            );
            copy_row(cpu, self.copied_row(self.rows), self.scratch.wrapping_add(x), width);
        }
    }

    /// At the end of a row, the first pixel also goes in place of the padding, next to the last.
    ///
    /// # Safety
    /// The block has been copied.
    #[inline(always)]
    unsafe fn set_eastern_border(&mut self) {
        let Self { pixels, x, width, .. } = *self;
        // SAFETY: each row of the copy has a byte after it.
        unsafe {
            if x + width < self.array.width() {
                self.for_each_line(|copy, row, _| {
                    *copy.wrapping_add(width) = *row.wrapping_add(x + width)
                });
            } else {
                self.for_each_line(|copy, _, &mut [first, last]| {
                    let end = [pixels.padded_with(last, first), first];
                    *copy.wrapping_add(width - 1).cast() = end;
                });
            }
        }
    }

    /// Writes the block's next cells to the bitmap, with noise in the padding.
    ///
    /// # Safety
    /// The block has been loaded.
    #[inline(always)]
    unsafe fn step(&self, pixels: PixelLayout, circuit: &impl Circuit<V>) {
        let Self { cpu, pitch, rows, .. } = *self;
        let (top_left, stride) = (self.array.row(self.y).wrapping_add(self.x), self.array.stride());
        for_each_vector::<V>(
            self.width,
            #[inline(always)]
            // SAFETY: each vector lies within a row of the block or of its copy.
            |x| unsafe {
                let (mut from, mut to) =
                    (self.copied_row(1).wrapping_add(x), top_left.wrapping_add(x));
                let mut north = read_line(cpu, pixels, from.wrapping_sub(pitch));
                let mut own = read_line(cpu, pixels, from);
                for _ in 0..rows {
                    from = from.wrapping_add(pitch);
                    let south = read_line(cpu, pixels, from);
                    cpu.write(to, circuit.next(&Neighbourhood::of_rows(&north, &own, &south)));
                    (north, own, to) = (own, south, to.wrapping_add(stride));
                }
            },
        );
    }

    /// Puts the padding back, and adds the block to the summary.
    ///
    /// # Safety
    /// The block has been stepped.
    #[inline(always)]
    unsafe fn finish(&self, mut summary: Option<&mut Summary>) {
        compiled_once!(self.cpu, {
            let Self { cpu, array, x, y, width, .. } = *self;
            let real = if x + width == array.width() { self.pixels.real_bits() } else { 0xff };
            if real == 0xff && summary.is_none() {
                return;
            }
            for (row, &[_, old_last]) in self.row_ends.iter().skip(1).take(self.rows).enumerate() {
                let new = array.row(y + row).wrapping_add(x);
                // SAFETY: both are rows of the block.
                unsafe {
                    let last = new.wrapping_add(width - 1);
                    *last = *last & real | old_last & !real;
                    if let Some(summary) = &mut summary {
                        let old = slice::from_raw_parts(self.copied_row(row + 1), width);
                        let start = (y + row) * array.width() + x;
                        summary.add(
                            cpu,
                            start,
                            old,
                            slice::from_raw_parts(new, width),
                            [0xff, real],
                        );
                    }
                }
            }
        })
    }
}

/// The pixels at `at`, each between its neighbours in its row.
///
/// # Safety
/// A vector may be read at `at`, with a byte on either side.
#[inline(always)]
unsafe fn read_line<V: Vector>(cpu: Cpu<V>, pixels: PixelLayout, at: *const u8) -> Line<V> {
    // SAFETY: the caller vouches for the bytes.
    let [before, own, after] =
        unsafe { [cpu.read(at.wrapping_sub(1)), cpu.read(at), cpu.read(at.wrapping_add(1))] };
    Line::new(pixels.previous(cpu, own, before), own, pixels.unpadded().next(cpu, own, after))
}

/// Copies `width` bytes, which is at least a vector. The rows are too short for a call of `memcpy`.
///
/// # Safety
/// They may be read at `from` and written at `to`, and do not overlap.
#[inline(always)]
unsafe fn copy_row<V: Vector>(cpu: Cpu<V>, from: *const u8, to: *mut u8, width: usize) {
    let (mut x, end) = (0, width - V::BYTES);
    // SAFETY: the caller vouches for the bytes.
    unsafe {
        while x < end {
            cpu.write(opaque(to.wrapping_add(x)), cpu.read(from.wrapping_add(x)));
            x += V::BYTES;
        }
        cpu.write(to.wrapping_add(end), cpu.read(from.wrapping_add(end)));
    }
}
