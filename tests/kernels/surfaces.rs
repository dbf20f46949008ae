//! Boards on every bounded grid, against a step that knows each grid from Golly's behaviour alone.

use std::ops::ControlFlow;

use life::{Backend, Board, Edges, Error, Grid, Rule};
use proptest::prelude::*;

use crate::board::widths;
use crate::{config, rules, soup, tables};

/// A grid's kind. "Rows" and "columns" say which outer lines are joined with the shift or twist.
#[derive(Clone, Copy, Debug)]
enum Kind {
    Dead,
    ShiftedRows(i64),
    ShiftedColumns(i64),
    TwistedRows { shifted: bool },
    TwistedColumns { shifted: bool },
    Cross,
    Sphere,
}

#[derive(Clone, Copy, Debug)]
struct Shape {
    kind: Kind,
    cols: usize,
    rows: usize,
}

fn kinds(shift: i64) -> [Kind; 9] {
    [
        Kind::Dead,
        Kind::ShiftedRows(shift),
        Kind::ShiftedColumns(shift),
        Kind::TwistedRows { shifted: false },
        Kind::TwistedRows { shifted: true },
        Kind::TwistedColumns { shifted: false },
        Kind::TwistedColumns { shifted: true },
        Kind::Cross,
        Kind::Sphere,
    ]
}

impl Shape {
    fn new(kind: Kind, cols: usize, rows: usize) -> Self {
        Self { kind, cols, rows: if matches!(kind, Kind::Sphere) { cols } else { rows } }
    }

    fn grid(self) -> Grid {
        let Self { cols, rows, .. } = self;
        let twist = |shifted| if shifted { "*+1" } else { "*" };
        let text = match self.kind {
            Kind::Dead => format!("P{cols},{rows}"),
            Kind::ShiftedRows(shift) => format!("T{cols}{shift:+},{rows}"),
            Kind::ShiftedColumns(shift) => format!("T{cols},{rows}{shift:+}"),
            Kind::TwistedRows { shifted } => format!("K{cols}{},{rows}", twist(shifted)),
            Kind::TwistedColumns { shifted } => format!("K{cols},{rows}{}", twist(shifted)),
            Kind::Cross => format!("C{cols},{rows}"),
            Kind::Sphere => format!("S{cols}"),
        };
        text.parse().unwrap()
    }

    /// The cell that is seen at a place on the grid or next to it.
    fn shown(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (w, h) = (self.cols as i64, self.rows as i64);
        let (i, j) = (i64::from(x >= w) - i64::from(x < 0), i64::from(y >= h) - i64::from(y < 0));
        if (i, j) == (0, 0) {
            return Some((x, y));
        }
        // An odd side takes no shift.
        let shift = |shifted: bool, side: i64| i64::from(shifted && side % 2 == 0);
        let (x, y) = match self.kind {
            Kind::Dead => return None,
            Kind::ShiftedRows(shift) => (x + j * shift, y),
            Kind::ShiftedColumns(shift) => (x, y + i * shift),
            Kind::TwistedRows { shifted } if j != 0 => (w - 1 - x - shift(shifted, w), y),
            Kind::TwistedColumns { shifted } if i != 0 => (x, h - 1 - y - shift(shifted, h)),
            Kind::TwistedRows { .. } | Kind::TwistedColumns { .. } => (x, y),
            Kind::Cross | Kind::Sphere if i != 0 && j != 0 => (x - i, y - j),
            Kind::Cross if j != 0 => (w - 1 - x, y),
            Kind::Cross => (x, h - 1 - y),
            Kind::Sphere if j != 0 => (y - j, x),
            Kind::Sphere => (y, x - i),
        };
        Some((x.rem_euclid(w), y.rem_euclid(h)))
    }

