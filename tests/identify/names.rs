//! Names under other rules than Life.

use life::Rule;

use crate::{after, identify, pattern};

fn name_under(rule: Rule, text: &str) -> Option<&'static str> {
    let mut pattern = pattern(text);
    pattern.set_rule(rule);
    let found = identify(&pattern);
    assert!(found.apgcode().is_some(), "{text} does not repeat under {rule}");
    assert_eq!(after(&pattern, 1).census().unwrap().objects()[0].name(), found.name());
    found.name()
}

#[test]
fn an_object_that_behaves_the_same_keeps_its_name() {
    for rule in ["HighLife", "B38/S238", "B0123478/S01234678"] {
        for name in ["block", "loaf", "blinker", "glider"] {
            assert_eq!(name_under(rule.parse().unwrap(), name), Some(name), "{rule}");
        }
    }
    assert_eq!(name_under("tlife".parse().unwrap(), "glider"), Some("glider"));
}

#[test]
fn a_rule_without_symmetry_names_each_orientation() {
    let outcomes = std::array::from_fn(|n| Rule::LIFE.outcome(n as u16) != (n == 0b011_111_111));
    for glider in ["bo$2bo$3o!", "bo$o$3o!", "3o$o$bo!", "3o$2bo$bo!"] {
        assert_eq!(name_under(Rule::from_outcomes(&outcomes), glider), Some("glider"));
    }
}

#[test]
fn the_same_code_with_other_phases_has_no_name() {
    // Under this rule an upright line of three turns into a cross, and back.
    let to_cross = [0b100_100_100, 0b001_001_001, 0b000_010_010, 0b010_010_000, 0b010_010_010];
    let to_line = [0b000_010_111, 0b111_010_000, 0b010_111_010];
    let outcomes = std::array::from_fn(|n| to_cross.contains(&n) || to_line.contains(&n));
    let mut line = pattern("o$o$o!");
    line.set_rule(Rule::from_outcomes(&outcomes));
    let found = identify(&line);
    assert_eq!(
        (found.apgcode(), found.max_population(), found.name()),
        (Some("xp2_7"), Some(5), None)
    );
}
