//! A table of two marks: plaintext's picture of `.` and `O`, a matrix of 0 and 1, a CSV file.
//!
//! 1. [`Rows`] tells the rows from the comments and from a size above them.
//! 2. [`Survey`] finds what separates the cells, and counts the marks.
//! 3. [`Legend`] says which mark is alive.
//! 4. A [`Pen`] draws the rows.

mod legend;
pub mod literal;
mod mark;
mod rows;
mod spacing;
mod survey;

use alloc::format;

pub use mark::{Mark, Separator};
pub use rows::{is_drawn, is_note};
pub use spacing::Spacing;

use self::survey::{Misfit, Survey};
use self::{legend::Legend, rows::Rows};
use super::{Reader, heading::Heading, preamble::numbers_columns, quote};
use crate::base::error::Error;
use crate::base::error::FileErrorKind::Syntax;
use crate::base::fallible::collect;
use crate::base::geometry::Run;
use crate::pattern::cells::Cells;
use crate::pattern::run_list::Builder;
use crate::pattern::text::{self, is_blank, trim};

/// The cells so far, and the size of the rows that they came in.
struct Pen {
    runs: Builder,
    separator: Separator,
    has_brackets: bool,
    legend: Legend,
    /// What the legend says of each ASCII character.
    is_alive: [bool; 256],
    /// The blank cells before each row that are no part of the table.
    margin: u64,
    y: u64,
    cols: u64,
    rows: u64,
}

impl Pen {
    fn new(survey: &Survey, legend: Legend) -> Self {
        let has_margin = legend.dead.is_some() && survey.separator != Separator::Nothing;
        let (separator, margin) = (survey.separator, if has_margin { survey.margin } else { 0 });
        let is_alive = core::array::from_fn(|byte| {
            Mark::of_char((byte as u8).into()).is_some_and(|mark| legend.is_alive(mark))
        });
        let (runs, has_brackets) = (Builder::default(), survey.has_brackets == Some(true));
        Self { runs, separator, has_brackets, legend, is_alive, margin, y: 0, cols: 0, rows: 0 }
    }

    /// Draws a row that has been surveyed, and says whether it had any cells.
    fn draw(&mut self, row: &str) -> Result<bool, Error> {
        let is_bytes = self.separator == Separator::Nothing && row.is_ascii();
        let width = if is_bytes { self.draw_bytes(row) } else { self.draw_marks(row) }?;
        let is_filled = width > 0 && !row.is_empty();
        // A picture's dead row may be an empty line. A matrix spells its zeros out.
        if is_filled || self.legend.dead != Some(Mark::Number(0.0)) {
            self.y += 1;
        }
        if is_filled {
            (self.cols, self.rows) = (self.cols.max(width), self.y);
        }
        Ok(is_filled)
    }

    /// Draws the live cells of any row, and gives its width.
    fn draw_marks(&mut self, row: &str) -> Result<u64, Error> {
        let (mut seen, mut width, y) = (0u64, 0, self.y as i64);
        let row = literal::without_brackets(row).filter(|_| self.has_brackets).unwrap_or(row);
        let drawn = self.separator.for_each_cell(row, |mark, _| {
            seen += 1;
            let end = seen.saturating_sub(self.margin);
            if mark != Mark::Blank || self.legend.dead.is_none() {
                width = end;
            }
            !self.legend.is_alive(mark)
                || self.runs.push(Run { x: end as i64 - 1, y, len: 1 }).is_ok()
        });
        drawn.map(|()| width).or(Err(Error::OutOfMemory))
    }

    /// The same, but faster, for a row in which each byte is a cell.
    fn draw_bytes(&mut self, row: &str) -> Result<u64, Error> {
        let y = self.y as i64;
        for (x, byte) in (0..).zip(row.bytes()) {
            if self.is_alive[usize::from(byte)] {
                self.runs.push(Run { x, y, len: 1 })?;
            }
        }
        let cells = if self.legend.dead.is_none() { row } else { row.trim_end_matches(is_blank) };
        Ok(cells.len() as u64)
    }
}

impl<'a> Reader<'a> {
    /// Whether `text` is a table, perhaps under a size.
    pub(super) fn is_table(&self, text: &str) -> bool {
        Rows::find(text, self.options).is_ok_and(|(_, rows)| rows.is_convincing())
    }

