//! Making and freeing handles.

use core::{ffi::c_char, mem::MaybeUninit};

use super::{
    arguments::{input_array, non_null, str_from},
    fault::{Fault, ThreadMessage, without_unwinding},
    heap::{free_handle, into_handle},
    life_automaton,
    text::Text,
};
use crate::automaton::Automaton;
use crate::base::error::{Error, Excerpt};
use crate::engine::board::Board;
use crate::ffi::arguments::{edges_from, life_edges};
use crate::ffi::status::*;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

/// Makes an empty automaton at generation 0, on the unbounded plane unless the rule names a grid.
///
/// `rule` is a string such as "B36/S23", "HighLife" or "Life:T80,60", or null for Conway's Life. The
/// grid is spelled as in Golly: ":T80,60" is a torus, ":T80+5,60" a shifted one, ":P75,25" has dead
/// edges, ":K80*,60" is a Klein bottle, ":C80,60" a cross-surface and ":S80" a sphere. After T or P,
/// a side of 0 is infinite.
///
/// A null `automaton` gives LIFE_ERROR_NULL. You own the handle: free it with life_automaton_free().
/// Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_new(
    rule: *const c_char,
    automaton: Option<&mut MaybeUninit<*mut life_automaton>>,
) -> life_status {
    create(automaton, || {
        // SAFETY: the rule is null or a C string.
        let (rule, grid) = Rule::parse_with_grid(unsafe { rule_or_life(rule) }?)?;
        Ok(Automaton::new(grid.unwrap_or(Grid::Plane), rule)?)
    })
}

/// Makes an empty board of `cols` x `rows` cells. Cell (0, 0) is at its top left. Its memory
/// follows what lives on it, so a side may have up to 2^63 - 1 cells.
///
/// `rule` names no grid, and null stands for Conway's Life. A null `automaton` gives
/// LIFE_ERROR_NULL. You own the handle. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_new_board(
    cols: usize,
    rows: usize,
    edges: life_edges,
    rule: *const c_char,
    automaton: Option<&mut MaybeUninit<*mut life_automaton>>,
) -> life_status {
    create(automaton, || {
        // SAFETY: the rule is null or a C string.
        Ok(Automaton::new(bounded(cols, rows, edges)?, unsafe { rule_or_life(rule) }?.parse()?)?)
    })
}

/// Makes a board on which each cell is alive with probability `density`, from 0 to 1. The same
/// size, density and seed give the same cells on every platform. For one beyond the default
/// board limit, make an empty board, raise its limit, and call life_automaton_randomize().
///
/// Null, ownership and threads are as for life_automaton_new_board().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_new_random(
    cols: usize,
    rows: usize,
    edges: life_edges,
    rule: *const c_char,
    density: f64,
    seed: u64,
    automaton: Option<&mut MaybeUninit<*mut life_automaton>>,
) -> life_status {
    create(automaton, || {
        // SAFETY: the rule is null or a C string.
        let rule = unsafe { rule_or_life(rule) }?.parse()?;
        Ok(Automaton::random(bounded(cols, rows, edges)?, rule, density, seed)?)
    })
}

/// Makes a board that holds a copy of `cols` x `rows` bytes, row by row. As for life(), 0 is dead
/// and any other byte alive.
///
/// A null `cells` gives LIFE_ERROR_NULL. The rest is as for life_automaton_new_board().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_new_cells(
    cells: *const u8,
    cols: usize,
    rows: usize,
    edges: life_edges,
    rule: *const c_char,
    automaton: Option<&mut MaybeUninit<*mut life_automaton>>,
) -> life_status {
    create(automaton, || {
        // SAFETY: the rule is null or a C string.
        let rule = unsafe { rule_or_life(rule) }?.parse()?;
        // SAFETY: the array is null or has that size.
        let cells = unsafe { input_array(cells, cols.saturating_mul(rows), "cells") }?;
        let mut board = Board::on(bounded(cols, rows, edges)?)?.with_rule(rule);
        board.copy_from_bytes(cells)?;
        Ok(board.into())
    })
}

