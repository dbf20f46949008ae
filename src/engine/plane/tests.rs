//! Tests of the plane as it changes between HashLife and tiles. The expected cells come from a fresh
//! copy, whose first advance always uses HashLife. Other tests compare HashLife with the reference.

use alloc::vec;
use alloc::vec::Vec;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use super::Plane;
use crate::base::error::Error;
use crate::base::geometry::{Point, Window};

fn soup(side: i64, (left, top): Point, seed: u64) -> Plane {
    let (mut plane, mut random) = (Plane::new(), Pcg32::new(seed, 0));
    for i in 0..side * side {
        plane.set(left + i % side, top + i / side, random.next_u32() % 2 == 1).unwrap();
    }
    plane
}

fn by_hashlife(plane: &Plane, generations: u64) -> Plane {
    let later = plane.advanced(generations).unwrap();
    assert!(later.tiled.is_none());
    later
}

fn sorted(plane: &Plane) -> Vec<Point> {
    let mut cells: Vec<_> = plane.live_cells().collect();
    cells.sort_unstable();
    cells
}

fn assert_same_answers(plane: &Plane, wanted: &Plane, (x, y): Point) {
    assert_eq!(sorted(plane), sorted(wanted));
    assert_eq!(
        (plane.population(), plane.generation()),
        (wanted.population(), wanted.generation())
    );
    assert_eq!(plane.bounding_box(), wanted.bounding_box());
    assert!(plane.runs().unwrap().eq(wanted.runs().unwrap()));
    assert!((0..70).all(|i| plane.get(x + i, y + 9) == wanted.get(x + i, y + 9)));
    assert_eq!(plane, wanted);
    assert_eq!(wanted, plane);
    assert!(plane.clone() == *wanted && plane.try_clone().unwrap() == *wanted);
    for zoom in [0, 1, 5, 6, 9] {
        let draw = |plane: &Plane| {
            let mut pixels = vec![1; 70 * 50];
            plane
                .read_window(Window { x: x - 5, y: y + 3, cols: 70, rows: 50, zoom }, &mut pixels)
                .unwrap();
            pixels
        };
        assert!(draw(plane) == draw(wanted), "zoom {zoom}");
    }
}

#[test]
fn every_call_gives_what_it_does_without_tiles() {
    let mut on_tiles = 0;
    for (seed, corner) in (0..).zip([(-30, -30), (0, 0), (1 << 40, -(1 << 50)), (-4100, 63)]) {
        let (mut plane, mut random) = (soup(60, corner, seed), Pcg32::new(seed, 1));
        let mut wanted = by_hashlife(&plane, 0);
        let mut saved = (plane.snapshot(), wanted.clone());
        for _ in 0..120 {
            match random.next_u32() % 24 {
                0 => {
                    let (x, y) = (corner.0 + i64::from(random.next_u32() % 70), corner.1 + 9);
                    assert_eq!(plane.toggle(x, y), wanted.toggle(x, y));
                }
                1 | 2 => saved = (plane.snapshot(), wanted.clone()),
                3 => {
                    plane.restore(&saved.0).unwrap();
                    wanted = saved.1.clone();
                }
                4 => {
                    let rules = ["Life", "HighLife", "B017/S1", "antilife"];
                    let rule = rules[random.next_u32() as usize % 4].parse().unwrap();
                    assert_eq!(plane.set_rule(rule), wanted.set_rule(rule));
                }
                6 => {
                    let generation = random.next_u32().into();
                    plane.set_generation(generation);
                    wanted.set_generation(generation);
                }
                choice => {
                    let generations = if choice == 5 { 100 } else { u64::from(choice % 5) };
                    plane.advance(generations).unwrap();
                    wanted = by_hashlife(&wanted, generations);
                }
            }
            on_tiles += usize::from(plane.lag().is_some());
            assert_same_answers(&plane, &wanted, corner);
        }
        wanted.toggle(corner.0, corner.1).unwrap();
        assert_ne!(plane, wanted);
        plane.clear();
        assert_eq!(plane.population(), 0);
    }
    assert!(on_tiles > 100, "{on_tiles}");
}

#[test]
fn chaos_goes_to_tiles_and_long_advances_do_not() {
    for generations in [1, 10, 300] {
        let mut plane = soup(200, (0, 0), 1);
        (0..600 / generations).for_each(|_| plane.advance(generations).unwrap());
        assert!(plane.lag().unwrap().generations > 200, "{generations}");
        plane.advance(1 << 20).unwrap();
        assert!(plane.tiled.is_none());
    }
}

/// 1,024 copies of a glider are one node to HashLife.
#[test]
fn a_repetitive_pattern_stays_with_hashlife() {
    let mut plane = Plane::new();
    for i in 0..1024 {
        for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
            plane.set(x + i % 32 * 128, y + i / 32 * 128, true).unwrap();
        }
    }
    let mut on_tiles = 0;
    for _ in 0..3000 {
        plane.advance(64).unwrap();
        on_tiles += usize::from(plane.tiled.is_some());
    }
    assert!(on_tiles < 100, "{on_tiles}");
    assert_eq!(plane.population(), 5 * 1024);
}

#[test]
fn tiles_count_against_the_memory_limit() {
    for limit in [150_000, 300_000, 600_000] {
        let mut plane = soup(100, (0, 0), 2);
        let (wanted, mut on_tiles) = (by_hashlife(&plane, 2000), 0);
        plane.set_memory_limit(limit);
        for _ in 0..2000 {
            plane.advance(1).unwrap();
            on_tiles += usize::from(plane.tiled.is_some());
            assert!(plane.memory() <= limit);
        }
        assert!(plane == wanted && on_tiles > 0, "{limit}");
    }
}

#[test]
fn a_snapshot_needs_no_memory() {
    for (rule, start) in [("Life", 0), ("B03/S23", 0), ("B03/S23", 1)] {
        let mut plane = soup(100, (0, 0), 3).with_rule(rule.parse().unwrap()).unwrap();
        plane.set_generation(start);
        (0..50).for_each(|_| plane.advance(1).unwrap());
        for x in 0..9 {
            plane.toggle(x, 50).unwrap();
            plane.advance(x as u64 % 3).unwrap();
        }
        plane.set_generation(50);
        let wanted = plane.clone();
        plane.collect(&[], 0);
        plane.store.set_limit(plane.memory());
        let snapshot = plane.snapshot();
        assert!(plane.lag().is_some_and(|lag| !lag.edits.is_empty()));
        assert!(matches!(plane.toggle(0, 0), Err(Error::MemoryLimit { .. })));
        assert_eq!(plane, wanted);

        plane.set_memory_limit(Plane::DEFAULT_MEMORY_LIMIT);
        plane.advance(if rule == "Life" { 10_000 } else { 3 }).unwrap();
        plane.restore(&snapshot).unwrap();
        assert_eq!((&plane, plane.generation()), (&wanted, 50));
    }
}
