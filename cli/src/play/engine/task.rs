//! Background tasks: saving and opening. Esc cancels one at once.
//!
//! Such work has no progress function through which to stop it, so it runs on a thread of its own
//! while the engine waits. The engine stops waiting for a cancelled task, whose thread ends at its
//! next read or write, or else when its work is done.

use std::any::Any;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::bail;
use life::Error;

use super::inbox::Inbox;
use crate::play::threads;

/// How often the engine looks for a cancellation.
const POLL: Duration = Duration::from_millis(10);
/// The most bytes that are read or written before the task looks for one.
const CHUNK: usize = 1 << 20;

/// Shared by the engine and a task. Either the engine cancels or the task commits, whichever is
/// first, so a save that is said to be cancelled never replaces the file.
#[derive(Clone, Default)]
pub struct CancelToken(Arc<OnceLock<Decision>>);

#[derive(PartialEq, Eq)]
enum Decision {
    Cancelled,
    Committed,
}

impl CancelToken {
    pub fn check(&self) -> io::Result<()> {
        match self.0.get() {
            Some(Decision::Cancelled) => Err(io::Error::other(Error::Cancelled)),
            _ => Ok(()),
        }
    }

    /// If this succeeds, the task can no longer be cancelled.
    pub fn commit(&self) -> io::Result<()> {
        _ = self.0.set(Decision::Committed);
        self.check()
    }

    /// Returns whether the task is cancelled, which it is not if it has already committed.
    pub fn cancel(&self) -> bool {
        self.0.set(Decision::Cancelled).is_ok()
    }

    /// The stream, made to fail once the task is cancelled.
    pub fn guard<S>(&self, stream: S) -> CancellableStream<'_, S> {
        CancellableStream { stream, token: self }
    }
}

pub struct CancellableStream<'a, S> {
    stream: S,
    token: &'a CancelToken,
}

impl<S: Read> Read for CancellableStream<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.token.check()?;
        let len = buffer.len().min(CHUNK);
        self.stream.read(&mut buffer[..len])
    }
}

impl<S: Write> Write for CancellableStream<'_, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.token.check()?;
        self.stream.write(&bytes[..bytes.len().min(CHUNK)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// What `work` returns, or [`Error::Cancelled`] as soon as `inbox` has a cancellation.
pub fn run<T: Send + 'static>(
    inbox: &mut Inbox,
    work: impl FnOnce(&CancelToken) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    let result = run_boxed(inbox, Box::new(|token| Ok(Box::new(work(token)?))))?;
    Ok(*result.downcast().expect("the result is that of the work"))
}

/// A task with the type of its result erased, so that the thread and its channel are compiled once.
type Task = Box<dyn FnOnce(&CancelToken) -> anyhow::Result<Box<dyn Any + Send>> + Send>;

fn run_boxed(inbox: &mut Inbox, task: Task) -> anyhow::Result<Box<dyn Any + Send>> {
    if inbox.has_cancel() {
        bail!(Error::Cancelled);
    }
    let (token, (sender, receiver)) = (CancelToken::default(), mpsc::channel());
    let theirs = token.clone();
    threads::spawn(Box::new(move || _ = sender.send(task(&theirs))))?;
    loop {
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) if inbox.has_cancel() && token.cancel() => {
                bail!(Error::Cancelled)
            }
            Err(RecvTimeoutError::Timeout) => {}
            result => return result?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::engine::protocol::Command;

    #[test]
    fn a_cancelled_task_is_not_waited_for_and_its_streams_fail() {
        let (commands, receiver) = mpsc::channel();
        let (report, ending) = mpsc::channel();
        let endless = move |token: &CancelToken| {
            commands.send(Command::Cancel)?;
            let read = io::copy(&mut token.guard(io::repeat(0)), &mut io::sink());
            let written = token.guard(io::sink()).write(b"o!");
            Ok(report.send([read.is_err(), written.is_err(), token.commit().is_err()])?)
        };
        let error = run(&mut Inbox::new(receiver), endless).unwrap_err();
        assert_eq!(error.downcast_ref(), Some(&Error::Cancelled));
        assert_eq!(ending.recv(), Ok([true; 3]));
    }

    #[test]
    fn a_task_that_has_committed_is_seen_through() {
        let (commands, receiver) = mpsc::channel();
        let work = move |token: &CancelToken| {
            token.commit()?;
            commands.send(Command::Cancel)?;
            std::thread::sleep(5 * POLL);
            Ok(token.check()?)
        };
        run(&mut Inbox::new(receiver), work).unwrap();
    }
}
