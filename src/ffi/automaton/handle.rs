//! What the handles that can change, `life_automaton` and `life_search`, have in common.

use core::cell::{Ref, RefCell, RefMut};
use core::ops::Deref;

use super::fault::{Fault, LastFault, without_unwinding};
use crate::ffi::status::{LIFE_ERROR_NULL, LIFE_OK, life_status};

/// A value that C owns, and the last failure of a call on it.
///
/// A progress function may call the library again with the handle that is calling it. So a handle
/// is only ever behind a shared reference, and each call borrows the content at run time. The inner
/// call's borrow then fails with [`Fault::Busy`].
pub struct Handle<T> {
    content: RefCell<T>,
    last_fault: RefCell<LastFault>,
}

impl<T> Handle<T> {
    pub(super) fn new(content: T) -> Self {
        Self { content: content.into(), last_fault: RefCell::default() }
    }

    pub(super) fn content(&self) -> Result<RefMut<'_, T>, Fault> {
        self.content.try_borrow_mut().or(Err(Fault::Busy))
    }

    /// For a call that may be given the same handle twice.
    pub(super) fn shared_content(&self) -> Result<Ref<'_, T>, Fault> {
        self.content.try_borrow().or(Err(Fault::Busy))
    }

    pub(super) fn last_fault(&self) -> Ref<'_, LastFault> {
        self.last_fault.borrow()
    }
}

/// Does a C function's work on a handle. If the work fails or panics, the handle keeps the message.
pub(super) fn call_on_handle<T>(
    handle: Option<&impl Deref<Target = Handle<T>>>,
    work: impl FnOnce(&Handle<T>) -> Result<(), Fault>,
) -> life_status {
    let Some(handle) = handle else { return LIFE_ERROR_NULL };
    record(without_unwinding(|| work(handle)), &handle.last_fault)
}

/// The part of [`call_on_handle`] that need not be compiled for each C function.
#[inline(never)]
fn record(result: Result<(), Fault>, last_fault: &RefCell<LastFault>) -> life_status {
    let Err(fault) = result else { return LIFE_OK };
    last_fault.replace(LastFault::of(&fault));
    fault.status()
}
