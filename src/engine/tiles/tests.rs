use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use alloc::{format, vec};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use super::Tiles;
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect};
use crate::base::repeat::digest_of_word;
use crate::kernel::simd::Backend;
use crate::model::grid::topology::{Axis, Topology};
use crate::model::grid::{Edges, Grid};
use crate::model::reference;
use crate::model::rule::Rule;

const GLIDER: [Point; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn tiles_of(cells: impl IntoIterator<Item = Point>) -> Tiles {
    let mut tiles = Tiles::new(&Rule::LIFE, Backend::best());
    cells.into_iter().for_each(|cell| tiles.set(cell, true).unwrap());
    tiles
}

fn sorted(tiles: &Tiles) -> Vec<Point> {
    let mut cells: Vec<_> = tiles.live_cells().collect();
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
    cells
}

/// Small soups and single cells land near the corner of four tiles, at every point of a round. The
/// reference runs a board that light cannot leave in the time.
#[test]
fn advances_and_edits_agree_with_the_reference() {
    const SIDE: usize = 130;
    const HALF: i64 = SIDE as i64 / 2;
    let rules = ["B3/S23", "B3/S23", "B3/S23", "B2/S", "B36/S125", "B1/S012", "B3/S012345678"];
    for seed in 0..70 {
        let (mut random, rule) = (Pcg32::new(seed, 0), rules[seed as usize % 7].parse().unwrap());
        let mut below = |limit: u32| i64::from(random.next_u32() % limit);
        let mut engines: Vec<_> = Backend::available().map(|it| Tiles::new(&rule, it)).collect();
        let (mut cells, mut next, mut elapsed) = (vec![0; SIDE * SIDE], vec![0; SIDE * SIDE], 0);
        while elapsed < 40 {
            let (left, top, size) =
                (below(28) - 16, below(28) - 16, [0, 1, 1, 2, 5][below(5) as usize]);
            for i in 0..size * size {
                let ((x, y), alive) = ((left + i % size, top + i / size), below(3) > 0);
                cells[(y + HALF) as usize * SIDE + (x + HALF) as usize] = u8::from(alive);
                engines.iter_mut().for_each(|tiles| tiles.set((x, y), alive).unwrap());
            }
            let generations = [0, 1, 1, 1, 2, 3, 7][below(7) as usize];
            for _ in 0..generations {
                reference::step(&cells, &mut next, SIDE, SIDE, rule, Edges::Dead).unwrap();
                core::mem::swap(&mut cells, &mut next);
            }
            elapsed += generations;
            let live = (0..SIDE * SIDE).filter(|&i| cells[i] != 0);
            let wanted: Vec<_> =
                live.map(|i| ((i % SIDE) as i64 - HALF, (i / SIDE) as i64 - HALF)).collect();
            for tiles in &mut engines {
                tiles.advance(generations).unwrap();
                assert_eq!(sorted(tiles), wanted, "seed {seed} at {elapsed}");
                assert_eq!(tiles.population(), wanted.len() as u64);
                assert_eq!(tiles.bounding_box(), Rect::around(wanted.iter().copied()));
            }
        }
    }
}

/// The last tile is whole, narrow or a sliver, and is its own neighbour or has one or two others.
const SIDES: [usize; 12] = [1, 2, 3, 9, 63, 64, 65, 66, 67, 128, 130, 150];

/// Every kind of grid that Golly can spell with these sides.
fn grids(cols: usize, rows: usize) -> Vec<Grid> {
    let spellings = [
        format!("T{cols},{rows}"),
        format!("P{cols},{rows}"),
        format!("T{cols},0"),
        format!("T0,{rows}"),
        format!("P{cols},0"),
        format!("P0,{rows}"),
        format!("T{cols}+5,{rows}"),
        format!("T{cols},{rows}-61"),
        format!("K{cols}*,{rows}"),
        format!("K{cols},{rows}*+1"),
        format!("C{cols},{rows}"),
        format!("S{cols}"),
    ];
    spellings.iter().map(|text| text.parse().unwrap()).collect()
}

/// One generation of a rule without B0, cell by cell.
fn plain_step(cells: &BTreeSet<Point>, topology: Topology, rule: Rule) -> BTreeSet<Point> {
    let around =
        |(x, y): Point| (0..9).map(move |i| topology.resolve((x + i % 3 - 1, y + i / 3 - 1)));
    let near: BTreeSet<_> = cells.iter().flat_map(|&cell| around(cell)).flatten().collect();
    let lives = |&cell: &Point| {
        let (mut block, mut next) = ([0; 9], [0; 9]);
        for (state, cell) in block.iter_mut().zip(around(cell)) {
            *state = cell.is_some_and(|cell| cells.contains(&cell)).into();
        }
        reference::step(&block, &mut next, 3, 3, rule, Edges::Dead).unwrap();
        next[4] != 0
    };
    near.into_iter().filter(lives).collect()
}

/// Small soups land on corners and seams, of the grid and of its tiles, at every point of a round.
#[test]
fn every_grid_agrees_with_the_reference() {
    let mut random = Pcg32::new(8, 0);
    for case in 0..2 * SIDES.len() {
        let mut below = |limit: u32| i64::from(random.next_u32() % limit);
        let sides = (SIDES[case / 2], SIDES[(5 * case + 2) % SIDES.len()]);
        for grid in grids(sides.0, sides.1) {
            let table = Rule::from_outcomes(&core::array::from_fn(|i| i > 0 && below(5) == 0));
            let rule = [Rule::LIFE, "B36/S125".parse().unwrap(), table][below(3) as usize];
            let (topology, mut cells) = (Topology::of(grid), BTreeSet::new());
            let mut engines: Vec<_> =
                Backend::available().map(|it| Tiles::on(topology, &rule, it)).collect();
            for _ in 0..4 {
                let (left, top) =
                    ([-3, -3, 61][below(3) as usize], [-3, -3, 29, 61][below(4) as usize]);
                for _ in 0..16 {
                    let Some(cell) = topology.resolve((left + below(6), top + below(6))) else {
                        continue;
                    };
                    cells.insert(cell);
                    engines.iter_mut().for_each(|tiles| tiles.set(cell, true).unwrap());
                }
                let generations = [1, 2, 3, 7][below(4) as usize];
                (0..generations).for_each(|_| cells = plain_step(&cells, topology, rule));
                let share =
                    |&(x, y): &Point| digest_of_word(1 << (x & 63), (x >> 6) as u64, y as u64);
                let digest = cells.iter().map(share).fold(0, u64::wrapping_add);
                for tiles in &mut engines {
                    tiles.advance(generations).unwrap();
                    assert_eq!(BTreeSet::from_iter(tiles.live_cells()), cells, "{rule} on {grid}");
                    assert_eq!((tiles.population(), tiles.digest()), (cells.len() as u64, digest));
                }
            }
        }
    }
}

/// The rule under which each cell copies one neighbour, and the step that a lone cell then takes.
fn light(bit: i64) -> (Rule, Point) {
    (Rule::from_fn(&|cells| cells >> bit & 1 == 1), (bit % 3 - 1, bit / 3 - 1))
}

/// A lone cell moves at the speed of light, into tiles that rest.
#[test]
fn light_is_followed_in_every_direction_and_through_a_sliver() {
    for (bit, side) in (0..9).flat_map(|bit| [129, 130, 131, 132].map(|side| (bit, side))) {
        let (rule, (dx, dy)) = light(bit);
        for grid in &grids(side, 261 - side)[..8] {
            let (topology, start) = (Topology::of(*grid), 60 + (bit + side as i64) % 4);
            let mut tiles = Tiles::on(topology, &rule, Backend::best());
            tiles.set((start, 62), true).unwrap();
            tiles.advance(150).unwrap();
            let end = (start + 150 * dx, 62 + 150 * dy);
            assert_eq!(sorted(&tiles), Vec::from_iter(topology.resolve(end)), "{grid}");
            if let Some((x, y)) = topology.resolve(end) {
                assert_eq!(topology.wrap((end.0.into(), end.1.into())), (x.into(), y.into()));
            }
        }
    }
}

/// Under B2 the front of a domino moves at the speed of light, however a seam turns it.
#[test]
fn light_crosses_twisted_seams_into_tiles_that_rest() {
    let rule = "B2/S".parse().unwrap();
    for (side, distance) in [(130, 3), (193, 4), (195, 5), (256, 6)] {
        for grid in &grids(side, side + 1)[6..] {
            let (topology, far) = (Topology::of(*grid), side as i64 - 1 - distance);
            let mut cells = BTreeSet::from([(63, distance), (64, distance), (far, 70), (far, 71)]);
            let mut tiles = Tiles::on(topology, &rule, Backend::best());
            cells.iter().for_each(|&cell| tiles.set(cell, true).unwrap());
            tiles.advance(13).unwrap();
            (0..13).for_each(|_| cells = plain_step(&cells, topology, rule));
            assert_eq!(BTreeSet::from_iter(tiles.live_cells()), cells, "{grid}");
        }
    }
}

#[test]
fn a_side_may_be_as_long_as_a_coordinate_allows() {
    let (x, y) = (Axis::Wrapped(i64::MAX), Axis::Wrapped(i64::MAX - 62));
    let topology = Topology { x, y, ..Topology::PLANE };
    for (bit, start, end) in [(0, (5, 5), (-15, -15)), (8, (-9, -9), (11, 11))] {
        let mut tiles = Tiles::on(topology, &light(bit).0, Backend::best());
        tiles.set(topology.resolve(start).unwrap(), true).unwrap();
        tiles.advance(20).unwrap();
        assert_eq!(sorted(&tiles), [topology.resolve(end).unwrap()]);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_same_cells() {
    let topology = Topology::of("T2700,2650".parse().unwrap());
    let [alone, shared] = [1, 3].map(|count| {
        let mut tiles = Tiles::on(topology, &Rule::LIFE, Backend::best());
        tiles.set_threads(crate::base::threads::Threads::start(count, count).unwrap());
        for (i, j) in (0..42 * 41).map(|n| (n % 42, n / 42)) {
            let cells = GLIDER.map(|(x, y)| (64 * i + 62 + x, 64 * j + (i + j) % 64 + y));
            cells.into_iter().for_each(|cell| tiles.set(cell, true).unwrap());
        }
        tiles.advance(6).unwrap();
        assert!(tiles.active().len() > 2 * super::rounds::MIN_TILES_PER_THREAD);
        sorted(&tiles)
    });
    assert!(alone == shared);
}

#[test]
fn what_is_reserved_needs_no_more_memory() {
    let mut tiles = tiles_of(GLIDER);
    tiles.reserve(100).unwrap();
    tiles.set_memory_limit(0);
    tiles.clear();
    (0..100).for_each(|i| tiles.set((64 * i, 0), true).unwrap());
    assert_eq!(tiles.reserve(200), Err(Error::MemoryLimit { bytes: 0 }));
}

/// Without the edit, the cell's tile would match its state of two generations before and rest.
#[test]
fn an_edit_at_any_point_of_a_round_is_followed() {
    for (wait, corner) in (0..9).flat_map(|wait| [(wait, 0), (wait, 30), (wait, 63)]) {
        let mut tiles = tiles_of(GLIDER.map(|(x, y)| (x + 500, y)));
        tiles.advance(wait).unwrap();
        tiles.set((corner, corner), true).unwrap();
        for _ in 0..12 {
            tiles.advance(1).unwrap();
            assert_eq!(tiles.population(), 5, "{wait} {corner}");
        }
    }
}

#[test]
fn ash_rests_and_takes_no_work() {
    let mut tiles = tiles_of([(63, 0), (64, 0), (65, 0)]);
    assert!(!tiles.is_resting());
    tiles.advance(4).unwrap();
    assert!(tiles.is_resting());
    let work = tiles.work();
    tiles.advance(1_000_000_001).unwrap();
    assert_eq!((sorted(&tiles), tiles.work()), (vec![(64, -1), (64, 0), (64, 1)], work));

    tiles.clear();
    assert_eq!((tiles.population(), tiles.generation(), tiles.get((64, 0))), (0, 0, false));
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut tiles = tiles_of(GLIDER);
    tiles.advance(400_000).unwrap();
    assert_eq!(sorted(&tiles), GLIDER.map(|(x, y)| (x + 100_000, y + 100_000)));
    assert!(tiles.memory() < 100 * Tiles::BYTES_EACH && tiles.work() < 2 * 400_000);
}

#[test]
fn it_goes_on_after_a_lack_of_memory() {
    let acorn = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];
    let (mut tiles, mut limit) = (tiles_of(acorn), 20 * Tiles::BYTES_EACH);
    tiles.set_memory_limit(limit);
    while let Err(error) = tiles.advance(5206 - tiles.generation()) {
        assert_eq!(error, Error::MemoryLimit { bytes: limit });
        assert!(tiles.memory() <= limit);
        assert_eq!(tiles.population(), tiles.live_cells().count() as u64);
        limit += Tiles::BYTES_EACH;
        tiles.set_memory_limit(limit);
    }
    assert!(limit > 40 * Tiles::BYTES_EACH);
    assert_eq!(tiles.population(), 633);
}
