//! Pictures of `.` and `O`.

use super::{Reader, detect::is_comment};
use crate::error::Error;
use crate::error::FileErrorKind::Syntax;
use crate::geometry::Run;
use crate::pattern::cells::{Cells, centred};
use crate::pattern::run_list::Builder;
use crate::pattern::text::{self, is_blank, trim, trim_start};

/// What a picture's white space stands for, which only the whole picture can tell.
pub(super) struct Spacing {
    /// Whether the picture has a `.`. If not, its dead cells can only be spaces.
    dotted: bool,
    /// Whether white space parts every two cells, as in `. O .`.
    spaced: bool,
    /// Whether all rows have as many cells, so that none can be meant to start further in.
    rectangular: bool,
    /// The indentation that all rows share.
    margin: usize,
    /// The deepest indentation before a `.`, which is certainly no dead cell.
    dot_margin: usize,
}

impl Spacing {
    pub(super) fn of(picture: &str) -> Self {
        let mut spacing =
            Self { dotted: false, spaced: true, rectangular: true, margin: !0, dot_margin: 0 };
        let mut first_width = None;
        for line in text::lines(picture) {
            let row = trim(line);
            if row.is_empty() || is_comment(row) {
                continue;
            }
            let width = row.chars().count();
            spacing.dotted |= row.contains('.');
            spacing.spaced &= text::words(row).all(|word| word.len() == 1);
            spacing.rectangular &= width == *first_width.get_or_insert(width);
            spacing.margin = spacing.margin.min(indentation(line));
            if row.starts_with('.') {
                spacing.dot_margin = spacing.dot_margin.max(indentation(line));
            }
        }
        spacing
    }
}

fn indentation(line: &str) -> usize {
    line.chars().take_while(|&c| is_blank(c)).count()
}

impl<'a> Reader<'a> {
    pub(super) fn plaintext(&mut self, picture: &'a str) -> Result<Cells, Error> {
        let spacing = Spacing::of(picture);
        let mut runs = Builder::default();
        let (mut y, mut cols, mut rows) = (0, 0, 0);
        let (mut first_space, mut hashes) = (None, None);
        for line in text::lines(picture) {
            if is_comment(trim(line)) {
                hashes = hashes.or(Some(trim(line)).filter(|row| row.bytes().all(|c| c == b'#')));
                self.note(trim(line))?;
                continue;
            }
            let row = self.without_margin(line, &spacing)?;
            if let Some(hashes) = hashes.filter(|_| !row.is_empty()) {
                return Err(self.unexpected(hashes, "a picture holds only . and O"));
            }
            let mut x = 0;
            for (at, c) in row.char_indices() {
                match c {
                    '.' => {}
                    'O' | 'o' | '*' => runs.push(Run { x, y, len: 1 })?,
                    ' ' | '\u{a0}' if !spacing.dotted => first_space = first_space.or(Some(row)),
                    _ if is_blank(c) && spacing.dotted && spacing.spaced => continue,
                    _ if is_blank(c) => return Err(self.doubtful_space(&row[at..])),
                    _ => return Err(self.unexpected(&row[at..], "a picture holds only . and O")),
                }
                x += 1;
            }
            y += 1;
            if x > 0 {
                (cols, rows) = (cols.max(x), y);
            }
        }
        if let Some(row) = first_space {
            self.warn(row, "the picture has no dots, so its spaces were read as dead cells");
        }
        let mut cells = Cells::List(runs.finish()?);
        if let Some(drawn) = cells.bounding_box() {
            let frame = centred(cols as u64, rows as u64);
            let (x, y) = self.position.unwrap_or((frame.x, frame.y));
            let moved = cells
                .move_to(i128::from(x) + i128::from(drawn.x), i128::from(y) + i128::from(drawn.y));
            moved.map_err(|error| self.locate(picture, error))?;
        }
        Ok(cells)
    }

    pub(super) fn without_margin(
        &self,
        line: &'a str,
        spacing: &Spacing,
    ) -> Result<&'a str, Error> {
        let line = line.trim_end_matches(is_blank);
        if !spacing.dotted {
            let mut chars = line.chars();
            chars.by_ref().take(spacing.margin).for_each(drop);
            return Ok(chars.as_str());
        }
        if !spacing.rectangular && indentation(line) > spacing.margin.max(spacing.dot_margin) {
            return Err(self.doubtful_space(line));
        }
        Ok(trim_start(line))
    }

    fn doubtful_space(&self, at: &str) -> Error {
        let cause = "this white space may or may not be a dead cell: remove it, or write . instead";
        self.error(Syntax, at, cause)
    }
}
