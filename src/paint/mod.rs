//! From cells to pixels, for every front end.
//!
//! A frame is made in three stages. [`read`] takes a byte for each cell in view from the automaton.
//! [`ages`] turns that into one of 32 shades, by comparing it with the frame before. [`layout`] gives
//! each shade its colour from the [`Palette`], and each cell its size and shape. The last two go row by
//! row, so that the shades are still in the cache when they become pixels.

mod ages;
#[cfg(feature = "png")]
mod indexed;
mod layout;
mod palette;
mod read;
mod view;

use alloc::vec::Vec;

use crate::automaton::Automaton;
use crate::base::error::Error;
use crate::engine::window::check_stride;
use crate::kernel::simd::Backend;
use ages::Ages;
use layout::{Layout, Pixel};
pub use palette::Palette;
pub use view::View;

/// The caller's pixels, row by row.
#[derive(Debug)]
pub struct Image<'a, P> {
    /// The first row starts at the first of these.
    pub pixels: &'a mut [P],
    /// The pixels in a row.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The pixels from the start of a row to the start of the next. Those between rows are left alone.
    pub pitch: usize,
}

impl<'a, P> Image<'a, P> {
    /// An image with nothing between its rows.
    pub fn new(pixels: &'a mut [P], width: usize, height: usize) -> Self {
        Self { pixels, width, height, pitch: width }
    }
}

/// Paints a [`View`] of an automaton into pixels of 32 or 8 bits.
///
/// ```
/// use life::{Automaton, Image, Painter, Palette, View};
///
/// let mut life = Automaton::from_pattern(&"3o!".parse()?)?;
/// let (black, white, red) = (0x000000, 0xffffff, 0xff0000);
/// let mut painter = Painter::new(Palette::new(black, white).with_newborn(red));
/// painter.age = 30;
///
/// let view = View::filling((-4, -4), (640, 480), 8);
/// let mut pixels = vec![0; 640 * 480];
/// for _ in 0..100 {
///     life.step()?;
///     painter.paint(&life, view, Image::new(&mut pixels, 640, 480))?;
/// }
/// assert!([black, white, red].iter().all(|colour| pixels.contains(colour)));
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Ages and trails
/// A painter knows only the generations that it is shown. It takes a cell that is alive in two frames
/// to have lived all the time between, and a birth or a death to have just happened. To show it
/// generations without painting them, call [`watch`](Self::watch). Cells that it has not seen before
/// are old, except at generation 0. It forgets all when the generation goes back, or the view's zoom
/// changes.
///
/// It holds a byte for each pixel of the view's window, two more for ages or trails, and four more
/// when a pixel is over 8×8 cells.
#[derive(Debug)]
pub struct Painter {
    /// The colours.
    pub palette: Palette,
    /// The generations in which a live cell goes through [`Palette::ages`]. With 0, as at first, every
    /// live cell has the last of those colours.
    pub age: u64,
    /// The generations for which a dead cell leaves a trail, fading through [`Palette::trail`]. With 0,
    /// as at first, there are no trails. With `u64::MAX` they never fade.
    pub trail: u64,
    backend: Backend,
    /// A byte for each pixel of the window: first what was read, and then its shade.
    cells: Vec<u8>,
    counts: Vec<f32>,
    ages: Ages,
}

impl Painter {
    /// A painter without ages or trails.
    pub fn new(palette: Palette) -> Self {
        let (cells, counts, ages) = (Vec::new(), Vec::new(), Ages::default());
        Self { palette, age: 0, trail: 0, backend: Backend::best(), cells, counts, ages }
    }

    /// Uses this back end instead of the best.
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Paints `view` from the top left of `image`. What does not fit is cut off, and the rest of a
    /// larger image gets the dead colour.
    ///
    /// # Errors
    /// [`Error::Stride`] if the image's rows overlap or run past the end of its pixels,
    /// [`Error::Argument`] if the view's cell size is 0 or its window is over [`View::MAX_PIXELS`], and
    /// [`Error::OutOfMemory`]. The image is then unchanged.
    pub fn paint(
        &mut self,
        automaton: &Automaton,
        view: View,
        image: Image<'_, u32>,
    ) -> Result<(), Error> {
        self.paint_pixels(automaton, view, image)
    }

    /// Like [`paint`](Self::paint), for a byte a pixel, which is the lowest byte of its colour. That
    /// can be a grey or, with [`Palette::INDICES`], an index into a table of colours.
    pub fn paint_bytes(
        &mut self,
        automaton: &Automaton,
        view: View,
        image: Image<'_, u8>,
    ) -> Result<(), Error> {
        self.paint_pixels(automaton, view, image)
    }

    /// Takes note of a generation for ages and trails, without painting it.
    ///
    /// # Errors
    /// As for [`paint`](Self::paint).
    pub fn watch(&mut self, automaton: &Automaton, view: View) -> Result<(), Error> {
        self.shade_rows(automaton, view, &mut |_, _| {})
    }

    /// Forgets all ages and trails, as is right before painting another automaton.
    pub fn forget(&mut self) {
        self.ages = Ages::default();
    }

    fn paint_pixels<P: Pixel>(
        &mut self,
        automaton: &Automaton,
        view: View,
        image: Image<'_, P>,
    ) -> Result<(), Error> {
        check_stride(image.pixels.len(), image.width, image.height, image.pitch)?;
        let colours = self.palette.colours(view.window.zoom);
        let mut layout = Layout::new(view, colours, image, self.backend);
        self.shade_rows(automaton, view, &mut |y, shades| layout.paint_row(y, shades))?;
        layout.finish();
        Ok(())
    }

    /// Visits each row of the window with its number and its shades. An error comes before any visit.
    fn shade_rows(
        &mut self,
        automaton: &Automaton,
        view: View,
        visit: &mut dyn FnMut(usize, &[u8]),
    ) -> Result<(), Error> {
        view.check()?;
        read::read(automaton, view, &mut self.cells, &mut self.counts)?;
        let (window, spans) = (view.window, (self.age, self.trail));
        let change = self.ages.start_frame(window, automaton.generation(), spans, &self.cells)?;
        for (y, row) in self.cells.chunks_mut(window.cols.max(1)).enumerate() {
            self.ages.shade_row(y, row, change, self.backend);
            visit(y, row);
        }
        Ok(())
    }
}
