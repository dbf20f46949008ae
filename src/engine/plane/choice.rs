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

/// HashLife works out one future.
const FUTURE: u64 = 100;
/// One tile advances one generation.
const TILE_STEP: u64 = 10;
/// One tile goes back into the tree.
const CATCHING_UP: u64 = 300;
/// One tile is made, stepped for a round, and goes back.
const ROUND_TRIP: u64 = 600;

/// Longer advances are always HashLife's.
const MAX_TILE_ADVANCE: u64 = 1 << 12;
/// A caller whose advances are this short looks at the cells in between. That is far cheaper on
/// tiles, and is not counted, so they are allowed to seem `SHORT_ADVANCE_BIAS` times as dear.
const SHORT_ADVANCE: u64 = 16;
const SHORT_ADVANCE_BIAS: u64 = 4;
/// Tiles are judged each time that they have cost this many times what HashLife did before them.
const TRIAL: u64 = 4;
/// After this many trials HashLife is measured again, as the pattern may have settled meanwhile.
const MAX_TRIALS: u32 = 16;

/// A cost, and the generations that it paid for.
#[derive(Clone, Copy, Default)]
struct Work {
    cost: u64,
    generations: u64,
}

impl Work {
    fn exceeds(self, other: Self, factor: u64) -> bool {
        let product = |a: Self, b: Self| u128::from(a.cost) * u128::from(b.generations);
        product(self, other) / u128::from(factor) > product(other, self)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    /// HashLife's latest advance.
    latest: Work,
    /// The cost of HashLife's shorter advances, since there last were tiles.
    spent: u64,
    /// Tiles are not tried until that is more than this.
    patience: u64,
    /// What tiles have done in the present trial.
    trial: Work,
    /// The trials that they have won in a row.
    trials: u32,
}

impl Choice {
    pub fn count_futures(&mut self, futures: u64, generations: u64) {
        // Even a step that is known has to find its way down the tree.
        self.latest = Work { cost: futures.saturating_add(4).saturating_mul(FUTURE), generations };
        self.spent = if generations <= MAX_TILE_ADVANCE {
            self.spent.saturating_add(self.latest.cost)
        } else {
            0
        };
    }

    pub fn count_tile_steps(&mut self, steps: u64, generations: u64) {
        self.trial.cost += (1 + steps) * TILE_STEP;
        self.trial.generations += generations;
    }

    pub fn count_catching_up(&mut self, tiles: usize) {
        self.trial.cost += tiles as u64 * CATCHING_UP;
    }

    /// How many tiles it would pay to make for an advance, if it is time to try.
    pub fn tiles_worth_making(&self, generations: u64) -> Option<usize> {
        let is_due = generations <= MAX_TILE_ADVANCE && self.spent > self.patience;
        is_due.then(|| usize::try_from(self.spent / ROUND_TRIP).unwrap_or(usize::MAX))
    }

    pub fn tried_tiles(&mut self, were_made: bool) {
        (self.trial, self.trials) = (Work::default(), 0);
        self.patience = if were_made { 0 } else { self.spent.saturating_mul(2) };
    }

    /// Whether an advance should go on with the tiles that there are.
    pub fn keeps_tiles(&mut self, generations: u64) -> bool {
        if generations > MAX_TILE_ADVANCE {
            return false;
        }
        if self.trial.cost / TRIAL < self.spent {
            return true;
        }
        let is_short = generations <= SHORT_ADVANCE;
        if self.trial.exceeds(self.latest, if is_short { SHORT_ADVANCE_BIAS } else { 1 }) {
            self.patience = self.trial.cost;
            return false;
        }
        (self.trial, self.trials) = (Work::default(), self.trials.saturating_add(1));
        is_short || self.trials < MAX_TRIALS
    }

    pub fn dropped_tiles(&mut self, tiles: usize) {
        self.patience = self.patience.max(TRIAL * tiles as u64 * ROUND_TRIP);
        self.spent = 0;
    }

    /// The generations that cost sixteen times as much as catching up once.
    pub fn spacing(tiles: usize, active: usize) -> u64 {
        (16 * tiles as u64 * CATCHING_UP / TILE_STEP / (1 + active as u64)).min(MAX_TILE_ADVANCE)
    }
}
