//! The formats that hold a number or a colour for each cell of a rectangle.
//!
//! A codec here does not choose the live colour. Its caller passes a test for pixels, and gets back
//! a bit for each. The size in a header is only a claim, so memory is taken as the rows arrive.

mod coverage;
#[cfg(feature = "png")]
pub mod drawing;
pub mod netpbm;
pub mod npy;
#[cfg(feature = "png")]
pub mod png;

use alloc::{string::String, vec::Vec};
use core::fmt::Display;

pub use coverage::Coverage;

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::fallible::push;
use crate::pattern::Colour;
use crate::pattern::raster::Raster;

/// The start of a file, and a way to read the rest where that is too much to hold.
pub struct Source<'a> {
    pub head: &'a [u8],
    /// Fills a buffer with the next bytes, or gives `false` if the file ends first.
    pub tail: &'a mut dyn FnMut(&mut [u8]) -> Result<bool, Error>,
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
    fn grey(value: f64, white: f64) -> Self {
        let level = value / white;
        Self { rgba: [level, level, level, 1.0], value: Some(value) }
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
    /// Lines with tags as in RLE, such as `#C a comment` and `#R B36/S23`.
    pub notes: String,
    /// How we drew it.
    #[cfg(feature = "png")]
    pub drawing: Option<drawing::Drawing>,
    /// Whether this is PGM with the very header that we write.
    pub has_our_pgm_header: bool,
    /// Whether each line of text is as long as the image is high, and not as it is wide.
    pub has_transposed_lines: bool,
    /// Whether there are more frames, or more data after the last row.
    pub has_more: bool,
}

/// Turns pixels into bits. Nearly every image has two colours, so the first two are tested once, and
/// after that are recognised by their bytes, 64 pixels at a time.
struct Packer<'a> {
    words: Vec<u64>,
    /// Tests a pixel that is given as its bytes, read as a big-endian number.
    test: &'a mut dyn FnMut(u64) -> bool,
    known: [Option<(u64, bool)>; 2],
}

impl<'a> Packer<'a> {
    fn new(test: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { words: Vec::new(), test, known: [None; 2] }
    }

    /// Adds a row, or a part that starts at a multiple of 64 pixels. Each pixel has `len` bytes.
    fn add_bytes(&mut self, bytes: &[u8], len: usize) -> Result<(), Error> {
        let mut pixels = [0; 64];
        for bytes in bytes.chunks(64 * len) {
            if len == 1 {
                pixels.iter_mut().zip(bytes).for_each(|(pixel, &byte)| *pixel = byte.into());
            } else {
                pixels.iter_mut().zip(bytes.chunks(len)).for_each(|(to, it)| *to = big_endian(it));
            }
            self.add_word(&pixels[..bytes.len() / len])?;
        }
        Ok(())
    }

    /// Adds from 1 to 64 pixels.
    fn add_word(&mut self, pixels: &[u64]) -> Result<(), Error> {
        let (mut word, mut untested) = (0, u64::MAX >> (64 - pixels.len()));
        for known in &mut self.known {
            let Some(&next) = pixels.get(untested.trailing_zeros() as usize) else { break };
            let (pixel, passes) = *known.get_or_insert_with(|| (next, (self.test)(next)));
            let same = pixels.iter().rfold(0, |bits, &it| bits << 1 | u64::from(it == pixel));
            word |= if passes { same } else { 0 };
            untested &= !same;
        }
        while untested != 0 {
            let at = untested.trailing_zeros();
            word |= u64::from((self.test)(pixels[at as usize])) << at;
            untested &= untested - 1;
        }
        push(&mut self.words, word)
    }
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

impl Source<'_> {
    /// Visits rows of pixels of `bits` bits, in pieces that start at multiples of 64 pixels.
    fn for_each_piece(
        &mut self,
        (cols, rows): (u64, u64),
        bits: u64,
        visit: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // This holds whole words of pixels of 1, 2, 3, 4, 6 or 8 bytes.
        let mut buffer = [0; 64 * 24 * 4];
        for y in 0..if cols == 0 { 0 } else { rows } {
            let mut bytes_left = (cols * bits).div_ceil(8);
            while bytes_left > 0 {
                let len = bytes_left.min(buffer.len() as u64) as usize;
                let (from_head, from_tail) = buffer[..len].split_at_mut(len.min(self.head.len()));
                from_head.copy_from_slice(&self.head[..from_head.len()]);
                self.head = &self.head[from_head.len()..];
                if !from_tail.is_empty() && !(self.tail)(from_tail)? {
                    return Err(cut_short(y, rows));
                }
                visit(&buffer[..len])?;
                bytes_left -= len as u64;
            }
        }
        Ok(())
    }

    /// Whether anything but white space follows.
    fn has_more(&mut self) -> Result<bool, Error> {
        let mut byte = [0];
        Ok(!self.head.trim_ascii().is_empty()
            || ((self.tail)(&mut byte)? && !byte[0].is_ascii_whitespace()))
    }
}

/// Holds a stated size against the memory limit, before any row is read.
fn check_size((cols, rows): (u64, u64), memory_limit: usize) -> Result<(), Error> {
    // A side may be long while the other is 0.
    let needed = Raster::bytes_for(cols.max(1), rows.max(1));
    // Below this bound, counting a file's bits cannot overflow.
    match usize::try_from(needed).ok().filter(|&bytes| bytes as u64 <= u64::MAX >> 10) {
        None => Err(FileError::new(FileErrorKind::Limit, Error::Size { cols, rows }).into()),
        Some(needed) if needed > memory_limit => {
            let (cols, rows) = (cols as usize, rows as usize);
            Err(Error::BoardLimit { cols, rows, needed, bytes: memory_limit })
        }
        Some(_) => Ok(()),
    }
}

fn cut_short(rows_read: u64, rows: u64) -> Error {
    broken(&format_args!("the file ends after {rows_read} of its {rows} rows"))
}

fn broken(cause: &dyn Display) -> Error {
    FileError::new(FileErrorKind::Syntax, cause).into()
}
