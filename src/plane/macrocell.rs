//! Between our tree and a macrocell file's, which has 8 × 8 leaves and lies one row lower.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Plane;
use super::leaf::{self, Leaf};
use super::store::{EMPTY, IS_LEAF, Id, Store, Tree};
use super::table::Full;
use crate::error::Error;

const FILE_LEAF_LEVEL: u32 = 3;
/// Coordinates in trees up to this level fit `i128` with room to spare.
const HIGHEST_LEVEL: u32 = 120;

/// Moving a tree by a row about doubles a real pattern's nodes, but can multiply a contrived one's
/// without bound. So reading has a memory limit of its own, which follows the file's size.
const BYTES_PER_NODE: usize = 1 << 10;
const MIN_BYTES: usize = 256 << 20;
const MAX_BYTES: usize = 640 << 20;

/// A line of a macrocell file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MacroNode {
    /// Cell (x, y) is bit 8y + x.
    Leaf(u64),
    /// The children nw, ne, sw and se are earlier nodes, counted from 1, or 0 for empty.
    Branch { level: u8, children: [u32; 4] },
}

impl MacroNode {
    fn level(&self) -> u32 {
        match *self {
            Self::Leaf(_) => FILE_LEAF_LEVEL,
            Self::Branch { level, .. } => level.into(),
        }
    }
}

impl Plane {
    /// The plane with `nodes`' last as its root. Each branch must name only earlier nodes of the
    /// level below it.
    pub(crate) fn from_macrocell(nodes: &[MacroNode]) -> Result<Self, Error> {
        let mut plane = Self::new();
        let Some(root) = nodes.last() else { return Ok(plane) };
        if root.level() > HIGHEST_LEVEL {
            return Err(Error::CoordinateOverflow);
        }
        let store = &mut plane.store;
        store.set_limit(nodes.len().saturating_mul(BYTES_PER_NODE).clamp(MIN_BYTES, MAX_BYTES));
        let tree = import(store, nodes, root.level()).and_then(|tree| store.translate(tree, 0, 1));
        plane.tree = store.in_range(tree.map_err(|full| store.error(full))?)?;
        plane.collect(&[], 0);
        plane.set_memory_limit(Self::DEFAULT_MEMORY_LIMIT);
        Ok(plane)
    }

    /// The nodes of a macrocell file, the root last. An empty plane has none.
    pub(crate) fn to_macrocell(&self) -> Result<Vec<MacroNode>, Error> {
        let Self { mut store, tree, .. } = self.cells_only()?;
        let tree = store.translate(tree, 0, -1).map_err(|full| store.error(full))?;
        let mut export = Export::default();
        export.node(&store, tree.id, tree.level)?;
        Ok(export.nodes)
    }
}

fn import(store: &mut Store, nodes: &[MacroNode], level: u32) -> Result<Tree, Full> {
    if level <= leaf::LEVEL + 1 {
        // The root is lower than a tree may be, so its middle is painted on four leaves.
        let mut leaves = [Leaf::EMPTY; 4];
        let corner = leaf::SIDE - (1 << level) / 2;
        paint(nodes, nodes.len() as u32, corner, corner, &mut leaves);
        let [a, b, c, d] = leaves.map(|leaf| store.add_leaf(&leaf));
        let id = store.join([a?, b?, c?, d?])?;
        return store.expand(Tree { id, level: leaf::LEVEL + 1 });
    }
    let mut ids = Vec::new();
    ids.try_reserve_exact(nodes.len() + 1).map_err(|_| Full::System)?;
    ids.push(EMPTY);
    for (number, node) in (1..).zip(nodes) {
        ids.push(match *node {
            MacroNode::Branch { children, .. } if node.level() > leaf::LEVEL => {
                store.join(children.map(|child| ids[child as usize]))?
            }
            MacroNode::Branch { .. } if node.level() == leaf::LEVEL => {
                let mut leaf = [Leaf::EMPTY];
                paint(nodes, number, 0, 0, &mut leaf);
                store.add_leaf(&leaf[0])?
            }
            _ => EMPTY,
        });
    }
    Ok(Tree { id: ids[nodes.len()], level })
}

/// Paints a node at (`x`, `y`) on a square of one or four leaves.
fn paint(nodes: &[MacroNode], number: u32, x: usize, y: usize, leaves: &mut [Leaf]) {
    match number.checked_sub(1).map(|index| nodes[index as usize]) {
        None => {}
        Some(MacroNode::Leaf(bits)) => {
            // Half a row at a time: a root that is a leaf straddles all four of ours.
            for nibble in 0..16 {
                let (x, y) = (x + nibble % 2 * 4, y + nibble / 2);
                let row = leaves[y / leaf::SIDE * 2 + x / leaf::SIDE].row_mut(y % leaf::SIDE);
                *row |= ((bits >> (4 * nibble)) as u32 & 15) << (x % leaf::SIDE);
            }
        }
        Some(MacroNode::Branch { level, children }) => {
            let half = 1 << (level - 1);
            for (i, child) in children.into_iter().enumerate() {
                paint(nodes, child, x + i % 2 * half, y + i / 2 * half, leaves);
            }
        }
    }
}

#[derive(Default)]
struct Export {
    nodes: Vec<MacroNode>,
    by_content: HashMap<MacroNode, u32>,
    by_id: HashMap<Id, u32>,
}

impl Export {
    fn node(&mut self, store: &Store, id: Id, level: u32) -> Result<u32, Error> {
        if let Some(&number) = self.by_id.get(&id).or((id == EMPTY).then_some(&0)) {
            return Ok(number);
        }
        let number = if id & IS_LEAF == 0 {
            let [a, b, c, d] = store.children(id).map(|child| self.node(store, child, level - 1));
            self.add(MacroNode::Branch { level: level as u8, children: [a?, b?, c?, d?] })?
        } else {
            self.part_of_leaf(store.leaf(id), level, 0, 0)?
        };
        self.by_id.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        self.by_id.insert(id, number);
        Ok(number)
    }

    fn part_of_leaf(&mut self, leaf: &Leaf, level: u32, x: usize, y: usize) -> Result<u32, Error> {
        if level == FILE_LEAF_LEVEL {
            let rows = core::array::from_fn(|row| (leaf.row(y + row) >> x) as u8);
            return self.add(MacroNode::Leaf(u64::from_le_bytes(rows)));
        }
        let half = 1 << (level - 1);
        let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
        let [a, b, c, d] = corners.map(|(x, y)| self.part_of_leaf(leaf, level - 1, x, y));
        self.add(MacroNode::Branch { level: level as u8, children: [a?, b?, c?, d?] })
    }

    fn add(&mut self, node: MacroNode) -> Result<u32, Error> {
        if matches!(node, MacroNode::Leaf(0) | MacroNode::Branch { children: [0, 0, 0, 0], .. }) {
            return Ok(0);
        }
        self.nodes.try_reserve(1)?;
        self.by_content.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        Ok(*self.by_content.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32
        }))
    }
}
