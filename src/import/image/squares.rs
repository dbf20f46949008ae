//! Pictures in which a cell is many pixels.

use crate::base::geometry::Run;
use crate::pattern::raster::Raster;

/// The side of a cell, if the live pixels are squares on a lattice that fills the picture. Large
/// ones may leave a gap of one pixel, as ours do. One or two squares could be chance, so they do not
/// count. Nor do squares of two pixels, which could be blocks, except in a picture that has our colours
/// and a size at which we draw cells so.
pub fn cell_side(
    pixels: &Raster,
    (width, height): (u64, u64),
    has_our_colours: bool,
) -> Option<u64> {
    let least = if has_our_colours && (428..=640).contains(&width.max(height)) { 2 } else { 3 };
    let is_lattice = |side: u64, filled: u64| {
        let is_aligned = |Run { x, len, .. }| {
            (x as u64).is_multiple_of(side) && (len == filled || filled == side && len % side == 0)
        };
        let repeats_row = |y: u64| match y % side {
            line if line < filled => pixels.row(y) == pixels.row(y - line),
            _ => pixels.row(y).iter().all(|&word| word == 0),
        };
        pixels.population() >= 3 * u128::from(filled).pow(2)
            && (0..height).all(repeats_row)
            && pixels.runs().all(is_aligned)
    };
    let mut sides =
        (least..=width.min(height)).rev().filter(|it| width % it == 0 && height % it == 0);
    sides.find(|&side| is_lattice(side, side) || (side >= 5 && is_lattice(side, side - 1)))
}
