//! PNG. Of an animation, the first frame is read.
//!
//! A text chunk in those that we draw records how the cells became pixels:
//!
//! ```text
//! alive=#7ee787 dead=#10141c cell=16x16 staggered=false window=-3,-3,7x7 zoom=0
//! #R B36/S23
//! #G 40
//! #P -3 -3
//! ```
//!
//! Where several cells share a pixel, a macrocell file takes the place of the tagged lines. Where live
//! cells have several colours, `alive` joins them with `+`.

use alloc::{format, string::String, vec::Vec};
use std::io::Cursor;

use png::{Decoder, DecodingError, Info, Transformations};

use super::pack::{broken, pack, sample};
use super::{DecodedImage, Pixel, PixelTest, Source};
use crate::base::error::FileErrorKind::{Limit, Unsupported};
use crate::base::error::{Error, FileError, WarningKind};
use crate::base::fallible::{concat, filled};
use crate::pattern::{Colour, limits, text};

pub const RECORD_KEYWORD: &str = "torus-life";
/// The longest record, once it is decompressed.
pub const MAX_RECORD_BYTES: usize = 32 << 20;
/// The usual live colour, and one for each age.
const MAX_LIVE_COLOURS: usize = 16;
/// The colours of dead and of live cells, unless a user chooses others.
pub const OUR_PALETTE: [[u8; 3]; 2] = [[0x10, 0x14, 0x1c], [0x7e, 0xe7, 0x87]];

pub fn decode(source: Source, limit: usize, test: PixelTest) -> Result<DecodedImage, Error> {
    let mut decoder = Decoder::new(Cursor::new(source.head));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_iccp_chunk(true);
    let (cols, rows) = decoder.read_header_info().map_err(broken_png)?.size();
    let size @ (cols, rows) = (u64::from(cols), u64::from(rows));
    if cols.max(rows) > limits::MAX_PNG_SIDE || cols * rows > limits::MAX_PNG_PIXELS {
        return Err(too_large(size));
    }
    let mut reader = decoder.read_info().map_err(broken_png)?;
    let (colour_type, depth) = reader.output_color_type();
    let (channels, depth) = (colour_type.samples() as u64, depth as u64);
    let record = read_record(reader.info()).unwrap_or_default();
    let alive: Vec<_> = live_colours(&record).map(u32::from).map(u64::from).collect();
    let mut test = |bits| {
        // All the live colours count as the first.
        let is_alive = (channels, depth) == (3, 8) && alive.contains(&bits);
        let bits = if is_alive { alive[0] } else { bits };
        test(Pixel::from_samples(bits, channels, depth, (1 << depth) - 1))
    };

    let raster = if reader.info().interlaced {
        // Deflate packs at most 1,032 bytes into one, and a pixel takes at least a bit.
        if cols * rows > source.head.len() as u64 * 1032 * 8 {
            return Err(broken(&"broken PNG: it is too short for its size"));
        }
        let len = reader.output_buffer_size().filter(|&len| len <= limits::MAX_FILE_BYTES);
        let mut frame = filled(0, len.ok_or_else(|| too_large(size))?)?;
        let len = reader.next_frame(&mut frame).map_err(broken_png)?.buffer_size();
        let mut frame = Source { head: &frame[..len], tail: &mut |_| Ok(false) };
        pack(size, channels * depth, limit, &mut |row| frame.fill(row), &mut test)?
    } else {
        let mut fill = |row: &mut [u8]| Ok(reader.read_row(row).map_err(broken_png)?.is_some());
        let raster = pack(size, channels * depth, limit, &mut fill, &mut test)?;
        // The last checksum lies beyond the last row.
        reader.next_row().map_err(broken_png)?;
        raster
    };
    let image = DecodedImage { raster, size, ..DecodedImage::default() };
    apply_record(&record, describe(reader.info(), image))
}

/// Adds what the standard chunks say.
fn describe(info: &Info, mut image: DecodedImage) -> DecodedImage {
    if info.animation_control.is_some_and(|it| it.num_frames > 1) {
        image.warn(WarningKind::Skipped, "skipped the frames after the first");
    }
    if info.palette.as_ref().is_some_and(|it| it.starts_with(OUR_PALETTE.as_flattened())) {
        image.alive = Some(Colour(OUR_PALETTE[1]));
    }
    image
}

fn read_record(info: &Info) -> Option<String> {
    let mut chunk =
        info.compressed_latin1_text.iter().find(|it| it.keyword == RECORD_KEYWORD)?.clone();
    chunk.decompress_text_with_limit(MAX_RECORD_BYTES).and_then(|()| chunk.get_text()).ok()
}

fn live_colours(record: &str) -> impl Iterator<Item = Colour> {
    let field = record.strip_prefix("alive=").and_then(|rest| rest.split(' ').next());
    field.unwrap_or("").split('+').take(MAX_LIVE_COLOURS).map_while(|it| it.parse().ok())
}

/// Takes the pixel in the middle of each cell, and the notes, if the record fits the picture.
fn apply_record(record: &str, image: DecodedImage) -> Result<DecodedImage, Error> {
    let (first_line, notes) = text::split_line(record);
    let fields: Vec<_> = first_line.split([' ', '=', ',', 'x']).take(17).collect();
    let ["alive", _, _, _, _, width, height, _, staggered, _, _, _, cols, rows, _, zoom] =
        fields[..]
    else {
        return Ok(image);
    };
    let [width, height, cols, rows] =
        [width, height, cols, rows].map(|it| it.parse().map_or(0, u32::into));
    let indent = |row: u64| if staggered == "true" { (rows - 1 - row) * width / 2 } else { 0 };
    // An editor may have kept the record while it cropped or resized the picture. The points of
    // hexagons add less than a row.
    let fits = rows > 0
        && image.size.1.checked_div(height) == Some(rows)
        && image.size.0.saturating_sub(indent(0)).checked_div(width) == Some(cols);
    if !fits {
        return Ok(image);
    }
    if zoom != "0" && notes.is_empty() {
        let cause = "several cells share each pixel of this picture, so it cannot be read";
        return Err(FileError::new(Unsupported, cause).into());
    }
    let raster = sample((cols, rows), &|col, row| {
        image.raster.get(indent(row) + col * width + width / 2, row * height + height / 2)
    })?;
    let (alive, notes) = (live_colours(record).next(), concat(&[notes])?);
    Ok(DecodedImage { raster, size: (cols, rows), alive, notes, ..image })
}

fn broken_png(error: DecodingError) -> Error {
    let message = format!("{error}");
    broken(&format_args!("broken PNG: {}", text::printable(&message).collect::<String>()))
}

fn too_large((cols, rows): (u64, u64)) -> Error {
    let cause = format_args!("a PNG of {cols}x{rows} pixels is over the limit: convert it to PBM");
    FileError::new(Limit, cause).into()
}
