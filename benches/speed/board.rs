//! Boards of bits.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use life::{Backend, Board, Grid, Rule, Window};

use crate::soup;

const GENERATIONS: u64 = 64;

fn bench(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    (cols, rows): (usize, usize),
    set_up: impl Fn(&mut Board),
) {
    let board = std::cell::LazyCell::new(|| {
        let mut board = soup(cols, rows);
        set_up(&mut board);
        let mut wanted = board.to_bytes().unwrap();
        life::step_strided(&mut wanted, cols, rows, cols, board.rule(), board.edges()).unwrap();
        board.advance(1);
        assert!(board.to_bytes().unwrap() == wanted);
        std::cell::RefCell::new(board)
    });
    group.throughput(Throughput::Elements((cols * rows) as u64 * GENERATIONS));
    group.bench_function(format!("{name}/{cols}x{rows}"), |bencher| {
        let mut board = board.borrow_mut();
        bencher.iter(|| board.advance(GENERATIONS));
    });
}

/// Round sizes and their awkward neighbours.
pub fn sizes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("board");
    let squares = [100, 256, 1000, 1024, 4096, 16384].map(|side| (side, side));
    for size in squares.into_iter().chain([(1920, 1080), (2048, 1024), (4097, 4099)]) {
        bench(&mut group, "life", size, |_| {});
    }
}

/// A long advance, for which a short board changes its layout, beside brief ones, for which it does
/// not.
pub fn short(criterion: &mut Criterion) {
    const LONG: u64 = 210;
    let mut group = criterion.benchmark_group("short");
    for (cols, rows) in [(32, 32), (75, 25), (16, 200)] {
        group.throughput(Throughput::Elements((cols * rows) as u64 * LONG));
        for each in [7, LONG] {
            group.bench_function(format!("{cols}x{rows}/{each}"), |bencher| {
                let run = |board: &mut Board| (0..LONG / each).for_each(|_| board.advance(each));
                let (mut board, mut wanted) = (soup(cols, rows), soup(cols, rows));
                run(&mut board);
                (0..LONG).for_each(|_| wanted.step());
                assert!(board == wanted);
                bencher.iter(|| run(&mut board));
            });
        }
    }
}

pub fn rules(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rules");
    for backend in Backend::available() {
        for rule in ["Life", "B1358/S0247", "tlife"].map(|text| text.parse::<Rule>().unwrap()) {
            bench(&mut group, &format!("{backend}/{rule}"), (1024, 1024), |board| {
                board.set_backend(backend);
                board.set_rule(rule);
            });
        }
    }
}

/// Each twisted or shifted grid beside the torus, in long advances and in single steps.
pub fn surfaces(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("surfaces");
    let ways =
        [("life", "Life", GENERATIONS), ("single", "Life", 1), ("hex", "B2/S34H", GENERATIONS)];
    for (name, rule, generations) in ways {
        for side in [1024, 4096] {
            for spelling in ["Tn,n", "Tn+5,n", "Tn,n+5", "Kn*,n", "Kn,n*+1", "Cn,n", "Sn"] {
                let spelling = spelling.replace('n', &side.to_string());
                let board = std::cell::LazyCell::new(|| {
                    let (grid, rule) = (spelling.parse().unwrap(), rule.parse().unwrap());
                    std::cell::RefCell::new(checked_soup_on(grid, rule))
                });
                group.throughput(Throughput::Elements(side * side * generations));
                group.bench_function(format!("{name}/{spelling}"), |bencher| {
                    let mut board = board.borrow_mut();
                    bencher.iter(|| board.advance(generations));
                });
            }
        }
    }
}

/// A soup whose first step has been checked along the diagonal and the edges.
fn checked_soup_on(grid: Grid, rule: Rule) -> Board {
    let mut before = Board::on(grid).unwrap().with_rule(rule);
    before.randomize(0.5, 1).unwrap();
    let (after, last) = (before.advanced(1).unwrap(), before.cols() - 1);
    for (x, y) in (0..=last).flat_map(|i| [(i, i), (i, 0), (i, last), (0, i), (last, i)]) {
        let around = (0..9).fold(0, |cells, i| {
            let (x, y) = grid.resolve(x as i64 + i % 3 - 1, y as i64 + i / 3 - 1).unwrap();
            2 * cells + u16::from(before.get(x as usize, y as usize))
        });
        assert_eq!(after.get(x, y), rule.outcome(around));
    }
    after
}

pub fn threads(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("threads");
    for side in [4096, 16384] {
        for threads in [1, 2] {
            bench(&mut group, &threads.to_string(), (side, side), |board| {
                board.set_threads(threads).unwrap()
            });
        }
    }
}

/// Every cell as a pixel, beside the plain conversion to bytes.
pub fn windows(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("window");
    for side in [1024, 4096] {
        let board = std::cell::LazyCell::new(|| soup(side, side));
        group.throughput(Throughput::Elements((side * side) as u64));
        group.bench_function(format!("to_bytes/{side}"), |bencher| {
            bencher.iter(|| board.to_bytes())
        });
        group.bench_function(format!("read_window/{side}"), |bencher| {
            let (window, mut pixels) =
                (Window { x: 0, y: 0, cols: side, rows: side, zoom: 0 }, vec![0; side * side]);
            board.read_window(window, &mut pixels).unwrap();
            assert!(pixels == board.to_bytes().unwrap());
            bencher.iter(|| board.read_window(window, &mut pixels));
        });
    }
}
