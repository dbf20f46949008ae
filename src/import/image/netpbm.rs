//! PBM and PGM, in text (`P1`, `P2`) and in binary (`P4`, `P5`).

use alloc::vec::Vec;

use super::{Live, Source, admit, broken, cut_short, pack};
use crate::base::error::{Error, Excerpt};
use crate::base::fallible::push;
use crate::format::PBM_NOTES;
use crate::import::ReadOptions;
use crate::import::{Reader, decode, unsupported};
use crate::pattern::raster::Raster;
use crate::pattern::{Pattern, limits, text};

struct Header {
    /// The digit after the `P`.
    kind: u8,
    size: (u64, u64),
    /// The largest sample.
    max: u64,
    len: usize,
}

impl Header {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let &[b'P', kind @ b'1'..=b'6', gap, ..] = bytes else { return None };
        let mut rest = Some(&bytes[2..]).filter(|_| gap.is_ascii_whitespace() || gap == b'#')?;
        let mut number = || number(word(&mut rest, usize::MAX));
        let size = (number()?, number()?);
        let max = if matches!(kind, b'1' | b'4') { 1 } else { number()? };
        // One character of white space ends the header. A comment may come before it.
        let comment = if rest.starts_with(b"#") { line_len(rest) } else { 0 };
        Some(Self {
            kind,
            size,
            max,
            len: (bytes.len() - rest.len() + comment + 1).min(bytes.len()),
        })
    }
}

pub fn is_pbm(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'1' | b'4', ..]) && has_header(bytes)
}

pub fn is_pgm_or_ppm(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'2' | b'3' | b'5' | b'6', ..]) && has_header(bytes)
}

/// Even a broken one, but not the title of an oscillator, such as `P2` or `P5 2 gliders`.
fn has_header(bytes: &[u8]) -> bool {
    let (first_line, mut below) = bytes.split_at(line_len(bytes));
    let mut is_size = || matches!(word(&mut below, 1), [b'0'..=b'9' | b'-']);
    (first_line.trim_ascii().len() == 2 && is_size()) || Header::parse(bytes).is_some()
}

pub fn read(mut source: Source, options: &ReadOptions) -> Result<Pattern, Error> {
    let Some(Header { kind, size, max, len }) = Header::parse(source.head) else {
        return Err(broken(match source.head[1] {
            b'1' | b'4' => "the header of PBM must give a width and a height",
            _ => "the header of PGM must give a width, a height and the largest value",
        }));
    };
    if matches!(kind, b'3' | b'6') {
        return Err(unsupported(
            "this is a PPM image, which is not read: convert it to PNG or PGM",
        ));
    }
    if !(1..=u16::MAX.into()).contains(&max) {
        return Err(broken(format_args!("the largest value must be from 1 to 65535, not {max}")));
    }
    if matches!(kind, b'1' | b'2') && source.head.len() > limits::MAX_FILE_BYTES {
        return Err(decode::too_large());
    }
    admit(size, options)?;
    let header;
    (header, source.head) = source.head.split_at(len);
    let header = decode::utf8(header)?;
    let mut reader = Reader::new(&header, options)?;
    reader.netpbm_comments()?;

    let live = Live::of(options)?;
    let is_pbm = matches!(kind, b'1' | b'4');
    let is_alive = |sample: u64| match live {
        // In PBM, 1 is black.
        Some(Live::Dark | Live::Light | Live::Colour(_)) if is_pbm => {
            Live::has_grey(live, 1.0 - sample as f64, 1.0)
        }
        _ => Live::has_grey(live, sample as f64, max as f64),
    };
    // A program on Windows that opens its file as text ends the header with two characters.
    let row_bytes = if is_pbm { size.0.div_ceil(8) } else { size.0 << u32::from(max > 255) };
    if header.ends_with('\r') && source.head.len() as u64 > row_bytes * size.1 {
        source.head = source.head.strip_prefix(b"\n").unwrap_or(source.head);
    }
    let raster = match kind {
        b'4' => {
            let [zeros, ones] = [0, 1].map(|bit| if is_alive(bit) { u64::MAX } else { 0 });
            source.rows(size, 1, |bytes| {
                let word =
                    bytes.iter().rfold(0, |word, byte| word << 8 | u64::from(byte.reverse_bits()));
                word & ones | !word & zeros
            })
        }
        b'5' if max < 256 => {
            let alive: [bool; 256] = core::array::from_fn(|sample| is_alive(sample as u64));
            source
                .rows(size, 8, |bytes| pack(bytes.iter().map(|&sample| alive[usize::from(sample)])))
        }
        b'5' => source.rows(size, 16, |bytes| {
            pack(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&sample| is_alive(u16::from_be_bytes(sample).into())),
            )
        }),
        _ => {
            let lines =
                source.head.split(|&c| c == b'\n').filter(|line| !line.trim_ascii().is_empty());
            let mut lengths =
                lines.map(|line| line.trim_ascii().split(|&c| c == b' ').count() as u64);
            if size.0 != size.1 && size.0.min(size.1) > 1 && lengths.all(|len| len == size.1) {
                let message = "each line is as long as the image is high: its header must give the width first";
                reader.pattern.warnings.push(message.into());
            }
            text_rows(&mut source.head, size, (is_pbm, max), is_alive)
        }
    }?;
    if source.has_more()? {
        reader.pattern.warnings.push("skipped what follows the last row of the image".into());
    }
    reader.finish_image(raster, size)
}

/// The samples of `P1`, which need nothing between them, or of `P2`.
fn text_rows(
    rest: &mut &[u8],
    (cols, rows): (u64, u64),
    (is_pbm, max): (bool, u64),
    is_alive: impl Fn(u64) -> bool,
) -> Result<Raster, Error> {
    let mut words = Vec::new();
    for y in 0..if cols == 0 { 0 } else { rows } {
        for x in 0..cols {
            let word = word(rest, if is_pbm { 1 } else { usize::MAX });
            let sample =
                number(word).filter(|&sample| sample <= max).ok_or_else(|| match word {
                    [] => cut_short(y, rows),
                    _ => broken(format_args!(
                        "expected a value from 0 to {max} in row {}, found {:?}",
                        y + 1,
                        Excerpt::new(word)
                    )),
                })?;
            if x % 64 == 0 {
                push(&mut words, 0)?;
            }
            let last = words.len() - 1;
            words[last] |= u64::from(is_alive(sample)) << (x % 64);
        }
    }
    skip_gaps(rest);
    Ok(Raster::new(words, cols))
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

impl Reader<'_> {
    /// Comments are any program's prose, until one says that they are notes as RLE has them.
    fn netpbm_comments(&mut self) -> Result<(), Error> {
        let mut are_notes = false;
        for comment in
            text::filled_lines(self.text).filter_map(|line| Some(&line[line.find('#')?..]))
        {
            match comment {
                PBM_NOTES => are_notes = true,
                _ if are_notes => self.note(comment)?,
                _ => self.comment(&comment[1..])?,
            }
        }
        Ok(())
    }
}
