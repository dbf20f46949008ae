//! A slow and obvious automaton: a set of cells, stepped by the reference.

use std::collections::{BTreeSet, HashMap};

use life::{Automaton, Edges, Grid, Orientation, Rule, reference};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

pub type Cells = BTreeSet<(i64, i64)>;

/// A start, a period and a displacement.
pub type Cycle = (u64, u64, (i64, i64));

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

    fn wraps(&self) -> bool {
        match self.grid {
            Grid::Bounded { edges, .. } => edges == Edges::Torus,
            Grid::Surface(surface) => surface.kind() == "tube",
            _ => false,
        }
    }

    fn holds(&self, (x, y): (i64, i64)) -> bool {
        let within =
            |at: i64, len: Option<usize>| len.is_none_or(|len| (0..len as i64).contains(&at));
        within(x, self.grid.cols()) && within(y, self.grid.rows())
    }

    /// Whether the cells that are not listed are alive, as under B0 on a grid without end.
    fn background(&self, generation: u64) -> bool {
        let is_flooded = self.grid.rect().is_none() && self.rule.outcome(0);
        is_flooded && (self.rule.outcome(511) || generation % 2 == 1)
    }

    /// Steps the true states on a torus: each side that wraps as it is, and any other with a margin
    /// of background.
    pub fn next(&self) -> Self {
        let span = |len: Option<usize>, first: i64, last: i64| match len {
            Some(len) if self.wraps() => (0, len),
            Some(len) => (-1, len + 2),
            None => (first - 1, (last - first + 3) as usize),
        };
        let (first, last) = corners(&self.cells);
        let (left, cols) = span(self.grid.cols(), first.0, last.0);
        let (top, rows) = span(self.grid.rows(), first.1, last.1);
        let [before, after] = [0, 1].map(|later| self.background(self.generation + later));
        let (mut now, mut next) = (vec![u8::from(before); cols * rows], vec![0; cols * rows]);
        self.cells
            .iter()
            .for_each(|(x, y)| now[(y - top) as usize * cols + (x - left) as usize] ^= 1);
        reference::step(&now, &mut next, cols, rows, self.rule, Edges::Torus).unwrap();
        let place = |i: usize| (left + (i % cols) as i64, top + (i / cols) as i64);
        let listed = (0..next.len()).filter(|&i| (next[i] != 0) != after).map(place);
        let cells = listed.filter(|&cell| self.holds(cell)).collect();
        Self { cells, generation: self.generation + 1, ..*self }
    }

    /// The states after this one. Most small patterns soon repeat every two generations, and from
    /// then on they need no stepping.
    pub fn future(&self) -> impl Iterator<Item = Self> + use<> {
        let (mut before, mut now, mut is_resting) = (None::<Cells>, self.clone(), false);
        std::iter::repeat_with(move || {
            let next = match before.take() {
                Some(cells) if is_resting => Self { cells, generation: now.generation + 1, ..now },
                cells => {
                    let next = now.next();
                    is_resting = cells.as_ref() == Some(&next.cells);
                    next
                }
            };
            before = Some(std::mem::replace(&mut now, next).cells);
            now.clone()
        })
    }

    /// The start, period and displacement of the first repeat within `limit` generations.
    pub fn cycle(&self, limit: u64) -> Option<Cycle> {
        self.run_to_repeat(limit).0
    }

    /// The [`cycle`](Self::cycle), found by remembering every state, and the state at the first repeat
    /// or else at the limit.
    pub fn run_to_repeat(&self, limit: u64) -> (Option<Cycle>, Self) {
        let (mut seen, mut state) = (HashMap::new(), self.clone());
        loop {
            let (left, top) = corners(&state.cells).0;
            let (x, y) =
                (self.grid.cols().map_or(left, |_| 0), self.grid.rows().map_or(top, |_| 0));
            let shape: Vec<_> = state.cells.iter().map(|cell| (cell.0 - x, cell.1 - y)).collect();
            let key = (shape, state.background(state.generation));
            if let Some((start, x0, y0)) = seen.insert(key, (state.generation, x, y)) {
                return (Some((start, state.generation - start, (x - x0, y - y0))), state);
            } else if state.generation - self.generation == limit {
                return (None, state);
            }
            state = state.next();
        }
    }

    /// The state with these cells set, unless one of them is off the grid.
    pub fn with(&self, cells: &Cells, alive: bool) -> Option<Self> {
        cells.iter().all(|&cell| self.holds(cell)).then_some(())?;
        Some(Self { cells: if alive { &self.cells | cells } else { &self.cells - cells }, ..*self })
    }

    pub fn pasted(&self, cells: &Cells, (x, y): (i64, i64), turn: Orientation) -> Option<Self> {
        let turned = cells.iter().map(|&cell| as_pictured(turn, cell));
        let ((left, top), (right, bottom)) = corners(&turned.clone().collect());
        let moved = turned.map(|cell| (cell.0 - left + x, cell.1 - top + y));
        let around = |len: Option<usize>| len.filter(|_| self.wraps()).map(|len| len as i64);
        let (cols, rows) = (around(self.grid.cols()), around(self.grid.rows()));
        let fits = |extent: i64, len: Option<i64>| len.is_none_or(|len| extent < len);
        (fits(right - left, cols) && fits(bottom - top, rows)).then_some(())?;
        let wrap = |at: i64, len: Option<i64>| len.map_or(at, |len| at.rem_euclid(len));
        self.with(&moved.map(|(x, y)| (wrap(x, cols), wrap(y, rows))).collect(), true)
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

/// Tubes and strips that run either way.
pub fn tubes_and_strips(widths: impl Strategy<Value = usize>) -> impl Strategy<Value = Grid> {
    let edges = prop_oneof![Just(Edges::Torus), Just(Edges::Dead)];
    (widths, edges, any::<bool>()).prop_map(|(width, edges, is_vertical)| {
        let make =
            if is_vertical { Grid::unbounded_vertically } else { Grid::unbounded_horizontally };
        make(width, edges).unwrap()
    })
}

/// [`rules`], and tables with no symmetry.
pub fn all_rules() -> impl Strategy<Value = Rule> {
    let tables = any::<[u64; 8]>().prop_map(|bits| {
        Rule::from_outcomes(&std::array::from_fn(|i| bits[i / 64] >> (i % 64) & 1 == 1))
    });
    prop_oneof![2 => rules(), 1 => tables]
}

/// Life half of the time. The rest includes B0.
pub fn rules() -> impl Strategy<Value = Rule> {
    let any = (0..512u16, 0..512u16).prop_map(|(b, s)| Rule::from_masks(b, s).unwrap());
    prop_oneof![Just(Rule::LIFE), any]
}

/// Rules under which small patterns on the plane mostly stay small.
pub fn tame_rules() -> impl Strategy<Value = Rule> {
    const FLASHING_DAY_AND_NIGHT: &str = "B01245/S0125";
    let plain = ["Life", "Life", "HighLife", "Day & Night", "2x2", "Morley"];
    prop::sample::select([&plain[..], &["antilife", "B017/S1", FLASHING_DAY_AND_NIGHT]].concat())
        .prop_map(|name| name.parse().unwrap())
}
