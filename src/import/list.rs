//! Reading a list of cells: bare pairs of coordinates, or records whose fields have names.

use alloc::vec::Vec;

use super::columns::{Column, MAX_COLUMNS, Role};
use super::fields::{self, Rows, Separator, Splitter, bare};
use super::heading::Heading;
use super::line::{self, Kind, classify};
use super::mark::{Mark, whole_number};
use super::options::{Origin, ReadOptions};
use super::{brackets, foreign, outline};
use crate::base::error::Error;
use crate::base::error::FileErrorKind::Syntax;
use crate::base::geometry::{Point, Rect, Run};
use crate::format::Format;
use crate::format::text::parser::{Parser, quote};
use crate::pattern::Anchor;
use crate::pattern::text::{self, trim};

/// Reads rows of two whole numbers, whichever separator each row has.
pub struct PairReader(Splitter);

impl PairReader {
    pub fn new() -> Self {
        Self(Splitter::new(Separator::WhiteSpace))
    }

    /// The pair in a row, `None` if its fields are all empty, or else its first three fields.
    pub fn pair<'a>(&mut self, row: &'a str) -> Result<Option<Point>, [&'a str; 3]> {
        // A semicolon may end each row, as in `3,6;`. Between fields, it makes the comma decimal.
        let is_delimiter = self.0.separator == Separator::Delimiter(';');
        let row = row.strip_suffix(';').filter(|_| !is_delimiter).unwrap_or(row);
        let attempt = |splitter: &mut Splitter| {
            let (mut fields, mut count) = ([&row[row.len()..]; 3], 0);
            splitter.for_each(row, |field| {
                let field = bare(field);
                if !field.is_empty() && count < fields.len() {
                    fields[count] = field;
                    count += 1;
                }
            });
            let pair = whole_number(fields[0]).zip(whole_number(fields[1])).filter(|_| count == 2);
            if count == 0 || pair.is_some() { Ok(pair) } else { Err(fields) }
        };
        attempt(&mut self.0).or_else(|_| {
            self.0.separator = Separator::of(row);
            attempt(&mut self.0)
        })
    }
}

/// The cells of a list so far.
pub struct CellList<'a, 'b> {
    pub parser: &'b mut Parser<'a>,
    options: &'b ReadOptions,
    pub heading: Heading<'a>,
    pub runs: Vec<Run>,
    /// The generation of the first record, if records have one.
    generation: Option<u64>,
    /// The first record of another generation.
    later_generation: Option<&'a str>,
    skipped: Vec<SkippedColumn<'a>>,
    /// The column that was taken for the state by its fields, and not by its name.
    unnamed_state: Option<&'a str>,
}

/// A column whose fields were not read. One with nothing but both states may be the cells' state.
struct SkippedColumn<'a> {
    name: &'a str,
    may_be_state: bool,
    /// A field that says dead, and one that says alive.
    states: [Option<&'a str>; 2],
}

impl<'a, 'b> CellList<'a, 'b> {
    pub fn new(parser: &'b mut Parser<'a>, options: &'b ReadOptions, heading: Heading<'a>) -> Self {
        Self {
            parser,
            heading,
            options,
            runs: Vec::new(),
            generation: None,
            later_generation: None,
            skipped: Vec::new(),
            unnamed_state: None,
        }
    }

    /// Reads rows of bare pairs.
    pub fn add_pairs(&mut self, rows: Rows<'a, '_>) -> Result<(), Error> {
        let mut reader = PairReader::new();
        self.add_rows(rows, &mut |list, row| match reader.pair(row) {
            Ok(None) => Ok(()),
            Ok(Some((row_number, column))) if list.options.row_first == Some(true) => {
                list.add((column, row_number), row)
            }
            Ok(Some(cell)) => list.add(cell, row),
            Err([x, y, more]) => coordinate(list.parser, x)
                .and(coordinate(list.parser, y))
                .and_then(|_| list.parser.end_of_line(more)),
        })
    }

