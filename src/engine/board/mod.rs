//! A bounded grid of bits.

mod advance;
mod bit_line;
mod changes;
mod convert;
mod digest;
mod edge;
mod interleave;
mod join;
mod layout;
mod narrow;
mod query;
mod random;
mod rim;
mod short;
mod sides;
mod squares;
mod steps;
mod surface;
mod wide;
mod words;

use alloc::{boxed::Box, vec::Vec};
use core::fmt;
use core::ops::{ControlFlow, Range};

use crate::base::error::Error;
use crate::base::fallible::{self, filled};
use crate::base::progress::KeepGoing;
use crate::base::threads::Threads;
use crate::kernel::simd::{Backend, Lanes};
use crate::model::cell::Cell;
use crate::model::grid::{Edges, Grid};
use crate::model::rule::Rule;
use advance::{BorderBlock, border_len};
use interleave::{WORDS, interleave};
use layout::{BoardLayout, low_bits};
use surface::SurfaceStepper;

pub(crate) use random::RandomWords;
pub(crate) use short::ShortBoard;
pub(crate) use steps::ArrayJob;

/// A bounded grid of cells, stored as bits, for running many generations.
///
/// Cell (0, 0) is at the top left. A board of 1024 × 1024 or more takes under 2 bits a cell,
/// stepping included. A small or very flat one takes more, as it always has at least 24 rows of 64.
///
/// ```
/// use life::{Board, Edges};
///
/// let mut board = Board::new(8, 6)?.with_edges(Edges::Torus);
/// for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
///     board.set(x, y, true)?;
/// }
/// assert_eq!(board.advanced(96)?, board); // the glider is back
///
/// board.advance(4);
/// assert!(board.get(2, 1));
/// println!("{board}");
/// # Ok::<(), life::Error>(())
/// ```
pub struct Board {
    layout: BoardLayout,
    cells: Vec<Lanes>,
    /// Scratch space, through which slabs exchange their outer rows during an advance.
    borders: Vec<BorderBlock>,
    rule: Rule,
    edges: Edges,
    /// Only on a [`Grid::Surface`], where `edges` are those of a torus.
    surface_stepper: Option<Box<SurfaceStepper>>,
    backend: Backend,
    threads: Threads,
}

/// A board of more bytes is *vast*: making or copying it can be stopped after each so many.
pub(crate) const BYTES_PER_POLL: usize = 32 << 20;

/// `len` lanes that are dead, or a copy of `source`.
fn fresh_cells(
    len: usize,
    source: Option<&[Lanes]>,
    keep_going: KeepGoing<'_>,
) -> Result<Vec<Lanes>, Error> {
    const PART: usize = BYTES_PER_POLL / size_of::<Lanes>();
    let mut cells = fallible::with_capacity(len)?;
    for start in (0..len).step_by(PART) {
        if start > 0 && keep_going().is_break() {
            return Err(Error::Cancelled);
        }
        let end = len.min(start + PART);
        match source {
            Some(source) => cells.extend_from_slice(&source[start..end]),
            None => cells.resize(end, Lanes::ZERO),
        }
    }
    Ok(cells)
}

impl Board {
    /// An empty torus under Life.
    ///
    /// # Errors
    /// [`Error::Size`] if a side is 0 or too large, and [`Error::OutOfMemory`].
    pub fn new(cols: usize, rows: usize) -> Result<Self, Error> {
        Self::new_with(cols, rows, &mut || ControlFlow::Continue(()))
    }

    fn new_with(cols: usize, rows: usize, keep_going: KeepGoing<'_>) -> Result<Self, Error> {
        let layout = BoardLayout::new(cols, rows)?;
        Ok(Self {
            layout,
            cells: fresh_cells(layout.slabs * layout.slab_len(), None, keep_going)?,
            borders: filled([0; WORDS], 2 * layout.slabs * border_len(&layout))?,
            rule: Rule::LIFE,
            edges: Edges::Torus,
            surface_stepper: None,
            backend: Backend::best(),
            threads: Threads::default(),
        })
    }

