//! The inner loop of a narrow board. See [`super::layout`] for the terms.
//!
//! Whole rows fit in registers, so the sides are joined as the lines are read. Under Life the spare
//! lines never go to memory either. A small board's generation is then one short chain of
//! instructions.

use super::join::SlabEdges;
use super::layout::BoardLayout;
use super::sides::{Joined, Rotated, SideJoin, fill_ghost_cols};
use crate::kernel::circuit::{Circuit, SHORT_CIRCUIT, Step, Sweep};
use crate::kernel::simd::{Cpu, Lanes, Vector, compiled_once};

/// With fewer ghost columns, copying columns to the padding of a torus would not pay.
const MIN_GHOST_COLS: usize = 4;

/// Advances one slab of `N` words. Each generation spoils one more ghost row at either end.
pub(super) struct AdvanceNarrow<'a, const N: usize> {
    pub layout: &'a BoardLayout,
    pub edges: &'a SlabEdges,
    pub slab: &'a mut [Lanes],
    pub generations: usize,
}

impl<const N: usize> Step for AdvanceNarrow<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { layout, edges, slab, mut generations } = self;
        let (lines, _) = slab.as_chunks_mut::<N>();
        let padding = 64 * N - layout.cols;
        let ghost_cols = if padding == 0 { usize::MAX } else { layout.cols.min(padding / 2) };
        // Without AVX-512's funnel shifts, rotating is no cheaper than joining.
        if !(const { V::BYTES == size_of::<Lanes>() }
            && edges.sides_wrap
            && layout.folds == 1
            && ghost_cols >= MIN_GHOST_COLS)
        {
            let sides = Joined::new(cpu, layout.cols, layout.folds, edges.sides_wrap);
            return advance(cpu, circuit, layout, edges, &sides, lines, generations);
        }
        while generations > 0 {
            if padding > 0 {
                fill_ghost_cols(cpu, layout.cols, ghost_cols, lines);
            }
            let now = generations.min(ghost_cols);
            advance(cpu, circuit, layout, edges, &Rotated, lines, now);
            generations -= now;
        }
    }
}

#[inline(always)]
fn advance<V: Vector, C: Circuit<V>, const N: usize>(
    cpu: Cpu<V>,
    circuit: &C,
    layout: &BoardLayout,
    edges: &SlabEdges,
    sides: &impl SideJoin<V>,
    lines: &mut [[Lanes; N]],
    generations: usize,
) {
    assert!(lines.len() >= 3);
    if const { C::GATES > SHORT_CIRCUIT } {
        // This is the plain form of the loop below, which only unrolls it.
        for _ in 0..generations {
            let all = &mut *lines;
            compiled_once!(cpu, { edges.fill_spare_lines(cpu, layout, all) });
            for part in 0..cpu.parts() {
                let before = sides.read(cpu, &lines[0], part);
                let mut sweep = Sweep { before, own: sides.read(cpu, &lines[1], part) };
                for line in 2..lines.len() {
                    let next = sweep.southward(circuit, sides.read(cpu, &lines[line], part));
                    cpu.store_all(&mut lines[line - 1], part, next);
                }
            }
        }
        return;
    }
    let last = lines.len() - 2;
    // The first and the last line stay in registers, as the next generation waits for them.
    let mut ends = [lines[1], lines[last]];
    for _ in 0..generations {
        let [top, bottom] = edges.spare_lines(cpu, layout, lines, &ends);
        for part in 0..cpu.parts() {
            let before = sides.read(cpu, &top, part);
            let mut sweep = Sweep { before, own: sides.read(cpu, &lines[1], part) };
            let mut line = 1;
            if last > 1 {
                let next = sweep.southward(circuit, sides.read(cpu, &lines[2], part));
                cpu.store_all(&mut lines[1], part, next);
                cpu.store_all(&mut ends[0], part, next);
                line = 2;
            }
            while line + 1 < last {
                let after = [
                    sides.read(cpu, &lines[line + 1], part),
                    sides.read(cpu, &lines[line + 2], part),
                ];
                let [upper, lower] = sweep.southward_twice(circuit, after);
                cpu.store_all(&mut lines[line], part, upper);
                cpu.store_all(&mut lines[line + 1], part, lower);
                line += 2;
            }
            if line < last {
                let next = sweep.southward(circuit, sides.read(cpu, &lines[last], part));
                cpu.store_all(&mut lines[line], part, next);
            }
            let next = sweep.southward(circuit, sides.read(cpu, &bottom, part));
            cpu.store_all(&mut lines[last], part, next);
            cpu.store_all(&mut ends[1], part, next);
            if last == 1 {
                cpu.store_all(&mut ends[0], part, next);
            }
        }
    }
}
