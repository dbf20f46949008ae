//! One generation over the caller's 1-bit framebuffer: in place, without allocating, and without a
//! path that can panic.

mod bytewise;
mod narrow;
mod pages;
mod pixels;
mod row;
mod summary;
mod wide;

use core::mem::MaybeUninit;

pub use pixels::BitLayout;
use pixels::PixelLayout;
pub use summary::Summary;

use crate::base::error::Error;
use crate::kernel::circuit::{Circuit, CompiledRule, OnlyLife, Program, Step};
use crate::kernel::simd::{Backend, Cpu, Integers, Vector};
use crate::kernel::strided::StridedBytes;
use crate::model::grid::Edges;
use crate::model::rule::Rule;

/// Your own framebuffer of one bit a pixel, stepped in place. A set bit is a live cell.
///
/// Any size and alignment will do, and padding bits and bytes keep their values. It needs no
/// allocator, only two rows of scratch.
///
/// ```
/// use life::{BitLayout, Bitmap};
///
/// // A 128 × 64 display with an SSD1306 controller.
/// let mut frame = [0; 128 * 64 / 8];
/// let mut scratch = [0; Bitmap::scratch_size(128, BitLayout::Pages)];
/// frame[10..13].fill(0b0010); // a blinker, lying down
///
/// let mut bitmap = Bitmap::new(&mut frame, 128, 64, 128, BitLayout::Pages, &mut scratch)?;
/// let summary = bitmap.step_with_summary();
/// assert_eq!((summary.population, summary.changed), (3, true));
/// assert_eq!(frame[10..13], [0, 0b0111, 0]); // and standing up
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Debug)]
pub struct Bitmap<'a> {
    bits: &'a mut [u8],
    scratch: &'a mut [u8],
    cols: usize,
    rows: usize,
    stride: usize,
    layout: BitLayout,
    edges: Edges,
    backend: Backend,
}

impl<'a> Bitmap<'a> {
    /// The bytes of scratch that a bitmap of this width needs: two rows, or two pages.
    pub const fn scratch_size(cols: usize, layout: BitLayout) -> usize {
        layout.extent(cols, 0).0.saturating_mul(2)
    }

    /// A torus of `cols` × `rows` pixels, whose rows or pages start `stride` bytes apart. The last
    /// needs no padding. What `scratch` holds does not matter.
    ///
    /// # Errors
    /// [`Error::TooFewBytes`] if the stride, `bits` or `scratch` is too short.
    pub fn new(
        bits: &'a mut [u8],
        cols: usize,
        rows: usize,
        stride: usize,
        layout: BitLayout,
        scratch: &'a mut [u8],
    ) -> Result<Self, Error> {
        let (width, count) = layout.extent(cols, rows);
        if width > 0 && count > 0 {
            let span = (count - 1).saturating_mul(stride).saturating_add(width);
            for (what, bytes, needed) in [
                ("stride", stride, width),
                ("bitmap", bits.len(), span),
                ("scratch", scratch.len(), Self::scratch_size(cols, layout)),
            ] {
                if bytes < needed {
                    return Err(Error::TooFewBytes { what, bytes, needed });
                }
            }
        }
        let (edges, backend) = (Edges::Torus, Backend::best());
        Ok(Self { bits, scratch, cols, rows, stride, layout, edges, backend })
    }

    /// This bitmap with other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Changes the edges.
    pub fn set_edges(&mut self, edges: Edges) {
        self.edges = edges;
    }

    /// The width in pixels.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The height in pixels.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// What lies beyond the edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Steps on `backend` instead of the best one, or on a narrower one where the rows are narrow.
    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
    }

    /// The framebuffer, to send to a display.
    pub fn bits(&self) -> &[u8] {
        self.bits
    }

    /// The framebuffer, to draw on.
    pub fn bits_mut(&mut self) -> &mut [u8] {
        self.bits
    }

    /// Whether a cell is alive. Cells outside the bitmap are not.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.find(x, y).is_some_and(|(i, bit)| self.bits.get(i).is_some_and(|byte| byte & bit != 0))
    }

    /// Makes a cell alive or dead.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`].
    pub fn set(&mut self, x: usize, y: usize, alive: bool) -> Result<(), Error> {
        let found = self.find(x, y).and_then(|(i, bit)| Some((self.bits.get_mut(i)?, bit)));
        let (byte, bit) = found.ok_or_else(|| Error::out_of_bounds(x, y))?;
        *byte = if alive { *byte | bit } else { *byte & !bit };
        Ok(())
    }

    fn find(&self, x: usize, y: usize) -> Option<(usize, u8)> {
        let (row, byte, bit) = self.layout.locate(x, y);
        (x < self.cols && y < self.rows).then(|| (row * self.stride + byte, bit))
    }

    /// Advances by one generation of Life.
    pub fn step(&mut self) {
        self.run(|frame, backend| frame.step_life(backend, None));
    }

    /// Advances by one generation of Life, and returns a summary of the result.
    pub fn step_with_summary(&mut self) -> Summary {
        let mut summary = Summary::default();
        self.run(|frame, backend| frame.step_life(backend, Some(&mut summary)));
        summary
    }

    /// Advances by one generation of any rule.
    pub fn step_rule(&mut self, rule: Rule) {
        self.run(|frame, backend| frame.step(backend, &rule, None));
    }

    /// Advances by one generation of any rule, and returns a summary of the result.
    pub fn step_rule_with_summary(&mut self, rule: Rule) -> Summary {
        let mut summary = Summary::default();
        self.run(|frame, backend| frame.step(backend, &rule, Some(&mut summary)));
        summary
    }

    fn run(&mut self, step: impl FnOnce(&mut CheckedBitmap<'_>, Backend)) {
        let Self { cols, rows, stride, layout, edges, backend, .. } = *self;
        let (width, count) = layout.extent(cols, rows);
        let array = StridedBytes::new(self.bits, width, count, stride, edges);
        // SAFETY: a step writes only initialised bytes to the scratch.
        let scratch = unsafe { &mut *(&raw mut *self.scratch as *mut [MaybeUninit<u8>]) };
        if let Some(mut frame) =
            array.and_then(|it| CheckedBitmap::new(it, layout, cols, rows, scratch))
        {
            step(&mut frame, backend);
        }
    }
}

