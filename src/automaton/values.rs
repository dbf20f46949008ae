//! Automata as values: making new ones out of others, digests, and names.

use core::ops::ControlFlow;

use super::Automaton;
use super::engine::Engine;
use crate::base::abandon::unless_abandoned;
use crate::base::error::Error;
use crate::base::fallible::collect;
use crate::base::geometry::{Orientation, Point, Rect, SetOperation};
use crate::engine::digest::digest;
use crate::engine::tiles::Tile;
use crate::model::grid::Grid;
use crate::model::grid::surface::Seams;
use crate::model::grid::topology::{Axis, Topology};
use crate::model::rule::Rule;
#[cfg(doc)]
use crate::pattern::Pattern;

impl Automaton {
    /// These cells at generation 0: the inverse of [`live_cells`](Self::live_cells). They may repeat
    /// and come in any order.
    ///
    /// # Errors
    /// Those of [`new`](Self::new) and [`set`](Self::set).
    pub fn from_cells(
        grid: Grid,
        rule: Rule,
        cells: impl IntoIterator<Item = (i64, i64)>,
    ) -> Result<Self, Error> {
        let mut automaton = Self::new(grid, rule)?;
        automaton.engine.set_cells(&collect(cells)?, true)?;
        Ok(automaton)
    }

    /// A [copy](Self::try_clone) whose live cells are combined with those of `other`. On the plane
    /// the time follows the nodes of the two trees, not their cells.
    ///
    /// ```
    /// use life::{Automaton, Grid, Rule, SetOperation};
    ///
    /// let row = Automaton::from_cells(Grid::Plane, Rule::LIFE, [(0, 0), (1, 0), (2, 0)])?;
    /// let ends = row.combine(&row.moved(1, 0)?, SetOperation::SymmetricDifference)?;
    /// assert_eq!(ends.to_string(), "O..O\n");
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Argument`] if the grids or the rules differ, or if a rule with B0 gives them different
    /// [backgrounds](crate::Plane). [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn combine(&self, other: &Self, operation: SetOperation) -> Result<Self, Error> {
        self.combine_with(other, operation, || ControlFlow::Continue(()))
    }

    /// Like [`combine`](Self::combine). Stopping it gives [`Error::Cancelled`].
    pub fn combine_with(
        &self,
        other: &Self,
        operation: SetOperation,
        mut keep_going: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        if self.grid() != other.grid() {
            return Err(Error::Argument("patterns on different grids cannot be combined"));
        }
        if self.rule() != other.rule() {
            return Err(Error::Argument("patterns under different rules cannot be combined"));
        }
        let is_in_phase = self.rule().is_in_phase(self.generation(), other.generation());
        if self.grid().size().is_none() && !is_in_phase {
            return Err(Error::Argument(
                "under this rule the background blinks, so an odd and an even generation cannot be \
                 combined",
            ));
        }
        self.with_engine(unless_abandoned(&mut keep_going, |is_abandoned| {
            self.engine.combined(&*other.engine, operation, is_abandoned)
        })?)
    }

    /// A [copy](Self::try_clone) that is moved as by [`Pattern::translate`].
    ///
    /// # Errors
    /// Those of [`Pattern::translate`] and [`from_pattern`](Self::from_pattern).
    pub fn moved(&self, dx: i64, dy: i64) -> Result<Self, Error> {
        let mut pattern = self.to_pattern()?;
        pattern.translate(dx, dy)?;
        self.with_pattern(&pattern)
    }

    /// A [copy](Self::try_clone) that is turned as by [`Pattern::turn`]: a bounded grid turns with its
    /// cells, and on the plane their bounding box keeps its top left.
    ///
    /// # Errors
    /// Those of [`Pattern::turn`] and [`from_pattern`](Self::from_pattern).
    pub fn turned(&self, orientation: Orientation) -> Result<Self, Error> {
        let mut pattern = self.to_pattern()?;
        pattern.turn(orientation)?;
        self.with_pattern(&pattern)
    }

    /// A hash of the live cells that is the same wherever they lie, and if asked however they are
    /// turned or mirrored. It is the same in every run and on every platform, whatever the grid, rule
    /// and generation, but it is not cryptographic.
    ///
    /// Cells may lie across the edge of a plain torus or a tube, if they span less than half of it.
    pub fn digest(&self, any_orientation: bool) -> u64 {
        if let Some(plane) = self.plane() {
            return plane.digest(any_orientation);
        }
        let (topology, bounds) = (Topology::of(self.grid()), self.bounding_box());
        let cut = |axis, span: fn(Rect) -> u64, at| {
            let is_plain = topology.seams == Seams::Plain;
            bounds
                .filter(|_| is_plain)
                .and_then(|it| side_if_cut(&*self.engine, axis, span(it), at))
        };
        let across = cut(topology.x, |it| it.cols, |it| it.0);
        let down = cut(topology.y, |it| it.rows, |it| it.1);
        if across.or(down).is_none() {
            return digest(bounds, any_orientation, &|weights, origin| {
                weights.of_tiles(&mut self.engine.occupied_tiles(), origin)
            });
        }
        let join =
            |at: i64, side: Option<i64>| at - side.filter(|it| at > (it - 1) / 2).unwrap_or(0);
        let cells = || self.live_cells().map(|(x, y)| (join(x, across), join(y, down)));
        digest(Rect::around(cells()), any_orientation, &|weights, origin| {
            weights.of_tiles(&mut Tile::gather(cells()), origin)
        })
    }

    /// The name, as [`Pattern::name`] has it. A file that is saved gets it too.
    pub fn name(&self) -> Option<&str> {
        self.labels.name()
    }

    /// See [`Pattern::set_name`]. Like the author and the comments, it is no part of the history.
    pub fn set_name(&mut self, name: &str) {
        self.labels.set_name(name);
    }

    /// Who found or made the pattern.
    pub fn author(&self) -> Option<&str> {
        self.labels.author()
    }

    /// See [`Pattern::set_author`].
    pub fn set_author(&mut self, author: &str) {
        self.labels.set_author(author);
    }

    /// The lines of comment.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.labels.comments()
    }

    /// See [`Pattern::set_comments`].
    pub fn set_comments(&mut self, comments: impl IntoIterator<Item = impl AsRef<str>>) {
        self.labels.set_comments(comments);
    }
}

/// The length of an axis that wraps, if the live cells span less than half of it by way of its edge.
/// `span` is that of their bounding box, and `coordinate` gives a cell's place on the axis.
fn side_if_cut(
    engine: &dyn Engine,
    axis: Axis,
    span: u64,
    coordinate: fn(Point) -> i64,
) -> Option<i64> {
    let Axis::Wrapped(side) = axis else { return None };
    let middle = (side - 1) / 2;
    // The cells nearest to the middle, on either side of it.
    let (mut before, mut after) = (i64::MIN, i64::MAX);
    let leaves_gap = |at: i64| {
        if at > middle {
            after = after.min(at)
        } else {
            before = before.max(at)
        }
        after.abs_diff(before) - 1 > side as u64 / 2
    };
    let is_cut = span > side as u64 / 2 + 1 && engine.live_cells().map(coordinate).all(leaves_gap);
    is_cut.then_some(side)
}
