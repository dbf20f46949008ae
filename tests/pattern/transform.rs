//! Turning, moving, cropping and combining, against the same done to a set of cells.

use std::collections::BTreeSet;

use life::{Board, Edges, Error, Grid, Orientation, Pattern, Rect};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{picture, read};

type Cells = BTreeSet<(i64, i64)>;

fn set(pattern: &Pattern) -> Cells {
    let cells: Cells = pattern.live_cells().collect();
    assert_eq!(pattern.population(), cells.len() as u128);
    assert_eq!(pattern.bounding_box(), Rect::around(cells.iter().copied()));
    cells
}

/// Turned, with the top left of the turned `frame` at (`x`, `y`).
fn turned(cells: &Cells, orientation: Orientation, frame: Rect, (x, y): (i64, i64)) -> Cells {
    let corners = [(frame.x, frame.y), frame.bottom_right().unwrap()];
    let frame = Rect::around(corners.map(|corner| orientation.apply(corner))).unwrap();
    let cells = cells.iter().map(|&cell| orientation.apply(cell));
    cells.map(|cell| (cell.0 - frame.x + x, cell.1 - frame.y + y)).collect()
}

/// Dense cells are held as bits, sparse ones as runs, and those from a plane as a tree.
fn patterns() -> impl Strategy<Value = Pattern> {
    let density = select(&[0.0, 0.01, 0.5][..]);
    (1..150usize, 1..40usize, density, any::<u64>(), 0..4).prop_map(
        |(cols, rows, density, seed, kind)| {
            let mut board = Board::new(cols, rows).unwrap();
            board.randomize(density, seed).unwrap();
            let mut pattern = Pattern::from_board(&board).unwrap();
            pattern.set_grid(Grid::Plane).unwrap();
            if kind & 1 == 1 {
                pattern = Pattern::from_plane(&pattern.to_plane().unwrap()).unwrap();
            }
            if kind & 2 == 2 {
                pattern.set_grid(board.grid()).unwrap();
            }
            pattern
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_edit_does_to_the_cells_what_it_says(
        pattern in patterns(),
        other in patterns(),
        orientation in select(&Orientation::ALL[..]),
        (x, y) in (-40..40i64, -20..20i64),
        (cols, rows) in (1..100u64, 1..40u64),
    ) {
        let (cells, grid) = (set(&pattern), pattern.grid());
        let wrap = |(x, y)| grid.resolve(x, y).unwrap();
        let edited = |edit: &dyn Fn(&mut Pattern) -> Result<(), Error>| {
            let mut copy = pattern.clone();
            edit(&mut copy).inspect_err(|_| assert_eq!(copy, pattern)).ok().map(|()| set(&copy))
        };

        if let Some(frame) = grid.rect().or(pattern.bounding_box()) {
            let expected = turned(&cells, orientation, frame, (frame.x, frame.y));
            prop_assert_eq!(edited(&|it| it.turn(orientation)), Some(expected));
        }
        let moved = cells.iter().map(|cell| wrap((cell.0 + x, cell.1 + y))).collect();
        prop_assert_eq!(edited(&|it| it.translate(x, y)), Some(moved));

        let rect = Rect { x, y, cols, rows };
        let (left, top) = if grid == Grid::Plane { (0, 0) } else { (x.max(0), y.max(0)) };
        let inside = cells.iter().filter(|cell| rect.contains(cell.0, cell.1));
        let inside = inside.map(|cell| (cell.0 - left, cell.1 - top)).collect();
        prop_assert_eq!(edited(&|it| it.crop(rect)), rect.intersection(grid.extent()).map(|_| inside));

        let added = other.bounding_box().map(|frame| turned(&set(&other), orientation, frame, (x, y)));
        let added = added.unwrap_or_default();
        let size = Rect::around(added.iter().copied()).zip(grid.rect());
        let fits = size.is_none_or(|(added, grid)| added.cols <= grid.cols && added.rows <= grid.rows);
        let both = fits.then(|| added.into_iter().map(wrap).chain(cells).collect());
        prop_assert_eq!(edited(&|it| it.paste(&other, x, y, orientation)), both);
    }
}

#[test]
fn a_picture_keeps_its_margins() {
    let mut pattern = read("O...\nOO..\n....");
    pattern.turn(Orientation::Rotate90).unwrap();
    assert_eq!(picture(&pattern), "011/010/000/000");
    pattern.translate(50, 50).unwrap();
    pattern.crop(Rect { x: 50, y: 0, cols: 9, rows: 51 }).unwrap();
    assert_eq!(pattern.set_grid(Grid::Bounded { cols: 2, rows: 3, edges: Edges::Dead }), Ok(false));
    assert_eq!(picture(&pattern), "11/10/00");
    assert_eq!(pattern.translate(1, 0), Err(Error::OutOfBounds { x: 2, y: 1 }));
}

/// Every place near a grid, in two orientations: a pattern takes or refuses what a board does.
#[test]
fn a_move_and_every_paste_agree_on_every_grid() {
    let shape = read("OOO\nO..");
    let mut overlaps = 0;
    for text in ["P6,5", "T6,5", "T6+2,5", "K6*,5", "K6,5*", "C6,5", "S6"] {
        let grid: Grid = text.parse().unwrap();
        let empty = Board::on(grid).unwrap();
        for (x, y) in (-8..9).flat_map(|x| (-8..9).map(move |y| (x, y))) {
            for orientation in [Orientation::Identity, Orientation::Rotate90] {
                let mut board = empty.clone();
                let expected = board.paste(&shape, x, y, orientation);
                let expected = expected.map(|()| set(&Pattern::from_board(&board).unwrap()));
                overlaps += usize::from(matches!(expected, Err(Error::Argument(_))));

                let mut pasted = Pattern::from_board(&empty).unwrap();
                let result = pasted.paste(&shape, x, y, orientation).map(|()| set(&pasted));
                assert_eq!(result, expected, "a paste at ({x}, {y}) on {text}");

                let mut moved = Pattern::from_board(&empty).unwrap();
                moved.paste(&shape, 1, 1, orientation).unwrap();
                let result = moved.translate(x - 1, y - 1).map(|()| set(&moved));
                assert_eq!(result, expected, "a move to ({x}, {y}) on {text}");
            }
        }
    }
    assert!(overlaps > 0);
}

#[test]
fn a_vast_pattern_is_never_listed() {
    let mut cross = read("#CXRLE Pos=0,0\n1000000000001o!");
    cross.paste(&cross.clone(), 5, -7, Orientation::Rotate90).unwrap();
    cross.turn(Orientation::Transpose).unwrap();
    assert_eq!(cross.population(), 2_000_000_000_001);
    cross.crop(Rect { x: 3, y: -3, cols: 1 << 30, rows: 1 << 20 }).unwrap();
    assert_eq!(cross.population(), (1 << 30) + (1 << 20) - 1);
    assert_eq!(cross.translate(i64::MAX, 0), Err(Error::CoordinateOverflow));
}
