//! The numbers above a table or a list: its size, and perhaps a count of cells or generations.

use core::{fmt, iter};

use crate::pattern::text::{self, split_line, trim};

const MAX_NUMBERS: usize = 4;

#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub first_line: &'a str,
    /// The text below it.
    pub rest: &'a str,
    numbers: [u64; MAX_NUMBERS],
    len: usize,
}

impl<'a> Heading<'a> {
    /// Each way to take the first lines of `text` for a heading, the shortest first.
    pub fn candidates(text: &'a str) -> impl Iterator<Item = Self> {
        let first_line = text::filled_lines(text).next().unwrap_or(text);
        let empty = Self { first_line, rest: text, numbers: [0; _], len: 0 };
        iter::successors(empty.with_next_line(), |heading| heading.with_next_line())
    }

    /// Reads such lines as `20`, `20 30`, `20x30` and `rows=20, cols=30`.
    fn with_next_line(mut self) -> Option<Self> {
        let line = text::filled_lines(self.rest).find(|line| !line.starts_with(['#', '!']))?;
        self.rest = split_line(text::split_at_part(self.rest, line).1).1;
        let is_gap = |c: char| c.is_alphabetic() || text::is_blank(c) || ",;:=×\"".contains(c);
        let len_before = self.len;
        for word in trim(line).split(is_gap).filter(|word| !word.is_empty()) {
            // No side is 0, and digits behind a 0 are a row of cells.
            if word.starts_with('0') && (self.len < 2 || word.len() > 1) {
                return None;
            }
            *self.numbers.get_mut(self.len)? = word.parse().ok()?;
            self.len += 1;
        }
        (self.len > len_before).then_some(self)
    }

    pub fn numbers(&self) -> &[u64] {
        &self.numbers[..self.len]
    }

    /// Whether it is more than cells of 0 and 1.
    pub fn is_plausible(&self) -> bool {
        self.numbers().iter().any(|&number| number > 1)
    }

    /// The sizes that it may state: the first two numbers in either order, or one number twice.
    pub fn sizes(&self) -> [(u64, u64); 2] {
        let (first, second) = (self.numbers[0], self.numbers[self.len.min(2) - 1]);
        [(first, second), (second, first)]
    }
}

impl fmt::Display for Heading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numbers[0])?;
        self.numbers()[1..].iter().try_for_each(|number| write!(f, ", {number}"))
    }
}
