//! Finding the pattern in a text, and telling its format.

use super::{Reader, quote};
use crate::error::Error;
use crate::error::FileErrorKind::{Syntax, Unsupported};
use crate::pattern::Format;
use crate::pattern::text::{self, after, filled_lines, split_at_part};

/// What opens and closes a block of code in Markdown and on forums.
const FENCES: [(&str, &str); 3] = [("```", "```"), ("~~~", "~~~"), ("[code", "[/code]")];

impl<'a> Reader<'a> {
    /// The format, and the text from its first line that is neither a comment nor a title.
    pub(super) fn detect(&mut self) -> Result<(Format, &'a str), Error> {
        let content = self.inside_fence(self.text);
        let header = first_header(content);
        let (mut declared, mut has_blocks, mut title) = (None, false, None);
        let mut first = None;
        for line in filled_lines(content) {
            self.refuse_foreign(line)?;
            if let Some(format) = self.declared_format(line)? {
                self.refuse_joined_lines(line)?;
                declared = Some(format);
            } else if is_comment(line) {
                has_blocks |=
                    after(line, "#P").is_some_and(|rest| rest.is_empty() || is_pair(rest));
                self.note(line)?;
            } else if is_title(line, header) && declared.is_none() {
                title = title.or(Some(line));
            } else {
                first = Some(line);
                break;
            }
        }
        if let Some(title) = title {
            self.warn(title, format_args!("skipped text above the pattern: {}", quote(title)));
        }
        let Some(first) = first else {
            let cause = match title {
                Some(title) => return Err(self.expected(title, "a pattern")),
                None if filled_lines(content).next().is_none() => "the file is empty",
                None => "the file holds comments but no pattern",
            };
            let format = declared.ok_or_else(|| self.error(Syntax, content, cause))?;
            return Ok((format, &content[content.len()..]));
        };
        // A picture's indentation matters, so go back to the start of the line.
        let (before, _) = split_at_part(content, first);
        let rest = &content[before.rfind(['\n', '\r']).map_or(0, |i| i + 1)..];
        let format = match declared {
            _ if is_rle_header(first) => Format::Rle,
            Some(format) => format,
            None if is_headless_rle(first, rest) => Format::Rle,
            None if is_pair(first) => Format::Life106,
            None if has_blocks => Format::Life105,
            None => Format::Plaintext,
        };
        Ok((format, rest))
    }

    /// The first block of code, if one opens before the pattern starts.
    fn inside_fence(&mut self, content: &'a str) -> &'a str {
        let mut preamble = filled_lines(content).take_while(|line| !starts_pattern(line));
        let Some((opening, close)) = preamble.find_map(opening_fence) else { return content };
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

    fn declared_format(&self, line: &str) -> Result<Option<Format>, Error> {
        if after(line, "[M2]").is_some() {
            return Ok(Some(Format::Macrocell));
        }
        match life_version(line) {
            None => Ok(None),
            Some("1.05") => Ok(Some(Format::Life105)),
            Some("1.06") => Ok(Some(Format::Life106)),
            Some(_) => {
                let cause = format_args!("unsupported format {}", quote(line));
                Err(self.error(Unsupported, line, cause))
            }
        }
    }

    /// A paste may have joined the next lines to a format's first, where they would be lost.
    fn refuse_joined_lines(&self, line: &str) -> Result<(), Error> {
        let rest = match life_version(line) {
            Some(version) => &split_at_part(line, version).1[version.len()..],
            None => line,
        };
        let rest = text::trim(rest);
        let starts_with_number =
            rest.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
        match rest.find(['#', '*', '$']).or(starts_with_number.then_some(0)) {
            Some(start) => self.end_of_line(&rest[start..]),
            None => Ok(()),
        }
    }

    fn refuse_foreign(&self, line: &str) -> Result<(), Error> {
        let (moves, rest) = text::split_while(line, |c| "0123456789hjkl".contains(c));
        let format = match rest {
            _ if after(line, "#MCell").is_some() => "MCell",
            _ if rest.starts_with("@!") || (rest.starts_with('@') && moves.len() > 1) => "dblife",
            _ => return Ok(()),
        };
        let cause = format_args!("the {format} format is not supported: save it as RLE in Golly");
        Err(self.error(Unsupported, line, cause))
    }
}

/// A picture drawn with `#` is not taken for comments, which would drop its rows.
pub fn is_comment(line: &str) -> bool {
    let drawn = || line.contains('.') && line.chars().all(|c| c == '#' || c == '.');
    line.starts_with('!') || (line.starts_with('#') && !drawn())
}

/// Whether `text` is two integers.
pub fn is_pair(text: &str) -> bool {
    let is_integer = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit())
    };
    let mut words = text::words(text).flat_map(|word| word.split_terminator(','));
    words.next().is_some_and(is_integer)
        && words.next().is_some_and(is_integer)
        && words.next().is_none()
}

