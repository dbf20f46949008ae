//! What all readers share: the pattern so far, and errors that have a line and a column.
//!
//! Readers pass around slices of one text and never copies, so a slice is also a place in the file.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Display;
use core::num::{IntErrorKind, ParseIntError};
use core::str::FromStr;

use crate::base::error::FileErrorKind::{self, Limit, Syntax, Unsupported};
use crate::base::error::{Error, Excerpt, FileError, Warning, WarningKind};
use crate::base::fallible::push;
use crate::base::geometry::{Point, Run};
use crate::pattern::cells::{self, Cells, start_of_span};
use crate::pattern::run_list::RunList;
use crate::pattern::{Anchor, B0States, Pattern, limits, text};

#[derive(Default)]
pub struct Parser<'a> {
    /// The whole file, or the header of an image.
    pub text: &'a str,
    pub pattern: Pattern,
    /// The latest position that the file gave for the cells that follow.
    pub position: Option<Point>,
    /// Where the file named its rule.
    pub(super) rule: Option<&'a str>,
    /// Whether the file has the bare `#N` with which Life 1.05 names Life.
    pub(super) says_life: bool,
    /// How many states that rule has. `History` and `Super` add some that only mark a cell.
    pub(super) states: u8,
    /// The first key of RLE that means nothing here.
    pub(super) unknown_key: Option<&'a str>,
    pub(super) comment_lines: usize,
    /// Whether the file has a `#CXRLE` line.
    pub(super) is_extended_rle: bool,
    /// Whether the file has our comment that its cells are stored as Golly stores them under B0.
    pub(super) says_golly: bool,
    /// What the format and its header tell of that.
    pub(super) b0_storage: B0Storage,
}

