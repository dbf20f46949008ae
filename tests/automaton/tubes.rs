//! Tubes and strips.

use life::{Automaton, Error, Grid, Orientation, Pattern, Rect, Rule, Window};
use proptest::prelude::*;

use super::model::{self, Cells, State};
use super::{GLIDER, LWSS, R_PENTOMINO, cells, pattern, seeded, step_in_parts, stop_at};

fn grid(suffix: &str) -> Grid {
    suffix.parse().unwrap()
}

/// Widths whose last tile is whole, narrow, or so narrow that light crosses it in a round.
fn widths() -> impl Strategy<Value = usize> {
    prop_oneof![1..10usize, 62..69usize, 127..134usize]
}

/// Random cells in a square of up to `side`, with its top left `across` the grid and `along` it. On
/// a strip too, those beyond an edge come in at the other.
fn soup(grid: Grid, side: usize, (across, along): (i64, i64), seed: u64) -> Cells {
    let width = grid.cols().or(grid.rows()).unwrap();
    let soup = Pattern::random(side.min(width) as u64, side as u64, 0.4, seed).unwrap();
    let cells = soup.live_cells().map(|(x, y)| ((x + across).rem_euclid(width as i64), y + along));
    cells.map(|(x, y)| if grid.cols().is_some() { (x, y) } else { (y, x) }).collect()
}

proptest! {
    #![proptest_config(model::config(300))]

    /// Small soups land near the edges and near a corner of tiles, at every point of a round.
    #[test]
    fn advances_and_edits_agree_with_the_reference(
        grid in model::tubes_and_strips(widths()), rule in model::all_rules(), zoom in 0..8u32,
        parts in prop::collection::vec((0..7usize, (-12..6i64, -8..4i64), 0..9u64, any::<u64>()), 1..8),
    ) {
        let mut tube = Automaton::new(grid, rule)?;
        let mut state = State::of(&tube);
        for (side, corner, generations, seed) in parts {
            let (soup, alive) = (soup(grid, side + 1, corner, seed), seed % 4 > 0);
            tube.set_cells(soup.clone(), alive)?;
            tube.advance(generations)?;
            state = (0..generations).fold(state.with(&soup, alive).unwrap(), |it, _| it.next());
            prop_assert_eq!(&State::of(&tube), &state);
        }
        prop_assert_eq!(tube.population(), state.cells.len() as u128);
        prop_assert_eq!(tube.bounding_box(), Rect::around(state.cells.clone()));
        prop_assert_eq!(&State::of(&tube.try_clone()?), &state);
        prop_assert_eq!(&State::of(&Automaton::from_pattern(&tube.to_pattern()?)?), &state);

        let (mut pixels, mut wanted) = (vec![1; 150 * 140], vec![0; 150 * 140]);
        tube.read_window(Window { x: -9, y: -7, cols: 150, rows: 140, zoom }, &mut pixels)?;
        for (x, y) in &state.cells {
            let (x, y) = ((x >> zoom) - (-9 >> zoom), (y >> zoom) - (-7 >> zoom));
            if (0..150).contains(&x) && (0..140).contains(&y) {
                wanted[(150 * y + x) as usize] = 255;
            }
        }
        prop_assert!(pixels == wanted);
    }
}

