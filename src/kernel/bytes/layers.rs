//! Short rows that follow one another without padding.
//!
//! A *chunk* of rows is cut into eight *layers* of whole rows, which become the eight bits of a
//! byte. Each layer is then one run of bytes, so no vector is wasted at the end of a row:
//!
//! ```text
//! cells[i]   = layer 0 at i in bit 0 | ... | layer 7 at i in bit 7, from a row above to a row below
//! west       = a copy of cells, in which the byte before each row is the row's last
//! east       = a copy of cells, in which the byte after each row is the row's first
//! next[i]    = circuit(west[j - 1], cells[j], east[j + 1] for j = i - width, i, i + width)
//! layer k at i = bit k of next[i], as 0 or 255
//! ```
//!
//! Between dead edges those two bytes are 0. Where the rows do not divide by eight, some layers end
//! with the first row of the next, and both step it.

use super::narrow::LAYERS;
use super::unpack::{needs_aligning, unpack_aligned};
use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector, opaque};
use crate::kernel::strided::flat::{Buffer, WIDEST};
use crate::kernel::strided::{StridedBytes, for_each_aligned_vector};

/// Beyond this width a layer has so few rows that packing the rows around it costs too much.
const MAX_WIDTH: usize = 160;
/// The cells in a layer, so that a chunk stays in the first-level cache. The last chunk may have a
/// row more.
const LAYER: usize = 2048;
/// Where `cells` starts in the buffer, after its row above.
const START: usize = MAX_WIDTH.next_multiple_of(WIDEST);
/// How far `west`, `east` and `next` lie from `cells`. Each has room for a layer of a row more, the
/// rows above and below, and a vector at each end.
const WEST: usize = (LAYER + 3 * MAX_WIDTH + 2 * WIDEST).next_multiple_of(WIDEST);
const EAST: usize = 2 * WEST;
const NEXT: usize = 3 * WEST;

/// Whether [`step`] takes this array, if its rows are at least a vector wide.
#[inline(always)]
pub(super) fn suits(array: &StridedBytes<'_>) -> bool {
    array.width() <= MAX_WIDTH && array.stride() == array.width() && array.rows() >= LAYERS
}

/// # Safety
/// The array [`suits`], and its rows are at least a vector wide.
#[inline(always)]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    array: &StridedBytes<'_>,
    circuit: &impl Circuit<V>,
) {
    let (width, rows) = (array.width(), array.rows());
    let mut buffer = Buffer::<{ START + 4 * WEST }>::NEW;
    let cells = buffer.uncleared().wrapping_add(START);
    let [mut last_row, mut first_row] = [const { Buffer::<MAX_WIDTH>::NEW }; 2];
    let (last_row, first_row) = (last_row.uncleared(), first_row.uncleared());
    let is_one_chunk = rows * width <= LAYERS * LAYER;
    let chunk_rows =
        if is_one_chunk { rows } else { LAYERS * LAYER.checked_div(width).unwrap_or(1) };

    // SAFETY: each chunk has at least eight of the array's rows, and its layers fit in the buffer.
    // The rows above and below it are old ones, in the array or in a buffer of their own.
    unsafe {
        let (mut above, mut below_last) = (array.row(rows - 1), array.row(0));
        if !array.wraps() {
            first_row.write_bytes(0, width);
            (above, below_last) = (first_row, first_row);
        } else if !is_one_chunk {
            first_row.copy_from_nonoverlapping(below_last, width);
            below_last = first_row;
        }
        let mut y = 0;
        while y < rows {
            let count = if rows - y < chunk_rows + LAYERS { rows - y } else { chunk_rows };
            let chunk = Chunk::new::<V>(array, y, count, cells);
            y += count;
            chunk.pack(cpu, above, if y < rows { array.row(y) } else { below_last }, array.wraps());
            if y < rows {
                last_row.copy_from_nonoverlapping(array.row(y - 1), width);
                above = last_row;
            }
            chunk.step(cpu, circuit);
        }
    }
}

struct Chunk {
    /// Where each layer starts in the array, and where the last one ends.
    bounds: [*mut u8; LAYERS + 1],
    width: usize,
    /// The cells in a layer.
    len: usize,
    /// A number that divides the distance between any two layers.
    spacing: usize,
    /// How far the layers start beyond a multiple of a vector, or 0 if they differ in that.
    skew: usize,
    /// The packed layers, with the same skew.
    cells: *mut u8,
}

impl Chunk {
    /// The `rows` from `y` on, which are at least eight.
    #[inline(always)]
    fn new<V: Vector>(array: &StridedBytes<'_>, y: usize, rows: usize, cells: *mut u8) -> Self {
        let (width, mut bounds) = (array.width(), [array.row(y); LAYERS + 1]);
        for (k, bound) in bounds.iter_mut().enumerate() {
            *bound = opaque(bound.wrapping_add(k * rows / LAYERS * width));
        }
        let len = rows.div_ceil(LAYERS) * width;
        let spacing = if rows.is_multiple_of(LAYERS) { len } else { width };
        let skew = if spacing.is_multiple_of(V::BYTES) { bounds[0].addr() % V::BYTES } else { 0 };
        Self { bounds, width, len, spacing, skew, cells: cells.wrapping_add(skew) }
    }

