//! The choices for a new pattern.

use alloc::format;
use alloc::string::{String, ToString};

use super::numbers::{parse_density, parse_size};
use crate::automaton::{Automaton, Settings};
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::model::grid::{Edges, Grid};
use crate::model::rule::Rule;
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
        let (rule, named) = rule.map_or(Ok((Rule::LIFE, None)), Rule::parse_with_grid)?;
        let size = size.map(parse_size).transpose()?;
        let edges = edges.map(str::to_lowercase);
        let grid = match named
            .map_or_else(|| Grid::Plane.overridden(edges.as_deref(), size, None), Ok)
        {
            Err(Error::Unbounded) => Err(Error::Argument("these edges need a size, such as 75x25")),
            grid => grid,
        }?;
        let density = density.map_or(Ok(0.0), parse_density)?;
        let area = match size {
            None => Self::default().area,
            // A tube of no stated length is filled as far as it is wide.
            Some((0, side) | (side, 0)) => centred(side as u64, side as u64),
            Some((cols, rows)) => centred(cols as u64, rows as u64),
        };
        Ok(Self { rule, grid, density, seed: 0, area })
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
        let mut empty = Pattern::default();
        empty.set_rule(self.rule);
        empty.set_grid(self.grid)?;
        if self.density == 0.0 {
            return settings.open(&empty);
        }
        empty.set_name("Random soup");
        // The empty grid is no part of the soup's past.
        let mut soup = Settings { history_budget: 0, ..*settings }.open(&empty)?;
        match self.grid.size() {
            Some(_) => soup.randomize(self.density, self.seed)?,
            None => soup.paste_random(self.fitted_area(), self.density, self.seed)?,
        }
        Ok(soup)
    }

    fn fitted_area(&self) -> Rect {
        let fit = |first: i64, len: u64, side: Option<usize>| match side.map(|side| side as u64) {
            None => (first, len),
            Some(side) if side <= len => (0, side),
            Some(side) => (first.clamp(0, (side - len) as i64), len),
        };
        let (x, cols) = fit(self.area.x, self.area.cols, self.grid.cols());
        let (y, rows) = fit(self.area.y, self.area.rows, self.grid.rows());
        Rect { x, y, cols, rows }
    }
}

/// Life on the plane, with a soup of 128 × 128 cells.
impl Default for Setup {
    fn default() -> Self {
        let (density, area) = (Self::DEFAULT_DENSITY, centred(128, 128));
        Self { rule: Rule::LIFE, grid: Grid::Plane, density, seed: 0, area }
    }
}
