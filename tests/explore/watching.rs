use std::sync::Arc;

use life::explore::{Outcome, describe, shortened_codes};
use life::{Error, Plane};

use super::*;

fn outcome(text: &str) -> String {
    let pattern = Pattern::lookup(text).unwrap().unwrap_or_else(|| text.parse().unwrap());
    Outcome::find(&pattern, Plane::DEFAULT_MEMORY_LIMIT, go).unwrap().unwrap().to_string()
}

#[test]
fn outcomes_in_words() {
    for (pattern, words) in [
        ("diehard", "dead from generation 130"),
        ("2o$o!", "still from generation 1: 1 block"),
        ("3o$bo!", "period 2 from generation 9: 4 x blinker"),
        ("glider", "period 4 from generation 0, moving by (1, 1): 1 glider"),
        ("gosper-gun", "gun of period 30, making 1 glider"),
        ("x = 2, y = 2, rule = B3/S23:T9,9\n2o$o!", "still from generation 1: 1 block"),
    ] {
        assert_eq!(outcome(pattern), words);
    }
    let words = outcome("r-pentomino");
    assert!(words.starts_with("settled from generation 1103: 8 x block, 6 x glider"), "{words}");
    assert!(words.ends_with(", 1 more"), "{words}");
}

#[test]
fn the_search_for_an_outcome_can_be_stopped() {
    let acorn = Pattern::builtin("acorn").unwrap();
    let stop = |reached| if reached > 500 { ControlFlow::Break(()) } else { go(reached) };
    assert_eq!(Outcome::find(&acorn, 1 << 30, stop), Err(Error::Cancelled));
}

#[test]
fn the_origin_changes_only_with_the_future() {
    let mut explorer = Explorer::new(named("acorn"), Settings::default());
    assert!(explorer.origin().is_none());
    run(&mut explorer, 5);
    let origin = explorer.origin().unwrap();
    run(&mut explorer, 5);
    explorer.go_to(2, go).unwrap();
    assert!(Arc::ptr_eq(&origin, &explorer.origin().unwrap()));
    stamp(&mut explorer, "block", (50, 50));
    assert!(explorer.origin().is_none());
    run(&mut explorer, 1);
    assert_eq!(explorer.origin().unwrap().generation(), 2);
}

#[test]
fn the_revision_follows_edits_and_not_time() {
    let mut explorer = Explorer::new(named("acorn"), Settings::default());
    let opened = explorer.revision();
    run(&mut explorer, 5);
    assert_eq!(explorer.revision(), opened);
    stamp(&mut explorer, "block", (50, 50));
    let edited = explorer.revision();
    assert_ne!(edited, opened);
    explorer.go_to(2, go).unwrap();
    assert_eq!(explorer.revision(), opened);
    explorer.undo().unwrap();
    assert_eq!(explorer.revision(), edited);
}

#[test]
fn the_graph_has_the_populations_that_were_seen() {
    let mut explorer = Explorer::new(named("r-pentomino"), Settings::default());
    let mut seen = vec![5];
    for _ in 0..5000 {
        explorer.run(1, go).unwrap();
        seen.push(explorer.automaton().population());
        if seen.len() == 101 {
            assert_eq!(explorer.graph(500).populations, seen);
            assert_eq!(explorer.graph(3).populations, [seen[0], seen[50], seen[100]]);
        }
    }
    let graph = explorer.graph(51);
    assert_eq!((graph.first, graph.last, graph.populations.len()), (0, 5000, 51));
    for (column, population) in graph.populations.into_iter().enumerate() {
        let near = &seen[(100 * column).saturating_sub(16)..(100 * column + 16).min(5001)];
        assert!((near.iter().min()..=near.iter().max()).contains(&Some(&population)), "{column}");
    }
    explorer.go_to(40, go).unwrap();
    assert_eq!((explorer.graph(1).last, explorer.graph(1).populations), (40, vec![seen[40]]));
    explorer.clear().unwrap();
    assert_eq!((explorer.graph(9).populations, explorer.graph(0).populations), (vec![0], vec![]));
}

#[test]
fn the_graph_follows_the_way_to_a_generation_which_is_one_step() {
    for (goal, stops) in [(1024, 128), (1 << 17, 2)] {
        let mut explorer = Explorer::new(named("r-pentomino"), Settings::default());
        explorer.go_to(goal, go).unwrap();
        let (mut plain, mut populations) = (named("r-pentomino"), vec![5]);
        for _ in 0..stops {
            plain.advance(goal / stops).unwrap();
            populations.push(plain.population());
        }
        assert_eq!(explorer.graph(populations.len()).populations, populations);
        assert_eq!((explorer.undo(), explorer.undo()), (Ok(true), Ok(false)));
    }
}

#[test]
fn a_description_lists_the_objects_unless_there_is_only_one() {
    for (text, ending) in [
        ("2o$2o!", "A still life: block (xs4_33)."),
        ("2o20b3o$2o!", " It is made of 1 blinker, 1 block."),
        ("3o$bo!", "It settles at generation 9. It leaves 4 x blinker."),
    ] {
        let automaton = Automaton::from_pattern(&text.parse().unwrap()).unwrap();
        let (all, explorer) =
            (automaton.grid().extent(), Explorer::new(automaton, Settings::default()));
        let words = describe(&explorer.identify(all, go).unwrap());
        assert!(words.ends_with(ending), "{words}");
    }
}

