//! Any text, in any encoding, gzipped or not.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    torus_life_fuzz::text(data);
});
