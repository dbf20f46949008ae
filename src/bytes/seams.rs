//! Images wider than the row buffers.
//!
//! Such an image is cut into strips at single columns, the *seams*. The seams are stepped first, a
//! cell at a time. Until the strips are done, each of their bytes holds the next cell in bit 2 and,
//! for the strips on either side, the old sum of its column of three in bits 0 and 1.

use core::ops::Range;

use super::Image;
use super::wide::{MAX_COLS, Sides};
use crate::circuit::Sum;
use crate::grid::Edges;
use crate::rule::Rule;

const SPACING: usize = MAX_COLS / 2;
const NEXT: u8 = 1 << 2;

/// Steps the image by having `step` step strips of it, none wider than `MAX_COLS`. Where there
/// are several, none is narrower than a vector.
#[inline]
pub(super) fn in_strips(image: &Image<'_>, rule: Rule, step: impl Fn(&Image<'_>, Sides)) {
    if image.cols <= MAX_COLS { step(image, Sides::Edges) } else { cut(image, rule, step) }
}

#[inline(never)]
fn cut(image: &Image<'_>, rule: Rule, step: impl Fn(&Image<'_>, Sides)) {
    // The last strip takes the remainder too.
    let seams = (0..image.cols / SPACING).map(|i| i * SPACING);
    seams.clone().for_each(|x| step_seam(image, x, rule));
    for x in seams.clone() {
        let top = |x| image.first.wrapping_add(x);
        let (end, east) = match image.edges {
            _ if image.cols - x >= 2 * SPACING => (x + SPACING, top(x + SPACING)),
            Edges::Torus => (image.cols, top(0)),
            Edges::Dead => (image.cols, core::ptr::null_mut()),
        };
        let strip = Image { first: top(x + 1), cols: end - (x + 1), ..*image };
        step(&strip, Sides::Seams { west: top(x), east });
    }
    for y in 0..image.rows {
        for x in seams.clone() {
            // SAFETY: the cell is in the image.
            let byte = unsafe { &mut *image.row(y).add(x) };
            *byte = if *byte & NEXT == 0 { 0 } else { 255 };
        }
    }
}

fn step_seam(image: &Image<'_>, x: usize, rule: Rule) {
    let wraps = image.edges.wraps();
    // SAFETY: it is only asked for cells of the image.
    let cell = |x: usize, y: usize| u8::from(unsafe { *image.row(y).add(x) } != 0);
    // A row's cell in the seam, and the sum of the two beside it.
    let read = |y| {
        let west = if x > 0 { cell(x - 1, y) } else { cell(image.cols - 1, y) * u8::from(wraps) };
        (cell(x, y), west + cell(x + 1, y))
    };
    let (mut above, beyond) =
        if wraps { (read(image.rows - 1), read(0)) } else { ((0, 0), (0, 0)) };
    let mut own = read(0);
    for y in 0..image.rows {
        let below = if y + 1 < image.rows { read(y + 1) } else { beyond };
        let neighbours = above.0 + above.1 + own.1 + below.0 + below.1;
        let lives = if own.0 == 1 { rule.survives(neighbours) } else { rule.is_born(neighbours) };
        // SAFETY: the cell is in the image.
        unsafe { *image.row(y).add(x) = (above.0 + own.0 + below.0) | (NEXT * u8::from(lives)) };
        (above, own) = (own, below);
    }
}

/// The old sums in up to eight `rows` of a seam, the first in bit 0. A null seam is dead.
///
/// # Safety
/// Otherwise the seam starts at `top` and has those rows.
#[inline(always)]
pub(super) unsafe fn sums(top: *const u8, stride: usize, rows: Range<usize>) -> Sum<u8> {
    rows.filter(|_| !top.is_null()).rfold(Sum { ones: 0, twos: 0 }, |sum, y| {
        // SAFETY: the caller vouches for the row.
        let byte = unsafe { *top.add(y * stride) };
        Sum { ones: sum.ones << 1 | byte & 1, twos: sum.twos << 1 | byte >> 1 & 1 }
    })
}
