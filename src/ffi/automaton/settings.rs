//! The rule, the grid, and the resources that an automaton may use.

use core::{ffi::c_char, mem::MaybeUninit};

use super::{
    MutableAutomaton, call_on_automaton, call_on_handle, create::rule_or_life, fault::Fault,
    life_automaton, query, text::Text,
};
use crate::automaton::Automaton;
use crate::ffi::arguments::*;
use crate::ffi::status::*;
use crate::model::grid::surface::{Seams, Surface};
use crate::model::grid::{Edges, Grid};

/// The size and edges of a board. On the unbounded plane all its fields are 0.
#[derive(Default)]
#[repr(C)]
pub struct life_grid {
    pub cols: usize,
    pub rows: usize,
    pub edges: life_edges,
}

#[cfg(feature = "rayon")]
fn set_threads(automaton: &mut Automaton, threads: usize) -> Result<(), Fault> {
    Ok(automaton.set_threads(threads)?)
}

#[cfg(not(feature = "rayon"))]
fn set_threads(_: &mut Automaton, threads: usize) -> Result<(), Fault> {
    if threads == 1 { Ok(()) } else { Err(Fault::NoThreads) }
}

/// Gives the grid, which only a load can change. If its edges are LIFE_EDGES_OTHER,
/// life_automaton_grid_suffix() tells how they are joined.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_grid(
    automaton: Option<&life_automaton>,
    grid: Option<&mut MaybeUninit<life_grid>>,
) -> life_status {
    query(automaton, (grid, "grid"), |automaton| {
        let (cols, rows, edges) = match automaton.grid() {
            Grid::Plane => return Ok(life_grid::default()),
            Grid::Bounded { cols, rows, edges } => (cols, rows, edges),
            Grid::Surface(Surface { cols, rows, seams: Seams::Plain, edges }) => {
                (cols, rows, edges)
            }
            Grid::Surface(Surface { cols, rows, .. }) => {
                return Ok(life_grid { cols, rows, edges: LIFE_EDGES_OTHER });
            }
        };
        let edges = match edges {
            Edges::Torus => LIFE_EDGES_TORUS,
            Edges::Dead => LIFE_EDGES_DEAD,
        };
        Ok(life_grid { cols, rows, edges })
    })
}

/// Gives the grid as it is spelled after a rule, such as ":T80,60" or ":K80*,60". For the unbounded
/// plane the text is empty. The rule followed by this text makes life_automaton_new() give the same
/// grid.
///
/// You own the text: free it with life_text_free().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_grid_suffix(
    automaton: Option<&life_automaton>,
    suffix: Option<&mut MaybeUninit<*mut c_char>>,
) -> life_status {
    query(automaton, (suffix, "suffix"), |automaton| {
        Ok(Text::of(automaton.grid().suffix())?.into_raw())
    })
}

/// Gives the rule in the form "B3/S23".
///
/// You own the text: free it with life_text_free().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_rule(
    automaton: Option<&life_automaton>,
    rule: Option<&mut MaybeUninit<*mut c_char>>,
) -> life_status {
    query(automaton, (rule, "rule"), |automaton| Ok(Text::of(automaton.rule())?.into_raw()))
}

/// Changes the rule from now on, as one undo step. It names no grid.
///
/// A null `rule` stands for Conway's Life.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_set_rule(
    automaton: MutableAutomaton<'_>,
    rule: *const c_char,
) -> life_status {
    call_on_automaton(automaton, |automaton| {
        // SAFETY: the rule is null or a C string.
        Ok(automaton.set_rule(unsafe { rule_or_life(rule) }?.parse()?)?)
    })
}

/// Sets the memory that the history may take: 64 MB at first, and 0 turns it off. To stay within
/// it, the history first keeps fewer copies of the cells, which makes going back slower, and then
/// forgets its oldest part. It needs room for at least one copy.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_set_history_budget(
    automaton: MutableAutomaton<'_>,
    bytes: usize,
) -> life_status {
    call_on_handle(automaton, |handle| {
        let content = &mut *handle.content()?;
        content.automaton.set_history_budget(bytes);
        content.settings.history_budget = bytes;
        Ok(())
    })
}

/// Limits the memory of the unbounded plane, history included, and of a census of it. It does not
/// apply to a board: see life_automaton_set_board_limit().
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_set_memory_limit(
    automaton: MutableAutomaton<'_>,
    bytes: usize,
) -> life_status {
    call_on_handle(automaton, |handle| {
        let content = &mut *handle.content()?;
        content.automaton.set_memory_limit(bytes);
        content.settings.memory_limit = Some(bytes);
        Ok(())
    })
}

/// Limits the memory of a board's cells, without its history, and of an image that is loaded. At
/// first it is 2 GiB, or 512 MiB on a 32-bit target. SIZE_MAX lifts the limit. A higher one holds at
/// once, and a lower one from the next load on, even with LIFE_LOAD_KEEP_GRID.
///
/// A board of any size fits while little lives on it. A random fill and a rule with B0 need a bit for
/// every cell, and beyond the limit give LIFE_ERROR_MEMORY_LIMIT before any memory is taken.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_set_board_limit(
    automaton: MutableAutomaton<'_>,
    bytes: usize,
) -> life_status {
    call_on_handle(automaton, |handle| {
        let content = &mut *handle.content()?;
        content.automaton.set_board_limit(bytes.max(content.automaton.board_limit()));
        content.settings.board_limit = bytes;
        content.read_options.memory_limit = bytes;
        Ok(())
    })
}

/// Steps a large pattern on up to `threads` threads, which the handle owns: 1 at first, and 0 means one for
/// each core. The cells come out the same. The plane always uses the calling thread.
///
/// It gives LIFE_ERROR_THREADS if a stated number cannot be started, or the library was built without
/// threads. With 0 they start when there is work for them, and are done without if they cannot.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_set_threads(
    automaton: MutableAutomaton<'_>,
    threads: usize,
) -> life_status {
    call_on_handle(automaton, |handle| {
        let content = &mut *handle.content()?;
        set_threads(&mut content.automaton, threads)?;
        content.settings.threads = threads;
        Ok(())
    })
}
