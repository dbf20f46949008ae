//! Reading the cells in view, round the edges that are joined too.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::palette::LIVE_SHADES;
use super::view::View;
use crate::automaton::Automaton;
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::{Point, Window};
use crate::engine::tiles::SIDE;
use crate::engine::window::{MAX_BYTE_ZOOM, Values, WindowPixels};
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
    let topology = if view.wraps { Topology::of(automaton.grid()) } else { Topology::PLANE };
    let zoom = zoom.min(63);
    if topology.seams != Seams::Plain {
        return read_across_seams(automaton, Window { zoom, ..view.window }, cells, counts);
    }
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

/// Reads a window on a grid whose edges are shifted or twisted, by following them from each pixel.
///
/// The grid's own pixels are read in blocks as they are needed, and kept. So a huge grid is read only
/// where it is in view, and a small one only once however often it appears.
fn read_across_seams(
    automaton: &Automaton,
    window: Window,
    cells: &mut [u8],
    counts: &mut Vec<f32>,
) -> Result<(), Error> {
    /// A block is this many pixels a side, so that without a zoom it is one tile.
    const BLOCK: i64 = SIDE as i64;
    /// The blocks are dropped when they take this much more than the window does. It is a round
    /// figure, which holds those of a row of a 4K screen several times.
    const MAX_EXTRA_BYTES: usize = 1 << 20;

    let zoom = window.zoom;
    let (pixels, (left, top)) = in_pixels(Topology::of(automaton.grid()), window);
    let (mut blocks, mut starts) = (Vec::new(), HashMap::new());
    let max_bytes = cells.len() + MAX_EXTRA_BYTES;
    for (down, row) in (0..).zip(cells.chunks_mut(window.cols)) {
        for (right, cell) in (0..).zip(row) {
            let pixel = left.checked_add(right).zip(top.checked_add(down));
            let Some((x, y)) = pixel.and_then(|pixel| pixels.resolve(pixel)) else {
                *cell = 0;
                continue;
            };
            let corner = (x - x % BLOCK, y - y % BLOCK);
            let start = if let Some(&start) = starts.get(&corner) {
                start
            } else {
                if blocks.len() > max_bytes {
                    blocks.clear();
                    starts.clear();
                }
                let start = blocks.len();
                blocks.try_reserve(SIDE * SIDE)?;
                blocks.resize(start + SIDE * SIDE, 0);
                let (x, y) = (corner.0 << zoom, corner.1 << zoom);
                let block = Window { x, y, cols: SIDE, rows: SIDE, zoom };
                read_piece(automaton, block, &mut blocks[start..], SIDE, counts)?;
                fallible::insert(&mut starts, corner, start)?;
                start
            };
            *cell = blocks[start + (y % BLOCK * BLOCK + x % BLOCK) as usize];
        }
    }
    Ok(())
}

/// The grid that has a cell for each pixel of `grid` at the window's zoom, and where the window
/// starts on it. Sides are rounded up to whole pixels, and shifts down.
fn in_pixels(grid: Topology, Window { x, y, zoom, .. }: Window) -> (Topology, Point) {
    let seams = match grid.seams {
        Seams::Shifted(pair, by) => Seams::Shifted(pair, by >> zoom),
        Seams::Klein { twisted, .. } if zoom > 0 => Seams::Klein { twisted, shifted: false },
        seams => seams,
    };
    // The window starts as near the grid as it can, so that the rounding does not add up. A torus
    // looks the same from every copy of it, and a twisted grid from every second one.
    let (x, y) = grid.resolve((x, y)).filter(|_| grid.is_torus()).unwrap_or((x, y));
    let [(x, left), (y, top)] = [(grid.x, x), (grid.y, y)].map(|(axis, first)| {
        let len = axis.len().unwrap_or(1);
        let pixels = ((len - 1) >> zoom) + 1;
        let start = first.div_euclid(len) % 2 * pixels + (first.rem_euclid(len) >> zoom);
        (Axis::Wrapped(pixels), start)
    });
    (Topology { x, y, seams }, (left, top))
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
    // The shade is the square root of this scaled density, rounded up.
    const FULL: usize = LIVE_SHADES * LIVE_SHADES;
    let shades: [u8; 256] = core::array::from_fn(|n| n.min(FULL - 1).isqrt() as u8 + 1);
    let scale = FULL as f32 / (1u128 << (2 * window.zoom)) as f32;
    let shade = |count: f32| shades[usize::from((count * scale) as u8)] * u8::from(count > 0.0);
    if window.zoom <= MAX_BYTE_ZOOM {
        let of_count = &core::array::from_fn(|count| shade(count as f32));
        let values = Values::Bytes { bytes: cells, stride, of_count };
        automaton.fill_window(&mut WindowPixels::new(window, values));
        return Ok(());
    }

    resize(counts, window.cols * window.rows)?;
    automaton.fill_window(&mut WindowPixels::new(window, Values::Counts(counts)));
    for (row, counts) in cells.chunks_mut(stride).zip(counts.chunks(window.cols)) {
        // So far out most of a view is usually empty, and a run of such pixels is quick to recognise.
        for (run, counts) in row[..window.cols].chunks_mut(64).zip(counts.chunks(64)) {
            if counts.iter().fold(0, |any, count| any | count.to_bits()) == 0 {
                run.fill(0);
            } else {
                run.iter_mut().zip(counts).for_each(|(cell, &count)| *cell = shade(count));
            }
        }
    }
    Ok(())
}

fn resize<T: Clone + Default>(list: &mut Vec<T>, len: usize) -> Result<(), Error> {
    list.try_reserve_exact(len.saturating_sub(list.len()))?;
    list.resize(len, T::default());
    Ok(())
}
