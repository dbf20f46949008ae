//! Arrays of bytes with no padding.

use core::ffi::c_uint;

#[cfg(all(feature = "capi", feature = "alloc"))]
use {
    super::arguments::{edges_from, life_edges, rule_from},
    super::status::*,
    core::ffi::c_char,
};

/// Advances a torus by one generation of Conway's Life, in place.
///
/// Cell (x, y) is `array[y * cols + x]`, and the edges wrap both ways. 0 is dead and any other
/// value alive; afterwards every byte is 0 or 255. Any size from 1 x 1 and any alignment will do.
///
/// It cannot fail, never allocates and keeps no pointer. A null `array`, a zero dimension or more
/// than `PTRDIFF_MAX` cells make it do nothing. Threads may step separate arrays at once.
///
/// cbindgen:ptrs-as-arrays=[[array; ]]
// cbindgen does not see through `cfg_attr`, so the export is a function of its own.
#[cfg(all(feature = "capi", not(feature = "_life_apart")))]
#[unsafe(export_name = "life")]
pub unsafe extern "C" fn exported_life(array: *mut u8, cols: c_uint, rows: c_uint) {
    // SAFETY: the contract is the same.
    unsafe { life(array, cols, rows) }
}

/// [`step`](crate::step) with the signature that C sees.
///
/// A null `array`, a zero dimension or more than `isize::MAX` cells make it do nothing.
///
/// # Safety
/// Otherwise `array` must point to `cols * rows` bytes that nothing else uses during the call.
#[inline]
pub unsafe extern "C" fn life(array: *mut u8, cols: c_uint, rows: c_uint) {
    // SAFETY: the contract is the same.
    unsafe { life_for_export(array, cols, rows) }
}

/// [`life`] without C's calling convention, for `torus-life-capi`. It is no part of the API.
///
/// # Safety
/// The same.
#[doc(hidden)]
#[inline]
pub unsafe fn life_for_export(array: *mut u8, cols: c_uint, rows: c_uint) {
    let (cols, rows) = (cols as usize, rows as usize);
    // SAFETY: the caller vouches for the array.
    if let Some(cells) = unsafe { cells(array, cols, rows) } {
        // The length is right, so there is no error, and dropping one would link the allocator.
        _ = core::mem::ManuallyDrop::new(crate::kernel::bytes::step(cells, cols, rows));
    }
}

/// Advances a torus as `generations` calls of `life` would, but faster, on the calling thread.
///
/// A zero dimension succeeds and changes nothing. Otherwise a null `array` gives LIFE_ERROR_NULL, and
/// more than PTRDIFF_MAX cells LIFE_ERROR_SIZE. Zero generations change nothing. While it runs it may
/// allocate a copy of the cells as bits, and so give LIFE_ERROR_MEMORY. On any error the array is
/// unchanged. Threads may step separate arrays at once. The freestanding library lacks it.
#[cfg(all(feature = "capi", feature = "alloc"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_steps(
    array: *mut u8,
    cols: u32,
    rows: u32,
    generations: u64,
) -> life_status {
    let (cols, rows) = (cols as usize, rows as usize);
    // SAFETY: the caller vouches for the array.
    match unsafe { cells(array, cols, rows) } {
        Some(cells) => {
            status_without_unwinding(|| crate::engine::board::steps(cells, cols, rows, generations))
        }
        None if cols == 0 || rows == 0 => LIFE_OK,
        None if array.is_null() => LIFE_ERROR_NULL,
        None => LIFE_ERROR_SIZE,
    }
}

/// Advances `count` separate boards by `generations`, in place, on the calling thread.
///
/// Cell (x, y) of board i is `arrays[(i * rows + y) * cols + x]`, and the bytes mean what they do to
/// `life`. `rule` is a string such as "B36/S23" or "HighLife", or null for Conway's Life. With a
/// `count` of 1 it is `life_steps` for any rule and edges.
///
/// A bad rule gives LIFE_ERROR_RULE, and bad edges LIFE_ERROR_ARGUMENT. The rest is as for
/// `life_steps`, with a `count` of 0 as one more zero dimension. The memory that it takes does not
/// grow with `count`.
#[cfg(all(feature = "capi", feature = "alloc"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_steps_batch(
    arrays: *mut u8,
    cols: u32,
    rows: u32,
    count: usize,
    generations: u64,
    rule: *const c_char,
    edges: life_edges,
) -> life_status {
    // SAFETY: the rule is null or a C string.
    let Some(rule) = (unsafe { rule_from(rule) }) else { return LIFE_ERROR_RULE };
    let Some(edges) = edges_from(edges) else { return LIFE_ERROR_ARGUMENT };
    let (cols, rows) = (cols as usize, rows as usize);
    // SAFETY: the caller vouches for the arrays.
    match unsafe { cells(arrays, cols.saturating_mul(rows), count) } {
        Some(arrays) => status_without_unwinding(|| {
            crate::engine::batch::steps_batch(arrays, cols, rows, count, generations, rule, edges)
        }),
        None if cols == 0 || rows == 0 || count == 0 => LIFE_OK,
        None if arrays.is_null() => LIFE_ERROR_NULL,
        None => LIFE_ERROR_SIZE,
    }
}

/// The array as a slice, unless it is null or of an impossible size.
///
/// # Safety
/// Otherwise it holds `cols * rows` bytes that nothing else uses for `'a`.
#[inline]
unsafe fn cells<'a>(array: *mut u8, cols: usize, rows: usize) -> Option<&'a mut [u8]> {
    let len = cols.checked_mul(rows).filter(|&len| len <= isize::MAX as usize)?;
    // SAFETY: the pointer is not null, the length is possible, and the caller vouches for the rest.
    (!array.is_null()).then(|| unsafe { core::slice::from_raw_parts_mut(array, len) })
}
