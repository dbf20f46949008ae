//! Long calls, which let other threads run and answer Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life::Error;
use pyo3::{PyErr, Python};

use crate::errors::Result;

/// Checking for a signal takes the GIL, which may mean waiting for another thread.
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

pub struct Signals {
    checked: Instant,
    /// What a signal's handler raised, such as `KeyboardInterrupt`.
    raised: Option<PyErr>,
}

impl Signals {
    /// The answer for one of the library's progress functions.
    pub fn poll(&mut self) -> ControlFlow<()> {
        if self.raised.is_none() && self.checked.elapsed() > BETWEEN_CHECKS {
            self.raised = Python::attach(|py| py.check_signals()).err();
            self.checked = Instant::now();
        }
        if self.raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn check(&mut self) -> std::result::Result<(), Error> {
        self.poll().continue_value().ok_or(Error::Cancelled)
    }
}

/// Does `work` without the GIL. If a signal stops it, the signal's exception is the result.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut Signals) -> std::result::Result<T, Error> + Send,
) -> Result<T> {
    let mut signals = Signals { checked: Instant::now(), raised: None };
    let result = py.detach(|| work(&mut signals));
    match signals.raised {
        Some(exception) => Err(exception.into()),
        None => Ok(result?),
    }
}
