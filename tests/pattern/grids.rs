//! Where cells lie on a bounded grid.

use life::{Error, Format, Grid, Pattern};

use crate::{FORMATS, assert_refused, assert_warns, cells, picture, read, torus, written};

#[test]
fn a_full_size_header_keeps_cells_at_the_edge() {
    for (grid, population) in [("P5,5", 2), ("T5,5", 3)] {
        let pattern = read(&format!("x = 5, y = 5, rule = B3/S23:{grid}\n$o$o$o!"));
        assert_eq!(cells(&pattern), [(0, 1), (0, 2), (0, 3)]);
        let mut board = pattern.to_board().unwrap();
        board.advance(1);
        assert_eq!(board.population(), population);
    }
}

#[test]
fn a_glider_on_8_by_6_first_repeats_at_96() {
    let start = read("x = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!").to_board().unwrap();
    assert_eq!((1..200).find(|&n| start.advanced(n).unwrap() == start), Some(96));
}

#[test]
fn files_count_from_the_middle() {
    assert_eq!(cells(&read("#CXRLE Pos=-4,2\nx = 1, y = 1, rule = B3/S23:T8,5\no!")), [(0, 4)]);
    assert_eq!(cells(&read("x = 2, y = 1, rule = B3/S23:T8,5\nbo!")), [(4, 2)]);

    let corner = read("x = 8, y = 5, rule = B3/S23:P8,5\n4$7bo!");
    let text = "#CXRLE Pos=-4,-2\nx = 8, y = 5, rule = B3/S23:P8,5\n4$7bo!\n";
    assert_eq!(written(&corner, Format::Rle), text);
    assert_eq!(corner.to_plane().unwrap().live_cells().collect::<Vec<_>>(), [(7, 4)]);
}

#[test]
fn rle_without_a_position_lands_where_golly_puts_it() {
    let first = |header: &str| cells(&read(&format!("{header}\n$bo!")))[0];
    assert_eq!(first("x = 2, y = 2, rule = Life:T8,6"), (4, 3));
    assert_eq!(first("x = 1, y = 1, rule = Life:T8,6"), (5, 4));
    for size in ["x = 0, y = 0", "x = 9, y = 2", "x = 2, y = 0"] {
        assert_eq!(first(&format!("{size}, rule = Life:K8,6")), (1, 1), "{size}");
    }
    assert_eq!(first("x = 2, y = 100, rule = Life:T8,0"), (4, -49));
    assert_eq!(first("x = 0, y = 0, rule = Life:P0,6"), (1, 1));

    let outside = read("x = 0, y = 0, rule = B3/S23:T2,1\n9$9b2o!");
    assert_eq!(cells(&outside), [(0, 0), (1, 0)]);
    assert!(outside.warnings().any(|warning| warning.contains("centred")));
}

#[test]
fn every_kind_of_grid_and_rule_is_written_and_read_back() {
    for grid in ["T8+3,6", "K8*+1,6", "C8,6", "S8", "T8,0", "P0,6"] {
        for rule in ["B3/S2-i34q", "B2/S34H", "W110", "MAPAP8A/w"] {
            let pattern =
                read(&format!("#CXRLE Pos=-4,-3\nx = 8, y = 6, rule = {rule}:{grid}\no5$7bo!"));
            assert_eq!(
                (pattern.rule(), pattern.grid()),
                (rule.parse().unwrap(), grid.parse().unwrap())
            );
            for format in [Format::Rle, Format::Macrocell] {
                assert_eq!(read(&written(&pattern, format)), pattern, "{format}");
            }
            assert_eq!(read(&written(&pattern, Format::Life105)).rule(), pattern.rule());
        }
    }
    assert_refused("x = 9, y = 1, rule = Life:T8,0\n9o!", (1, 22), "9x1");
}

#[test]
fn marked_rules_open_as_their_base_and_saving_says_so() {
    let pattern = read("x = 9, y = 1, rule = B36/S23Super:T9,1\nABCGHOPXpA!");
    assert_eq!(cells(&pattern), [(0, 0), (2, 0), (3, 0), (5, 0), (8, 0)]);
    assert_eq!(pattern.rule().to_string(), "B36/S23");
    assert_eq!(pattern.dropped_by(Format::Rle), ["marks"]);
    assert_refused("x = 1, y = 1, rule = tlifeHistory\nG!", (2, 1), "'G'");
    assert_refused("x = 1, y = 1, rule = LifeSuper\nF!", (2, 1), "state 6");
}

