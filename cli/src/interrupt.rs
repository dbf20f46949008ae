//! Ctrl-C, SIGTERM and SIGHUP as requests to stop, so that what is done can still be written.
//!
//! Afterwards the process dies of the signal all the same. A shell tells that from an exit with any
//! status, and only then abandons the rest of its script or loop.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

/// Signals this close together are one request: `timeout` sends each of its own twice.
const SAME_REQUEST: Duration = Duration::from_millis(20);

/// The first signal, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
/// When it came, in microseconds after `START`.
static SIGNALLED_AT: AtomicU64 = AtomicU64::new(u64::MAX);
static START: OnceLock<Instant> = OnceLock::new();

/// From now on the first signal does not end the process. A second Ctrl-C or SIGTERM does, at
/// once, whatever the process is waiting for. A signal that is ignored stays ignored.
pub fn catch() -> io::Result<()> {
    static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
    if IS_CAUGHT.swap(true, Relaxed) {
        return Ok(());
    }
    START.get_or_init(Instant::now);
    // A closing terminal and its shell each send SIGHUP, so a second one shows no impatience.
    #[cfg(unix)]
    register(libc::SIGHUP, false)?;
    register(SIGTERM, true)?;
    register(SIGINT, true)
}

/// From now on a write beyond `ulimit -f` fails like one to a full disk, instead of ending the process.
#[cfg(unix)]
pub fn survive_file_size_limit() -> io::Result<()> {
    signal_hook::flag::register(libc::SIGXFSZ, Default::default()).map(drop)
}

/// The first signal that was caught.
pub fn signal() -> Option<i32> {
    Some(SIGNAL.load(Relaxed)).filter(|&signal| signal != 0)
}

pub fn was_interrupted() -> bool {
    signal().is_some()
}

/// Ends the process as if the signal had never been caught. A signal handler may call this.
pub fn die_of(signal: i32) -> ! {
    // Windows has no such ending, and Unix denies it to process 1, as which a container runs its
    // command. They exit with the status that a shell would report: 130 for Ctrl-C.
    if cfg!(unix) && std::process::id() != 1 {
        _ = low_level::emulate_default_handler(signal);
    }
    low_level::exit(128 + signal)
}

#[allow(unsafe_code, reason = "there is no safe way to run code inside a signal handler")]
fn register(signal: i32, second_ends_process: bool) -> io::Result<()> {
    #[cfg(unix)]
    if is_ignored(signal) {
        return Ok(());
    }
    let handler = move || {
        let now = START.get().map_or(0, |start| start.elapsed().as_micros() as u64);
        let first = SIGNALLED_AT.fetch_min(now, Relaxed);
        _ = SIGNAL.compare_exchange(0, signal, Relaxed, Relaxed);
        if second_ends_process && Duration::from_micros(now.saturating_sub(first)) > SAME_REQUEST {
            die_of(signal);
        }
    };
    // SAFETY: the handler takes no lock and does not allocate or panic. It uses atomics, and makes
    // only calls that POSIX lists as async-signal-safe.
    unsafe { low_level::register(signal, handler) }.map(drop)
}

/// Whether the signal is ignored, as SIGHUP is under `nohup` and SIGINT in a script's background job.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface asks for a signal's disposition")]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