    /// Fills `cells`, `west` and `east`.
    ///
    /// # Safety
    /// The chunk and the rows `above` and `below` it may be read, and a layer fits in the buffer.
    #[inline(always)]
    unsafe fn pack<V: Vector>(&self, cpu: Cpu<V>, above: *mut u8, below: *mut u8, wraps: bool) {
        cpu.call_out_of_line(
            #[inline(always)]
            move || {
                let Self { bounds: [layers @ .., _], width, len, skew, cells, .. } = *self;
                let ([mut before, mut after], wraps) = ([layers; 2], if wraps { 255 } else { 0 });
                // `pack_run` reads from `-width` on in `before`, and from `len` on in `after`.
                (before[0], after[LAYERS - 1]) =
                    (above.wrapping_add(width), below.wrapping_sub(len));
                // SAFETY: beyond the first and the last layer lie `above` and `below`, and beyond
                // the others more rows of the chunk. Each copy has room for a byte more.
                unsafe {
                    pack_run(cpu, before, width.wrapping_neg(), width, 0, cells);
                    pack_run(cpu, layers, 0, len, skew, cells);
                    pack_run(cpu, after, len, width, 0, cells);
                    let mut row = cells.wrapping_sub(width);
                    while row <= cells.wrapping_add(len) {
                        let end = row.wrapping_add(width);
                        *row.wrapping_add(WEST - 1) = *end.wrapping_sub(1) & wraps;
                        *end.wrapping_add(EAST) = *row & wraps;
                        row = opaque(end);
                    }
                }
            },
        )
    }

    /// Writes the next cells to the array: at once, or by way of `next` if it [`needs_aligning`].
    ///
    /// # Safety
    /// The chunk has been packed, and may be written.
    #[inline(always)]
    unsafe fn step<V: Vector>(&self, cpu: Cpu<V>, circuit: &impl Circuit<V>) {
        let Self { bounds: [layers @ .., _], width, len, spacing, skew, cells } = *self;
        let writes_at_once = !needs_aligning(spacing);
        for_each_aligned_vector::<V>(
            len,
            skew,
            #[inline(always)]
            // SAFETY: the vector lies within the layer, and the rows around that are packed too.
            |i| unsafe {
                let at = cells.wrapping_add(i);
                let north = read_line(cpu, at.wrapping_sub(width));
                let south = read_line(cpu, at.wrapping_add(width));
                let next =
                    circuit.next(&Neighbourhood::of_rows(&north, &read_line(cpu, at), &south));
                if writes_at_once {
                    for (k, layer) in layers.iter().enumerate() {
                        cpu.write(layer.wrapping_add(i), next.has_bit(k));
                    }
                } else {
                    cpu.write(at.wrapping_add(NEXT), next);
                }
            },
        );
        if !writes_at_once {
            // SAFETY: `next` has just been filled.
            cpu.call_out_of_line(
                #[inline(always)]
                || unsafe { self.unpack(cpu) },
            );
        }
    }

    /// Writes `next` to the array, a layer at a time. The chunk's last vector is written apart, so
    /// that nothing spills beyond the chunk.
    ///
    /// # Safety
    /// `next` has been filled, and the chunk may be written.
    #[inline(always)]
    unsafe fn unpack<V: Vector>(&self, cpu: Cpu<V>) {
        let (next, mut bounds) = (self.cells.wrapping_add(NEXT), self.bounds);
        let last_vector = bounds[LAYERS].wrapping_sub(V::BYTES);
        bounds[LAYERS] = last_vector;
        // SAFETY: each layer is at least a vector long, and the last stops a vector early. What is
        // read beyond `next` is cleared here.
        unsafe {
            cpu.write(next.wrapping_add(self.len), cpu.splat(0));
            unpack_aligned(cpu, next, &bounds);
            let cells = cpu.read(next.wrapping_add(self.len - V::BYTES));
            cpu.write(last_vector, cells.has_bit(LAYERS - 1));
        }
    }
}

/// Packs `len` bytes of each layer from byte `start` on, which may have wrapped below 0.
///
/// # Safety
/// They are at least a vector, and may be read there and written in `cells` and its copies.
#[inline(always)]
unsafe fn pack_run<V: Vector>(
    cpu: Cpu<V>,
    layers: [*mut u8; LAYERS],
    start: usize,
    len: usize,
    skew: usize,
    cells: *mut u8,
) {
    for_each_aligned_vector::<V>(
        len,
        skew,
        #[inline(always)]
        // SAFETY: the caller vouches for the bytes.
        |x| unsafe {
            let (i, mut rows) = (start.wrapping_add(x), [cpu.splat(0); LAYERS]);
            for (k, row) in rows.iter_mut().enumerate() {
                *row = cpu.read(layers[k].wrapping_add(i));
            }
            let (packed, to) = (V::pack_rows(rows), cells.wrapping_add(i));
            cpu.write(to, packed);
            cpu.write(to.wrapping_add(WEST), packed);
            cpu.write(to.wrapping_add(EAST), packed);
        },
    );
}

/// The packed cells at `at`, each between its neighbours in its row.
///
/// # Safety
/// The vector at `at` has been packed.
#[inline(always)]
unsafe fn read_line<V: Vector>(cpu: Cpu<V>, at: *const u8) -> Line<V> {
    // SAFETY: the copies have a byte more at the ends.
    unsafe {
        Line::new(
            cpu.read(at.wrapping_add(WEST - 1)),
            cpu.read(at),
            cpu.read(at.wrapping_add(EAST + 1)),
        )
    }
}
