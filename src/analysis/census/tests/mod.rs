//! The census, checked against known objects and against the reference step.

mod boards;
mod formations;
mod growth;
mod known;
mod limits;
mod soups;
mod splitting;
mod surfaces;

use std::{collections::BTreeSet, format, ops::ControlFlow, string::String, vec, vec::Vec};

use super::{Census, Object, ObjectKind};
use crate::base::geometry::{Orientation, Point, Rect};
use crate::engine::board::Board;
use crate::engine::plane::Plane;
use crate::model::grid::Edges;
use crate::model::reference;
use crate::model::rule::Rule;

const BLOCK: &str = "OO/OO";
const GLIDER: &str = ".O./..O/OOO";
const R_PENTOMINO: &str = ".OO/OO./.O.";
const PENTADECATHLON: &str = "..O....O../OO.OOOO.OO/..O....O..";
const LWSS: &str = ".O..O/O..../O...O/OOOO.";
const QUEEN_BEE_SHUTTLE: &str = ".........O/.......O.O/......O.O/OO...O..O...........OO/\
                                 OO....O.O...........OO/.......O.O/.........O";
const GOSPER_GUN: &str = "........................O/......................O.O/\
    ............OO......OO............OO/...........O...O....OO............OO/\
    OO........O.....O...OO/OO........O...O.OO....O.O/..........O.....O.......O/\
    ...........O...O/............OO";

/// Reads rows of `.` and `O` that are separated by `/`.
fn picture(rows: &str) -> Vec<Point> {
    let row = |(y, row): (i64, &str)| {
        (0..).zip(row.chars()).filter(|&(_, c)| c == 'O').map(|(x, _)| (x, y)).collect::<Vec<_>>()
    };
    (0..).zip(rows.split('/')).flat_map(row).collect()
}

fn moved(cells: &[Point], (dx, dy): Point) -> Vec<Point> {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn scene(parts: &[(&str, Point)]) -> Vec<Point> {
    parts.iter().flat_map(|&(rows, at)| moved(&picture(rows), at)).collect()
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn plane_of(cells: &[Point], rule: Rule) -> Plane {
    let mut plane = Plane::new().with_rule(rule).unwrap();
    cells.iter().for_each(|&(x, y)| plane.set(x, y, true).unwrap());
    plane
}

fn after(generations: u64, cells: Vec<Point>) -> Vec<Point> {
    let mut plane = plane_of(&cells, Rule::LIFE);
    plane.advance(generations).unwrap();
    plane.live_cells().collect()
}

/// Wraps the cells onto the board.
fn board_of(cells: &[Point], (cols, rows): Point, edges: Edges, rule: Rule) -> Board {
    let mut board =
        Board::new(cols as usize, rows as usize).unwrap().with_edges(edges).with_rule(rule);
    for (x, y) in cells {
        board.set(x.rem_euclid(cols) as usize, y.rem_euclid(rows) as usize, true).unwrap();
    }
    board
}

fn cells_of(board: &Board) -> Vec<Point> {
    board.live_cells().map(|(x, y)| (x as i64, y as i64)).collect()
}

fn on_plane(cells: &[Point], rule: Rule) -> Census {
    let census =
        super::of_plane(&plane_of(cells, rule), usize::MAX, &mut || ControlFlow::Continue(()))
            .unwrap();
    assert_accounts_for(&census, cells);
    census
}

fn on_board(board: &Board) -> Census {
    let census = super::of_board(board, usize::MAX, &mut || ControlFlow::Continue(())).unwrap();
    assert_accounts_for(&census, &cells_of(board));
    census
}

fn assert_accounts_for(census: &Census, cells: &[Point]) {
    let listed: Vec<_> = census.objects().iter().flat_map(Object::cells).copied().collect();
    assert_eq!(listed.len(), cells.len());
    assert_eq!(BTreeSet::from_iter(&listed), BTreeSet::from_iter(cells));
}

/// The tally in words, such as "2 block, 1 unsettled".
fn summary(census: &Census) -> String {
    let entry = |(object, count): (&Object, u64)| match (
        object.name().or(object.apgcode()),
        object.period(),
    ) {
        (Some(label), _) => format!("{count} {label}"),
        (None, Some(period)) => format!("{count} p{period} {}", object.kind()),
        (None, None) => format!("{count} {}", object.kind()),
    };
    census.tally().into_iter().map(entry).collect::<Vec<_>>().join(", ")
}

/// One reference step on a board. The result is sorted row by row.
fn step_within(cells: &[Point], (cols, rows): Point, edges: Edges, rule: Rule) -> Vec<Point> {
    let mut now = vec![0; (cols * rows) as usize];
    let mut next = now.clone();
    cells.iter().for_each(|(x, y)| now[(y * cols + x) as usize] = 255);
    reference::step(&now, &mut next, cols as usize, rows as usize, rule, edges).unwrap();
    (0..).zip(next).filter(|&(_, byte)| byte != 0).map(|(i, _)| (i % cols, i / cols)).collect()
}

/// One reference step on the plane.
fn step(cells: &[Point], rule: Rule) -> Vec<Point> {
    let Some(Rect { x: left, y: top, cols, rows }) = Rect::around(cells.iter().copied()) else {
        return Vec::new();
    };
    let size = (cols as i64 + 2, rows as i64 + 2);
    let next = step_within(&moved(cells, (1 - left, 1 - top)), size, Edges::Dead, rule);
    moved(&next, (left - 1, top - 1))
}

/// The first few generations of a pattern of Life.
fn phases(cells: Vec<Point>, count: u64) -> impl Iterator<Item = Vec<Point>> {
    std::iter::successors(Some(cells), |cells| Some(step(cells, Rule::LIFE))).take(count as usize)
}

/// Asserts the summary for a pattern of Life in each of its first phases and every orientation.
fn assert_always(cells: Vec<Point>, period: u64, expected: &str) {
    for (generation, phase) in phases(cells, period).enumerate() {
        for (shift, orientation) in (0..).zip(Orientation::ALL) {
            // The shift puts the tiles' borders in a new place each time.
            let turned: Vec<_> = phase.iter().map(|&cell| orientation.apply(cell)).collect();
            let census = on_plane(&moved(&turned, (shift, 3 * shift)), Rule::LIFE);
            assert_eq!(summary(&census), expected, "{orientation:?} at {generation}");
        }
    }
}
