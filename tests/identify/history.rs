//! Asking about what has settled already.

use life::PatternKind::*;
use life::{Automaton, Identification};

use crate::{BLOCK, GLIDER, after, identify, on_torus, pattern, scene};

fn lifespan(automaton: &Automaton) -> (u64, bool) {
    let found = automaton.identify(Identification::DEFAULT_LIMIT).unwrap();
    (found.lifespan().unwrap(), found.is_lifespan_exact())
}

#[test]
fn the_history_gives_the_true_lifespan() {
    let start = pattern("r-pentomino");
    for generation in [0, 500, 1103, 1443, 1 << 40] {
        let automaton = after(&start, generation);
        assert_eq!(lifespan(&automaton), (1103, true), "{generation}");
        assert_eq!(automaton.generation(), generation);
    }
    assert_eq!(after(&start, 1443).identify(10).unwrap().census(), identify(&start).census());
    let dead = after(&pattern("diehard"), 500).identify(1000).unwrap();
    assert_eq!(dead.to_string(), "It dies at generation 130.");
    let block = after(&pattern("2o$o!"), 9).identify(1000).unwrap();
    assert_eq!((block.kind(), block.lifespan()), (StillLife, Some(1)));
    assert_eq!(lifespan(&after(&pattern(GLIDER), 9)), (0, true));
}

#[test]
fn a_lifespan_beyond_the_limit_is_found_too() {
    let aimed = scene(&[(GLIDER, (0, 0)), (BLOCK, (1000, 1000))]);
    let found = after(&aimed, 5000).identify(100).unwrap();
    assert_eq!(found.lifespan(), identify(&aimed).lifespan());
}

#[test]
fn without_a_history_it_is_only_a_bound() {
    let mut automaton = after(&pattern("r-pentomino"), 1443).try_clone().unwrap();
    let found = automaton.identify(1000).unwrap();
    assert_eq!(found.to_string(), "It has settled by generation 1443.");
    automaton.advance(100).unwrap();
    assert_eq!(lifespan(&automaton), (1443, false));
    let dead = after(&pattern("diehard"), 500).to_pattern().unwrap();
    assert_eq!(identify(&dead).to_string(), "It has died by generation 500.");
}

#[test]
fn the_history_counts_from_the_last_edit_on_any_grid() {
    let mut on_tube = pattern("diehard");
    on_tube.set_grid("T100,0".parse().unwrap()).unwrap();
    let tori = [64, 100_000].map(|side| on_torus(side, &pattern("diehard"), (0, 0)));
    for mut automaton in tori.into_iter().chain([after(&pattern("diehard"), 0), after(&on_tube, 0)])
    {
        automaton.advance(200).unwrap();
        assert_eq!(lifespan(&automaton), (130, true));
        automaton.set_cells([(1, 1), (2, 1), (1, 2)], true).unwrap();
        automaton.advance(100).unwrap();
        assert_eq!(lifespan(&automaton), (201, true));
        automaton.set_cells([(9, 9), (10, 9), (11, 9)], true).unwrap();
        automaton.advance(100).unwrap();
        assert_eq!(lifespan(&automaton), (300, false));
        automaton.rewind_to(250).unwrap();
        assert_eq!(lifespan(&automaton), (201, true));
    }
}

#[test]
#[cfg(feature = "std")]
fn an_outcome_says_by_when() {
    let text = |generation| {
        let pattern = after(&pattern("diehard"), generation).to_pattern().unwrap();
        let go_on = |_| std::ops::ControlFlow::Continue(());
        life::explore::Outcome::find(&pattern, usize::MAX, go_on).unwrap().unwrap().to_string()
    };
    assert_eq!([text(100), text(200)], ["dead from generation 130", "dead by generation 200"]);
}
