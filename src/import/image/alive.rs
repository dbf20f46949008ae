//! Which pixels of an image are alive: one rule for every format. The first of these that applies
//! decides, and a file to which none does is refused.
//!
//! 1. The caller says.
//! 2. The file says, as PBM and our own PNGs do.
//! 3. The image holds states and not colours, so 0 is dead.
//! 4. One of the first two colours is the background, and so dead.

use alloc::{format, vec::Vec};

use super::colours::{self, Alive, Palette};
use crate::base::error::{Error, FileError, FileErrorKind::Syntax, Warning, WarningKind};
use crate::base::geometry::Run;
use crate::format::image::{DecodedImage, Pixel, PixelTest, coverage::Coverage};
use crate::pattern::raster::Raster;

/// Decodes the file. One that is streamed can be decoded only once.
type Decode<'a> = &'a mut dyn FnMut(PixelTest) -> Result<DecodedImage, Error>;

/// The image, with the live pixels in its raster.
pub fn live_pixels(
    decode: Decode,
    asked: Option<Alive>,
    is_array: bool,
    is_streamed: bool,
) -> Result<DecodedImage, Error> {
    let mut palette = Palette::default();
    let image = decode(&mut |pixel| {
        palette.add(pixel);
        asked.map_or(palette.colours[0] != Some(pixel), |alive| alive.includes(pixel))
    })?;
    if let Some(asked) = asked {
        let fitted = palette.fit(asked);
        let is_final = fitted == asked || is_streamed;
        return if is_final { Ok(image) } else { decode(&mut |it| fitted.includes(it)) };
    }
    if palette.has_nan || (palette.has_more && (is_array || is_streamed)) {
        return Err(refusal(&palette, is_array));
    }
    let mut selection = Selection { decode, palette: &palette, image, is_first_set: false };
    if let Some(stated) = selection.image.alive {
        selection.select(&mut |it| Alive::Colour(stated).includes(it))?;
    } else if !selection.select_states(is_array)? && !selection.select_foreground()? {
        return Err(refusal(&palette, is_array));
    }
    Ok(selection.image)
}

/// An image in whose raster some of the colours are set.
struct Selection<'a> {
    decode: Decode<'a>,
    palette: &'a Palette,
    image: DecodedImage,
    is_first_set: bool,
}

impl Selection<'_> {
    /// Sets the pixels that pass `test`. The raster already tells two colours apart, so only more need
    /// a second pass over the file.
    fn select(&mut self, test: PixelTest) -> Result<(), Error> {
        let [first, second] = self.palette.colours.map(|it| it.map(&mut *test));
        if self.palette.has_more || first == second {
            self.image = (self.decode)(test)?;
        } else if first != Some(self.is_first_set) {
            self.image.raster = core::mem::take(&mut self.image.raster).inverted();
        }
        self.is_first_set = first == Some(true);
        Ok(())
    }

    /// Step 3 applies if the pixels are 0 and at most one other number, which stands for a live cell:
    /// any number in an array, 255 in PGM as we write it, and 1 anywhere.
    fn select_states(&mut self, is_array: bool) -> Result<bool, Error> {
        let has_our_header = self.image.has_our_pgm_header;
        let is_state = |value| is_array || value == 1.0 || (has_our_header && value == 255.0);
        let is_zero = |pixel: &Pixel| pixel.value == Some(0.0);
        let others: Vec<_> =
            self.palette.colours.iter().flatten().filter(|it| !is_zero(it)).collect();
        if self.palette.has_more
            || others.len() > 1
            || !others.iter().all(|it| it.value.is_some_and(is_state))
        {
            return Ok(false);
        }
        self.select(&mut |it| !is_zero(&it))?;

        // An array's 1 is a state, whatever it looks like. Any other white may be paper.
        let is_white = |it: &&Pixel| it.rgba == [1.0; 4] && !(is_array && it.value == Some(1.0));
        if let Some(white) = others.iter().any(is_white).then(|| self.coverage())
            && white.is_plain_background()
        {
            self.select(&mut |it| is_zero(&it))?;
            let is_drawing = is_drawing(&self.image.raster, white.is_at_least(1.0, 0.0));
            self.select(&mut |it| is_zero(&it) == is_drawing)?;
            let [taken, other] = if is_drawing { ["black", "white"] } else { ["white", "black"] };
            let warning =
                Warning::new(WarningKind::Assumed, format_args!("took {taken} for alive"));
            self.image.warnings.push(warning.or("if not", "alive", other));
        }
        Ok(true)
    }

    /// Step 4 applies if every other colour is very like the background or stands out from it.
    fn select_foreground(&mut self) -> Result<bool, Error> {
        let palette = self.palette;
        for background in palette.colours.into_iter().flatten() {
            let mut is_clear = true;
            self.select(&mut |pixel| {
                let stands_out = palette.stands_out(background, pixel);
                is_clear &= stands_out.is_some();
                stands_out == Some(true)
            })?;
            if is_clear && self.coverage().opposite().is_background() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::new(self.image.size);
        self.image.raster.rows().for_each(|(y, row)| coverage.add_row(y as u64, row));
        coverage
    }
}

/// Whether black pixels on white are the cells of a drawing, and not the dead cells of a crowded board.
/// Those are scattered, or form solid holes, while most live cells have from one to four neighbours.
fn is_drawing(black: &Raster, has_margin: bool) -> bool {
    const SAMPLE: usize = 1 << 16;
    let (mut cells, mut lone, mut crowded) = (0, 0, 0);
    for (x, y) in black.runs().flat_map(Run::cells).take(SAMPLE) {
        let is_black = |at: &i64| black.get((x + at % 3 - 1) as u64, (y + at / 3 - 1) as u64);
        let neighbours = (0..9).filter(is_black).count() - 1;
        cells += 1;
        lone += usize::from(neighbours == 0);
        crowded += usize::from(neighbours > 4);
    }
    cells > 2 && 2 * crowded <= cells && lone * if has_margin { 2 } else { 16 } <= cells
}

/// Names the cause, and the values of `alive` that settle it.
fn refusal(palette: &Palette, is_array: bool) -> Error {
    let error = if palette.has_nan {
        FileError::new(Syntax, "the array holds NaN or infinity")
    } else if !palette.has_more {
        let cause = "it is not clear which colour is alive, as none is plainly the background";
        let names = palette.colours.into_iter().flatten().map(colours::name);
        let offer = |error: FileError, name| error.or(&format!("for {name}"), "alive", name);
        return names.fold(FileError::new(Syntax, cause), offer).into();
    } else if is_array {
        let cause =
            "the array has more than two values: if they are coordinates, save them as text";
        FileError::new(Syntax, cause).or("if all but 0 are alive", "alive", "nonzero")
    } else {
        FileError::new(Syntax, "the picture has more than two colours")
            .or("if the dark ones are alive", "alive", "dark")
            .or("if the light ones are", "alive", "light")
            .or("if all but black are", "alive", "nonzero")
    };
    error.or("if only one value is alive", "alive", "VALUE").into()
}
