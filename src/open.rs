//! Opening a pattern with a user's choices in place of the file's own.

use alloc::string::String;

use crate::automaton::{Automaton, Settings};
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::engine::board::Board;
use crate::format::Format;
use crate::import::ReadOptions;
use crate::model::grid::{Edges, Grid};
use crate::model::rule::Rule;
use crate::pattern::Pattern;

/// How to open a pattern: what to use in place of its own rule and grid, how to read its file, and
/// within what limits. Each option overrides only its own part, and the default overrides nothing.
///
/// ```
/// let mut open = life::Open::default();
/// open.set_rule("HighLife")?;
/// open.size = Some((75, 25));
///
/// let glider = open.bytes(b"bo$2bo$3o!")?.automaton;
/// assert_eq!(glider.rule().to_string(), "B36/S23");
/// assert_eq!(glider.grid().to_string(), "75x25 torus");
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Open {
    /// The rule, in place of the pattern's.
    pub rule: Option<Rule>,
    /// The grid, in place of the pattern's. `edges` and `size` then change this one.
    pub grid: Option<Grid>,
    /// The grid for a pattern that names none. At first it is the unbounded plane.
    pub default_grid: Grid,
    /// Another [kind of grid](Grid::of_kind), such as `dead` or `klein`. Without `size`, it has the
    /// size of the grid that it replaces, or else [that of the file](Pattern::own_size).
    pub edges: Option<String>,
    /// The grid's columns and rows. Without `edges`, they make the plane a torus.
    pub size: Option<(usize, usize)>,
    /// The name, in place of the pattern's.
    pub name: Option<String>,
    /// How to read the file.
    pub read: ReadOptions,
    /// The resources that the automaton may use.
    pub settings: Settings,
}

/// What [`Open`] has made of a pattern.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The automaton, ready to run.
    pub automaton: Automaton,
    /// The pattern that it started from, which has the [warnings](Pattern::warnings).
    pub pattern: Pattern,
}

impl Open {
    /// Sets the rule from text such as `HighLife`, and the grid too from `B3/S23:T80,60`.
    ///
    /// # Errors
    /// Those of [`Rule::parse_with_grid`].
    pub fn set_rule(&mut self, text: &str) -> Result<(), Error> {
        let (rule, grid) = Rule::parse_with_grid(text)?;
        (self.rule, self.grid) = (Some(rule), grid.or(self.grid));
        Ok(())
    }

    /// Opens a file in any format.
    ///
    /// # Errors
    /// Those of [`Pattern::load_with`] and [`pattern`](Self::pattern).
    #[cfg(feature = "files")]
    pub fn load(&self, path: impl AsRef<std::path::Path>) -> Result<Opened, Error> {
        self.pattern(Pattern::load_with(path, &self.read)?)
    }

    /// Opens the contents of a file.
    ///
    /// # Errors
    /// Those of [`Pattern::from_bytes_with`] and [`pattern`](Self::pattern).
    pub fn bytes(&self, bytes: &[u8]) -> Result<Opened, Error> {
        self.pattern(Pattern::from_bytes_with(bytes, &self.read)?)
    }

    /// The pattern that a user has typed in place of a file's name, for [`pattern`](Self::pattern). It
    /// is what [`Pattern::lookup`] finds, or else RLE such as `3o!`, which is known by its last
    /// character. It is `None` for any other text.
    ///
    /// # Errors
    /// Those of [`Pattern::lookup`] and [`Pattern::from_bytes_with`].
    pub fn lookup(&self, text: &str) -> Result<Option<Pattern>, Error> {
        match (Pattern::lookup(text)?, text.trim()) {
            // A reader would take this for a comment in plaintext.
            (None, "!") => Ok(Some(Pattern::default())),
            (None, rle) if rle.ends_with('!') => {
                // With a slip in it, a single line could be taken for a row of a picture.
                let format = self.read.format.or((!rle.contains('\n')).then_some(Format::Rle));
                Pattern::from_bytes_with(
                    rle.as_bytes(),
                    &ReadOptions { format, ..self.read.clone() },
                )
                .map(Some)
            }
            (found, _) => Ok(found),
        }
    }

    /// Opens a pattern that has been read already. [`Pattern::default`] gives an empty grid.
    ///
    /// # Errors
    /// Those of [`apply_to`](Self::apply_to) and [`Settings::open`].
    pub fn pattern(&self, mut pattern: Pattern) -> Result<Opened, Error> {
        self.apply_to(&mut pattern)?;
        Ok(Opened { automaton: self.settings.open(&pattern)?, pattern })
    }

