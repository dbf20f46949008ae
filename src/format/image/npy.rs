//! NumPy's .npy: a Python dictionary that describes an array, and then the array's memory.

use super::pack::{broken, check_size, pack};
use super::{DecodedImage, Pixel, PixelTest, Source};
use crate::base::error::{Error, Excerpt, FileError, FileErrorKind};
use crate::base::geometry::{Rect, Run};
use crate::pattern::raster::Raster;

pub const MAGIC: &[u8] = b"\x93NUMPY";

pub fn decode(mut source: Source, limit: usize, test: PixelTest) -> Result<DecodedImage, Error> {
    let header;
    (header, source.head) = split_header(source.head).ok_or_else(broken_header)?;
    let description = value_of(header, "descr").ok_or_else(broken_header)?;
    let name = description.get(1..).and_then(|rest| rest.split(['\'', '"']).next()).unwrap_or("");
    let Some(number) = name.strip_prefix(['<', '>', '|', '=']).and_then(number_from_bits) else {
        let name = if description.starts_with('[') { "record" } else { name };
        return Err(unsupported("type", name, "is not read: save booleans, integers or floats"));
    };
    let bits = 8 * u64::from(name.as_bytes()[2] - b'0');
    let white = if name.ends_with("u1") { 255.0 } else { 1.0 };
    let mut test = |bytes: u64| {
        let value =
            number(if name.starts_with('>') { bytes } else { bytes.swap_bytes() >> (64 - bits) });
        test(Pixel::grey(value, value / white))
    };

    let size @ (cols, rows) = size(header)?;
    check_size(size, limit)?;
    let order = value_of(header, "fortran_order").ok_or_else(broken_header)?;
    let is_by_columns = order.starts_with("True");
    let stored_size = if is_by_columns { (rows, cols) } else { size };
    let mut raster = pack(stored_size, bits, limit, &mut |it| source.fill(it), &mut test)?;
    if is_by_columns {
        let cells = raster.runs().flat_map(Run::cells).map(|(x, y)| (y, x));
        raster = Raster::from_cells(Rect { x: 0, y: 0, cols, rows }, cells)?;
    }
    source.finish(DecodedImage { raster, size, ..DecodedImage::default() })
}

/// How to read the type of this name, which is a letter and a count of bytes.
fn number_from_bits(name: &str) -> Option<fn(u64) -> f64> {
    Some(match name {
        "b1" | "u1" | "u2" | "u4" | "u8" => |bits| bits as f64,
        "i1" => |bits| (bits as i8).into(),
        "i2" => |bits| (bits as i16).into(),
        "i4" => |bits| (bits as i32).into(),
        "i8" => |bits| bits as i64 as f64,
        // The sign, exponent and fraction in a double's places, scaled for the exponent's bias.
        "f2" => |bits| {
            let scale = if bits & 0x7c00 == 0x7c00 { f64::NAN } else { f64::from_bits(2031 << 52) };
            f64::from_bits(bits >> 15 << 63 | (bits & 0x7fff) << 42) * scale
        },
        "f4" => |bits| f32::from_bits(bits as u32).into(),
        "f8" => f64::from_bits,
        _ => return None,
    })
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
