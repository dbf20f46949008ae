//! Lists of live cells: Life 1.06, and the lists that people write with brackets, a header or a size.

use alloc::{format, vec::Vec};

use super::table::{Mark, is_drawn};
use super::{Reader, detect::is_comment, heading::Heading, quote};
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect, Run};
use crate::format::same_name;
use crate::import::Origin;
use crate::pattern::Anchor;
use crate::pattern::cells::Cells;
use crate::pattern::run_list::RunList;
use crate::pattern::text::{self, is_blank, split_line, trim, unquoted};

/// How many lines tell whether a text is a list.
const SAMPLE_LINES: usize = 64;

const CLOSING: [char; 3] = [')', ']', '}'];

const X_NAMES: [&str; 4] = ["x", "col", "column", "c"];
const Y_NAMES: [&str; 3] = ["y", "row", "r"];

/// Whether `name` is that of the x coordinate, or of the y.
pub fn is_x(name: &str) -> Option<bool> {
    let is_in = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    if is_in(&X_NAMES) { Some(true) } else { is_in(&Y_NAMES).then_some(false) }
}

/// Whether `name` is that of a column or a key that says if the cell is alive.
pub fn is_state(name: &str) -> bool {
    ["alive", "isalive", "live", "state", "status", "active", "value"]
        .iter()
        .any(|known| same_name(known, name))
}

pub fn says_dead(state: &str) -> bool {
    Mark::of_field(state).is_some_and(|mark| mark == Mark::Blank || mark.dead_rank().is_some())
}

/// What a line such as `x,y`, `row,col` or `x,y,alive` says of the lines below it.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    /// Whether a column that numbers the cells comes first, as pandas writes one.
    has_index: bool,
    is_x_first: bool,
    /// The name of the third.
    more: Option<&'a str>,
}

pub fn header(line: &str) -> Option<Columns<'_>> {
    let is_index = |name| ["", "id", "index"].iter().any(|it| same_name(it, unquoted(trim(name))));
    let after_index = line.split_once([',', ';']).filter(|(name, _)| is_index(name));
    let mut names = groups(after_index.map_or(line, |(_, rest)| rest)).flat_map(fields);
    let (first, second, more) = (is_x(names.next()?)?, is_x(names.next()?)?, names.next());
    // With spaces alone between them, more words are prose.
    let is_prose = more.is_some_and(|name| !is_state(name) && !line.contains([',', ';', '\t']));
    (first != second && !is_prose).then_some(Columns {
        has_index: after_index.is_some(),
        is_x_first: first,
        more,
    })
}

/// `content` without the empty rows that a spreadsheet leaves above a header.
fn from_first_field(content: &str) -> &str {
    let first = text::filled_lines(content).find(|line| groups(line).next().is_some());
    first.map_or(content, |line| text::from_start_of_line(content, line))
}

/// The parts of a line that each hold one pair: `(1, 2), (3, 4)` has two.
fn groups(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(CLOSING).filter(|group| fields(group).next().is_some())
}

fn fields(group: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c| matches!(c, ',' | ';' | '(' | '[' | '{' | '"' | '|') || is_blank(c);
    group.split(is_gap).filter(|field| !field.is_empty())
}

/// A whole number that a spreadsheet or NumPy wrote as `2.0` or `2e+00`.
fn whole_float(word: &str) -> Option<i64> {
    /// Beyond this, a float may have been rounded.
    const MAX_EXACT: f64 = (1u64 << 53) as f64;
    let number: f64 = word.parse().ok()?;
    (number.abs() < MAX_EXACT && number as i64 as f64 == number).then_some(number as i64)
}

fn holds_pairs(line: &str) -> bool {
    let is_whole = |word: &str| text::is_integer(word) || whole_float(word).is_some();
    groups(line).take(SAMPLE_LINES).all(|group| {
        let mut fields = fields(group);
        fields.next().is_some_and(is_whole)
            && fields.next().is_some_and(is_whole)
            && fields.next().is_none()
    })
}

fn has_empty_field(line: &str) -> bool {
    let inner = line.rsplit_once([',', ';']).map(|(before, _)| before.split([',', ';']).skip(1));
    inner.is_some_and(|mut fields| fields.any(|field| trim(field).is_empty()))
}

/// The numbers above a list, if some line of them holds no pair.
fn heading_of(content: &str) -> Option<Heading<'_>> {
    let mut lines = text::filled_lines(content).filter(|line| !is_comment(line));
    let with_last_line = Heading::candidates(content).zip(&mut lines);
    with_last_line.filter(|(_, line)| !holds_pairs(line)).map(|(heading, _)| heading).last()
}

/// A bare pair above pairs in brackets.
fn size_above_brackets(content: &str) -> Option<Heading<'_>> {
    let first = Heading::candidates(content).next();
    first.filter(|it| text::trim_start(it.rest).starts_with(['(', '[', '{']))
}

