//! Catagolue's soups: the SHA-256 of an id as a square of 16×16 cells, and its symmetric copies.

use core::{array, fmt, ops::BitOr, str::FromStr};

use hmac_sha256::Hash as Sha256;

use crate::base::error::{Error, Excerpt};
use crate::base::geometry::Point;
use crate::engine::tiles::Tile;
use crate::pattern::Pattern;

/// The symmetry of a soup. It parses from and prints as Catagolue's name, such as `D4_+2`.
///
/// A last digit of 1, 2 or 4 puts the centre on a cell, on an edge or on a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// None.
    #[default]
    C1,
    /// A half turn about a cell.
    C2_1,
    /// A half turn about the middle of an edge.
    C2_2,
    /// A half turn about a corner.
    C2_4,
    /// A quarter turn about a cell.
    C4_1,
    /// A quarter turn about a corner.
    C4_4,
    /// A mirror along a row.
    D2Plus1,
    /// A mirror between two rows.
    D2Plus2,
    /// A diagonal mirror.
    D2X,
    /// Horizontal and vertical mirrors that cross in a cell.
    D4Plus1,
    /// Horizontal and vertical mirrors that cross on an edge.
    D4Plus2,
    /// Horizontal and vertical mirrors that cross at a corner.
    D4Plus4,
    /// Diagonal mirrors that cross in a cell.
    D4X1,
    /// Diagonal mirrors that cross at a corner.
    D4X4,
    /// All the symmetries of a square, about a cell.
    D8_1,
    /// All the symmetries of a square, about a corner.
    D8_4,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::C1,
        Self::C2_1,
        Self::C2_2,
        Self::C2_4,
        Self::C4_1,
        Self::C4_4,
        Self::D2Plus1,
        Self::D2Plus2,
        Self::D2X,
        Self::D4Plus1,
        Self::D4Plus2,
        Self::D4Plus4,
        Self::D4X1,
        Self::D4X4,
        Self::D8_1,
        Self::D8_4,
    ];

    /// How many copies of each object a soup has, away from its centre and mirrors.
    pub(super) fn order(self) -> u64 {
        use Symmetry::*;
        match self {
            C1 => 1,
            C2_1 | C2_2 | C2_4 | D2Plus1 | D2Plus2 | D2X => 2,
            C4_1 | C4_4 | D4Plus1 | D4Plus2 | D4Plus4 | D4X1 | D4X4 => 4,
            D8_1 | D8_4 => 8,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::C1 => "C1",
            Self::C2_1 => "C2_1",
            Self::C2_2 => "C2_2",
            Self::C2_4 => "C2_4",
            Self::C4_1 => "C4_1",
            Self::C4_4 => "C4_4",
            Self::D2Plus1 => "D2_+1",
            Self::D2Plus2 => "D2_+2",
            Self::D2X => "D2_x",
            Self::D4Plus1 => "D4_+1",
            Self::D4Plus2 => "D4_+2",
            Self::D4Plus4 => "D4_+4",
            Self::D4X1 => "D4_x1",
            Self::D4X4 => "D4_x4",
            Self::D8_1 => "D8_1",
            Self::D8_4 => "D8_4",
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|symmetry| symmetry.name().eq_ignore_ascii_case(text));
        found.copied().ok_or_else(|| Error::Symmetry(Excerpt::new(text.as_bytes())))
    }
}

/// The cells from −16 to 15 each way. Cell (x, y) is bit x + 16 of row y + 16.
#[derive(Clone, Copy)]
pub(super) struct Soup([u32; 32]);

