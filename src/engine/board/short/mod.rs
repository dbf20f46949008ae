//! Many generations of a board of up to 64 rows.
//!
//! [`BoardLayout`] suits such a board badly: 75 × 25 takes 128 × 32 bits there, and each part of a
//! line reads two spare lines for only four of its own. So a long advance moves the cells to a
//! layout that is made to measure for the back end, in which a lane holds whole columns.
//!
//! Here the *bands* are ranges of columns. A lane holds as many bands side by side as fit in 64
//! bits, and vector i has column i of every band. So the cells to the west and east are in the
//! previous and the next vector, and those to the north and south are one bit away.
//!
//! All bands have one width. Where that makes too many columns, each of the first few bands
//! *overlaps* the next: both hold a column, and both step it. With 21 columns of 25 rows, in four
//! lanes:
//!
//! ```text
//!              lane 0     lane 1     lane 2     lane 3
//!   west      (20) (1)   (3)  (5)   (8) (11)  (14) (17)
//! vector 0      0   2     4    6     9   12    15   18
//! vector 1      1   3     5    7    10   13    16   19
//! vector 2      2   4     6    8    11   14    17   20
//!   east       (3) (5)   (7)  (9)  (12) (15)  (18)  (0)
//! ```
//!
//! What lies west and east of the bands is then the same few instructions for every size: choose
//! one of two vectors for each band, and move all bands along by one.
//!
//! A rule that only counts cannot tell rows from columns. Under such a rule, a board of up to 64
//! columns may be *transposed*: its rows are what this file calls columns.

mod board;

use super::Board;
use super::advance::ROUND;
use super::layout::{BoardLayout, low_bits};
use super::sides::{Joined, SideJoin};
use super::squares::{BitSquares, MAX_SIDE};
use crate::base::progress::Progress;
use crate::kernel::circuit::{Circuit, Program, SHORT_CIRCUIT, Step, Sweep};
use crate::kernel::simd::{Backend, Cpu, Lanes, Vector};
use crate::model::grid::Edges;

pub(crate) use board::ShortBoard;

/// No fewer generations repay moving the cells, so a single step need not work out the costs.
const MIN_GENERATIONS: u64 = 8;
/// Room for the columns of all bands, and for one more east of each.
const MAX_VECTORS: usize = MAX_SIDE / Lanes::COUNT + 1;

#[derive(Clone, Copy)]
pub(super) struct ShortLayout {
    backend: Backend,
    program: Program,
    is_transposed: bool,
    cols: usize,
    rows: usize,
    /// Lanes in a vector.
    lanes: usize,
    /// Bands in a lane.
    folds: usize,
    /// Columns in a band.
    width: usize,
    /// How many of the first bands overlap the next. The last never does.
    overlaps: usize,
}

impl ShortLayout {
    /// The layout for a board, if it has one that advances it sooner than its own.
    pub fn if_faster(
        board: &BoardLayout,
        backend: Backend,
        program: &Program,
        generations: u64,
    ) -> Option<Self> {
        if generations < MIN_GENERATIONS {
            return None;
        }
        let upright = Self::new(board, backend, program, false);
        let transposed = Self::new(board, backend, program, true).filter(|_| program.only_counts());
        let short = match (upright, transposed) {
            (Some(upright), Some(transposed)) if upright.width < transposed.width => upright,
            (upright, transposed) => transposed.or(upright)?,
        };

        // Costs are counts of instructions: `there` in the board's layout, and `here` in this one.
        // `around` is what a vector takes besides the circuit. Only AVX-512 takes all lanes at once,
        // and its gates and shifts have three inputs.
        let parts = Lanes::COUNT / short.lanes;
        let gates = if parts == 1 { program.gates() / 2 } else { program.gates() };
        let (around_there, around_here) = if parts == 1 { (5, 9) } else { (18, 14) };
        let step_there = board.words * parts * (board.height * (gates + around_there) + 80);
        let step_here = short.width * (gates + around_here) + 70;
        let transposing = if short.is_transposed { 0 } else { 2000 };
        let moving = 1500 + 20 * short.cols + board.words * (transposing + 60 * board.rows);
        let saved = generations.saturating_mul(step_there.saturating_sub(step_here) as u64);
        (saved > moving as u64).then_some(short)
    }

    fn new(
        board: &BoardLayout,
        backend: Backend,
        &program: &Program,
        is_transposed: bool,
    ) -> Option<Self> {
        let (cols, rows) =
            if is_transposed { (board.rows, board.cols) } else { (board.cols, board.rows) };
        let lanes = backend.vector_bytes() / size_of::<u64>();
        // Each band needs a column of its own.
        if rows > 64 || !(lanes..=MAX_SIDE).contains(&cols) {
            return None;
        }
        let folds = (64 / rows).min(cols / lanes);
        let width = cols.div_ceil(lanes * folds);
        let overlaps = lanes * folds * width - cols;
        Some(Self { backend, program, is_transposed, cols, rows, lanes, folds, width, overlaps })
    }

