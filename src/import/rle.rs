//! Run-length encoding.

use core::hint::select_unpredictable;

use super::{
    Reader,
    detect::{self, is_cells, is_comment, is_pair, is_rle_header},
};
use crate::base::error::Error;
use crate::base::error::FileErrorKind::{Limit, Syntax, Unsupported};
use crate::base::geometry::Run;
use crate::model::grid::Grid;
use crate::pattern::cells::{Cells, centred, size_around};
use crate::pattern::frame;
use crate::pattern::run_list::Builder;
use crate::pattern::text::{self, after, split_line, trim};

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
    /// With no header: a picture has no `$`, and RLE has no rows without one.
    pub(super) fn is_rle(&self, content: &str) -> bool {
        let first = trim(split_line(content).0);
        let has_counts = first.contains(|c: char| c.is_ascii_digit() || c == 'b');
        let has_rows = || text::filled_lines(content).any(|it| !is_comment(it) && it.contains('$'));
        // As RLE, `.!.` would be an empty pattern, and the rows below it would be lost.
        let is_drawn_with_bangs = || {
            let goes_on = content.split_once('!').is_some_and(|(_, rest)| !trim(rest).is_empty());
            goes_on && detect::has_two_marks(content, '!')
        };
        let may_be_rle = (first.contains('!') && !first.starts_with('#') && !is_drawn_with_bangs())
            || (has_counts && first.contains(['o', 'b']) && !first.contains(['.', '*', ',', ';']))
            || (!is_pair(first) && content.contains('$') && has_rows());
        may_be_rle && !self.is_table(content)
    }

    pub(super) fn rle(&mut self, content: &'a str) -> Result<Cells, Error> {
        let ((cols, rows), body) = self.header(content)?;
        if body.is_empty() {
            return Err(self.error(Syntax, body, "the file ends after its header"));
        }
        let mut pen = Pen { runs: Builder::default(), x: ORIGIN, y: ORIGIN };
        let picture =
            |it: &Self| it.error(Syntax, body, "expected RLE, found the rows of a picture");
        let is_picture = |it: &Self| !body.contains(['$', '!']) && it.is_sure_table(body);
        match self
            .body(body, &mut pen)
            .map_err(|error| if is_picture(self) { picture(self) } else { error })?
        {
            Some(rest) => self.epilogue(rest)?,
            None if pen.y == ORIGIN && text::filled_lines(body).filter(is_row).nth(1).is_some() => {
                return Err(picture(self));
            }
            None => {
                let last_line = text::filled_lines(body).last().unwrap_or(body);
                self.warn(last_line, "no ! ends the pattern, so it may have been cut short");
            }
        }
        let mut cells = Cells::List(pen.runs.finish()?);
        self.place(&mut cells, (cols, rows), body).map_err(|error| self.locate(body, error))?;
        if self.position.is_none() {
            let header_box = centred(cols, rows);
            let holds_cells = cells.bounding_box().is_none_or(|it| header_box.covers(it));
            self.pattern.extent = Some(header_box).filter(|_| holds_cells && cols.min(rows) > 0);
            self.is_picture = true;
        }
        Ok(cells)
    }

    /// Moves cells that were drawn from [`ORIGIN`] to where the file puts them.
    fn place(
        &mut self,
        cells: &mut Cells,
        (cols, rows): (u64, u64),
        body: &str,
    ) -> Result<(), Error> {
        let Some(drawn) = cells.bounding_box() else { return Ok(()) };
        let (grid, header_box) = (self.pattern.grid, centred(cols, rows));
        let (x, y) = match self.position {
            Some(position) => position,
            None if grid == Grid::Plane && (drawn.cols > cols || drawn.rows > rows) => {
                return cells.centre();
            }
            None if cols.min(rows) > 0 && frame::has_room(grid, (cols, rows)) => {
                (header_box.x, header_box.y)
            }
            // As in Golly.
            None => frame::corner(grid),
        };
        let shift = |to: i64, drawn: i64| i128::from(to) + i128::from(drawn.abs_diff(ORIGIN));
        cells.move_to(shift(x, drawn.x), shift(y, drawn.y))?;
        let needed = cells.bounding_box().map_or((0, 0), size_around);
        if self.position.is_none() && !frame::has_room(grid, needed) {
            self.warn(
                body,
                "the header would put cells outside the grid, so they are centred on it",
            );
            frame::centre(cells, grid)?;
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
                // The one state beyond X, and an odd one.
                'p' if self.states > 25 && rest.starts_with('A') => {
                    rest = &rest[1..];
                    Tag::Alive
                }
                _ => self.tag(c, here)?,
            };
            capital_b = capital_b.or((c == 'B').then_some(here));
            has_states |= c == '.' || c == 'A';
            if let Some(at) = capital_b.filter(|_| has_states && self.states == 2) {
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
            'x' | 'y' if self.states == 2 => Ok(Tag::Alive),
            'f' if self.states > 6 => Err(self.boundary_state(here)),
            letter @ 'c'..='x' if letter as u8 - b'a' + 1 < self.states && c != 'p' => {
                Ok(if (letter as u8 - b'a').is_multiple_of(2) { Tag::Alive } else { Tag::Dead })
            }
            _ => Err(self.unexpected(here, TAGS)),
        }
    }

    pub(super) fn boundary_state(&self, at: &str) -> Error {
        let cause = "state 6 (F) of a History or Super rule is not supported: it changes the rule";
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
