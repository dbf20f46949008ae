//! `cargo bench --bench speed -- FILTER`. Throughput is in cell updates a second, and each
//! benchmark checks its answer before it is timed. In place of a filter, `backends` names those
//! that this CPU can run, and `sweep` runs [`sweep`].

mod board;
#[allow(unsafe_code, reason = "it calls the C baselines")]
mod bytes;
mod many;
mod paint;
mod patterns;
mod sweep;

use std::time::Duration;

use criterion::Criterion;
use life::{Backend, Board};

fn soup(cols: usize, rows: usize) -> Board {
    let mut board = Board::new(cols, rows).unwrap();
    board.randomize(0.5, 1).unwrap();
    board
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    match arguments.first().map(String::as_str) {
        Some("backends") => Backend::available().for_each(|backend| println!("{backend}")),
        Some("sweep") => {
            let sides = arguments[1..].iter().map(|side| side.parse().expect("a side is a number"));
            sweep::run(&sides.collect::<Vec<_>>());
        }
        _ => run_benchmarks(),
    }
}

fn run_benchmarks() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .configure_from_args();
    let groups = [
        bytes::step,
        bytes::steps,
        board::sizes,
        board::short,
        board::rules,
        board::surfaces,
        board::threads,
        board::windows,
        many::batches,
        many::bitmaps,
        paint::frames,
        patterns::plane,
        patterns::files,
        patterns::history,
        patterns::census,
    ];
    groups.iter().for_each(|group| group(&mut criterion));
    criterion.final_summary();
}
