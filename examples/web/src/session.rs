//! The pattern on the page, with an undo that also takes back the opening of it.

use std::mem;

use life::{Automaton, Error, Grid, Pattern, Rule, Settings};

/// A file of a few bytes can ask for a board of any size. Beyond this, each frame would be slow.
const MAX_BOARD_BYTES: usize = 16 << 20;

/// No more than this many lines of a file's comments are shown, each cut to this many characters.
const SHOWN_LINES: usize = 500;
const SHOWN_CHARS: usize = 500;

pub struct Document {
    pub automaton: Automaton,
    /// Tells the page when another document has taken this one's place.
    pub serial: u32,
    /// One line each for the name, the author and the warnings, then the comments.
    pub about: String,
}

pub struct Session {
    pub present: Document,
    past: Option<Document>,
    future: Option<Document>,
}

impl Session {
    pub fn new() -> Self {
        let automaton = Automaton::new(Grid::Plane, Rule::LIFE).expect("Life runs on the plane");
        let present = Document { automaton, serial: 0, about: about(&Pattern::default()) };
        Self { present, past: None, future: None }
    }

    pub fn open(&mut self, pattern: &Pattern) -> Result<(), Error> {
        let mut settings = Settings::default();
        settings.board_limit = MAX_BOARD_BYTES;
        let automaton = settings.open(pattern)?;
        let opened = Document { automaton, serial: self.present.serial + 1, about: about(pattern) };
        self.past = Some(mem::replace(&mut self.present, opened));
        self.future = None;
        Ok(())
    }

    /// Advances or edits, after which there is nothing to redo.
    pub fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Automaton) -> Result<T, Error>,
    ) -> Result<T, Error> {
        change(&mut self.present.automaton).inspect(|_| self.future = None)
    }

    pub fn undo(&mut self) -> Result<bool, Error> {
        Ok(self.present.automaton.undo()?
            || shift(&mut self.past, &mut self.present, &mut self.future))
    }

    pub fn redo(&mut self) -> Result<bool, Error> {
        Ok(self.present.automaton.redo()?
            || shift(&mut self.future, &mut self.present, &mut self.past))
    }
}

/// Moves each document one place along, if there is one in `from`.
fn shift(from: &mut Option<Document>, present: &mut Document, to: &mut Option<Document>) -> bool {
    let Some(next) = from.take() else { return false };
    *to = Some(mem::replace(present, next));
    true
}

fn about(pattern: &Pattern) -> String {
    let warnings = pattern.warnings().collect::<Vec<_>>().join("; ");
    let head = [pattern.name().unwrap_or(""), pattern.author().unwrap_or(""), &warnings];
    let mut comments = pattern.comments();
    let mut lines: Vec<_> =
        head.into_iter().chain(comments.by_ref().take(SHOWN_LINES)).map(shortened).collect();
    lines.extend(comments.next().map(|_| "…".into()));
    lines.join("\n")
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}
