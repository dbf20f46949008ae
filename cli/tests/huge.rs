//! Every command on grids whose area no memory could hold.

use std::fs;

use serde_json::json;

use crate::support::{fails, json, life, run};

const TORUS: &str = "--size 1000000000x1000000000";

#[test]
fn a_glider_goes_round_at_once() {
    let start = json(&format!("run glider {TORUS} -n 0"), "");
    let end = json(&format!("run glider {TORUS} -n 10^15"), "");
    assert_eq!(end["bounding_box"], start["bounding_box"]);
    assert_eq!((&end["generation"], &end["population"]), (&json!(10u64.pow(15)), &json!(5)));
}

#[cfg(target_pointer_width = "64")]
#[test]
fn a_side_may_be_as_long_as_a_coordinate_allows() {
    let longest = format!("--size {0}x{0}", i64::MAX);
    let x = |n: &str| json(&format!("run glider {longest} -n {n}"), "")["bounding_box"]["x"].take();
    assert_eq!(x("4e15").as_i64(), x("0").as_i64().map(|x| x + 10i64.pow(15)));
    fails("run glider --size 2^63x8", "", 2, "too many");
    fails("run glider --rule Life:T8,99999999999999999999", "", 2, "at most 2^63 - 1");
}

#[test]
fn a_pattern_across_the_corner_is_saved_and_reopens_whole() {
    let across = life(&format!("edit glider {TORUS} --move 499999999,499999999")).succeed().out;
    let later = life("run - -n 4").input(&across).succeed().out;
    assert_eq!(json("run -", &later)["bounding_box"]["cols"], 1_000_000_000);
    for format in ["rle", "macrocell", "life105"] {
        let file = life(&format!("run - -n 4 --format {format}")).input(&across).succeed().out;
        assert_eq!(run("run - -n 0", &file).out, later, "{format}");
    }
    let list = life("run - -n 4 --format life106").input(&across).succeed().out;
    assert_eq!(json(&format!("run - -n 0 {TORUS}"), &list)["population"], 5);
    assert_eq!(json("census -", &later)["objects"][0]["name"], "glider");
    assert_eq!(json("find glider - --any-phase", &later)["count"], 1);
}

#[test]
fn it_is_counted_identified_and_searched() {
    for edges in ["torus", "dead"] {
        let grid = format!("{TORUS} --edges {edges}");
        let census = json(&format!("census r-pentomino -n 1103 {grid}"), "");
        assert_eq!(census["population"], 116);
        assert_eq!(json(&format!("find block r-pentomino -n 1103 {grid}"), "")["count"], 8);
        assert_eq!(json(&format!("identify pulsar {grid}"), "")["period"], 3);
        assert_eq!(json(&format!("run diehard --until-stable {grid}"), "")["cycle_start"], 130);
    }
    assert_eq!(json(&format!("identify glider {TORUS}"), "")["kind"], "spaceship");
}

#[test]
fn a_picture_shows_the_live_cells_and_reopens() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |line: &str| life(line).folder(&folder).succeed().out;
    in_folder(&format!("render glider {TORUS} -n 8 -o near.png"));
    let [reopened, direct] = ["near.png -n 0", &format!("glider {TORUS} -n 8")]
        .map(|start| in_folder(&format!("run {start} --json")));
    assert_eq!(reopened, direct);
    in_folder(&format!("render glider {TORUS} -n 8 --window 0,0,1e9x1e9 -o far.gif"));
}

#[test]
fn what_needs_the_whole_area_is_refused() {
    for options in ["--random 0.5", "glider --rule B03/S23"] {
        fails(&format!("run {options} {TORUS}"), "", 1, "1000000000x1000000000");
    }
    let folder = tempfile::tempdir().unwrap();
    for size in ["1e9x1e9", "1e6x1e6"] {
        for name in ["a.txt", "a.json", "a.pbm", "a.pgm", "a.npy"] {
            life(&format!("run glider --size {size} -o {name}"))
                .folder(&folder)
                .fail(1, "too large");
            fs::remove_file(folder.path().join("a.mc")).expect("the result is rescued");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
    }
}
