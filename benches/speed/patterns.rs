//! The plane, files, history and the census.

use std::cell::LazyCell;

use criterion::{BatchSize, Criterion};
use life::{Automaton, Edges, Format, Grid, Pattern, Plane};

use crate::soup;

fn soup_on_plane(side: usize) -> Plane {
    let cells =
        soup(side, side).live_cells().map(|(x, y)| (x as i64, y as i64)).collect::<Vec<_>>();
    let mut pattern = Pattern::from_cells(cells).unwrap();
    let plane = pattern.to_plane().unwrap();
    // On a board whose edges it cannot reach in that time, the soup must do the same.
    pattern.set_grid(Grid::Bounded { cols: 3 * side, rows: 3 * side, edges: Edges::Dead }).unwrap();
    let wanted = pattern.to_board().unwrap().advanced(300).unwrap().population();
    assert_eq!(plane.advanced(300).unwrap().population(), wanted.into());
    plane
}

pub fn plane(criterion: &mut Criterion) {
    let mut bench = |name: &str, start: &dyn Fn() -> Plane, work: &dyn Fn(&mut Plane)| {
        let start = LazyCell::new(start);
        criterion.bench_function(&format!("plane/{name}"), |bencher| {
            bencher.iter_batched_ref(|| start.clone(), work, BatchSize::PerIteration);
        });
    };
    bench(
        "gun to 10^17",
        &|| Pattern::builtin("gosper-gun").unwrap().to_plane().unwrap(),
        &|plane| {
            let periods = 10u64.pow(17) / 30;
            plane.advance(30 * periods).unwrap();
            assert_eq!(plane.population(), (36 + 5 * periods).into());
        },
    );
    bench("768x768 soup to 2^20", &|| soup_on_plane(768), &|plane| plane.advance(1 << 20).unwrap());
    bench("1024x1024 soup, 100 single steps", &|| soup_on_plane(1024), &|plane| {
        (0..100).for_each(|_| plane.advance(1).unwrap());
    });
}

pub fn files(criterion: &mut Criterion) {
    let board = LazyCell::new(|| soup(4096, 4096));
    let write = || Pattern::from_board(&board).unwrap().to_bytes(Format::Rle).unwrap();
    let read = |text: &[u8]| Pattern::from_bytes(text).unwrap().to_board().unwrap();
    criterion.bench_function("rle/write 4096x4096", |bencher| bencher.iter(write));
    criterion.bench_function("rle/read 4096x4096", |bencher| {
        let text = write();
        assert!(read(&text) == *board);
        bencher.iter(|| read(&text));
    });
}

pub fn history(criterion: &mut Criterion) {
    for (name, budget) in [("off", 0), ("on", 64 << 20)] {
        criterion.bench_function(
            &format!("history/{name}, 5000 single steps of 1024x1024"),
            |bencher| {
                bencher.iter(|| {
                    let mut automaton = Automaton::from(soup(1024, 1024));
                    automaton.set_history_budget(budget);
                    (0..5000).for_each(|_| automaton.step().unwrap());
                    assert_eq!(automaton.earliest_generation() == 0, budget > 0);
                });
            },
        );
    }
}

pub fn census(criterion: &mut Criterion) {
    let ash = LazyCell::new(|| Automaton::from(soup(1024, 1024).advanced(100_000).unwrap()));
    criterion.bench_function("census/ash of 1024x1024", |bencher| {
        let census = ash.census().unwrap();
        let cells: u64 = census.objects().iter().map(|object| object.population()).sum();
        assert_eq!(ash.population(), cells.into());
        bencher.iter(|| ash.census().unwrap());
    });
}
