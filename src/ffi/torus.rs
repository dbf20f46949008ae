//! `life` itself: one generation of a torus of bytes.

use core::ffi::c_uint;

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
#[cfg(feature = "capi")]
#[unsafe(export_name = "life")]
pub unsafe extern "C-unwind" fn exported_life(array: *mut u8, cols: c_uint, rows: c_uint) {
    // SAFETY: the contract is the same.
    unsafe { step_if_valid(array, cols, rows) }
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
    unsafe { step_if_valid(array, cols, rows) }
}

/// # Safety
/// As for [`life`].
#[inline]
unsafe fn step_if_valid(array: *mut u8, cols: c_uint, rows: c_uint) {
    let (cols, rows) = (cols as usize, rows as usize);
    // SAFETY: the caller vouches for the array.
    if let Some(cells) = unsafe { cells_from(array, cols, rows) } {
        // The length is right, so this cannot fail. Code to drop an `Error` would link the allocator.
        _ = core::mem::ManuallyDrop::new(crate::kernel::bytes::step(cells, cols, rows));
    }
}

/// The array as a slice, unless it is null or of an impossible size.
///
/// # Safety
/// Otherwise it holds `cols * rows` bytes that nothing else uses for `'a`.
#[inline]
unsafe fn cells_from<'a>(array: *mut u8, cols: usize, rows: usize) -> Option<&'a mut [u8]> {
    let len = cols.checked_mul(rows).filter(|&len| len <= isize::MAX as usize)?;
    // SAFETY: the pointer is not null, the length is possible, and the caller vouches for the rest.
    (!array.is_null()).then(|| unsafe { core::slice::from_raw_parts_mut(array, len) })
}
