//! What a forum, a mail or a chat puts around a pattern.

use alloc::{borrow::Cow, string::String};

use super::line::{self, Kind, classify};
use crate::base::error::Error;
use crate::base::fallible::extend_text;
use crate::format::text::{parser::Parser, rle};
use crate::pattern::text::{self, after, filled_lines, split_at_part};

/// How many lines tell whether a text is a quotation, or a picture that is drawn with a fence's mark.
const SAMPLE_LINES: usize = 1024;

/// The text with spaces for the `>` that quote it, so that each character keeps its line and column.
pub fn unquote(text: &str) -> Result<Cow<'_, str>, Error> {
    if !text.contains('>') || !is_quoted(text) {
        return Ok(text.into());
    }
    let (mut plain, mut rest) = (String::new(), text);
    plain.try_reserve_exact(text.len())?;
    while !rest.is_empty() {
        let (line, below) = text::split_line(rest);
        let marks = &line[..line.len() - without_quote_marks(line).len()];
        plain.extend(marks.chars().map(|_| ' '));
        plain.push_str(&rest[marks.len()..rest.len() - below.len()]);
        rest = below;
    }
    Ok(plain.into())
}

/// Whether the pattern is in a quotation. A reply's own pattern wins over one that it quotes.
fn is_quoted(text: &str) -> bool {
    let (mut all_quoted, mut quotes_pattern) = (true, false);
    for line in filled_lines(text).take(SAMPLE_LINES) {
        let (is_quoted, quoted) = (line.starts_with('>'), without_quote_marks(line));
        all_quoted &= line == ">" || line.starts_with("> ");
        match classify(quoted) {
            Kind::Header(_) if !is_quoted => return false,
            // Here `>` is a table's mark.
            Kind::Data if quoted.contains('>') && !line.contains(['"', '<']) => return false,
            Kind::Header(_) | Kind::Rle => quotes_pattern |= is_quoted,
            _ => quotes_pattern |= is_quoted && line::is_plaintext_row(quoted),
        }
    }
    all_quoted || quotes_pattern
}

fn without_quote_marks(line: &str) -> &str {
    line.trim_start_matches(['>', ' '])
}

/// The text without the outer bars of a table in Markdown, and with its top row in the place of the
/// line below that, so that the other rows keep their lines and columns.
pub fn without_table_lines(text: &str) -> Result<Cow<'_, str>, Error> {
    let is_ruler = |&(top, line): &(&str, &str)| {
        let columns = text::trim(line).trim_matches('|').split('|').map(text::trim);
        let is_dashes = |it: &str| it.contains('-') && it.trim_matches(['-', ':']).is_empty();
        // A table or a picture may be drawn with dashes and bars too.
        let is_other_table =
            (top.contains('0') && top.contains('1')) || top.trim_matches(['|', ' ']).is_empty();
        (line.contains("--") || line.contains(':') || is_other_table)
            && line.trim_matches(['|', ' ']).contains('|')
            && columns.clone().all(is_dashes)
            && top.contains('|')
            && !top.contains("--")
            && !top.trim_matches(['|', '-']).is_empty()
    };
    // Below RLE, a table is prose, which is kept as it stands.
    let tops = text::lines(text).take(SAMPLE_LINES).take_while(|line| !rle::is_header(line));
    let mut neighbours = tops.zip(text::lines(text).skip(1));
    let Some((top, ruler)) = text.contains('|').then(|| neighbours.find(is_ruler)).flatten() else {
        return Ok(text.into());
    };
    let mut plain = String::new();
    extend_text(&mut plain, split_at_part(text, top).0.chars().chain(['\n']))?;
    let has_bars = text::trim(ruler).starts_with('|');
    for line in [top].into_iter().chain(text::lines(split_at_part(text, ruler).1).skip(1)) {
        let inside = text::trim(line).strip_prefix('|').filter(|_| has_bars);
        let row = inside.map_or(line, |it| it.strip_suffix('|').unwrap_or(it));
        // A table must have a top row, which is left empty where it has no names.
        let is_left_empty =
            line.as_ptr() == top.as_ptr() && row.trim_matches(['|', ' ']).is_empty();
        let margin = split_at_part(line, row).0.chars().map(|_| ' ');
        extend_text(
            &mut plain,
            margin.chain(row.chars()).filter(|_| !is_left_empty).chain(['\n']),
        )?;
    }
    Ok(plain.into())
}

/// The header of RLE, if a paste has joined it to the title or the comments before it. `rest` is the
/// text from this line on.
pub fn joined_header<'a>(line: &'a str, kind: Kind, rest: &str) -> Option<&'a str> {
    let header =
        line.find("x = ").map(|start| &line[start..]).filter(|it| it.contains(", y = "))?;
    let mut below = filled_lines(rest).skip(1).take(SAMPLE_LINES);
    // A line that has a pattern of its own below it may well quote a header.
    let is_joined = match kind {
        Kind::Prose => !below.any(rle::is_header),
        kind => kind == Kind::Note && below.next().is_none(),
    };
    (is_joined && text::trim(rest).ends_with('!')).then_some(header)
}

/// The block of code that `line` opens, unless the line is a row of a picture drawn with `~`.
pub fn inside_fence<'a>(parser: &mut Parser<'a>, line: &'a str) -> Option<&'a str> {
    let (opening, close) = line::opening_fence(line)?;
    let (above, rest) = split_at_part(parser.text, opening);
    let is_row = |row: &str| {
        row.len() == line.len() && row != line && row.contains(&close[..1]) && !line::is_note(row)
    };
    if !opening.starts_with('[') && filled_lines(parser.text).take(SAMPLE_LINES).any(is_row) {
        return None;
    }
    let rest = &rest[opening.len()..];
    let end = rest
        .match_indices(&close[..1])
        .map(|(at, _)| at)
        .find(|&at| after(&rest[at..], close).is_some());
    let (inside, below) = rest.split_at(end.unwrap_or(rest.len()));
    let below = below.trim_start_matches(['`', '~']);
    let below = after(below, close).unwrap_or(below);
    if let Some(line) = filled_lines(above).chain(filled_lines(below)).next() {
        parser.skipped(line, "the text outside the first block of code");
    }
    Some(inside)
}