impl<'a> Reader<'a> {
    pub(super) fn is_list(&self, content: &str) -> bool {
        if header(split_line(from_first_field(content)).0).is_some() {
            return true;
        }
        let heading = heading_of(content);
        let lines = text::filled_lines(heading.map_or(content, |heading| heading.rest));
        let (mut pairs, mut others) = (0, 0);
        let sample =
            lines.clone().filter(|line| !is_comment(line) && groups(line).next().is_some());
        for line in sample.take(SAMPLE_LINES) {
            *if holds_pairs(line) { &mut pairs } else { &mut others } += 1;
        }
        // One pair above rows of `#`, which pass for comments here, is their size.
        if pairs == 1
            && lines.clone().take(SAMPLE_LINES).any(is_drawn)
            && self.is_table_of_hashes(content)
        {
            return false;
        }
        // A list with a fault in it is still a list, which makes for the better message.
        // Empty fields are a spreadsheet's dead cells, however many live ones a row has.
        let has_gaps = lines.take(SAMPLE_LINES).any(has_empty_field);
        let is_plain = pairs > 0 && others == 0 && heading.is_none() && !has_gaps;
        is_plain || (pairs > others && !self.is_sure_table(content))
    }

    pub(super) fn list(&mut self, content: &'a str) -> Result<Cells, Error> {
        let (first_line, below) = split_line(from_first_field(content));
        let columns = header(first_line);
        let heading = match (columns, self.options.size_line) {
            (Some(_), _) | (_, Some(false)) => None,
            (_, Some(true)) => heading_of(content).or_else(|| Heading::candidates(content).next()),
            (_, None) => heading_of(content)
                .or_else(|| size_above_brackets(content))
                .filter(|_| !self.is_declared),
        };
        let lines = heading.map_or(if columns.is_some() { below } else { content }, |it| it.rest);
        let order = columns.or_else(|| self.commented_header(content));
        let mut runs = Vec::new();
        for line in text::filled_lines(lines) {
            if is_comment(line) {
                self.refuse_foreign(line, !self.is_declared)?;
                self.note(line)?;
                continue;
            }
            for group in groups(line) {
                if let Some(cell) = self.cell_in(group, order)? {
                    self.add_cell(&mut runs, cell, group)?;
                }
            }
        }
        if let Some(name) = columns.and_then(|it| it.more).filter(|name| !is_state(name)) {
            self.warn(name, format_args!("skipped the columns from {} on", quote(name)));
        }
        // A size in brackets makes no heading, and has been read as a cell.
        let is_open = heading.is_none() && columns.is_none();
        if is_open && self.options.size_line == Some(true) && !runs.is_empty() {
            let size = runs.remove(0);
            return self.place_list_in(runs, Some((size.x.unsigned_abs(), size.y.unsigned_abs())));
        }
        if is_open && !self.is_declared {
            self.warn_of_other_readings(content, &runs);
        }
        let count = runs.len() as u64;
        let cells = self.place_list(runs)?;
        if let Some(heading) = heading {
            self.size_above_list(&heading, count, &cells);
        }
        Ok(cells)
    }

