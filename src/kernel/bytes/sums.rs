//! The pages of [`wide`](super::wide) in two short loops, for a CPU with too few registers for its
//! one long loop, and a rule that only counts neighbours:
//!
//! ```text
//! for each vector's width of the page:
//!     cells = row 0 in bit 0 | ... | row 7 in bit 7
//!     store cells, and the sum of (cells one bit up, cells, cells one bit down)
//! for each vector's width of the page:
//!     next  = circuit(the sums loaded one byte west, in place, and one byte east)
//!     row i = bit i of next, as 0 or 255
//! ```
//!
//! Each loop goes through a *chunk* of one or more pages before the other does. Two sets of buffers
//! take turns, so the one that is not being filled has the old row above the chunk.

use super::wide::{PAGE, columns_of_page};
use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector, prefetch};
use crate::kernel::strided::flat::Buffer;
use crate::kernel::strided::{StridedBytes, for_each_aligned_vector};

/// Seven buffers of this width take about as much stack as the two of `wide`: one for the first row,
/// and two sets of three.
pub(super) const MAX_WIDTH: usize = 4096;
/// How far apart the buffers lie. The extra bytes hold the skew and the bytes beside a row, and put
/// the buffers in different sets of the cache.
const SPACING: usize = MAX_WIDTH + 576;
/// How far the low and the high bits of the sums lie from the packed cells.
const ONES: usize = SPACING;
const TWOS: usize = 2 * SPACING;
/// Narrow pages go several to a chunk, until a buffer holds about this many bytes. A load that spans
/// two recent stores waits for both to finish, so the second loop should not follow too closely.
const CHUNK: usize = 1024;
/// From this width on, aligned loads and stores are worth one more vector in each row.
const MIN_WIDTH_TO_ALIGN: usize = 192;

/// # Safety
/// The rows are at least a vector wide and at most `MAX_WIDTH`, and the circuit only counts.
#[inline(always)]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    array: &StridedBytes<'_>,
    circuit: &impl Circuit<V>,
) {
    let (width, rows, stride) = (array.width(), array.rows(), array.stride());
    let aligns = width >= MIN_WIDTH_TO_ALIGN && stride.is_multiple_of(V::BYTES);
    let skew = if aligns { array.row(0).addr() % V::BYTES } else { 0 };
    let pitch = (width + 2).next_multiple_of(V::BYTES);
    let max_pages = CHUNK.checked_div(pitch).unwrap_or(0).max(1);
    let wraps = if array.wraps() { 255 } else { 0 };

    let mut buffer = Buffer::<{ 7 * SPACING }>::NEW;
    let first_row = buffer.uncleared().wrapping_add(skew);
    let (mut packed, mut spare) =
        (first_row.wrapping_add(SPACING), first_row.wrapping_add(4 * SPACING));
    let mut above = spare;
    for_each_aligned_vector::<V>(
        width,
        skew,
        #[inline(always)]
        // SAFETY: the vector lies within the rows, and a row fits in each buffer.
        |x| unsafe {
            let (last, wraps) =
                (cpu.read(array.row(rows - 1).wrapping_add(x)), cpu.splat_byte(wraps));
            cpu.write(above.wrapping_add(x), cpu.splat(0).with_bit(PAGE - 1, last).and(wraps));
            cpu.write(first_row.wrapping_add(x), cpu.read(array.row(0).wrapping_add(x)).and(wraps));
        },
    );

    let mut y = 0;
    while y < rows {
        // A last page of fewer rows is a chunk by itself. In place of the rows that it lacks, it
        // reads the copy of the first row, which lies below it, and then writes over that copy.
        let (top, pages) = (y, ((rows - y) / PAGE).clamp(1, max_pages));
        let row = |y: usize| if y < rows { array.row(y) } else { first_row };
        let mut first_page = [first_row; PAGE];
        for (k, start) in first_page.iter_mut().enumerate() {
            *start = row(top + k);
        }
        y += pages * PAGE;
        let chunk = Chunk { first_page, pages, width, stride, skew, packed, pitch };
        // SAFETY: the chunk's pages are still old, as is the row below, and they fit in the buffers.
        unsafe {
            chunk.pack(cpu, above, row(y), wraps);
            chunk.step(cpu, circuit);
        }
        above = packed.wrapping_add((pages - 1) * pitch);
        (packed, spare) = (spare, packed);
    }
}

struct Chunk {
    /// Where each of its first eight rows starts.
    first_page: [*mut u8; PAGE],
    pages: usize,
    width: usize,
    stride: usize,
    /// How far the rows start beyond a multiple of a vector, or 0 if that is ignored.
    skew: usize,
    /// The packed pages. Their sums lie `ONES` and `TWOS` further on.
    packed: *mut u8,
    /// How far apart the packed pages start.
    pitch: usize,
}

