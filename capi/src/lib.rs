//! Links the `life` crate as liblife.a and liblife.so. The C functions are in its `ffi` module.
#![cfg_attr(not(feature = "std"), no_std)]

use life as _;

/// Nothing in the freestanding library panics, but the language asks for a handler.
#[cfg(not(feature = "std"))]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
