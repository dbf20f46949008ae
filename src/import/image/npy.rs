//! NumPy's .npy: a Python dictionary that describes an array, and then the array's memory.

use core::cell::Cell;

use super::{Live, Source, admit, broken, pack};
use crate::base::error::Error;
use crate::base::geometry::{Rect, Run};
use crate::format::NPY_MAGIC;
use crate::import::ReadOptions;
use crate::import::{Reader, quote, unsupported};
use crate::pattern::Pattern;
use crate::pattern::raster::Raster;
use crate::pattern::text::{self, trim_start};

/// A type of number, as `'<f8'` or `'|u1'` names it.
#[derive(Clone, Copy)]
struct Type {
    kind: u8,
    bytes: usize,
    is_big_endian: bool,
}

impl Type {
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

    #[inline]
    fn value(self, sample: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            sample.iter().fold(0, append)
        } else {
            sample.iter().rfold(0, append)
        };
        let spare_bits = 64 - 8 * self.bytes;
        match (self.kind, self.bytes) {
            (b'f', 8) => f64::from_bits(bits),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            // The sign, exponent and fraction in a double's places, scaled for the exponent's bias.
            (b'f', _) => {
                f64::from_bits(bits >> 15 << 63 | (bits & 0x7fff) << 42)
                    * f64::from_bits(2031 << 52)
            }
            (b'i', _) => ((bits << spare_bits) as i64 >> spare_bits) as f64,
            _ => bits as f64,
        }
    }
}

pub fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(NPY_MAGIC)
}

pub fn read(mut source: Source, options: &ReadOptions) -> Result<Pattern, Error> {
    let header;
    (header, source.head) = split_header(source.head).ok_or_else(broken_header)?;
    let description = value_of(header, "descr").ok_or_else(broken_header)?;
    let name = description.get(1..).and_then(|rest| rest.split(['\'', '"']).next()).unwrap_or("");
    let Some(number_type) = Type::parse(name) else {
        let cause = "is not read: save booleans, integers or floats";
        let name = if description.starts_with('[') { "record" } else { name };
        return Err(unsupported(format_args!("a NumPy array of type {} {cause}", quote(name))));
    };
    let (cols, rows) = size(header)?;
    admit((cols, rows), options)?;
    let is_by_columns =
        value_of(header, "fortran_order").ok_or_else(broken_header)?.starts_with("True");

    let live = Live::of(options)?;
    let white = if (number_type.kind, number_type.bytes) == (b'u', 1) { 255.0 } else { 1.0 };
    let stored_size = if is_by_columns { (rows, cols) } else { (cols, rows) };
    admit(stored_size, options)?;
    let has_other_values = Cell::new(false);
    let mut raster = source.rows(stored_size, 8 * number_type.bytes as u64, |bytes| {
        pack(bytes.chunks_exact(number_type.bytes).map(|sample| {
            let value = number_type.value(sample);
            has_other_values
                .set(has_other_values.get() | (value != 0.0 && value != 1.0 && value != white));
            Live::has_grey(live, value, white)
        }))
    })?;
    if is_by_columns && raster.population() > 0 {
        let cells = raster.runs().flat_map(Run::cells).map(|(x, y)| (y, x));
        raster = Raster::from_cells(Rect { x: 0, y: 0, cols, rows }, cells)?;
    }
    let mut reader = Reader::new("", options)?;
    let is_full = raster.population() == u128::from(cols) * u128::from(rows);
    if has_other_values.get() && options.alive.is_none() && (is_full || cols == 2) {
        let advice = options.advice("alive", "VALUE");
        reader.pattern.warnings.push(alloc::format!(
            "read the array as a board on which every value but 0 is alive; for one value, {advice}, \
             and for coordinates save it as text"
        ));
    }
    if source.has_more()? {
        reader.pattern.warnings.push("skipped what follows the first array".into());
    }
    reader.finish_image(raster, (cols, rows))
}

/// The dictionary, and the data behind it.
fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (len, rest) = match *bytes.strip_prefix(NPY_MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(len as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The dictionary from the start of a key's value on.
fn value_of<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(trim_start(header.split_once(key)?.1.split_once(':')?.1))
}

/// The columns and rows. Beyond two dimensions, those of length 1 do not count.
fn size(header: &str) -> Result<(u64, u64), Error> {
    let tuple = value_of(header, "shape").and_then(|rest| rest.strip_prefix('(')?.split_once(')'));
    let (shape, _) = tuple.ok_or_else(broken_header)?;
    let lengths = shape.split(',').map(text::trim).filter(|word| !word.is_empty());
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
        return Err(unsupported(format_args!("a NumPy array of shape {} {cause}", quote(shape))));
    }
    Ok((cols, rows))
}

fn broken_header() -> Error {
    broken("the header of this .npy file is broken")
}
