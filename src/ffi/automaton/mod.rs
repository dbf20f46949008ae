//! The `life_automaton` handle.
//!
//! A pointer to one value arrives as an `Option` of a reference, so that using it needs no
//! `unsafe`. The exceptions are what a progress function could reach again, and so may not be
//! `&mut`: a handle that C does not see as const, and the outputs of a call that reports progress.

// life.h lists their functions in this order.
mod create;

mod files;
mod settings;

mod cells;
mod running;

mod census;
mod find;
mod identify;
mod search;

mod arguments;
mod fault;
mod heap;
mod text;

use core::{
    cell::{RefCell, RefMut},
    ffi::c_char,
    mem::MaybeUninit,
};

use arguments::non_null;
use fault::{Fault, Report, without_unwinding};
use running::Progress;
use text::Text;

use super::status::{LIFE_ERROR_NULL, LIFE_OK, life_status};
use crate::automaton::{Automaton, Settings};
use crate::import::ReadOptions;

/// A board or the unbounded plane, with its rule, generation and history.
///
/// These rules hold for every function that takes one, unless its comment says otherwise.
/// - Null: no pointer may be null, and one that is gives LIFE_ERROR_NULL.
/// - Ownership: nothing that you pass in is kept, and outputs are written only on success.
/// - Threads: one thread at a time may use a handle, even a const one. Handles are independent.
/// - Errors: a call that fails changes nothing, and life_automaton_error() tells why.
pub struct life_automaton {
    /// Borrowed during each call, which keeps a progress function from getting in.
    content: RefCell<Content>,
    last_fault: RefCell<Report>,
}

struct Content {
    automaton: Automaton,
    /// What outlasts a load.
    settings: Settings,
    read_options: ReadOptions,
    progress: Progress,
    /// What the last load forgave.
    warnings: Option<Text>,
}

impl life_automaton {
    fn new(automaton: Automaton) -> Self {
        let (settings, progress) = (Settings::default(), Progress::default());
        let content = Content {
            automaton,
            settings,
            read_options: ReadOptions::default(),
            progress,
            warnings: None,
        };
        Self { content: content.into(), last_fault: RefCell::default() }
    }

    fn content(&self) -> Result<RefMut<'_, Content>, Fault> {
        self.content.try_borrow_mut().or(Err(Fault::Busy))
    }
}

/// Does a C function's work on a handle, and keeps the message if it fails.
fn call_on_handle(
    handle: Option<&life_automaton>,
    work: impl FnOnce(&life_automaton) -> Result<(), Fault>,
) -> life_status {
    let Some(handle) = handle else { return LIFE_ERROR_NULL };
    let Err(fault) = without_unwinding(|| work(handle)) else { return LIFE_OK };
    handle.last_fault.replace(Report::of(&fault));
    fault.status()
}

/// [`call_on_handle`], for work that needs only the automaton.
fn call_on_automaton(
    handle: Option<&life_automaton>,
    work: impl FnOnce(&mut Automaton) -> Result<(), Fault>,
) -> life_status {
    call_on_handle(handle, |handle| work(&mut handle.content()?.automaton))
}

/// [`call_on_handle`], for a question whose answer goes to a named output.
fn query<T>(
    handle: Option<&life_automaton>,
    (output, name): (Option<&mut MaybeUninit<T>>, &'static str),
    ask: impl FnOnce(&Automaton) -> Result<T, Fault>,
) -> life_status {
    call_on_automaton(handle, |automaton| {
        non_null(output, name)?.write(ask(automaton)?);
        Ok(())
    })
}

/// Why the last failed call on this handle failed, as UTF-8 fit for an end user. It is "" until a
/// call fails, and for a null handle.
///
/// The handle owns the text, until its next failure or its end.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_error(automaton: Option<&life_automaton>) -> *const c_char {
    automaton.map_or(c"".as_ptr(), |handle| handle.last_fault.borrow().message())
}

/// The line of that failure in a pattern file, from 1. It is 0 if the failure has no place, and for
/// a null handle.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_error_line(automaton: Option<&life_automaton>) -> usize {
    automaton.map_or(0, |handle| handle.last_fault.borrow().line)
}

/// The column of that failure, in characters from 1. It is 0 if the failure has no place, and for a
/// null handle.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_error_column(automaton: Option<&life_automaton>) -> usize {
    automaton.map_or(0, |handle| handle.last_fault.borrow().column)
}