    /// A header of two names in the comment right above `content`, where NumPy writes it.
    fn commented_header(&self, content: &str) -> Option<Columns<'a>> {
        let above = trim(text::last_line(text::split_at_part(self.text, content).0));
        header(above.strip_prefix("# ")?)
            .filter(|it| !self.is_declared && !it.has_index && it.more.is_none())
    }

    /// The cell of one pair, unless a column says that it is dead.
    fn cell_in(&self, group: &str, columns: Option<Columns>) -> Result<Option<Point>, Error> {
        let Some(Columns { has_index, is_x_first, more }) = columns else {
            return self.pair(group).map(Some);
        };
        let group =
            group.split_once([',', ';']).filter(|_| has_index).map_or(group, |(_, rest)| rest);
        let third = fields(group).nth(2).filter(|_| more.is_some());
        let (first, second) =
            self.pair(third.map_or(group, |it| text::split_at_part(group, it).0))?;
        let is_dead = more.is_some_and(is_state) && third.is_none_or(says_dead);
        Ok((!is_dead).then_some(if is_x_first { (first, second) } else { (second, first) }))
    }

    pub(super) fn add_cell(
        &self,
        runs: &mut Vec<Run>,
        (x, y): Point,
        at: &str,
    ) -> Result<(), Error> {
        self.add_run(runs, (x.into(), y.into()), 1, at)
    }

    /// The cells of a list. If none is negative, they may count from a grid's corner.
    fn place_list(&mut self, runs: Vec<Run>) -> Result<Cells, Error> {
        let cells = Cells::List(RunList::from_unordered(runs)?);
        if cells.bounding_box().is_some_and(|bounds| bounds.x >= 0 && bounds.y >= 0) {
            self.pattern.anchor = Anchor::MaybeTopLeft;
        }
        Ok(cells)
    }

    /// The same, for a list that may come with a size.
    pub(super) fn place_list_in(
        &mut self,
        runs: Vec<Run>,
        size: Option<(u64, u64)>,
    ) -> Result<Cells, Error> {
        let cells = self.place_list(runs)?;
        if let Some((cols, rows)) = size
            && self.size_list(&[(cols, rows)], &cells).is_none()
        {
            self.warn(
                self.text,
                format_args!("skipped the size {cols}x{rows}, which does not hold the cells"),
            );
        }
        Ok(cells)
    }

    /// Takes the first of `sizes` that holds the cells for the file's own.
    fn size_list(&mut self, sizes: &[(u64, u64)], cells: &Cells) -> Option<(u64, u64)> {
        let (x, y) = match self.options.origin {
            Some(Origin::TopLeft(x, y)) => (x, y),
            _ => (0, 0),
        };
        let holds_cells = |rect: &Rect| {
            rect.bottom_right().is_some()
                && cells.bounding_box().is_none_or(|bounds| rect.covers(bounds))
        };
        let rect = sizes.iter().map(|&(cols, rows)| Rect { x, y, cols, rows }).find(holds_cells)?;
        (self.pattern.extent, self.pattern.anchor) = (Some(rect), Anchor::TopLeft);
        Some((rect.cols, rect.rows))
    }

    fn size_above_list(&mut self, heading: &Heading, count: u64, cells: &Cells) {
        let (at, numbers) = (heading.first_line, heading.numbers());
        if numbers == [count] {
            return;
        }
        let is_asked = self.options.size_line.is_some() && numbers.len() == 2;
        match self.size_list(&heading.sizes(), cells) {
            Some(_) if is_asked => {}
            Some((cols, rows)) => {
                let mut message = format!(
                    "took {heading} for a heading with the size {cols}x{rows}, and the pairs below for coordinates"
                );
                if numbers.len() == 2 && holds_pairs(at) {
                    let advice = self.options.advice("size-line", "no");
                    message = format!("{message}; if it is a cell, {advice}");
                }
                self.warn(at, message);
            }
            None => {
                let advice = self.options.advice("origin", "1,1");
                let message = format_args!(
                    "skipped {heading}, since no such size holds the coordinates below"
                );
                self.warn(at, format_args!("{message}; if they count from 1, {advice}"));
            }
        }
    }

    pub(super) fn pair(&self, group: &str) -> Result<Point, Error> {
        let mut fields = fields(group);
        let mut next = || fields.next().unwrap_or(&group[group.len()..]);
        let pair = (self.coordinate(next())?, self.coordinate(next())?);
        self.end_of_line(next()).map(|()| pair)
    }

    pub(super) fn coordinate(&self, word: &str) -> Result<i64, Error> {
        let float = || if text::is_integer(word) { None } else { whole_float(word) };
        float().map_or_else(|| self.number(word, "a coordinate"), Ok)
    }

    /// Warns if the first of `cells`, which `first` spells, could be a size that holds the others.
    pub(super) fn warn_of_size(&mut self, first: &str, cells: &[Run]) {
        let ([size, others @ ..], None) = (cells, self.options.size_line) else { return };
        let within = |cols: i64, rows: i64| {
            // One cell beside another is no sign of a size, unless it lies well inside.
            let margin = i64::from(others.len() == 1) * 2;
            let holds = |len: i64, at: i64| len > 0 && at.saturating_abs() <= len - margin;
            !others.is_empty() && others.iter().all(|it| holds(cols, it.x) && holds(rows, it.y))
        };
        if within(size.x, size.y) || within(size.y, size.x) {
            let advice = self.options.advice("size-line", "yes");
            let message = format_args!("read {} as the coordinates of a live cell", quote(first));
            self.warn(first, format_args!("{message}; if it is the size, {advice}"));
        }
    }

    /// Two columns of numbers may also be a narrow matrix, a size and a list, or no pattern at all.
    fn warn_of_other_readings(&mut self, content: &'a str, cells: &[Run]) {
        let (options, first_line) = (self.options, trim(split_line(content).0));
        if options.format.is_none() && !first_line.contains('(') && self.is_sure_table(content) {
            let advice = options.advice("input-format", "matrix");
            return self
                .warn(content, format_args!("read as coordinates; for rows of cells, {advice}"));
        }
        let first_pair = first_line.split_inclusive(CLOSING).next().unwrap_or(first_line);
        self.warn_of_size(first_pair, cells);
        if let Some(title) =
            self.title.filter(|title| options.format.is_none() && fields(title).count() == 2)
        {
            let advice = options.advice("input-format", "coordinates");
            let message =
                format_args!("read the columns under {} as the coordinates x and y", quote(title));
            self.warn(
                title,
                format_args!("{message}, which they may not be; if they are, {advice}"),
            );
        }
    }
}
