//! Advancing, going back, and finding cycles.

use core::{
    ffi::{c_int, c_void},
    mem::MaybeUninit,
    ops::ControlFlow,
};

use super::{
    MutableAutomaton, arguments::SharedOutput, call_on_automaton, call_on_handle, fault::Fault,
    life_automaton, query,
};
use crate::automaton::{Automaton, Cycle};
use crate::base::error::Error;
use crate::ffi::status::*;

/// Called during long work, on the calling thread, perhaps very often. `done` counts the
/// generations that the call has got through; in a census or life_automaton_find() it is 0. Return 0
/// to go on, or anything else to stop the call with LIFE_ERROR_CANCELLED.
///
/// It must return: no longjmp and no exception. It must not free the automaton, and other calls on
/// that automaton give LIFE_ERROR_BUSY. It may use the call's outputs, which are written only after
/// its last return.
pub type life_progress = Option<unsafe extern "C" fn(done: u64, context: *mut c_void) -> c_int>;

/// How a pattern repeats.
#[derive(Default)]
#[repr(C)]
pub struct life_cycle {
    /// The first generation that is later repeated, at or after the one where the search began.
    pub start: u64,
    /// The generations from one repeat to the next: 1 if dead or still, 0 if no cycle was found.
    pub period: u64,
    /// How far right the pattern moves in a period, where the grid has no end that way.
    pub dx: i64,
    /// How far down.
    pub dy: i64,
}

impl From<Cycle> for life_cycle {
    fn from(cycle: Cycle) -> Self {
        let (dx, dy) = cycle.displacement();
        Self { start: cycle.start(), period: cycle.period(), dx, dy }
    }
}

/// The caller's progress function, if any, and its context.
#[derive(Clone, Copy, Default)]
pub(super) struct ProgressFunction {
    pub function: life_progress,
    pub context: *mut c_void,
}

impl ProgressFunction {
    pub fn report(self, done: u64) -> ControlFlow<()> {
        // SAFETY: whoever set the function vouched for it and its context.
        match self.function.map(|function| unsafe { function(done, self.context) }) {
            None | Some(0) => ControlFlow::Continue(()),
            Some(_) => ControlFlow::Break(()),
        }
    }
}

/// Does work that reports to the handle's progress function.
pub(super) fn call_with_progress(
    automaton: Option<&life_automaton>,
    work: impl FnOnce(&mut Automaton, &dyn Fn(u64) -> ControlFlow<()>) -> Result<(), Fault>,
) -> life_status {
    call_on_handle(automaton, |handle| {
        let content = &mut *handle.content()?;
        let progress = content.progress;
        work(&mut content.automaton, &|done| progress.report(done))
    })
}

/// Sets the function that long calls report to: those that advance, undo, redo, rewind, look for a
/// cycle, take a census, identify or find.
///
/// A null `progress` removes it. `context` is only passed on: it stays yours, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_set_progress(
    automaton: MutableAutomaton<'_>,
    progress: life_progress,
    context: *mut c_void,
) -> life_status {
    call_on_handle(automaton, |handle| {
        handle.content()?.progress = ProgressFunction { function: progress, context };
        Ok(())
    })
}

/// Gives the generation. Edits leave it alone.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_generation(
    automaton: Option<&life_automaton>,
    generation: Option<&mut MaybeUninit<u64>>,
) -> life_status {
    query(automaton, (generation, "generation"), |automaton| Ok(automaton.generation()))
}

/// Advances one generation, as life_automaton_advance() does.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_step(automaton: MutableAutomaton<'_>) -> life_status {
    life_automaton_advance(automaton, 1)
}

/// Advances `generations` generations, as one undo step.
///
/// After LIFE_ERROR_CANCELLED, LIFE_ERROR_MEMORY_LIMIT or LIFE_ERROR_MEMORY the automaton is at the
/// last generation reached. When memory runs short, the history is discarded before the call fails.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_advance(
    automaton: MutableAutomaton<'_>,
    generations: u64,
) -> life_status {
    call_with_progress(automaton, |automaton, progress| {
        let done = automaton.advance_with(generations, progress)?;
        if done < generations { Err(Error::Cancelled.into()) } else { Ok(()) }
    })
}

