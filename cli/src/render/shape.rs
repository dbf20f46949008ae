//! The pixels of one cell, and how cells are laid side by side.

use std::ops::Range;

/// From this size on, cells have a gap between them.
const GAP_FROM: u64 = 5;

#[derive(Clone, Copy)]
pub struct Shape {
    /// The pixels from a cell to the next in its row.
    pub width: u64,
    /// The pixels from a row to the next.
    pub pitch: u64,
    /// A hexagon stands on a point, and the points of two rows interlock by this many pixels.
    point: u64,
    pub is_hexagon: bool,
}

impl Shape {
    pub fn new(width: u64, is_hexagon: bool) -> Self {
        // The rows of regular hexagons are √3/2 of their width apart.
        let pitch = if is_hexagon { (width * 866 + 500) / 1000 } else { width };
        Self { width, pitch, point: if is_hexagon { pitch / 3 } else { 0 }, is_hexagon }
    }

    /// How far right a row starts that has `rows_below`. A hexagonal rule ignores the north-east
    /// and the south-west, so each row lies half a cell right of the next: then a cell touches the
    /// north-west and the north above it, and the south and the south-east below.
    pub fn indent(self, rows_below: u64) -> u128 {
        if self.is_hexagon { u128::from(rows_below) * u128::from(self.width) / 2 } else { 0 }
    }

    /// The width and height of so many cells.
    pub fn size(self, (cols, rows): (u64, u64)) -> (u128, u128) {
        let width = u128::from(cols) * u128::from(self.width) + self.indent(rows - 1);
        (width, u128::from(rows) * u128::from(self.pitch) + u128::from(self.point))
    }

    /// The pixels that a cell fills in each of its lines.
    pub fn lines(self) -> Vec<Range<usize>> {
        let gap = u64::from(self.width >= GAP_FROM);
        let (width, height) = (self.width - gap, self.pitch + self.point - gap);
        let line = |y: u64| {
            let into_point = self.point.saturating_sub(y.min(height - 1 - y));
            // Measured at the middle of the line.
            let inset = match into_point {
                0 => 0,
                _ => ((2 * into_point - 1) * width)
                    .div_ceil(2 * self.point)
                    .div_ceil(2)
                    .min(width / 2),
            };
            inset as usize..(width - inset) as usize
        };
        (0..height).map(line).collect()
    }
}
