//! Many boards of one size.

mod count;
mod group;
mod mask;
mod measure;
mod pool;
mod settle;
mod sliced;
mod stepper;
mod steps;
mod transpose;

use alloc::vec::Vec;
use core::fmt;

use group::BoardGroup;
use mask::{BOARDS, first_boards};
pub use measure::Measurements;
pub use settle::Settlement;
use sliced::{MAX_CELLS, Sliced, StepSettings};
pub use steps::steps_batch;
use steps::{check_batch_length, cost_of_sliced_step, worth_slicing};

use crate::base::error::{Error, check_length};
use crate::base::fallible::{collect, filled, with_capacity};
use crate::base::threads::Threads;
use crate::engine::board::{ArrayJob, Board};
use crate::kernel::circuit::Program;
use crate::kernel::simd::Backend;
use crate::model::grid::{Edges, Grid};
use crate::model::rule::Rule;

/// Many separate boards of one size, rule and edges, stored as bits.
///
/// Small boards advance 512 at a time, each in one bit of a vector, and so as fast as one large
/// [`Board`] does.
///
/// ```
/// use life::Batch;
///
/// let mut batch = Batch::new(8, 8, 1000)?;
/// for x in 2..5 {
///     batch.set(0, x, 3, true)?; // a blinker on the first board
/// }
/// for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
///     batch.set(1, x, y, true)?; // a glider on the second
/// }
/// batch.advance(100);
/// assert_eq!(batch.populations()?[..3], [3, 5, 0]);
/// assert_eq!(batch.settled()?[..3], [true, false, true]);
/// assert_eq!(batch.periods(50)?[..3], [Some(2), Some(32), Some(1)]);
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    cols: usize,
    rows: usize,
    count: usize,
    /// How many of the first boards are in sliced groups. Each of the rest is a group of its own.
    sliced: usize,
    groups: Vec<BoardGroup>,
    grid: Grid,
    rule: Rule,
    settings: StepSettings,
    threads: Threads,
}

impl Batch {
    /// `count` empty toruses under Life. There may be none.
    ///
    /// # Errors
    /// [`Error::Size`] if a side is 0 or there are too many cells, and [`Error::OutOfMemory`].
    pub fn new(cols: usize, rows: usize, count: usize) -> Result<Self, Error> {
        Self::on(Grid::Bounded { cols, rows, edges: Edges::Torus }, count)
    }

    /// `count` empty boards under Life on any grid that is bounded both ways. On a
    /// [`Grid::Surface`] they advance one by one.
    ///
    /// # Errors
    /// [`Error::Unbounded`] for the plane, a tube or a strip, and those of [`Batch::new`].
    pub fn on(grid: Grid, count: usize) -> Result<Self, Error> {
        let each_alone = Board::memory_on(grid)?;
        let (cols, rows) = grid.size().ok_or(Error::Unbounded)?;
        cols.checked_mul(rows).and_then(|area| area.checked_mul(count)).ok_or(Error::Size {
            cols: cols as u64,
            rows: (rows as u64).saturating_mul(count as u64),
        })?;
        let (edges, sliced) = match grid {
            Grid::Bounded { edges, .. } => (edges, Self::count_to_slice(cols, rows, count)),
            _ => (Edges::Torus, 0),
        };

        // The system would grant the groups one by one until the process was killed. Asked for all
        // at once, it can refuse.
        let (full, alone) = (sliced.div_ceil(BOARDS), count - sliced);
        let in_groups =
            if full == 0 { 0 } else { full.saturating_mul(Sliced::memory_for(cols, rows)) };
        let bytes = in_groups.saturating_add(each_alone.saturating_mul(alone));
        core::hint::black_box(with_capacity::<u8>(bytes)?);
        let mut groups = with_capacity(full + alone)?;
        for first in (0..sliced).step_by(BOARDS) {
            groups.push(BoardGroup::Sliced(Sliced::new(cols, rows)?, BOARDS.min(sliced - first)));
        }
        for _ in sliced..count {
            groups.push(BoardGroup::Alone(Board::on(grid)?));
        }
        let (rule, threads) = (Rule::LIFE, Threads::default());
        let settings =
            StepSettings { program: Program::compile(&rule), edges, backend: Backend::best() };
        Ok(Self { cols, rows, count, sliced, groups, grid, rule, settings, threads })
    }

    /// How many of `count` boards advance sooner in sliced groups than alone.
    fn count_to_slice(cols: usize, rows: usize, count: usize) -> usize {
        let job = ArrayJob { cols, rows, generations: 1, rule: Rule::LIFE, edges: Edges::Torus };
        worth_slicing(
            cols * rows,
            count,
            cost_of_sliced_step(cols * rows),
            job.cost_of_board_step(),
        )
    }

    /// An empty board that steps as those of the batch do.
    fn empty_board(&self) -> Result<Board, Error> {
        let mut board = Board::on(self.grid)?.with_rule(self.rule);
        board.set_backend(self.settings.backend);
        Ok(board)
    }

    fn area(&self) -> usize {
        self.cols * self.rows
    }

