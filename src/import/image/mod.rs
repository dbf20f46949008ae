//! From an image to a pattern: which pixels are alive, and how many of them make a cell.

mod colours;
mod squares;

use self::colours::{Alive, LiveColour, Palette};
use crate::base::error::FileErrorKind::{Syntax, Unsupported};
use crate::base::error::{Error, FileError, Warning, WarningKind};
use crate::format::Format;
pub use crate::format::image::Source;
use crate::format::image::{DecodedImage, Decoder, PixelTest, netpbm, npy};
use crate::format::text::encoding::too_large;
use crate::format::text::parser::{Parser, quote};
use crate::import::options::ReadOptions;
use crate::pattern::{Pattern, cells::Cells, limits, text};

pub fn is_image(head: &[u8]) -> bool {
    format_of(head).is_some()
}

fn format_of(head: &[u8]) -> Option<Format> {
    match head {
        _ if head.starts_with(npy::MAGIC) => Some(Format::Npy),
        _ if head.starts_with(b"\x89PNG\r\n\x1a\n") => Some(Format::Png),
        _ => netpbm::format_of(head),
    }
}

/// Reads a file that [`is_image`].
pub fn read(source: Source, options: &ReadOptions) -> Result<Pattern, Error> {
    let format = format_of(source.head).unwrap_or(Format::Pbm);
    if let Some(asked) = options.format.filter(|&asked| asked != format) {
        return Err(
            FileError::new(Syntax, format_args!("this file is {format}, not {asked}")).into()
        );
    }
    let decoder: Decoder = match format {
        Format::Npy => npy::decode,
        #[cfg(feature = "png")]
        Format::Png => crate::format::image::png::decode,
        #[cfg(not(feature = "png"))]
        Format::Png => {
            let cause = "this is a PNG image, and the library's png feature is off";
            return Err(FileError::new(Unsupported, cause).into());
        }
        _ => netpbm::decode,
    };
    let is_whole = source.head.len() <= limits::MAX_FILE_BYTES;
    let is_streamed = format == Format::Npy || matches!(source.head, [b'P', b'4'..=b'6', ..]);
    if !is_whole && !is_streamed {
        return Err(too_large());
    }
    let mut file = ImageFile { format, decoder, source, is_whole, options, doubt: None };
    let image = file.live_pixels()?;
    into_pattern(image, format, file.doubt)
}

struct ImageFile<'a, 'b> {
    format: Format,
    decoder: Decoder,
    source: Source<'a>,
    /// Whether all of the file is in memory, so that it can be decoded more than once.
    is_whole: bool,
    options: &'b ReadOptions,
    /// Set where the live colour is likely, but not certain.
    doubt: Option<Warning>,
}

impl ImageFile<'_, '_> {
    fn decode(&mut self, test: PixelTest) -> Result<DecodedImage, Error> {
        let source = Source { head: self.source.head, tail: self.source.tail };
        (self.decoder)(source, self.options.memory_limit, test)
    }

    /// The image, with the live pixels in its raster. One pass is enough for two colours: it marks
    /// those of the second, and the raster is inverted if the first turns out to be alive.
    fn live_pixels(&mut self) -> Result<DecodedImage, Error> {
        let asked = self.options.alive.as_deref().map(|name| {
            let cause = "names no pixels: give a colour, a number, dark, light or nonzero";
            let unknown = || FileError::new(Unsupported, format_args!("{} {cause}", quote(name)));
            Alive::parse(name).ok_or_else(unknown)
        });
        let (asked, mut palette) = (asked.transpose()?, Palette::default());
        let mut image = self.decode(&mut |pixel| {
            palette.add(pixel);
            asked.map_or(palette.colours[0] != Some(pixel), |alive| alive.includes(pixel))
        })?;
        let first = palette.colours[0].unwrap_or_default();
        let is_first_alive = match (asked, image.alive.map(Alive::Colour)) {
            (Some(asked), _) => match asked.fitted_to(&palette) {
                fitted if fitted == asked || !self.is_whole => return Ok(image),
                fitted => return self.decode(&mut |pixel| fitted.includes(pixel)),
            },
            _ if palette.has_nan => {
                let error = FileError::new(Syntax, "the array holds NaN or infinity");
                return Err(error.or("to take only one value for alive", "alive", "VALUE").into());
            }
            (_, Some(stated)) if self.is_whole && !palette.is_split_by(stated) => {
                return self.decode(&mut |pixel| stated.includes(pixel));
            }
            _ if palette.has_more => return self.against_background(&palette),
            (_, Some(stated)) => stated.includes(first),
            (_, None) => self.is_first_alive(&mut image, &palette)?,
        };
        if is_first_alive {
            image.raster = image.raster.inverted();
        }
        Ok(image)
    }

