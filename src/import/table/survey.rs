//! A first pass over a table: how its cells are separated, which marks it has, and its size.

use super::literal;
use super::mark::{Mark, Separator};
use crate::pattern::text::{self, trim};

/// How many marks a table may have if the caller names the live one.
pub const MAX_MARKS: usize = 32;

/// How many rows are searched for a separator.
const SAMPLE_ROWS: usize = 64;

/// A semicolon goes first, since a comma beside it is a decimal one.
const DELIMITERS: [char; 4] = [';', '\t', ',', '|'];

#[derive(Clone, Copy)]
pub struct Survey {
    pub separator: Separator,
    /// Each mark but the blank, with its count.
    marks: [(Mark, u64); MAX_MARKS],
    len: usize,
    /// The rows that hold a mark.
    pub rows: u64,
    /// The blanks that all those rows start with.
    pub margin: u64,
    /// Whether all those rows end with a mark in the same column.
    pub is_rectangular: bool,
    /// Whether a blank lies between two marks.
    pub has_holes: bool,
    /// Whether some rows start with more blanks than others.
    pub is_staggered: bool,
    /// Whether brackets enclose the rows. Unknown until a row starts with one.
    pub has_brackets: Option<bool>,
}

/// The text of a cell that rules out a table, and the survey up to there.
pub struct Misfit<'a> {
    pub at: &'a str,
    pub marks: [Option<Mark>; 2],
}

