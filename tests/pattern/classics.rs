//! The built-in patterns and the example files do what they are known for.

use life::{Board, Edges, Grid, Pattern};

use crate::{cells, read};

fn advanced(name: &str, generations: u64) -> Pattern {
    let mut plane = Pattern::builtin(name).unwrap().to_plane().unwrap();
    plane.advance(generations).unwrap();
    Pattern::from_plane(&plane).unwrap()
}

#[test]
fn each_classic_is_what_its_name_says() {
    let repeating = [
        ("block", 4, 1, (0, 0)),
        ("beehive", 6, 1, (0, 0)),
        ("eater", 7, 1, (0, 0)),
        ("blinker", 3, 2, (0, 0)),
        ("toad", 6, 2, (0, 0)),
        ("beacon", 8, 2, (0, 0)),
        ("pulsar", 48, 3, (0, 0)),
        ("pentadecathlon", 12, 15, (0, 0)),
        ("glider", 5, 4, (1, 1)),
        ("lwss", 9, 4, (-2, 0)),
        ("mwss", 11, 4, (-2, 0)),
        ("hwss", 13, 4, (-2, 0)),
    ];
    for (name, population, period, (dx, dy)) in repeating {
        let start = cells(&advanced(name, 0));
        let moved: Vec<_> = start.iter().map(|(x, y)| (x + dx, y + dy)).collect();
        assert_eq!(start.len(), population, "{name}");
        assert_eq!(
            (1..=period).find(|&n| cells(&advanced(name, n)) == moved),
            Some(period),
            "{name}"
        );
    }
    let growing = [
        ("gosper-gun", 300, 36 + 50),
        ("simkin-gun", 1200, 36 + 50),
        ("r-pentomino", 1103, 116),
        ("pi-heptomino", 173, 55),
        ("acorn", 5206, 633),
        ("diehard", 130, 0),
    ];
    for (name, generations, population) in growing {
        assert_eq!(advanced(name, generations).population(), population, "{name}");
    }
    let tested = repeating.map(|row| row.0).into_iter().chain(growing.map(|row| row.0));
    assert!(Pattern::builtin_names().eq(tested));
}

#[test]
fn names_are_spelled_freely() {
    for name in ["gosper-gun", "Gosper_Gun", "gosperglidergun"] {
        assert_eq!(Pattern::builtin(name).unwrap().name(), Some("Gosper glider gun"));
    }
    assert_eq!((Pattern::builtin("glider.rle"), Pattern::builtin("")), (None, None));
}

/// The example's period on its board, once it has run for a while.
fn period_on_its_board(text: &str) -> Option<u64> {
    let mut pattern = read(text);
    let grid = Grid::Bounded { cols: 75, rows: 25, edges: Edges::Dead };
    assert_eq!(pattern.set_grid(grid), Ok(false));
    let board: Board = pattern.to_board().unwrap().advanced(5000).unwrap();
    (1..200).find(|&n| board.advanced(n).unwrap() == board)
}

#[test]
fn the_examples_run_for_ever_between_dead_edges() {
    let gun = include_str!("../../examples/patterns/glidergun.life");
    let repeaters = include_str!("../../examples/patterns/repeaters.life");
    assert_eq!((period_on_its_board(gun), period_on_its_board(repeaters)), (Some(30), Some(30)));
}

#[test]
fn typed_text_may_also_be_rle() {
    let population = |text| life::Open::default().lookup(text).map(|it| Some(it?.population()));
    for (text, cells) in [("3o!", 3), (" 2o$2o!\n", 4), ("!", 0), (" ! ", 0), ("loaf", 7)] {
        assert_eq!(population(text), Ok(Some(cells)), "{text}");
    }
    assert_eq!([population("3o"), population("loaf.rle")], [Ok(None), Ok(None)]);
    assert!(population("3?o!").is_err());
}

#[test]
fn a_lookup_tries_the_classics_first() {
    for name in Pattern::builtin_names() {
        assert_eq!(Pattern::lookup(name), Ok(Pattern::builtin(name)));
    }
    for (text, population) in [("Ship-tie", 12), ("xs6_696", 6)] {
        assert_eq!(Pattern::lookup(text).unwrap().unwrap().population(), population);
    }
    assert_eq!(Pattern::lookup("soup:C1:a.b/0"), Pattern::from_soup_id("soup:C1:a.b/0").map(Some));
    for text in ["", "loaf.rle", "xs4_33.rle", "xs4_33/a", "xp_7", "my_file"] {
        assert_eq!(Pattern::lookup(text), Ok(None), "{text}");
    }
    for text in ["xs5_33", "xp2_7!", "soup:", "soup:C3:a0"] {
        assert!(Pattern::lookup(text).is_err(), "{text}");
    }
}