    /// [`Board::advance_with`], for the board that this layout was made for.
    pub fn advance_board(
        &self,
        board: &mut Board,
        generations: u64,
        progress: Option<Progress>,
    ) -> u64 {
        let mut squares = self.empty_squares();
        squares.copy_from_board(board);
        let done = self.advance(&mut squares, board.edges, generations, progress);
        squares.copy_to_board(board);
        done
    }

    /// Advances an array of bytes of this layout's size.
    pub fn advance_bytes(&self, cells: &mut [u8], edges: Edges, generations: u64) {
        let mut squares = self.empty_squares();
        squares.copy_from_bytes(self.backend, cells);
        self.advance(&mut squares, edges, generations, None);
        squares.copy_to_bytes(self.backend, cells);
    }

    #[inline]
    fn empty_squares(&self) -> BitSquares {
        let (cols, rows) =
            if self.is_transposed { (self.rows, self.cols) } else { (self.cols, self.rows) };
        BitSquares::new(cols, rows)
    }

    fn advance(
        &self,
        squares: &mut BitSquares,
        edges: Edges,
        generations: u64,
        mut progress: Option<Progress>,
    ) -> u64 {
        let (masks, vectors) = (&BandMasks::new(self, edges), &mut [Lanes::ZERO; MAX_VECTORS]);
        self.load(squares, vectors);
        let longest = if progress.is_some() { ROUND } else { u64::MAX };
        let mut done = 0;
        while done < generations {
            let generations = (generations - done).min(longest);
            self.step(masks, edges, vectors, generations, &mut []);
            done += generations;
            if progress.as_mut().is_some_and(|tell| tell(done).is_break()) {
                break;
            }
        }
        self.store(vectors, squares);
        done
    }

    /// Moves the cells to `vectors`, which are all 0.
    fn load(&self, squares: &mut BitSquares, vectors: &mut [Lanes]) {
        // The squares hold a word for each of the board's rows.
        if !self.is_transposed {
            squares.transpose();
        }
        let all_rows = low_bits(self.rows);
        self.each_column(vectors, squares.words(), |column, lane, shift| {
            *lane |= (*column & all_rows) << shift
        });
    }

    fn store(&self, vectors: &mut [Lanes], squares: &mut BitSquares) {
        self.each_column(vectors, squares.words(), |column, lane, shift| *column = *lane >> shift);
        if !self.is_transposed {
            squares.transpose();
        }
    }

    #[inline]
    fn step(
        &self,
        masks: &BandMasks,
        edges: Edges,
        vectors: &mut [Lanes],
        generations: u64,
        before: &mut [Lanes],
    ) {
        let step = AdvanceShort { layout: self, masks, edges, vectors, generations, before };
        self.program.run(self.backend, step);
    }

    /// Visits each column of each band, with its lane and the bit at which it starts there.
    #[inline]
    fn each_column(
        &self,
        vectors: &mut [Lanes],
        columns: &mut [u64],
        visit: impl Fn(&mut u64, &mut u64, usize),
    ) {
        let Self { rows, lanes, folds, width, overlaps, .. } = *self;
        let words = Lanes::flatten(vectors);
        for lane in 0..lanes {
            for fold in 0..folds {
                let band = lane * folds + fold;
                let first = band * width - band.min(overlaps);
                for (i, column) in columns[first..][..width].iter_mut().enumerate() {
                    visit(column, &mut words[i * lanes + lane], fold * rows);
                }
            }
        }
    }

    /// The bits of the first `count` bands.
    fn first_bands(&self, count: usize) -> Lanes {
        let mut mask = Lanes::ZERO;
        for (lane, bits) in mask.0[..self.lanes].iter_mut().enumerate() {
            *bits = low_bits(count.saturating_sub(lane * self.folds) * self.rows);
        }
        mask
    }
}

/// Sets of bands, each as their bits in a vector.
#[derive(Clone, Copy)]
struct BandMasks {
    overlaps_next: Lanes,
    overlaps_previous: Lanes,
    /// Those whose neighbour to the west, or to the east, is in the same lane.
    west_in_lane: Lanes,
    east_in_lane: Lanes,
    /// Those for which it is in another lane. A band beside a dead edge is in neither set.
    west_in_other_lane: Lanes,
    east_in_other_lane: Lanes,
}

impl BandMasks {
    fn new(layout: &ShortLayout, edges: Edges) -> Self {
        let (first, rest) = (low_bits(layout.rows), (layout.folds - 1) * layout.rows);
        let in_each_lane = |bits| Lanes([bits; Lanes::COUNT]);
        let mut masks = Self {
            overlaps_next: layout.first_bands(layout.overlaps),
            overlaps_previous: layout.first_bands(layout.overlaps + 1),
            west_in_lane: in_each_lane(!first),
            east_in_lane: in_each_lane(low_bits(rest)),
            west_in_other_lane: in_each_lane(first),
            east_in_other_lane: in_each_lane(first << rest),
        };
        masks.overlaps_previous.0[0] &= !first;
        if !edges.wraps() {
            masks.west_in_other_lane.0[0] = 0;
            masks.east_in_other_lane.0[layout.lanes - 1] = 0;
        }
        masks
    }
}

