//! A first pass over rows that may be a table: what separates its cells, which marks it has, how
//! large it is, and where it ends.

use core::ops::RangeInclusive;

use super::fields::{DELIMITERS, Rows, Separator, Splitter, has_boxes};
use super::heading::Heading;
use super::line::{self, Kind, classify};
use super::mark::Mark;
use super::options::ReadOptions;
use super::wide::BRICKS;
use crate::format::Format;
use crate::pattern::text::{self, after, trim};

/// How many marks a table may have if the caller names the live one.
const MAX_MARKS: usize = 32;

/// How many rows are searched for a separator.
const SAMPLE_ROWS: usize = 64;

#[derive(Default)]
pub struct Survey<'a> {
    pub separator: Separator,
    /// Each mark but the blank, with its count.
    counts: [(Mark, u64); MAX_MARKS],
    mark_count: usize,
    max_marks: usize,
    /// The rows that hold a mark, and all rows.
    pub filled_rows: u64,
    all_rows: u64,
    /// The first row that holds a mark, and the extremes of all that do.
    first: Span,
    pub extremes: Span,
    /// Whether those rows all end in one column, all start in one, and all have one width.
    pub is_rectangular: bool,
    pub is_staggered: bool,
    pub is_even: bool,
    /// The first blank between two marks.
    pub hole: Option<&'a str>,
    /// The first line below the table.
    pub end: Option<&'a str>,
    /// Whether the spaces between cells could as well be dead cells, as in `X X X`.
    pub has_doubtful_spaces: bool,
}

/// The columns of a row's first mark, of the cell behind its last mark, and of its end.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: u64,
    pub end: u64,
    len: u64,
}

/// The field that rules out a table, and the table's first two marks.
pub struct BadCell<'a> {
    pub field: &'a str,
    pub marks: [Option<Mark>; 2],
}

