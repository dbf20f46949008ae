//! A union-find that records which pieces of the pattern have acted on one another.

use crate::base::error::Error;
use crate::base::fallible::counted::{CountedVec, MemoryAccount};

/// The number of a piece. It also stands for the group that the piece is in.
pub(super) type GroupId = u32;

pub(super) struct Groups {
    /// For each piece, its parent. For a root, also how many cells the group had at generation 0.
    nodes: CountedVec<(GroupId, u32)>,
}

impl Groups {
    /// A group for each piece, given how many cells it has.
    pub fn new(
        populations: impl IntoIterator<Item = u32>,
        memory: &MemoryAccount,
    ) -> Result<Self, Error> {
        Ok(Self { nodes: memory.collect((0..).zip(populations))? })
    }

    pub fn try_clone(&self, memory: &MemoryAccount) -> Result<Self, Error> {
        Ok(Self { nodes: memory.collect(self.nodes.iter().copied())? })
    }

    pub fn root(&mut self, mut group: GroupId) -> GroupId {
        loop {
            let parent = self.nodes[group as usize].0;
            if parent == group {
                return group;
            }
            self.nodes[group as usize].0 = self.nodes[parent as usize].0;
            group = parent;
        }
    }

    /// How many cells the group had at generation 0. This grows with every merger, so it also tells
    /// whether a group has changed.
    pub fn population(&mut self, group: GroupId) -> u32 {
        let root = self.root(group);
        self.nodes[root as usize].1
    }

    pub fn merge(&mut self, a: GroupId, b: GroupId) {
        let [a, b] = [a, b].map(|group| self.root(group) as usize);
        if a != b {
            let (small, large) = if self.nodes[a].1 < self.nodes[b].1 { (a, b) } else { (b, a) };
            self.nodes[small].0 = large as GroupId;
            self.nodes[large].1 += self.nodes[small].1;
        }
    }
}
