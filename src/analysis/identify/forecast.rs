//! Predicting every cell of a pattern on the assumption that its parts never meet, and proving that
//! they do not.
//!
//! Time 0 is the generation at which the pattern was split into parts. The proof has two halves:
//!
//! 1. The parts' tracks show that from some time on, those of different velocities are out of each
//!    other's reach for good.
//! 2. The real pattern is run and compared with the forecast until that time, and then for a common
//!    period of the neighbours that have the same velocity.

use crate::analysis::budget::Budget;
use crate::analysis::census::Depth;
use crate::analysis::motion::{Motion, lcm};
use crate::analysis::runner::Runner;
use crate::analysis::sort::sort_by_rows;
use crate::analysis::track::{self, Track, TrackCache};
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedVec, MemoryAccount};
use crate::base::geometry::Point;

/// The most generations that a proof may run ahead. It is a round figure, which keeps a proof from
/// starting on a common period that no budget would see the end of.
const MAX_PROOF_TIME: u64 = 1 << 22;

/// What a part is in the forecast.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PartRole {
    /// An object that is there at time 0.
    Object,
    /// Cells that are there at time 0 and come back in each period, perhaps with some output: a
    /// gun, a puffer or an oscillator of long period.
    Core,
    /// An object that the core with this motion adds at the end of each of its periods.
    Output(Motion),
}

/// All the parts that have one role and one motion. They are run together, as one pattern.
struct PartSet {
    role: PartRole,
    motion: Motion,
    /// The cells in the phase and the place in which they first appear.
    cells: CountedVec<Point>,
    /// The population in each phase. It is empty until a proof needs it.
    populations: CountedVec<u64>,
}

impl PartSet {
    /// For each copy of the cells that exists at `time`: its age, and how far from the first copy
    /// it appeared. Only output has more than one copy.
    fn copies(&self, time: i64) -> impl Iterator<Item = (i64, Point)> {
        let (count, interval, (dx, dy)) = match self.role {
            PartRole::Object | PartRole::Core => (1, 0, (0, 0)),
            PartRole::Output(Motion { period, displacement }) => {
                (time / period as i64, period as i64, displacement)
            }
        };
        (0..count).map(move |copy| (time - (copy + 1) * interval, (copy * dx, copy * dy)))
    }
}

pub(super) struct Forecast {
    part_sets: CountedVec<PartSet>,
    /// The track of each part. For output, it is that of the first copy.
    tracks: CountedVec<Track>,
    /// The track of each object of output, and the motion of its core.
    streams: CountedVec<(Track, Motion)>,
    track_cache: TrackCache,
    /// The depth of the census that found the parts.
    depth: Depth,
}

impl Forecast {
    pub fn new(depth: Depth, memory: &MemoryAccount) -> Self {
        Self {
            part_sets: memory.vec(),
            tracks: memory.vec(),
            streams: memory.vec(),
            track_cache: TrackCache::new(memory),
            depth,
        }
    }

    /// Adds a part, whose cells are sorted by rows. All cores must have the same period.
    pub fn add(
        &mut self,
        cells: &[Point],
        motion: Motion,
        role: PartRole,
        runner: &mut Runner,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let mut track = self.track_cache.track(cells, motion, runner, budget)?;
        if let PartRole::Output(core) = role {
            track = track.delayed(core.period);
            self.streams.push((track, core))?;
        }
        self.tracks.push(track)?;

        let known = self.part_sets.iter().position(|set| (set.role, set.motion) == (role, motion));
        let index = known.unwrap_or(self.part_sets.len());
        if known.is_none() {
            let (cells, populations) = (budget.memory.vec(), budget.memory.vec());
            self.part_sets.push(PartSet { role, motion, cells, populations })?;
        }
        cells.iter().try_for_each(|&cell| self.part_sets[index].cells.push(cell))
    }

    /// Whether `cells`, the pattern at time 0, follow the forecast for ever. Output may take up to
    /// `max_wait` generations to get clear of the other parts.
    pub fn prove(
        &mut self,
        cells: &[Point],
        max_wait: u64,
        runner: &mut Runner,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        let duration = self.proof_duration(max_wait, budget)?;
        let Some(duration) = duration.filter(|&time| time <= MAX_PROOF_TIME) else {
            return Ok(false);
        };
        self.count_phases(runner, budget)?;
        runner.load(cells, budget)?;
        for time in 1..=duration as i64 {
            runner.advance(1, budget)?;
            if runner.population() != self.population_at(time) || budget.is_exhausted() {
                return Ok(false);
            }
        }
        Ok(runner.cells(budget)? == self.cells_at(duration as i64, runner, budget)?)
    }

    /// How long the pattern must follow the forecast before it is sure to do so for ever, or `None`
    /// if the tracks do not show that the parts separate.
    fn proof_duration(&self, max_wait: u64, budget: &mut Budget) -> Result<Option<u64>, Error> {
        let Some(&(_, Motion { period, .. })) = self.streams.first() else {
            let never_meet = track::never_meet(&self.tracks, 0, budget)?;
            return never_meet.then(|| track::neighbours_period(&self.tracks, budget)).transpose();
        };
        // A stream of output passes other objects in every combination of phases, so the period is
        // that of them all.
        let neighbours_period = track::common_return_time(&self.tracks);
        let mut time = period;
        while time <= max_wait {
            if self.streams_stay_clear(time, budget)?
                && track::never_meet(&self.tracks, time, budget)?
            {
                // Output that is made by `time` must also have reached the age of `time`.
                return Ok(Some(neighbours_period.saturating_add(2 * time + period)));
            }
            time *= 2;
        }
        Ok(None)
    }

