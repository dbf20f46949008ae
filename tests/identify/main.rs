//! What `identify` says of known patterns, checked against published figures and against running.
#![cfg(feature = "alloc")]

mod figures;
mod history;
mod limits;
mod names;

use std::ops::ControlFlow;

use life::PatternKind::*;
use life::{Automaton, Error, Identification, Pattern};

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";
const EATER: &str = "2o$obo$2bo$2b2o!";

fn pattern(text: &str) -> Pattern {
    Pattern::builtin(text)
        .or(Pattern::from_object_name(text))
        .unwrap_or_else(|| text.parse().unwrap())
}

/// Each part with its top left at a place.
fn scene(parts: &[(&str, (i64, i64))]) -> Pattern {
    let mut cells = Vec::new();
    for &(text, (left, top)) in parts {
        let part = pattern(text);
        let bounds = part.bounding_box().unwrap();
        cells.extend(part.live_cells().map(|(x, y)| (x - bounds.x + left, y - bounds.y + top)));
    }
    Pattern::from_cells(cells).unwrap()
}

fn identify(pattern: &Pattern) -> Identification {
    pattern.identify(Identification::DEFAULT_LIMIT).unwrap()
}

fn after(pattern: &Pattern, generations: u64) -> Automaton {
    let mut automaton = Automaton::from_pattern(pattern).unwrap();
    automaton.advance(generations).unwrap();
    automaton
}

#[test]
fn lifespans_are_the_published_ones() {
    for (text, kind, lifespan) in [
        ("r-pentomino", Settles, 1103),
        ("acorn", Settles, 5206),
        ("diehard", Dies, 130),
        ("pi-heptomino", Settles, 173),
        ("ob2o$3o$bo!", Settles, 148),
        ("3o2$bo$bo$bo!", Settles, 243),
        ("2o$o!", Settles, 1),
        ("o!", Dies, 1),
        ("x = 0, y = 0\n!", Dies, 0),
    ] {
        let found = identify(&pattern(text));
        assert_eq!((found.kind(), found.lifespan()), (kind, Some(lifespan)), "{text}");
        assert_eq!(found.census(), Some(&after(&pattern(text), lifespan).census().unwrap()));
    }
}

#[test]
fn a_lifespan_is_a_generation_and_the_limit_a_count() {
    let mut late = pattern("r-pentomino");
    late.set_generation(5000);
    assert_eq!(late.identify(1103).unwrap().lifespan(), Some(6103));
    let short = late.identify(1102).unwrap();
    assert_eq!((short.kind(), short.generation_reached()), (Unknown, 6102));
    late.set_generation(u64::MAX - 5);
    assert_eq!(identify(&late).kind(), Unknown);
}

#[test]
fn what_repeats_has_its_period_and_code() {
    for (text, kind, period, apgcode) in [
        ("2ob2o$2ob2o!", StillLife, 1, "xs8_rr"),
        ("pentadecathlon", Oscillator, 15, "xp15_4r4z4r4"),
        ("loafer", Spaceship, 7, "xq7_3nw17862z6952"),
    ] {
        let found = identify(&pattern(text));
        assert_eq!(
            (found.kind(), found.period(), found.apgcode()),
            (kind, Some(period), Some(apgcode))
        );
    }
}

#[test]
fn a_late_collision_is_waited_for() {
    let aimed = |gap| scene(&[(GLIDER, (0, 0)), (BLOCK, (gap, gap))]);
    let [near, far] = [10, 2010].map(|gap| identify(&aimed(gap)).lifespan().unwrap());
    assert_eq!(far, near + 8000);
    assert_eq!(aimed(1_000_000).identify(1000).unwrap().kind(), Unknown);
    let missing = scene(&[(GLIDER, (0, 0)), (BLOCK, (1_000_020, 1_000_000))]);
    assert_eq!(identify(&missing).lifespan(), Some(0));

    // The lightweight spaceship flies west, into the back of the slower one or past it.
    let slow = "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!";
    let chase = |y| identify(&scene(&[(slow, (0, 0)), ("lwss", (1000, y))])).lifespan().unwrap();
    assert!(chase(2) > 2700);
    assert_eq!(chase(30), 0);
}

#[test]
fn guns_and_puffers_make_what_they_are_said_to() {
    for (text, kind, period, speed, output) in [
        ("gosper-gun", Gun, 30, None, ("glider", 1)),
        ("simkin-gun", Gun, 120, None, ("glider", 1)),
        ("3obo$o$3b2o$b2obo$obobo!", Puffer, 288, Some("c/12 diagonal"), ("block", 8)),
    ] {
        let found = identify(&pattern(text));
        assert_eq!(
            (found.kind(), found.period(), found.speed().as_deref()),
            (kind, Some(period), speed)
        );
        let [(object, count)] = found.output().unwrap().tally()[..] else { panic!("{text}") };
        assert_eq!((object.name().unwrap(), count, found.lifespan()), (output.0, output.1, None));
        let [sooner, later] = [5000, 5000 + period].map(|n| after(&pattern(text), n).population());
        assert_eq!(later - sooner, u128::from(count * object.population()));
    }
}

