use life::{Error, Rule};

use super::*;

#[test]
fn a_run_is_one_step_and_a_pause_begins_another() {
    let mut explorer = Explorer::new(named("acorn"), Settings::default());
    run(&mut explorer, 100);
    run(&mut explorer, 50);
    for generation in [100, 0] {
        assert_eq!(explorer.undo(), Ok(true));
        assert_eq!(explorer.automaton().generation(), generation);
    }
    assert_eq!(explorer.undo(), Ok(false));
    assert_eq!(explorer.redo(), Ok(true));
    assert_eq!(explorer.automaton().generation(), 100);
}

#[test]
fn clearing_drops_the_name_and_the_generation_and_rewinding_keeps_the_drawing() {
    let mut explorer = Explorer::new(named("gosper-gun"), Settings::default());
    run(&mut explorer, 10);
    explorer.clear().unwrap();
    assert_eq!((explorer.labels().name(), explorer.automaton().generation()), (None, 0));
    stamp(&mut explorer, "glider", (0, 0));
    let drawing = cells(explorer.automaton());
    for _ in 0..2 {
        run(&mut explorer, 30);
        assert_eq!(explorer.rewind(), Ok(true));
        assert_eq!(cells(explorer.automaton()), drawing);
    }
    assert_eq!(explorer.rewind(), Ok(false));
}

#[test]
fn rewinding_goes_from_run_to_run_and_takes_single_steps_as_one() {
    let mut explorer = Explorer::new(named("acorn"), Settings::default());
    run(&mut explorer, 20);
    (0..5).for_each(|_| assert_eq!(explorer.step(go), Ok(true)));
    explorer.go_to(100, go).unwrap();
    for generation in [25, 20, 0] {
        assert_eq!(explorer.rewind(), Ok(true));
        assert_eq!(explorer.automaton().generation(), generation);
    }
}

#[test]
fn soups_in_a_row_are_one_step_unless_they_differ_in_kind() {
    let mut explorer = empty("32x32", "torus");
    stamp(&mut explorer, "glider", (9, 9));
    let drawing = cells(explorer.automaton());
    (0..3).for_each(|_| explorer.start(&explorer.setup()).unwrap());
    let last = cells(explorer.automaton());
    assert_eq!((explorer.undo(), cells(explorer.automaton())), (Ok(true), drawing));
    assert_eq!((explorer.redo(), cells(explorer.automaton())), (Ok(true), last));

    explorer.start(&explorer.setup()).unwrap();
    let (dense, mut sparse) = (cells(explorer.automaton()), explorer.setup());
    sparse.density = 0.01;
    explorer.start(&sparse).unwrap();
    assert_eq!((explorer.undo(), cells(explorer.automaton())), (Ok(true), dense));
}

#[test]
fn a_drawing_outlasts_more_soups_than_the_budget_holds() {
    let mut settings = Settings::default();
    settings.history_budget = 100_000;
    let mut explorer = empty_with("256x256", "torus", settings);
    stamp(&mut explorer, "glider", (9, 9));
    let drawing = cells(explorer.automaton());
    for _ in 0..50 {
        explorer.start(&explorer.setup()).unwrap();
        run(&mut explorer, 1);
    }
    let mut steps = 0;
    while explorer.undo().unwrap() {
        steps += 1;
    }
    assert!((3..10).contains(&steps), "{steps}");
    assert_eq!(cells(explorer.automaton()), drawing);
}

#[test]
fn a_drawing_outlasts_a_run_that_fills_the_memory() {
    let mut settings = Settings::default();
    settings.memory_limit = Some(1 << 15);
    let mut explorer = empty_with("", "plane", settings);
    explorer.clear().unwrap();
    explorer.set_rule("B2/S".parse().unwrap()).unwrap();
    stamp(&mut explorer, "acorn", (0, 0));
    let error = std::iter::repeat_with(|| explorer.run(16, go)).find_map(Result::err);
    assert!(matches!(error, Some(Error::MemoryLimit { .. })), "{error:?}");
    assert_eq!(explorer.undo(), Ok(true));
    assert_eq!((explorer.automaton().generation(), explorer.automaton().population()), (0, 7));
}

#[test]
fn what_changes_nothing_is_no_step() {
    let mut explorer = empty("8x8", "dead");
    explorer.set_cells([(1, 1)], false).unwrap();
    explorer.set_rule(Rule::LIFE).unwrap();
    explorer.go_to(0, go).unwrap();
    assert!(explorer.set_cells([(1, 1), (8, 8)], true).is_err());
    assert!(!explorer.can_undo() && !explorer.has_unsaved_drawing());
}

#[test]
fn it_tells_whether_there_is_a_step_either_way() {
    let mut explorer = empty("8x8", "dead");
    explorer.set_cells([(1, 1)], true).unwrap();
    assert_eq!((explorer.can_undo(), explorer.can_redo()), (true, false));
    explorer.undo().unwrap();
    assert_eq!((explorer.can_undo(), explorer.can_redo()), (false, true));
}

#[test]
fn a_stop_on_the_way_back_changes_nothing() {
    let mut explorer = Explorer::new(named("acorn"), Settings::default());
    explorer.go_to(2000, go).unwrap();
    stamp(&mut explorer, "block", (900, 0));
    let before = cells(explorer.automaton());
    assert_eq!(explorer.go_to(1999, |_| ControlFlow::Break(())), Err(Error::Cancelled));
    assert_eq!(cells(explorer.automaton()), before);
}

#[test]
fn a_drawing_larger_than_the_budget_is_kept_beside_it() {
    let mut settings = Settings::default();
    settings.history_budget = 20_000;
    let mut explorer = empty_with("512x512", "torus", settings);
    explorer.start(&explorer.setup()).unwrap();
    explorer.set_cells((0..99).map(|x| (x, 0)), true).unwrap();
    let drawing = cells(explorer.automaton());
    explorer.start(&Setup::parse("", "8x8", "", "").unwrap()).unwrap();
    (0..3).for_each(|_| run(&mut explorer, 1));
    assert_eq!(explorer.unsaved_drawing().unwrap().unwrap().population(), drawing.len() as u128);
    (0..4).for_each(|_| assert_eq!(explorer.undo(), Ok(true)));
    assert_eq!(cells(explorer.automaton()), drawing);
}
