//! NumPy's .npy.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| _ = torus_life_fuzz::check("npy", data));
