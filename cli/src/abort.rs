//! The last resort when memory runs out.
//!
//! Whatever grows with the cells, a picture or a file is allocated fallibly, and gives an ordinary
//! error. But a small allocation can fail too, in any library, and then Rust aborts without running
//! a destructor or a panic hook. The handler here turns that into an error as well.

use std::io;
use std::sync::OnceLock;

use rustix::stdio::{stderr, stdout};
use rustix::termios::{self, OptionalActions, Termios};

const MESSAGE: &[u8] = b"life: stopped by a fatal error, most likely that memory ran out\n";

/// The terminal's modes before the player took it, and the bytes that bring its screen back.
static TERMINAL: OnceLock<(Termios, Vec<u8>)> = OnceLock::new();

/// From now on an abort gives a message and the exit status 1.
#[allow(unsafe_code, reason = "there is no safe way to run code inside a signal handler")]
pub fn exit_instead() -> io::Result<()> {
    // SAFETY: the handler takes no lock and does not allocate or panic. It reads an atomic flag, and
    // calls only `write`, `tcsetattr` and `_exit`, which POSIX lists as async-signal-safe.
    unsafe { signal_hook::low_level::register(signal_hook::consts::SIGABRT, on_abort) }.map(drop)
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
    _ = rustix::io::write(stderr(), MESSAGE);
    signal_hook::low_level::exit(1);
}
