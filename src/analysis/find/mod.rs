//! Where a small pattern, the *needle*, occurs in a large one, the *haystack*.
//!
//! Each different orientation and phase of the needle becomes a template: cells that must be alive,
//! and cells that must be dead. A template's first live cell in reading order has no live neighbour
//! before it, so only such cells of the haystack are tried. Their other four neighbours choose the
//! templates to compare, which is done 64 cells at a time.

mod haystack;
mod needle;
mod seams;
mod template;

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::budget::Budget;
use super::space::Space;
use crate::base::error::Error;
use crate::base::geometry::{Orientation, Point, Rect};
use crate::base::progress::KeepGoing;
use crate::engine::plane::Plane;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;
use haystack::Haystack;

/// The most live cells in a haystack.
const MAX_CELLS: u64 = 1 << 30;

/// Which forms of a needle to find. The default is any orientation, in the needle's own phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FindOptions {
    /// Also find the needle's later generations, under the haystack's rule, until it comes back.
    /// It must do so within 4,096 generations, as an oscillator, a spaceship or a gun does. These
    /// are found only in the orientations that leave the rule unchanged.
    pub any_phase: bool,
    /// Do not turn or mirror the needle.
    pub same_orientation: bool,
}

/// A place where a needle was found.
///
/// Advancing the needle by `phase` and pasting it in `orientation` at the top left of
/// `bounding_box` gives the cells that are there. Where several phases and orientations would, this
/// has the least phase, and then the first of [`Orientation::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Occurrence {
    /// The box around its live cells. Across a seam it reaches past the right or bottom edge, or
    /// on a sphere or at a twisted corner past any.
    pub bounding_box: Rect,
    /// How the needle is turned.
    pub orientation: Orientation,
    /// How many generations the needle is advanced.
    pub phase: u64,
}

impl Pattern {
    /// Lists where `needle` occurs with its dead border: its live cells are alive, and every other
    /// cell that touches one of them, corners included, is dead.
    ///
    /// The list is in reading order of the boxes' top left, then by phase and orientation. A needle
    /// may lie across a grid's seams, and the cells beyond a dead edge count as dead.
    ///
    /// ```
    /// use life::{FindOptions, Orientation, Pattern};
    ///
    /// let haystack: Pattern = "3o3bo3b4o$6bo$6bo!".parse()?;
    /// let found = haystack.find(&"3o!".parse()?, FindOptions::default())?;
    /// let orientations = found.iter().map(|occurrence| occurrence.orientation);
    /// assert!(orientations.eq([Orientation::Identity, Orientation::Rotate90]));
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Argument`] for a needle that is empty, has over 65,536 live cells or 2^32 cells a
    /// side, or has no phases when they are asked for; [`Error::TooManyCells`] for a haystack of
    /// over 2^30; [`Error::MemoryLimit`] beyond [`Plane::DEFAULT_MEMORY_LIMIT`]; and
    /// [`Error::OutOfMemory`].
    pub fn find(&self, needle: &Self, options: FindOptions) -> Result<Vec<Occurrence>, Error> {
        self.find_with(needle, options, || ControlFlow::Continue(()))
    }

    /// Like [`find`](Self::find). Stopping it gives [`Error::Cancelled`].
    pub fn find_with(
        &self,
        needle: &Self,
        options: FindOptions,
        mut keep_going: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Vec<Occurrence>, Error> {
        let cells = (self.population(), &mut self.live_cells() as _);
        let limits = (Plane::DEFAULT_MEMORY_LIMIT, &mut keep_going as _);
        occurrences(needle, options, self.grid(), (self.rule(), self.generation()), cells, limits)
    }
}

/// Finds the needle among `cells`, of which there are `population`.
pub(crate) fn occurrences(
    needle: &Pattern,
    options: FindOptions,
    grid: Grid,
    (rule, generation): (Rule, u64),
    (population, cells): (u128, &mut dyn Iterator<Item = Point>),
    (memory_limit, keep_going): (usize, KeepGoing<'_>),
) -> Result<Vec<Occurrence>, Error> {
    let budget = &mut Budget::new(memory_limit, keep_going);
    if options.any_phase && rule.is_born(0) && grid.size().is_some() {
        return Err(Error::Argument(
            "on a bounded grid under a rule with B0, the pattern to find has no phases",
        ));
    }
    let variants = needle::variants(needle, options, (rule, generation), budget)?;
    if population > MAX_CELLS.into() {
        return Err(Error::TooManyCells { limit: MAX_CELLS });
    }
    let mut found = match Space::new(grid) {
        space if space.has_plain_seams() => {
            Haystack::new(space.0, cells, budget)?.find(&variants, budget)?
        }
        space => seams::find(space, cells, &variants, budget)?,
    };
    found.sort_unstable_by_key(|it| {
        (it.bounding_box.y, it.bounding_box.x, it.phase, it.orientation as u8)
    });
    Ok(found.into_vec())
}
