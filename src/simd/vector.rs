//! What the kernels ask of an instruction set.

use core::marker::PhantomData;

/// A register seen as bytes or as 64-bit lanes, the first of either being the least significant.
///
/// A value proves that the CPU has the instruction set: only the constructors are `unsafe`, and
/// [`Cpu`] wraps those.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only bytes are stepped"))]
pub(crate) trait Vector: Copy {
    const BYTES: usize;
    const LANES: usize = Self::BYTES / 8;
    /// Whether there is an instruction for [`Vector::ternary`]. If not, it must not be called.
    const HAS_TERNARY: bool = false;

    /// # Safety
    /// The CPU has the instruction set.
    unsafe fn splat(lane: u64) -> Self;
    /// # Safety
    /// The CPU has the instruction set.
    unsafe fn from_bits(bits: u64) -> Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// Shifts each lane by fewer than 64 bits.
    fn shift_left(self, bits: u32) -> Self;
    /// Shifts each lane by fewer than 64 bits.
    fn shift_right(self, bits: u32) -> Self;

    /// Sets a bit, which must be clear, in each byte whose counterpart in `bytes` is not 0.
    fn with_bit(self, bit: usize, bytes: Self) -> Self;
    /// 255 in each byte that has this bit set, else 0.
    fn has_bit(self, bit: usize) -> Self;
    /// Bit i is set if byte i is not 0. `from_bits` turns each back into a byte of 255.
    fn to_bits(self) -> u64;

    /// Each byte's predecessor, the first taking the last of `before`.
    fn previous_bytes(self, before: Self) -> Self;
    /// Each byte's successor, the last taking the first of `after`.
    fn next_bytes(self, after: Self) -> Self;
    /// Each lane's predecessor, the first taking the last of `before`.
    fn previous_lanes(self, before: Self) -> Self;
    /// Each lane's successor, the last taking the first of `after`.
    fn next_lanes(self, after: Self) -> Self;

    /// Bit i of each byte is set if that byte of `rows[i]` is not 0.
    #[inline(always)]
    fn pack_rows(rows: [Self; 8]) -> Self {
        let mut packed = rows[0].xor(rows[0]);
        for (bit, row) in rows.into_iter().enumerate() {
            packed = packed.with_bit(bit, row);
        }
        packed
    }

    /// In each lane, each bit's predecessor, the first taking the last of that lane of `before`.
    #[inline(always)]
    fn previous_bits(self, before: Self) -> Self {
        self.shift_left(1).or(before.shift_right(63))
    }

    /// In each lane, each bit's successor, the last taking the first of that lane of `after`.
    #[inline(always)]
    fn next_bits(self, after: Self) -> Self {
        self.shift_right(1).or(after.shift_left(63))
    }

    /// Bit `4 * self + 2 * b + c` of `TABLE`, for each bit position.
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, _b: Self, _c: Self) -> Self {
        unreachable!("callers ask HAS_TERNARY first")
    }

    /// The bits of `ones` where `self` is set, and of `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        if Self::HAS_TERNARY {
            self.ternary::<0xca>(ones, zeros)
        } else {
            zeros.xor(self.and(zeros.xor(ones)))
        }
    }

    /// `self ^ (b & c)`.
    #[inline(always)]
    fn xor_and(self, b: Self, c: Self) -> Self {
        if Self::HAS_TERNARY { self.ternary::<0x78>(b, c) } else { self.xor(b.and(c)) }
    }

    /// A full adder: the low and the high bit of `self + b + c`, for each bit position.
    #[inline(always)]
    fn add_bits(self, b: Self, c: Self) -> (Self, Self) {
        let odd = self.xor(b);
        (odd.xor(c), self.and(b).or(odd.and(c)))
    }
}

/// An algorithm that any back end can run.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, or the instruction set does not reach it.
    fn run<V: Vector>(self, cpu: Cpu<V>) -> Self::Output;
}

/// Proof that the CPU has `V`'s instruction set, and so the safe way to make a `V`.
#[derive(Clone, Copy)]
pub(crate) struct Cpu<V>(PhantomData<V>);

