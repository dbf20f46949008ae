//! The unit in which the engines store cells.

use core::cell::Cell;

use super::compiled_once;
use super::cpu::Cpu;
use super::vector::Vector;

/// The widest vector, in memory. Data laid out in these is the same for every back end: a
/// narrower one takes it in *parts*.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub [u64; Self::COUNT]);

impl Lanes {
    pub const COUNT: usize = 8;
    pub const ZERO: Self = Self([0; Self::COUNT]);

    /// All the lanes of all of `lanes`, in order.
    #[inline]
    pub fn flatten(lanes: &mut [Self]) -> &mut [u64] {
        // SAFETY: the type is an array of `COUNT` of them, with no padding.
        unsafe {
            core::slice::from_raw_parts_mut(lanes.as_mut_ptr().cast(), lanes.len() * Self::COUNT)
        }
    }

    /// All the bytes of all of `lanes`, in order.
    #[inline]
    pub fn bytes(lanes: &[Self]) -> &[u8] {
        // SAFETY: the type is plain bytes, with no padding.
        unsafe { core::slice::from_raw_parts(lanes.as_ptr().cast(), size_of_val(lanes)) }
    }
}

/// Takes `N` slices of `len` off the start of `rest`. The compiler sees that their lengths are
/// equal, and so drops the checks of bounds in a loop over all of them.
#[inline]
pub(crate) fn split_off_equal<'a, const N: usize>(
    rest: &mut &'a mut [Lanes],
    len: usize,
) -> [&'a mut [Lanes]; N] {
    core::array::from_fn(
        #[inline(always)]
        |_| &mut rest.split_off_mut(..len).expect("there are N such slices")[..len],
    )
}

impl<V: Vector> Cpu<V> {
    /// How many vectors make a [`Lanes`].
    #[inline]
    pub fn parts(self) -> usize {
        size_of::<Lanes>() / V::BYTES
    }

    #[inline]
    pub fn load(self, from: &Lanes, part: usize) -> V {
        assert!(part < self.parts());
        // SAFETY: the part lies within `from`.
        unsafe { self.read((&raw const *from).cast::<u8>().wrapping_add(part * V::BYTES)) }
    }

    #[inline]
    pub fn store(self, to: &mut Lanes, part: usize, vector: V) {
        assert!(part < self.parts());
        // SAFETY: the part lies within `to`.
        unsafe { self.write((&raw mut *to).cast::<u8>().wrapping_add(part * V::BYTES), vector) }
    }

    /// [`Cpu::load`], for a loop whose output may overlap its input.
    #[inline]
    pub fn load_shared(self, from: &Cell<Lanes>, part: usize) -> V {
        assert!(part < self.parts());
        // SAFETY: the part lies within `from`, which nothing borrows.
        unsafe { self.read(from.as_ptr().cast::<u8>().wrapping_add(part * V::BYTES)) }
    }

    /// Undoes [`Cpu::load_shared`].
    #[inline]
    pub fn store_shared(self, to: &Cell<Lanes>, part: usize, vector: V) {
        assert!(part < self.parts());
        // SAFETY: the part lies within `to`, which nothing borrows.
        unsafe { self.write(to.as_ptr().cast::<u8>().wrapping_add(part * V::BYTES), vector) }
    }

    /// All the parts of all of `lanes`, in order.
    #[inline]
    pub fn vectors(self, lanes: &mut [Lanes]) -> &mut [V] {
        const { assert!(align_of::<V>() <= align_of::<Lanes>()) };
        let len = lanes.len() * self.parts();
        // SAFETY: the memory is the same and is aligned. `self` proves the instruction set, and any
        // bytes are valid as either type.
        unsafe { core::slice::from_raw_parts_mut(lanes.as_mut_ptr().cast(), len) }
    }

    /// One part of each lane's predecessor, the first taking the last of `before`.
    #[inline(always)]
    pub fn previous_lanes_in(self, before: &Lanes, own: &Lanes, part: usize) -> V {
        let before =
            if part == 0 { self.load(before, self.parts() - 1) } else { self.load(own, part - 1) };
        self.load(own, part).previous_lanes(before)
    }

    /// One part of each lane's successor, the last taking the first of `after`.
    #[inline(always)]
    pub fn next_lanes_in(self, own: &Lanes, after: &Lanes, part: usize) -> V {
        let after =
            if part + 1 == self.parts() { self.load(after, 0) } else { self.load(own, part + 1) };
        self.load(own, part).next_lanes(after)
    }

    /// Each lane's predecessor, the first taking the last.
    #[inline(always)]
    pub fn previous_lanes(self, from: &Lanes) -> Lanes {
        compiled_once!(self, {
            let mut to = Lanes::ZERO;
            for part in 0..self.parts() {
                self.store(&mut to, part, self.previous_lanes_in(from, from, part));
            }
            to
        })
    }

    /// Each lane's successor, the last taking the first.
    #[inline(always)]
    pub fn next_lanes(self, from: &Lanes) -> Lanes {
        compiled_once!(self, {
            let mut to = Lanes::ZERO;
            for part in 0..self.parts() {
                self.store(&mut to, part, self.next_lanes_in(from, from, part));
            }
            to
        })
    }

    /// One part of each of the first `N`.
    #[inline(always)]
    pub fn load_all<const N: usize>(self, from: &[Lanes], part: usize) -> [V; N] {
        let mut vectors = [self.splat(0); N];
        for (i, lanes) in from[..N].iter().enumerate() {
            vectors[i] = self.load(lanes, part);
        }
        vectors
    }

    /// Undoes [`Cpu::load_all`].
    #[inline]
    pub fn store_all<const N: usize>(self, to: &mut [Lanes], part: usize, vectors: [V; N]) {
        for (i, lanes) in to[..N].iter_mut().enumerate() {
            self.store(lanes, part, vectors[i]);
        }
    }

    /// Replaces the bits under `mask` with those of `bits`, in each part.
    #[inline(always)]
    pub fn blend<const N: usize>(self, to: &mut [Lanes; N], mask: &Lanes, bits: [V; N]) {
        for part in 0..self.parts() {
            let mask = self.load(mask, part);
            for (i, to) in to.iter_mut().enumerate() {
                let blended = mask.select(bits[i], self.load(to, part));
                self.store(to, part, blended);
            }
        }
    }

    /// See [`Vector::interleave`].
    #[inline(always)]
    pub fn interleave(self, a: &Lanes, b: &Lanes) -> [Lanes; 2] {
        compiled_once!(self, {
            let (mut both, parts) = ([Lanes::ZERO; 2], self.parts());
            for part in 0..parts {
                let [low, high] = self.load(a, part).interleave(self.load(b, part));
                self.store(&mut both[2 * part / parts], 2 * part % parts, low);
                self.store(&mut both[(2 * part + 1) / parts], (2 * part + 1) % parts, high);
            }
            both
        })
    }
}
