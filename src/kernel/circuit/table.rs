//! Any rule at all, looked up in its table of 64 bytes.
//!
//! For one cell that is
//!
//! ```text
//! outcomes = table[north-west, north, north-east, west, centre, east]
//! next     = bit [south-west, south, south-east] of outcomes
//! ```
//!
//! Here seven of the nine cells choose a nibble of the table, and the other two a bit of that. It
//! serves any table, with nothing to compile, in 60 instructions with GFNI and about 120 without.

use super::Circuit;
use super::neighbourhood::Neighbourhood;
use crate::kernel::simd::{Cpu, Vector, compiled_once};

pub(super) const GATES: usize = 120;

pub(super) struct Table<'a>(pub &'a [u8; 64]);

impl<V: Vector> Circuit<V> for Table<'_> {
    const GATES: usize = GATES;

    #[inline(always)]
    fn next(&self, around: &Neighbourhood<V>) -> V {
        let (table, cells) = (self.0, around.cells);
        if const { V::BYTES >= 32 } {
            // With these instruction sets, a call would take a quarter of the time.
            compiled_once!(Cpu::of(around.centre()), { look_up(table, cells) })
        } else {
            look_up_out_of_line(table, &cells)
        }
    }
}

#[inline(never)]
fn look_up_out_of_line<V: Vector>(table: &[u8; 64], cells: &[[V; 3]; 3]) -> V {
    look_up(table, *cells)
}

#[inline(always)]
fn look_up<V: Vector>(table: &[u8; 64], cells: [[V; 3]; 3]) -> V {
    let [[nw, n, ne], [w, centre, e], [sw, s, se]] = cells;
    let [a, b, c, d] = V::look_up_nibbles([sw, nw, n, ne, w, centre, e], table);
    s.select(se.select(d, c), se.select(b, a))
}
