//! NumPy's .npy: a Python dictionary that describes an array, and then the array's memory.

use super::{DecodedImage, Packer, Pixel, PixelTest, Source, broken, check_size};
use crate::base::error::{Error, Excerpt, FileError, FileErrorKind};
use crate::base::geometry::{Rect, Run};
use crate::pattern::raster::Raster;

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// A type of number, as `'<f8'` or `'|u1'` names it.
#[derive(Clone, Copy)]
struct NumberType {
    kind: u8,
    bytes: usize,
    is_big_endian: bool,
}

impl NumberType {
    fn parse(name: &str) -> Option<Self> {
        let &[order @ (b'<' | b'>' | b'|' | b'='), kind, size] = name.as_bytes() else {
            return None;
        };
        let is_known = matches!(
            (kind, size),
            (b'b', b'1') | (b'i' | b'u', b'1' | b'2' | b'4' | b'8') | (b'f', b'2' | b'4' | b'8')
        );
        is_known.then(|| Self { kind, bytes: (size - b'0').into(), is_big_endian: order == b'>' })
    }

    /// The element whose bytes, read as a big-endian number, are `bits`.
    fn pixel(self, bits: u64) -> Pixel {
        let spare_bits = 64 - 8 * self.bytes;
        let bits = if self.is_big_endian { bits } else { bits.swap_bytes() >> spare_bits };
        let value = match (self.kind, self.bytes) {
            (b'f', 8) => f64::from_bits(bits),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) if bits & 0x7c00 == 0x7c00 => f64::NAN,
            // The sign, exponent and fraction in a double's places, scaled for the exponent's bias.
            (b'f', _) => {
                f64::from_bits(bits >> 15 << 63 | (bits & 0x7fff) << 42)
                    * f64::from_bits(2031 << 52)
            }
            (b'i', _) => ((bits << spare_bits) as i64 >> spare_bits) as f64,
            _ => bits as f64,
        };
        Pixel::grey(value, if (self.kind, self.bytes) == (b'u', 1) { 255.0 } else { 1.0 })
    }
}

pub fn decode(
    mut source: Source,
    memory_limit: usize,
    test: PixelTest,
) -> Result<DecodedImage, Error> {
    let header;
    (header, source.head) = split_header(source.head).ok_or_else(broken_header)?;
    let description = value_of(header, "descr").ok_or_else(broken_header)?;
    let name = description.get(1..).and_then(|rest| rest.split(['\'', '"']).next()).unwrap_or("");
    let Some(number_type) = NumberType::parse(name) else {
        let name = if description.starts_with('[') { "record" } else { name };
        return Err(unsupported("type", name, "is not read: save booleans, integers or floats"));
    };
    let size @ (cols, rows) = size(header)?;
    let is_by_columns =
        value_of(header, "fortran_order").ok_or_else(broken_header)?.starts_with("True");
    let stored_size = if is_by_columns { (rows, cols) } else { size };
    check_size(size, memory_limit)?;
    check_size(stored_size, memory_limit)?;

    let mut test = |bits| test(number_type.pixel(bits));
    let (mut packer, len) = (Packer::new(&mut test), number_type.bytes);
    source
        .for_each_piece(stored_size, 8 * len as u64, &mut |piece| packer.add_bytes(piece, len))?;
    let mut raster = Raster::new(packer.words, stored_size.0);
    if is_by_columns {
        let cells = raster.runs().flat_map(Run::cells).map(|(x, y)| (y, x));
        raster = Raster::from_cells(Rect { x: 0, y: 0, cols, rows }, cells)?;
    }
    Ok(DecodedImage { raster, size, has_more: source.has_more()?, ..DecodedImage::default() })
}

/// The dictionary, and the data behind it.
fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (len, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(len as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The dictionary from the start of a key's value on.
fn value_of<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(header.split_once(key)?.1.split_once(':')?.1.trim_start())
}

/// The columns and rows. Beyond two dimensions, those of length 1 do not count.
fn size(header: &str) -> Result<(u64, u64), Error> {
    let tuple = value_of(header, "shape").and_then(|rest| rest.strip_prefix('(')?.split_once(')'));
    let (shape, _) = tuple.ok_or_else(broken_header)?;
    let lengths = shape.split(',').map(str::trim).filter(|word| !word.is_empty());
    let mut extra = lengths.clone().count().saturating_sub(2);
    let (mut cols, mut rows) = (1, 1);
    for word in lengths {
        match word.trim_end_matches('L').parse().map_err(|_| broken_header())? {
            1 if extra > 0 => extra -= 1,
            length => (cols, rows) = (length, cols),
        }
    }
    if extra > 0 {
        let cause = "is more than one board: save one of two dimensions";
        return Err(unsupported("shape", shape, cause));
    }
    Ok((cols, rows))
}

fn broken_header() -> Error {
    broken(&"the header of this .npy file is broken")
}

fn unsupported(key: &str, value: &str, cause: &str) -> Error {
    let value = Excerpt::new(value.as_bytes());
    let cause = format_args!("a NumPy array of {key} \"{value}\" {cause}");
    FileError::new(FileErrorKind::Unsupported, cause).into()
}
