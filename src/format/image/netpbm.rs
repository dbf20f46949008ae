//! PBM, PGM and PPM, in text (`P1`, `P2`, `P3`) and in binary (`P4`, `P5`, `P6`).

use alloc::{format, string::String};

use super::{DecodedImage, Packer, Pixel, PixelTest, Source, broken, check_size, cut_short};
use crate::base::error::{Error, Excerpt};
use crate::base::fallible::{extend_text, push};
use crate::format::{Format, text::encoding::decode as decode_text};
use crate::pattern::Colour;
use crate::pattern::raster::Raster;

/// This comment says that we wrote the file. So white is alive in PGM, and the comments that follow
/// are notes with tags.
pub const OUR_COMMENT: &str = "# torus-life";

#[derive(Clone, Copy)]
struct Header {
    format: Format,
    is_text: bool,
    size: (u64, u64),
    /// The largest sample.
    max: u64,
    len: usize,
}

impl Header {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let (format, mut rest) = signature(bytes)?;
        let mut number = || number(word(&mut rest, usize::MAX));
        let size = (number()?, number()?);
        let max = if format == Format::Pbm { 1 } else { number()? };
        // One character of white space ends the header. A comment may come before it.
        let comment = if rest.starts_with(b"#") { line_len(rest) } else { 0 };
        let len = (bytes.len() - rest.len() + comment + 1).min(bytes.len());
        Some(Self { format, is_text: bytes[1] <= b'3', size, max, len })
    }

    fn channels(self) -> u64 {
        if self.format == Format::Ppm { 3 } else { 1 }
    }

    fn sample_bits(self) -> u64 {
        if self.format == Format::Pbm { 1 } else { 8 << u32::from(self.max > 255) }
    }

    fn pixel(self, bits: u64) -> Pixel {
        let (white, len) = (self.max as f64, self.sample_bits());
        let sample = |index: u64| (bits >> (index * len) & ((1 << len) - 1)) as f64;
        let [red, green, blue] = [2, 1, 0].map(sample);
        match self.format {
            // In PBM, 1 is black.
            Format::Pbm => Pixel { value: Some(blue), ..Pixel::grey(1.0 - blue, white) },
            Format::Ppm if red != green || red != blue => {
                Pixel { rgba: [red / white, green / white, blue / white, 1.0], value: None }
            }
            _ => Pixel::grey(blue, white),
        }
    }
}

/// The format that the first two bytes name, and the bytes after them.
fn signature(bytes: &[u8]) -> Option<(Format, &[u8])> {
    let &[b'P', digit @ b'1'..=b'6', gap, ..] = bytes else { return None };
    let format = [Format::Pbm, Format::Pgm, Format::Ppm][usize::from(digit - b'1') % 3];
    (gap.is_ascii_whitespace() || gap == b'#').then(|| (format, &bytes[2..]))
}

/// The format of a file that has a header, even a broken one. The title of an oscillator, such as
/// `P2` or `P5 2 gliders`, is none.
pub fn format_of(bytes: &[u8]) -> Option<Format> {
    let (format, rest) = signature(bytes)?;
    let (first_line, mut below) = rest.split_at(line_len(rest));
    let has_size_below =
        first_line.trim_ascii().is_empty() && matches!(word(&mut below, 1), [b'0'..=b'9' | b'-']);
    (has_size_below || Header::parse(bytes).is_some()).then_some(format)
}

