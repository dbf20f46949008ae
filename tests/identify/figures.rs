//! The heat, the rotor, the stator and the range of population.

use std::collections::HashSet;

use life::{Automaton, Identification, Pattern};

use crate::{GLIDER, identify, on_torus, pattern, relay, scene};

type Figures = (Option<f64>, [Option<u64>; 4]);

fn figures(found: &Identification) -> Figures {
    (found.heat(), [found.min_population(), found.max_population(), found.rotor(), found.stator()])
}

/// The figures by their definitions.
fn by_running(automaton: &Automaton, period: u64, is_spaceship: bool) -> Figures {
    let mut later = automaton.try_clone().unwrap();
    let mut phases: Vec<HashSet<_>> = Vec::new();
    for _ in 0..=period {
        phases.push(later.live_cells().collect());
        later.step().unwrap();
    }
    let changes: usize = phases.windows(2).map(|pair| (&pair[0] ^ &pair[1]).len()).sum();
    let ever: HashSet<_> = phases.iter().flatten().collect();
    let stator = ever.iter().filter(|cell| phases.iter().all(|it| it.contains(cell))).count();
    let sizes = phases.iter().map(|phase| phase.len() as u64);
    let [rotor, stator] =
        [ever.len() - stator, stator].map(|n| (!is_spaceship).then_some(n as u64));
    (Some(changes as f64 / period as f64), [sizes.clone().min(), sizes.max(), rotor, stator])
}

fn check(automaton: &Automaton) {
    let found = automaton.identify(Identification::DEFAULT_LIMIT).unwrap();
    let expected = by_running(automaton, found.period().unwrap(), found.speed().is_some());
    assert_eq!(figures(&found), expected, "{found}");
}

#[test]
fn they_are_the_published_ones() {
    let pulsar = identify(&pattern("pulsar"));
    assert_eq!(figures(&pulsar), (Some(128.0 / 3.0), [48, 72, 64, 24].map(Some)));
    assert_eq!(pulsar.volatility(), Some(64.0 / 88.0));
    let block = identify(&pattern("block"));
    assert_eq!(
        (figures(&block), block.volatility()),
        ((Some(0.0), [4, 4, 0, 4].map(Some)), Some(0.0))
    );
    let lwss = identify(&pattern("lwss"));
    assert_eq!(
        (figures(&lwss), lwss.volatility()),
        ((Some(11.0), [Some(9), Some(12), None, None]), None)
    );
    for text in ["gosper-gun", "r-pentomino", "x = 0, y = 0\n!"] {
        assert_eq!(figures(&identify(&pattern(text))), (None, [None; 4]), "{text}");
    }
}

#[test]
fn tiles_that_rest_and_wake_are_counted() {
    let mixture = scene(&[
        ("blinker", (39, 0)),
        ("beacon", (300, 38)),
        ("figure eight", (101, 500)),
        ("pulsar", (-200, 0)),
    ]);
    for pattern in [mixture, relay(6), pattern("Schick engine"), pattern("Achim's p144")] {
        check(&Automaton::from_pattern(&pattern).unwrap());
    }
}

#[test]
fn they_hold_on_every_grid() {
    for side in [20, 100, 1_000_000] {
        check(&on_torus(side, &pattern("pulsar"), (-5, -5)));
        check(&on_torus(side, &pattern("lwss"), (-2, -2)));
    }
    for rule in ["B3/S23:K9*,8", "B3/S23:T7,0", "B3/S23:T70+3,70", "B0/S:T3,3"] {
        let cells = if rule.starts_with("B0") { "!" } else { GLIDER };
        let pattern: Pattern = format!("x = 3, y = 3, rule = {rule}\n{cells}").parse().unwrap();
        check(&Automaton::from_pattern(&pattern).unwrap());
    }
    for grid in ["T70,5", "P9,66", "S8"] {
        let (grid, rule) = (grid.parse().unwrap(), "B0123478/S01234678".parse().unwrap());
        let mut soup = Automaton::random(grid, rule, 0.6, 1).unwrap();
        soup.run_until_stable(100_000).unwrap().unwrap();
        check(&soup);
    }
}

#[test]
fn a_vast_common_period_has_none() {
    let names = ["Gabriel's p138", "Achim's p144", "tumbler", "fumarole"];
    let mut parts: Vec<_> = (0..).zip(names).map(|(i, name)| (name, (100 * i, 0))).collect();
    parts.extend((0..400).map(|i| ("pulsar", (64 * i, 200))));
    let found = identify(&scene(&parts));
    assert_eq!((found.period(), found.heat()), (Some(115_920), None));
}
