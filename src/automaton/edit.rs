//! Edits, in a form that the history can repeat and, for most kinds, reverse.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::engine::Engine;
use super::patch::Patch;
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::{Point, Rect, Run};
use crate::model::grid::topology::Topology;
use crate::model::rule::Rule;
use crate::pattern::raster::Raster;
use crate::pattern::transform::Placement;

/// A paste of at most this many cells is logged as a list of them, even where a copy of the result
/// would be smaller. Otherwise stamping gliders on a small board would fill the history with
/// checkpoints.
const SMALL_PASTE: usize = 1024;

/// What an edit did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditKind {
    /// It set or toggled one cell, or many, or wrote a window.
    SetCells,
    /// It pasted a pattern.
    Paste,
    /// It killed every cell.
    Clear,
    /// It refilled the board.
    Randomize,
    /// It changed the rule.
    SetRule,
}

pub(super) enum Edit {
    Cell {
        at: Point,
        alive: bool,
        was_alive: bool,
    },
    /// Only the cells that changed are listed, so setting them the other way reverses it.
    Cells {
        changed: Vec<Point>,
        alive: bool,
        kind: EditKind,
    },
    /// A rectangle was written, dead cells and all.
    Window(Box<Patch>),
    /// A paste whose cells would take more room than a copy of the result. They are not logged, so
    /// only a checkpoint can bring it back.
    LargePaste,
    Clear,
    Randomize {
        density: f64,
        seed: u64,
    },
    /// Boxed, so that the size of a rule is not the size of every entry in the log.
    Rule(Box<Rule>),
}

impl Edit {
    /// The edit that sets `cells`, from the state that `engine` is in now.
    pub fn cells(
        engine: &dyn Engine,
        cells: impl IntoIterator<Item = Point>,
        alive: bool,
        kind: EditKind,
    ) -> Result<Self, Error> {
        let topology = Topology::of(engine.grid());
        let mut changed = Vec::new();
        for (x, y) in cells {
            // A cell off the grid stays in the list, for the engine to refuse.
            if engine.get((x, y)) != alive || topology.resolve((x, y)) != Some((x, y)) {
                fallible::push(&mut changed, (x, y))?;
            }
        }
        Ok(Self::Cells { changed, alive, kind })
    }

    /// The edit that gives `rect` the cells of `wanted`, from the state that `engine` is in now.
    pub fn window(engine: &dyn Engine, wanted: &Raster, rect: Rect) -> Result<Self, Error> {
        let extent = engine.grid().extent();
        if wanted.bounding_box().is_some_and(|bounds| !extent.covers(bounds))
            && let Some((x, y)) =
                wanted.runs().flat_map(Run::cells).find(|&(x, y)| !extent.contains(x, y))
        {
            return Err(Error::OutOfBounds { x, y });
        }
        let rect = rect.intersection(extent).unwrap_or(Rect { cols: 0, rows: 0, ..rect });
        Ok(Self::Window(Box::new(Patch::between(engine, wanted, rect)?)))
    }

    /// Pastes the whole pattern or none of it, and returns the edit that it made.
    pub fn paste(engine: &mut dyn Engine, placement: Option<Placement<'_>>) -> Result<Self, Error> {
        let max_listed = SMALL_PASTE.max(engine.state_bytes(0, 0) / size_of::<Point>());
        match placement {
            Some(placement) if placement.pattern.population() > max_listed as u128 => {
                engine.paste(&placement).map(|()| Self::LargePaste)
            }
            _ => {
                let cells = placement.iter().flat_map(Placement::cells);
                let edit = Self::cells(engine, cells, true, EditKind::Paste)?;
                edit.apply(engine).map(|()| edit)
            }
        }
    }

    /// Makes the whole edit, or none of it.
    pub fn apply(&self, engine: &mut dyn Engine) -> Result<(), Error> {
        match self {
            Self::Cell { at, alive, .. } => engine.set_cells(&[*at], *alive),
            Self::Cells { changed, alive, .. } => engine.set_cells(changed, *alive),
            Self::Window(patch) => engine.flip(patch),
            Self::LargePaste => Err(Error::NotInHistory { generation: engine.generation() }),
            Self::Clear => {
                engine.clear();
                Ok(())
            }
            Self::Randomize { density, seed } => engine.randomize(*density, *seed),
            Self::Rule(rule) => engine.set_rule(**rule),
        }
    }

    /// Takes the edit back from the state that it led to. Returns `false`, with nothing changed, if
    /// the edit does not know what it replaced or the engine lacks the memory.
    pub fn reverse(&self, engine: &mut dyn Engine) -> bool {
        match self {
            Self::Cell { at, was_alive, .. } => engine.set_cells(&[*at], *was_alive).is_ok(),
            Self::Cells { changed, alive, .. } => engine.set_cells(changed, !alive).is_ok(),
            Self::Window(patch) => engine.flip(patch).is_ok(),
            Self::LargePaste | Self::Clear | Self::Randomize { .. } | Self::Rule(_) => false,
        }
    }

    pub fn kind(&self) -> EditKind {
        match self {
            Self::Cell { .. } | Self::Window(_) => EditKind::SetCells,
            Self::Cells { kind, .. } => *kind,
            Self::LargePaste => EditKind::Paste,
            Self::Clear => EditKind::Clear,
            Self::Randomize { .. } => EditKind::Randomize,
            Self::Rule(_) => EditKind::SetRule,
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Cells { changed, .. } => changed.capacity() * size_of::<Point>(),
            Self::Window(patch) => patch.memory(),
            Self::Rule(_) => size_of::<Rule>(),
            Self::Cell { .. } | Self::LargePaste | Self::Clear | Self::Randomize { .. } => 0,
        }
    }

    /// Whether [`Edit::apply`] can make it again.
    pub fn is_repeatable(&self) -> bool {
        !matches!(self, Self::LargePaste)
    }

    /// Whether it replaces every cell. Repeating it then takes at least as long as restoring a
    /// checkpoint.
    pub fn rewrites_all(&self) -> bool {
        matches!(self, Self::Clear | Self::Randomize { .. })
    }
}
