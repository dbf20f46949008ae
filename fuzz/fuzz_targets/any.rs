//! Encodings, gzip, titles, fences and the choice of format.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    torus_life_fuzz::check("any", data);
});
