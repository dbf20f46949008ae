//! Telling when the pattern has settled, and what is left.
//!
//! Once the state after an edit has been advanced, a thread searches for its outcome, ever further
//! but never far ahead of the player. Each advance allows that thread a little more time, so it takes
//! a small share of one core, and none during a long pause.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use life::Pattern;
use life::explore::{Explorer, Outcome};

use super::protocol::Command;
use crate::play::threads;

/// A board with more live cells is not searched, as the search keeps several copies of it.
const MAX_CELLS: u128 = 1 << 21;
/// The memory limit of the search. With `--memory` it is a quarter of that.
const MEMORY: usize = 256 << 20;
/// The search runs for the time played divided by this.
const SHARE: u32 = 8;
/// The most unused time that the search may save up from small slices.
const MAX_CREDIT: Duration = Duration::from_millis(250);
/// The search may look this many times as far as the player has come, and this much further.
const REACH: u64 = 16;
const HEAD_START: u64 = 1024;

pub struct OutcomeSearch {
    engine: Sender<Command>,
    memory: usize,
    search: Option<SearchThread>,
}

/// Dropping it ends the thread.
struct SearchThread {
    origin: Arc<Pattern>,
    slices: Sender<TimeSlice>,
    found: Arc<OnceLock<Arc<Outcome>>>,
}

/// Sent to the search after each advance.
struct TimeSlice {
    /// How much longer it may run.
    time: Duration,
    /// The generation that it may reach.
    horizon: u64,
}

impl OutcomeSearch {
    pub fn new(engine: Sender<Command>, memory_limit: Option<usize>) -> Self {
        Self { engine, memory: memory_limit.map_or(MEMORY, |bytes| bytes / 4), search: None }
    }

    /// Call this after any change of state, which counts as `time` of play.
    pub fn follow(&mut self, explorer: &Explorer, time: Duration) {
        let is_small =
            |it: &Arc<Pattern>| it.population() <= MAX_CELLS || it.grid().rect().is_none();
        let Some(origin) = explorer.origin().filter(is_small) else { return self.search = None };
        let generation = explorer.automaton().generation();
        let ahead = generation.saturating_sub(origin.generation()).saturating_mul(REACH);
        let horizon = generation.saturating_add(ahead).saturating_add(HEAD_START);
        let search = self.search.take().filter(|search| Arc::ptr_eq(&search.origin, &origin));
        let search = search.unwrap_or_else(|| self.start_search(origin));
        // A search that has ended needs no more.
        _ = search.slices.send(TimeSlice { time: time / SHARE, horizon });
        self.search = Some(search);
    }

    /// Without the memory or a thread for it, the search finds nothing.
    fn start_search(&self, origin: Arc<Pattern>) -> SearchThread {
        let (slices, receiver) = mpsc::channel();
        let search = SearchThread { origin: origin.clone(), slices, found: Arc::default() };
        let (found, engine, memory) = (search.found.clone(), self.engine.clone(), self.memory);
        _ = threads::spawn(Box::new(move || {
            let mut throttle = Throttle::new(receiver);
            if let Ok(Some(outcome)) = Outcome::find(&origin, memory, |at| throttle.wait(at)) {
                _ = found.set(outcome.into());
                _ = engine.send(Command::Refresh);
            }
        }));
        search
    }

    /// What the search has found, if it holds at `generation`.
    pub fn outcome(&self, generation: u64) -> Option<Arc<Outcome>> {
        let outcome = self.search.as_ref()?.found.get()?;
        (outcome.generation() <= generation).then(|| outcome.clone())
    }
}

/// Holds the search to the time that it has been allowed.
struct Throttle {
    slices: Receiver<TimeSlice>,
    /// The seconds that it may still run. After a long stretch of work this is negative.
    credit: f64,
    horizon: u64,
    since: Instant,
}

impl Throttle {
    fn new(slices: Receiver<TimeSlice>) -> Self {
        Self { slices, credit: MAX_CREDIT.as_secs_f64(), horizon: 0, since: Instant::now() }
    }

    /// Takes the time since the last call off the credit, then waits until there is credit and
    /// `generation` is within the horizon. Breaks if the search is no longer wanted.
    fn wait(&mut self, generation: u64) -> ControlFlow<()> {
        self.credit -= self.since.elapsed().as_secs_f64();
        // Messages left in the channel would keep the search working into a pause.
        loop {
            match self.slices.try_recv() {
                Ok(slice) => self.accept(slice),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return ControlFlow::Break(()),
            }
        }
        while self.credit <= 0.0 || self.horizon < generation {
            let Ok(slice) = self.slices.recv() else { return ControlFlow::Break(()) };
            self.accept(slice);
        }
        self.since = Instant::now();
        ControlFlow::Continue(())
    }

    fn accept(&mut self, TimeSlice { time, horizon }: TimeSlice) {
        let most = MAX_CREDIT.max(time).as_secs_f64().max(self.credit);
        self.credit = (self.credit + time.as_secs_f64()).min(most);
        self.horizon = horizon;
    }
}
