//! Writing the eight bits of packed bytes to eight runs of whole bytes, with aligned stores.

use crate::kernel::simd::{Cpu, Vector, opaque};

/// Whether runs this far apart are better written by [`unpack_aligned`] than side by side. On AMD's
/// CPUs, a store is much slower if it does not start at a multiple of four bytes.
#[inline(always)]
pub(super) fn needs_aligning(spacing: usize) -> bool {
    !spacing.is_multiple_of(4)
}

/// Fills the bytes from `bounds[k]` to `bounds[k + 1]` with bit k of those at `packed`, as 0 or 255.
/// Each run overwrites up to a vector beyond its end, so they are written in order.
///
/// # Safety
/// Each run and a vector after it may be written, and as many bytes read at `packed`.
#[inline(always)]
pub(super) unsafe fn unpack_aligned<V: Vector>(
    cpu: Cpu<V>,
    packed: *const u8,
    bounds: &[*mut u8; 9],
) {
    // A constant would make the compiler choose slower instructions for each run.
    let mut bit = cpu.splat_byte(core::hint::black_box(1));
    for k in 0..8 {
        let (start, end) = (bounds[k], bounds[k + 1]);
        let source = packed.wrapping_sub(start.addr());
        let mut at = start.map_addr(|address| (address | (V::BYTES - 1)) + 1);
        // SAFETY: each vector starts within the run, or at its start if it is empty.
        unsafe {
            cpu.write(start, cpu.read(packed).has_bit_of(bit));
            while at < end.wrapping_sub(V::BYTES) {
                for at in [at, at.wrapping_add(V::BYTES)] {
                    cpu.write(at, cpu.read(source.wrapping_add(at.addr())).has_bit_of(bit));
                }
                at = opaque(at.wrapping_add(2 * V::BYTES));
            }
            if at < end {
                cpu.write(at, cpu.read(source.wrapping_add(at.addr())).has_bit_of(bit));
            }
        }
        bit = bit.shift_left(1);
    }
}
