//! Random actions, against a model that keeps every state.

use life::{Automaton, Error, Grid, Orientation, Pattern, Rule};
use proptest::prelude::*;

use super::model::{self, Cells, State};

#[derive(Clone, Debug)]
enum Action {
    /// So many advances of so many generations.
    Advance(usize, u64),
    Settle(u64),
    Toggle((i64, i64)),
    SetCells(Cells, bool),
    Paste(Cells, (i64, i64), Orientation),
    Clear,
    Randomize(u64),
    Rule(Rule),
    Undo(usize),
    Redo(usize),
    Rewind(prop::sample::Index),
    Budget(usize),
}

/// Every state there has been, one for each generation and each edit.
struct Timeline {
    /// With whether an action ended there.
    states: Vec<(State, bool)>,
    now: usize,
}

impl Timeline {
    fn state(&self) -> &State {
        &self.states[self.now].0
    }

    fn push(&mut self, states: impl Iterator<Item = State>) {
        let start = self.now;
        for state in states {
            self.states.truncate(self.now + 1);
            self.states.push((state, false));
            self.now += 1;
        }
        if self.now > start {
            (self.states[start].1, self.states[self.now].1) = (true, true);
        }
    }

    fn advance(&mut self, generations: u64) {
        self.push(self.state().future().take(generations as usize));
    }
}

struct Trial {
    automaton: Automaton,
    model: Timeline,
    /// Whether the budget has always been ample, so that nothing may have been forgotten.
    complete: bool,
}

impl Trial {
    fn act(&mut self, action: Action) {
        let (automaton, state) = (&mut self.automaton, self.model.state());
        let (result, expected) = match action {
            Action::Advance(times, n) => return (0..times).for_each(|_| self.advance(n)),
            Action::Settle(limit) => return self.settle(limit),
            Action::Undo(times) => return (0..times).for_each(|_| self.undo()),
            Action::Redo(times) => return (0..times).for_each(|_| self.redo()),
            Action::Rewind(index) => return self.rewind(index),
            Action::Budget(bytes) => {
                self.complete = false;
                return automaton.set_history_budget(bytes);
            }
            Action::Toggle((x, y)) => {
                let alive = !state.cells.contains(&(x, y));
                let result = automaton.toggle(x, y).map(|now| assert_eq!(now, alive));
                (result, state.with(&[(x, y)].into(), alive))
            }
            Action::SetCells(cells, alive) => {
                (automaton.set_cells(cells.clone(), alive), state.with(&cells, alive))
            }
            Action::Paste(cells, (x, y), turn) => {
                let pattern = Pattern::from_cells(cells.clone()).unwrap();
                (automaton.paste(&pattern, x, y, turn), state.pasted(&cells, (x, y), turn))
            }
            Action::Clear => (automaton.clear(), Some(State { cells: Cells::new(), ..*state })),
            Action::Randomize(seed) => {
                let soup = Automaton::random(state.grid, state.rule, 0.4, seed).ok();
                let soup = soup.map(|soup| State { cells: soup.live_cells().collect(), ..*state });
                (automaton.randomize(0.4, seed), soup)
            }
            Action::Rule(rule) => (automaton.set_rule(rule), Some(State { rule, ..state.clone() })),
        };
        assert_eq!(result.is_ok(), expected.is_some(), "{result:?}");
        self.model.push(expected.into_iter());
    }

    fn advance(&mut self, generations: u64) {
        self.automaton.advance(generations).unwrap();
        self.model.advance(generations);
    }

    fn settle(&mut self, limit: u64) {
        self.automaton.run_until_stable(limit).unwrap();
        let state = self.model.state();
        let repeat = state.cycle(limit).map(|(start, period, _)| start + period - state.generation);
        self.model.advance(repeat.unwrap_or(limit));
    }

    fn undo(&mut self) {
        let Timeline { states, now } = &mut self.model;
        let target = (0..*now).rfind(|&i| states[i].1);
        if self.automaton.undo().unwrap() {
            *now = target.unwrap();
        } else if let Some(target) = target {
            let forgotten = states[target].0.generation <= self.automaton.earliest_generation();
            assert!(forgotten && !self.complete);
        }
        self.check();
    }

    fn redo(&mut self) {
        let Timeline { states, now } = &mut self.model;
        let target = (*now + 1..states.len()).find(|&i| states[i].1);
        if self.automaton.redo().unwrap() {
            *now = target.unwrap();
        } else {
            assert!(target.is_none() || !self.complete);
        }
        self.check();
    }

