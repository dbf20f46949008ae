//! The colours of a picture, as the user chooses them and as a file lists them.

use life::{Colour, Drawing, Palette};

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

    /// The colour of a cell that has just been born
    #[arg(long, visible_alias = "newborn-color", value_name = "COLOUR")]
    #[arg(default_value = "#ff5f3c", requires = "age")]
    newborn_colour: Colour,
}

impl Colours {
    pub fn palette(&self, shows_age: bool) -> Palette {
        let mut palette = Palette::new(self.background.into(), self.colour.into());
        if let Some(colour) = self.trail_colour {
            palette = palette.with_trail(colour.into());
        }
        if shows_age {
            palette = palette.with_newborn(self.newborn_colour.into());
        }
        // A reader knows live cells by their colours, so nothing else may have exactly one of those.
        for colour in palette.trail.iter_mut().chain([&mut palette.dead]) {
            let mut nearby = (0..16).map(|bits| *colour ^ bits);
            *colour = nearby.find(|it| !palette.ages.contains(it)).expect("there are 15 ages");
        }
        palette
    }
}
