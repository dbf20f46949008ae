//! The outermost cells of a board, stepped on their own. See [`super::surface`] for why.
//!
//! Along each edge, the next generation of the *outer* line follows from three lines of bits:
//!
//! ```text
//! beyond   + . . . . . . +    another edge's outer line, rotated and perhaps reversed
//! outer    + # # # # # # +
//! inner    + . . . . . . +    read from the board
//! ```
//!
//! The six *ends*, marked `+`, are outside the board too, and are fetched one by one. Only cells are
//! moved about, never directions, so the rule needs no symmetry.

use alloc::vec::Vec;

use super::Board;
use super::bit_line::{BitLine, CHUNK};
use super::edge::Edge;
use super::layout::BoardLayout;
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::Point;
use crate::kernel::circuit::{Circuit, Neighbourhood, Program, Step};
use crate::kernel::simd::{Backend, Cpu, Vector};
use crate::model::grid::surface::{EdgePair, Seams};
use crate::model::grid::topology::Topology;

/// The edges along which a surface differs from a torus.
pub(super) fn edges_with(seams: Seams) -> &'static [Edge] {
    match seams {
        Seams::Plain => &[],
        Seams::Shifted(pair, _) | Seams::Klein { twisted: pair, .. } => match pair {
            EdgePair::TopAndBottom => &[Edge::Top, Edge::Bottom],
            EdgePair::LeftAndRight => &[Edge::Left, Edge::Right],
        },
        Seams::Cross | Seams::Sphere => &[Edge::Top, Edge::Bottom, Edge::Left, Edge::Right],
    }
}

#[derive(Clone)]
pub(super) struct Rim {
    /// One for each of [`edges_with`].
    sides: Vec<RimSide>,
    /// Room for any row or column along them. It holds nothing between calls.
    pub spare: BitLine,
}

#[derive(Clone)]
struct RimSide {
    edge: Edge,
    len: usize,
    beyond: Seam,
    /// On a board that is one cell across, the inner line is beyond the opposite edge.
    inner_seam: Option<Seam>,
    /// The cells that lie at the first and the last end, at depths −1, 0 and 1.
    ends: [[RimCell; 2]; 3],
    outer: BitLine,
    inner: BitLine,
    next: BitLine,
}

/// A cell of an outer or an inner line.
#[derive(Clone, Copy)]
struct RimCell {
    side: usize,
    is_inner: bool,
    along: isize,
}

/// The line beyond an edge: the outer line of `side` as a ring, read from `first` on.
#[derive(Clone, Copy)]
struct Seam {
    side: usize,
    first: isize,
    backwards: bool,
}

impl Rim {
    pub fn new(layout: &BoardLayout, topology: Topology) -> Result<Self, Error> {
        let edges = edges_with(topology.seams);
        let mut sides = fallible::with_capacity(edges.len())?;
        for &edge in edges {
            let len = edge.len(layout);
            let end = |along, depth| RimCell::of(layout, topology, edge.cell(layout, along, depth));
            let is_thin = edge.breadth(layout) == 1;
            sides.push(RimSide {
                edge,
                len,
                beyond: Seam::beyond(layout, topology, edge),
                inner_seam: is_thin.then(|| Seam::beyond(layout, topology, edge.opposite())),
                ends: [-1, 0, 1].map(|depth| [end(-1, depth), end(len as i64, depth)]),
                outer: BitLine::new(len)?,
                inner: BitLine::new(len)?,
                next: BitLine::new(len)?,
            });
        }
        Ok(Self { sides, spare: BitLine::new(longest(layout, edges))? })
    }

    pub fn memory_for(layout: &BoardLayout, edges: &[Edge]) -> usize {
        let side = |edge: &Edge| size_of::<RimSide>() + 3 * BitLine::memory_for(edge.len(layout));
        edges.iter().map(side).sum::<usize>() + BitLine::memory_for(longest(layout, edges))
    }

