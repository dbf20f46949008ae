//! What an interactive program needs around an [`Automaton`]: an undo that loses nothing, selections,
//! stamps, a graph of the population, and a description of how the pattern ends.
//!
//! The terminal player and the web page both keep their pattern in an [`Explorer`]. Each has its own
//! view, clock and handling of input.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//! use life::explore::{Explorer, Stamp};
//! use life::{Automaton, Grid, Rule, Settings};
//!
//! let mut explorer = Explorer::new(Automaton::new(Grid::Plane, Rule::LIFE)?, Settings::default());
//! explorer.stamp(&Stamp::from_text("r-pentomino")?, (0, 0))?;
//! for _frame in 0..100 {
//!     explorer.run(10, |_| Continue(()))?;
//! }
//! explorer.clear()?;
//!
//! explorer.undo()?;
//! assert_eq!(explorer.automaton().generation(), 1000);
//! explorer.undo()?;
//! assert_eq!(explorer.automaton().population(), 5);
//! # Ok::<(), life::Error>(())
//! ```

mod drawings;
mod editing;
mod filling;
mod graph;
mod numbers;
mod outcome;
mod reading;
mod selection;
mod setup;
mod stamp;
mod timeline;
mod travel;

use alloc::sync::Arc;
use core::mem;

use drawings::Drawings;
use filling::Filling;
pub use graph::Graph;
use graph::{PopulationLog, PopulationSamples};
pub use numbers::{parse_count, parse_density, parse_size};
pub use outcome::{Outcome, describe, describe_cycle, shorten_code, shortened_codes};
pub use reading::read_pattern;
pub use selection::{identify_selection, selected_parts};
pub use setup::Setup;
pub use stamp::Stamp;
use timeline::{Action, OutgoingState, Provenance, Timeline};

use crate::automaton::{Automaton, Settings};
use crate::base::error::Error;
use crate::pattern::Pattern;

/// An [`Automaton`] as a person works with it.
///
/// Each edit is one undo step, and so is opening another pattern, a whole run of many frames, and going
/// back in time. So none of them discards anything except what could have been redone.
///
/// Undo keeps a copy of each state. These take half of [`Settings::history_budget`], though the latest
/// state and the latest finished drawing are always kept, and there are at most 4,096. The oldest go first,
/// and finished drawings last. The other half makes going back in time quick.
///
/// A call that fails changes nothing, except that a run keeps the generation that it reached. A
/// `progress` function is told now and then which generation is reached, and can stop the work.
pub struct Explorer {
    automaton: Automaton,
    settings: Settings,
    timeline: Timeline,
    /// The present state, if it has been copied since it last changed.
    snapshot: Option<Arc<Pattern>>,
    populations: PopulationLog,
    last_setup: Setup,
    /// Whether the last thing done was to start a random pattern.
    is_fresh_soup: bool,
    drawings: Drawings,
    /// The most generations that the next frame of [`play`](Self::play) may try.
    longest_frame: u64,
    /// A generation that the user has set out to go back to, and the earlier state that is on its way there.
    stopped_replay: Option<(u64, Automaton)>,
    stopped_fill: Option<Filling>,
}

impl Explorer {
    /// Starts from `automaton`.
    ///
    /// The settings apply to every automaton that the explorer makes itself. An automaton that you pass
    /// in gets only the history budget, so open it with the same settings.
    pub fn new(mut automaton: Automaton, mut settings: Settings) -> Self {
        settings.history_budget /= 2;
        automaton.set_history_budget(settings.history_budget);
        let mut populations = PopulationLog::default();
        populations.record(&automaton);
        Self {
            automaton,
            settings,
            timeline: Timeline::new(settings.history_budget),
            snapshot: None,
            populations,
            last_setup: Setup::default(),
            is_fresh_soup: false,
            drawings: Drawings::default(),
            longest_frame: 1,
            stopped_replay: None,
            stopped_fill: None,
        }
    }

    /// The present state.
    pub fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    /// The name, author and comments, in a pattern that has no cells.
    pub fn labels(&self) -> &Pattern {
        self.automaton.labels()
    }

    /// A number that changes when another pattern takes the place of the present one, and comes back
    /// with it on an undo.
    pub fn document(&self) -> u64 {
        self.timeline.present.document
    }

    /// Like [`document`](Self::document), but it changes with each edit too. Running leaves it alone, so
    /// it tells a program that stores the [`origin`](Self::origin) when to do that again.
    pub fn revision(&self) -> u64 {
        self.timeline.present.revision
    }

    /// Puts another automaton in the place of the present one.
    ///
    /// # Errors
    /// Fails if there is not enough memory to keep a drawing for undo.
    pub fn open(&mut self, automaton: Automaton) -> Result<(), Error> {
        self.replace(self.snapshot_for_undo()?, automaton);
        Ok(())
    }

    /// Opens an empty or a random pattern. Random ones in a row that differ only in their seeds are one
    /// undo step, so a single undo leads back to what was there before them.
    ///
    /// # Errors
    /// Those of [`Setup::build`] and [`open`](Self::open).
    pub fn start(&mut self, setup: &Setup) -> Result<(), Error> {
        self.start_built(setup, setup.build(&self.settings)?)
    }

