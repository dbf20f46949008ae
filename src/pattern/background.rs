//! Rules with B0, under which the empty background comes alive.
//!
//! Golly stores the cells that differ from the background, on every grid. We do so where the grid is
//! infinite, but on a bounded grid we hold the true states. So while the background is alive, RLE and
//! macrocell files of a bounded grid hold the complement of our cells.

use alloc::borrow::Cow;

use super::cells::Cells;
use super::run_list::Builder;
use super::{Pattern, frame, limits};
use crate::base::error::{Error, Warning, WarningKind};
use crate::base::geometry::{Rect, Run};
use crate::model::grid::{Edges, Grid};

/// The most rows of a grid whose cells are flipped. An empty row becomes a run of live cells, so
/// flipping takes memory for every row, however few cells the file has.
const MAX_FLIPPED_ROWS: u64 = 1 << 26;

/// What is known of the cells of a pattern on a bounded grid.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum B0States {
    /// They are true states, such as a board's.
    #[default]
    True,
    /// They are as a file had them, which did not say whether they are true states or Golly's.
    /// That is in doubt only for as long as the pattern is at the file's generation.
    Unstated { generation: u64 },
    /// They are true states, made by flipping Golly's.
    FromGolly,
}

impl Pattern {
    /// Says that the file held Golly's states under a rule with B0, though it did not show that.
    ///
    /// On a bounded grid we hold true states, and Golly the cells that differ from the background.
    /// RLE and macrocell are converted as they are read and written, so this is only for other
    /// formats, for a grid that was set afterwards, and for RLE that looks like that of our first
    /// releases, which comes with a warning. It never flips cells that are known to be true states.
    /// Returns whether the two ways differ for this rule, grid and generation.
    ///
    /// ```
    /// let mut pattern: life::Pattern = "!Rule: B0123478/S01234678:T8,8\nOOO".parse()?;
    /// assert!(pattern.convert_b0()?);
    /// assert_eq!(pattern.population(), 61);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Argument`] for a grid of over 2^26 rows or a tree of over 2^28 cells, and
    /// [`Error::OutOfMemory`]. Nothing has changed then.
    pub fn convert_b0(&mut self) -> Result<bool, Error> {
        if self.has_unstated_states()
            && let Cow::Owned(flipped) = self.golly_cells()?
        {
            (self.cells, self.b0_states) = (flipped, B0States::FromGolly);
        }
        self.warnings.retain(|warning| *warning != true_states_assumed() && *warning != endless());
        Ok(self.differs_from_golly())
    }

    /// Whether Golly stores the complement of these cells.
    pub(crate) fn differs_from_golly(&self) -> bool {
        self.grid.rect().is_some() && self.has_live_background()
    }

    /// The cells as Golly stores them.
    pub(crate) fn golly_cells(&self) -> Result<Cow<'_, Cells>, Error> {
        match self.grid.rect().filter(|_| self.has_live_background()) {
            Some(grid) => complement(&self.cells, frame::around(self.grid, grid)).map(Cow::Owned),
            None => Ok(Cow::Borrowed(&self.cells)),
        }
    }

    /// [`set_grid`](Self::set_grid) for a pattern from Golly, whose background fills any new cells.
    pub(super) fn move_with_background(&mut self, grid: Grid) -> Result<bool, Error> {
        let Cow::Owned(cells) = self.golly_cells()? else { return self.move_onto(grid) };
        let mut moved = Self {
            cells,
            b0_states: B0States::Unstated { generation: self.generation },
            ..self.without_cells()?
        };
        let was_centred = moved.move_onto(grid)?;
        moved.convert_b0()?;
        *self = moved;
        Ok(was_centred)
    }

    /// Everything that a bounded pattern has but its cells.
    fn without_cells(&self) -> Result<Self, Error> {
        let Self { rule, grid, generation, .. } = *self;
        let warnings = self.warnings.clone();
        let mut copy = Self { rule, grid, generation, warnings, ..Self::default() };
        copy.copy_labels(self).map(|()| copy)
    }

    /// Warns if cells that may have been Golly's were taken for true states.
    pub(crate) fn warn_of_true_states(&mut self) {
        if self.differs_from_golly() && self.has_unstated_states() {
            self.warn(true_states_assumed());
        }
    }

    pub(crate) fn warn_of_dead_edges(&mut self) {
        if matches!(self.grid, Grid::Bounded { edges: Edges::Dead, .. }) && self.rule.is_born(0) {
            let cause = "under a B0 rule the cells beyond dead edges come alive in Golly, and stay \
                         dead here: the two give different results";
            self.warn(Warning::new(WarningKind::B0, cause));
        }
    }

    /// Warns of what the cells mean now that they have come onto their grid from `old`.
    pub(super) fn warn_of_background(&mut self, old: Grid) {
        if self.population() == 0 {
            return;
        }
        match (old.rect(), self.grid.rect()) {
            (None, Some(_)) => self.warn_of_true_states(),
            (Some(_), None) if self.has_live_background() => self.warn(endless()),
            _ => {}
        }
        self.warn_of_dead_edges();
    }

    fn has_unstated_states(&self) -> bool {
        self.b0_states == B0States::Unstated { generation: self.generation }
    }

    /// With S8 as well, Golly counts the background as alive from generation 0 on.
    fn has_live_background(&self) -> bool {
        self.rule.is_born(0) && (self.rule.survives(8) || self.generation % 2 == 1)
    }
}

fn true_states_assumed() -> Warning {
    let cause =
        "took these cells for the live ones, though under this B0 rule Golly stores the dead ones";
    Warning::new(WarningKind::B0, cause).or("if they are from Golly", "from-golly", "yes")
}

fn endless() -> Warning {
    let cause = "under this B0 rule the background of a grid without end is alive, so these cells are \
                 now the dead ones";
    Warning::new(WarningKind::B0, cause)
}

/// The cells of `grid` that are not among `cells`, which all lie on it.
fn complement(cells: &Cells, grid: Rect) -> Result<Cells, Error> {
    let is_vast_tree =
        matches!(cells, Cells::Tree(_)) && cells.population() > limits::MAX_LISTED_CELLS;
    if grid.rows > MAX_FLIPPED_ROWS || is_vast_tree {
        return Err(Error::Argument(
            "to convert B0 from or for Golly, a grid may have at most 2^26 rows, and a tree 2^28 cells",
        ));
    }
    let mut gaps = Builder::default();
    // The first cell not yet accounted for, counted from the grid's top left.
    let (mut col, mut row) = (0, 0);
    let mut fill_to = |(to_col, to_row): (u64, u64), skip: u64| -> Result<(), Error> {
        while (row, col) < (to_row, to_col) {
            let end = if row < to_row { grid.cols } else { to_col };
            if col < end {
                let (x, y) = (grid.x.wrapping_add_unsigned(col), grid.y.wrapping_add_unsigned(row));
                gaps.push(Run { x, y, len: end - col })?;
            }
            (col, row) = if row < to_row { (0, row + 1) } else { (end, row) };
        }
        col += skip;
        Ok(())
    };
    cells.try_for_each_run(|run| {
        fill_to((run.x.abs_diff(grid.x), run.y.abs_diff(grid.y)), run.len)
    })?;
    fill_to((0, grid.rows), 0)?;
    gaps.finish().map(Cells::List)
}
