//! Searching the past of a bounded grid without going through it again.
//!
//! On its way forward the grid leaves a *sample*, its digest, once in each *stride*. These are the
//! giant steps for the [baby steps](super::baby_steps) of every later horizon. With a stride of s
//! there is a horizon after every s samples, so a generation costs 2 / s digests, and a cycle of
//! any period is noticed within s² generations. The stride grows with the square root of the time.
//!
//! Most periods divide a few strides. Such a cycle shows much sooner, as a sample that is the same
//! as a recent one, and that sample becomes a horizon too.

use alloc::vec::Vec;

use super::baby_steps::{self, MAX_DIGESTS};
use super::{CycleSearch, UndatedCycle};
use crate::automaton::engine::{Baseline, Comparison, Engine};
use crate::base::error::Error;
use crate::base::fallible;

/// Every stride is this times a power of two, so the common periods of ash soon divide it.
const FIRST_STRIDE: u64 = 3;
/// The stride doubles with each sample until it is this, since a sample costs a few steps.
const MIN_STRIDE: u64 = 48;
/// After that it is about the number of samples divided by this. The time from one horizon to the
/// next is then between a tenth and a third of all the time before.
const SAMPLES_PER_STRIDE: u64 = 8;
/// A new sample is compared with this many before it.
const RECENT_SAMPLES: usize = 64;
/// A stride is too short for an engine to find that it can jump. So a long advance is tried after
/// this many generations, and again whenever they have grown fourfold.
const FIRST_TRIAL: u64 = 1 << 14;
/// The generations so far are this many times as many as those of a trial.
const TRIAL_SHARE: u64 = 8;

#[derive(Clone, Copy)]
struct Sample {
    generation: u64,
    digest: u64,
}

pub(super) struct Samples {
    /// In order. The first is of the origin, and the last of the horizon.
    list: Vec<Sample>,
    /// The longest stride so far.
    stride: u64,
    /// The latest horizon by which nothing had repeated.
    cleared: u64,
    /// The distance from the origin at which the next long advance is tried.
    next_trial: u64,
}

/// What the samples say about a horizon.
pub(super) enum SampleVerdict {
    Repeats(UndatedCycle),
    NotYet,
    /// They cannot tell, or from now on scans are faster.
    NeedsScan,
}

impl Samples {
    /// Gives `None` for an engine that has no cheap digest.
    pub fn start(engine: &mut dyn Engine) -> Result<Option<Self>, Error> {
        let Some(digest) = engine.digest() else { return Ok(None) };
        let generation = engine.generation();
        let list = fallible::filled(Sample { generation, digest }, 1)?;
        Ok(Some(Self { list, stride: 1, cleared: generation, next_trial: FIRST_TRIAL }))
    }

    fn next_stride(&self) -> u64 {
        let count = self.list.len() as u64;
        let early = (count - 1).min((MIN_STRIDE / FIRST_STRIDE).ilog2().into()) as u32;
        let late = (count / SAMPLES_PER_STRIDE / FIRST_STRIDE).checked_ilog2().unwrap_or(0);
        FIRST_STRIDE << early.max(late)
    }

    /// The generations since a recent sample that has the digest of the last.
    fn since_recent_match(&self) -> Option<u64> {
        let (last, before) = self.list.split_last()?;
        let recent = &before[before.len().saturating_sub(RECENT_SAMPLES)..];
        let same = recent.iter().rfind(|sample| sample.digest == last.digest)?;
        Some(last.generation - same.generation)
    }

    fn digest_at(&self, generation: u64) -> Option<u64> {
        let index = self.list.binary_search_by_key(&generation, |sample| sample.generation);
        index.ok().map(|index| self.list[index].digest)
    }
}