    /// Like [`start`](Self::start), with what [`Setup::build`] has made of `setup`.
    ///
    /// # Errors
    /// Those of [`open`](Self::open).
    pub fn start_built(&mut self, setup: &Setup, automaton: Automaton) -> Result<(), Error> {
        let is_same_setup_reseeded =
            self.is_fresh_soup && *setup == Setup { seed: setup.seed, ..self.setup() };
        self.replace(
            if is_same_setup_reseeded { None } else { self.snapshot_for_undo()? },
            automaton,
        );
        if setup.density > 0.0 {
            self.last_setup = Setup { seed: setup.seed.wrapping_add(1), ..*setup };
            self.is_fresh_soup = true;
        } else if setup.grid.size().is_none() {
            self.last_setup.area = setup.area;
        }
        Ok(())
    }

    /// The present rule and grid, with the density and area of the last random fill and the seed after
    /// its seed. [`start`](Self::start) makes another soup of it.
    pub fn setup(&self) -> Setup {
        Setup { rule: self.automaton.rule(), grid: self.automaton.grid(), ..self.last_setup }
    }

    /// Opens an empty pattern with the present rule and grid, no name, and generation 0.
    ///
    /// # Errors
    /// Those of [`Automaton::new`] and [`open`](Self::open).
    pub fn clear(&mut self) -> Result<(), Error> {
        self.open(Setup { density: 0.0, ..self.setup() }.build(&self.settings)?)
    }

    /// Takes back the last step. Returns `false` if there is none.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] and [`Error::OutOfMemory`].
    pub fn undo(&mut self) -> Result<bool, Error> {
        let Some(previous) = self.timeline.previous() else { return Ok(false) };
        self.return_to(previous, Timeline::undo).map(|()| true)
    }

    /// Does again what was undone. Returns `false` if there is nothing.
    ///
    /// # Errors
    /// Those of [`undo`](Self::undo).
    pub fn redo(&mut self) -> Result<bool, Error> {
        let Some(next) = self.timeline.next() else { return Ok(false) };
        self.return_to(next, Timeline::redo).map(|()| true)
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.timeline.previous().is_some()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.timeline.next().is_some()
    }

    /// The population since the pattern was opened, at `columns` evenly spaced generations.
    pub fn graph(&self, columns: usize) -> Graph {
        self.populations.graph(columns)
    }

    /// The state after the last edit or opening, once it has been advanced: what [`Outcome::find`]
    /// starts from. While it is the same `Arc`, the pattern has the same future.
    pub fn origin(&self) -> Option<Arc<Pattern>> {
        self.timeline.origin()
    }

    fn snapshot(&self) -> Result<Arc<Pattern>, Error> {
        match &self.snapshot {
            Some(snapshot) => Ok(snapshot.clone()),
            None => self.automaton.to_pattern().map(Arc::new),
        }
    }

    /// A copy of the state that is about to be replaced. If there is no memory for it and a run computed
    /// it, the action goes ahead without a copy. Otherwise a run that had filled the memory could never
    /// be undone.
    fn snapshot_for_undo(&self) -> Result<Option<Arc<Pattern>>, Error> {
        match self.snapshot() {
            Err(_) if self.timeline.present.was_computed() => Ok(None),
            snapshot => snapshot.map(Some),
        }
    }

    fn replace(&mut self, before: Option<Arc<Pattern>>, mut automaton: Automaton) {
        automaton.set_history_budget(self.settings.history_budget);
        self.automaton = automaton;
        self.record(before, Action::Open);
    }

    /// Notes that `action` has led from `before` to the present.
    fn record(&mut self, before: Option<Arc<Pattern>>, action: Action) {
        let points = match action {
            Action::Open => mem::take(&mut self.populations).since(0),
            // Later frames of a run backwards may drop any of the samples, so keep them all.
            Action::Back(_) => self.populations.since(0),
            _ => PopulationSamples::new(),
        };
        self.timeline.push(before.map(|cells| (cells, points)), action);
        if !self.timeline.present.was_computed() {
            self.longest_frame = 1;
        }
        self.changed();
    }

    fn changed(&mut self) {
        (self.snapshot, self.is_fresh_soup) = (None, false);
        (self.stopped_replay, self.stopped_fill) = (None, None);
        self.populations.record(&self.automaton);
    }

    /// Restores a state of the timeline. `shift` is [`Timeline::undo`] or [`Timeline::redo`].
    fn return_to(
        &mut self,
        (state, provenance): (Arc<Pattern>, Provenance),
        shift: fn(&mut Timeline, OutgoingState) -> PopulationSamples,
    ) -> Result<(), Error> {
        let outgoing = self.snapshot_for_undo()?;
        self.automaton = self.settings.open(&state)?;
        let forgotten = if provenance.document == self.document() {
            self.populations.since(state.generation())
        } else {
            mem::take(&mut self.populations).since(0)
        };
        self.populations
            .restore(shift(&mut self.timeline, outgoing.map(|cells| (cells, forgotten))));
        self.changed();
        (self.snapshot, self.longest_frame) = (Some(state), 1);
        Ok(())
    }
}
