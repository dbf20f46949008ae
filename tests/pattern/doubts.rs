//! Files that could be read in two ways. Evidence in the file settles it, or else the file is refused
//! with an option for each reading.

use life::{Pattern, WarningKind};

use crate::{assert_warns, cells, file_error, picture, read, read_with};

const GLIDER: &str = "010/001/111";

#[test]
fn an_ambiguous_file_is_refused_and_each_option_gives_its_reading() {
    let wide = "0010000000\n0001000000\n0111000000";
    let wide_picture = wide.replace('\n', "/");
    for (text, readings) in [
        ("1 1\n0 1", [("input-format=matrix", "11/01"), ("input-format=coordinates", "11")]),
        ("[0, 1]\n[1, 1]", [("input-format=matrix", "01/11"), ("input-format=coordinates", "11")]),
        ("X X\nX X", [("input-format=plaintext", "101/101"), ("input-format=matrix", "11/11")]),
        ("..######", [("alive=#", "00111111"), ("alive=##", "0111")]),
        (
            "X   X\nX   X",
            [("input-format=plaintext", "10001/10001"), ("input-format=matrix", "101/101")],
        ),
        ("@#\n##\n@@", [("alive=@", "10/00/11"), ("alive=#", "01/11/00")]),
        ("3,2\n0,0\n2,1", [("size-line=no", "1000/0010/0001"), ("size-line=yes", "100/001")]),
        (
            "(3, 2)\n(0, 0)\n(2, 1)",
            [("size-line=no", "1000/0010/0001"), ("size-line=yes", "100/001")],
        ),
        ("0,1\n4,1\n4,2", [("size-line=no", "10001/00001"), ("size-line=yes", "1/1")]),
        (
            &format!("11\n{wide}"),
            [
                ("size-line=no", &*format!("1100000000/{wide_picture}")),
                ("size-line=yes", &wide_picture),
            ],
        ),
    ] {
        let error = file_error(text.parse::<Pattern>());
        let offered =
            error.alternatives().iter().map(|it| format!("{}={}", it.option(), it.value()));
        assert_eq!(offered.collect::<Vec<_>>(), readings.map(|(option, _)| option), "{error}");
        for (option, expected) in readings {
            assert_eq!(picture(&read_with(text, option).unwrap()), expected, "{text:?} {option}");
        }
    }
}

#[test]
fn evidence_in_the_file_settles_it() {
    for (text, expected) in [
        // A list does not repeat a cell, and coordinates come in round brackets.
        ("1 1\n1 0\n1 0", "11/10/10"),
        ("2 3\n0 1\n0 1\n1 1", "01/01/11"),
        ("11 11\n11 11", "11011/11011"),
        ("# matrix\n0,1\n1,1", "01/11"),
        ("5 5\n5 6\n5 5", "1/1"),
        ("(0, 0)\n(1, 1)", "10/01"),
        // The first pair lies among the others.
        ("0,1\n1,2\n2,0\n2,1\n2,2", "001/101/011"),
        ("2 2\n1 2\n0 2\n2 1\n1 0", GLIDER),
        // Numbers that the rows do not bear out as a size are rows.
        ("111\n1\n01", "111/100/010"),
        ("1\n111\n101", "100/111/101"),
        ("11\n11\n0011\n0011", "1100/1100/0011/0011"),
        ("11  \n11  \n  11\n  11", "1100/1100/0011/0011"),
        ("10\n0010000000\n0001000000", "0010000000/0001000000"),
        (",,,\n,1,1,\n,,1,1\n,,,", "0000/0110/0011/0000"),
        // Initials and signs mean the same however common they are.
        ("T T F\nT T T", "110/111"),
        ("yyn\nyyy", "110/111"),
        ("1 1 -1\n1 1 1", "110/111"),
        ("2 3\nX X X\nX X X", "111/111"),
        ("FFF\nFFF", "000/000"),
        ("#e#\ne#e", "101/010"),
    ] {
        assert_eq!(picture(&read(text)), expected, "{text:?}");
    }
    assert_eq!(picture(&read_with("0,1,2\n0,1,0\n0,0,1\n1,1,1\n", "alive=1").unwrap()), GLIDER);
}

#[test]
fn advice_is_data_that_a_caller_can_word() {
    let pattern = read("Glider\n1211\n1111");
    let [title, mark] = pattern.warning_details() else {
        panic!("{:?}", pattern.warning_details())
    };
    assert_eq!(
        (title.kind(), title.line(), title.alternatives()),
        (WarningKind::Skipped, Some(1), &[][..])
    );
    let cause = "line 2: took '2', the much rarer mark, for alive";
    assert_eq!(mark.to_string(), format!("{cause}; if not, set alive to 1"));
    assert_eq!(
        mark.worded(&|it| Some(format!("pass {}", it.value()))),
        format!("{cause}; if not, pass 1")
    );
    assert_eq!(mark.worded(&|_| None), cause);
    assert_warns(
        &read_with("x = 1, y = 1, rule = Life:T4\no!", "origin=1,1").unwrap(),
        "no origin applies",
    );
}

#[test]
fn every_small_picture_of_ones_on_spaces_is_read() {
    let from_corner = |cells: Vec<(i64, i64)>| {
        let left = cells.iter().map(|it| it.0).min().unwrap();
        cells.iter().map(|&(x, y)| (x - left, y - cells[0].1)).collect::<Vec<_>>()
    };
    for (cols, rows) in [(3, 3), (2, 4)] {
        for bits in 1..1 << (cols * rows) {
            let is_alive = |&(x, y): &(i64, i64)| bits >> (y * cols + x) & 1 == 1;
            let row = |y| (0..cols).map(move |x| (x, y));
            let line =
                |y| row(y).map(|it| if is_alive(&it) { '1' } else { ' ' }).collect::<String>();
            let text: String = (0..rows).map(|y| line(y).trim_end().to_owned() + "\n").collect();
            // These rows alone are a full matrix, as we write one.
            if text.lines().any(|line| !["", "1 1"].contains(&line)) {
                let expected = from_corner((0..rows).flat_map(row).filter(is_alive).collect());
                assert_eq!(from_corner(cells(&read(&text))), expected, "{text:?}");
            }
        }
    }
    let error = file_error("1   1".parse::<Pattern>());
    assert!(error.to_string().ends_with("on spaces, set input-format to plaintext"), "{error}");
    assert_eq!(picture(&read_with("1   1", "input-format=plaintext").unwrap()), "10001");
}
