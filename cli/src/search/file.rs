//! The file of `life search -o`, which is saved as the search goes and from which it resumes.

use std::mem;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use life::{Search, SearchTotals};

use super::json;
use crate::errors::Usage;
use crate::interrupt::was_interrupted;
use crate::progress::Reporter;

/// The time between saves starts short and doubles. It does not stay short, because before each save
/// the search must rerun its longest-lived soups, and after it starts with empty caches.
const FIRST_INTERVAL: Duration = Duration::from_millis(500);
const LONGEST_INTERVAL: Duration = Duration::from_secs(30);

pub struct TotalsFile<'a> {
    path: &'a Path,
    /// What it held at the start, unless it was absent or empty.
    stored: Option<SearchTotals>,
}

impl<'a> TotalsFile<'a> {
    /// Refuses a file that cannot be written, or that holds anything but a search's totals.
    pub fn open(path: &'a Path) -> anyhow::Result<Self> {
        let is_gz = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        if path == "-" || is_gz || life::save::is_stream(path) {
            bail!(Usage(format!("{}: -o takes an ordinary file of plain JSON", path.display())));
        }
        life::save::check(path)?;
        let has_content = path.metadata().is_ok_and(|found| found.len() > 0);
        Ok(Self { path, stored: has_content.then(|| json::load(path)).transpose()? })
    }

    /// The totals that `search` starts from. It is an error if the file is of another search.
    pub fn totals_for(&self, search: &Search) -> anyhow::Result<SearchTotals> {
        let empty = SearchTotals::new(search);
        self.check_same_search(&empty)?;
        Ok(self.stored.clone().unwrap_or(empty))
    }

    /// Runs the soups of `wanted` that `totals` lacks, and saves now and then, until Ctrl-C.
    pub fn complete(
        &self,
        search: &Search,
        wanted: &Range<u64>,
        totals: &mut SearchTotals,
    ) -> anyhow::Result<()> {
        let count = wanted.end - wanted.start;
        let mut progress = Reporter::start(count, "soups")?;
        let mut interval = FIRST_INTERVAL;
        loop {
            let gaps = missing(totals, wanted);
            if let Some(gap) = gaps.first() {
                let done_before = count - gaps.iter().map(|gap| gap.end - gap.start).sum::<u64>();
                let (started, mut last_done) = (Instant::now(), 0);
                let more = search.run_with(gap.clone(), |done| {
                    // Stopping abandons the soups under way, so it waits until some have just ended.
                    if done > mem::replace(&mut last_done, done) && started.elapsed() > interval {
                        return ControlFlow::Break(());
                    }
                    progress.report(done_before + done)
                })?;
                totals.merge(&more)?;
            }
            let is_complete = missing(totals, wanted).is_empty();
            self.save(totals, !is_complete)?;
            if is_complete || was_interrupted() {
                return Ok(());
            }
            interval = LONGEST_INTERVAL.min(2 * interval);
        }
    }

    /// Saves the result of a merge, unless that would lose soups that the file has.
    pub fn replace_with(&self, merged: &SearchTotals) -> anyhow::Result<()> {
        self.check_same_search(merged)?;
        let mut stored = self.stored.iter().flat_map(|stored| &stored.ranges);
        ensure!(
            stored.all(|range| missing(merged, range).is_empty()),
            "{}: it has soups that the other files lack: merge it too, or name another file",
            self.path.display()
        );
        self.save(merged, false)
    }

    fn check_same_search(&self, totals: &SearchTotals) -> anyhow::Result<()> {
        let Some(SearchTotals { seed, symmetry, rule, .. }) = &self.stored else { return Ok(()) };
        ensure!(
            (seed, symmetry, rule) == (&totals.seed, &totals.symmetry, &totals.rule),
            "{}: it holds another search, with --seed {seed:.80} --symmetry {symmetry} --rule {rule}",
            self.path.display()
        );
        Ok(())
    }

    fn save(&self, totals: &SearchTotals, is_cut_short: bool) -> anyhow::Result<()> {
        Ok(life::save::write_or_rescue(self.path, |out| json::write(out, totals, is_cut_short))?)
    }
}

/// The parts of `wanted` that `totals` does not have, in order.
pub fn missing(totals: &SearchTotals, wanted: &Range<u64>) -> Vec<Range<u64>> {
    let (mut gaps, mut next) = (Vec::new(), wanted.start);
    for done in &totals.ranges {
        gaps.push(next..done.start.min(wanted.end));
        next = next.max(done.end);
    }
    gaps.push(next..wanted.end);
    gaps.retain(|gap| !gap.is_empty());
    gaps
}
