//! A slow and obvious automaton: a set of cells, stepped by the reference.

use std::collections::{BTreeSet, HashMap};

use life::{Automaton, Edges, Grid, Orientation, Rule, reference};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

pub type Cells = BTreeSet<(i64, i64)>;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub grid: Grid,
    pub rule: Rule,
    pub generation: u64,
    pub cells: Cells,
}

impl State {
    pub fn of(automaton: &Automaton) -> Self {
        let (grid, rule, generation) = (automaton.grid(), automaton.rule(), automaton.generation());
        Self { grid, rule, generation, cells: automaton.live_cells().collect() }
    }

    pub fn next(&self) -> Self {
        let ((left, top), cols, rows, edges) = match self.grid {
            Grid::Bounded { cols, rows, edges } => ((0, 0), cols, rows, edges),
            _ => {
                let ((left, top), (right, bottom)) = corners(&self.cells);
                let (cols, rows) = ((right - left + 3) as usize, (bottom - top + 3) as usize);
                ((left - 1, top - 1), cols, rows, Edges::Dead)
            }
        };
        let place = |i: usize| (left + (i % cols) as i64, top + (i / cols) as i64);
        let (mut now, mut next) = (vec![0; cols * rows], vec![0; cols * rows]);
        self.cells
            .iter()
            .for_each(|(x, y)| now[(y - top) as usize * cols + (x - left) as usize] = 1);
        reference::step(&now, &mut next, cols, rows, self.rule, edges).unwrap();
        let cells = (0..next.len()).filter(|&i| next[i] != 0).map(place).collect();
        Self { cells, generation: self.generation + 1, ..*self }
    }

    /// The start, period and displacement of the first repeat, by remembering every state.
    pub fn cycle(&self, limit: u64) -> Option<(u64, u64, (i64, i64))> {
        let (mut seen, mut state) = (HashMap::new(), self.clone());
        for _ in 0..=limit {
            let (x, y) = if self.grid == Grid::Plane { corners(&state.cells).0 } else { (0, 0) };
            let shape: Cells = state.cells.iter().map(|cell| (cell.0 - x, cell.1 - y)).collect();
            if let Some((start, x0, y0)) = seen.insert(shape, (state.generation, x, y)) {
                return Some((start, state.generation - start, (x - x0, y - y0)));
            }
            state = state.next();
        }
        None
    }

    /// The state with these cells set, unless one of them is off the board.
    pub fn with(&self, cells: &Cells, alive: bool) -> Option<Self> {
        if let Grid::Bounded { cols, rows, .. } = self.grid {
            let (cols, rows) = (0..cols as i64, 0..rows as i64);
            cells.iter().all(|(x, y)| cols.contains(x) && rows.contains(y)).then_some(())?;
        }
        Some(Self { cells: if alive { &self.cells | cells } else { &self.cells - cells }, ..*self })
    }

    pub fn pasted(&self, cells: &Cells, (x, y): (i64, i64), turn: Orientation) -> Option<Self> {
        let turned = cells.iter().map(|&cell| as_pictured(turn, cell));
        let ((left, top), (right, bottom)) = corners(&turned.clone().collect());
        let moved = turned.map(|cell| (cell.0 - left + x, cell.1 - top + y));
        let Grid::Bounded { cols, rows, edges: Edges::Torus } = self.grid else {
            return self.with(&moved.collect(), true);
        };
        let (cols, rows) = (cols as i64, rows as i64);
        (right - left < cols && bottom - top < rows).then_some(())?;
        self.with(&moved.map(|(x, y)| (x.rem_euclid(cols), y.rem_euclid(rows))).collect(), true)
    }
}

/// Where a cell goes, read from a picture of what each orientation does to four letters:
///
/// ```text
/// ab
/// cd
/// ```
fn as_pictured(turn: Orientation, (x, y): (i64, i64)) -> (i64, i64) {
    let picture = match turn {
        Orientation::Identity => ["ab", "cd"],
        Orientation::Rotate90 => ["ca", "db"],
        Orientation::Rotate180 => ["dc", "ba"],
        Orientation::Rotate270 => ["bd", "ac"],
        Orientation::MirrorX => ["ba", "dc"],
        Orientation::MirrorY => ["cd", "ab"],
        Orientation::Transpose => ["ac", "bd"],
        Orientation::AntiTranspose => ["db", "ca"],
    };
    let [a, b, c] = ['a', 'b', 'c'].map(|letter| {
        let index = picture.concat().find(letter).unwrap() as i64;
        (index % 2, index / 2)
    });
    // From a to b was one cell to the right, and from a to c one cell down.
    (x * (b.0 - a.0) + y * (c.0 - a.0), x * (b.1 - a.1) + y * (c.1 - a.1))
}

/// The top left and bottom right of the cells, or the origin if there are none.
fn corners(cells: &Cells) -> ((i64, i64), (i64, i64)) {
    let fold = |pick: fn(i64, i64) -> i64| {
        cells.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or((0, 0))
    };
    (fold(i64::min), fold(i64::max))
}

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1103), failure_persistence: None, ..Config::default() }
}

pub fn boards(side: usize) -> impl Strategy<Value = Grid> {
    let edges = prop_oneof![Just(Edges::Torus), Just(Edges::Dead)];
    (1..=side, 1..=side, edges).prop_map(|(cols, rows, edges)| Grid::Bounded { cols, rows, edges })
}

/// Life half of the time. The rest includes B0.
pub fn rules() -> impl Strategy<Value = Rule> {
    let any = (0..512u16, 0..512u16).prop_map(|(b, s)| Rule::from_masks(b, s).unwrap());
    prop_oneof![Just(Rule::LIFE), any]
}

/// Rules under which small patterns on the plane mostly stay small.
pub fn tame_rules() -> impl Strategy<Value = Rule> {
    prop::sample::select(&["Life", "Life", "HighLife", "Day & Night", "2x2", "Morley"][..])
        .prop_map(|name| name.parse().unwrap())
}
