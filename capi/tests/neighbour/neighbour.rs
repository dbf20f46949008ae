//! Somebody else's Rust archive, which allocates and unwinds with its own copy of `std`.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(1))).is_err()
}
