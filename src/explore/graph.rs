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
    /// The least population that was sampled, whether or not it is among the `populations`.
    pub least: u128,
    /// The greatest population that was sampled.
    pub greatest: u128,
    /// Whether every generation was sampled, so that `least` and `greatest` are the true ones.
    pub is_exact: bool,
}

/// In rising order of generation.
pub(super) type PopulationSamples = Vec<Sample>;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    generation: u64,
    population: u128,
    /// The range in all earlier samples, which thinning may have dropped since.
    earlier: Range,
}

#[derive(Clone, Copy)]
struct Range {
    least: u128,
    greatest: u128,
    is_exact: bool,
}

impl Range {
    const EMPTY: Self = Self { least: u128::MAX, greatest: 0, is_exact: true };
}

impl Sample {
    /// The range from the first generation to this one.
    fn range(self) -> Range {
        let Self { population, earlier, .. } = self;
        let (least, greatest) = (earlier.least.min(population), earlier.greatest.max(population));
        Range { least, greatest, ..earlier }
    }

    /// The range before `generation`, if no generation between this one and that is sampled.
    fn range_before(self, generation: u64) -> Range {
        let is_exact = self.earlier.is_exact && generation - self.generation == 1;
        Range { is_exact, ..self.range() }
    }
}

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
        let index = self.index_of(now);
        let earlier = match (self.points[..index].last(), self.points.get(index)) {
            (_, Some(same)) if same.generation == now => same.earlier,
            (last, _) => last.map_or(Range::EMPTY, |last| last.range_before(now)),
        };
        self.points.truncate(index);
        self.spacing = self.spacing.min(self.even_spacing(now));
        if let [.., before, last] = self.points[..]
            && last.generation - before.generation < self.spacing
        {
            self.points.pop();
        }
        if self.points.len() >= MAX_SAMPLES {
            self.spacing = self.even_spacing(now);
            self.points.dedup_by(|next, kept| next.generation - kept.generation < self.spacing);
        }
        self.points.push(Sample { generation: now, population: automaton.population(), earlier });
    }

    /// A copy of what going back to `generation` would forget.
    pub fn since(&self, generation: u64) -> PopulationSamples {
        self.points[self.index_of(generation)..].into()
    }

    /// Puts back what [`since`](Self::since) gave.
    pub fn restore(&mut self, points: PopulationSamples) {
        if let Some(first) = points.first() {
            self.points.truncate(self.index_of(first.generation));
            self.points.extend(points);
        }
    }

    /// The first sample that is no earlier than `generation`.
    fn index_of(&self, generation: u64) -> usize {
        self.points.partition_point(|sample| sample.generation < generation)
    }

    /// The spacing that covers the generations up to `now` with half of [`MAX_SAMPLES`].
    fn even_spacing(&self, now: u64) -> u64 {
        let first = self.points.first().map_or(now, |sample| sample.generation);
        (now - first).div_ceil(MAX_SAMPLES as u64 / 2)
    }

    pub fn graph(&self, columns: usize) -> Graph {
        let present = self.points[self.points.len() - 1];
        let (first, last) = (self.points[0].generation, present.generation);
        let Range { least, greatest, is_exact } = present.range();
        let span = u128::from(last - first);
        let columns = (columns.min(MAX_SAMPLES) as u128).min(span + 1);
        let ago = |column| span * column / (columns - 1).max(1);
        let populations = (0..columns).rev().map(|column| self.at(last - ago(column) as u64));
        Graph { first, last, populations: populations.collect(), least, greatest, is_exact }
    }

    fn at(&self, generation: u64) -> u128 {
        let index = self.index_of(generation);
        let Sample { generation: to, population: after, .. } = self.points[index];
        if to == generation {
            return after;
        }
        let Sample { generation: from, population: before, .. } = self.points[index - 1];
        let share = (generation - from) as f64 / (to - from) as f64;
        (before as f64 + share * (after as f64 - before as f64)).round() as u128
    }
}
