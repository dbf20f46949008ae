//! PNG, at a pixel a cell. A first pass counts the colours, and a second draws the live ones.

use alloc::{format, string::String, vec::Vec};
use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, Transformations};

use super::{Live, Source, broken, pack};
use crate::base::error::{Error, FileError, FileErrorKind::Limit};
use crate::base::fallible::filled;
use crate::import::ReadOptions;
use crate::import::{Reader, decode};
use crate::pattern::raster::Raster;
use crate::pattern::{Colour, Pattern, limits, text};

/// Red, green, blue and opacity, of 16 bits each. All transparent pixels are one colour.
#[derive(Clone, Copy, PartialEq)]
struct Pixel([u16; 4]);

impl Pixel {
    const TRANSPARENT: Self = Self([0; 4]);

    /// From 0 to 255, in front of a middle grey so that dark and light both show on transparency.
    fn brightness(self) -> usize {
        let [red, green, blue, opacity] = self.0.map(u64::from);
        let luma = (299 * red + 587 * green + 114 * blue) / 1000;
        ((luma * opacity + 0x8000 * (0xffff - opacity)) / 0xffff / 257) as usize
    }

    fn colour(self) -> Option<Colour> {
        let [red, green, blue, _] = self.0.map(|sample| (sample >> 8) as u8);
        (self != Self::TRANSPARENT).then_some(Colour([red, green, blue]))
    }

    /// As the option for the live colour takes it.
    fn name(self) -> String {
        match (self.0, self.colour()) {
            (_, None) => "transparent".into(),
            // A grey of 16 bits, such as the 1 of an array of 0 and 1.
            ([red, green, blue, _], _) if red % 257 != 0 && red == green && red == blue => {
                format!("{red}")
            }
            (_, Some(colour)) => format!("'{colour}'"),
        }
    }
}

struct Image<'a> {
    decoder: png::Reader<Cursor<&'a [u8]>>,
    size: (u64, u64),
    layout: Layout,
}

/// How a decoded row holds its pixels.
#[derive(Clone, Copy)]
struct Layout {
    channels: usize,
    is_16_bit: bool,
}

impl Layout {
    fn pixel_bytes(self) -> usize {
        self.channels << usize::from(self.is_16_bit)
    }

    #[inline]
    fn pixel(self, bytes: &[u8]) -> Pixel {
        let sample = |i: usize| {
            u16::from_be_bytes(if self.is_16_bit {
                [bytes[2 * i], bytes[2 * i + 1]]
            } else {
                [bytes[i]; 2]
            })
        };
        let opacity =
            if self.channels.is_multiple_of(2) { sample(self.channels - 1) } else { u16::MAX };
        match self.channels {
            _ if opacity == 0 => Pixel::TRANSPARENT,
            1 | 2 => Pixel([sample(0), sample(0), sample(0), opacity]),
            _ => Pixel([sample(0), sample(1), sample(2), opacity]),
        }
    }
}

/// The first two colours with their counts, and how many pixels have each brightness.
struct Tally {
    colours: [(Pixel, u64); 2],
    has_more_colours: bool,
    histogram: [u64; 256],
}

impl<'a> Image<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (cols, rows) = decoder.read_header_info().map_err(broken_png)?.size();
        let (cols, rows) = (u64::from(cols), u64::from(rows));
        if cols.max(rows) > limits::MAX_PNG_SIDE || cols * rows > limits::MAX_PNG_PIXELS {
            return Err(too_large((cols, rows)));
        }
        let decoder = decoder.read_info().map_err(broken_png)?;
        let (colour_type, depth) = decoder.output_color_type();
        let layout =
            Layout { channels: colour_type.samples(), is_16_bit: depth == BitDepth::Sixteen };
        Ok(Self { decoder, size: (cols, rows), layout })
    }

    fn tally(mut self) -> Result<Tally, Error> {
        let (colours, histogram) = ([(Pixel::TRANSPARENT, 0); 2], [0; 256]);
        let mut tally = Tally { colours, has_more_colours: false, histogram };
        // Interlaced or not, these rows hold each pixel once.
        while let Some(row) = self.decoder.next_row().map_err(broken_png)? {
            for bytes in row.data().chunks_exact(self.layout.pixel_bytes()) {
                let pixel = self.layout.pixel(bytes);
                tally.histogram[pixel.brightness()] += 1;
                match tally
                    .colours
                    .iter_mut()
                    .find(|(colour, count)| *colour == pixel || *count == 0)
                {
                    Some((colour, count)) => (*colour, *count) = (pixel, *count + 1),
                    None => tally.has_more_colours = true,
                }
            }
        }
        Ok(tally)
    }

    fn draw(mut self, is_alive: impl Fn(Pixel) -> bool) -> Result<Raster, Error> {
        let (layout, cols, mut words) = (self.layout, self.size.0, Vec::new());
        let mut draw_row = |row: &[u8]| {
            words.try_reserve(cols.div_ceil(64) as usize)?;
            for piece in row.chunks(64 * layout.pixel_bytes()) {
                words.push(pack(
                    piece.chunks_exact(layout.pixel_bytes()).map(|it| is_alive(layout.pixel(it))),
                ));
            }
            Ok::<_, Error>(())
        };
        if self.decoder.info().interlaced {
            // The tally has shown that the data is all there.
            let len =
                self.decoder.output_buffer_size().filter(|&len| len <= limits::MAX_FILE_BYTES);
            let mut frame = filled(0, len.ok_or_else(|| too_large(self.size))?)?;
            let info = self.decoder.next_frame(&mut frame).map_err(broken_png)?;
            frame
                .chunks_exact(cols as usize * layout.pixel_bytes())
                .take(info.height as usize)
                .try_for_each(draw_row)?;
        } else {
            while let Some(row) = self.decoder.next_row().map_err(broken_png)? {
                draw_row(row.data())?;
            }
        }
        Ok(Raster::new(words, cols))
    }
}

