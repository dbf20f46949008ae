//! One generation of many small boards, eight at a time.
//!
//! The eight boards serve as the eight layers of a [`LayerStream`], so nothing is transposed, and
//! each byte is written while it is still in the first-level cache.

use core::ptr::copy;

use super::narrow::{LAYERS, LayerStream};
use crate::kernel::circuit::{Circuit, Step};
use crate::kernel::simd::{Cpu, Vector};
use crate::kernel::strided::flat::{Buffer, RowEnds, WIDEST};

const MAX_CELLS: usize = if cfg!(small_stack) { 256 } else { 4096 };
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
        count.saturating_sub(WIDEST.div_ceil(cols * rows)) / LAYERS * LAYERS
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
        let (stream, mut row_ends) = (LayerStream::new(cpu, cols, wraps), RowEnds::new::<V>(cols));
        let [mut packed, mut next] = [const { Buffer::<MAX_CELLS>::NEW }; 2];
        let (packed, next) = (packed.clear(area), next.clear(area));

        for start in (0..arrays.len() - WIDEST).step_by(LAYERS * area) {
            let eight = &mut arrays[start..][..LAYERS * area + WIDEST];
            let after: [u8; WIDEST] = *eight.last_chunk().expect("it is longer than that");
            // SAFETY: `eight` holds the layers and a vector, and `packed` a layer. The rows above
            // and below that lie in its margins.
            unsafe {
                stream.pack(eight.as_ptr(), area, area, packed);
                if wraps {
                    // This copies more than a row, because a constant length needs no call of
                    // `memcpy`.
                    copy(packed.add(area).sub(WIDEST), packed.sub(WIDEST), WIDEST);
                    copy(packed, packed.add(area), WIDEST);
                } else {
                    packed.add(area).write_bytes(0, WIDEST);
                }
                let ahead = eight.as_ptr().wrapping_add(MIN_AHEAD.max(LAYERS * area));
                stream.step(packed, area, &mut row_ends, circuit, next, ahead);
                stream.unpack(next, area, eight.as_mut_ptr());
            }
            eight[LAYERS * area..].copy_from_slice(&after);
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
        let sizes =
            [(1, 1), (3, 5), (8, 8), (13, 5), (16, 16), (25, 25), (32, 32), (63, 65), (1, 4096)];
        let fits = |&(cols, rows): &(usize, usize)| cols < WIDEST && cols * rows <= MAX_CELLS;
        for (cols, rows) in sizes.into_iter().filter(fits) {
            let (area, count) = (cols * rows, 17 + WIDEST / (cols * rows));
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
                for (old, new) in start.chunks(area).zip(wanted.chunks_mut(area)).take(16) {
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
