//! One generation of many small boards, eight at a time.
//!
//! The eight boards become the eight bits of a byte, so nothing is transposed, and each byte is
//! written while it is still in the first-level cache:
//!
//! ```text
//! cells[i] = board 0 at i in bit 0 | ... | board 7 at i in bit 7, from a row above to a row below
//! west[i], east[i] = the bytes beside cells[i] in its row, or what lies beyond the edge
//! board k at i = bit k of circuit(all three at i - cols, i and i + cols), as 0 or 255
//! ```

use core::ptr::copy;

use crate::kernel::circuit::{Circuit, Line, Neighbourhood, Step};
use crate::kernel::simd::{Cpu, Vector, compiled_once, prefetch};
use crate::kernel::strided::flat::{Buffer, RowEnds, WIDEST};

/// Boards that are stepped together.
const GROUP: usize = 8;
const MAX_CELLS: usize = if cfg!(small_stack) { 256 } else { 4096 };
/// Zen 3 takes much longer over a store whose address is no multiple of this.
const ALIGN: usize = 4;
/// How far ahead of the loads to prefetch, at least, in bytes.
const MIN_AHEAD: usize = 4096;

/// Arrays of bytes, one after another, that are stepped eight at a time.
pub(crate) struct ManyArrays<'a> {
    /// They are followed by `WIDEST` more bytes, which a step overwrites and then restores.
    arrays: &'a mut [u8],
    cols: usize,
    rows: usize,
    wraps: bool,
}

impl<'a> ManyArrays<'a> {
    /// How many of `count` arrays of this size can be stepped in this way: a multiple of eight that
    /// leaves `WIDEST` bytes after it. Neither side may be 0.
    pub fn steppable(cols: usize, rows: usize, count: usize) -> usize {
        if cols >= WIDEST || cols * rows > MAX_CELLS || cfg!(small_code) {
            return 0;
        }
        count.saturating_sub(WIDEST.div_ceil(cols * rows)) / GROUP * GROUP
    }

    /// The [`steppable`](Self::steppable) arrays at the start of `arrays`, if there are any.
    pub fn new(arrays: &'a mut [u8], cols: usize, rows: usize, wraps: bool) -> Option<Self> {
        let count = Self::steppable(cols, rows, arrays.len() / (cols * rows));
        (count > 0).then(|| Self {
            arrays: &mut arrays[..count * cols * rows + WIDEST],
            cols,
            rows,
            wraps,
        })
    }
}

impl Step for ManyArrays<'_> {
    type Output = ();
    const BYTEWISE: bool = true;

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { arrays, cols, rows, wraps } = self;
        let area = cols * rows;
        let mut row_ends = RowEnds::new::<V>(cols);
        let mut buffers = [const { Buffer::<MAX_CELLS>::NEW }; 3];
        let [west, cells, east] = &mut buffers;
        let (west, cells, east) = (west.clear(area), cells.clear(area), east.clear(area));
        let packed = PackedArrays { cpu, cols, area, wraps, west, cells, east };

        // The eight of a group are `spacing` arrays apart, so that the stores to all are aligned alike.
        // Arrays that spill into the next one must be taken in order.
        let spacing =
            if area < V::BYTES { 1 } else { ALIGN >> area.trailing_zeros().min(ALIGN.ilog2()) };
        let mut rest = arrays;
        while rest.len() > WIDEST {
            let spacing = if rest.len() >= GROUP * spacing * area + WIDEST { spacing } else { 1 };
            let (stride, len) = (spacing * area, GROUP * spacing * area);
            let after: [u8; WIDEST] = *rest[len..].first_chunk().expect("a vector follows them");
            for first in 0..spacing {
                let ahead = rest.as_ptr().wrapping_add(MIN_AHEAD.max(len) + GROUP * first * area);
                let group = rest[first * area..].as_mut_ptr();
                // SAFETY: `rest` holds the eight arrays and a vector, and `row_ends` is for their rows.
                unsafe {
                    packed.pack(group, stride);
                    packed.fill_sides(C::ONLY_COUNTS, &mut row_ends);
                    packed.step(circuit, group, stride, ahead);
                }
            }
            rest = &mut rest[len..];
            rest[..WIDEST].copy_from_slice(&after);
        }
    }
}

