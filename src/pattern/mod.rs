//! A pattern as a value: its cells, with their rule, grid and labels.

mod background;
pub mod cells;
mod colour;
mod crop;
pub mod frame;
pub mod limits;
mod methods;
pub mod raster;
pub mod run_list;
pub mod text;
pub(crate) mod transform;

use alloc::{string::String, vec::Vec};
use core::fmt;

pub(crate) use background::B0States;
#[cfg(feature = "std")]
pub(crate) use cells::centred;
pub use colour::Colour;
pub(crate) use frame::Anchor;

use self::{cells::Cells, run_list::RunList};
use crate::base::error::{Error, Warning};
use crate::base::fallible::{collect, concat};
use crate::base::geometry::{Rect, Run};
use crate::engine::adaptive::check_board;
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::model::rule::Rule;

/// Live cells with their rule, grid, generation, name, author and comments: what a file holds.
///
/// On a bounded grid, (0, 0) is the top-left cell. Files count from the grid's middle instead,
/// and reading and writing convert.
///
/// ```
/// use life::{Format, Pattern};
///
/// let blinker: Pattern = "x = 5, y = 5, rule = B3/S23:T5,5\n2$b3o!".parse()?;
/// let mut board = blinker.to_board()?;
/// board.advance(1);
///
/// let turned = Pattern::from_board(&board)?;
/// assert_eq!(turned.live_cells().collect::<Vec<_>>(), [(2, 1), (2, 2), (2, 3)]);
/// assert!(turned.to_bytes(Format::Rle)?.ends_with(b"$2bo$2bo$2bo!\n"));
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    /// In file coordinates, and all on the grid.
    pub(crate) cells: Cells,
    pub(crate) rule: Rule,
    pub(crate) grid: Grid,
    pub(crate) generation: u64,
    pub(crate) name: String,
    pub(crate) author: String,
    /// Lines, each ended by a line feed.
    pub(crate) comments: String,
    pub(crate) warnings: Vec<Warning>,
    /// Whether it came from a file under a `History` or `Super` rule, whose marks are not kept.
    pub(crate) had_marks: bool,
    pub(crate) b0_states: B0States,
    /// On the plane: the rectangle that the file drew or stated, dead margins and all.
    pub(crate) extent: Option<Rect>,
    /// On the plane: where the cells go if the grid becomes a bounded one.
    pub(crate) anchor: Anchor,
}

impl Pattern {
    /// These cells on the unbounded plane, under Life. They may repeat and come in any order.
    ///
    /// # Errors
    /// [`Error::CoordinateOverflow`] if a coordinate is `i64::MIN`, and [`Error::OutOfMemory`].
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self, Error> {
        let runs = collect(cells.into_iter().map(|(x, y)| Run { x, y, len: 1 }))?;
        if runs.iter().any(|run| run.x == i64::MIN || run.y == i64::MIN) {
            return Err(Error::CoordinateOverflow);
        }
        Ok(Self { cells: Cells::List(RunList::from_unordered(runs)?), ..Self::default() })
    }

    pub(crate) const MAX_RANDOM_AREA: u64 = 1 << 30;

    /// A rectangle of random cells on the unbounded plane, under Life, with its top left at (0, 0).
    /// They are those that [`Board::randomize`] gives a board of that size.
    ///
    /// # Errors
    /// [`Error::Density`]; [`Error::Size`] if a side is 0; [`Error::Argument`] for an area of over
    /// 2^30 cells; and [`Error::OutOfMemory`].
    pub fn random(cols: u64, rows: u64, density: f64, seed: u64) -> Result<Self, Error> {
        if cols.saturating_mul(rows) > Self::MAX_RANDOM_AREA {
            return Err(Error::Argument("a random rectangle may have at most 2^30 cells"));
        }
        let mut board = Board::new(cols as usize, rows as usize)?;
        board.randomize(density, seed)?;
        Ok(Self { cells: Cells::from_board(&board)?, ..Self::default() })
    }

