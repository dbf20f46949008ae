//! Reading and changing cells.

use core::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};

use super::{
    MutableAutomaton,
    arguments::{c_bool, input_array, non_null, output_array, output_values, span, write_optional},
    call_on_automaton, call_on_handle,
    fault::Fault,
    life_automaton, query,
    text::Text,
};
use crate::base::geometry::{Orientation, Rect, Window};
use crate::ffi::status::*;
use crate::pattern::Pattern;

/// A cell. x grows to the right and y downward.
#[repr(C)]
pub struct life_point {
    pub x: i64,
    pub y: i64,
}

/// A rectangle of `cols` x `rows` cells, with its top left at (x, y).
#[derive(Default)]
#[repr(C)]
pub struct life_rect {
    pub x: i64,
    pub y: i64,
    pub cols: u64,
    pub rows: u64,
}

impl From<Rect> for life_rect {
    fn from(Rect { x, y, cols, rows }: Rect) -> Self {
        Self { x, y, cols, rows }
    }
}

/// How to lay a pattern down: one of the LIFE_ORIENTATION_ values. Rotations are clockwise.
pub type life_orientation = i32;
/// As it is.
pub const LIFE_ORIENTATION_IDENTITY: life_orientation = 0;
/// A quarter turn.
pub const LIFE_ORIENTATION_ROTATE_90: life_orientation = 1;
/// A half turn.
pub const LIFE_ORIENTATION_ROTATE_180: life_orientation = 2;
/// Three quarters of a turn.
pub const LIFE_ORIENTATION_ROTATE_270: life_orientation = 3;
/// Left and right swapped.
pub const LIFE_ORIENTATION_MIRROR_X: life_orientation = 4;
/// Top and bottom swapped.
pub const LIFE_ORIENTATION_MIRROR_Y: life_orientation = 5;
/// Mirrored in the diagonal through the top-left corner.
pub const LIFE_ORIENTATION_TRANSPOSE: life_orientation = 6;
/// Mirrored in the diagonal through the top-right corner.
pub const LIFE_ORIENTATION_ANTI_TRANSPOSE: life_orientation = 7;

fn orientation_from(orientation: life_orientation) -> Result<Orientation, Fault> {
    let found = Orientation::ALL.into_iter().find(|&it| orientation_to_c(it) == orientation);
    found.ok_or(Fault::Invalid("orientation"))
}

pub(super) fn orientation_to_c(orientation: Orientation) -> life_orientation {
    match orientation {
        Orientation::Identity => LIFE_ORIENTATION_IDENTITY,
        Orientation::Rotate90 => LIFE_ORIENTATION_ROTATE_90,
        Orientation::Rotate180 => LIFE_ORIENTATION_ROTATE_180,
        Orientation::Rotate270 => LIFE_ORIENTATION_ROTATE_270,
        Orientation::MirrorX => LIFE_ORIENTATION_MIRROR_X,
        Orientation::MirrorY => LIFE_ORIENTATION_MIRROR_Y,
        Orientation::Transpose => LIFE_ORIENTATION_TRANSPOSE,
        Orientation::AntiTranspose => LIFE_ORIENTATION_ANTI_TRANSPOSE,
    }
}

/// Counts the live cells exactly. Past 2^64 - 1 of them it gives LIFE_ERROR_OVERFLOW.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_population(
    automaton: Option<&life_automaton>,
    population: Option<&mut MaybeUninit<u64>>,
) -> life_status {
    query(automaton, (population, "population"), |automaton| {
        automaton.population().try_into().or(Err(Fault::PopulationOverflow))
    })
}

/// Gives the smallest rectangle around the live cells. With none alive, all its fields are 0.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_bounding_box(
    automaton: Option<&life_automaton>,
    bounds: Option<&mut MaybeUninit<life_rect>>,
) -> life_status {
    query(automaton, (bounds, "bounds"), |automaton| {
        Ok(automaton.bounding_box().map(life_rect::from).unwrap_or_default())
    })
}

