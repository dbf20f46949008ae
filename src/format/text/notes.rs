//! Notes: the lines that start with `#` or `!`, which mean the same in every format.

use alloc::string::String;

use super::parser::{Parser, quote};
use crate::base::error::Error;
use crate::base::error::FileErrorKind::Unsupported;
use crate::base::fallible::extend_text;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::limits::MAX_COMMENT_LINES;
use crate::pattern::text::{self, after, is_pair, trim};

/// The comment with which we mark a file whose cells are stored as Golly stores them.
pub const GOLLY_STATES: &str =
    "Under B0 these are the cells that differ from the background, as in Golly.";

/// Whether a trimmed line is a note. One that is drawn with `#` and `.` is a row of a picture, which
/// must not vanish as a comment.
pub fn is_note(line: &str) -> bool {
    let is_drawn = || line.contains('.') && line.chars().all(|c| c == '#' || c == '.');
    line.starts_with('!') || (line.starts_with('#') && !is_drawn())
}

impl<'a> Parser<'a> {
    /// Takes in a trimmed line that starts with `#` or `!`.
    pub fn note(&mut self, line: &'a str) -> Result<(), Error> {
        let (mark, rest) = line.split_at(1);
        if let Some(rule) = stated_rule(line) {
            return self.set_rule(rule);
        }
        if mark == "!" {
            return match after(rest, "Generation:").and_then(|number| trim(number).parse().ok()) {
                Some(generation) => {
                    self.pattern.generation = generation;
                    Ok(())
                }
                None => self.labelled(rest),
            };
        }
        if let Some(fields) = after(rest, "CXRLE") {
            self.is_extended_rle = true;
            return self.extended_rle(fields);
        }
        // A tag is one letter on its own: `#Rabbits` and `#P46 gun` are comments.
        let (word, value) = text::split_while(rest, char::is_alphabetic);
        let apart = value.is_empty() || value.starts_with(text::is_blank) || is_pair(value);
        let tag = match word.as_bytes() {
            [tag] if apart || b"CD".contains(tag) => tag.to_ascii_uppercase(),
            _ => 0,
        };
        match (tag, trim(value)) {
            // Life 1.05's "normal rule", which is the default.
            (b'N', "") => self.says_life = true,
            (b'N', name) if self.pattern.name().is_none() => self.pattern.name = label(name)?,
            (b'O', author) if self.pattern.author().is_none() => {
                self.pattern.author = label(author)?
            }
            (b'C' | b'N' | b'O', _) => self.comment(value)?,
            (b'D', _) => self.labelled(value)?,
            (b'P', "") => self.position = Some((0, 0)),
            (b'P', pair) => self.position = Some(self.coordinates(pair)?),
            (b'R', pair) if is_pair(pair) => self.position = Some(self.coordinates(pair)?),
            (b'R', rule) => self.set_rule(rule)?,
            (b'G', number) if text::is_integer(number) => {
                self.pattern.generation = self.number(number, "a generation")?
            }
            _ if word == "FRAMES" => {
                let cause = "Golly timelines are not supported: save a single frame";
                return Err(self.error(Unsupported, line, cause).into());
            }
            _ => self.comment(rest)?,
        }
        Ok(())
    }

    /// Keeps what follows a tag and its space.
    pub fn comment(&mut self, text: &str) -> Result<(), Error> {
        let line = text.strip_prefix(text::is_blank).unwrap_or(text);
        self.comment_at(text, line)
    }

    /// Keeps a line of comment that the file spells otherwise, `at` this place.
    pub fn comment_at(&mut self, at: &str, line: &str) -> Result<(), Error> {
        self.comment_lines += 1;
        if self.comment_lines > MAX_COMMENT_LINES {
            return Err(self.over_limit(at, MAX_COMMENT_LINES, "lines of comment"));
        } else if trim(line) == GOLLY_STATES {
            self.says_golly = true;
            return Ok(());
        }
        extend_text(&mut self.pattern.comments, text::comment_line(line))
    }