    /// Whether all output that is made after `time`, or is older than `time`, stays clear of every
    /// other part. A core repeats, so what holds for its first output holds for each later one.
    fn streams_stay_clear(&self, time: u64, budget: &mut Budget) -> Result<bool, Error> {
        for (stream, core) in self.streams.iter() {
            budget.spend(8 * (self.tracks.len() + self.streams.len()) as u64)?;
            let seen_from = |motion| [stream.motion, *core].map(|own| own.relative_to(motion));
            let avoids_track = |other: &Track| {
                let velocities = seen_from(other.motion);
                let mut drifts = velocities.iter().filter(|velocity| !velocity.is_zero());
                drifts.all(|&drift| stream.stays_clear(other, (drift, time), &velocities))
            };
            let avoids_stream = |(other, its_core): &(Track, Motion)| {
                let ([a, b], [c, d]) = (seen_from(other.motion), seen_from(*its_core));
                its_core == core || stream.stays_clear(other, (a, 0), &[a, b, c, d])
            };
            if stream.motion.has_velocity_of(*core)
                || !self.tracks.iter().all(avoids_track)
                || !self.streams.iter().all(avoids_stream)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Fills in the population of each set in each of its phases.
    fn count_phases(&mut self, runner: &mut Runner, budget: &mut Budget) -> Result<(), Error> {
        for set in self.part_sets.iter_mut().filter(|set| set.populations.is_empty()) {
            set.populations.push(set.cells.len() as u64)?;
            if set.motion.period > 1 {
                runner.load(&set.cells, budget)?;
            }
            for _ in 1..set.motion.period {
                runner.advance(1, budget)?;
                set.populations.push(runner.population())?;
            }
        }
        Ok(())
    }

    /// The population at any time of a proved forecast, even a past one.
    pub fn population_at(&self, time: i64) -> u64 {
        let of_set = |set: &PartSet| -> u64 {
            let phase = |age: i64| age.rem_euclid(set.motion.period as i64) as usize;
            set.copies(time).map(|(age, _)| set.populations[phase(age)]).sum()
        };
        self.part_sets.iter().map(of_set).sum()
    }

    /// The cells at any time, row by row.
    pub fn cells_at(
        &self,
        time: i64,
        runner: &mut Runner,
        budget: &mut Budget,
    ) -> Result<CountedVec<Point>, Error> {
        let (space, mut all) = (runner.world().space, budget.memory.vec());
        for set in self.part_sets.iter() {
            let (period, (dx, dy)) = (set.motion.period as i64, set.motion.displacement);
            for (age, (left, top)) in set.copies(time) {
                let (periods, phase) = (age.div_euclid(period), age.rem_euclid(period));
                let mut later = None;
                if phase > 0 {
                    runner.load(&set.cells, budget)?;
                    runner.advance(phase as u64, budget)?;
                    later = Some(runner.cells(budget)?);
                }
                for (x, y) in later.as_ref().unwrap_or(&set.cells).iter() {
                    let cell = (x + left + periods * dx, y + top + periods * dy);
                    all.push(space.resolve(cell).unwrap_or(cell))?;
                }
            }
        }
        sort_by_rows(&mut all);
        Ok(all)
    }

    /// The motion of a core that has output. If there are several, it is the first one that moves.
    pub fn source(&self) -> Option<Motion> {
        self.streams.iter().map(|&(_, core)| core).min_by_key(|core| !core.moves())
    }

    /// The output of one period, row by row.
    pub fn output(&self, memory: &MemoryAccount) -> Result<CountedVec<Point>, Error> {
        let part_sets = self.part_sets.iter().filter(|set| matches!(set.role, PartRole::Output(_)));
        let mut cells = memory.collect(part_sets.flat_map(|set| set.cells.iter().copied()))?;
        sort_by_rows(&mut cells);
        Ok(cells)
    }

    /// The least depth at which a census of the proved forecast finds all that a thorough one
    /// would.
    pub fn depth_of_census(&self) -> Depth {
        match self.depth {
            Depth::Quick => Depth::for_ash(track::common_return_time(&self.tracks)),
            deeper => deeper,
        }
    }

    /// The motion of the whole pattern, if all of its parts have the same velocity.
    pub fn common_motion(&self) -> Option<Motion> {
        let first = self.part_sets.first()?.motion;
        let period = self.part_sets.iter().map(|set| set.motion.period).fold(1, lcm);
        if period == u64::MAX || !self.part_sets.iter().all(|it| it.motion.has_velocity_of(first)) {
            return None;
        }
        let (periods, (dx, dy)) = (i64::try_from(period / first.period).ok()?, first.displacement);
        Some(Motion { period, displacement: (dx.checked_mul(periods)?, dy.checked_mul(periods)?) })
    }
}
