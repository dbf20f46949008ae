//! Any image.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    torus_life_fuzz::image(data);
});