    /// Takes a rule, with its grid if it has one. A file may repeat its rule, but not name another.
    pub fn set_rule(&mut self, spelling: &'a str) -> Result<(), Error> {
        self.set_rule_at(trim(spelling), trim(spelling))
    }

    /// The same for a rule that the file spells otherwise, `at` this place.
    pub fn set_rule_at(&mut self, at: &'a str, spelling: &str) -> Result<(), Error> {
        let mut plain = String::new();
        extend_text(&mut plain, spelling.chars().map(|c| if text::is_blank(c) { ' ' } else { c }))?;
        let parsed = Rule::parse_with_grid(&plain);
        let (rule, grid) = parsed.map_err(|error| self.locate(at, error))?;
        let grid = grid.unwrap_or(self.pattern.grid);
        let grid_differs = self.pattern.grid != grid && self.pattern.grid != Grid::Plane;
        if let Some(earlier) = self.rule.filter(|_| rule != self.pattern.rule || grid_differs) {
            let cause = format_args!("two rules: {} and {}", quote(earlier), quote(spelling));
            return Err(self.broken(at, cause));
        }
        self.states = self.states.max(Rule::states_in(&plain));
        self.pattern.had_marks = self.states > 2;
        (self.rule, self.pattern.rule, self.pattern.grid) = (Some(at), rule, grid);
        Ok(())
    }

    /// The error for a cell of a `History` or `Super` rule that is neither alive nor dead.
    pub(super) fn boundary_state(&self, at: &str) -> Error {
        let cause = "state 6 (F) of a History or Super rule is not supported: it changes the rule";
        self.error(Unsupported, at, cause).into()
    }

    /// A comment, unless it starts with the first `Name:` or `Author:`.
    fn labelled(&mut self, text: &str) -> Result<(), Error> {
        match (after(trim(text), "Name:"), after(trim(text), "Author:")) {
            (Some(name), _) if self.pattern.name().is_none() => self.pattern.name = label(name)?,
            (_, Some(author)) if self.pattern.author().is_none() => {
                self.pattern.author = label(author)?
            }
            _ => self.comment(text)?,
        }
        Ok(())
    }

    /// `Pos=x,y Gen=n`, each optional and spaced freely.
    fn extended_rle(&mut self, mut fields: &'a str) -> Result<(), Error> {
        const FIELDS: &str = "Pos=x,y or Gen=n";
        while !trim(fields).is_empty() {
            let (key, rest) = text::split_while(trim(fields), char::is_alphabetic);
            let rest = trim(rest).strip_prefix('=').ok_or_else(|| self.expected(key, FIELDS))?;
            let value;
            (value, fields) = text::split_while(rest, |c| !c.is_alphabetic());
            let value = value.trim_matches(|c| c == ',' || text::is_blank(c));
            if key.eq_ignore_ascii_case("Pos") {
                self.position = Some(self.coordinates(value)?);
            } else if key.eq_ignore_ascii_case("Gen") {
                self.pattern.generation = self.number(value, "a generation")?;
            } else {
                self.unknown_key = self.unknown_key.or(Some(key));
                // Its value may have letters too.
                fields = text::split_while(text::trim_start(rest), |c| !text::is_blank(c)).1;
            }
        }
        Ok(())
    }
}

/// A name or an author, as a pattern holds it.
pub fn label(text: &str) -> Result<String, Error> {
    let mut label = String::new();
    extend_text(&mut label, text::printable(trim(text)))?;
    Ok(label)
}

/// The rule in such lines as `#RB36/S23`, `#rule = HighLife` and `!Rule: 23/36`.
fn stated_rule(line: &str) -> Option<&str> {
    let labelled = after(&line[1..], "rule").map(|rest| trim(rest).trim_start_matches([':', '=']));
    let rule = trim(labelled.or_else(|| after(line, "#R"))?);
    let spelled = rule.starts_with(|c| "BbSs/012345678".contains(c))
        && rule.contains('/')
        && !rule.contains(text::is_blank);
    (spelled || (labelled.is_some() && Rule::parse_with_grid(rule).is_ok())).then_some(rule)
}
