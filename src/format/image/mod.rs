//! The formats that hold a number or a colour for each cell of a rectangle.
//!
//! A codec here does not choose the live colour. It reads its header, and hands its rows to [`pack`],
//! which gives a bit for each pixel by the caller's test.

pub mod coverage;
pub mod netpbm;
pub mod npy;
pub mod pack;
#[cfg(feature = "png")]
pub mod png;

use alloc::{string::String, vec::Vec};

use crate::base::error::{Error, Warning, WarningKind};
use crate::pattern::{Colour, raster::Raster};

/// Fills a buffer with the next bytes, or gives `false` if they end first.
type Fill<'a> = &'a mut dyn FnMut(&mut [u8]) -> Result<bool, Error>;

/// The start of a file, and a way to read the rest where that is too much to hold.
pub struct Source<'a> {
    pub head: &'a [u8],
    pub tail: Fill<'a>,
}

impl Source<'_> {
    fn fill(&mut self, buffer: &mut [u8]) -> Result<bool, Error> {
        let (from_head, from_tail) = buffer.split_at_mut(buffer.len().min(self.head.len()));
        from_head.copy_from_slice(&self.head[..from_head.len()]);
        self.head = &self.head[from_head.len()..];
        Ok(from_tail.is_empty() || (self.tail)(from_tail)?)
    }

    /// Warns if anything but white space follows the last row.
    fn finish(self, mut image: DecodedImage) -> Result<DecodedImage, Error> {
        let mut byte = [0];
        if !self.head.trim_ascii().is_empty()
            || ((self.tail)(&mut byte)? && !byte[0].is_ascii_whitespace())
        {
            image.warn(WarningKind::Skipped, "skipped what follows the last row of the image");
        }
        Ok(image)
    }
}

/// Reads an image within a limit on the bytes of its raster.
pub type Decoder = fn(Source, usize, PixelTest) -> Result<DecodedImage, Error>;

/// Says whether a pixel's bit is to be set. It sees every colour, but not every pixel.
pub type PixelTest<'a> = &'a mut dyn FnMut(Pixel) -> bool;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pixel {
    /// Red, green, blue and opacity, from 0 to 1. All four are 0 if it is transparent.
    pub rgba: [f64; 4],
    /// The number in the file, if the pixel is a grey or an array's element.
    pub value: Option<f64>,
}

impl Pixel {
    fn grey(value: f64, level: f64) -> Self {
        Self { rgba: [level, level, level, 1.0], value: Some(value) }
    }

    /// From samples of `len` bits: a grey, or red, green and blue, and then perhaps the opacity.
    fn from_samples(bits: u64, channels: u64, len: u64, white: u64) -> Self {
        let sample = |index: u64| bits >> ((channels - 1 - index) * len) & ((1 << len) - 1);
        let opacity = if channels.is_multiple_of(2) { sample(channels - 1) } else { white };
        let [red, green, blue] = if channels < 3 { [0; 3] } else { [0, 1, 2] }.map(sample);
        let rgba = [red, green, blue, opacity].map(|sample| sample as f64 / white as f64);
        let value = (red == green && red == blue).then_some(red as f64);
        if opacity == 0 { Self::default() } else { Self { rgba, value } }
    }
}

/// What a file holds.
#[derive(Default)]
pub struct DecodedImage {
    /// The pixels that passed the test.
    pub raster: Raster,
    pub size: (u64, u64),
    /// The live colour, if the file or its format states one.
    pub alive: Option<Colour>,
    /// Lines with tags as in RLE, such as `#R B36/S23`, or a macrocell file that replaces the pixels.
    pub notes: String,
    /// Whether this is PGM with the very header that we write.
    pub has_our_pgm_header: bool,
    pub warnings: Vec<Warning>,
}

impl DecodedImage {
    pub fn warn(&mut self, kind: WarningKind, message: &str) {
        self.warnings.push(Warning::new(kind, message));
    }
}
