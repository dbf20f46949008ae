//! Messages and JSON.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use life::{Automaton, Grid, Pattern, Rect, Rule};
use serde::Serialize;

use crate::interrupt::was_interrupted;

/// The text with its control characters replaced, so that a file's name cannot drive the terminal.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

/// Tells the user something on standard error.
pub fn note(message: impl Display) {
    // If standard error is gone, there is nowhere to say so.
    let _ = writeln!(io::stderr(), "life: {}", printable(message));
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write_json(&mut out, value)?;
    Ok(out.flush()?)
}

/// Writes the value on one line.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// The JSON keys that all commands share.
#[derive(Serialize)]
pub struct Summary {
    generation: u64,
    population: u128,
    rule: String,
    grid: Option<JsonGrid>,
    bounding_box: Option<JsonRect>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
}

#[derive(Serialize)]
struct JsonGrid {
    /// Null along the length of a tube or a strip.
    cols: Option<usize>,
    rows: Option<usize>,
    edges: String,
    /// Golly's spelling, for the grids of which the other keys do not tell all.
    #[serde(skip_serializing_if = "Option::is_none")]
    suffix: Option<String>,
}

#[derive(Serialize)]
struct JsonRect {
    x: i64,
    y: i64,
    cols: u64,
    rows: u64,
}

impl Summary {
    pub fn of(it: &Automaton) -> Self {
        Self::new(it.generation(), it.population(), it.rule(), it.grid(), it.bounding_box())
    }

    pub fn of_pattern(it: &Pattern) -> Self {
        Self::new(it.generation(), it.population(), it.rule(), it.grid(), it.bounding_box())
    }

    fn new(
        generation: u64,
        population: u128,
        rule: Rule,
        grid: Grid,
        bounds: Option<Rect>,
    ) -> Self {
        let json = |edges, suffix| JsonGrid { cols: grid.cols(), rows: grid.rows(), edges, suffix };
        let grid = match grid {
            Grid::Bounded { edges, .. } => Some(json(edges.to_string(), None)),
            Grid::Surface(it) => Some(json(it.kind().into(), Some(grid.suffix().to_string()))),
            _ => None,
        };
        let bounding_box = bounds.map(|Rect { x, y, cols, rows }| JsonRect { x, y, cols, rows });
        let (rule, interrupted) = (rule.to_string(), was_interrupted());
        Self { generation, population, rule, grid, bounding_box, interrupted }
    }
}
