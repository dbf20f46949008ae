//! The top of a text: its comments and titles, the line that declares its format, and the lines at
//! which its cells may start.

use alloc::vec::Vec;

use super::fields::{Cut, DELIMITERS, Rows};
use super::heading::Heading;
use super::line::{self, Kind, classify};
use super::{brackets, foreign, pasted};
use crate::base::error::Error;
use crate::base::fallible::push;
use crate::format::Format;
use crate::format::text::notes;
use crate::format::text::parser::{Parser, quote};
use crate::pattern::limits::MAX_COMMENT_LINES;
use crate::pattern::text::{self, after, filled_lines, split_at_part};

/// How many lines that could be cells are searched for a header such as `x = 3, y = 3`. If one is
/// found, the lines before it are taken as a title.
const MAX_DOUBTFUL_LINES: usize = 32;

#[derive(Clone, Copy)]
pub struct ClassifiedLine<'a> {
    /// Trimmed, and not empty.
    pub text: &'a str,
    pub kind: Kind,
}

pub struct TextOutline<'a> {
    /// The text, or the first block of code in it.
    content: &'a str,
    /// Its first lines, up to one that settles the format if there is one.
    pub lines: Vec<ClassifiedLine<'a>>,
}

impl<'a> TextOutline<'a> {
    pub fn of(parser: &mut Parser<'a>) -> Result<Self, Error> {
        let mut outline = Self { content: parser.text, lines: Vec::new() };
        let (mut rest, mut doubtful_lines, mut may_open_fence) =
            (filled_lines(parser.text), 0, true);
        while let Some(text) = rest.next() {
            let mut line = ClassifiedLine { text, kind: classify(text) };
            if line.kind == Kind::Fence {
                if core::mem::take(&mut may_open_fence)
                    && let Some(inside) = pasted::inside_fence(parser, text)
                {
                    outline = Self { content: inside, lines: Vec::new() };
                    rest = filled_lines(inside);
                    continue;
                }
                line.kind = Kind::Data;
            }
            if let Some(header) = pasted::joined_header(text, line.kind, outline.text_from(text)) {
                let title = text::trim(split_at_part(text, header).0);
                push(&mut outline.lines, ClassifiedLine { text: title, kind: Kind::Prose })?;
                line = ClassifiedLine { text: header, kind: Kind::Header(Format::Rle) };
            }
            if outline.lines.len() > MAX_COMMENT_LINES {
                return Err(parser.over_limit(text, MAX_COMMENT_LINES, "lines of comment"));
            }
            push(&mut outline.lines, line)?;
            may_open_fence &= line.kind != Kind::Data || text.contains(char::is_alphabetic);
            doubtful_lines = if line.kind == Kind::Note { 0 } else { doubtful_lines };
            doubtful_lines +=
                usize::from(matches!(line.kind, Kind::Data | Kind::Numbers | Kind::Decoration));
            // Some RLE files start with the first line of Life 1.05, so that one settles nothing.
            let is_settled = match line.kind {
                Kind::Header(format) => matches!(format, Format::Rle | Format::Macrocell),
                kind => kind == Kind::Rle || line::is_plaintext_row(text),
            };
            if is_settled || doubtful_lines == MAX_DOUBTFUL_LINES {
                break;
            }
        }
        Ok(outline)
    }

    /// The format that the text declares, and the line that does.
    pub fn header(&self) -> Option<(Format, &'a str)> {
        let mut headers = self.lines.iter().filter_map(|line| match line.kind {
            Kind::Header(format) => Some((format, line.text)),
            _ => None,
        });
        headers.clone().find(|&(format, _)| format == Format::Rle).or_else(|| headers.next())
    }