impl<'a> Survey<'a> {
    /// Finds the separator under which the rows are a table.
    pub fn of(
        rows: Rows<'a, '_>,
        heading: &Heading,
        options: &ReadOptions,
    ) -> Result<Self, BadCell<'a>> {
        let sample = rows.take(SAMPLE_ROWS).filter(|row| !line::is_note(trim(row)));
        let sample =
            sample.take_while(|row| !rows.are_lines() || classify(trim(row)) != Kind::Prose);
        let max_marks = if options.alive.is_some() { MAX_MARKS } else { 2 };
        let survey = |separator| Self::with(separator, rows, heading, max_marks);
        if rows.filled().next().is_some_and(has_boxes) {
            return survey(Separator::Boxes);
        }
        // A cell that is cut in the wrong place leaves its closing half as a mark.
        let is_whole =
            |it: &Self| !it.marks().any(|it| matches!(it, Mark::Symbol(']' | ')' | '>')));
        if rows.filled().take(SAMPLE_ROWS).any(|row| BRICKS.iter().any(|it| row.contains(it)))
            && let Some(found) =
                (0..2).filter_map(|it| survey(Separator::Pairs(it)).ok()).find(is_whole)
        {
            return Ok(found);
        }
        // Of all separators that fail, the one that got furthest is most likely the right one.
        let mut furthest = None::<BadCell>;
        let gets_further = |bad: &BadCell, other: &BadCell| {
            other.field.as_bytes().as_ptr_range().end < bad.field.as_ptr()
        };
        let mut keep = |bad| {
            if furthest.as_ref().is_none_or(|other| gets_further(&bad, other)) {
                furthest = Some(bad);
            }
        };
        let (mut delimiters, mut has_words, mut is_evenly_spaced) =
            ([false; DELIMITERS.len()], false, true);
        for row in sample {
            delimiters
                .iter_mut()
                .zip(DELIMITERS)
                .for_each(|(is_used, it)| *is_used |= trim(row).contains(it));
            has_words |= text::words(row).nth(1).is_some();
            is_evenly_spaced &= !row.starts_with(' ') && !trim(row).contains("  ");
        }
        for (_, delimiter) in delimiters.into_iter().zip(DELIMITERS).filter(|&(is_used, _)| is_used)
        {
            if let Ok(found) = survey(Separator::Delimiter(delimiter)).map_err(&mut keep) {
                return Ok(found);
            }
        }
        let mut spaced =
            has_words.then(|| survey(Separator::WhiteSpace).map_err(&mut keep).ok()).flatten();
        if let Some(found) =
            spaced.take_if(|it| it.spaces_separate(is_evenly_spaced, options.format))
        {
            return Ok(found);
        }
        // One column of numbers such as 255 has no separator to show.
        let column = || survey(Separator::WhiteSpace).ok().filter(Self::has_dead_mark);
        survey(Separator::Nothing).or_else(|bad| {
            let earlier = furthest.filter(|other| !gets_further(&bad, other));
            // `11` is two cells of a picture on spaces, and no mark of its own.
            let spaced =
                spaced.filter(|it| !it.marks().any(|it| matches!(it, Mark::Number(11.0 | 111.0))));
            spaced.or_else(column).ok_or(earlier.unwrap_or(bad))
        })
    }

    pub fn with(
        separator: Separator,
        mut rows: Rows<'a, '_>,
        heading: &Heading,
        max_marks: usize,
    ) -> Result<Self, BadCell<'a>> {
        let mut survey = Self {
            separator,
            max_marks,
            extremes: Span { start: u64::MAX, end: 0, len: 0 },
            is_rectangular: true,
            is_even: true,
            ..Self::default()
        };
        let (mut splitter, mut follows_blank) = (Splitter::new(separator), false);
        while let Some(row) = rows.next() {
            let line = trim(row);
            if rows.are_lines() && line::is_note(line) {
                // Each pattern in a collection of plaintext has its own name.
                if survey.filled_rows > 0 && after(line, "!Name:").is_some() {
                    survey.end = Some(line);
                    break;
                }
                continue;
            }
            let known_marks = survey.mark_count;
            let scan = survey.scan(row, &mut splitter);
            if rows.are_lines() && survey.filled_rows > 0 && !line.is_empty() {
                let is_complete = survey.is_rectangular
                    && heading.numbers().len() > 1
                    && heading.sizes(true).any(|it| it == (survey.width(), survey.filled_rows));
                let is_other_width = scan.span.end - scan.span.start != survey.width();
                let is_faulty = scan.bad_cell.is_some();
                let has_other_marks = is_faulty || survey.mark_count > known_marks;
                // Where every row has an empty line above it, one more sets nothing apart.
                let is_set_apart = follows_blank && survey.all_rows == survey.filled_rows + 1;
                // `1` looks like a row of a picture of ones, but its size may leave no room for one.
                let is_beyond_size = || {
                    heading.numbers().len() > 1
                        && heading.sizes(true).map(|it| it.1).max() == Some(survey.all_rows)
                        && survey.is_all_ones()
                        && rows.filled().next().is_none()
                };
                if (is_complete && (follows_blank || is_other_width))
                    || (is_beyond_size() && text::is_integer(row))
                    || ((is_other_width || is_set_apart || is_complete)
                        && survey.ends_at_number(line, rows))
                    || (has_other_marks
                        && survey.ends_at(line, known_marks, is_other_width, is_faulty, rows))
                {
                    (survey.mark_count, survey.end) = (known_marks, Some(line));
                    break;
                }
            }
            if let Some(field) = scan.bad_cell {
                return Err(survey.bad_cell(field));
            }
            survey.add_row(&scan);
            follows_blank = line.is_empty();
        }
        // Between characters, a space would be a third mark.
        let is_strict = separator == Separator::Nothing && max_marks == 2 && survey.mark_count > 1;
        match survey.hole.filter(|_| is_strict && !survey.is_all_plaintext_live()) {
            Some(hole) => Err(survey.bad_cell(hole)),
            None => Ok(survey),
        }
    }

    /// Whether a line that stands out from a rectangle is a number, with no row after it. It is if it
    /// is far too short for a row, or round like `100`: a row that is cut short ends with a live cell.
    fn ends_at_number(&self, line: &str, below: Rows) -> bool {
        let is_number = |line: &str| {
            let is_short = 2 * line.len() as u64 <= self.width()
                && (self.width() > 5 || self.separator != Separator::Nothing);
            (is_short && self.filled_rows > 2 && text::is_integer(line))
                || ["10", "100", "1000", "10000"].contains(&line)
        };
        self.is_rectangular
            && self.filled_rows > 1
            && self.has_dead_mark()
            && is_number(line)
            && below.filled().take(SAMPLE_ROWS).all(is_number)
    }

    /// Whether a line with marks beyond the `known` ones lies below the table. If not, it is a row,
    /// perhaps a faulty one.
    fn ends_at(
        &self,
        line: &str,
        known: usize,
        is_other_width: bool,
        is_faulty: bool,
        below: Rows,
    ) -> bool {
        let mut marks = self.marks().take(known);
        match classify(line) {
            Kind::Data | Kind::Rle | Kind::Fence => false,
            // `75` below `0 1 0`, but not `0 2 0`, nor `11` below `000`.
            Kind::Numbers | Kind::ColumnNumbers => {
                let is_one_number = self.separator != Separator::Nothing
                    && line.parse().is_ok_and(|number: u64| number > 1)
                    && line.contains(|digit| digit != '1');
                let stands_out = is_faulty || known > 1 || is_one_number || self.is_on_spaces();
                let lacks_delimiter =
                    matches!(self.separator, Separator::Delimiter(_)) && is_one_number;
                // A number below a picture that is drawn with 1 and has no other digit.
                let is_below_ones = self.separator == Separator::Nothing
                    && marks.clone().all(|it| matches!(it, Mark::Symbol(_) | Mark::Number(1.0)))
                    && text::is_integer(line)
                    && (is_faulty
                        || self.is_on_spaces()
                        || (is_other_width && !line.ends_with('1')))
                    && (self.hole.is_some() || below.filled().next().is_none());
                marks.any(Mark::is_live_symbol)
                    || (is_other_width && stands_out)
                    || lacks_delimiter
                    || is_below_ones
            }
            Kind::Decoration if marks.clone().any(|it| it.as_char() == line.chars().next()) => {
                false
            }
            Kind::Decoration => {
                let is_last = below
                    .filled()
                    .next()
                    .is_none_or(|next| !matches!(classify(next), Kind::Data | Kind::Decoration));
                let is_hashes = line.starts_with('#');
                if is_faulty {
                    is_last || (is_other_width && !is_hashes)
                } else {
                    is_last
                        && marks.all(Mark::is_plaintext_live)
                        && (is_other_width || (is_hashes && self.max_marks == 2))
                }
            }
            _ => true,
        }
    }

    /// Counts a row's marks.
    fn scan(&mut self, row: &'a str, splitter: &mut Splitter) -> Scan<'a> {
        let mut scan = Scan::default();
        if self.count_plain_row(row) {
            scan.span = Span { start: 0, end: row.len() as u64, len: row.len() as u64 };
            return scan;
        }
        let mut blank = None;
        splitter.for_each(row, |field| {
            let (span, mark) = (&mut scan.span, Mark::of_field(field));
            span.len += 1;
            if mark == Some(Mark::Blank) {
                blank = blank.or((span.end > 0).then_some(field));
                return;
            } else if span.end == 0 {
                span.start = span.len - 1;
            }
            (span.end, scan.hole) = (span.len, blank);
            if scan.bad_cell.is_none() && !mark.is_some_and(|mark| self.count(mark)) {
                scan.bad_cell = Some(trim(field));
            }
        });
        scan
    }

    /// Counts a whole row if it holds nothing but the first two marks, at a byte each. Nearly every
    /// row of a large picture does, and counting bytes is many times faster than telling marks.
    fn count_plain_row(&mut self, row: &str) -> bool {
        if self.separator != Separator::Nothing {
            return false;
        }
        let counts = [0, 1].map(|index| {
            let mark = self.marks().nth(index).and_then(Mark::as_char).filter(char::is_ascii);
            mark.map_or(0, |mark| text::count_byte(row, mark as u8))
        });
        let is_plain = counts[0] + counts[1] == row.len();
        if is_plain {
            self.counts[0].1 += counts[0] as u64;
            self.counts[1].1 += counts[1] as u64;
        }
        is_plain
    }

    /// Counts a cell, unless its mark is one too many.
    fn count(&mut self, mark: Mark) -> bool {
        if let Some((_, count)) =
            self.counts[..self.mark_count].iter_mut().find(|(seen, _)| *seen == mark)
        {
            *count += 1;
            return true;
        }
        let is_plaintext = |mark: Mark| mark.is_plaintext_live() || mark == Mark::Symbol('.');
        let has_room =
            self.mark_count < self.max_marks || self.marks().chain([mark]).all(is_plaintext);
        if has_room {
            self.counts[self.mark_count] = (mark, 1);
            self.mark_count += 1;
        }
        has_room
    }

    fn add_row(&mut self, &Scan { span, hole, .. }: &Scan<'a>) {
        self.all_rows += 1;
        if span.end == 0 {
            return;
        } else if self.filled_rows == 0 {
            self.first = span;
        }
        self.filled_rows += 1;
        self.is_rectangular &= span.end == self.first.end;
        self.is_staggered |= span.start != self.first.start;
        self.is_even &= span.end - span.start == self.width();
        self.hole = self.hole.or(hole);
        let Span { start, end, len } = self.extremes;
        self.extremes =
            Span { start: start.min(span.start), end: end.max(span.end), len: len.max(span.len) };
    }

    /// For rows of words: whether the spaces only separate, as in `. O .` and `1 1 1`, rather than
    /// stand for dead cells, as in `O  O` and `11 1`.
    fn spaces_separate(&mut self, is_evenly_spaced: bool, asked: Option<Format>) -> bool {
        let are_characters = self.marks().all(|mark| mark.as_char().is_some());
        if self.has_dead_mark() || !are_characters {
            self.has_dead_mark()
        } else if self.mark_count > 1 {
            self.is_rectangular || (is_evenly_spaced && self.mark_count == 2 && !self.is_tiny())
        } else {
            // A full matrix of ones is what we write ourselves.
            self.has_doubtful_spaces = asked.is_none() && self.counts[0].0 != Mark::Number(1.0);
            self.is_rectangular && is_evenly_spaced && asked != Some(Format::Plaintext)
        }
    }

    fn bad_cell(&self, field: &'a str) -> BadCell<'a> {
        BadCell { field, marks: [0, 1].map(|index| self.marks().nth(index)) }
    }

    /// The table's part of the `rows` that were surveyed, and the text below it.
    pub fn split<'b>(&self, rows: Rows<'a, 'b>) -> (Rows<'a, 'b>, &'a str) {
        match (rows, self.end) {
            (Rows::Lines(text), Some(end)) => {
                let (own, below) = text::split_at_part(text, text::from_start_of_line(text, end));
                (Rows::Lines(own), below)
            }
            _ => (rows, ""),
        }
    }

    /// The cells from the first row's first mark to its last.
    pub fn width(&self) -> u64 {
        self.first.end - self.first.start
    }

    /// The columns and the rows that it may have, as blanks around the marks count or not.
    pub fn sizes(&self) -> [RangeInclusive<u64>; 2] {
        let Span { start, end, len } = self.extremes;
        [end.saturating_sub(start)..=len, self.filled_rows..=self.all_rows]
    }

    /// Whether it is a rectangle with no blanks between its marks.
    pub fn is_solid(&self) -> bool {
        self.is_rectangular && self.hole.is_none()
    }

    pub fn counts(&self) -> &[(Mark, u64)] {
        &self.counts[..self.mark_count]
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> + Clone + '_ {
        self.counts().iter().map(|&(mark, _)| mark)
    }

    pub fn has_dead_mark(&self) -> bool {
        self.marks().any(|mark| mark.dead_rank().is_some())
    }

    pub fn is_all_ones(&self) -> bool {
        self.marks().eq([Mark::Number(1.0)])
    }

    pub fn is_all_plaintext_live(&self) -> bool {
        self.marks().all(Mark::is_plaintext_live)
    }

    /// Whether characters are drawn on a field of spaces.
    pub fn is_on_spaces(&self) -> bool {
        self.separator == Separator::Nothing && (self.hole.is_some() || self.is_staggered)
    }

    /// Whether it is one word or number that merely happens to have two letters or digits, or one
    /// letter that heads something else.
    pub fn is_just_a_word(&self) -> bool {
        let is_usual =
            |it: Mark| it.dead_rank().is_some() || it.is_usually_alive() || it.is_plaintext_live();
        let is_heading = self.end.is_some() && self.width() == 1;
        self.filled_rows < 2
            && self.separator == Separator::Nothing
            && (is_heading || !self.marks().all(is_usual))
    }

    /// Whether there are too few cells for a board, so that they are a blinker, a block or the like.
    pub fn is_tiny(&self) -> bool {
        self.filled_rows == 1 || self.counts().iter().map(|&(_, count)| count).sum::<u64>() < 6
    }
}

/// What one row holds.
#[derive(Default)]
struct Scan<'a> {
    span: Span,
    hole: Option<&'a str>,
    bad_cell: Option<&'a str>,
}
