//! Stepping, measuring and settling the boards in a NumPy array of bytes.

use life::{Batch, Board, Edges, Error, Grid, Rule};
use numpy::{
    PyReadonlyArray1, PyReadonlyArrayDyn, PyReadwriteArray1, PyReadwriteArray3,
    PyReadwriteArrayDyn, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{Raised, Result};
use crate::signals::{Signals, interruptible};

/// Work of up to this many cell updates keeps the GIL, since it ends before another thread could start.
const MAX_UPDATES_WITH_GIL: u64 = 1 << 18;
/// The cell updates between two checks for Ctrl-C: some hundredths of a second.
const UPDATES_PER_ROUND: u64 = 1 << 31;
/// Boards are copied, stepped and written in pieces that stay in the cache meanwhile.
const PIECE_BYTES: usize = 1 << 19;
/// Boards settle in pieces of about this size. Smaller ones would spend more of their time waiting
/// for their last few boards.
const SETTLING_PIECE_BYTES: usize = 1 << 25;
/// On a twisted grid each board takes a kilobyte or more, however small it is.
const MAX_SETTLING_BOARDS: usize = 1 << 14;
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
    rule: &Bound<'_, PyAny>,
    edges: &Bound<'_, PyAny>,
) -> Result<()> {
    let stepper = Stepper::new(target.shape(), rule, edges)?;
    let source = source.as_ref().map(|it| it.as_slice()).transpose().map_err(PyErr::from)?;
    let target = target.as_slice_mut().map_err(PyErr::from)?;
    let counts = match &generations {
        Generations::All(all) => Counts::All(*all),
        Generations::Each(each) => Counts::Each(each.as_slice().map_err(PyErr::from)?),
    };
    match (counts, stepper.grid) {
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

/// Fills `counts` with the population, births and deaths of each sample of each board.
#[pyfunction]
pub fn measure(
    py: Python<'_>,
    cells: PyReadonlyArrayDyn<'_, u8>,
    mut counts: PyReadwriteArray3<'_, u64>,
    every: u64,
    rule: &Bound<'_, PyAny>,
    edges: &Bound<'_, PyAny>,
) -> Result<()> {
    let stepper = Stepper::new(cells.shape(), rule, edges)?;
    let generations = (counts.shape()[1] as u64).saturating_sub(1).saturating_mul(every);
    let cells = cells.as_slice().map_err(PyErr::from)?;
    let counts = counts.as_slice_mut().map_err(PyErr::from)?;
    if cells.is_empty() {
        counts.fill(0);
        return Ok(());
    }
    let fill = |batch: &mut Batch, counts: &mut [u64], signals: &mut Signals| {
        let (population, changes) = counts.split_at_mut(counts.len() / 3);
        let (births, deaths) = changes.split_at_mut(population.len());
        batch.measure_into(generations, every, [population, births, deaths], || signals.poll())
    };
    let (area, boards) = (stepper.area(), cells.len() / stepper.area());
    interruptible(py, |signals| {
        if boards == 1 || stepper.has_groups() {
            return fill(&mut stepper.batch_of(cells)?, counts, signals);
        }
        // A batch of all the boards would be no faster, and could take far more memory than they do.
        let (mut batch, mut own) = (stepper.batch_of(&cells[..area])?, Vec::new());
        own.try_reserve_exact(counts.len() / boards)?;
        own.resize(counts.len() / boards, 0);
        for (board, cells) in cells.chunks(area).enumerate() {
            batch.copy_from_bytes(cells)?;
            fill(&mut batch, &mut own, signals)?;
            counts[board..].iter_mut().step_by(boards).zip(&own).for_each(|(to, &it)| *to = it);
            signals.check()?;
        }
        Ok(())
    })
}

/// Replaces each board with the start of its cycle, as 0 and 1, and fills in its start and period.
#[pyfunction]
pub fn settle(
    py: Python<'_>,
    mut cells: PyReadwriteArrayDyn<'_, u8>,
    mut cycles: (PyReadwriteArray1<'_, i64>, PyReadwriteArray1<'_, u64>),
    limit: u64,
    rule: &Bound<'_, PyAny>,
    edges: &Bound<'_, PyAny>,
) -> Result<()> {
    let stepper = Stepper::new(cells.shape(), rule, edges)?;
    let cells = cells.as_slice_mut().map_err(PyErr::from)?;
    let starts = cycles.0.as_slice_mut().map_err(PyErr::from)?;
    let periods = cycles.1.as_slice_mut().map_err(PyErr::from)?;
    let boards = stepper.boards_in_piece(SETTLING_PIECE_BYTES).min(MAX_SETTLING_BOARDS);
    let cycles = starts.chunks_mut(boards).zip(periods.chunks_mut(boards));
    interruptible(py, |signals| {
        for (piece, (starts, periods)) in cells.chunks_mut(boards * stepper.area()).zip(cycles) {
            let settled = stepper.batch_of(piece)?.settle_with(limit, || signals.poll())?;
            starts.copy_from_slice(&settled.start);
            periods.copy_from_slice(&settled.period);
            settled.cells.copy_to_bytes(piece)?;
            make_live_cells_one(piece);
            signals.check()?;
        }
        Ok(())
    })
}

/// Python's side checks other strings itself. These are on the path of every `step`, where that would
/// cost a call of a Python function for each.
fn text_of<'a>(text: &'a Bound<'_, PyAny>, argument: &str) -> PyResult<&'a str> {
    match text.cast::<PyString>() {
        Ok(text) => text.to_str(),
        Err(_) => {
            let kind = text.get_type().name()?;
            Err(PyTypeError::new_err(format!("{argument} must be a string, not {kind}")))
        }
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
    fn new(shape: &[usize], rule: &Bound<'_, PyAny>, edges: &Bound<'_, PyAny>) -> Result<Self> {
        let &[.., rows, cols] = shape else {
            return Err(Raised::value(
                "cells must have at least two dimensions: rows and columns".into(),
            ));
        };
        let (rule, named) = Rule::parse_with_grid(text_of(rule, "rule")?)?;
        // An empty array has nothing to step, but its arguments are checked like any other's.
        let (cols, rows) = if cols.min(rows) == 0 { (1, 1) } else { (cols, rows) };
        let grid = match (named, text_of(edges, "edges")?) {
            (Some(grid), "torus") => grid,
            (Some(_), _) => {
                return Err(Raised::value("both the rule and edges name a grid".into()));
            }
            (None, edges) => {
                // Every kind of grid can be 1 × 1, so only an unknown word fails at first.
                Grid::of_kind(edges, 1, 1)?;
                Grid::of_kind(edges, cols, rows).map_err(|it| Raised::naming("cells", it))?
            }
        };
        if (grid.cols(), grid.rows()) != (Some(cols), Some(rows)) {
            return Err(Raised::value(format!(
                "cells: an array of {cols} columns by {rows} rows is no {grid}; an Automaton runs on any grid"
            )));
        }
        Ok(Self { cols, rows, grid, rule })
    }

    fn batch_of(&self, cells: &[u8]) -> std::result::Result<Batch, Error> {
        let mut batch = Batch::on(self.grid, cells.len() / self.area())?.with_rule(self.rule);
        batch.copy_from_bytes(cells).map(|()| batch)
    }

    /// Whether the library can advance many of these boards together.
    fn has_groups(&self) -> bool {
        matches!(self.grid, Grid::Bounded { .. }) && Batch::group_size(self.cols, self.rows) > 1
    }

    /// As many whole groups as fit in `bytes`, and at least one. A large board goes alone.
    fn boards_in_piece(&self, bytes: usize) -> usize {
        match Batch::group_size(self.cols, self.rows) {
            1 => 1,
            group => (bytes / self.area() / group).max(1) * group,
        }
    }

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
        let (area, boards) = (self.area(), self.boards_in_piece(PIECE_BYTES));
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
        // The library steps small boards in groups, and a partly filled one may cost as much as a full one.
        let cells =
            self.area().max(MIN_UPDATES_PER_BOARD) * Batch::group_size(self.cols, self.rows);
        let round = (UPDATES_PER_ROUND / cells.max(piece.len()) as u64).max(1);
        match (self.grid, counts) {
            (Grid::Bounded { edges, .. }, Counts::All(all)) if all <= round => {
                self.step_all(piece, all, edges)
            }
            (Grid::Bounded { .. }, _) if piece.len() > self.area() => {
                self.step_in_rounds(piece, counts, round, signals)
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
        signals: &mut Signals,
    ) -> StepResult {
        let mut batch = self.batch_of(cells)?;
        let mut left: Vec<u64> = (0..batch.len()).map(|board| counts.of(board)).collect();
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
