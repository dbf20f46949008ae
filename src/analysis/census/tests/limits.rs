//! Extreme coordinates and sizes, and cancelling.

use super::super::{MAX_CELLS, of_board, of_plane};
use super::*;
use crate::base::error::Error;
use crate::base::geometry::Run;

#[test]
fn objects_are_known_at_the_ends_of_the_coordinates() {
    let (low, high) = (-i64::MAX, i64::MAX);
    let cells = scene(&[
        (GLIDER, (high - 2, high - 2)),
        (LWSS, (low, low)),
        ("OOO", (low, high)),
        (R_PENTOMINO, (high - 2, low)),
    ]);
    assert_eq!(
        summary(&on_plane(&cells, Rule::LIFE)),
        "1 blinker, 1 glider, 1 lightweight spaceship, 1 unsettled"
    );
}

#[test]
fn too_many_cells_are_refused_before_any_work() {
    let mut plane = Plane::new();
    plane.insert_runs([Run { x: 0, y: 0, len: 1 << 40 }].into_iter()).unwrap();
    let result = of_plane(&plane, usize::MAX, &mut || ControlFlow::Break(()));
    assert_eq!(result, Err(Error::TooManyCells { limit: MAX_CELLS }));
}

#[test]
fn an_object_too_large_to_encode_still_has_its_period() {
    let everything: Vec<_> = (0..300 * 300).map(|i| (i % 300, i / 300)).collect();
    let board = board_of(&everything, (310, 310), Edges::Dead, rule("B/S012345678"));
    assert_eq!(summary(&on_board(&board)), "1 p1 still life");
}

#[test]
fn a_census_can_be_cancelled_at_any_poll() {
    for text in ["B3/S23", "B03/S23"] {
        let mut board = Board::new(256, 256).unwrap().with_rule(rule(text));
        board.randomize(0.5, 1).unwrap();
        for last in [1, 2, 20] {
            let mut polls = 0;
            let result = of_board(&board, usize::MAX, &mut || {
                polls += 1;
                if polls == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            assert_eq!((result, polls), (Err(Error::Cancelled), last));
        }
    }
}