    /// The same, for two rows or more, whose number any size must bear out.
    pub(super) fn is_sure_table(&self, text: &str) -> bool {
        Rows::find(text, self.options).is_ok_and(|(heading, rows)| {
            let agrees =
                |heading: Heading| heading.numbers().len() <= 2 && rows.has_height_in(&heading);
            rows.is_convincing() && rows.survey.rows > 1 && heading.is_none_or(agrees)
        })
    }

    /// Whether `text` is a size and then a table that is drawn with `#`. A single line of those
    /// is a comment, unless the size says that there is one row.
    pub(super) fn is_table_of_hashes(&self, text: &str) -> bool {
        Rows::find(text, self.options).is_ok_and(|(heading, rows)| {
            let is_high_enough = |heading| rows.survey.rows > 1 || rows.has_height_in(&heading);
            rows.has(Mark::Symbol('#')) && heading.is_some_and(is_high_enough)
        })
    }

    /// Whether the first line of `text`, which looks like a comment or a title, is a row.
    pub(super) fn starts_table(&self, text: &str) -> bool {
        Rows::of(text, self.options).is_ok_and(|rows| {
            let first_line = text::split_line(text).0;
            rows.is_convincing() && !rows.may_be_ruled_off() && !rows.is_note(first_line)
        })
    }

    pub(super) fn table(&mut self, content: &'a str) -> Result<Cells, Error> {
        if let Some(outer) = literal::find(content) {
            return self.literal(outer);
        }
        if let Some(separator) = self.title.and_then(|title| after_row_numbers(title, content)) {
            let rows = text::filled_lines(content).map(|row| match separator {
                Separator::Delimiter(delimiter) => row.split_once(delimiter).map_or(row, |it| it.1),
                _ => text::split_while(row, |c| !is_blank(c)).1,
            });
            return self.table_of(&collect(rows)?, Some(separator));
        }
        let (heading, rows) = Rows::find(content, self.options).map_err(|at| self.misfit(at))?;
        let is_vouched_for = self.options.format.is_some()
            || self.options.alive.is_some()
            || heading.is_some_and(|it| it.numbers().len() > 1 && rows.has_height_in(&it));
        if !rows.is_convincing() && !is_vouched_for {
            return Err(self.expected(trim(text::split_line(content).0), "a pattern"));
        }
        let survey = rows.survey;
        let legend = self.legend(&survey, rows.text)?;
        let on_spaces = survey.separator == Separator::Nothing && legend.dead.is_none();
        // Plaintext may be indented. Any other board of spaces keeps its empty margins.
        let is_verbatim = on_spaces && (heading.is_some() || !survey.is_all_plaintext_live());
        let lines = match heading {
            None if is_verbatim => self.with_spaces_above(rows.text),
            Some(_) if !on_spaces => self.without_blank_lines_above(rows.text),
            _ => rows.text,
        };
        let dot = legend.dead.and_then(Mark::as_char);
        let is_picture = survey.separator == Separator::Nothing
            || (survey.separator == Separator::WhiteSpace && dot == Some('.'));
        let spacing = (is_picture && !is_verbatim).then(|| Spacing::of(rows.iter(), dot));

        let mut pen = Pen::new(&survey, legend);
        let (mut lost_row, mut gap, mut gap_inside) = (None, None, None);
        let (mut last_note, mut note_inside) = (None, None);
        for line in text::lines(lines) {
            if rows.is_note(line) {
                last_note = Some(trim(line)).filter(|line| pen.rows > 0 && line.starts_with('#'));
                lost_row = lost_row.or(Some(trim(line)).filter(|line| is_made_of(line, &rows)));
                self.note(trim(line))?;
                continue;
            }
            let row = spacing.as_ref().map_or(Ok(line), |it| self.without_margin(line, it))?;
            if let Some(tab) = row.find('\t').filter(|_| on_spaces) {
                return Err(self.doubtful_space(&row[tab..]));
            }
            if !pen.draw(row)? {
                gap = gap.or(Some(line).filter(|_| pen.rows > 0));
            } else if let Some(at) = lost_row {
                return Err(self.misfit(survey.misfit(&at[..1])));
            } else {
                gap_inside = gap_inside.or(gap);
                note_inside =
                    note_inside.or(last_note.take().filter(|it| it.len() == trim(row).len()));
            }
        }

        if let Some(line) = gap_inside.filter(|_| legend.dead == Some(Mark::Number(0.0))) {
            self.warn(line, "skipped the empty lines between rows, and read all as one board");
        }
        if on_spaces && !is_verbatim && (survey.has_holes || survey.is_staggered) {
            self.warn(lines, "the picture has no dots, so its spaces were read as dead cells");
        }
        let note_below = last_note.filter(|it| is_drawn(it) && it.len() as u64 == pen.cols);
        if let Some(note) = note_inside.or(note_below) {
            self.warn(
                note,
                format_args!("took {} for a comment, though it is as wide as a row", quote(note)),
            );
        }
        if heading.is_none() {
            if let Some(size) = rows.possible_size(self.options) {
                let advice = self.options.advice("size-line", "yes");
                self.warn(
                    size.first_line,
                    format_args!("read {size} as cells; if it is the size, {advice}"),
                );
            }
            self.check_row_above(&rows, pen.cols)?;
        }
        let drawn = (pen.cols, pen.rows);
        let size = heading.map_or(drawn, |it| self.size_under(&it, drawn, pen.y, &survey));
        self.place_picture(Cells::List(pen.runs.finish()?), size, lines)
    }