/// Eight arrays in the bits of one. Each pointer starts a cleared [`Buffer`] that holds `area` bytes,
/// and `cols < WIDEST`, so two rows and a vector fit in either margin.
struct PackedArrays<V> {
    cpu: Cpu<V>,
    cols: usize,
    area: usize,
    wraps: bool,
    west: *mut u8,
    cells: *mut u8,
    east: *mut u8,
}

impl<V: Vector> PackedArrays<V> {
    /// Fills `cells`, with the rows above and below.
    ///
    /// # Safety
    /// Eight arrays, `stride` apart, and a vector after the last may be read at `arrays`.
    #[inline(always)]
    unsafe fn pack(&self, arrays: *const u8, stride: usize) {
        let Self { cpu, area, wraps, cells, .. } = *self;
        compiled_once!(cpu, {
            // SAFETY: each vector starts within an array or `cells`, and the rest lies in the margins.
            unsafe {
                let mut i = 0;
                while i < area {
                    let mut group = [cpu.splat(0); GROUP];
                    for (k, vector) in group.iter_mut().enumerate() {
                        *vector = cpu.read(arrays.wrapping_add(k * stride + i));
                    }
                    cpu.write(cells.wrapping_add(i), V::pack_rows(group));
                    i += V::BYTES;
                }
                if wraps {
                    // This copies more than a row, because a constant length needs no call of
                    // `memcpy`.
                    copy(cells.add(area).sub(WIDEST), cells.sub(WIDEST), WIDEST);
                    copy(cells, cells.add(area), WIDEST);
                } else {
                    cells.add(area).write_bytes(0, WIDEST);
                }
            }
        })
    }

    /// Fills `west` and `east`, with the rows above and below. If `as_sums`, they get the two bits
    /// of each line's sum instead, which is then worked out once and not three times.
    ///
    /// # Safety
    /// `row_ends` is for these rows and `V`.
    #[inline(always)]
    unsafe fn fill_sides(&self, as_sums: bool, row_ends: &mut RowEnds) {
        let Self { cpu, cols, area, wraps, west, cells, east } = *self;
        compiled_once!(cpu, {
            let wraps = cpu.splat_byte(if wraps { 255 } else { 0 });
            let (west, east) = (west.wrapping_sub(cols), east.wrapping_sub(cols));
            row_ends.rewind();
            let mut i = 0;
            while i < area + 2 * cols {
                let own = cells.wrapping_sub(cols).wrapping_add(i);
                // SAFETY: nothing is further than two rows and a vector from a buffer's cells.
                unsafe {
                    let [is_first, is_last] = row_ends.next(cpu);
                    let last = cpu.read(own.wrapping_add(cols - 1)).and(wraps);
                    let first = cpu.read(own.wrapping_sub(cols - 1)).and(wraps);
                    let (before, after) =
                        (cpu.read(own.wrapping_sub(1)), cpu.read(own.wrapping_add(1)));
                    let mut sides = [is_first.select(last, before), is_last.select(first, after)];
                    if as_sums {
                        sides = Line::new(sides[0], cpu.read(own), sides[1]).sum();
                    }
                    cpu.write(west.wrapping_add(i), sides[0]);
                    cpu.write(east.wrapping_add(i), sides[1]);
                }
                i += V::BYTES;
            }
        })
    }

