//! The states that undo and redo lead to.
//!
//! They are whole copies, in the order in which the user saw them, so one list serves edits, runs, leaps
//! back in time and changes of pattern alike. A *line* is a stretch of them that nothing but time
//! separates: each edit begins a new one.
//!
//! The list also tells what any earlier generation looked like. Search backwards for the first state that
//! is no later than that generation: the user left it by advancing, past the generation that is wanted.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::graph::Points;
use crate::pattern::Pattern;

const MAX_STATES: usize = 4096;

/// What leads from one state to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Open,
    Draw,
    SetRule,
    Step,
    Run,
    /// Back in time, to a generation on the line of an earlier state.
    Back(Lineage),
}

/// Where a state's cells come from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Lineage {
    pub line: u64,
    drawing: Option<u64>,
}

/// All that is known of a state but its cells. Documents, lines and drawings are numbered by the action
/// that made them.
#[derive(Clone, Copy)]
pub struct Place {
    pub document: u64,
    pub line: u64,
    /// The last drawing that it stems from.
    pub drawing: Option<u64>,
    made_by: Action,
    /// Whether the states before it in the list tell its whole past.
    has_past: bool,
}

impl Place {
    /// Whether advancing an earlier state would give it again.
    pub fn was_computed(&self) -> bool {
        matches!(self.made_by, Action::Step | Action::Run | Action::Back(_))
    }

    /// Whether a search for an earlier generation can go on past the gap that it would leave.
    fn can_be_skipped(&self) -> bool {
        self.has_past && matches!(self.made_by, Action::Step | Action::Run)
    }
}

/// A state that is being left: its cells, and the part of its graph that the next state will not have.
pub type Left = Option<(Arc<Pattern>, Points)>;

pub struct State {
    pub cells: Arc<Pattern>,
    points: Points,
    place: Place,
    left_by: Action,
    bytes: usize,
}

impl State {
    fn new(cells: Arc<Pattern>, points: Points, place: Place, left_by: Action) -> Self {
        Self { bytes: cells.memory() + size_of_val(&points[..]), cells, points, place, left_by }
    }

    pub fn lineage(&self) -> Lineage {
        Lineage { line: self.place.line, drawing: self.place.drawing }
    }

    /// Single steps in a row count as one run.
    pub fn begins_run(&self) -> bool {
        self.left_by != Action::Step || self.place.made_by != Action::Step
    }

    fn is_finished_drawing(&self) -> bool {
        self.place.made_by == Action::Draw && self.left_by != Action::Draw
    }
}

pub struct Timeline {
    past: VecDeque<State>,
    pub present: Place,
    /// The next state is the last.
    future: Vec<(Arc<Pattern>, Points, Place)>,
    /// Whether more frames may join the step that made the present.
    is_open: bool,
    actions: u64,
    budget: usize,
}

impl Timeline {
    pub fn new(budget: usize) -> Self {
        let present =
            Place { document: 0, line: 0, drawing: None, made_by: Action::Open, has_past: false };
        let (past, future) = Default::default();
        Self { past, present, future, is_open: false, actions: 0, budget }
    }

    pub fn previous(&self) -> Option<(Arc<Pattern>, Place)> {
        self.past.back().map(|state| (state.cells.clone(), state.place))
    }

    pub fn next(&self) -> Option<(Arc<Pattern>, Place)> {
        self.future.last().map(|(cells, _, place)| (cells.clone(), *place))
    }

    /// The first state of the present line, if that has been left.
    pub fn origin(&self) -> Option<Arc<Pattern>> {
        let first = self.past.iter().find(|state| state.place.line == self.present.line)?;
        Some(first.cells.clone())
    }

    /// The drawings that the present and the past stem from, latest first, but for those that were only
    /// a stage of another.
    pub fn drawings(&self) -> impl Iterator<Item = u64> {
        let mut stages = BTreeSet::new();
        let past = self.past.iter().rev().filter_map(move |state| {
            let drawing = state.place.drawing?;
            stages.extend((state.left_by == Action::Draw).then_some(drawing));
            (!stages.contains(&drawing)).then_some(drawing)
        });
        self.present.drawing.into_iter().chain(past)
    }

