//! Soup searches, whose totals cross as tuples in the order of the fields in `_search.py`.

use life::{LongLived, ObjectTotal, Search, SearchTotals, SoupList};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::signals::interruptible;

/// The seed, the symmetry and the rule.
type Recipe = (String, String, String);
type Soups = (u64, Vec<u64>);
type Object = (String, Option<String>, u64, Vec<u64>);
type Totals = (Recipe, Vec<(u64, u64)>, Vec<Object>, Vec<(u64, u64)>, Soups, Soups);

#[pyfunction]
pub fn run_search(
    py: Python<'_>,
    recipe: Recipe,
    first: u64,
    end: u64,
    threads: usize,
) -> Result<Totals> {
    let mut search = search_of(recipe)?;
    search.threads = threads;
    interruptible(py, |signals| search.run_with(first..end, |_| signals.poll())).map(to_tuple)
}

#[pyfunction]
pub fn merge(first: Totals, second: Totals) -> Result<Totals> {
    let mut sum = SearchTotals::new(&search_of(first.0.clone())?);
    sum.merge(&from_tuple(first)?)?;
    sum.merge(&from_tuple(second)?)?;
    Ok(to_tuple(sum))
}

fn search_of((seed, symmetry, rule): Recipe) -> Result<Search> {
    let mut search = Search::new(seed);
    (search.symmetry, search.rule) = (symmetry.parse()?, rule.parse()?);
    Ok(search)
}

fn to_tuple(it: SearchTotals) -> Totals {
    let object = |it: ObjectTotal| (it.apgcode, it.name.map(String::from), it.count, it.samples);
    (
        (it.seed, it.symmetry.to_string(), it.rule.to_string()),
        it.ranges.iter().map(|range| (range.start, range.end)).collect(),
        it.objects.into_iter().map(object).collect(),
        it.longest_lived.iter().map(|it| (it.soup, it.lifespan)).collect(),
        (it.growing.count, it.growing.soups),
        (it.unsettled.count, it.unsettled.soups),
    )
}

fn from_tuple(
    (recipe, ranges, objects, longest, growing, unsettled): Totals,
) -> Result<SearchTotals> {
    let mut totals = SearchTotals::new(&search_of(recipe)?);
    let object = |(apgcode, _, count, samples): Object| ObjectTotal::new(apgcode, count, samples);
    totals.ranges = ranges.into_iter().map(|(start, end)| start..end).collect();
    totals.objects = objects.into_iter().map(object).collect();
    totals.longest_lived =
        longest.into_iter().map(|(soup, lifespan)| LongLived { soup, lifespan }).collect();
    [totals.growing, totals.unsettled] =
        [growing, unsettled].map(|(count, soups)| SoupList { count, soups });
    Ok(totals)
}