/// Tells whether a cell is alive. Outside a board none is, on a torus too.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_get(
    automaton: Option<&life_automaton>,
    x: i64,
    y: i64,
    alive: Option<&mut MaybeUninit<bool>>,
) -> life_status {
    query(automaton, (alive, "alive"), |automaton| Ok(automaton.get(x, y)))
}

/// Copies up to `capacity` live cells into your array, in no particular order, and sets `count` to
/// the number copied. The population is the capacity that holds them all.
///
/// `cells` may be null if `capacity` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_live_cells(
    automaton: Option<&life_automaton>,
    cells: *mut life_point,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> life_status {
    query(automaton, (count, "count"), |automaton| {
        // SAFETY: the array is null or has that capacity.
        let cells = unsafe { output_array(cells, capacity, "cells") }?.iter_mut();
        Ok(cells.zip(automaton.live_cells()).fold(0, |count, (cell, (x, y))| {
            cell.write(life_point { x, y });
            count + 1
        }))
    })
}

/// Draws `cols` x `rows` pixels into your array, a byte each, row by row.
///
/// A pixel is a square of 2^zoom cells a side, and is 255 if any of them is alive, else 0. Pixels
/// lie on multiples of their size, and the top-left one holds cell (x, y). A zoom over 63 counts as
/// 63. `pixels` may be null if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_read_window(
    automaton: Option<&life_automaton>,
    x: i64,
    y: i64,
    cols: usize,
    rows: usize,
    zoom: u32,
    pixels: *mut u8,
) -> life_status {
    // SAFETY: the caller vouches for the array.
    unsafe { life_automaton_read_window_strided(automaton, x, y, cols, rows, zoom, pixels, cols) }
}

/// Like life_automaton_read_window(), for rows that start `stride` bytes apart. A stride under `cols`
/// gives LIFE_ERROR_SIZE. The bytes between the rows stay as they are, but count as part of the output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_read_window_strided(
    automaton: Option<&life_automaton>,
    x: i64,
    y: i64,
    cols: usize,
    rows: usize,
    zoom: u32,
    pixels: *mut u8,
    stride: usize,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        // SAFETY: the array is null or has room for the rows. Each pixel is written before it is read.
        let pixels = unsafe { output_values(pixels, span(cols, rows, stride)?, "pixels") }?;
        Ok(automaton.read_window_strided(Window { x, y, cols, rows, zoom }, pixels, stride)?)
    })
}

/// Replaces the `cols` x `rows` cells whose top left is (x, y), dead ones included, with your bytes.
/// 0 is dead and any other byte alive, and rows start `stride` bytes apart. This is one undo step,
/// which takes about a bit for each cell.
///
/// It is the inverse of life_automaton_read_window_strided() at a zoom of 0. So the rectangle does not
/// wrap, and a live cell outside a board gives LIFE_ERROR_BOUNDS. A stride under `cols` gives
/// LIFE_ERROR_SIZE. The bytes between the rows mean nothing, but count as part of the input. `cells`
/// may be null if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_write_window(
    automaton: MutableAutomaton<'_>,
    x: i64,
    y: i64,
    cols: usize,
    rows: usize,
    cells: *const u8,
    stride: usize,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        // SAFETY: the array is null or holds the rows.
        let cells = unsafe { input_array(cells, span(cols, rows, stride)?, "cells") }?;
        let rect = Rect { x, y, cols: cols as u64, rows: rows as u64 };
        Ok(automaton.write_window(rect, cells, stride)?)
    })
}

/// Draws the board, or the live part of the plane, as lines of 'O' for alive and '.' for dead. A
/// board of more than 2^30 cells is drawn as the plane is.
///
/// You own the text: free it with life_text_free().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_text(
    automaton: Option<&life_automaton>,
    text: Option<&mut MaybeUninit<*mut c_char>>,
) -> life_status {
    query(automaton, (text, "text"), |automaton| Ok(Text::of(automaton)?.into_raw()))
}

/// Makes a cell alive or dead, as one undo step. A cell outside a board gives LIFE_ERROR_BOUNDS, on
/// a torus too.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_set(
    automaton: MutableAutomaton<'_>,
    x: i64,
    y: i64,
    alive: c_bool,
) -> life_status {
    call_on_automaton(automaton, |automaton| Ok(automaton.set(x, y, alive != 0)?))
}