#[test]
fn a_block_beside_the_stream_leaves_a_gun_its_least_period() {
    for distance in (103..900).step_by(50) {
        let found =
            identify(&scene(&[("gosper-gun", (0, 0)), ("block", (distance + 20, distance))]));
        assert_eq!((found.kind(), found.period()), (Gun, Some(30)), "{distance}");
    }
}

#[test]
fn spaceships_that_still_touch_have_not_yet_parted() {
    let mut soup = Pattern::from_soup_id("soup:C1:shared16691").unwrap();
    soup.set_rule("tlife".parse().unwrap());
    let found = identify(&soup);
    let census = after(&soup, found.lifespan().unwrap()).census().unwrap();
    assert_eq!((found.census(), census.tally()[0].0.apgcode()), (Some(&census), Some("xq5_27")));
}

#[test]
fn a_gun_whose_stream_was_once_cut_is_still_a_gun() {
    let found = identify(&scene(&[("gosper-gun", (0, 0)), ("r-pentomino", (-1000, 3000))]));
    assert_eq!((found.kind(), found.period()), (Gun, Some(30)));
}

#[test]
fn tubes_and_strips_are_followed_along_their_length() {
    let on = |grid: &str, text: &str| {
        let mut pattern = pattern(text);
        pattern.set_grid(grid.parse().unwrap()).unwrap();
        identify(&pattern)
    };
    for tube in ["T7,0", "T0,1000", "T1000000000,0"] {
        let found = on(tube, "glider");
        assert_eq!((found.name(), found.displacement()), (Some("glider"), Some((1, 1))), "{tube}");
    }
    assert_eq!((on("P0,20", "lwss").kind(), on("P20,0", "lwss").period()), (Spaceship, None));
    assert_eq!(on("P100,0", "glider").census().unwrap().objects()[0].name(), Some("block"));
    assert_eq!(
        (on("T200,0", "gosper-gun").kind(), on("T200,0", "gosper-gun").period()),
        (Gun, Some(30))
    );
    // On the plane this glider would be leaving the block. Here it comes round to it.
    let mut circling = scene(&[(BLOCK, (0, 70)), (GLIDER, (30, 0))]);
    circling.set_grid("T100,0".parse().unwrap()).unwrap();
    assert!(identify(&circling).lifespan().unwrap() > 250);
}

/// The census and the lifespan are those of running it, whichever generation it starts in.
#[test]
fn a_blinking_background_makes_every_period_even() {
    let mut oscillators = 0;
    for seed in 0..30 {
        let mut soup = Pattern::random(12, 12, 0.5, seed).unwrap();
        soup.set_rule("B01245/S0125".parse().unwrap());
        soup.set_generation(seed);
        let found = soup.identify(2000).unwrap();
        let Some(lifespan) = found.lifespan() else { continue };
        let codes = |later: u64| -> Vec<_> {
            let census = after(&soup, lifespan - seed + later).census().unwrap();
            assert!(later > 0 || Some(&census) == found.census());
            assert!(census.objects().iter().all(|it| it.period().unwrap() % 2 == 0));
            census.tally().iter().map(|(it, n)| (it.apgcode().unwrap().to_owned(), *n)).collect()
        };
        let at_lifespan = codes(0);
        assert_eq!(at_lifespan, codes(1001), "{seed}");
        oscillators += at_lifespan.len();
    }
    assert!(oscillators > 5, "{oscillators}");
}

#[test]
fn a_gun_whose_gliders_are_eaten_far_away_settles() {
    let found = identify(&scene(&[("gosper-gun", (0, 0)), (EATER, (344, 330))]));
    assert_eq!(found.kind(), Settles);
    let objects = found.census().unwrap().objects();
    assert_eq!(objects.iter().map(|it| it.period()).collect::<Vec<_>>(), [Some(30)]);
}

#[test]
fn soups_keep_the_objects_of_their_lifespan() {
    let tally = |automaton: Automaton| -> Vec<_> {
        let census = automaton.census().unwrap();
        census.tally().iter().map(|(it, count)| (it.apgcode().map(String::from), *count)).collect()
    };
    for seed in 0..12 {
        let mut board = life::Board::new(16, 16).unwrap();
        board.randomize(0.5, seed).unwrap();
        let soup =
            Pattern::from_cells(board.live_cells().map(|(x, y)| (x as i64, y as i64))).unwrap();
        let lifespan = identify(&soup).lifespan().unwrap();
        let ash = tally(after(&soup, lifespan));
        assert_eq!(ash, tally(after(&soup, lifespan + 100_000)), "{seed}");
        assert_ne!(ash, tally(after(&soup, lifespan - 1)), "{seed}");
    }
}

#[test]
fn boards_are_followed_to_their_cycle() {
    let on = |rule: &str, cells: &str| {
        identify(&pattern(&format!("x = 3, y = 3, rule = {rule}\n{cells}")))
    };
    assert_eq!(on("B3/S23:T1000,999", GLIDER).name(), Some("glider"));
    assert_eq!(on("B3/S23:P20,20", GLIDER).census().unwrap().objects()[0].name(), Some("block"));
    assert_eq!(on("B3/S23:P20,20", GLIDER).kind(), Settles);
    assert_eq!(on("B3/S23:T9,9", "3o!").kind(), Oscillator);
    assert_eq!(on("B3/S23:T9,9", "2o!").kind(), Dies);
    assert_eq!(on("B0/S:T9,9", "!").period(), Some(2));
}

