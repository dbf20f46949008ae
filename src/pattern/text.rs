//! Lines and white space, as editors and pastes leave them.

use crate::model::rule::names;

/// White space, the invisible characters of web pages, and the DOS end-of-file mark.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\x1a' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

#[inline(never)]
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

#[inline(never)]
pub fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// The first line and what follows its end, which is LF, CR, CRLF, or CRLF converted twice.
pub fn split_line(text: &str) -> (&str, &str) {
    let len = text.bytes().position(|c| c == b'\n' || c == b'\r').unwrap_or(text.len());
    let (line, rest) = text.split_at(len);
    let line_end = match rest.as_bytes() {
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        bytes => bytes.len().min(1),
    };
    (line, &rest[line_end..])
}

pub fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    core::iter::from_fn(move || {
        let line;
        (line, text) = split_line(Some(text).filter(|text| !text.is_empty())?);
        Some(line)
    })
}

/// The lines that are not blank, trimmed.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(trim).filter(|line| !line.is_empty())
}

/// What follows `prefix`, in either letter case.
#[inline(never)]
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The longest start of `text` whose characters all pass, and the rest.
pub fn split_while(text: &str, pass: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !pass(c)).unwrap_or(text.len()))
}

/// `text` cut where `part`, which is a slice of it, begins.
pub fn split_at_part<'a>(text: &'a str, part: &str) -> (&'a str, &'a str) {
    text.split_at(part.as_ptr().addr() - text.as_ptr().addr())
}

/// `text` from the start of the line that holds `part`, which is a slice of it.
#[inline(never)]
pub fn from_start_of_line<'a>(text: &'a str, part: &str) -> &'a str {
    let (before, _) = split_at_part(text, part);
    &text[before.rfind(['\n', '\r']).map_or(0, |i| i + 1)..]
}

/// The last line of `text`, without its end.
#[inline(never)]
pub fn last_line(text: &str) -> &str {
    let text = ["\r\n", "\n", "\r"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    from_start_of_line(text, &text[text.len()..])
}

/// A field or a string without the quotation marks around it.
pub fn unquoted(text: &str) -> &str {
    let inside = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// Whether `word` is digits, perhaps behind a sign.
pub fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit())
}

/// The characters of `text`, replacing any that would end a line or steer a terminal.
pub fn printable(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().map(|c| match c {
        '\u{2028}' | '\u{2029}' => ' ',
        _ if c.is_control() && is_blank(c) => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    })
}

/// A line of comment as a pattern holds it: printable, and ended by a line feed.
pub fn comment_line(line: &str) -> impl Iterator<Item = char> + Clone {
    printable(line.trim_end_matches(is_blank)).chain(['\n'])
}

/// How often `byte` occurs. Sums that fit a byte let the compiler fill its vectors with them.
pub fn count_byte(text: &str, byte: u8) -> usize {
    let count = |chunk: &[u8]| chunk.iter().fold(0, |sum, &c| sum + u8::from(c == byte));
    text.as_bytes().chunks(128).map(|chunk| usize::from(count(chunk))).sum()
}

/// Whether `text` is two integers.
#[inline(never)]
pub fn is_pair(text: &str) -> bool {
    let mut words = words(text).flat_map(|word| word.split_terminator(','));
    words.next().is_some_and(is_integer)
        && words.next().is_some_and(is_integer)
        && words.next().is_none()
}

/// How many blank characters a line starts with.
pub fn indentation(line: &str) -> usize {
    line.chars().take_while(|&c| is_blank(c)).count()
}

/// The indentation of a picture's rows that cannot be dead cells: what they all share, or what stands
/// before a `dot`, the picture's own mark for a dead cell.
pub fn margin<'a>(rows: impl Iterator<Item = &'a str>, dot: Option<char>) -> usize {
    let (mut shared, mut before_dot) = (usize::MAX, 0);
    for row in rows {
        let Some(first) = trim_start(row).chars().next() else { continue };
        shared = shared.min(indentation(row));
        if Some(first) == dot {
            before_dot = before_dot.max(indentation(row));
        }
    }
    shared.max(before_dot)
}

/// `text` from the start of `first` to the end of `last`, which are slices of it.
pub fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[split_at_part(text, first).0.len()..split_at_part(text, last).0.len() + last.len()]
}

/// Whether two names differ only in letter case, spaces and the punctuation between words.
pub fn same_name(a: &str, b: &str) -> bool {
    names::same_name(a.as_bytes(), b.as_bytes())
}