proptest! {
    #![proptest_config(model::config(40))]

    /// Gliders and ships fly apart, at each other, at ash and at dead edges.
    #[test]
    fn a_jump_ends_where_steps_do(
        grid in model::tubes_and_strips(prop_oneof![7..70usize, 129..132usize, 3000..5000usize]),
        objects in prop::collection::vec((0..4usize, 0..8usize, 0..5000i64, -4000..4000i64), 1..4),
        generations in 10_000..30_000u64,
    ) {
        let mut jumping = Automaton::new(grid, Rule::LIFE)?;
        let room = grid.cols().or(grid.rows()).unwrap() as i64 - 5;
        for (object, turn, across, along) in objects {
            let (x, y) = if grid.cols().is_some() { (across % room, along) } else { (along, across % room) };
            jumping.paste(&pattern([GLIDER, GLIDER, LWSS, "3o!"][object]), x, y, Orientation::ALL[turn])?;
        }
        let mut stepping = jumping.try_clone()?;
        jumping.advance(generations)?;
        step_in_parts(&mut stepping, generations);
        prop_assert_eq!(State::of(&jumping), State::of(&stepping));
    }

    #[test]
    fn cycles_are_those_of_the_model(
        grid in prop_oneof![4 => model::tubes_and_strips(1..9usize), 1 => Just(Grid::Plane)],
        rule in model::tame_rules(), start in 0..2u64, seed: u64,
    ) {
        let mut automaton = Automaton::new(grid, rule)?;
        automaton.advance(start)?;
        let like = if grid == Grid::Plane { self::grid("T6,0") } else { grid };
        automaton.set_cells(soup(like, 6, (0, -3), seed), true)?;
        let wanted = State::of(&automaton).cycle(60);
        let found = automaton.run_until_stable(60)?;
        prop_assert_eq!(found.map(|it| (it.start(), it.period(), it.displacement())), wanted);
    }
}

#[test]
fn a_ship_repeats_once_it_is_back_in_its_lane() {
    for (suffix, ship, period, displacement) in
        [("T8,0", GLIDER, 32, (0, 8)), ("T0,6", GLIDER, 24, (6, 0)), ("T0,9", LWSS, 4, (-2, 0))]
    {
        let cycle = seeded(grid(suffix), ship).run_until_stable(50).unwrap().unwrap();
        assert_eq!(
            (cycle.start(), cycle.period(), cycle.displacement()),
            (0, period, displacement)
        );
    }
}

#[test]
fn an_alternating_background_makes_every_period_even() {
    for grid in [Grid::Plane, grid("T8,0"), grid("P0,8")] {
        for (rule, period) in [("B01245/S0125", 2), ("antilife", 1)] {
            let mut block = Automaton::new(grid, rule.parse().unwrap()).unwrap();
            block.paste(&pattern("2o$2o!"), 3, 3, Orientation::Identity).unwrap();
            let (before, cycle) = (cells(&block), block.run_until_stable(9).unwrap().unwrap());
            assert_eq!((cycle.start(), cycle.period(), cells(&block)), (0, period, before));
        }
    }
}

#[test]
fn a_glider_goes_any_distance_round_any_tube() {
    const MOVES: i64 = 10i64.pow(17) + 7;
    for cols in [8, 65, 2_000_000_000] {
        let mut tube = seeded(grid(&format!("T{cols},0")), GLIDER);
        let start = cells(&tube);
        tube.advance(4 * MOVES as u64).unwrap();
        assert_eq!(
            cells(&tube),
            start.iter().map(|(x, y)| ((x + MOVES) % cols, y + MOVES)).collect()
        );
        tube.rewind_to(4000).unwrap();
        assert_eq!(
            cells(&tube),
            start.iter().map(|(x, y)| ((x + 1000) % cols, y + 1000)).collect()
        );
    }
}

#[test]
fn a_glider_crosses_the_widest_strip_and_hits_its_edge() {
    let [narrow, wide] = [100, 2_000_000_000].map(|rows| {
        let mut strip = Automaton::new(grid(&format!("P0,{rows}")), Rule::LIFE).unwrap();
        strip.paste(&pattern(GLIDER), 5, 5, Orientation::Identity).unwrap();
        strip.advance(1 << 50).unwrap();
        strip.live_cells().map(|(x, y)| (x - rows, y - rows)).collect::<Cells>()
    });
    assert_eq!((wide.len(), &wide), (4, &narrow));
}

#[test]
fn ash_and_the_gliders_that_leave_it_jump_apart() {
    let mut tube = seeded(grid("T600,0"), R_PENTOMINO);
    tube.advance(10u64.pow(15)).unwrap();
    assert_eq!(tube.population(), 116);
    assert!(tube.bounding_box().unwrap().rows.abs_diff(10u64.pow(15) / 2) < 1000, "{tube:?}");
}

