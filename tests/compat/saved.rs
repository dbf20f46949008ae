//! Files that the released command saved open whole.
//!
//! Each file in saved/ is named after the test vector that `life run` ran to make it.

use std::{fs, path::Path};

use life::{Automaton, Grid, Pattern, Rule};

use crate::vectors::Vector;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compat/saved");

#[test]
fn every_saved_file_opens_whole() {
    let files: Vec<_> = fs::read_dir(FOLDER).unwrap().map(Result::unwrap).collect();
    assert_eq!(files.len(), 29);
    for file in files {
        check_file(file.file_name().to_str().unwrap());
    }
}

fn load(file: &str) -> Pattern {
    Pattern::load(Path::new(FOLDER).join(file)).unwrap()
}

fn check_file(file: &str) {
    let (name, extension) = file.trim_end_matches(".gz").split_once('.').unwrap();
    let vector = Vector::all().find(|vector| vector.name == name).unwrap();
    let mut pattern = load(file);
    let is_about_golly = |warning: &str| vector.rule.is_born(0) && warning.contains("Golly");
    assert_eq!(pattern.warnings().find(|warning| !is_about_golly(warning)), None, "{file}");

    let kept = match extension {
        "rle" | "mc" => (vector.rule, vector.grid(), vector.generations),
        "lif" => (vector.rule, Grid::Plane, 0),
        _ => (Rule::LIFE, Grid::Plane, 0),
    };
    assert_eq!((pattern.rule(), pattern.grid(), pattern.generation()), kept, "{file}");
    if extension != "life106" {
        assert_eq!(pattern.name(), Some("Soup № 1"), "{file}");
        assert_eq!(pattern.author(), Some("The test suite"), "{file}");
        let comments: Vec<_> = pattern.comments().collect();
        assert_eq!(comments, ["First comment.", "Second comment, with a café."], "{file}");
    }

    // Where a format loses the grid, giving it again puts every cell back in its place.
    let centred = pattern.set_grid(vector.grid()).unwrap();
    assert!(!centred, "{file}");
    let mut cells: Vec<_> = Automaton::from_pattern(&pattern).unwrap().live_cells().collect();
    if extension == "cells" && vector.grid() == Grid::Plane {
        // A picture has no place on the plane, so it takes that of the same pattern as RLE.
        let from = pattern.bounding_box().unwrap();
        let to = load(&format!("{name}.rle")).bounding_box().unwrap();
        for (x, y) in &mut cells {
            (*x, *y) = (*x + to.x - from.x, *y + to.y - from.y);
        }
    }
    vector.check(cells, file);
}
