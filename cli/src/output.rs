//! Messages, JSON and errors.

use std::fmt::{self, Display};
use std::io::{self, Write};

use life::{Automaton, Grid, Rect};
use serde::Serialize;

/// A mistake on the command line that the parser could not see. The exit status is 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// The text with its control characters replaced, so that a file's name cannot drive the terminal.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

/// Tells the user something on standard error.
pub fn note(message: impl Display) {
    // If standard error is gone, there is nowhere to say so.
    let _ = writeln!(io::stderr(), "life: {}", printable(message));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = match error.downcast_ref() {
        Some(life::Error::File(error)) => error.io_kind(),
        _ => error.downcast_ref().map(io::Error::kind),
    };
    kind == Some(io::ErrorKind::BrokenPipe)
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    let text = serde_json::to_string(value)?;
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// The JSON keys that all commands share.
#[derive(Serialize)]
pub struct Summary {
    generation: u64,
    population: u128,
    rule: String,
    grid: Option<JsonGrid>,
    bounding_box: Option<JsonRect>,
}

#[derive(Serialize)]
struct JsonGrid {
    cols: usize,
    rows: usize,
    edges: String,
}

#[derive(Serialize)]
pub struct JsonRect {
    x: i64,
    y: i64,
    cols: u64,
    rows: u64,
}

impl From<Rect> for JsonRect {
    fn from(Rect { x, y, cols, rows }: Rect) -> Self {
        Self { x, y, cols, rows }
    }
}

impl Summary {
    pub fn of(automaton: &Automaton) -> Self {
        Self {
            generation: automaton.generation(),
            population: automaton.population(),
            rule: automaton.rule().to_string(),
            grid: match automaton.grid() {
                Grid::Bounded { cols, rows, edges } => {
                    Some(JsonGrid { cols, rows, edges: edges.to_string() })
                }
                _ => None,
            },
            bounding_box: automaton.bounding_box().map(JsonRect::from),
        }
    }
}
