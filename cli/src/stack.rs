//! Claiming the main thread's stack before anything else can fill the address space.
//!
//! Linux maps that stack only as it grows. If a cap such as `ulimit -v` has been reached by then,
//! the process is killed by `SIGSEGV` with no message. Other threads' stacks are mapped whole, but
//! running the command on one would cost far more of the cap: glibc reserves 64 MB for its heap.

use std::fs;
use std::hint::black_box;
use std::mem::MaybeUninit;

use rustix::process::{Resource, getrlimit};

/// More than any command uses, even in a debug build.
const BYTES: usize = 1 << 20;

/// Grows the stack by [`BYTES`], for good. That takes a millisecond, so it is done only under a cap.
pub fn claim() -> Result<(), life::Error> {
    let would_not_fit = |limit| limit < 2 * BYTES as u64;
    if !is_capped() || getrlimit(Resource::Stack).current.is_some_and(would_not_fit) {
        return Ok(());
    }
    // The heap can say that there is no room, where the stack would crash.
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(BYTES)?;
    drop(black_box(room));
    grow();
    Ok(())
}

/// Whether Linux may refuse to map a page: under `ulimit -v` or `-d`, or with strict overcommit (mode 2).
pub fn is_capped() -> bool {
    let is_lenient = |mode: Vec<u8>| !mode.starts_with(b"2");
    getrlimit(Resource::As).current.is_some()
        || getrlimit(Resource::Data).current.is_some()
        || !fs::read("/proc/sys/vm/overcommit_memory").is_ok_and(is_lenient)
}

/// Rust touches every page of a large frame on entry.
#[inline(never)]
fn grow() {
    let mut frame = MaybeUninit::<[u8; BYTES]>::uninit();
    black_box(&mut frame);
}
