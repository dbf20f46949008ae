//! The four edges of a board, and reading and writing the rows or columns that run along one.

use super::Board;
use super::bit_line::BitLine;
use super::interleave::WORDS;
use super::layout::BoardLayout;
use crate::base::geometry::Point;
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

/// From an edge, a cell is found by how far *along* it is, rightwards or downwards, and by its
/// *depth*, which is 0 for the outermost cells and −1 just outside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

impl Edge {
    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The number of cells along it.
    pub fn len(self, layout: &BoardLayout) -> usize {
        if self.is_horizontal() { layout.cols } else { layout.rows }
    }

    /// The number of cells from it to the opposite edge.
    pub fn breadth(self, layout: &BoardLayout) -> usize {
        if self.is_horizontal() { layout.rows } else { layout.cols }
    }

    /// Turns a depth into the number of a row or a column, and back.
    fn across(self, layout: &BoardLayout, depth: i64) -> i64 {
        match self {
            Self::Top | Self::Left => depth,
            Self::Bottom | Self::Right => self.breadth(layout) as i64 - 1 - depth,
        }
    }

    pub fn cell(self, layout: &BoardLayout, along: i64, depth: i64) -> Point {
        let across = self.across(layout, depth);
        if self.is_horizontal() { (along, across) } else { (across, along) }
    }

    /// Undoes [`Edge::cell`].
    pub fn locate(self, layout: &BoardLayout, (x, y): Point) -> (i64, i64) {
        let (along, across) = if self.is_horizontal() { (x, y) } else { (y, x) };
        (along, self.across(layout, across))
    }
}

impl Board {
    /// Copies out the cells at one depth from an edge.
    pub(super) fn read_along(&self, edge: Edge, depth: usize, bits: &mut BitLine) {
        let (layout, across) = (&self.layout, edge.across(&self.layout, depth as i64) as usize);
        if !edge.is_horizontal() {
            return self.backend.run(ReadColumn { board: self, x: across, bits });
        }
        let row = layout.row(across);
        for block in 0..layout.blocks() {
            for (i, word) in layout.read_cells(&self.cells, block, row).into_iter().enumerate() {
                *bits.word_mut((block * WORDS + i) as isize) = word;
            }
        }
    }

    /// Undoes [`Board::read_along`].
    pub(super) fn write_along(&mut self, edge: Edge, depth: usize, bits: &BitLine) {
        let across = edge.across(&self.layout, depth as i64) as usize;
        if edge.is_horizontal() {
            self.fill_row(across, |word| bits.word(word as isize));
        } else {
            self.backend.run(WriteColumn { board: self, x: across, bits });
        }
    }
}

/// A column's cells in up to 64 lines of a slab. Taking a bit from each line in turn packs them
/// into a word for each of the eight lanes at once.
struct ColumnPiece {
    /// The index of the first line's word, and the distance to the next line's.
    start: usize,
    spacing: usize,
    lines: usize,
    /// The column's bit in those words.
    bit: u32,
    /// The row in the first line of lane 0, and the distance to the next lane's.
    top: isize,
    lane_rows: isize,
    /// The slab's own rows start and end here. The others are ghosts or garbage.
    real: (isize, isize),
}

impl ColumnPiece {
    #[inline(always)]
    fn for_each(layout: &BoardLayout, x: usize, mut visit: impl FnMut(Self)) {
        let (word, bit) = layout.column(x);
        let word = layout.word(word);
        for slab in 0..layout.slabs {
            let rows = layout.rows_of(slab);
            for fold in 0..layout.folds {
                for line in (0..layout.height).step_by(64) {
                    let top = rows.start + fold * layout.height + line;
                    visit(Self {
                        start: slab * layout.slab_len() + word.index(1 + line),
                        spacing: word.index(1) - word.index(0),
                        lines: (layout.height - line).min(64),
                        bit: bit + (fold * layout.cols) as u32,
                        top: top as isize - layout.ghosts as isize,
                        lane_rows: (layout.folds * layout.height) as isize,
                        real: (rows.start as isize, rows.end as isize),
                    });
                }
            }
        }
    }

    /// A lane's real rows, if it has any: the first, how many, and the lines that come before them.
    #[inline(always)]
    fn rows(&self, lane: usize) -> Option<(isize, usize, isize)> {
        let top = self.top + lane as isize * self.lane_rows;
        let (first, end) = (top.max(self.real.0), (top + self.lines as isize).min(self.real.1));
        (first < end).then_some((first, (end - first) as usize, first - top))
    }
}

struct ReadColumn<'a> {
    board: &'a Board,
    x: usize,
    bits: &'a mut BitLine,
}

impl Kernel for ReadColumn<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { board: Board { layout, cells, .. }, x, bits } = self;
        ColumnPiece::for_each(
            layout,
            x,
            #[inline(always)]
            |run| {
                let mut packed = Lanes::ZERO;
                for part in 0..cpu.parts() {
                    let mut column = cpu.splat(0);
                    for line in (0..run.lines).rev() {
                        let word = cpu.load(&cells[run.start + line * run.spacing], part);
                        column = column.previous_bits(word.shift_left(63 - run.bit));
                    }
                    cpu.store(&mut packed, part, column);
                }
                for (lane, column) in packed.0.into_iter().enumerate() {
                    if let Some((y, count, skipped)) = run.rows(lane) {
                        bits.set(y, count, column >> skipped);
                    }
                }
            },
        );
    }
}

struct WriteColumn<'a> {
    board: &'a mut Board,
    x: usize,
    bits: &'a BitLine,
}

impl Kernel for WriteColumn<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        let Self { board: Board { layout, cells, .. }, x, bits } = self;
        ColumnPiece::for_each(
            layout,
            x,
            #[inline(always)]
            |run| {
                let mut packed = Lanes::ZERO;
                for (lane, column) in packed.0.iter_mut().enumerate() {
                    if let Some((y, _, skipped)) = run.rows(lane) {
                        *column = bits.get(y) << skipped;
                    }
                }
                let mask = cpu.splat(1 << run.bit);
                for part in 0..cpu.parts() {
                    let mut column = cpu.load(&packed, part);
                    for line in 0..run.lines {
                        let word = &mut cells[run.start + line * run.spacing];
                        let blended = mask.select(column.shift_left(run.bit), cpu.load(word, part));
                        cpu.store(word, part, blended);
                        column = column.shift_right(1);
                    }
                }
            },
        );
    }
}
