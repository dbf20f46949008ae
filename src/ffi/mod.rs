//! The C interface: check the arguments, call safe code, return a status.
//!
//! The pointer rules, for every function here: a pointer is null, which is checked, or valid for
//! as much as the function's comment says, and nothing else touches that memory during the call.
//! The doc comments become life.h, so they are written for C programmers.
#![allow(non_camel_case_types, clippy::missing_safety_doc)]

mod arrays;
#[cfg(feature = "capi")]
mod status;
#[cfg(feature = "capi")]
mod strided;

pub use arrays::life;
