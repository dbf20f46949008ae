//! What saving in a format loses, and where Golly will misread the file.

use alloc::vec::Vec;
use core::fmt;

use super::{matrix, meaning_depends_on_generation};
use crate::base::geometry::Rect;
use crate::format::Format::{self, Json, Life105, Life106, Macrocell, Pbm, Pgm, Plaintext, Rle};
use crate::format::output;
use crate::model::grid::{Edges, Grid};
use crate::model::rule::Rule;
use crate::pattern::{Pattern, cells};

/// Something to tell a user who saves a pattern. It displays as a message for that user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveWarning {
    /// The file lacks parts of the pattern.
    Dropped {
        /// The format that cannot hold them.
        format: Format,
        /// What [`Pattern::dropped_by`] gives, which is not empty.
        parts: Vec<&'static str>,
    },
    /// A cell lies so far out that Golly will put it elsewhere.
    PositionBeyond32Bits,
    /// Golly will run the file differently, since it has a B0 rule and dead edges.
    OutsideComesAlive,
    /// Golly cannot open the file, since it is macrocell under a B0 rule whose background blinks.
    BlinkingMacrocell,
}

impl fmt::Display for SaveWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dropped { format, parts } => {
                write!(f, "saving as {format} drops: {}", parts.join(", "))
            }
            Self::PositionBeyond32Bits => f.write_str(
                "a position is beyond 32 bits, which Golly wraps when it reads this format: for \
                 Golly, save as macrocell (.mc)",
            ),
            Self::OutsideComesAlive => f.write_str(
                "under a B0 rule the cells beyond dead edges come alive in Golly, and stay dead \
                 here: the two give different results",
            ),
            Self::BlinkingMacrocell => f.write_str(
                "Golly cannot open a macrocell file under a B0 rule whose background blinks: for \
                 Golly, save as RLE (.rle)",
            ),
        }
    }
}

pub fn save_warnings(pattern: &Pattern, format: Format) -> Vec<SaveWarning> {
    let parts = dropped_by(pattern, format);
    let dropped = (!parts.is_empty()).then_some(SaveWarning::Dropped { format, parts });
    dropped.into_iter().chain(misreadings_by_golly(pattern, format)).collect()
}

pub fn dropped_by(pattern: &Pattern, format: Format) -> Vec<&'static str> {
    let drawn =
        if format == Plaintext { output::drawn_box(pattern) } else { matrix::drawn_box(pattern) };
    let is_placed = pattern.population() > 0 && drawn != cells::centred(drawn.cols, drawn.rows);
    let keeps_all = matches!(format, Rle | Macrocell | Pbm)
        || (format == Pgm && meaning_depends_on_generation(pattern));
    let has_notes = matches!(format, Plaintext | Life105)
        || (format == Json && matrix::is_json_object(pattern));
    let parts = [
        ("name", pattern.name().is_some() && !has_notes),
        ("author", pattern.author().is_some() && !has_notes),
        ("comments", !pattern.comments.is_empty() && !has_notes),
        ("rule", pattern.rule != Rule::LIFE && !has_notes),
        ("grid", pattern.grid != Grid::Plane && !has_notes),
        ("position", is_placed && !matches!(format, Life105 | Life106)),
        ("generation", pattern.generation != 0 && !has_notes),
    ];
    let dropped = parts.iter().filter(|&&(_, is_lost)| is_lost && !keeps_all);
    dropped.map(|&(part, _)| part).chain(pattern.had_marks.then_some("marks")).collect()
}

pub fn misreadings_by_golly(
    pattern: &Pattern,
    format: Format,
) -> impl Iterator<Item = SaveWarning> + use<> {
    let in_32_bits =
        Rect::spanning((i32::MIN.into(), i32::MIN.into()), (i32::MAX.into(), i32::MAX.into()));
    let is_far_out = pattern.cells.bounding_box().is_some_and(|it| !in_32_bits.covers(it));
    let has_dead_edges = matches!(pattern.grid, Grid::Bounded { edges: Edges::Dead, .. });
    let [even, odd] = [0, 1].map(|generation| pattern.rule.background(generation));
    let warnings = [
        (SaveWarning::PositionBeyond32Bits, is_far_out, &[Rle, Life105, Life106][..]),
        (SaveWarning::OutsideComesAlive, odd && has_dead_edges, &[Rle, Macrocell]),
        (SaveWarning::BlinkingMacrocell, odd != even, &[Macrocell]),
    ];
    warnings.into_iter().filter_map(move |(warning, applies, formats)| {
        (applies && formats.contains(&format)).then_some(warning)
    })
}
