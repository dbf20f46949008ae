//! A *cluster* is a set of cells that are linked by gaps of at most one cell. Separate clusters
//! have no neighbour in common, so they cannot act on each other.

/// The most rows that are looked at: as many as a word has columns.
pub(super) const MAX_ROWS: usize = 64;
/// Cells this far apart, or less, have a neighbour in common.
pub(super) const REACH: usize = 2;

/// A cluster, as a word for each row. One value is reused, to save clearing all of its rows each
/// time.
pub(super) struct Cluster {
    /// The rows, with `REACH` empty ones above and below.
    padded: [u64; MAX_ROWS + 2 * REACH],
    height: usize,
}

impl Cluster {
    pub fn new() -> Self {
        Self { padded: [0; _], height: 0 }
    }

    /// Flood-fills the cluster that contains `seed`, a cell of row 0. `row` gives the live cells of
    /// each row, and is never asked for one more than `REACH` below the cluster.
    #[inline]
    pub fn flood(&mut self, seed: u64, row: impl Fn(usize) -> u64) {
        self.padded[REACH..][..self.height].fill(0);
        self.padded[REACH] = seed;
        let mut height = 1;
        loop {
            let (mut added, mut y) = (0, 0);
            while y < MAX_ROWS.min(height + REACH) {
                let near = self.padded[y..=y + 2 * REACH].iter().fold(0, |all, row| all | row);
                let found = row(y) & widen(widen(near));
                added |= found ^ self.padded[REACH + y];
                self.padded[REACH + y] = found;
                y += 1;
                height = height.max(if found == 0 { 0 } else { y });
            }
            if added == 0 {
                break;
            }
        }
        self.height = height;
    }

    pub fn rows(&self) -> &[u64] {
        &self.padded[REACH..][..self.height]
    }

    /// A bit for each column that has a cell.
    pub fn columns(&self) -> u64 {
        self.rows().iter().fold(0, |all, row| all | row)
    }
}

fn widen(row: u64) -> u64 {
    row << 1 | row | row >> 1
}
