//! A file that is read as a format which its caller names.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    torus_life_fuzz::named(data);
});