    /// Reads the outer lines, each from the board that has the whole of it.
    pub fn read<'a>(&mut self, board_along: impl Fn(Edge) -> &'a Board) {
        for side in &mut self.sides {
            board_along(side.edge).read_along(side.edge, 0, &mut side.outer);
        }
    }

    /// Advances the outer lines by one generation. The boards must still hold the one before.
    pub fn step<'a>(
        &mut self,
        program: &Program,
        backend: Backend,
        board_along: impl Fn(Edge) -> &'a Board,
    ) {
        for side in &mut self.sides {
            match side.inner_seam {
                // On such a board the opposite edges are one line, so this side's own will do.
                Some(seam) => seam.copy(&side.outer, &mut side.inner, side.len),
                None => board_along(side.edge).read_along(side.edge, 1, &mut side.inner),
            }
        }
        for index in 0..self.sides.len() {
            let RimSide { beyond, len, ref ends, .. } = self.sides[index];
            beyond.copy(&self.sides[beyond.side].outer, &mut self.spare, len);
            let ends = ends.map(|ends| ends.map(|source| source.get(&self.sides)));

            let RimSide { edge, outer, inner, next, .. } = &mut self.sides[index];
            let mut lines = [&mut self.spare, outer, inner];
            for (line, [first, last]) in lines.iter_mut().zip(ends) {
                line.set(-1, 1, first);
                line.set(len as isize, 1, last);
            }
            if matches!(edge, Edge::Bottom | Edge::Right) {
                lines.reverse();
            }
            let (lines, are_rows) = (lines.map(|line| &*line), edge.is_horizontal());
            program.run(backend, StepLine { lines, are_rows, len, next });
        }
        for side in &mut self.sides {
            core::mem::swap(&mut side.outer, &mut side.next);
        }
    }

    /// Writes the outer lines to a board. A copy of two margins is shorter than a line, and takes
    /// only its two ends.
    pub fn write(&mut self, board: &mut Board) {
        for RimSide { edge, len, outer, .. } in &self.sides {
            let (len, room) = (*len as isize, edge.len(&board.layout) as isize);
            if room == len {
                board.write_along(*edge, 0, outer);
            } else {
                self.spare.copy(0..room / 2, outer, 0, false);
                self.spare.copy(room / 2..room, outer, len - room / 2, false);
                board.write_along(*edge, 0, &self.spare);
            }
        }
    }
}

fn longest(layout: &BoardLayout, edges: &[Edge]) -> usize {
    edges.iter().map(|edge| edge.len(layout)).max().unwrap_or(0)
}

impl RimCell {
    /// The cell of the board that lies at `end`, just outside it.
    fn of(layout: &BoardLayout, topology: Topology, end: Point) -> Self {
        let cell = topology.resolve(end).expect("a surface has no dead edge");
        let found = edges_with(topology.seams).iter().enumerate().find_map(|(side, edge)| {
            let (along, depth) = edge.locate(layout, cell);
            (depth < 2).then_some(Self { side, is_inner: depth == 1, along: along as isize })
        });
        found.expect("an end leads to the rim")
    }

    /// The cell is the lowest bit.
    fn get(self, sides: &[RimSide]) -> u64 {
        let side = &sides[self.side];
        let line = if self.is_inner { &side.inner } else { &side.outer };
        line.word(self.along >> 6) >> (self.along & 63)
    }
}

impl Seam {
    fn beyond(layout: &BoardLayout, topology: Topology, edge: Edge) -> Self {
        let outside = edge.cell(layout, 0, -1);
        let (cell, turn) = topology.resolve_turned(outside).expect("a surface has no dead edge");
        // Where a step from the cell outside leads, seen from the other side of the seam.
        let stepped = |along, depth| {
            let (from, to) = (turn.apply(outside), turn.apply(edge.cell(layout, along, depth)));
            (cell.0 + (to.0 - from.0), cell.1 + (to.1 - from.1))
        };
        let found = edges_with(topology.seams).iter().enumerate().find_map(|(side, other)| {
            let (first, _) = other.locate(layout, cell);
            let backwards = other.locate(layout, stepped(1, -1)).0 < first;
            let is_joined = other.locate(layout, stepped(0, 0)) == (first, -1);
            is_joined.then_some(Self { side, first: first as isize, backwards })
        });
        found.expect("a step back across a seam leaves by an edge")
    }

    fn copy(self, ring: &BitLine, to: &mut BitLine, len: usize) {
        let (Self { first, backwards, .. }, len) = (self, len as isize);
        let (wraps_at, restart) = if backwards { (first + 1, len - 1) } else { (len - first, 0) };
        to.copy(0..wraps_at, ring, first, backwards);
        to.copy(wraps_at..len, ring, restart, backwards);
    }
}

/// The next generation of the middle one of three rows from the north, or columns from the west.
struct StepLine<'a> {
    lines: [&'a BitLine; 3],
    are_rows: bool,
    len: usize,
    next: &'a mut BitLine,
}

impl Step for StepLine<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { lines: [before, own, after], are_rows, len, next } = self;
        for chunk in 0..len.div_ceil(CHUNK) {
            for part in 0..cpu.parts() {
                let before = before.line(cpu, chunk, part);
                let (own, after) = (own.line(cpu, chunk, part), after.line(cpu, chunk, part));
                let around = match are_rows {
                    true => Neighbourhood::of_rows(&before, &own, &after),
                    false => Neighbourhood::of_columns(&before, &own, &after),
                };
                cpu.store(next.chunk_mut(chunk), part, circuit.next(&around));
            }
        }
    }
}
