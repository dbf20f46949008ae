//! The public methods that this layer adds to the types of lower layers.
//!
//! They are all in this file because a method call needs no import, which would otherwise hide that
//! its caller depends on this layer.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::find::{self, FindOptions, Occurrence};
use super::{lookup, names, search};
use crate::base::error::Error;
use crate::pattern::Pattern;

impl Pattern {
    /// The pattern that a name or a code stands for: a [built-in pattern](Self::builtin), or else
    /// an [object's name](Self::from_object_name), an [apgcode](Self::from_apgcode) or a
    /// [soup's id](Self::from_soup_id). It is `None` for any other text, such as a file's name.
    ///
    /// ```
    /// use life::Pattern;
    ///
    /// assert_eq!(Pattern::lookup("xq4_153")?.map(|glider| glider.population()), Some(5));
    /// assert_eq!(Pattern::lookup("xq4_153.rle")?, None);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of a text that starts like an apgcode or a soup's id, but is none.
    pub fn lookup(text: &str) -> Result<Option<Self>, Error> {
        lookup::lookup(text)
    }

    /// The object of B3/S23 that a census calls by this name, such as `ship-tie` or `Kok's galaxy`.
    /// Letter case, spaces, hyphens, underscores and apostrophes do not matter.
    pub fn from_object_name(name: &str) -> Option<Self> {
        names::object_named(name)
    }

    /// The soup with an id such as `soup:C1:shared0`, on the plane and under Life. After the
    /// [`Symmetry`](crate::Symmetry) comes Catagolue's id, which is a search's seed followed by the soup's number.
    ///
    /// ```
    /// let soup = life::Pattern::from_soup_id("soup:D8_4:shared0")?;
    /// assert_eq!(soup.bounding_box().map(|bounds| bounds.cols), Some(32));
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Argument`] if the text has another form, and [`Error::Symmetry`].
    pub fn from_soup_id(id: &str) -> Result<Self, Error> {
        search::soup_from_id(id)
    }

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
    /// over 2^30; [`Error::MemoryLimit`] beyond
    /// [`Plane::DEFAULT_MEMORY_LIMIT`](crate::Plane::DEFAULT_MEMORY_LIMIT); and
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
        find::in_pattern(self, needle, options, &mut keep_going)
    }
}
