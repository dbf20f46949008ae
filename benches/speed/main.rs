//! `cargo bench --bench speed -- FILTER`. Throughput is in cell updates a second, and each
//! benchmark checks its answer before it is timed.

mod board;
#[allow(unsafe_code, reason = "it calls the C baselines")]
mod bytes;
mod many;
mod patterns;

use std::time::Duration;

use criterion::Criterion;
use life::Board;

fn soup(cols: usize, rows: usize) -> Board {
    let mut board = Board::new(cols, rows).unwrap();
    board.randomize(0.5, 1).unwrap();
    board
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .configure_from_args();
    let groups = [
        bytes::step,
        bytes::steps,
        board::sizes,
        board::rules,
        board::surfaces,
        board::threads,
        board::windows,
        many::batches,
        many::bitmaps,
        patterns::plane,
        patterns::files,
        patterns::history,
        patterns::census,
    ];
    groups.iter().for_each(|group| group(&mut criterion));
    criterion.final_summary();
}
