//! A board or a plane with its generation, edits, history and cycles.

mod cycle;
mod edit;
mod history;
mod settings;
mod world;

use core::{fmt, ops::ControlFlow};

pub use cycle::Cycle;
use cycle::Search;
use edit::Edit;
use history::{History, Moment};
pub use settings::Settings;
use world::{Bounded, Progress, World};

use crate::board::Board;
use crate::census;
use crate::census::Census;
use crate::error::Error;
use crate::geometry::{Orientation, Rect, Window};
use crate::grid::Grid;
use crate::pattern::Pattern;
use crate::plane::Plane;
use crate::rule::Rule;

/// A [`Board`] or a [`Plane`] that counts its generations and can undo what was done to it.
///
/// Each advance and each edit is one undo step. An edit that fails changes nothing. The `_with`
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
    world: World,
    history: History,
    /// For the plane, and for the work of a census on any grid.
    memory_limit: usize,
    /// No cells: only the name, author and comments, for saving.
    labels: Pattern,
}

impl Automaton {
    /// The memory that the history may take unless told otherwise: 64 MB.
    pub const DEFAULT_HISTORY_BUDGET: usize = 64_000_000;

    /// An empty automaton at generation 0.
    pub fn new(grid: Grid, rule: Rule) -> Result<Self, Error> {
        Ok(match grid {
            Grid::Plane => Plane::new().with_rule(rule)?.into(),
            Grid::Bounded { cols, rows, edges } => {
                Board::new(cols, rows)?.with_rule(rule).with_edges(edges).into()
            }
        })
    }

    /// A bounded grid filled as by [`Board::randomize`].
    pub fn random(grid: Grid, rule: Rule, density: f64, seed: u64) -> Result<Self, Error> {
        let mut automaton = Self::new(grid, rule)?;
        automaton.world.apply(&Edit::Randomize { density, seed })?;
        Ok(automaton)
    }

    /// The pattern on its own grid, with its rule and generation.
    pub fn from_pattern(pattern: &Pattern) -> Result<Self, Error> {
        Self::from_pattern_within(pattern, Plane::DEFAULT_MEMORY_LIMIT)
    }

    /// Like [`from_pattern`](Self::from_pattern), with a memory limit for the plane that holds
    /// while it is built too.
    pub fn from_pattern_within(pattern: &Pattern, memory_limit: usize) -> Result<Self, Error> {
        let world = match pattern.grid() {
            Grid::Plane => World::Plane(pattern.to_plane_within(memory_limit)?),
            Grid::Bounded { .. } => {
                World::Board(Bounded::new(pattern.to_board()?, pattern.generation()))
            }
        };
        let mut automaton = Self { memory_limit, ..Self::of(world) };
        copy_labels(pattern, &mut automaton.labels);
        Ok(automaton)
    }

    fn of(world: World) -> Self {
        let memory_limit = match &world {
            World::Plane(plane) => plane.memory_limit(),
            World::Board(_) => usize::MAX,
        };
        let history = History::new(Self::DEFAULT_HISTORY_BUDGET, memory_limit);
        Self { world, history, memory_limit, labels: Pattern::default() }
    }

    /// The present state, with the name, author and comments of the pattern that it came from.
    pub fn to_pattern(&self) -> Result<Pattern, Error> {
        let mut pattern = match &self.world {
            World::Board(Bounded { board, .. }) => Pattern::from_board(board)?,
            World::Plane(plane) => Pattern::from_plane(plane)?,
        };
        pattern.set_generation(self.generation());
        copy_labels(&self.labels, &mut pattern);
        Ok(pattern)
    }

