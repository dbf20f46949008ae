//! The RLE reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| torus_life_fuzz::check(b"x = 3, y = 3", data));
