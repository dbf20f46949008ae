use std::ops::ControlFlow;

use life::{Automaton, Error, Grid, Orientation, Pattern, Rule};

use super::{GLIDER, R_PENTOMINO, aged, cells, model::State, plane_soup, seeded, stop_at, torus};

fn soup(side: usize) -> Automaton {
    Automaton::random(torus(side, side), Rule::LIFE, 0.4, 7).unwrap()
}

/// The generations that `travel` recomputed, as far as it reported them.
fn recomputed(travel: impl FnOnce(&mut dyn FnMut(u64) -> ControlFlow<()>)) -> u64 {
    let mut most = 0;
    travel(&mut |done| {
        most = done;
        ControlFlow::Continue(())
    });
    most
}

#[test]
fn a_long_run_of_single_steps_stays_reachable_in_a_few_boards() {
    let mut glider = seeded(torus(50, 47), GLIDER);
    glider.set_history_budget(40_000);
    (0..100_000).for_each(|_| glider.step().unwrap());
    assert_eq!(glider.earliest_generation(), 0);
    for generation in [99_999, 54_321, 1, 77_000] {
        glider.rewind_to(generation).unwrap();
        let mut expected = seeded(torus(50, 47), GLIDER);
        expected.advance(generation).unwrap();
        assert_eq!(State::of(&glider), State::of(&expected));
    }
    assert!(glider.undo().unwrap());
    assert_eq!(glider.generation(), 76_999);
}

#[test]
fn playing_backwards_recomputes_little() {
    for grid in [torus(30, 30), Grid::Plane] {
        let mut glider = seeded(grid, GLIDER);
        (0..30_000).for_each(|_| glider.step().unwrap());
        let mut undo = || recomputed(|progress| assert!(glider.undo_with(progress).unwrap()));
        let work: u64 = (0..30_000).map(|_| undo()).sum();
        assert!((30_000..20 * 30_000).contains(&work), "{work} generations on the {grid}");
    }
}

#[test]
fn the_end_of_a_long_advance_is_near_a_checkpoint() {
    let mut glider = seeded(torus(30, 30), GLIDER);
    glider.advance(100_000).unwrap();
    let work = recomputed(|progress| glider.rewind_to_with(99_999, progress).unwrap());
    assert!((1..1000).contains(&work), "{work}");
}

#[test]
fn the_middle_of_an_astronomical_advance_is_reachable() {
    let mut glider = seeded(Grid::Plane, GLIDER);
    glider.advance(100_000_000_000_000_000).unwrap();
    glider.rewind_to(4 * 12_345_678_901_234_567).unwrap();
    assert_eq!(glider.bounding_box().unwrap().x, 12_345_678_901_234_567);
    assert!(glider.redo().unwrap());
    assert_eq!(glider.bounding_box().unwrap().x, 25_000_000_000_000_000);
    assert!(glider.undo().unwrap());
    assert_eq!(cells(&glider), cells(&seeded(Grid::Plane, GLIDER)));
}

#[test]
fn the_last_generation_can_be_edited_and_undone() {
    for grid in [torus(9, 9), Grid::Plane] {
        let mut glider = aged(grid, GLIDER, u64::MAX - 1000);
        let start = State::of(&glider);
        assert_eq!(glider.advance(1001), Err(Error::GenerationOverflow));
        assert_eq!((glider.undo(), &State::of(&glider)), (Ok(false), &start));
        glider.advance(1000).unwrap();
        glider.clear().unwrap();
        assert_eq!(glider.step(), Err(Error::GenerationOverflow));
        assert_eq!((glider.undo(), glider.population()), (Ok(true), 5));
        assert_eq!((glider.undo(), &State::of(&glider)), (Ok(true), &start));
        glider.rewind_to(u64::MAX).unwrap();
        assert_eq!((glider.redo(), glider.population()), (Ok(false), 0));
    }
}

#[test]
fn there_is_no_history_without_room_for_the_board() {
    for budget in [0, 256 * 256 / 8] {
        let mut soup = soup(256);
        soup.set_history_budget(budget);
        soup.advance(3).unwrap();
        soup.toggle(1, 1).unwrap();
        assert_eq!((soup.undo(), soup.earliest_generation()), (Ok(false), 3));
        assert_eq!(soup.rewind_to(2), Err(Error::NotInHistory { generation: 2 }));

        soup.set_history_budget(Automaton::DEFAULT_HISTORY_BUDGET);
        soup.step().unwrap();
        assert_eq!((soup.undo(), soup.undo(), soup.generation()), (Ok(true), Ok(false), 3));
    }
}

