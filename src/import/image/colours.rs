//! The colours of an image, and the names by which a user chooses among them.

use alloc::{format, string::String};

use crate::format::image::Pixel;
use crate::pattern::Colour;

/// A choice of pixels, as the option `alive` or a file gives it.
#[derive(Clone, Copy, PartialEq)]
pub enum Alive {
    /// Those below a brightness.
    Dark(f64),
    /// Those at or above it.
    Light(f64),
    Transparent,
    Nonzero,
    Colour(Colour),
    Value(f64),
}

impl Alive {
    pub fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "dark" => Self::Dark(0.5),
            "light" => Self::Light(0.5),
            "transparent" => Self::Transparent,
            "nonzero" => Self::Nonzero,
            _ => name.parse().map(Self::Colour).or_else(|_| name.parse().map(Self::Value)).ok()?,
        })
    }

    pub fn includes(self, pixel: Pixel) -> bool {
        match self {
            Self::Dark(threshold) => brightness(pixel) < threshold,
            Self::Light(threshold) => brightness(pixel) >= threshold,
            Self::Transparent => colour(pixel).is_none(),
            Self::Nonzero => pixel.rgba[..3].iter().any(|level| level.abs() > 0.0),
            Self::Colour(wanted) => colour(pixel) == Some(wanted),
            Self::Value(value) => pixel.value == Some(value),
        }
    }
}

/// In front of a middle grey, so that dark and light both show on transparency.
fn brightness(Pixel { rgba: [red, green, blue, opacity], .. }: Pixel) -> f64 {
    (299.0 * red + 587.0 * green + 114.0 * blue) / 1000.0 * opacity + 0.5 * (1.0 - opacity)
}

fn colour(Pixel { rgba: [rgb @ .., opacity], .. }: Pixel) -> Option<Colour> {
    (opacity > 0.0).then(|| Colour(rgb.map(|level| (255.0 * level + 0.5) as u8)))
}

/// The value of `alive` that chooses this pixel.
pub fn name(pixel: Pixel) -> String {
    match (pixel.value, colour(pixel)) {
        (Some(value), _) => format!("{value}"),
        (None, Some(colour)) => format!("{colour}")[1..].into(),
        (None, None) => "transparent".into(),
    }
}

/// What a pass over the pixels has shown of their colours.
#[derive(Default)]
pub struct Palette {
    /// The first two.
    pub colours: [Option<Pixel>; 2],
    pub has_more: bool,
    pub has_nan: bool,
    /// The least and the greatest red, green, blue, opacity and brightness.
    ranges: [Option<[f64; 2]>; 5],
}

impl Palette {
    pub fn add(&mut self, pixel: Pixel) {
        self.has_nan |= !brightness(pixel).is_finite();
        let levels = pixel.rgba.into_iter().chain([brightness(pixel)]);
        for (range, level) in self.ranges.iter_mut().zip(levels) {
            *range = Some(range.map_or([level; 2], |[min, max]| [min.min(level), max.max(level)]));
        }
        match self.colours.iter_mut().find(|known| known.is_none_or(|known| known == pixel)) {
            Some(slot) => *slot = Some(pixel),
            None => self.has_more = true,
        }
    }

    /// Parts dark from light halfway between the darkest colour and the lightest.
    pub fn fit(&self, alive: Alive) -> Alive {
        match (alive, self.ranges[4]) {
            (Alive::Dark(_), Some([min, max])) if min < max => Alive::Dark(min.midpoint(max)),
            (Alive::Light(_), Some([min, max])) if min < max => Alive::Light(min.midpoint(max)),
            _ => alive,
        }
    }

    /// Whether a pixel is alive on this background. It must be very like that colour or very unlike
    /// it, in some channel: one in between may be a trail or a third state.
    pub fn stands_out(&self, background: Pixel, pixel: Pixel) -> Option<bool> {
        let (mut distance, mut contrast) = (0f64, 0f64);
        for (channel, [min, max]) in self.ranges[..4].iter().flatten().enumerate() {
            distance = distance.max((pixel.rgba[channel] - background.rgba[channel]).abs());
            contrast = contrast.max(max - min);
        }
        // Small numbers beside 0 are likelier to be ages than noise.
        let noise = if background.value == Some(0.0) { 0.0 } else { contrast / 8.0 };
        (distance <= noise || distance >= 0.625 * contrast).then_some(distance > noise)
    }
}
