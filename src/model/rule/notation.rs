//! The ways to write a rule down, and what each of them means.

use super::hensel::{self, Classes};
use super::{CENTRE, Form, Rule};

/// The neighbours that matter.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Moore,
    /// All but the north-east and the south-west.
    Hexagonal,
    VonNeumann,
}

impl Reach {
    pub const ALL: [Self; 3] = [Self::VonNeumann, Self::Hexagonal, Self::Moore];

    /// The bit of each cell that matters, as the index of a `MAP` has them from its high bit down.
    ///
    /// Golly has two orders for hexagons. This is that of QuickLife and HashLife, which run its
    /// two-state rules.
    pub const fn bits(self) -> &'static [u8] {
        match self {
            Self::Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
            Self::Hexagonal => &[1, 0, 5, 4, 3, 8, 7],
            Self::VonNeumann => &[7, 5, 4, 3, 1],
        }
    }

    /// The same cells, as a neighbourhood.
    pub const fn cells(self) -> u16 {
        match self {
            Self::Moore => 0b111_111_111,
            Self::Hexagonal => 0b110_111_011,
            Self::VonNeumann => 0b010_111_010,
        }
    }

    pub const fn count(self, cells: u16) -> u8 {
        super::count(cells & self.cells())
    }

    /// The characters of base64 in a `MAP`.
    pub const fn map_len(self) -> usize {
        (1_usize << self.bits().len()).div_ceil(6)
    }

    /// Where a `MAP` has the outcome of a neighbourhood.
    pub fn index_of(self, cells: u16) -> usize {
        self.bits().iter().fold(0, |index, bit| index << 1 | usize::from(cells >> bit & 1))
    }

    /// Undoes [`index_of`](Self::index_of), with the cells that do not matter dead.
    pub fn cells_at(self, index: usize) -> u16 {
        let bits = self.bits().iter().rev().enumerate();
        bits.map(|(place, bit)| u16::from(index >> place & 1 == 1) << bit).sum()
    }
}

/// The simplest way to write a rule. Pairs are for birth and survival.
pub(super) enum Notation {
    Counts([u16; 2], Reach),
    Hensel([Classes; 2]),
    Wolfram(u8),
    Map(Reach),
}

impl Notation {
    pub fn of(rule: &Rule) -> Self {
        if let Form::Totalistic { birth, survival } = *rule.form() {
            return Self::Counts([birth, survival], Reach::Moore);
        }
        let is = |outcome: &dyn Fn(u16) -> bool| (0..512).all(|it| outcome(it) == rule.outcome(it));
        let within = |reach: &Reach| is(&|cells| rule.outcome(cells & reach.cells()));
        let reach = Reach::ALL.into_iter().find(within).unwrap_or(Reach::Moore);

        let mut counts = [0; 2];
        for cells in (0..512).filter(|&cells| rule.outcome(cells)) {
            counts[usize::from(cells & CENTRE != 0)] |= 1 << reach.count(cells);
        }
        let number = (0..8).map(|above| u8::from(rule.outcome(above << 6)) << above).sum();
        if is(&|cells| by_counts(counts, reach, cells)) {
            Self::Counts(counts, reach)
        } else if let Some(classes) = hensel::classes_in(|cells| rule.outcome(cells)) {
            Self::Hensel(classes)
        } else if number % 2 == 0 && is(&|cells| by_wolfram(number, cells)) {
            Self::Wolfram(number)
        } else {
            Self::Map(reach)
        }
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self, Self::Counts(_, Reach::Hexagonal) | Self::Map(Reach::Hexagonal))
    }
}

pub(super) fn by_counts(counts: [u16; 2], reach: Reach, cells: u16) -> bool {
    counts[usize::from(cells & CENTRE != 0)] >> reach.count(cells) & 1 == 1
}

/// A rule in one dimension draws its history downward, so a live cell lives for ever.
pub(super) fn by_wolfram(number: u8, cells: u16) -> bool {
    cells & CENTRE != 0 || number >> (cells >> 6 & 7) & 1 == 1
}