    fn next_cell(self, cells: &[u8], rule: Rule, x: usize, y: usize) -> u8 {
        let mut around = 0;
        for (dx, dy) in (0..9).map(|i| (i % 3 - 1, i / 3 - 1)) {
            let shown = self.shown(x as i64 + dx, y as i64 + dy);
            let byte = shown.map_or(0, |(x, y)| cells[y as usize * self.cols + x as usize]);
            around = 2 * around + u16::from(byte != 0);
        }
        if rule.outcome(around) { 255 } else { 0 }
    }

    fn advanced(self, cells: &[u8], rule: Rule, generations: u64) -> Vec<u8> {
        (0..generations).fold(cells.to_vec(), |cells, _| {
            let next = |i| self.next_cell(&cells, rule, i % self.cols, i / self.cols);
            (0..cells.len()).map(next).collect()
        })
    }

    /// For large grids. The byte step, which is itself held against the reference, does the inside.
    fn advanced_quickly(self, cells: &[u8], rule: Rule, generations: u64) -> Vec<u8> {
        let Self { cols, rows, .. } = self;
        (0..generations).fold(cells.to_vec(), |cells, _| {
            let mut next = cells.clone();
            life::step_strided(&mut next, cols, rows, cols, rule, Edges::Dead).unwrap();
            let outer_rows = (0..cols).flat_map(|x| [(x, 0), (x, rows - 1)]);
            for (x, y) in outer_rows.chain((0..rows).flat_map(|y| [(0, y), (cols - 1, y)])) {
                next[y * cols + x] = self.next_cell(&cells, rule, x, y);
            }
            next
        })
    }

    fn board(self, cells: &[u8], rule: Rule, backend: Backend) -> Board {
        let mut board = Board::on(self.grid()).unwrap().with_rule(rule);
        board.set_backend(backend);
        board.copy_from_bytes(cells).unwrap();
        board
    }
}

/// It has no symmetry, has B0, and passes any wrong cell on to its neighbours.
fn lopsided() -> Rule {
    let bytes = soup(512, 3);
    Rule::from_outcomes(&std::array::from_fn(|i| i == 0 || bytes[i] != 0))
}

fn small_shapes() -> impl Iterator<Item = Shape> {
    let sizes = (1..7).flat_map(|cols| (1..7).map(move |rows| (cols, rows)));
    sizes.flat_map(|(cols, rows)| {
        [-3, -1, 1, 2].into_iter().flat_map(kinds).map(move |kind| Shape::new(kind, cols, rows))
    })
}

#[test]
fn a_grid_resolves_each_cell_around_it() {
    for shape in small_shapes() {
        for y in -1..=shape.rows as i64 {
            for x in -1..=shape.cols as i64 {
                assert_eq!(shape.grid().resolve(x, y), shape.shown(x, y), "{shape:?} {x},{y}");
            }
        }
    }
}

/// With a side of 1 or 2, the lines along opposite edges are the same cells.
#[test]
fn the_smallest_grids() {
    let rule = lopsided();
    for (seed, shape) in small_shapes().enumerate() {
        let cells = soup(shape.cols * shape.rows, seed as u64);
        let mut board = shape.board(&cells, rule, Backend::best());
        board.advance(3);
        assert_eq!(board.to_bytes().unwrap(), shape.advanced(&cells, rule, 3), "{shape:?}");
    }
}

fn shapes() -> impl Strategy<Value = Shape> {
    // Short, folded, and with over 64 lines and over 512 cells in a column.
    let sizes = prop_oneof![
        3 => (widths(), 1..35usize),
        1 => (1..34usize, 30..300usize),
        1 => (prop_oneof![1..70usize, 250..270usize], 505..530usize),
    ];
    (sizes, 0..9usize, -700..700i64)
        .prop_map(|((cols, rows), kind, shift)| Shape::new(kinds(shift)[kind], cols, rows))
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_then_b_is_the_reference(
        shape in shapes(), rule in prop_oneof![rules(), tables()], a in 1..19u64, b in 0..3u64, seed: u64,
    ) {
        let cells = soup(shape.cols * shape.rows, seed);
        let wanted = match cells.len() {
            ..5000 => shape.advanced(&cells, rule, a + b),
            _ => shape.advanced_quickly(&cells, rule, a + b),
        };
        for backend in Backend::available() {
            let mut board = shape.board(&cells, rule, backend);
            let at_once = board.advanced(a + b)?;
            board.advance(a);
            board.advance(b);
            prop_assert!(board.to_bytes()? == wanted, "{backend}");
            prop_assert_eq!(board, at_once);
        }
    }
}

