//! What one line of a text is, judged without its neighbours.

use super::columns::{self, Role};
use super::{brackets, fields, foreign, heading::Heading, mark::Mark};
use crate::format::Format;
use crate::format::text::rle;
use crate::model::rule::Rule;
use crate::pattern::text::{self, after, is_blank, trim};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A line that declares the format: `#Life 1.06`, `[M2]`, `x = 3, y = 3`.
    Header(Format),
    /// A line that only this other program's files have.
    Foreign(&'static str),
    /// The start of a block of code in Markdown or on a forum.
    Fence,
    /// A comment or a tag, behind `#` or `!`.
    Note,
    /// `B36/S23` or `rule: HighLife`.
    Rule,
    /// `x,y,alive`: the names of a list's columns.
    ColumnNames,
    /// `0,1,2` or `V1,V2,V3`, as pandas and R write above a matrix.
    ColumnNumbers,
    /// `5 6` or `rows=5`: a size or a count, unless it is a cell's coordinates or a short row.
    Numbers,
    /// `####`, `-----` or `,,,`: a decoration, unless it is a row.
    Decoration,
    /// The cells of RLE.
    Rle,
    /// Words, such as a title.
    Prose,
    /// Anything else, which must be cells.
    Data,
}

/// How R labels the first column and the first row of a matrix that it prints.
pub const R_FIRST_COLUMN: &str = "[,1]";
pub const R_FIRST_ROW: &str = "[1,] ";

/// The kind of a line that is trimmed and not empty.
pub fn classify(line: &str) -> Kind {
    if stated_rule(line).is_some() {
        Kind::Rule
    } else if let Some(format) = declared_format(line) {
        Kind::Header(format)
    } else if let Some(program) = foreign::format_of_line(line) {
        Kind::Foreign(program)
    } else if is_note(line) {
        Kind::Note
    } else if opening_fence(line).is_some() {
        Kind::Fence
    } else if is_decoration(line) {
        Kind::Decoration
    } else if line.starts_with(R_FIRST_COLUMN) {
        Kind::ColumnNumbers
    } else if line.starts_with(R_FIRST_ROW) || starts_json(line) || brackets::nested(line).is_some()
    {
        Kind::Data
    } else if columns::named_in(line).is_some() {
        Kind::ColumnNames
    } else if numbers_columns(line) {
        Kind::ColumnNumbers
    } else if Heading::default().with_line(line).is_some() {
        Kind::Numbers
    } else if is_rle(line) {
        Kind::Rle
    } else if is_prose(line) || is_prompt(line) {
        Kind::Prose
    } else {
        Kind::Data
    }
}

/// Whether a trimmed line is of [`Kind::Note`]. This is quick enough to ask of every row.
pub fn is_note(line: &str) -> bool {
    line.starts_with('!')
        || (line.starts_with('#') && !is_drawn_with_hashes(line) && !is_failed_formula(line))
}

/// Whether a row starts with what a spreadsheet shows for a formula that failed. It is no comment.
pub fn is_failed_formula(line: &str) -> bool {
    ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"].iter().any(|it| line.starts_with(it))
}

/// The rule on a line of [`Kind::Rule`].
pub fn stated_rule(line: &str) -> Option<&str> {
    // A spreadsheet puts the label in a field of its own, and pads the line with empty ones.
    let is_gap = |c| is_blank(c) || ":=,;.\"'".contains(c);
    let (label, rest) = text::split_while(line.trim_start_matches('"'), char::is_alphabetic);
    let is_labelled = rest.starts_with(is_gap) && Role::of(label) == Role::Rule;
    let rule = if is_labelled { rest } else { line }.trim_matches(is_gap);
    // One that is spelled out counts even if it cannot be run, so that it is refused and not skipped.
    let is_spelled = match rule.as_bytes() {
        _ if !rule.contains('/') || rule.contains(|c| c == '=' || is_blank(c)) => false,
        [b'B' | b'b' | b'S' | b's', b'0'..=b'8', ..] => true,
        [first, ..] => is_labelled && first.is_ascii_digit(),
        [] => false,
    };
    let may_parse = is_labelled || (rule.starts_with(['B', 'b', 'S', 's']) && rule.contains('/'));
    (is_spelled || (may_parse && Rule::parse_with_grid(rule).is_ok())).then_some(rule)
}

/// Whether `text` starts with a JSON object, or with an array of objects or strings.
pub fn starts_json(text: &str) -> bool {
    let mut chars = text.chars().filter(|&c| !is_blank(c));
    matches!((chars.next(), chars.next()), (Some('{'), Some('"')) | (Some('['), Some('{' | '"')))
}

/// Whether `text` is one word that starts like `xq4_`. It may still be no valid apgcode.
pub fn resembles_apgcode(text: &str) -> bool {
    let Some((prefix, strips)) = text.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind));
    number.is_some_and(text::is_integer) && !strips.contains(|c| "./\\".contains(c) || is_blank(c))
}

/// Whether a line is a row of plaintext beyond doubt.
pub fn is_plaintext_row(line: &str) -> bool {
    line.chars().all(|c| ".oO*".contains(c))
        && (line.contains(['o', 'O']) || (line.contains('.') && line.contains('*')))
}

fn declared_format(line: &str) -> Option<Format> {
    match foreign::life_version(line) {
        Some("1.05") => Some(Format::Life105),
        Some("1.06") => Some(Format::Life106),
        _ if after(line, "[M2]").is_some() => Some(Format::Macrocell),
        // We write this above a table so small that it could be taken for coordinates.
        _ if line == "# matrix" => Some(Format::Matrix),
        _ if rle::is_header(line) && brackets::nested(line).is_none() => Some(Format::Rle),
        _ => None,
    }
}

