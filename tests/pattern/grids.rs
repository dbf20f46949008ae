//! Where cells lie on a bounded grid.

use life::{Error, Format, Grid, Pattern};

use crate::{FORMATS, assert_refused, cells, read, torus, written};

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
fn b0_files_warn_where_golly_differs_and_convert_both_ways() {
    for (rule, generation, is_flipped, warnings) in [
        ("B03/S238:T5,3", 0, true, 1),
        ("B03/S236H:K5,3", 2, true, 1),
        ("B03/S23:T5,3", 1, true, 1),
        ("B03/S23:T5,3", 2, false, 0),
        ("B03/S23:P5,3", 0, false, 1),
        ("B03/S23:P5,3", 1, true, 2),
        ("B03/S238:T5,0", 1, false, 0),
        ("B3/S238:P5,3", 1, false, 0),
    ] {
        let file =
            read(&format!("#CXRLE Gen={generation}\nx = 5, y = 3, rule = {rule}\nob3o2$bo!"));
        assert_eq!(file.warnings().count(), warnings, "{rule} at {generation}");
        let mut pattern = file.clone();
        assert_eq!(pattern.convert_b0(), Ok(is_flipped), "{rule} at {generation}");
        if is_flipped {
            let all = (0..15).map(|i| (i % 5, i / 5));
            let mut wanted: Vec<_> = all.filter(|cell| !cells(&file).contains(cell)).collect();
            let mut flipped = cells(&pattern);
            flipped.sort();
            wanted.sort();
            assert_eq!((flipped, pattern.warnings().count()), (wanted, warnings - 1));
            let on_saving = [&file, &pattern].map(|it| it.warnings_for(life::Format::Rle).len());
            assert_eq!(on_saving, [warnings, warnings - 1]);
        }
        pattern.convert_b0().unwrap();
        assert_eq!(pattern, file);
    }
    let mut vast = read("x = 1, y = 1, rule = B0/S8:T1,2000000000\no!");
    assert!(matches!(vast.convert_b0(), Err(Error::Argument(_))));
}

#[test]
fn changing_the_grid_warns_where_b0_changes_what_cells_mean() {
    let mut pattern = read("x = 3, y = 1, rule = AntiLife\n3o!");
    assert_eq!(pattern.warnings().count(), 0);
    pattern.set_grid(torus(8, 8)).unwrap();
    pattern.set_grid(torus(9, 9)).unwrap();
    assert_eq!(pattern.warnings().count(), 1);
    pattern.set_grid(Grid::Plane).unwrap();
    assert!(pattern.warnings().last().unwrap().contains("without end"));
    assert_eq!((pattern.convert_b0(), pattern.warnings().next()), (Ok(false), None));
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
