//! The library's `Automaton`.

use std::collections::HashMap;
use std::path::PathBuf;

use life::{
    Board, Error, FindOptions, Format, Grid, Orientation, Pattern, ReadOptions, Rect, Rule, Window,
};
use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::analysis::{self, Census, Identification, Occurrence};
use crate::errors::{Raised, Result};
use crate::signals::interruptible;

/// x, y, columns and rows.
pub type Bounds = (i64, i64, u64, u64);

pub fn bounds(Rect { x, y, cols, rows }: Rect) -> Bounds {
    (x, y, cols, rows)
}

/// What a caller asks for in place of a pattern's own rule and grid.
#[derive(FromPyObject)]
pub struct Overrides(Option<String>, Option<String>, Option<(usize, usize)>);

impl Overrides {
    /// The rule and the grid, for cells that have these of their own.
    fn resolve(
        &self,
        rule: Rule,
        grid: Grid,
        size: Option<(usize, usize)>,
    ) -> Result<(Rule, Grid)> {
        let Self(spelling, edges, shape) = self;
        let (rule, named) = spelling.as_deref().map_or(Ok((rule, None)), Rule::parse_with_grid)?;
        let asked = shape.map(|(rows, cols)| (cols, rows));
        match named.unwrap_or(grid).overridden(edges.as_deref(), asked, size) {
            Err(Error::Unbounded) => {
                Err(Raised::value("edges other than plane need a shape".into()))
            }
            grid => Ok((rule, grid?)),
        }
    }

    /// The automaton, and the warnings about it.
    fn open(&self, mut pattern: Pattern) -> Result<(Automaton, Vec<String>)> {
        let (rule, grid) = self.resolve(pattern.rule(), pattern.grid(), pattern.own_size())?;
        pattern.set_rule(rule);
        pattern.set_grid(grid)?;
        let warnings = pattern.warnings().map(String::from).collect();
        let mut settings = life::Settings::default();
        // A file of a few bytes may name any grid, whereas the caller means the shape that they give.
        if self.2.is_none() {
            settings.board_limit = life::Plane::DEFAULT_MEMORY_LIMIT;
        }
        Ok((Automaton(settings.open(&pattern)?), warnings))
    }
}

fn read_options(named: &HashMap<String, String>) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    named.iter().try_for_each(|(name, value)| options.set(name, value))?;
    Ok(options)
}

fn writable(format: Format) -> Result<Format> {
    match format {
        Format::Png => Err(Raised::value("for a PNG, use picture() or animate()".into())),
        _ => Ok(format),
    }
}

/// What saving a pattern in a format loses or risks.
fn save_warnings(pattern: &Pattern, format: Format) -> Vec<String> {
    let dropped = pattern.dropped_by(format).join(", ");
    let dropped = (!dropped.is_empty()).then(|| format!("saving as {format} drops: {dropped}"));
    dropped.into_iter().chain(pattern.warnings_for(format)).collect()
}

#[pyclass(module = "torus_life._native")]
pub struct Automaton(life::Automaton);

#[pymethods]
impl Automaton {
    #[staticmethod]
    fn empty(overrides: Overrides) -> Result<Self> {
        let (rule, grid) = overrides.resolve(Rule::LIFE, Grid::Plane, None)?;
        Ok(Self(life::Automaton::new(grid, rule)?))
    }

    /// The array's first cell is (0, 0). It is C-contiguous.
    #[staticmethod]
    fn from_cells(cells: PyReadonlyArray2<'_, u8>, overrides: Overrides) -> Result<Self> {
        let (rows, cols) = (cells.shape()[0], cells.shape()[1]);
        let torus = Grid::Bounded { cols, rows, edges: life::Edges::Torus };
        let (rule, grid) = overrides.resolve(Rule::LIFE, torus, None)?;
        let cells = cells.as_slice().map_err(PyErr::from)?;
        if (grid.cols(), grid.rows()) == (Some(cols), Some(rows)) {
            let mut board = Board::on(grid)?.with_rule(rule);
            board.copy_from_bytes(cells)?;
            return Ok(Self(board.into()));
        }
        let mut automaton = life::Automaton::new(grid, rule)?;
        let live = cells.iter().enumerate().filter(|&(_, &cell)| cell != 0);
        automaton.set_cells(live.map(|(i, _)| ((i % cols) as i64, (i / cols) as i64)), true)?;
        // A copy has no history, so the cells cannot be undone.
        Ok(Self(automaton.try_clone()?))
    }

    #[staticmethod]
    fn from_name(name: &str, overrides: Overrides) -> Result<Option<(Self, Vec<String>)>> {
        Pattern::lookup(name)?.map(|pattern| overrides.open(pattern)).transpose()
    }

    #[staticmethod]
    fn from_file(
        py: Python<'_>,
        path: PathBuf,
        overrides: Overrides,
        options: HashMap<String, String>,
    ) -> Result<(Self, Vec<String>)> {
        py.detach(|| overrides.open(Pattern::load_with(path, &read_options(&options)?)?))
    }

    #[staticmethod]
    fn from_bytes(
        py: Python<'_>,
        bytes: &[u8],
        overrides: Overrides,
        options: HashMap<String, String>,
    ) -> Result<(Self, Vec<String>)> {
        py.detach(|| overrides.open(Pattern::from_bytes_with(bytes, &read_options(&options)?)?))
    }

    fn copy(&self) -> Result<Self> {
        Ok(Self(self.0.try_clone()?))
    }