#[test]
fn an_overflow_changes_nothing() {
    let mut tube = Automaton::new(grid("T8,0"), Rule::LIFE).unwrap();
    tube.paste(&pattern(GLIDER), 0, i64::MAX - 100_002, Orientation::Identity).unwrap();
    let before = State::of(&tube);
    for generations in [400_004, 1 << 40, u64::MAX] {
        assert_eq!(tube.advance(generations), Err(Error::CoordinateOverflow));
    }
    assert_eq!(tube.set(0, i64::MIN, true), Err(Error::CoordinateOverflow));
    assert_eq!(tube.set_cells([(0, 0), (8, 0)], false), Err(Error::OutOfBounds { x: 8, y: 0 }));
    assert_eq!(tube.randomize(0.5, 0), Err(Error::Unbounded));
    assert_eq!(State::of(&tube), before);

    tube.advance(400_000).unwrap();
    tube.set(7, -i64::MAX, true).unwrap();
    assert_eq!(tube.bounding_box(), Some(Rect { x: 0, y: -i64::MAX, cols: 8, rows: u64::MAX }));
    assert_eq!(cells(&Automaton::from_pattern(&tube.to_pattern().unwrap()).unwrap()), cells(&tube));
}

#[test]
fn a_lack_of_memory_loses_no_cell() {
    const LIMIT: usize = 100_000;
    let mut tube = seeded(grid("T0,70"), "2o!");
    tube.set_memory_limit(LIMIT);
    tube.set_rule("Seeds".parse().unwrap()).unwrap();
    let mut unlimited = tube.try_clone().unwrap();
    unlimited.set_memory_limit(usize::MAX);

    let scattered = (0..100).map(|i| (1000 * i, 5));
    assert_eq!(tube.set_cells(scattered, true), Err(Error::MemoryLimit { bytes: LIMIT }));
    assert_eq!(tube.advance(1 << 40), Err(Error::MemoryLimit { bytes: LIMIT }));
    assert!(tube.generation() > 200, "{tube:?}");
    unlimited.advance(tube.generation()).unwrap();
    assert_eq!(cells(&tube), cells(&unlimited));

    let vast = pattern("x = 0, y = 0, rule = B3/S23:T0,8\n1000000000000o!");
    assert!(matches!(Automaton::from_pattern(&vast), Err(Error::MemoryLimit { .. })));
}

#[test]
fn a_cancelled_advance_stays_at_a_true_generation() {
    let mut tube = seeded(grid("T100,0"), R_PENTOMINO);
    let mut wanted = tube.try_clone().unwrap();
    let done = tube.advance_with(1 << 40, stop_at(3)).unwrap();
    assert!((1..1000).contains(&done));
    wanted.advance(done).unwrap();
    assert_eq!(State::of(&tube), State::of(&wanted));
}

#[test]
fn the_census_and_the_picture_see_across_the_seam() {
    let mut tube = Automaton::new(grid("T0,6"), Rule::LIFE).unwrap();
    tube.paste(&pattern("2o$2o!"), -70, 5, Orientation::Identity).unwrap();
    assert_eq!(tube.to_string(), "OO\n..\n..\n..\n..\nOO\n");
    let census = tube.census().unwrap();
    assert_eq!(census.objects().iter().map(|it| it.name()).collect::<Vec<_>>(), [Some("block")]);
}

/// These are long enough for the search to leap by fingerprints.
#[test]
fn a_long_cycle_along_a_tube_is_found_from_its_start() {
    for (suffix, displacement) in [("T500,0", (0, 500)), ("T0,500", (500, 0))] {
        let cycle = seeded(grid(suffix), GLIDER).run_until_stable(9000).unwrap().unwrap();
        assert_eq!((cycle.start(), cycle.period(), cycle.displacement()), (0, 2000, displacement));
    }
}
