//! The Life 1.06 reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| torus_life_fuzz::check(b"#Life 1.06\n", data));
