//! The general path: identifying a soup from its start, whatever it becomes. It is several times
//! slower than the fast path.

use core::ops::ControlFlow;

use super::soup::Soup;
use crate::analysis::budget::Budget;
use crate::analysis::census::{self, Census, Depth};
use crate::analysis::identify::{self, Identification, PatternKind};
use crate::base::error::Error;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

/// No soup is run for longer.
pub(super) const MAX_GENERATIONS: u64 = Identification::DEFAULT_LIMIT;
/// The memory limit for one soup.
pub(super) const MAX_MEMORY: usize = 64 << 20;
/// A soup that grows for ever has no last generation, so its objects are counted at this one.
const GROWTH_GENERATIONS: u64 = 1 << 15;

pub(super) enum SoupFate {
    /// Its lifespan, and its objects at that generation.
    Settled(u64, Census),
    Growing,
    Unknown,
}

fn pattern_of(soup: Soup, rule: Rule) -> Result<Pattern, Error> {
    let mut pattern = Pattern::from_cells(soup.cells())?;
    pattern.set_rule(rule);
    Ok(pattern)
}

/// Turns the errors of a soup that is too large into `None`, since one such soup should not end a
/// search.
fn unless_too_large<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::MemoryLimit { .. } | Error::TooManyCells { .. }) => Ok(None),
        result => result.map(Some),
    }
}

/// What becomes of a soup within `limit` generations.
pub(super) fn run(
    soup: Soup,
    rule: Rule,
    limit: u64,
    budget: &mut Budget<'_>,
) -> Result<SoupFate, Error> {
    let (pattern, limit) = (pattern_of(soup, rule)?, limit.min(MAX_GENERATIONS));
    let mut keep_going = budget.for_inner_work();
    let found = identify::of_unbounded(&pattern, limit, MAX_MEMORY, &mut |_| keep_going());
    let Some(found) = unless_too_large(found)? else { return Ok(SoupFate::Unknown) };
    let is_growing = matches!(found.kind(), PatternKind::Gun | PatternKind::Puffer);
    Ok(match found.lifespan().zip(found.into_census()) {
        Some((lifespan, census)) => SoupFate::Settled(lifespan, census),
        None if is_growing => SoupFate::Growing,
        None => SoupFate::Unknown,
    })
}

/// The objects that are counted for a soup that grows for ever, or `None` if it is too large.
pub(super) fn census_of_growth(
    soup: Soup,
    rule: Rule,
    budget: &mut Budget<'_>,
) -> Result<Option<Census>, Error> {
    let mut plane = pattern_of(soup, rule)?.to_plane()?;
    plane.set_memory_limit(MAX_MEMORY);
    let mut polled = Ok(());
    let advanced = plane.advance_with(GROWTH_GENERATIONS, |_| {
        polled = polled.clone().and_then(|()| budget.poll());
        if polled.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let keep_going = &mut budget.for_inner_work();
    let budget = &mut Budget::new(MAX_MEMORY, keep_going);
    let census =
        polled.and(advanced).and_then(|_| census::of_plane_at(Depth::PartsOnly, &plane, budget));
    unless_too_large(census)
}
