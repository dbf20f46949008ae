//! What saving in a format loses, and where a reader of the file will stumble.

use alloc::{format, string::String, vec::Vec};

use super::matrix;
use crate::base::geometry::Rect;
use crate::format::Format;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::{Pattern, cells};

impl Pattern {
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
}
