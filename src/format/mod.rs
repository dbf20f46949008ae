//! The formats and their names.

pub mod apgcode;
pub mod image;
mod methods;
mod output;
pub mod text;
pub mod write;

use core::{fmt, str::FromStr};

use crate::base::error::{Error, Excerpt};
use crate::pattern::text::same_name;

/// A file format. Reading tells it by content, unless [`ReadOptions`](crate::ReadOptions) name one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding (`.rle`), which keeps everything.
    #[default]
    Rle,
    /// A picture of `.` and `O` (`.cells`), which keeps all but a position on the plane.
    Plaintext,
    /// Placed blocks of `.` and `*` (`.lif`, `.life`), which keep everything.
    Life105,
    /// A list of coordinates.
    Life106,
    /// Golly's quadtree (`.mc`), which keeps everything and suits huge patterns.
    Macrocell,
    /// Rows of 0 and 1 with spaces between (`.txt`). For reading, any table of two marks.
    Matrix,
    /// Rows of 0 and 1 with commas between (`.csv`).
    Csv,
    /// An array of rows of 0 and 1 (`.json`), inside an object if there is a rule, a grid or a
    /// generation to state. Reading it needs the `json` feature.
    Json,
    /// A binary PBM image (`.pbm`), which keeps everything and holds a board of any size.
    Pbm,
    /// A binary PGM image of 0 and 255 (`.pgm`).
    Pgm,
    /// NumPy's array of `uint8` 0 and 1 (`.npy`).
    Npy,
    /// A PNG image, which is only read, with the `png` feature.
    Png,
    /// A PPM image, which is only read.
    Ppm,
}

/// The root of a macrocell file is centred this many rows below the origin.
pub(super) const MACROCELL_DY: i64 = 1;

/// Each format's name, then its other spellings, in lower case and without punctuation.
const NAMES: [(Format, &[&str]); 13] = [
    (Format::Rle, &["rle"]),
    (Format::Plaintext, &["plaintext", "cells"]),
    (Format::Life105, &["life105", "lif", "life"]),
    (Format::Life106, &["life106", "coordinates"]),
    (Format::Macrocell, &["macrocell", "mc"]),
    (Format::Matrix, &["matrix", "txt", "table"]),
    (Format::Csv, &["csv"]),
    (Format::Json, &["json"]),
    (Format::Pbm, &["pbm"]),
    (Format::Pgm, &["pgm"]),
    (Format::Npy, &["npy"]),
    (Format::Png, &["png"]),
    (Format::Ppm, &["ppm"]),
];

impl Format {
    /// The format to write that a path's extension stands for, looking through a final `.gz`.
    #[cfg(feature = "files")]
    pub fn from_path(path: impl AsRef<std::path::Path>) -> Option<Self> {
        let mut path = path.as_ref();
        if crate::base::save::is_gz(path) {
            path = path.file_stem()?.as_ref();
        }
        path.extension()?.to_str()?.parse().ok().filter(|it| !matches!(it, Self::Png | Self::Ppm))
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Accepts the names that `Display` gives, the extensions, and `coordinates` for Life 1.06.
    fn from_str(text: &str) -> Result<Self, Error> {
        let found = NAMES.iter().find(|(_, names)| names.iter().any(|name| same_name(name, text)));
        found.map(|&(format, _)| format).ok_or_else(|| Error::Format(Excerpt::new(text.as_bytes())))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1[0])
    }
}
