use alloc::vec;
use alloc::vec::Vec;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use super::{Sides, Tiles, TubeSides};
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect};
use crate::kernel::simd::Backend;
use crate::model::grid::Edges;
use crate::model::reference;
use crate::model::rule::Rule;

const GLIDER: [Point; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn tiles_of(cells: impl IntoIterator<Item = Point>) -> Tiles {
    let mut tiles = Tiles::new(&Rule::LIFE, Backend::best());
    cells.into_iter().for_each(|cell| tiles.set(cell, true).unwrap());
    tiles
}

fn sorted(tiles: &Tiles<impl Sides>) -> Vec<Point> {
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
#[test]
fn sides_agree_with_the_reference_on_every_back_end() {
    const ROWS: usize = 60;
    let mut random = Pcg32::new(8, 0);
    for (cols, edges) in [1, 2, 7, 63, 64, 65, 128, 129, 131, 150]
        .into_iter()
        .flat_map(|cols| [(cols, Edges::Torus), (cols, Edges::Dead)])
    {
        let table = Rule::from_outcomes(&core::array::from_fn(|i| {
            i > 0 && random.next_u32().is_multiple_of(3)
        }));
        for rule in [Rule::LIFE, "B2/S".parse().unwrap(), table] {
            let sides = TubeSides { cols: cols as i64, wraps: edges == Edges::Torus };
            let (mut cells, mut next) = (vec![0; cols * ROWS], vec![0; cols * ROWS]);
            let live = |cells: &[u8]| -> Vec<Point> {
                let live = (0..cells.len()).filter(|&i| cells[i] != 0);
                live.map(|i| ((i % cols) as i64, (i / cols) as i64 - 30)).collect()
            };
            for y in 26..34 {
                (cols.saturating_sub(12)..cols)
                    .for_each(|x| cells[y * cols + x] = random.next_u32() as u8 % 2);
            }
            let start = live(&cells);
            for _ in 0..25 {
                reference::step(&cells, &mut next, cols, ROWS, rule, edges).unwrap();
                core::mem::swap(&mut cells, &mut next);
            }
            for backend in Backend::available() {
                let mut tiles = Tiles::between(sides, &rule, backend);
                start.iter().for_each(|&cell| tiles.set(cell, true).unwrap());
                tiles.advance(25).unwrap();
                assert!(sorted(&tiles) == live(&cells), "{cols} {edges} {rule} {backend}");
            }
        }
    }
}

/// Each cell copies one neighbour, so a lone cell moves at the speed of light, into tiles that rest.
#[test]
fn light_is_followed_in_every_direction_and_through_a_sliver() {
    for (bit, cols) in (0..9).flat_map(|bit| [129, 130, 131, 132].map(|cols| (bit, cols))) {
        let (rule, dx, dy) =
            (Rule::from_fn(&|cells| cells >> bit & 1 == 1), bit % 3 - 1, bit / 3 - 1);
        for x in 60..64 {
            let mut tiles = Tiles::between(TubeSides { cols, wraps: true }, &rule, Backend::best());
            tiles.set((x, 0), true).unwrap();
            tiles.advance(300).unwrap();
            assert_eq!(sorted(&tiles), [((x + 300 * dx).rem_euclid(cols), 300 * dy)]);
        }
    }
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
