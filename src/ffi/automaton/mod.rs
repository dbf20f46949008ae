//! The `life_automaton` handle.
//!
//! A pointer to one value arrives as an `Option` of a reference, which has the same ABI and needs no
//! `unsafe`. Two kinds of pointer cannot be `&mut`, because a progress function could reach the same
//! memory during the call: handles (see [`Handle`]), and the outputs of a call that reports progress.

// life.h lists their functions in this order.
mod create;

mod files;
mod settings;

mod cells;
mod running;

mod paint;

mod census;
mod find;
mod identify;
mod search;

mod arguments;
mod fault;
mod handle;
mod heap;
mod text;

use core::{ffi::c_char, mem::MaybeUninit, ops::Deref};

use arguments::non_null;
use fault::Fault;
use handle::{Handle, call_on_handle};
use running::ProgressFunction;
use text::Text;

use super::status::life_status;
use crate::automaton::{Automaton, Settings};
use crate::import::ReadOptions;

/// A board or the unbounded plane, with its rule, generation and history.
///
/// These rules hold for every function that takes one, unless its comment says otherwise.
/// - Null: no pointer may be null, and one that is gives LIFE_ERROR_NULL.
/// - Ownership: nothing that you pass in is kept, and outputs are written only on success.
/// - Threads: one thread at a time may use a handle, even a const one. Handles are independent.
/// - Errors: a call that fails changes nothing, and life_automaton_error() tells why.
pub struct life_automaton(Handle<Content>);

/// A handle that life.h declares without `const`. It is still a shared reference: see [`Handle`].
///
/// cbindgen:ignore
pub type MutableAutomaton<'a> = Option<&'a life_automaton>;

pub struct Content {
    automaton: Automaton,
    /// The limits and threads, which a load applies to the automaton that it makes.
    settings: Settings,
    read_options: ReadOptions,
    progress: ProgressFunction,
    /// The warnings of the last load.
    warnings: Option<Text>,
}

impl life_automaton {
    fn new(automaton: Automaton) -> Self {
        Self(Handle::new(Content {
            automaton,
            settings: Settings::default(),
            read_options: ReadOptions::default(),
            progress: ProgressFunction::default(),
            warnings: None,
        }))
    }
}

impl Deref for life_automaton {
    type Target = Handle<Content>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// [`call_on_handle`], for work that needs only the automaton.
fn call_on_automaton(
    handle: Option<&life_automaton>,
    work: impl FnOnce(&mut Automaton) -> Result<(), Fault>,
) -> life_status {
    call_on_handle(handle, |handle| work(&mut handle.content()?.automaton))
}

/// [`call_on_handle`], for a function that writes one output. The name is for the error message.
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
/// The handle owns the text, until its next failure or until it is freed.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_error(automaton: Option<&life_automaton>) -> *const c_char {
    automaton.map_or(c"".as_ptr(), |handle| handle.last_fault().message())
}

/// The line of that failure in a pattern file, from 1. It is 0 if the failure has no place, and for
/// a null handle.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_error_line(automaton: Option<&life_automaton>) -> usize {
    automaton.map_or(0, |handle| handle.last_fault().line)
}

/// The column of that failure, in characters from 1. It is 0 if the failure has no place, and for a
/// null handle.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_error_column(automaton: Option<&life_automaton>) -> usize {
    automaton.map_or(0, |handle| handle.last_fault().column)
}