impl Survey {
    /// Finds the separator under which the rows have at most `max_marks` marks.
    pub fn of<'a>(
        rows: impl Iterator<Item = &'a str> + Clone,
        max_marks: usize,
    ) -> Result<Self, Misfit<'a>> {
        let sample = rows.clone().map(trim).filter(|row| !row.is_empty()).take(SAMPLE_ROWS);
        let survey = |separator| Self::with(separator, rows.clone(), max_marks);
        // Of all that fail, the separator that got furthest is most likely the right one.
        let mut furthest = None::<Misfit>;
        let mut attempt = |separator| {
            let keep = |misfit: Misfit<'a>| {
                if furthest
                    .as_ref()
                    .is_none_or(|other| other.at.as_bytes().as_ptr_range().end < misfit.at.as_ptr())
                {
                    furthest = Some(misfit);
                }
            };
            survey(separator).map_err(keep).ok()
        };
        for delimiter in DELIMITERS {
            if sample.clone().any(|row| row.contains(delimiter))
                && let Some(found) = attempt(Separator::Delimiter(delimiter))
            {
                return Ok(found);
            }
        }
        let has_words = sample.clone().any(|row| text::words(row).nth(1).is_some());
        let spaced = if has_words { attempt(Separator::WhiteSpace) } else { None };
        let is_even = |row: &str| !row.starts_with(' ') && !trim(row).contains("  ");
        let is_evenly_spaced = rows.clone().take(SAMPLE_ROWS).all(is_even);
        if let Some(found) = spaced.filter(|it| it.spaces_are_no_cells(is_evenly_spaced)) {
            return Ok(found);
        }
        let column = || survey(Separator::WhiteSpace).ok().filter(Self::has_dead_mark);
        let found = attempt(Separator::Nothing).or(spaced).or_else(column);
        found.ok_or_else(|| furthest.unwrap_or_else(|| unreachable!("an attempt has failed")))
    }

    pub fn with<'a>(
        separator: Separator,
        rows: impl Iterator<Item = &'a str> + Clone,
        max_marks: usize,
    ) -> Result<Self, Misfit<'a>> {
        let mut survey = Self {
            separator,
            marks: [(Mark::Blank, 0); _],
            len: 0,
            rows: 0,
            margin: u64::MAX,
            is_rectangular: true,
            has_holes: false,
            is_staggered: false,
            has_brackets: (separator == Separator::Nothing).then_some(false),
        };
        let (mut first_width, mut first_hole) = (None, None);
        for row in rows.clone() {
            let inside = literal::without_brackets(row).filter(|_| {
                *survey.has_brackets.get_or_insert_with(|| literal::has_pairs(rows.clone()))
            });
            let row = inside.unwrap_or(row);
            let span = survey.count_row(row, max_marks, &mut first_hole);
            let Some((start, end)) = span.map_err(|at| survey.misfit(at))? else { continue };
            survey.is_staggered |= survey.rows > 0 && start != survey.margin;
            survey.is_rectangular &= end == *first_width.get_or_insert(end);
            (survey.rows, survey.margin) = (survey.rows + 1, survey.margin.min(start));
        }
        survey.has_holes = first_hole.is_some();
        // Between characters, a space would be a third mark.
        let is_strict = separator == Separator::Nothing && max_marks == 2;
        match first_hole {
            Some(at) if is_strict && survey.len > 1 && !survey.is_all_plaintext_live() => {
                Err(survey.misfit(at))
            }
            _ => Ok(survey),
        }
    }

    /// Counts a row's cells. Gives the columns of its first mark and of the cell behind its last.
    fn count_row<'a>(
        &mut self,
        row: &'a str,
        max_marks: usize,
        first_hole: &mut Option<&'a str>,
    ) -> Result<Option<(u64, u64)>, &'a str> {
        if self.count_plain_row(row) {
            return Ok(Some((0, row.len() as u64)));
        }
        let (mut x, mut start, mut end, mut blank) = (0, None, 0, None);
        self.separator.for_each_cell(row, |mark, at| {
            x += 1;
            if mark == Mark::Blank {
                blank = blank.or(start.map(|_| at));
                return true;
            }
            (start, end, *first_hole) = (start.or(Some(x - 1)), x, first_hole.or(blank));
            self.count(mark, max_marks)
        })?;
        Ok(start.map(|start| (start, end)))
    }

    /// Counts a whole row if it holds nothing but the first two marks, at a byte each. Nearly every
    /// row of a large picture does, and counting bytes is many times faster than telling marks.
    fn count_plain_row(&mut self, row: &str) -> bool {
        if self.separator != Separator::Nothing || row.is_empty() {
            return false;
        }
        let counts = [0, 1].map(|index| {
            let mark = self.marks[index].0.as_char().filter(char::is_ascii);
            mark.map_or(0, |mark| text::count_byte(row, mark as u8))
        });
        let is_plain = counts[0] + counts[1] == row.len();
        if is_plain {
            self.marks[0].1 += counts[0] as u64;
            self.marks[1].1 += counts[1] as u64;
        }
        is_plain
    }

    /// Counts a cell, unless its mark is one too many.
    #[inline]
    fn count(&mut self, mark: Mark, max_marks: usize) -> bool {
        if let Some((_, count)) = self.marks[..self.len].iter_mut().find(|(seen, _)| *seen == mark)
        {
            *count += 1;
            return true;
        }
        let is_plaintext = |mark: Mark| mark.is_plaintext_live() || mark == Mark::Symbol('.');
        let has_room = self.len < max_marks || self.marks().chain([mark]).all(is_plaintext);
        if has_room {
            self.marks[self.len] = (mark, 1);
            self.len += 1;
        }
        has_room
    }

    pub fn misfit<'a>(&self, at: &'a str) -> Misfit<'a> {
        Misfit { at, marks: [0, 1].map(|index| self.marks().nth(index)) }
    }

    pub fn counts(&self) -> &[(Mark, u64)] {
        &self.marks[..self.len]
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> + '_ {
        self.counts().iter().map(|&(mark, _)| mark)
    }

    pub fn is_all_plaintext_live(&self) -> bool {
        self.marks().all(Mark::is_plaintext_live)
    }

    /// Whether there are too few cells for a board, so that they are a blinker, a block or the like.
    pub fn is_tiny(&self) -> bool {
        self.rows == 1 || self.counts().iter().map(|&(_, count)| count).sum::<u64>() < 6
    }

    fn has_dead_mark(&self) -> bool {
        self.marks().any(|mark| mark.dead_rank().is_some())
    }

    /// For rows of words: whether the spaces only separate, as in `. O .` and `1 1 1`, or may be
    /// dead cells, as in `O O O` and `11 1`.
    fn spaces_are_no_cells(&self, is_evenly_spaced: bool) -> bool {
        let are_characters = self.marks().all(|mark| mark.as_char().is_some());
        let is_full = self.len > 1 || self.marks().eq([Mark::Number(1.0)]);
        let is_grid = self.is_rectangular || (is_evenly_spaced && self.len == 2 && !self.is_tiny());
        self.has_dead_mark() || (is_grid && are_characters && is_full)
    }
}
