//! From rows of pixels to rows of bits.

use alloc::vec::Vec;
use core::fmt::Display;

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::fallible::filled;
use crate::pattern::raster::Raster;

/// The most that is read at a time. It holds any row of a PNG, and whole words of any pixels.
const PIECE_BYTES: u64 = 3 << 18;

/// Reads rows of pixels that take `bits` bits each, and keeps a bit for each: whether it passes `test`,
/// which takes its bytes as a big-endian number. `fill` is asked for a row, or a piece of one, at a time.
///
/// The size in a header is only a claim, so memory is taken as the rows arrive.
pub fn pack(
    (cols, rows): (u64, u64),
    bits: u64,
    memory_limit: usize,
    fill: &mut dyn FnMut(&mut [u8]) -> Result<bool, Error>,
    test: &mut dyn FnMut(u64) -> bool,
) -> Result<Raster, Error> {
    check_size((cols, rows), memory_limit)?;
    let row_bytes = (cols * bits).div_ceil(8);
    let (mut words, mut buffer) = (Vec::new(), filled(0, row_bytes.min(PIECE_BYTES) as usize)?);
    let mut test = CachedTest { test, pixels: [0; SLOTS], answers: [UNTESTED; SLOTS] };
    for y in 0..if cols == 0 { 0 } else { rows } {
        for start in (0..row_bytes).step_by(PIECE_BYTES as usize) {
            let piece = &mut buffer[..(row_bytes - start).min(PIECE_BYTES) as usize];
            if !fill(piece)? {
                return Err(broken(&format_args!("the file ends after {y} of its {rows} rows")));
            }
            let groups = piece.chunks(8 * bits as usize);
            words.try_reserve(groups.len())?;
            words.extend(groups.map(|bytes| test.word(bytes, bits)));
        }
    }
    Ok(Raster::new(words, cols))
}

/// Asks for each bit of a raster by its column and row.
pub fn sample(
    (cols, rows): (u64, u64),
    is_set: &dyn Fn(u64, u64) -> bool,
) -> Result<Raster, Error> {
    let stride = cols.div_ceil(64);
    let mut words = filled(0, (stride * rows) as usize)?;
    for (word, at) in words.iter_mut().zip(0..) {
        let (left, row) = (at % stride * 64, at / stride);
        *word =
            (left..cols.min(left + 64)).rfold(0, |it, col| it << 1 | u64::from(is_set(col, row)));
    }
    Ok(Raster::new(words, cols))
}

/// A prime, so that colours seldom share a slot, and large enough that bytes never do.
const SLOTS: usize = 263;
const UNTESTED: u8 = 2;

/// A test is slow and an image has few colours, so each slot keeps its last pixel and the answer, 0 or 1.
struct CachedTest<'a> {
    test: &'a mut dyn FnMut(u64) -> bool,
    pixels: [u64; SLOTS],
    answers: [u8; SLOTS],
}

impl CachedTest<'_> {
    fn answer(&mut self, pixel: u64) -> u64 {
        let slot = (pixel % SLOTS as u64) as usize;
        if self.pixels[slot] != pixel || self.answers[slot] == UNTESTED {
            (self.pixels[slot], self.answers[slot]) = (pixel, (self.test)(pixel).into());
        }
        self.answers[slot].into()
    }

    /// The answers for up to 64 pixels, the first in the lowest bit.
    fn word(&mut self, bytes: &[u8], bits: u64) -> u64 {
        if bits == 1 {
            let [zeros, ones] = [0, 1].map(|bit| self.answer(bit) * u64::MAX);
            let word = (big_endian(bytes) << (64 - 8 * bytes.len())).reverse_bits();
            return word & ones | !word & zeros;
        }
        // A byte is its own slot, so once all of them have been tested a look-up is enough.
        if bits == 8 {
            let answers = bytes.iter().map(|&byte| u64::from(self.answers[usize::from(byte)]));
            let (word, any) = answers.rfold((0, 0), |(word, any), it| (word << 1 | it, any | it));
            if any < UNTESTED.into() {
                return word;
            }
        }
        let pixels = bytes.chunks(bits as usize / 8).enumerate();
        pixels.fold(0, |word, (at, pixel)| word | self.answer(big_endian(pixel)) << at)
    }
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Holds a stated size against the memory limit.
pub fn check_size((cols, rows): (u64, u64), memory_limit: usize) -> Result<(), Error> {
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

pub fn broken(cause: &dyn Display) -> Error {
    FileError::new(FileErrorKind::Syntax, cause).into()
}
