//! Telling when the pattern dies, settles or cycles.
//!
//! At the first advance after an edit, a copy goes to a scout: a thread that searches it for a
//! cycle, ever further but never far ahead of the player. The scout works only in the time that
//! each advance grants it, so it takes a small share of one core, and none during a pause.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use life::{Automaton, Cycle, Grid, Pattern};

use super::Command;
use crate::run::describe;

/// A board with more live cells takes too long to copy.
const MAX_CELLS: u128 = 1 << 21;
/// The scout's plane gets this, or a quarter of `--memory`.
const MEMORY: usize = 256 << 20;
/// The scout works for one part in this many of the time played,
const SHARE: u32 = 8;
/// and may save up this much.
const MAX_CREDIT: Duration = Duration::from_millis(50);
const FIRST_LIMIT: u64 = 16;

pub struct Cycles {
    engine: Sender<Command>,
    memory: usize,
    /// Whether the present state was made by an edit or a load, and so has no past.
    is_fresh: bool,
    scout: Option<Scout>,
}

/// Dropping it ends the thread.
struct Scout {
    origin: u64,
    /// If not, a cycle that it finds at its origin may have begun earlier.
    began_fresh: bool,
    grants: Sender<Grant>,
    found: Arc<OnceLock<Cycle>>,
}

struct Grant {
    time: Duration,
    /// The player's generations since the origin.
    played: u64,
}

impl Cycles {
    pub fn new(engine: Sender<Command>, memory_limit: Option<usize>) -> Self {
        let memory = memory_limit.map_or(MEMORY, |bytes| bytes / 4);
        Self { engine, memory, is_fresh: true, scout: None }
    }

    pub fn edited(&mut self) {
        (self.is_fresh, self.scout) = (true, None);
    }

    /// After any move in time. One that stays in its generation has undone or redone an edit.
    pub fn moved(&mut self, from: u64, to: u64) {
        self.is_fresh = to == 0;
        self.scout.take_if(|scout| from == to || to < scout.origin);
    }

    /// Before an advance that stands for `time` of play.
    pub fn follow(&mut self, automaton: &Automaton, population: u128, time: Duration) {
        if self.scout.is_none() && (population <= MAX_CELLS || automaton.grid() == Grid::Plane) {
            self.scout = Some(self.send_scout(automaton));
        }
        if let Some(scout) = &self.scout {
            let played = automaton.generation() - scout.origin;
            // A scout that has ended needs no more.
            _ = scout.grants.send(Grant { time: time / SHARE, played });
        }
    }

    /// Without the memory or a thread for it, the scout finds nothing.
    fn send_scout(&self, automaton: &Automaton) -> Scout {
        let (grants, receiver) = mpsc::channel();
        let found = Arc::new(OnceLock::new());
        if let Ok(pattern) = automaton.to_pattern() {
            let (found, engine, memory) = (found.clone(), self.engine.clone(), self.memory);
            _ = thread::Builder::new().spawn(move || {
                if let Some(cycle) = search(pattern, memory, Allowance::new(receiver)) {
                    _ = found.set(cycle);
                    _ = engine.send(Command::Refresh);
                }
            });
        }
        Scout { origin: automaton.generation(), began_fresh: self.is_fresh, grants, found }
    }

    /// The announcement, once `generation` is in the cycle.
    pub fn verdict(&self, generation: u64, is_empty: bool) -> Option<String> {
        let scout = self.scout.as_ref()?;
        let cycle = scout.found.get().filter(|cycle| cycle.start() <= generation)?;
        let text = describe(cycle, is_empty);
        let is_first = scout.began_fresh || cycle.start() > scout.origin;
        Some(if is_first { text } else { text.replace(" from ", " by ") })
    }
}

fn search(pattern: Pattern, memory: usize, mut allowance: Allowance) -> Option<Cycle> {
    let mut copy = Automaton::from_pattern(&pattern).ok()?;
    drop(pattern);
    copy.set_history_budget(0);
    copy.set_memory_limit(memory);
    let mut limit = FIRST_LIMIT;
    loop {
        if let Some(cycle) = copy.find_cycle_with(limit, |_| allowance.spend(0)).ok()? {
            return Some(cycle);
        }
        allowance.spend(limit / 4).continue_value()?;
        limit = limit.checked_mul(4)?;
    }
}

/// The time that the scout may still work.
struct Allowance {
    grants: Receiver<Grant>,
    /// Seconds. A long stretch of work leaves a debt.
    credit: f64,
    played: u64,
    since: Instant,
}

impl Allowance {
    fn new(grants: Receiver<Grant>) -> Self {
        Self { grants, credit: MAX_CREDIT.as_secs_f64(), played: 0, since: Instant::now() }
    }

    /// Pays for the work done, then waits until there is credit and the player has done `played`
    /// generations. Breaks if the search is no longer wanted.
    fn spend(&mut self, played: u64) -> ControlFlow<()> {
        self.credit -= self.since.elapsed().as_secs_f64();
        // Grants left in the channel would keep the scout working into a pause.
        while let Ok(grant) = self.grants.try_recv() {
            self.accept(grant);
        }
        while self.credit <= 0.0 || self.played < played {
            let Ok(grant) = self.grants.recv() else { return ControlFlow::Break(()) };
            self.accept(grant);
        }
        self.since = Instant::now();
        ControlFlow::Continue(())
    }

    fn accept(&mut self, Grant { time, played }: Grant) {
        self.credit = (self.credit + time.as_secs_f64()).min(MAX_CREDIT.as_secs_f64());
        self.played = played;
    }
}
