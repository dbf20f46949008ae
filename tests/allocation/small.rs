//! Small inputs, with small requests refused too.

use life::{
    Automaton, Batch, Board, Edges, Error, FindOptions, Grid, Orientation, Pattern, Rule, Search,
};

use super::{plane_of, soup, survives_from};

/// Every request.
const ANY: usize = 1;
/// Above the shared count of an analysis's memory, which is an `Rc`.
const ABOVE_RC: usize = 64;
/// Above a boxed engine or iterator, and the first tables of a plane.
const ABOVE_BOXES: usize = 1 << 10;

#[track_caller]
fn survives<T: PartialEq>(min_size: usize, work: impl Fn() -> Result<T, Error>) {
    survives_from(min_size, || (), |()| work(), |()| ());
}

fn on(grid: &str, mut pattern: Pattern) -> Automaton {
    pattern.set_grid(grid.parse().unwrap()).unwrap();
    Automaton::from_pattern(&pattern).unwrap()
}

#[test]
fn boards_and_batches_survive_the_refusal_of_any_request() {
    let bytes = soup(20, 9).to_bytes().unwrap();
    survives(ANY, || Board::from_bytes(&bytes, 20, 9)?.advanced(3)?.to_bytes());
    survives(ANY, || Batch::from_bytes(&bytes, 10, 9, 2)?.periods(4));
    // Arrays with a side of up to 64 cells are advanced without any request.
    let bytes = soup(70, 2 * 66).to_bytes().unwrap();
    let steps =
        |cells: &mut Vec<u8>| life::steps_batch(cells, 70, 66, 2, 30, Rule::LIFE, Edges::Dead);
    survives_from(ANY, || bytes.clone(), steps, Vec::clone);
}

#[test]
fn the_analyses_survive_the_refusal_of_small_requests() {
    let block_and_blinker = on("T16,16", "2o5b3o$2o!".parse().unwrap());
    survives(ABOVE_RC, || block_and_blinker.census());

    let needle: Pattern = "o!".parse().unwrap();
    for grid in ["T40,40", "K40*,40", "T40,0"] {
        let dust = on(grid, Pattern::random(40, 40, 0.05, 1).unwrap());
        survives(ABOVE_BOXES, || dust.find(&needle, FindOptions::default()));
    }
    let t_tetromino: Pattern = "3o$bo!".parse().unwrap();
    survives(ABOVE_BOXES, || t_tetromino.identify(100));
    survives(ABOVE_BOXES, || Search::new("paths").run(0..1));
}

#[test]
fn planes_and_automata_survive_the_refusal_of_small_requests() {
    let plane = plane_of(&soup(40, 40));
    survives(ABOVE_BOXES, || plane.advanced(20));

    let cells = Pattern::random(24, 24, 0.4, 1).unwrap();
    for grid in [Grid::Plane, "T128,128".parse().unwrap(), "T40,0".parse().unwrap()] {
        survives(ABOVE_BOXES, || {
            let mut life = Automaton::new(grid, Rule::LIFE)?;
            life.paste(&cells, 3, 3, Orientation::Rotate90)?;
            life.advance(8)?;
            Ok((life.run_until_stable(20)?, life.population(), life.bounding_box()))
        });
    }
}
