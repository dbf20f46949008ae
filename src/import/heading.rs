//! The numbers above a table or a list: its size, and perhaps a count of cells or generations.

use core::fmt;

use super::fields;
use crate::pattern::text::{self, is_blank};

const MAX_NUMBERS: usize = 4;

const WIDTH_LABELS: [&str; 6] = ["cols", "columns", "col", "width", "w", "x"];
const HEIGHT_LABELS: [&str; 5] = ["rows", "row", "lines", "height", "h"];
const SIZE_LABELS: [&str; 8] = ["size", "grid", "board", "dimensions", "by", "n", "m", "y"];

#[derive(Clone, Copy, Default)]
pub struct Heading<'a> {
    /// Where it starts in the file.
    pub at: &'a str,
    numbers: [u64; MAX_NUMBERS],
    len: usize,
    /// Whether the width comes first, if a label or the form `6x5` says.
    is_width_first: Option<bool>,
}

impl<'a> Heading<'a> {
    /// A size whose order is known.
    pub fn of_size(at: &'a str, (cols, rows): (u64, u64)) -> Self {
        Self { at, numbers: [cols, rows, 0, 0], len: 2, is_width_first: Some(true) }
    }

    /// Adds a line such as `20`, `20 30`, `20x30` or `rows=20, cols=30`.
    pub fn with_line(mut self, line: &'a str) -> Option<Self> {
        let len_before = self.len;
        let is_gap = |c| is_blank(c) || ",;:=\"[]".contains(c);
        let mut rest = line.trim_start_matches(is_gap);
        // Brackets hold a size in JSON, but on a line of text they hold a cell or a row.
        if line.starts_with('[') || fields::are_ones(line) {
            return None;
        }
        while !rest.is_empty() {
            let (digits, after_digits) = text::split_while(rest, |c| c.is_ascii_digit());
            let (label, after_label) = text::split_while(rest, |c| c.is_alphabetic() || c == '×');
            if digits.is_empty() {
                self.take_label(label)?;
                rest = after_label;
            } else if digits.len() > 1 && digits.starts_with('0') {
                // These digits are a row of cells.
                return None;
            } else {
                *self.numbers.get_mut(self.len)? = digits.parse().ok()?;
                (self.len, rest) = (self.len + 1, after_digits);
            }
            rest = rest.trim_start_matches(is_gap);
        }
        self.at = if len_before == 0 { line } else { self.at };
        (self.len > len_before).then_some(self)
    }

    /// The first label of a side tells the order, whether it stands before its number or behind.
    fn take_label(&mut self, label: &str) -> Option<()> {
        let is_in = |labels: &[&str]| labels.iter().any(|it| it.eq_ignore_ascii_case(label));
        let is_width = label == "×" || is_in(&WIDTH_LABELS);
        if is_width || is_in(&HEIGHT_LABELS) {
            self.is_width_first.get_or_insert(is_width);
            return Some(());
        }
        is_in(&SIZE_LABELS).then_some(())
    }

    pub fn numbers(&self) -> &[u64] {
        &self.numbers[..self.len]
    }

    /// Whether it is more than cells of 0 and 1, and has no side of 0.
    pub fn is_plausible(&self) -> bool {
        let sides = &self.numbers[..self.len.min(2)];
        sides.iter().any(|&side| side > 1) && !sides.contains(&0)
    }

    /// The columns and rows that it may state, the likelier first: its first two numbers, or its
    /// one number twice.
    pub fn sizes(
        &self,
        is_width_likely_first: bool,
    ) -> impl Iterator<Item = (u64, u64)> + Clone + use<> {
        let (first, second) = (self.numbers[0], self.numbers[self.len.clamp(1, 2) - 1]);
        let mut sizes = [(first, second), (second, first)];
        if !self.is_width_first.unwrap_or(is_width_likely_first) {
            sizes.reverse();
        }
        let is_valid =
            |&(cols, rows): &(u64, u64)| cols.min(rows) > 0 && cols.max(rows) <= i64::MAX as u64;
        sizes.into_iter().filter(is_valid)
    }
}

impl fmt::Display for Heading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numbers[0])?;
        self.numbers().iter().skip(1).try_for_each(|number| write!(f, ", {number}"))
    }
}
