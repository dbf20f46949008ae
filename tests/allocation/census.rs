//! The census, without memory and within a limit.

use life::{Automaton, Error, Pattern, Rule};

use super::allocator::{Refusal, watch};
use super::{plane_of, soup, survives, survives_from};

fn open(pattern: Result<Pattern, Error>) -> Automaton {
    Automaton::from_pattern(&pattern.unwrap()).unwrap()
}

fn blocks(count: i64) -> Automaton {
    let block = |i: i64| [0, 1, 2, 3].map(|j| (i % 50 * 40 + j % 2, i / 50 * 40 + j / 2));
    open(Pattern::from_cells((0..count).flat_map(block)))
}

/// A soup that has settled on a torus, and the same cells on the plane.
fn ash(side: usize) -> [Automaton; 2] {
    let board = soup(side, side).advanced(10_000).unwrap();
    [open(Pattern::from_board(&board)), open(Pattern::from_plane(&plane_of(&board)))]
}

fn under_b0() -> Automaton {
    let board = soup(400, 400).with_rule("B0/S8".parse::<Rule>().unwrap());
    open(Pattern::from_board(&board))
}

#[test]
fn a_census_survives_a_lack_of_memory() {
    let [torus, _] = ash(128);
    for automaton in [torus, blocks(800), under_b0()] {
        survives(|| automaton.census());
    }
}

#[test]
fn a_census_stays_within_the_memory_limit() {
    /// The walk over the plane's tree, and the count itself.
    const UNCOUNTED: usize = 8 << 10;
    let [torus, plane] = ash(256);
    let line = open("120o!".parse());
    let diagonal = open(Pattern::from_cells((0..3000).map(|i| (i, i))));
    for mut automaton in [torus, plane, line, diagonal, blocks(3000), under_b0()] {
        let (expected, unlimited) = watch(Refusal::NONE, || automaton.census().unwrap());
        let needed = unlimited.peak as usize;
        for limit in [0, needed / 16, needed / 4, needed / 2, needed - UNCOUNTED - 1] {
            automaton.set_census_limit(limit);
            let (result, usage) = watch(Refusal::NONE, || automaton.census());
            match result {
                Err(error) => assert_eq!(error, Error::MemoryLimit { bytes: limit }),
                // Near the limit, tiles keep less room to spare, and so may just fit.
                Ok(census) => assert!(census == expected && limit > needed / 2),
            }
            assert!(usage.peak as usize <= limit + UNCOUNTED, "{} in {limit}", usage.peak);
        }
        // The count is not much above the truth either.
        automaton.set_census_limit(needed + needed / 3);
        assert!(automaton.census() == Ok(expected), "{needed} bytes");
    }
}

#[test]
fn a_small_file_of_many_cells_stays_within_the_limit() {
    const LIMIT: usize = 64 << 20;
    let mut automaton = open("2000000o!".parse());
    automaton.set_memory_limit(LIMIT);
    let (result, usage) = watch(Refusal::NONE, || automaton.census());
    assert_eq!(result.err(), Some(Error::MemoryLimit { bytes: LIMIT }));
    assert!(usage.peak as usize <= LIMIT, "{}", usage.peak);
}

#[test]
fn identify_survives_a_lack_of_memory() {
    for name in ["pi-heptomino", "gosper-gun"] {
        let pattern = Pattern::builtin(name).unwrap();
        survives_from(2 << 10, || (), |()| pattern.identify(1000), |()| ());
    }
}
