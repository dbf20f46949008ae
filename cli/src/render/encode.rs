//! Two-colour pictures as PNG and GIF.

use std::io::Write;

use super::view::View;

/// Dead, then alive.
const PALETTE: [u8; 6] = [0x10, 0x14, 0x1c, 0x7e, 0xe7, 0x87];

pub fn png(out: &mut dyn Write, view: &View, pixels: &[u8]) -> anyhow::Result<()> {
    let (width, height) = view.size();
    let mut encoder = png::Encoder::new(out, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(&PALETTE[..]);

    let pack = |eight: &[u8]| eight.iter().zip((0..8).rev()).map(|(pixel, bit)| pixel << bit).sum();
    let bits: Vec<u8> =
        pixels.chunks(width.into()).flat_map(|row| row.chunks(8).map(pack)).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bits)?;
    Ok(writer.finish()?)
}

/// A looping animation that is written a frame at a time.
pub struct Gif<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    size: (u16, u16),
    fps: u32,
    frames: u32,
}

impl<'a> Gif<'a> {
    pub fn new(out: &'a mut dyn Write, view: &View, fps: u32) -> anyhow::Result<Self> {
        let size = view.size();
        let mut encoder = gif::Encoder::new(out, size.0, size.1, &PALETTE)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, size, fps, frames: 0 })
    }

    pub fn add(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        // Delays are whole hundredths of a second, so they vary to keep the rate.
        let start_of = |frame: u32| frame * 100 / self.fps;
        let delay = (start_of(self.frames + 1) - start_of(self.frames)) as u16;
        let (width, height) = self.size;
        let frame =
            gif::Frame { width, height, delay, buffer: pixels.into(), ..Default::default() };
        self.frames += 1;
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        Ok(self.encoder.into_inner().map(drop)?)
    }
}
