//! PBM, PGM and PPM, in text (`P1`, `P2`, `P3`) and in binary (`P4`, `P5`, `P6`).

use alloc::format;

use super::pack::{broken, pack};
use super::{DecodedImage, Pixel, PixelTest, Source};
use crate::base::error::{Error, Excerpt, WarningKind};
use crate::base::fallible::extend_text;
use crate::format::{Format, text::encoding};
use crate::pattern::Colour;

/// This comment says that we wrote the file. So white is alive in PGM, and the comments that follow
/// are notes with tags.
pub const OUR_COMMENT: &str = "# torus-life";

/// The format of a file that has a header, even a broken one. The title of an oscillator, such as
/// `P2` or `P5 2 gliders`, is none.
pub fn format_of(bytes: &[u8]) -> Option<Format> {
    let &[b'P', digit @ b'1'..=b'6', gap, ..] = bytes else { return None };
    let format = [Format::Pbm, Format::Pgm, Format::Ppm][usize::from(digit - b'1') % 3];
    let (first_line, mut below) = bytes.split_at(line_len(bytes));
    let has_size_below =
        first_line.trim_ascii().len() == 2 && matches!(word(&mut below, 1), [b'0'..=b'9' | b'-']);
    let has_header = (gap.is_ascii_whitespace() || gap == b'#') && header(bytes).is_some();
    (has_size_below || has_header).then_some(format)
}

/// The width, the height and the largest sample, and what follows the header.
fn header(bytes: &[u8]) -> Option<([u64; 3], &[u8])> {
    let mut rest = &bytes[2..];
    let mut next = || number(word(&mut rest, usize::MAX));
    let numbers = [next()?, next()?, if b"14".contains(&bytes[1]) { 1 } else { next()? }];
    // One character of white space ends the header. A comment may come before it.
    let comment = if rest.starts_with(b"#") { line_len(rest) } else { 0 };
    Some((numbers, rest.get(comment + 1..).unwrap_or_default()))
}

/// Reads a file that has a [format](format_of).
pub fn decode(mut source: Source, limit: usize, test: PixelTest) -> Result<DecodedImage, Error> {
    let kind = source.head[1];
    let (is_text, is_pbm) = (kind <= b'3', b"14".contains(&kind));
    let Some(([cols, rows, max], data)) = header(source.head) else {
        let rest = if is_pbm { " and a height" } else { ", a height and the largest value" };
        return Err(broken(&format_args!("the header must give a width{rest}")));
    };
    if !(1..=u16::MAX.into()).contains(&max) {
        return Err(broken(&format_args!("the largest value must be from 1 to 65535, not {max}")));
    }
    let header = &source.head[..source.head.len() - data.len()];
    let mut image = describe(header, (cols, rows), is_pbm)?;

    let channels = if b"36".contains(&kind) { 3 } else { 1 };
    let sample_bits = if kind == b'4' { 1 } else { 8 << u32::from(max > 255) };
    let pixel_bits = channels * sample_bits;
    // A program on Windows that opens its file as text ends the header with two characters.
    let data_len = cols.saturating_mul(pixel_bits).div_ceil(8).saturating_mul(rows);
    let has_crlf = header.ends_with(b"\r") && data.starts_with(b"\n");
    source.head = &data[usize::from(has_crlf && data.len() as u64 > data_len)..];

    // Text is turned into the bytes that a binary file would have.
    let mut samples_read = 0;
    let mut fill = |buffer: &mut [u8]| {
        if !is_text {
            return source.fill(buffer);
        }
        for bytes in buffer.chunks_mut(sample_bits as usize / 8) {
            // The digits of PBM need nothing between them.
            let word = word(&mut source.head, if is_pbm { 1 } else { usize::MAX });
            let Some(sample) = number(word).filter(|&it| it <= max) else {
                let (row, found) = (samples_read / (cols * channels) + 1, Excerpt::new(word));
                let cause =
                    format!("expected a value from 0 to {max} in row {row}, found {found:?}");
                return if word.is_empty() { Ok(false) } else { Err(broken(&cause)) };
            };
            bytes.copy_from_slice(&sample.to_be_bytes()[8 - bytes.len()..]);
            samples_read += 1;
        }
        skip_gaps(&mut source.head);
        Ok(true)
    };
    image.raster = pack((cols, rows), pixel_bits, limit, &mut fill, &mut |bits| {
        // In PBM, 1 is black.
        let bit = || Pixel::grey(bits as f64, 1.0 - bits as f64);
        test(if is_pbm { bit() } else { Pixel::from_samples(bits, channels, sample_bits, max) })
    })?;

    let mut lines = data.split(|&c| c == b'\n').map(<[u8]>::trim_ascii).filter(|it| !it.is_empty());
    let is_column = |line: &[u8]| line.split(|&c| c == b' ').count() as u64 == rows * channels;
    if is_text && cols != rows && cols.min(rows) > 1 && lines.all(is_column) {
        let cause =
            "each line is as long as the image is high: its header must give the width first";
        image.warn(WarningKind::Assumed, cause);
    }
    source.finish(image)
}

/// All that the header says.
fn describe(header: &[u8], size: (u64, u64), is_pbm: bool) -> Result<DecodedImage, Error> {
    let (mut image, mut is_ours) = (DecodedImage { size, ..DecodedImage::default() }, false);
    for line in header.split(|c| b"\r\n".contains(c)) {
        let Some(start) = line.iter().position(|&c| c == b'#') else { continue };
        let comment = line[start..].trim_ascii();
        if comment == OUR_COMMENT.as_bytes() {
            is_ours = true;
            continue;
        }
        // Another program's comments are prose, even if they start like one of our tags.
        let prose = comment[1..].strip_prefix(b" ").unwrap_or(&comment[1..]);
        let (tag, rest) = if is_ours { ("", comment) } else { ("#C ", prose) };
        let rest = encoding::decode(rest)?;
        extend_text(&mut image.notes, tag.chars().chain(rest.chars()).chain(['\n']))?;
    }
    image.alive = if is_pbm { Some(Colour([0; 3])) } else { is_ours.then_some(Colour([255; 3])) };
    image.has_our_pgm_header = header == format!("P5\n{} {}\n255\n", size.0, size.1).as_bytes();
    Ok(image)
}

/// Takes the next word, or its first `max_len` bytes.
fn word<'a>(rest: &mut &'a [u8], max_len: usize) -> &'a [u8] {
    skip_gaps(rest);
    let len =
        rest.iter().take(max_len).take_while(|c| !c.is_ascii_whitespace() && **c != b'#').count();
    let word;
    (word, *rest) = rest.split_at(len);
    word
}

fn skip_gaps(rest: &mut &[u8]) {
    *rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        *rest = rest[line_len(rest)..].trim_ascii_start();
    }
}

fn line_len(bytes: &[u8]) -> usize {
    bytes.iter().position(|&c| c == b'\n' || c == b'\r').unwrap_or(bytes.len())
}

fn number(word: &[u8]) -> Option<u64> {
    let append =
        |number: u64, &c| number.checked_mul(10)?.checked_add(char::from(c).to_digit(10)?.into());
    word.iter().try_fold(0, append).filter(|_| !word.is_empty())
}
