//! The rule, on a vector of byte-sized cells.

use crate::Rule;
use crate::simd::{ByteSet, Vector};

pub(super) const ONE: ByteSet = ByteSet::new(1 << 1);
pub(super) const THREE: ByteSet = ByteSet::new(1 << 3);

pub(super) trait Transition {
    /// From cells of 0 or 1 and their neighbour counts to the next cells, 0 or 255.
    fn next<V: Vector>(&self, alive: V, neighbours: V) -> V;
}

pub(super) struct Conway;

impl Transition for Conway {
    /// A live cell turns a count of 2 into 3, and nothing else into 3.
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, neighbours: V) -> V {
        neighbours.or(alive).is_in(&THREE)
    }
}

pub(super) struct AnyRule {
    birth: ByteSet,
    survival: ByteSet,
}

impl AnyRule {
    #[inline]
    pub fn new(rule: Rule) -> Self {
        let (birth, survival) = rule.masks();
        Self { birth: ByteSet::new(birth), survival: ByteSet::new(survival) }
    }
}

impl Transition for AnyRule {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, neighbours: V) -> V {
        alive.is_in(&ONE).select(neighbours.is_in(&self.survival), neighbours.is_in(&self.birth))
    }
}