    /// The last past state of `drawing` in the generation in which it was drawn.
    pub fn as_drawn(&self, drawing: u64) -> Option<Arc<Pattern>> {
        let states = self.past.iter().rev().filter(|state| state.place.drawing == Some(drawing));
        states.map(|state| &state.cells).min_by_key(|cells| cells.generation()).cloned()
    }

    /// The states that tell the present's past, latest first.
    pub fn ancestors(&self) -> impl Iterator<Item = &State> {
        let mut has_past = self.present.has_past;
        let states = self.past.iter().rev();
        states.take_while(move |state| core::mem::replace(&mut has_past, state.place.has_past))
    }

    /// The action that more frames may join.
    pub fn open_action(&self) -> Option<Action> {
        self.is_open.then_some(self.present.made_by)
    }

    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
    }

    /// Notes that `action` has replaced the present, which was `before`.
    pub fn push(&mut self, before: Left, action: Action) {
        self.future.clear();
        self.actions += 1;
        let number = self.actions;
        let place = Place { made_by: action, has_past: true, ..self.present };
        let place = match action {
            Action::Open => {
                Place { document: number, line: number, drawing: None, has_past: false, ..place }
            }
            Action::Draw => Place { line: number, drawing: Some(number), ..place },
            Action::SetRule => Place { line: number, ..place },
            Action::Step | Action::Run => place,
            Action::Back(Lineage { line, drawing }) => Place { line, drawing, ..place },
        };
        self.move_on(before, place);
    }

    /// Notes that a run backwards has gone on, perhaps to another line.
    pub fn go_further_back(&mut self, Lineage { line, drawing }: Lineage) {
        (self.present.line, self.present.drawing) = (line, drawing);
    }

    /// Returns the points that the state arrived at was left with.
    pub fn undo(&mut self, left: Left) -> Points {
        let Some(previous) = self.past.pop_back() else { return Points::new() };
        match (left, self.future.last_mut()) {
            (Some((cells, points)), _) => self.future.push((cells, points, self.present)),
            (None, Some((.., next))) => next.has_past &= self.present.can_be_skipped(),
            (None, None) => {}
        }
        (self.present, self.is_open) = (previous.place, false);
        previous.points
    }

    /// Like [`undo`](Self::undo).
    pub fn redo(&mut self, left: Left) -> Points {
        let Some((_, points, next)) = self.future.pop() else { return Points::new() };
        self.move_on(left, next);
        points
    }

    fn move_on(&mut self, left: Left, mut next: Place) {
        match left {
            Some((cells, points)) => {
                self.past.push_back(State::new(cells, points, self.present, next.made_by));
            }
            None => next.has_past &= self.present.can_be_skipped(),
        }
        (self.present, self.is_open) = (next, false);
        self.trim();
    }

    /// Forgets the oldest states that are over the budget. A drawing cannot be made again, so
    /// finished ones may keep half of it, and the latest is kept outside it if it needs more.
    fn trim(&mut self) {
        let excess = |states: &mut dyn Iterator<Item = (usize, &State)>, share: usize| {
            let (count, bytes) = states.fold((0, 0), |(n, sum), (_, it)| (n + 1, sum + it.bytes));
            count > MAX_STATES / share || bytes > self.budget / share
        };
        loop {
            let latest_drawing = self.past.iter().rposition(State::is_finished_drawing);
            let exempt = latest_drawing.filter(|&index| self.past[index].bytes > self.budget / 2);
            let counted = self.past.iter().enumerate().filter(|&(index, _)| Some(index) != exempt);
            if !excess(&mut counted.clone(), 1) {
                return;
            }
            let mut older = counted.filter(|&(index, _)| index + 1 < self.past.len());
            let spares_drawings =
                !excess(&mut older.clone().filter(|(_, it)| it.is_finished_drawing()), 2);
            let oldest = older.find(|(_, it)| !(spares_drawings && it.is_finished_drawing()));
            // If only drawings are left, it is the latest state that is too large.
            let Some((index, _)) = oldest else { return };
            self.past[index + 1].place.has_past &= self.past[index].place.can_be_skipped();
            self.past.remove(index);
        }
    }
}
