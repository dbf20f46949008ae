//! Dropping the cells outside a rectangle, from each form that cells come in.

use alloc::{boxed::Box, vec::Vec};

use hashbrown::HashMap;

use super::cells::Cells;
use super::run_list::Builder;
use crate::base::error::Error;
use crate::base::fallible::{insert, push};
use crate::base::geometry::{Rect, Run};
use crate::engine::plane::{Plane, QuadNode};

/// The left, top, right and bottom of a rectangle, counted from a node's top left. The last two lie
/// just outside.
type Clip = [i128; 4];

impl Cells {
    pub fn cropped(&self, rect: Rect) -> Result<Self, Error> {
        if let Self::Tree(plane) = self {
            return crop_tree(plane, rect);
        }
        let mut builder = Builder::default();
        self.try_for_each_run(|run| {
            if let Some(part) =
                rect.intersection(Rect { x: run.x, y: run.y, cols: run.len, rows: 1 })
            {
                builder.push(Run { x: part.x, y: part.y, len: part.cols })?;
            }
            Ok(())
        })?;
        builder.finish().map(Self::List)
    }
}

/// Only the nodes that the rectangle's edges cross are made anew, each distinct one once.
fn crop_tree(plane: &Plane, rect: Rect) -> Result<Cells, Error> {
    let mut tree = Tree { nodes: plane.to_nodes(0)?, done: HashMap::new() };
    let root = tree.nodes.len() as u32;
    let Some(half) = tree.nodes.last().map(|&node| 1i128 << (node.level() - 1)) else {
        return Ok(Cells::default());
    };
    let (left, top) = (i128::from(rect.x) + half, i128::from(rect.y) + half);
    let root =
        tree.clip(root, [left, top, left + i128::from(rect.cols), top + i128::from(rect.rows)])?;
    // Children come before their parents, so the root is the last of those that matter.
    let plane = Plane::from_nodes(&tree.nodes[..root as usize], 0, Plane::DEFAULT_MEMORY_LIMIT)?;
    Ok(Cells::Tree(Box::new(plane)))
}

struct Tree {
    nodes: Vec<QuadNode>,
    done: HashMap<(u32, Clip), u32>,
}

impl Tree {
    /// The number of the node that has the cells of node `number` within `clip`. 0 is empty.
    fn clip(&mut self, number: u32, clip: Clip) -> Result<u32, Error> {
        let Some(node) = number.checked_sub(1).map(|index| self.nodes[index as usize]) else {
            return Ok(0);
        };
        let side = 1 << node.level();
        let clip @ [left, top, right, bottom] = clip.map(|edge| edge.clamp(0, side));
        if left >= right || top >= bottom {
            return Ok(0);
        }
        if let Some(&done) =
            self.done.get(&(number, clip)).or((clip == [0, 0, side, side]).then_some(&number))
        {
            return Ok(done);
        }
        let clipped = match node {
            QuadNode::Leaf(bits) => {
                let row = (1 << right) - (1 << left);
                QuadNode::Leaf(bits & (top..bottom).map(|y| row << (8 * y)).sum::<u64>())
            }
            QuadNode::Branch { level, mut children } => {
                for (quadrant, child) in (0..).zip(&mut children) {
                    let (x, y) = (quadrant % 2 * side / 2, quadrant / 2 * side / 2);
                    *child = self.clip(*child, [left - x, top - y, right - x, bottom - y])?;
                }
                QuadNode::Branch { level, children }
            }
        };
        push(&mut self.nodes, clipped)?;
        insert(&mut self.done, (number, clip), self.nodes.len() as u32)?;
        Ok(self.nodes.len() as u32)
    }
}