/// Whether the line is cells beyond doubt: RLE up to a `$` or `!`, or a row of a picture.
pub fn is_cells(line: &str) -> bool {
    let is_rle = |c: char| c.is_ascii_digit() || "boBO.A$".contains(c) || text::is_blank(c);
    let (rle, rest) = text::split_while(line, is_rle);
    let is_row = line.chars().all(|c| ".oO*".contains(c));
    (rest.starts_with('!') && rle.contains(['o', 'O', 'A']))
        || (rest.is_empty() && rle.contains('$'))
        || (is_row && line.contains(['o', 'O']))
        || (is_row && line.contains('.') && line.contains('*'))
}

pub fn is_header(line: &str) -> bool {
    is_rle_header(line) || life_version(line).is_some() || after(line, "[M2]").is_some()
}

pub fn is_rle_header(line: &str) -> bool {
    ["x", "y", "rule"].iter().any(|key| value_of(line, key).is_some())
}

/// What follows `key =`.
pub fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text::trim_start(after(text, key)?).strip_prefix('=').map(text::trim_start)
}

/// What follows `#Life`, if that is a version number.
fn life_version(line: &str) -> Option<&str> {
    let word = text::words(after(text::trim_start(line.strip_prefix('#')?), "Life")?).next()?;
    let (major, _) = word.split_once('.')?;
    (major.len() == 1 && major.starts_with(|c: char| c.is_ascii_digit())).then_some(word)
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

fn starts_pattern(line: &str) -> bool {
    is_header(line) || is_cells(line)
}

/// The first header, unless cells come before it.
fn first_header(content: &str) -> Option<&str> {
    filled_lines(content).find(|line| starts_pattern(line)).filter(|line| is_header(line))
}

/// Anything above a header is a title. With no header, only what cannot be mistyped cells is.
fn is_title(line: &str, header: Option<&str>) -> bool {
    if let Some(header) = header {
        return line.as_ptr() < header.as_ptr();
    }
    let is_underline = line.len() > 2 && line.chars().all(|c| "=-_".contains(c));
    let foreign = |c: &char| c.is_alphabetic() && !"boxyBOXY".contains(*c);
    let is_prose = line.chars().filter(foreign).nth(1).is_some();
    let starts_with_cells =
        line.starts_with('.') || is_cells(line) || text::words(line).next().is_some_and(is_cells);
    is_underline || (is_prose && !starts_with_cells && !line.contains(['$', '=']))
}

/// A picture has no `$`, and RLE has no rows without one.
fn is_headless_rle(first: &str, rest: &str) -> bool {
    let has_counts = first.contains(|c: char| c.is_ascii_digit() || c == 'b');
    first.contains('!')
        || (has_counts && first.contains(['o', 'b']) && !first.contains(['.', '*']))
        || (!is_pair(first) && filled_lines(rest).any(|l| !is_comment(l) && l.contains('$')))
}