    /// Opens `cols` × `rows` bytes, row by row, of which any but 0 is alive. The first is the cell
    /// (0, 0). Their own grid is a torus of that size.
    ///
    /// # Errors
    /// [`Error::Length`], [`Error::OutOfBounds`] if a live cell lies outside the grid, and those of
    /// [`pattern`](Self::pattern).
    pub fn cells(&self, cells: &[u8], cols: usize, rows: usize) -> Result<Automaton, Error> {
        if Some(cells.len()) != cols.checked_mul(rows) {
            return Err(Error::Length { len: cells.len(), cols, rows });
        }
        let torus = Grid::Bounded { cols, rows, edges: Edges::Torus };
        let grid = self.resized(self.grid.unwrap_or(torus), None)?;
        if grid.size() == Some((cols, rows)) {
            let mut board = Board::on(grid)?;
            board.copy_from_bytes(cells)?;
            let mut pattern = Pattern::from_board(&board)?;
            self.set_rule_and_name(&mut pattern);
            return self.settings.open(&pattern);
        }
        let live = cells.iter().enumerate().filter(|&(_, &cell)| cell != 0);
        let mut live = live.map(|(i, _)| ((i % cols) as i64, (i / cols) as i64));
        self.filled(Rule::LIFE, grid, &mut |it| it.set_cells(&mut live, true))
    }

    /// Opens random cells in place of those of `pattern`, at generation 0. They fill all of a board.
    /// On any other grid they fill `area`, which is made to fit across a tube or a strip.
    ///
    /// # Errors
    /// Those of [`pattern`](Self::pattern), [`Automaton::randomize`] and [`Automaton::paste_random`].
    pub fn random(
        &self,
        pattern: &Pattern,
        area: Rect,
        density: f64,
        seed: u64,
    ) -> Result<Automaton, Error> {
        let grid = self.grid_for(pattern)?;
        self.filled(pattern.rule(), grid, &mut |it| match grid.size() {
            Some(_) => it.randomize(density, seed),
            None => it.paste_random(fit_across(grid, area), density, seed),
        })
    }

    /// Gives a pattern the rule, the grid and the name, without making an automaton of it.
    ///
    /// # Errors
    /// Those of [`grid_for`](Self::grid_for), [`Pattern::set_grid`] and [`Pattern::convert_b0`].
    pub fn apply_to(&self, pattern: &mut Pattern) -> Result<(), Error> {
        let grid = self.grid_for(pattern)?;
        self.set_rule_and_name(pattern);
        pattern.set_grid(grid)?;
        if self.read.from_golly { pattern.convert_b0().map(drop) } else { Ok(()) }
    }

    /// The grid that `pattern` would be put on.
    ///
    /// # Errors
    /// [`Error::Unbounded`] if `edges` need a size and nothing gives one, and those of
    /// [`Grid::of_kind`].
    pub fn grid_for(&self, pattern: &Pattern) -> Result<Grid, Error> {
        let own = if pattern.grid() == Grid::Plane { self.default_grid } else { pattern.grid() };
        self.resized(self.grid.unwrap_or(own), pattern.own_size())
    }

    /// `grid` with the edges and the size of these options.
    fn resized(&self, grid: Grid, file_size: Option<(usize, usize)>) -> Result<Grid, Error> {
        match (self.edges.as_deref(), self.size) {
            (None, None) => Ok(grid),
            (None, Some((cols, rows))) if grid == Grid::Plane => Grid::of_kind("torus", cols, rows),
            (None, Some((cols, rows))) => grid.with_size(cols, rows),
            (Some("plane"), _) => Ok(Grid::Plane),
            (Some(kind), size) => {
                let present_size = match kind {
                    _ if grid == Grid::Plane => file_size,
                    "tube" | "strip" => Some((grid.cols().unwrap_or(0), grid.rows().unwrap_or(0))),
                    _ => grid.size(),
                };
                let (cols, rows) = size.or(present_size).ok_or(Error::Unbounded)?;
                Grid::of_kind(kind, cols, rows)
            }
        }
    }

    fn set_rule_and_name(&self, pattern: &mut Pattern) {
        pattern.set_rule(self.rule.unwrap_or(pattern.rule()));
        if let Some(name) = &self.name {
            pattern.set_name(name);
        }
    }

    /// An empty grid after `fill`. The history is off meanwhile, so that the fill cannot be undone.
    fn filled(
        &self,
        own_rule: Rule,
        grid: Grid,
        fill: &mut dyn FnMut(&mut Automaton) -> Result<(), Error>,
    ) -> Result<Automaton, Error> {
        let mut empty = Pattern::default();
        empty.set_rule(own_rule);
        self.set_rule_and_name(&mut empty);
        empty.set_grid(grid)?;
        let mut automaton = Settings { history_budget: 0, ..self.settings }.open(&empty)?;
        fill(&mut automaton)?;
        automaton.set_history_budget(self.settings.history_budget);
        Ok(automaton)
    }
}

/// `area`, moved and cut so that it lies between whatever edges the grid has.
pub(crate) fn fit_across(grid: Grid, area: Rect) -> Rect {
    let fit = |first: i64, len: u64, side: Option<usize>| match side.map(|side| side as u64) {
        None => (first, len),
        Some(side) if side <= len => (0, side),
        Some(side) => (first.clamp(0, (side - len) as i64), len),
    };
    let (x, cols) = fit(area.x, area.cols, grid.cols());
    let (y, rows) = fit(area.y, area.rows, grid.rows());
    Rect { x, y, cols, rows }
}
