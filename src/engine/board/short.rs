//! A narrow torus of a few lines, which stays in registers. See [`super::layout`] for the terms.
//!
//! With so little work in a generation, storing a line and loading it again would be much of it.

use super::layout::BoardLayout;
use super::sides::{Rotated, SideJoin};
use crate::kernel::circuit::{Circuit, Sweep};
use crate::kernel::simd::{Cpu, Lanes, Vector};

/// Advances a board whose words form a ring, unless it is too tall. Returns whether it did.
#[inline(always)]
pub(super) fn advance<V: Vector, const N: usize>(
    cpu: Cpu<V>,
    circuit: &impl Circuit<V>,
    layout: &BoardLayout,
    lines: &mut [[Lanes; N]],
    generations: usize,
) -> bool {
    // A line must be one register for each word. As a constant, this also spares the compiler the
    // rest.
    if const { V::BYTES < size_of::<Lanes>() || N > 2 } {
        return false;
    }
    match layout.height {
        1 => advance_lines::<V, N, 1>(cpu, circuit, layout, lines, generations),
        2 => advance_lines::<V, N, 2>(cpu, circuit, layout, lines, generations),
        3 => advance_lines::<V, N, 3>(cpu, circuit, layout, lines, generations),
        4 => advance_lines::<V, N, 4>(cpu, circuit, layout, lines, generations),
        _ => return false,
    }
    true
}

#[inline(always)]
fn advance_lines<V: Vector, const N: usize, const HEIGHT: usize>(
    cpu: Cpu<V>,
    circuit: &impl Circuit<V>,
    layout: &BoardLayout,
    lines: &mut [[Lanes; N]],
    generations: usize,
) {
    let lines = &mut lines[1..=HEIGHT];
    let mut cells = [[cpu.splat(0); N]; HEIGHT];
    for (cells, line) in cells.iter_mut().zip(&*lines) {
        *cells = cpu.load_all(line, 0);
    }
    let (last_lane, last_line) = ((layout.rows - 1) / HEIGHT, (layout.rows - 1) % HEIGHT);
    let (in_first_lane, in_last_lane) =
        (cpu.load(&Lanes::only(0), 0), cpu.load(&Lanes::only(last_lane), 0));

    for _ in 0..generations {
        let (mut top, mut bottom) = (cells[HEIGHT - 1], cells[0]);
        for word in 0..N {
            top[word] = top[word].previous_lanes(top[word]);
            bottom[word] = bottom[word].next_lanes(bottom[word]);
        }
        // The last row goes above the first, and the first below the last. Registers cannot be
        // indexed, so the loop tests each line for being the last.
        for line in 0..HEIGHT {
            if line == last_line && layout.rows < Lanes::COUNT * HEIGHT {
                for word in 0..N {
                    let first_row = cells[0][word].splat_lane(0);
                    top[word] =
                        in_first_lane.select(cells[line][word].splat_lane(last_lane), top[word]);
                    let below = if line + 1 < HEIGHT { &mut cells[line + 1] } else { &mut bottom };
                    below[word] = in_last_lane.select(first_row, below[word]);
                }
            }
        }
        let mut sweep = Sweep { before: Rotated.rows(top), own: Rotated.rows(cells[0]) };
        for line in 0..HEIGHT {
            let below = if line + 1 < HEIGHT { cells[line + 1] } else { bottom };
            cells[line] = sweep.southward(circuit, Rotated.rows(below));
        }
    }
    for (line, cells) in lines.iter_mut().zip(cells) {
        cpu.store_all(line, 0, cells);
    }
}
