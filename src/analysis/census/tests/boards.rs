//! Wrapped edges, dead edges and B0.

use super::*;
use crate::base::geometry::Rect;

fn on_torus(cells: &[Point], size: Point) -> Census {
    on_board(&board_of(cells, size, Edges::Torus, Rule::LIFE))
}

#[test]
fn objects_are_whole_across_the_edges() {
    // The pentadecathlon has just room, and in some phases a wider gap inside than around it.
    for (rows, period, size, expected) in [
        (GLIDER, 4, (8, 6), "1 glider"),
        (GLIDER, 4, (5, 5), "1 glider"),
        ("OOO", 2, (4, 4), "1 blinker"),
        (LWSS, 4, (9, 17), "1 lightweight spaceship"),
        (PENTADECATHLON, 15, (18, 11), "1 pentadecathlon"),
    ] {
        for phase in phases(picture(rows), period) {
            for shift in 0..size.0.max(size.1) {
                assert_eq!(summary(&on_torus(&moved(&phase, (shift, -shift)), size)), expected);
            }
        }
    }
}

#[test]
fn a_bounding_box_runs_over_the_edge() {
    let census = on_torus(&scene(&[(BLOCK, (-1, -1))]), (20, 10));
    assert_eq!(census.objects()[0].bounding_box(), Rect { x: 19, y: 9, cols: 2, rows: 2 });
    assert_eq!(census.objects()[0].cells(), [(0, 0), (19, 0), (0, 9), (19, 9)]);
}

#[test]
fn what_goes_round_the_torus_has_no_code() {
    let stripes = picture("OOOOOOOOO//OOOOOOOOO");
    assert_eq!(summary(&on_torus(&stripes, (9, 4))), "1 p1 still life");
    let diagonal: Vec<_> = (0..20).map(|i| (i, i)).chain(scene(&[(BLOCK, (12, 2))])).collect();
    assert_eq!(summary(&on_torus(&diagonal, (20, 20))), "1 block, 1 p1 still life");
    // A cell that is two of its own neighbours, then all eight.
    assert_eq!(summary(&on_torus(&[(0, 0)], (1, 2))), "1 p1 still life");
    assert_eq!(summary(&on_torus(&[(0, 0)], (1, 1))), "1 unsettled");
}

#[test]
fn what_leans_on_a_dead_edge_has_no_code() {
    let walled =
        |cells: &[Point]| summary(&on_board(&board_of(cells, (20, 20), Edges::Dead, Rule::LIFE)));
    assert_eq!(walled(&picture("OOOO/O..O")), "1 p1 still life");
    assert_eq!(walled(&scene(&[(BLOCK, (0, 0)), (BLOCK, (18, 0))])), "2 block");
    assert_eq!(walled(&picture("/OOO")), "1 blinker");
    assert_eq!(walled(&picture("OOO")), "1 unsettled");
    assert_eq!(walled(&scene(&[(GLIDER, (0, 0))])), "1 glider");
    assert_eq!(walled(&scene(&[(GLIDER, (16, 16))])), "1 unsettled");
}

#[test]
fn under_b0_the_board_is_one_object() {
    let census = |cells: &[Point], text| {
        summary(&on_board(&board_of(cells, (9, 9), Edges::Torus, rule(text))))
    };
    assert_eq!(census(&[], "B0/S"), "");
    assert_eq!(census(&[(1, 1), (5, 5)], "B0/S"), "1 p2 oscillator");
    assert_eq!(census(&picture(BLOCK), "B0/S012345678"), "1 unsettled");
}
