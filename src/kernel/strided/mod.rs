//! The caller's rows of bytes, as the steps in place see them.
//!
//! Nothing here or in those steps allocates or can panic, since one reachable panic costs a C
//! program hundreds of kilobytes.

pub(crate) mod flat;

use core::marker::PhantomData;
use core::ops::Range;

use crate::kernel::simd::Vector;
use crate::model::grid::Edges;

/// At least one row of at least one byte, borrowed. The padding between rows is not.
pub(crate) struct StridedBytes<'a> {
    first: *mut u8,
    width: usize,
    rows: usize,
    stride: usize,
    edges: Edges,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> StridedBytes<'a> {
    /// `None` if there are no bytes, or the rows overlap or reach beyond `bytes`.
    #[inline]
    pub fn new(
        bytes: &'a mut [u8],
        width: usize,
        rows: usize,
        stride: usize,
        edges: Edges,
    ) -> Option<Self> {
        // SAFETY: the rows lie within `bytes`, which stays borrowed.
        unsafe { Self::from_raw(bytes.as_mut_ptr(), bytes.len(), width, rows, stride, edges) }
    }

    /// `None` if there are no bytes, or the rows overlap or reach beyond `len` bytes.
    ///
    /// # Safety
    /// Otherwise, each row may be read and written for `'a`.
    #[inline]
    pub unsafe fn from_raw(
        first: *mut u8,
        len: usize,
        width: usize,
        rows: usize,
        stride: usize,
        edges: Edges,
    ) -> Option<Self> {
        let end = rows.checked_sub(1)?.checked_mul(stride)?.checked_add(width)?;
        let array = Self { first, width, rows, stride, edges, borrow: PhantomData };
        (width > 0 && width <= stride && end <= len).then_some(array)
    }

    /// The bytes in a row.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline(always)]
    pub fn wraps(&self) -> bool {
        self.edges.wraps()
    }

    /// Where row `y` starts.
    #[inline(always)]
    pub fn row(&self, y: usize) -> *mut u8 {
        debug_assert!(y < self.rows);
        self.first.wrapping_add(y * self.stride)
    }

    /// Some of the columns.
    ///
    /// # Safety
    /// They are not none, and lie within the width.
    #[inline(always)]
    pub unsafe fn columns(&self, xs: Range<usize>) -> StridedBytes<'_> {
        debug_assert!(xs.start < xs.end && xs.end <= self.width);
        StridedBytes { first: self.first.wrapping_add(xs.start), width: xs.end - xs.start, ..*self }
    }
}

/// Calls `visit` with the start of each vector in a row that is at least one wide. The last vector
/// ends with the row, and so may overlap the one before.
#[inline(always)]
pub(crate) fn for_each_vector<V: Vector>(width: usize, visit: impl FnMut(usize)) {
    for_each_aligned_vector::<V>(width, 0, visit);
}

/// [`for_each_vector`] for a row that starts `skew` bytes beyond a multiple of a vector. The second
/// vector overlaps the first by that much, so that all but the first and the last are aligned.
#[inline(always)]
pub(crate) fn for_each_aligned_vector<V: Vector>(
    width: usize,
    skew: usize,
    mut visit: impl FnMut(usize),
) {
    debug_assert!(width >= V::BYTES && skew < V::BYTES);
    let (end, mut x, mut next) = (width - V::BYTES, 0, V::BYTES - skew);
    loop {
        visit(x);
        if next < end {
            (x, next) = (next, next + V::BYTES);
        } else if x < end {
            x = end;
        } else {
            return;
        }
    }
}
