//! How large a file may be. Together these keep reading under 2 GB, and what is written readable.

/// The bytes in a file, before and after it is unzipped and decoded.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The lines of comment in a file, and all lines above its pattern.
pub const MAX_COMMENT_LINES: usize = 1 << 20;

/// The cells of a bounded grid that is streamed to a file, which has no other limit.
pub const MAX_STREAMED_CELLS: u128 = 1 << 40;

/// The width or height of a PNG.
#[cfg(feature = "png")]
pub const MAX_PNG_SIDE: u64 = 1 << 16;

/// The pixels of a PNG, of which a small file can hold very many.
#[cfg(feature = "png")]
pub const MAX_PNG_PIXELS: u64 = 1 << 28;

/// The runs of live cells in Life 1.05 or in a list of coordinates, which come in any order and are sorted.
pub const MAX_UNORDERED_RUNS: usize = 1 << 25;

/// The nodes in a macrocell file.
pub const MAX_NODES: usize = 1 << 24;

/// The live cells that are written as a picture, or listed from a quadtree.
pub const MAX_LISTED_CELLS: u128 = 1 << 28;

/// The occupied squares of 32×32 cells that are listed from a quadtree: they are all held at once.
pub const MAX_LISTED_SQUARES: u128 = 1 << 24;

/// The bytes that the tree of a macrocell file with this many nodes may take as it is read.
///
/// Moving a tree by a row about doubles a real pattern's nodes, but can multiply a contrived one's
/// without bound. So reading has a memory limit of its own, which follows the file's size.
pub fn max_tree_bytes(nodes: usize) -> usize {
    const BYTES_PER_NODE: usize = 1 << 10;
    nodes.saturating_mul(BYTES_PER_NODE).clamp(256 << 20, 640 << 20)
}
