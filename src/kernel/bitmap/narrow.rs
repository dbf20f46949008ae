//! Rows narrower than a vector, as a [flat](crate::kernel::strided::flat) stream. Most displays
//! have these.

use core::slice;

use super::pixels::PixelLayout;
use super::summary::Summary;
use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector};
use crate::kernel::strided::StridedBytes;
use crate::kernel::strided::flat::{Buffer, RowEnds, in_chunks};

/// The most bytes in a chunk.
const MAX_CHUNK: usize = 4096;

/// # Safety
/// The layout is one of rows, and `array.width() < V::BYTES`.
#[inline(always)]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    array: &StridedBytes<'_>,
    pixels: PixelLayout,
    circuit: &impl Circuit<V>,
    mut summary: Option<&mut Summary>,
) {
    debug_assert!(!pixels.is_paged());
    let width = array.width();
    let max_rows = MAX_CHUNK.checked_div(width).unwrap_or(1).min(array.rows());
    let [mut old, mut new] = [const { Buffer::<MAX_CHUNK>::NEW }; 2];
    let (old, new) = (old.clear(max_rows * width), new.uncleared());
    let wraps = cpu.splat_byte(if array.wraps() { 255 } else { 0 });
    let stream = BitStream { cpu, pixels, width, wraps };
    let padding = cpu.splat_byte(!pixels.real_bits());
    let mut row_ends = RowEnds::new::<V>(width);

    // SAFETY: both buffers have room for `max_rows` rows. The reads reach two rows and a vector
    // beyond those, and the writes a vector, which is within the margins.
    unsafe {
        in_chunks(
            array,
            max_rows,
            old,
            #[inline(always)]
            |top, rows| {
                row_ends.rewind();
                let mut i = 0;
                while i < rows * width {
                    let (at, ends @ [_, is_last]) = (old.wrapping_add(i), row_ends.next(cpu));
                    let (north, south) = (
                        stream.row(at.wrapping_sub(width), ends),
                        stream.row(at.wrapping_add(width), ends),
                    );
                    let own = stream.row(at, ends);
                    let next = circuit.next(&Neighbourhood::of_rows(&north, &own, &south));
                    cpu.write(new.wrapping_add(i), is_last.and(padding).select(own.middle(), next));
                    i += V::BYTES;
                }
                if let Some(summary) = &mut summary {
                    for y in 0..rows {
                        let row = |chunk: *mut u8| {
                            slice::from_raw_parts(chunk.wrapping_add(y * width), width)
                        };
                        let start = (top + y) * width;
                        summary.add(cpu, start, row(old), row(new), [0xff, pixels.real_bits()]);
                    }
                }
                new
            },
        );
    }
}

struct BitStream<V> {
    cpu: Cpu<V>,
    pixels: PixelLayout,
    width: usize,
    /// All ones on a torus, else 0.
    wraps: V,
}

impl<V: Vector> BitStream<V> {
    /// The pixels at `at`, each between its neighbours in its row.
    ///
    /// # Safety
    /// A vector may be read from a row before `at` to a row after it.
    #[inline(always)]
    unsafe fn row(&self, at: *const u8, [is_first, is_last]: [V; 2]) -> Line<V> {
        let Self { cpu, pixels, width, wraps } = *self;
        // SAFETY: the caller vouches for the bytes.
        unsafe {
            let own = cpu.read(at);
            let far_west = pixels.without_padding(cpu.read(at.wrapping_add(width - 1))).and(wraps);
            let west =
                pixels.previous(cpu, own, is_first.select(far_west, cpu.read(at.wrapping_sub(1))));
            let east_of_last =
                pixels.next(cpu, own, cpu.read(at.wrapping_sub(width - 1)).and(wraps));
            let east = pixels.unpadded().next(cpu, own, cpu.read(at.wrapping_add(1)));
            Line::new(west, own, is_last.select(east_of_last, east))
        }
    }
}
