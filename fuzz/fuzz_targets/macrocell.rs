//! The macrocell reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| torus_life_fuzz::check(b"[M2]\n", data));