struct AdvanceShort<'a> {
    layout: &'a ShortLayout,
    masks: &'a BandMasks,
    edges: Edges,
    /// The bands' columns, and then room for the one east of them.
    vectors: &'a mut [Lanes],
    generations: u64,
    /// Unless it is empty, it gets the columns of the last generation but one.
    before: &'a mut [Lanes],
}

impl Step for AdvanceShort<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { layout: &ShortLayout { rows, folds, width, .. }, masks, generations, .. } = self;
        assert!(width > 0);
        let columns = &mut cpu.vectors(self.vectors)[..width + 1];
        // A column lies in a lane as a row of a folded board does.
        let ends = Joined::new(cpu, rows, folds, self.edges.wraps());
        // The bits that one band takes in a lane, and that the rest of the lane's bands take.
        let (one, rest) = (rows as u32, ((folds - 1) * rows) as u32);

        let before = cpu.vectors(self.before);
        for left in (0..generations).rev() {
            if left == 0 {
                before.iter_mut().zip(&*columns).for_each(|(to, from)| *to = *from);
            }
            // Each band gives a column to either neighbour: its outermost that they do not share.
            let [last_but_one, last] = [columns[width.saturating_sub(2)], columns[width - 1]];
            let given = cpu.load(&masks.overlaps_next, 0).select(last_but_one, last);
            let from_other_lane = given.previous_lanes(given).shift_right(rest);
            let west = (given.shift_left(one).and(cpu.load(&masks.west_in_lane, 0)))
                .or(from_other_lane.and(cpu.load(&masks.west_in_other_lane, 0)));

            let given = cpu.load(&masks.overlaps_previous, 0).select(columns[1], columns[0]);
            let from_other_lane = given.next_lanes(given).shift_left(rest);
            columns[width] = (given.shift_right(one).and(cpu.load(&masks.east_in_lane, 0)))
                .or(from_other_lane.and(cpu.load(&masks.east_in_other_lane, 0)));

            let mut sweep = Sweep { before: ends.rows([west]), own: ends.rows([columns[0]]) };
            let mut remaining = &mut *columns;
            while const { C::GATES <= SHORT_CIRCUIT }
                && let [own, after, further, ..] = remaining
            {
                let lines = [ends.rows([*after]), ends.rows([*further])];
                [[*own], [*after]] = sweep.eastward_twice(circuit, lines);
                remaining = &mut remaining[2..];
            }
            while let [own, after, ..] = remaining {
                [*own] = sweep.eastward(circuit, ends.rows([*after]));
                remaining = &mut remaining[1..];
            }
        }
    }
}

/// A public call comes here only for many generations, which would make the reference slow.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::reference;
    use crate::model::rule::Rule;

    #[test]
    fn every_cut_into_bands_is_the_reference() {
        let no_symmetry = Rule::from_fn(&|cells| cells.wrapping_mul(cells | 0x2f1) >> 7 & 1 == 1);
        let rules = [Rule::LIFE, Rule::LIFE, "B0135/S0246".parse().unwrap(), no_symmetry];
        let mut tested = 0;
        for cols in (1..70).chain([127, 128, 129, 300, 511, 512]) {
            for (i, rows) in [1, 2, 3, 9, 21, 22, 32, 33, 63, 64, 101].into_iter().enumerate() {
                let (rule, edges) =
                    (rules[(cols + i) % 4], [Edges::Torus, Edges::Dead][cols % 3 / 2]);
                let mut start = Board::new(cols, rows).unwrap().with_rule(rule).with_edges(edges);
                start.randomize(0.4, cols as u64).unwrap();
                let (cells, program) = (start.to_bytes().unwrap(), Program::compile(&rule));
                let (mut next, mut wanted) = (cells.clone(), cells.clone());
                reference::step(&cells, &mut next, cols, rows, rule, edges).unwrap();
                reference::step(&next, &mut wanted, cols, rows, rule, edges).unwrap();

                for backend in Backend::available() {
                    let short = ShortLayout::if_faster(&start.layout, backend, &program, u64::MAX);
                    let Some(short) = short else { continue };
                    let (mut board, mut bytes) = (start.clone(), cells.clone());
                    short.advance_board(&mut board, 2, None);
                    short.advance_bytes(&mut bytes, edges, 2);
                    assert!(bytes == wanted, "{backend} {cols}x{rows} {rule} {edges}");
                    assert!(board.to_bytes().unwrap() == wanted, "{backend} {cols}x{rows}");
                    tested += 1;
                }
            }
        }
        assert!(tested > 300, "{tested}");
    }
}