    /// Reads the rows below a line that names their `columns`.
    pub fn add_named(&mut self, rows: Rows<'a, '_>, columns: &[Column<'a>]) -> Result<(), Error> {
        let first_row = rows.filled().find(|row| !line::is_note(row));
        let mut splitter = Splitter::new(first_row.map_or(Separator::WhiteSpace, Separator::of));
        let mut record = Vec::with_capacity(columns.len());
        self.add_rows(rows, &mut |list, row| {
            let (row, mut extra) = (brackets::inside(row), "");
            record.clear();
            splitter.for_each(row, |field| match columns.get(record.len()) {
                Some(&column) => record.push((column, bare(field))),
                None if extra.is_empty() => extra = bare(field),
                None => {}
            });
            list.parser.end_of_line(extra)?;
            if record.iter().all(|(_, field)| field.is_empty()) {
                return Ok(());
            }
            record
                .extend(columns[record.len()..].iter().map(|&column| (column, &row[row.len()..])));
            list.add_record(&record, row)
        })
    }

    fn add_rows(
        &mut self,
        mut rows: Rows<'a, '_>,
        add: &mut dyn FnMut(&mut Self, &'a str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let all = rows;
        while let Some(row) = rows.next_record() {
            let row = trim(row);
            if rows.are_lines() && row.starts_with(['#', '!']) && !line::is_failed_formula(row) {
                foreign::refuse_line(self.parser, row)?;
                self.parser.note(row)?;
            } else if let Err(error) = add(self, row) {
                let is_complete = self.heading.numbers().last() == Some(&(self.runs.len() as u64));
                if matches!(error, Error::File(_))
                    && let Rows::Lines(text) = all
                    && !self.runs.is_empty()
                    && is_below_list(row, rows, is_complete)
                {
                    return outline::read_below(self.parser, text::split_at_part(text, row).1);
                }
                return Err(error);
            }
        }
        Ok(())
    }

    /// Takes the cell of a record, unless the record says that it is dead.
    pub fn add_record(
        &mut self,
        record: &[(Column<'a>, &'a str)],
        at: &'a str,
    ) -> Result<(), Error> {
        let unknown = record.iter().filter(|(column, _)| column.role == Role::Unknown).count();
        // Whatever its name, a column holds states if it spells them out or the caller names one.
        let names_state = unknown == 1 && self.options.alive.is_some();
        let role_of = |&(column, field): &(Column, &str)| {
            let is_state = names_state
                || ["alive", "live", "dead"].iter().any(|it| it.eq_ignore_ascii_case(field));
            if column.role == Role::Unknown && is_state { Role::Unnamed } else { column.role }
        };
        let state_role = record.iter().map(role_of).filter(|role| role.is_state()).min();
        let (mut x, mut y, mut is_alive) = (None, None, true);
        for entry @ &(Column { name, .. }, field) in record {
            let role = role_of(entry);
            match role {
                Role::X => x = Some(coordinate(self.parser, field)?),
                Role::Y => y = Some(coordinate(self.parser, field)?),
                _ if Some(role) == state_role => {
                    self.unnamed_state =
                        self.unnamed_state.or((role == Role::Unnamed).then_some(name));
                    is_alive &= self.is_set(field)? != (role == Role::Dead)
                }
                Role::Rule if !field.is_empty() => self.parser.set_rule(field)?,
                Role::Generation | Role::Step => {
                    let generation = generation(self.parser, field)?;
                    self.parser.pattern.generation = *self.generation.get_or_insert(generation);
                    if Some(generation) != self.generation {
                        self.later_generation.get_or_insert(at);
                        is_alive = false;
                    }
                }
                Role::Rule | Role::Index => {}
                _ => self.skip(name, field, role == Role::Unknown && state_role.is_none()),
            }
        }
        let cell = x.zip(y).ok_or_else(|| self.parser.expected(at, "a cell with x and y"))?;
        if is_alive { self.add(cell, at) } else { Ok(()) }
    }

    fn skip(&mut self, name: &'a str, field: &'a str, may_be_state: bool) {
        if self.skipped.len() < MAX_COLUMNS && self.skipped.iter().all(|it| it.name != name) {
            self.skipped.push(SkippedColumn { name, may_be_state, states: [None; 2] });
        }
        if let Some(column) = self.skipped.iter_mut().find(|it| it.name == name) {
            match Mark::of_field(field).and_then(Mark::as_state) {
                Some(is_alive) => column.states[usize::from(is_alive)] = Some(field),
                None => column.may_be_state = false,
            }
        }
    }

    /// Whether a field of a column of states says yes. No word is taken for alive unless it is known.
    fn is_set(&self, field: &str) -> Result<bool, Error> {
        let mark = Mark::of_field(field);
        if let Some(live) = &self.options.alive {
            return Ok(live.eq_ignore_ascii_case(field)
                || (mark.is_some() && mark == Mark::of_field(live)));
        }
        mark.and_then(Mark::as_state).ok_or_else(|| {
            let cause = format_args!("the state {} may be alive or dead", quote(field));
            self.parser
                .error(Syntax, field, cause)
                .or("to name the live state", "alive", "STATE")
                .into()
        })
    }

    fn add(&mut self, (x, y): Point, at: &str) -> Result<(), Error> {
        self.parser.add_run(&mut self.runs, (x.into(), y.into()), 1, at)
    }

    /// Gives the cells to the parser, within the size that the heading states if that holds them.
    pub fn finish(self) -> Result<(), Error> {
        let Self { parser, heading, .. } = self;
        for &SkippedColumn { name, may_be_state, states } in &self.skipped {
            if self.unnamed_state == Some(name) {
                let cause = format_args!(
                    "{} holds states, of which some may be alive or dead",
                    quote(name)
                );
                return Err(parser
                    .error(Syntax, name, cause)
                    .or("to name the live state", "alive", "STATE")
                    .into());
            } else if let (true, [Some(_), Some(live)]) = (may_be_state, states)
                && self.options.format != Some(Format::Life106)
            {
                let cause = format_args!("{} may be each cell's state", quote(name));
                let error = match self.skipped.len() {
                    1 => parser.error(Syntax, name, cause).or("if it is", "alive", live),
                    _ => parser.error(Syntax, name, format_args!("{cause}: if so, name it alive")),
                };
                return Err(error.or("if all are alive", "input-format", "coordinates").into());
            }
        }
        if let Some(SkippedColumn { name, .. }) = self.skipped.first() {
            parser.skipped(name, format_args!("{} of each cell", quote(name)));
        }
        if let Some(record) = self.later_generation {
            parser.skipped(record, "the cells of all generations but the first");
        }
        let count = self.runs.len() as u64;
        parser.place_list(self.runs)?;
        if heading.numbers().is_empty() || heading.numbers() == [count] {
            return Ok(());
        }
        // Cells that fit the size only if they count from 1 do count from 1.
        let corners = match self.options.origin {
            Some(Origin::TopLeft(x, y)) => [(x, y); 2],
            _ => [(0, 0), (1, 1)],
        };
        let sizes = heading.sizes(self.options.row_first != Some(true));
        let mut boards = corners
            .into_iter()
            .flat_map(|(x, y)| sizes.clone().map(move |(cols, rows)| Rect { x, y, cols, rows }));
        let bounds = parser.pattern.cells.bounding_box();
        match boards.find(|board| {
            board.bottom_right().is_some() && bounds.is_none_or(|it| board.covers(it))
        }) {
            None => parser.skipped(
                heading.at,
                format_args!("{heading}, since no such size holds the cells below"),
            ),
            Some(board @ Rect { cols, rows, .. }) => {
                parser.pattern.extent = Some(board);
                parser.pattern.anchor =
                    if (board.x, board.y) == (0, 0) { Anchor::TopLeft } else { Anchor::Middle };
                if heading.numbers().iter().skip(2).any(|&number| number != count) {
                    parser.skipped(
                        heading.at,
                        format_args!("all of {heading} but the size {cols}x{rows}"),
                    );
                }
            }
        }
        Ok(())
    }
}

/// Whether a line that holds no cell lies below the list, rather than being a fault in it.
/// `is_complete` says that the list has as many cells as its heading states.
fn is_below_list(line: &str, below: Rows, is_complete: bool) -> bool {
    let has_number = |line| fields::loosely(line).any(text::is_integer);
    let is_last = !below.filled().next().is_some_and(text::is_pair);
    match classify(line) {
        _ if line::is_failed_formula(line) => false,
        _ if text::is_integer(line) => is_complete || is_last,
        Kind::Numbers | Kind::ColumnNumbers => is_complete,
        Kind::Data | Kind::Rle => false,
        // `5 six` and `five,6` are faulty cells, where `Generation 6` is a title.
        _ => {
            !has_number(line)
                || (line.starts_with(char::is_alphabetic)
                    && Separator::of(line) == Separator::WhiteSpace)
        }
    }
}

fn coordinate(parser: &Parser, field: &str) -> Result<i64, Error> {
    whole_number(field).map_or_else(|| parser.number(field, "a coordinate"), Ok)
}

pub fn generation(parser: &Parser, field: &str) -> Result<u64, Error> {
    let whole = whole_number(field).and_then(|number| number.try_into().ok());
    whole.map_or_else(|| parser.number(field, "a generation"), Ok)
}
