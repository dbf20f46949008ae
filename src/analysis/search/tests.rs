//! The fast path against the general one, and against a census of a far generation.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use super::counter::ObjectCounter;
use super::fast_path::{FastPath, FastPathResult};
use super::general_path::{self, SoupFate};
use super::{Search, Symmetry};
use crate::analysis::census::{Census, Object};
use crate::automaton::Automaton;
use crate::base::geometry::{Orientation, Point};
use crate::engine::tiles::Tile;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

type Counts = BTreeMap<String, u64>;

fn counts_in(census: &Census) -> Counts {
    let code = |object: &Object| object.apgcode().unwrap_or("none").into();
    census.tally().into_iter().map(|(object, count)| (code(object), count)).collect()
}

/// The objects and the bound on the lifespan, if the fast path finishes.
fn settle(fast_path: &mut FastPath, cells: &Tile, rule: Rule) -> Option<(Counts, u64)> {
    let mut counter = ObjectCounter::new(rule);
    let FastPathResult::Settled(bound) = fast_path.run(cells, &mut counter).unwrap() else {
        return None;
    };
    counter.count_pending(0);
    Some((counter.into_totals().into_iter().map(|it| (it.apgcode, it.count)).collect(), bound))
}

/// Compares the paths on each soup that the fast one finishes, which must be at least `percent`.
fn compare_paths(rule: &str, symmetry: Symmetry, soups: u64, percent: u64) {
    let search = Search { rule: rule.parse().unwrap(), symmetry, ..Search::new("paths") };
    let mut fast_path = FastPath::new(&search.rule, symmetry).unwrap();
    let mut finished = 0;
    for number in 0..soups {
        let soup = search.soup(number);
        let Some((counts, bound)) = settle(&mut fast_path, &soup.centred(), search.rule) else {
            continue;
        };
        let SoupFate::Settled(lifespan, census) =
            general_path::run(soup, search.rule, u64::MAX).unwrap()
        else {
            panic!("{rule} {symmetry} {number} does not settle");
        };
        assert_eq!(counts, counts_in(&census), "{rule} {symmetry} {number}");
        assert!(lifespan <= bound, "{rule} {symmetry} {number}");
        finished += 1;
    }
    assert!(100 * finished >= percent * soups, "{rule} {symmetry}: {finished} of {soups}");
}

#[test]
fn the_paths_agree_on_life() {
    compare_paths("Life", Symmetry::C1, 1000, 99);
}

#[test]
fn the_paths_agree_on_every_symmetry() {
    Symmetry::ALL.iter().for_each(|&symmetry| compare_paths("Life", symmetry, 25, 75));
}

#[test]
fn the_paths_agree_on_other_rules() {
    for rule in ["HighLife", "B38/S23", "B3/S238", "2x2", "Move", "B3/S13", "B/S", "B5678/S45678"] {
        compare_paths(rule, Symmetry::C1, 100, 20);
        compare_paths(rule, Symmetry::D2Plus1, 25, 10);
    }
    // Isotropic, hexagonal, with a blinking background, and with no symmetry.
    let lopsided = Rule::from_fn(&|it| Rule::LIFE.outcome(it) != (it == 0b110_111_001));
    for rule in ["tlife", "B3/S23H", "B01245/S0125", &alloc::format!("{lopsided}")] {
        compare_paths(rule, Symmetry::C1, 20, 20);
    }
}

/// Ships close together overtake, graze and cross one another far more often than in soups.
#[test]
fn no_ship_is_taken_off_that_would_meet_something() {
    let parts = ["bo$2bo$3o!", "bo2bo$o$o3bo$4o!", "3bo$bo3bo$o$o4bo$5o!", "2o$2o!", "b2o$2o$bo!"];
    let parts = parts.map(|rle| rle.parse::<Pattern>().unwrap());
    let mut random = Pcg64::seed_from_u64(1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let mut fast_path = FastPath::new(&Rule::LIFE, Symmetry::C1).unwrap();
    let mut finished = 0;
    for _ in 0..600 {
        let (mut cells, mut tile) = (Vec::<Point>::new(), Tile::EMPTY);
        // Orientations are often shared, so that ships fly side by side.
        let orientations = [below(8), below(8)].map(|i| Orientation::ALL[i]);
        for _ in 0..2 + below(2) {
            let (left, top) = (16 + below(32) as i64, 16 + below(32) as i64);
            let (part, orientation) = (&parts[below(7).saturating_sub(2)], orientations[below(2)]);
            let turned = part.live_cells().map(|cell| orientation.apply(cell));
            cells.extend(turned.map(|(x, y)| (left + x, top + y)));
        }
        cells.iter().for_each(|&(x, y)| *tile.row_mut(y as usize) |= 1 << x);
        let Some((counts, bound)) = settle(&mut fast_path, &tile, Rule::LIFE) else { continue };
        let mut plain =
            Automaton::from_pattern(&Pattern::from_cells(cells.clone()).unwrap()).unwrap();
        plain.advance(bound + 4096).unwrap();
        assert_eq!(counts, counts_in(&plain.census().unwrap()), "{cells:?}");
        finished += 1;
    }
    assert!(finished > 500, "{finished}");
}

#[test]
fn a_soup_of_life_takes_few_tile_steps() {
    let (search, mut counter) = (Search::new("shared"), ObjectCounter::new(Rule::LIFE));
    let mut fast_path = FastPath::new(&Rule::LIFE, Symmetry::C1).unwrap();
    let mut work = 0;
    for number in 0..1000 {
        fast_path.run(&search.soup(number).centred(), &mut counter).unwrap();
        work += fast_path.work();
    }
    assert!(work / 1000 < 2400, "{work}");
}
