//! All that the screen shows of the automaton.

use std::sync::Arc;

use life::explore::{Graph, Outcome};
use life::{Automaton, Grid, ObjectKind, Rect, Rule, Window};

use crate::play::view::Point;

/// What a dot shows, which decides its colour. Where several share a character, the last in this list
/// gives the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DotKind {
    Dead,
    /// Dead, and in the selection.
    Shaded,
    Alive,
    StillLife,
    Oscillator,
    Spaceship,
    Chosen,
    /// Of a stamp or a stroke that is not yet on the board.
    Preview,
    CursorOnDead,
    CursorOnAlive,
}

impl From<ObjectKind> for DotKind {
    fn from(kind: ObjectKind) -> Self {
        match kind {
            ObjectKind::StillLife => Self::StillLife,
            ObjectKind::Oscillator => Self::Oscillator,
            ObjectKind::Spaceship => Self::Spaceship,
            _ => Self::Alive,
        }
    }
}

/// A census, as the panel lists it.
pub struct ObjectList {
    pub generation: u64,
    /// The commonest first, or why there is no census.
    pub rows: Result<Vec<ObjectListRow>, String>,
}

pub struct ObjectListRow {
    pub label: String,
    pub count: u64,
    pub kind: DotKind,
}

#[derive(Clone)]
pub struct FrameContent {
    pub generation: u64,
    pub population: u128,
    pub rule: Rule,
    pub grid: Grid,
    pub bounds: Option<Rect>,
    /// See [`life::explore::Explorer::document`].
    pub document: u64,
    /// It changes when the user has jumped to another generation, as by a rewind.
    pub jumps: u64,
    /// How the pattern ends, once that is known and has come about.
    pub outcome: Option<Arc<Outcome>>,
    pub graph: Option<Graph>,
    /// The latest census, which may be of an earlier state.
    pub object_list: Option<Arc<ObjectList>>,
    window: Window,
    pixels: Vec<DotKind>,
}

impl FrameContent {
    /// The figures, with no picture yet.
    pub fn of(automaton: &Automaton) -> Self {
        Self {
            generation: automaton.generation(),
            population: automaton.population(),
            rule: automaton.rule(),
            grid: automaton.grid(),
            bounds: automaton.bounding_box(),
            document: 0,
            jumps: 0,
            outcome: None,
            graph: None,
            object_list: None,
            window: Window { x: 0, y: 0, cols: 0, rows: 0, zoom: 0 },
            pixels: Vec::new(),
        }
    }

    pub(super) fn take_picture(&mut self, automaton: &Automaton, window: Window) {
        let mut pixels = vec![0; window.cols * window.rows];
        automaton.read_window(window, &mut pixels).expect("the buffer has the window's size");
        self.window = window;
        self.pixels = pixels
            .iter()
            .map(|&pixel| if pixel == 0 { DotKind::Dead } else { DotKind::Alive })
            .collect();
    }

    /// Whether the picture has no live cell.
    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(|&kind| kind == DotKind::Dead)
    }

    /// What the dot over a cell shows. A view that has moved on reads the old picture until the next comes.
    pub fn dot_kind(&self, cell: Point) -> DotKind {
        self.index(cell).map_or(DotKind::Dead, |index| self.pixels[index])
    }

    pub(super) fn highlight(&mut self, cell: Point, kind: DotKind) {
        if let Some(index) = self.index(cell) {
            self.pixels[index] = self.pixels[index].max(kind);
        }
    }

    fn index(&self, (x, y): Point) -> Option<usize> {
        let Window { x: left, y: top, cols, rows, zoom } = self.window;
        let pixel = |cell: i64, first: i64, pixels: usize| {
            let offset = usize::try_from((cell >> zoom).checked_sub(first >> zoom)?).ok()?;
            (offset < pixels).then_some(offset)
        };
        Some(pixel(y, top, rows)? * cols + pixel(x, left, cols)?)
    }
}
