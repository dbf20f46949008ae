//! Random sequences of actions, against a model that remembers every generation of every state.

use std::rc::Rc;

use life::{Error, Rule};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use super::*;

/// The state of each generation up to the present, after the edits made in it. Each undo step has
/// a `Past` of its own, so they share their states.
type Past = Vec<Rc<Automaton>>;

fn advance(past: &mut Past, generations: u64) {
    for _ in 0..generations {
        let mut next = Automaton::clone(past.last().unwrap());
        next.step().unwrap();
        past.push(next.into());
    }
}

/// Under a small budget undo skips states, so then only travel in time is checked.
fn check(size: &str, edges: &str, budget: Option<usize>, seed: u64) {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut below = |n: u64| random.next_u64() % n;
    let mut settings = Settings::default();
    settings.history_budget = budget.unwrap_or(settings.history_budget);
    let mut explorer = empty_with(size, edges, settings);
    let (mut done, mut undone) =
        (vec![vec![Rc::new(explorer.automaton().clone())]], Vec::<Past>::new());

    for _ in 0..150 {
        let mut past = done.last().unwrap().clone();
        let now = past.len() as u64 - 1;
        let has_changed = match below(if budget.is_some() { 12 } else { 16 }) {
            0..3 => {
                let cells: Vec<_> = (0..12).map(|_| (below(6) as i64, below(6) as i64)).collect();
                let before = past[now as usize].population();
                explorer.set_cells(cells.iter().copied(), true).unwrap();
                Rc::make_mut(&mut past[now as usize]).set_cells(cells, true).unwrap();
                past[now as usize].population() != before
            }
            3..6 => {
                let frames = 1 + below(5);
                run(&mut explorer, frames);
                advance(&mut past, frames);
                true
            }
            6 => {
                explorer.step(go).unwrap();
                advance(&mut past, 1);
                true
            }
            7 => {
                let other = explorer.automaton().rule() == Rule::LIFE;
                let rule = if other { "B36/S125".parse().unwrap() } else { Rule::LIFE };
                explorer.set_rule(rule).unwrap();
                Rc::make_mut(&mut past[now as usize]).set_rule(rule).unwrap();
                true
            }
            8 | 9 => {
                let generation = below(now + 1);
                let earliest = explorer.earliest_generation();
                assert!(earliest == 0 || budget.is_some());
                match explorer.go_to(generation, go) {
                    Ok(()) => past.truncate(generation as usize + 1),
                    Err(error) => assert_eq!(error, Error::NotInHistory { generation }),
                }
                assert_eq!(past.len() as u64 == generation + 1, generation >= earliest);
                past.len() as u64 <= now
            }
            10 => {
                let back: u64 = (0..below(6)).map(|_| explorer.run_back(2, go).unwrap()).sum();
                explorer.pause();
                past.truncate((now - back) as usize + 1);
                back > 0
            }
            11 if below(4) == 0 => {
                explorer.start(&Setup::parse("", size, edges, "40%").unwrap()).unwrap();
                past = vec![Rc::new(explorer.automaton().clone())];
                true
            }
            11 => {
                let has_moved = explorer.rewind().unwrap();
                past.truncate(explorer.automaton().generation() as usize + 1);
                has_moved
            }
            12..15 => {
                assert_eq!(explorer.undo(), Ok(done.len() > 1));
                undone.extend(if done.len() > 1 { done.pop() } else { None });
                false
            }
            _ => {
                assert_eq!(explorer.redo(), Ok(!undone.is_empty()));
                done.extend(undone.pop());
                false
            }
        };
        if has_changed {
            done.push(past);
            undone.clear();
        }
        let expected = done.last().unwrap().last().unwrap();
        assert!(explorer.automaton() == &**expected, "{size} {edges} {budget:?} seed {seed}");
    }
}

#[test]
fn every_state_is_the_one_that_was_seen() {
    for (size, edges) in [("12x9", "torus"), ("8x8", "plane"), ("9x0", "tube"), ("7x10", "klein")] {
        for seed in 0..4 {
            for budget in [None, Some(0), Some(12_000)] {
                check(size, edges, budget, seed);
            }
        }
    }
}
