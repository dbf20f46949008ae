//! Files that could be read in two ways: the reading taken, and the warning that names the other.

use crate::{assert_warns, read, read_with};

#[test]
fn a_doubtful_reading_is_never_silent() {
    let glider = "0010000000\n0001000000\n0111000000\n";
    for (text, population, warning) in [
        (&*format!("10\n10\n{glider}"), 5, "size-line to no"),
        (&format!("10\n{glider}"), 5, "size-line to no"),
        (&format!("11\n{glider}"), 7, "size-line to yes"),
        ("10,10\n(1,2)\n(2,2)\n(3,2)\n", 3, "size-line to no"),
        ("11  \n11  \n  11\n  11\n", 8, "size-line to yes"),
        ("11\n11\n0011\n0011\n", 8, "size-line to yes"),
        ("3 3\n11\n", 2, "size-line to no"),
        ("10,10\n-1,0\n0,0\n1,0\n", 4, "size-line to yes"),
        ("10,10\n1,0\n", 2, "size-line to yes"),
        ("0 1 0\n# 1 0\n1 1 1\n", 4, "as wide as a row"),
        (",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n", 5, "skipped text"),
        ("P1\n3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n", 5, "width first"),
    ] {
        let pattern = read(text);
        assert_eq!(pattern.population(), population, "{text}");
        assert_warns(&pattern, warning);
    }
}

#[test]
fn what_only_looks_doubtful_is_read_rightly() {
    for (text, population) in [
        ("111\n1\n01\n", 5),
        ("1\n111\n101\n", 6),
        (",,,,\n,1,1,,\n,,1,1,\n,,,,\n", 4),
        (",x,y\n0,4,5\n1,5,5\n", 2),
        ("id;x;y;alive\n1;4;5;1\n2;5;5;0\n", 1),
        ("glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}", 5),
        ("x,y,alive\n0,0,no\n1,0,yes\n2,0,off\n3,0,.\n", 1),
    ] {
        assert_eq!(read(text).population(), population, "{text}");
    }
    assert_eq!(read_with("0,1,2\n0,1,0\n0,0,1\n1,1,1\n", "alive=1").unwrap().population(), 5);
}

#[cfg(feature = "json")]
#[test]
fn json_says_what_it_skips() {
    let sized = "[[10,10],[1,0],[2,1],[0,2]]";
    assert_warns(&read(sized), "size-line to yes");
    assert_eq!(read_with(sized, "size-line=yes").unwrap().own_size(), Some((10, 10)));
    assert_warns(&read(r#"[{"x":1,"y":2,"dead":true}]"#), "\"dead\"");
    assert_warns(&read(r#"{"rows":10,"cols":10,"grid":[[0,1,0],[0,0,1],[1,1,1]]}"#), "3x3");

    let nested = r#"{"cell":{"width":9,"height":9},"width":20,"height":30,"cells":[[1,2],[3,4]]}"#;
    assert_eq!(read(nested).own_size(), Some((20, 30)));
    for (text, population) in [
        (r#"{"gridSize":[10,10],"cells":[[1,2],[3,4],[5,6]]}"#, 3),
        (r#"{"pattern":[".O.","..O","OOO"]}"#, 5),
        (r#"["0 1 0","0 0 1"]"#, 2),
        (r#"[{"x":1,"y":2,"alive":null},{"x":2,"y":2,"status":"alive"}]"#, 1),
    ] {
        assert_eq!(read(text).population(), population, "{text}");
    }
}
