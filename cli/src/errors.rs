//! Errors as the user should read them.

use std::fmt::{self, Display};
use std::io;

/// A mistake on the command line that the parser could not see. The exit status is 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Adds the option that gets round an error.
pub fn with_hint(error: life::Error) -> anyhow::Error {
    match error {
        life::Error::MemoryLimit { .. } | life::Error::BoardLimit { .. } => {
            anyhow::anyhow!("{error}: raise it with --memory")
        }
        _ => error.into(),
    }
}

/// The message for an error. Every file is written through the library, which names it, so a bare
/// complaint of a full disk is about standard output.
pub fn describe(error: &anyhow::Error) -> String {
    if error.is::<io::Error>() && is_out_of_space(error) {
        format!("standard output: {error:#}")
    } else {
        format!("{error:#}")
    }
}

pub fn is_out_of_space(error: &anyhow::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(io_kind(error), Some(StorageFull | QuotaExceeded | FileTooLarge))
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    io_kind(error) == Some(io::ErrorKind::BrokenPipe)
}

fn io_kind(error: &anyhow::Error) -> Option<io::ErrorKind> {
    match error.downcast_ref() {
        Some(life::Error::File(error)) => error.io_kind(),
        _ => error.downcast_ref().map(io::Error::kind),
    }
}
