//! Rows or pairs as a program prints or declares them: `board = [[0, 1], [1, 0]]`, `(3, 6), (4, 6)`.
//! Each ends with a bracket and not with its line, since Python prints them all on one line, and
//! NumPy folds long ones. A row may also be a string, or end with a semicolon as in MATLAB.

use alloc::vec::Vec;

use super::fields::has_boxes;
use super::mark::Mark;
use super::wide::BRICKS;
use crate::base::error::Error;
use crate::base::fallible::push;
use crate::format::text::parser::Parser;
use crate::pattern::limits::MAX_UNORDERED_RUNS;
use crate::pattern::text::{self, is_blank, split_line, trim, trim_start};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
const BARE_ROW_ENDS: [char; 2] = [';', '\n'];

/// What follows the outer bracket, if `text` starts as a list of rows. Words such as
/// `board = np.array(` may come first.
pub fn nested(text: &str) -> Option<&str> {
    let value = match split_line(text).0.split_once('=') {
        Some((name, _)) if !trim_start(name).starts_with(OPENING) && !name.contains("([") => {
            &text[name.len() + 1..]
        }
        _ => text,
    };
    let call = trim_start(value).trim_start_matches(|c: char| c.is_alphabetic() || c == '.');
    let is_call = call.len() < trim_start(value).len();
    let inside =
        trim_start(if is_call { call.strip_prefix('(')? } else { call }).strip_prefix(OPENING)?;
    // One line of such a list may end before its first row.
    let rows = skip_gaps(inside, &[]);
    if starts_with_string(rows) || starts_bare_rows(rows) {
        return Some(inside);
    }
    let row = if rows.is_empty() { rows } else { rows.strip_prefix(OPENING)? };
    let first =
        trim_start(row).split(|c| c == ',' || is_blank(c) || CLOSING.contains(&c)).next()?;
    (first.starts_with(['\'', '[']) || Mark::of_field(first).is_some()).then_some(inside)
}

fn is_no_bracket(c: char) -> bool {
    !OPENING.contains(&c) && !CLOSING.contains(&c)
}

/// What stands between the quotation marks that `text` starts with, and what follows them.
fn string(text: &str) -> Option<(&str, &str)> {
    let mark = text.chars().next().filter(|&it| it == '"' || it == '\'')?;
    let (inside, rest) = text::split_while(&text[1..], |c| c != mark && c != '\n');
    Some((inside.strip_suffix("\\n").unwrap_or(inside), rest.strip_prefix(mark)?))
}

/// Whether `text` starts with a string that is a whole row, and neither one cell nor a key.
pub fn starts_with_string(text: &str) -> bool {
    string(skip_gaps(text, &[])).is_some_and(|(row, rest)| {
        let are_digits = row.len() > 2 && row.trim_matches(['0', '1']).is_empty();
        let is_cell = Mark::of_field(row).is_some() && trim(row) == row && !are_digits;
        !is_cell && row != " " && !trim_start(rest).starts_with(':')
    })
}

/// Whether the first lines of `text` are a string each, with no brackets around them.
pub fn are_strings(text: &str) -> bool {
    let is_string = |line| string(line).is_some_and(|it| skip_gaps(it.1, &[]).is_empty());
    starts_with_string(text)
        && text::filled_lines(text).take(2).filter(|it| is_string(it)).count() == 2
}

/// Whether `text` starts as MATLAB's `0 1; 1 0]` does, whose rows have no brackets of their own.
fn starts_bare_rows(text: &str) -> bool {
    let (rows, end) = text::split_while(text, is_no_bracket);
    rows.starts_with(|c: char| c.is_ascii_digit())
        && (end.is_empty() || trim(rows).contains(BARE_ROW_ENDS))
        && rows.split(BARE_ROW_ENDS).next().is_some_and(|row| row.contains([' ', ',', '\t']))
        && !skip_gaps(end, &CLOSING).starts_with(OPENING)
}

/// A line without the brackets around it.
pub fn inside(line: &str) -> &str {
    line.strip_prefix(OPENING).and_then(|it| it.strip_suffix(CLOSING)).unwrap_or(line)
}

pub struct Bracketed<'a> {
    pub rows: Vec<&'a str>,
    /// Whether the brackets are round, as those of coordinates are.
    pub are_tuples: bool,
    /// What follows the last bracket.
    pub rest: &'a str,
}

/// The rows in `text`, unless it has no brackets or draws cells with them.
pub fn split<'a>(parser: &Parser, text: &'a str) -> Result<Option<Bracketed<'a>>, Error> {
    let is_row = |line: &str| {
        let draws_cells = has_boxes(line) || BRICKS.iter().any(|it| line.starts_with(it));
        (line.starts_with(OPENING) && line.contains(CLOSING) && !draws_cells) || are_strings(text)
    };
    let outer = nested(text).filter(|_| text.contains(CLOSING));
    let Some(start) = outer.or_else(|| is_row(trim(split_line(text).0)).then_some(text)) else {
        return Ok(None);
    };
    let (mut rows, mut rest) = (Vec::new(), skip_gaps(start, &[]));
    let (are_tuples, are_bare) = (rest.starts_with('('), outer.is_some() && starts_bare_rows(rest));
    loop {
        let (row, end) = if let Some(inside) = rest.strip_prefix(OPENING) {
            let (row, end) = text::split_while(inside, is_no_bracket);
            if trim(row).is_empty() && end.starts_with(OPENING) {
                return Err(
                    parser.broken(text, "this array has more than two dimensions: save one board")
                );
            }
            let unclosed = || parser.expected(split_line(end).0, "the bracket that ends the row");
            (row, end.strip_prefix(CLOSING).ok_or_else(unclosed)?)
        } else if are_bare && rest.starts_with(is_no_bracket) {
            text::split_while(rest, |c| is_no_bracket(c) && !BARE_ROW_ENDS.contains(&c))
        } else if let Some(found) = string(rest) {
            found
        } else {
            break;
        };
        if rows.len() == MAX_UNORDERED_RUNS {
            return Err(parser.over_limit(row, MAX_UNORDERED_RUNS, "rows in brackets"));
        }
        push(&mut rows, row)?;
        rest = skip_gaps(end, &[]);
    }
    if outer.is_some() && !rest.starts_with(CLOSING) {
        return Err(
            parser.expected(split_line(rest).0, "a row, or the bracket that ends the matrix")
        );
    }
    Ok(Some(Bracketed { rows, are_tuples, rest: skip_gaps(rest, &CLOSING) }))
}

/// `text` without the separators, comments and these brackets at its start.
fn skip_gaps<'a>(mut text: &'a str, brackets: &[char]) -> &'a str {
    loop {
        text = text
            .trim_start_matches(|c| c == ',' || c == ';' || is_blank(c) || brackets.contains(&c));
        if !["#", "//", "dtype="].iter().any(|start| text.starts_with(start)) {
            return text;
        }
        text = split_line(text).1;
    }
}
