//! Finding a small pattern in a large one.
#![cfg(feature = "alloc")]

mod naive;

use std::ops::ControlFlow;

use life::{Automaton, Edges, Error, FindOptions, Grid, Orientation, Pattern, Rect, Rule};

fn pattern(text: &str) -> Pattern {
    Pattern::lookup(text).unwrap().unwrap_or_else(|| text.parse().unwrap())
}

fn options(any_phase: bool, same_orientation: bool) -> FindOptions {
    let mut options = FindOptions::default();
    (options.any_phase, options.same_orientation) = (any_phase, same_orientation);
    options
}

fn after(name: &str, generations: u64) -> Automaton {
    let mut automaton = Automaton::from_pattern(&pattern(name)).unwrap();
    automaton.advance(generations).unwrap();
    automaton
}

#[test]
fn the_r_pentomino_leaves_its_known_objects() {
    let ash = after("r-pentomino", 1103);
    for (name, count) in [("block", 8), ("glider", 6), ("beehive", 4), ("blinker", 4), ("loaf", 1)]
    {
        assert_eq!(ash.find(&pattern(name), options(true, false)).unwrap().len(), count, "{name}");
    }
}

#[test]
fn a_gun_is_found_in_each_phase() {
    for generation in (300..330).step_by(7) {
        let found =
            after("gosper-gun", generation).find(&pattern("gosper-gun"), options(true, false));
        let phases: Vec<_> = found.unwrap().iter().map(|found| found.phase).collect();
        assert_eq!(phases, [generation % 30]);
    }
}

#[test]
fn the_corners_of_the_plane_are_searched_and_do_not_touch() {
    let mut plane = Automaton::new(Grid::Plane, Rule::LIFE).unwrap();
    let ends = [-i64::MAX, -1, i64::MAX - 2];
    let corners: Vec<_> = ends.iter().flat_map(|&y| ends.map(|x| (x, y))).collect();
    for &(x, y) in &corners {
        plane.paste(&pattern("glider"), x, y, Orientation::MirrorY).unwrap();
    }
    let found =
        plane.to_pattern().unwrap().find(&pattern("glider"), options(false, false)).unwrap();
    assert!(found.iter().all(|found| found.orientation == Orientation::MirrorY));
    let boxes = corners.iter().map(|&(x, y)| Rect { x, y, cols: 3, rows: 3 });
    assert!(found.iter().map(|found| found.bounding_box).eq(boxes));
}

#[test]
fn a_needle_may_be_wide_and_sparse() {
    let far = (1 << 32) - 1;
    let needle = Pattern::from_cells([(0, 0), (63, 0), (far, 5)]).unwrap();
    let haystack = Pattern::from_cells([(7, 0), (7, 63), (12, far), (9, 1000)]).unwrap();
    let found = haystack.find(&needle, options(false, false)).unwrap();
    let [found] = found[..] else { panic!("{found:?}") };
    assert_eq!(found.bounding_box, Rect { x: 7, y: 0, cols: 6, rows: 1 << 32 });
    assert_eq!(found.orientation, Orientation::Transpose);
}

#[test]
fn unusable_needles_are_refused() {
    let refuses = |haystack: &Automaton, needle: Pattern, cause: &str| {
        let error = haystack.find(&needle, options(true, false)).unwrap_err();
        assert!(matches!(error, Error::Argument(text) if text.contains(cause)), "{error}");
    };
    let glider = after("glider", 0);
    refuses(&glider, Pattern::default(), "no live cells");
    refuses(&glider, pattern("65537o!"), "at most 65536");
    refuses(&glider, Pattern::from_cells([(-i64::MAX, 0), (i64::MAX, 0)]).unwrap(), "a side");
    refuses(&glider, pattern("diehard"), "does not come back");
    refuses(&glider, pattern("2o$o!"), "does not come back");
    let board = Grid::Bounded { cols: 9, rows: 9, edges: Edges::Torus };
    refuses(&Automaton::new(board, "B0/S8".parse().unwrap()).unwrap(), pattern("o!"), "B0");
}

#[test]
fn a_search_keeps_to_its_limits_and_can_be_stopped() {
    let (block, plain) = (pattern("block"), FindOptions::default());
    let stream = after("gosper-gun", 10u64.pow(17));
    assert_eq!(stream.find(&block, plain), Err(Error::TooManyCells { limit: 1 << 30 }));

    let board = Grid::Bounded { cols: 2000, rows: 2000, edges: Edges::Torus };
    let mut soup = Automaton::random(board, Rule::LIFE, 0.1, 0).unwrap();
    let mut calls = 0..1;
    let second = || calls.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
    assert_eq!(soup.find_with(&block, plain, second), Err(Error::Cancelled));
    soup.set_census_limit(1 << 20);
    assert_eq!(soup.find(&block, plain), Err(Error::MemoryLimit { bytes: 1 << 20 }));
}

#[test]
fn an_occurrence_across_any_seam_is_found_once() {
    let grids = "T20+7,16 T20,16-3 K20*,16 K20,16* K20*+1,16 K20,16*+1 C20,16 S20";
    for grid in grids.split(' ').map(|text| text.parse::<Grid>().unwrap()) {
        for (name, orientation) in ["glider", "lwss", "block"].into_iter().zip(Orientation::ALL) {
            let turned =
                pattern(name).live_cells().map(|it| orientation.apply(it)).collect::<Vec<_>>();
            for (left, top) in (-4..5).flat_map(|at| [(at, 8), (9, at), (19 + at, 7)]) {
                let cells = turned.iter().filter_map(|(x, y)| grid.resolve(left + x, top + y));
                let mut haystack = Automaton::new(grid, Rule::LIFE).unwrap();
                cells.for_each(|(x, y)| haystack.set(x, y, true).unwrap());
                let found = haystack.find(&pattern(name), options(false, false)).unwrap();
                let [found] = found[..] else {
                    panic!("{name} at {left},{top} on {grid}: {found:?}")
                };

                let needle = pattern(name)
                    .live_cells()
                    .map(|it| found.orientation.apply(it))
                    .collect::<Vec<_>>();
                let (from, to) = (Rect::around(needle.clone()).unwrap(), found.bounding_box);
                let shown = |(x, y)| grid.resolve(x - from.x + to.x, y - from.y + to.y).unwrap();
                assert!(needle.into_iter().map(shown).all(|(x, y)| haystack.get(x, y)));
            }
        }
    }
}

#[test]
fn later_phases_are_turned_only_as_the_rule_allows() {
    // Life, but for one neighbourhood that no glider has.
    let outcomes = std::array::from_fn(|it| Rule::LIFE.outcome(it as u16) != (it == 0b110_111_101));
    for (orientation, phase, count) in
        [(Orientation::Identity, 1, 1), (Orientation::MirrorX, 0, 1), (Orientation::MirrorX, 1, 0)]
    {
        let mut haystack = Automaton::new(Grid::Plane, Rule::from_outcomes(&outcomes)).unwrap();
        haystack.paste(&after("glider", phase).to_pattern().unwrap(), 0, 0, orientation).unwrap();
        assert_eq!(haystack.find(&pattern("glider"), options(true, false)).unwrap().len(), count);
    }
}

#[test]
fn under_b0_on_the_plane_a_needle_has_phases() {
    let mut haystack = after("glider", 1);
    haystack.set_rule("B0123478/S01234678".parse().unwrap()).unwrap();
    assert_eq!(haystack.find(&pattern("glider"), options(true, false)).unwrap()[0].phase, 1);
}
