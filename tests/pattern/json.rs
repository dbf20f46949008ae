//! Matrices and lists in JSON.

use crate::{assert_refused, assert_warns, cells, picture, read, read_with};

#[test]
fn a_matrix_in_any_shape() {
    for text in [
        "[[0,1,0],[1,1,0]]",
        "[\n [\n  false,\n  true, false\n ],\n [true, true, false]\n]",
        r#"[[".", "X", "."], ["X", "X", "."]]"#,
        r#"{"size": [3, 2], "rows": [".X.", "XX."]}"#,
        r#"{"game": {"width": 3, "height": 2, "data": [0, 1.0, 0, 1, 1, 0]}}"#,
    ] {
        let pattern = read(text);
        assert_eq!((&*picture(&pattern), pattern.warnings().next()), ("010/110", None), "{text}");
    }
}

#[test]
fn escapes_stand_for_their_characters() {
    for text in [
        r#"[" \u2588 ", "\u2588\u2588 "]"#,
        r#"[["_", "\ud83d\udfe9", "_"], ["\uD83D\uDFE9", "🟩", "_"]]"#,
        r#"{"n\u0061me": "\u0022\\u2588", "rows": ["-\u002B-", "+\u002B-"]}"#,
    ] {
        let pattern = read(text);
        assert_eq!((&*picture(&pattern), pattern.warnings().next()), ("010/110", None), "{text}");
        assert!(pattern.name().is_none_or(|name| name == r#""\u2588"#), "{pattern:?}");
    }
    assert_eq!(read(r#"{"rule": "B36\/S23", "cells": [[5, 5]]}"#).rule().to_string(), "B36/S23");
    assert_refused("[\"\\u25\", \"\\", (1, 8), "broken JSON");
}

#[test]
fn a_list_with_its_labels() {
    let pattern = read(
        r#"{
            "name": "A \"pair\"", "rule": "B36/S23", "generation": 7, "width": 9, "height": 8,
            "cells": [{"row": 2, "col": 5}, {"x": 0, "y": 0, "alive": false}, {"x": 1, "y": 3}]
        }"#,
    );
    assert_eq!((cells(&pattern), pattern.own_size()), (vec![(5, 2), (1, 3)], Some((9, 8))));
    assert_eq!((pattern.name(), pattern.generation()), (Some("A \"pair\""), 7));
    assert_eq!(pattern.rule().to_string(), "B36/S23");
    assert_eq!(cells(&read("[[-4, 2], [0, 1]]")), [(0, 1), (-4, 2)]);
}

#[test]
fn doubts_and_faults() {
    let pairs = "[[1, 1], [0, 1]]";
    assert_refused(pairs, (1, 3), "set input-format to coordinates");
    assert_refused("[[10,10],[1,0],[2,1]]", (1, 3), "size-line to yes");
    for pattern in [
        read_with(pairs, "input-format=coordinates").unwrap(),
        read(&format!(r#"{{"live": {pairs}}}"#)),
    ] {
        assert_eq!((cells(&pattern), pattern.warnings().next()), (vec![(0, 1), (1, 1)], None));
    }
    assert_warns(&read(r#"{"first": [[5, 5]], "last": [[6, 6]]}"#), "skipped \"last\"");
    assert_warns(&read(r#"{"rule": {"b": [3, 6]}, "cells": [[5, 5]]}"#), "skipped the rule");
    assert_refused("{\"cells\":\n [[1, 2],]}", (2, 10), "broken JSON");
    assert_refused(r#"{"name": "x"}"#, (1, 1), "neither a matrix nor a list");
    assert_refused("[[[0, 1]]]", (1, 1), "more than two dimensions");
    assert_refused("[[5, 2], [1, null]]", (1, 14), "a coordinate");
    assert_refused("[[1, null], [5, 2]]", (1, 6), "a coordinate");
    assert_refused(r#"{"cells": [0, 1, 1]}"#, (1, 11), "a width and a height");
}

#[test]
fn the_cells_are_found_among_other_arrays() {
    for (text, warning) in [
        (r#"{"colours": [[255, 0, 0]], "cells": [[1, 2], [5, 3]]}"#, "skipped \"colours\""),
        (r#"{"tags": ["aa", "bb"], "world": [[1, 2], [5, 3]]}"#, "skipped \"tags\""),
        (r#"{"deadCells": [[0, 7]], "liveCells": [[1, 2], [5, 3]]}"#, "skipped \"deadCells\""),
        (r#"{"history": [[[0, 7]]], "alive": ["1,2", "5,3"]}"#, "skipped \"history\""),
        (r#"{"all": [{"cells": [[1, 2], [5, 3]]}, {"cells": [[7, 7]]}]}"#, "after the first"),
        (r#"[{"x": 1, "y": 2, "rgb": [0, 0, 0]}, {"x": 5, "y": 3}]"#, "skipped \"rgb\""),
    ] {
        assert_eq!(cells(&read(text)), [(1, 2), (5, 3)], "{text}");
        assert_warns(&read(text), warning);
    }
    let only = read(r#"[{"name": "Bar", "rows": ["X,X,X", ".,.,X"]}]"#);
    assert_eq!((&*picture(&only), only.name()), ("111/001", Some("Bar")));
    assert_eq!(only.warnings().next(), None);
}

#[test]
fn an_assignment_in_a_string_is_only_text() {
    let pattern = read(r#"{"note": "board = [[0,1],[1,0]]", "cells": [[5, 5]]}"#);
    assert_eq!(cells(&pattern), [(5, 5)]);
}

#[test]
fn no_key_is_misread_or_skipped_in_silence() {
    for rule in [r#""birth": [3, 6], "survival": [2, 3]"#, r#""rule": {"b": "36", "s": "23"}"#] {
        let pattern = read(&format!(r#"{{{rule}, "generation": 12.0, "cells": [[5, 5]]}}"#));
        assert_eq!((pattern.rule().to_string(), pattern.generation()), ("B36/S23".into(), 12));
        assert_eq!((cells(&pattern), pattern.warnings().next()), (vec![(5, 5)], None));
    }
    assert_refused(r#"{"gen": "late", "cells": [[5, 5]]}"#, (1, 10), "a generation");
    assert_refused(r#"[{"x": 1, "y": 2, "state": "sick"}]"#, (1, 29), "may be alive or dead");
    assert_warns(&read(r#"{"tick": 3, "wrap": true, "cells": [[5, 5]]}"#), r#""tick", "wrap""#);
    let states =
        r#"[{"x":1,"y":2,"alive":null},{"x":2,"y":2,"status":"alive"},{"x":3,"y":2,"dead":true}]"#;
    assert_eq!(cells(&read(states)), [(2, 2)]);
}

#[test]
fn the_outermost_size_is_the_file_s_own() {
    for (text, size) in [
        (
            r#"{"cell":{"width":9,"height":9},"width":20,"height":30,"cells":[[1,2],[3,4]]}"#,
            (20, 30),
        ),
        (r#"{"gridSize":[10,12],"cells":[[1,2],[3,4],[5,6]]}"#, (10, 12)),
        (r#"{"rows":10,"cols":12,"grid":[[0,1,0],[0,0,1],[1,1,1]]}"#, (12, 10)),
    ] {
        assert_eq!(read(text).own_size(), Some(size), "{text}");
    }
}

#[test]
fn each_line_may_hold_an_object() {
    let list =
        "{\"x\": 1, \"y\": 2}\n\n{\"x\": 4, \"y\": 2, \"alive\": false}\r\n{\"x\": 5, \"y\": 3}\n";
    assert_eq!(cells(&read(list)), [(1, 2), (5, 3)]);
    let history = read("{\"gen\": 4, \"cells\": [[5, 5]]}\n{\"gen\": 5, \"cells\": [[6, 6]]}");
    assert_eq!((cells(&history), history.generation()), (vec![(5, 5)], 4));
    assert_warns(&history, "line 2: skipped the patterns after the first");
}
