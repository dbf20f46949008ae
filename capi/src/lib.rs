//! Links the `life` crate as liblife.a and liblife.so. The C functions are in its `ffi` module.
#![cfg_attr(not(feature = "std"), no_std)]

use core::ffi::c_uint;

/// The C function `life`, which is compiled here so that it has an object file to itself. A linker
/// keeps or drops an object's pool of constants whole, and the library's is nearly as large as this.
///
/// It never unwinds. But a plain `extern "C"` would guard each call into the library against that, and
/// so link Rust's runtime.
///
/// # Safety
/// As for [`life::life`].
#[allow(unsafe_code, reason = "this is the C boundary")]
#[unsafe(export_name = "life")]
pub unsafe extern "C-unwind" fn exported_life(array: *mut u8, cols: c_uint, rows: c_uint) {
    // SAFETY: the contract is the same.
    unsafe { life::life_for_export(array, cols, rows) }
}

/// Nothing in the freestanding library panics, but the language asks for a handler.
#[cfg(not(feature = "std"))]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
