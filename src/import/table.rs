//! Reading a table that has been surveyed: plaintext's picture of `.` and `O`, a matrix of 0 and 1,
//! a CSV file.

use alloc::format;

use super::fields::{Rows, Separator, Splitter};
use super::heading::Heading;
use super::mark::Mark;
use super::survey::{BadCell, Survey};
use super::{line, outline};
use crate::base::error::FileErrorKind::Syntax;
use crate::base::error::{Error, Warning, WarningKind};
use crate::base::geometry::Run;
use crate::format::text::parser::{Parser, quote};
use crate::pattern::cells::Cells;
use crate::pattern::run_list::Builder;
use crate::pattern::text::{self, is_blank, trim};

/// Which marks are alive.
#[derive(Clone, Copy)]
pub struct Legend {
    /// The live mark. With none, every mark is alive but the dead one and the blank.
    pub live: Option<Mark>,
    /// The mark that is written for a dead cell. With none, blanks are.
    pub dead: Option<Mark>,
}

impl Legend {
    pub fn is_alive(self, mark: Mark) -> bool {
        self.live.map_or(mark != Mark::Blank && Some(mark) != self.dead, |live| mark == live)
    }
}

/// The cells so far, and the size of the rows that they came in.
struct Canvas {
    runs: Builder,
    splitter: Splitter,
    legend: Legend,
    /// What the legend says of each ASCII character, if characters are cells.
    live_bytes: Option<[bool; 256]>,
    /// The empty fields before each row that are no part of the table.
    margin: u64,
    y: u64,
    size: (u64, u64),
}

impl Canvas {
    /// Draws a row at `self.y`, and gives its width. Blanks at its end count only if they are the
    /// dead cells.
    fn draw(&mut self, row: &str) -> Result<u64, Error> {
        let (y, legend) = (self.y as i64, self.legend);
        if let Some(live_bytes) = self.live_bytes.as_ref().filter(|_| row.is_ascii()) {
            for (x, byte) in (0..).zip(row.bytes()) {
                if live_bytes[usize::from(byte)] {
                    self.runs.push(Run { x, y, len: 1 })?;
                }
            }
            return Ok(
                if legend.dead.is_none() { row } else { row.trim_end_matches(is_blank) }.len()
                    as u64,
            );
        }
        let (mut fields, mut width, mut outcome) = (0u64, 0, Ok(()));
        self.splitter.for_each(row, |field| {
            let mark = Mark::of_field(field).unwrap_or(Mark::Blank);
            fields += 1;
            if mark != Mark::Blank || (legend.dead.is_none() && !row.is_empty()) {
                width = fields.saturating_sub(self.margin);
            }
            if legend.is_alive(mark) && outcome.is_ok() {
                outcome = self.runs.push(Run { x: width as i64 - 1, y, len: 1 });
            }
        });
        Ok(outcome.map(|()| width)?)
    }
}

pub fn read<'a>(
    parser: &mut Parser<'a>,
    rows: Rows<'a, '_>,
    heading: &Heading,
    survey: &Survey<'a>,
    legend: Legend,
) -> Result<(), Error> {
    let (rows, below) = survey.split(rows);
    let is_picture = survey.separator == Separator::Nothing;
    let is_indented = rows.are_lines()
        && (is_picture
            || legend.dead == Some(Mark::Symbol('.')) && survey.separator == Separator::WhiteSpace);
    // Plaintext may be indented. Any other board of spaces keeps its empty margins.
    let keeps_margins =
        legend.dead.is_none() && (!heading.numbers().is_empty() || !survey.is_all_plaintext_live());
    let is_row = |row: &&str| !rows.are_lines() || !line::is_note(trim(row));
    let indentation = (is_indented && !keeps_margins)
        .then(|| text::margin(rows.filter(is_row), legend.dead.and_then(Mark::as_char)));
    let is_live_byte =
        |byte| Mark::of_char((byte as u8).into()).is_some_and(|mark| legend.is_alive(mark));
    let mut canvas = Canvas {
        runs: Builder::default(),
        splitter: Splitter::new(survey.separator),
        legend,
        live_bytes: is_picture.then(|| core::array::from_fn(is_live_byte)),
        margin: if legend.dead.is_some() && !is_picture { survey.extremes.start } else { 0 },
        y: 0,
        size: (0, 0),
    };
    // A picture's dead row may be an empty line. A matrix spells its zeros out.
    let skips_blank_lines = rows.are_lines() && legend.dead == Some(Mark::Number(0.0));
    let (mut blank_line, mut blank_line_inside) = (None, None);
    for line in rows {
        if !is_row(&line) {
            parser.note(trim(line))?;
            continue;
        }
        let row =
            indentation.map_or(Ok(line), |it| unindented(parser, line, it, survey, legend))?;
        if let Some(tab) = row.find('\t').filter(|_| is_picture && legend.dead.is_none()) {
            return Err(parser.doubtful_space(&row[tab..]));
        }
        let width = canvas.draw(row)?;
        if width == 0 && skips_blank_lines {
            blank_line = blank_line.or((canvas.y > 0).then_some(line));
            continue;
        }
        canvas.y += 1;
        if width > 0 || !rows.are_lines() {
            (canvas.size, blank_line_inside) = ((canvas.size.0.max(width), canvas.y), blank_line);
        }
    }
    if let Some(line) = blank_line_inside {
        parser.skipped(line, "the empty lines between rows, and read all as one board");
    }
    if let Some(field) = survey.hole.filter(|_| !is_picture && legend.dead.is_some()) {
        parser.warn(
            field,
            Warning::new(
                WarningKind::Assumed,
                "the table has empty fields, which were read as dead cells",
            ),
        );
    }
    outline::read_below(parser, below)?;

    let stated = stated_size(parser, heading, survey, canvas.size);
    let dead_rows_above = match (rows, stated) {
        (Rows::Lines(text), Some((_, rows))) if !skips_blank_lines => {
            blank_lines_above(parser.text, text, true).min(rows - canvas.size.1)
        }
        (Rows::Lines(text), None) if is_picture && keeps_margins => {
            blank_lines_above(parser.text, text, false)
        }
        _ => 0,
    };
    let mut cells = Cells::List(canvas.runs.finish()?);
    cells.move_by(0, dead_rows_above.into())?;
    parser.place_picture(cells, stated.unwrap_or((canvas.size.0, canvas.size.1 + dead_rows_above)))
}

