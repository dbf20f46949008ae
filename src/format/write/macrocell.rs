//! Golly's macrocell format: a quadtree, children first.

use alloc::format;

use crate::base::error::Error;
use crate::engine::plane::QuadNode;
use crate::format::MACROCELL_DY;
use crate::format::output::{Output, rule_with_grid};
use crate::format::text::{macrocell::OUR_HEADER, notes::GOLLY_STATES};
use crate::pattern::{Pattern, limits};

pub fn write(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    let nodes = pattern.golly_cells()?.as_plane()?.to_nodes(MACROCELL_DY)?;
    if nodes.len() > limits::MAX_NODES {
        return Err(out.too_large());
    }
    out.put(format!("{OUR_HEADER}\n#R {}\n", rule_with_grid(pattern)))?;
    if pattern.generation > 0 {
        out.put(format!("#G {}\n", pattern.generation))?;
    }
    out.notes(pattern, ["#N ", "#O ", "#C "])?;
    if pattern.differs_from_golly() {
        out.put(format!("#C {GOLLY_STATES}\n"))?;
    }
    nodes.into_iter().try_for_each(|node| match node {
        QuadNode::Leaf(bits) => leaf(bits, out),
        QuadNode::Branch { level, children: [nw, ne, sw, se] } => {
            [level.into(), nw, ne, sw].iter().try_for_each(|&n| out.signed(n.into(), " "))?;
            out.signed(se.into(), "\n")
        }
    })
}

/// Dead cells at the end of a row, and dead rows at the end, are left out.
fn leaf(mut bits: u64, out: &mut Output) -> Result<(), Error> {
    let (mut line, mut len) = ([0; 8 * 9], 0);
    while bits != 0 || len == 0 {
        let row = bits as u8;
        for x in 0..8 {
            line[len + x] = if row >> x & 1 == 1 { b'*' } else { b'.' };
        }
        len += 8 - row.leading_zeros() as usize;
        line[len] = b'$';
        (len, bits) = (len + 1, bits >> 8);
    }
    out.put(&line[..len])?;
    out.put("\n")
}
