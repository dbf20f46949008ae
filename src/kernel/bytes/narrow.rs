//! Rows narrower than a vector.
//!
//! Each chunk of the [flat](crate::kernel::strided::flat) stream is cut into eight *layers* of
//! whole rows, which become the eight bits of a byte. The circuit then runs once for eight vectors
//! of cells, and no bit ever moves within its byte:
//!
//! ```text
//! packed[i] = layer 0 at i in bit 0 | ... | layer 7 at i in bit 7, for i from a row above to a row below
//! next      = circuit(packed[i], and the eight bytes around it)
//! layer k at i = bit k of next, as 0 or 255
//! ```

use crate::kernel::circuit::{Circuit, Line, Neighbourhood};
use crate::kernel::simd::{Cpu, Vector, compiled_once, prefetch};
use crate::kernel::strided::StridedBytes;
use crate::kernel::strided::flat::{Buffer, RowEnds, WIDEST, in_chunks};

pub(super) const LAYERS: usize = 8;
/// The most cells in a layer.
const MAX_LAYER: usize = if cfg!(small_stack) { 2 * WIDEST } else { 1024 };

/// # Safety
/// `array.width() < V::BYTES <= WIDEST`.
#[cfg_attr(small_code, inline(never))]
#[cfg_attr(not(small_code), inline(always))]
pub(super) unsafe fn step<V: Vector>(
    cpu: Cpu<V>,
    array: &StridedBytes<'_>,
    circuit: &impl Circuit<V>,
) {
    let cols = array.width();
    let layer_rows = MAX_LAYER.checked_div(cols).unwrap_or(1).min(array.rows().div_ceil(LAYERS));
    let (mut stage, mut packed) = (Buffer::<{ LAYERS * MAX_LAYER }>::NEW, Buffer::<MAX_LAYER>::NEW);
    let stage = stage.clear(LAYERS * layer_rows * cols);
    let packed = packed.clear(layer_rows * cols);
    let mut next = Buffer::<MAX_LAYER>::NEW;
    let next = next.clear(layer_rows * cols);
    let stream = LayerStream::new(cpu, cols, array.wraps());
    let mut row_ends = RowEnds::new::<V>(cols);

    // SAFETY: the buffers have room for layers of `layer_rows` rows, and the three passes reach no
    // further from those than the margins.
    unsafe {
        in_chunks(
            array,
            LAYERS * layer_rows,
            stage,
            #[inline(always)]
            |top, rows| {
                let layer = rows.div_ceil(LAYERS) * cols;
                // Starting a whole vector early takes in the row above, and keeps the stores
                // aligned.
                stream.pack(
                    stage.wrapping_sub(V::BYTES),
                    layer,
                    V::BYTES + layer + cols,
                    packed.wrapping_sub(V::BYTES),
                );
                let ahead = array.row(top).wrapping_add(rows.wrapping_mul(array.stride()));
                stream.step(packed, layer, &mut row_ends, circuit, next, ahead);
                stream.unpack(next, layer, stage);
                stage
            },
        );
    }
}

struct LayerStream<V> {
    cpu: Cpu<V>,
    cols: usize,
    /// All ones on a torus, else 0.
    wraps: V,
}

impl<V: Vector> LayerStream<V> {
    #[inline(always)]
    fn new(cpu: Cpu<V>, cols: usize, wraps: bool) -> Self {
        Self { cpu, cols, wraps: cpu.splat_byte(if wraps { 255 } else { 0 }) }
    }

    /// Packs at least `len` cells from each of eight layers that start `layer` apart.
    ///
    /// # Safety
    /// From each start, and from `packed`, there is room for `len` bytes and a vector.
    #[inline(always)]
    unsafe fn pack(&self, cells: *const u8, layer: usize, len: usize, packed: *mut u8) {
        compiled_once!(self.cpu, {
            let cpu = self.cpu;
            let mut i = 0;
            while i < len {
                let mut layers = [cpu.splat(0); LAYERS];
                for (k, vector) in layers.iter_mut().enumerate() {
                    // SAFETY: the caller vouches for the bytes.
                    *vector = unsafe {
                        cpu.read(cells.wrapping_add(k.wrapping_mul(layer).wrapping_add(i)))
                    };
                }
                // SAFETY: likewise.
                unsafe { cpu.write(packed.wrapping_add(i), V::pack_rows(layers)) };
                i += V::BYTES;
            }
        })
    }

    /// Writes the next state of `layer` packed bytes to `next`. Meanwhile it prefetches eight times
    /// as many from `ahead`.
    ///
    /// # Safety
    /// - `packed` and `next` start buffers that hold a layer.
    /// - `row_ends` is for these rows and `V`.
    #[inline(always)]
    unsafe fn step(
        &self,
        packed: *const u8,
        layer: usize,
        row_ends: &mut RowEnds,
        circuit: &impl Circuit<V>,
        next: *mut u8,
        ahead: *const u8,
    ) {
        let (cpu, cols) = (self.cpu, self.cols);
        row_ends.rewind();
        let mut i = 0;
        while i < layer {
            // SAFETY: the reads reach two rows and a vector from the layer, and the writes a vector.
            unsafe {
                let (own, ends) = (packed.wrapping_add(i), row_ends.next(cpu));
                let (north, south) = (
                    self.row(own.wrapping_sub(cols), ends),
                    self.row(own.wrapping_add(cols), ends),
                );
                let around = Neighbourhood::of_rows(&north, &self.row(own, ends), &south);
                cpu.write(next.wrapping_add(i), circuit.next(&around));
            }
            for line in 0..LAYERS * V::BYTES / 64 {
                prefetch(ahead.wrapping_add(LAYERS * i + 64 * line));
            }
            i += V::BYTES;
        }
    }

    /// The cells at `own`, each between its neighbours in its row.
    ///
    /// # Safety
    /// A vector may be read from a row before `own` to a row after it.
    #[inline(always)]
    unsafe fn row(&self, own: *const u8, [is_first, is_last]: [V; 2]) -> Line<V> {
        compiled_once!(self.cpu, {
            let cpu = self.cpu;
            // SAFETY: the caller vouches for the bytes.
            unsafe {
                let far_west = cpu.read(own.wrapping_add(self.cols - 1)).and(self.wraps);
                let far_east = cpu.read(own.wrapping_sub(self.cols - 1)).and(self.wraps);
                let west = is_first.select(far_west, cpu.read(own.wrapping_sub(1)));
                Line::new(
                    west,
                    cpu.read(own),
                    is_last.select(far_east, cpu.read(own.wrapping_add(1))),
                )
            }
        })
    }

    /// Undoes [`LayerStream::pack`], and overwrites less than a vector after the last layer.
    ///
    /// # Safety
    /// `next` starts a cleared buffer that holds a layer, and `cells` has room for what is written.
    #[inline(always)]
    unsafe fn unpack(&self, next: *const u8, layer: usize, cells: *mut u8) {
        compiled_once!(self.cpu, {
            let cpu = self.cpu;
            for k in 0..LAYERS {
                let to = cells.wrapping_add(k * layer);
                // SAFETY: each vector starts within the layer.
                unsafe {
                    // A store across two cache lines is slow, so all but the first are aligned.
                    cpu.write(to, cpu.read(next).has_bit(k));
                    let mut i = V::BYTES - to.addr() % V::BYTES;
                    while i < layer {
                        cpu.write(to.wrapping_add(i), cpu.read(next.wrapping_add(i)).has_bit(k));
                        i += V::BYTES;
                    }
                }
            }
        })
    }
}