    fn convert_b0(&mut self) -> Result<bool> {
        let mut pattern = self.0.to_pattern()?;
        let differs = pattern.convert_b0()?;
        if differs {
            self.0 = life::Automaton::from_pattern(&pattern)?;
        }
        Ok(differs)
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>) -> Result<Vec<String>> {
        let format = format.map(str::parse).transpose()?;
        let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        let format = format.or(is_png.then_some(Format::Png)).or_else(|| Format::from_path(&path));
        let format = writable(format.unwrap_or_default())?;
        py.detach(|| {
            let pattern = self.0.to_pattern()?;
            pattern.save_as(path, format)?;
            Ok(save_warnings(&pattern, format))
        })
    }

    fn to_bytes<'py>(
        &self,
        py: Python<'py>,
        format: &str,
    ) -> Result<(Bound<'py, PyBytes>, Vec<String>)> {
        let (format, mut bytes) = (writable(format.parse()?)?, Vec::new());
        let pattern = py.detach(|| {
            let pattern = self.0.to_pattern()?;
            pattern.write(&mut bytes, format).map(|()| pattern)
        })?;
        Ok((PyBytes::new(py, &bytes), save_warnings(&pattern, format)))
    }

    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    fn grid(&self) -> String {
        self.0.grid().to_string()
    }

    fn shape(&self) -> (Option<usize>, Option<usize>) {
        (self.0.grid().rows(), self.0.grid().cols())
    }

    fn generation(&self) -> u64 {
        self.0.generation()
    }

    fn population(&self) -> u128 {
        self.0.population()
    }

    fn bounding_box(&self) -> Option<Bounds> {
        self.0.bounding_box().map(bounds)
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.0.get(x, y)
    }

    /// The x and the y of each, one after another.
    fn live_cells<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        let mut numbers = Vec::new();
        let len = usize::try_from(self.0.population().saturating_mul(2)).unwrap_or(usize::MAX);
        numbers.try_reserve_exact(len).map_err(Error::from)?;
        py.detach(|| numbers.extend(self.0.live_cells().flat_map(|(x, y)| [x, y])));
        Ok(PyArray1::from_vec(py, numbers))
    }

    fn read_window(
        &self,
        x: i64,
        y: i64,
        zoom: u32,
        mut pixels: PyReadwriteArray2<'_, u8>,
    ) -> Result<()> {
        let window = Window { x, y, cols: pixels.shape()[1], rows: pixels.shape()[0], zoom };
        Ok(self.0.read_window(window, pixels.as_slice_mut().map_err(PyErr::from)?)?)
    }

    /// Each row of `cells` is an x and a y.
    fn set_cells(&mut self, cells: PyReadonlyArray2<'_, i64>, alive: bool) -> Result<()> {
        let (cells, _) = cells.as_slice().map_err(PyErr::from)?.as_chunks();
        Ok(self.0.set_cells(cells.iter().map(|&[x, y]| (x, y)), alive)?)
    }

    fn paste(&mut self, source: &Self, x: i64, y: i64, orientation: usize) -> Result<()> {
        Ok(self.0.paste(&source.0.to_pattern()?, x, y, Orientation::ALL[orientation % 8])?)
    }

    fn clear(&mut self) -> Result<()> {
        Ok(self.0.clear()?)
    }

    fn randomize(&mut self, density: f64, seed: u64) -> Result<()> {
        Ok(self.0.randomize(density, seed)?)
    }

    fn set_rule(&mut self, rule: &str) -> Result<()> {
        Ok(self.0.set_rule(rule.parse()?)?)
    }

    fn set_threads(&mut self, threads: usize) -> Result<()> {
        Ok(self.0.set_threads(threads)?)
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        self.0.set_memory_limit(bytes);
    }

    fn set_history_budget(&mut self, bytes: usize) {
        self.0.set_history_budget(bytes);
    }

    fn advance(&mut self, py: Python<'_>, generations: u64) -> Result<()> {
        interruptible(py, |signals| self.0.advance_with(generations, |_| signals.poll()).map(drop))
    }

    fn undo(&mut self, py: Python<'_>) -> Result<bool> {
        interruptible(py, |signals| self.0.undo_with(|_| signals.poll()))
    }

    fn redo(&mut self, py: Python<'_>) -> Result<bool> {
        interruptible(py, |signals| self.0.redo_with(|_| signals.poll()))
    }

    fn rewind_to(&mut self, py: Python<'_>, generation: u64) -> Result<()> {
        interruptible(py, |signals| self.0.rewind_to_with(generation, |_| signals.poll()))
    }

    fn run_until_stable(&mut self, py: Python<'_>, limit: u64) -> Result<Option<analysis::Cycle>> {
        let cycle =
            interruptible(py, |signals| self.0.run_until_stable_with(limit, |_| signals.poll()));
        Ok(cycle?.map(|it| (it.start(), it.period(), it.displacement())))
    }

    fn census(&self, py: Python<'_>) -> Result<Census> {
        let census = interruptible(py, |signals| self.0.census_with(|| signals.poll()))?;
        Ok(analysis::census(&census))
    }

    fn identify(&self, py: Python<'_>, limit: Option<u64>) -> Result<Identification> {
        let limit = limit.unwrap_or(life::Identification::DEFAULT_LIMIT);
        let found = interruptible(py, |signals| self.0.identify_with(limit, |_| signals.poll()))?;
        Ok(analysis::identification(&found))
    }

    fn find(
        &self,
        py: Python<'_>,
        needle: &Self,
        any_phase: bool,
        same_orientation: bool,
    ) -> Result<Vec<Occurrence>> {
        let mut options = FindOptions::default();
        (options.any_phase, options.same_orientation) = (any_phase, same_orientation);
        let found = interruptible(py, |signals| {
            self.0.find_with(&needle.0.to_pattern()?, options, || signals.poll())
        })?;
        Ok(found
            .iter()
            .map(|it| (bounds(it.bounding_box), it.orientation as usize, it.phase))
            .collect())
    }
}
