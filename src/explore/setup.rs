//! The choices for a new pattern.

use alloc::format;
use alloc::string::{String, ToString};

use super::numbers::{parse_density, parse_size};
use crate::automaton::{Automaton, Settings};
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::model::grid::{Edges, Grid};
use crate::model::rule::Rule;
use crate::open::Open;
use crate::pattern::{Pattern, centred};

/// The choices for a new pattern, empty or random.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The rule.
    pub rule: Rule,
    /// The grid.
    pub grid: Grid,
    /// Each cell's chance of being alive.
    pub density: f64,
    /// The same seed gives the same cells.
    pub seed: u64,
    /// What to fill of a grid without end. Across a tube or a strip it is made to fit.
    pub area: Rect,
}

impl Setup {
    /// About where a random fill of Life stays busy for longest.
    pub const DEFAULT_DENSITY: f64 = 0.35;
    pub(super) const SOUP_NAME: &str = "Random soup";

    /// Reads the four fields of a form, such as `HighLife`, `75x25`, `torus` and `35%`.
    ///
    /// The edges are a [kind of grid](Grid::of_kind), and on the plane the size is what to fill. A rule
    /// with a grid after it, such as `Life:T80+5,60`, takes the place of both. Empty fields mean Life,
    /// the plane or with a size a torus, and no live cells.
    ///
    /// # Errors
    /// Those of [`Rule::parse_with_grid`], [`parse_size`], [`Grid::of_kind`] and [`parse_density`].
    pub fn parse(rule: &str, size: &str, edges: &str, density: &str) -> Result<Self, Error> {
        let [rule, size, edges, density] =
            [rule, size, edges, density].map(|text| Some(text.trim()).filter(|it| !it.is_empty()));
        let mut open = Open::default();
        rule.map(|text| open.set_rule(text)).transpose()?;
        let size = size.map(parse_size).transpose()?;
        if open.grid.is_none() {
            (open.size, open.edges) = (size, edges.map(str::to_lowercase));
        }
        let grid = open.grid_for(&Pattern::default()).map_err(|error| match error {
            Error::Unbounded => Error::Argument("these edges need a size, such as 75x25"),
            error => error,
        })?;
        let density = density.map_or(Ok(0.0), parse_density)?;
        let area = match size {
            None => Self::default().area,
            // A tube of no stated length is filled as far as it is wide.
            Some((0, side) | (side, 0)) => centred(side as u64, side as u64),
            Some((cols, rows)) => centred(cols as u64, rows as u64),
        };
        Ok(Self { rule: open.rule.unwrap_or(Rule::LIFE), grid, density, seed: 0, area })
    }

    /// The rule, size, edges and density as [`parse`](Self::parse) reads them, to fill a form with.
    pub fn texts(&self) -> [String; 4] {
        let (cols, rows) = (self.grid.cols().unwrap_or(0), self.grid.rows().unwrap_or(0));
        let (edges, size) = match self.grid {
            Grid::Plane => ("plane", format!("{}x{}", self.area.cols, self.area.rows)),
            Grid::Bounded { edges: Edges::Torus, .. } => ("torus", format!("{cols}x{rows}")),
            Grid::Bounded { .. } => ("dead", format!("{cols}x{rows}")),
            Grid::Surface(surface) => (surface.kind(), format!("{cols}x{rows}")),
        };
        let density = format!("{}%", (self.density * 1e6).round() / 1e4);
        if Grid::of_kind(edges, cols, rows) == Ok(self.grid) {
            [self.rule.to_string(), size, edges.into(), density]
        } else {
            [format!("{}{}", self.rule, self.grid.suffix()), size, String::new(), density]
        }
    }

    /// Makes the pattern.
    ///
    /// # Errors
    /// [`Error::BoardLimit`], and those of [`Automaton::random`] and [`Pattern::random`].
    pub fn build(&self, settings: &Settings) -> Result<Automaton, Error> {
        let (rule, grid, empty) = (Some(self.rule), Some(self.grid), Pattern::default());
        let mut open = Open { rule, grid, settings: *settings, ..Open::default() };
        if self.density == 0.0 {
            return Ok(open.pattern(empty)?.automaton);
        }
        open.name = Some(Self::SOUP_NAME.into());
        open.random(&empty, self.area, self.density, self.seed)
    }
}

/// Life on the plane, with a soup of 128 × 128 cells.
impl Default for Setup {
    fn default() -> Self {
        let (density, area) = (Self::DEFAULT_DENSITY, centred(128, 128));
        Self { rule: Rule::LIFE, grid: Grid::Plane, density, seed: 0, area }
    }
}
