//! Ctrl-C as a request to stop, so that what is done can still be written.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

/// What shells report for a process that Ctrl-C ended.
pub const EXIT_STATUS: u8 = 130;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C does not end the process.
pub fn catch() -> io::Result<()> {
    signal_hook::flag::register(signal_hook::consts::SIGINT, INTERRUPTED.clone()).map(drop)
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
