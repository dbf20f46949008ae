//! One entry of a census.

use alloc::{string::String, vec::Vec};
use core::{fmt, hash::Hash};

use crate::analysis::motion::Motion;
use crate::base::error::Error;
use crate::base::fallible::counted::MemoryAccount;
use crate::base::geometry::Rect;

/// What an [`Object`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ObjectKind {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats somewhere else.
    Spaceship,
    /// It was not seen to repeat, or is about to be disturbed.
    Unsettled,
}

impl fmt::Display for ObjectKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Unsettled => "unsettled",
        })
    }
}

/// What all objects of one shape have in common. The default stands for an unsettled object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Identity {
    pub period: Option<u64>,
    pub displacement: (i64, i64),
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
}

impl Identity {
    pub fn try_clone(&self, memory: &MemoryAccount) -> Result<Self, Error> {
        let apgcode = self.apgcode.as_deref().map(|code| memory.concat(&[code])).transpose()?;
        Ok(Self { apgcode, ..*self })
    }
}

/// Live cells that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub(super) identity: Identity,
    pub(super) bounding_box: Rect,
    pub(super) cells: Vec<(i64, i64)>,
}

impl Object {
    /// What it does.
    pub fn kind(&self) -> ObjectKind {
        match (self.period(), self.displacement()) {
            (None, _) => ObjectKind::Unsettled,
            (Some(1), (0, 0)) => ObjectKind::StillLife,
            (_, (0, 0)) => ObjectKind::Oscillator,
            _ => ObjectKind::Spaceship,
        }
    }

    /// The fewest generations after which it repeats, or `None` if it is unsettled.
    pub fn period(&self) -> Option<u64> {
        self.identity.period
    }

    /// How far right and down it moves in one period: (0, 0) for all but spaceships.
    pub fn displacement(&self) -> (i64, i64) {
        self.identity.displacement
    }

    /// A spaceship's speed in lowest terms, such as `c/4 diagonal`, `2c/5 orthogonal` or
    /// `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        self.motion()?.speed()
    }

    pub(in crate::analysis) fn motion(&self) -> Option<Motion> {
        Some(Motion { period: self.period()?, displacement: self.displacement() })
    }

    /// The smallest rectangle around its cells. For an object across a seam, the rectangle starts
    /// on the grid and runs over the right or bottom edge. On a sphere it may run over any.
    pub fn bounding_box(&self) -> Rect {
        self.bounding_box
    }

    /// How many cells it has now.
    pub fn population(&self) -> u64 {
        self.cells.len() as u64
    }

    /// Its cells as (x, y), row by row.
    pub fn cells(&self) -> &[(i64, i64)] {
        &self.cells
    }

    /// The code that names it in every phase and orientation, such as `xq4_153`.
    ///
    /// A code describes an object on the plane. So there is none for what is unsettled, what
    /// depends on a board's edges, and what is too large to encode.
    pub fn apgcode(&self) -> Option<&str> {
        self.identity.apgcode.as_deref()
    }

    /// Its name, if it is a well-known object of Life and goes through the same phases under its
    /// own rule.
    pub fn name(&self) -> Option<&'static str> {
        self.identity.name
    }

    /// A key that is equal for just those objects that [`Census::tally`](super::Census::tally)
    /// counts together.
    pub fn tally_key(&self) -> impl Copy + Ord + Hash + fmt::Debug + Send + Sync {
        (self.apgcode(), self.period())
    }
}
