//! Images wider than the row buffers.
//!
//! Such an image is cut into *panels* at single columns, the *dividers*. The dividers are stepped
//! first, a cell at a time. Until the panels are done, each byte of a divider holds its next state,
//! and for the panels on either side the old cells above it, in it and below it.

use core::ops::Range;

use crate::kernel::strided::Image;

/// The width of the two row buffers, which are nearly all of the stack that a step takes.
pub(super) const MAX_COLS: usize = if cfg!(small_stack) { 256 } else { 16 << 10 };
const SPACING: usize = MAX_COLS / 2;
/// In a divider's byte. Bits 2, 1 and 0 are the old cells from north to south.
const NEXT: u8 = 1 << 3;

/// An image of at most `MAX_COLS` columns. If it has dividers, it is wider than any vector.
pub(super) struct Panel<'a> {
    image: &'a Image<'a>,
    dividers: Option<[Divider<'a>; 2]>,
}

impl<'a> Panel<'a> {
    #[inline(always)]
    pub fn image(&self) -> &'a Image<'a> {
        self.image
    }

    /// What lies west and east. Without dividers the panel is the whole image, and its edges apply.
    #[inline(always)]
    pub fn dividers(&self) -> Option<[Divider<'a>; 2]> {
        self.dividers
    }
}

/// A stepped divider beside a panel, or `None` for the cells beyond a dead edge.
#[derive(Clone, Copy)]
pub(super) struct Divider<'a>(Option<&'a Image<'a>>);

impl Divider<'_> {
    /// The old cells above, in and below up to eight `rows`, the first row in bit 0 of each.
    ///
    /// # Safety
    /// The panel has those rows.
    #[inline(always)]
    pub unsafe fn old_cells(self, rows: Range<usize>) -> [u8; 3] {
        let Some(column) = self.0 else { return [0; 3] };
        let [mut north, mut own, mut south] = [0; 3];
        for y in rows.rev() {
            // SAFETY: the divider has the panel's rows.
            let byte = unsafe { *column.row(y) };
            north = north << 1 | byte >> 2 & 1;
            own = own << 1 | byte >> 1 & 1;
            south = south << 1 | byte & 1;
        }
        [north, own, south]
    }
}

/// Steps the image by having `step` step each of its panels. The dividers are stepped by `rule`,
/// which is a [`Rule::outcome`](crate::Rule::outcome). It is passed as a function so that a program
/// that wants only Life links no code for other rules.
#[inline]
pub(super) fn in_panels(image: &Image<'_>, rule: impl Fn(u16) -> bool, step: impl Fn(&Panel<'_>)) {
    if image.width() <= MAX_COLS {
        step(&Panel { image, dividers: None })
    } else {
        cut_into_panels(image, &rule, &step)
    }
}

#[inline(never)]
fn cut_into_panels(image: &Image<'_>, rule: &dyn Fn(u16) -> bool, step: &dyn Fn(&Panel<'_>)) {
    let cols = image.width();
    // The last panel takes the remainder too.
    let dividers = (0..cols / SPACING).map(|i| i * SPACING);
    // SAFETY: it is only asked for columns of the image.
    let column = |x: usize| unsafe { image.columns(x..x + 1) };

    for x in dividers.clone() {
        let west =
            if x > 0 { Some(column(x - 1)) } else { image.wraps().then(|| column(cols - 1)) };
        step_divider(west.as_ref(), &column(x), &column(x + 1), rule);
    }
    for x in dividers.clone() {
        let is_last = cols - x < 2 * SPACING;
        let end = if is_last { cols } else { x + SPACING };
        let east = if is_last { image.wraps().then(|| column(0)) } else { Some(column(end)) };
        // SAFETY: a divider is at least `SPACING` columns from the next one, and from the end.
        let between = unsafe { image.columns(x + 1..end) };
        step(&Panel {
            image: &between,
            dividers: Some([Divider(Some(&column(x))), Divider(east.as_ref())]),
        });
    }
    for y in 0..image.rows() {
        for x in dividers.clone() {
            // SAFETY: the cell is in the image.
            let byte = unsafe { &mut *image.row(y).add(x) };
            *byte = if *byte & NEXT == 0 { 0 } else { 255 };
        }
    }
}

/// The three images are single columns of one height.
fn step_divider(
    west: Option<&Image<'_>>,
    divider: &Image<'_>,
    east: &Image<'_>,
    rule: impl Fn(u16) -> bool,
) {
    let rows = divider.rows();
    // SAFETY: it is only asked for rows of the image.
    let cell = |column: &Image<'_>, y: usize| u16::from(unsafe { *column.row(y) } != 0);
    let three =
        |y| west.map_or(0, |west| cell(west, y)) << 2 | cell(divider, y) << 1 | cell(east, y);

    let (before_first, beyond_last) =
        if divider.wraps() { (three(rows - 1), three(0)) } else { (0, 0) };
    let mut around = before_first << 3 | three(0);
    for y in 0..rows {
        around = (around << 3 | if y + 1 < rows { three(y + 1) } else { beyond_last }) & 511;
        let old = (around >> 5 & 4 | around >> 3 & 2 | around >> 1 & 1) as u8;
        // SAFETY: the row is in the image.
        unsafe { *divider.row(y) = if rule(around) { old | NEXT } else { old } };
    }
}
