//! `Open`, through which every front end opens its patterns.

use life::{Error, Grid, Open, Rect};

use super::*;

const NO_GRID: &[u8] = b"bo$2bo$3o!";
const SIZED: &[u8] = b"x = 7, y = 5\nbo$2bo$3o!";
const WALLED: &[u8] = b"x = 3, y = 3, rule = B36/S23:P9,8\nbo$2bo$3o!";

fn grid(suffix: &str) -> Grid {
    life::Rule::parse_with_grid(&format!("Life{suffix}")).unwrap().1.unwrap_or_default()
}

fn options(rule: Option<&str>, edges: Option<&str>, size: Option<(usize, usize)>) -> Open {
    let mut open = Open::default();
    rule.inspect(|text| open.set_rule(text).unwrap());
    (open.edges, open.size) = (edges.map(String::from), size);
    open
}

#[test]
fn each_option_overrides_only_its_own_part() {
    for (file, rule, edges, size, expected) in [
        (WALLED, None, None, None, "B36/S23:P9,8"),
        (WALLED, Some("Life"), None, None, "B3/S23:P9,8"),
        (WALLED, None, Some("torus"), None, "B36/S23:T9,8"),
        (WALLED, None, Some("tube"), None, "B36/S23:T9,0"),
        (WALLED, None, Some("plane"), None, "B36/S23"),
        (WALLED, None, None, Some((20, 10)), "B36/S23:P20,10"),
        (WALLED, Some("Life:C6,7"), None, Some((20, 10)), "B3/S23:C20,10"),
        (NO_GRID, None, None, Some((20, 10)), "B3/S23:T20,10"),
        (SIZED, None, None, None, "B3/S23"),
        (SIZED, None, Some("dead"), None, "B3/S23:P7,5"),
    ] {
        let life = options(rule, edges, size).bytes(file).unwrap().automaton;
        assert_eq!(format!("{}{}", life.rule(), life.grid().suffix()), expected);
        assert_eq!(life.population(), 5, "{expected}");
    }
    assert_eq!(options(None, Some("dead"), None).bytes(NO_GRID).err(), Some(Error::Unbounded));
}

#[test]
fn the_default_grid_is_only_for_a_file_that_names_none() {
    let mut open = Open::default();
    open.default_grid = grid(":T75,25");
    assert_eq!(open.bytes(SIZED).unwrap().automaton.grid(), grid(":T75,25"));
    assert_eq!(open.bytes(WALLED).unwrap().automaton.grid(), grid(":P9,8"));
}

#[test]
fn one_limit_holds_for_the_whole_area_whoever_gives_the_size() {
    let is_refused = |open: Open, file: &[u8]| {
        open.bytes(file).is_err_and(|it| matches!(it, Error::BoardLimit { .. }))
    };
    let lowered = |mut open: Open| {
        open.settings.board_limit = 1 << 16;
        open
    };
    let named = b"x = 1, y = 1, rule = B03/S23:T2000,2000\no!";
    let sized = b"x = 2000, y = 2000, rule = B03/S23\no!";
    assert!(!is_refused(Open::default(), named));
    assert!(is_refused(lowered(Open::default()), named));
    assert!(is_refused(lowered(options(None, Some("dead"), None)), sized));
    assert!(is_refused(lowered(options(None, None, Some((3000, 3000)))), named));

    assert!(is_refused(Open::default(), b"x = 1, y = 1, rule = B03/S23:T200000,200000\no!"));
    assert!(is_refused(options(None, None, Some((200_000, 200_000))), named));
}

#[test]
fn cells_keep_their_coordinates_on_every_grid() {
    let on_board = options(None, None, Some((6, 4))).random(&Pattern::default(), AREA, 0.5, 7);
    let expected = cells(&on_board.unwrap());
    let bytes: Vec<u8> = (0..24).map(|i| expected.contains(&(i % 6, i / 6)).into()).collect();
    for edges in ["torus", "klein", "tube", "strip", "plane"] {
        let open = options(Some("HighLife"), Some(edges), Some((6, 4)));
        let random = open.random(&Pattern::default(), AREA, 0.5, 7).unwrap();
        for mut life in [random, open.cells(&bytes, 6, 4).unwrap()] {
            assert_eq!(cells(&life), expected, "{edges}");
            assert_eq!((life.rule().to_string(), life.undo()), ("B36/S23".into(), Ok(false)));
            life.step().unwrap();
            assert_eq!((life.undo(), cells(&life)), (Ok(true), expected.clone()));
        }
    }
    assert!(matches!(Open::default().cells(&bytes, 5, 5), Err(Error::Length { .. })));
}

const AREA: Rect = Rect { x: 0, y: 0, cols: 6, rows: 4 };

#[test]
fn a_slip_in_typed_rle_is_reported_as_one() {
    let error = life::Open::default().lookup("3?o!").unwrap_err().to_string();
    assert!(error.contains("unexpected '?'"), "{error}");
}