    fn rewind(&mut self, index: prop::sample::Index) {
        let Timeline { states, now } = &mut self.model;
        let (present, last) = (states[*now].0.generation, states.last().unwrap().0.generation);
        let generation = index.index(last as usize + 2) as u64;
        let earliest = self.automaton.earliest_generation();
        let has_undone_edits = self.automaton.undone_edits().next().is_some();
        match self.automaton.rewind_to(generation) {
            // A history that was given up took the undone edits with it.
            Ok(()) if generation == present && !has_undone_edits && !self.complete => {}
            Ok(()) => {
                assert!(generation >= earliest);
                *now =
                    states.iter().rposition(|(state, _)| state.generation == generation).unwrap();
            }
            Err(error) => {
                assert_eq!(error, Error::NotInHistory { generation });
                let latest = if self.complete { last } else { present };
                assert!(!(earliest..=latest).contains(&generation));
            }
        }
    }

    fn check(&self) {
        assert_eq!(&State::of(&self.automaton), self.model.state());
        assert!(!self.complete || self.automaton.earliest_generation() == 0);
    }
}

fn run(grid: Grid, budget: Option<usize>, actions: Vec<Action>) {
    let mut automaton = Automaton::new(grid, Rule::LIFE).unwrap();
    budget.inspect(|&bytes| automaton.set_history_budget(bytes));
    let model = Timeline { states: vec![(State::of(&automaton), true)], now: 0 };
    let mut trial = Trial { automaton, model, complete: budget.is_none() };
    for action in actions {
        trial.act(action);
        trial.check();
    }
}

/// From no room for a checkpoint up to room for a dozen.
fn tiny_budgets() -> impl Strategy<Value = usize> {
    prop_oneof![1 => Just(0), 3 => 0..12_000usize, 3 => 0..50_000usize]
}

/// `long` should be well over the spacing of checkpoints.
fn actions(
    long: u64,
    rules: impl Strategy<Value = Rule> + 'static,
) -> impl Strategy<Value = Vec<Action>> {
    let point = || (-1..9i64, -1..9i64);
    let cells = || prop::collection::btree_set((0..6i64, 0..5i64), 0..20);
    let turn = prop::sample::select(&Orientation::ALL[..]);
    let action = prop_oneof![
        20 => (1..4usize, 0..4u64).prop_map(|(times, n)| Action::Advance(times, n)),
        4 => (1..long as usize / 2).prop_map(|times| Action::Advance(times, 1)),
        4 => (0..long).prop_map(|n| Action::Advance(1, n)),
        3 => (0..30u64).prop_map(Action::Settle),
        12 => point().prop_map(Action::Toggle),
        8 => (cells(), any::<bool>()).prop_map(|(cells, alive)| Action::SetCells(cells, alive)),
        12 => (cells(), point(), turn).prop_map(|(cells, at, turn)| Action::Paste(cells, at, turn)),
        2 => Just(Action::Clear),
        4 => any::<u64>().prop_map(Action::Randomize),
        4 => rules.prop_map(Action::Rule),
        16 => prop_oneof![1..4usize, 1..40usize].prop_map(Action::Undo),
        12 => prop_oneof![1..4usize, 1..40usize].prop_map(Action::Redo),
        12 => any::<prop::sample::Index>().prop_map(Action::Rewind),
        1 => tiny_budgets().prop_map(Action::Budget),
    ];
    prop::collection::vec(action, 1..60)
}

proptest! {
    #![proptest_config(model::config(150))]

    #[test]
    fn a_board_follows_the_model(
        grid in model::boards(12),
        budget in prop::option::of(tiny_budgets()),
        actions in actions(1200, model::rules()),
    ) {
        run(grid, budget, actions);
    }

    #[test]
    fn the_plane_follows_the_model(
        budget in prop::option::of(tiny_budgets()),
        actions in actions(100, model::tame_rules()),
    ) {
        run(Grid::Plane, budget, actions);
    }

    #[test]
    fn a_tube_or_a_strip_follows_the_model(
        grid in model::tubes_and_strips(1..12usize),
        budget in prop::option::of(tiny_budgets()),
        actions in actions(300, model::tame_rules()),
    ) {
        run(grid, budget, actions);
    }
}