    /// A table whose rows are already apart, and whose separator may be known.
    pub(super) fn table_of(
        &mut self,
        rows: &[&'a str],
        separator: Option<Separator>,
    ) -> Result<Cells, Error> {
        let max_marks = if self.options.alive.is_some() { survey::MAX_MARKS } else { 2 };
        let survey = match separator {
            Some(separator) => Survey::with(separator, rows.iter().copied(), max_marks),
            None => Survey::of(rows.iter().copied(), max_marks),
        };
        let survey = survey.map_err(|at| self.misfit(at))?;
        let at = rows.first().copied().unwrap_or(self.text);
        let mut pen = Pen { margin: 0, ..Pen::new(&survey, self.legend(&survey, at)?) };
        for (y, row) in (0..).zip(rows) {
            pen.y = y;
            pen.draw(row)?;
        }
        self.place_picture(Cells::List(pen.runs.finish()?), (pen.cols, rows.len() as u64), at)
    }

    fn legend(&mut self, survey: &Survey, at: &str) -> Result<Legend, Error> {
        let named = self.options.alive.as_deref().map(|name| {
            let mark = Mark::of_field(name).filter(|&mark| mark != Mark::Blank);
            mark.ok_or_else(|| {
                let cause = "is no mark: this file is a table, so name a character or a number";
                self.error(Syntax, at, format_args!("{} {cause}", quote(name)))
            })
        });
        let legend = Legend::of(survey, named.transpose()?);
        let live = survey.marks().find(|&mark| legend.is_alive(mark));
        if let Some(live) = live.filter(|_| legend.is_guess) {
            let (reading, other) = match legend.dead {
                Some(dead) => (format!("{live} for alive and {dead} for dead"), dead),
                None => ("both marks for alive".into(), live),
            };
            let advice = self.options.advice("alive", other);
            self.warn(at, format_args!("took {reading}; if not, {advice}"));
        }
        let is_delimited = matches!(survey.separator, Separator::Delimiter(_));
        if is_delimited && legend.dead.is_some() && (survey.has_holes || survey.is_staggered) {
            self.warn(at, "the table has empty fields, which were read as dead cells");
        }
        Ok(legend)
    }

    /// The size of rows that are `drawn` so large, and that take `lines` lines with the blank ones.
    fn size_under(
        &mut self,
        heading: &Heading,
        drawn: (u64, u64),
        lines: u64,
        survey: &Survey,
    ) -> (u64, u64) {
        // Ragged rows leave out dead cells on the right.
        let agrees = |&(cols, rows): &(u64, u64)| {
            (drawn.1..=lines).contains(&rows)
                && (cols == drawn.0 || (cols > drawn.0 && !survey.is_rectangular))
        };
        let stated =
            heading.sizes().into_iter().find(agrees).filter(|size| size.0 <= i64::MAX as u64);
        let (cols, rows) = stated.unwrap_or(drawn);
        if stated.is_none() {
            let message =
                format_args!("the size above is {heading}, but the rows make {cols}x{rows}");
            let advice = self.options.advice("size-line", "no");
            self.warn(
                heading.first_line,
                format_args!("{message}, which was taken; if it is cells, {advice}"),
            );
        } else if heading.numbers().len() > 2 {
            let message = format_args!("of {heading}, only the size {cols}x{rows} was read");
            self.warn(heading.first_line, message);
        }
        (cols, rows)
    }

    /// Warns if a comment above the table could have been one of its rows. One that has `#` at both
    /// ends, as the table does, is surely a row of a picture with a border, and so has a third mark.
    fn check_row_above(&mut self, rows: &Rows<'a>, cols: u64) -> Result<(), Error> {
        let (preamble, _) = text::split_at_part(self.text, rows.text);
        let fits = |line: &&str| is_drawn(line) && line.chars().count() as u64 == cols && cols > 1;
        let mut suspect = Some(trim(text::last_line(preamble))).filter(fits);
        if rows.has(Mark::Symbol('#')) {
            let is_walled = |line: &str| line.starts_with('#') && line.ends_with('#');
            if let Some(row) = suspect.filter(|row| is_walled(row) && !is_made_of(row, rows))
                && rows.iter().map(trim).filter(|row| !row.is_empty()).all(is_walled)
            {
                let advice = self.options.advice("alive", "MARK");
                let cause = "with its border this picture has more than two marks";
                return Err(self.error(Syntax, row, format_args!("{cause}: {advice}")));
            }
            suspect = text::filled_lines(preamble).find(|line| is_drawn(line));
        }
        if let Some(above) = suspect {
            let advice = self.options.advice("alive", "MARK");
            let message = format_args!(
                "took {} for a comment; if it is a row, {advice} to name the live mark",
                quote(above)
            );
            self.warn(above, message);
        }
        Ok(())
    }

    /// `rows`, from the first of the lines of spaces right above it.
    fn with_spaces_above(&self, rows: &'a str) -> &'a str {
        let (mut above, _) = text::split_at_part(self.text, rows);
        let end = above.len() + rows.len();
        loop {
            let line = text::last_line(above);
            if line.is_empty() || !line.chars().all(is_blank) {
                return &self.text[above.len()..end];
            }
            above = text::split_at_part(above, line).0;
        }
    }

    fn without_blank_lines_above(&self, rows: &'a str) -> &'a str {
        text::filled_lines(rows).next().map_or(rows, |line| text::from_start_of_line(rows, line))
    }

    fn misfit(&self, Misfit { at, marks }: Misfit) -> Error {
        let found = match Mark::of_field(at) {
            Some(Mark::Blank) => return self.doubtful_space(at),
            Some(_) if at.chars().count() == 1 => {
                format!("{:?}", at.chars().next().unwrap_or_default())
            }
            None if at.chars().count() == 1 => return self.unexpected(at, "it cannot be a cell"),
            _ => format!("{}", quote(at)),
        };
        if marks[0].is_none() {
            return self.expected(at, "a pattern's first cell");
        }
        let [Some(first), Some(second)] = marks else {
            return self.error(
                Syntax,
                at,
                format_args!("unexpected {found}: it is no cell of this table"),
            );
        };
        let advice = self.options.advice("alive", "MARK");
        let cause = format_args!(
            "a table has two marks, here {first} and {second}; for more, {advice} to name the live one"
        );
        self.error(Syntax, at, format_args!("unexpected {found}: {cause}"))
    }
}

/// What follows the number of each row, if pandas has numbered them below an empty corner.
fn after_row_numbers(title: &str, rows: &str) -> Option<Separator> {
    let first_row = text::split_line(rows).0;
    match title.chars().next().filter(|_| numbers_columns(title))? {
        delimiter @ (',' | ';') => Some(Separator::Delimiter(delimiter)),
        _ => (text::words(first_row).count() == text::words(title).count() + 1
            && text::words(first_row).next() == Some("0"))
        .then_some(Separator::WhiteSpace),
    }
}

/// Whether a comment has only `#` and the table's marks, so that skipping it may lose a row.
fn is_made_of(line: &str, rows: &Rows) -> bool {
    line.starts_with('#')
        && line.chars().all(|c| c == '#' || Mark::of_char(c).is_some_and(|mark| rows.has(mark)))
}
