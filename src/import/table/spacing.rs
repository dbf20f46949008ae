//! Indentation, which may or may not be dead cells.

use crate::base::error::Error;
use crate::base::error::FileErrorKind::Syntax;
use crate::import::Reader;
use crate::pattern::text::{is_blank, trim, trim_start};

/// What a picture's indentation stands for, which only the whole picture can tell.
pub struct Spacing {
    /// Whether the picture has the mark of a dead cell. If not, its dead cells can only be spaces.
    dotted: bool,
    /// Whether all rows have as many cells, so that none can be meant to start further in.
    rectangular: bool,
    /// The indentation that all rows share.
    margin: usize,
    /// The deepest indentation before a dead cell's mark, which is certainly no dead cell.
    dot_margin: usize,
}

impl Spacing {
    pub fn of<'a>(lines: impl Iterator<Item = &'a str>, dot: Option<char>) -> Self {
        let mut spacing = Self { dotted: false, rectangular: true, margin: !0, dot_margin: 0 };
        let mut first_width = None;
        for line in lines.filter(|line| !trim(line).is_empty()) {
            let row = trim(line);
            let width = row.chars().count();
            spacing.dotted |= dot.is_some_and(|dot| row.contains(dot));
            spacing.rectangular &= width == *first_width.get_or_insert(width);
            spacing.margin = spacing.margin.min(indentation(line));
            if row.chars().next() == dot {
                spacing.dot_margin = spacing.dot_margin.max(indentation(line));
            }
        }
        spacing
    }
}

fn indentation(line: &str) -> usize {
    line.chars().take_while(|&c| is_blank(c)).count()
}

impl<'a> Reader<'a> {
    pub(in crate::import) fn without_margin(
        &self,
        line: &'a str,
        spacing: &Spacing,
    ) -> Result<&'a str, Error> {
        let line = line.trim_end_matches(is_blank);
        if !spacing.dotted {
            let mut chars = line.chars();
            chars.by_ref().take(spacing.margin).for_each(drop);
            return Ok(chars.as_str());
        }
        if !spacing.rectangular && indentation(line) > spacing.margin.max(spacing.dot_margin) {
            return Err(self.doubtful_space(line));
        }
        Ok(trim_start(line))
    }

    pub(super) fn doubtful_space(&self, at: &str) -> Error {
        let cause = "this white space may or may not be a dead cell: remove it, or write . instead";
        self.error(Syntax, at, cause)
    }
}
