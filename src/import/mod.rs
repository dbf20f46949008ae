//! From bytes to a pattern. An image gives itself away by its first bytes, and all else is text.
//! Every part of a text is handled as a slice of the whole, so any of them can be traced back to its
//! line and column.

mod builtin;
mod coordinates;
mod decode;
mod detect;
#[cfg(feature = "files")]
mod file;
mod foreign;
#[cfg(feature = "gzip")]
mod gzip;
mod heading;
mod image;
#[cfg(feature = "json")]
mod json;
mod life105;
mod macrocell;
mod methods;
mod notes;
mod options;
mod pasted;
mod preamble;
mod rle;
mod rle_header;
mod table;

use alloc::format;
use core::{
    fmt::Display,
    num::{IntErrorKind, ParseIntError},
    str::FromStr,
};

use image::Source;
pub use options::{Origin, ReadOptions};

use crate::base::error::FileErrorKind::{self, Limit, Syntax, Unsupported};
use crate::base::error::{Error, Excerpt, FileError};
use crate::format::{Format, text as codecs, text::parser::Parser};
use crate::model::grid::Grid;
use crate::pattern::cells::{self, Cells};
use crate::pattern::{Anchor, Pattern, limits, text};

fn read(source: Source, options: &ReadOptions) -> Result<Pattern, Error> {
    if let Some(image) = image::recognise(source.head, options)? {
        return (image.read)(source, options);
    }
    foreign::refuse_by_signature(source.head)?;
    let decoded = decode::decode(source.head)?;
    // PBM and PGM may be text, which an editor may have given any encoding.
    let head = text::trim_start(&decoded).as_bytes();
    match image::recognise(head, options)? {
        Some(image) => (image.read)(Source { head, tail: &mut |_| Ok(false) }, options),
        #[cfg(feature = "json")]
        None if json::has_escapes(&decoded) => read_text(&json::unescape(&decoded)?, options),
        None => read_text(&pasted::unquote(&decoded)?, options),
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Pattern, Error> {
    let attempt = || {
        let mut reader = Reader::new(text, options)?;
        let (format, content) = reader.detect()?;
        if let [name @ (Format::Rle | Format::Macrocell)] = format.names {
            let mut parser = Parser::new(text);
            let mut content = content;
            for line in text::filled_lines(text::split_at_part(text, content).0) {
                if text::after(line, "[M2]").is_some() {
                    let end = text::split_at_part(text, content).0.len() + content.len();
                    content = text::split_at_part(&text[..end], line).1;
                    break;
                } else if detect::is_comment(line) && detect::life_version(line).is_none() {
                    parser.note(line)?;
                }
            }
            parser.pattern.warnings = reader.pattern.warnings;
            (if *name == Format::Rle { codecs::rle::read } else { codecs::macrocell::read })(
                &mut parser,
                content,
            )?;
            reader.pattern = parser.finish()?;
            reader.is_picture = reader.pattern.anchor == Anchor::Picture;
            return reader.apply_origin().map(|()| reader.pattern);
        }
        reader.pattern.cells = (format.read)(&mut reader, content)?;
        reader.finish()
    };
    attempt().map_err(|error| foreign::markup(text).unwrap_or(error))
}

struct Reader<'a> {
    text: &'a str,
    options: &'a ReadOptions,
    pattern: Pattern,
    /// Whether a line such as `#Life 1.06` has named the format.
    is_declared: bool,
    /// Whether a `#P` line stands above the cells, as in Life 1.05.
    has_blocks: bool,
    /// Whether the file gave its cells no coordinates, so that they were centred.
    is_picture: bool,
    /// The first line of prose above the pattern.
    title: Option<&'a str>,
    /// The first key of RLE that means nothing here.
    unknown_key: Option<&'a str>,
    /// The latest position that the file gave for the cells that follow.
    position: Option<(i64, i64)>,
    /// Where the file named its rule.
    rule: Option<&'a str>,
    /// How many states that rule has. `History` and `Super` add some that only mark a cell.
    states: u8,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, options: &'a ReadOptions) -> Result<Self, Error> {
        let reader = Self {
            text,
            options,
            pattern: Pattern::default(),
            is_declared: false,
            has_blocks: false,
            is_picture: false,
            title: None,
            unknown_key: None,
            position: None,
            rule: None,
            states: 2,
        };
        // Telling the format looks at each comment many times, so they are counted first. Most
        // files are cleared by a count of bytes, which is far faster than one of lines.
        let marks = text::count_byte(text, b'#') + text::count_byte(text, b'!');
        let mut comments = text::filled_lines(text).filter(|line| is_counted_comment(line));
        match (marks > limits::MAX_COMMENT_LINES).then(|| comments.nth(limits::MAX_COMMENT_LINES)) {
            Some(Some(line)) => Err(reader.too_many_comments(line)),
            _ => Ok(reader),
        }
    }

    fn too_many_comments(&self, at: &str) -> Error {
        let limit = limits::MAX_COMMENT_LINES;
        self.error(Limit, at, format_args!("a file is limited to {limit} lines of comment"))
    }

    /// Centres a picture that was drawn from (0, 0), unless the file has given it a position.
    fn place_picture(
        &mut self,
        mut cells: Cells,
        (cols, rows): (u64, u64),
        at: &str,
    ) -> Result<Cells, Error> {
        let centred = cells::centred(cols, rows);
        if self.position.is_none() {
            self.pattern.extent = Some(centred).filter(|_| cols.min(rows) > 0);
            self.is_picture = true;
        }
        let (x, y) = self.position.unwrap_or((centred.x, centred.y));
        cells.move_by(x.into(), y.into()).map_err(|error| self.locate(at, error))?;
        Ok(cells)
    }

    fn apgcode(&mut self, code: &str) -> Result<Cells, Error> {
        let object =
            Pattern::from_apgcode(text::trim(code)).map_err(|error| self.locate(code, error))?;
        if self.pattern.name.is_empty() {
            self.pattern.name = object.name;
        }
        Ok(object.cells)
    }

    /// Moves the cell that the caller names as the top left to (0, 0).
    fn apply_origin(&mut self) -> Result<(), Error> {
        let pattern = &mut self.pattern;
        match self.options.origin {
            None => {}
            Some(_) if pattern.grid != Grid::Plane => {
                pattern.warnings.push("the file names its own grid, so no origin applies".into())
            }
            Some(Origin::Middle) => pattern.anchor = Anchor::Middle,
            Some(Origin::TopLeft(x, y)) => {
                let picture = pattern.extent.or(pattern.cells.bounding_box());
                let (left, top) =
                    picture.filter(|_| self.is_picture).map_or((0, 0), |it| (it.x, it.y));
                pattern.move_on_plane(
                    -i128::from(left) - i128::from(x),
                    -i128::from(top) - i128::from(y),
                )?;
                pattern.anchor = Anchor::TopLeft;
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Pattern, Error> {
        self.apply_origin()?;
        if let Some(key) = self.unknown_key {
            self.warn(key, format_args!("skipped the unknown key {}", quote(key)));
        }
        let (grid, rule) = (self.pattern.grid, self.rule.unwrap_or(self.text));
        let on_grid = self.pattern.lies_on(grid).map_err(|error| self.locate(rule, error))?;
        let other_rule = self.pattern.comments().find_map(notes::mentioned_rule);
        if let Some(rule) =
            other_rule.filter(|&rule| self.rule.is_none() && rule != self.pattern.rule)
        {
            let advice = self.options.advice("rule", rule);
            self.pattern.warnings.push(format!(
                "a comment names the rule {rule}, but the file sets none, so it is Life; if not, {advice}"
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
        self.pattern.b0_states =
            crate::pattern::B0States::Unstated { generation: self.pattern.generation };
        self.pattern.warn_of_true_states();
        self.pattern.warn_of_dead_edges();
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
            Error::DoesNotFit { .. } | Error::Apgcode(_) => Syntax,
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

/// Whether a line is a comment, and no `#P` line, of which Life 1.05 has one for each block.
fn is_counted_comment(line: &str) -> bool {
    detect::is_comment(line) && !line.strip_prefix("#P ").is_some_and(detect::is_pair)
}

fn unsupported(cause: impl Display) -> Error {
    FileError::new(Unsupported, cause).into()
}

/// Text from the file, made short and safe to print.
fn quote(text: &str) -> impl Display {
    format!("\"{}\"", Excerpt::new(text.as_bytes()))
}