#[test]
fn b0_files_hold_the_cells_that_differ_from_the_background() {
    for (rule, generation, is_flipped) in [
        ("B03/S238:T5,3", 0, true),
        ("B03/S236H:K5,3", 2, true),
        ("B03/S23:T5,3", 1, true),
        ("B03/S23:T5,3", 2, false),
        ("B03/S23:P5,3", 1, true),
        ("B3/S238:P5,3", 1, false),
    ] {
        let body = "ob3o2$bo!";
        let pattern = read(&format!("#G {generation}\nx = 5, y = 3, rule = {rule}\n{body}"));
        let expected = if is_flipped { "01000/11111/10111" } else { "10111/00000/01000" };
        assert_eq!(picture(&pattern), expected, "{rule} at {generation}");
        assert!(written(&pattern, Format::Rle).trim_end().ends_with(body));
        for format in [Format::Rle, Format::Macrocell] {
            let text = written(&pattern, format);
            assert_eq!(text.contains("as in Golly"), is_flipped);
            let mut again = read(&text);
            assert_eq!(again.convert_b0(), Ok(is_flipped));
            assert_eq!(again, pattern, "{text}");
        }
    }
    assert_eq!(read("x = 1, y = 1, rule = B03/S238:T5,0\no!").population(), 1);
    assert_warns(&read("x = 1, y = 1, rule = B03/S23:P5,3\no!"), "beyond dead edges");
    assert_refused("x = 1, y = 1, rule = B0/S8:T1,2000000000\no!", (1, 22), "2^26 rows");
}

#[test]
fn b0_files_of_the_first_releases_hold_true_states() {
    let tree = "#R AntiLife:T8,8\n***$";
    assert_eq!(read(&format!("[M2] (torus-life)\n{tree}")).population(), 3);
    assert_eq!(read(&format!("[M2] (golly 4.0)\n{tree}")).population(), 61);

    let mut pattern = read("#CXRLE Pos=-4,-4\nx = 8, y = 8, rule = AntiLife:T8,8\n3o!");
    assert_eq!(pattern.population(), 3);
    assert_warns(&pattern, "set from-golly to yes");
    for _ in 0..2 {
        assert_eq!(pattern.convert_b0(), Ok(true));
        assert_eq!((pattern.population(), pattern.warnings().next()), (61, None));
    }
}

#[test]
fn changing_the_grid_keeps_what_b0_cells_mean_or_warns() {
    let mut from_golly = read("x = 3, y = 1, rule = AntiLife:T8,8\n3o!");
    for (grid, population) in [(torus(10, 10), 97), (Grid::Plane, 3)] {
        from_golly.set_grid(grid).unwrap();
        assert_eq!((from_golly.population(), from_golly.warnings().next()), (population, None));
    }
    let mut pattern = read("x = 3, y = 1, rule = AntiLife\n3o!");
    pattern.set_grid(torus(8, 8)).unwrap();
    pattern.set_grid(torus(9, 9)).unwrap();
    assert_warns(&pattern, "Golly stores the dead ones");
    pattern.set_grid(Grid::Plane).unwrap();
    assert!(pattern.warnings().last().unwrap().contains("without end"));
}

#[test]
fn a_turned_grid_has_the_turned_future() {
    let mut refused = 0;
    for grid in ["T8+3,6", "T8,6-1", "K8*,6", "K8,6*", "K8*+1,6", "K8,6*+1", "C8,6", "S8", "P8,6"] {
        let mut board = life::Board::on(grid.parse().unwrap()).unwrap();
        board.randomize(0.4, 3).unwrap();
        for orientation in life::Orientation::ALL {
            let turned = |board: &life::Board| {
                let mut pattern = Pattern::from_board(board)?;
                pattern.turn(orientation).and_then(|()| pattern.to_board())
            };
            match turned(&board) {
                Ok(start) => assert_eq!(
                    start.advanced(4),
                    turned(&board.advanced(4).unwrap()),
                    "{grid} {orientation}"
                ),
                Err(_) => refused += 1,
            }
        }
    }
    assert_eq!(refused, 3 * 4);
}

#[test]
fn cells_off_the_grid_are_an_error_with_the_size_needed() {
    assert_refused("x = 5, y = 1, rule = B3/S23:T4,4\n5o!", (1, 22), "5x1");
    assert_refused("#CXRLE Pos=2,0\nx = 1, y = 1, rule = B3/S23:T4,4\no!", (2, 22), "5x1");
    assert_refused("[M2]\n#R B3/S23:P4,4\n*$\n4 1 0 0 0", (2, 4), "16x14");
}

#[test]
fn a_new_grid_centres_only_what_would_lie_outside() {
    for format in [Format::Rle, Format::Macrocell] {
        let mut pattern = read(&written(&read("#CXRLE Pos=2,-3\n3o!"), format));
        assert_eq!(pattern.to_board(), Err(Error::Unbounded));
        assert_eq!(pattern.set_grid(torus(10, 6)), Ok(false));
        assert_eq!(cells(&pattern), [(7, 0), (8, 0), (9, 0)]);

        let before = pattern.clone();
        assert_eq!(pattern.set_grid(torus(2, 6)), Err(Error::DoesNotFit { cols: 3, rows: 1 }));
        assert_eq!(pattern.set_grid(torus(0, 6)), Err(Error::Size { cols: 0, rows: 6 }));
        assert_eq!(pattern, before);

        assert_eq!(pattern.set_grid(torus(8, 6)), Ok(true));
        assert_eq!(cells(&pattern), [(3, 3), (4, 3), (5, 3)]);
    }
}

#[test]
fn giving_the_size_again_restores_every_place() {
    let pattern = read("x = 7, y = 6, rule = B3/S23:T7,6\n$4bo$3b2o!");
    for format in FORMATS {
        let mut again: Pattern = read(&written(&pattern, format));
        assert_eq!(again.set_grid(torus(7, 6)), Ok(false));
        assert_eq!(again, pattern, "{format}");
    }
}