impl CycleSearch<'_> {
    /// Advances to the next horizon, and takes samples and checkpoints on the way.
    pub(super) fn sample_to_horizon(
        &mut self,
        engine: &mut dyn Engine,
        samples: &mut Samples,
    ) -> Result<(), Error> {
        for _ in 0..samples.next_stride().max(MIN_STRIDE) {
            let stride = samples.next_stride().min(self.end() - engine.generation());
            let generation = engine.generation() + stride;
            self.advance_to(engine, generation)?;
            self.covered = self.covered.max(generation - self.origin.generation);
            let digest = baby_steps::digest(engine);
            fallible::push(&mut samples.list, Sample { generation, digest })?;
            samples.stride = samples.stride.max(stride);
            if generation == self.end() || samples.since_recent_match().is_some() {
                break;
            }
            self.take_checkpoint_if_due(engine);
        }
        Ok(())
    }

    /// Looks for the horizon among the samples. The engine must be at the horizon.
    pub(super) fn look_up(
        &mut self,
        engine: &mut dyn Engine,
        horizon: &mut Baseline,
        samples: &mut Samples,
    ) -> Result<SampleVerdict, Error> {
        // A short period is cheaper to step through than to look up.
        let longest = samples.since_recent_match().unwrap_or(0).min(samples.stride);
        for period in 1..=longest.min(self.end() - horizon.generation) {
            self.advance_to(engine, horizon.generation + period)?;
            if engine.compare(horizon)? == Comparison::Same {
                return self.narrow_start(engine, period, samples).map(SampleVerdict::Repeats);
            }
        }

        let baby_steps = self.take_baby_steps(engine, horizon, samples.stride)?;
        if baby_steps.len() < samples.stride {
            return Ok(SampleVerdict::NeedsScan);
        }
        // The latest match comes first, and gives the least period.
        for (index, sample) in samples.list.iter().enumerate().rev() {
            let before = index.checked_sub(1).map(|index| samples.list[index].generation);
            let stride = before.map_or(1, |before| sample.generation - before);
            for distance in baby_steps.distances(sample.digest).take_while(|&it| it < stride) {
                let period = horizon.generation - sample.generation + distance;
                if period == 0 {
                    continue;
                }
                self.go_to(engine, horizon.generation - period)?;
                if engine.compare(horizon)? == Comparison::Same {
                    return self.narrow_start(engine, period, samples).map(SampleVerdict::Repeats);
                }
            }
        }
        samples.cleared = horizon.generation;
        let is_full = samples.list.len() as u64 + samples.next_stride() > MAX_DIGESTS;
        let needs_scan = horizon.generation < self.end()
            && (is_full || self.try_long_advance(engine, horizon, samples)?);
        Ok(if needs_scan { SampleVerdict::NeedsScan } else { SampleVerdict::NotYet })
    }

    /// Makes a long advance from the horizon if one is due, and returns whether it could jump.
    fn try_long_advance(
        &mut self,
        engine: &mut dyn Engine,
        horizon: &Baseline,
        samples: &mut Samples,
    ) -> Result<bool, Error> {
        let (done, left) =
            (horizon.generation - self.origin.generation, self.end() - horizon.generation);
        if done < samples.next_trial || left < done {
            return Ok(false);
        }
        samples.next_trial = done.saturating_mul(4);
        let target = engine.generation() + done / TRIAL_SHARE;
        self.advance_to(engine, target)?;
        Ok(engine.skippable_generations(left) > 0)
    }

    /// Finds the stride in which a cycle with this period starts.
    ///
    /// A generation lies in the cycle if it is the same as one some periods later. So this bisects
    /// over the samples, and compares each with the digest of that long before. If that is the
    /// distance between two samples, nothing has to be replayed.
    fn narrow_start(
        &mut self,
        engine: &mut dyn Engine,
        period: u64,
        samples: &Samples,
    ) -> Result<UndatedCycle, Error> {
        let lag = samples.since_recent_match().filter(|it| it.is_multiple_of(period));
        let lag = lag.unwrap_or(period);
        let mut earliest = samples.cleared.saturating_sub(period - 1).max(self.origin.generation);
        let mut likely_latest = samples.list.last().map_or(earliest, |last| last.generation);
        let too_early =
            samples.list.partition_point(|it| it.generation < earliest.saturating_add(lag));
        let mut candidates = &samples.list[too_early..];
        while let (before, [sample, after @ ..]) = candidates.split_at(candidates.len() / 2) {
            let generation = sample.generation - lag;
            let digest = match samples.digest_at(generation) {
                Some(digest) => digest,
                None => {
                    self.go_to(engine, earliest)?;
                    self.keep_checkpoint(engine.baseline()?, self.origin.generation)?;
                    self.advance_to(engine, generation)?;
                    baby_steps::digest(engine)
                }
            };
            if digest == sample.digest {
                (likely_latest, candidates) = (generation, before);
            } else {
                (earliest, candidates) = (generation + 1, after);
            }
        }
        Ok(UndatedCycle { period, earliest, likely_latest })
    }
}
