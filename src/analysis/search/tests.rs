//! The fast path against the general path, and against the plane, which shares no census code.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::ops::ControlFlow;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use super::counter::ObjectCounter;
use super::fast_path::{FastPath, FastPathResult};
use super::general_path::{self, MAX_MEMORY, SoupFate};
use super::{Search, Symmetry};
use crate::analysis::budget::Budget;
use crate::analysis::census::{self, Census, Object};
use crate::base::geometry::{Orientation, Point, set_bits};
use crate::engine::plane::Plane;
use crate::engine::tiles::Tile;
use crate::model::rule::Rule;
use crate::pattern::Pattern;

/// How many objects there are with each apgcode.
type Counts = BTreeMap<String, u64>;

fn counts_in(census: &Census) -> Counts {
    let code = |object: &Object| object.apgcode().unwrap_or("none").into();
    census.tally().into_iter().map(|(object, count)| (code(object), count)).collect()
}

fn with_budget<T>(work: impl FnOnce(&mut Budget<'_>) -> T) -> T {
    work(&mut Budget::new(MAX_MEMORY, &mut || ControlFlow::Continue(())))
}

fn plane_of(cells: impl Iterator<Item = Point>, rule: Rule) -> Plane {
    let mut pattern = Pattern::from_cells(cells).unwrap();
    pattern.set_rule(rule);
    pattern.to_plane().unwrap()
}

/// The sum of the populations of four generations, which is the same from any phase of an object that
/// the fast path counts.
fn cells_in_four_generations(mut plane: Plane) -> u64 {
    let mut step = |_| {
        plane.advance(1).unwrap();
        plane.population() as u64
    };
    (0..4).map(&mut step).sum()
}

/// The fast path, with its cache of shapes kept from soup to soup as in a search.
struct Subject {
    fast_path: FastPath,
    counter: ObjectCounter,
}

impl Subject {
    fn new(rule: Rule, symmetry: Symmetry) -> Self {
        Self {
            fast_path: FastPath::new(&rule, symmetry).unwrap(),
            counter: ObjectCounter::new(rule),
        }
    }

    /// The objects and the bound on the lifespan, if the fast path finishes.
    fn settle(&mut self, cells: &Tile) -> Option<(Counts, u64)> {
        self.counter.discard_pending();
        let result = with_budget(|budget| self.fast_path.run(cells, &mut self.counter, budget));
        let FastPathResult::Settled(bound) = result.unwrap() else { return None };
        self.counter.count_pending(0);
        let found = self.counter.totals.iter().filter(|total| total.count > 0);
        let counts = found.map(|total| (total.apgcode.clone(), total.count)).collect();
        self.counter.restore_counts(0);
        Some((counts, bound))
    }
}

/// Checks each of the first `soups` that the fast path finishes, and returns how many those are.
fn check_fast_path(rule: &str, symmetry: Symmetry, soups: u64) -> u64 {
    let search = Search { rule: rule.parse().unwrap(), symmetry, ..Search::new("paths") };
    let mut subject = Subject::new(search.rule, symmetry);
    let mut cells_by_code = BTreeMap::new();
    let mut finished = 0;
    for number in 0..soups {
        let (soup, label) = (search.soup(number), format!("{rule} {symmetry} {number}"));
        let Some((counts, bound)) = subject.settle(&soup.centred()) else { continue };
        let fate = with_budget(|budget| general_path::run(soup, search.rule, u64::MAX, budget));
        let SoupFate::Settled(lifespan, census) = fate.unwrap() else {
            panic!("{label} does not settle");
        };
        assert_eq!(counts, counts_in(&census), "{label}");
        assert!(lifespan <= bound, "{label}");

        // Both paths take a census, so they would agree on its mistakes. The objects' codes, decoded
        // and run alone, must also account for all the cells that the soup has.
        if finished < 16 {
            let mut plane = plane_of(soup.cells(), search.rule);
            plane.advance(bound).unwrap();
            let alone = |code: &String| {
                let object = Pattern::from_apgcode(code).unwrap();
                cells_in_four_generations(plane_of(object.live_cells(), search.rule))
            };
            let mut expected = 0;
            for (code, count) in counts {
                expected += count * *cells_by_code.entry(code).or_insert_with_key(alone);
            }
            assert_eq!(cells_in_four_generations(plane), expected, "{label}");
        }
        finished += 1;
    }

    finished
}

#[test]
fn the_paths_agree_on_life() {
    assert_eq!(check_fast_path("Life", Symmetry::C1, 1000), 998);
}

#[test]
fn the_paths_agree_on_every_symmetry() {
    let finished = Symmetry::ALL.iter().map(|&symmetry| check_fast_path("Life", symmetry, 25));
    assert_eq!(finished.sum::<u64>(), 397);
}

/// The counts are how many soups the fast path finishes today. Fewer would mean a slower search, and
/// a weaker test.
#[test]
fn the_paths_agree_on_other_rules() {
    for (rule, asymmetric, mirrored) in [
        ("HighLife", 100, 25),
        ("B38/S23", 100, 25),
        ("B3/S238", 65, 21),
        ("2x2", 95, 24),
        ("Move", 84, 23),
        ("B3/S13", 96, 24),
        ("B/S", 100, 25),
        ("B5678/S45678", 100, 25),
    ] {
        assert_eq!(check_fast_path(rule, Symmetry::C1, 100), asymmetric, "{rule}");
        assert_eq!(check_fast_path(rule, Symmetry::D2Plus1, 25), mirrored, "{rule}");
    }
    // Isotropic, hexagonal, with a blinking background, and with no symmetry.
    let lopsided = Rule::from_fn(&|it| Rule::LIFE.outcome(it) != (it == 0b110_111_001));
    for (rule, finished) in
        [("tlife", 17), ("B3/S23H", 20), ("B01245/S0125", 12), (&format!("{lopsided}"), 17)]
    {
        assert_eq!(check_fast_path(rule, Symmetry::C1, 20), finished, "{rule}");
    }
}

/// Ships close together overtake, graze and cross one another far more often than in soups.
#[test]
fn no_ship_is_taken_off_that_would_meet_something() {
    // A byte for each row: three ships, a block and the R-pentomino.
    let parts = [0x07_04_02, 0x0f_11_01_12, 0x1f_21_01_22_08, 0x03_03, 0x02_03_06].map(|rows| {
        let cells = set_bits(rows).map(|bit| (i64::from(bit % 8), i64::from(bit / 8)));
        Pattern::from_cells(cells).unwrap()
    });
    let mut random = Pcg64::seed_from_u64(1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let mut subject = Subject::new(Rule::LIFE, Symmetry::C1);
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
        let Some((counts, bound)) = subject.settle(&tile) else { continue };
        let mut plane = plane_of(cells.iter().copied(), Rule::LIFE);
        plane.advance(bound + 4096).unwrap();
        let census = census::of_plane(&plane, usize::MAX, &mut || ControlFlow::Continue(()));
        assert_eq!(counts, counts_in(&census.unwrap()), "{cells:?}");
        finished += 1;
    }
    assert!(finished > 500, "{finished}");
}

#[test]
fn a_soup_of_life_takes_few_tile_steps() {
    let (search, mut subject) = (Search::new("shared"), Subject::new(Rule::LIFE, Symmetry::C1));
    let mut work = 0;
    for number in 0..1000 {
        subject.settle(&search.soup(number).centred());
        work += subject.fast_path.work();
    }
    assert!(work / 1000 < 2400, "{work}");
}