impl Chunk {
    /// Fills the buffers, given the packed page `above` the chunk and the row `below` it. `wraps` is
    /// 255 on a torus, else 0.
    ///
    /// # Safety
    /// All those may be read, and the buffers written with a byte on each side of each page.
    #[inline(always)]
    unsafe fn pack<V: Vector>(&self, cpu: Cpu<V>, above: *mut u8, below: *mut u8, wraps: u8) {
        cpu.call_out_of_line(
            #[inline(always)]
            move || {
                let Self { first_page: mut rows, pages, width, stride, skew, mut packed, pitch } =
                    *self;
                let (mut above, page_len) = (above, stride.wrapping_mul(PAGE));
                for left in (0..pages).rev() {
                    let below = if left == 0 { below } else { rows[0].wrapping_add(page_len) };
                    for_each_aligned_vector::<V>(
                        width,
                        skew,
                        #[inline(always)]
                        // SAFETY: the vector lies within the rows and the buffers.
                        |x| unsafe {
                            let mut page = [cpu.splat(0); PAGE];
                            for (k, vector) in page.iter_mut().enumerate() {
                                *vector = cpu.read(rows[k].wrapping_add(x));
                            }
                            let around =
                                [cpu.read(above.wrapping_add(x)), cpu.read(below.wrapping_add(x))];
                            let columns = columns_of_page(cpu, page, PAGE, around);
                            let ([ones, twos], to) = (columns.sum(), packed.wrapping_add(x));
                            cpu.write(to, columns.middle());
                            cpu.write(to.wrapping_add(ONES), ones);
                            cpu.write(to.wrapping_add(TWOS), twos);
                        },
                    );
                    for first in [packed.wrapping_add(ONES), packed.wrapping_add(TWOS)] {
                        let end = first.wrapping_add(width);
                        // SAFETY: the pitch leaves room for the two bytes.
                        unsafe {
                            (*first.wrapping_sub(1), *end) =
                                (*end.wrapping_sub(1) & wraps, *first & wraps)
                        };
                    }
                    rows.iter_mut().for_each(|row| *row = row.wrapping_add(page_len));
                    (above, packed) = (packed, packed.wrapping_add(pitch));
                }
            },
        )
    }

    /// Writes the next state of the chunk, and prefetches the one after it.
    ///
    /// # Safety
    /// The chunk has been packed, and its rows may be written.
    #[inline(always)]
    unsafe fn step<V: Vector>(&self, cpu: Cpu<V>, circuit: &impl Circuit<V>) {
        cpu.call_out_of_line(
            #[inline(always)]
            move || {
                let Self { first_page: mut rows, pages, width, stride, skew, mut packed, pitch } =
                    *self;
                let page_len = stride.wrapping_mul(PAGE);
                for _ in 0..pages {
                    let ahead = rows[1].wrapping_add(pages.wrapping_mul(page_len));
                    for_each_aligned_vector::<V>(
                        width,
                        skew,
                        #[inline(always)]
                        // SAFETY: the vector lies within the rows, and the sums have a byte on each side.
                        |x| unsafe {
                            let at = packed.wrapping_add(x);
                            let cells = cpu.read(at);
                            let west = read_columns(cpu, cells, at.wrapping_sub(1));
                            let east = read_columns(cpu, cells, at.wrapping_add(1));
                            let own = read_columns(cpu, cells, at);
                            let next = circuit.next(&Neighbourhood::of_columns(&west, &own, &east));
                            for line in 0..PAGE * V::BYTES / 64 {
                                prefetch(ahead.wrapping_add(PAGE * x + 64 * line));
                            }
                            for (k, row) in rows.iter().enumerate() {
                                cpu.write(row.wrapping_add(x), next.has_bit(k));
                            }
                        },
                    );
                    rows.iter_mut().for_each(|row| *row = row.wrapping_add(page_len));
                    packed = packed.wrapping_add(pitch);
                }
            },
        )
    }
}

/// The columns whose sums are stored for `at`. Of the `cells`, a circuit reads only the centre's.
///
/// # Safety
/// The sums may be read.
#[inline(always)]
unsafe fn read_columns<V: Vector>(cpu: Cpu<V>, cells: V, at: *const u8) -> Line<V> {
    // SAFETY: the caller vouches for the bytes.
    Line::with_sum(cells, unsafe {
        [cpu.read(at.wrapping_add(ONES)), cpu.read(at.wrapping_add(TWOS))]
    })
}