    /// Reads a pattern file, as [`Pattern::load`] does.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Self::from_pattern(&Pattern::load(path)?)
    }

    /// Writes a pattern file, as [`Pattern::save`] does. The history is not part of it.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        self.to_pattern()?.save(path)
    }

    /// The grid, which never changes.
    pub fn grid(&self) -> Grid {
        match &self.world {
            World::Board(Bounded { board, .. }) => board.grid(),
            World::Plane(_) => Grid::Plane,
        }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        match &self.world {
            World::Board(Bounded { board, .. }) => board.rule(),
            World::Plane(plane) => plane.rule(),
        }
    }

    /// The generation. Edits leave it alone.
    pub fn generation(&self) -> u64 {
        self.world.generation()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match &self.world {
            World::Board(Bounded { board, .. }) => board.population().into(),
            World::Plane(plane) => plane.population(),
        }
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounding_box(&self) -> Option<Rect> {
        self.world.bounding_box()
    }

    /// Whether a cell is alive. Outside a board none is, on a torus too.
    pub fn get(&self, x: i64, y: i64) -> bool {
        match &self.world {
            World::Board(Bounded { board, .. }) => {
                edit::locate(board, (x, y)).is_ok_and(|(x, y)| board.get(x, y))
            }
            World::Plane(plane) => plane.get(x, y),
        }
    }

    /// The live cells, in no particular order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let (on_board, on_plane) = match &self.world {
            World::Board(Bounded { board, .. }) => (Some(board.live_cells()), None),
            World::Plane(plane) => (None, Some(plane.live_cells())),
        };
        let on_board = on_board.into_iter().flatten().map(|(x, y)| (x as i64, y as i64));
        on_board.chain(on_plane.into_iter().flatten())
    }

    /// Draws `window` into `pixels`, row by row.
    pub fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        match &self.world {
            World::Board(Bounded { board, .. }) => board.read_window(window, pixels),
            World::Plane(plane) => plane.read_window(window, pixels),
        }
    }

    /// Makes a cell alive or dead. A cell outside a board is an error, on a torus too.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.edit(Edit::Cell { at: (x, y), alive })
    }

    /// Flips a cell, and returns whether it is now alive.
    pub fn toggle(&mut self, x: i64, y: i64) -> Result<bool, Error> {
        let alive = !self.get(x, y);
        self.set(x, y, alive).map(|()| alive)
    }

    /// Sets many cells in one undo step.
    pub fn set_cells(
        &mut self,
        cells: impl IntoIterator<Item = (i64, i64)>,
        alive: bool,
    ) -> Result<(), Error> {
        self.edit(Edit::cells(cells, alive)?)
    }

    /// Kills every cell.
    pub fn clear(&mut self) -> Result<(), Error> {
        self.edit(Edit::Clear)
    }

    /// Refills a board as by [`Board::randomize`]. The plane cannot be filled.
    pub fn randomize(&mut self, density: f64, seed: u64) -> Result<(), Error> {
        self.edit(Edit::Randomize { density, seed })
    }

    /// Changes the rule from now on. The plane refuses one with B0.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.edit(Edit::Rule(rule))
    }

    /// Adds the pattern's live cells, turned, with the top left of their bounding box at (`x`,
    /// `y`).
    ///
    /// They wrap around a torus. It is an error if they would cross a dead edge, or are wider or
    /// taller than the board.
    pub fn paste(
        &mut self,
        pattern: &Pattern,
        x: i64,
        y: i64,
        orientation: Orientation,
    ) -> Result<(), Error> {
        self.history.edit(&mut self.world, |world| world.paste(pattern, (x, y), orientation))
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.history.edit(&mut self.world, |world| world.apply(&edit).map(|()| Some(edit)))
    }

    /// Advances one generation.
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
    }

    /// Advances `generations` generations.
    ///
    /// An overflow changes nothing. If the plane outgrows its memory limit, the history is given up
    /// first; if that is not enough, the error leaves it at the last generation reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_with(generations, keep_going).map(drop)
    }

    /// Like [`advance`](Self::advance). Returns the generations done, which are fewer if `progress`
    /// stopped it.
    pub fn advance_with(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let from = self.generation();
        let target = from.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        match self.history.advance(&mut self.world, target, &mut |now| progress(now - from)) {
            Ok(()) | Err(Error::Cancelled) => Ok(self.generation() - from),
            Err(error) => Err(error),
        }
    }

    /// Takes back the last advance or edit. Returns `false` if the history does not reach its
    /// start.
    pub fn undo(&mut self) -> Result<bool, Error> {
        self.undo_with(keep_going)
    }

    /// Like [`undo`](Self::undo). Stopping it gives [`Error::Cancelled`] and changes nothing.
    pub fn undo_with(
        &mut self,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        self.go_to(self.history.undo_target(&self.world), &mut progress)
    }

    /// Does again what was undone or rewound, one action at a time. Returns `false` if there is
    /// nothing to redo: any new advance or edit discards it.
    pub fn redo(&mut self) -> Result<bool, Error> {
        self.redo_with(keep_going)
    }

    /// Like [`redo`](Self::redo). Stopping it gives [`Error::Cancelled`] and changes nothing.
    pub fn redo_with(
        &mut self,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        self.go_to(self.history.redo_target(&self.world), &mut progress)
    }

    /// Goes to a generation in the history, as it was after the edits made in it.
    ///
    /// It may lie inside an advance, or ahead among what can be redone. Asking for the present
    /// generation does nothing.
    pub fn rewind_to(&mut self, generation: u64) -> Result<(), Error> {
        self.rewind_to_with(generation, keep_going)
    }

    /// Like [`rewind_to`](Self::rewind_to). Stopping it gives [`Error::Cancelled`] and changes
    /// nothing.
    pub fn rewind_to_with(
        &mut self,
        generation: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let target = self.history.rewind_target(generation);
        if generation == self.generation() || self.go_to(target, &mut progress)? {
            return Ok(());
        }
        Err(Error::NotInHistory { generation })
    }

    fn go_to(&mut self, target: Option<Moment>, progress: Progress<'_>) -> Result<bool, Error> {
        let Some(target) = target else { return Ok(false) };
        self.history.go_to(&mut self.world, target, progress).map(|()| true)
    }

    /// The first generation that [`rewind_to`](Self::rewind_to) can reach.
    pub fn earliest_generation(&self) -> u64 {
        self.history.earliest().map_or(self.generation(), |moment| moment.generation)
    }

    /// Sets the memory that the history may take; 0 turns it off. To stay within it, the history
    /// first gets slower and then forgets its oldest part. It needs room for one copy of the cells.
    pub fn set_history_budget(&mut self, bytes: usize) {
        self.history.set_budget(&mut self.world, bytes);
    }

    /// Sets the plane's memory limit, of which the history takes at most a quarter. A board has no
    /// use for one.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
        if let World::Plane(plane) = &mut self.world {
            plane.set_memory_limit(bytes);
            self.history.set_memory_limit(&mut self.world, bytes);
        }
    }

    /// Sets the threads that step a board, as [`Board::set_threads`] does. The plane uses one.
    #[cfg(feature = "rayon")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        match &mut self.world {
            World::Board(bounded) => bounded.board.set_threads(threads),
            World::Plane(_) => Ok(()),
        }
    }

    /// Advances until the whole pattern repeats, on the plane also elsewhere, but at most `limit`
    /// generations. Dying and standing still are repeats with period 1.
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
    pub fn run_until_stable(&mut self, limit: u64) -> Result<Option<Cycle>, Error> {
        self.run_until_stable_with(limit, keep_going)
    }

    /// Like [`run_until_stable`](Self::run_until_stable). Stopping it gives [`Error::Cancelled`].
    /// Any error leaves the automaton at the furthest generation that the search reached.
    pub fn run_until_stable_with(
        &mut self,
        limit: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<Cycle>, Error> {
        let mut search = Search::new(&mut self.world, limit, &mut progress)?;
        self.history.search(&mut self.world, |world| search.run(world))
    }

    /// Gives the answer of [`run_until_stable_with`](Self::run_until_stable_with), but leaves the
    /// automaton and its history as they are.
    pub fn find_cycle_with(
        &mut self,
        limit: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<Cycle>, Error> {
        let mut search = Search::new(&mut self.world, limit, &mut progress)?;
        let cycle = search.run(&mut self.world);
        search.return_to_origin(&mut self.world).and(cycle)
    }

    /// Splits the pattern into objects, and runs each to tell what it is.
    pub fn census(&self) -> Result<Census, Error> {
        self.census_with(|| ControlFlow::Continue(()))
    }

    /// Like [`census`](Self::census). Stopping it gives [`Error::Cancelled`].
    pub fn census_with(
        &self,
        mut keep_going: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        match &self.world {
            World::Board(Bounded { board, .. }) => {
                census::of_board(board, self.memory_limit, &mut keep_going)
            }
            World::Plane(plane) => census::of_plane(plane, self.memory_limit, &mut keep_going),
        }
    }
}

fn copy_labels(from: &Pattern, to: &mut Pattern) {
    to.set_name(from.name().unwrap_or_default());
    to.set_author(from.author().unwrap_or_default());
    to.set_comments(from.comments());
}

fn keep_going(_: u64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

impl From<Board> for Automaton {
    /// The board at generation 0.
    fn from(board: Board) -> Self {
        Self::of(World::Board(Bounded::new(board, 0)))
    }
}

impl From<Plane> for Automaton {
    fn from(plane: Plane) -> Self {
        Self::of(World::Plane(plane))
    }
}

impl fmt::Display for Automaton {
    /// The picture that its [`Board`] or [`Plane`] gives.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.world {
            World::Board(Bounded { board, .. }) => board.fmt(f),
            World::Plane(plane) => plane.fmt(f),
        }
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton")
            .field("grid", &self.grid())
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}
