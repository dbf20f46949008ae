//! Run-length encoding: a header such as `x = 3, y = 3, rule = B3/S23`, then cells such as `bo$2bo$3o!`.

use core::hint::select_unpredictable;

use super::parser::{B0Storage, Parser};
use crate::base::error::FileErrorKind::Limit;
use crate::base::error::{Error, Warning, WarningKind};
use crate::base::geometry::Run;
use crate::model::grid::Grid;
use crate::pattern::cells::{Cells, centred, size_around};
use crate::pattern::run_list::Builder;
use crate::pattern::text::{self, after, is_blank, split_line, split_while, trim, trim_start};
use crate::pattern::{Anchor, frame};

/// Where the body's first cell is put until its place is known: from here, a body may span the
/// whole range of coordinates.
const ORIGIN: i64 = i64::MIN;

const TAGS: &str = "RLE holds counts, b, o and $, and ends with !";

/// The runs so far, and the cell that the next token starts at.
struct RunWriter {
    runs: Builder,
    x: i64,
    y: i64,
}

impl RunWriter {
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

/// Whether a trimmed line starts as a header does.
pub fn is_header(line: &str) -> bool {
    let has_key = |key| after(line, key).is_some_and(|rest| trim_start(rest).starts_with('='));
    ["x", "y", "rule"].into_iter().any(has_key)
}

/// Whether a trimmed line can only be RLE's cells, since they lead up to a `$` or a `!`.
pub fn is_body(line: &str) -> bool {
    let (cells, rest) =
        split_while(line, |c| c.is_ascii_digit() || "boBO.A$".contains(c) || is_blank(c));
    (rest.starts_with('!') && cells.contains(['o', 'O', 'A']))
        || (rest.is_empty() && cells.contains('$'))
}

/// Reads a file from its header on, or from its cells if it has none.
pub fn read<'a>(parser: &mut Parser<'a>, content: &'a str) -> Result<(), Error> {
    let ((cols, rows), body) = header(parser, content)?;
    if body.is_empty() {
        return Err(parser.broken(body, "the file ends after its header"));
    } else if is_picture(body) {
        return Err(parser.broken(body, "expected RLE, found the rows of a picture"));
    }
    let mut writer = RunWriter { runs: Builder::default(), x: ORIGIN, y: ORIGIN };
    if let Some(rest) = draw_body(parser, body, &mut writer)? {
        keep_prose(parser, rest)?;
    } else {
        let cause = "no ! ends the pattern, so it may have been cut short";
        parser.warn(text::last_line(trim(body)), Warning::new(WarningKind::Incomplete, cause));
    }
    let mut cells = Cells::List(writer.runs.finish()?);
    place(parser, &mut cells, (cols, rows), body).map_err(|error| parser.locate(body, error))?;
    if parser.position.is_none() {
        let header_box = centred(cols, rows);
        let holds_cells = cells.bounding_box().is_none_or(|it| header_box.covers(it));
        parser.pattern.extent = Some(header_box).filter(|_| holds_cells && cols.min(rows) > 0);
        parser.pattern.anchor = Anchor::Picture;
    }
    parser.pattern.cells = cells;

    // Under B0, RLE holds Golly's states. Our first releases wrote true states, always with
    // `#CXRLE` and at the grid's full size. Today we write a comment that settles it.
    let is_full_size =
        parser.pattern.grid.rect().is_some_and(|it| (it.cols, it.rows) == (cols, rows));
    let may_be_ours = parser.is_extended_rle && is_full_size;
    parser.b0_storage = if may_be_ours { B0Storage::ProbablyTrueStates } else { B0Storage::Golly };
    Ok(())
}

/// Whether a body is several rows with no counts, which as RLE would run together into one.
fn is_picture(body: &str) -> bool {
    let has_counts = || body.contains('o') && body.contains(|c: char| c.is_ascii_digit());
    !body.contains(['$', '!', 'b']) && !has_counts() && text::filled_lines(body).nth(1).is_some()
}

