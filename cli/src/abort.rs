//! What happens when the process aborts, which runs no destructor and no panic hook.
//!
//! The player's terminal is restored in any case. If the cause is that the system refused memory,
//! the abort becomes an ordinary error. (Whatever grows with the cells, a picture or a file is
//! allocated fallibly, but a small allocation can fail too, in any library.) Any other abort is a
//! bug or was asked for, so it goes on to end the process and to dump core.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustix::stdio::{stderr, stdout};
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::SIGABRT;
use signal_hook::low_level;

/// The terminal's modes before the player took it, and the bytes that bring its screen back.
static TERMINAL: OnceLock<(Termios, Vec<u8>)> = OnceLock::new();

thread_local! {
    /// When an allocation last failed on this thread.
    static REFUSED_AT: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Rust aborts on the thread whose allocation failed, as soon as it has printed a message and
/// perhaps a backtrace. An older failure was handled, and says nothing about an abort.
const TIME_TO_ABORT: Duration = Duration::from_secs(2);

/// Installs the handler of aborts.
#[allow(unsafe_code, reason = "there is no safe way to run code inside a signal handler")]
pub fn catch() -> io::Result<()> {
    // SAFETY: the handler takes no lock and does not allocate or panic. It reads an atomic flag and
    // a thread-local value that needs no initialising, and makes only calls that POSIX lists as
    // async-signal-safe.
    unsafe { low_level::register(SIGABRT, on_abort) }.map(drop)
}

/// From now on an abort also restores the terminal's present modes, and writes `escapes` to it.
pub fn restore_terminal_with(escapes: Vec<u8>) -> io::Result<()> {
    _ = TERMINAL.set((termios::tcgetattr(stdout())?, escapes));
    Ok(())
}

fn on_abort() {
    if let Some((modes, escapes)) = TERMINAL.get() {
        _ = rustix::io::write(stdout(), escapes);
        _ = termios::tcsetattr(stdout(), OptionalActions::Now, modes);
    }
    if REFUSED_AT.get().is_some_and(|refused| refused.elapsed() < TIME_TO_ABORT) {
        _ = rustix::io::write(stderr(), b"life: out of memory\n");
        low_level::exit(1);
    }
    _ = low_level::emulate_default_handler(SIGABRT);
}

/// The system's allocator, which also records when it fails.
struct RecordingAllocator;

#[global_allocator]
static ALLOCATOR: RecordingAllocator = RecordingAllocator;

fn record(allocation: *mut u8) -> *mut u8 {
    if allocation.is_null() {
        REFUSED_AT.set(Some(Instant::now()));
    }
    allocation
}

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: each method passes its arguments to `System`, and returns that one's result unchanged.
unsafe impl GlobalAlloc for RecordingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        record(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        record(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`, from which `old` came.
        record(unsafe { System.realloc(old, layout, new_size) })
    }

    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        // SAFETY: the caller's contract is that of `System`, from which `old` came.
        unsafe { System.dealloc(old, layout) }
    }
}