pub fn decode(
    mut source: Source,
    memory_limit: usize,
    test: PixelTest,
) -> Result<DecodedImage, Error> {
    let Some(header @ Header { format, size, max, .. }) = Header::parse(source.head) else {
        return Err(broken(&match signature(source.head) {
            Some((Format::Pbm, _)) => "the header must give a width and a height",
            _ => "the header must give a width, a height and the largest value",
        }));
    };
    if !(1..=u16::MAX.into()).contains(&max) {
        return Err(broken(&format_args!("the largest value must be from 1 to 65535, not {max}")));
    }
    check_size(size, memory_limit)?;
    let header_text;
    (header_text, source.head) = source.head.split_at(header.len);
    let mut image = describe(header, header_text)?;

    let mut test = |bits| test(header.pixel(bits));
    let mut packer = Packer::new(&mut test);
    let pixel_bits = header.channels() * header.sample_bits();
    // A program on Windows that opens its file as text ends the header with two characters.
    let data_len = (size.0 * pixel_bits).div_ceil(8) * size.1;
    if header_text.ends_with(b"\r") && source.head.len() as u64 > data_len {
        source.head = source.head.strip_prefix(b"\n").unwrap_or(source.head);
    }
    if header.is_text {
        image.has_transposed_lines = has_transposed_lines(source.head, header);
        text_rows(&mut source.head, header, &mut packer)?;
    } else if format == Format::Pbm {
        let [zeros, ones] = [0, 1].map(|bit| if (packer.test)(bit) { u64::MAX } else { 0 });
        source.for_each_piece(size, 1, &mut |piece| {
            piece.chunks(8).try_for_each(|bytes| {
                let word = (super::big_endian(bytes) << (64 - 8 * bytes.len())).reverse_bits();
                push(&mut packer.words, word & ones | !word & zeros)
            })
        })?;
    } else {
        let len = pixel_bits as usize / 8;
        source.for_each_piece(size, pixel_bits, &mut |piece| packer.add_bytes(piece, len))?;
    }
    Ok(DecodedImage {
        raster: Raster::new(packer.words, size.0),
        has_more: source.has_more()?,
        ..image
    })
}

/// All that the header says.
fn describe(Header { format, size, .. }: Header, text: &[u8]) -> Result<DecodedImage, Error> {
    let (mut notes, mut is_ours) = (String::new(), false);
    for line in text.split(|c| b"\r\n".contains(c)) {
        let Some(start) = line.iter().position(|&c| c == b'#') else { continue };
        let comment = line[start..].trim_ascii();
        if comment == OUR_COMMENT.as_bytes() {
            is_ours = true;
            continue;
        }
        // Another program's comments are prose, even if they start like one of our tags.
        let prose = comment[1..].strip_prefix(b" ").unwrap_or(&comment[1..]);
        let (tag, rest) = if is_ours { ("", comment) } else { ("#C ", prose) };
        extend_text(&mut notes, tag.chars().chain(decode_text(rest)?.chars()).chain(['\n']))?;
    }
    let alive = match format {
        Format::Pbm => Some(Colour([0; 3])),
        _ => is_ours.then_some(Colour([255; 3])),
    };
    let has_our_pgm_header = text == format!("P5\n{} {}\n255\n", size.0, size.1).as_bytes();
    Ok(DecodedImage { size, alive, notes, has_our_pgm_header, ..DecodedImage::default() })
}

fn has_transposed_lines(text: &[u8], header @ Header { size: (cols, rows), .. }: Header) -> bool {
    let mut lines = text.split(|&c| c == b'\n').map(<[u8]>::trim_ascii).filter(|it| !it.is_empty());
    let samples = |line: &[u8]| line.split(|&c| c == b' ').count() as u64;
    cols != rows && cols.min(rows) > 1 && lines.all(|it| samples(it) == rows * header.channels())
}

fn text_rows(rest: &mut &[u8], header: Header, packer: &mut Packer) -> Result<(), Error> {
    let Header { size: (cols, rows), max, .. } = header;
    // The digits of PBM need nothing between them.
    let max_len = if header.format == Format::Pbm { 1 } else { usize::MAX };
    let mut pixels = [0; 64];
    for y in 0..if cols == 0 { 0 } else { rows } {
        for x in 0..cols {
            let at = (x % 64) as usize;
            pixels[at] = 0;
            for _ in 0..header.channels() {
                let word = word(rest, max_len);
                let sample = number(word).filter(|&it| it <= max).ok_or_else(|| match word {
                    [] => cut_short(y, rows),
                    _ => broken(&format_args!(
                        "expected a value from 0 to {max} in row {}, found {:?}",
                        y + 1,
                        Excerpt::new(word)
                    )),
                })?;
                pixels[at] = pixels[at] << header.sample_bits() | sample;
            }
            if at == 63 || x == cols - 1 {
                packer.add_word(&pixels[..=at])?;
            }
        }
    }
    skip_gaps(rest);
    Ok(())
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
    str::from_utf8(word).ok()?.parse().ok()
}
