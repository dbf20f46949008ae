//! A refused allocation is an error and not an abort, and memory limits hold.
//!
//! That is promised for all memory whose size depends on the input. Stable Rust cannot make a `Box`
//! or an `Rc` without the risk of an abort, so those few requests of a fixed size are granted.
//! Large inputs are run with each request of [`LARGE`] bytes or more refused in turn. `small` runs
//! small inputs with a much lower floor, and boards and batches with none.
//!
//! If one of these tests aborts, `RUST_BACKTRACE=1` shows the allocation that did it.
#![cfg(feature = "alloc")]

mod allocator;
mod census;
mod engines;
mod many;
mod patterns;
mod small;

use std::fmt::Debug;

use life::{Board, Error, Pattern, Plane};

use allocator::{Refusal, watch};

/// Above every buffer of a fixed size, apart from gzip's.
const LARGE: usize = 16 << 10;

/// Runs `work` on a fresh `start()` once for each of its large requests with that one refused, and
/// once with all from that one on refused.
///
/// It must give its usual result and leave its usual `state`, or else give `OutOfMemory` and leave
/// the state as it was.
#[track_caller]
fn survives_from<S, T: PartialEq, V: PartialEq>(
    min_size: usize,
    start: impl Fn() -> S,
    work: impl Fn(&mut S) -> Result<T, Error>,
    state: impl Fn(&S) -> V,
) {
    let mut subject = start();
    let before = state(&subject);
    let expected = work(&mut subject).unwrap();
    let after = state(&subject);
    for first in 0.. {
        for last in [first, usize::MAX] {
            let mut subject = start();
            let (result, usage) = watch(Refusal { min_size, first, last }, || work(&mut subject));
            let is_right = match &result {
                Ok(result) => *result == expected && state(&subject) == after,
                Err(error) => *error == Error::OutOfMemory && state(&subject) == before,
            };
            assert!(is_right, "with requests {first} to {last} refused: {:?}", result.err());
            if usage.refused == 0 {
                assert!(first > 0, "the work is too small to make a large request");
                return;
            }
            // It asked for nothing after the refusal, so refusing the later ones would be the same run.
            if usage.large_requests == first + 1 {
                break;
            }
        }
    }
}

/// [`survives_from`] for work that changes nothing.
#[track_caller]
fn survives<T: PartialEq + Debug>(work: impl Fn() -> Result<T, Error>) {
    survives_from(LARGE, || (), |()| work(), |()| ());
}

fn soup(cols: usize, rows: usize) -> Board {
    let mut board = Board::new(cols, rows).unwrap();
    board.randomize(0.4, 1).unwrap();
    board
}

fn plane_of(board: &Board) -> Plane {
    Pattern::from_board(board).unwrap().to_plane().unwrap()
}

/// Triples of cells, no two alike, down one column, each in a leaf of its own: a large tree of few cells.
fn scattered(count: i64) -> Pattern {
    let cells =
        |i: i64| [(0, 64 * i), (1 + i % 31, 64 * i + 1), (i / 31 % 31, 64 * i + 2 + i / 961)];
    Pattern::from_cells((0..count).flat_map(cells)).unwrap()
}
