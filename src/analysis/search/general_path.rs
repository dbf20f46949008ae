//! The general path: identifying a soup from its start, whatever it becomes. It is several times
//! slower than the fast path.

use alloc::string::String;

use super::growth;
use super::soup::Soup;
use crate::analysis::budget::Budget;
use crate::analysis::census::Census;
use crate::analysis::identify::{self, Identification};
use crate::base::error::Error;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

/// No soup is run for longer.
pub(super) const MAX_GENERATIONS: u64 = Identification::DEFAULT_LIMIT;
/// The memory limit for one soup. It is a round figure, small enough for a thread on each core.
pub(super) const MAX_MEMORY: usize = 64 << 20;

pub(super) enum SoupFate {
    /// Its lifespan, and its objects at that generation.
    Settled(u64, Census),
    /// The code of its gun or puffer.
    Growing(String),
    Unknown,
}

/// What becomes of a soup within `limit` generations.
pub(super) fn run(
    soup: Soup,
    rule: Rule,
    limit: u64,
    budget: &mut Budget<'_>,
) -> Result<SoupFate, Error> {
    let mut pattern = Pattern::from_cells(soup.cells())?;
    pattern.set_rule(rule);
    let (limit, mut keep_going) = (limit.min(MAX_GENERATIONS), budget.for_inner_work(u64::MAX));
    let found = match identify::of_unbounded(&pattern, limit, MAX_MEMORY, &mut |_| keep_going()) {
        // One soup that is too large should not end a search.
        Err(Error::MemoryLimit { .. } | Error::TooManyCells { .. }) => {
            return Ok(SoupFate::Unknown);
        }
        found => found?,
    };
    if let Some(code) = growth::code_of(&found) {
        return Ok(SoupFate::Growing(code));
    }
    let settled = found.lifespan().zip(found.into_census());
    Ok(settled.map_or(SoupFate::Unknown, |(lifespan, census)| SoupFate::Settled(lifespan, census)))
}
