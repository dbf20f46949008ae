//! Stopping work on a copy, which needs no care for the state that it leaves behind.

use core::cell::{Cell, RefCell};

use super::error::Error;
use super::progress::{KeepGoing, POLL_INTERVAL};

/// For work whose result is thrown away if the caller stops it. The work calls it for each tile or
/// node, and once it returns `true` may end in any quick way, even with a wrong result.
pub(crate) type IsAbandoned<'a> = &'a dyn Fn() -> bool;

/// For work that nobody can stop.
pub(crate) const NEVER: IsAbandoned<'static> = &|| false;

/// Does `work`, and gives [`Error::Cancelled`] in place of its result if `keep_going` stopped it.
pub(crate) fn unless_abandoned<T>(
    keep_going: KeepGoing<'_>,
    work: impl FnOnce(IsAbandoned<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    /// Copying or combining a tile or a node costs up to about this many steps of a tile. It is a
    /// rough estimate, which sets only how soon a stop is noticed.
    const WORK_PER_CALL: u64 = 32;
    let (keep_going, done, is_stopped) =
        (RefCell::new(keep_going), Cell::new(0u64), Cell::new(false));
    let result = work(&|| {
        done.set(done.get() + WORK_PER_CALL);
        if done.get().is_multiple_of(POLL_INTERVAL) && !is_stopped.get() {
            is_stopped.set(keep_going.borrow_mut()().is_break());
        }
        is_stopped.get()
    });
    if is_stopped.get() { Err(Error::Cancelled) } else { result }
}
