//! Ctrl-C, SIGTERM and SIGHUP as requests to stop, so that what is done can still be written.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

/// Signals this close together are one request: `timeout` sends each of its own twice.
const ECHO: Duration = Duration::from_millis(20);

/// The first signal, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
/// When it came, in microseconds after `START`.
static SIGNALLED_AT: AtomicU64 = AtomicU64::new(u64::MAX);
static START: OnceLock<Instant> = OnceLock::new();

/// From now on the first signal does not end the process. A second Ctrl-C or SIGTERM does, at
/// once, whatever the process is waiting for.
pub fn catch() -> io::Result<()> {
    static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
    if IS_CAUGHT.swap(true, Relaxed) {
        return Ok(());
    }
    START.get_or_init(Instant::now);
    // A closing terminal and its shell each send SIGHUP, and nobody is there to insist.
    #[cfg(unix)]
    if !is_ignored(libc::SIGHUP) {
        register(libc::SIGHUP, false)?;
    }
    register(SIGTERM, true)?;
    register(SIGINT, true)
}

/// From now on a write beyond `ulimit -f` fails like one to a full disk, instead of ending the process.
#[cfg(unix)]
pub fn survive_file_size_limit() -> io::Result<()> {
    signal_hook::flag::register(libc::SIGXFSZ, Default::default()).map(drop)
}

pub fn was_interrupted() -> bool {
    SIGNAL.load(Relaxed) != 0
}

/// What shells report for a process that the signal ended: 130 for Ctrl-C.
pub fn exit_status() -> u8 {
    let signal = Some(SIGNAL.load(Relaxed)).filter(|&signal| signal != 0);
    128 + signal.unwrap_or(SIGINT) as u8
}

#[allow(unsafe_code, reason = "there is no safe way to run code inside a signal handler")]
fn register(signal: i32, may_end_process: bool) -> io::Result<()> {
    let handler = move || {
        let now = START.get().map_or(0, |start| start.elapsed().as_micros() as u64);
        let first = SIGNALLED_AT.fetch_min(now, Relaxed);
        _ = SIGNAL.compare_exchange(0, signal, Relaxed, Relaxed);
        if may_end_process && Duration::from_micros(now.saturating_sub(first)) > ECHO {
            low_level::exit(128 + signal);
        }
    };
    // SAFETY: the handler takes no lock and does not allocate or panic. It uses atomics, and calls
    // only `clock_gettime` and `_exit`, which POSIX lists as async-signal-safe.
    unsafe { low_level::register(signal, handler) }.map(drop)
}

/// Whether the process was started with the signal ignored, as `nohup` starts it.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface asks for a signal's disposition")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
