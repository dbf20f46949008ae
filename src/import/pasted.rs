//! What a forum, a mail or a chat puts around a pattern.

use alloc::{borrow::Cow, string::String};

use super::Reader;
use super::detect::{has_two_marks, is_comment, is_header, starts_pattern};
use super::preamble::first_lines;
use crate::base::error::Error;
use crate::pattern::text::{self, after, filled_lines, split_at_part};

/// What opens and closes a block of code in Markdown and on forums.
const FENCES: [(&str, &str); 3] = [("```", "```"), ("~~~", "~~~"), ("[code", "[/code]")];

/// The text with spaces for the `>` that quote it, so that each character keeps its line and column.
pub fn unquote(text: &str) -> Result<Cow<'_, str>, Error> {
    if !text.contains('>') || !is_quoted(text) || is_drawn_with_quote_marks(text) {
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
    for line in first_lines(text) {
        if is_header(line) {
            return false;
        }
        all_quoted &= line == ">" || line.starts_with("> ");
        quotes_pattern |= line.starts_with('>') && starts_pattern(without_quote_marks(line));
    }
    all_quoted || quotes_pattern
}

/// Whether `>` is one of a table's two marks. In a quotation it only starts lines.
fn is_drawn_with_quote_marks(text: &str) -> bool {
    has_two_marks(text, '>')
        && first_lines(text).any(|line| without_quote_marks(line).contains('>'))
}

fn without_quote_marks(line: &str) -> &str {
    line.trim_start_matches(['>', ' '])
}

/// RLE from its header on, if a paste has joined that to a title or to the comments before it.
pub fn joined_rle(content: &str) -> Option<&str> {
    let content = text::trim(content);
    let (line, below) = text::split_line(content);
    let start = line.find("x = ").filter(|&start| line[start..].contains(", y = "))?;
    // A comment that has a pattern below it may well quote a header.
    (content.ends_with('!') && (below.is_empty() || !is_comment(line))).then(|| &content[start..])
}

impl<'a> Reader<'a> {
    /// The first block of code, if one opens before the pattern starts.
    pub(super) fn inside_fence(&mut self, content: &'a str) -> &'a str {
        let mut preamble = first_lines(content).take_while(|line| !starts_pattern(line));
        let Some((opening, close)) = preamble.find_map(opening_fence) else { return content };
        if ['`', '~']
            .into_iter()
            .any(|mark| opening.starts_with(mark) && self.is_table_of(mark, content))
        {
            return content;
        }
        let (above, rest) = split_at_part(content, opening);
        let rest = &rest[opening.len()..];
        let mut candidates = rest.match_indices(&close[..1]).map(|(i, _)| i);
        let end = candidates.find(|&i| after(&rest[i..], close).is_some());
        let (inside, below) = rest.split_at(end.unwrap_or(rest.len()));
        let below = below.trim_start_matches(['`', '~']);
        let below = after(below, close).unwrap_or(below);
        if let Some(line) = filled_lines(above).chain(filled_lines(below)).next() {
            self.warn(line, "skipped the text outside the first block of code");
        }
        inside
    }

    /// Whether a fence's character is a table's `mark`. A fence has it only in its first and last
    /// lines, and in copies of the first.
    fn is_table_of(&self, mark: char, content: &str) -> bool {
        let lines = || filled_lines(content).filter(|line| !is_comment(line));
        let opening = lines().next().filter(|line| line.trim_matches(mark).is_empty());
        let is_row = |line: &str| line.contains(mark) && Some(line) != opening;
        let mut inner = lines().skip(1).zip(lines().skip(2));
        inner.any(|(line, _)| is_row(line)) && self.is_table(content)
    }
}

/// The start of `line` that opens a block of code, and what will close the block.
fn opening_fence(line: &str) -> Option<(&str, &'static str)> {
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
