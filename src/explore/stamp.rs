//! A pattern that follows the pointer until the user places it.

use alloc::string::String;
use alloc::vec::Vec;

use super::reading::{as_name, read_pattern};
use crate::base::error::Error;
use crate::base::geometry::{Orientation, Point, Rect};
use crate::import::ReadOptions;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

/// A pattern that is about to be placed. It is held by its middle cell, and turns about that.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// On the plane.
    pattern: Pattern,
    bounds: Rect,
    /// The cell that it is held by, which is within `bounds`.
    middle: Point,
    rule: Option<Rule>,
    warnings: Vec<String>,
    source: Option<Rect>,
}

impl Stamp {
    /// A stamp of a pattern's live cells, from any grid.
    ///
    /// # Errors
    /// [`Error::Argument`] if it has no live cells. It also fails if memory runs out.
    pub fn new(pattern: Pattern) -> Result<Self, Error> {
        let bounds = pattern.bounding_box().ok_or(EMPTY)?;
        let middle = middle_of(bounds);
        let rule = Some(pattern.rule());
        let warnings = pattern.warning_details().iter().map(|it| it.worded(&|_| None)).collect();
        Ok(Self { bounds, middle, rule, warnings, source: None, pattern: pattern.part(bounds)? })
    }

    /// A stamp of what [`read_pattern`] finds.
    ///
    /// # Errors
    /// Those of [`read_pattern`] and [`new`](Self::new).
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        let mut stamp = Self::new(read_pattern(bytes, options)?)?;
        // An apgcode does not say which rule it is meant for.
        stamp.rule.take_if(|_| as_name(bytes).is_some_and(|it| Pattern::from_apgcode(it).is_ok()));
        Ok(stamp)
    }

    /// [`read`](Self::read) with the default options.
    ///
    /// # Errors
    /// The same.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }

    /// The selection that it was [lifted](super::Explorer::lift) from, if it was.
    pub fn source(&self) -> Option<Rect> {
        self.source
    }

    /// A cursor cannot leave the grid, so a selection across an edge is held by a cell on this side.
    pub(super) fn lifted_from(self, source: Rect, grid: Grid) -> Self {
        let on_grid = self.bounds.intersection(grid.extent()).unwrap_or(self.bounds);
        let (right, bottom) = on_grid.bottom_right().unwrap_or(self.middle);
        let middle =
            (self.middle.0.min(right).max(on_grid.x), self.middle.1.min(bottom).max(on_grid.y));
        Self { middle, source: Some(source), ..self }
    }

    /// Its cells, on the plane.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The [warnings](Pattern::warnings) of the pattern that it was made from, without their advice on
    /// options.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Where to hold it so that its cells are where they were in the pattern that it was made from.
    pub fn middle(&self) -> (i64, i64) {
        self.middle
    }

    /// The rule that it is meant for, if that is not `present`.
    pub fn other_rule(&self, present: Rule) -> Option<Rule> {
        self.rule.filter(|&rule| rule != present)
    }

    /// Rotates or mirrors it about its middle.
    ///
    /// # Errors
    /// Those of [`Pattern::turn`].
    pub fn turn(&mut self, orientation: Orientation) -> Result<(), Error> {
        let turned = orientation.apply_to_rect(self.bounds).ok_or(Error::CoordinateOverflow)?;
        let (x, y) = orientation.apply(self.middle);
        self.pattern.turn(orientation)?;
        self.bounds = self.pattern.bounding_box().ok_or(EMPTY)?;
        let corner = (self.bounds.x, self.bounds.y);
        self.middle = match self.source {
            // It will be lifted by this cell next time, so four turns bring it back even if each is placed.
            Some(_) => middle_of(self.bounds),
            None => offset(corner, (x.abs_diff(turned.x), y.abs_diff(turned.y))),
        };
        Ok(())
    }

    /// The box around its cells when its middle is at `at`, unless that is beyond the end of the plane.
    pub fn rect_at(&self, (x, y): (i64, i64)) -> Option<Rect> {
        let x = x.checked_sub_unsigned(self.middle.0.abs_diff(self.bounds.x))?;
        let y = y.checked_sub_unsigned(self.middle.1.abs_diff(self.bounds.y))?;
        Some(Rect { x, y, ..self.bounds }).filter(|rect| rect.bottom_right().is_some())
    }

    /// Its live cells when its middle is at `at`, lazily, for a preview.
    pub fn cells_at(&self, at: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
        let Rect { x: left, y: top, .. } = self.bounds;
        self.rect_at(at).into_iter().flat_map(move |rect| {
            let moved =
                move |(x, y): Point| offset((rect.x, rect.y), (x.abs_diff(left), y.abs_diff(top)));
            self.pattern.live_cells().map(moved)
        })
    }
}

const EMPTY: Error = Error::Argument("the pattern has no live cells");

fn middle_of(rect: Rect) -> Point {
    offset((rect.x, rect.y), (rect.cols / 2, rect.rows / 2))
}

/// The cell that lies `right` and `down` from a box's corner. It is inside the box, so nothing wraps.
fn offset((x, y): Point, (right, down): (u64, u64)) -> Point {
    (x.wrapping_add_unsigned(right), y.wrapping_add_unsigned(down))
}
