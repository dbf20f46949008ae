//! Drawing, erasing, stamping and moving cells.

use core::cmp::Ordering;

use super::drawings::Change;
use super::timeline::Action;
use super::{Explorer, Stamp};
use crate::automaton::Automaton;
use crate::base::error::Error;
use crate::base::geometry::{Orientation, Point, Rect};
use crate::model::grid::Grid;
use crate::model::grid::topology::Topology;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

impl Explorer {
    /// The most live cells that can be erased or moved at once.
    pub const MAX_ERASED_CELLS: u64 = 1 << 22;

    /// Makes cells alive or dead.
    ///
    /// # Errors
    /// Those of [`Automaton::set_cells`].
    pub fn set_cells(
        &mut self,
        cells: impl IntoIterator<Item = (i64, i64)>,
        alive: bool,
    ) -> Result<(), Error> {
        self.draw(|automaton| automaton.set_cells(cells, alive))
    }

    /// Changes the rule from now on.
    ///
    /// # Errors
    /// Those of [`Automaton::set_rule`].
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        if rule != self.automaton.rule() {
            let before = self.snapshot_for_undo()?;
            self.automaton.set_rule(rule)?;
            self.record_edit(before, Action::SetRule, Change::Other);
        }
        Ok(())
    }

    /// Kills the cells in `rect`.
    ///
    /// # Errors
    /// [`Error::TooManyCells`]. It also fails if memory runs out.
    pub fn erase(&mut self, rect: Rect) -> Result<(), Error> {
        // Cache the snapshot, which is needed both to find the cells and for undo.
        self.snapshot = Some(self.snapshot()?);
        let (part, grid) = (self.copy(rect)?, self.automaton.grid());
        Self::check_erasable(&part)?;
        self.set_cells(cells_on(grid, &part), false)
    }

    /// Adds a stamp's cells, with its middle at `at`. Returns the box that they came to lie in, which
    /// may reach over an edge that wraps. Cells that were [lifted](Self::lift) are
    /// [relocated](Self::relocate).
    ///
    /// # Errors
    /// Those of [`Automaton::paste`].
    pub fn stamp(&mut self, stamp: &Stamp, at: (i64, i64)) -> Result<Rect, Error> {
        match stamp.source() {
            Some(from) => self.relocate(from, stamp, at),
            None => self.draw(|automaton| place(automaton, stamp, at)),
        }
    }

    /// [Erases](Self::erase) `from` and [stamps](Self::stamp), in one undo step. With a stamp made of a
    /// [copy](Self::copy), this moves or turns a selection.
    ///
    /// # Errors
    /// Those of both.
    pub fn relocate(&mut self, from: Rect, stamp: &Stamp, at: (i64, i64)) -> Result<Rect, Error> {
        let before = self.snapshot()?;
        self.snapshot = Some(before.clone());
        let part = self.copy(from)?;
        Self::check_erasable(&part)?;
        if stamp.cells_at(at).eq(part.live_cells()) {
            return Ok(part.bounding_box().unwrap_or(from));
        }
        // The work is done on a copy, so that a stamp that does not fit erases nothing.
        let mut automaton = self.settings.open(&before)?;
        automaton.set_cells(cells_on(before.grid(), &part), false)?;
        let rect = place(&mut automaton, stamp, at)?;
        self.automaton = automaton;
        self.record_edit(Some(before), Action::Draw, Change::Other);
        Ok(rect)
    }

    pub(super) fn check_erasable(part: &Pattern) -> Result<(), Error> {
        let limit = Self::MAX_ERASED_CELLS;
        if part.population() > limit.into() { Err(Error::TooManyCells { limit }) } else { Ok(()) }
    }

    /// Makes an edit that only adds cells or only kills them. It is no undo step if it changes none.
    fn draw<T>(
        &mut self,
        edit: impl FnOnce(&mut Automaton) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (before, population) = (self.snapshot_for_undo()?, self.automaton.population());
        let result = edit(&mut self.automaton)?;
        match self.automaton.population().cmp(&population) {
            Ordering::Greater => self.record_edit(before, Action::Draw, Change::Added),
            Ordering::Less if self.automaton.population() + 1 == population => {
                self.record_edit(before, Action::Draw, Change::ErasedOne);
            }
            Ordering::Less => self.record_edit(before, Action::Draw, Change::Other),
            Ordering::Equal => {}
        }
        Ok(result)
    }
}

/// Where the cells of a [copy](Explorer::copy) are on the grid that it was taken from.
fn cells_on(grid: Grid, copy: &Pattern) -> impl Iterator<Item = Point> {
    let topology = Topology::of(grid);
    copy.live_cells().filter_map(move |cell| topology.resolve(cell))
}

fn place(automaton: &mut Automaton, stamp: &Stamp, at: Point) -> Result<Rect, Error> {
    // A selection that is moved over an edge again and again must not get ever further from the grid.
    let at = match Topology::of(automaton.grid()).resolve_turned(at) {
        Some((on_grid, Orientation::Identity)) => on_grid,
        _ => at,
    };
    let rect = stamp.rect_at(at).ok_or(Error::CoordinateOverflow)?;
    automaton.paste(stamp.pattern(), rect.x, rect.y, Orientation::Identity).map(|()| rect)
}
