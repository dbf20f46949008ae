//! Between arrays of bytes, one after another, and a [sliced](super::sliced) group.
//!
//! The arrays are taken eight at a time, which become the eight bits of a byte. That gives, for
//! every 64 cells, a *square* of 64 × 64 bytes with a row for each eight boards. Transposing it
//! gives a row for each cell.

use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector, prefetch};

/// How far ahead of the loads to prefetch, at least, in bytes.
const AHEAD: usize = 4096;

pub(super) struct PackSliced<'a> {
    pub arrays: &'a [u8],
    /// The bytes in one array.
    pub area: usize,
    pub squares: &'a mut [[Lanes; 64]],
}

impl Kernel for PackSliced<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { arrays, area, squares } = self;
        for eight in 0..64 {
            let arrays = arrays.get(8 * eight * area..).unwrap_or_default();
            // The loads hop between the eight, which the CPU's own prefetching does not follow.
            let ahead = arrays.as_ptr().wrapping_add(AHEAD.max(8 * area));
            for (i, square) in squares.iter_mut().enumerate() {
                (0..8).for_each(|line| prefetch(ahead.wrapping_add(64 * (8 * i + line))));
                // A last square that is not full takes whatever follows each array.
                square[eight] = cpu.pack_rows(arrays.get(64 * i..).unwrap_or_default(), area);
            }
        }
        for square in squares {
            transpose(cpu, square);
        }
    }
}

pub(super) struct UnpackSliced<'a> {
    pub arrays: &'a mut [u8],
    /// The bytes in one array.
    pub area: usize,
    pub squares: &'a mut [[Lanes; 64]],
}

impl Kernel for UnpackSliced<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { arrays, area, squares } = self;
        for square in &mut *squares {
            transpose(cpu, square);
        }
        for eight in 0..arrays.len().div_ceil(8 * area).min(64) {
            let arrays = &mut arrays[8 * eight * area..];
            let ahead = arrays.as_ptr().wrapping_add(AHEAD.max(8 * area));
            // A last square that is not full spills into the next arrays, so it goes first.
            for (i, square) in squares.iter().enumerate().rev() {
                (0..8).for_each(|line| {
                    prefetch(ahead.wrapping_add(64 * (8 * (squares.len() - 1 - i) + line)))
                });
                cpu.unpack_rows(&square[eight], &mut arrays[64 * i..], area);
            }
        }
    }
}

/// Turns eight vectors, each with one bit of every board, into a byte for each board in turn.
#[inline(always)]
pub(super) fn bits_to_bytes<V: Vector>(cpu: Cpu<V>, rows: &mut [Lanes; 8]) {
    // First each 8 × 8 square of bits is transposed, so that row i has every eighth board from i on.
    for part in 0..cpu.parts() {
        let mut bits = cpu.load_all::<8>(rows, part);
        for (weight, without_digit) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
            for low in (0..8).filter(|low| low & weight == 0) {
                let difference = bits[low].shift_right(weight as u32).xor(bits[low + weight]);
                let difference = difference.and(cpu.splat_byte(without_digit));
                bits[low] = bits[low].xor(difference.shift_left(weight as u32));
                bits[low + weight] = bits[low + weight].xor(difference);
            }
        }
        cpu.store_all(rows, part, bits);
    }
    interleave_eight(cpu, rows, 0, 1);
}

/// Interleaving two rows swaps the bit in which their numbers differ for the top bit of the column,
/// and rotates the column's bits. Six such swaps exchange all of a row's number for a column's.
/// Each pass does three of them, on eight rows that stay in registers.
#[inline(always)]
fn transpose<V: Vector>(cpu: Cpu<V>, square: &mut [Lanes; 64]) {
    for first in 0..8 {
        interleave_eight(cpu, square, first, 8);
    }
    for first in 0..8 {
        interleave_eight(cpu, square, 8 * first, 1);
    }
}

#[inline(always)]
fn interleave_eight<V: Vector>(cpu: Cpu<V>, square: &mut [Lanes], first: usize, spacing: usize) {
    let row = |i: usize| &square[first + i * spacing];
    let ([a, e], [b, f]) = (cpu.interleave(row(0), row(4)), cpu.interleave(row(1), row(5)));
    let ([c, g], [d, h]) = (cpu.interleave(row(2), row(6)), cpu.interleave(row(3), row(7)));
    let ([a, c], [b, d]) = (cpu.interleave(&a, &c), cpu.interleave(&b, &d));
    let ([e, g], [f, h]) = (cpu.interleave(&e, &g), cpu.interleave(&f, &h));
    let ([a, b], [c, d]) = (cpu.interleave(&a, &b), cpu.interleave(&c, &d));
    let ([e, f], [g, h]) = (cpu.interleave(&e, &f), cpu.interleave(&g, &h));
    for (i, row) in [&a, &b, &c, &d, &e, &f, &g, &h].into_iter().enumerate() {
        square[first + i * spacing] = *row;
    }
}
