//! Lists of coordinates, and where they land on a grid.

use life::Pattern;

use crate::{assert_refused, assert_warns, cells, picture, read, read_with, torus};

const CELLS: [(i64, i64); 3] = [(7, 1), (1, 2), (3, 6)];

#[test]
fn brackets_and_headers() {
    for text in [
        "(7, 1)\n(1, 2)\n(3, 6)",
        "[(7,1), (1,2),\n (3,6)]",
        "[7, 1],\n[1, 2],\n[3, 6]",
        "{{7,1},{1,2},{3,6}}",
        "7.0e+00 1.0\n1 2\n3 6",
        "x,y\n7,1\n1,2\n3,6",
        "\"X\";\"Y\"\n7;1\n;\n1;2\n3;6",
        "row,col\n1,7\n2,1\n6,3",
        "# row col\n1 7\n2 1\n6 3",
        "x y alive\n7 1 1\n0 0 0\n1 2 true\n3 6 1",
        "3\n7 1\n1 2\n3 6",
    ] {
        let pattern = read(text);
        assert_eq!((cells(&pattern), pattern.warnings().next()), (CELLS.into(), None), "{text:?}");
    }
    assert_eq!(cells(&read("13,7\n####")), [(13, 7)]);
    assert_warns(&read("x,y,note\n1,2,a note"), "skipped the columns from \"note\"");
    assert_refused("x,y\n1,2\n3,4,5", (3, 5), "the end of the line");
    assert_refused("1 2\n3 4\n5 six", (3, 3), "a coordinate");
}

#[test]
fn another_reading_is_named_and_can_be_chosen() {
    for (text, population, warning, option, other) in [
        ("1 1\n1 0\n1 0", 2, "set input-format to matrix", "input-format=matrix", 4),
        ("11 11\n11 11", 1, "set input-format to matrix", "input-format=matrix", 8),
        ("2 3\n0 1\n0 1\n1 1", 3, "set input-format to matrix", "input-format=matrix", 4),
        ("9,9\n1,2\n3,4", 3, "set size-line to yes", "size-line=yes", 2),
    ] {
        assert_eq!(read(text).population(), population, "{text:?}");
        assert_warns(&read(text), warning);
        let chosen = read_with(text, option).unwrap();
        assert_eq!((chosen.population(), chosen.warnings().next()), (other, None), "{text:?}");
    }
    assert!(read("turn,alive\n1,7\n2,9").warnings().any(|it| it.contains("which they may not be")));
    assert_eq!(read("#Life 1.06\n1 1\n1 0").warnings().next(), None);
}

#[test]
fn a_size_above_a_list_is_the_file_s_own() {
    let mut pattern = read("3\n4\n100\n2\n3 0\n1 2");
    assert_warns(&pattern, "the size 4x3");
    assert_eq!(pattern.own_size(), Some((4, 3)));
    assert_eq!(pattern.set_grid(torus(4, 3)), Ok(false));
    assert_eq!(picture(&pattern), "0001/0000/0100");
    assert_warns(&read("3\n3\n3 3\n1 2\n2 2"), "set origin to 1,1");
    assert_eq!(picture(&read_with("3\n3\n3 3\n1 2\n2 2", "origin=1,1").unwrap()), "000/110/001");
}

#[test]
fn the_origin_is_told_or_chosen() {
    let on_grid = |text, options| {
        let mut pattern: Pattern = read_with(text, options).unwrap();
        assert_eq!(pattern.set_grid(torus(40, 40)), Ok(false));
        (cells(&pattern), pattern.warnings().collect::<String>())
    };
    let (landed, warning) = on_grid("3 6", "");
    assert!(landed == [(23, 26)] && warning.contains("(3, 6) lands at (23, 26)"), "{warning}");
    for (text, options, cell) in [
        ("3 6", "origin=middle", (23, 26)),
        ("3 6", "origin=top-left", (3, 6)),
        ("3 6", "origin=1,1", (2, 5)),
        ("-3 6", "", (17, 26)),
        ("...\n..O", "origin=top-left", (2, 1)),
        ("x = 9, y = 9\n$2bo!", "origin=top-left", (2, 1)),
    ] {
        assert_eq!(on_grid(text, options), (vec![cell], String::new()), "{text:?} {options}");
    }
}

#[test]
fn a_size_above_pairs_in_brackets() {
    for text in ["(9, 8)\n(7, 1)\n(1, 2)\n(3, 6)", "[(9, 8), (7, 1), (1, 2), (3, 6)]"] {
        assert_eq!(read(text).population(), 4);
        assert_warns(&read(text), "set size-line to yes");
        let sized = read_with(text, "size-line=yes").unwrap();
        assert_eq!((cells(&sized), sized.own_size()), (CELLS.into(), Some((9, 8))), "{text:?}");
    }
    let bare = read("9,8\n(7, 1)\n(1, 2)\n(3, 6)");
    assert_eq!((cells(&bare), bare.own_size()), (CELLS.into(), Some((9, 8))));
    assert_warns(&bare, "the size 9x8");
    assert_eq!(cells(&read("3 3\n(1,2)")), [(1, 2)]);
}
