//! Pictures for notebooks.

use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use png::{BitDepth, ColorType, Encoder, EncodingError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{Raised, Result};

/// Dead and alive, as the command draws them.
const PALETTE: [u8; 6] = [0x10, 0x14, 0x1c, 0x7e, 0xe7, 0x87];

/// A PNG of frames of 0 and 1, animated if there are several. The array is C-contiguous.
#[pyfunction]
pub fn encode_png<'py>(
    py: Python<'py>,
    frames: PyReadonlyArray3<'_, u8>,
    fps: u16,
) -> Result<Bound<'py, PyBytes>> {
    let [count, height, width] = [0, 1, 2].map(|axis| frames.shape()[axis]);
    let pixels = frames.as_slice().map_err(PyErr::from)?;
    let mut bytes = Vec::new();
    let written = py.detach(|| -> std::result::Result<(), EncodingError> {
        let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_palette(&PALETTE);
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
