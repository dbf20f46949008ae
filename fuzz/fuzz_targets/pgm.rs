//! The PGM reader, under each option.
#![no_main]

use life::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| torus_life_fuzz::check_with(b"P", data, Format::Pgm));
