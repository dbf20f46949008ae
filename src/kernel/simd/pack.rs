//! Between bytes and bits, 64 bytes at a time. A slice that ends sooner is read as if zeros
//! followed, and is written only as far as it goes.

use super::cpu::Cpu;
use super::lanes::Lanes;
use super::vector::Vector;

impl<V: Vector> Cpu<V> {
    /// Bit i is set if byte i is not 0.
    #[inline(always)]
    pub fn pack(self, bytes: &[u8]) -> u64 {
        let mut padded;
        let bytes = match bytes.first_chunk::<64>() {
            Some(bytes) => bytes,
            None => {
                padded = [0; 64];
                padded[..bytes.len()].copy_from_slice(bytes);
                &padded
            }
        };
        let mut bits = 0;
        for (i, chunk) in bytes.chunks_exact(V::BYTES).enumerate() {
            // SAFETY: the chunk is one vector long.
            bits |= unsafe { self.read(chunk.as_ptr()) }.to_bits() << (i * V::BYTES);
        }
        bits
    }

    /// Byte i becomes 255 if bit i is set, else 0.
    #[inline(always)]
    pub fn unpack(self, mut bits: u64, bytes: &mut [u8]) {
        let len = bytes.len().min(64);
        let mut chunks = bytes[..len].chunks_exact_mut(V::BYTES);
        for chunk in &mut chunks {
            // SAFETY: `self` proves the instruction set, and the chunk is one vector long.
            unsafe { self.write(chunk.as_mut_ptr(), V::from_bits(bits)) };
            bits = bits.unbounded_shr(V::BYTES as u32);
        }
        if len < 64 {
            // SAFETY: `self` proves the instruction set.
            unsafe { V::from_bits(bits) }.write_first(chunks.into_remainder());
        }
    }

    /// Bit k of byte i is set if `bytes[k * stride + i]` is not 0.
    #[inline(always)]
    pub fn pack_rows(self, bytes: &[u8], stride: usize) -> Lanes {
        if bytes.is_empty() {
            return Lanes::ZERO;
        }
        let padded;
        let (bytes, stride) = if holds_rows(bytes, stride) {
            (bytes, stride)
        } else {
            padded = pad_rows(bytes, stride);
            (padded.as_flattened(), 64)
        };
        let mut packed = Lanes::ZERO;
        for part in 0..self.parts() {
            let mut rows = [self.splat(0); 8];
            for (k, row) in rows.iter_mut().enumerate() {
                // SAFETY: `bytes` holds eight rows of 64.
                *row =
                    unsafe { self.read(bytes.as_ptr().wrapping_add(k * stride + part * V::BYTES)) };
            }
            self.store(&mut packed, part, V::pack_rows(rows));
        }
        packed
    }

    /// Undoes [`Cpu::pack_rows`], with bytes of 0 and 255. Where rows overlap, the later one wins.
    #[inline(always)]
    pub fn unpack_rows(self, packed: &Lanes, bytes: &mut [u8], stride: usize) {
        if holds_rows(bytes, stride) {
            // SAFETY: that was checked just now.
            return unsafe { self.unpack_whole_rows(packed, bytes.as_mut_ptr(), stride) };
        }
        let mut padded = [[0; 64]; 8];
        // SAFETY: it holds eight rows.
        unsafe { self.unpack_whole_rows(packed, padded.as_mut_ptr().cast(), 64) };
        for (k, row) in padded.iter().enumerate() {
            let to = bytes.get_mut(k.saturating_mul(stride)..).unwrap_or_default();
            let len = to.len().min(64);
            to[..len].copy_from_slice(&row[..len]);
        }
    }

    /// # Safety
    /// Eight rows of 64 bytes, `stride` apart, may be written at `to`.
    #[inline(always)]
    unsafe fn unpack_whole_rows(self, packed: &Lanes, to: *mut u8, stride: usize) {
        let packed = *packed;
        for k in 0..8 {
            for part in 0..self.parts() {
                let cells = self.load(&packed, part).has_bit(k);
                // SAFETY: the caller vouches for the rows.
                unsafe { self.write(to.wrapping_add(k * stride + part * V::BYTES), cells) };
            }
        }
    }
}

/// Whether there are eight rows of 64 bytes, `stride` apart.
#[inline(always)]
fn holds_rows(bytes: &[u8], stride: usize) -> bool {
    stride.saturating_mul(7).saturating_add(64) <= bytes.len()
}

#[cold]
fn pad_rows(bytes: &[u8], stride: usize) -> [[u8; 64]; 8] {
    let mut padded = [[0; 64]; 8];
    for (k, row) in padded.iter_mut().enumerate() {
        let from = bytes.get(k.saturating_mul(stride)..).unwrap_or_default();
        let len = from.len().min(64);
        row[..len].copy_from_slice(&from[..len]);
    }
    padded
}
