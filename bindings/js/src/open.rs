//! The ways to start an automaton.

use life::{Board, Error, ErrorKind, Grid, Pattern, ReadOptions, Rect, Rule, Settings};
use wasm_bindgen::prelude::*;

use crate::automaton::Automaton;
use crate::values::{Bytes, Result, Thrown, array, object};

/// What a caller asks for in place of a pattern's own rule, grid and name, and within what limits.
#[wasm_bindgen]
#[derive(Default)]
pub struct Opener {
    rule: Option<String>,
    edges: Option<String>,
    size: Option<(usize, usize)>,
    name: Option<String>,
    settings: Settings,
    reading: ReadOptions,
}

#[wasm_bindgen]
impl Opener {
    #[wasm_bindgen(constructor)]
    pub fn new(rule: Option<String>, edges: Option<String>, name: Option<String>) -> Self {
        Self { rule, edges, name, ..Self::default() }
    }

    #[wasm_bindgen(js_name = setSize)]
    pub fn set_size(&mut self, cols: usize, rows: usize) {
        self.size = Some((cols, rows));
    }

    #[wasm_bindgen(js_name = setLimits)]
    pub fn set_limits(&mut self, board: Option<usize>, memory: Option<usize>, past: Option<usize>) {
        self.settings.board_limit = board.unwrap_or(life::Plane::DEFAULT_MEMORY_LIMIT);
        self.settings.memory_limit = memory;
        self.settings.history_budget = past.unwrap_or(self.settings.history_budget);
        self.reading.memory_limit = memory.unwrap_or(self.reading.memory_limit);
    }

    #[wasm_bindgen(js_name = setReading)]
    pub fn set_reading(&mut self, name: &str, value: &str) -> Result<()> {
        Ok(self.reading.set(name, value)?)
    }

    pub fn empty(&self) -> Result<Automaton> {
        self.open(Pattern::default())
    }

    pub fn named(&self, name: &str) -> Result<Automaton> {
        let unknown = || {
            let message = format!("no pattern is called \"{name:.60}\"");
            Thrown::new(ErrorKind::Argument, &message)
        };
        self.open(Pattern::lookup(name)?.ok_or_else(unknown)?)
    }

    pub fn parse(&self, file: &Bytes) -> Result<Automaton> {
        let pattern = Pattern::from_bytes_with(&file.to_vec()?, &self.reading)?;
        self.open(pattern)
    }

    /// The first byte is the cell (0, 0).
    pub fn cells(&self, cells: &Bytes, cols: usize, rows: usize) -> Result<Automaton> {
        let (rule, grid) = self.resolve(Rule::LIFE, Grid::of_kind("torus", cols, rows)?, None)?;
        let cells = cells.to_vec()?;
        if (grid.cols(), grid.rows()) == (Some(cols), Some(rows)) {
            let mut board = Board::on(grid)?.with_rule(rule);
            board.copy_from_bytes(&cells)?;
            return self.start(Pattern::from_board(&board)?);
        }
        let mut automaton = life::Automaton::new(grid, rule)?;
        let live = cells.iter().enumerate().filter(|&(_, &cell)| cell != 0);
        automaton.set_cells(live.map(|(i, _)| ((i % cols) as i64, (i / cols) as i64)), true)?;
        self.start(automaton.to_pattern()?)
    }

    /// Fills a board, or else `cols` × `rows` cells from (0, 0).
    pub fn random(&self, cols: usize, rows: usize, density: f64, seed: u64) -> Result<Automaton> {
        let torus = Grid::of_kind("torus", cols, rows)?;
        self.settings.admit(torus)?;
        let (rule, grid) = self.resolve(Rule::LIFE, torus, None)?;
        if grid.rect().is_some() {
            let soup = life::Automaton::random(grid, rule, density, seed)?;
            return self.start(soup.to_pattern()?);
        }
        let mut soup = life::Automaton::new(grid, rule)?;
        let rect = Rect { x: 0, y: 0, cols: cols as u64, rows: rows as u64 };
        soup.paste_random(rect, density, seed)?;
        self.start(soup.to_pattern()?)
    }
}

impl Opener {
    /// The rule and the grid, for cells that have these of their own, and perhaps a size.
    fn resolve(
        &self,
        rule: Rule,
        grid: Grid,
        size: Option<(usize, usize)>,
    ) -> Result<(Rule, Grid)> {
        let (rule, named) = self.rule.as_deref().map_or(Ok((rule, None)), Rule::parse_with_grid)?;
        let grid = match named.unwrap_or(grid).overridden(self.edges.as_deref(), self.size, size) {
            Err(Error::Unbounded) => {
                Err(Error::Argument("edges other than plane need cols and rows"))
            }
            grid => grid,
        }?;
        self.settings.admit(grid)?;
        Ok((rule, grid))
    }

    fn open(&self, mut pattern: Pattern) -> Result<Automaton> {
        let (rule, grid) = self.resolve(pattern.rule(), pattern.grid(), pattern.own_size())?;
        pattern.set_rule(rule);
        pattern.set_grid(grid)?;
        self.start(pattern)
    }

    fn start(&self, mut pattern: Pattern) -> Result<Automaton> {
        if let Some(name) = &self.name {
            pattern.set_name(name);
        }
        let automaton = self.settings.open(&pattern)?;
        let about = object! {
            name: pattern.name(),
            author: pattern.author(),
            comments: array(pattern.comments()),
            warnings: array(pattern.warnings()),
        };
        Ok(Automaton::new(automaton, about))
    }
}
