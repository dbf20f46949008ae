//! The formats that hold a number or a colour for each cell of a rectangle.
//!
//! Their size is only a claim. Memory is taken a piece of a row at a time, as the data arrives.

mod netpbm;
mod npy;
#[cfg(feature = "png")]
mod png;

use alloc::vec::Vec;

use super::{Reader, quote, unsupported};
use crate::base::error::FileErrorKind::{Limit, Syntax};
use crate::base::error::{Error, FileError};
use crate::format::Format;
use crate::import::ReadOptions;
use crate::pattern::cells::Cells;
use crate::pattern::raster::Raster;
use crate::pattern::{Colour, Pattern};

/// A file: its start, and a way to the rest where that is too much to hold.
pub struct Source<'a> {
    pub head: &'a [u8],
    /// Fills a buffer with the next bytes, or gives `false` if the file ends first.
    pub tail: &'a mut dyn FnMut(&mut [u8]) -> Result<bool, Error>,
}

/// A format that its first bytes give away.
pub struct ImageFormat {
    format: Format,
    recognises: fn(&[u8]) -> bool,
    pub read: fn(Source, &ReadOptions) -> Result<Pattern, Error>,
}

static FORMATS: [ImageFormat; 4] = [
    ImageFormat { format: Format::Pbm, recognises: netpbm::is_pbm, read: netpbm::read },
    ImageFormat { format: Format::Pgm, recognises: netpbm::is_pgm_or_ppm, read: netpbm::read },
    ImageFormat { format: Format::Npy, recognises: npy::is_npy, read: npy::read },
    ImageFormat {
        format: Format::Png,
        recognises: |bytes| bytes.starts_with(b"\x89PNG\r\n\x1a\n"),
        #[cfg(feature = "png")]
        read: png::read,
        #[cfg(not(feature = "png"))]
        read: |_, _| Err(unsupported("this is a PNG image, and the library's png feature is off")),
    },
];

/// The format of a file that is an image. It is an error if the caller has asked for another.
pub fn recognise(
    head: &[u8],
    options: &ReadOptions,
) -> Result<Option<&'static ImageFormat>, Error> {
    match (FORMATS.iter().find(|image| (image.recognises)(head)), options.format) {
        (Some(image), Some(asked)) if image.format != asked => {
            Err(broken(format_args!("this file is {}, not {asked}", image.format)))
        }
        (image, _) => Ok(image),
    }
}

/// The bytes that are read at a time: whole words of cells, whatever the size of a sample.
const PIECE: usize = 4096;

impl Source<'_> {
    fn fill(&mut self, buffer: &mut [u8]) -> Result<bool, Error> {
        let (from_head, from_tail) = buffer.split_at_mut(buffer.len().min(self.head.len()));
        let taken;
        (taken, self.head) = self.head.split_at(from_head.len());
        from_head.copy_from_slice(taken);
        Ok(from_tail.is_empty() || (self.tail)(from_tail)?)
    }

    /// Reads rows of cells that take `bits` bits each. `pack` makes a word of the bytes of up to 64.
    fn rows(
        &mut self,
        (cols, rows): (u64, u64),
        bits: u64,
        pack: impl Fn(&[u8]) -> u64,
    ) -> Result<Raster, Error> {
        let (mut words, mut buffer) = (Vec::new(), [0; PIECE]);
        for y in 0..if cols == 0 { 0 } else { rows } {
            let mut bytes_left = (cols * bits).div_ceil(8);
            while bytes_left > 0 {
                let piece = &mut buffer[..bytes_left.min(PIECE as u64) as usize];
                if !self.fill(piece)? {
                    return Err(cut_short(y, rows));
                }
                let samples = piece.chunks(8 * bits as usize);
                words.try_reserve(samples.len())?;
                words.extend(samples.map(&pack));
                bytes_left -= piece.len() as u64;
            }
            if let Some(last) = words.last_mut() {
                *last &= u64::MAX >> (cols.wrapping_neg() % 64);
            }
        }
        Ok(Raster::new(words, cols))
    }

    /// Whether anything but white space follows.
    fn has_more(&mut self) -> Result<bool, Error> {
        let mut byte = [0];
        Ok(!self.head.trim_ascii().is_empty()
            || ((self.tail)(&mut byte)? && !byte[0].is_ascii_whitespace()))
    }
}

/// A word with a bit for each of up to 64 cells, the first lowest.
fn pack(cells: impl DoubleEndedIterator<Item = bool>) -> u64 {
    cells.rfold(0, |word, is_alive| word << 1 | u64::from(is_alive))
}

/// Holds a stated size against the memory limit, before any row is read.
fn admit((cols, rows): (u64, u64), options: &ReadOptions) -> Result<(), Error> {
    // A side may be long while the other is 0.
    let needed = Raster::bytes_for(cols.max(1), rows.max(1));
    let Some(needed) = usize::try_from(needed).ok().filter(|&bytes| bytes as u64 <= u64::MAX >> 10)
    else {
        return Err(FileError::new(Limit, Error::Size { cols, rows }).into());
    };
    if needed > options.memory_limit {
        let (cols, rows) = (cols as usize, rows as usize);
        return Err(Error::BoardLimit { cols, rows, needed, bytes: options.memory_limit });
    }
    Ok(())
}

fn cut_short(rows_read: u64, rows: u64) -> Error {
    broken(format_args!("the file ends after {rows_read} of its {rows} rows"))
}

fn broken(cause: impl core::fmt::Display) -> Error {
    FileError::new(Syntax, cause).into()
}

/// Which pixels the caller says are alive.
#[derive(Clone, Copy, PartialEq)]
enum Live {
    Dark,
    Light,
    Transparent,
    Colour(Colour),
    Value(f64),
}

impl Live {
    fn of(options: &ReadOptions) -> Result<Option<Self>, Error> {
        let Some(name) = options.alive.as_deref() else { return Ok(None) };
        Ok(Some(match (name, name.parse(), name.parse()) {
            ("dark", ..) => Self::Dark,
            ("light", ..) => Self::Light,
            ("transparent", ..) => Self::Transparent,
            (_, Ok(colour), _) => Self::Colour(colour),
            (.., Ok(value)) => Self::Value(value),
            _ => {
                let cause = "names no pixels: give a colour, a number, dark or light";
                return Err(unsupported(format_args!("{} {cause}", quote(name))));
            }
        }))
    }

    /// Whether a sample is alive, on a scale of grey from 0 to `white`. By default all but 0 are.
    fn has_grey(live: Option<Self>, sample: f64, white: f64) -> bool {
        match live {
            None => sample != 0.0,
            Some(Self::Dark) => 2.0 * sample < white,
            Some(Self::Light) => 2.0 * sample >= white,
            Some(Self::Transparent) => false,
            Some(Self::Colour(colour)) => colour.0 == [(sample * 255.0 / white + 0.5) as u8; 3],
            Some(Self::Value(value)) => sample == value,
        }
    }
}

impl Reader<'_> {
    fn finish_image(mut self, raster: Raster, size: (u64, u64)) -> Result<Pattern, Error> {
        self.pattern.cells = self.place_picture(Cells::Raster(raster), size, self.text)?;
        self.finish()
    }
}
