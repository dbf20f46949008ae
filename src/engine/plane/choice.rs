//! When a plane runs on tiles, and when by HashLife.
//!
//! Tiles win on chaos and on short advances. HashLife wins on long advances, and wherever a pattern
//! repeats itself in space or time. No one can tell beforehand, so the plane counts the work of each:
//!
//! 1. It starts with HashLife, which is all that a single advance or a long one ever uses.
//! 2. Once shorter advances have cost as much as making tiles and coming back would, it makes them.
//!    So a wrong guess at most doubles the work.
//! 3. It goes back if tiles prove dearer for each generation, and now and then to measure again.
//!
//! Work is counted, not timed, so the same calls always make the same choices. The costs below are
//! rough nanoseconds.

/// The cost of computing one future in HashLife.
const FUTURE_COST: u64 = 100;
/// The cost of advancing one tile by one generation.
const TILE_STEP_COST: u64 = 10;
/// The cost of writing one tile back into the tree.
const WRITE_BACK_COST: u64 = 300;
/// The cost of making one tile from the tree, stepping it briefly, and writing it back.
const ROUND_TRIP_COST: u64 = 600;

/// An advance of more generations than this always uses HashLife.
const MAX_TILE_ADVANCE: u64 = 1 << 12;
/// A caller whose advances are this short probably reads the cells between them. Reading is far
/// cheaper on tiles, but is not counted. To allow for that, tiles are kept until stepping them costs
/// `SHORT_ADVANCE_BIAS` times as much as HashLife.
const SHORT_ADVANCE: u64 = 16;
const SHORT_ADVANCE_BIAS: u64 = 4;
/// Tiles run in *trials*, at the end of which their cost for each generation is compared with
/// HashLife's. A trial ends when it has cost this many times what HashLife spent before the tiles.
const TRIAL_LENGTH: u64 = 4;
/// After this many trials HashLife is measured again, as the pattern may have settled meanwhile.
const MAX_TRIALS: u32 = 16;

/// A cost, and the generations that it paid for.
#[derive(Clone, Copy, Default)]
struct Measurement {
    cost: u64,
    generations: u64,
}

impl Measurement {
    /// Whether a generation cost more than `factor` times as much here as in `other`.
    fn exceeds(self, other: Self, factor: u64) -> bool {
        let product = |a: Self, b: Self| u128::from(a.cost) * u128::from(b.generations);
        product(self, other) / u128::from(factor) > product(other, self)
    }
}

/// Keeps the counts by which a plane chooses between tiles and HashLife.
#[derive(Clone, Copy, Default)]
pub(super) struct MethodChooser {
    /// HashLife's latest advance.
    latest_hashlife: Measurement,
    /// The total cost of HashLife's advances since the last long one, or since tiles were dropped.
    hashlife_cost: u64,
    /// Tiles are not tried until `hashlife_cost` exceeds this. It is raised when they do badly.
    tile_threshold: u64,
    /// What tiles have done in the present trial.
    trial: Measurement,
    /// The number of trials in a row in which tiles were cheaper.
    trials_won: u32,
}

impl MethodChooser {
    pub fn count_futures(&mut self, futures: u64, generations: u64) {
        // A step whose result is cached still walks down the tree, at about the cost of 4 futures.
        self.latest_hashlife = Measurement {
            cost: futures.saturating_add(4).saturating_mul(FUTURE_COST),
            generations,
        };
        self.hashlife_cost = if generations <= MAX_TILE_ADVANCE {
            self.hashlife_cost.saturating_add(self.latest_hashlife.cost)
        } else {
            0
        };
    }

    pub fn count_tile_steps(&mut self, steps: u64, generations: u64) {
        self.trial.cost += (1 + steps) * TILE_STEP_COST;
        self.trial.generations += generations;
    }

    pub fn count_write_back(&mut self, tiles: usize) {
        self.trial.cost += tiles as u64 * WRITE_BACK_COST;
    }

    /// How many tiles it would pay to make for an advance, if it is time to try.
    pub fn tiles_worth_making(&self, generations: u64) -> Option<usize> {
        let is_due = generations <= MAX_TILE_ADVANCE && self.hashlife_cost > self.tile_threshold;
        is_due.then(|| usize::try_from(self.hashlife_cost / ROUND_TRIP_COST).unwrap_or(usize::MAX))
    }

    /// Records an attempt to make tiles. After a failure, the next waits for twice the cost.
    pub fn tried_tiles(&mut self, were_made: bool) {
        (self.trial, self.trials_won) = (Measurement::default(), 0);
        self.tile_threshold = if were_made { 0 } else { self.hashlife_cost.saturating_mul(2) };
    }

    /// Whether an advance of `generations` should keep using the tiles. Ends the trial if it is due.
    pub fn keeps_tiles(&mut self, generations: u64) -> bool {
        if generations > MAX_TILE_ADVANCE {
            return false;
        }
        if self.trial.cost / TRIAL_LENGTH < self.hashlife_cost {
            return true;
        }
        let is_short = generations <= SHORT_ADVANCE;
        if self.trial.exceeds(self.latest_hashlife, if is_short { SHORT_ADVANCE_BIAS } else { 1 }) {
            self.tile_threshold = self.trial.cost;
            return false;
        }
        (self.trial, self.trials_won) = (Measurement::default(), self.trials_won.saturating_add(1));
        is_short || self.trials_won < MAX_TRIALS
    }

    pub fn dropped_tiles(&mut self, tiles: usize) {
        self.tile_threshold =
            self.tile_threshold.max(TRIAL_LENGTH * tiles as u64 * ROUND_TRIP_COST);
        self.hashlife_cost = 0;
    }

    /// The number of generations whose stepping costs sixteen times as much as writing all the tiles
    /// back once, if `active` of them are changing.
    pub fn snapshot_spacing(tiles: usize, active: usize) -> u64 {
        (16 * tiles as u64 * WRITE_BACK_COST / TILE_STEP_COST / (1 + active as u64))
            .min(MAX_TILE_ADVANCE)
    }
}
