//! Counting the cells of all the boards of a [sliced](super::sliced) group at once.
//!
//! The counts are sliced too: vector d holds binary digit d of every board's count. To add each cell
//! to them would ripple a carry through all the digits. But a full adder takes two cells and the
//! lowest digit, and leaves one carry for the next digit. So a tree of 15 adders takes 16 cells, and
//! a second tree takes 16 of its carries. Only one carry in 256 cells is left to ripple. This is the
//! method of Harley and Seal.

use super::mask::{BOARDS, Mask, parts_for};
use super::sliced::MAX_CELLS;
use super::transpose::bits_to_bytes;
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

/// Two bytes' worth.
const DIGITS: usize = 16;
const _: () = assert!(MAX_CELLS < 1 << DIGITS);
/// The cells that two trees take.
const BLOCK: usize = 16 * 16;

/// Counts each board's population, and its births and deaths since `before`.
pub(super) struct CountSliced<'a> {
    pub now: &'a [Mask],
    pub before: &'a [Mask],
    /// If only the populations are wanted, the other two lists are empty.
    pub counts: [&'a mut [u64]; 3],
}

impl Kernel for CountSliced<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { now, before, counts: [populations, births, deaths] } = self;
        // Each sum is of the cells that are alive in both states of a pair.
        let pairs = [[now, now], [before, before], [now, before]];
        let pairs = &pairs[..if births.is_empty() { 1 } else { 3 }];
        let parts = parts_for::<V>(populations.len());
        let mut sums = [[Lanes::ZERO; DIGITS]; 3];
        // The pairs share their cells, so they take turns while a block is in the first-level cache.
        for first in (0..now.len()).step_by(BLOCK) {
            let block = first..now.len().min(first + BLOCK);
            for ([a, b], digits) in pairs.iter().zip(&mut sums) {
                add_block(cpu, parts, digits, &a[block.clone()], &b[block.clone()]);
            }
        }
        let mut counts = [[0; BOARDS]; 3];
        for (digits, counts) in sums[..pairs.len()].iter_mut().zip(&mut counts) {
            read_counts(cpu, digits, now.len(), counts);
        }
        let [alive, were_alive, survivors] = &counts;
        write_differences(populations, alive, &[0; BOARDS]);
        write_differences(births, alive, survivors);
        write_differences(deaths, were_alive, survivors);
    }
}

#[inline(always)]
fn add_block<V: Vector>(
    cpu: Cpu<V>,
    parts: usize,
    digits: &mut [Mask; DIGITS],
    a: &[Mask],
    b: &[Mask],
) {
    let ((a, rest_of_a), (b, rest_of_b)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    for part in 0..parts {
        let (mut low, mut high) = (cpu.load_all(digits, part), cpu.load_all(&digits[4..], part));
        let mut carries = [cpu.splat(0); 16];
        for ((a, b), carry) in a.iter().zip(b).zip(&mut carries) {
            let mut cells = cpu.load_all::<16>(a, part);
            for (cell, b) in cells.iter_mut().zip(b) {
                *cell = cell.and(cpu.load(b, part));
            }
            *carry = add_sixteen(&mut low, &cells);
        }
        // Fewer than 16 cells overflow four digits at most once.
        for (cell, other) in rest_of_a.iter().zip(rest_of_b) {
            let carry = add_one(&mut low, cpu.load(cell, part).and(cpu.load(other, part)));
            carries[15] = carries[15].or(carry);
        }
        let mut top: [V; DIGITS - 8] = cpu.load_all(&digits[8..], part);
        add_one(&mut top, add_sixteen(&mut high, &carries));
        cpu.store_all(digits, part, low);
        cpu.store_all(&mut digits[4..], part, high);
        cpu.store_all(&mut digits[8..], part, top);
    }
}

/// Returns the carry out of the last digit.
#[inline(always)]
fn add_one<V: Vector>(digits: &mut [V], mut carry: V) -> V {
    for digit in digits {
        (*digit, carry) = (digit.xor(carry), digit.and(carry));
    }
    carry
}

/// Returns the carry out of the last digit.
#[inline(always)]
fn add_sixteen<V: Vector>([ones, twos, fours, eights]: &mut [V; 4], bits: &[V; 16]) -> V {
    let halves =
        [add_eight(ones, twos, fours, &bits[..8]), add_eight(ones, twos, fours, &bits[8..])];
    add_two(eights, &halves)
}

#[inline(always)]
fn add_eight<V: Vector>(ones: &mut V, twos: &mut V, fours: &mut V, bits: &[V]) -> V {
    let first = add_two(twos, &[add_two(ones, bits), add_two(ones, &bits[2..])]);
    let second = add_two(twos, &[add_two(ones, &bits[4..]), add_two(ones, &bits[6..])]);
    add_two(fours, &[first, second])
}

#[inline(always)]
fn add_two<V: Vector>(digit: &mut V, bits: &[V]) -> V {
    let carry;
    (*digit, carry) = bits[0].add_bits(bits[1], *digit);
    carry
}

/// Turns sliced digits, the lowest first, into a number of at most `area` for each board.
#[inline(always)]
fn read_counts<V: Vector>(
    cpu: Cpu<V>,
    digits: &mut [Mask; DIGITS],
    area: usize,
    counts: &mut [u16; BOARDS],
) {
    for eight in &mut digits.as_chunks_mut().0[..if area < 256 { 1 } else { 2 }] {
        bits_to_bytes(cpu, eight);
    }
    let (low, high) = Lanes::bytes(digits).split_at(BOARDS);
    for board in 0..BOARDS {
        counts[board] = u16::from(low[board]) | u16::from(high[board]) << 8;
    }
}

#[inline(always)]
fn write_differences(to: &mut [u64], all: &[u16], except: &[u16]) {
    for (to, (all, except)) in to.iter_mut().zip(all.iter().zip(except)) {
        *to = all.wrapping_sub(*except).into();
    }
}
