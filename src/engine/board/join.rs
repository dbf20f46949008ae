//! Before each generation, what lies above and below each band. See [`super::layout`] for the terms.

use super::layout::{BoardLayout, RowPlace, low_bits};
use crate::kernel::simd::{Cpu, Lanes, Vector};
use crate::model::grid::topology::{Axis, Topology};

/// How a slab meets the edges of its board.
pub(super) struct SlabEdges {
    /// Whether the first and the last column are neighbours.
    pub sides_wrap: bool,
    /// The rows beyond the top and the bottom edge, unless rotating the lanes already brings them
    /// there.
    above: Option<OutsideRow>,
    below: Option<OutsideRow>,
}

/// A row just beyond an edge.
struct OutsideRow {
    place: RowPlace,
    /// Its bits in its line.
    mask: Lanes,
    /// The row of the slab that it is a copy of. Beyond a dead edge there is none.
    source: Option<RowPlace>,
}

impl SlabEdges {
    pub fn new(layout: &BoardLayout, topology: Topology, slab: usize) -> Self {
        let first = layout.place(layout.ghosts);
        let last = layout.place(layout.ghosts + layout.rows_of(slab).len() - 1);
        let outside = |place: RowPlace, source| {
            let mut mask = Lanes::ZERO;
            mask.0[place.lane] = low_bits(layout.band_bits()) << place.shift;
            OutsideRow { place, mask, source }
        };
        let above = |source| outside(RowPlace { line: first.line - 1, ..first }, source);
        let below = |source| outside(RowPlace { line: last.line + 1, ..last }, source);

        // Several slabs wrap round through their ghost rows. One slab wraps by itself if its rows
        // fill its bands exactly, since the last band is followed by the first.
        let is_ring =
            layout.slabs > 1 || layout.rows == Lanes::COUNT * layout.folds * layout.height;
        let (above, below) = match wraps(topology.y) {
            true if is_ring => (None, None),
            true => (Some(above(Some(last))), Some(below(Some(first)))),
            false => {
                ((slab == 0).then(|| above(None)), (slab + 1 == layout.slabs).then(|| below(None)))
            }
        };
        Self { sides_wrap: wraps(topology.x), above, below }
    }

    /// Writes the [`spare_lines`](Self::spare_lines) to their places.
    #[inline(always)]
    pub fn fill_spare_lines<V: Vector, const N: usize>(
        &self,
        cpu: Cpu<V>,
        layout: &BoardLayout,
        lines: &mut [[Lanes; N]],
    ) {
        let last = lines.len() - 2;
        let ends = [lines[1], lines[last]];
        [lines[0], lines[last + 1]] = self.spare_lines(cpu, layout, lines, &ends);
    }

    /// The two spare lines of a word column or a narrow slab, given its first and last line. An
    /// outside row among the other lines is put in its place.
    #[inline(always)]
    pub fn spare_lines<V: Vector, const N: usize>(
        &self,
        cpu: Cpu<V>,
        layout: &BoardLayout,
        lines: &mut [[Lanes; N]],
        [first, last]: &[[Lanes; N]; 2],
    ) -> [[Lanes; N]; 2] {
        let (mut top, mut bottom) = (*last, *first);
        for word in 0..N {
            (top[word], bottom[word]) =
                (cpu.previous_lanes(&last[word]), cpu.next_lanes(&first[word]));
        }
        // Only a board of one word can be folded.
        let is_folded = N == 1 && layout.folds > 1;
        if is_folded {
            let (one, rest) = (layout.cols as u32, ((layout.folds - 1) * layout.cols) as u32);
            let first_band = cpu.splat(low_bits(layout.cols));
            let last_band = first_band.shift_left(rest);
            for part in 0..cpu.parts() {
                let (from_before, from_after) =
                    (cpu.load(&top[0], part), cpu.load(&bottom[0], part));
                let (last, first) = (cpu.load(&last[0], part), cpu.load(&first[0], part));
                let above = first_band.select(from_before.shift_right(rest), last.shift_left(one));
                let below = last_band.select(from_after.shift_left(rest), first.shift_right(one));
                cpu.store(&mut top[0], part, above);
                cpu.store(&mut bottom[0], part, below);
            }
        }
        if let Some(row) = &self.above {
            row.fill(cpu, is_folded, lines, (0, &mut top));
        }
        if let Some(row) = &self.below {
            row.fill(cpu, is_folded, lines, (lines.len() - 1, &mut bottom));
        }
        [top, bottom]
    }
}

fn wraps(axis: Axis) -> bool {
    match axis {
        Axis::Wrapped(_) => true,
        Axis::Walled(_) => false,
        Axis::Unbounded => unreachable!("a board is bounded"),
    }
}

impl OutsideRow {
    /// Writes the row to its line, or to `spare` if that is the one.
    #[inline(always)]
    fn fill<V: Vector, const N: usize>(
        &self,
        cpu: Cpu<V>,
        is_folded: bool,
        lines: &mut [[Lanes; N]],
        (spare_line, spare): (usize, &mut [Lanes; N]),
    ) {
        let mut cells = [cpu.splat(0); N];
        if let Some(source) = self.source {
            for (cells, word) in cells.iter_mut().zip(&lines[source.line]) {
                *cells = cpu.splat(word.0[source.lane % Lanes::COUNT]);
            }
            if is_folded {
                cells[0] = cells[0].shift_right(source.shift).shift_left(self.place.shift);
            }
        }
        // Two calls, since a choice of address would keep `spare` out of the registers.
        if self.place.line == spare_line {
            cpu.blend(spare, &self.mask, cells);
        } else {
            cpu.blend(&mut lines[self.place.line], &self.mask, cells);
        }
    }
}