/// Keeps what follows the `!` as comments, up to a second pattern.
fn keep_prose(parser: &mut Parser, prose: &str) -> Result<(), Error> {
    let prose = prose.trim_matches(|c| c == '\0' || is_blank(c));
    for line in text::lines(prose) {
        // A rule on its own is no second header.
        if (is_header(trim(line)) && after(trim(line), "rule").is_none()) || is_body(trim(line)) {
            parser.skipped(line, "what looks like more cells after the ! that ends the pattern");
            break;
        }
        let untagged =
            after(trim(line), "#C").filter(|rest| !rest.starts_with(char::is_alphabetic));
        match untagged {
            Some(comment) => parser.comment(comment),
            None => parser.comment_at(line, line),
        }?;
    }
    Ok(())
}

/// The stated size, and the body. The header may be missing, folded over several lines, or on
/// one line with the cells.
fn header<'a>(parser: &mut Parser<'a>, content: &'a str) -> Result<((u64, u64), &'a str), Error> {
    let (mut size, mut rest) = ([0; 2], trim_start(content));
    while is_header(rest) || rest.starts_with('#') {
        let (line, mut below) = split_line(rest);
        if line.starts_with('#') {
            parser.note(trim(line))?;
        } else {
            let fields = before_cells(line);
            header_fields(parser, fields, &mut size)?;
            below = &rest[fields.len()..];
        }
        rest = trim_start(below);
    }
    Ok((size.into(), rest))
}

fn header_fields<'a>(
    parser: &mut Parser<'a>,
    mut fields: &'a str,
    size: &mut [u64; 2],
) -> Result<(), Error> {
    while !fields.is_empty() {
        let (key, rest) = split_while(fields, char::is_alphabetic);
        let rest = trim_start(rest).strip_prefix('=').filter(|_| !key.is_empty());
        let rest = rest.ok_or_else(|| parser.expected(fields, "x, y or rule in the header"))?;
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(key));
        let (value, rest) = match trim_start(rest) {
            rest if is(&["x", "y"]) => split_while(rest, |c| !is_gap(c) && !"yYrR".contains(c)),
            // A rule has commas and spaces of its own.
            rest => rest.split_at(next_key(rest).unwrap_or(rest.len())),
        };
        let value = value.trim_end_matches(is_gap);
        if is(&["x", "y"]) {
            size[usize::from(is(&["y"]))] = parser.number(value, "a size")?;
        } else if is(&["rule", "rules", "r"]) {
            parser.set_rule(value)?;
        } else if is(&["gen", "generation"]) {
            parser.pattern.generation = parser.number(value, "a generation")?;
        } else {
            parser.unknown_key = parser.unknown_key.or(Some(key));
        }
        fields = rest.trim_start_matches(is_gap);
    }
    Ok(())
}

fn is_gap(c: char) -> bool {
    c == ',' || c == ';' || is_blank(c)
}

/// Where the next `key =` starts. The `==` that ends a MAP rule has no word of its own before it.
fn next_key(fields: &str) -> Option<usize> {
    fields.match_indices('=').find_map(|(at, _)| {
        let with_key = fields[..at].trim_end_matches(is_blank);
        let before_key = with_key.trim_end_matches(char::is_alphabetic);
        (before_key.len() < with_key.len() && before_key.ends_with(is_gap))
            .then_some(before_key.len())
    })
}

/// A header's line up to the cells that a paste has joined to it, if there are any.
fn before_cells(line: &str) -> &str {
    let Some(end_of_row) = line.find(['$', '!']) else { return line };
    let is_rle = |c: char| c.is_ascii_digit() || "bo.ABCDE".contains(c) || is_blank(c);
    let fields = line[..end_of_row].trim_end_matches(is_rle);
    // That has also cut off the end of the last value, or all of it.
    let rest = &line[fields.len()..];
    let value = if fields.ends_with('=') { trim_start(rest) } else { rest };
    text::split_at_part(line, split_while(value, |c| !is_blank(c)).1).0
}

