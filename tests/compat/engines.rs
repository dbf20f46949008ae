//! Checks each engine against the test vectors. A new engine adds one test here.

use life::{Automaton, Backend, Batch, BitLayout, Bitmap, Board, Edges, Pattern, Rule, reference};

use super::vectors::{Point, Vector, live_cells};

/// The reference runs the plane as a board with a margin of a cell for each generation.
const MAX_REFERENCE_MARGIN: usize = 100;

// How many vectors there are of each kind, so that no engine can pass by skipping some.
const ON_A_BOARD: usize = 79;
const OF_LIFE_ON_A_TORUS: usize = 31;
const ON_THE_PLANE: usize = 8;
const BEYOND_THE_REFERENCE: usize = 1;

/// Checks that `run` gives the right last cells for `count` vectors. For the others, whose rule or
/// grid the engine lacks, it gives `None`.
fn check_engine(engine: &str, count: usize, run: impl Fn(&Vector) -> Option<Vec<Point>>) {
    let mut checked = 0;
    for vector in Vector::all() {
        if let Some(cells) = run(vector) {
            vector.check(cells, engine);
            checked += 1;
        }
    }
    assert_eq!(checked, count, "the vectors that {engine} ran");
}

fn check_on_each_backend(count: usize, run: impl Fn(&Vector, Backend) -> Option<Vec<Point>>) {
    for backend in Backend::available() {
        check_engine(backend.name(), count, |vector| run(vector, backend));
    }
}

fn soup_if_life_on_a_torus(v: &Vector) -> Option<Vec<u8>> {
    (v.rule == Rule::LIFE && v.edges == Some(Edges::Torus)).then(|| v.soup().to_vec())
}

fn board_of(v: &Vector) -> Option<Board> {
    let edges = v.edges?;
    Some(Board::from_bytes(v.soup(), v.cols, v.rows).unwrap().with_rule(v.rule).with_edges(edges))
}

fn advanced(mut board: Board, v: &Vector) -> Vec<Point> {
    board.advance(v.generations);
    live_cells(&board.to_bytes().unwrap(), v.cols)
}

#[test]
fn reference() {
    check_engine("the reference", ON_A_BOARD + ON_THE_PLANE - BEYOND_THE_REFERENCE, |v| {
        let margin = if v.edges.is_some() { 0 } else { v.generations as usize };
        if margin > MAX_REFERENCE_MARGIN {
            return None;
        }
        let (cols, rows) = (v.cols + 2 * margin, v.rows + 2 * margin);
        let (mut cells, mut next) = (vec![0; cols * rows], vec![0; cols * rows]);
        for (y, row) in v.soup().chunks(v.cols).enumerate() {
            cells[(y + margin) * cols + margin..][..v.cols].copy_from_slice(row);
        }
        let edges = v.edges.unwrap_or(Edges::Dead);
        for _ in 0..v.generations {
            reference::step(&cells, &mut next, cols, rows, v.rule, edges).unwrap();
            std::mem::swap(&mut cells, &mut next);
        }
        let without_margin = |(x, y)| (x - margin as i64, y - margin as i64);
        Some(live_cells(&cells, cols).into_iter().map(without_margin).collect())
    });
}

#[test]
fn step() {
    check_on_each_backend(OF_LIFE_ON_A_TORUS, |v, backend| {
        let mut cells = soup_if_life_on_a_torus(v)?;
        for _ in 0..v.generations {
            backend.step(&mut cells, v.cols, v.rows).unwrap();
        }
        Some(live_cells(&cells, v.cols))
    });
}

#[test]
fn step_strided() {
    // It counts as alive, so reading it would show. A step writes only 0 and 255, so writing would too.
    const PADDING: u8 = 0xa5;
    check_on_each_backend(ON_A_BOARD, |v, backend| {
        let (edges, stride) = (v.edges?, v.cols + 3);
        let mut image = vec![PADDING; stride * v.rows];
        for (padded, row) in image.chunks_mut(stride).zip(v.soup().chunks(v.cols)) {
            padded[..v.cols].copy_from_slice(row);
        }
        for _ in 0..v.generations {
            backend.step_strided(&mut image, v.cols, v.rows, stride, v.rule, edges).unwrap();
        }
        let mut cells = Vec::new();
        for padded in image.chunks(stride) {
            let (row, padding) = padded.split_at(v.cols);
            assert_eq!(padding, [PADDING; 3], "the padding of {}", v.name);
            cells.extend_from_slice(row);
        }
        Some(live_cells(&cells, v.cols))
    });
}

