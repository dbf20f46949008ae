//! Pictures of a few colours as PNG and GIF.
//!
//! Left to themselves, both encoders compress a whole picture into a `Vec`, and abort if that cannot
//! grow. So a PNG is streamed row by row, and a GIF's frames are compressed here.

use std::io::Write;

use weezl::{BitOrder, LzwStatus};

/// The bytes of compressed data that are handled at a time.
const CHUNK: usize = 64 << 10;
/// The fewest bits that GIF allows for a pixel.
const MIN_LZW_CODE_SIZE: u8 = 2;

pub fn png(
    out: &mut dyn Write,
    (width, height): (u16, u16),
    palette: &[u8],
    record: String,
    pixels: &[u8],
) -> anyhow::Result<()> {
    let mut encoder = png::Encoder::new(out, width.into(), height.into());
    encoder.add_ztxt_chunk(life::Drawing::KEYWORD.into(), record)?;
    encoder.set_color(png::ColorType::Indexed);
    let is_one_bit = bits_per_pixel(palette) == 1;
    encoder.set_depth(if is_one_bit { png::BitDepth::One } else { png::BitDepth::Eight });
    encoder.set_palette(palette);

    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(CHUNK)?;
    let pack = |byte: &[u8]| byte.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum::<u8>();
    for row in pixels.chunks(width.into()) {
        if is_one_bit {
            stream.write_all(&row.chunks(8).map(pack).collect::<Vec<u8>>())?;
        } else {
            stream.write_all(row)?;
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// A palette has red, green and blue for each index.
fn bits_per_pixel(palette: &[u8]) -> u8 {
    (palette.len() / 3).ilog2() as u8
}

/// A looping animation that is written a frame at a time.
pub struct Gif<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    size: (u16, u16),
    code_size: u8,
    fps: u32,
    frames: u32,
}

impl<'a> Gif<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        size: (u16, u16),
        palette: &[u8],
        fps: u32,
    ) -> anyhow::Result<Self> {
        let mut encoder = gif::Encoder::new(out, size.0, size.1, palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            size,
            code_size: bits_per_pixel(palette).max(MIN_LZW_CODE_SIZE),
            fps,
            frames: 0,
        })
    }

    pub fn add(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        // Delays are whole hundredths of a second, so they vary to keep the rate.
        let start_of = |frame: u32| frame * 100 / self.fps;
        let delay = (start_of(self.frames + 1) - start_of(self.frames)) as u16;
        let ((width, height), buffer) = (self.size, compress(pixels, self.code_size)?.into());
        let frame = gif::Frame { width, height, delay, buffer, ..Default::default() };
        self.frames += 1;
        Ok(self.encoder.write_lzw_pre_encoded_frame(&frame)?)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        Ok(self.encoder.into_inner().map(drop)?)
    }
}

/// A GIF frame's data: the code size, and then the pixels in LZW.
fn compress(mut pixels: &[u8], code_size: u8) -> anyhow::Result<Vec<u8>> {
    let mut encoder = weezl::encode::Encoder::new(BitOrder::Lsb, code_size);
    // Says that the pixels to come are the last, so that the end code follows them.
    encoder.finish();
    let (mut data, mut chunk) = (vec![code_size], [0; CHUNK]);
    loop {
        let result = encoder.encode_bytes(pixels, &mut chunk);
        pixels = &pixels[result.consumed_in..];
        data.try_reserve(result.consumed_out).map_err(life::Error::from)?;
        data.extend_from_slice(&chunk[..result.consumed_out]);
        if let LzwStatus::Done = result.status? {
            return Ok(data);
        }
    }
}
