//! The colours of a picture.

use core::array::from_fn;

/// A shade is what a cell looks like, as a number: 0 is dead, 1 to `LIVE_SHADES` are alive, and the
/// rest are a trail.
pub(super) const SHADES: usize = 32;
pub(super) const LIVE_SHADES: usize = 15;
const TRAIL_SHADES: usize = SHADES - LIVE_SHADES - 1;

/// The colours that a [`Painter`](crate::Painter) uses.
///
/// A colour is a pixel's value, in whatever format the pixels have. [`new`](Self::new) and the `with`
/// methods blend each byte on its own, which suits ARGB, RGBA and the like, and greys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Dead cells, and the gaps between cells.
    pub dead: u32,
    /// Live cells, from the newborn to the oldest.
    pub ages: [u32; LIVE_SHADES],
    /// Zoomed out, pixels with any life, from one cell to all. They go by the square root of the
    /// density, so that ash and a fresh soup differ.
    pub densities: [u32; LIVE_SHADES],
    /// Cells that have died, from the latest to the faintest.
    pub trail: [u32; TRAIL_SHADES],
}

impl Palette {
    /// For a picture with a table of colours: each colour is its own index in
    /// [`colours`](Self::colours).
    pub const INDICES: Self = {
        let (mut live, mut trail) = ([0; LIVE_SHADES], [0; TRAIL_SHADES]);
        let mut index = 1;
        while index < SHADES {
            match index {
                ..=LIVE_SHADES => live[index - 1] = index as u32,
                _ => trail[index - LIVE_SHADES - 1] = index as u32,
            }
            index += 1;
        }
        Self { dead: 0, ages: live, densities: live, trail }
    };

    /// Live cells of every age are `alive`. Sparse pixels and trails lie between the two colours.
    pub fn new(dead: u32, alive: u32) -> Self {
        // Even one cell in a million must be plain to see.
        let densities = gradient(blend(dead, alive, 2, 5), alive, LIVE_SHADES - 1);
        Self { dead, ages: [alive; _], densities, trail: [dead; _] }
            .with_trail(blend(dead, alive, 1, 3))
    }

    /// Cells are born in this colour, and turn to the oldest colour as they age.
    pub fn with_newborn(self, colour: u32) -> Self {
        Self { ages: gradient(colour, self.ages[LIVE_SHADES - 1], LIVE_SHADES - 1), ..self }
    }

    /// Trails start in this colour, and fade towards the dead one.
    pub fn with_trail(self, colour: u32) -> Self {
        Self { trail: gradient(colour, self.dead, TRAIL_SHADES), ..self }
    }

    /// All the colours of a picture at this zoom: the dead one, the 15 live ones, and the trail's 16.
    pub fn colours(&self, zoom: u32) -> [u32; SHADES] {
        let mut colours = [self.dead; SHADES];
        colours[1..=LIVE_SHADES].copy_from_slice(if zoom == 0 {
            &self.ages
        } else {
            &self.densities
        });
        colours[LIVE_SHADES + 1..].copy_from_slice(&self.trail);
        colours
    }
}

/// Colours that start at `from`, and would reach `to` after `steps`.
fn gradient<const N: usize>(from: u32, to: u32, steps: usize) -> [u32; N] {
    from_fn(|step| blend(from, to, step as i32, steps as i32))
}

/// The colour `part` of `whole` of the way from `from` to `to`.
fn blend(from: u32, to: u32, part: i32, whole: i32) -> u32 {
    let [from, to] = [from, to].map(|colour| colour.to_le_bytes().map(i32::from));
    u32::from_le_bytes(from_fn(|i| (from[i] + (to[i] - from[i]) * part / whole) as u8))
}
