//! `life find`.

use serde_json::json;

use crate::support::{fails, json, run};

#[test]
fn a_table_or_json() {
    let file = "x = 12, y = 6, rule = B3/S23:T12,6\no9b2o2$5bo$5bo$5bo!";
    assert_eq!(
        run("find blinker", file).out,
        "generation 0, population 6, occurrences 2\n \
         x  y  cols  rows  orientation     phase\n\
         10  0     3     1  identity            0\n \
         5  2     1     3  rotate-90           0\n",
    );
    let turned =
        json!({ "x": 5, "y": 2, "cols": 1, "rows": 3, "orientation": "identity", "phase": 1 });
    assert_eq!(json("find 3o! - --same-orientation --any-phase", file)["occurrences"][1], turned);
    assert_eq!(json("find blinker --same-orientation", file)["count"], 1);
    assert_eq!(run("find block glider", "").out, "generation 0, population 5, occurrences 0\n");
}

#[test]
fn the_needle_is_any_pattern() {
    for needle in ["glider", "xq4_153", "bo$2bo$3o!", "-"] {
        let found = json(&format!("find {needle} r-pentomino -n 1103 --any-phase"), "bo$2bo$3o!");
        assert_eq!((&found["generation"], &found["count"]), (&json!(1103), &json!(6)), "{needle}");
    }
}

#[test]
fn mistakes_are_named() {
    for (line, status, cause) in [
        ("- -", 2, "only one"),
        ("-", 2, "only one"),
        ("! acorn", 1, "no live cells"),
        ("blok glider", 1, "no such file"),
        ("diehard glider --any-phase -n 5", 1, "no phases"),
        ("block --random 0.1 --size 2000x2000 --memory 1", 1, "--memory"),
    ] {
        fails(&format!("find {line}"), "o!", status, cause);
    }
}

#[test]
fn the_memory_limit_holds_for_an_image_to_find() {
    let image = format!("P4 4000 4000\n{}", "\0".repeat(2_000_000));
    fails("find - block --memory 1", &image, 1, "--memory");
}
