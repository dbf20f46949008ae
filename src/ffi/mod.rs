//! The C interface: check the arguments, call safe code, return a status.
//!
//! The doc comments become life.h, so they are written for C programmers. The pointer rules that
//! every `unsafe` block here relies on open that header, and come from cbindgen.toml.
#![allow(non_camel_case_types, clippy::missing_safety_doc)]

#[cfg(feature = "capi")]
mod arguments;
mod arrays;
#[cfg(feature = "capi")]
mod bitmap;
#[cfg(feature = "capi")]
mod rule;
#[cfg(feature = "capi")]
mod status;
#[cfg(feature = "capi")]
mod strided;

// Apart, so that it comes last in life.h.
#[cfg(all(feature = "capi", feature = "files"))]
mod automaton;

pub use arrays::life;
#[cfg(feature = "_life_apart")]
pub use arrays::life_for_export;

/// The version of the library that is linked, in the form of LIFE_VERSION.
///
/// The string is static. Any thread may ask.
#[cfg(feature = "capi")]
#[unsafe(no_mangle)]
pub extern "C" fn life_version() -> *const core::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
