//! What all writers share: the file so far, and the lines that say what a pattern is.

use alloc::{format, string::String, vec::Vec};

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::geometry::Rect;
use crate::format::Format;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::{Pattern, frame, limits};

/// Golly cuts a line off at 10,000 characters, and reads the rest as a line of its own.
const MAX_NOTE_BYTES: usize = 4000;

/// The bytes of a file, which refuse to grow past what can be read back.
pub struct Output {
    pub bytes: Vec<u8>,
    pub format: Format,
    /// The formats to suggest if this one is too small.
    advice: Option<&'static str>,
}

impl Output {
    pub fn new(format: Format, advice: Option<&'static str>) -> Self {
        Self { bytes: Vec::new(), format, advice }
    }

    pub fn put(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        self.reserve(bytes.as_ref().len() as u64)?;
        self.bytes.extend_from_slice(bytes.as_ref());
        Ok(())
    }

    pub fn repeat(&mut self, text: &str, count: u64) -> Result<(), Error> {
        self.reserve(count.saturating_mul(text.len() as u64))?;
        (0..count).for_each(|_| self.bytes.extend(text.bytes()));
        Ok(())
    }

    pub fn signed(&mut self, number: i64, then: &str) -> Result<(), Error> {
        self.put(itoa::Buffer::new().format(number))?;
        self.put(then)
    }

    pub fn line(&mut self, tag: &str, text: &str) -> Result<(), Error> {
        self.put(if text.is_empty() { tag.trim_end() } else { tag })?;
        self.put(text)?;
        self.put("\n")
    }

    /// The rule with its grid, and the generation, each after its tag. Defaults are left out.
    pub fn state(&mut self, pattern: &Pattern, [rule, generation]: [&str; 2]) -> Result<(), Error> {
        // A reader takes a rule from a comment where the file states none.
        let is_default = (pattern.rule, pattern.grid) == (Rule::LIFE, Grid::Plane);
        if !is_default || pattern.rule_in_comments().is_some() {
            self.line(rule, &rule_with_grid(pattern))?;
        }
        self.generation(pattern, generation)
    }

    pub fn generation(&mut self, pattern: &Pattern, tag: &str) -> Result<(), Error> {
        match pattern.generation {
            0 => Ok(()),
            generation => self.line(tag, itoa::Buffer::new().format(generation)),
        }
    }

    /// The name, the author and the comments, each after its tag.
    pub fn notes(
        &mut self,
        pattern: &Pattern,
        [name, author, comment]: [&str; 3],
    ) -> Result<(), Error> {
        let labels = [(name, pattern.name()), (author, pattern.author())];
        let labels = labels.into_iter().filter_map(|(tag, text)| Some((tag, text?)));
        let mut lines = 0;
        for (tag, text) in labels.chain(pattern.comments().map(|text| (comment, text))) {
            for (index, piece) in wrap(text).enumerate() {
                self.line(if index == 0 { tag } else { comment }, piece)?;
                lines += 1;
            }
        }
        // Each format adds a few such lines of its own.
        if lines + 8 > limits::MAX_COMMENT_LINES {
            return Err(
                FileError::new(FileErrorKind::Limit, "the pattern has too many comments").into()
            );
        }
        Ok(())
    }

    pub fn reserve(&mut self, len: u64) -> Result<(), Error> {
        if len > (limits::MAX_FILE_BYTES - self.bytes.len()) as u64 {
            return Err(self.too_large());
        }
        Ok(self.bytes.try_reserve(len as usize)?)
    }

    #[cold]
    pub fn too_large(&self) -> Error {
        let advice = self.advice.map_or(String::new(), |it| format!(": save it as {it}"));
        let cause = format_args!("the pattern is too large to write as {}{advice}", self.format);
        FileError::new(FileErrorKind::Limit, cause).into()
    }
}

/// A note in pieces of at most [`MAX_NOTE_BYTES`], cut at spaces where it has any.
fn wrap(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    core::iter::from_fn(move || {
        let text = rest.take()?;
        if text.len() <= MAX_NOTE_BYTES {
            return Some(text);
        }
        let (start, end) = text.split_at(text.floor_char_boundary(MAX_NOTE_BYTES));
        let (piece, next) =
            start.rfind(' ').map_or((start, end), |at| (&text[..at], &text[at + 1..]));
        rest = Some(next);
        Some(piece)
    })
}

/// The box that a file draws: all of a bounded grid, so that cells keep their place on it.
pub fn drawn_box(pattern: &Pattern) -> Rect {
    let empty = Rect { x: 0, y: 0, cols: 0, rows: 0 };
    frame::around(pattern.grid, pattern.cells.bounding_box().unwrap_or(empty))
}

/// The rule with its grid, as Golly spells them.
pub fn rule_with_grid(Pattern { rule, grid, .. }: &Pattern) -> String {
    format!("{rule}{}", grid.suffix())
}
