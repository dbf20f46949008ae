//! The colours of a picture. A pixel is an index: 0 is dead, 1 alive, and the rest a fading trail.

use life::{Colour, Drawing};

/// How many steps a trail fades in. With dead and alive they fill four bits.
pub const SHADES: u8 = 14;

#[derive(clap::Args)]
pub struct Colours {
    /// The colour of live cells, such as white or '#7ee787'
    #[arg(long, visible_alias = "color", value_name = "COLOUR", default_value_t = Drawing::ALIVE)]
    colour: Colour,

    /// The colour of dead cells
    #[arg(long, value_name = "COLOUR", default_value_t = Drawing::DEAD)]
    background: Colour,

    /// The colour of a trail where it is newest [default: between the other two]
    #[arg(long, visible_alias = "trail-color", value_name = "COLOUR", requires = "trails")]
    trail_colour: Option<Colour>,
}

/// Red, green and blue for each index.
pub struct Palette(pub Vec<u8>);

impl Colours {
    pub fn palette(&self, has_trails: bool) -> Palette {
        let newest = self.trail_colour.unwrap_or_else(|| self.fade(self.colour, 2, 5));
        let shades =
            (0..SHADES).filter(|_| has_trails).map(|age| self.fade(newest, SHADES - age, SHADES));
        // A reader knows live cells by their colour, so nothing else may have exactly that.
        let distinct = |other @ Colour([red, green, blue]): Colour| {
            if other == self.colour { Colour([red, green, blue ^ 1]) } else { other }
        };
        let colours = [distinct(self.background), self.colour].into_iter();
        Palette(colours.chain(shades.map(distinct)).flat_map(|it| it.0).collect())
    }

    /// `part` of `whole` of the way from the background to `colour`.
    fn fade(&self, colour: Colour, part: u8, whole: u8) -> Colour {
        Colour(std::array::from_fn(|i| {
            let (from, to) = (i32::from(self.background.0[i]), i32::from(colour.0[i]));
            (from + (to - from) * i32::from(part) / i32::from(whole)) as u8
        }))
    }
}

impl Palette {
    pub fn colour(&self, index: usize) -> Colour {
        Colour(self.0.as_chunks().0[index])
    }

    /// The bits that a pixel takes.
    pub fn bits(&self) -> u8 {
        (self.0.len() / 3).ilog2() as u8
    }
}