/// Whether a line that starts with `#` looks more like cells than words: it has at most one other
/// mark (`#O#`), or is a border around dots and one other (`#.O.#`).
fn is_drawn_with_hashes(line: &str) -> bool {
    let is_tag =
        matches!(line.as_bytes(), [b'#', tag] if b"CDNPR".contains(&tag.to_ascii_uppercase()));
    let is_border = line.len() > 3 && line.ends_with('#');
    let is_gap = |c| is_blank(c) || fields::DELIMITERS.contains(&c) || (is_border && c == '.');
    let mut others = line.chars().filter(|&c| c != '#' && !is_gap(c));
    let other = others.next();
    let is_word =
        line.starts_with("# ") && other.is_some_and(|c| c.is_alphabetic() && !"OoXx".contains(c));
    !is_tag && !is_word && others.all(|c| Some(c) == other)
}

fn is_decoration(line: &str) -> bool {
    let is_made_of = |marks: &str| line.chars().all(|c| marks.contains(c));
    (line.starts_with('#') && !line.contains('.') && is_drawn_with_hashes(line))
        || (line.len() > 2 && is_made_of("=-_"))
        || is_made_of(",;")
}

/// Whether the fields count up from 0 or 1, each behind the same letters.
fn numbers_columns(line: &str) -> bool {
    let mut names =
        fields::loosely(line).map(|name| text::split_while(name, |c| !c.is_ascii_digit()));
    let Some((prefix, first @ ("0" | "1"))) = names.next() else { return false };
    let mut count = 1;
    let counts_up = names.all(|(other_prefix, number)| {
        count += 1;
        other_prefix == prefix && number.parse() == Ok(count - u32::from(first == "0"))
    });
    // A bare `0,1` may well be a cell, or a row.
    let has_corner = line.starts_with([',', ';', '"']) && first == "0" && !line.starts_with("\"0");
    counts_up && (count > 2 || (count == 2 && (has_corner || prefix.contains(char::is_alphabetic))))
}

/// RLE with no header shows by its counts, its `$` or its `!`.
fn is_rle(line: &str) -> bool {
    let is_token = |c: char| c.is_ascii_digit() || "boxyBOA.$".contains(c) || is_blank(c);
    let (cells, rest) = text::split_while(line, is_token);
    let has_counts = || cells.contains(['b', 'o']) && cells.contains(|c| matches!(c, '2'..='9'));
    match rest.strip_prefix('!').map(trim) {
        // In `o!ooo` the `!` is a mark of a picture, though not one that we take.
        Some(after)
            if !after.is_empty()
                && after.chars().take(64).all(|c| c == '!' || cells.contains(c)) =>
        {
            false
        }
        Some(_) => cells.contains(|c| !matches!(c, '.' | '0' | ' ')),
        None if rest.is_empty() => {
            has_counts() || (cells.contains('$') && cells.contains(['b', 'o', 'O', 'A']))
        }
        // RLE with a fault in it is still RLE, which makes for the better message.
        None => {
            line.contains('$')
                && line.contains('o')
                && !line.contains(is_blank)
                && !cells.is_empty()
        }
    }
}

/// Whether a line has words, and is no row with a fault in it, such as `OO the block` or `NaN,0,1`.
fn is_prose(line: &str) -> bool {
    let mut letters = line.chars().filter(|c| c.is_alphabetic());
    let Some(first) = letters.next() else { return false };
    let is_setting = line.contains([':', '=']) && line.contains(|c: char| c.is_ascii_digit());
    let second = letters.find(|&c| c != first);
    if !is_setting && !letters.any(|c| c != first && Some(c) != second) {
        return false;
    }
    let (mut cells, mut others) = (0, 0);
    for field in fields::loosely(line) {
        let is_cell = matches!(Mark::of_field(field), Some(Mark::Number(0.0 | 1.0)));
        *if is_cell { &mut cells } else { &mut others } += 1;
    }
    let is_row = cells > others
        && (others == 0
            || line.contains(fields::DELIMITERS)
            || line.starts_with(['0', '1', 'n', 'N']));
    let starts_with_cells =
        line.starts_with('.') || text::words(line).next().is_some_and(is_plaintext_row);
    !is_row && !starts_with_cells && !resembles_apgcode(line)
}

/// Whether a line is what R, Python or MATLAB shows above a variable's value: `> m`, `>> m`, `m =`.
fn is_prompt(line: &str) -> bool {
    let name = line.strip_suffix(" =").or(line.trim_start_matches('>').strip_prefix(' '));
    name.is_some_and(|it| it.starts_with(char::is_alphabetic) && !it.contains(['>', '=', ' ']))
}

/// What opens and closes a block of code in Markdown and on forums.
const FENCES: [(&str, &str); 3] = [("```", "```"), ("~~~", "~~~"), ("[code", "[/code]")];

/// The start of `line` that opens a block of code, and what will close the block.
pub fn opening_fence(line: &str) -> Option<(&str, &'static str)> {
    // Python's string of several lines: `board = """`.
    let value = line.rsplit_once("= ").map_or(line, |it| it.1);
    if let Some(quotes) = ["\"\"\"", "'''"].into_iter().find(|&it| it == value) {
        return Some((line, quotes));
    }
    let &(open, close) = FENCES.iter().find(|(open, _)| after(line, open).is_some())?;
    let len = if open != close {
        line.find(']')? + 1
    } else if line.contains(['=', '#', '!', '$', '.', '[']) {
        // The pattern starts here, where the name of a language would stand.
        open.len()
    } else {
        line.len()
    };
    Some((&line[..len], close))
}
