//! What an analysis needs to know about a rule: its symmetries, and the table that the listed cells
//! follow in each generation.

use crate::base::geometry::Point;
use crate::model::rule::Rule;

/// A rotation or reflection of the grid, given by where it takes (1, 0) and where it takes (0, 1).
#[derive(Clone, Copy)]
pub(super) struct Isometry(Point, Point);

impl Isometry {
    pub fn apply(self, (x, y): Point) -> Point {
        (x * self.0.0 + y * self.1.0, x * self.0.1 + y * self.1.1)
    }
}

/// The cells that share a side with (0, 0), clockwise. Hexagons are drawn as sheared squares.
const SQUARE_SIDES: &[Point] = &[(1, 0), (0, 1), (-1, 0), (0, -1)];
const HEXAGON_SIDES: &[Point] = &[(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];

/// The 8 rotations and reflections of a square, or the 12 of a hexagon. Each takes east to some
/// side, and south to the side that lies as far from it as before, clockwise or anticlockwise.
pub(super) fn isometries(is_hexagonal: bool) -> impl Iterator<Item = Isometry> {
    let (sides, east_to_south) = if is_hexagonal { (HEXAGON_SIDES, 2) } else { (SQUARE_SIDES, 1) };
    (0..sides.len()).flat_map(move |east| {
        [east + east_to_south, east + sides.len() - east_to_south]
            .map(|south| Isometry(sides[east], sides[south % sides.len()]))
    })
}

/// A rule as it acts on the listed cells from some generation on. *Time* counts from that
/// generation.
///
/// Under B0 the listed cells are those that differ from the background. Without S8 the background
/// blinks, so the cells follow two tables in turn, and every period is even.
#[derive(Clone, Copy)]
pub(super) struct EffectiveRule {
    rule: Rule,
    /// The tables for a step from an even generation and from an odd one.
    tables: [Rule; 2],
    /// Whether time 0 is an odd generation.
    starts_odd: bool,
    is_hexagonal: bool,
    /// A bit for each of the [`isometries`] that leaves the rule unchanged.
    symmetries: u16,
}

impl EffectiveRule {
    pub fn new(rule: Rule, generation: u64) -> Self {
        let is_hexagonal = !rule.is_totalistic() && rule.is_hexagonal();
        let keeps_rule =
            |isometry: Isometry| rule.is_unchanged_by(is_hexagonal, |cell| isometry.apply(cell));
        let symmetries =
            (0..).zip(isometries(is_hexagonal)).filter(|&(_, isometry)| keeps_rule(isometry));
        Self {
            rule,
            tables: rule.against_background(),
            starts_odd: generation % 2 == 1,
            is_hexagonal,
            symmetries: symmetries.map(|(index, _)| 1 << index).sum(),
        }
    }

    /// The rule as the user gave it.
    pub fn original(&self) -> Rule {
        self.rule
    }

    /// The same rule, with time counted from what is now `time`.
    pub fn after(self, time: u64) -> Self {
        Self { starts_odd: self.is_odd_at(time), ..self }
    }

    /// Whether the generation at `time` has an odd number.
    pub fn is_odd_at(&self, time: u64) -> bool {
        self.starts_odd != (time % 2 == 1)
    }

    /// The table for the step from `time`. It never has B0.
    pub fn table_at(&self, time: u64) -> &Rule {
        &self.tables[usize::from(self.is_odd_at(time))]
    }

    /// 2 if the background blinks, and otherwise 1. The period of every object is a multiple of it.
    pub fn background_period(&self) -> u64 {
        if self.rule.alternates() { 2 } else { 1 }
    }

    /// Whether the rule ignores the north-east and south-west neighbours.
    pub fn is_hexagonal(&self) -> bool {
        self.is_hexagonal
    }

    /// The rotations and reflections that leave the rule unchanged.
    pub fn symmetries(&self) -> impl Iterator<Item = Isometry> + use<> {
        let chosen = self.symmetries;
        (0..)
            .zip(isometries(self.is_hexagonal))
            .filter(move |(i, _)| chosen >> i & 1 == 1)
            .map(|it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_family_has_its_symmetries() {
        let rules = [("Life", 8), ("tlife", 8), ("B13/S012V", 8), ("B2/S34H", 12), ("B0/S3H", 12)];
        for (text, count) in rules.into_iter().chain([("W90", 2), ("W110", 1)]) {
            assert_eq!(
                EffectiveRule::new(text.parse().unwrap(), 0).symmetries().count(),
                count,
                "{text}"
            );
        }
    }
}
