//! Counting the cells of all the boards of a [sliced](super::sliced) group at once.
//!
//! The counts are sliced too: vector d holds binary digit d of every board's count. To add each cell
//! to them would ripple a carry through all the digits. But a full adder takes two cells and the
//! lowest digit, and leaves one carry for the next digit. So a tree of 15 adders takes 16 cells, and
//! a second tree takes 16 of its carries. Only one carry in 256 cells is left to ripple. This is the
//! method of Harley and Seal.

use super::mask::{BOARDS, Mask};
use super::sliced::MAX_CELLS;
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

const DIGITS: usize = MAX_CELLS.ilog2() as usize + 1;
/// The cells that two trees take.
const BLOCK: usize = 16 * 16;
const MAX_PAIRS: usize = 3;

/// For each pair of states and each board, counts the cells that are alive in both.
pub(super) struct CountSliced<'a> {
    pub pairs: &'a [[&'a [Mask]; 2]],
    /// One for each pair, all 0.
    pub counts: &'a mut [[u16; BOARDS]],
}

impl Kernel for CountSliced<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let area = self.pairs[0][0].len();
        let mut sums = [[Lanes::ZERO; DIGITS]; MAX_PAIRS];
        // The pairs share their cells, so they take turns while a block is in the first-level cache.
        for first in (0..area).step_by(BLOCK) {
            let block = first..area.min(first + BLOCK);
            for ([a, b], digits) in self.pairs.iter().zip(&mut sums) {
                add_block(cpu, digits, &a[block.clone()], &b[block.clone()]);
            }
        }
        for (digits, counts) in sums.iter().zip(self.counts) {
            read_counts(cpu, &digits[..=area.ilog2() as usize], counts);
        }
    }
}

#[inline(always)]
fn add_block<V: Vector>(cpu: Cpu<V>, digits: &mut [Mask; DIGITS], a: &[Mask], b: &[Mask]) {
    let ((a, rest_of_a), (b, rest_of_b)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    for part in 0..cpu.parts() {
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

/// Turns sliced digits, the lowest first, into a number for each board.
#[inline(always)]
fn read_counts<V: Vector>(cpu: Cpu<V>, digits: &[Mask], counts: &mut [u16; BOARDS]) {
    for (lane, counts) in counts.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        for (place, digits) in digits.chunks(8).enumerate() {
            let (mut bytes, mut is_set) = ([0u8; 64], [0; 64]);
            for (bit, digit) in digits.iter().enumerate() {
                cpu.unpack(u64::from_le(digit.0[lane]), &mut is_set);
                for board in 0..64 {
                    bytes[board] |= is_set[board] & 1 << bit;
                }
            }
            for board in 0..64 {
                counts[board] |= u16::from(bytes[board]) << (8 * place);
            }
        }
    }
}
