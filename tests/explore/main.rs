//! What the player and the page rest on.

mod drawings;
mod model;
mod opening;
mod selections;
mod setups;
mod undo;
mod watching;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use life::explore::{Explorer, Setup, Stamp};
use life::{Automaton, Pattern, Settings};

fn go(_: u64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn cells(automaton: &Automaton) -> BTreeSet<(i64, i64)> {
    automaton.live_cells().collect()
}

fn named(name: &str) -> Automaton {
    Automaton::from_pattern(&Pattern::lookup(name).unwrap().unwrap()).unwrap()
}

fn empty_with(size: &str, edges: &str, settings: Settings) -> Explorer {
    let setup = Setup::parse("", size, edges, "").unwrap();
    Explorer::new(Automaton::new(setup.grid, setup.rule).unwrap(), settings)
}

fn empty(size: &str, edges: &str) -> Explorer {
    empty_with(size, edges, Settings::default())
}

fn stamp(explorer: &mut Explorer, name: &str, at: (i64, i64)) {
    explorer.stamp(&Stamp::from_text(name).unwrap(), at).unwrap();
}

fn run(explorer: &mut Explorer, frames: u64) {
    (0..frames).for_each(|_| assert_eq!(explorer.run(1, go), Ok(1)));
    explorer.pause();
}