/// How a file stores the cells of a bounded grid under a rule with B0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum B0Storage {
    /// As the cells that differ from the background.
    Golly,
    TrueStates,
    /// As true states if our first releases wrote it, though Golly may have too.
    ProbablyTrueStates,
    /// The format has no convention, so they are taken for true states.
    #[default]
    Unstated,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, states: 2, ..Self::default() }
    }

    /// Takes the cells of a picture that was drawn from (0, 0), and centres it unless the file has
    /// given it a position.
    pub fn place_picture(
        &mut self,
        mut cells: Cells,
        (cols, rows): (u64, u64),
    ) -> Result<(), Error> {
        let centred = cells::centred(cols, rows);
        if self.position.is_none() {
            self.pattern.extent = Some(centred).filter(|_| cols.min(rows) > 0);
            self.pattern.anchor = Anchor::Picture;
        }
        let (x, y) = self.position.unwrap_or((centred.x, centred.y));
        cells.move_by(x.into(), y.into()).map_err(|error| self.locate(self.text, error))?;
        self.pattern.cells = cells;
        Ok(())
    }

    /// Adds to the runs of a format in which they may come in any order.
    pub fn add_run(
        &self,
        runs: &mut Vec<Run>,
        (x, y): (i128, i128),
        len: u64,
        at: &str,
    ) -> Result<(), Error> {
        if runs.len() == limits::MAX_UNORDERED_RUNS {
            return Err(self.over_limit(at, limits::MAX_UNORDERED_RUNS, "runs of live cells"));
        }
        let checked =
            |start, len| start_of_span(start, len).map_err(|error| self.locate(at, error));
        push(runs, Run { x: checked(x, len)?, y: checked(y, 1)?, len })
    }

    /// Takes the cells of a list of coordinates.
    pub fn place_list(&mut self, runs: Vec<Run>) -> Result<(), Error> {
        self.pattern.cells = Cells::List(RunList::from_unordered(runs)?);
        if self.pattern.cells.bounding_box().is_some_and(|it| it.x >= 0 && it.y >= 0) {
            self.pattern.anchor = Anchor::MaybeTopLeft;
        }
        Ok(())
    }

    /// Checks the cells against the file's grid, and gives the pattern.
    pub fn finish(mut self) -> Result<Pattern, Error> {
        if let Some(key) = self.unknown_key {
            self.skipped(key, format_args!("the unknown key {}", quote(key)));
        }
        let rule = self.rule.unwrap_or(self.text);
        let is_on_grid = self.pattern.lies_on(self.pattern.grid);
        if !is_on_grid.map_err(|error| self.locate(rule, error))?
            && let Some(bounds) = self.pattern.cells.bounding_box()
        {
            let (cols, rows) = cells::size_around(bounds);
            return Err(self.locate(rule, Error::DoesNotFit { cols, rows }));
        }
        self.make_states_true().map_err(|error| self.locate(rule, error))?;
        if self.rule.is_none()
            && !self.says_life
            && let Some(rule) = self.pattern.rule_in_comments()
            && rule != self.pattern.rule
        {
            let cause = format_args!("took the rule {rule} from a comment");
            let warning = Warning::new(WarningKind::Assumed, cause);
            self.pattern.warn(warning.or("for Life", "rule", self.pattern.rule));
            self.pattern.rule = rule;
        }
        if self.pattern.population() == 0 {
            self.pattern.warn(Warning::new(WarningKind::Empty, "the pattern has no live cells"));
        }
        self.pattern.warn_of_dead_edges();
        Ok(self.pattern)
    }

    fn make_states_true(&mut self) -> Result<(), Error> {
        let storage = if self.says_golly { B0Storage::Golly } else { self.b0_storage };
        let pattern = &mut self.pattern;
        if storage != B0Storage::TrueStates {
            pattern.b0_states = B0States::Unstated { generation: pattern.generation };
        }
        match storage {
            B0Storage::Golly => _ = pattern.convert_b0()?,
            B0Storage::ProbablyTrueStates => pattern.warn_of_true_states(),
            _ => {}
        }
        Ok(())
    }

    /// Parses a whole word as a number.
    pub fn number<T: FromStr<Err = ParseIntError>>(
        &self,
        word: &str,
        what: &str,
    ) -> Result<T, Error> {
        word.parse().map_err(|error| self.bad_number(word, what, &error))
    }

    fn bad_number(&self, word: &str, what: &str, error: &ParseIntError) -> Error {
        match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => self
                .error(Limit, word, format_args!("{} is too large for {what}", quote(word)))
                .into(),
            _ => self.expected(word, what),
        }
    }

    /// Parses `x y` or `x,y`.
    pub fn coordinates(&self, pair: &str) -> Result<Point, Error> {
        let is_gap = |c| c == ',' || text::is_blank(c);
        let (x, y) = text::split_while(text::trim(pair), |c| !is_gap(c));
        let (y, rest) = text::split_while(y.trim_start_matches(is_gap), |c| !is_gap(c));
        let pair = (self.number(x, "a coordinate")?, self.number(y, "a coordinate")?);
        self.end_of_line(rest).map(|()| pair)
    }

    pub fn end_of_line(&self, rest: &str) -> Result<(), Error> {
        let rest = text::trim(rest);
        if rest.is_empty() { Ok(()) } else { Err(self.expected(rest, "the end of the line")) }
    }

    #[inline(never)]
    pub fn expected(&self, found: &str, what: &str) -> Error {
        match found {
            "" => self.broken(found, format_args!("expected {what}")),
            _ => self.broken(found, format_args!("expected {what}, found {}", quote(found))),
        }
    }

    /// An error about the first character of `rest`.
    pub fn unexpected(&self, rest: &str, hint: &str) -> Error {
        let found = rest.chars().next().unwrap_or_default();
        self.broken(rest, format_args!("unexpected {found:?}: {hint}"))
    }

    /// The error for a picture whose dead cells are dots, and perhaps the space `at` too.
    pub fn doubtful_space(&self, at: &str) -> Error {
        let cause = "this white space may or may not be a dead cell: remove it, or write . instead";
        self.broken(at, cause)
    }

    pub fn over_limit(&self, at: &str, limit: usize, things: &str) -> Error {
        self.error(Limit, at, format_args!("a file is limited to {limit} {things}")).into()
    }

    pub fn broken(&self, at: &str, cause: impl Display) -> Error {
        self.error(Syntax, at, cause).into()
    }

    /// Gives a place in the file to an error from elsewhere in the library.
    #[inline(never)]
    pub fn locate(&self, at: &str, error: Error) -> Error {
        let kind = match error {
            Error::Rule(_) | Error::Grid(_) => Unsupported,
            Error::CoordinateOverflow
            | Error::Size { .. }
            | Error::MemoryLimit { .. }
            | Error::Argument(_) => Limit,
            Error::DoesNotFit { .. } | Error::Apgcode(_) => Syntax,
            _ => return error,
        };
        self.error(kind, at, error).into()
    }

    pub fn error(&self, kind: FileErrorKind, at: &str, cause: impl Display) -> FileError {
        self.placed_error(kind, at, &cause)
    }

    #[cold]
    #[inline(never)]
    fn placed_error(&self, kind: FileErrorKind, at: &str, cause: &dyn Display) -> FileError {
        FileError::new(kind, cause).at(self.line_and_column(at))
    }

    /// Finding the line takes a pass over the text, so no reader warns more than a few times.
    #[inline(never)]
    pub fn warn(&mut self, at: &str, warning: Warning) {
        let (line, _) = self.line_and_column(at);
        self.pattern.warn(warning.at_line(line));
    }

    /// Warns that `what` was not read.
    pub fn skipped(&mut self, at: &str, what: impl Display) {
        self.warn(at, Warning::new(WarningKind::Skipped, format_args!("skipped {what}")));
    }

    fn line_and_column(&self, at: &str) -> (usize, usize) {
        let (before, _) = text::split_at_part(self.text, at);
        let (whole_lines, start) = before.split_at(before.rfind(['\n', '\r']).map_or(0, |i| i + 1));
        (text::lines(whole_lines).count() + 1, start.chars().count() + 1)
    }
}

/// Text from the file, made short and safe to print.
#[inline(never)]
pub fn quote(text: &str) -> String {
    format!("\"{}\"", Excerpt::new(text.as_bytes()))
}
