//! Arrays wider than the row buffers.
//!
//! Such an array is cut into *panels* at single columns, the *dividers*. The dividers are stepped
//! first, a cell at a time. Until the panels are done, each byte of a divider holds its next state,
//! and for the panels on either side the old cells above it, in it and below it.

use core::ops::Range;

use crate::kernel::strided::StridedBytes;

/// The width of the two row buffers, which are nearly all of the stack that a step takes.
pub(super) const MAX_COLS: usize = if cfg!(small_stack) { 256 } else { 16 << 10 };
/// How far apart the dividers lie. The last panel is up to twice as wide.
pub(super) const SPACING: usize = MAX_COLS / 2;
/// In a divider's byte. Bits 2, 1 and 0 are the old cells from north to south.
const NEXT: u8 = 1 << 3;

/// An array of at most `MAX_COLS` columns. If it has dividers, it is wider than any vector.
pub(super) struct Panel<'a> {
    array: &'a StridedBytes<'a>,
    dividers: Option<[Divider<'a>; 2]>,
}

impl<'a> Panel<'a> {
    #[inline(always)]
    pub fn array(&self) -> &'a StridedBytes<'a> {
        self.array
    }

    /// What lies west and east. Without dividers the panel is the whole array, and its edges apply.
    #[inline(always)]
    pub fn dividers(&self) -> Option<[Divider<'a>; 2]> {
        self.dividers
    }
}

/// A stepped divider beside a panel, or `None` for the cells beyond a dead edge.
#[derive(Clone, Copy)]
pub(super) struct Divider<'a>(Option<&'a StridedBytes<'a>>);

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

/// Steps the array by having `step` step each of its panels. The dividers are stepped by `rule`,
/// which is a [`Rule::outcome`](crate::Rule::outcome). It is passed as a function so that a program
/// that wants only Life links no code for other rules.
#[inline]
pub(super) fn in_panels(
    array: &StridedBytes<'_>,
    rule: impl Fn(u16) -> bool,
    step: impl Fn(&Panel<'_>),
) {
    if array.width() <= MAX_COLS {
        step(&Panel { array, dividers: None })
    } else {
        cut_into_panels(array, &rule, &step)
    }
}

#[inline(never)]
fn cut_into_panels(
    array: &StridedBytes<'_>,
    rule: &dyn Fn(u16) -> bool,
    step: &dyn Fn(&Panel<'_>),
) {
    let cols = array.width();
    // The last panel takes the remainder too.
    let dividers = (0..cols / SPACING).map(|i| i * SPACING);
    // SAFETY: it is only asked for columns of the array.
    let column = |x: usize| unsafe { array.columns(x..x + 1) };

    for x in dividers.clone() {
        let west =
            if x > 0 { Some(column(x - 1)) } else { array.wraps().then(|| column(cols - 1)) };
        step_divider(west.as_ref(), &column(x), &column(x + 1), rule);
    }
    for x in dividers.clone() {
        let is_last = cols - x < 2 * SPACING;
        let end = if is_last { cols } else { x + SPACING };
        let east = if is_last { array.wraps().then(|| column(0)) } else { Some(column(end)) };
        // SAFETY: a divider is at least `SPACING` columns from the next one, and from the end.
        let between = unsafe { array.columns(x + 1..end) };
        step(&Panel {
            array: &between,
            dividers: Some([Divider(Some(&column(x))), Divider(east.as_ref())]),
        });
    }
    for y in 0..array.rows() {
        for x in dividers.clone() {
            // SAFETY: the cell is in the array.
            let byte = unsafe { &mut *array.row(y).add(x) };
            *byte = if *byte & NEXT == 0 { 0 } else { 255 };
        }
    }
}

/// The three arrays are single columns of one height.
fn step_divider(
    west: Option<&StridedBytes<'_>>,
    divider: &StridedBytes<'_>,
    east: &StridedBytes<'_>,
    rule: impl Fn(u16) -> bool,
) {
    let rows = divider.rows();
    // SAFETY: it is only asked for rows of the array.
    let cell = |column: &StridedBytes<'_>, y: usize| u16::from(unsafe { *column.row(y) } != 0);
    let three =
        |y| west.map_or(0, |west| cell(west, y)) << 2 | cell(divider, y) << 1 | cell(east, y);

    let (before_first, beyond_last) =
        if divider.wraps() { (three(rows - 1), three(0)) } else { (0, 0) };
    let mut around = before_first << 3 | three(0);
    for y in 0..rows {
        around = (around << 3 | if y + 1 < rows { three(y + 1) } else { beyond_last }) & 511;
        let old = (around >> 5 & 4 | around >> 3 & 2 | around >> 1 & 1) as u8;
        // SAFETY: the row is in the array.
        unsafe { *divider.row(y) = if rule(around) { old | NEXT } else { old } };
    }
}
