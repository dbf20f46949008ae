//! One cell and its transition.

use core::fmt;

use crate::model::rule::Rule;

/// The state of one cell.
///
/// ```
/// use life::{Cell, Rule};
///
/// let mut neighbours = [Cell::Dead; 8];
/// neighbours[..3].fill(Cell::Alive);
/// assert_eq!(Cell::Dead.next(neighbours, Rule::LIFE), Cell::Alive);
/// assert_eq!(format!("{}{}", Cell::Alive, Cell::Dead), "O.");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Cell {
    /// Shown as `.` and stored as 0.
    #[default]
    Dead,
    /// Shown as `O` and stored as 255.
    Alive,
}

impl Cell {
    /// Whether the cell is alive.
    pub const fn is_alive(self) -> bool {
        matches!(self, Self::Alive)
    }

    /// The cell's state one generation later. The neighbours come row by row from the north-west.
    #[must_use]
    pub fn next(self, neighbours: [Self; 8], rule: Rule) -> Self {
        let [nw, n, ne, w, e, sw, s, se] = neighbours;
        let cells = [nw, n, ne, w, self, e, sw, s, se];
        rule.outcome(cells.iter().fold(0, |bits, cell| bits << 1 | u16::from(cell.is_alive())))
            .into()
    }
}

impl From<bool> for Cell {
    fn from(alive: bool) -> Self {
        if alive { Self::Alive } else { Self::Dead }
    }
}

impl From<u8> for Cell {
    fn from(byte: u8) -> Self {
        Self::from(byte != 0)
    }
}

impl From<Cell> for u8 {
    fn from(cell: Cell) -> Self {
        if cell.is_alive() { 255 } else { 0 }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_alive() { "O" } else { "." })
    }
}
