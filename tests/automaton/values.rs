//! Boards, planes, patterns and automata as Rust values.
#![allow(clippy::mutable_key_type, reason = "a plane's caches are no part of its hash")]

use std::collections::HashSet;

use life::{Automaton, Board, Format, Grid, Orientation, Pattern, Plane};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn glider_on(grid: &str) -> Automaton {
    let mut automaton = Automaton::new(grid.parse().unwrap(), Default::default()).unwrap();
    automaton.set_cells(GLIDER, true).unwrap();
    automaton
}

#[test]
fn equal_states_are_one_member_of_a_set() {
    let mut set = HashSet::new();
    for grid in ["", "T8,6", "K8,6", "T8,0", "P0,6"] {
        let (mut stepped, mut jumped) = (glider_on(grid), glider_on(grid).clone());
        (0..8).for_each(|_| stepped.step().unwrap());
        jumped.advance(8).unwrap();
        let mut moved = jumped.clone();
        let (x, y) = moved.live_cells().next().unwrap();
        moved.set_cells([(0, 0)], true).and_then(|()| moved.set(x, y, false)).unwrap();
        assert_ne!(moved, jumped, "{grid}");
        assert_eq!(
            [stepped, jumped, moved].map(|it| set.insert(it)),
            [true, false, true],
            "{grid}"
        );
    }
}

#[test]
fn a_pattern_hashes_alike_as_a_list_and_as_a_tree() {
    let list: Pattern = GLIDER.into_iter().collect();
    let tree = Pattern::from_bytes(&list.to_bytes(Format::Macrocell).unwrap()).unwrap();
    assert_eq!(tree.to_string(), ".O.\n..O\nOOO\n");
    let mut more = list.clone();
    more.extend([(-1, 0)]);
    assert_eq!(more.to_string(), "O.O.\n...O\n.OOO\n");
    assert_eq!(HashSet::from([list, tree, more]).len(), 2);
}

#[test]
fn collecting_extending_and_pasting_agree() {
    let pattern = Pattern::from_iter(GLIDER);
    let (mut pasted, mut extended) = (Plane::new(), Plane::new());
    pasted.paste(&pattern, 0, 0, Orientation::Identity).unwrap();
    extended.extend(GLIDER);
    let planes =
        [pasted, extended, Plane::from_iter(GLIDER), glider_on("").plane().unwrap().clone()];
    assert_eq!(HashSet::from(planes).len(), 1);

    let (mut board, mut automaton) = (Board::new(8, 6).unwrap(), glider_on("T8,6"));
    board.extend(GLIDER.map(|(x, y)| (x as usize, y as usize)));
    board.paste(&pattern, 7, 3, Orientation::Rotate90).unwrap();
    automaton.paste(&pattern, 7, 3, Orientation::Rotate90).unwrap();
    board.step();
    automaton.step().unwrap();
    assert_eq!((automaton.board(), automaton.plane()), (Some(&board), None));
    assert_eq!(automaton.to_pattern().unwrap().to_string(), board.to_string());
    assert_eq!(glider_on("").grid(), Grid::Plane);
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_what_a_file_would() {
    use life::{Edges, Rect, Rule};

    let mut automaton = glider_on("K8*,6");
    automaton.advance(3).unwrap();
    let rect = automaton.bounding_box().unwrap();
    let plain = ("tlife".parse::<Rule>().unwrap(), automaton.grid(), Edges::Dead, rect);
    let json = serde_json::to_string(&plain).unwrap();
    assert_eq!(json, r#"["B3/S2-i34q",":K8*,6","Dead",{"x":1,"y":1,"cols":3,"rows":3}]"#);
    assert_eq!(serde_json::from_str::<(Rule, Grid, Edges, Rect)>(&json).unwrap(), plain);

    let whole = (automaton.board().unwrap().clone(), Plane::from_iter(GLIDER), automaton);
    let json = serde_json::to_string(&whole).unwrap();
    assert_eq!(serde_json::from_str::<(Board, Plane, Automaton)>(&json).unwrap(), whole);
    let vast = serde_json::from_str::<Board>(r#""x = 1, y = 1, rule = Life:T9999999\no!""#);
    assert!(vast.unwrap_err().to_string().contains("memory limit"));
}

#[test]
fn converting_b0_flips_a_board_and_keeps_its_settings() {
    let open = |text: &str| Automaton::from_pattern(&text.parse().unwrap()).unwrap();
    let mut life = open("x = 3, y = 1, rule = B0123478/S01234678:T8,8\n3o!");
    life.set_history_budget(0);
    life.set_census_limit(0);
    assert_eq!((life.convert_b0(), life.population()), (Ok(true), 61));
    assert_eq!(life.census().err(), Some(life::Error::MemoryLimit { bytes: 0 }));
    life.step().unwrap();
    assert_eq!(life.undo(), Ok(false));

    let mut life = open("x = 3, y = 1, rule = B3/S23:T8,8\n3o!");
    life.step().unwrap();
    assert_eq!((life.convert_b0(), life.population(), life.undo()), (Ok(false), 3, Ok(true)));
}
