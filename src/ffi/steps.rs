//! Many generations of the caller's bytes. These calls allocate.

use core::ffi::c_char;

use super::arguments::{edges_from, life_edges, rule_from};
use super::status::*;
use super::torus::cells_from;
use crate::base::error::Error;
use crate::engine::{batch::steps_batch, steps::steps};

/// Advances a torus as `generations` calls of `life` would, but faster, on the calling thread.
///
/// A zero dimension succeeds and changes nothing. Otherwise a null `array` gives LIFE_ERROR_NULL, and
/// more than PTRDIFF_MAX cells LIFE_ERROR_SIZE. Zero generations change nothing. While it runs it may
/// allocate a copy of the cells as bits, and so give LIFE_ERROR_MEMORY. On any error the array is
/// unchanged. Threads may step separate arrays at once. The freestanding library lacks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_steps(
    array: *mut u8,
    cols: u32,
    rows: u32,
    generations: u64,
) -> life_status {
    let (cols, rows) = (cols as usize, rows as usize);
    // SAFETY: the caller vouches for the array.
    match unsafe { cells_from(array, cols, rows) } {
        Some(cells) => status_without_unwinding(|| steps(cells, cols, rows, generations)),
        None if cols == 0 || rows == 0 => LIFE_OK,
        None if array.is_null() => LIFE_ERROR_NULL,
        None => LIFE_ERROR_SIZE,
    }
}

/// Advances `count` separate boards by `generations`, in place, on the calling thread.
///
/// Cell (x, y) of board i is `arrays[(i * rows + y) * cols + x]`, and the bytes mean what they do to
/// `life`. `rule` is a string such as "B36/S23" or "HighLife", or null for Conway's Life. With a
/// `count` of 1 it is `life_steps` for any rule and edges.
///
/// A bad rule gives LIFE_ERROR_RULE, and bad edges LIFE_ERROR_ARGUMENT. The rest is as for
/// `life_steps`, with a `count` of 0 as one more zero dimension. The memory that it takes does not
/// grow with `count`.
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
    // SAFETY: the rule is null or a C string.
    let Some(rule) = (unsafe { rule_from(rule) }) else { return LIFE_ERROR_RULE };
    let Some(edges) = edges_from(edges) else { return LIFE_ERROR_ARGUMENT };
    let (cols, rows) = (cols as usize, rows as usize);
    // SAFETY: the caller vouches for the arrays.
    match unsafe { cells_from(arrays, cols.saturating_mul(rows), count) } {
        Some(arrays) => status_without_unwinding(|| {
            steps_batch(arrays, cols, rows, count, generations, rule, edges)
        }),
        None if cols == 0 || rows == 0 || count == 0 => LIFE_OK,
        None if arrays.is_null() => LIFE_ERROR_NULL,
        None => LIFE_ERROR_SIZE,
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
