//! Small files that describe vast patterns, and numbers at the end of their range.

use life::{Error, FileErrorKind, Format, Pattern, Rect};

use crate::{FORMATS, cells, file_error, read, written};

const MAX: i64 = i64::MAX;

/// A square of live cells, 2^`level` a side.
fn full_tree(level: u32) -> String {
    let branches = (4..=level).map(|k| format!("{k} {0} {0} {0} {0}\n", k - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), branches.collect::<String>())
}

#[test]
fn a_full_tree_is_counted_and_saved_without_listing_it() {
    let pattern = read(&full_tree(40));
    assert_eq!(pattern.population(), 1 << 80);
    let again = read(&written(
        &Pattern::from_plane(&pattern.to_plane().unwrap()).unwrap(),
        Format::Macrocell,
    ));
    assert_eq!(again, pattern);
}

#[test]
fn an_absurd_save_points_to_macrocell() {
    let far_apart = Pattern::from_cells([(0, 0), (1 << 40, 1 << 40)]).unwrap();
    // 2^28 cells, each in a square of its own.
    let dust = (6..=19).map(|k| format!("{k} {0} {0} {0} {0}\n", k - 3)).collect::<String>();
    let dust = read(&format!("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n{dust}"));
    let mut saves = vec![(far_apart, Format::Plaintext), (dust, Format::Rle)];
    saves.extend(FORMATS[..4].iter().map(|&format| (read(&full_tree(40)), format)));
    saves.extend(FORMATS[1..4].iter().map(|&format| (read("1000000000000o!"), format)));
    saves.extend(crate::tables::MATRICES.map(|format| (read(&full_tree(40)), format)));
    for (pattern, format) in saves {
        let error = file_error(pattern.to_bytes(format));
        assert_eq!(error.kind(), FileErrorKind::Limit);
        assert!(error.to_string().contains(".mc"), "{error}");
    }
}

#[test]
fn vast_counts_and_grids_are_read_and_written() {
    let pattern = read("1000000000000o1000000000000$o!");
    assert_eq!(pattern.to_plane().unwrap().population(), 1_000_000_000_001);
    assert_eq!(read(&written(&pattern, Format::Rle)), pattern);

    let vast_grid = read("x = 1, y = 1, rule = B3/S23:T2000000000,2000000000\no!");
    assert_eq!(cells(&vast_grid), [(1_000_000_000, 1_000_000_000)]);
    assert_eq!(read(&written(&vast_grid, Format::Rle)), vast_grid);
    assert_eq!(vast_grid.to_string(), "O\n");
}

#[test]
fn a_short_file_cannot_ask_for_a_board_of_any_size() {
    let board = read("x = 1, y = 1, rule = B3/S23:T200000,200000\no!").to_board();
    assert!(matches!(board, Err(Error::BoardLimit { .. } | Error::Size { .. })));
}

#[test]
fn the_corners_of_the_plane_can_be_saved() {
    let corners = [(-MAX, -MAX), (MAX, -MAX), (-MAX, MAX), (MAX - 1, MAX), (MAX, MAX)];
    let pattern = Pattern::from_cells(corners).unwrap();
    let everything = Rect { x: -MAX, y: -MAX, cols: u64::MAX, rows: u64::MAX };
    assert_eq!(pattern.bounding_box(), Some(everything));
    for format in [Format::Rle, Format::Life105, Format::Life106, Format::Macrocell] {
        assert_eq!(cells(&read(&written(&pattern, format))), corners, "{format}");
    }
    assert_eq!(Pattern::from_cells([(i64::MIN, 0)]), Err(life::Error::CoordinateOverflow));
}

#[test]
fn numbers_never_wrap() {
    for text in [
        "18446744073709551616o!".into(),
        "18446744073709551615bo!".into(),
        "o18446744073709551615$o!".into(),
        "x = 99999999999999999999, y = 1\no!".into(),
        "#CXRLE Gen=18446744073709551616\no!".into(),
        format!("#CXRLE Pos={MAX},0\n2o!"),
        format!("#Life 1.05\n#P 0 {MAX}\n*\n*"),
        format!("#Life 1.06\n{} 0", i64::MIN),
        full_tree(64),
        full_tree(255),
        full_tree(256),
    ] {
        let error = file_error(text.parse::<Pattern>());
        assert_eq!(error.kind(), FileErrorKind::Limit, "{error}");
        assert!(error.line().is_some(), "{error}");
    }
}

#[test]
fn a_flood_of_comments_is_refused() {
    for text in ["#C\n".repeat(1 << 21) + "o!", format!("O\n{}", "!\n".repeat(1 << 21))] {
        let error = file_error(text.parse::<Pattern>());
        assert_eq!(error.kind(), FileErrorKind::Limit);
        assert!(error.to_string().contains("lines of comment"), "{error}");
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let error = file_error(Pattern::from_bytes(&vec![0; (256 << 20) + 1]));
    assert_eq!(error.kind(), FileErrorKind::Limit);
    assert_eq!(error.to_string(), "the file is over the limit of 256 MiB");
}
