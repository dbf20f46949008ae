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
        "7,1;\n1,2;\n3,6;",
        "7;1;\n1;2;\n3;6;",
        "7.0e+00 1.0\n1 2\n3 6",
        "x,y\n7,1\n1,2\n3,6",
        "\"X\";\"Y\"\n7;1\n;\n1;2\n3;6",
        "posY,posX\n1,7\n2,1\n6,3",
        "YCoordinate,cell_pos_x\n1,7\n2,1\n6,3",
        "row,col\n1,7\n2,1\n6,3",
        "# row col\n1 7\n2 1\n6 3",
        "x y alive\n7 1 1\n0 0 0\n1 2 true\n3 6 1",
        ",x,y\n0,7,1\n1,1,2\n2,3,6",
        "state;pos_y;pos_x\nT;1,0;7,0\nF;0;0\nactive;2;1\ninactive;5;5\n1;6;3\n;4;4",
        "x,y,dead\n7,1,no\n0,0,yes\n1,2,0\n3,6,false",
        "(x, y)\n(7, 1), (1, 2)\n(3, 6)",
        "cells = {(7, 1), (1, 2), (3, 6)}",
        "3\n7 1\n1 2\n3 6",
        "7,1,1\n1,2,1\n3,6,1",
        "9 8\n7 1 1\n4 4 0\n1 2 1\n3 6 1",
        "   x  y\n0  7  1\n1  1  2\n2  3  6",
        "     x y\n[1,] 7 1\n[2,] 1 2\n[3,] 3 6",
        "| x | y |\n|---|---|\n| 7 | 1 |\n| 1 | 2 |\n| 3 | 6 |",
    ] {
        let pattern = read(text);
        assert_eq!((cells(&pattern), pattern.warnings().next()), (CELLS.into(), None), "{text:?}");
    }
    assert_warns(&read("x,y,note\n1,2,a note"), "skipped \"note\" of each cell");
    assert_refused("x,y\n1,2\n3,4,5", (3, 5), "the end of the line");
    assert_refused("1 2\n3 4\n5 six", (3, 3), "a coordinate");
}

#[test]
fn no_column_is_misread_or_skipped_in_silence() {
    assert_refused("x,y,state\n1,2,on\n3,4,dormant", (3, 5), "may be alive or dead");
    assert_eq!(
        cells(&read_with("x,y,state\n1,2,on\n3,4,dormant", "alive=dormant").unwrap()),
        [(3, 4)]
    );
    assert_refused("turn,alive\n1,7\n2,9", (1, 1), "not named x and y");

    let noted = read("note,x,y,age,alive\n\"a, b\nc\",7,1,3,1\n,0,0,0,0");
    assert_eq!(cells(&noted), [(7, 1)]);
    assert_warns(&noted, "skipped \"note\"");

    let history = read("gen,x,y,rule\n4,7,1,B36/S23\n5,1,2,B36/S23");
    assert_eq!((cells(&history), history.generation()), (vec![(7, 1)], 4));
    assert_eq!(history.rule().to_string(), "B36/S23");
    assert_warns(&history, "all generations but the first");
}

#[test]
fn a_list_can_be_read_row_first() {
    for text in
        ["1 7\n2 1\n6 3", "#Life 1.06\n1 7\n2 1\n6 3", "x,y\n7,1\n1,2\n3,6", "1 7 1\n2 1 1\n6 3 1"]
    {
        assert_eq!(cells(&read_with(text, "row-first=yes").unwrap()), CELLS, "{text:?}");
    }
}

#[test]
fn lines_below_a_list_are_skipped() {
    for text in [
        "7 1\n1 2\n3 6\nThe end",
        "7 1\n1 2\n3 6\n-1",
        "7 1\n1 2\n3 6\n-1 -1",
        "3\n7 1\n1 2\n3 6\n1\n5 5",
    ] {
        assert_eq!(cells(&read(text)), CELLS, "{text:?}");
        assert_warns(&read(text), "skipped");
    }
    for text in ["0 0\n1 1\n-1 -1", "-3 1\n5 5\n-1 -1"] {
        assert_eq!(read(text).population(), 3, "{text:?}");
    }
    assert_refused("7 1\n1 2\n3 6\n4\n5 5", (4, 2), "a coordinate");
}

