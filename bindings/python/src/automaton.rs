//! The library's `Automaton`.

use std::path::PathBuf;

use life::{Error, FindOptions, Orientation, Pattern, Rect, Rule, SetOperation, Window};
use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::analysis::{self, Bounds, Census, Occurrence, bounds};
use crate::errors::{Result, keyword_advice};
use crate::files::{self, OpenOptions};
use crate::signals::interruptible;

/// An automaton, and the warnings about the pattern that it came from.
type Opened = (Automaton, Vec<String>);

fn with_warnings(opened: life::Opened) -> Opened {
    let warnings = opened.pattern.warning_details().iter().map(|it| it.worded(&keyword_advice));
    (Automaton(opened.automaton), warnings.collect())
}

/// The cells of a C-contiguous array that has an x and a y in each row.
fn points<'a>(
    cells: &'a PyReadonlyArray2<'_, i64>,
) -> PyResult<impl Iterator<Item = (i64, i64)> + use<'a>> {
    Ok(cells.as_slice()?.as_chunks().0.iter().map(|&[x, y]| (x, y)))
}

/// The rectangle that a C-contiguous array covers from (`x`, `y`), its bytes and its stride.
fn window<'a>(
    x: i64,
    y: i64,
    cells: &'a PyReadonlyArray2<'_, u8>,
) -> PyResult<(Rect, &'a [u8], usize)> {
    let (rows, cols) = (cells.shape()[0], cells.shape()[1]);
    Ok((Rect { x, y, cols: cols as u64, rows: rows as u64 }, cells.as_slice()?, cols))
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
    fn from_array(cells: PyReadonlyArray2<'_, u8>, options: OpenOptions) -> Result<Self> {
        let (rows, cols) = (cells.shape()[0], cells.shape()[1]);
        let cells = cells.as_slice().map_err(PyErr::from)?;
        options.open_cells(|open| open.cells(cells, cols, rows)).map(Self)
    }

    #[staticmethod]
    fn from_cells(cells: PyReadonlyArray2<'_, i64>, options: OpenOptions) -> Result<Self> {
        let cells = points(&cells)?;
        options.open_cells(|open| {
            let (grid, rule) = (open.grid_for(&Pattern::default())?, open.rule);
            life::Automaton::from_cells(grid, rule.unwrap_or(Rule::LIFE), cells).map(Self)
        })
    }

    /// A name, an apgcode, a soup or RLE.
    #[staticmethod]
    fn from_text(text: &str, options: OpenOptions) -> Result<Option<Opened>> {
        let opened = options.open(|open| open.lookup(text)?.map(|it| open.pattern(it)).transpose());
        Ok(opened?.map(with_warnings))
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

    fn combine(&self, py: Python<'_>, other: &Self, operator: char) -> Result<Self> {
        let operation = match operator {
            '|' => SetOperation::Union,
            '&' => SetOperation::Intersection,
            '-' => SetOperation::Difference,
            _ => SetOperation::SymmetricDifference,
        };
        interruptible(py, |signals| self.0.combine_with(&other.0, operation, || signals.poll()))
            .map(Self)
    }

    fn moved(&self, py: Python<'_>, dx: i64, dy: i64) -> Result<Self> {
        Ok(Self(py.detach(|| self.0.moved(dx, dy))?))
    }

    fn turned(&self, py: Python<'_>, orientation: usize) -> Result<Self> {
        Ok(Self(py.detach(|| self.0.turned(Orientation::ALL[orientation % 8]))?))
    }

    fn digest(&self, py: Python<'_>, any_orientation: bool) -> u64 {
        py.detach(|| self.0.digest(any_orientation))
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn set_name(&mut self, name: &str) {
        self.0.set_name(name);
    }

    fn author(&self) -> Option<&str> {
        self.0.author()
    }

    fn set_author(&mut self, author: &str) {
        self.0.set_author(author);
    }

    fn comments(&self) -> Vec<&str> {
        self.0.comments().collect()
    }

    fn set_comments(&mut self, comments: Vec<String>) {
        self.0.set_comments(comments);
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

    fn get_cells<'py>(
        &self,
        cells: PyReadonlyArray2<'py, i64>,
    ) -> Result<Bound<'py, PyArray1<u8>>> {
        let states = points(&cells)?.map(|(x, y)| self.0.get(x, y).into());
        Ok(PyArray1::from_iter(cells.py(), states))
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

    fn set_cells(&mut self, cells: PyReadonlyArray2<'_, i64>, alive: bool) -> Result<()> {
        Ok(self.0.set_cells(points(&cells)?, alive)?)
    }

    fn write_window(&mut self, x: i64, y: i64, cells: PyReadonlyArray2<'_, u8>) -> Result<()> {
        let (rect, cells, stride) = window(x, y, &cells)?;
        Ok(self.0.write_window(rect, cells, stride)?)
    }

    fn paste_window(&mut self, x: i64, y: i64, cells: PyReadonlyArray2<'_, u8>) -> Result<()> {
        let (rect, cells, stride) = window(x, y, &cells)?;
        Ok(self.0.paste_window(rect, cells, stride)?)
    }

    fn begin_group(&mut self) {
        self.0.begin_group();
    }

    fn end_group(&mut self) {
        self.0.end_group();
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

    fn identify<'py>(&self, py: Python<'py>, limit: Option<u64>) -> Result<Bound<'py, PyDict>> {
        let limit = limit.unwrap_or(life::Identification::DEFAULT_LIMIT);
        let found = interruptible(py, |signals| self.0.identify_with(limit, |_| signals.poll()))?;
        Ok(analysis::identification(py, &found)?)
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
