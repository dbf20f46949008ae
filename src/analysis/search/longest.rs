//! Finding the ten longest-lived soups.
//!
//! The fast path gives only an upper bound on a soup's lifespan. The exact figure needs a *rerun* on
//! the general path, which is several times slower. So reruns are put off for as long as possible, in
//! the hope that later soups will make them unnecessary, and are then made from the highest bound
//! down, until no other soup can be among the ten.
//!
//! A search that is stopped must still make the reruns that it has put off. To keep that wait short,
//! it makes them early whenever their estimated work passes [`MAX_DEFERRED_WORK`].

use alloc::vec::Vec;

use super::totals::{LifespanRank, LongLived, MAX_LONGEST};
use crate::analysis::sort::heapsort;
use crate::base::error::Error;
use crate::base::fallible;

/// In tile steps. It is a little less than the fast path does for 5,000 soups of Life, and a little
/// more than the ten longest-lived of those need.
const MAX_DEFERRED_WORK: u64 = 3 << 22;
/// It was chosen for the memory: this many candidates take 4 MiB.
const MAX_CANDIDATES: usize = 1 << 17;

/// A soup that settled.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub soup: u64,
    /// An upper bound, until `rerun_work` is `None`.
    pub lifespan: u64,
    /// The estimated work of a rerun, if the soup still needs one.
    pub rerun_work: Option<u32>,
}

impl Candidate {
    pub fn exact(soup: u64, lifespan: u64) -> Self {
        Self { soup, lifespan, rerun_work: None }
    }

    /// A soup that the fast path finished by `generation`, in `tile_steps`.
    pub fn bounded(soup: u64, generation: u64, tile_steps: u64) -> Self {
        // For the longest-lived of 1,000 soups of Life, the general path counted 15 times the fast
        // path's work. A short-lived soup takes a few thousand units more, for its census.
        let work = 15 * tile_steps + (1 << 12);
        Self { soup, lifespan: generation, rerun_work: Some(work.try_into().unwrap_or(u32::MAX)) }
    }

    fn is_exact(&self) -> bool {
        self.rerun_work.is_none()
    }

    fn rank(&self) -> LifespanRank {
        LongLived { soup: self.soup, lifespan: self.lifespan }.rank()
    }

    /// The rank that the soup would have if its bound proved well above its lifespan. A bound is
    /// too high by up to an interval of the fast path, plus the time that the last spaceship took to
    /// escape.
    fn cautious_rank(&self) -> LifespanRank {
        let excess = if self.is_exact() { 0 } else { 64 + self.lifespan / 32 };
        Self { lifespan: self.lifespan.saturating_sub(excess), ..*self }.rank()
    }
}

/// The soups that may be among the ten longest-lived.
#[derive(Default)]
pub(super) struct LongestLived {
    candidates: Vec<Candidate>,
}

impl LongestLived {
    pub fn add(&mut self, soups: &[Candidate]) -> Result<(), Error> {
        self.candidates.try_reserve(soups.len())?;
        self.candidates.extend_from_slice(soups);
        Ok(())
    }

    /// Forgets the soups from number `first` on. They must have been added since the last
    /// [`prune`](Self::prune).
    pub fn forget_from(&mut self, first: u64) {
        self.candidates.retain(|candidate| candidate.soup < first);
    }

    /// Drops the soups that ten others are known to outlive.
    pub fn prune(&mut self) {
        let contenders = self.contenders();
        self.candidates.retain(|candidate| candidate.rank() <= contenders);
    }

    /// The worst rank that could still be among the ten.
    fn contenders(&self) -> LifespanRank {
        tenth_best(self.candidates.iter().filter(|it| it.is_exact()).map(Candidate::rank))
    }

    /// Whether the reruns should be made now, to save memory or to keep a stop quick.
    pub fn needs_reruns(&self) -> bool {
        let threshold = tenth_best(self.candidates.iter().map(Candidate::cautious_rank));
        let likely = self.candidates.iter().filter(|candidate| candidate.rank() <= threshold);
        let work: u64 = likely.filter_map(|candidate| candidate.rerun_work).map(u64::from).sum();
        work > MAX_DEFERRED_WORK || self.candidates.len() >= MAX_CANDIDATES
    }