    /// An empty board under Life on any grid that is bounded both ways.
    ///
    /// ```
    /// use life::{Board, Grid};
    ///
    /// let mut board = Board::on(Grid::klein_bottle(8, 6)?)?;
    /// for y in 0..3 {
    ///     board.set(0, y, true)?; // a blinker
    /// }
    /// board.advance(1);
    /// assert!(board.live_cells().eq([(0, 1), (1, 1), (7, 4)]));
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unbounded`] for the plane, a tube or a strip, and those of [`Board::new`].
    pub fn on(grid: Grid) -> Result<Self, Error> {
        Self::on_with(grid, &mut || ControlFlow::Continue(()))
    }

    /// Like [`Board::on`]. Stopping it gives [`Error::Cancelled`].
    pub(crate) fn on_with(grid: Grid, keep_going: KeepGoing<'_>) -> Result<Self, Error> {
        let (cols, rows) = grid.size().ok_or(Error::Unbounded)?;
        let mut board = Self::new_with(cols, rows, keep_going)?;
        match grid {
            Grid::Plane => {}
            Grid::Bounded { edges, .. } => board.edges = edges,
            Grid::Surface(surface) => {
                board.surface_stepper = Some(SurfaceStepper::new(&board.layout, surface)?)
            }
        }
        Ok(board)
    }

    /// What [`Board::memory`] would be for a board [on](Board::on) this grid. Fails as that does
    /// for the grid itself.
    pub fn memory_on(grid: Grid) -> Result<usize, Error> {
        let (cols, rows) = grid.size().ok_or(Error::Unbounded)?;
        let surface_stepper = match grid {
            Grid::Plane | Grid::Bounded { .. } => 0,
            Grid::Surface(surface) => {
                SurfaceStepper::memory_for(&BoardLayout::new(cols, rows)?, surface)
            }
        };
        Ok(Self::memory_for(cols, rows)?.saturating_add(surface_stepper))
    }

    /// What [`Board::memory`] would be for a [new](Board::new) board of this size. Fails as that
    /// does for the size itself.
    pub fn memory_for(cols: usize, rows: usize) -> Result<usize, Error> {
        let layout = BoardLayout::new(cols, rows)?;
        let borders = 2 * border_len(&layout) * size_of::<BorderBlock>();
        Ok(layout.slabs * (layout.slab_len() * size_of::<Lanes>() + borders))
    }

    /// Like `clone`, but a lack of memory is an error.
    pub fn try_clone(&self) -> Result<Self, Error> {
        self.try_clone_with(&mut || ControlFlow::Continue(()))
    }

    /// Like [`Board::try_clone`]. Stopping it gives [`Error::Cancelled`].
    pub(crate) fn try_clone_with(&self, keep_going: KeepGoing<'_>) -> Result<Self, Error> {
        let cells = fresh_cells(self.cells.len(), Some(&self.cells), keep_going)?;
        let surface_stepper = self
            .surface_stepper
            .as_ref()
            .map(|surface_stepper| SurfaceStepper::new(&self.layout, surface_stepper.surface));
        Ok(self.with_storage(cells, fallible::copy(&self.borders)?, surface_stepper.transpose()?))
    }

    /// Takes the cells and rule of a board on the same grid, but keeps its own threads and back
    /// end. It needs no memory.
    pub(crate) fn restore(&mut self, saved: &Self) {
        debug_assert_eq!(self.grid(), saved.grid());
        self.cells.copy_from_slice(&saved.cells);
        self.rule = saved.rule;
    }

    fn with_storage(
        &self,
        cells: Vec<Lanes>,
        borders: Vec<BorderBlock>,
        surface_stepper: Option<Box<SurfaceStepper>>,
    ) -> Self {
        Self { cells, borders, surface_stepper, threads: self.threads.clone(), ..*self }
    }

    /// This board under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// This board with other edges, as [`Board::set_edges`] gives it.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, surface_stepper: None, ..self }
    }

    /// Changes the rule.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// Changes the edges. Any twist or shift is gone: the grid is a [`Grid::Bounded`] from now on.
    pub fn set_edges(&mut self, edges: Edges) {
        (self.edges, self.surface_stepper) = (edges, None);
    }

    /// Steps on `backend` instead of the best one.
    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
    }

    /// The width in cells.
    pub fn cols(&self) -> usize {
        self.layout.cols
    }

    /// The height in cells.
    pub fn rows(&self) -> usize {
        self.layout.rows
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies beyond the edges. All that wrap are [`Edges::Torus`] here, and [`Board::grid`]
    /// tells how they are joined.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The size and the edges.
    pub fn grid(&self) -> Grid {
        match &self.surface_stepper {
            Some(surface_stepper) => Grid::Surface(surface_stepper.surface),
            None => Grid::Bounded { cols: self.cols(), rows: self.rows(), edges: self.edges },
        }
    }

    /// The bytes of memory that the board holds.
    pub fn memory(&self) -> usize {
        let surface_stepper = self
            .surface_stepper
            .as_ref()
            .map(|it| SurfaceStepper::memory_for(&self.layout, it.surface));
        size_of_val(&self.cells[..]) + size_of_val(&self.borders[..]) + surface_stepper.unwrap_or(0)
    }

    /// Whether a cell is alive. Cells outside the board are not.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.find(x, y).is_some_and(|(index, lane, bit)| self.cells[index].0[lane] & bit != 0)
    }

    /// Makes a cell alive or dead.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if it is outside the board.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) -> Result<(), Error> {
        let (index, lane, bit) = self.find(x, y).ok_or_else(|| Error::out_of_bounds(x, y))?;
        let word = &mut self.cells[index].0[lane];
        *word = if alive { *word | bit } else { *word & !bit };
        Ok(())
    }

    /// Flips a cell and returns its new state.
    ///
    /// # Errors
    /// Those of [`set`](Self::set).
    pub fn toggle(&mut self, x: usize, y: usize) -> Result<bool, Error> {
        let alive = !self.get(x, y);
        self.set(x, y, alive).map(|()| alive)
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.cells.fill(Lanes::ZERO);
    }

    /// Makes each cell alive with probability `density`, which must be between 0 and 1.
    ///
    /// The same size, density and seed give the same cells on every platform and in every release.
    ///
    /// # Errors
    /// [`Error::Density`].
    pub fn randomize(&mut self, density: f64, seed: u64) -> Result<(), Error> {
        self.fill_rows(0..self.rows(), &mut RandomWords::new(density, seed)?);
        Ok(())
    }

    /// Each row begins with a word of its own.
    pub(crate) fn fill_rows(&mut self, rows: Range<usize>, random: &mut RandomWords) {
        let words = self.cols().div_ceil(64);
        for y in rows {
            self.fill_row(y, |word| if word < words { random.next_word() } else { 0 });
        }
    }

    /// The index in `cells`, the lane and the bit of a cell.
    fn find(&self, x: usize, y: usize) -> Option<(usize, usize, u64)> {
        (x < self.cols() && y < self.rows()).then(|| {
            let ((start, place), (word, bit)) = (self.layout.row(y), self.layout.column(x));
            (start + self.layout.word(word).index(place.line), place.lane, 1 << (place.shift + bit))
        })
    }

    /// Sets a row from `word(0)`, `word(1)` and so on, which may be asked past the last column.
    #[inline(always)]
    fn fill_row(&mut self, y: usize, mut word: impl FnMut(usize) -> u64) {
        let (layout, (start, place)) = (&self.layout, self.layout.row(y));
        let slab = &mut self.cells[start..];
        for block in 0..layout.interleaved {
            let words = core::array::from_fn(|i| word(block * WORDS + i));
            layout.write(slab, block, place, interleave(words));
        }
        for plain in layout.interleaved * WORDS..layout.words {
            layout.write_word(slab, plain, place, word(plain));
        }
    }

    /// Reads a row: bit i of word w is column 64w + i.
    pub(crate) fn read_row(&self, y: usize, words: &mut [u64]) {
        let (layout, row @ (start, place)) = (&self.layout, self.layout.row(y));
        let in_blocks = words.len().min(layout.interleaved * WORDS);
        for (block, chunk) in words[..in_blocks].chunks_mut(WORDS).enumerate() {
            let cells = layout.read_cells(&self.cells, block, row);
            chunk.iter_mut().zip(cells).for_each(|(to, from)| *to = from);
        }
        for (plain, word) in (in_blocks..).zip(&mut words[in_blocks..]) {
            *word = match layout.cols.saturating_sub(64 * plain) {
                0 => 0,
                cols => layout.read_word(&self.cells[start..], plain, place) & low_bits(cols),
            };
        }
    }

    /// One word of [`Board::read_row`]. It must have a column of the board.
    #[cfg(feature = "alloc")]
    pub(crate) fn word(&self, y: usize, word: usize) -> u64 {
        self.layout.read_cells(&self.cells, word / WORDS, self.layout.row(y))[word % WORDS]
    }

    /// Undoes [`Board::word`].
    #[cfg(feature = "alloc")]
    pub(crate) fn set_word(&mut self, y: usize, word: usize, cells: u64) {
        let (layout, row @ (start, place), block) =
            (&self.layout, self.layout.row(y), word / WORDS);
        if block < layout.interleaved {
            let mut words = layout.read_cells(&self.cells, block, row);
            words[word % WORDS] = cells;
            layout.write(&mut self.cells[start..], block, place, interleave(words));
        } else {
            layout.write_word(&mut self.cells[start..], word, place, cells);
        }
    }

    /// Writes a row, as [`Board::read_row`] reads it.
    pub(crate) fn write_row(&mut self, y: usize, words: &[u64]) {
        self.fill_row(y, |word| words.get(word).copied().unwrap_or(0));
    }
}

impl Default for Board {
    /// An empty torus of 75 columns by 25 rows, under Life.
    fn default() -> Self {
        Self::new(75, 25).expect("a few kilobytes are available")
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        self.with_storage(self.cells.clone(), self.borders.clone(), self.surface_stepper.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        let (mut cells, mut borders) =
            (core::mem::take(&mut self.cells), core::mem::take(&mut self.borders));
        cells.clone_from(&source.cells);
        borders.resize(source.borders.len(), [0; WORDS]);
        *self = source.with_storage(cells, borders, source.surface_stepper.clone());
    }
}

/// Brings the cells to life.
///
/// # Panics
/// If one is outside the board. [`Board::set`] gives an error instead.
impl Extend<(usize, usize)> for Board {
    fn extend<I: IntoIterator<Item = (usize, usize)>>(&mut self, cells: I) {
        for (x, y) in cells {
            self.set(x, y, true).unwrap_or_else(|error| panic!("{error}"));
        }
    }
}

/// One line of `O` and `.` for each row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rows()).try_for_each(|y| {
            (0..self.cols()).try_for_each(|x| Cell::from(self.get(x, y)).fmt(f))?;
            f.write_str("\n")
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("grid", &self.grid())
            .field("rule", &self.rule)
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
