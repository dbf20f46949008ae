//! What saving in a format loses, and where a reader of the file will stumble.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::matrix;
use crate::base::geometry::Rect;
use crate::format::Format;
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

impl Pattern {
    /// All that a user should hear after saving this pattern in `format`.
    ///
    /// ```
    /// let glider = life::Pattern::builtin("glider")?;
    /// let warnings = glider.save_warnings(life::Format::Csv);
    /// assert_eq!(warnings[0].to_string(), "saving as csv drops: name");
    /// # Ok::<(), life::Error>(())
    /// ```
    pub fn save_warnings(&self, format: Format) -> Vec<SaveWarning> {
        let parts = self.dropped_by(format);
        let dropped = (!parts.is_empty()).then_some(SaveWarning::Dropped { format, parts });
        dropped.into_iter().chain(self.misreadings_by_golly(format)).collect()
    }

    /// What this pattern has and `format` cannot hold: some of `"name"`, `"author"`,
    /// `"comments"`, `"rule"`, `"grid"`, `"position"` and `"generation"`; and `"marks"` if it was
    /// read under a `History` or `Super` rule, of whose states only alive and dead are kept.
    pub fn dropped_by(&self, format: Format) -> Vec<&'static str> {
        use Format::{Life105, Life106, Macrocell, Pbm, Plaintext, Rle};
        let drawn =
            if format == Plaintext { super::drawn_box(self) } else { matrix::drawn_box(self) };
        let is_placed = self.population() > 0 && drawn != cells::centred(drawn.cols, drawn.rows);
        // RLE, macrocell and PBM keep everything.
        let parts: [(_, _, &[Format]); _] = [
            ("name", self.name().is_some(), &[Plaintext, Life105]),
            ("author", self.author().is_some(), &[Plaintext, Life105]),
            ("comments", !self.comments.is_empty(), &[Plaintext, Life105]),
            ("rule", self.rule != Rule::LIFE, &[Life105]),
            ("grid", self.grid != Grid::Plane, &[]),
            ("position", is_placed, &[Life105, Life106]),
            ("generation", self.generation != 0, &[]),
        ];
        let keeps_all = matches!(format, Rle | Macrocell | Pbm);
        let dropped = parts
            .iter()
            .filter(|(_, has, kept_in)| *has && !keeps_all && !kept_in.contains(&format));
        dropped.map(|&(part, ..)| part).chain(self.had_marks.then_some("marks")).collect()
    }

    /// How a file of this pattern in `format` will be misread, by Golly or without an option, as
    /// messages fit for an end user.
    pub fn warnings_for(&self, format: Format) -> Vec<String> {
        let is_for_golly = matches!(format, Format::Rle | Format::Macrocell);
        let mut warnings: Vec<_> =
            self.b0_warnings().filter(|_| is_for_golly).map(String::from).collect();
        if matches!(format, Format::Matrix | Format::Csv) && matrix::drawn_box(self).cols == 2 {
            warnings.push(format!(
                "a matrix two cells wide looks like a list of coordinates: to read it back, give \
                 the option input-format as {format}"
            ));
        }
        let in_32_bits =
            Rect::spanning((i32::MIN.into(), i32::MIN.into()), (i32::MAX.into(), i32::MAX.into()));
        let has_positions = matches!(format, Format::Rle | Format::Life105 | Format::Life106);
        if has_positions && self.cells.bounding_box().is_some_and(|it| !in_32_bits.covers(it)) {
            warnings.push(format!(
                "a position is beyond 32 bits, which Golly wraps when it reads {format}: for Golly, \
                 save as macrocell (.mc)"
            ));
        }
        warnings
    }

    fn misreadings_by_golly(&self, format: Format) -> impl Iterator<Item = SaveWarning> {
        use Format::{Life105, Life106, Macrocell, Rle};
        let in_32_bits =
            Rect::spanning((i32::MIN.into(), i32::MIN.into()), (i32::MAX.into(), i32::MAX.into()));
        let is_far_out = self.cells.bounding_box().is_some_and(|it| !in_32_bits.covers(it));
        let has_dead_edges = matches!(self.grid, Grid::Bounded { edges: Edges::Dead, .. });
        let [even, odd] = [0, 1].map(|generation| self.rule.background(generation));
        let warnings = [
            (SaveWarning::PositionBeyond32Bits, is_far_out, &[Rle, Life105, Life106][..]),
            (SaveWarning::OutsideComesAlive, odd && has_dead_edges, &[Rle, Macrocell]),
            (SaveWarning::BlinkingMacrocell, odd != even, &[Macrocell]),
        ];
        warnings.into_iter().filter_map(move |(warning, applies, formats)| {
            (applies && formats.contains(&format)).then_some(warning)
        })
    }
}
