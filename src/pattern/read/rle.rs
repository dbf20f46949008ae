//! Run-length encoding.

use core::hint::select_unpredictable;

use super::{
    Reader,
    detect::{self, is_cells, is_rle_header, value_of},
};
use crate::error::Error;
use crate::error::FileErrorKind::{Limit, Syntax, Unsupported};
use crate::geometry::Run;
use crate::pattern::cells::{Cells, centred};
use crate::pattern::run_list::Builder;
use crate::pattern::text::{self, after, split_line, split_while, trim, trim_start};

/// Where the body's first cell is put until its place is known: from here, a body may span the
/// whole range of coordinates.
const ORIGIN: i64 = i64::MIN;

const TAGS: &str = "RLE holds counts, b, o and $, and ends with !";

/// The runs so far, and the cell that the next token starts at.
struct Pen {
    runs: Builder,
    x: i64,
    y: i64,
}

impl Pen {
    /// Draws the commonest tokens, `b` and `o` with at most one digit, and returns how many bytes
    /// they took. In a soup, whether a count comes next is a coin toss, so no branch depends on it.
    fn draw_short_runs(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        let (mut at, mut x) = (0, self.x);
        while let Some(&[first, second]) = bytes[at..].first_chunk() {
            let counted = (b'1'..=b'9').contains(&first);
            let (count, tag) = select_unpredictable(counted, (first & 0xf, second), (1, first));
            let Some(end) = x.checked_add(count.into()) else { break };
            match tag {
                b'b' => {}
                b'o' => self.runs.push(Run { x, y: self.y, len: count.into() })?,
                _ => break,
            }
            (at, x) = (at + 1 + usize::from(counted), end);
        }
        self.x = x;
        Ok(at)
    }

