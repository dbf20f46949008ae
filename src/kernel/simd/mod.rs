//! The vector trait, one implementation for each instruction set, and the choice among them.
//!
//! An algorithm is written once, as a [`Kernel`] generic over [`Vector`], with `#[inline(always)]`
//! all the way down. [`Backend::run`] enters it through a function that has the instruction set
//! enabled, so it is compiled once for each, in an ordinary build.

mod backend;
mod cpu;
#[cfg(feature = "alloc")]
mod lanes;
#[cfg(feature = "alloc")]
mod pack;
mod portable;
#[cfg(all(test, feature = "alloc"))]
mod tests;
mod vector;

#[cfg(x86_simd)]
mod avx2;
#[cfg(x86_simd)]
mod avx512;
#[cfg(x86_simd)]
mod gfni;
#[cfg(arm_simd)]
mod neon;
#[cfg(x86_simd)]
mod sse2;
#[cfg(wasm_simd)]
mod wasm;

pub use backend::Backend;
pub(crate) use cpu::{Cpu, Kernel};
#[cfg(feature = "alloc")]
pub(crate) use lanes::Lanes;
pub(crate) use vector::Vector;

/// Asks for the cache line at `address`, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {
    #[cfg(x86_simd)]
    // SAFETY: the target has SSE, and a prefetch never faults.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

/// Hides where a pointer came from. Otherwise the compiler gives each row of a page a pointer of
/// its own to advance, and runs out of registers.
#[inline(always)]
pub(crate) fn opaque(pointer: *mut u8) -> *mut u8 {
    #[cfg(x86_simd)]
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
