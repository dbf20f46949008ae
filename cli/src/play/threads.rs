//! Starting the player's threads.

use std::thread;

use anyhow::Context;

/// Runs `work` on a new thread. It is boxed so that the code which starts one is compiled only once.
pub fn spawn(work: Box<dyn FnOnce() + Send>) -> anyhow::Result<()> {
    thread::Builder::new().spawn(work).map(drop).context("cannot start a thread")
}
