//! The `serde` feature.
//!
//! A rule, a grid or a pattern is serialised as the text that a pattern file would have, so later
//! releases and other programs can read it. Simple types, such as `Rect`, derive both traits where
//! they are defined.

use alloc::string::String;

use ::serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::automaton::Automaton;
use crate::base::error::Error;
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::format::Format;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

/// Implements both traits for a type that goes to and from a string.
macro_rules! as_text {
    ($(#[$doc:meta])* $type:ty, $write:expr, $read:expr) => {
        $(#[$doc])*
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> Result<String, Error> = $write;
                serializer.serialize_str(&write(self).map_err(ser::Error::custom)?)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn(&str) -> Result<Self, Error> = $read;
                read(&String::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}

as_text!(
    /// Its canonical form, such as `"B3/S23"`.
    Rule, |rule| Ok(alloc::format!("{rule}")), str::parse
);
as_text!(
    /// Its [suffix](Grid::suffix), such as `":T80,60"`.
    Grid, |grid| Ok(alloc::format!("{}", grid.suffix())), str::parse
);
as_text!(
    /// RLE, or macrocell if it is too large for that.
    Pattern, file_text, str::parse
);
as_text!(
    /// Its [`Pattern`]. One of over 2 GiB is not read back.
    Board,
    |board| file_text(&Pattern::from_board(board)?),
    |text| text.parse::<Pattern>()?.to_board()
);
as_text!(
    /// Its [`Pattern`].
    Plane,
    |plane| file_text(&Pattern::from_plane(plane)?),
    |text| text.parse::<Pattern>()?.to_plane()
);
as_text!(
    /// Its [`Pattern`], without the history. Cells that take over 2 GiB are not read back.
    Automaton,
    |automaton| file_text(&automaton.to_pattern()?),
    |text| Automaton::from_pattern(&text.parse()?)
);

fn file_text(pattern: &Pattern) -> Result<String, Error> {
    let bytes = pattern.to_bytes(Format::Rle).or_else(|_| pattern.to_bytes(Format::Macrocell))?;
    Ok(String::from_utf8(bytes).expect("both formats are UTF-8"))
}
