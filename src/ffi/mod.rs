//! The C interface: check the arguments, call safe code, return a status.
//!
//! `make headers` turns the doc comments into include/life_core.h and life.h, so they are written for
//! C programmers. Every `unsafe` block here relies on the rules for pointers in life_core.h.
//!
//! The functions that never allocate cannot panic either. They are declared `extern "C-unwind"` only
//! because `extern "C"` adds a guard against unwinding, which would link 300 KB of Rust's runtime into
//! the C program. .ci/install checks that no path to a panic is left in them.
#![allow(non_camel_case_types, clippy::missing_safety_doc)]

#[cfg(feature = "capi")]
mod about;
#[cfg(feature = "capi")]
mod arguments;
#[cfg(all(feature = "capi", feature = "alloc"))]
mod arrays;
#[cfg(all(feature = "capi", feature = "files"))]
mod automaton;
#[cfg(feature = "capi")]
mod bitmap;
#[cfg(feature = "capi")]
mod rule;
#[cfg(feature = "capi")]
mod status;
#[cfg(all(feature = "capi", feature = "alloc"))]
mod steps;
#[cfg(feature = "capi")]
mod strided;
mod torus;

pub use torus::life;
