//! Which pieces of the pattern have acted on one another: a union-find.

use crate::analysis::memory::{List, Memory};
use crate::base::error::Error;

/// The number of a piece, standing for the group that it is in.
pub(super) type Group = u32;

pub(super) struct Groups {
    /// Each piece's parent and, at a root, how many cells the group had at the start.
    nodes: List<(Group, u32)>,
}

impl Groups {
    /// A group for each piece, given how many cells it has.
    pub fn new(populations: impl IntoIterator<Item = u32>, memory: &Memory) -> Result<Self, Error> {
        Ok(Self { nodes: memory.collect((0..).zip(populations))? })
    }

    pub fn try_clone(&self, memory: &Memory) -> Result<Self, Error> {
        Ok(Self { nodes: memory.collect(self.nodes.iter().copied())? })
    }

    pub fn root(&mut self, mut group: Group) -> Group {
        loop {
            let parent = self.nodes[group as usize].0;
            if parent == group {
                return group;
            }
            self.nodes[group as usize].0 = self.nodes[parent as usize].0;
            group = parent;
        }
    }

    /// How many cells the group had at the start. Every merger changes it.
    pub fn population(&mut self, group: Group) -> u32 {
        let root = self.root(group);
        self.nodes[root as usize].1
    }

    pub fn merge(&mut self, a: Group, b: Group) {
        let [a, b] = [a, b].map(|group| self.root(group) as usize);
        if a != b {
            let (small, large) = if self.nodes[a].1 < self.nodes[b].1 { (a, b) } else { (b, a) };
            self.nodes[small].0 = large as Group;
            self.nodes[large].1 += self.nodes[small].1;
        }
    }
}
