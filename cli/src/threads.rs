//! How many threads a command asks for unless `--threads` says.

/// One for each core, which the library writes as 0. It starts them only once there is enough work
/// to share, and does without them if the system refuses.
///
/// Under a cap on memory it is one. Each thread's stack and heap would count against the cap, and
/// could make a job fail that fits without them.
pub fn default_count() -> usize {
    #[cfg(target_os = "linux")]
    if crate::stack::is_capped() {
        return 1;
    }
    0
}
