//! Importing and exporting the tree as a list of nodes with leaves of 8 × 8 cells, which is the
//! form that a macrocell file has.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Plane;
use super::leaf::{self, Leaf};
use super::store::{EMPTY, IS_LEAF, Id, NodeStore, QuadTree};
use super::table::NoRoom;
use crate::base::abandon::NEVER;
use crate::base::error::Error;
use crate::base::fallible::{insert, make_room, push, with_capacity};

const LISTED_LEAF_LEVEL: u32 = 3;
/// Coordinates in trees up to this level fit `i128` with room to spare.
const MAX_LEVEL: u32 = 120;

/// A node in a list that holds a quadtree, children first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum QuadNode {
    /// Cell (x, y) is bit 8y + x.
    Leaf(u64),
    /// The children nw, ne, sw and se are earlier nodes, counted from 1, or 0 for empty.
    Branch { level: u8, children: [u32; 4] },
}

impl QuadNode {
    pub fn level(&self) -> u32 {
        match *self {
            Self::Leaf(_) => LISTED_LEAF_LEVEL,
            Self::Branch { level, .. } => level.into(),
        }
    }
}

impl Plane {
    /// The plane with the last of `nodes` as its root, centred `dy` rows below the origin. Each
    /// branch must name only earlier nodes of the level below it.
    ///
    /// `memory_limit` applies only while the tree is built. The result has the default limit.
    pub(crate) fn from_nodes(
        nodes: &[QuadNode],
        dy: i64,
        memory_limit: usize,
    ) -> Result<Self, Error> {
        let mut plane = Self::new();
        let Some(root) = nodes.last() else { return Ok(plane) };
        if root.level() > MAX_LEVEL {
            return Err(Error::CoordinateOverflow);
        }
        let store = &mut plane.store;
        store.set_limit(memory_limit);
        let tree =
            import(store, nodes, root.level()).and_then(|tree| store.translate(tree, 0, dy.into()));
        plane.tree = store.check_range(tree.map_err(|no_room| store.error(no_room))?)?;
        plane.collect(&[], 0);
        plane.set_memory_limit(Self::DEFAULT_MEMORY_LIMIT);
        Ok(plane)
    }

    /// The inverse of [`Plane::from_nodes`]. An empty plane has no nodes.
    pub(crate) fn to_nodes(&self, dy: i64) -> Result<Vec<QuadNode>, Error> {
        let Self { mut store, tree, .. } = self.cells_only(NEVER)?;
        let tree =
            store.translate(tree, 0, -i128::from(dy)).map_err(|no_room| store.error(no_room))?;
        let mut export = Exporter::default();
        export.node(&store, tree.id, tree.level)?;
        Ok(export.nodes)
    }
}

fn import(store: &mut NodeStore, nodes: &[QuadNode], level: u32) -> Result<QuadTree, NoRoom> {
    if level <= leaf::LEVEL + 1 {
        // The root is below a tree's lowest level, so it is painted in the middle of four leaves.
        let mut leaves = [Leaf::EMPTY; 4];
        let corner = leaf::SIDE - (1 << level) / 2;
        paint(nodes, nodes.len() as u32, corner, corner, &mut leaves);
        let [a, b, c, d] = leaves.map(|leaf| store.add_leaf(&leaf));
        let id = store.join([a?, b?, c?, d?])?;
        return store.expand(QuadTree { id, level: leaf::LEVEL + 1 });
    }
    let mut ids = with_capacity(nodes.len() + 1).map_err(|_| NoRoom::System)?;
    ids.push(EMPTY);
    for (number, node) in (1..).zip(nodes) {
        ids.push(match *node {
            QuadNode::Branch { children, .. } if node.level() > leaf::LEVEL => {
                store.join(children.map(|child| ids[child as usize]))?
            }
            QuadNode::Branch { .. } if node.level() == leaf::LEVEL => {
                let mut leaf = [Leaf::EMPTY];
                paint(nodes, number, 0, 0, &mut leaf);
                store.add_leaf(&leaf[0])?
            }
            _ => EMPTY,
        });
    }
    Ok(QuadTree { id: ids[nodes.len()], level })
}

/// Paints a node at (`x`, `y`) on a square of one or four leaves.
fn paint(nodes: &[QuadNode], number: u32, x: usize, y: usize, leaves: &mut [Leaf]) {
    match number.checked_sub(1).map(|index| nodes[index as usize]) {
        None => {}
        Some(QuadNode::Leaf(bits)) => {
            // Half a row at a time, because a centred 8 × 8 root lies across four leaves.
            for nibble in 0..16 {
                let (x, y) = (x + nibble % 2 * 4, y + nibble / 2);
                let row = leaves[y / leaf::SIDE * 2 + x / leaf::SIDE].row_mut(y % leaf::SIDE);
                *row |= ((bits >> (4 * nibble)) as u32 & 15) << (x % leaf::SIDE);
            }
        }
        Some(QuadNode::Branch { level, children }) => {
            let half = 1 << (level - 1);
            for (i, child) in children.into_iter().enumerate() {
                paint(nodes, child, x + i % 2 * half, y + i / 2 * half, leaves);
            }
        }
    }
}

/// Builds the list, in which each distinct node appears once. The maps give a node's number in it.
#[derive(Default)]
struct Exporter {
    nodes: Vec<QuadNode>,
    by_content: HashMap<QuadNode, u32>,
    by_id: HashMap<Id, u32>,
}

impl Exporter {
    fn node(&mut self, store: &NodeStore, id: Id, level: u32) -> Result<u32, Error> {
        if let Some(&number) = self.by_id.get(&id).or((id == EMPTY).then_some(&0)) {
            return Ok(number);
        }
        let number = if id & IS_LEAF == 0 {
            let [a, b, c, d] = store.children(id).map(|child| self.node(store, child, level - 1));
            self.add(QuadNode::Branch { level: level as u8, children: [a?, b?, c?, d?] })?
        } else {
            self.part_of_leaf(store.leaf(id), level, 0, 0)?
        };
        insert(&mut self.by_id, id, number)?;
        Ok(number)
    }

    fn part_of_leaf(&mut self, leaf: &Leaf, level: u32, x: usize, y: usize) -> Result<u32, Error> {
        if level == LISTED_LEAF_LEVEL {
            let rows = core::array::from_fn(|row| (leaf.row(y + row) >> x) as u8);
            return self.add(QuadNode::Leaf(u64::from_le_bytes(rows)));
        }
        let half = 1 << (level - 1);
        let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
        let [a, b, c, d] = corners.map(|(x, y)| self.part_of_leaf(leaf, level - 1, x, y));
        self.add(QuadNode::Branch { level: level as u8, children: [a?, b?, c?, d?] })
    }

    #[inline(never)]
    fn add(&mut self, node: QuadNode) -> Result<u32, Error> {
        if matches!(node, QuadNode::Leaf(0) | QuadNode::Branch { children: [0, 0, 0, 0], .. }) {
            return Ok(0);
        }
        make_room(&mut self.by_content)?;
        let next = self.nodes.len() as u32 + 1;
        let number = *self.by_content.entry(node).or_insert(next);
        if number == next {
            push(&mut self.nodes, node)?;
        }
        Ok(number)
    }
}