    /// The text from `part`, a slice of it, on.
    pub fn text_from(&self, part: &str) -> &'a str {
        split_at_part(self.content, part).1
    }

    /// The same with the indentation of that line, which matters in a picture.
    pub fn text_from_line_of(&self, line: &str) -> &'a str {
        text::from_start_of_line(self.content, line)
    }

    /// The lines above `part`.
    pub fn above(&self, part: &str) -> &[ClassifiedLine<'a>] {
        &self.lines[..self.lines.partition_point(|line| line.text.as_ptr() < part.as_ptr())]
    }

    /// Each way to cut the text into a heading and rows. There is more than one where the first
    /// lines may be either rows or a size.
    pub fn cuts(&self, names_live_mark: bool) -> Vec<Cut<'a, 'a>> {
        let (mut cuts, mut heading, mut is_below_words) = (Vec::new(), Heading::default(), false);
        for (index, line) in self.lines.iter().enumerate() {
            match line.kind {
                Kind::Header(_) | Kind::Foreign(_) | Kind::Note => continue,
                Kind::Decoration if !self.is_row(index, names_live_mark) => continue,
                Kind::Prose | Kind::Rule | Kind::ColumnNames | Kind::ColumnNumbers => {
                    is_below_words = true;
                    continue;
                }
                // Words end the cells. So the numbers above them were a size, or else the whole pattern.
                _ if is_below_words && !cuts.is_empty() && !heading.is_plausible() => break,
                _ if core::mem::take(&mut is_below_words) => cuts.clear(),
                _ => {}
            }
            let rows = Rows::Lines(self.text_from_line_of(line.text));
            cuts.push(Cut { heading, rows });
            // `11` looks like two live cells, but it may be a side of a size.
            let is_side = match (heading.numbers(), line.text) {
                ([], "11") => self.lines.len() > 11,
                side => matches!(side, ([_], "11") | ([], "11 11")),
            };
            let may_be_heading =
                line.kind == Kind::Numbers && (is_side || !self.starts_picture_of_ones(index));
            // NumPy prints a size as `(5, 6)`. A cell in such brackets has others below it.
            let is_shape = line.text.starts_with('(')
                && self.lines.get(index + 1).is_some_and(|next| {
                    matches!(next.kind, Kind::Data | Kind::Numbers) && !next.text.contains('(')
                });
            match heading.with_line(if is_shape { brackets::inside(line.text) } else { line.text })
            {
                Some(longer) if may_be_heading || is_shape => heading = longer,
                _ => break,
            }
        }
        cuts
    }

    /// Whether the lines from this one on are drawn with 1 on spaces, so that they only look like
    /// numbers. The last of them may be anything, such as a count of generations.
    fn starts_picture_of_ones(&self, index: usize) -> bool {
        let lines = &self.lines[index..];
        let rows = &lines[..lines.len() - usize::from(lines.len() > 2)];
        rows.iter().all(|it| it.text.trim_matches(['1', ' ']).is_empty())
            && text::spanning(
                self.content,
                self.text_from_line_of(lines[0].text),
                lines[lines.len() - 1].text,
            )
            .contains(' ')
    }

    /// Whether a line such as `####` above all other rows is one too.
    fn is_row(&self, index: usize, names_live_mark: bool) -> bool {
        let line = self.lines[index].text;
        let is_words =
            |it: &ClassifiedLine| matches!(it.kind, Kind::Note | Kind::Prose | Kind::ColumnNames);
        let is_copy = |it: &ClassifiedLine| it.text == line;
        // Whether only words lie between this line and a copy of it, as in a box around a title.
        let encloses = |lines: &mut dyn Iterator<Item = &ClassifiedLine>| {
            lines.next().is_some_and(is_words)
                && lines.take(MAX_DOUBTFUL_LINES).find(|it| !is_words(it)).is_some_and(is_copy)
        };
        let (above, below) = (&self.lines[..index], &self.lines[index + 1..]);
        let indentation =
            |line| text::indentation(text::split_line(self.text_from_line_of(line)).0);
        let mut neighbours = above.iter().rev().take(2).chain(below.first());
        let is_empty_comment = line == "#"
            && neighbours
                .any(|it| it.kind == Kind::Note && indentation(it.text) == indentation(line));
        let is_above_heading = below.first().is_some_and(|next| match next.kind {
            Kind::Numbers => {
                Heading::default().with_line(next.text).is_some_and(|it| it.is_plausible())
            }
            kind => !matches!(kind, Kind::Data | Kind::Decoration | Kind::Note),
        });
        if is_empty_comment
            || is_above_heading
            || encloses(&mut above.iter().rev())
            || encloses(&mut below.iter())
        {
            return false;
        }
        let rows = filled_lines(self.text_from(line))
            .take(MAX_DOUBTFUL_LINES)
            .map(|row| (row, classify(row)));
        let rows: Vec<_> = rows
            .take_while(|it| !matches!(it.1, Kind::Prose | Kind::Numbers))
            .filter(|it| !matches!(it.1, Kind::Note | Kind::Decoration))
            .map(|it| it.0)
            .collect();
        let is_mark = |c: &char| !text::is_blank(*c) && !DELIMITERS.contains(c);
        let (marks, mut own_marks) =
            (rows.iter().flat_map(|row| row.chars()).filter(is_mark), line.chars().filter(is_mark));
        let is_as_wide =
            rows.first().is_some_and(|row| row.chars().count() == line.chars().count());
        let (Some(own), Some(other)) = (own_marks.next(), marks.clone().next()) else {
            return true;
        };
        let is_shared = |mark| marks.clone().any(|it| it == mark);
        if is_shared(own) || (is_as_wide && own_marks.find(|&it| it != own).is_some_and(is_shared))
        {
            true
        } else if marks.clone().all(|mark| "Oo*".contains(mark)) {
            // Plaintext needs no dead mark, and is often ruled off.
            is_as_wide && (own != '#' || names_live_mark)
        } else {
            marks.clone().all(|mark| mark == other)
        }
    }

    /// Takes in the notes and the rule above `start`, and warns of any title there.
    pub fn read_above(
        &self,
        parser: &mut Parser<'a>,
        start: &str,
        is_declared: bool,
    ) -> Result<(), Error> {
        let mut title = None;
        for &ClassifiedLine { text, kind } in self.above(start) {
            match kind {
                // Above a header, `#I` and `#R` are not Xlife's.
                Kind::Foreign("Xlife") if is_declared => parser.note(text)?,
                Kind::Foreign(program) => return Err(foreign::refusal(parser, text, program)),
                Kind::Note | Kind::Decoration if text.starts_with(['#', '!']) => {
                    parser.note(text)?
                }
                // Above a header no line is a row, even one that is drawn with `#`.
                Kind::Data if is_declared && notes::is_note(text) => parser.note(text)?,
                Kind::Rule if !is_declared || text.contains('=') => {
                    parser.set_rule(line::stated_rule(text).unwrap_or(text))?
                }
                Kind::Header(_) | Kind::Decoration => {}
                Kind::Numbers | Kind::ColumnNames if !is_declared => {}
                // Excel's note of the delimiter.
                _ if after(text, "sep=").is_some_and(|rest| rest.len() <= 1) => {}
                _ => title = title.or(Some(text)),
            }
        }
        if let Some(title) = title {
            parser.skipped(title, format_args!("text above the pattern: {}", quote(title)));
        }
        Ok(())
    }

    /// The error for a text in which no line can be cells.
    pub fn no_pattern(&self, parser: &Parser) -> Error {
        for line in &self.lines {
            if let Kind::Foreign(program) = line.kind {
                return foreign::refusal(parser, line.text, program);
            }
        }
        match self.lines.iter().find(|line| !matches!(line.kind, Kind::Note | Kind::Header(_))) {
            Some(line) => parser.expected(line.text, "a pattern"),
            None if self.lines.is_empty() => parser.broken(self.content, "the file is empty"),
            None => parser.broken(self.content, "the file holds comments but no pattern"),
        }
    }
}

