//! From a square of 64 × 64 cells to its pixels.

use super::{MAX_BYTE_ZOOM, Values, WindowPixels};
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

/// Adds a square that is in view, given the pixel of its top-left cell.
pub(super) struct AddSquare<'a, 'b> {
    pub pixels: &'a mut WindowPixels<'b>,
    pub at: (isize, isize),
    pub rows: &'a [u64; 64],
}

impl Kernel for AddSquare<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { pixels, at: (x, y), rows } = self;
        if rows.iter().fold(0, |any, row| any | row) == 0 {
            return;
        }
        let (zoom @ ..=MAX_BYTE_ZOOM, Values::Bytes { bytes, stride, of_count }) =
            (pixels.zoom, &mut pixels.values)
        else {
            return add_large_pixels(pixels, (x, y), rows);
        };
        let (left, top, side) = (x.max(0) as usize, y.max(0) as usize, 64 >> zoom);
        let (first_col, first_row) = (x.min(0).unsigned_abs(), y.min(0).unsigned_abs());
        let shown = ShownPart {
            first_col,
            first_row,
            cols: (side - first_col).min(pixels.cols - left),
            rows: (side - first_row).min(pixels.rows - top),
            bytes: &mut bytes[top * *stride + left..],
            stride: *stride,
        };
        match zoom {
            0 => shown.write_cells(cpu, rows),
            1 => shown.write_pixels::<V, 2>(cpu, rows, of_count),
            2 => shown.write_pixels::<V, 4>(cpu, rows, of_count),
            _ => shown.write_pixels::<V, 8>(cpu, rows, of_count),
        }
    }
}

#[inline(always)]
fn add_large_pixels(pixels: &mut WindowPixels, (x, y): (isize, isize), rows: &[u64; 64]) {
    let side = 1 << pixels.zoom.min(6);
    let cols = u64::MAX >> (64 - side);
    for (y, strip) in (y..).zip(rows.chunks(side)) {
        for (x, first_col) in (x..).zip((0..64).step_by(side)) {
            let count: u32 = strip.iter().map(|row| (row & cols << first_col).count_ones()).sum();
            pixels.add((x, y), count as f32);
        }
    }
}

/// The pixels of a square that lie inside the window, and the bytes that they go to.
struct ShownPart<'a> {
    first_col: usize,
    first_row: usize,
    cols: usize,
    rows: usize,
    bytes: &'a mut [u8],
    stride: usize,
}

impl ShownPart<'_> {
    #[inline(always)]
    fn write_cells<V: Vector>(self, cpu: Cpu<V>, rows: &[u64; 64]) {
        for (y, row) in rows[self.first_row..][..self.rows].iter().enumerate() {
            cpu.unpack(row >> self.first_col, &mut self.bytes[y * self.stride..][..self.cols]);
        }
    }

    /// A pixel has `N` × `N` cells.
    #[inline(always)]
    fn write_pixels<V: Vector, const N: usize>(
        self,
        cpu: Cpu<V>,
        rows: &[u64; 64],
        of_count: &[u8; 64],
    ) {
        let (side, room) = (64 / N, &mut [[Lanes::ZERO; 16]; 2]);
        let counts = count_pixels::<V, N>(cpu, rows, room);
        for vector in cpu.vectors(counts) {
            *vector = vector.look_up(of_count);
        }
        for y in 0..self.rows {
            let from = &Lanes::bytes(counts)[(self.first_row + y) * side..][..side];
            let to = &mut self.bytes[y * self.stride..];
            // A copy of constant length needs no call.
            if self.cols == side {
                to[..side].copy_from_slice(from);
            } else {
                to[..self.cols].copy_from_slice(&from[self.first_col..][..self.cols]);
            }
        }
    }
}

/// A byte for each pixel of `N` × `N` cells, row by row, with its live cells or at most 63.
#[inline(always)]
fn count_pixels<'a, V: Vector, const N: usize>(
    cpu: Cpu<V>,
    rows: &[u64; 64],
    [counts, spare]: &'a mut [[Lanes; 16]; 2],
) -> &'a mut [Lanes] {
    let (side, per_byte) = (64 / N, 8 / N);
    let len = per_byte * per_byte;
    let (mut counts, mut spare) = (&mut counts[..len], &mut spare[..len]);

    // A byte of cells lies in several pixels. All the first of these are counted, then all the
    // second, and so on.
    let mut fields = *rows;
    fields.iter_mut().for_each(|row| *row = count_in_fields::<N>(*row));
    let (words, low_field) = (Lanes::flatten(counts), ONE_IN_EACH_BYTE * ((1 << N) - 1));
    for field in 0..per_byte {
        for y in 0..side {
            let mut sum = 0;
            for row in &fields[N * y..][..N] {
                sum += row >> (N * field) & low_field;
            }
            let full = if N == 8 { sum >> 6 & ONE_IN_EACH_BYTE } else { 0 };
            words[field * side + y] = (sum - full).to_le();
        }
    }
    // Interleaving the bytes of the two halves, once or twice, puts the pixels in order.
    for _ in 0..per_byte.ilog2() {
        for i in 0..len / 2 {
            [spare[2 * i], spare[2 * i + 1]] = cpu.interleave(&counts[i], &counts[len / 2 + i]);
        }
        (counts, spare) = (spare, counts);
    }
    counts
}

const ONE_IN_EACH_BYTE: u64 = u64::MAX / 255;

/// The usual count of a word's bits by adding neighbouring fields, stopped at fields of `N` bits.
#[inline(always)]
fn count_in_fields<const N: usize>(mut word: u64) -> u64 {
    for (width, even) in [(1, 0x55), (2, 0x33), (4, 0x0f)] {
        if width < N {
            let even = even * ONE_IN_EACH_BYTE;
            word = (word & even) + (word >> width & even);
        }
    }
    word
}