    /// The cells, rule and grid of a board.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn from_board(board: &Board) -> Result<Self, Error> {
        let cells = frame::enter(Cells::from_board(board)?, board.grid())?;
        Ok(Self { cells, rule: board.rule(), grid: board.grid(), ..Self::default() })
    }

    /// The cells, rule and generation of a plane.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn from_plane(plane: &Plane) -> Result<Self, Error> {
        Self::from_plane_on(plane, Grid::Plane)
    }

    /// [`from_plane`](Self::from_plane) for a plane whose cells all lie on `grid`.
    pub(crate) fn from_plane_on(plane: &Plane, grid: Grid) -> Result<Self, Error> {
        let cells = frame::enter(Cells::from_plane(plane)?, grid)?;
        Ok(Self {
            cells,
            rule: plane.rule(),
            grid,
            generation: plane.generation(),
            ..Self::default()
        })
    }

    /// A board with this pattern's cells, rule and grid, which must be a bounded one.
    ///
    /// A file of a few bytes can name any grid, so the board may take no more than
    /// [`Plane::DEFAULT_MEMORY_LIMIT`]. For a larger one, make it with [`Board::on`] and paste the pattern.
    ///
    /// # Errors
    /// [`Error::Unbounded`], [`Error::BoardLimit`], [`Error::Size`] and [`Error::OutOfMemory`].
    pub fn to_board(&self) -> Result<Board, Error> {
        self.to_board_within(Plane::DEFAULT_MEMORY_LIMIT)
    }

    pub(crate) fn to_board_within(&self, memory_limit: usize) -> Result<Board, Error> {
        check_board(self.grid, memory_limit)?;
        let mut board = Board::on(self.grid)?.with_rule(self.rule);
        self.cells.draw(&mut board, self.offset())?;
        Ok(board)
    }

    /// A plane with this pattern's cells, rule and generation, whatever its grid.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn to_plane(&self) -> Result<Plane, Error> {
        self.to_plane_within(Plane::DEFAULT_MEMORY_LIMIT)
    }

    pub(crate) fn to_plane_within(&self, memory_limit: usize) -> Result<Plane, Error> {
        let mut plane = self.cells_as_plane(memory_limit)?;
        plane.set_rule(self.rule)?;
        plane.set_generation(self.generation);
        Ok(plane)
    }

    /// Only the cells, so that a pattern of any rule can be pasted.
    pub(crate) fn cells_as_plane(&self, memory_limit: usize) -> Result<Plane, Error> {
        match self.bounding_box().filter(|_| self.grid != Grid::Plane) {
            None => self.cells.to_plane(memory_limit),
            Some(bounds) => {
                let mut cells = self.cells.try_clone()?;
                cells.move_to(bounds.x.into(), bounds.y.into())?;
                cells.to_plane(memory_limit)
            }
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounding_box(&self) -> Option<Rect> {
        let (dx, dy) = self.offset();
        self.cells.bounding_box().map(|bounds| Rect {
            x: bounds.x + dx,
            y: bounds.y + dy,
            ..bounds
        })
    }

    /// Each live cell's (x, y), lazily and in no stated order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + '_ {
        let (dx, dy) = self.offset();
        self.cells.live_cells().map(move |(x, y)| (x + dx, y + dy))
    }

    /// The rule: Life, unless the file names another.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// The grid: the unbounded plane, unless the file's rule names another.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The columns and rows of a pattern on the plane whose file has a size of its own, as an image,
    /// a table or the header of RLE has. On a grid of that size, each cell keeps its place.
    pub fn own_size(&self) -> Option<(usize, usize)> {
        let Rect { cols, rows, .. } = self.extent.filter(|_| self.grid == Grid::Plane)?;
        usize::try_from(cols).ok().zip(usize::try_from(rows).ok())
    }

    /// Moves the pattern to another grid, keeping each cell's place relative to the grid's middle,
    /// or to its top left if it was read with that [`Origin`](crate::Origin). If a list of coordinates may have
    /// meant the top left, this adds to the [`warnings`](Self::warnings).
    ///
    /// If cells would lie outside, the pattern is centred, with a warning, and the result is `true`.
    /// If it is too large for that, the error is [`Error::DoesNotFit`] and nothing changes.
    pub fn set_grid(&mut self, grid: Grid) -> Result<bool, Error> {
        match self.b0_states {
            B0States::FromGolly => self.move_with_background(grid),
            _ => self.move_onto(grid),
        }
    }

    /// The generation: 0, unless the file names another.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Changes the generation's number. The cells stay as they are.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// The name. Like the author and the comments, it never holds a control character.
    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// Changes the name; an empty one removes it. Line breaks become spaces.
    pub fn set_name(&mut self, name: &str) {
        self.name = text::printable(text::trim(name)).collect();
    }

    /// Who found or made the pattern.
    pub fn author(&self) -> Option<&str> {
        Some(self.author.as_str()).filter(|author| !author.is_empty())
    }

    /// Changes the author; an empty one removes it. Line breaks become spaces.
    pub fn set_author(&mut self, author: &str) {
        self.author = text::printable(text::trim(author)).collect();
    }

    /// The lines of comment.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.lines()
    }

    /// Replaces the comments. One with line breaks in it becomes several.
    pub fn set_comments(&mut self, comments: impl IntoIterator<Item = impl AsRef<str>>) {
        self.comments.clear();
        for comment in comments {
            let comment = Some(comment.as_ref()).filter(|text| !text.is_empty()).unwrap_or("\n");
            self.comments.extend(text::lines(comment).flat_map(text::comment_line));
        }
    }

    /// What reading forgave or guessed, such as a missing `!`, as messages fit for an end user.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(Warning::as_str)
    }

    /// The same warnings as data: their kind, their line, and the options for other readings.
    pub fn warning_details(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The rule in a comment such as `Rule: B36/S23 (HighLife)`, or `b36/s23` alone. A reader takes
    /// it if the file states no other.
    pub(crate) fn rule_in_comments(&self) -> Option<Rule> {
        self.comments().map(text::trim).find_map(|comment| {
            let spelling = match text::after(comment, "rule") {
                Some(rest) => text::words(text::trim(rest).strip_prefix([':', '='])?).next()?,
                None if comment.starts_with(['B', 'b', 'S', 's']) && comment.contains('/') => {
                    comment
                }
                None => return None,
            };
            Some(Rule::parse_with_grid(spelling).ok()?.0)
        })
    }

    /// About how many bytes it takes.
    #[cfg(feature = "std")]
    pub(crate) fn memory(&self) -> usize {
        let cells = match &self.cells {
            Cells::List(list) => list.memory(),
            Cells::Raster(raster) => raster.memory(),
            Cells::Tree(plane) => plane.memory(),
        };
        size_of::<Self>() + cells + self.name.len() + self.author.len() + self.comments.len()
    }

    /// Takes the name, author and comments of `from`, or fails and changes nothing.
    pub(crate) fn copy_labels(&mut self, from: &Self) -> Result<(), Error> {
        let copy = |text: &str| concat(&[text]);
        (self.name, self.author, self.comments) =
            (copy(&from.name)?, copy(&from.author)?, copy(&from.comments)?);
        (self.had_marks, self.b0_states) = (from.had_marks, from.b0_states);
        Ok(())
    }
}

/// Compares everything but the warnings.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self, other]
            .map(|p| (p.rule, p.grid, p.generation, &p.name, &p.author, &p.comments, &p.cells));
        a == b
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("name", &self.name())
            .field("author", &self.author())
            .field("comments", &self.comments)
            .field("rule", &self.rule)
            .field("grid", &self.grid)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounding_box", &self.bounding_box())
            .finish_non_exhaustive()
    }
}
