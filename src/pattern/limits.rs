//! How large a file may be. Together these keep reading under 2 GB, and what is written readable.

/// The bytes in a file, before and after it is unzipped and decoded.
pub const FILE_BYTES: usize = 256 << 20;

/// The runs of live cells in a Life 1.05 or 1.06 file, which come in any order and are sorted.
pub const UNORDERED_RUNS: usize = 1 << 25;

/// The nodes in a macrocell file.
pub const NODES: usize = 1 << 24;

/// The live cells that are listed from a quadtree, in order to write them in another format.
pub const LISTED_CELLS: u128 = 1 << 28;
