//! Cells that come in bulk, against the same cells one by one.

use life::{Error, Rect};

use super::*;

/// Every kind of grid. Those of 700 × 600 start as tiles, and the smaller ones are boards.
pub fn grids() -> impl Iterator<Item = Grid> {
    let bounded = "T150,140 P150,140 T700,600 P700,600 T150+7,140 T150,140-30 K150*,140 \
                   K150*+1,140 K150,140*+1 C150,140 S150 K700,600* T0,140 P150,0";
    let grids = bounded.split_whitespace().map(|it| format!("B3/S23:{it}"));
    grids.map(|it| Rule::parse_with_grid(&it).unwrap().1.unwrap()).chain([Grid::Plane])
}

/// Random bytes for `rect`, with any value for a live cell and live ones between the rows, and the
/// live cells among them.
pub fn random_bytes(rect: Rect, stride: usize, density: f64, seed: u64) -> (Vec<u8>, Cells) {
    let (cols, rows) = (rect.cols as usize, rect.rows as usize);
    let mut bytes = vec![1; (rows - 1) * stride + cols];
    bytes.chunks_mut(stride).for_each(|row| row[..cols].fill(0));
    let soup = Pattern::random(rect.cols, rect.rows, density, seed).unwrap();
    for (x, y) in soup.live_cells() {
        bytes[y as usize * stride + x as usize] = 1 << ((x + y) % 8);
    }
    (bytes, soup.live_cells().map(|(x, y)| (rect.x + x, rect.y + y)).collect())
}

#[test]
fn a_window_is_written_undone_and_redone_on_every_grid() {
    for grid in grids() {
        let mut life = seeded(grid, R_PENTOMINO);
        let rects = [(3, 5, 131, 70), (64, 64, 64, 64), (63, 0, 1, 139), (0, 127, 150, 2)];
        for (seed, (x, y, cols, rows)) in (0..).zip(rects) {
            (0..20).for_each(|_| life.step().unwrap());
            let (rect, stride) = (Rect { x, y, cols, rows }, cols as usize + seed as usize);
            let (bytes, mut after) = random_bytes(rect, stride, 0.4, seed);
            let before = cells(&life);
            after.extend(before.iter().filter(|&&(x, y)| !rect.contains(x, y)));

            life.write_window(rect, &bytes, stride).unwrap();
            assert_eq!(cells(&life), after, "{grid:?} {rect:?}");
            assert!(life.undo().unwrap() && cells(&life) == before);
            assert!(life.redo().unwrap() && cells(&life) == after);

            let mut listed = Automaton::new(grid, Rule::LIFE).unwrap();
            listed.set_cells(after, true).unwrap();
            [&mut life, &mut listed].into_iter().for_each(|it| it.advance(9).unwrap());
            assert_eq!(cells(&life), cells(&listed), "{grid:?} {rect:?}");
        }
        let last = cells(&life);
        life.rewind_to(0).unwrap();
        life.rewind_to(4 * 29).unwrap();
        assert_eq!(cells(&life), last);
    }
}

#[test]
fn a_window_that_cannot_be_written_changes_nothing() {
    let mut life = seeded(torus(8, 8), GLIDER);
    let (before, rect) = (life.clone(), Rect { x: -1, y: 0, cols: 2, rows: 2 });
    let stride = |len, stride| Err(Error::Stride { len, cols: 2, rows: 2, stride });
    assert_eq!(life.write_window(rect, &[0; 4], 1), stride(4, 1));
    assert_eq!(life.write_window(rect, &[0; 4], 3), stride(4, 3));
    assert_eq!(life.write_window(rect, &[0; 4], usize::MAX), stride(4, usize::MAX));
    assert_eq!(life.write_window(rect, &[0, 1, 1, 1], 2), Err(Error::OutOfBounds { x: -1, y: 1 }));
    assert!(life == before && life.past_edits().count() == 1);

    life.write_window(rect, &[0, 1, 0, 1], 2).unwrap();
    life.write_window(Rect { rows: 0, ..rect }, &[], 0).unwrap();
    assert_eq!(life.population(), 7);

    for grid in [Grid::Plane, Rule::parse_with_grid("B3/S23:T0,600").unwrap().1.unwrap()] {
        let mut life = seeded(grid, GLIDER);
        for (x, bytes) in [(i64::MIN, [0, 1]), (i64::MAX, [1, 0])] {
            let rect = Rect { x, y: 0, cols: 2, rows: 1 };
            assert_eq!(life.write_window(rect, &[1, 1], 2), Err(Error::CoordinateOverflow));
            life.write_window(rect, &bytes, 2).unwrap();
        }
        assert!(life.get(-i64::MAX, 0) && life.get(i64::MAX, 0));

        life.set_memory_limit(40_000);
        let (before, rect) = (cells(&life), Rect { x: 0, y: 0, cols: 600, rows: 600 });
        let result = life.write_window(rect, &random_bytes(rect, 600, 0.1, 1).0, 600);
        assert_eq!((result, cells(&life)), (Err(Error::MemoryLimit { bytes: 40_000 }), before));
    }
}

#[test]
fn undoing_a_window_takes_a_bit_for_each_cell() {
    for (cols, rows) in [(1000, 1000), (1, 200_000), (200_000, 1)] {
        let mut life = Automaton::new(Grid::Plane, Rule::LIFE).unwrap();
        life.set_history_budget(cols * rows / 7);
        let rect = Rect { x: -7, y: -7, cols: cols as u64, rows: rows as u64 };
        life.write_window(rect, &vec![1; cols * rows], cols).unwrap();
        assert_eq!(life.population(), (cols * rows) as u128);
        assert!(life.undo().unwrap() && life.population() == 0);
    }
}

#[test]
fn a_dense_paste_lands_where_its_cells_would_one_by_one() {
    let rect = Rect { x: 0, y: 0, cols: 131, rows: 70 };
    let raster = Pattern::random(rect.cols, rect.rows, 0.9, 1).unwrap();
    let list = Pattern::from_cells(raster.live_cells()).unwrap();
    let mut tree = Pattern::from_plane(&raster.to_plane().unwrap()).unwrap();
    tree.translate(-70, 13).unwrap();
    for grid in grids() {
        let corners = [(1, 2), (100, 3), (5, 100), (-20, -30), (90, 230), (-149, 139), (650, 590)];
        for (i, orientation) in Orientation::ALL.into_iter().enumerate() {
            let turned: Vec<_> = raster.live_cells().map(|it| orientation.apply(it)).collect();
            let bounds = Rect::around(turned.iter().copied()).unwrap();
            for (j, (x, y)) in corners.into_iter().enumerate() {
                let mut life = Automaton::new(grid, Rule::LIFE).unwrap();
                let result = life.paste([&raster, &list, &tree][(i + j) % 3], x, y, orientation);
                let land = |it: &(i64, i64)| grid.resolve(it.0 - bounds.x + x, it.1 - bounds.y + y);
                let landed: Cells = turned.iter().filter_map(land).collect();
                match result {
                    Ok(()) => assert!(cells(&life) == landed, "{grid:?} {orientation} {x},{y}"),
                    Err(_) => assert!(landed.len() < turned.len() && life.population() == 0),
                }
            }
        }
    }
}

#[test]
fn a_pasted_window_keeps_its_margin_and_kills_nothing() {
    let mut life = seeded(torus(8, 8), "o!");
    life.paste_window(Rect { x: 6, y: 0, cols: 4, rows: 2 }, &[0, 0, 0, 0, 0, 1, 0, 1], 4).unwrap();
    assert_eq!(cells(&life), Cells::from([(0, 0), (7, 1), (1, 1)]));
}