/// The rounds are a whole one, a short one and a single generation.
#[test]
fn slabs_and_threads() {
    // Any wrong cell spreads at full speed, and it runs faster than a table.
    let parity = "B1357/S02468".parse().unwrap();
    for (kind, cols, rows, rule) in [
        // These copy their margins,
        (Kind::Sphere, 2051, 2051, parity),
        (Kind::TwistedColumns { shifted: true }, 2048, 2054, parity),
        (Kind::ShiftedRows(-9), 65, 33_001, lopsided()),
        // and this is too narrow for that.
        (Kind::Cross, 22, 131_101, parity),
    ] {
        let (shape, cells) = (Shape::new(kind, cols, rows), soup(cols * rows, 7));
        let wanted = shape.advanced_quickly(&cells, rule, 20);
        for _threads in 1..=if cfg!(feature = "rayon") { 2 } else { 1 } {
            let mut board = shape.board(&cells, rule, Backend::best());
            #[cfg(feature = "rayon")]
            {
                board.set_threads(_threads).unwrap();
                assert_eq!(board.threads(), _threads);
            }
            board.advance(19);
            board.advance(1);
            assert!(board.to_bytes().unwrap() == wanted, "{shape:?}");
        }
    }
}

#[test]
fn a_board_keeps_its_grid_until_it_is_given_edges() {
    let shape = Shape::new(Kind::Cross, 9, 7);
    let (cells, rule) = (soup(63, 1), lopsided());
    let board = shape.board(&cells, rule, Backend::best());
    assert_eq!((board.grid(), board.edges()), (shape.grid(), Edges::Torus));

    let mut reused = Board::default();
    reused.clone_from(&board);
    for mut copy in [board.clone(), board.try_clone().unwrap(), reused] {
        assert_eq!(copy, board);
        let stop = |_| ControlFlow::Break(());
        let done = copy.advance_with(u64::MAX, stop);
        assert!((1..=16).contains(&done));
        assert_eq!(copy.to_bytes().unwrap(), shape.advanced(&cells, rule, done));
    }

    let torus = Board::from_bytes(&cells, 9, 7).unwrap().with_rule(rule);
    assert_ne!(board, torus);
    let mut untwisted = board.clone();
    untwisted.set_edges(Edges::Torus);
    for board in [untwisted, board.with_edges(Edges::Torus)] {
        assert_eq!(board.advanced(5), torus.advanced(5));
    }
}

#[test]
fn a_surface_takes_little_more_memory_than_a_torus() {
    for (kind, side) in kinds(5).into_iter().flat_map(|kind| [(kind, 1024), (kind, 2051)]) {
        let grid = Shape::new(kind, side, side).grid();
        let memory = Board::memory_on(grid).unwrap();
        assert_eq!(Board::on(grid).unwrap().memory(), memory);
        assert!(8 * memory < 2 * side * side, "{grid}");
    }
}

#[test]
fn impossible_grids_are_errors() {
    for text in ["T0,0", "T8,0", "P0,8"] {
        let grid = text.parse().unwrap();
        assert_eq!(Board::on(grid), Err(Error::Unbounded));
        assert_eq!(Board::memory_on(grid), Err(Error::Unbounded));
    }
    let huge = Grid::sphere(isize::MAX as usize).unwrap();
    assert!(matches!(Board::on(huge), Err(Error::Size { .. })));
    assert!(matches!(Board::memory_on(huge), Err(Error::Size { .. })));
}
