//! Edges and rules, as C passes them. Nothing here allocates or can panic.

use core::ffi::{CStr, c_char};

use crate::model::grid::Edges;
use crate::model::rule::Rule;

/// What lies beyond the edges of a bounded grid: one of the `LIFE_EDGES_` values.
pub type life_edges = i32;
/// The opposite edge: the grid wraps both ways.
pub const LIFE_EDGES_TORUS: life_edges = 0;
/// Cells that are always dead.
pub const LIFE_EDGES_DEAD: life_edges = 1;
/// Edges that are joined with a shift or a twist. life_automaton_grid() may report it, but no
/// function takes it: such a grid is spelled after the rule.
#[cfg(feature = "files")]
pub const LIFE_EDGES_OTHER: life_edges = 2;

#[inline]
pub(super) fn edges_from(edges: life_edges) -> Option<Edges> {
    match edges {
        LIFE_EDGES_TORUS => Some(Edges::Torus),
        LIFE_EDGES_DEAD => Some(Edges::Dead),
        _ => None,
    }
}

/// The rule that `text` spells, or Life if it is null.
///
/// # Safety
/// Otherwise it is a C string.
#[inline(always)]
pub(super) unsafe fn rule_from(text: *const c_char) -> Option<Rule> {
    if text.is_null() {
        return Some(Rule::LIFE);
    }
    // SAFETY: the caller vouches for the string.
    Rule::parse(unsafe { CStr::from_ptr(text) }.to_bytes())
}
