//! B0 rules on a bounded grid, where our files and Golly's part ways.
//!
//! Under B0 the empty background comes alive. Golly stores the cells that differ from it, on every
//! grid. We do so only where the grid is infinite, and elsewhere store true states.

use super::cells::Cells;
use super::run_list::Builder;
use super::{Pattern, frame};
use crate::base::error::Error;
use crate::base::geometry::{Rect, Run};
use crate::model::grid::{Edges, Grid};

/// Each row of the grid costs a run, however few cells the file has.
const MAX_FLIPPED_ROWS: u64 = 1 << 26;

const INVERTED: &str = "under this B0 rule Golly takes the cells of a bounded grid for the dead ones, \
                        and we for the live ones: a file from or for Golly needs converting, with \
                        --from-golly or --to-golly, or convert_b0 in the library";
const OUTSIDE: &str = "under a B0 rule the cells beyond dead edges come alive in Golly, and stay dead \
                       here: the two give different results";

const ENDLESS: &str = "under this B0 rule the cells of a grid without end are the dead ones, as in a \
                       bounded file from Golly (--from-golly): convert any other first, with \
                       --to-golly or convert_b0";

impl Pattern {
    /// Converts between true states, which we keep on a bounded grid under a rule with B0, and what
    /// Golly keeps there: the cells that differ from the background. Call it after reading a file
    /// from Golly, and before writing one for it. Returns whether the two differ; if so, every cell
    /// has been flipped. From then on the pattern no longer warns that it needs converting.
    ///
    /// ```
    /// let mut pattern: life::Pattern = "x = 3, y = 1, rule = B0123478/S01234678:T8,8\n3o!".parse()?;
    /// assert!(pattern.convert_b0()?);
    /// assert_eq!(pattern.population(), 61);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Argument`] for a grid of over 2^26 rows, and [`Error::OutOfMemory`]. Nothing has
    /// changed then.
    pub fn convert_b0(&mut self) -> Result<bool, Error> {
        let flipped = self.grid.rect().filter(|_| self.has_live_background());
        if let Some(grid) = flipped {
            if grid.rows > MAX_FLIPPED_ROWS {
                return Err(Error::Argument(
                    "a B0 pattern to be converted may have at most 2^26 rows",
                ));
            }
            self.cells = complement(&self.cells, frame::around(self.grid, grid))?;
        }
        self.warnings.retain(|warning| warning != INVERTED && warning != ENDLESS);
        self.is_b0_converted |= flipped.is_some();
        Ok(flipped.is_some())
    }

    /// The ways in which Golly would take this pattern for another, as messages for an end user.
    pub(crate) fn b0_warnings(&self) -> impl Iterator<Item = &'static str> + use<> {
        let is_inverted =
            self.grid.rect().is_some() && self.has_live_background() && !self.is_b0_converted;
        let has_walls = matches!(self.grid, Grid::Bounded { edges: Edges::Dead, .. });
        let outside_differs = has_walls && self.rule.is_born(0);
        is_inverted.then_some(INVERTED).into_iter().chain(outside_differs.then_some(OUTSIDE))
    }

    /// Adds to the warnings, once the cells have come onto their grid from `old`.
    pub(crate) fn warn_of_background(&mut self, old: Grid) {
        let is_endless_now = old.rect().is_some() && self.grid.rect().is_none();
        let endless = (is_endless_now && self.has_live_background()).then_some(ENDLESS);
        for warning in self.b0_warnings().chain(endless) {
            if self.population() > 0 && !self.warnings.iter().any(|known| known == warning) {
                self.warnings.push(warning.into());
            }
        }
    }

    /// With S8 as well, Golly counts the background as alive from generation 0 on.
    fn has_live_background(&self) -> bool {
        self.rule.is_born(0) && (self.rule.survives(8) || self.generation % 2 == 1)
    }
}

/// The cells of `grid` that are not among `cells`, which all lie on it.
fn complement(cells: &Cells, grid: Rect) -> Result<Cells, Error> {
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
