//! The `life_painter` handle. It runs none of the caller's code, so it can be a plain `&mut`.

use core::{ffi::c_void, mem::MaybeUninit};

use super::{
    arguments::{non_null, output_values, span},
    call_on_automaton,
    create::call_without_handle,
    fault::Fault,
    heap::{free_handle, into_handle},
    life_automaton,
};
use crate::base::error::Error;
use crate::ffi::status::*;
use crate::paint::{Image, Painter, Palette, View};

/// The colours and the view for life_automaton_paint(), and the ages of the cells that it has shown.
///
/// A colour is a pixel's value in your own format, such as 0xffff0000 for red in ARGB. Each byte is
/// blended on its own, and a pixel of 8 bits is the lowest byte. One thread at a time may use a
/// painter. A null one gives LIFE_ERROR_NULL.
pub struct life_painter {
    painter: Painter,
    top_left: (i64, i64),
    cell_size: u32,
    zoom: u32,
    flags: life_view_flags,
}

/// Any of the LIFE_VIEW_ values, joined by |, or 0.
pub type life_view_flags = u32;
/// The grid repeats beyond joined edges, with any shift or twist. Otherwise all there is dead.
pub const LIFE_VIEW_WRAP: life_view_flags = 1;
/// Cells of 5 pixels or more have a gap of one pixel to their right and below.
pub const LIFE_VIEW_GAPS: life_view_flags = 2;

/// The number of colours that life_painter_set_colours() takes.
pub const LIFE_PAINTER_COLOURS: usize = 32;

impl life_painter {
    fn view(&self, width: usize, height: usize) -> View {
        let mut view = View::filling(self.top_left, (width, height), self.cell_size);
        view.window.zoom = self.zoom;
        view.wraps = self.flags & LIFE_VIEW_WRAP != 0;
        view.has_gaps = self.flags & LIFE_VIEW_GAPS != 0;
        view
    }
}

/// Makes a painter of two colours, with a pixel for each cell from (0, 0) on, and no ages or trails.
///
/// You own the handle: free it with life_painter_free(). Any thread may call this.
#[unsafe(no_mangle)]
pub extern "C" fn life_painter_new(
    dead: u32,
    alive: u32,
    painter: Option<&mut MaybeUninit<*mut life_painter>>,
) -> life_status {
    call_without_handle(painter, || {
        let painter = Painter::new(Palette::new(dead, alive));
        Ok(into_handle(life_painter {
            painter,
            top_left: (0, 0),
            cell_size: 1,
            zoom: 0,
            flags: 0,
        })?)
    })
}

/// Paints the painter's view into `width` x `height` pixels of `bits` bits, which is 8 or 32. Rows
/// start `pitch` bytes apart. The bytes between them stay as they are, but count as part of the output.
///
/// A pitch that is shorter than a row gives LIFE_ERROR_SIZE. Other `bits`, pixels of 32 bits whose
/// address or pitch is no multiple of 4, or a view of over 2^28 squares give LIFE_ERROR_ARGUMENT.
/// `pixels` may be null if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_paint(
    automaton: Option<&life_automaton>,
    painter: Option<&mut life_painter>,
    pixels: *mut c_void,
    width: usize,
    height: usize,
    pitch: usize,
    bits: u32,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        let handle = non_null(painter, "painter")?;
        let (view, painter) = (handle.view(width, height), &mut handle.painter);
        // SAFETY: the array is null or has room for the rows, and the painter reads none of it.
        unsafe {
            Ok(match bits {
                8 => painter.paint_bytes(automaton, view, image(pixels, width, height, pitch)?),
                32 => painter.paint(automaton, view, image(pixels, width, height, pitch)?),
                _ => Err(Error::Argument("a pixel must have 8 or 32 bits")),
            }?)
        }
    })
}

/// # Safety
/// As for [`output_values`], with room for rows that are `pitch` bytes apart.
unsafe fn image<'a, P>(
    pixels: *mut c_void,
    width: usize,
    height: usize,
    pitch: usize,
) -> Result<Image<'a, P>, Fault> {
    let pixels = pixels.cast::<P>();
    if !pixels.is_aligned() || !pitch.is_multiple_of(size_of::<P>()) {
        const MISALIGNED: &str =
            "the address and the pitch of 32-bit pixels must be multiples of 4";
        return Err(Error::Argument(MISALIGNED).into());
    }
    let pitch = pitch / size_of::<P>();
    // SAFETY: the caller's promise.
    let pixels = unsafe { output_values(pixels, span(width, height, pitch)?, "pixels") }?;
    Ok(Image { pixels, width, height, pitch })
}