#[test]
fn undo_and_redo_bring_back_each_state_with_its_graph() {
    let mut explorer = Explorer::new(named("r-pentomino"), Settings::default());
    let steps: [fn(&mut Explorer); 9] = [
        |it| run(it, 60),
        |it| stamp(it, "acorn", (90, 0)),
        |it| run(it, 40),
        |it| (0..70).for_each(|_| assert_eq!(it.run_back(1, go), Ok(1))),
        |it| stamp(it, "pulsar", (-90, 0)),
        |it| it.go_to(90, go).unwrap(),
        |it| it.open(named("diehard")).unwrap(),
        |it| run(it, 20),
        |it| assert_eq!(it.rewind(), Ok(true)),
    ];
    let mut graphs = vec![explorer.graph(200)];
    for step in steps {
        step(&mut explorer);
        graphs.push(explorer.graph(200));
    }
    for _ in 0..2 {
        for graph in graphs.iter().rev().skip(1) {
            assert_eq!((explorer.undo(), &explorer.graph(200)), (Ok(true), graph));
        }
        for graph in &graphs[1..] {
            assert_eq!((explorer.redo(), &explorer.graph(200)), (Ok(true), graph));
        }
    }
}

#[test]
fn the_range_of_the_graph_is_of_true_populations_and_says_if_it_is_sampled() {
    let range = |explorer: &Explorer| {
        let graph = explorer.graph(7);
        (graph.least, graph.greatest, graph.is_exact)
    };
    let mut pulsar = Explorer::new(named("pulsar"), Settings::default());
    run(&mut pulsar, 3000);
    assert_eq!(range(&pulsar), (48, 72, true));
    stamp(&mut pulsar, "block", (90, 0));
    assert_eq!(range(&pulsar), (48, 72, true));
    pulsar.go_to(1, go).unwrap();
    assert!(range(&pulsar).2);

    // Frames of one period see only one phase.
    let mut pulsar = Explorer::new(named("pulsar"), Settings::default());
    pulsar.run(3, go).unwrap();
    assert_eq!(range(&pulsar), (48, 48, false));

    // The R-pentomino's peak lasts for a single generation.
    let mut explorer = Explorer::new(named("r-pentomino"), Settings::default());
    run(&mut explorer, 5000);
    assert_eq!(range(&explorer), (5, 319, true));
}

#[test]
fn a_long_code_is_shortened_and_can_be_had_whole() {
    // A long barge of 200 cells.
    let barge = Pattern::from_cells((0..100).flat_map(|at| [(at + 1, at), (at, at + 1)])).unwrap();
    let outcome = Outcome::find(&barge, Plane::DEFAULT_MEMORY_LIMIT, go).unwrap().unwrap();
    let found = outcome.identification();
    let code = found.apgcode().unwrap();
    for text in [outcome.to_string(), describe(found)] {
        assert!(text.len() < 70 && text.contains("xs200_") && text.contains('…'), "{text}");
        assert_eq!(shortened_codes(found, &text), [code]);
    }
    assert_eq!(shortened_codes(found, "still"), [""; 0]);
}

#[test]
fn frames_grow_while_they_are_in_time() {
    let mut explorer = Explorer::new(named("acorn"), Settings::default());
    let frame = |explorer: &mut Explorer, is_late: bool| explorer.play(13, false, || is_late, go);
    let done: Vec<_> = (0..5).map(|_| frame(&mut explorer, false).unwrap().unwrap()).collect();
    assert_eq!(done, [1, 2, 4, 8, 8]);
    // However slow the pattern is, the frames come down to one generation and then get on.
    (0..4).for_each(|_| _ = frame(&mut explorer, true));
    assert_eq!(frame(&mut explorer, true), Ok(Some(1)));
    (0..4).for_each(|_| _ = frame(&mut explorer, false));
    stamp(&mut explorer, "block", (90, 0));
    assert_eq!(frame(&mut explorer, false), Ok(Some(1)));

    explorer.go_to(1, go).unwrap();
    assert_eq!(explorer.play(9, true, || true, go), Ok(Some(1)));
    assert_eq!(explorer.play(9, true, || true, go), Ok(None));
}

#[test]
fn a_way_back_that_was_stopped_is_taken_up_where_it_was() {
    let mut explorer = empty("", "");
    explorer.start(&Setup::parse("", "256x256", "dead", "35%").unwrap()).unwrap();
    let mut plain = explorer.automaton().try_clone().unwrap();
    plain.advance(2000).unwrap();
    explorer.go_to(2001, go).unwrap();
    explorer.set_rule("HighLife".parse().unwrap()).unwrap();
    let mut furthest = 0;
    for attempts in 1.. {
        let from = furthest;
        let one_more = |reached| {
            assert!(reached >= from);
            furthest = reached;
            if reached > from { ControlFlow::Break(()) } else { go(reached) }
        };
        if explorer.go_to(2000, one_more).is_ok() {
            assert!(attempts > 1);
            break;
        }
    }
    assert_eq!(cells(explorer.automaton()), cells(&plain));
}
