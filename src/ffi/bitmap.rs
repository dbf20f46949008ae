//! One step of a 1-bit framebuffer. It does not allocate.

use core::ffi::c_char;
use core::slice;

use super::arguments::{edges_from, life_edges, rule_from};
use super::status::*;
use crate::kernel::bitmap::{BitLayout, CheckedBitmap, Summary};
use crate::kernel::simd::Backend;
use crate::kernel::strided::StridedBytes;

/// How a framebuffer keeps eight pixels in a byte: one of the `LIFE_LAYOUT_` values.
pub type life_layout = i32;
/// Rows, with the leftmost pixel in the high bit, as in PBM files and on e-paper.
pub const LIFE_LAYOUT_ROWS_HIGH_FIRST: life_layout = 0;
/// Rows, with the leftmost pixel in the low bit, as in XBM files.
pub const LIFE_LAYOUT_ROWS_LOW_FIRST: life_layout = 1;
/// Pages, in which a byte is eight rows of one column with the top in the low bit, as on the
/// SSD1306.
pub const LIFE_LAYOUT_PAGES: life_layout = 2;

/// Your own framebuffer of one bit a pixel. A set bit is a live cell.
#[repr(C)]
pub struct life_bitmap {
    /// The first row or page, at any alignment.
    pub bits: *mut u8,
    /// The width in pixels.
    pub cols: u32,
    /// The height in pixels.
    pub rows: u32,
    /// The bytes from row to row, or from page to page. The last needs no padding.
    pub stride: usize,
    pub layout: life_layout,
    pub edges: life_edges,
    /// Memory for a step to work in, apart from `bits`. What it holds does not matter.
    pub scratch: *mut u8,
    /// Its size in bytes: at least LIFE_BITMAP_SCRATCH_SIZE(cols, layout).
    pub scratch_size: usize,
}

/// What a step of a bitmap led to, so that firmware can notice a stuck board.
#[repr(C)]
pub struct life_summary {
    /// The number of live cells.
    pub population: u64,
    /// A hash of the cells. If it equals an earlier one, the board has almost surely repeated. It
    /// does not depend on the stride, the padding or the platform, but may on the release.
    pub hash: u32,
    /// Whether any cell was born or died.
    pub changed: bool,
}

/// Advances a 1-bit framebuffer by one generation of Conway's Life, in place.
///
/// Any size will do, and padding bits and bytes keep their values. `summary` may be null, which is
/// faster. It never allocates and keeps no pointer.
///
/// A zero dimension succeeds and changes nothing. A null `bitmap`, `bits` or `scratch` gives
/// LIFE_ERROR_NULL; a bad layout or bad edges LIFE_ERROR_ARGUMENT; and too short a stride or
/// scratch, or rows that span more than PTRDIFF_MAX bytes, LIFE_ERROR_SIZE. On any error nothing is
/// changed. Threads may step separate bitmaps at once, each with its own scratch.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn life_bitmap_step(
    bitmap: *const life_bitmap,
    summary: *mut life_summary,
) -> life_status {
    // SAFETY: the contract is the same.
    unsafe {
        step(
            bitmap,
            summary,
            #[inline(always)]
            |frame, summary| frame.step_life(Backend::best(), summary),
        )
    }
}

/// Like `life_bitmap_step`, under any rule.
///
/// `rule` is a string such as "B36/S23" or "HighLife", or null for Conway's Life. A bad one gives
/// LIFE_ERROR_RULE.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn life_bitmap_step_rule(
    bitmap: *const life_bitmap,
    rule: *const c_char,
    summary: *mut life_summary,
) -> life_status {
    // SAFETY: the rule is null or a C string.
    let Some(rule) = &(unsafe { rule_from(rule) }) else { return LIFE_ERROR_RULE };
    // SAFETY: the contract is the same.
    unsafe { step(bitmap, summary, |frame, summary| frame.step(Backend::best(), rule, summary)) }
}

/// # Safety
/// The pointers, and those in `bitmap`, are null or as life_core.h describes them.
#[inline(always)]
unsafe fn step(
    bitmap: *const life_bitmap,
    output: *mut life_summary,
    step_frame: impl FnOnce(&mut CheckedBitmap<'_>, Option<&mut Summary>),
) -> life_status {
    // SAFETY: the caller vouches for the pointer.
    let Some(bitmap) = (unsafe { bitmap.as_ref() }) else { return LIFE_ERROR_NULL };
    let layout = match bitmap.layout {
        LIFE_LAYOUT_ROWS_HIGH_FIRST => BitLayout::RowsHighFirst,
        LIFE_LAYOUT_ROWS_LOW_FIRST => BitLayout::RowsLowFirst,
        LIFE_LAYOUT_PAGES => BitLayout::Pages,
        _ => return LIFE_ERROR_ARGUMENT,
    };
    let Some(edges) = edges_from(bitmap.edges) else { return LIFE_ERROR_ARGUMENT };
    let (cols, rows) = (bitmap.cols as usize, bitmap.rows as usize);

    let mut summary = Summary::default();
    if cols > 0 && rows > 0 {
        if bitmap.bits.is_null() || bitmap.scratch.is_null() {
            return LIFE_ERROR_NULL;
        }
        let ((width, count), any_len) = (layout.extent(cols, rows), isize::MAX as usize);
        // SAFETY: the caller vouches for the rows. Other code may own the padding, so no slice is made.
        let array = unsafe {
            StridedBytes::from_raw(bitmap.bits, any_len, width, count, bitmap.stride, edges)
        };
        let Some(array) = array else { return LIFE_ERROR_SIZE };
        let scratch_len = bitmap.scratch_size.min(2 * width).min(any_len);
        // SAFETY: the caller vouches for the scratch, and it need not be initialised.
        let scratch = unsafe { slice::from_raw_parts_mut(bitmap.scratch.cast(), scratch_len) };
        let Some(mut frame) = CheckedBitmap::new(array, layout, cols, rows, scratch) else {
            return LIFE_ERROR_SIZE;
        };
        step_frame(&mut frame, (!output.is_null()).then_some(&mut summary));
    }
    if !output.is_null() {
        let Summary { population, hash, changed } = summary;
        // SAFETY: the caller vouches for the pointer.
        unsafe { output.write(life_summary { population, hash, changed }) };
    }
    LIFE_OK
}