/// A row without the picture's `indentation`. Beside dots, any more of it may have been meant as
/// dead cells, unless all rows are equally wide.
fn unindented<'a>(
    parser: &Parser,
    line: &'a str,
    indentation: usize,
    survey: &Survey,
    legend: Legend,
) -> Result<&'a str, Error> {
    let line = line.trim_end_matches(is_blank);
    if legend.dead.is_none() {
        Ok(line.char_indices().nth(indentation).map_or("", |(at, _)| &line[at..]))
    } else if survey.is_even || text::indentation(line) <= indentation {
        Ok(text::trim_start(line))
    } else {
        Err(parser.doubtful_space(line))
    }
}

/// How many lines of white space stand right above `rows`, a slice of `text`.
fn blank_lines_above(text: &str, rows: &str, may_be_empty: bool) -> u64 {
    let (above, _) = text::split_at_part(text, rows);
    let blank = &above[above.trim_end_matches(is_blank).len()..];
    // The first line break ends a line with something on it, unless the file starts here.
    let lines = text::lines(blank).skip(usize::from(blank.len() < above.len()));
    lines.fold(0, |count, line| if may_be_empty || !line.is_empty() { count + 1 } else { 0 })
}

/// The size in the heading, if it holds the rows that were `drawn`. They may be short or missing.
fn stated_size(
    parser: &mut Parser,
    heading: &Heading,
    survey: &Survey,
    drawn: (u64, u64),
) -> Option<(u64, u64)> {
    let [widths, heights] = survey.sizes();
    let holding = heading.sizes(false).filter(|&(cols, rows)| cols >= drawn.0 && rows >= drawn.1);
    let misses = |&(cols, rows): &(u64, u64)| {
        u8::from(!widths.contains(&cols)) + u8::from(!heights.contains(&rows))
    };
    let stated = holding.min_by_key(misses);
    match (heading.numbers(), stated) {
        ([], _) | ([_, _], Some(_)) => {}
        // One number may as well count the rows, or the generations to run.
        ([_], Some(size))
            if misses(&size) == 0 || (misses(&size) == 1 && !survey.is_rectangular) => {}
        ([number], _) => {
            if !widths.contains(number) && !heights.contains(number) {
                parser.skipped(heading.at, format_args!("the number {number} above the rows"));
            }
            return None;
        }
        (_, Some((cols, rows))) => {
            parser.skipped(heading.at, format_args!("all of {heading} but the size {cols}x{rows}"))
        }
        (_, None) => {
            let (cols, rows) = drawn;
            parser.skipped(
                heading.at,
                format_args!("the size {heading}, since the rows make {cols}x{rows}"),
            );
        }
    }
    stated
}

pub fn refusal(parser: &Parser, &BadCell { field, marks }: &BadCell) -> Error {
    let found = match (Mark::of_field(field), field.parse::<char>()) {
        (Some(Mark::Blank), _) => return parser.doubtful_space(field),
        (None, Ok(_)) => return parser.unexpected(field, "it cannot be a cell"),
        (_, Ok(c)) => format!("{c:?}"),
        _ => quote(field),
    };
    match marks {
        [None, _] => parser.expected(field, "a pattern's first cell"),
        [Some(first), Some(second)] if Mark::of_field(field).is_some() => {
            let cause = format_args!(
                "unexpected {found}: a table has two marks, here '{first}' and '{second}'"
            );
            parser
                .error(Syntax, field, cause)
                .or("to name the live one of more", "alive", "MARK")
                .into()
        }
        _ => parser.broken(field, format_args!("unexpected {found}: it is no cell of this table")),
    }
}
