//! A hash of a set of cells that does not depend on where they lie, or on how they are held.
//!
//! The cells are taken as a polynomial with a term X^x Y^y for each, which is evaluated at fixed
//! values of X and Y, modulo a prime. Moving the cells multiplies that sum by a power of X and of Y.
//! So the sum of a square follows from those of its quarters, however many cells they have, and the
//! place of the whole can be divided out. Mirroring the cells is the same as inverting X or Y, and
//! transposing them as swapping the two, so no cell is ever turned.
//!
//! Users may store digests. No constant here may change.

use super::tiles::{LEVEL, SIDE, Tile};
use crate::base::geometry::{Orientation, Point, Rect};

/// The largest prime below 2^64.
const PRIME: u64 = 59u64.wrapping_neg();
/// X and Y. Each generates all of the nonzero residues, so its powers repeat only after 2^64 − 60.
const BASES: [u64; 2] = [0x243f_6a88_85a3_08d4, 0x1319_8a2e_0370_7344];
const INVERSES: [u64; 2] = [power(BASES[0], -1), power(BASES[1], -1)];

/// The digest of the cells within `bounds`. `sum` adds up their weights, with the point that it is
/// given as (0, 0).
pub(crate) fn digest(
    bounds: Option<Rect>,
    any_orientation: bool,
    sum: &dyn Fn(&Weights, Point) -> u64,
) -> u64 {
    let Some(Rect { x, y, cols, rows }) = bounds else { return 0 };
    let when_turned = |&orientation: &Orientation| {
        // Whether columns and rows are counted backwards, and which of X and Y each belongs to.
        let (left, top) = orientation.inverse().apply((0, 0));
        let base = |start: i64, axis: usize| {
            (if start < 0 { INVERSES } else { BASES })[axis ^ usize::from(orientation.swaps_axes())]
        };
        let weights = Weights::new(base(left, 0), base(top, 1));
        let back = |start: i64, len: u64| if start < 0 { 1 - i128::from(len) } else { 0 };
        let sum = weights.moved(sum(&weights, (x, y)), back(left, cols), back(top, rows));
        // A single cell would otherwise be 1.
        multiply(sum, BASES[0])
    };
    let orientations = &Orientation::ALL[..if any_orientation { 8 } else { 1 }];
    orientations.iter().map(when_turned).min().unwrap_or(0)
}

/// The weight of cell (x, y) is `across`^x `down`^y.
pub(crate) struct Weights {
    across: u64,
    down: u64,
    /// For each four columns of a tile's top row, the weight of each set of cells in them.
    nibbles: [[u64; 16]; SIDE / 4],
}

impl Weights {
    fn new(across: u64, down: u64) -> Self {
        let (mut nibbles, mut weight) = ([[0; 16]; SIDE / 4], 1);
        for x in 0..SIDE {
            let (sets, bit) = (&mut nibbles[x / 4], 1 << (x % 4));
            (0..bit).for_each(|others| sets[bit | others] = add(sets[others], weight));
            weight = multiply(weight, across);
        }
        Self { across, down, nibbles }
    }

    /// The sum of cells that have moved.
    pub fn moved(&self, sum: u64, dx: i128, dy: i128) -> u64 {
        multiply(sum, multiply(power(self.across, dx), power(self.down, dy)))
    }

    /// The sum of a tile whose top left is (0, 0).
    pub fn of_tile(&self, tile: &Tile) -> u64 {
        (0..SIDE).map(|y| tile.row(y)).rfold(0, |below, row| {
            let of_nibble = |i: usize| u128::from(self.nibbles[i][(row >> (4 * i)) as usize % 16]);
            let own = if row == 0 { 0 } else { (0..SIDE / 4).map(of_nibble).sum() };
            reduce(u128::from(below) * u128::from(self.down) + own)
        })
    }

    /// The sum of a square from those of its north-west, north-east, south-west and south-east
    /// quarters, which are `half` cells a side.
    pub fn of_quarters(&self, [nw, ne, sw, se]: [u64; 4], half: i128) -> u64 {
        let right = power(self.across, half);
        let [upper, lower] =
            [(nw, ne), (sw, se)].map(|(west, east)| add(west, multiply(east, right)));
        add(upper, self.moved(lower, 0, half))
    }

    /// The sum of tiles, with `origin` as (0, 0). No cell may lie to the left of that or above it.
    pub fn of_tiles(&self, tiles: &mut dyn Iterator<Item = (Point, Tile)>, (x, y): Point) -> u64 {
        // A small positive power is the quickest, so they are counted from the origin's tile.
        let offset = |key: i64, origin: i64| i128::from(key - (origin >> LEVEL)) << LEVEL;
        let sums =
            tiles.map(|((i, j), tile)| self.moved(self.of_tile(&tile), offset(i, x), offset(j, y)));
        let back = |origin: i64| -i128::from(origin.rem_euclid(SIDE as i64));
        self.moved(sums.fold(0, add), back(x), back(y))
    }
}

/// 2^64 is 59 modulo the prime, which saves a division.
const fn reduce(mut value: u128) -> u64 {
    while value >> 64 != 0 {
        value = (value >> 64) * 59 + value as u64 as u128;
    }
    value as u64 % PRIME
}

const fn add(a: u64, b: u64) -> u64 {
    reduce(a as u128 + b as u128)
}

const fn multiply(a: u64, b: u64) -> u64 {
    reduce(a as u128 * b as u128)
}

const fn power(mut base: u64, exponent: i128) -> u64 {
    let (mut exponent, mut result) = (exponent.rem_euclid(PRIME as i128 - 1), 1);
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = multiply(result, base);
        }
        (base, exponent) = (multiply(base, base), exponent / 2);
    }
    result
}