#[test]
fn an_explosion_ends_at_each_limit() {
    let seeds = pattern("x = 2, y = 2, rule = B2/S\n2o$bo!");
    assert_eq!(seeds.identify(500).unwrap().kind(), Unknown);
    let within = seeds.identify_with(u64::MAX, 1 << 18, |_| ControlFlow::Continue(()));
    assert_eq!(within, Err(Error::MemoryLimit { bytes: 1 << 18 }));
    let stop = |done| if done > 100 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert_eq!(seeds.identify_with(u64::MAX, usize::MAX, stop), Err(Error::Cancelled));
}

#[test]
fn an_automaton_stays_as_it_is() {
    let mut automaton = after(&pattern("diehard"), 30);
    assert_eq!(automaton.identify(1000).unwrap().lifespan(), Some(130));
    assert_eq!(automaton.generation(), 30);
    automaton.undo().unwrap();
    assert_eq!(automaton.generation(), 0);
}

/// A glider between two pentadecathlons, `steps` × 15 cells further apart than the closest such pair.
fn relay(steps: i64) -> Pattern {
    let far = (25 + 15 * steps, 4 + 15 * steps);
    scene(&[("pentadecathlon", (0, 0)), ("o$b2o$2o!", (16, 3)), ("pentadecathlon", far)])
}

#[test]
fn a_long_period_is_one_object_in_every_phase() {
    let period = 60 + 120 * 40;
    let mut codes = Vec::new();
    for phase in [0, 777, 2500] {
        let census = after(&relay(40), phase).census().unwrap();
        let [object] = census.objects() else { panic!("split at {phase}") };
        assert_eq!((object.period(), census.is_cut_short()), (Some(period), false));
        codes.push(object.apgcode().unwrap().to_owned());
    }
    assert!(codes.iter().all(|code| *code == codes[0]));
}

#[test]
fn a_census_says_when_a_period_is_beyond_its_limit() {
    let census = after(&relay(2000), 3000).census().unwrap();
    assert_eq!((census.objects().len(), census.is_cut_short()), (3, true));
}

/// The pattern on a torus, with the top left of its box at (`x`, `y`).
fn on_torus(side: usize, pattern: &Pattern, (x, y): (i64, i64)) -> Automaton {
    let grid = format!("T{side},{side}").parse().unwrap();
    let mut automaton = Automaton::new(grid, life::Rule::LIFE).unwrap();
    automaton.paste(pattern, x, y, life::Orientation::Identity).unwrap();
    automaton
}

#[test]
fn a_long_period_is_one_object_across_the_corner_of_any_torus() {
    for side in [300, 4000, 1_000_000_000] {
        let census = on_torus(side, &relay(4), (-30, -30)).census().unwrap();
        let [object] = census.objects() else { panic!("split on {side}") };
        assert_eq!((object.period(), census.is_cut_short()), (Some(60 + 120 * 4), false));
    }
}

#[test]
fn a_vast_torus_is_identified_within_little_memory() {
    let on = |text: &str| {
        let pattern = on_torus(1_000_000_000, &pattern(text), (-2, -2)).to_pattern().unwrap();
        pattern.identify_with(1000, 4 << 20, |_| ControlFlow::Continue(())).unwrap()
    };
    assert_eq!((on(GLIDER).kind(), on(GLIDER).name()), (Spaceship, Some("glider")));
    assert_eq!((on("pulsar").kind(), on("pulsar").period()), (Oscillator, Some(3)));
    assert_eq!((on("diehard").kind(), on("diehard").lifespan()), (Dies, Some(130)));
    assert_eq!(on("gosper-gun").kind(), Unknown);
}

#[test]
fn a_board_has_the_census_of_the_start_of_its_cycle() {
    for grid in ["T7,6", "T12,12", "T40,30", "P30,20", "K14*,12", "T20+3,15", "C13,11", "S16"] {
        for rule in ["B3/S23", "B36/S125", "B3/S2-i34q", "B2/S34H", "B0123478/S01234678"] {
            for seed in 0..6 {
                let (grid, rule) = (grid.parse().unwrap(), rule.parse().unwrap());
                let mut soup = Automaton::random(grid, rule, 0.4, seed).unwrap();
                let found = soup.identify(2000).unwrap();
                let cycle = soup.find_cycle_with(2000, |_| ControlFlow::Continue(())).unwrap();
                assert_eq!(found.lifespan(), cycle.map(|cycle| cycle.start()));
                if let Some(lifespan) = found.lifespan() {
                    soup.advance(lifespan).unwrap();
                    assert_eq!(
                        found.census(),
                        Some(&soup.census().unwrap()),
                        "{grid} {rule} {seed}"
                    );
                }
            }
        }
    }
}