/// Makes a copy of `source` with its settings, but without its history or its progress function.
///
/// A null pointer gives LIFE_ERROR_NULL. You own the handle. This counts as a use of `source`.
#[unsafe(no_mangle)]
pub extern "C" fn life_automaton_new_copy(
    source: Option<&life_automaton>,
    automaton: Option<&mut MaybeUninit<*mut life_automaton>>,
) -> life_status {
    call_without_handle(automaton, || {
        let source = non_null(source, "source")?.content()?;
        let copy = life_automaton::new(source.automaton.try_clone()?);
        copy.content()?.settings = source.settings;
        copy.content()?.read_options = source.read_options.clone();
        Ok(into_handle(copy)?)
    })
}

/// The message of this thread's last failed constructor, as UTF-8 fit for an end user. The
/// constructors are the life_automaton_new functions, life_painter_new() and life_search_new(). It is
/// "" until one fails.
///
/// The text stays valid until the next such failure on this thread, or until the thread ends.
#[unsafe(no_mangle)]
pub extern "C" fn life_constructor_error() -> *const c_char {
    ThreadMessage::text()
}

/// Makes an automaton that holds a built-in pattern, such as "glider", on the unbounded plane. The
/// name may also be one that a census gives, an apgcode such as "xq4_153", or a soup's id such as
/// "soup:C1:shared0".
///
/// An unknown name gives LIFE_ERROR_ARGUMENT, and a null pointer LIFE_ERROR_NULL. You own the
/// handle. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_new_builtin(
    name: *const c_char,
    automaton: Option<&mut MaybeUninit<*mut life_automaton>>,
) -> life_status {
    const UNKNOWN: &str = "no built-in pattern or object has that name, nor is it an apgcode or a \
                           soup's id: life_builtin_names() lists the patterns";
    create(automaton, || {
        // SAFETY: the name is null or a C string.
        let pattern = Pattern::lookup(unsafe { str_from(name, "name") }?)?;
        Ok(Automaton::from_pattern(&pattern.ok_or(Error::Argument(UNKNOWN))?)?)
    })
}

/// Frees an automaton, which no thread may be using. Null is allowed. A census or text that came
/// from it stays valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_free(automaton: *mut life_automaton) {
    // SAFETY: the handle is null or live, and the caller gives it up.
    unsafe { free_handle(automaton) }
}

/// Lists the built-in patterns' names, each followed by a line feed.
///
/// A null `names` gives LIFE_ERROR_NULL. You own the text: free it with life_text_free(). Any
/// thread may call this.
#[unsafe(no_mangle)]
pub extern "C" fn life_builtin_names(names: Option<&mut MaybeUninit<*mut c_char>>) -> life_status {
    call_without_handle(names, || Ok(Text::lines(Pattern::builtin_names())?.into_raw()))
}

fn create(
    output: Option<&mut MaybeUninit<*mut life_automaton>>,
    make: impl FnOnce() -> Result<Automaton, Fault>,
) -> life_status {
    call_without_handle(output, || Ok(into_handle(life_automaton::new(make()?))?))
}

/// Does the work of a C function that has one output and no handle to keep a message in.
pub(super) fn call_without_handle<T>(
    output: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Result<T, Fault>,
) -> life_status {
    let result = without_unwinding(|| {
        non_null(output, "output")?.write(make()?);
        Ok(())
    });
    result.inspect_err(ThreadMessage::keep).map_or_else(|fault| fault.status(), |()| LIFE_OK)
}

fn bounded(cols: usize, rows: usize, edges: life_edges) -> Result<Grid, Fault> {
    Ok(Grid::Bounded { cols, rows, edges: edges_from(edges).ok_or(Fault::Invalid("edges"))? })
}

/// # Safety
/// `rule` is null or a C string.
pub(super) unsafe fn rule_or_life<'a>(rule: *const c_char) -> Result<&'a str, Fault> {
    if rule.is_null() {
        return Ok("Life");
    }
    // SAFETY: the caller's promise.
    let bytes = unsafe { core::ffi::CStr::from_ptr(rule) }.to_bytes();
    Ok(str::from_utf8(bytes)
        .or(Err(Error::Rule(Excerpt::new(bytes).because("it is not UTF-8"))))?)
}
