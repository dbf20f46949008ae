//! Giving up, and what is then said.

use life::PatternKind::*;
use life::{Automaton, Pattern};

use crate::{GLIDER, identify, pattern};

#[test]
fn an_explosion_is_given_up_early_and_described() {
    let mut glider = pattern(GLIDER);
    glider.set_rule("B2/S".parse().unwrap());
    let found = identify(&glider);
    assert_eq!((found.kind(), found.growth()), (Unknown, Some(2)));
    assert!((1000..4000).contains(&found.generation_reached()), "{found}");
    assert!(found.to_string().contains("its population grows as about t², from 5 to "));
}

#[test]
fn a_rule_that_is_slower_to_step_is_given_up_sooner() {
    let reached = |rule: &str| {
        let mut glider = pattern(GLIDER);
        glider.set_rule(rule.parse().unwrap());
        identify(&glider).generation_reached()
    };
    // Both explode alike, but only the first is stepped by counting neighbours.
    let (totalistic, other) = (reached("B2/S"), reached("B2/S7e"));
    assert!(totalistic / 2 < other && other < totalistic, "{totalistic} and {other}");
}

#[test]
fn linear_growth_is_seen_where_it_is_not_proved() {
    // A line that grows at both ends leaves no objects behind, so nothing is ever proved of it.
    let outcomes = std::array::from_fn(|cells| cells & 0b000_111_000 != 0);
    let mut line = pattern("o!");
    line.set_rule(life::Rule::from_outcomes(&outcomes));
    let found = line.identify(500).unwrap();
    assert_eq!(found.observation().unwrap(), "its population grows as about t, from 1 to 1001");
    assert_eq!(identify(&pattern("gosper-gun")).observation(), None);
}

#[test]
fn a_large_formation_is_a_spaceship_on_the_plane_and_on_a_torus() {
    let glider: Vec<_> = pattern(GLIDER).live_cells().collect();
    let fleet =
        (0..900).flat_map(|i| glider.iter().map(move |(x, y)| (x + i % 30 * 10, y + i / 30 * 10)));
    let fleet = Pattern::from_cells(fleet).unwrap();
    let found = identify(&fleet);
    assert!(found.apgcode().unwrap().len() > 1000);
    assert_eq!(found.to_string(), "A spaceship of period 4, moving by (1, 1) at c/4 diagonal.");
    for automaton in
        [Automaton::from_pattern(&fleet).unwrap(), crate::on_torus(300, &fleet, (0, 0))]
    {
        let found = automaton.identify(1000).unwrap();
        assert_eq!(
            (found.kind(), found.period(), found.heat()),
            (Spaceship, Some(4), Some(3600.0))
        );
        assert!(!found.census().unwrap().is_cut_short());
    }
}
