//! Kernels, and the token by which they make vectors safely.

use core::marker::PhantomData;

use super::vector::Vector;

/// An algorithm that any back end can run.
pub(crate) trait Kernel {
    type Output;
    /// Whether it does without 64-bit lanes, so that a 32-bit CPU may use its own registers.
    const BYTEWISE: bool = false;

    /// Must be `#[inline(always)]`, or the instruction set does not reach it.
    fn run<V: Vector>(self, cpu: Cpu<V>) -> Self::Output;
}

/// Proof that the CPU has `V`'s instruction set, and so the safe way to make a `V`.
#[derive(Clone, Copy)]
pub(crate) struct Cpu<V>(PhantomData<V>);

/// With debug assertions, `read_unaligned` and `pointer::add` check their arguments at each use, which
/// makes a kernel several times slower. So the inner loops go through this type and `wrapping_add`.
#[repr(C, packed)]
struct Unaligned<V>(V);

impl<V: Vector> Cpu<V> {
    /// # Safety
    /// The CPU has the instruction set.
    pub(super) unsafe fn assume() -> Self {
        const { assert!(size_of::<V>() == V::BYTES) };
        Self(PhantomData)
    }

    /// The proof that any vector gives by existing.
    #[inline]
    pub fn of(_vector: V) -> Self {
        Self(PhantomData)
    }

    /// See [`compiled_once`](super::compiled_once).
    #[inline(always)]
    pub fn call<T>(self, work: impl FnOnce() -> T) -> T {
        self.splat(0).call(work)
    }

    /// Like [`call`](Self::call), but never inlined, so that all kernels share one copy of `work`.
    #[inline(never)]
    pub fn call_out_of_line<T>(self, work: impl FnOnce() -> T) -> T {
        self.splat(0).call(work)
    }

    #[inline(always)]
    pub fn splat(self, lane: u64) -> V {
        // SAFETY: `self` proves the instruction set.
        unsafe { V::splat(lane) }
    }

    #[inline(always)]
    pub fn splat_byte(self, byte: u8) -> V {
        self.splat(u64::from_ne_bytes([byte; 8]))
    }

    /// Byte `index` of `vector` in every byte.
    #[inline(always)]
    pub fn splat_byte_of(self, vector: V, index: usize) -> V {
        // SAFETY: the byte lies within the vector.
        self.splat_byte(unsafe { (&raw const vector).cast::<u8>().add(index % V::BYTES).read() })
    }

    /// The least significant byte of the first lane.
    #[inline]
    pub fn low_byte(self, vector: V) -> u8 {
        let index = if cfg!(target_endian = "big") { V::BYTES.min(8) - 1 } else { 0 };
        // SAFETY: the byte lies within the vector.
        unsafe { (&raw const vector).cast::<u8>().add(index).read() }
    }

    /// # Safety
    /// `V::BYTES` bytes at `from` may be read.
    #[inline]
    pub unsafe fn read(self, from: *const u8) -> V {
        // SAFETY: the caller vouches for the bytes, and any bytes are a valid `V`.
        unsafe { (*from.cast::<Unaligned<V>>()).0 }
    }

    /// # Safety
    /// `V::BYTES` bytes at `to` may be written.
    #[inline]
    pub unsafe fn write(self, to: *mut u8, vector: V) {
        // SAFETY: the caller vouches for the bytes.
        unsafe { (*to.cast::<Unaligned<V>>()).0 = vector }
    }
}