#[test]
fn steps() {
    check_engine("steps", OF_LIFE_ON_A_TORUS, |v| {
        let mut cells = soup_if_life_on_a_torus(v)?;
        life::steps(&mut cells, v.cols, v.rows, v.generations).unwrap();
        Some(live_cells(&cells, v.cols))
    });
}

#[test]
fn bitmap() {
    for layout in [BitLayout::RowsHighFirst, BitLayout::RowsLowFirst, BitLayout::Pages] {
        check_engine(&format!("a bitmap of {layout:?}"), ON_A_BOARD, |v| {
            let mut scratch = vec![0; Bitmap::scratch_size(v.cols, layout)];
            let (edges, stride) = (v.edges?, scratch.len() / 2);
            let mut bits = vec![0; stride * v.rows];
            let bitmap = Bitmap::new(&mut bits, v.cols, v.rows, stride, layout, &mut scratch);
            let mut bitmap = bitmap.unwrap().with_edges(edges);
            for (x, y) in live_cells(v.soup(), v.cols) {
                bitmap.set(x as usize, y as usize, true).unwrap();
            }
            (0..v.generations).for_each(|_| bitmap.step_rule(v.rule));
            let cell = |i: usize| u8::from(bitmap.get(i % v.cols, i / v.cols));
            Some(live_cells(&(0..v.cols * v.rows).map(cell).collect::<Vec<_>>(), v.cols))
        });
    }
}

/// A batch steps many small boards together, one in each bit of a word. So that it does so here, a
/// small soup follows 499 empty boards.
#[test]
fn batch() {
    check_engine("a batch", ON_A_BOARD, |v| {
        let (edges, area) = (v.edges?, v.cols * v.rows);
        let count = if area <= 4096 { 500 } else { 1 };
        let mut arrays = [&vec![0; (count - 1) * area], v.soup()].concat();
        let batch_of = |arrays: &[u8]| {
            let batch = Batch::from_bytes(arrays, v.cols, v.rows, count).unwrap();
            batch.with_rule(v.rule).with_edges(edges)
        };
        let mut batch = batch_of(&arrays);
        batch.advance(v.generations);
        life::steps_batch(&mut arrays, v.cols, v.rows, count, v.generations, v.rule, edges)
            .unwrap();
        assert!(batch == batch_of(&arrays), "{}", v.name);
        Some(live_cells(&arrays[(count - 1) * area..], v.cols))
    });
}

#[test]
fn board() {
    check_on_each_backend(ON_A_BOARD, |v, backend| {
        let mut board = board_of(v)?;
        board.set_backend(backend);
        Some(advanced(board, v))
    });
}

#[cfg(feature = "rayon")]
#[test]
fn board_on_threads() {
    check_engine("three threads", ON_A_BOARD, |v| {
        let mut board = board_of(v)?;
        board.set_threads(3).unwrap();
        assert!(board.threads() > 1 || !v.name.starts_with("slabs"), "{} has one slab", v.name);
        Some(advanced(board, v))
    });
}

#[test]
fn plane() {
    check_on_each_backend(ON_THE_PLANE, |v, backend| {
        if v.edges.is_some() {
            return None;
        }
        let soup = Pattern::from_cells(live_cells(v.soup(), v.cols)).unwrap();
        let mut plane = soup.to_plane().unwrap().with_rule(v.rule).unwrap();
        plane.set_backend(backend);
        plane.advance(v.generations).unwrap();
        Some(plane.live_cells().collect())
    });
}

#[test]
fn automaton() {
    check_engine("an automaton", ON_A_BOARD + ON_THE_PLANE, |v| {
        let mut automaton = Automaton::new(v.grid(), v.rule).unwrap();
        automaton.set_cells(live_cells(v.soup(), v.cols), true).unwrap();
        automaton.advance(v.generations).unwrap();
        Some(automaton.live_cells().collect())
    });
}
