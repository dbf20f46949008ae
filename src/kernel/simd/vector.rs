//! What the kernels ask of an instruction set.

/// A register seen as bytes or as 64-bit lanes, the first of either being the least significant.
///
/// # Safety
/// - The type is exactly `BYTES` bytes, and any bytes are a valid value: [`Cpu`](super::Cpu) reads
///   and writes it as plain memory.
/// - A value proves that the CPU has the instruction set, so nothing but the `unsafe` constructors
///   and `Cpu` may make one.
#[cfg_attr(not(feature = "boards"), allow(dead_code, reason = "only the engines use lanes"))]
pub(crate) unsafe trait Vector: Copy {
    const BYTES: usize;
    /// How many of them the CPU has, which decides how much a loop should hold at once.
    const REGISTERS: usize = 16;
    /// Whether [`Vector::ternary`] is one instruction, so that circuits should be built from it.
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
    /// Shifts each lane by up to 64 bits, which clears it.
    fn shift_left(self, bits: u32) -> Self;
    /// Shifts each lane by up to 64 bits, which clears it.
    fn shift_right(self, bits: u32) -> Self;

    /// Sets a bit, which must be clear, in each byte whose counterpart in `bytes` is not 0.
    fn with_bit(self, bit: usize, bytes: Self) -> Self;
    /// 255 in each byte that has this bit set, else 0.
    fn has_bit(self, bit: usize) -> Self;
    /// [`Vector::has_bit`] for a bit that is not a constant: the only one set in each byte of `mask`.
    #[inline(always)]
    fn has_bit_of(self, mask: Self) -> Self {
        self.xor(self).with_bit(7, self.and(mask)).has_bit(7)
    }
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

    /// The first byte of `self`, the first of `other`, the second of `self` and so on.
    fn interleave(self, other: Self) -> [Self; 2];

    /// The first byte of each of the four, then the second of each, and so on.
    #[inline(always)]
    fn interleave_four([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (even, odd) = (a.interleave(c), b.interleave(d));
        let ([a, b], [c, d]) = (even[0].interleave(odd[0]), even[1].interleave(odd[1]));
        [a, b, c, d]
    }

    /// Bit i of each byte is set if that byte of `rows[i]` is not 0.
    #[inline(always)]
    fn pack_rows(rows: [Self; 8]) -> Self {
        let mut packed = rows[0].xor(rows[0]);
        for (bit, row) in rows.into_iter().enumerate() {
            packed = packed.with_bit(bit, row);
        }
        packed
    }

    /// Writes as many of the first bytes as `to` holds, which is less than all.
    #[inline(always)]
    fn write_first(self, to: &mut [u8]) {
        // SAFETY: a vector is plain bytes.
        let bytes = unsafe { core::slice::from_raw_parts((&raw const self).cast(), Self::BYTES) };
        to.copy_from_slice(&bytes[..to.len()]);
    }

    /// `table[byte]` for each byte, which is less than 64.
    #[inline(always)]
    fn look_up(mut self, table: &[u8; 64]) -> Self {
        // SAFETY: a vector is plain bytes, and any bytes are a valid one.
        let bytes =
            unsafe { core::slice::from_raw_parts_mut((&raw mut self).cast::<u8>(), Self::BYTES) };
        bytes.iter_mut().for_each(|byte| *byte = table[usize::from(*byte % 64)]);
        self
    }

    /// Does `work` in a function that has the instruction set. See [`compiled_once`](super::compiled_once).
    #[inline]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        work()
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
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves the instruction set.
        let ones = unsafe { Self::splat(u64::MAX) };
        let mut result = ones.xor(ones);
        for bit in (0..8).filter(|bit| TABLE >> bit & 1 == 1) {
            let input = |bits: Self, weight| if bit & weight == 0 { bits.xor(ones) } else { bits };
            result = result.or(input(self, 4).and(input(b, 2)).and(input(c, 1)));
        }
        result
    }

    /// For each bit position, the four bits of a nibble of `table`, the lowest first. `index` has the
    /// seven bits that choose it: whether it is a high nibble, and then its byte from the top bit down.
    fn look_up_nibbles(index: [Self; 7], table: &[u8; 64]) -> [Self; 4];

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

/// Implements methods of [`Vector`] that are one expression of intrinsics on the wrapped register.
#[allow(unused_macros, reason = "some targets have only the portable back end")]
macro_rules! intrinsics {
    ($(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some instruction sets need no proof")]
        fn $name($this $(, $argument: $type)*) -> Self {
            // SAFETY: a value of this type proves that the CPU has the instruction set. A body
            // loads or transmutes only a whole array that it was given, into vectors of that size.
            Self(unsafe { $body })
        }
    )*};
}
#[allow(unused_imports, reason = "some targets have only the portable back end")]
pub(super) use intrinsics;