    fn is_first_alive(
        &mut self,
        image: &mut DecodedImage,
        palette: &Palette,
    ) -> Result<bool, Error> {
        match colours::judge(image, self.format, palette) {
            LiveColour::Sure(is_alive) => Ok(is_alive),
            LiveColour::Likely(is_alive) => {
                let is_black_first = palette.colours[0].is_some_and(|it| it.value == Some(0.0));
                let [taken, other] = if is_alive == is_black_first {
                    ["black", "white"]
                } else {
                    ["white", "black"]
                };
                let warning =
                    Warning::new(WarningKind::Assumed, format_args!("took {taken} for alive"));
                self.doubt = Some(warning.or("if not", "alive", other));
                Ok(is_alive)
            }
            LiveColour::Unsettled => {
                let cause =
                    "it is not clear which colour is alive, as none is plainly the background";
                let mut error = FileError::new(Syntax, cause);
                for name in palette.colours.into_iter().flatten().map(colours::name) {
                    error = error.or(&alloc::format!("for {name}"), "alive", name);
                }
                Err(error.into())
            }
        }
    }

    /// Reads a picture of more than two colours, if one of its first two is the background and the
    /// others stand out from it.
    fn against_background(&mut self, palette: &Palette) -> Result<DecodedImage, Error> {
        let tries = if self.is_whole && self.format != Format::Npy { 2 } else { 0 };
        for index in 0..tries {
            let mut is_clear = true;
            let image = self.decode(&mut |pixel| {
                let stands_out = palette.stands_out(index, pixel);
                is_clear &= stands_out.is_some();
                stands_out == Some(true)
            })?;
            if is_clear && colours::is_background(colours::coverage(&image).opposite()) {
                return Ok(image);
            }
        }
        let error = if self.format == Format::Npy {
            let cause =
                "the array has more than two values: if they are coordinates, save them as text";
            FileError::new(Syntax, cause).or("if all but 0 are alive", "alive", "nonzero")
        } else {
            FileError::new(Syntax, "the picture has more than two colours")
                .or("if the dark ones are alive", "alive", "dark")
                .or("if the light ones are", "alive", "light")
                .or("if all but black are", "alive", "nonzero")
        };
        Err(error.or("if only one is", "alive", "VALUE").into())
    }
}

fn into_pattern(
    image: DecodedImage,
    format: Format,
    doubt: Option<Warning>,
) -> Result<Pattern, Error> {
    let DecodedImage { mut raster, mut size, .. } = image;
    let mut parser = Parser::new(&image.notes);
    if image.has_more {
        let what = if format == Format::Png {
            "the frames after the first"
        } else {
            "what follows the last row of the image"
        };
        parser.pattern.warn(Warning::new(WarningKind::Skipped, format_args!("skipped {what}")));
    }
    #[cfg(feature = "png")]
    if image.drawing.is_some_and(|it| it.window.zoom > 0) {
        if image.notes.is_empty() {
            let cause = "several cells share each pixel of this picture, so it cannot be read";
            return Err(FileError::new(Unsupported, cause).into());
        }
        crate::format::text::macrocell::read(&mut parser, &image.notes)?;
        return parser.finish();
    }
    for line in text::filled_lines(&image.notes).filter(|line| line.starts_with('#')) {
        parser.note(line)?;
    }
    if image.has_transposed_lines {
        let cause =
            "each line is as long as the image is high: its header must give the width first";
        parser.pattern.warn(Warning::new(WarningKind::Assumed, cause));
    }
    doubt.into_iter().for_each(|warning| parser.pattern.warn(warning));

    #[cfg(feature = "png")]
    if let Some(drawing) = image.drawing {
        let window = drawing.window;
        size = (window.cols as u64, window.rows as u64);
        raster = squares::sample(&raster, size, &|col, row| drawing.middle_of(col, row))?;
        let (left, top) = crate::pattern::frame::corner(parser.pattern.grid);
        parser.position = Some((window.x.saturating_add(left), window.y.saturating_add(top)));
    }
    if matches!(format, Format::Png | Format::Ppm)
        && parser.position.is_none()
        && let Some(side) = squares::cell_side(&raster, size, image.alive.is_some())
    {
        size = (size.0 / side, size.1 / side);
        raster = squares::sample(&raster, size, &|col, row| (col * side, row * side))?;
        let cause = format_args!("took each square of {side} pixels for a cell");
        parser.pattern.warn(Warning::new(WarningKind::Assumed, cause));
    }
    parser.place_picture(Cells::Raster(raster), size)?;
    parser.finish()
}