/// Takes a rule from the text `below` the cells, and warns of all else there.
pub fn read_below<'a>(parser: &mut Parser<'a>, below: &'a str) -> Result<(), Error> {
    let rest = filled_lines(below).take(MAX_DOUBTFUL_LINES);
    let is_cells = |line| matches!(classify(line), Kind::Data | Kind::Rle) || text::is_pair(line);
    // R and MATLAB print a wide matrix in parts, each below the numbers of its columns.
    let is_more_columns = |it: &&str| {
        let (word, number) = it.split_once(' ').unwrap_or_default();
        (it.starts_with("[,") && !it.starts_with(line::R_FIRST_COLUMN))
            || (matches!(word, "Column" | "Columns") && number.starts_with(char::is_numeric))
    };
    if let Some(line) = rest.clone().next().filter(is_more_columns) {
        return Err(parser.broken(line, "this matrix is printed in parts: save it as CSV"));
    }
    // A rule above more cells belongs to them.
    let (has_cells, mut skipped) = (rest.clone().any(is_cells), None);
    for line in rest {
        match line::stated_rule(line.trim_start_matches(['#', '!', ' '])) {
            Some(rule) if !has_cells => parser.set_rule(rule)?,
            _ => skipped = skipped.or(Some(line)),
        }
    }
    if let Some(line) = skipped {
        let what =
            if has_cells { "what follows the first pattern" } else { "text below the pattern" };
        parser.skipped(line, format_args!("{what}: {}", quote(line)));
    }
    Ok(())
}