impl<V: Vector> Cpu<V> {
    /// # Safety
    /// The CPU has the instruction set.
    pub(super) unsafe fn assume() -> Self {
        const { assert!(size_of::<V>() == V::BYTES) };
        Self(PhantomData)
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

    /// # Safety
    /// `V::BYTES` bytes at `from` may be read.
    #[inline(always)]
    pub unsafe fn read(self, from: *const u8) -> V {
        // SAFETY: the caller vouches for the bytes, and any bytes are a valid `V`.
        unsafe { from.cast::<V>().read_unaligned() }
    }

    /// # Safety
    /// `V::BYTES` bytes at `to` may be written.
    #[inline(always)]
    pub unsafe fn write(self, to: *mut u8, vector: V) {
        // SAFETY: the caller vouches for the bytes.
        unsafe { to.cast::<V>().write_unaligned(vector) }
    }
}

#[cfg(feature = "alloc")]
impl<V: Vector> Cpu<V> {
    /// How many vectors make a [`Lanes`].
    #[inline(always)]
    pub fn parts(self) -> usize {
        Lanes::COUNT / V::LANES
    }

    #[inline(always)]
    pub fn load(self, from: &Lanes, part: usize) -> V {
        // SAFETY: the slice is one vector long.
        unsafe { self.read(from.0[part * V::LANES..][..V::LANES].as_ptr().cast()) }
    }

    #[inline(always)]
    pub fn store(self, to: &mut Lanes, part: usize, vector: V) {
        // SAFETY: the slice is one vector long.
        unsafe { self.write(to.0[part * V::LANES..][..V::LANES].as_mut_ptr().cast(), vector) }
    }

    /// Each lane's predecessor, the first taking the last.
    #[inline(always)]
    pub fn previous_lanes(self, from: &Lanes) -> Lanes {
        let (mut to, parts) = (Lanes::ZERO, self.parts());
        for part in 0..parts {
            let before = self.load(from, (part + parts - 1) % parts);
            self.store(&mut to, part, self.load(from, part).previous_lanes(before));
        }
        to
    }

    /// Each lane's successor, the last taking the first.
    #[inline(always)]
    pub fn next_lanes(self, from: &Lanes) -> Lanes {
        let (mut to, parts) = (Lanes::ZERO, self.parts());
        for part in 0..parts {
            let after = self.load(from, (part + 1) % parts);
            self.store(&mut to, part, self.load(from, part).next_lanes(after));
        }
        to
    }

    /// Bit i is set if byte i is not 0.
    #[inline(always)]
    pub fn pack(self, bytes: &[u8; 64]) -> u64 {
        let mut bits = 0;
        for (i, chunk) in bytes.chunks_exact(V::BYTES).enumerate() {
            // SAFETY: the chunk is one vector long.
            bits |= unsafe { self.read(chunk.as_ptr()) }.to_bits() << (i * V::BYTES);
        }
        bits
    }

    /// Byte i becomes 255 if bit i is set, else 0.
    #[inline(always)]
    pub fn unpack(self, bits: u64, bytes: &mut [u8; 64]) {
        for (i, chunk) in bytes.chunks_exact_mut(V::BYTES).enumerate() {
            // SAFETY: `self` proves the instruction set, and the chunk is one vector long.
            unsafe { self.write(chunk.as_mut_ptr(), V::from_bits(bits >> (i * V::BYTES))) }
        }
    }
}

/// The widest vector, in memory. Data laid out in these is the same for every back end: a
/// narrower one takes it in parts.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub [u64; Self::COUNT]);

#[cfg(feature = "alloc")]
impl Lanes {
    pub const COUNT: usize = 8;
    pub const ZERO: Self = Self([0; Self::COUNT]);
}

/// Implements methods of [`Vector`] that are one expression of intrinsics on the wrapped register.
#[allow(unused_macros, reason = "some targets have only the portable back end")]
macro_rules! intrinsics {
    ($(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some instruction sets need no proof")]
        fn $name($this $(, $argument: $type)*) -> Self {
            // SAFETY: a value of this type proves that the CPU has the instruction set.
            Self(unsafe { $body })
        }
    )*};
}
#[allow(unused_imports, reason = "some targets have only the portable back end")]
pub(super) use intrinsics;