    /// Has `rerun` find exact lifespans until those of the ten longest-lived soups are known. It is
    /// given at least `threads` soups at a time, and returns those that settle on the general path.
    /// If it fails, every soup is still a candidate.
    pub fn rerun_best(&mut self, threads: usize, rerun: Rerun<'_>) -> Result<(), Error> {
        heapsort(&mut self.candidates, |a, b| a.rank() < b.rank());
        // The reruns so far have left an exact lifespan in each candidate before this one.
        let mut next = 0;
        loop {
            let exact = self.candidates[..next].iter().map(Candidate::rank);
            let contenders = tenth_best(exact);
            // Growing batches keep the cost of this loop small where nearly every soup needs a rerun.
            let len = (MAX_LONGEST.max(next) / 2).next_multiple_of(threads);
            let rest = self.candidates[next..].iter().take(len);
            let end = next + rest.take_while(|it| it.rank() <= contenders).count();
            if end == next {
                return Ok(());
            }
            let batch = rerun(&self.candidates[next..end])?;
            self.candidates[next..][..batch.len()].copy_from_slice(&batch);
            next += batch.len();
            self.candidates.drain(next..end);
        }
    }

    /// The ten soups, in no particular order. It must follow [`rerun_best`](Self::rerun_best).
    pub fn into_list(mut self) -> Result<Vec<LongLived>, Error> {
        self.prune();
        let soups = self.candidates.iter();
        fallible::collect(
            soups.map(|&Candidate { soup, lifespan, .. }| LongLived { soup, lifespan }),
        )
    }
}

/// See [`LongestLived::rerun_best`].
type Rerun<'a> = &'a mut dyn FnMut(&[Candidate]) -> Result<Vec<Candidate>, Error>;

/// The tenth lowest of the ranks, or the highest possible rank if there are fewer than ten.
fn tenth_best(ranks: impl Iterator<Item = LifespanRank>) -> LifespanRank {
    let mut best = [LongLived { soup: u64::MAX, lifespan: 0 }.rank(); MAX_LONGEST];
    for mut rank in ranks {
        if rank < best[MAX_LONGEST - 1] {
            best.iter_mut().for_each(|kept| (*kept, rank) = (rank.min(*kept), rank.max(*kept)));
        }
    }
    best[MAX_LONGEST - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Under a rule where every soup dies at once, all have the same bound and all need a rerun.
    #[test]
    fn many_cheap_reruns_are_not_put_off_for_long() {
        let mut longest = LongestLived::default();
        let mut deferred = 0;
        for soup in (0..).step_by(100) {
            let batch: Vec<_> = (soup..soup + 100).map(|it| Candidate::bounded(it, 4, 4)).collect();
            longest.add(&batch).unwrap();
            if longest.needs_reruns() {
                break;
            }
            deferred += batch.iter().filter_map(|it| it.rerun_work).map(u64::from).sum::<u64>();
        }
        assert!((MAX_DEFERRED_WORK / 2..=MAX_DEFERRED_WORK).contains(&deferred), "{deferred}");
    }

    #[test]
    fn only_the_soups_that_could_be_among_the_ten_are_rerun() {
        let mut longest = LongestLived::default();
        let soups: Vec<_> =
            (0..1000).map(|soup| Candidate::bounded(soup, 10 * soup + 5, 1)).collect();
        longest.add(&soups).unwrap();
        let mut reruns = 0;
        let rerun = &mut |batch: &[Candidate]| {
            reruns += batch.len();
            Ok(batch.iter().map(|it| Candidate::exact(it.soup, 10 * it.soup)).collect())
        };
        longest.rerun_best(1, rerun).unwrap();
        let best = longest.into_list().unwrap();
        assert!(
            best.iter().map(|it| (it.soup, it.lifespan)).eq((990..1000).rev().map(|n| (n, 10 * n)))
        );
        assert_eq!(reruns, 10);
    }
}
