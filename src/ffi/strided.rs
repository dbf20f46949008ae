//! One generation of an image whose rows may be padded. It does not allocate.

use core::ffi::c_char;

use super::arguments::{edges_from, life_edges, rule_from};
use super::status::*;
use crate::kernel::simd::Backend;
use crate::kernel::strided::StridedBytes;

/// Like `life`, for rows that start `stride` bytes apart, under any rule and edges.
///
/// Cell (x, y) is `array[y * stride + x]`. The bytes between and after the rows are neither read
/// nor written. `rule` is a string such as "B36/S23" or "HighLife", or null for Conway's Life.
///
/// It never allocates and keeps no pointer. A zero dimension succeeds and changes nothing. A null
/// `array` gives `LIFE_ERROR_NULL`; a stride under `cols`, or rows that span more than
/// `PTRDIFF_MAX` bytes, `LIFE_ERROR_SIZE`; a bad rule `LIFE_ERROR_RULE`; and bad edges
/// `LIFE_ERROR_ARGUMENT`. On any error the array is unchanged. Threads may step separate cells at
/// once.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn life_step_strided(
    array: *mut u8,
    cols: u32,
    rows: u32,
    stride: usize,
    rule: *const c_char,
    edges: life_edges,
) -> life_status {
    if array.is_null() && cols != 0 && rows != 0 {
        return LIFE_ERROR_NULL;
    }
    // SAFETY: a rule that is not null is a C string.
    let Some(rule) = &(unsafe { rule_from(rule) }) else { return LIFE_ERROR_RULE };
    let Some(edges) = edges_from(edges) else { return LIFE_ERROR_ARGUMENT };
    let (cols, rows) = (cols as usize, rows as usize);
    // SAFETY: the caller vouches for the rows. Other code may own the padding, so no slice is made.
    match unsafe { StridedBytes::from_raw(array, isize::MAX as usize, cols, rows, stride, edges) } {
        Some(array) => Backend::best().step_array(&array, rule),
        None if cols == 0 || rows == 0 => {}
        None => return LIFE_ERROR_SIZE,
    }
    LIFE_OK
}
