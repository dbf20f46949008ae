//! The reader of lists of coordinates, under each option.
#![no_main]

use life::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| torus_life_fuzz::check_with(b"", data, Format::Life106));
