//! Objects that are proved to stay apart, and those that only seem to.

use rand_pcg::{Pcg32, rand_core::RngCore};

use super::super::{Depth, Pieces, Verdict, of_cells, separate};
use super::*;
use crate::analysis::budget::Budget;
use crate::analysis::runner::World;
use crate::analysis::sort::sort_by_rows;
use crate::model::grid::Grid;

/// A square of `side` × `side` ships that are `spacing` apart. Each row has the next orientation.
fn fleet(ship: &str, turns: &[Orientation], side: i64, spacing: i64) -> Vec<Point> {
    let place = |i: i64| {
        let turn = turns[(i / side) as usize % turns.len()];
        let turned = Vec::from_iter(picture(ship).into_iter().map(|cell| turn.apply(cell)));
        let Rect { x, y, .. } = Rect::around(turned.iter().copied()).unwrap();
        moved(&turned, (i % side * spacing - x, i / side * spacing - y))
    };
    (0..side * side).flat_map(place).collect()
}

/// The census, and how often it polled, which measures its work.
fn with_polls(cells: &[Point], grid: Grid) -> (Census, u64) {
    let mut polls = 0;
    let keep_going = &mut || {
        polls += 1;
        ControlFlow::Continue(())
    };
    let census = of_cells(cells.iter().copied(), grid, Rule::LIFE, 0, usize::MAX, keep_going);
    (census.unwrap(), polls)
}

#[test]
fn a_formation_is_whole_and_takes_near_linear_work() {
    let (same, opposed) =
        ([Orientation::Identity], [Orientation::Identity, Orientation::Rotate180]);
    for (ship, name, turns, spacing) in [
        (GLIDER, "glider", &same[..], 7),
        (LWSS, "lightweight spaceship", &opposed[..], 12),
        (PENTADECATHLON, "pentadecathlon", &same[..], 20),
    ] {
        for grid in ["plane", "T1680,1680"] {
            let grid = grid.parse().unwrap_or(Grid::Plane);
            let [few, many] = [20, 60].map(|side| {
                let (census, polls) = with_polls(&fleet(ship, turns, side, spacing), grid);
                assert_eq!(summary(&census), format!("{} {name}", side * side));
                assert!(!census.is_cut_short(), "{name} on {grid:?}");
                polls
            });
            assert!(many <= 12 * few, "{name} on {grid:?}: {few} and {many}");
        }
    }
}

/// The populations of gliders and blocks never change unless they meet.
#[test]
fn objects_on_a_torus_are_final_only_if_they_never_meet() {
    let (mut random, mut proved) = (Pcg32::new(27, 0), 0);
    for _ in 0..200 {
        let mut below = |end: u32| i64::from(random.next_u32() % end);
        let (cols, rows) = (24 * (1 + below(2)), 24 * (1 + below(2)));
        let mut cells = Vec::new();
        for _ in 0..2 + below(2) {
            let (part, turn) = ([GLIDER, GLIDER, BLOCK][below(3) as usize], below(8) as usize);
            let turned = picture(part).into_iter().map(|cell| Orientation::ALL[turn].apply(cell));
            cells.extend(moved(&Vec::from_iter(turned), (below(48), below(48))));
        }
        let mut board = board_of(&cells, (cols, rows), Edges::Torus, Rule::LIFE);
        let mut cells = cells_of(&board);
        sort_by_rows(&mut cells);

        let keep_going = &mut || ControlFlow::Continue(());
        let budget = &mut Budget::new(usize::MAX, keep_going);
        let world = World::new(board.grid(), Rule::LIFE, 0);
        let source = &|visit: &mut dyn FnMut(Point) -> _| cells.iter().copied().try_for_each(visit);
        let pieces = Pieces::new(source, &world.rule, budget).unwrap();
        let (.., verdict) = separate::run(world, source, &pieces, Depth::Quick, budget).unwrap();
        if verdict == Verdict::Final {
            proved += 1;
            board.advance(4 * 48);
            assert_eq!(cells_of(&board), cells, "{cols} × {rows}");
        }
    }
    assert!((40..180).contains(&proved), "{proved}");
}
