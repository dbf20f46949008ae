//! The states that undo and redo lead to.
//!
//! Each state is a whole copy of the pattern, and they are listed in the order in which the user saw
//! them. So one list serves for edits, runs, jumps back in time and opening another pattern.
//!
//! Three numbers say where a state comes from. Each is the serial number of the action that began it:
//!
//! - the *document* changes when another pattern is opened;
//! - the *revision* changes with every edit too, so the states of one revision differ only in time;
//! - the *drawing* is the last edit of cells that the state descends from.
//!
//! The list also tells what any earlier generation looked like. Search it backwards for the first state
//! that is no later than that generation, and advance a copy of that state.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::graph::PopulationSamples;
use crate::pattern::Pattern;

const MAX_STATES: usize = 4096;

/// What leads from one state to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Open,
    Draw,
    /// An edit that leaves no cell alive. It ends a drawing, and begins none.
    EraseAll,
    SetRule,
    Step,
    Run,
    /// A jump back in time, to a generation that was computed from an earlier state.
    Back(Lineage),
}

/// The revision and the drawing that a jump back in time arrives in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Lineage {
    pub revision: u64,
    drawing: Option<u64>,
}

/// Where a state comes from, and what made it.
#[derive(Clone, Copy)]
pub struct Provenance {
    pub document: u64,
    pub revision: u64,
    pub drawing: Option<u64>,
    made_by: Action,
    /// Whether the state before it in the list is its ancestor, so that a search for an earlier
    /// generation may go on there. It is not after an opening, or once an edit has been forgotten.
    has_ancestors: bool,
}

impl Provenance {
    /// Whether advancing an earlier state would give it again.
    pub fn was_computed(&self) -> bool {
        matches!(self.made_by, Action::Step | Action::Run | Action::Back(_))
    }

    /// Whether this state is only its predecessor advanced. Such a state can be dropped from the list
    /// without cutting later states off from earlier generations.
    fn is_recomputable(&self) -> bool {
        self.has_ancestors && matches!(self.made_by, Action::Step | Action::Run)
    }
}

/// The state that an action replaces: its cells, and the part of its population graph that the next
/// state will lack. It is `None` if no copy of it is kept.
pub type OutgoingState = Option<(Arc<Pattern>, PopulationSamples)>;

pub struct PastState {
    pub cells: Arc<Pattern>,
    points: PopulationSamples,
    provenance: Provenance,
    left_by: Action,
    bytes: usize,
}

impl PastState {
    fn new(
        cells: Arc<Pattern>,
        points: PopulationSamples,
        provenance: Provenance,
        left_by: Action,
    ) -> Self {
        Self {
            bytes: cells.memory() + size_of_val(&points[..]),
            cells,
            points,
            provenance,
            left_by,
        }
    }

    pub fn lineage(&self) -> Lineage {
        Lineage { revision: self.provenance.revision, drawing: self.provenance.drawing }
    }

    /// Single steps in a row count as one run.
    pub fn begins_run(&self) -> bool {
        self.left_by != Action::Step || self.provenance.made_by != Action::Step
    }

    fn is_finished_drawing(&self) -> bool {
        self.provenance.made_by == Action::Draw && self.left_by != Action::Draw
    }
}

pub struct Timeline {
    past: VecDeque<PastState>,
    pub present: Provenance,
    /// The states that redo leads to, with the nearest one last.
    future: Vec<(Arc<Pattern>, PopulationSamples, Provenance)>,
    /// Whether a run is in progress, so that its next frame joins the present undo step.
    is_running: bool,
    actions: u64,
    budget: usize,
}

impl Timeline {
    pub fn new(budget: usize) -> Self {
        let present = Provenance {
            document: 0,
            revision: 0,
            drawing: None,
            made_by: Action::Open,
            has_ancestors: false,
        };
        let (past, future) = Default::default();
        Self { past, present, future, is_running: false, actions: 0, budget }
    }

    pub fn previous(&self) -> Option<(Arc<Pattern>, Provenance)> {
        self.past.back().map(|state| (state.cells.clone(), state.provenance))
    }

    pub fn next(&self) -> Option<(Arc<Pattern>, Provenance)> {
        self.future.last().map(|(cells, _, provenance)| (cells.clone(), *provenance))
    }

    /// The first state of the present revision, unless that is still the present state.
    pub fn origin(&self) -> Option<Arc<Pattern>> {
        let first =
            self.past.iter().find(|state| state.provenance.revision == self.present.revision)?;
        Some(first.cells.clone())
    }

    /// The drawings that the present and past states descend from, latest first. One that was drawn on
    /// further in the same generation is left out, since the later drawing takes its place.
    pub fn drawings(&self) -> impl Iterator<Item = u64> {
        let (mut drawn_in, mut superseded) = (BTreeMap::new(), BTreeSet::new());
        for state in &self.past {
            let Some(drawing) = state.provenance.drawing else { continue };
            let generation = state.cells.generation();
            let is_as_drawn = *drawn_in.entry(drawing).or_insert(generation) == generation;
            superseded.extend((is_as_drawn && state.left_by == Action::Draw).then_some(drawing));
        }
        let past = self.past.iter().rev().filter_map(|state| state.provenance.drawing);
        self.present.drawing.into_iter().chain(past.filter(move |it| !superseded.contains(it)))
    }

