//! How much of an image one colour covers.
//!
//! Reading takes this as evidence of the background. Writing PGM asks the same question, to learn
//! whether a reader would take the live cells for one.

/// So many pixels out of so many.
#[derive(Clone, Copy)]
pub struct Share {
    part: u64,
    pub whole: u64,
}

impl Share {
    pub fn is_at_least(self, numerator: u64, denominator: u64) -> bool {
        u128::from(self.part) * u128::from(denominator)
            >= u128::from(self.whole) * u128::from(numerator)
    }
}

#[derive(Clone, Copy)]
pub struct Coverage {
    /// Of the outermost pixels.
    pub border: Share,
    pub area: Share,
    size: (u64, u64),
}

impl Coverage {
    /// None of an image of this size.
    pub fn new((cols, rows): (u64, u64)) -> Self {
        let inside = cols.saturating_sub(2) * rows.saturating_sub(2);
        let [border, area] =
            [cols * rows - inside, cols * rows].map(|whole| Share { part: 0, whole });
        Self { border, area, size: (cols, rows) }
    }

    /// Counts the set bits of row `y`.
    pub fn add_row(&mut self, y: u64, row: &[u64]) {
        let (cols, rows) = self.size;
        let count: u64 = row.iter().map(|word| u64::from(word.count_ones())).sum();
        let bit = |col: u64| row[(col / 64) as usize] >> (col % 64) & 1;
        let is_all_border = y == 0 || y == rows - 1 || cols == 1;
        self.border.part += if is_all_border { count } else { bit(0) + bit(cols - 1) };
        self.area.part += count;
    }

    /// What the other colour covers.
    pub fn opposite(self) -> Self {
        let rest = |share: Share| Share { part: share.whole - share.part, ..share };
        Self { border: rest(self.border), area: rest(self.area), ..self }
    }

    /// Whether anyone would see the background in this colour: it is a margin all round, and no mere
    /// frame, or it is nearly everywhere. An image under 4×4 or 5×3 is too small to show that.
    pub fn is_plain_background(self) -> bool {
        let Self { border, area, .. } = self;
        let is_margin = border.is_at_least(1, 1) && area.is_at_least(1, 3);
        let has_inside = area.whole > border.whole;
        border.whole >= 12
            && ((is_margin && has_inside) || (border.is_at_least(3, 4) && area.is_at_least(5, 6)))
    }
}
