//! What a search found, in a form that does not depend on how the work was divided.

use alloc::{format, string::String, vec::Vec};
use core::{cmp::Reverse, ops::Range};

use super::soup::Symmetry;
use super::{Search, growth};
use crate::analysis::names;
use crate::analysis::sort::heapsort;
use crate::base::error::Error;
use crate::base::fallible;
use crate::model::rule::Rule;

// The lengths of the lists in the result. They are a matter of taste, but stored totals have them.
pub(super) const MAX_SAMPLES: usize = 3;
pub(super) const MAX_LONGEST: usize = 10;
const MAX_LISTED: usize = 100;

/// What a [`Search`] found. Soups are given by their numbers: see [`soup_id`](Self::soup_id).
///
/// To bring back totals that were stored, fill in the fields of a [`new`](Self::new) one and
/// [`merge`](Self::merge) it into another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchTotals {
    /// The search's seed.
    pub seed: String,
    /// The soups' symmetry.
    pub symmetry: Symmetry,
    /// The rule that they ran under.
    pub rule: Rule,
    /// The soups that were run, in order. No two ranges touch.
    pub ranges: Vec<Range<u64>>,
    /// The objects, commonest first and then by apgcode. A soup that grows for ever counts as one
    /// gun or puffer, whose code starts with `yl` and its period. An unsettled one adds nothing.
    pub objects: Vec<ObjectTotal>,
    /// The ten soups that took longest to settle, longest first and then by number.
    pub longest_lived: Vec<LongLived>,
    /// The soups that were shown to grow for ever.
    pub growing: SoupList,
    /// The soups that reached a limit with no verdict.
    pub unsettled: SoupList,
}

/// All the objects with one apgcode.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectTotal {
    /// Such as `xq4_153`.
    pub apgcode: String,
    /// Its name if it is well known, or `gun` or `puffer`.
    pub name: Option<&'static str>,
    /// How many there were.
    pub count: u64,
    /// The first three soups that made one.
    pub samples: Vec<u64>,
}

impl ObjectTotal {
    /// A total without a name. [`SearchTotals::merge`] gives it one.
    pub fn new(apgcode: String, count: u64, samples: Vec<u64>) -> Self {
        Self { apgcode, name: None, count, samples }
    }
}

/// A soup and its lifespan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LongLived {
    /// Its number.
    pub soup: u64,
    /// The first generation from which it is only objects that never meet again.
    pub lifespan: u64,
}

/// A place in the list of longest-lived soups. A lower one comes first.
pub(super) type LifespanRank = (Reverse<u64>, u64);

impl LongLived {
    pub(super) fn rank(&self) -> LifespanRank {
        (Reverse(self.lifespan), self.soup)
    }
}

/// The soups that had one kind of ending, such as those that grow for ever.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoupList {
    /// How many there were.
    pub count: u64,
    /// The first hundred.
    pub soups: Vec<u64>,
}

impl SoupList {
    /// Adds a soup that comes after all the others.
    pub(super) fn add(&mut self, soup: u64) -> Result<(), Error> {
        self.count += 1;
        if self.soups.len() < MAX_LISTED { fallible::push(&mut self.soups, soup) } else { Ok(()) }
    }

    fn merged(&self, other: &Self) -> Result<Self, Error> {
        let soups = lowest(&self.soups, &other.soups, MAX_LISTED)?;
        Ok(Self { count: sum(self.count, other.count)?, soups })
    }
}

impl SearchTotals {
    /// The totals of no soups.
    pub fn new(search: &Search) -> Self {
        Self {
            seed: search.seed.clone(),
            symmetry: search.symmetry,
            rule: search.rule,
            ranges: Vec::new(),
            objects: Vec::new(),
            longest_lived: Vec::new(),
            growing: SoupList::default(),
            unsettled: SoupList::default(),
        }
    }

    /// How many soups were run.
    pub fn soups(&self) -> u64 {
        let sizes = self.ranges.iter().map(|range| range.end.saturating_sub(range.start));
        sizes.fold(0, u64::saturating_add)
    }

