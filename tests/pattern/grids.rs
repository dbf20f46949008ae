//! Where cells lie on a bounded grid.

use life::{Edges, Error, Format, Grid, Pattern};

use crate::{FORMATS, assert_refused, cells, read, written};

fn torus(cols: usize, rows: usize) -> Grid {
    Grid::Bounded { cols, rows, edges: Edges::Torus }
}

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
    assert_eq!(cells(&read("x = 0, y = 0, rule = B3/S23:T2,1\n9$9b2o!")), [(0, 0), (1, 0)]);

    let corner = read("x = 8, y = 5, rule = B3/S23:P8,5\n4$7bo!");
    let text = "#CXRLE Pos=-4,-2\nx = 8, y = 5, rule = B3/S23:P8,5\n4$7bo!\n";
    assert_eq!(written(&corner, Format::Rle), text);
    assert_eq!(corner.to_plane().unwrap().live_cells().collect::<Vec<_>>(), [(7, 4)]);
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
