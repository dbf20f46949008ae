//! From rows of pixels to rows of bits.

use alloc::vec::Vec;
use core::fmt::Display;

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::fallible::filled;
use crate::pattern::raster::Raster;

/// The most that is read at a time. No row of a PNG is longer.
const PIECE_PIXELS: u64 = 1 << 16;
/// These follow a piece, so that loads of a fixed size need not stop at its end.
const SPARE_BYTES: usize = 64;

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
    let bytes_for = |pixels: u64| (pixels * bits).div_ceil(8) as usize;
    let mut buffer = filled(0, bytes_for(cols.min(PIECE_PIXELS)) + SPARE_BYTES)?;
    let mut test = CachedTest { test, pixels: [0; SLOTS], answers: [UNTESTED; SLOTS] };
    let mut words = Vec::new();
    for y in 0..if cols == 0 { 0 } else { rows } {
        for left in (0..cols).step_by(PIECE_PIXELS as usize) {
            let len = (cols - left).min(PIECE_PIXELS);
            if !fill(&mut buffer[..bytes_for(len)])? {
                return Err(broken(&format_args!("the file ends after {y} of its {rows} rows")));
            }
            words.try_reserve(len.div_ceil(64) as usize)?;
            for x in (0..len).step_by(64) {
                words.push(test.word(&buffer[bytes_for(x)..], (len - x).min(64), bits));
            }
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
/// The answer in an empty slot. It is larger than the sum of 32 real answers at a bit each.
const UNTESTED: u64 = 1 << 32;

/// A test is slow and an image has few colours, so each slot keeps its last pixel and the answer, 0 or 1.
struct CachedTest<'a> {
    test: &'a mut dyn FnMut(u64) -> bool,
    pixels: [u64; SLOTS],
    answers: [u64; SLOTS],
}

impl CachedTest<'_> {
    fn answer(&mut self, pixel: u64) -> u64 {
        let slot = (pixel % SLOTS as u64) as usize;
        if self.pixels[slot] != pixel || self.answers[slot] == UNTESTED {
            (self.pixels[slot], self.answers[slot]) = (pixel, (self.test)(pixel).into());
        }
        self.answers[slot]
    }

    /// The answers for the first `count` pixels, from the lowest bit on. The other bits mean nothing.
    fn word(&mut self, bytes: &[u8], count: u64, bits: u64) -> u64 {
        let load =
            |at: u64| bytes[at as usize..].first_chunk().map_or(0, |it| u64::from_be_bytes(*it));
        if bits == 1 {
            let [zeros, ones] = [0, 1].map(|bit| self.answer(bit) * u64::MAX);
            return (load(0) & ones | !load(0) & zeros).reverse_bits();
        }
        // A byte is the number of its slot, so it needs only a look-up. An empty slot shows in the sum.
        if bits == 8 {
            let append = |sum, &byte: &u8| 2 * sum + self.answers[usize::from(byte)];
            let (low, high) =
                (bytes[..32].iter().rfold(0, append), bytes[32..64].iter().rfold(0, append));
            if low | high < UNTESTED {
                return high << 32 | low;
            }
        }
        (0..count).fold(0, |word, x| word | self.answer(load(x * (bits / 8)) >> (64 - bits)) << x)
    }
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
