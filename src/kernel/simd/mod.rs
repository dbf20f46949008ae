//! The vector trait, one implementation for each instruction set, and the choice among them.
//!
//! An algorithm is written once, as a [`Kernel`] generic over [`Vector`], with `#[inline(always)]`
//! on all that computes with vectors. [`Backend::run`] enters it through a function that has the
//! instruction set enabled, so it is compiled once for each, in an ordinary build.

mod backend;
#[cfg(feature = "alloc")]
mod colours;
mod cpu;
#[cfg(feature = "boards")]
mod lanes;
mod nibbles;
#[cfg(feature = "boards")]
mod pack;
mod portable;
#[cfg(all(test, feature = "boards"))]
mod tests;
mod vector;

#[cfg(backend = "avx2")]
mod avx2;
#[cfg(any(backend = "avx512", backend = "avx512bw"))]
#[cfg_attr(not(all(backend = "avx512", backend = "avx512bw")), allow(dead_code))]
mod avx512;
#[cfg(any(backend = "avx512", backend = "avx512bw"))]
mod gfni;
#[cfg(backend = "neon")]
mod neon;
#[cfg(backend = "sse2")]
mod sse2;
#[cfg(backend = "simd128")]
mod wasm;

#[cfg(backend = "neon")]
use neon as baseline;
#[cfg(backend = "portable")]
use portable as baseline;
#[cfg(backend = "sse2")]
use sse2 as baseline;
#[cfg(backend = "simd128")]
use wasm as baseline;

pub use backend::Backend;
pub(crate) use backend::{Executor, Integers};
#[cfg(feature = "alloc")]
pub(crate) use colours::ColourTable;
pub(crate) use cpu::{Cpu, Kernel};
#[cfg(feature = "boards")]
pub(crate) use lanes::{Lanes, split_off_equal};
pub(crate) use vector::Vector;

/// Evaluates a block in a function of its own that has the instruction set. Use it for small pieces
/// of vector code that have many callers, and for loops that do not depend on the rule.
///
/// `#[inline(always)]` copies a function into each caller before it is optimised, when each vector
/// operation is still a call with its arguments in memory. That takes most of a kernel's time to
/// compile. This function is instead optimised once, and then inlined wherever it is small enough.
macro_rules! compiled_once {
    ($cpu:expr, $work:block) => {
        $cpu.call(
            #[inline(always)]
            move || $work,
        )
    };
}
pub(crate) use compiled_once;

/// Asks for the cache line at `address`, which need not be valid.
#[inline]
pub(crate) fn prefetch<T>(_address: *const T) {
    #[cfg(backend = "sse2")]
    // SAFETY: the target has SSE, and a prefetch never faults.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

/// Hides where a pointer came from. Otherwise the compiler gives each row of a page a pointer of
/// its own to advance, and runs out of registers.
#[inline]
pub(crate) fn opaque(pointer: *mut u8) -> *mut u8 {
    #[cfg(backend = "sse2")]
    let pointer = {
        let mut address = pointer.expose_provenance();
        // SAFETY: there is no instruction.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags))
        };
        core::ptr::with_exposed_provenance_mut(address)
    };
    pointer
}
