//! The history at the very end of the plane.

use life::{Automaton, Error, Grid, Orientation, Pattern, Rule};

use super::{GLIDER, model::State, plane_soup};

#[test]
fn an_overflow_keeps_what_can_be_redone() {
    let mut glider = Automaton::new(Grid::Plane, Rule::LIFE).unwrap();
    glider.paste(&super::pattern(GLIDER), i64::MAX - 100, 0, Orientation::Identity).unwrap();
    glider.advance(8).unwrap();
    glider.undo().unwrap();
    assert_eq!(glider.advance(1000), Err(Error::CoordinateOverflow));
    assert_eq!((glider.generation(), glider.redo(), glider.generation()), (0, Ok(true), 8));
}

/// A pulsar is 13 cells a side, but 15 in the second of its three phases.
fn pulsar_at((x, y): (i64, i64)) -> Automaton {
    let mut pulsar = Automaton::new(Grid::Plane, Rule::LIFE).unwrap();
    pulsar.paste(&Pattern::builtin("pulsar").unwrap(), x, y, Orientation::Identity).unwrap();
    pulsar
}

const ENDS: [(i64, i64); 4] =
    [(0, i64::MAX - 12), (i64::MAX - 12, 0), (0, -i64::MAX), (-i64::MAX, -i64::MAX)];

/// The state of `pulsar_at(corner)` in a generation, from one that has room around it.
fn pulsar_state(corner: (i64, i64), generation: u64) -> State {
    let mut state = State::of(&pulsar_at((0, 0)));
    for _ in 0..generation % 3 {
        state = state.next();
    }
    let cells = state.cells.iter().map(|(x, y)| (x + corner.0, y + corner.1)).collect();
    State { cells, generation, ..state }
}

#[test]
fn an_advance_overflows_only_if_it_ends_out_of_range() {
    for corner in ENDS {
        for generations in 1..100 {
            let mut pulsar = pulsar_at(corner);
            let (result, reached) = match generations % 3 {
                1 => (Err(Error::CoordinateOverflow), 0),
                _ => (Ok(()), generations),
            };
            assert_eq!(pulsar.advance(generations), result);
            assert_eq!(State::of(&pulsar), pulsar_state(corner, reached));
        }
    }
}

#[test]
fn advances_over_generations_out_of_range_are_undone_and_redone() {
    for corner in ENDS {
        for advances in [&[3, 2][..], &[3, 3, 3, 3, 3, 3, 2], &[999, 2, 1, 30_000]] {
            let mut pulsar = pulsar_at(corner);
            let mut states = vec![State::of(&pulsar)];
            for &generations in advances {
                pulsar.advance(generations).unwrap();
                states.push(pulsar_state(corner, pulsar.generation()));
            }
            pulsar.set(99, 99, true).and(pulsar.clear()).unwrap();
            assert_eq!(pulsar.undo(), Ok(true));
            for state in states.iter().rev() {
                assert_eq!((pulsar.undo(), &State::of(&pulsar)), (Ok(true), state));
            }
            for state in &states[1..] {
                assert_eq!((pulsar.redo(), &State::of(&pulsar)), (Ok(true), state));
            }
            assert_eq!(pulsar.rewind_to(4), Err(Error::CoordinateOverflow));
            assert_eq!(Some(&State::of(&pulsar)), states.last());
        }
    }
}

#[test]
fn an_overflow_changes_nothing_under_any_memory_limit() {
    let mut overflows = 0;
    for limit in std::iter::successors(Some(2000), |limit| Some(limit * 9 / 8)).take(45) {
        // The soup takes the memory, and the glider leaves the plane after some 400 generations.
        let mut life = plane_soup(48, 3);
        life.paste(&super::pattern(GLIDER), i64::MAX - 100, 0, Orientation::Identity).unwrap();
        for _ in 0..3 {
            life.advance(40).unwrap();
        }
        life.set_memory_limit(limit);
        let before = State::of(&life);
        match life.advance(1000) {
            Err(Error::CoordinateOverflow) => {
                overflows += 1;
                assert_eq!(State::of(&life), before, "under a limit of {limit}");
            }
            result => assert_eq!(result, Err(Error::MemoryLimit { bytes: limit })),
        }
    }
    assert!(overflows > 0);
}
