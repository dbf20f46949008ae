//! Life 1.05.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    torus_life_fuzz::check("life105", data);
});
