//! The population over time.

use alloc::vec::Vec;

use crate::automaton::Automaton;

/// When there are more samples than this, they are thinned to half as many.
const MAX_SAMPLES: usize = 1024;

/// The population at evenly spaced generations. It is sampled at the end of each frame and at
/// intervals during a [`go_to`](super::Explorer::go_to), and interpolated linearly between samples.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graph {
    /// The generation of the first population.
    pub first: u64,
    /// The generation of the last population, which is the present one.
    pub last: u64,
    /// The populations from `first` to `last`. There are as many as were asked for, but at most
    /// 1,024, and at most one for each generation.
    pub populations: Vec<u128>,
}

/// Pairs of a generation and its population, in rising order of generation.
pub(super) type PopulationSamples = Vec<(u64, u128)>;

/// The samples since the pattern was opened, thinned as they grow.
#[derive(Default)]
pub(super) struct PopulationLog {
    points: PopulationSamples,
    /// All but the last are at least this many generations apart.
    spacing: u64,
}

impl PopulationLog {
    /// Adds the present, and forgets what came after it.
    pub fn record(&mut self, automaton: &Automaton) {
        let now = automaton.generation();
        self.points.truncate(self.index_of(now));
        self.spacing = self.spacing.min(self.even_spacing(now));
        if let [.., (before, _), (last, _)] = self.points[..]
            && last - before < self.spacing
        {
            self.points.pop();
        }
        if self.points.len() >= MAX_SAMPLES {
            self.spacing = self.even_spacing(now);
            self.points.dedup_by(|next, kept| next.0 - kept.0 < self.spacing);
        }
        self.points.push((now, automaton.population()));
    }

    /// A copy of what going back to `generation` would forget.
    pub fn since(&self, generation: u64) -> PopulationSamples {
        self.points[self.index_of(generation)..].into()
    }

    /// Puts back what [`since`](Self::since) gave.
    pub fn restore(&mut self, points: PopulationSamples) {
        if let Some(&(first, _)) = points.first() {
            self.points.truncate(self.index_of(first));
            self.points.extend(points);
        }
    }

    /// The first sample that is no earlier than `generation`.
    fn index_of(&self, generation: u64) -> usize {
        self.points.partition_point(|&(sampled, _)| sampled < generation)
    }

    /// The spacing that covers the generations up to `now` with half of [`MAX_SAMPLES`].
    fn even_spacing(&self, now: u64) -> u64 {
        let first = self.points.first().map_or(now, |&(generation, _)| generation);
        (now - first).div_ceil(MAX_SAMPLES as u64 / 2)
    }

    pub fn graph(&self, columns: usize) -> Graph {
        let (first, last) = (self.points[0].0, self.points[self.points.len() - 1].0);
        let span = u128::from(last - first);
        let columns = (columns.min(MAX_SAMPLES) as u128).min(span + 1);
        let ago = |column| span * column / (columns - 1).max(1);
        let populations = (0..columns).rev().map(|column| self.at(last - ago(column) as u64));
        Graph { first, last, populations: populations.collect() }
    }

    fn at(&self, generation: u64) -> u128 {
        let index = self.index_of(generation);
        let (to, after) = self.points[index];
        if to == generation {
            return after;
        }
        let (from, before) = self.points[index - 1];
        let share = (generation - from) as f64 / (to - from) as f64;
        (before as f64 + share * (after as f64 - before as f64)).round() as u128
    }
}
