//! The population and hash of a bitmap, which a step can compute as it goes.

use crate::kernel::simd::{Cpu, Vector};

/// What a step of a [`Bitmap`](super::Bitmap) led to, so that firmware can notice a stuck board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Summary {
    /// The number of live cells.
    pub population: u64,
    /// A hash of the cells. If it equals an earlier one, the board has almost surely repeated.
    ///
    /// It follows the size, the layout and the cells, but not the stride, padding or platform.
    /// Another release may give another.
    pub hash: u32,
    /// Whether any cell was born or died.
    pub changed: bool,
}

impl Summary {
    /// Adds some bytes of a row or a page, given the bits that are pixels in each and in the last.
    /// `start` is how many bytes come before them, not counting those between the rows.
    #[inline(always)]
    pub(super) fn add<V: Vector>(
        &mut self,
        cpu: Cpu<V>,
        start: usize,
        old: &[u8],
        new: &[u8],
        masks: [u8; 2],
    ) {
        if cfg!(small_code) {
            return self.add_bytes(start, old, new, masks);
        }
        cpu.call_out_of_line(
            #[inline(always)]
            move || match masks {
                // Without padding in the last byte, the compiler makes a much faster loop.
                [in_each, 0xff] => self.add_bytes(start, old, new, [in_each, 0xff]),
                _ => self.add_bytes(start, old, new, masks),
            },
        )
    }

    #[inline(always)]
    fn add_bytes(&mut self, start: usize, old: &[u8], new: &[u8], [in_each, in_last]: [u8; 2]) {
        let width = new.len();
        let (mut population, mut hash, mut changes) = (0usize, self.hash, 0);
        for (x, (&old, &new)) in old.iter().zip(new).enumerate() {
            let real = if x + 1 < width { in_each } else { in_each & in_last };
            population += (new & real).count_ones() as usize;
            // A sum can be taken in any order, and so in vectors.
            hash = hash.wrapping_add(scramble(start.wrapping_add(x) as u32, new & real));
            changes |= (old ^ new) & real;
        }
        self.population += population as u64;
        self.hash = hash;
        self.changed |= changes != 0;
    }
}

/// Multiplies and folds, with 32-bit products only, as a Cortex-M0 has no others.
#[inline(always)]
fn scramble(position: u32, byte: u8) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let mut bits = position.rotate_left(8).wrapping_add(byte.into()).wrapping_mul(GOLDEN_RATIO);
    bits = (bits ^ bits >> 15).wrapping_mul(GOLDEN_RATIO);
    bits ^ bits >> 13
}