    /// `count` toruses under Life, from arrays of `cols` × `rows` bytes that lie one after another.
    /// Any byte but 0 is alive.
    ///
    /// # Errors
    /// [`Error::BatchLength`], and those of [`Batch::new`].
    pub fn from_bytes(
        arrays: &[u8],
        cols: usize,
        rows: usize,
        count: usize,
    ) -> Result<Self, Error> {
        check_batch_length(arrays.len(), cols.saturating_mul(rows), count)?;
        let mut batch = Self::new(cols, rows, count)?;
        batch.copy_from_bytes(arrays).map(|()| batch)
    }

    /// How many boards of this size are kept and advanced together: 1 if they are too large for
    /// that. Split a long batch at multiples of it.
    pub fn group_size(cols: usize, rows: usize) -> usize {
        if cols.saturating_mul(rows) <= MAX_CELLS { BOARDS } else { 1 }
    }

    /// Like `clone`, but a lack of memory is an error.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn try_clone(&self) -> Result<Self, Error> {
        let mut groups = with_capacity(self.groups.len())?;
        for group in &self.groups {
            groups.push(group.try_clone()?);
        }
        Ok(Self { groups, threads: self.threads.clone(), ..*self })
    }

    /// This batch under another rule.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.set_rule(rule);
        self
    }

    /// This batch with other edges.
    #[must_use]
    pub fn with_edges(mut self, edges: Edges) -> Self {
        self.set_edges(edges);
        self
    }

    /// Changes the rule.
    pub fn set_rule(&mut self, rule: Rule) {
        (self.rule, self.settings.program) = (rule, Program::compile(&rule));
        self.lone_boards().for_each(|board| board.set_rule(rule));
    }

    /// Changes the edges. Any twist or shift is gone, as for [`Board::set_edges`].
    pub fn set_edges(&mut self, edges: Edges) {
        self.grid = Grid::Bounded { cols: self.cols, rows: self.rows, edges };
        self.settings.edges = edges;
        self.lone_boards().for_each(|board| board.set_edges(edges));
    }

    /// Steps on `backend` instead of the best one.
    pub fn set_backend(&mut self, backend: Backend) {
        self.settings.backend = backend;
        self.lone_boards().for_each(|board| board.set_backend(backend));
    }

    fn lone_boards(&mut self) -> impl Iterator<Item = &mut Board> {
        self.groups.iter_mut().filter_map(|group| match group {
            BoardGroup::Alone(board) => Some(board),
            _ => None,
        })
    }

    /// Advances on `threads` threads from now on, or on one for each core if that is 0.
    ///
    /// The cells come out the same. Threads take small boards 512 at a time and large ones singly,
    /// and no more are started than can have work.
    ///
    /// # Errors
    /// [`Error::Threads`].
    #[cfg(feature = "rayon")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.threads = Threads::start(threads, self.groups.len())?;
        Ok(())
    }

    /// How many threads advance the boards.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// The width of each board.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The height of each board.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size and the edges of each board.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// What lies beyond each board's edges. All that wrap are [`Edges::Torus`] here.
    pub fn edges(&self) -> Edges {
        self.settings.edges
    }

    /// The bytes of memory that the batch holds.
    pub fn memory(&self) -> usize {
        self.groups.iter().map(BoardGroup::memory).sum()
    }

    /// Whether a cell of board `index` is alive. Cells and boards that do not exist are not.
    pub fn get(&self, index: usize, x: usize, y: usize) -> bool {
        let found = self.find(index, x, y);
        found.is_ok_and(|(group, board)| self.groups[group].get(board, x, y, self.cols))
    }

    /// Makes a cell of board `index` alive or dead.
    ///
    /// # Errors
    /// [`Error::NoSuchBoard`] and [`Error::OutOfBounds`].
    pub fn set(&mut self, index: usize, x: usize, y: usize, alive: bool) -> Result<(), Error> {
        let (group, board) = self.find(index, x, y)?;
        self.groups[group].set(board, (x, y), self.cols, alive)
    }

    /// The group of a cell's board, and the board's number in it.
    fn find(&self, index: usize, x: usize, y: usize) -> Result<(usize, usize), Error> {
        if index >= self.count {
            Err(Error::NoSuchBoard { index, count: self.count })
        } else if x >= self.cols || y >= self.rows {
            Err(Error::out_of_bounds(x, y))
        } else if index < self.sliced {
            Ok((index / BOARDS, index % BOARDS))
        } else {
            Ok((self.sliced.div_ceil(BOARDS) + index - self.sliced, 0))
        }
    }

    /// Replaces the boards with `arrays`, as [`Batch::from_bytes`] reads them.
    ///
    /// # Errors
    /// [`Error::BatchLength`].
    pub fn copy_from_bytes(&mut self, arrays: &[u8]) -> Result<(), Error> {
        let area = self.area();
        check_batch_length(arrays.len(), area, self.count)?;
        BoardGroup::pack_all(&mut self.groups, self.settings.backend, area, arrays)
    }

    /// Writes the boards to `arrays`, one after another and row by row, as 0 and 255.
    ///
    /// # Errors
    /// [`Error::BatchLength`] and [`Error::OutOfMemory`].
    pub fn copy_to_bytes(&self, arrays: &mut [u8]) -> Result<(), Error> {
        check_batch_length(arrays.len(), self.area(), self.count)?;
        BoardGroup::unpack_all(&self.groups, self.settings.backend, self.area(), arrays)
    }

    /// Replaces board `index` with `cells`, row by row. Any byte but 0 is alive.
    ///
    /// # Errors
    /// [`Error::NoSuchBoard`] and [`Error::Length`].
    pub fn copy_board_from_bytes(&mut self, index: usize, cells: &[u8]) -> Result<(), Error> {
        let (group, board) = self.find(index, 0, 0)?;
        check_length(cells.len(), self.cols, self.rows)?;
        self.groups[group].copy_board_from_bytes(board, cells)
    }

    /// Writes board `index` to `cells`, row by row, as 0 and 255.
    ///
    /// # Errors
    /// [`Error::NoSuchBoard`] and [`Error::Length`].
    pub fn copy_board_to_bytes(&self, index: usize, cells: &mut [u8]) -> Result<(), Error> {
        let (group, board) = self.find(index, 0, 0)?;
        check_length(cells.len(), self.cols, self.rows)?;
        self.groups[group].copy_board_to_bytes(board, cells)
    }

    /// The boards one after another and row by row, as 0 and 255.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut arrays = filled(0, self.area() * self.count)?;
        self.copy_to_bytes(&mut arrays).map(|()| arrays)
    }

    /// Each group with its share of `items`, of which each board has one.
    fn shares<'a, T>(
        &self,
        mut items: &'a mut [T],
    ) -> impl Iterator<Item = (&BoardGroup, &'a mut [T])> {
        self.groups
            .iter()
            .map_while(move |group| Some((group, items.split_off_mut(..group.len())?)))
    }

    /// Advances every board by `generations`. It needs no more memory, and cannot fail.
    pub fn advance(&mut self, generations: u64) {
        self.threads
            .for_each(self.groups.iter_mut(), |group| group.advance(&self.settings, generations));
    }

    /// Advances each board by its own number of `generations`. Small boards advance together, so
    /// it takes about as long as the largest number would for all.
    ///
    /// # Errors
    /// [`Error::BatchLength`] unless there is a number for each board, and [`Error::OutOfMemory`],
    /// as it holds a copy of the boards while it works. Then nothing has changed.
    pub fn advance_each(&mut self, mut generations: &[u64]) -> Result<(), Error> {
        check_batch_length(generations.len(), 1, self.count)?;
        let mut advanced = filled(None, self.groups.len())?;
        let jobs = self.groups.iter().zip(&mut advanced).map_while(|(group, advanced)| {
            Some((group, generations.split_off(..group.len())?, advanced))
        });
        self.run_jobs(
            (jobs, self.groups.len()),
            None,
            |(group, generations, advanced), stepper| {
                stepper.advanced_each(group, generations).map(|group| *advanced = Some(group))
            },
        )?;
        self.groups.clear();
        self.groups.extend(advanced.into_iter().flatten());
        Ok(())
    }

    /// The number of live cells on each board.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn populations(&self) -> Result<Vec<u64>, Error> {
        let mut populations = filled(0, self.count)?;
        self.shares(&mut populations)
            .for_each(|(group, own)| group.count(self.settings.backend, own));
        Ok(populations)
    }

    /// Whether each board has settled: two generations on it will be as it is now, as when it is
    /// empty or holds only still lifes and blinkers. For longer periods see [`Batch::periods`].
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn settled(&self) -> Result<Vec<bool>, Error> {
        collect(self.periods(2)?.iter().map(Option::is_some))
    }

    /// The fewest generations after which each board is again as it is now, if that is at most
    /// `limit`. The boards stay as they are. A board that is not yet in its cycle never comes back,
    /// so this may take as long as advancing by `limit`. [`Batch::settle`] finds its cycle.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn periods(&self, limit: u64) -> Result<Vec<Option<u64>>, Error> {
        let mut periods = filled(None, self.count)?;
        let jobs = (self.shares(&mut periods), self.groups.len());
        self.run_jobs(jobs, None, |(group, own), stepper| {
            let found = &mut |board, period| own[board] = Some(period);
            let short = group.to_short(limit)?;
            let group = short.as_ref().unwrap_or(group);
            stepper.advance_to_match(&mut group.try_clone()?, group, limit, found)
        })?;
        Ok(periods)
    }
}

/// Batches are equal if their grid, rule and boards are.
impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        let shape = |it: &Self| (it.grid, it.count, it.rule);
        let is_same = |(ours, theirs): (&BoardGroup, &BoardGroup)| {
            let all = first_boards(ours.len());
            ours.same_among(theirs, &all, self.settings.backend) == all
        };
        shape(self) == shape(other) && self.groups.iter().zip(&other.groups).all(is_same)
    }
}

impl Eq for Batch {}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("len", &self.count)
            .field("grid", &self.grid)
            .field("rule", &self.rule)
            .finish_non_exhaustive()
    }
}