    fn draw(&mut self, tag: Tag, count: u64) -> Result<(), Error> {
        let forward = |from: i64| from.checked_add_unsigned(count).ok_or(Error::CoordinateOverflow);
        if tag == Tag::NextRow {
            // Stop one short, so that the height fits in 64 bits.
            let y = Some(forward(self.y)?).filter(|&y| y < i64::MAX);
            (self.x, self.y) = (ORIGIN, y.ok_or(Error::CoordinateOverflow)?);
            return Ok(());
        }
        let run = Run { x: self.x, y: self.y, len: count };
        self.x = forward(self.x)?;
        if tag == Tag::Alive {
            self.runs.push(run)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Dead,
    Alive,
    NextRow,
}

impl<'a> Reader<'a> {
    pub(super) fn rle(&mut self, content: &'a str) -> Result<Cells, Error> {
        let ((cols, rows), body) = self.header(content)?;
        if body.is_empty() {
            return Err(self.error(Syntax, body, "the file ends after its header"));
        }
        let mut pen = Pen { runs: Builder::default(), x: ORIGIN, y: ORIGIN };
        match self.body(body, &mut pen)? {
            Some(rest) => self.epilogue(rest)?,
            None if pen.y == ORIGIN && text::filled_lines(body).filter(is_row).nth(1).is_some() => {
                return Err(self.error(Syntax, body, "expected RLE, found the rows of a picture"));
            }
            None => {
                let last_line = text::filled_lines(body).last().unwrap_or(body);
                self.warn(last_line, "no ! ends the pattern, so it may have been cut short");
            }
        }
        let mut cells = Cells::List(pen.runs.finish()?);
        let Some(drawn) = cells.bounding_box() else { return Ok(cells) };
        let placed = if self.position.is_none() && (drawn.cols > cols || drawn.rows > rows) {
            cells.centre()
        } else {
            let header_box = centred(cols, rows);
            let (x, y) = self.position.unwrap_or((header_box.x, header_box.y));
            let shift = |to: i64, drawn: i64| i128::from(to) + i128::from(drawn.abs_diff(ORIGIN));
            cells.move_to(shift(x, drawn.x), shift(y, drawn.y))
        };
        placed.map(|()| cells).map_err(|error| self.locate(body, error))
    }

    /// The stated size, and the body. The header may be missing, or folded over several lines.
    fn header(&mut self, content: &'a str) -> Result<((u64, u64), &'a str), Error> {
        let (mut size, mut rest) = ([0; 2], trim_start(content));
        while is_rle_header(rest) || rest.starts_with('#') {
            let (line, below) = split_line(rest);
            if line.starts_with('#') {
                self.note(trim(line))?;
            } else {
                self.header_fields(line, &mut size)?;
            }
            rest = trim_start(below);
        }
        Ok((size.into(), rest))
    }

    fn header_fields(&mut self, mut fields: &'a str, size: &mut [u64; 2]) -> Result<(), Error> {
        let is_gap = |c| c == ',' || c == ';' || text::is_blank(c);
        while !fields.is_empty() {
            // A rule has commas of its own, so it takes the rest of the line.
            if let Some(rule) = value_of(fields, "rule") {
                return self.set_rule(rule.trim_end_matches(is_gap));
            }
            let (side, value) = match (value_of(fields, "x"), value_of(fields, "y")) {
                (Some(value), _) => (0, value),
                (_, Some(value)) => (1, value),
                _ => return Err(self.expected(fields, "x, y or rule in the header")),
            };
            let (word, rest) = split_while(value, |c| !is_gap(c) && !"yYrR".contains(c));
            size[side] = self.number(word, "a size")?;
            fields = rest.trim_start_matches(is_gap);
        }
        Ok(())
    }

    /// Draws up to the `!` and returns what follows it, or `None` if there is none.
    fn body(&mut self, body: &'a str, pen: &mut Pen) -> Result<Option<&'a str>, Error> {
        // `B` is `b` in capitals, but state 2 in the notation that has `.` and `A`.
        let (mut capital_b, mut has_states) = (None, false);
        let (mut rest, mut count) = (body, None::<(u64, &str)>);
        loop {
            if count.is_none() {
                rest = &rest[pen.draw_short_runs(rest.as_bytes())?..];
            }
            let (here, mut chars) = (rest, rest.chars());
            let Some(c) = chars.next() else { break };
            rest = chars.as_str();
            let tag = match c {
                '0'..='9' => {
                    let (so_far, start) = count.unwrap_or((0, here));
                    let grown = so_far.checked_mul(10).and_then(|n| n.checked_add(c as u64 & 0xf));
                    let too_large = || self.error(Limit, start, "a count must fit in 64 bits");
                    count = Some((grown.ok_or_else(too_large)?, start));
                    continue;
                }
                '!' => return Ok(Some(rest)),
                '#' if starts_line(body, here) => {
                    let line;
                    (line, rest) = split_line(here);
                    self.note(trim(line))?;
                    continue;
                }
                _ if text::is_blank(c) => continue,
                _ => self.tag(c, here)?,
            };
            capital_b = capital_b.or((c == 'B').then_some(here));
            has_states |= c == '.' || c == 'A';
            if let Some(at) = capital_b.filter(|_| has_states && !self.history) {
                return Err(self.unexpected(at, "the rule has two states, written . and A"));
            }
            match count.take().unwrap_or((1, here)) {
                (0, start) => return Err(self.error(Syntax, start, "a count cannot be 0")),
                (count, start) => {
                    pen.draw(tag, count).map_err(|error| self.locate(start, error))?
                }
            }
        }
        match count {
            Some((_, start)) => Err(self.error(Syntax, start, "the file ends after a count")),
            None => Ok(None),
        }
    }

    fn tag(&self, c: char, here: &str) -> Result<Tag, Error> {
        match c.to_ascii_lowercase() {
            '$' => Ok(Tag::NextRow),
            'b' | '.' => Ok(Tag::Dead),
            'o' | 'a' => Ok(Tag::Alive),
            'x' | 'y' if is_rle_header(here) => Err(self.error(
                Syntax,
                here,
                "a header in the middle of the cells: is a ! missing?",
            )),
            'x' | 'y' if !self.history => Ok(Tag::Alive),
            'c' | 'e' if self.history => Ok(Tag::Alive),
            'd' if self.history => Ok(Tag::Dead),
            'f' if self.history => Err(self.boundary_state(here)),
            _ => Err(self.unexpected(here, TAGS)),
        }
    }

    pub(super) fn boundary_state(&self, at: &str) -> Error {
        let cause = "state 6 (F) of LifeHistory is not supported: it changes the rule";
        self.error(Unsupported, at, cause)
    }

    /// Keeps the comments that follow the `!`, and warns of cells there.
    fn epilogue(&mut self, rest: &'a str) -> Result<(), Error> {
        let lines = text::filled_lines(rest);
        if let Some(line) = lines.clone().find(|line| detect::is_header(line) || is_cells(line)) {
            self.warn(line, "skipped what looks like more cells after the ! that ends the pattern");
            return Ok(());
        }
        let comments = lines.filter_map(|line| after(line, "#C"));
        comments
            .filter(|text| !text.starts_with(char::is_alphabetic))
            .try_for_each(|text| self.comment(text))
    }
}

fn starts_line(body: &str, here: &str) -> bool {
    let (before, _) = text::split_at_part(body, here);
    let mut before = before.chars().rev().take_while(|&c| text::is_blank(c));
    before.any(|c| c == '\n' || c == '\r')
}

fn is_row(line: &&str) -> bool {
    line.chars().all(|c| ".oO".contains(c))
}
