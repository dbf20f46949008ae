//! Reading the cells in view, round the edges of a torus too.

use alloc::vec::Vec;

use super::palette::LIVE_SHADES;
use super::view::View;
use crate::automaton::Automaton;
use crate::base::error::Error;
use crate::base::geometry::Window;
use crate::engine::window::{Values, WindowPixels};
use crate::model::grid::surface::Seams;
use crate::model::grid::topology::{Axis, Topology};

/// Gives `cells` a byte for each pixel of the window. It is 0 if all is dead there. If not, its low
/// four bits are a live shade: the last one for a single cell, and else that of the density.
pub(super) fn read(
    automaton: &Automaton,
    view: View,
    cells: &mut Vec<u8>,
    counts: &mut Vec<f32>,
) -> Result<(), Error> {
    let Window { x, y, cols, rows, zoom } = view.window;
    resize(cells, cols * rows)?;
    if cells.is_empty() {
        return Ok(());
    }
    let topology = Topology::of(automaton.grid());
    let wraps = view.wraps && topology.seams == Seams::Plain;
    let (topology, zoom) = (if wraps { topology } else { Topology::PLANE }, zoom.min(63));
    let (across, down) = (pieces(topology.x, x, cols, zoom), pieces(topology.y, y, rows, zoom));

    for (top, (y, height)) in [(0, down[0]), (down[0].1, down[1])] {
        for (left, (x, width)) in [(0, across[0]), (across[0].1, across[1])] {
            if width > 0 && height > 0 {
                let window = Window { x, y, cols: width, rows: height, zoom };
                read_piece(automaton, window, &mut cells[top * cols + left..], cols, counts)?;
            }
        }
    }
    let (width, height) = (across[0].1 + across[1].1, down[0].1 + down[1].1);
    cells.chunks_mut(cols).take(height).for_each(|row| repeat(row, width));
    repeat(cells, height * cols);
    Ok(())
}

/// Splits a side of the window at the grid's edge, into the first cell and the pixels of two pieces.
/// Together they go round the grid at most once.
fn pieces(axis: Axis, first: i64, pixels: usize, zoom: u32) -> [(i64, usize); 2] {
    let Axis::Wrapped(len) = axis else { return [(first, pixels), (0, 0)] };
    let first = first.rem_euclid(len);
    let at_most = |pixels: usize, limit: i64| (pixels as u64).min(limit as u64) as usize;
    let before_edge = at_most(pixels, ((len - 1) >> zoom) - (first >> zoom) + 1);
    [(first, before_edge), (0, at_most(pixels - before_edge, first >> zoom))]
}

/// Fills `bytes` with copies of the first `len`.
fn repeat(bytes: &mut [u8], mut len: usize) {
    while len < bytes.len() {
        bytes.copy_within(..len.min(bytes.len() - len), len);
        len *= 2;
    }
}

fn read_piece(
    automaton: &Automaton,
    window: Window,
    cells: &mut [u8],
    stride: usize,
    counts: &mut Vec<f32>,
) -> Result<(), Error> {
    if window.zoom == 0 {
        return automaton.read_window_strided(window, cells, stride);
    }
    resize(counts, window.cols * window.rows)?;
    automaton.fill_window(&mut WindowPixels::new(window, Values::Counts(counts)));

    // The shade is the square root of this scaled density, rounded up.
    const FULL: usize = LIVE_SHADES * LIVE_SHADES;
    let shades: [u8; 256] = core::array::from_fn(|n| n.min(FULL - 1).isqrt() as u8 + 1);
    let scale = FULL as f32 / (1u128 << (2 * window.zoom)) as f32;
    for (row, counts) in cells.chunks_mut(stride).zip(counts.chunks(window.cols)) {
        for (cell, &count) in row.iter_mut().zip(counts) {
            *cell = shades[usize::from((count * scale) as u8)] * u8::from(count > 0.0);
        }
    }
    Ok(())
}

fn resize<T: Clone + Default>(list: &mut Vec<T>, len: usize) -> Result<(), Error> {
    list.try_reserve_exact(len.saturating_sub(list.len()))?;
    list.resize(len, T::default());
    Ok(())
}