    /// Writes the next generation to the arrays, and meanwhile prefetches `ahead`. Arrays shorter
    /// than a vector spill into the next, which is written later.
    ///
    /// # Safety
    /// Eight arrays, `stride` apart, and a vector after the last may be written at `arrays`.
    #[inline(always)]
    unsafe fn step<C: Circuit<V>>(
        &self,
        circuit: &C,
        arrays: *mut u8,
        stride: usize,
        ahead: *const u8,
    ) {
        let Self { cpu, cols, area, .. } = *self;
        let low_bits = if stride.is_multiple_of(ALIGN) && area > V::BYTES { ALIGN - 1 } else { 0 };
        let mut start = 0;
        while start < area {
            // The last vector overlaps the one before it, so as to end with the array.
            let i = start.min(area.saturating_sub(V::BYTES));
            // SAFETY: each vector starts within a row of a buffer's cells, or within an array.
            unsafe {
                let (north, south) = (self.row::<C>(i.wrapping_sub(cols)), self.row::<C>(i + cols));
                let next = circuit.next(&Neighbourhood::of_rows(&north, &self.row::<C>(i), &south));
                for k in 0..GROUP {
                    cpu.write(arrays.wrapping_add(k * stride + i), next.has_bit(k));
                }
            }
            for line in 0..GROUP * V::BYTES / 64 {
                prefetch(ahead.wrapping_add(GROUP * start + 64 * line));
            }
            start += V::BYTES - ((arrays.addr() + start) & low_bits);
        }
    }

    /// The cells from `i` on, each between its neighbours in its row.
    ///
    /// # Safety
    /// `i`, which may have wrapped below 0, is within a row of the cells.
    #[inline(always)]
    unsafe fn row<C: Circuit<V>>(&self, i: usize) -> Line<V> {
        let Self { cpu, west, cells, east, .. } = *self;
        let (west, cells, east) =
            (west.wrapping_add(i), cells.wrapping_add(i), east.wrapping_add(i));
        // SAFETY: the margins hold a row and a vector.
        let (west, cells, east) = unsafe { (cpu.read(west), cpu.read(cells), cpu.read(east)) };
        if C::ONLY_COUNTS {
            Line::with_sum(cells, [west, east])
        } else {
            Line::new(west, cells, east)
        }
    }
}

/// The public calls reach this only on the best back end.
#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{MAX_CELLS, ManyArrays, WIDEST};
    use crate::kernel::circuit::Program;
    use crate::kernel::simd::Backend;
    use crate::model::grid::Edges;
    use crate::model::reference;
    use crate::model::rule::Rule;

    #[test]
    fn each_board_is_the_reference_and_the_rest_is_left_alone() {
        let sizes = [
            (1, 1),
            (3, 5),
            (8, 8),
            (13, 5),
            (16, 16),
            (25, 25),
            (32, 32),
            (63, 65),
            (1, 4096),
            (11, 3),
            (6, 11),
        ];
        let fits = |&(cols, rows): &(usize, usize)| cols < WIDEST && cols * rows <= MAX_CELLS;
        for (cols, rows) in sizes.into_iter().filter(fits) {
            let (area, count) = (cols * rows, 49 + WIDEST / (cols * rows));
            let noise =
                |i: usize| ((i as u32).wrapping_mul(0x9e37_79b9) >> 13).wrapping_mul(i as u32 | 1);
            let start: Vec<u8> = (0..area * count)
                .map(|i| (noise(i) >> 9) as u8 * (noise(i) >> 20 & 1) as u8)
                .collect();
            for (rule, edges) in [
                (Rule::LIFE, Edges::Torus),
                ("B0146/S035".parse().unwrap(), Edges::Dead),
                (Rule::from_fn(&|cells| noise(cells.into()) >> 20 & 1 == 1), Edges::Torus),
            ] {
                let mut wanted = start.clone();
                for (old, new) in start.chunks(area).zip(wanted.chunks_mut(area)).take(48) {
                    reference::step(old, new, cols, rows, rule, edges).unwrap();
                }
                for backend in Backend::available() {
                    let mut arrays = start.clone();
                    Program::compile(&rule).run(
                        backend,
                        ManyArrays::new(&mut arrays, cols, rows, edges.wraps()).unwrap(),
                    );
                    assert!(arrays == wanted, "{backend} {cols}x{rows} {edges}");
                }
            }
        }
    }
}
