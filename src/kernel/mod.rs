//! Stepping the caller's own memory in place, without an allocator. `life()` ends up in [`bytes`].

#[allow(unsafe_code)]
pub mod bitmap;
#[allow(unsafe_code)]
pub mod bytes;
pub mod circuit;
#[allow(unsafe_code)]
pub mod simd;
#[allow(unsafe_code)]
pub mod strided;
