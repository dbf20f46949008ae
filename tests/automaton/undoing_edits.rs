//! Undoing and redoing edits: where it leads, what it costs, and what the history tells of them.

use std::ops::ControlFlow;

use life::{Automaton, EditKind, EditRecord, Grid, Orientation, Rule};

use super::{GLIDER, aged, cells, pattern, torus};

#[test]
fn rewinding_to_the_present_generation_redoes_its_edits() {
    for grid in [torus(9, 9), Grid::Plane] {
        for (before, after) in [(0, 0), (0, 3), (3, 0), (3, 3)] {
            let mut life = aged(grid, "b!", 7);
            life.advance(before).unwrap();
            life.set(0, 0, true).and(life.set(5, 5, true)).and(life.advance(after)).unwrap();
            for undos in 0..=2 {
                life.rewind_to(7 + before).unwrap();
                (0..undos).for_each(|_| assert_eq!(life.undo(), Ok(true)));
                assert_eq!(life.population(), 2 - undos);
                life.rewind_to(7 + before).unwrap();
                assert_eq!(cells(&life), [(0, 0), (5, 5)].into());
            }
            assert_eq!((life.redo(), life.generation()), (Ok(after > 0), 7 + before + after));
        }
    }
}

#[test]
fn rewinding_to_the_present_generation_needs_no_history() {
    let mut life = aged(Grid::Plane, GLIDER, 7);
    life.set_history_budget(0);
    life.set(9, 9, true).unwrap();
    assert_eq!((life.rewind_to(7), life.population()), (Ok(()), 6));
}

#[test]
fn the_history_lists_its_edits() {
    use EditKind::*;
    let list = |edits: &mut dyn Iterator<Item = EditRecord>| -> Vec<_> {
        edits.map(|edit| (edit.id, edit.generation, edit.kind)).collect()
    };
    let mut life = Automaton::new(torus(64, 64), Rule::LIFE).unwrap();
    life.toggle(1, 1).unwrap();
    life.paste(&pattern(GLIDER), 0, 0, Orientation::Identity).unwrap();
    life.advance(4).unwrap();
    life.paste(&pattern(&format!("{}!", "60o$".repeat(60))), 0, 0, Orientation::Identity).unwrap();
    life.randomize(0.5, 0).and(life.set_rule(Rule::LIFE)).and(life.clear()).unwrap();
    let all = [
        (1, 0, SetCells),
        (2, 0, Paste),
        (3, 4, Paste),
        (4, 4, Randomize),
        (5, 4, SetRule),
        (6, 4, Clear),
    ];
    assert_eq!(list(&mut life.past_edits()), all);

    life.rewind_to(2).unwrap();
    assert_eq!(list(&mut life.past_edits()), all[..2]);
    assert_eq!(list(&mut life.undone_edits()), all[2..]);

    life.set_cells([(9, 9)], true).unwrap();
    assert_eq!(list(&mut life.past_edits())[2..], [(7, 2, SetCells)]);
    assert_eq!(life.undone_edits().count(), 0);

    life.set_history_budget(0);
    life.set_history_budget(1 << 20);
    life.clear().unwrap();
    assert_eq!(list(&mut life.past_edits()), [(8, 2, Clear)]);
}

type Action = fn(&mut Automaton, i64);

/// The work of undoing `count` actions and of redoing them: one for each undo or redo, and one for
/// each report of progress, which comes with each edit and each advance that is replayed.
fn work(grid: Grid, action: Action, count: i64) -> [u64; 2] {
    let mut life = Automaton::new(grid, Rule::LIFE).unwrap();
    (0..count).for_each(|i| action(&mut life, i));
    let last = cells(&life);
    [false, true].map(|forward| {
        let mut work = 0;
        loop {
            let report = |_| {
                work += 1;
                ControlFlow::Continue(())
            };
            let moved = if forward { life.redo_with(report) } else { life.undo_with(report) };
            if !moved.unwrap() {
                break;
            }
            work += 1;
        }
        assert_eq!(cells(&life), if forward { last.clone() } else { [].into() });
        work
    })
}

fn set_one(life: &mut Automaton, i: i64) {
    life.set(i % 100 * 3, i / 100 * 3, true).unwrap();
}

#[test]
fn ten_times_the_edits_take_at_most_fifteen_times_the_work_to_undo_and_redo() {
    let actions: [(&str, i64, Action); 7] = [
        ("one cell", 1000, set_one),
        ("many cells", 40, |life, i| {
            life.set_cells((0..300).map(|x| (x, i % 300)), i / 300 % 2 == 0).unwrap()
        }),
        ("small pastes", 300, |life, i| {
            life.paste(&pattern(GLIDER), i % 60 * 5, i / 60 * 5, Orientation::Identity).unwrap()
        }),
        ("large pastes", 20, |life, i| {
            life.paste(&pattern(&"200o$".repeat(20)), i, i, Orientation::Identity).unwrap()
        }),
        ("clears", 1000, |life, i| match i % 2 {
            0 => life.clear().unwrap(),
            _ => set_one(life, i),
        }),
        ("rules", 1000, |life, i| {
            life.set_rule(Rule::from_masks(8, i as u16 % 512).unwrap()).unwrap()
        }),
        ("steps", 1000, |life, i| if i % 4 == 0 { life.step().unwrap() } else { set_one(life, i) }),
    ];
    for grid in [Grid::Plane, torus(300, 300)] {
        for (name, count, action) in actions {
            let (few, many) = (work(grid, action, count), work(grid, action, 10 * count));
            let is_linear = many[0] <= 15 * few[0] && many[1] <= 15 * few[1];
            assert!(is_linear, "{name} on the {grid}: {few:?} and {many:?}");
        }
    }
}

#[test]
fn an_edit_of_cells_is_undone_without_replaying_any_other() {
    for grid in [Grid::Plane, torus(2048, 2048)] {
        assert_eq!(work(grid, set_one, 5000), [5000, 2 * 5000]);
    }
}

#[test]
fn trying_a_step_after_each_edit_replays_few_edits() {
    for grid in [Grid::Plane, torus(300, 300)] {
        let mut life = Automaton::new(grid, Rule::LIFE).unwrap();
        let mut replayed = 0;
        for i in 0..3000 {
            set_one(&mut life, i);
            life.step().unwrap();
            let report = |_| {
                replayed += 1;
                ControlFlow::Continue(())
            };
            assert_eq!(life.undo_with(report), Ok(true));
        }
        assert_eq!(life.population(), 3000);
        assert!(replayed < 10 * 3000, "{replayed} on the {grid}");
    }
}