    /// The last past state of `drawing` in the generation in which it was drawn.
    pub fn cells_as_drawn(&self, drawing: u64) -> Option<Arc<Pattern>> {
        let states =
            self.past.iter().rev().filter(|state| state.provenance.drawing == Some(drawing));
        states.map(|state| &state.cells).min_by_key(|cells| cells.generation()).cloned()
    }

    /// The states that the present descends from, latest first.
    pub fn ancestors(&self) -> impl Iterator<Item = &PastState> {
        let mut has_ancestors = self.present.has_ancestors;
        let states = self.past.iter().rev();
        states.take_while(move |state| {
            core::mem::replace(&mut has_ancestors, state.provenance.has_ancestors)
        })
    }

    /// The run that is in progress, forwards or backwards, if there is one.
    pub fn running_action(&self) -> Option<Action> {
        self.is_running.then_some(self.present.made_by)
    }

    pub fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
    }

    /// Notes that `action` has replaced the present, which was `before`.
    pub fn push(&mut self, before: OutgoingState, action: Action) {
        self.future.clear();
        self.actions += 1;
        let number = self.actions;
        let provenance = Provenance { made_by: action, has_ancestors: true, ..self.present };
        let provenance = match action {
            Action::Open => Provenance {
                document: number,
                revision: number,
                drawing: None,
                has_ancestors: false,
                ..provenance
            },
            Action::Draw => Provenance { revision: number, drawing: Some(number), ..provenance },
            Action::EraseAll => Provenance { revision: number, drawing: None, ..provenance },
            Action::SetRule => Provenance { revision: number, ..provenance },
            Action::Step | Action::Run => provenance,
            Action::Back(Lineage { revision, drawing }) => {
                Provenance { revision, drawing, ..provenance }
            }
        };
        self.make_present(before, provenance);
    }

    /// Notes that a run backwards has gone on, perhaps to another revision.
    pub fn go_further_back(&mut self, Lineage { revision, drawing }: Lineage) {
        (self.present.revision, self.present.drawing) = (revision, drawing);
    }

    /// Makes the previous state the present one, and returns the population samples kept with it.
    pub fn undo(&mut self, outgoing: OutgoingState) -> PopulationSamples {
        let Some(previous) = self.past.pop_back() else { return PopulationSamples::new() };
        match (outgoing, self.future.last_mut()) {
            (Some((cells, points)), _) => self.future.push((cells, points, self.present)),
            (None, Some((.., next))) => next.has_ancestors &= self.present.is_recomputable(),
            (None, None) => {}
        }
        (self.present, self.is_running) = (previous.provenance, false);
        previous.points
    }

    /// Like [`undo`](Self::undo), for the next state.
    pub fn redo(&mut self, outgoing: OutgoingState) -> PopulationSamples {
        let Some((_, points, next)) = self.future.pop() else { return PopulationSamples::new() };
        self.make_present(outgoing, next);
        points
    }

    fn make_present(&mut self, outgoing: OutgoingState, mut next: Provenance) {
        match outgoing {
            Some((cells, points)) => {
                self.past.push_back(PastState::new(cells, points, self.present, next.made_by));
            }
            None => next.has_ancestors &= self.present.is_recomputable(),
        }
        (self.present, self.is_running) = (next, false);
        self.trim();
    }

    /// Forgets the oldest states until the rest fit in the budget. A drawing cannot be computed again,
    /// so finished drawings are spared while they take at most half of the budget. The latest drawing
    /// is never counted if it alone takes more than that.
    fn trim(&mut self) {
        let is_over_budget = |states: &mut dyn Iterator<Item = (usize, &PastState)>,
                              divisor: usize| {
            let (count, bytes) = states.fold((0, 0), |(n, sum), (_, it)| (n + 1, sum + it.bytes));
            count > MAX_STATES / divisor || bytes > self.budget / divisor
        };
        loop {
            let latest_drawing = self.past.iter().rposition(PastState::is_finished_drawing);
            let exempt = latest_drawing.filter(|&index| self.past[index].bytes > self.budget / 2);
            let counted = self.past.iter().enumerate().filter(|&(index, _)| Some(index) != exempt);
            if !is_over_budget(&mut counted.clone(), 1) {
                return;
            }
            let mut older = counted.filter(|&(index, _)| index + 1 < self.past.len());
            let spares_drawings =
                !is_over_budget(&mut older.clone().filter(|(_, it)| it.is_finished_drawing()), 2);
            let oldest = older.find(|(_, it)| !(spares_drawings && it.is_finished_drawing()));
            // If only spared drawings remain, the excess is the latest state, which is always kept.
            let Some((index, _)) = oldest else { return };
            self.past[index + 1].provenance.has_ancestors &=
                self.past[index].provenance.is_recomputable();
            self.past.remove(index);
        }
    }
}
