//! Which library is linked, and which instruction set it uses.

use core::ffi::c_char;

use crate::kernel::simd::Backend;

/// The version of the library that is linked, in the form of LIFE_VERSION.
///
/// The string is static. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn life_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The instruction set in use: "avx512", "avx512bw", "avx2", "sse2", "neon", "simd128" or
/// "portable". Later releases may add more.
///
/// The string is static. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn life_backend_name() -> *const c_char {
    Backend::best().c_name().as_ptr()
}
