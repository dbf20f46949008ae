//! Many generations of the caller's bytes. These calls allocate.

use core::ffi::{c_char, c_void};
use core::ptr;

use super::arguments::{LIFE_EDGES_TORUS, edges_from, life_edges, rule_from};
use super::arrays::{Rows, advance};
use super::status::*;
use crate::base::error::Error;
use crate::engine::board::ArrayJob;

/// Advances a torus as `generations` calls of `life` would, but faster, on the calling thread.
///
/// It is life_steps_strided() for one board of Life without padding, whose live cells become 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_steps(
    array: *mut u8,
    cols: u32,
    rows: u32,
    generations: u64,
) -> life_status {
    // SAFETY: the caller vouches for the array.
    unsafe { life_steps_batch(array, cols, rows, 1, generations, ptr::null(), LIFE_EDGES_TORUS) }
}

/// Advances `count` separate boards, which lie one after another, on the calling thread.
///
/// It is life_steps_strided() for rows without padding, whose live cells become 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_steps_batch(
    arrays: *mut u8,
    cols: u32,
    rows: u32,
    count: usize,
    generations: u64,
    rule: *const c_char,
    edges: life_edges,
) -> life_status {
    let (arrays, stride) = (arrays.cast(), cols as usize);
    // SAFETY: the caller vouches for the arrays and the rule.
    unsafe {
        life_steps_strided(arrays, cols, rows, stride, count, generations, rule, edges, 1, 255)
    }
}

/// Advances `count` separate boards of one byte a cell by `generations`, in place.
///
/// Cell (x, y) of board i is the byte at `(i * rows + y) * stride + x`. 0 is dead and any other
/// value alive. Afterwards each cell is 0 or `alive`, so with an `alive` of 1 the cells may be
/// `bool`s. The bytes between and after the rows are neither read nor written. `rule` is a string
/// such as "B36/S23" or "HighLife", or null for Conway's Life.
///
/// `threads` is the most that it may use: 1 for only the calling thread, or 0 for one on each core.
/// They share out the boards, and the rows of a board of over 2048 x 2048 cells. Other threads may
/// step separate cells at once.
///
/// A zero dimension, `count` or `generations` changes nothing. A null `arrays` gives
/// LIFE_ERROR_NULL, unless there are no cells; a stride under `cols`, or rows that span more than
/// PTRDIFF_MAX bytes, LIFE_ERROR_SIZE; a bad rule LIFE_ERROR_RULE; bad edges or an `alive` of 0
/// LIFE_ERROR_ARGUMENT; and a stated number of threads that cannot start, LIFE_ERROR_THREADS. On any
/// error the cells are unchanged.
///
/// It allocates memory that does not grow with `count`, and if it gets none it is only slower. The
/// freestanding library lacks the three life_steps functions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_steps_strided(
    arrays: *mut c_void,
    cols: u32,
    rows: u32,
    stride: usize,
    count: usize,
    generations: u64,
    rule: *const c_char,
    edges: life_edges,
    threads: usize,
    alive: u8,
) -> life_status {
    // SAFETY: the rule is null or a C string.
    let Some(rule) = (unsafe { rule_from(rule) }) else { return LIFE_ERROR_RULE };
    let (Some(edges), 1..) = (edges_from(edges), alive) else { return LIFE_ERROR_ARGUMENT };
    let (cols, rows) = (cols as usize, rows as usize);
    if cols == 0 || rows == 0 || count == 0 {
        return LIFE_OK;
    } else if arrays.is_null() {
        return LIFE_ERROR_NULL;
    }
    let job = ArrayJob { cols, rows, generations, rule, edges };
    // SAFETY: the caller vouches for the rows.
    match unsafe { Rows::new(arrays.cast(), cols, rows.saturating_mul(count), stride) } {
        None => LIFE_ERROR_SIZE,
        Some(_) if generations == 0 => LIFE_OK,
        Some(arrays) => status_without_unwinding(|| advance(arrays, &job, threads, alive)),
    }
}

/// Does a C function's work, which must not unwind into its caller.
fn status_without_unwinding(work: impl FnOnce() -> Result<(), Error>) -> life_status {
    let work = || work().map_or_else(|error| status_of(&error), |()| LIFE_OK);
    #[cfg(feature = "std")]
    return std::panic::catch_unwind(core::panic::AssertUnwindSafe(work))
        .unwrap_or(LIFE_ERROR_INTERNAL);
    #[cfg(not(feature = "std"))]
    work()
}