/// Flips a cell, as life_automaton_set() would, and tells whether it is now alive.
///
/// `alive` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_toggle(
    automaton: MutableAutomaton<'_>,
    x: i64,
    y: i64,
    alive: Option<&mut MaybeUninit<bool>>,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        write_optional(alive, automaton.toggle(x, y)?);
        Ok(())
    })
}

/// Sets all of `count` cells or none, as one undo step. The array is copied.
///
/// `cells` may be null if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_set_cells(
    automaton: MutableAutomaton<'_>,
    cells: *const life_point,
    count: usize,
    alive: c_bool,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        // SAFETY: the array is null or has that many cells.
        let cells = unsafe { input_array(cells, count, "cells") }?;
        Ok(automaton.set_cells(cells.iter().map(|cell| (cell.x, cell.y)), alive != 0)?)
    })
}

/// Kills every cell, as one undo step. The generation stays.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_clear(automaton: MutableAutomaton<'_>) -> life_status {
    call_on_automaton(automaton, |automaton| Ok(automaton.clear()?))
}

/// Refills a board as life_automaton_new_random() fills it, as one undo step. On the plane it gives
/// LIFE_ERROR_ARGUMENT: use life_automaton_paste_random().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_randomize(
    automaton: MutableAutomaton<'_>,
    density: f64,
    seed: u64,
) -> life_status {
    call_on_automaton(automaton, |automaton| Ok(automaton.randomize(density, seed)?))
}

/// Adds the live cells of `source`, turned, with the top left of their bounding box at (x, y), as
/// one undo step.
///
/// They wrap around a torus, and follow any twist or shift. If they would cross a dead edge, or are
/// wider or taller than the board, it gives LIFE_ERROR_BOUNDS. If their box would overlap itself
/// around a corner of a sphere or a cross-surface, it gives LIFE_ERROR_ARGUMENT.
///
/// `source` is only read, and may be `automaton` itself. No other thread may be using it.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_paste(
    automaton: MutableAutomaton<'_>,
    source: Option<&life_automaton>,
    x: i64,
    y: i64,
    orientation: life_orientation,
) -> life_status {
    call_on_handle(automaton, |handle| {
        let pattern = non_null(source, "source")?.content()?.automaton.to_pattern()?;
        Ok(handle.content()?.automaton.paste(&pattern, x, y, orientation_from(orientation)?)?)
    })
}

/// Like life_automaton_paste(), for a pattern file of `size` bytes in memory, such as "bo$2bo$3o!".
///
/// The bytes are not kept. `bytes` may be null if `size` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_paste_bytes(
    automaton: MutableAutomaton<'_>,
    bytes: *const c_void,
    size: usize,
    x: i64,
    y: i64,
    orientation: life_orientation,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        // SAFETY: the array is null or has that size.
        let pattern = Pattern::from_bytes(unsafe { input_array(bytes.cast(), size, "bytes") }?)?;
        Ok(automaton.paste(&pattern, x, y, orientation_from(orientation)?)?)
    })
}

/// Like life_automaton_paste(), for a rectangle of random cells with its top left at (x, y). They
/// are those that life_automaton_new_random() gives a board of that size.
///
/// An area of over 2^30 cells gives LIFE_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_paste_random(
    automaton: MutableAutomaton<'_>,
    x: i64,
    y: i64,
    cols: u64,
    rows: u64,
    density: f64,
    seed: u64,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        Ok(automaton.paste_random(Rect { x, y, cols, rows }, density, seed)?)
    })
}

/// Gives whether the two have the same grid, rule, generation and cells.
///
/// `other` is only read, and may be `automaton` itself. No other thread may be using it.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_equals(
    automaton: Option<&life_automaton>,
    other: Option<&life_automaton>,
    equal: Option<&mut MaybeUninit<bool>>,
) -> life_status {
    let is_itself = automaton.zip(other).is_some_and(|(ours, theirs)| core::ptr::eq(ours, theirs));
    query(automaton, (equal, "equal"), |automaton| {
        Ok(is_itself || *automaton == non_null(other, "other")?.content()?.automaton)
    })
}
