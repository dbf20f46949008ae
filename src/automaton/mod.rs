//! An automaton: the cells of any grid with their generation, edits, history and cycles.
//!
//! `engine` hides which kind of grid holds the cells. `edit`, `history` and `cycle` are written
//! once, on top of that.

mod cycle;
mod edit;
mod engine;
mod find;
mod history;
mod identify;
mod methods;
mod patch;
mod settings;
mod traits;
mod values;

use alloc::boxed::Box;
use core::ops::ControlFlow;

pub use cycle::Cycle;
use cycle::CycleSearch;
use edit::Edit;
pub use edit::EditKind;
use engine::Engine;
pub use history::EditRecord;
use history::{History, Moment};
#[cfg(feature = "std")]
pub(crate) use identify::{backdate, identify_within};

pub use settings::Settings;

use crate::analysis::census::Census;
use crate::base::error::Error;
use crate::base::geometry::{Orientation, Rect, Window};
use crate::base::progress::Progress;
#[cfg(doc)]
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::engine::window::WindowPixels;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;
use crate::pattern::cells::Cells;
use crate::pattern::raster::Raster;
use crate::pattern::transform::{self, Placement};

/// Cells on any [`Grid`] that count their generations and can undo what was done to them.
///
/// Time and memory follow the life on the grid, not its area. The plane is a [`Plane`]. A bounded
/// grid runs as a [`Board`] while much of it is changing, and otherwise steps only those parts that
/// are, as a tube or a strip always does.
///
/// Each advance and each edit is one undo step, unless they are [grouped](Self::begin_group). An edit that fails changes nothing. The `_with`
/// methods take a function that is told now and then how many generations are done, and that can
/// stop the work.
///
/// ```
/// use life::{Automaton, Grid, Orientation, Pattern, Rule};
///
/// let mut life = Automaton::new(Grid::Plane, Rule::LIFE)?;
/// life.paste(&"b2o$2o$bo!".parse::<Pattern>()?, 0, 0, Orientation::Identity)?;
/// life.advance(1103)?;
/// assert_eq!(life.population(), 116);
///
/// life.rewind_to(1)?;
/// assert_eq!(life.population(), 6);
/// assert!(life.redo()?);
/// assert_eq!(life.generation(), 1103);
/// # Ok::<(), life::Error>(())
/// ```
pub struct Automaton {
    engine: Box<dyn Engine>,
    history: History,
    /// The memory that a census may take. It is `usize::MAX` until a limit is set.
    census_limit: usize,
    /// The memory that the cells of a bounded grid may take.
    board_limit: usize,
    /// The name, author and comments, kept for saving, in a pattern that has no cells.
    labels: Pattern,
}

impl Automaton {
    /// The memory that the history may take unless told otherwise: 64 MB.
    pub const DEFAULT_HISTORY_BUDGET: usize = 64_000_000;

    /// An empty automaton at generation 0.
    ///
    /// # Errors
    /// [`Error::Size`], [`Error::BoardLimit`] and [`Error::OutOfMemory`].
    pub fn new(grid: Grid, rule: Rule) -> Result<Self, Error> {
        engine::new(grid, rule).map(Self::of)
    }

    /// A bounded grid filled as by [`Board::randomize`].
    ///
    /// # Errors
    /// Those of [`new`](Self::new) and [`randomize`](Self::randomize).
    pub fn random(grid: Grid, rule: Rule, density: f64, seed: u64) -> Result<Self, Error> {
        let mut automaton = Self::new(grid, rule)?;
        automaton.engine.randomize(density, seed)?;
        Ok(automaton)
    }