/// Puts cell (x, y) at the top left, and makes each square `cell_size` pixels wide.
///
/// With a `zoom` of 0 a square is a cell. Otherwise it stands for 2^zoom x 2^zoom cells, as in
/// life_automaton_read_window(), and is shaded by their density. A `cell_size` of 0 or an unknown flag
/// gives LIFE_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn life_painter_set_view(
    painter: Option<&mut life_painter>,
    x: i64,
    y: i64,
    cell_size: u32,
    zoom: u32,
    flags: life_view_flags,
) -> life_status {
    let Some(it) = painter else { return LIFE_ERROR_NULL };
    if cell_size == 0 || flags & !(LIFE_VIEW_WRAP | LIFE_VIEW_GAPS) != 0 {
        return LIFE_ERROR_ARGUMENT;
    }
    (it.top_left, it.cell_size, it.zoom, it.flags) = ((x, y), cell_size, zoom, flags);
    LIFE_OK
}

/// Colours live cells by age: they are born in `newborn`, and turn to the live colour in
/// `generations`. 0 turns that off.
///
/// A painter knows only the generations that it paints. It takes a cell that is alive in two frames
/// to have lived all the time between, and forgets all when the generation goes back.
#[unsafe(no_mangle)]
pub extern "C" fn life_painter_set_age(
    painter: Option<&mut life_painter>,
    generations: u64,
    newborn: u32,
) -> life_status {
    let Some(life_painter { painter, .. }) = painter else { return LIFE_ERROR_NULL };
    (painter.age, painter.palette) = (generations, painter.palette.with_newborn(newborn));
    LIFE_OK
}

/// Makes cells that die leave a trail, which fades from `colour` to the dead colour in `generations`.
/// 0 turns that off, and with UINT64_MAX it never fades.
#[unsafe(no_mangle)]
pub extern "C" fn life_painter_set_trail(
    painter: Option<&mut life_painter>,
    generations: u64,
    colour: u32,
) -> life_status {
    let Some(life_painter { painter, .. }) = painter else { return LIFE_ERROR_NULL };
    (painter.trail, painter.palette) = (generations, painter.palette.with_trail(colour));
    LIFE_OK
}

/// Replaces the blended colours with LIFE_PAINTER_COLOURS of your own, such as a rainbow or the
/// indices of a palette. Call it after life_painter_set_age() and life_painter_set_trail().
///
/// Colour 0 is dead. 1 to 15 are alive, from the newborn to the oldest, or zoomed out from the
/// sparsest to the densest. 16 to 31 are a trail, from the latest to the faintest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_painter_set_colours(
    painter: Option<&mut life_painter>,
    colours: *const u32,
) -> life_status {
    // SAFETY: the array is null or has that many colours.
    let colours = unsafe { colours.cast::<[u32; LIFE_PAINTER_COLOURS]>().as_ref() };
    let Some((it, colours)) = painter.zip(colours) else { return LIFE_ERROR_NULL };
    let palette = &mut it.painter.palette;
    let (live, trail) = colours[1..].split_at(palette.ages.len());
    palette.dead = colours[0];
    palette.ages.copy_from_slice(live);
    palette.densities.copy_from_slice(live);
    palette.trail.copy_from_slice(trail);
    LIFE_OK
}

/// Forgets all ages and trails, as is right after a load or before painting another automaton.
#[unsafe(no_mangle)]
pub extern "C" fn life_painter_forget(painter: Option<&mut life_painter>) -> life_status {
    let Some(life_painter { painter, .. }) = painter else { return LIFE_ERROR_NULL };
    painter.forget();
    LIFE_OK
}

/// Frees a painter. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_painter_free(painter: *mut life_painter) {
    // SAFETY: the handle is null or live, and the caller gives it up.
    unsafe { free_handle(painter) }
}