impl Tally {
    /// The least brightness that counts as light: halfway from the darkest pixel to the lightest.
    fn threshold(&self) -> usize {
        let darkest = self.histogram.iter().position(|&count| count > 0).unwrap_or(0);
        let lightest = self.histogram.iter().rposition(|&count| count > 0).unwrap_or(0);
        if darkest == lightest { 128 } else { (darkest + lightest) / 2 + 1 }
    }
}

pub fn read(source: Source, options: &ReadOptions) -> Result<Pattern, Error> {
    if source.head.len() > limits::MAX_FILE_BYTES {
        return Err(decode::too_large());
    }
    let tally = Image::open(source.head)?.tally()?;
    let (image, threshold) = (Image::open(source.head)?, tally.threshold());
    let (size, is_16_bit) = (image.size, image.layout.is_16_bit);
    let is_light = |pixel: Pixel| pixel.brightness() >= threshold;
    let mut reader = Reader::new("", options)?;
    let raster = match Live::of(options)? {
        Some(Live::Transparent) => image.draw(|pixel| pixel == Pixel::TRANSPARENT),
        Some(Live::Dark) => image.draw(|pixel| !is_light(pixel)),
        Some(Live::Light) => image.draw(is_light),
        Some(Live::Colour(colour)) => image.draw(|pixel| pixel.colour() == Some(colour)),
        Some(Live::Value(value)) => {
            let grey = if is_16_bit { value } else { value * 257.0 };
            image.draw(|pixel| {
                pixel.0[3] > 0 && pixel.0[..3].iter().all(|&it| f64::from(it) == grey)
            })
        }
        None if tally.has_more_colours => {
            let (dark, light) = tally.histogram.split_at(threshold);
            let light_is_alive = light.iter().sum::<u64>() <= dark.iter().sum();
            let (live, dead) = if light_is_alive { ("light", "dark") } else { ("dark", "light") };
            let advice = options.advice("alive", dead);
            reader.pattern.warnings.push(format!(
                "the picture has more than two colours, so it was split by brightness, with the \
                 {live} pixels alive; if not, {advice}, or name a colour"
            ));
            image.draw(|pixel| is_light(pixel) == light_is_alive)
        }
        None => {
            let [first, second] = tally.colours;
            let key = |(pixel, count): (Pixel, u64)| (count, usize::MAX - pixel.brightness());
            let (live, dead) =
                if key(first) < key(second) { (first, second) } else { (second, first) };
            let advice = options.advice("alive", dead.0.name());
            reader.pattern.warnings.push(match live {
                (_, 0) => {
                    format!("took the only colour, {}, for dead; if not, {advice}", dead.0.name())
                }
                (live, _) => {
                    format!("took the rarer colour, {}, for alive; if not, {advice}", live.name())
                }
            });
            image.draw(|pixel| pixel != dead.0)
        }
    }?;
    reader.finish_image(raster, size)
}

fn broken_png(error: DecodingError) -> Error {
    let message = format!("{error}");
    broken(format_args!("broken PNG: {}", text::printable(&message).collect::<String>()))
}

fn too_large((cols, rows): (u64, u64)) -> Error {
    let cause = format_args!("a PNG of {cols}x{rows} pixels is over the limit: convert it to PBM");
    FileError::new(Limit, cause).into()
}
