//! The answers that a caller can give where a file leaves a question open.

use alloc::string::String;
use core::str::FromStr;

use crate::base::error::Error;
use crate::base::fallible::concat;
use crate::engine::plane::Plane;
use crate::format::Format;

/// How to read a file that has more than one reading. What is left at `None` follows from the file.
/// Where the file does not settle it, the error has the [alternatives](crate::FileError::alternatives).
///
/// ```
/// use life::{Format, Pattern, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// assert!(Pattern::from_bytes_with(b"1 1\n0 1", &options).is_err());
/// options.format = Some(Format::Matrix);
/// assert_eq!(Pattern::from_bytes_with(b"1 1\n0 1", &options)?.population(), 3);
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The file's format. [`Format::Matrix`] and [`Format::Life106`] also say whether JSON holds a
    /// matrix or coordinates.
    pub format: Option<Format>,
    /// What a live cell looks like; all else is dead. In a table it is a mark, such as `#` or `2`,
    /// and in a list a word of the column of states.
    /// In an image it is a [`Colour`](crate::Colour), a sample's value, `dark` or `light`.
    pub alive: Option<String>,
    /// Where the file's coordinates lie on a bounded grid that it does not name itself.
    pub origin: Option<Origin>,
    /// Whether the numbers at the top of a table or of a list of coordinates are its size.
    pub size_line: Option<bool>,
    /// Whether the pairs of a list are row and column, rather than x and y. Names of columns win.
    pub row_first: Option<bool>,
    /// Whether the file holds Golly's states under B0 though it does not show that: see
    /// [`Pattern::convert_b0`](crate::Pattern::convert_b0).
    pub from_golly: bool,
    /// The bytes that the cells of a PBM, a PGM or a .npy file may take, at a bit each. A binary one
    /// is read as a stream, so nothing else limits it. At first this is 2 GiB.
    pub memory_limit: usize,
}

/// Where a file's coordinates lie on a bounded grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The file's (0, 0) is the middle of the grid, as in Golly. A picture is centred.
    Middle,
    /// This cell of the file is the grid's top left, and (0, 0) of the plane: (1, 1) for a list
    /// that counts from 1. A picture's cells count from 0 at its own top left.
    TopLeft(i64, i64),
}

impl ReadOptions {
    /// Sets an option from text, as a configuration file or another language gives it.
    ///
    /// | Name | Values |
    /// | --- | --- |
    /// | `input-format` | A [`Format`]'s name, or `coordinates` |
    /// | `alive` | A mark, a colour, `dark` or `light` |
    /// | `origin` | `middle`, `top-left` or `X,Y` |
    /// | `size-line`, `row-first`, `from-golly` | `yes` or `no` |
    ///
    /// An empty value leaves the question to the file again.
    ///
    /// # Errors
    /// [`Error::Format`] or [`Error::Argument`] for any other name or value.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let value = Some(value).filter(|value| !value.is_empty());
        let yes_or_no = |value| match value {
            "yes" => Ok(true),
            "no" => Ok(false),
            _ => Err(Error::Argument("size-line, row-first and from-golly are yes or no")),
        };
        match name {
            "input-format" => self.format = value.map(str::parse).transpose()?,
            "alive" => self.alive = value.map(|value| concat(&[value])).transpose()?,
            "origin" => self.origin = value.map(str::parse).transpose()?,
            "size-line" => self.size_line = value.map(yes_or_no).transpose()?,
            "row-first" => self.row_first = value.map(yes_or_no).transpose()?,
            "from-golly" => self.from_golly = value.map_or(Ok(false), yes_or_no)?,
            _ => {
                let known = "the options for reading are input-format, alive, origin, size-line, \
                             row-first and from-golly";
                return Err(Error::Argument(known));
            }
        }
        Ok(())
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            alive: None,
            origin: None,
            size_line: None,
            row_first: None,
            from_golly: false,
            memory_limit: Plane::DEFAULT_MEMORY_LIMIT,
        }
    }
}

impl FromStr for Origin {
    type Err = Error;

    /// Accepts `middle`, `top-left`, or the `X,Y` of the cell that is the top left.
    fn from_str(text: &str) -> Result<Self, Error> {
        let pair = || {
            let (x, y) = text.split_once(',')?;
            Some(Self::TopLeft(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        match text {
            "middle" | "centre" | "center" => Ok(Self::Middle),
            "top-left" => Ok(Self::TopLeft(0, 0)),
            _ => pair().ok_or(Error::Argument("an origin is middle, top-left or X,Y")),
        }
    }
}