    /// The id of a soup, such as `soup:C1:shared0`, for [`Pattern::from_soup_id`](crate::Pattern::from_soup_id).
    pub fn soup_id(&self, number: u64) -> String {
        format!("soup:{}:{}{number}", self.symmetry, self.seed)
    }

    /// Adds the totals of other soups. The result is exactly that of one search of them all.
    ///
    /// # Errors
    /// [`Error::Argument`] if the seeds, symmetries or rules differ, if a soup is in both, or if a
    /// count would overflow. Then nothing has changed.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        if self.seed != other.seed {
            return Err(Error::Argument("searches with different seeds cannot be merged"));
        } else if self.symmetry != other.symmetry {
            return Err(Error::Argument("searches with different symmetries cannot be merged"));
        } else if self.rule != other.rule {
            return Err(Error::Argument("searches with different rules cannot be merged"));
        }
        let ranges = self.ranges_with(&other.ranges)?;
        let objects = self.objects_with(&other.objects)?;
        let both = self.longest_lived.iter().chain(&other.longest_lived);
        let mut longest_lived = fallible::collect(both.copied())?;
        heapsort(&mut longest_lived, |a, b| a.rank() < b.rank());
        longest_lived.truncate(MAX_LONGEST);
        (self.growing, self.unsettled) =
            (self.growing.merged(&other.growing)?, self.unsettled.merged(&other.unsettled)?);
        (self.ranges, self.objects, self.longest_lived) = (ranges, objects, longest_lived);
        Ok(())
    }

    /// Its ranges and `others`, joined where they touch. It is an error if they overlap.
    pub(crate) fn ranges_with(&self, others: &[Range<u64>]) -> Result<Vec<Range<u64>>, Error> {
        let both = self.ranges.iter().chain(others).filter(|range| !range.is_empty());
        let mut ranges = fallible::collect(both.cloned())?;
        heapsort(&mut ranges, |a, b| a.start < b.start);
        if ranges.windows(2).any(|pair| pair[0].end > pair[1].start) {
            return Err(Error::Argument("the ranges overlap, so some soups would count twice"));
        }
        ranges.dedup_by(|next, kept| {
            let touches = kept.end == next.start;
            if touches {
                kept.end = next.end;
            }
            touches
        });
        Ok(ranges)
    }

    fn objects_with(&self, others: &[ObjectTotal]) -> Result<Vec<ObjectTotal>, Error> {
        let both = self.objects.iter().chain(others).filter(|object| object.count > 0);
        let mut both = fallible::collect(both)?;
        heapsort(&mut both, |a, b| a.apgcode < b.apgcode);
        let mut objects = Vec::new();
        for same in both.chunk_by(|a, b| a.apgcode == b.apgcode) {
            let mut total = ObjectTotal::new(fallible::concat(&[&same[0].apgcode])?, 0, Vec::new());
            total.name =
                growth::name_of(&total.apgcode).or_else(|| names::of(&total.apgcode, self.rule));
            for part in same {
                total.count = sum(total.count, part.count)?;
                total.samples = lowest(&total.samples, &part.samples, MAX_SAMPLES)?;
            }
            fallible::push(&mut objects, total)?;
        }
        heapsort(&mut objects, |a, b| (b.count, &a.apgcode) < (a.count, &b.apgcode));
        Ok(objects)
    }
}

fn sum(a: u64, b: u64) -> Result<u64, Error> {
    a.checked_add(b).ok_or(Error::Argument("a total would not fit in 64 bits"))
}

/// The `limit` lowest of two lists of soups, in order.
fn lowest(a: &[u64], b: &[u64], limit: usize) -> Result<Vec<u64>, Error> {
    let mut soups = fallible::collect(a.iter().chain(b).copied())?;
    heapsort(&mut soups, u64::lt);
    soups.truncate(limit);
    Ok(soups)
}
