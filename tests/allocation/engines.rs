//! Bytes, boards, planes and automata.

use life::{Automaton, Board, Edges, Error, Grid, Orientation, Pattern, Rule, Window};

use super::allocator::{Refusal, watch};
use super::{LARGE, plane_of, scattered, soup, survives, survives_from};

#[test]
fn the_steps_over_bytes_never_allocate() {
    let high_life: Rule = "B36/S23".parse().unwrap();
    for (cols, rows) in [(1, 1), (5, 5), (100, 70), (20_000, 20), (3, 100_000)] {
        let mut cells = soup(cols + 3, rows).to_bytes().unwrap();
        let (result, usage) = watch(Refusal::NONE, || {
            life::step(&mut cells[..cols * rows], cols, rows)?;
            life::step_strided(&mut cells, cols, rows, cols + 3, Rule::LIFE, Edges::Torus)?;
            life::step_strided(&mut cells, cols, rows, cols + 3, high_life, Edges::Dead)
        });
        assert_eq!((result, usage.requests), (Ok(()), 0), "{cols}x{rows}");
    }
}

#[test]
fn boards_are_made_converted_and_advanced() {
    for (cols, rows) in [(512, 512), (200_000, 3), (3, 100_000)] {
        let board = soup(cols, rows);
        let bytes = board.to_bytes().unwrap();
        survives(|| Board::from_bytes(&bytes, cols, rows));
        survives(|| board.to_bytes());
        survives(|| board.to_bools());
        survives(|| board.advanced(20));
        survives(|| Pattern::from_board(&board)?.to_board());
    }
    let bytes = soup(512, 512).to_bytes().unwrap();
    let steps = |cells: &mut Vec<u8>| life::steps(cells, 512, 512, 100);
    survives_from(LARGE, || bytes.clone(), steps, Vec::clone);
}

#[test]
fn a_surface_takes_all_its_memory_when_it_is_made() {
    for text in ["S512", "K200000*,3", "C3,100000", "C2048,2056"] {
        let grid: Grid = text.parse().unwrap();
        survives(|| Board::on(grid)?.try_clone());
        let mut board = Board::on(grid).unwrap();
        let ((), usage) = watch(Refusal::NONE, || board.advance(3));
        assert_eq!(usage.requests, 0, "{grid}");
    }
}

#[test]
fn windows_and_cells_are_read_without_a_large_request() {
    let board = soup(1000, 300);
    let plane = plane_of(&board);
    let mut pixels = vec![0; 1000 * 300];
    let (result, usage) = watch(Refusal { min_size: LARGE, first: 0, last: usize::MAX }, || {
        for zoom in [0, 1, 6] {
            let window = Window { x: -3, y: -3, cols: 1000, rows: 300, zoom };
            board.read_window(window, &mut pixels)?;
            plane.read_window(window, &mut pixels)?;
        }
        Ok::<_, Error>([board.live_cells().count(), plane.live_cells().count()])
    });
    assert_eq!((result, usage.large_requests), (Ok([board.population() as usize; 2]), 0));
}

#[test]
fn queries_that_cannot_fail_do_without_memory() {
    let pattern = scattered(20_000);
    let (plane, twin) = (pattern.to_plane().unwrap(), pattern.to_plane().unwrap());
    let mut other = pattern.to_plane().unwrap();
    other.toggle(5, 64 * 19_999 + 30).unwrap();
    assert_eq!((plane.population(), plane.bounding_box()), (60_000, pattern.bounding_box()));
    assert!(plane == twin && plane != other);
    let queries =
        |(): &mut ()| Ok((plane.population(), plane.bounding_box(), plane == twin, plane == other));
    survives_from(1 << 10, || (), queries, |()| ());
}

#[test]
fn a_plane_advances_or_stops_at_a_true_generation() {
    let start = plane_of(&soup(128, 128));
    survives(|| start.advanced(100));
    let advance = |plane: &mut life::Plane| {
        // What was done before a failure stands, so the rest can follow once there is memory.
        let _ = plane.advance(100);
        Ok(())
    };
    let finished = |plane: &life::Plane| plane.advanced(100 - plane.generation()).unwrap();
    survives_from(LARGE, || start.clone(), advance, finished);
}

