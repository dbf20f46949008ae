//! Pictures for notebooks.

use std::path::PathBuf;

use life::{Drawing, Image, Painter, Palette, Rect, View, Window};
use png::{BitDepth, ColorType, Encoder, EncodingError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::automaton::Automaton;
use crate::errors::{Raised, Result};

/// In all frames together.
const MAX_PIXELS: u64 = 1 << 30;
const MAX_CELL_SIZE: usize = 12;

/// A PNG with a frame for each of the `count` automata in `states`, animated if there are several.
///
/// It shows `cells` at the least zoom that keeps it within `side` pixels each way. The file records the
/// first frame's view, so that it opens as the same pattern.
#[pyfunction]
pub fn encode_png<'py>(
    mut states: Bound<'py, PyIterator>,
    count: u32,
    fps: u16,
    cells: (i64, i64, u64, u64),
    side: usize,
) -> Result<Bound<'py, PyBytes>> {
    let (py, (x, y, cols, rows)) = (states.py(), cells);
    let view = fitting_view(Rect { x, y, cols, rows }, side);
    let (width, height) = view.size();
    if width.saturating_mul(height).saturating_mul(count.into()) > MAX_PIXELS {
        let cause =
            format!("{count} frames are over 2**30 pixels: raise the step or lower the side");
        return Err(Raised::value(cause));
    }
    let (width, height) = (width as usize, height as usize);
    let mut pixels = Vec::new();
    pixels.try_reserve_exact(width * height).map_err(life::Error::from)?;
    pixels.resize(width * height, 0);
    let mut painter = Painter::new(Palette::new(Drawing::DEAD.into(), Drawing::ALIVE.into()));
    let (palette, drawing) = painter.use_indices(view);

    let first = states.next().ok_or_else(|| Raised::value("there is no frame".to_owned()))??;
    let borrow =
        |state: &Bound<'py, PyAny>| -> PyResult<PyRef<'py, Automaton>> { Ok(state.extract()?) };
    let record = drawing.record(&borrow(&first)?.0.to_pattern()?)?;
    let failed = |error: EncodingError| Raised::value(error.to_string());
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(palette);
    encoder.add_ztxt_chunk(Drawing::KEYWORD.into(), record).map_err(failed)?;
    if count > 1 {
        encoder.set_animated(count, 0).map_err(failed)?;
        encoder.set_frame_delay(1, fps).map_err(failed)?;
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    for state in [Ok(first)].into_iter().chain(states) {
        painter.paint_bytes(&borrow(&state?)?.0, view, Image::new(&mut pixels, width, height))?;
        py.detach(|| writer.write_image_data(&pixels)).map_err(failed)?;
    }
    writer.finish().map_err(failed)?;
    Ok(PyBytes::new(py, &bytes))
}

/// `side` is at least 2, which is enough for any cells at the greatest zoom.
fn fitting_view(cells: Rect, side: usize) -> View {
    let longer_side = |window: Window| window.cols.max(window.rows);
    let zoom = (0..63).find(|&zoom| longer_side(Window::around(cells, zoom)) <= side);
    let window = Window::around(cells, zoom.unwrap_or(63));
    View::new(window, (side / longer_side(window)).clamp(1, MAX_CELL_SIZE) as u32)
}

/// Replaces a file whole, or not at all.
#[pyfunction]
pub fn save_bytes(py: Python<'_>, path: PathBuf, bytes: &[u8]) -> Result<()> {
    Ok(py.detach(|| life::save::write(path, |out| out.write_all(bytes)))?)
}
