//! Where a small pattern, the *needle*, occurs in a large one, the *haystack*.
//!
//! Each different orientation and phase of the needle becomes a template: cells that must be alive,
//! and cells that must be dead. A template's first live cell in reading order has no live neighbour
//! before it, so only such cells of the haystack are tried. Their other four neighbours choose the
//! templates to compare, which is done 64 cells at a time.

mod haystack;
mod needle;
mod template;

use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::error::Error;
use crate::fallible;
use crate::geometry::{Orientation, Point, Rect};
use crate::grid::Grid;
use crate::grid::topology::Topology;
use crate::pattern::Pattern;
use crate::plane::Plane;
use crate::rule::Rule;
use haystack::Haystack;

/// The most live cells in a haystack.
const MAX_CELLS: u64 = 1 << 30;

/// Which forms of a needle to find. The default is any orientation, in the needle's own phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FindOptions {
    /// Also find the needle's later generations, under the haystack's rule, until it comes back.
    /// It must do so within 4,096 generations, as an oscillator, a spaceship or a gun does.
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
    /// The box around its live cells. On a torus it may reach past the right or bottom edge.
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
    /// may lie across a torus's seams, and the cells beyond a dead edge count as dead.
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
        let finder = Finder::new(Plane::DEFAULT_MEMORY_LIMIT, &mut keep_going);
        let cells = (self.population(), &mut self.live_cells() as _);
        finder.run(needle, options, self.grid(), self.rule(), cells)
    }
}

/// The memory that a search may still take, and its way of being stopped.
pub(crate) struct Finder<'a> {
    memory_limit: usize,
    bytes: usize,
    /// The cells and words handled since `keep_going` was last asked.
    work: usize,
    keep_going: &'a mut dyn FnMut() -> ControlFlow<()>,
}

impl<'a> Finder<'a> {
    /// About a millisecond's.
    const WORK_BETWEEN_POLLS: usize = 1 << 15;

    pub fn new(memory_limit: usize, keep_going: &'a mut dyn FnMut() -> ControlFlow<()>) -> Self {
        Self { memory_limit, bytes: 0, work: 0, keep_going }
    }

    /// Finds the needle among `cells`, of which there are `population`.
    pub fn run(
        mut self,
        needle: &Pattern,
        options: FindOptions,
        grid: Grid,
        rule: Rule,
        (population, cells): (u128, &mut dyn Iterator<Item = Point>),
    ) -> Result<Vec<Occurrence>, Error> {
        self.poll()?;
        let templates = needle::templates(needle, options, rule, &mut self)?;
        if population > MAX_CELLS.into() {
            return Err(Error::TooManyCells { limit: MAX_CELLS });
        }
        let haystack = Haystack::new(Topology::of(grid), cells, &mut self)?;
        let mut found = haystack.find(&templates, &mut self)?;
        found.sort_unstable_by_key(|it: &Occurrence| {
            (it.bounding_box.y, it.bounding_box.x, it.phase, it.orientation as u8)
        });
        Ok(found)
    }

    fn poll(&mut self) -> Result<(), Error> {
        self.work = 0;
        (self.keep_going)().continue_value().ok_or(Error::Cancelled)
    }

    fn count_work(&mut self, work: usize) -> Result<(), Error> {
        self.work += work;
        if self.work < Self::WORK_BETWEEN_POLLS { Ok(()) } else { self.poll() }
    }

    /// Counts `count` more items of a growing list or table. While it moves to twice the room,
    /// each takes up to three times its size, and in a table a little more.
    fn count_items<T>(&mut self, count: usize) -> Result<(), Error> {
        self.bytes = self.bytes.saturating_add(4 * size_of::<T>() * count);
        if self.bytes > self.memory_limit {
            return Err(Error::MemoryLimit { bytes: self.memory_limit });
        }
        Ok(())
    }

    fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Error> {
        self.count_items::<T>(1)?;
        fallible::push(list, item)
    }
}