/// Moves cells that were drawn from [`ORIGIN`] to where the file puts them.
fn place(
    parser: &mut Parser,
    cells: &mut Cells,
    (cols, rows): (u64, u64),
    body: &str,
) -> Result<(), Error> {
    let Some(drawn) = cells.bounding_box() else { return Ok(()) };
    let (grid, header_box) = (parser.pattern.grid, centred(cols, rows));
    let (x, y) = match parser.position {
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
    if parser.position.is_none() && !frame::has_room(grid, needed) {
        let cause = "the header would put cells outside the grid, so they are centred on it";
        parser.warn(body, Warning::new(WarningKind::Moved, cause));
        frame::centre(cells, grid)?;
    }
    Ok(())
}

/// Draws up to the `!` and returns what follows it, or `None` if there is none.
fn draw_body<'a>(
    parser: &mut Parser<'a>,
    body: &'a str,
    writer: &mut RunWriter,
) -> Result<Option<&'a str>, Error> {
    // `B` is `b` in capitals, but state 2 in the notation that has `.` and `A`.
    let (mut capital_b, mut has_states) = (None, false);
    let (mut rest, mut count) = (body, None::<(u64, &str)>);
    loop {
        if count.is_none() {
            rest = &rest[writer.draw_short_runs(rest.as_bytes())?..];
        }
        let (here, mut chars) = (rest, rest.chars());
        let Some(c) = chars.next() else { break };
        rest = chars.as_str();
        let tag = match c {
            '0'..='9' => {
                let (so_far, start) = count.unwrap_or((0, here));
                let grown = so_far.checked_mul(10).and_then(|n| n.checked_add(c as u64 & 0xf));
                let too_large = || parser.error(Limit, start, "a count must fit in 64 bits");
                count = Some((grown.ok_or_else(too_large)?, start));
                continue;
            }
            '!' => return Ok(Some(rest)),
            '#' if starts_line(body, here) => {
                let line;
                (line, rest) = split_line(here);
                parser.note(trim(line))?;
                continue;
            }
            _ if is_blank(c) => continue,
            // The one state beyond X, and an odd one.
            'p' if parser.states > 25 && rest.starts_with('A') => {
                rest = &rest[1..];
                Tag::Alive
            }
            _ => tag(parser, c, here)?,
        };
        capital_b = capital_b.or((c == 'B').then_some(here));
        has_states |= c == '.' || c == 'A';
        if let Some(at) = capital_b.filter(|_| has_states && parser.states == 2) {
            return Err(parser.unexpected(at, "the rule has two states, written . and A"));
        }
        match count.take().unwrap_or((1, here)) {
            (0, start) => return Err(parser.broken(start, "a count cannot be 0")),
            (count, start) => {
                writer.draw(tag, count).map_err(|error| parser.locate(start, error))?
            }
        }
    }
    match count {
        Some((_, start)) => Err(parser.broken(start, "the file ends after a count")),
        None => Ok(None),
    }
}

fn tag(parser: &Parser, c: char, here: &str) -> Result<Tag, Error> {
    match c.to_ascii_lowercase() {
        '$' => Ok(Tag::NextRow),
        'b' | '.' => Ok(Tag::Dead),
        'o' | 'a' => Ok(Tag::Alive),
        'x' | 'y' if is_header(here) => {
            Err(parser.broken(here, "a header in the middle of the cells: is a ! missing?"))
        }
        // Glider syntheses mark some live cells with these.
        'x' | 'y' | 'z' if parser.states == 2 => Ok(Tag::Alive),
        'f' if parser.states > 6 => Err(parser.boundary_state(here)),
        letter @ 'c'..='x' if letter as u8 - b'a' + 1 < parser.states && c != 'p' => {
            Ok(if (letter as u8 - b'a').is_multiple_of(2) { Tag::Alive } else { Tag::Dead })
        }
        _ => Err(parser.unexpected(here, TAGS)),
    }
}

fn starts_line(body: &str, here: &str) -> bool {
    let (before, _) = text::split_at_part(body, here);
    let mut before = before.chars().rev().take_while(|&c| is_blank(c));
    before.any(|c| c == '\n' || c == '\r')
}
