//! One generation over the caller's bytes: in place, without allocating, and without a path that
//! can panic, since one reachable panic costs a C program hundreds of kilobytes.
//!
//! On a microcontroller the larger pieces are not inlined and all rules share them, which saves
//! code and stack.

mod narrow;
mod seams;
mod wide;

use core::marker::PhantomData;

use crate::circuit::{AnyRule, Circuit, Conway};
use crate::error::{Error, check_length};
use crate::grid::Edges;
use crate::rule::Rule;
use crate::simd::{Backend, Cpu, Kernel, Vector};
use wide::Sides;

/// Advances a torus of `cols` × `rows` bytes by one generation of Life, in place.
///
/// Cell (x, y) is `cells[y * cols + x]`. 0 is dead and any other value alive; afterwards every
/// byte is 0 or 255. If `cells` has another length it is left alone.
///
/// ```
/// let mut cells = [0; 5 * 5];
/// cells[11..14].fill(1); // a blinker, lying down
/// life::step(&mut cells, 5, 5)?;
/// assert_eq!([cells[7], cells[12], cells[17]], [255; 3]); // and standing up
/// # Ok::<(), life::Error>(())
/// ```
#[inline]
pub fn step(cells: &mut [u8], cols: usize, rows: usize) -> Result<(), Error> {
    Backend::best().step(cells, cols, rows)
}

/// Like [`step`], for rows that start `stride` bytes apart, under any rule and edges.
///
/// The bytes between and after the rows are neither read nor written, and the last row needs no
/// padding.
///
/// ```
/// use life::{Edges, Rule};
///
/// let mut image = [1, 1, 7, 1, 0, 7]; // 2 × 2, with a byte of padding
/// life::step_strided(&mut image, 2, 2, 3, Rule::LIFE, Edges::Dead)?;
/// assert_eq!(image, [255, 255, 7, 255, 255, 7]);
/// # Ok::<(), life::Error>(())
/// ```
#[inline]
pub fn step_strided(
    cells: &mut [u8],
    cols: usize,
    rows: usize,
    stride: usize,
    rule: Rule,
    edges: Edges,
) -> Result<(), Error> {
    Backend::best().step_strided(cells, cols, rows, stride, rule, edges)
}

impl Backend {
    /// [`step`] on this back end.
    #[inline]
    pub fn step(self, cells: &mut [u8], cols: usize, rows: usize) -> Result<(), Error> {
        check_length(cells.len(), cols, rows)?;
        if let Some(image) = Image::new(cells, cols, rows, cols, Edges::Torus) {
            self.step_life(image);
        }
        Ok(())
    }

    /// [`step_strided`] on this back end.
    #[inline]
    pub fn step_strided(
        self,
        cells: &mut [u8],
        cols: usize,
        rows: usize,
        stride: usize,
        rule: Rule,
        edges: Edges,
    ) -> Result<(), Error> {
        let len = cells.len();
        match Image::new(cells, cols, rows, stride, edges) {
            Some(image) => self.step_image(image, rule),
            None if cols == 0 || rows == 0 => {}
            None => return Err(Error::Stride { len, cols, rows, stride }),
        }
        Ok(())
    }

    /// Apart from the other rules, so that a program that wants only Life links only Life.
    fn step_life(self, image: Image<'_>) {
        seams::in_strips(&image, Rule::LIFE, |strip, sides| self.run(LifeStep(strip, sides)));
    }

    pub(crate) fn step_image(self, image: Image<'_>, rule: Rule) {
        if rule == Rule::LIFE {
            return self.step_life(image);
        }
        seams::in_strips(&image, rule, |strip, sides| self.run(RuleStep(strip, sides, rule)));
    }
}

/// At least one row of at least one byte, borrowed. The padding between rows is not.
pub(crate) struct Image<'a> {
    first: *mut u8,
    cols: usize,
    rows: usize,
    stride: usize,
    edges: Edges,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> Image<'a> {
    #[inline]
    fn new(
        cells: &'a mut [u8],
        cols: usize,
        rows: usize,
        stride: usize,
        edges: Edges,
    ) -> Option<Self> {
        // SAFETY: the rows lie within `cells`, which stays borrowed.
        unsafe { Self::from_raw(cells.as_mut_ptr(), cells.len(), cols, rows, stride, edges) }
    }

    /// `None` if there are no cells, or the rows overlap or reach beyond `len` bytes.
    ///
    /// # Safety
    /// Otherwise, each row may be read and written for `'a`.
    #[inline]
    pub(crate) unsafe fn from_raw(
        first: *mut u8,
        len: usize,
        cols: usize,
        rows: usize,
        stride: usize,
        edges: Edges,
    ) -> Option<Self> {
        let end = rows.checked_sub(1)?.checked_mul(stride)?.checked_add(cols)?;
        let image = Self { first, cols, rows, stride, edges, borrow: PhantomData };
        (cols > 0 && cols <= stride && end <= len).then_some(image)
    }

    /// Where row `y` starts. It holds `cols` bytes if `y < rows`.
    #[inline(always)]
    fn row(&self, y: usize) -> *mut u8 {
        self.first.wrapping_add(y * self.stride)
    }
}

struct LifeStep<'a>(&'a Image<'a>, Sides);

impl Kernel for LifeStep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        step_strip(cpu, self.0, self.1, &Conway);
    }
}

struct RuleStep<'a>(&'a Image<'a>, Sides, Rule);

impl Kernel for RuleStep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        step_strip(cpu, self.0, self.1, &AnyRule::new(cpu, self.2));
    }
}

/// `strip` and `sides` come from [`seams::in_strips`].
#[inline(always)]
fn step_strip<V: Vector>(cpu: Cpu<V>, strip: &Image<'_>, sides: Sides, circuit: &impl Circuit<V>) {
    #[cfg(target_os = "none")]
    let circuit: &dyn Circuit<V> = circuit;
    if strip.cols < V::BYTES {
        // SAFETY: the rows are narrower than a vector.
        unsafe { narrow::step(cpu, strip, circuit) }
    } else {
        // SAFETY: the rows are at least a vector wide, and `in_strips` vouches for the rest.
        unsafe { wide::step(cpu, strip, sides, circuit) }
    }
}
