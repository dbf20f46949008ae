//! Which pixels of an image are alive: one rule for every format. The first of these that applies
//! decides, and a file to which none does is refused.
//!
//! 1. The caller says.
//! 2. The file says, as PBM and our own PNGs do.
//! 3. The image holds states and not colours, so 0 is dead: see [`holds_states`].
//! 4. One colour is the background, and so dead: see [`is_background`].

use alloc::{format, string::String};

use crate::base::geometry::Run;
use crate::format::Format;
use crate::format::image::{Coverage, DecodedImage, Pixel};
use crate::pattern::Colour;
use crate::pattern::raster::Raster;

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

    /// The same, with dark and light parted halfway between the image's darkest and lightest.
    pub fn fitted_to(self, palette: &Palette) -> Self {
        match (self, palette.brightness) {
            (Self::Dark(_), Some([min, max])) if min < max => Self::Dark(min.midpoint(max)),
            (Self::Light(_), Some([min, max])) if min < max => Self::Light(min.midpoint(max)),
            _ => self,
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

/// The largest difference in any channel.
fn distance(a: Pixel, b: Pixel) -> f64 {
    a.rgba.iter().zip(b.rgba).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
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
    /// The least and the greatest.
    brightness: Option<[f64; 2]>,
    /// How far any colour is from each of the first two.
    spread: [f64; 2],
}

impl Palette {
    pub fn add(&mut self, pixel: Pixel) {
        let level = brightness(pixel);
        self.has_nan |= !level.is_finite();
        let [min, max] = self.brightness.unwrap_or([level; 2]);
        self.brightness = Some([min.min(level), max.max(level)]);
        match self.colours.iter_mut().find(|known| known.is_none_or(|known| known == pixel)) {
            Some(slot) => *slot = Some(pixel),
            None => self.has_more = true,
        }
        let [first, second] = self.colours.map(|it| it.map_or(0.0, |it| distance(it, pixel)));
        self.spread = [self.spread[0].max(first), self.spread[1].max(second).max(self.gap())];
    }

    /// Whether there are at most two colours, and `alive` does not treat two alike.
    pub fn is_split_by(&self, alive: Alive) -> bool {
        let [first, second] = self.colours.map(|it| it.map(|it| alive.includes(it)));
        !self.has_more && first != second
    }

    fn gap(&self) -> f64 {
        self.colours[0].zip(self.colours[1]).map_or(0.0, |(a, b)| distance(a, b))
    }

    /// Whether a pixel is alive if colour `index` of the first two is the background. It must be
    /// very like that colour or very unlike it: one in between may be a trail or a third state.
    pub fn stands_out(&self, index: usize, pixel: Pixel) -> Option<bool> {
        let background = self.colours[index]?;
        let contrast = distance(background, pixel) / self.spread[index];
        // Small numbers beside 0 are likelier to be ages than noise.
        let noise = if background.value == Some(0.0) { 0.0 } else { 0.125 };
        (contrast <= noise || contrast >= 0.625).then_some(contrast > noise)
    }
}

/// What the rule makes of an image of one or two colours.
pub enum LiveColour {
    /// Whether the first colour is alive. The second is the opposite.
    Sure(bool),
    /// The same, for an image that we may have saved with the other meaning.
    Likely(bool),
    Unsettled,
}

/// Steps 3 and 4 of the rule. The image's raster holds the pixels of the second colour.
pub fn judge(image: &mut DecodedImage, format: Format, palette: &Palette) -> LiveColour {
    let [first, second] = palette.colours;
    let of_second = coverage(image);
    if !holds_states(image, format, palette) {
        return match [of_second.opposite(), of_second].map(is_background) {
            [false, false] => LiveColour::Unsettled,
            [is_first, _] => LiveColour::Sure(!is_first),
        };
    }
    let is_first_alive = first.is_some_and(|it| Alive::Nonzero.includes(it));
    let (alive, of_alive) =
        if is_first_alive { (first, of_second.opposite()) } else { (second, of_second) };
    // An array's 1 is a state, whatever it looks like. Any other white may be paper.
    let is_white =
        |it: Pixel| it.rgba == [1.0; 4] && (format, it.value) != (Format::Npy, Some(1.0));
    if !alive.is_some_and(is_white) || !of_alive.is_plain_background() {
        return LiveColour::Sure(is_first_alive);
    }
    // The dead cells of a crowded board are scattered, while the cells of a drawing hang together.
    let raster = core::mem::take(&mut image.raster);
    let black = if is_first_alive { raster } else { raster.inverted() };
    let tolerance = if of_alive.border.is_at_least(1, 1) { 2 } else { 16 };
    let is_drawing = black.population() > 2 && tolerance * lone_cells(&black) <= black.population();
    image.raster = if is_first_alive { black } else { black.inverted() };
    LiveColour::Likely(is_first_alive != is_drawing)
}

/// Whether the pixels are 0 and at most one other number, which stands for a live cell: any number in
/// an array, 255 in PGM as we write it, and 1 anywhere.
fn holds_states(image: &DecodedImage, format: Format, palette: &Palette) -> bool {
    let colours = palette.colours.into_iter().flatten();
    let mut others = colours.filter(|&it| it.value != Some(0.0) && it != Pixel::default());
    let is_lone = palette.colours[1].is_none();
    match (others.next(), others.next()) {
        (None, _) => is_lone,
        (Some(Pixel { value: Some(value), .. }), None) => {
            format == Format::Npy || value == 1.0 || (image.has_our_pgm_header && value == 255.0)
        }
        _ => false,
    }
}

/// Whether a colour is the background: plainly, or by holding most of the border and of the area.
/// A pattern that is cropped to its cells may fill two thirds of a small image.
pub fn is_background(coverage @ Coverage { border, area, .. }: Coverage) -> bool {
    let is_most = if area.whole >= 100 { area.is_at_least(3, 5) } else { area.is_at_least(3, 4) };
    coverage.is_plain_background() || (is_most && border.is_at_least(1, 2) && border.whole >= 12)
}

/// What the image's raster covers.
pub fn coverage(image: &DecodedImage) -> Coverage {
    let mut coverage = Coverage::new(image.size);
    image.raster.rows().for_each(|(y, row)| coverage.add_row(y as u64, row));
    coverage
}

/// How many live cells have no live neighbour.
fn lone_cells(raster: &Raster) -> u128 {
    let is_lone = |&Run { x, y, len }: &Run| {
        let is_alive = |(dx, dy): (i64, i64)| raster.get((x + dx) as u64, (y + dy) as u64);
        len == 1 && !(-1..=1).any(|dx| is_alive((dx, -1)) || is_alive((dx, 1)))
    };
    raster.runs().filter(is_lone).count() as u128
}
