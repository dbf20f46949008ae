//! The library's `Automaton`.

use std::path::PathBuf;

use life::{Error, FindOptions, Orientation, Pattern, Window};
use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::analysis::{self, Bounds, Census, Identification, Occurrence, bounds};
use crate::errors::{Result, keyword_advice};
use crate::files::{self, OpenOptions};
use crate::signals::interruptible;

/// An automaton, and the warnings about the pattern that it came from.
type Opened = (Automaton, Vec<String>);

fn with_warnings(opened: life::Opened) -> Opened {
    let warnings = opened.pattern.warning_details().iter().map(|it| it.worded(&keyword_advice));
    (Automaton(opened.automaton), warnings.collect())
}

#[pyclass(module = "torus_life._native")]
pub struct Automaton(pub life::Automaton);

#[pymethods]
impl Automaton {
    #[staticmethod]
    fn empty(options: OpenOptions) -> Result<Self> {
        Ok(Self(options.open(|open| open.pattern(Pattern::default()))?.automaton))
    }

    /// The array's first cell is (0, 0). It is C-contiguous.
    #[staticmethod]
    fn from_cells(cells: PyReadonlyArray2<'_, u8>, options: OpenOptions) -> Result<Self> {
        let (rows, cols) = (cells.shape()[0], cells.shape()[1]);
        let cells = cells.as_slice().map_err(PyErr::from)?;
        options.open(|open| open.cells(cells, cols, rows)).map(Self)
    }

    #[staticmethod]
    fn from_name(name: &str, options: OpenOptions) -> Result<Option<Opened>> {
        let Some(pattern) = Pattern::lookup(name)? else { return Ok(None) };
        options.open(|open| open.pattern(pattern)).map(with_warnings).map(Some)
    }

    #[staticmethod]
    fn from_file(py: Python<'_>, path: PathBuf, options: OpenOptions) -> Result<Opened> {
        py.detach(|| options.open(|open| open.load(path)).map(with_warnings))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8], options: OpenOptions) -> Result<Opened> {
        py.detach(|| options.open(|open| open.bytes(bytes)).map(with_warnings))
    }

    fn copy(&self) -> Result<Self> {
        Ok(Self(self.0.try_clone()?))
    }

    fn convert_b0(&mut self) -> Result<bool> {
        Ok(self.0.convert_b0()?)
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>) -> Result<Vec<String>> {
        let format = format.map(files::parse_format).transpose()?;
        py.detach(|| files::save(&self.0.to_pattern()?, &path, format))
    }

    fn to_bytes<'py>(
        &self,
        py: Python<'py>,
        format: &str,
    ) -> Result<(Bound<'py, PyBytes>, Vec<String>)> {
        let format = files::parse_format(format)?;
        let (pattern, bytes) = py.detach(|| {
            let (pattern, mut bytes) = (self.0.to_pattern()?, Vec::new());
            // Only `write` goes beyond 256 MiB, which is safe where the cells take as much already.
            if self.is_dense() {
                pattern.write(&mut bytes, format)?;
            } else {
                bytes = pattern.to_bytes(format)?;
            }
            Ok::<_, Error>((pattern, bytes))
        })?;
        Ok((PyBytes::new(py, &bytes), files::save_warnings(&pattern, format)))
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

    /// Whether the grid is bounded, and either small or so full that an image of it is a handy file.
    fn is_dense(&self) -> bool {
        let most_cells = self.0.population().saturating_mul(256).max(1 << 24);
        self.0.grid().rect().is_some_and(|it| it.cols as u128 * it.rows as u128 <= most_cells)
    }

    fn rect_to_draw(&self) -> Option<Bounds> {
        self.0.grid().rect_to_draw().map(bounds)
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

    /// The coordinates of the live cells, as x, y, x, y and so on.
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

    fn set_board_limit(&mut self, bytes: usize) {
        self.0.set_board_limit(bytes);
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