    /// The pattern on its own grid, with its rule and generation.
    ///
    /// # Errors
    /// [`Error::BoardLimit`], [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn from_pattern(pattern: &Pattern) -> Result<Self, Error> {
        Self::open(pattern, None, Plane::DEFAULT_MEMORY_LIMIT)
    }

    /// Like [`from_pattern`](Self::from_pattern), with a [memory limit](Self::set_memory_limit)
    /// that also applies while the plane is built.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn from_pattern_within(pattern: &Pattern, memory_limit: usize) -> Result<Self, Error> {
        Self::open(pattern, Some(memory_limit), Plane::DEFAULT_MEMORY_LIMIT)
    }

    fn open(
        pattern: &Pattern,
        memory_limit: Option<usize>,
        board_limit: usize,
    ) -> Result<Self, Error> {
        let limit = match pattern.grid().size() {
            Some(_) => board_limit,
            None => memory_limit.unwrap_or(Plane::DEFAULT_MEMORY_LIMIT),
        };
        let mut automaton = Self { board_limit, ..Self::of(engine::open(pattern, limit)?) };
        automaton.limit_memory(memory_limit);
        automaton.labels.copy_labels(pattern)?;
        Ok(automaton)
    }

    fn of(engine: Box<dyn Engine>) -> Self {
        let history = History::new(Self::DEFAULT_HISTORY_BUDGET);
        let (census_limit, board_limit) = (usize::MAX, Plane::DEFAULT_MEMORY_LIMIT);
        Self { engine, history, census_limit, board_limit, labels: Pattern::default() }
    }

    /// A copy of the present state, with the same limits and threads and an empty history.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn try_clone(&self) -> Result<Self, Error> {
        self.with_engine(self.engine.try_clone()?)
    }

    /// Other cells with these labels and limits, and an empty history.
    fn with_engine(&self, engine: Box<dyn Engine>) -> Result<Self, Error> {
        let mut copy = Self::of(engine);
        copy.history = History::new(self.history.budget());
        (copy.census_limit, copy.board_limit) = (self.census_limit, self.board_limit);
        copy.labels.copy_labels(&self.labels)?;
        Ok(copy)
    }

    /// A pattern with these limits and threads, and an empty history.
    fn with_pattern(&self, pattern: &Pattern) -> Result<Self, Error> {
        let mut other = self.with_engine(engine::open(pattern, self.engine.limit())?)?;
        other.labels.copy_labels(pattern)?;
        #[cfg(feature = "rayon")]
        other.set_threads(self.threads())?;
        Ok(other)
    }

    /// The present state, with the name, author and comments of the pattern that it came from.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn to_pattern(&self) -> Result<Pattern, Error> {
        let mut pattern = self.engine.to_pattern()?;
        pattern.copy_labels(&self.labels)?;
        Ok(pattern)
    }

    /// [`Pattern::convert_b0`] for the present state. If that flips the cells, the history starts
    /// afresh. The limits, the history's budget and the threads stay as they are.
    ///
    /// # Errors
    /// Those of [`to_pattern`](Self::to_pattern) and [`Pattern::convert_b0`]. Nothing has changed then.
    pub fn convert_b0(&mut self) -> Result<bool, Error> {
        let mut pattern = self.to_pattern()?;
        let is_flipped = pattern.convert_b0()?;
        if is_flipped {
            *self = Self { history: self.history.emptied(), ..self.with_pattern(&pattern)? };
        }
        Ok(is_flipped)
    }

    /// The name, author and comments, in a pattern that has no cells.
    #[cfg(feature = "std")]
    pub(crate) fn labels(&self) -> &Pattern {
        &self.labels
    }

    /// Reads a pattern file, as [`Pattern::load`] does.
    ///
    /// # Errors
    /// Those of [`Pattern::load`] and [`Settings::open`].
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Settings::default().open(&Pattern::load(path)?)
    }

    /// Writes a pattern file, as [`Pattern::save`] does. The history is not part of it.
    ///
    /// # Errors
    /// Those of [`to_pattern`](Self::to_pattern) and [`Pattern::save`].
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        self.to_pattern()?.save(path)
    }

    /// The grid, which never changes.
    pub fn grid(&self) -> Grid {
        self.engine.grid()
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.engine.rule()
    }

    /// The generation. Edits leave it alone.
    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.engine.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounding_box(&self) -> Option<Rect> {
        self.engine.bounding_box()
    }

    /// Whether a cell is alive. Outside the grid none is, even where its edges wrap.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.engine.get((x, y))
    }

    /// The live cells, in no particular order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.engine.live_cells()
    }

    /// Draws `window` into `pixels`, row by row.
    ///
    /// # Errors
    /// [`Error::Length`] if `pixels` is not the window's size.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        WindowPixels::packed(window, pixels).map(|mut pixels| self.fill_window(&mut pixels))
    }

    /// Like [`read_window`](Self::read_window), for rows that start `stride` bytes apart. The bytes
    /// between them are left alone.
    ///
    /// # Errors
    /// [`Error::Stride`] if the rows overlap or run past the end.
    pub fn read_window_strided(
        &self,
        window: Window,
        pixels: &mut [u8],
        stride: usize,
    ) -> Result<(), Error> {
        WindowPixels::strided(window, pixels, stride)
            .map(|mut pixels| self.fill_window(&mut pixels))
    }

    pub(crate) fn fill_window(&self, pixels: &mut WindowPixels<'_>) {
        self.engine.fill_window(pixels);
    }

    /// Makes a cell alive or dead. A cell outside the grid is an error, even where its edges wrap.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`], [`Error::CoordinateOverflow`], [`Error::MemoryLimit`] and
    /// [`Error::OutOfMemory`].
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.edit(Edit::Cell { at: (x, y), alive, was_alive: self.get(x, y) })
    }

    /// Flips a cell, and returns whether it is now alive.
    ///
    /// # Errors
    /// Those of [`set`](Self::set).
    pub fn toggle(&mut self, x: i64, y: i64) -> Result<bool, Error> {
        let alive = !self.get(x, y);
        self.set(x, y, alive).map(|()| alive)
    }

    /// Sets many cells in one undo step.
    ///
    /// # Errors
    /// Those of [`set`](Self::set).
    pub fn set_cells(
        &mut self,
        cells: impl IntoIterator<Item = (i64, i64)>,
        alive: bool,
    ) -> Result<(), Error> {
        self.edit(Edit::cells(&*self.engine, cells, alive, EditKind::SetCells)?)
    }

    /// Replaces the cells of `rect`, dead ones included, with a byte for each. Any byte but 0 is
    /// alive, and rows start `stride` bytes apart. This is one undo step, which takes about a bit
    /// for each cell.
    ///
    /// It is the inverse of [`read_window`](Self::read_window). So the rectangle does not wrap, and
    /// may reach beyond the grid if its cells there are dead.
    ///
    /// ```
    /// use life::{Automaton, Grid, Rect, Rule};
    ///
    /// let mut life = Automaton::new(Grid::Plane, Rule::LIFE)?;
    /// life.write_window(Rect { x: 0, y: 0, cols: 2, rows: 2 }, &[0, 1, 1, 1], 2)?;
    /// assert_eq!(life.to_string(), ".O\nOO\n");
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Stride`], and those of [`set`](Self::set).
    pub fn write_window(&mut self, rect: Rect, cells: &[u8], stride: usize) -> Result<(), Error> {
        let edit = Edit::window(&*self.engine, &Raster::from_bytes(rect, cells, stride)?, rect)?;
        self.edit(edit)
    }

    /// Kills every cell.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn clear(&mut self) -> Result<(), Error> {
        self.edit(Edit::Clear)
    }

    /// Refills a board as by [`Board::randomize`]. A grid without end cannot be filled.
    ///
    /// # Errors
    /// [`Error::Density`], [`Error::Unbounded`], [`Error::BoardLimit`] and [`Error::OutOfMemory`].
    pub fn randomize(&mut self, density: f64, seed: u64) -> Result<(), Error> {
        self.edit(Edit::Randomize { density, seed })
    }

    /// Changes the rule from now on. The cells stay as they are listed, though on a grid without
    /// end a rule with B0 takes them as those that [differ from the background](Plane).
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`]. On a bounded grid B0 needs a whole board,
    /// and so can give [`Error::BoardLimit`].
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.edit(Edit::Rule(Box::new(rule)))
    }

    /// Adds the pattern's live cells, turned, with the top left of their bounding box at (`x`,
    /// `y`).
    ///
    /// They wrap around a torus or a tube, and follow any other seam as [`Grid::resolve`] does. It is
    /// an error if they would cross a dead edge, or are wider or taller than the grid, or if their box
    /// would overlap itself around a corner of a sphere or a cross-surface.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`], [`Error::OutOfBounds`], [`Error::Argument`],
    /// [`Error::CoordinateOverflow`], [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn paste(
        &mut self,
        pattern: &Pattern,
        x: i64,
        y: i64,
        orientation: Orientation,
    ) -> Result<(), Error> {
        let placement = Placement::new(pattern, orientation, (x, y), self.grid())?;
        self.history.edit(&mut *self.engine, |engine| Edit::paste(engine, placement))
    }

    /// Pastes the live cells among bytes that are laid out as for
    /// [`write_window`](Self::write_window), each in its place in `rect`. Cells that are alive
    /// already stay so. As in any paste, the live cells wrap, and only they have to fit.
    ///
    /// # Errors
    /// [`Error::Stride`], and those of [`paste`](Self::paste).
    pub fn paste_window(&mut self, rect: Rect, cells: &[u8], stride: usize) -> Result<(), Error> {
        let cells = Cells::Raster(Raster::from_bytes(rect, cells, stride)?);
        let Rect { x, y, .. } = cells.bounding_box().unwrap_or(rect);
        self.paste(&Pattern { cells, ..Pattern::default() }, x, y, Orientation::Identity)
    }

    /// Pastes a rectangle of random cells, on the plane too: those of [`Pattern::random`], with
    /// the rectangle's top left in the place of (0, 0). Cells that are alive already stay so.
    ///
    /// # Errors
    /// Those of [`Pattern::random`] and of [`paste`](Self::paste).
    pub fn paste_random(&mut self, rect: Rect, density: f64, seed: u64) -> Result<(), Error> {
        let soup = Pattern::random(rect.cols, rect.rows, density, seed)?;
        // Whether the rectangle fits must not depend on the seed.
        let (x, y) = transform::corner_on(self.grid(), rect)?;
        let (dx, dy) = soup.bounding_box().map_or((0, 0), |bounds| (bounds.x, bounds.y));
        self.paste(&soup, x + dx, y + dy, Orientation::Identity)
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.history.edit(&mut *self.engine, |engine| edit.apply(engine).map(|()| edit))
    }

    /// Advances one generation.
    ///
    /// # Errors
    /// Those of [`advance`](Self::advance).
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
    }

    /// Advances `generations` generations. Cells that are seen to repeat jump over the rest.
    ///
    /// An overflow changes nothing. If they outgrow the memory limit, the history is given up
    /// first; if that is not enough, the error leaves them at the last generation reached.
    ///
    /// # Errors
    /// [`Error::GenerationOverflow`], [`Error::CoordinateOverflow`], [`Error::MemoryLimit`] and
    /// [`Error::OutOfMemory`].
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_with(generations, never_stop).map(drop)
    }

    /// Like [`advance`](Self::advance). Returns the generations done, which are fewer if `progress`
    /// stopped it.
    ///
    /// # Errors
    /// Those of [`advance`](Self::advance).
    pub fn advance_with(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let from = self.generation();
        let target = from.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        match self.history.advance(&mut *self.engine, target, &mut |now| progress(now - from)) {
            Ok(()) | Err(Error::Cancelled) => Ok(self.generation() - from),
            Err(error) => Err(error),
        }
    }

    /// Makes the advances and edits from now until [`end_group`](Self::end_group) one undo step,
    /// such as all the frames of a run or all the cells of a stroke.
    ///
    /// Groups nest, and only the outermost counts. An undo, redo or rewind inside a group ends the
    /// step so far, and what follows it is another.
    ///
    /// ```
    /// use life::{Automaton, Grid, Rule};
    ///
    /// let mut life = Automaton::new(Grid::Plane, Rule::LIFE)?;
    /// life.begin_group();
    /// (0..3).try_for_each(|x| life.set(x, 0, true))?;
    /// life.step()?;
    /// life.end_group();
    /// life.undo()?;
    /// assert_eq!((life.generation(), life.population()), (0, 0));
    /// # Ok::<(), life::Error>(())
    /// ```
    pub fn begin_group(&mut self) {
        self.history.begin_group();
    }

    /// Ends the group that was begun last. If none is open, it does nothing.
    pub fn end_group(&mut self) {
        self.history.end_group();
    }

    /// Takes back the last advance, edit or group. Returns `false` if the history does not reach its
    /// start.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn undo(&mut self) -> Result<bool, Error> {
        self.undo_with(never_stop)
    }

    /// Like [`undo`](Self::undo). Stopping it gives [`Error::Cancelled`] and changes nothing.
    pub fn undo_with(
        &mut self,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        self.go_to(self.history.undo_target(&*self.engine), &mut progress)
    }

    /// Does again what was undone or rewound, one undo step at a time. Returns `false` if there is
    /// nothing to redo: any new advance or edit discards it.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn redo(&mut self) -> Result<bool, Error> {
        self.redo_with(never_stop)
    }

    /// Like [`redo`](Self::redo). Stopping it gives [`Error::Cancelled`] and changes nothing.
    pub fn redo_with(
        &mut self,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        self.go_to(self.history.redo_target(&*self.engine), &mut progress)
    }

    /// Goes to a generation in the history, as it was after the edits made in it.
    ///
    /// It may lie inside an advance, or ahead among what can be redone. For the present generation,
    /// this redoes those of its edits that were undone.
    ///
    /// # Errors
    /// [`Error::NotInHistory`], [`Error::CoordinateOverflow`], [`Error::MemoryLimit`] and
    /// [`Error::OutOfMemory`].
    pub fn rewind_to(&mut self, generation: u64) -> Result<(), Error> {
        self.rewind_to_with(generation, never_stop)
    }

    /// Like [`rewind_to`](Self::rewind_to). Stopping it gives [`Error::Cancelled`] and changes
    /// nothing.
    pub fn rewind_to_with(
        &mut self,
        generation: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let target = self.history.rewind_target(&*self.engine, generation);
        let target = target.ok_or(Error::NotInHistory { generation })?;
        self.history.go_to(&mut *self.engine, target, &mut progress)
    }

    fn go_to(&mut self, target: Option<Moment>, progress: Progress<'_>) -> Result<bool, Error> {
        let Some(target) = target else { return Ok(false) };
        self.history.go_to(&mut *self.engine, target, progress).map(|()| true)
    }

    /// The first generation that [`rewind_to`](Self::rewind_to) can reach.
    pub fn earliest_generation(&self) -> u64 {
        self.history.earliest().map_or(self.generation(), |moment| moment.generation)
    }

    /// The edits that led to the present, oldest first, as far back as the history reaches.
    ///
    /// If the last was made in the present generation, it is what [`undo`](Self::undo) would take
    /// back, with the rest of its group. Otherwise that ends with an advance.
    ///
    /// ```
    /// use life::{Automaton, EditKind, Grid, Rule};
    ///
    /// let mut life = Automaton::new(Grid::Plane, Rule::LIFE)?;
    /// life.set(0, 0, true)?;
    /// life.clear()?;
    /// life.undo()?;
    /// assert!(life.past_edits().map(|edit| edit.kind).eq([EditKind::SetCells]));
    /// assert!(life.undone_edits().map(|edit| edit.kind).eq([EditKind::Clear]));
    /// # Ok::<(), life::Error>(())
    /// ```
    pub fn past_edits(&self) -> impl DoubleEndedIterator<Item = EditRecord> {
        self.history.past_edits()
    }

    /// The edits that can be redone, oldest first.
    ///
    /// If the first was made in the present generation, it is what [`redo`](Self::redo) would bring
    /// back, with the rest of its group. Otherwise that starts with an advance, if there is any.
    pub fn undone_edits(&self) -> impl DoubleEndedIterator<Item = EditRecord> {
        self.history.undone_edits()
    }

    /// Sets the memory that the history may take; 0 turns it off. To stay within it, the history
    /// first gets slower and then forgets its oldest part. It needs room for one copy of the cells.
    pub fn set_history_budget(&mut self, bytes: usize) {
        self.history.set_budget(&mut *self.engine, bytes);
    }

    /// Limits the memory of the plane, a tube or a strip, and sets the same [limit for its
    /// census](Self::set_census_limit). The history takes at most a quarter of it. It has no effect
    /// on a board.
    ///
    /// Until this is called, the limit is [`Plane::DEFAULT_MEMORY_LIMIT`].
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.limit_memory(Some(bytes));
    }

    fn limit_memory(&mut self, bytes: Option<usize>) {
        if self.grid().size().is_none() {
            self.census_limit = bytes.unwrap_or(usize::MAX);
        }
        self.engine.set_memory_limit(bytes.unwrap_or(Plane::DEFAULT_MEMORY_LIMIT));
        self.set_history_budget(self.history.budget());
    }

    /// Lets the cells of a bounded grid take at least `bytes`. The limit is never lowered, since
    /// that would strand a grid that was admitted under the higher one.
    fn raise_board_limit(&mut self, bytes: usize) {
        self.board_limit = self.board_limit.max(bytes);
        self.engine.set_board_limit(self.board_limit);
    }

    /// Limits the memory that a [census](Self::census) or [finding](Self::find) takes beside the
    /// cells, on any grid. At first a census has no limit.
    pub fn set_census_limit(&mut self, bytes: usize) {
        self.census_limit = bytes;
    }

    /// Steps on `threads` threads from now on, or on one for each core if that is 0. The cells come
    /// out the same. It starts at most one for each 2^20 cells of the grid, and the plane uses one.
    ///
    /// # Errors
    /// [`Error::Threads`].
    #[cfg(feature = "rayon")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.engine.set_threads(threads)
    }

    /// How many threads step the cells.
    pub fn threads(&self) -> usize {
        self.engine.threads()
    }

    /// Advances until the whole pattern repeats, but at most `limit` generations. It may have moved in
    /// any direction in which the grid has no end. Dying and standing still are repeats with period 1,
    /// or 2 where B0 makes the background alternate.
    ///
    /// The answer is exact. The automaton is left at the first repeat, which is the cycle's start
    /// plus its period, or else at the limit. This is one undo step.
    ///
    /// ```
    /// use life::{Automaton, Pattern};
    ///
    /// let mut diehard = Automaton::from_pattern(&"6bo$2o$bo3b3o!".parse::<Pattern>()?)?;
    /// let cycle = diehard.run_until_stable(1000)?.expect("it dies");
    /// assert_eq!((cycle.start(), cycle.period()), (130, 1));
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`advance`](Self::advance).
    pub fn run_until_stable(&mut self, limit: u64) -> Result<Option<Cycle>, Error> {
        self.run_until_stable_with(limit, never_stop)
    }

    /// Like [`run_until_stable`](Self::run_until_stable). Stopping it gives [`Error::Cancelled`].
    /// Any error leaves the automaton at the furthest generation that the search reached.
    pub fn run_until_stable_with(
        &mut self,
        limit: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<Cycle>, Error> {
        let mut search = CycleSearch::new(&mut *self.engine, limit, &mut progress)?;
        self.history.search(&mut *self.engine, |engine| search.run(engine))
    }

    /// Gives the answer of [`run_until_stable_with`](Self::run_until_stable_with), but leaves the
    /// automaton and its history as they are.
    pub fn find_cycle_with(
        &mut self,
        limit: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<Cycle>, Error> {
        let mut search = CycleSearch::new(&mut *self.engine, limit, &mut progress)?;
        let cycle = search.run(&mut *self.engine);
        search.return_to_origin(&mut *self.engine).and(cycle)
    }

    /// Splits the pattern into objects, and runs each to tell what it is.
    ///
    /// # Errors
    /// [`Error::TooManyCells`], [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn census(&self) -> Result<Census, Error> {
        self.census_with(|| ControlFlow::Continue(()))
    }

    /// Like [`census`](Self::census). Stopping it gives [`Error::Cancelled`].
    pub fn census_with(
        &self,
        mut keep_going: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        self.engine.census(self.census_limit, &mut keep_going)
    }
}

/// The progress callback of the methods that take none.
fn never_stop(_: u64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
