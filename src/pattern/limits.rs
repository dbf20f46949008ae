//! How large a file may be. Together these keep reading under 2 GB, and what is written readable.

/// The bytes in a file, before and after it is unzipped and decoded.
pub const FILE_BYTES: usize = 256 << 20;

/// The runs of live cells in a Life 1.05 or 1.06 file, which come in any order and are sorted.
pub const UNORDERED_RUNS: usize = 1 << 25;

/// The nodes in a macrocell file.
pub const NODES: usize = 1 << 24;

/// The live cells that are written as a picture, or listed from a quadtree.
pub const LISTED_CELLS: u128 = 1 << 28;

/// The occupied squares of 32×32 cells that are listed from a quadtree: they are all held at once.
pub const LISTED_SQUARES: u128 = 1 << 24;
