//! Finding a small pattern, and the `life_occurrences` handle.

use alloc::vec::Vec;

use super::{
    arguments::{SharedOutput, non_null},
    call_on_handle,
    cells::{life_orientation, life_rect, orientation_to_c},
    fault::Fault,
    heap::{free_handle, into_handle},
    life_automaton,
};
use crate::analysis::find::FindOptions;
use crate::base::fallible;
use crate::ffi::status::*;

/// Which forms of the needle, the pattern that is looked for, to find: LIFE_FIND_ values joined with
/// `|`, or 0 for any orientation in the needle's own phase.
pub type life_find_flags = u32;
/// Also find the needle's later generations, under the automaton's rule, until it comes back. It
/// must do so within 4,096 generations, as an oscillator, a spaceship or a gun does.
pub const LIFE_FIND_ANY_PHASE: life_find_flags = 1;
/// Do not turn or mirror the needle.
pub const LIFE_FIND_SAME_ORIENTATION: life_find_flags = 2;

/// A place where a needle was found. Its list owns it. Later releases may add fields at the end.
#[repr(C)]
pub struct life_occurrence {
    /// The box around its live cells. On a torus it may reach past the right or bottom edge.
    pub bounding_box: life_rect,
    /// How many generations the needle is advanced: the fewest that give these cells.
    pub phase: u64,
    /// How it is then turned: the lowest value that gives these cells.
    pub orientation: life_orientation,
}

/// The places where a needle was found. It never changes, so threads may share it.
pub struct life_occurrences {
    list: Vec<life_occurrence>,
}

/// Lists where the cells of `needle` occur with their dead border: its live cells are alive, and
/// every other cell that touches one of them is dead. They may lie across a torus's seams.
///
/// The list is in reading order of the boxes' top left. A needle that is empty, has over 65,536 live
/// cells, or has no phases when they are asked for gives LIFE_ERROR_ARGUMENT. Over 2^30 live cells
/// to search give LIFE_ERROR_LIMIT.
///
/// `needle` is only read, and may be `automaton` itself. No other thread may be using it. You own
/// the list: free it with life_occurrences_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_find(
    automaton: Option<&life_automaton>,
    needle: Option<&life_automaton>,
    flags: life_find_flags,
    occurrences: *mut *mut life_occurrences,
) -> life_status {
    // SAFETY: the output is null or writable.
    let occurrences = unsafe { SharedOutput::new(occurrences) };
    call_on_handle(automaton, |handle| {
        let occurrences = occurrences.non_null("occurrences")?;
        let options = options_from(flags)?;
        let needle = non_null(needle, "needle")?.content()?.automaton.to_pattern()?;
        let content = handle.content()?;
        let found = content.automaton.find_with(&needle, options, || content.progress.report(0))?;
        let list = fallible::collect(found.iter().map(|found| life_occurrence {
            bounding_box: found.bounding_box.into(),
            phase: found.phase,
            orientation: orientation_to_c(found.orientation),
        }))?;
        occurrences.write(into_handle(life_occurrences { list })?);
        Ok(())
    })
}

fn options_from(flags: life_find_flags) -> Result<FindOptions, Fault> {
    if flags & !(LIFE_FIND_ANY_PHASE | LIFE_FIND_SAME_ORIENTATION) != 0 {
        return Err(Fault::Invalid("flags"));
    }
    Ok(FindOptions {
        any_phase: flags & LIFE_FIND_ANY_PHASE != 0,
        same_orientation: flags & LIFE_FIND_SAME_ORIENTATION != 0,
    })
}

/// The number of occurrences, or 0 for a null list. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C" fn life_occurrences_count(occurrences: Option<&life_occurrences>) -> usize {
    occurrences.map_or(0, |occurrences| occurrences.list.len())
}

/// An occurrence, counted from 0. It is null past the last one, and for a null list.
///
/// The list owns it. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C" fn life_occurrences_get(
    occurrences: Option<&life_occurrences>,
    index: usize,
) -> Option<&life_occurrence> {
    occurrences?.list.get(index)
}

/// Frees a list and its occurrences, which no thread may be using. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_occurrences_free(occurrences: *mut life_occurrences) {
    // SAFETY: the handle is null or live, and the caller gives it up.
    unsafe { free_handle(occurrences) }
}
