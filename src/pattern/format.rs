//! The formats and their names.

use core::{fmt, str::FromStr};

use crate::error::{Error, Excerpt};

/// A format to write a pattern in. Reading tells the format by content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding (`.rle`), which keeps everything.
    #[default]
    Rle,
    /// A picture of `.` and `O` (`.cells`).
    Plaintext,
    /// Placed blocks of `.` and `*` (`.lif`, `.life`).
    Life105,
    /// A list of coordinates.
    Life106,
    /// Golly's quadtree (`.mc`), which keeps everything and suits huge patterns.
    Macrocell,
}

/// The root of a macrocell file is centred this many rows below the origin.
pub(super) const MACROCELL_DY: i64 = 1;

/// Each format's name, then its other spellings, in lower case and without punctuation.
const NAMES: [(Format, &[&str]); 5] = [
    (Format::Rle, &["rle"]),
    (Format::Plaintext, &["plaintext", "cells"]),
    (Format::Life105, &["life105", "lif", "life"]),
    (Format::Life106, &["life106"]),
    (Format::Macrocell, &["macrocell", "mc"]),
];

impl Format {
    /// The format that a path's extension stands for, looking through a final `.gz`.
    #[cfg(feature = "files")]
    pub fn from_path(path: impl AsRef<std::path::Path>) -> Option<Self> {
        let mut path = path.as_ref();
        if super::file::is_gz(path) {
            path = path.file_stem()?.as_ref();
        }
        path.extension()?.to_str()?.parse().ok()
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Accepts `rle`, `plaintext`, `life105`, `life106`, `macrocell`, and the extensions.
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

/// Whether two names differ only in letter case, spaces and punctuation.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| name.bytes().filter(|c| !b" .-_".contains(c)));
    a.map(|c| c.to_ascii_lowercase()).eq(b.map(|c| c.to_ascii_lowercase()))
}
