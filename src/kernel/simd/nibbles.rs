//! [`Vector::look_up_nibbles`] for any instruction set.
//!
//! A byte shuffle looks up a whole vector of indices, but here each bit of an index is in a vector
//! of its own. So:
//!
//! 1. Transposing 8×8 bits turns six vectors of bits into eight vectors of indices: vector k has a
//!    byte for the position at bit k of each byte.
//! 2. Each of the eight is looked up.
//! 3. Transposing back gives a vector for each of the eight bits of the table's bytes.
//! 4. The seventh bit of the index selects the high or the low four.

use super::cpu::Cpu;
use super::vector::Vector;

#[inline(always)]
pub(super) fn look_up<V: Vector>(index: [V; 7], table: &[u8; 64]) -> [V; 4] {
    let [is_high, bit_5, bit_4, bit_3, bit_2, bit_1, bit_0] = index;
    let cpu = Cpu::of(is_high);
    let zero = cpu.splat(0);
    let mut bytes = transpose(cpu, [bit_0, bit_1, bit_2, bit_3, bit_4, bit_5, zero, zero]);
    for indices in &mut bytes {
        *indices = indices.look_up(table);
    }
    let [a, b, c, d, e, f, g, h] = transpose(cpu, bytes);
    [is_high.select(e, a), is_high.select(f, b), is_high.select(g, c), is_high.select(h, d)]
}

/// In each byte's place, bit i of vector k changes places with bit k of vector i. Each round swaps
/// the blocks that lie off the diagonal, at half the size of the round before.
#[inline(always)]
fn transpose<V: Vector>(cpu: Cpu<V>, [a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let nibbles = (4, 0x0f);
    let [[a, e], [b, f]] = [swap(cpu, nibbles, a, e), swap(cpu, nibbles, b, f)];
    let [[c, g], [d, h]] = [swap(cpu, nibbles, c, g), swap(cpu, nibbles, d, h)];
    let [a, b, c, d] = transpose_nibbles(cpu, [a, b, c, d]);
    let [e, f, g, h] = transpose_nibbles(cpu, [e, f, g, h]);
    [a, b, c, d, e, f, g, h]
}

/// The same in each nibble's place.
#[inline(always)]
pub(super) fn transpose_nibbles<V: Vector>(cpu: Cpu<V>, [a, b, c, d]: [V; 4]) -> [V; 4] {
    let [pairs, bits] = [(2, 0x33), (1, 0x55)];
    let [[a, c], [b, d]] = [swap(cpu, pairs, a, c), swap(cpu, pairs, b, d)];
    let [[a, b], [c, d]] = [swap(cpu, bits, a, b), swap(cpu, bits, c, d)];
    [a, b, c, d]
}

/// Exchanges the high blocks of `a` for the low blocks of `b`. A block has `size` bits, and `low`
/// marks the low ones in a byte.
#[inline(always)]
fn swap<V: Vector>(cpu: Cpu<V>, (size, low): (u32, u8), a: V, b: V) -> [V; 2] {
    let low = cpu.splat_byte(low);
    if V::HAS_TERNARY {
        [low.select(a, b.shift_left(size)), low.select(a.shift_right(size), b)]
    } else {
        let difference = a.shift_right(size).xor(b).and(low);
        [a.xor(difference.shift_left(size)), b.xor(difference)]
    }
}
