//! Advances and edits that are one undo step.

use super::*;

/// A stroke and a run, which leave the cells changed.
fn draw_and_run(life: &mut Automaton, y: i64) {
    (10..17).for_each(|x| life.set(x, y, true).unwrap());
    [1, 1, 300, 2].into_iter().for_each(|generations| life.advance(generations).unwrap());
    life.toggle(3, y).unwrap();
}

#[test]
fn each_group_is_one_step_among_plain_ones() {
    for grid in [torus(40, 40), torus(700, 600), Grid::Plane] {
        let mut life = seeded(grid, GLIDER);
        let mut states = vec![life.clone()];
        for y in [10, 20, 30] {
            life.begin_group();
            life.begin_group();
            draw_and_run(&mut life, y);
            life.end_group();
            life.step().unwrap();
            life.end_group();
            states.push(life.clone());
            if y == 20 {
                life.end_group();
                life.begin_group();
                life.end_group();
                life.step().unwrap();
                states.push(life.clone());
            }
        }
        for state in states.iter().rev().skip(1) {
            assert!(life.undo().unwrap() && life == *state);
        }
        for state in &states[1..] {
            assert!(life.redo().unwrap() && life == *state);
        }
        assert!(!life.redo().unwrap());
    }
}

#[test]
fn a_group_that_is_cut_short_ends_there() {
    let mut life = seeded(Grid::Plane, GLIDER);
    let undo = |life: &mut Automaton| life.undo().unwrap().then(|| life.generation());
    life.begin_group();
    (0..10).for_each(|_| life.step().unwrap());
    assert_eq!(undo(&mut life), Some(0));
    life.rewind_to(4).unwrap();
    assert!(life.redo().unwrap() && life.generation() == 10);
    life.rewind_to(6).unwrap();
    (0..3).for_each(|_| life.step().unwrap());
    life.end_group();
    assert_eq!([undo(&mut life), undo(&mut life)], [Some(6), Some(0)]);
    assert!(life.redo().unwrap() && life.generation() == 6);
}

#[test]
fn a_group_that_outgrows_the_history_is_not_undone_in_part() {
    let mut life = seeded(torus(64, 64), GLIDER);
    life.begin_group();
    life.step().unwrap();
    life.set_history_budget(0);
    life.set_history_budget(1 << 20);
    draw_and_run(&mut life, 30);
    life.end_group();
    let after = life.clone();
    life.step().unwrap();
    assert!(life.undo().unwrap() && life == after);
    assert!(!life.undo().unwrap() && life == after);
}
