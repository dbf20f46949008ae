//! Telling when the pattern dies, settles or cycles.
//!
//! At the first advance after an edit, a copy goes to a thread that searches it for a cycle, ever
//! further but never far ahead of the player. Each advance allows that thread a little more time,
//! so it takes a small share of one core, and none during a pause.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use life::{Automaton, Cycle, Grid};

use super::protocol::Command;
use crate::fate::Fate;

/// A board with more live cells is not searched, as the search keeps several copies of it.
const MAX_CELLS: u128 = 1 << 21;
/// The memory limit of the search on the plane. With `--memory` it is a quarter of that.
const MEMORY: usize = 256 << 20;
/// The search runs for the time played divided by this.
const SHARE: u32 = 8;
/// The most unused time that the search may save up.
const MAX_CREDIT: Duration = Duration::from_millis(50);
/// The generations that the first round searches. Each round has four times those of the last.
const FIRST_LIMIT: u64 = 16;

pub struct Cycles {
    engine: Sender<Command>,
    memory: usize,
    /// Whether the present state was made by an edit or a load, and so has no past.
    is_fresh: bool,
    search: Option<Search>,
}

/// Dropping it ends the thread.
struct Search {
    origin: u64,
    /// If not, a cycle that it finds at its origin may have begun earlier.
    began_fresh: bool,
    slices: Sender<TimeSlice>,
    found: Arc<OnceLock<Cycle>>,
}

/// Sent to the search before each advance.
struct TimeSlice {
    /// How much longer it may run.
    time: Duration,
    /// The player's generations since the origin.
    played: u64,
}

impl Cycles {
    pub fn new(engine: Sender<Command>, memory_limit: Option<usize>) -> Self {
        let memory = memory_limit.map_or(MEMORY, |bytes| bytes / 4);
        Self { engine, memory, is_fresh: true, search: None }
    }

    pub fn edited(&mut self) {
        (self.is_fresh, self.search) = (true, None);
    }

    /// After any move in time. One that stays in its generation has undone or redone an edit.
    pub fn moved(&mut self, from: u64, to: u64) {
        self.is_fresh = to == 0;
        self.search.take_if(|search| from == to || to < search.origin);
    }

    /// Before an advance that stands for `time` of play.
    pub fn follow(&mut self, automaton: &Automaton, population: u128, time: Duration) {
        if self.search.is_none() && (population <= MAX_CELLS || automaton.grid() == Grid::Plane) {
            self.search = Some(self.start_search(automaton));
        }
        if let Some(search) = &self.search {
            let played = automaton.generation() - search.origin;
            // A search that has ended needs no more.
            _ = search.slices.send(TimeSlice { time: time / SHARE, played });
        }
    }

    /// Without the memory or a thread for it, the search finds nothing.
    fn start_search(&self, automaton: &Automaton) -> Search {
        let (slices, receiver) = mpsc::channel();
        let found = Arc::new(OnceLock::new());
        if let Ok(copy) = automaton.try_clone() {
            let (found, engine, memory) = (found.clone(), self.engine.clone(), self.memory);
            _ = thread::Builder::new().spawn(move || {
                if let Some(cycle) = find_cycle(copy, memory, Throttle::new(receiver)) {
                    _ = found.set(cycle);
                    _ = engine.send(Command::Refresh);
                }
            });
        }
        Search { origin: automaton.generation(), began_fresh: self.is_fresh, slices, found }
    }

    /// What the search has found, once `generation` is in the cycle.
    pub fn fate(&self, generation: u64, is_empty: bool) -> Option<Fate> {
        let search = self.search.as_ref()?;
        let cycle = search.found.get().filter(|cycle| cycle.start() <= generation)?;
        let may_be_older = !search.began_fresh && cycle.start() <= search.origin;
        Some(Fate { cycle: *cycle, is_empty, may_be_older })
    }
}

fn find_cycle(mut copy: Automaton, memory: usize, mut throttle: Throttle) -> Option<Cycle> {
    copy.set_threads(1).ok()?;
    copy.set_history_budget(0);
    copy.set_memory_limit(memory);
    let mut limit = FIRST_LIMIT;
    loop {
        if let Some(cycle) = copy.find_cycle_with(limit, |_| throttle.wait(0)).ok()? {
            return Some(cycle);
        }
        throttle.wait(limit / 4).continue_value()?;
        limit = limit.checked_mul(4)?;
    }
}

/// Holds the search to the time that it has been allowed.
struct Throttle {
    slices: Receiver<TimeSlice>,
    /// The seconds that it may still run. After a long stretch of work this is negative.
    credit: f64,
    played: u64,
    since: Instant,
}

impl Throttle {
    fn new(slices: Receiver<TimeSlice>) -> Self {
        Self { slices, credit: MAX_CREDIT.as_secs_f64(), played: 0, since: Instant::now() }
    }

    /// Takes the time since the last call off the credit, then waits until there is credit and the player has done `played`
    /// generations. Breaks if the search is no longer wanted.
    fn wait(&mut self, played: u64) -> ControlFlow<()> {
        self.credit -= self.since.elapsed().as_secs_f64();
        // Messages left in the channel would keep the search working into a pause.
        while let Ok(slice) = self.slices.try_recv() {
            self.accept(slice);
        }
        while self.credit <= 0.0 || self.played < played {
            let Ok(slice) = self.slices.recv() else { return ControlFlow::Break(()) };
            self.accept(slice);
        }
        self.since = Instant::now();
        ControlFlow::Continue(())
    }

    fn accept(&mut self, TimeSlice { time, played }: TimeSlice) {
        self.credit = (self.credit + time.as_secs_f64()).min(MAX_CREDIT.as_secs_f64());
        self.played = played;
    }
}
