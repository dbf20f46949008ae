//! The ways to start an automaton.

use life::{Alternative, Error, ErrorKind, Grid, Open, Opened, Pattern, Rect};
use wasm_bindgen::prelude::*;

use crate::automaton::Automaton;
use crate::values::{Bytes, Result, Thrown, array, object};

/// The library's [`Open`], which JavaScript fills in with one call for each group of options.
#[wasm_bindgen]
pub struct Opener(Open);

#[wasm_bindgen]
impl Opener {
    #[wasm_bindgen(constructor)]
    pub fn new(rule: Option<String>, edges: Option<String>, name: Option<String>) -> Result<Self> {
        let mut open = Open::default();
        rule.map(|text| open.set_rule(&text)).transpose()?;
        (open.edges, open.name) = (edges, name);
        Ok(Self(open))
    }

    #[wasm_bindgen(js_name = setSize)]
    pub fn set_size(&mut self, cols: usize, rows: usize) {
        self.0.size = Some((cols, rows));
    }

    #[wasm_bindgen(js_name = setLimits)]
    pub fn set_limits(&mut self, board: Option<usize>, plane: Option<usize>, undo: Option<usize>) {
        let Open { settings, read, .. } = &mut self.0;
        settings.board_limit = board.unwrap_or(settings.board_limit);
        settings.memory_limit = plane;
        settings.history_budget = undo.unwrap_or(settings.history_budget);
        read.memory_limit = settings.board_limit.max(plane.unwrap_or(read.memory_limit));
    }

    #[wasm_bindgen(js_name = setReading)]
    pub fn set_reading(&mut self, name: &str, value: &str) -> Result<()> {
        Ok(self.0.read.set(name, value)?)
    }

    pub fn empty(&self) -> Result<Automaton> {
        self.0.pattern(Pattern::default()).map(with_labels).map_err(explain)
    }

    pub fn named(&self, name: &str) -> Result<Automaton> {
        let unknown = || {
            let message = format!("no pattern is called \"{name:.60}\"");
            Thrown::new(ErrorKind::Argument, &message)
        };
        let pattern = Pattern::lookup(name)?.ok_or_else(unknown)?;
        self.0.pattern(pattern).map(with_labels).map_err(explain)
    }

    pub fn parse(&self, file: &Bytes) -> Result<Automaton> {
        self.0.bytes(&file.to_vec()?).map(with_labels).map_err(explain)
    }

    /// The first byte is the cell (0, 0).
    pub fn cells(&self, cells: &Bytes, cols: usize, rows: usize) -> Result<Automaton> {
        let automaton = self.0.cells(&cells.to_vec()?, cols, rows).map_err(explain)?;
        Ok(self.with_name(automaton))
    }

    /// Fills a board, or else `cols` × `rows` cells from (0, 0).
    pub fn random(
        &mut self,
        cols: usize,
        rows: usize,
        density: f64,
        seed: u64,
    ) -> Result<Automaton> {
        self.0.default_grid = Grid::of_kind("torus", cols, rows)?;
        let area = Rect { x: 0, y: 0, cols: cols as u64, rows: rows as u64 };
        let soup = self.0.random(&Pattern::default(), area, density, seed).map_err(explain)?;
        Ok(self.with_name(soup))
    }
}

impl Opener {
    /// For cells that came from no file, whose only label is the name in the options.
    fn with_name(&self, automaton: life::Automaton) -> Automaton {
        let mut labels = Pattern::default();
        labels.set_name(self.0.name.as_deref().unwrap_or_default());
        Automaton::new(automaton, about(&labels))
    }
}

fn with_labels(opened: Opened) -> Automaton {
    Automaton::new(opened.automaton, about(&opened.pattern))
}

fn about(pattern: &Pattern) -> JsValue {
    object! {
        name: pattern.name(),
        author: pattern.author(),
        comments: array(pattern.comments()),
        warnings: array(pattern.warning_details().iter().map(|it| it.worded(&option_advice))),
    }
}

/// Words an error for JavaScript's options.
fn explain(error: Error) -> Thrown {
    match error {
        Error::Unbounded => Error::Argument("edges other than plane need cols and rows").into(),
        error => Thrown::new(error.kind(), &error.worded(&option_advice)),
    }
}

/// How to ask for another reading of a file with an option of `parse`, such as `pass { sizeLine: true }`.
fn option_advice(alternative: &Alternative) -> Option<String> {
    let key = match alternative.option().split_once('-') {
        Some(("input", key)) => key.into(),
        Some((first, second)) => format!("{first}{}{}", second[..1].to_uppercase(), &second[1..]),
        None => alternative.option().into(),
    };
    Some(match alternative.value() {
        "yes" => format!("pass {{ {key}: true }}"),
        "no" => format!("pass {{ {key}: false }}"),
        value => format!("pass {{ {key}: {value:?} }}"),
    })
}
