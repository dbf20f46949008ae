//! From text to a pattern. Every part of the file is handled as a slice of the whole text, so
//! any of them can be traced back to its line and column.

mod decode;
mod detect;
mod life10x;
mod macrocell;
mod notes;
mod plaintext;
mod rle;

use alloc::format;
use core::{
    fmt::Display,
    num::{IntErrorKind, ParseIntError},
    str::FromStr,
};

#[cfg(feature = "files")]
pub use decode::GZIP_MAGIC;
pub use decode::decode;

use super::{Format, Pattern, cells, text};
use crate::error::FileErrorKind::{self, Limit, Syntax};
use crate::error::{Error, Excerpt, FileError};

pub fn read(text: &str) -> Result<Pattern, Error> {
    let mut reader =
        Reader { text, pattern: Pattern::default(), position: None, rule: None, history: false };
    let (format, content) = reader.detect()?;
    reader.pattern.cells = match format {
        Format::Rle => reader.rle(content),
        Format::Plaintext => reader.plaintext(content),
        Format::Life105 => reader.life105(content),
        Format::Life106 => reader.life106(content),
        Format::Macrocell => reader.macrocell(content),
    }?;
    reader.finish()
}

struct Reader<'a> {
    text: &'a str,
    pattern: Pattern,
    /// The latest position that the file gave for the cells that follow.
    position: Option<(i64, i64)>,
    /// Where the file named its rule.
    rule: Option<&'a str>,
    /// Whether that rule is LifeHistory, which has several live and several dead states.
    history: bool,
}

impl Reader<'_> {
    fn finish(mut self) -> Result<Pattern, Error> {
        let (grid, rule) = (self.pattern.grid, self.rule.unwrap_or(self.text));
        let on_grid = self.pattern.lies_on(grid).map_err(|error| self.locate(rule, error))?;
        let other_rule = self.pattern.comments().find_map(notes::mentioned_rule);
        if let Some(rule) =
            other_rule.filter(|&rule| self.rule.is_none() && rule != self.pattern.rule)
        {
            self.pattern.warnings.push(format!(
                "a comment names the rule {rule}, but the file sets none, so it is Life"
            ));
        }
        match self.pattern.cells.bounding_box() {
            None => self.pattern.warnings.push("the pattern has no live cells".into()),
            Some(bounds) if !on_grid => {
                let (cols, rows) = cells::size_around(bounds);
                return Err(self.locate(rule, Error::DoesNotFit { cols, rows }));
            }
            Some(_) => {}
        }
        Ok(self.pattern)
    }

    /// Parses a whole word as a number.
    fn number<T: FromStr<Err = ParseIntError>>(&self, word: &str, what: &str) -> Result<T, Error> {
        word.parse().map_err(|error: ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                self.error(Limit, word, format_args!("{} is too large for {what}", quote(word)))
            }
            _ => self.expected(word, what),
        })
    }

    /// Parses `x y` or `x,y`.
    fn coordinates(&self, pair: &str) -> Result<(i64, i64), Error> {
        let is_gap = |c| c == ',' || text::is_blank(c);
        let (x, y) = text::split_while(text::trim(pair), |c| !is_gap(c));
        let (y, rest) = text::split_while(y.trim_start_matches(is_gap), |c| !is_gap(c));
        let pair = (self.number(x, "a coordinate")?, self.number(y, "a coordinate")?);
        self.end_of_line(rest).map(|()| pair)
    }

    fn end_of_line(&self, rest: &str) -> Result<(), Error> {
        let rest = text::trim(rest);
        if rest.is_empty() { Ok(()) } else { Err(self.expected(rest, "the end of the line")) }
    }

    fn expected(&self, found: &str, what: &str) -> Error {
        match found {
            "" => self.error(Syntax, found, format_args!("expected {what}")),
            _ => self.error(Syntax, found, format_args!("expected {what}, found {}", quote(found))),
        }
    }

    /// An error about the first character of `rest`.
    fn unexpected(&self, rest: &str, hint: &str) -> Error {
        let found = rest.chars().next().unwrap_or_default();
        self.error(Syntax, rest, format_args!("unexpected {found:?}: {hint}"))
    }

    /// Gives a place in the file to an error from elsewhere in the library.
    fn locate(&self, at: &str, error: Error) -> Error {
        let kind = match error {
            Error::Rule(_) | Error::Grid(_) => FileErrorKind::Unsupported,
            Error::CoordinateOverflow | Error::Size { .. } | Error::MemoryLimit { .. } => Limit,
            Error::DoesNotFit { .. } => Syntax,
            _ => return error,
        };
        self.error(kind, at, error)
    }

    #[cold]
    fn error(&self, kind: FileErrorKind, at: &str, cause: impl Display) -> Error {
        FileError::new(kind, cause).at(self.line_and_column(at)).into()
    }

    /// Finding the line takes a pass over the text, so no reader warns more than a few times.
    fn warn(&mut self, at: &str, message: impl Display) {
        let (line, _) = self.line_and_column(at);
        self.pattern.warnings.push(format!("line {line}: {message}"));
    }

    fn line_and_column(&self, at: &str) -> (usize, usize) {
        let (before, _) = text::split_at_part(self.text, at);
        let (whole_lines, start) = before.split_at(before.rfind(['\n', '\r']).map_or(0, |i| i + 1));
        (text::lines(whole_lines).count() + 1, start.chars().count() + 1)
    }
}

/// Text from the file, made short and safe to print.
fn quote(text: &str) -> impl Display {
    format!("\"{}\"", Excerpt::new(text.as_bytes()))
}
