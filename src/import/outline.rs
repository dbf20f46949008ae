//! The top of a text: its comments and titles, the line that declares its format, and the lines at
//! which its cells may start.

use alloc::vec::Vec;

use super::heading::Heading;
use super::line::{self, Kind, classify};
use super::{foreign, pasted};
use crate::base::error::Error;
use crate::base::fallible::push;
use crate::format::Format;
use crate::format::text::parser::{Parser, quote};
use crate::pattern::limits::MAX_COMMENT_LINES;
use crate::pattern::text::{self, after, filled_lines, split_at_part};

/// How many lines that may be cells are searched for a header. Above one, they are a title after all.
const MAX_DOUBTFUL_LINES: usize = 32;

/// How many lines may be tried as the first row.
const MAX_STARTS: usize = 8;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Trimmed, and not empty.
    pub text: &'a str,
    pub kind: Kind,
}

/// A line at which the cells may start, and the numbers that then stand above them.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub line: Line<'a>,
    pub heading: Heading<'a>,
}

pub struct Outline<'a> {
    /// The text, or the first block of code in it.
    content: &'a str,
    /// Its first lines, up to one that settles the format if there is one.
    pub lines: Vec<Line<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(parser: &mut Parser<'a>) -> Result<Self, Error> {
        let mut outline = Self { content: parser.text, lines: Vec::new() };
        let (mut rest, mut doubtful_lines, mut may_open_fence) =
            (filled_lines(parser.text), 0, true);
        while let Some(text) = rest.next() {
            let mut line = Line { text, kind: classify(text) };
            if line.kind == Kind::Fence {
                if may_open_fence && let Some(inside) = pasted::inside_fence(parser, text) {
                    outline = Self { content: inside, lines: Vec::new() };
                    (rest, may_open_fence) = (filled_lines(inside), false);
                    continue;
                }
                line.kind = Kind::Data;
            }
            if let Some(header) = pasted::joined_header(text, line.kind, outline.from(text)) {
                let title = text::trim(split_at_part(text, header).0);
                push(&mut outline.lines, Line { text: title, kind: Kind::Prose })?;
                line = Line { text: header, kind: Kind::Header(Format::Rle) };
            }
            if outline.lines.len() > MAX_COMMENT_LINES {
                return Err(parser.over_limit(text, MAX_COMMENT_LINES, "lines of comment"));
            }
            push(&mut outline.lines, line)?;
            may_open_fence &= line.kind != Kind::Data || text.contains(char::is_alphabetic);
            doubtful_lines += usize::from(matches!(line.kind, Kind::Data | Kind::Numbers));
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
    pub fn from(&self, part: &str) -> &'a str {
        split_at_part(self.content, part).1
    }

    /// The same with the indentation of that line, which matters in a picture.
    pub fn from_start_of(&self, line: &str) -> &'a str {
        text::from_start_of_line(self.content, line)
    }

    /// The lines above `part`.
    pub fn above(&self, part: &str) -> &[Line<'a>] {
        &self.lines[..self.lines.partition_point(|line| line.text.as_ptr() < part.as_ptr())]
    }

    /// Each line at which the cells may start, in order. There is more than one where the first
    /// lines may be either rows or a size, or either rows or decoration.
    pub fn starts(&self) -> Vec<Start<'a>> {
        let (mut starts, mut heading) = (Vec::<Start>::new(), Heading::default());
        let mut previous = Kind::Note;
        let mut is_below_words = false;
        for &line in &self.lines {
            let follows_words =
                matches!(core::mem::replace(&mut previous, line.kind), Kind::Note | Kind::Prose);
            match line.kind {
                Kind::Header(_) | Kind::Foreign(_) | Kind::Note | Kind::Rule => continue,
                Kind::Prose | Kind::ColumnNames | Kind::ColumnNumbers => {
                    is_below_words = true;
                    continue;
                }
                // This line closes a box around a title.
                Kind::Decoration
                    if follows_words && starts.pop_if(|it| it.line.text == line.text).is_some() =>
                {
                    continue;
                }
                _ => {}
            }
            if core::mem::take(&mut is_below_words) {
                // Words end the cells. So the numbers above them were a size, or the whole pattern.
                if !heading.numbers().is_empty() && !heading.is_plausible() {
                    break;
                }
                starts.clear();
            }
            starts.push(Start { line, heading });
            match (line.kind, heading.with_line(line.text)) {
                _ if starts.len() == MAX_STARTS => break,
                (Kind::Numbers, Some(longer)) => heading = longer,
                (Kind::Decoration, _) => {}
                _ => break,
            }
        }
        starts
    }

    /// Takes in the notes and the rule above `start`, and warns of any title there.
    pub fn read_above(
        &self,
        parser: &mut Parser<'a>,
        start: &str,
        is_declared: bool,
    ) -> Result<(), Error> {
        let mut title = None;
        for &Line { text, kind } in self.above(start) {
            match kind {
                // Above a header, `#I` and `#R` are not Xlife's.
                Kind::Foreign("Xlife") if is_declared => parser.note(text)?,
                Kind::Foreign(program) => return Err(foreign::refusal(parser, text, program)),
                Kind::Note | Kind::Decoration if text.starts_with(['#', '!']) => {
                    parser.note(text)?
                }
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

/// Warns that `line` and all below it were not read.
pub fn skip_rest(parser: &mut Parser, line: &str) {
    let mut rest = filled_lines(split_at_part(parser.text, line).1).take(MAX_DOUBTFUL_LINES);
    let has_cells =
        rest.any(|line| matches!(classify(line), Kind::Data | Kind::Rle) || text::is_pair(line));
    let what = if has_cells { "what follows the first pattern" } else { "text below the pattern" };
    parser.skipped(line, format_args!("{what}: {}", quote(text::trim(text::split_line(line).0))));
}
