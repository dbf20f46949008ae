//! Any rule at all, looked up in its table of 64 bytes.
//!
//! For one cell that is
//!
//! ```text
//! outcomes = table[north-west, north, north-east, west, centre, east]
//! next     = bit [south-west, south, south-east] of outcomes
//! ```
//!
//! A byte shuffle does the first line for a whole vector of bytes, but here each of the nine cells
//! is a bit of its own vector. So:
//!
//! 1. Transposing 8×8 bits turns six vectors of bits into eight vectors of indices: vector k has a
//!    byte for the cell at bit k of each byte.
//! 2. Each of the eight is looked up.
//! 3. Transposing back gives a vector of bits for each of the eight states of the southern row.
//! 4. The southern row selects among them.
//!
//! That serves any table, with nothing to compile. Where the CPU transposes bits itself and can index
//! 128 nibbles, the same steps take 60 instructions, half as many as elsewhere with AVX-512. AVX2 also
//! looks up nibbles, since that halves both transpositions.

use super::Circuit;
use super::cells::Neighbourhood;
use crate::kernel::simd::{Cpu, Vector};

pub(super) struct Table<'a, V> {
    pub outcomes: &'a [u8; 64],
    pub cpu: Cpu<V>,
}

impl<V: Vector> Circuit<V> for Table<'_, V> {
    #[inline(always)]
    fn next(&self, around: &Neighbourhood<V>) -> V {
        let (outcomes, cpu, cells) = (self.outcomes, self.cpu, around.cells);
        around.centre().out_of_line(
            #[inline(always)]
            || look_up(cpu, outcomes, &cells),
        )
    }
}

#[inline(always)]
fn look_up<V: Vector>(cpu: Cpu<V>, table: &[u8; 64], cells: &[[V; 3]; 3]) -> V {
    let [[nw, n, ne], [w, centre, e], [sw, s, se]] = *cells;
    if V::HAS_GFNI || V::HAS_BLEND {
        let index = [sw, nw, n, ne, w, centre, e];
        let [a, b, c, d] = if V::HAS_GFNI {
            V::look_up_nibbles(index, table)
        } else {
            blend_nibbles(cpu, index, table)
        };
        return s.select(se.select(d, c), se.select(b, a));
    }
    let mut bytes = transpose(cpu, [e, centre, w, ne, n, nw, cpu.splat(0), cpu.splat(0)]);
    for indices in &mut bytes {
        *indices = indices.look_up(table);
    }
    let [a, b, c, d, e, f, g, h] = transpose(cpu, bytes);
    let sw_dead = s.select(se.select(d, c), se.select(b, a));
    let sw_alive = s.select(se.select(h, g), se.select(f, e));
    sw.select(sw_alive, sw_dead)
}

/// [`Vector::look_up_nibbles`] where a shuffle reaches only 16 bytes. The other three bits of the index
/// steer blends. For that a shift brings each cell to the top of its byte, so only four are transposed.
#[inline(always)]
fn blend_nibbles<V: Vector>(cpu: Cpu<V>, index: [V; 7], table: &[u8; 64]) -> [V; 4] {
    let [sw, nw, n, ne, w, centre, e] = index;
    let [a, b, c, d] = transpose_nibbles(cpu, [e, centre, w, ne]);
    let steering = [sw, nw, n];
    let (a, b) = (blend_pair(cpu, 0, a, steering, table), blend_pair(cpu, 1, b, steering, table));
    let (c, d) = (blend_pair(cpu, 2, c, steering, table), blend_pair(cpu, 3, d, steering, table));
    transpose_nibbles(cpu, [a, b, c, d])
}

/// The outcomes for the cells at `bit` and `bit + 4` of each byte, in the nibbles that held their indices.
#[inline(always)]
fn blend_pair<V: Vector>(
    cpu: Cpu<V>,
    bit: u32,
    indices: V,
    [sw, nw, n]: [V; 3],
    table: &[u8; 64],
) -> V {
    let (mask, to_top) = (cpu.splat_byte(0x0f), [7 - bit, 3 - bit]);
    let low = blend_quarters(indices.and(mask), to_top[0], [nw, n], table);
    let high = blend_quarters(indices.shift_right(4).and(mask), to_top[1], [nw, n], table);
    let low = sw.shift_left(to_top[0]).blend(low.shift_right(4), low);
    let high = sw.shift_left(to_top[1]).blend(high, high.shift_left(4));
    mask.select(low, high)
}

/// For one cell of each byte, its byte of the table. `nw` and `n` choose the quarter.
#[inline(always)]
fn blend_quarters<V: Vector>(indices: V, to_top: u32, [nw, n]: [V; 2], table: &[u8; 64]) -> V {
    let (quarters, nw, n) = (table.as_chunks().0, nw.shift_left(to_top), n.shift_left(to_top));
    let nw_dead = n.blend(indices.shuffle(&quarters[1]), indices.shuffle(&quarters[0]));
    let nw_alive = n.blend(indices.shuffle(&quarters[3]), indices.shuffle(&quarters[2]));
    nw.blend(nw_alive, nw_dead)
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
fn transpose_nibbles<V: Vector>(cpu: Cpu<V>, [a, b, c, d]: [V; 4]) -> [V; 4] {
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
