//! The methods of [`Pattern`] that this layer provides.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::write::{self, SaveWarning, losses};
use super::{Format, apgcode};
use crate::base::error::Error;
use crate::pattern::Pattern;

impl Pattern {
    /// The cells that the code of a still life, an oscillator or a spaceship spells, around the
    /// origin and named by the code. A code does not state its rule, so the rule is Life.
    ///
    /// ```
    /// assert_eq!(life::Pattern::from_apgcode("xq4_153")?.population(), 5);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Apgcode`] for any other text, and for a still life whose prefix misstates its
    /// population. [`Error::TooManyCells`] beyond 2^24 cells.
    pub fn from_apgcode(apgcode: &str) -> Result<Self, Error> {
        apgcode::decode(apgcode)
    }

    /// The pattern as a file. [`dropped_by`](Self::dropped_by) tells what the format cannot hold.
    ///
    /// A file that would be too large to read back is an error, and so is one whose losses would
    /// change what the cells mean.
    ///
    /// # Errors
    /// [`Error::File`] and [`Error::OutOfMemory`].
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        write::write(self, format, None)
    }

    /// All that a user should hear after saving this pattern in `format`.
    ///
    /// ```
    /// let glider = life::Pattern::builtin("glider").unwrap();
    /// let warnings = glider.save_warnings(life::Format::Csv);
    /// assert_eq!(warnings[0].to_string(), "saving as csv drops: name");
    /// ```
    pub fn save_warnings(&self, format: Format) -> Vec<SaveWarning> {
        losses::save_warnings(self, format)
    }

    /// What this pattern has and `format` cannot hold: some of `"name"`, `"author"`,
    /// `"comments"`, `"rule"`, `"grid"`, `"position"` and `"generation"`; and `"marks"` if it was
    /// read under a `History` or `Super` rule, of whose states only alive and dead are kept.
    pub fn dropped_by(&self, format: Format) -> Vec<&'static str> {
        losses::dropped_by(self, format)
    }

    /// How Golly will misread a file of this pattern in `format`: the texts of the
    /// [`save_warnings`](Self::save_warnings), without the one about what is dropped.
    pub fn warnings_for(&self, format: Format) -> Vec<String> {
        losses::misreadings_by_golly(self, format).map(|it| it.to_string()).collect()
    }
}
