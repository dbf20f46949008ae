//! Pictures for notebooks.

use std::path::PathBuf;

use life::{Drawing, Window};
use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use png::{BitDepth, ColorType, Encoder, EncodingError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::automaton::Automaton;
use crate::errors::{Raised, Result};

/// A PNG of frames of 0 and 1, animated if there are several. The array is C-contiguous.
///
/// The first frame shows `automaton`. `view` has the x and y of its top-left cell, its zoom, and the
/// pixels along the side of a cell. The file records that, so that it opens as the same pattern.
#[pyfunction]
pub fn encode_png<'py>(
    py: Python<'py>,
    frames: PyReadonlyArray3<'_, u8>,
    fps: u16,
    automaton: &Automaton,
    view: (i64, i64, u32, usize),
) -> Result<Bound<'py, PyBytes>> {
    let [count, height, width] = [0, 1, 2].map(|axis| frames.shape()[axis]);
    let pixels = frames.as_slice().map_err(PyErr::from)?;
    let (x, y, zoom, scale) = view;
    let window = Window { x, y, cols: width / scale, rows: height / scale, zoom };
    let record = Drawing::new(window, scale as u32).record(&automaton.0.to_pattern()?)?;
    let palette = [Drawing::DEAD.0, Drawing::ALIVE.0].concat();
    let mut bytes = Vec::new();
    let written = py.detach(|| -> std::result::Result<(), EncodingError> {
        let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_palette(palette);
        encoder.add_ztxt_chunk(Drawing::KEYWORD.into(), record)?;
        if count > 1 {
            encoder.set_animated(count as u32, 0)?;
            encoder.set_frame_delay(1, fps)?;
        }
        let mut writer = encoder.write_header()?;
        pixels.chunks(width * height).try_for_each(|frame| writer.write_image_data(frame))?;
        writer.finish()
    });
    written.map_err(|error| Raised::value(error.to_string()))?;
    Ok(PyBytes::new(py, &bytes))
}

/// Replaces a file whole, or not at all.
#[pyfunction]
pub fn save_bytes(py: Python<'_>, path: PathBuf, bytes: &[u8]) -> Result<()> {
    Ok(py.detach(|| life::save::write(path, |out| out.write_all(bytes)))?)
}