impl Soup {
    /// The soup whose id is `seed` followed by `number`.
    pub fn new(symmetry: Symmetry, seed: &str, number: &str) -> Self {
        use Symmetry::*;
        let mut hash = Sha256::new();
        hash.update(seed);
        hash.update(number);
        let hash = hash.finalize();
        let mut square = Self([0; 32]);
        for (row, bytes) in square.0[16..].iter_mut().zip(hash.chunks_exact(2)) {
            *row = u32::from(u16::from_be_bytes([bytes[0], bytes[1]])).reverse_bits();
        }

        // A mirror between cells takes a coordinate v to −1 − v, and one through cells takes it to
        // −v. The second is the first, followed by a shift of one.
        let (x_shift, y_shift) = match symmetry {
            C1 | C2_1 | C4_1 | D2Plus1 | D2X | D4Plus1 | D4X1 | D8_1 => (1, 1),
            C2_2 | D4Plus2 => (0, 1),
            C2_4 | C4_4 | D2Plus2 | D4Plus4 | D4X4 | D8_4 => (0, 0),
        };
        let mirror_x = |soup: Self| Self(soup.0.map(|row| row.reverse_bits() << x_shift));
        let mirror_y = |soup: Self| Self(array::from_fn(|y| soup.0[(31 + y_shift - y) % 32]));
        let with_half_turn = |soup| soup | mirror_x(mirror_y(soup));
        let with_mirrors = |soup| with_half_turn(soup | mirror_x(soup));
        let upper = || square.mirrored_triangle(|y| u32::MAX << y);
        let lower = || square.mirrored_triangle(|y| u32::MAX >> (31 - y));
        match symmetry {
            C1 => square,
            C2_2 if !seed.starts_with("l_") => with_half_turn(square.transposed()),
            C2_1 | C2_2 | C2_4 => with_half_turn(square),
            C4_1 | C4_4 => with_half_turn(square | mirror_x(square.transposed())),
            D2Plus1 | D2Plus2 => square | mirror_y(square),
            D2X => upper(),
            D4Plus1 | D4Plus2 | D4Plus4 => with_mirrors(square),
            D4X1 | D4X4 => with_half_turn(upper() | mirror_x(lower())),
            D8_1 | D8_4 => with_mirrors(upper()),
        }
    }

    fn transposed(self) -> Self {
        let column = |x: usize| (0..32).fold(0, |bits, y| bits | (self.0[y] >> x & 1) << y);
        Self(array::from_fn(column))
    }

    /// The cells of each row that `mask` picks, and their images in the diagonal.
    fn mirrored_triangle(self, mask: impl Fn(usize) -> u32) -> Self {
        let triangle = Self(array::from_fn(|y| self.0[y] & mask(y)));
        triangle | triangle.transposed()
    }

    /// The soup in the middle of a tile, where it takes longest to spread to other tiles.
    pub fn centred(self) -> Tile {
        let left_half = self.0.iter().fold(0, |all, row| all | row) as u16;
        let top_half = self.0[..16].iter().fold(0, |all, row| all | row);
        let (left, top) = (if left_half == 0 { 8 } else { 16 }, if top_half == 0 { 8 } else { 16 });
        let mut tile = Tile::EMPTY;
        for (y, row) in self.0.into_iter().enumerate() {
            *tile.row_mut(top + y) = u64::from(row) << left;
        }
        tile
    }

    pub fn cells(self) -> impl Iterator<Item = Point> {
        let places = (0..32).flat_map(|y| (0..32).map(move |x| (x, y)));
        places
            .filter(move |&(x, y)| self.0[y as usize] >> x & 1 == 1)
            .map(|(x, y)| (x - 16, y - 16))
    }
}

impl BitOr for Soup {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

/// See [`Pattern::from_soup_id`].
pub(in crate::analysis) fn from_id(id: &str) -> Result<Pattern, Error> {
    let parts = id.strip_prefix("soup:").and_then(|rest| rest.split_once(':'));
    let Some((symmetry, text)) = parts.filter(|(_, text)| !text.is_empty()) else {
        return Err(Error::Argument("a soup is written soup:SYMMETRY:ID, as in soup:C1:shared0"));
    };
    let mut pattern = Pattern::from_cells(Soup::new(symmetry.parse()?, text, "").cells())?;
    pattern.set_name(id);
    Ok(pattern)
}