/// A soup of `side` × `side` cells on the plane, on a larger board, and on a tube.
fn automata(side: usize) -> [impl Fn() -> Automaton; 3] {
    let tube = Grid::unbounded_horizontally(420, Edges::Torus).unwrap();
    [Grid::Plane, Grid::Bounded { cols: 512, rows: 512, edges: Edges::Torus }, tube].map(|grid| {
        let mut pattern = Pattern::from_board(&soup(side, side)).unwrap();
        pattern.set_grid(grid).unwrap();
        // A copy is much quicker to make than the first.
        let automaton = Automaton::from_pattern(&pattern).unwrap();
        move || automaton.clone()
    })
}

fn state(automaton: &Automaton) -> (u64, Pattern) {
    (automaton.generation(), automaton.to_pattern().unwrap())
}

#[test]
fn an_edit_is_made_whole_or_not_at_all() {
    for start in automata(320) {
        for side in [90, 400] {
            let pattern = Pattern::from_board(&soup(side, side)).unwrap();
            let paste = |life: &mut Automaton| life.paste(&pattern, 7, 9, Orientation::Rotate90);
            survives_from(LARGE, &start, paste, state);
        }
        let cells = (0..2000).map(|i| (i % 400, i / 400));
        survives_from(LARGE, &start, |life| life.set_cells(cells.clone(), true), state);
    }
}

#[test]
fn an_automaton_advances_and_goes_back() {
    for start in automata(256) {
        let expected: Vec<_> = (0..=40)
            .scan(start(), |life, _| {
                let now = state(life);
                life.step().unwrap();
                Some(now)
            })
            .collect();
        let is_true =
            |life: &Automaton| assert!(state(life) == expected[life.generation() as usize]);
        let there_and_back = |life: &mut Automaton| {
            life.advance(33)?;
            life.advance(7)?;
            life.undo()?;
            life.redo()?;
            life.rewind_to(21).map_err(|error| match error {
                // Without memory for a checkpoint, the history is shorter.
                Error::NotInHistory { .. } => Error::OutOfMemory,
                error => error,
            })?;
            Ok(life.generation())
        };
        survives_from(LARGE, &start, there_and_back, is_true);
    }
}

#[test]
fn an_automaton_is_loaded_and_saved() {
    for start in automata(400) {
        let automaton = start();
        let pattern = automaton.to_pattern().unwrap();
        survives(|| automaton.to_pattern());
        survives(|| Automaton::from_pattern(&pattern).map(|life| life.population()));
    }
}

#[test]
fn a_tube_stays_within_its_memory_limit() {
    /// The log, and the boxes of saved states.
    const UNCOUNTED: usize = 8 << 10;
    let mut start = Pattern::from_board(&soup(20, 20).with_rule("Seeds".parse().unwrap())).unwrap();
    start.set_grid("T200,0".parse().unwrap()).unwrap();
    for limit in [100_000, 300_000] {
        let (results, usage) = watch(Refusal::NONE, || {
            let mut tube = Automaton::from_pattern_within(&start, limit).unwrap();
            [tube.run_until_stable(1 << 20).map(drop), tube.advance(1 << 20)]
        });
        assert_eq!(results, [0; 2].map(|_| Err(Error::MemoryLimit { bytes: limit })));
        assert!(usage.peak as usize <= limit + UNCOUNTED, "{} in {limit}", usage.peak);
    }
}

#[test]
fn the_memory_of_a_grid_and_its_history_follows_the_life() {
    for side in [20_000, 1_000_000_000] {
        let (population, usage) = watch(Refusal::NONE, || {
            let grid = Grid::Bounded { cols: side, rows: side, edges: Edges::Torus };
            let mut life = Automaton::new(grid, Rule::LIFE)?;
            life.paste(&Pattern::builtin("glider").unwrap(), -1, -1, Orientation::Identity)?;
            life.advance(5000)?;
            life.rewind_to(1234)?;
            Ok::<_, Error>(Automaton::from_pattern(&life.try_clone()?.to_pattern()?)?.population())
        });
        assert_eq!(population, Ok(5));
        assert!(usage.peak < 1 << 20, "{} bytes for a side of {side}", usage.peak);
    }
}
