//! Finding where a small pattern, the *needle*, occurs in a large one, the *haystack*.
//!
//! Each different orientation and phase of the needle is a *variant*, and has a *template*: the
//! cells that must be alive, and those around them that must be dead.
//!
//! A template's first live cell in reading order has no live neighbour before it, so only such
//! cells of the haystack are tried. The four neighbours after that cell select the templates that
//! could match, and those are compared 64 cells at a time.

mod haystack;
mod needle;
mod seams;
mod template;

use alloc::vec::Vec;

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

/// The most live cells in a haystack. It is a round figure.
const MAX_CELLS: u64 = 1 << 30;

/// Which variants of a needle to find. The default is any orientation, in the needle's own phase.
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

/// The cells that are searched, and where they are.
pub(crate) struct SearchedCells<'a> {
    pub grid: Grid,
    pub rule: Rule,
    pub generation: u64,
    pub population: u128,
    pub cells: &'a mut dyn Iterator<Item = Point>,
}

/// See [`Pattern::find_with`].
pub(super) fn in_pattern(
    haystack: &Pattern,
    needle: &Pattern,
    options: FindOptions,
    keep_going: KeepGoing<'_>,
) -> Result<Vec<Occurrence>, Error> {
    let searched = SearchedCells {
        grid: haystack.grid(),
        rule: haystack.rule(),
        generation: haystack.generation(),
        population: haystack.population(),
        cells: &mut haystack.live_cells(),
    };
    in_cells(searched, needle, options, Plane::DEFAULT_MEMORY_LIMIT, keep_going)
}

pub(crate) fn in_cells(
    SearchedCells { grid, rule, generation, population, cells }: SearchedCells<'_>,
    needle: &Pattern,
    options: FindOptions,
    memory_limit: usize,
    keep_going: KeepGoing<'_>,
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