/// Makes the advances and edits from now until life_automaton_end_group() one undo step, such as all
/// the frames of a run or all the cells of a stroke.
///
/// Groups nest, and only the outermost counts. An undo, redo or rewind inside a group ends the step
/// so far, and what follows it is another. A load ends all groups.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_begin_group(automaton: MutableAutomaton<'_>) -> life_status {
    call_on_automaton(automaton, |automaton| {
        automaton.begin_group();
        Ok(())
    })
}

/// Ends the group that began last. If there is none, it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_end_group(automaton: MutableAutomaton<'_>) -> life_status {
    call_on_automaton(automaton, |automaton| {
        automaton.end_group();
        Ok(())
    })
}

/// Takes back the last advance, edit or group. If the history does not reach its start, the call
/// succeeds and `undone` is false.
///
/// `undone` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_undo(
    automaton: MutableAutomaton<'_>,
    undone: *mut bool,
) -> life_status {
    // SAFETY: the output is null or writable.
    let undone = unsafe { SharedOutput::new(undone) };
    call_with_progress(automaton, |automaton, progress| {
        undone.write(automaton.undo_with(progress)?);
        Ok(())
    })
}

/// Repeats one action that was undone or rewound. A new advance or edit discards those. If there
/// is none, the call succeeds and `redone` is false.
///
/// `redone` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_redo(
    automaton: MutableAutomaton<'_>,
    redone: *mut bool,
) -> life_status {
    // SAFETY: the output is null or writable.
    let redone = unsafe { SharedOutput::new(redone) };
    call_with_progress(automaton, |automaton, progress| {
        redone.write(automaton.redo_with(progress)?);
        Ok(())
    })
}

/// Goes to a generation in the history, as it was after the edits made in it. It may lie inside an
/// advance, or ahead among what can be redone. Any other gives LIFE_ERROR_HISTORY.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_rewind_to(
    automaton: MutableAutomaton<'_>,
    generation: u64,
) -> life_status {
    call_with_progress(automaton, |automaton, progress| {
        Ok(automaton.rewind_to_with(generation, progress)?)
    })
}

/// Gives the first generation that life_automaton_rewind_to() can reach.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_earliest_generation(
    automaton: Option<&life_automaton>,
    generation: Option<&mut MaybeUninit<u64>>,
) -> life_status {
    query(automaton, (generation, "generation"), |automaton| Ok(automaton.earliest_generation()))
}

/// Advances until the whole pattern dies, stands still or repeats, but at most `limit` generations.
/// It may have moved in any direction in which the grid has no end. The answer is exact, and this is
/// one undo step.
///
/// The automaton is left at the first repeat, start + period. If there is none within the limit,
/// the call succeeds with a period of 0 and leaves it at the limit. A search that is cancelled or
/// fails leaves it at the furthest generation reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_run_until_stable(
    automaton: MutableAutomaton<'_>,
    limit: u64,
    cycle: *mut life_cycle,
) -> life_status {
    // SAFETY: the output is null or writable.
    let cycle = unsafe { SharedOutput::new(cycle) };
    call_with_progress(automaton, |automaton, progress| {
        let cycle = cycle.non_null("cycle")?;
        let found = automaton.run_until_stable_with(limit, progress)?;
        cycle.write(found.map(life_cycle::from).unwrap_or_default());
        Ok(())
    })
}

/// Gives the answer of life_automaton_run_until_stable(), but leaves the automaton where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_find_cycle(
    automaton: MutableAutomaton<'_>,
    limit: u64,
    cycle: *mut life_cycle,
) -> life_status {
    // SAFETY: the output is null or writable.
    let cycle = unsafe { SharedOutput::new(cycle) };
    call_with_progress(automaton, |automaton, progress| {
        let cycle = cycle.non_null("cycle")?;
        let found = automaton.find_cycle_with(limit, progress)?;
        cycle.write(found.map(life_cycle::from).unwrap_or_default());
        Ok(())
    })
}
