//! Work that cannot stop itself in time, on a file or a large soup. Esc cancels it at once.
//!
//! It runs on a thread of its own while the engine waits. A cancelled errand is left behind, and
//! ends at its next read or write, if it has any.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use life::Error;

use super::inbox::Inbox;

/// How often the engine looks for a cancellation.
const POLL: Duration = Duration::from_millis(10);
/// The most bytes that are read or written before the errand looks for one.
const CHUNK: usize = 1 << 20;

/// An errand's leave to go on. The engine may cancel it or the errand commit, whichever is first,
/// so a save that is said to be cancelled never replaces the file.
#[derive(Clone, Default)]
pub struct Permit(Arc<OnceLock<Verdict>>);

#[derive(PartialEq, Eq)]
enum Verdict {
    Cancelled,
    Committed,
}

impl Permit {
    pub fn check(&self) -> io::Result<()> {
        match self.0.get() {
            Some(Verdict::Cancelled) => Err(io::Error::other(Error::Cancelled)),
            _ => Ok(()),
        }
    }

    /// If this succeeds, the errand can no longer be cancelled.
    pub fn commit(&self) -> io::Result<()> {
        _ = self.0.set(Verdict::Committed);
        self.check()
    }

    /// Returns whether it was in time.
    pub fn cancel(&self) -> bool {
        self.0.set(Verdict::Cancelled).is_ok()
    }

    /// The stream, made to fail once the errand is cancelled.
    pub fn guard<S>(&self, stream: S) -> Guarded<'_, S> {
        Guarded { stream, permit: self }
    }
}

pub struct Guarded<'a, S> {
    stream: S,
    permit: &'a Permit,
}

impl<S: Read> Read for Guarded<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.permit.check()?;
        let len = buffer.len().min(CHUNK);
        self.stream.read(&mut buffer[..len])
    }
}

impl<S: Write> Write for Guarded<'_, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.permit.check()?;
        self.stream.write(&bytes[..bytes.len().min(CHUNK)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// What `work` returns, or [`Error::Cancelled`] as soon as `inbox` has a cancellation.
pub fn run<T: Send + 'static>(
    inbox: &mut Inbox,
    work: impl FnOnce(&Permit) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    run_with(inbox, work, || {})
}

/// Like [`run`], and calls `waiting` now and then.
pub fn run_with<T: Send + 'static>(
    inbox: &mut Inbox,
    work: impl FnOnce(&Permit) -> anyhow::Result<T> + Send + 'static,
    mut waiting: impl FnMut(),
) -> anyhow::Result<T> {
    if inbox.has_cancel() {
        bail!(Error::Cancelled);
    }
    let (permit, (sender, outcome)) = (Permit::default(), mpsc::channel());
    let theirs = permit.clone();
    let thread = thread::Builder::new().spawn(move || _ = sender.send(work(&theirs)));
    thread.context("cannot start a thread")?;
    loop {
        match outcome.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) if inbox.has_cancel() && permit.cancel() => {
                bail!(Error::Cancelled)
            }
            Err(RecvTimeoutError::Timeout) => waiting(),
            outcome => return outcome?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::engine::Command;

    #[test]
    fn a_cancelled_errand_is_not_waited_for_and_its_streams_fail() {
        let (commands, receiver) = mpsc::channel();
        let (report, ending) = mpsc::channel();
        let endless = move |permit: &Permit| {
            commands.send(Command::Cancel)?;
            let read = io::copy(&mut permit.guard(io::repeat(0)), &mut io::sink());
            let written = permit.guard(io::sink()).write(b"o!");
            Ok(report.send([read.is_err(), written.is_err(), permit.commit().is_err()])?)
        };
        let error = run(&mut Inbox::new(receiver), endless).unwrap_err();
        assert_eq!(error.downcast_ref(), Some(&Error::Cancelled));
        assert_eq!(ending.recv(), Ok([true; 3]));
    }

    #[test]
    fn an_errand_that_has_committed_is_seen_through() {
        let (commands, receiver) = mpsc::channel();
        let work = move |permit: &Permit| {
            permit.commit()?;
            commands.send(Command::Cancel)?;
            thread::sleep(5 * POLL);
            Ok(permit.check()?)
        };
        run(&mut Inbox::new(receiver), work).unwrap();
    }
}