#[test]
fn a_size_above_a_list_is_the_file_s_own() {
    let mut pattern = read("3\n4\n100\n2\n3 0\n1 2");
    assert_warns(&pattern, "the size 4x3");
    assert_eq!(pattern.own_size(), Some((4, 3)));
    assert_eq!(pattern.set_grid(torus(4, 3)), Ok(false));
    assert_eq!(picture(&pattern), "0001/0000/0100");
    let below_count = "3\n9 8\n7 1\n1 2\n3 6";
    assert_refused(below_count, (2, 1), "or the board's size");
    assert_refused("100\n9 8\n7 1\n1 2\n3 6", (2, 1), "or the board's size");
    assert_eq!(cells(&read_with(below_count, "size-line=yes").unwrap()), CELLS);
    assert_eq!(cells(&read("100\n9 8\n7,1\n1,2\n3,6")), CELLS);
    // These cells fit only if they count from 1.
    for options in ["", "origin=1,1"] {
        assert_eq!(picture(&read_with("3\n3\n3 3\n1 2\n2 2", options).unwrap()), "000/110/001");
    }
    for size in [
        "9,8\n(7, 1)\n(1, 2)\n(3, 6)",
        "9 8\n\n7 1\n1 2\n3 6",
        "9x8\n7 1\n1 2\n3 6",
        "9 8\n7,1\n1,2\n3,6",
    ] {
        assert_eq!(
            (cells(&read(size)), read(size).own_size()),
            (CELLS.into(), Some((9, 8))),
            "{size:?}"
        );
    }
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
fn a_failed_formula_is_no_comment() {
    assert_refused("x,y\n1,2\n#DIV/0!,3\n4,5", (3, 1), "a coordinate");
    assert_refused("x,y\n1,2\n#VALUE!,3", (3, 1), "a coordinate");
}

#[test]
fn a_column_of_states_under_any_name_brings_no_dead_cell_to_life() {
    for (name, live, dead) in [("v", "1", "0"), ("filled", "true", "false"), ("cell", "T", "F")] {
        let text = format!("x,y,{name}\n7,1,{live}\n1,2,{dead}");
        assert_refused(&text, (1, 5), &format!("set alive to {live}"));
        assert_eq!(cells(&read_with(&text, &format!("alive={live}")).unwrap()), [(7, 1)]);
        assert_eq!(cells(&read_with(&text, "input-format=coordinates").unwrap()), CELLS[..2]);
    }
    assert_refused("x,y,note,v\n7,1,first,1\n1,2,next,0", (1, 10), "name it alive");
    assert_eq!(cells(&read("x,y,type\n7,1,Alive\n1,2,Dead")), [(7, 1)]);
    let mixed = "x,y,type\n1,2,empty\n7,1,alive";
    assert_refused(mixed, (1, 5), "may be alive or dead");
    assert_eq!(cells(&read_with(mixed, "alive=alive").unwrap()), [(7, 1)]);
    assert_eq!(cells(&read("step,x,y\n0,7,1\n1,1,2")), [(7, 1)]);
    for text in ["x,y,z\n7,1,0\n1,2,0", "x,y,age\n7,1,0\n1,2,1", "x,y,n\n7,1,0\n1,2,3"] {
        assert_eq!(cells(&read(text)), CELLS[..2], "{text:?}");
    }
}

#[test]
fn a_title_of_two_words_names_no_columns() {
    for title in ["Live cells", "Cells alive:", "Generation 6", "Rule book", "px,py"] {
        let pattern = read(&format!("{title}\n7 1\n1 2\n3 6"));
        assert_eq!(cells(&pattern), CELLS, "{title}");
        assert_warns(&pattern, "skipped text above");
    }
    for names in ["step count", "year population", "time alive", "width,weight"] {
        assert_refused(&format!("{names}\n1 7\n2 9"), (1, 1), "not named x and y");
    }
}
