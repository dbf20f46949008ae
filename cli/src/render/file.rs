//! Saving what an encoder writes.

use std::io::{self, Write};
use std::path::Path;

/// Replaces the old file only when the new one is whole, and saves elsewhere if the system refuses.
pub fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Kept aside, because an `io::Error` would lose its type, and with that its exit status.
    let mut failure = None;
    let saved = life::save::write_or_rescue(path, |out| {
        let mut out = ErrorKeeper { out, error: None };
        match (write(&mut out), out.error) {
            (_, Some(error)) => Err(error),
            (outcome, None) => outcome.map_err(|error| {
                failure = Some(error);
                io::ErrorKind::Other.into()
            }),
        }
    });
    match failure {
        Some(error) => Err(error),
        None => Ok(saved?),
    }
}

/// Keeps the system's own error, which the encoders would repeat inside theirs, or swallow.
struct ErrorKeeper<'a> {
    out: &'a mut dyn Write,
    error: Option<io::Error>,
}

impl ErrorKeeper<'_> {
    fn keep<T>(&mut self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.map_err(|error| {
            let kind = error.kind();
            if kind != io::ErrorKind::Interrupted {
                self.error.get_or_insert(error);
            }
            kind.into()
        })
    }
}

impl Write for ErrorKeeper<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.out.write(bytes);
        self.keep(outcome)
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.out.flush();
        self.keep(outcome)
    }
}