/// A bitmap of at least one pixel, with enough scratch.
pub(crate) struct CheckedBitmap<'a> {
    array: StridedBytes<'a>,
    pixels: PixelLayout,
    scratch: &'a mut [MaybeUninit<u8>],
}

impl<'a> CheckedBitmap<'a> {
    /// `None` if the scratch is too small. The array has the [`BitLayout::extent`] of the pixels.
    #[inline]
    pub fn new(
        array: StridedBytes<'a>,
        layout: BitLayout,
        cols: usize,
        rows: usize,
        scratch: &'a mut [MaybeUninit<u8>],
    ) -> Option<Self> {
        let pixels = PixelLayout::new(layout, cols, rows);
        (scratch.len() / 2 >= array.width()).then_some(Self { array, pixels, scratch })
    }

    /// Apart from [`step`](Self::step), so that firmware that wants only Life links only Life.
    #[inline(always)]
    pub fn step_life(&mut self, backend: Backend, summary: Option<&mut Summary>) {
        self.step_under(&OnlyLife, backend, summary);
    }

    pub fn step(&mut self, backend: Backend, rule: &Rule, summary: Option<&mut Summary>) {
        self.step_under(&Program::compile(rule), backend, summary);
    }

    /// Chooses the loop by the width. Only rows can be a stream, and only where its buffers fit.
    #[inline(always)]
    fn step_under(
        &mut self,
        rule: &impl CompiledRule,
        backend: Backend,
        summary: Option<&mut Summary>,
    ) {
        let width = self.array.width();
        if !cfg!(small_stack) && !self.pixels.is_paged() && width < backend.vector_bytes() {
            rule.run(backend, NarrowRows(self, summary));
        } else if !cfg!(small_code)
            && let Some(backend) = backend.no_wider_than(width)
        {
            rule.run(backend, WideRows(self, summary));
        } else {
            rule.run(Integers, AnyRows(self, summary));
        }
    }
}

/// A frame of rows, not pages, that are narrower than the back end's vector.
struct NarrowRows<'a, 'b>(&'a mut CheckedBitmap<'b>, Option<&'a mut Summary>);

/// A frame whose rows or pages are at least as wide as the back end's vector.
struct WideRows<'a, 'b>(&'a mut CheckedBitmap<'b>, Option<&'a mut Summary>);

/// Any frame, for where vectors are too wide or their code too large.
struct AnyRows<'a, 'b>(&'a mut CheckedBitmap<'b>, Option<&'a mut Summary>);

impl Step for NarrowRows<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self(CheckedBitmap { array, pixels, .. }, summary) = self;
        pixels.with_constant_layout(
            #[inline(always)]
            |pixels| {
                if !pixels.is_paged() {
                    // SAFETY: `step_under` has checked that these rows are narrower than a vector.
                    unsafe { narrow::step(cpu, array, pixels, circuit, summary) }
                }
            },
        );
    }
}

impl Step for WideRows<'_, '_> {
    type Output = ();
    const BYTEWISE: bool = true;

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self(CheckedBitmap { array, pixels, scratch }, summary) = self;
        let scratch = scratch.as_mut_ptr().cast();
        // SAFETY: `CheckedBitmap::new` has checked the scratch, and `step_under` the width.
        unsafe {
            if pixels.is_paged() {
                pages::step(cpu, array, *pixels, scratch, circuit, summary)
            } else {
                wide::step(cpu, array, *pixels, scratch, circuit, summary)
            }
        }
    }
}

impl Step for AnyRows<'_, '_> {
    type Output = ();
    const BYTEWISE: bool = true;

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self(CheckedBitmap { array, pixels, scratch }, summary) = self;
        let scratch = scratch.as_mut_ptr().cast();
        pixels.with_constant_layout(
            #[inline(always)]
            |pixels| {
                if !cfg!(small_code) && pixels.is_paged() && array.width() >= V::BYTES {
                    // SAFETY: `CheckedBitmap::new` has checked the scratch, and the width was checked just now.
                    unsafe { pages::step(cpu, array, pixels, scratch, circuit, summary) }
                } else {
                    // SAFETY: `CheckedBitmap::new` has checked the scratch.
                    unsafe { bytewise::step(cpu, array, pixels, scratch, circuit, summary) }
                }
            },
        );
    }
}
