//! What stands above a pattern: comments, a title, and a line that declares the format.

use alloc::format;

use super::detect::{
    is_apgcode, is_cells, is_comment, is_header, is_json, is_pair, life_version, starts_pattern,
};
use super::{Reader, coordinates, foreign, notes, pasted, quote, table};
use crate::base::error::Error;
use crate::base::error::FileErrorKind::{Syntax, Unsupported};
use crate::format::Format;
use crate::pattern::limits;
use crate::pattern::text::{self, after, filled_lines, split_at_part};

/// How far above a line of `#` the top of its box is looked for.
const MAX_BOX_LINES: usize = 64;

/// How many comments and titles are tried as the first row of a table, each try a pass over it.
const MAX_TABLE_TRIES: usize = 8;

impl<'a> Reader<'a> {
    /// Takes in the comments and titles. Gives the format that they declare, and the rest.
    pub(super) fn preamble(
        &mut self,
        content: &'a str,
    ) -> Result<(Option<Format>, &'a str), Error> {
        if is_json(content) {
            return Ok((None, content));
        }
        let header = first_header(content);
        if let Some(rle) = header.is_none().then(|| pasted::joined_rle(content)).flatten() {
            let above = text::trim(split_at_part(content, rle).0);
            self.warn(above, format_args!("skipped text before the header: {}", quote(above)));
            return Ok((Some(Format::Rle), rle));
        }
        let (mut declared, mut first, mut tries) = (None, None, 0);
        for (count, line) in filled_lines(content).enumerate() {
            if count > limits::MAX_COMMENT_LINES {
                return Err(self.too_many_comments(line));
            }
            if let Some(format) = self.declared_format(line)? {
                self.refuse_joined_lines(line)?;
                declared = Some(format);
                continue;
            }
            // Excel's note of the delimiter.
            if after(line, "sep=").is_some_and(|rest| rest.len() <= 1) {
                continue;
            }
            if header.is_none() && notes::spelled_rule(line).is_some() {
                self.set_rule(line)?;
                continue;
            }
            let is_code = header.is_none() && is_apgcode(line);
            let is_title = declared.is_none() && !is_code && is_title(line, header);
            let is_skipped = is_comment(line) || is_title;
            let may_be_row = header.is_none() && !self.has_blocks && tries < MAX_TABLE_TRIES;
            let starts_table = is_skipped && may_be_row && may_start_table(content, line) && {
                tries += 1;
                self.starts_table(text::from_start_of_line(content, line))
            };
            // Below a header, `#R` and `#I` are not Xlife's.
            self.refuse_foreign(line, header.is_none())?;
            if !is_skipped || starts_table {
                first = Some(line);
                break;
            } else if is_comment(line) {
                self.has_blocks |=
                    after(line, "#P").is_some_and(|rest| rest.is_empty() || is_pair(rest));
                self.note(line)?;
            } else {
                self.title = self.title.or(Some(line));
            }
        }
        let cause = match (first, self.title) {
            (Some(first), title) => {
                if let Some(title) = title {
                    let message = format_args!("skipped text above the pattern: {}", quote(title));
                    self.warn(title, message);
                }
                // A picture's indentation matters.
                return Ok((declared, text::from_start_of_line(content, first)));
            }
            (None, Some(title)) => return Err(self.expected(title, "a pattern")),
            (None, None) if declared.is_some() => return Ok((declared, &content[content.len()..])),
            (None, None) if filled_lines(content).next().is_none() => "the file is empty",
            (None, None) if filled_lines(content).all(table::is_drawn) => {
                let advice = self.options.advice("alive", "MARK");
                &format!(
                    "every line is a comment, or a row of more than two marks: for rows, {advice}"
                )
            }
            (None, None) => "the file holds comments but no pattern",
        };
        Err(self.error(Syntax, content, cause))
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

    pub(super) fn refuse_foreign(&self, line: &str, may_be_xlife: bool) -> Result<(), Error> {
        let Some(format) = foreign::format_of_line(line, may_be_xlife) else { return Ok(()) };
        let cause = format_args!("the {format} format is not supported: save it as RLE in Golly");
        Err(self.error(Unsupported, line, cause))
    }
}

/// Whether a comment or a title may be a table's first row. A line of `#` is none if words in
/// comments follow it, or if it closes a box around some.
fn may_start_table(content: &str, line: &str) -> bool {
    if !line.starts_with(['#', '!']) {
        return !numbers_columns(line);
    }
    if !table::is_drawn(line) {
        return false;
    }
    let (above, rest) = split_at_part(content, line);
    let mut below = filled_lines(rest).take(MAX_TABLE_TRIES);
    let is_words = |line: &str| line.starts_with('#') && table::is_note(line, true);
    let next_len = below.clone().nth(1).map(str::len);
    let mut lines_above = above.rsplit(['\n', '\r']).take(MAX_BOX_LINES).map(text::trim);
    let may_close = line == "#" || lines_above.any(|opening| opening == line);
    let closes_box =
        may_close && is_words(text::trim(text::last_line(above))) && next_len != Some(line.len());
    !closes_box && !below.any(is_words)
}

/// The first header, unless cells come before it.
fn first_header(content: &str) -> Option<&str> {
    first_lines(content).find(|line| starts_pattern(line)).filter(|line| is_header(line))
}

/// As many lines as may come before a pattern, and one more.
pub fn first_lines(content: &str) -> impl Iterator<Item = &str> + Clone {
    filled_lines(content).take(limits::MAX_COMMENT_LINES + 1)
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
    let is_content = || {
        coordinates::header(line).is_some()
            || is_json(line)
            || table::literal::find(line).is_some()
            || is_faulty_row(line)
    };
    is_underline
        || numbers_columns(line)
        || (is_prose && !starts_with_cells && !line.contains(['$', '=']) && !is_content())
}

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([',', ';', '\t', ' ']).filter(|field| !field.is_empty())
}

/// Whether the line is `0,1,2` and so on, which pandas writes above a matrix.
pub fn numbers_columns(line: &str) -> bool {
    let is_index = |(field, index): (&str, u32)| field.parse() == Ok(index);
    line.trim_start_matches([',', ';']).starts_with('0')
        && fields(line).nth(2).is_some()
        && fields(line).zip(0..).all(is_index)
}

/// Whether the line is a row of a matrix with a fault in it, such as `n/a,0,1,0` or `nan 0 1`.
fn is_faulty_row(line: &str) -> bool {
    let numbers = fields(line).map(|field| field.parse::<f64>().ok());
    let bits = numbers.clone().filter(|number| matches!(number, Some(0.0 | 1.0))).count();
    let is_row = line.contains([',', ';', '\t']) || numbers.clone().all(|number| number.is_some());
    is_row && bits > 1 && 2 * bits > numbers.count()
}
