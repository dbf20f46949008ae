//! Stepping the boards in a NumPy array of bytes.

use life::{Batch, Board, Edges, Error, Grid, Rule};
use numpy::{PyReadonlyArray1, PyReadonlyArrayDyn, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::{Raised, Result};
use crate::signals::{Signals, interruptible};

/// Work of up to this many cell updates keeps the GIL, since it ends before another thread could start.
const MAX_UPDATES_WITH_GIL: u64 = 1 << 18;
/// The cell updates between two checks for Ctrl-C: some hundredths of a second.
const UPDATES_PER_ROUND: u64 = 1 << 31;
/// Boards are copied, stepped and written in pieces that stay in the cache meanwhile.
const PIECE_BYTES: usize = 1 << 19;
/// A generation of a board takes about as long as this many cell updates, however small the board is.
const MIN_UPDATES_PER_BOARD: usize = 16;

#[derive(FromPyObject)]
pub enum Generations<'py> {
    All(u64),
    Each(PyReadonlyArray1<'py, u64>),
}

#[derive(Clone, Copy)]
enum Counts<'a> {
    All(u64),
    Each(&'a [u64]),
}

/// Writes `source`, or else `target` itself, to `target` as 0 and 1, `generations` later.
/// Both are C-contiguous and of one shape.
///
/// Like NumPy's own loops, long work uses the arrays' memory in place with the GIL released. The
/// borrow flags of the `numpy` crate stop other Rust code from using them meanwhile, but not Python
/// code, so `step` documents that other threads must leave the arrays alone.
#[pyfunction]
pub fn advance(
    py: Python<'_>,
    source: Option<PyReadonlyArrayDyn<'_, u8>>,
    mut target: PyReadwriteArrayDyn<'_, u8>,
    generations: Generations<'_>,
    rule: &str,
    edges: &str,
) -> Result<()> {
    let &[.., rows, cols] = target.shape() else {
        return Err(Raised::value(
            "cells must have at least two dimensions: rows and columns".into(),
        ));
    };
    let (rule, named) = Rule::parse_with_grid(rule)?;
    // An empty array has nothing to step, but its arguments are checked like any other's.
    let (cols, rows) = if cols.min(rows) == 0 { (1, 1) } else { (cols, rows) };
    let grid = match (named, edges) {
        (Some(grid), "torus") => grid,
        (Some(_), _) => return Err(Raised::value("both the rule and edges name a grid".into())),
        (None, edges) => Grid::of_kind(edges, cols, rows)?,
    };
    if (grid.cols(), grid.rows()) != (Some(cols), Some(rows)) {
        return Err(Raised::value(format!(
            "an array of {cols} columns by {rows} rows is no {grid}; an Automaton runs on any grid"
        )));
    }

    let source = source.as_ref().map(|it| it.as_slice()).transpose().map_err(PyErr::from)?;
    let target = target.as_slice_mut().map_err(PyErr::from)?;
    let counts = match &generations {
        Generations::All(all) => Counts::All(*all),
        Generations::Each(each) => Counts::Each(each.as_slice().map_err(PyErr::from)?),
    };
    let stepper = Stepper { cols, rows, grid, rule };
    match (counts, grid) {
        (Counts::All(all), Grid::Bounded { edges, .. })
            if all.max(1).saturating_mul(target.len() as u64) <= MAX_UPDATES_WITH_GIL =>
        {
            source.inspect(|source| target.copy_from_slice(source));
            stepper.step_all(target, all, edges)?;
            make_live_cells_one(target);
            Ok(())
        }
        _ => interruptible(py, |signals| stepper.run(source, target, counts, signals)),
    }
}

fn make_live_cells_one(cells: &mut [u8]) {
    cells.iter_mut().for_each(|cell| *cell = (*cell).min(1));
}

type StepResult = std::result::Result<(), Error>;

struct Stepper {
    cols: usize,
    rows: usize,
    grid: Grid,
    rule: Rule,
}

impl Stepper {
    fn area(&self) -> usize {
        self.cols * self.rows
    }

    fn run(
        &self,
        source: Option<&[u8]>,
        target: &mut [u8],
        counts: Counts<'_>,
        signals: &mut Signals,
    ) -> StepResult {
        let (area, group) = (self.area(), Batch::group_size(self.cols, self.rows));
        let boards = if group == 1 { 1 } else { (PIECE_BYTES / area / group).max(1) * group };
        for (index, piece) in target.chunks_mut(boards * area).enumerate() {
            let first = index * boards;
            source.inspect(|source| piece.copy_from_slice(&source[first * area..][..piece.len()]));
            let counts = match counts {
                Counts::Each(each) if boards == 1 => Counts::All(each[first]),
                Counts::Each(each) => Counts::Each(&each[first..][..piece.len() / area]),
                all => all,
            };
            let outcome = self.step_piece(piece, counts, signals);
            make_live_cells_one(piece);
            outcome.and_then(|()| signals.check())?;
        }
        Ok(())
    }

    fn step_piece(
        &self,
        piece: &mut [u8],
        counts: Counts<'_>,
        signals: &mut Signals,
    ) -> StepResult {
        // The library steps small boards in groups, and a partly filled group costs as much as a full one.
        let cells =
            self.area().max(MIN_UPDATES_PER_BOARD) * Batch::group_size(self.cols, self.rows);
        let round = (UPDATES_PER_ROUND / cells.max(piece.len()) as u64).max(1);
        match (self.grid, counts) {
            (Grid::Bounded { edges, .. }, Counts::All(all)) if all <= round => {
                self.step_all(piece, all, edges)
            }
            (Grid::Bounded { edges, .. }, _) if piece.len() > self.area() => {
                self.step_in_rounds(piece, counts, round, edges, signals)
            }
            _ => self.step_one_by_one(piece, counts, signals),
        }
    }

    fn step_all(&self, cells: &mut [u8], generations: u64, edges: Edges) -> StepResult {
        let Self { cols, rows, rule, .. } = *self;
        life::steps_batch(cells, cols, rows, cells.len() / self.area(), generations, rule, edges)
    }

    fn step_in_rounds(
        &self,
        cells: &mut [u8],
        counts: Counts<'_>,
        round: u64,
        edges: Edges,
        signals: &mut Signals,
    ) -> StepResult {
        let boards = cells.len() / self.area();
        let batch = Batch::from_bytes(cells, self.cols, self.rows, boards)?;
        let mut batch = batch.with_rule(self.rule).with_edges(edges);
        let mut left: Vec<u64> = (0..boards).map(|board| counts.of(board)).collect();
        while left.iter().any(|&count| count > 0) {
            signals.check()?;
            batch.advance_each(&left.iter().map(|&count| count.min(round)).collect::<Vec<_>>())?;
            left.iter_mut().for_each(|count| *count = count.saturating_sub(round));
        }
        batch.copy_to_bytes(cells)
    }

    fn step_one_by_one(
        &self,
        cells: &mut [u8],
        counts: Counts<'_>,
        signals: &mut Signals,
    ) -> StepResult {
        let mut board = Board::on(self.grid)?.with_rule(self.rule);
        for (index, cells) in cells.chunks_mut(self.area()).enumerate() {
            board.copy_from_bytes(cells)?;
            board.advance_with(counts.of(index), |_| signals.poll());
            signals.check()?;
            board.copy_to_bytes(cells)?;
        }
        Ok(())
    }
}

impl Counts<'_> {
    fn of(self, board: usize) -> u64 {
        match self {
            Self::All(all) => all,
            Self::Each(each) => each[board],
        }
    }
}
