//! From an image to a pattern: which pixels are alive, and how many of them make a cell.

mod alive;
mod colours;
mod squares;

use self::colours::Alive;
use crate::base::error::FileErrorKind::{Syntax, Unsupported};
use crate::base::error::{Error, FileError, WarningKind};
use crate::format::Format;
pub use crate::format::image::Source;
use crate::format::image::{DecodedImage, Decoder, PixelTest, netpbm, npy, pack::sample};
use crate::format::text::parser::{Parser, quote};
use crate::format::text::{encoding::too_large, macrocell};
use crate::import::options::ReadOptions;
use crate::pattern::{Pattern, cells::Cells, limits, text};

pub fn is_image(head: &[u8]) -> bool {
    codec(head).is_some()
}

fn codec(head: &[u8]) -> Option<(Format, Decoder)> {
    #[cfg(feature = "png")]
    let png: Decoder = crate::format::image::png::decode;
    #[cfg(not(feature = "png"))]
    let png: Decoder = |_, _, _| {
        let cause = "this is a PNG image, and the library's png feature is off";
        Err(FileError::new(Unsupported, cause).into())
    };
    match head {
        _ if head.starts_with(npy::MAGIC) => Some((Format::Npy, npy::decode)),
        _ if head.starts_with(b"\x89PNG\r\n\x1a\n") => Some((Format::Png, png)),
        _ => Some((netpbm::format_of(head)?, netpbm::decode)),
    }
}

/// Reads a file that [`is_image`].
pub fn read(Source { head, tail }: Source, options: &ReadOptions) -> Result<Pattern, Error> {
    let (format, decoder) = codec(head).ok_or(Error::Argument("this file is no image"))?;
    if let Some(asked) = options.format.filter(|&asked| asked != format) {
        let cause = format_args!("this file is {format}, not {asked}");
        return Err(FileError::new(Syntax, cause).into());
    }
    let asked = options.alive.as_deref().map(|name| {
        let cause = "names no pixels: give a colour, a number, dark, light or nonzero";
        let unknown = || FileError::new(Unsupported, format_args!("{} {cause}", quote(name)));
        Alive::parse(name).ok_or_else(unknown)
    });
    // Only the binary rows of an array or of Netpbm go on beyond the head, and only in one pass.
    let (is_array, is_streamed) = (format == Format::Npy, head.len() > limits::MAX_FILE_BYTES);
    let mut may_stream = is_array || matches!(head, [b'P', b'4'..=b'6', ..]);
    let mut decode = |test: PixelTest| {
        if is_streamed && !core::mem::take(&mut may_stream) {
            return Err(too_large());
        }
        decoder(Source { head, tail }, options.memory_limit, test)
    };
    into_pattern(
        alive::live_pixels(&mut decode, asked.transpose()?, is_array, is_streamed)?,
        format,
    )
}

fn into_pattern(mut image: DecodedImage, format: Format) -> Result<Pattern, Error> {
    let notes = core::mem::take(&mut image.notes);
    let mut parser = Parser::new(&notes);
    if notes.starts_with("[M2]") {
        macrocell::read(&mut parser, &notes)?;
        return parser.finish();
    }
    for line in text::filled_lines(&notes).filter(|line| line.starts_with('#')) {
        parser.note(line)?;
    }
    if matches!(format, Format::Png | Format::Ppm)
        && parser.position.is_none()
        && let Some(side) = squares::cell_side(&image.raster, image.size, image.alive.is_some())
    {
        image.size = (image.size.0 / side, image.size.1 / side);
        image.raster = sample(image.size, &|x, y| image.raster.get(x * side, y * side))?;
        let message = alloc::format!("took each square of {side} pixels for a cell");
        image.warn(WarningKind::Assumed, &message);
    }
    image.warnings.into_iter().for_each(|warning| parser.pattern.warn(warning));
    parser.place_picture(Cells::Raster(image.raster), image.size)?;
    parser.finish()
}
