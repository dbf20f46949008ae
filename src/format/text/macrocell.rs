//! Golly's macrocell format: a quadtree, children first.

use alloc::{boxed::Box, vec::Vec};

use super::{
    notes::is_note,
    parser::{B0Storage, Parser},
};
use crate::base::error::{Error, Warning, WarningKind};
use crate::base::fallible::push;
use crate::engine::plane::{Plane, QuadNode};
use crate::format::MACROCELL_DY;
use crate::pattern::cells::Cells;
use crate::pattern::{limits, text};

/// The first line of the files that we write.
pub const OUR_HEADER: &str = "[M2] (torus-life)";

/// A leaf is 2^3 cells a side.
const LEAF_LEVEL: u8 = 3;

/// The nodes so far, as the file numbers them.
///
/// Files of multi-state rules go down to 2×2 cells. Such a node is kept as a leaf with its cells
/// in the top-left corner, and only those of 8×8 are ever named by a branch.
#[derive(Default)]
struct NodeList {
    nodes: Vec<QuadNode>,
    levels: Vec<u8>,
    has_parent: Vec<bool>,
}

impl NodeList {
    fn push(&mut self, level: u8, node: QuadNode) -> Result<(), Error> {
        push(&mut self.nodes, node)?;
        push(&mut self.levels, level)?;
        push(&mut self.has_parent, false)
    }

    fn leaf_bits(&self, number: u32) -> u64 {
        match number.checked_sub(1).map(|index| &self.nodes[index as usize]) {
            Some(&QuadNode::Leaf(bits)) => bits,
            _ => 0,
        }
    }
}

/// Reads a file from its `[M2]` line on.
pub fn read<'a>(parser: &mut Parser<'a>, content: &'a str) -> Result<(), Error> {
    let mut lines = text::filled_lines(content).peekable();
    let header = lines.next_if(|line| text::after(line, "[M2]").is_some());
    // Under B0 our files hold true states, unless a comment says that they hold Golly's.
    let is_ours = header == Some(OUR_HEADER);
    parser.b0_storage = if is_ours { B0Storage::TrueStates } else { B0Storage::Golly };
    let mut tree = NodeList::default();
    let mut root = content;
    for line in lines {
        if is_note(line) {
            parser.note(line)?;
            continue;
        }
        if tree.nodes.len() == limits::MAX_NODES {
            return Err(parser.over_limit(line, limits::MAX_NODES, "nodes"));
        }
        let (level, node) = if line.starts_with(|c: char| c.is_ascii_digit()) {
            branch(parser, line, &mut tree)?
        } else {
            (LEAF_LEVEL, leaf(parser, line)?)
        };
        tree.push(level, node)?;
        root = line;
    }
    let (Some(&level), Some(node)) = (tree.levels.last(), tree.nodes.last_mut()) else {
        return Ok(());
    };
    if let (..LEAF_LEVEL, QuadNode::Leaf(bits)) = (level, node) {
        // Every root is centred on the same point.
        *bits <<= 9 * (4 - (1 << (level - 1)));
    }
    if tree.has_parent.iter().rev().skip(1).any(|has_parent| !has_parent) {
        let cause = "the last node leaves others unused: the file may have been cut short";
        parser.warn(root, Warning::new(WarningKind::Incomplete, cause));
    }
    let memory_limit = limits::max_tree_bytes(tree.nodes.len());
    let plane = Plane::from_nodes(&tree.nodes, MACROCELL_DY, memory_limit)
        .map_err(|error| parser.locate(root, error))?;
    parser.pattern.cells = Cells::Tree(Box::new(plane));
    Ok(())
}

fn leaf(parser: &Parser, line: &str) -> Result<QuadNode, Error> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for (at, c) in line.char_indices() {
        match c {
            '.' | '*' if x < 8 && y < 8 => {
                bits |= u64::from(c == '*') << (8 * y + x);
                x += 1;
            }
            '$' if y < 8 => (x, y) = (0, y + 1),
            '.' | '*' | '$' => return Err(parser.unexpected(&line[at..], "a leaf is 8x8")),
            _ if text::is_blank(c) => {}
            _ => return Err(parser.unexpected(&line[at..], "a leaf holds only ., * and $")),
        }
    }
    Ok(QuadNode::Leaf(bits))
}

/// `level nw ne sw se`.
fn branch(parser: &Parser, line: &str, tree: &mut NodeList) -> Result<(u8, QuadNode), Error> {
    let mut words = text::words(line);
    let mut next_word = || words.next().unwrap_or(&line[line.len()..]);
    let level: u8 = parser.number(next_word(), "a level")?;
    if level == 0 {
        return Err(parser.broken(line, "a level cannot be 0"));
    }
    let mut children = [0; 4];
    for child in &mut children {
        let word = next_word();
        *child = if level == 1 {
            state(parser, word)?
        } else {
            child_number(parser, word, level, tree)?
        };
    }
    parser.end_of_line(next_word())?;
    if level > LEAF_LEVEL {
        return Ok((level, QuadNode::Branch { level, children }));
    }
    let half = 1 << (level - 1);
    let [nw, ne, sw, se] = children.map(|n| if level == 1 { n.into() } else { tree.leaf_bits(n) });
    Ok((level, QuadNode::Leaf(nw | ne << half | sw << (8 * half) | se << (9 * half))))
}

fn child_number(parser: &Parser, word: &str, level: u8, tree: &mut NodeList) -> Result<u32, Error> {
    let number: u32 = parser.number(word, "a node's number")?;
    let Some(index) = (number as usize).checked_sub(1) else { return Ok(0) };
    if tree.levels.get(index) != Some(&(level - 1)) {
        let cause = format_args!("{number} is not an earlier node of level {}", level - 1);
        return Err(parser.broken(word, cause));
    }
    tree.has_parent[index] = true;
    Ok(number)
}

/// 1 for a live cell's state, 0 for a dead one's.
fn state(parser: &Parser, word: &str) -> Result<u32, Error> {
    match parser.number::<u32>(word, "a cell's state")? {
        6 if parser.states > 6 => Err(parser.boundary_state(word)),
        state if state < parser.states.into() => Ok(state & 1),
        state => {
            let cause = format_args!("the rule has no state {state}");
            Err(parser.broken(word, cause))
        }
    }
}