#[test]
fn a_full_history_forgets_only_its_oldest_part() {
    let mut soup = soup(20);
    soup.set_history_budget(100_000);
    let mut states = vec![];
    for i in 0..10_000 {
        soup.toggle(i % 20, i % 19).unwrap();
        states.push(State::of(&soup));
        soup.step().unwrap();
        let kept = soup.generation() - soup.earliest_generation();
        assert!((300.min(soup.generation())..3000).contains(&kept), "{kept} kept at {i}");
    }
    let earliest = soup.earliest_generation();
    soup.rewind_to(earliest).unwrap();
    assert_eq!(State::of(&soup), states[earliest as usize]);
}

#[test]
fn pastes_too_large_to_log_are_undone_and_redone() {
    let stamp = Pattern::from_cells(soup(90).live_cells()).unwrap();
    let stamp_cells = stamp.live_cells().collect();
    for grid in [torus(100, 95), Grid::Plane] {
        let mut automaton = seeded(grid, R_PENTOMINO);
        let mut states = vec![State::of(&automaton)];
        for (i, turn) in (0..).zip(Orientation::ALL) {
            automaton.paste(&stamp, 31 * i, -17 * i, turn).unwrap();
            states.push(
                states.last().unwrap().pasted(&stamp_cells, (31 * i, -17 * i), turn).unwrap(),
            );
            automaton.step().unwrap();
            states.push(states.last().unwrap().next());
        }
        for state in states.iter().rev() {
            assert_eq!((&State::of(&automaton), automaton.undo()), (state, Ok(true)));
        }
        for state in &states {
            assert_eq!((automaton.redo(), &State::of(&automaton)), (Ok(true), state));
        }
    }
}

#[test]
fn a_stopped_advance_is_one_undo_step() {
    for (mut automaton, mut twin) in [(soup(64), soup(64)), (plane_soup(64, 1), plane_soup(64, 1))]
    {
        let start = State::of(&automaton);
        let stop = |done| if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let done = automaton.advance_with((1 << 50) - 1, stop).unwrap();
        assert!((1..(1 << 50) - 1).contains(&done));
        twin.advance(done).unwrap();
        assert_eq!(State::of(&automaton), State::of(&twin));
        assert_eq!((automaton.undo(), State::of(&automaton)), (Ok(true), start));
        assert_eq!((automaton.redo(), State::of(&automaton)), (Ok(true), State::of(&twin)));
    }
}

#[test]
fn a_stopped_rewind_changes_nothing() {
    for mut automaton in [soup(64), plane_soup(64, 1)] {
        automaton.advance(500).unwrap();
        automaton.toggle(3, 3).unwrap();
        let present = State::of(&automaton);
        assert_eq!(automaton.rewind_to_with(333, stop_at(2)), Err(Error::Cancelled));
        assert_eq!((State::of(&automaton), automaton.redo()), (present, Ok(false)));
        assert_eq!((automaton.undo(), automaton.generation()), (Ok(true), 500));
    }
}

#[test]
fn history_never_makes_an_advance_fail() {
    gives_way_to(|soup| soup.advance(32));
}

#[test]
fn history_never_makes_a_search_fail() {
    gives_way_to(|soup| soup.run_until_stable(32).map(drop));
}

/// Tries memory limits from far too small to ample.
fn gives_way_to(action: fn(&mut Automaton) -> Result<(), Error>) {
    let run = |limit, budget| {
        let mut soup = plane_soup(128, 3);
        soup.set_memory_limit(limit);
        soup.set_history_budget(budget);
        let result = (0..12).try_for_each(|_| action(&mut soup));
        (result, soup)
    };
    let (_, mut roomy) = run(usize::MAX, usize::MAX);
    let mut outcomes = [0, 0];
    for limit in std::iter::successors(Some(2000), |limit| Some(limit * 5 / 4)).take(28) {
        let (result, mut soup) = run(limit, usize::MAX);
        assert!(result.is_ok() || run(limit, 0).0.is_err(), "under a limit of {limit}");
        outcomes[usize::from(result.is_ok())] += 1;
        soup.set_memory_limit(usize::MAX);
        for generation in [soup.generation(), soup.earliest_generation()] {
            soup.rewind_to(generation).and(roomy.rewind_to(generation)).unwrap();
            assert_eq!(cells(&soup), cells(&roomy));
        }
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}
