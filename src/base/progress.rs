//! How long work reports to its caller, and lets the caller stop it.

use core::ops::ControlFlow;

/// A callback that is told how far the work has come, and returns `Break` to stop it.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// Like [`Progress`], for work that cannot say how far it has come.
pub(crate) type KeepGoing<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

/// The work between two calls of either callback. The unit is one step of a 64 × 64 tile.
pub(crate) const POLL_INTERVAL: u64 = 1 << 16;
