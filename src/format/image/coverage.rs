//! How much of an image one colour covers.
//!
//! Reading takes this as evidence of the background. Writing PGM asks the same question, to learn
//! whether a reader would take the live cells for one.

#[derive(Clone, Copy)]
pub struct Coverage {
    size: (u64, u64),
    /// The pixels of that colour among the outermost, and among all.
    counts: [u64; 2],
    totals: [u64; 2],
}

impl Coverage {
    /// None of an image of this size.
    pub fn new(size @ (cols, rows): (u64, u64)) -> Self {
        let inside = cols.saturating_sub(2) * rows.saturating_sub(2);
        Self { size, counts: [0; 2], totals: [cols * rows - inside, cols * rows] }
    }

    /// Counts the set bits of row `y`.
    pub fn add_row(&mut self, y: u64, row: &[u64]) {
        let (cols, rows) = self.size;
        let count: u64 = row.iter().map(|word| u64::from(word.count_ones())).sum();
        let bit = |col: u64| row[(col / 64) as usize] >> (col % 64) & 1;
        let is_all_border = y == 0 || y == rows - 1 || cols == 1;
        self.counts[0] += if is_all_border { count } else { bit(0) + bit(cols - 1) };
        self.counts[1] += count;
    }

    /// What the other colours cover.
    pub fn opposite(self) -> Self {
        Self { counts: [0, 1].map(|it| self.totals[it] - self.counts[it]), ..self }
    }

    /// Whether it has these shares of the border and of the area. An image under 4×4 or 5×3 has too
    /// little border to show anything.
    pub fn is_at_least(self, border: f64, area: f64) -> bool {
        let share = |it: usize| self.counts[it] as f64 / self.totals[it] as f64;
        self.totals[0] >= 12 && share(0) >= border && share(1) >= area
    }

    /// Whether anyone would see the background in this colour: it is a margin all round, and no mere
    /// frame, or it is nearly everywhere.
    pub fn is_plain_background(self) -> bool {
        self.is_at_least(1.0, 1.0 / 3.0) || self.is_at_least(0.75, 5.0 / 6.0)
    }

    /// Whether it is the background: plainly, or by holding most of the border and of the area.
    /// A pattern that is cropped to its cells may fill two thirds of a small image.
    pub fn is_background(self) -> bool {
        let area = if self.totals[1] >= 100 { 0.6 } else { 0.75 };
        self.is_plain_background() || self.is_at_least(0.5, area)
    }
}
