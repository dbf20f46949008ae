//! PNG. Of an animation, the first frame is read.

use alloc::{format, string::String};
use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, Info, Transformations};

use super::drawing::{Drawing, MAX_RECORD_BYTES};
use super::{DecodedImage, Packer, Pixel, PixelTest, Source, broken};
use crate::base::error::{Error, FileError, FileErrorKind::Limit};
use crate::base::fallible::filled;
use crate::pattern::raster::Raster;
use crate::pattern::{limits, text};

pub fn decode(
    source: Source,
    _memory_limit: usize,
    test: PixelTest,
) -> Result<DecodedImage, Error> {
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
    let (channels, sample_bits) =
        (colour_type.samples(), if depth == BitDepth::Sixteen { 16 } else { 8 });
    let pixel_len = channels * sample_bits / 8;

    let mut test = |bits| test(pixel(bits, channels, sample_bits));
    let mut packer = Packer::new(&mut test);
    if reader.info().interlaced {
        // Deflate packs at most 1,032 bytes into one, and a pixel takes at least a bit.
        if cols * rows > source.head.len() as u64 * 1032 * 8 {
            return Err(broken(&"broken PNG: it is too short for its size"));
        }
        let len = reader.output_buffer_size().filter(|&len| len <= limits::MAX_FILE_BYTES);
        let mut frame = filled(0, len.ok_or_else(|| too_large(size))?)?;
        reader.next_frame(&mut frame).map_err(broken_png)?;
        let mut rows = frame.chunks_exact(cols as usize * pixel_len);
        rows.try_for_each(|row| packer.add_bytes(row, pixel_len))?;
    } else {
        while let Some(row) = reader.next_row().map_err(broken_png)? {
            packer.add_bytes(row.data(), pixel_len)?;
        }
    }
    if packer.words.len() as u64 != cols.div_ceil(64) * rows {
        return Err(broken(&"broken PNG: its first frame is not of its size"));
    }
    Ok(DecodedImage { raster: Raster::new(packer.words, cols), ..describe(reader.info(), size) })
}

/// All that the chunks before the pixels say.
fn describe(info: &Info, size: (u64, u64)) -> DecodedImage {
    let record = info.compressed_latin1_text.iter().find(|it| it.keyword == Drawing::KEYWORD);
    let record = record.cloned().and_then(|mut chunk| {
        chunk.decompress_text_with_limit(MAX_RECORD_BYTES).and_then(|()| chunk.get_text()).ok()
    });
    let (first_line, notes) = text::split_line(record.as_deref().unwrap_or(""));
    // An editor may have kept the record while it cropped or resized the picture.
    let drawing = Drawing::parse(first_line).filter(|drawing| drawing.fills(size));
    let our_colours = [Drawing::DEAD.0, Drawing::ALIVE.0];
    let has_our_colours =
        info.palette.as_ref().is_some_and(|it| it.starts_with(our_colours.as_flattened()));
    DecodedImage {
        size,
        alive: drawing.map(|it| it.alive).or(has_our_colours.then_some(Drawing::ALIVE)),
        notes: drawing.map_or(String::new(), |_| notes.into()),
        drawing,
        has_more: info.animation_control.is_some_and(|it| it.num_frames > 1),
        ..DecodedImage::default()
    }
}

/// A pixel of grey or of red, green and blue, perhaps followed by opacity.
fn pixel(bits: u64, channels: usize, sample_bits: usize) -> Pixel {
    let white = ((1 << sample_bits) - 1) as u64;
    let sample = |index: usize| bits >> ((channels - 1 - index) * sample_bits) & white;
    let opacity = if channels.is_multiple_of(2) { sample(channels - 1) } else { white };
    let [red, green, blue] = if channels < 3 { [0; 3] } else { [0, 1, 2] }.map(sample);
    if opacity == 0 {
        return Pixel::default();
    }
    let rgba = [red, green, blue, opacity].map(|sample| sample as f64 / white as f64);
    Pixel { rgba, value: (red == green && red == blue).then_some(red as f64) }
}

fn broken_png(error: DecodingError) -> Error {
    let message = format!("{error}");
    broken(&format_args!("broken PNG: {}", text::printable(&message).collect::<String>()))
}

fn too_large((cols, rows): (u64, u64)) -> Error {
    let cause = format_args!("a PNG of {cols}x{rows} pixels is over the limit: convert it to PBM");
    FileError::new(Limit, cause).into()
}
