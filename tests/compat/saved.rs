//! The pattern files that each release saved open whole, as far as their format kept the pattern.

use std::{fs, path::Path};

use life::{Automaton, Format, Grid, Pattern, ReadOptions, Rule};

use super::vectors::{Point, Vector};

const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compat/saved");

/// What a pattern had besides its cells when it was saved.
struct Original {
    rule: Rule,
    grid: Grid,
    generation: u64,
    is_labelled: bool,
}

/// What the releases kept in one format.
struct Kept {
    grid_and_generation: bool,
    rule: bool,
    labels: bool,
    /// On a bounded grid every format keeps it, once the grid is given again.
    position_on_the_plane: bool,
}

impl Kept {
    fn by(extension: &str) -> Self {
        let extension = extension.trim_end_matches(".gz");
        let keeps_all = matches!(extension, "rle" | "mc" | "pbm");
        Self {
            grid_and_generation: keeps_all,
            rule: keeps_all || extension == "lif",
            labels: keeps_all || matches!(extension, "lif" | "cells"),
            position_on_the_plane: keeps_all || matches!(extension, "lif" | "life106"),
        }
    }
}

/// Each file is named after the test vector that `life run` ran to make it.
#[test]
fn version_1_opens_whole() {
    let folder = Path::new(SAVED).join("version-1");
    let files: Vec<_> = fs::read_dir(&folder).unwrap().map(Result::unwrap).collect();
    assert_eq!(files.len(), 29);
    for file in files {
        let file = file.file_name().into_string().unwrap();
        let (name, extension) = file.split_once('.').unwrap();
        let vector = Vector::all().find(|vector| vector.name == name).unwrap();
        let (rule, grid, generation) = (vector.rule, vector.grid(), vector.generations);
        let original = Original { rule, grid, generation, is_labelled: true };
        let kept = Kept::by(extension);

        let pattern = load(&folder.join(&file));
        check_warnings(&pattern, &original, &file);
        check_all_but_cells(&pattern, &original, &kept, &file);
        let mut cells = cells_on(grid, pattern, &file);
        if grid == Grid::Plane && !kept.position_on_the_plane {
            let placed = load(&folder.join(format!("{name}.rle")));
            move_onto(&mut cells, &cells_on(grid, placed, &file));
        }
        vector.check(cells, &file);
    }
}

/// The head of version-2.tsv explains its fields.
#[test]
fn version_2_opens_whole() {
    let folder = Path::new(SAVED).join("version-2");
    let mut opened = 0;
    for line in include_str!("saved/version-2.tsv").lines().filter(|line| !line.starts_with('#')) {
        let fields: [&str; 9] = line.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let [name, rule, grid, generation, x, y, picture, labelled, extensions] = fields;
        let original = Original {
            rule: rule.parse().unwrap(),
            grid: grid.parse().unwrap(),
            generation: generation.parse().unwrap(),
            is_labelled: labelled == "yes",
        };
        let wanted = cells_of_picture(picture, (x.parse().unwrap(), y.parse().unwrap()));
        let is_two_cells_wide = picture.find('/') == Some(2);

        for extension in extensions.split(' ') {
            let file = format!("{name}.{extension}");
            let kept = Kept::by(extension);
            let pattern = load(&folder.join(&file));
            // The release warned of these two as well.
            if !is_two_cells_wide && !wanted.is_empty() {
                check_warnings(&pattern, &original, &file);
            }
            check_all_but_cells(&pattern, &original, &kept, &file);
            let mut cells = cells_on(original.grid, pattern, &file);
            if original.grid == Grid::Plane && !kept.position_on_the_plane {
                move_onto(&mut cells, &wanted);
            }
            assert_eq!(cells, wanted, "{file}");
            opened += 1;
        }
    }
    assert_eq!(opened, fs::read_dir(folder).unwrap().count());
}

/// Two kinds of saved file have a second reading, and need the option that settles it.
fn load(path: &Path) -> Pattern {
    let mut options = ReadOptions::default();
    match path.file_name().unwrap().to_str().unwrap() {
        // The release itself took these for coordinates, and told its user to name the format.
        "two-columns.txt" | "two-columns.csv" => options.format = Some(Format::Matrix),
        // This has the same bytes as a glider drawn in black on white.
        "live-border.pgm" => options.alive = Some("white".into()),
        _ => {}
    }
    Pattern::load_with(path, &options).unwrap_or_else(|error| panic!("{error}"))
}

/// The only warning that a saved file may get is that Golly treats its B0 rule differently.
fn check_warnings(pattern: &Pattern, original: &Original, file: &str) {
    for warning in pattern.warnings() {
        assert!(original.rule.is_born(0) && warning.contains("Golly"), "{file}: {warning}");
    }
}

fn check_all_but_cells(pattern: &Pattern, original: &Original, kept: &Kept, file: &str) {
    let rule = if kept.rule { original.rule } else { Rule::LIFE };
    let (grid, generation) = match kept.grid_and_generation {
        true => (original.grid, original.generation),
        false => (Grid::Plane, 0),
    };
    let found = (pattern.rule(), pattern.grid(), pattern.generation());
    assert_eq!(found, (rule, grid, generation), "{file}");

    let labels = (pattern.name(), pattern.author(), pattern.comments().collect::<Vec<_>>());
    let wanted = if original.is_labelled && kept.labels {
        let comments = vec!["First comment.", "Second comment, with a café."];
        (Some("Soup № 1"), Some("The test suite"), comments)
    } else {
        (None, None, vec![])
    };
    assert_eq!(labels, wanted, "{file}");
}

/// The cells, row by row. Where a format lost the grid, giving it again must put each in its place.
fn cells_on(grid: Grid, mut pattern: Pattern, file: &str) -> Vec<Point> {
    let was_centred = pattern.set_grid(grid).unwrap();
    assert!(!was_centred, "{file}");
    let mut cells: Vec<_> = Automaton::from_pattern(&pattern).unwrap().live_cells().collect();
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
    cells
}

fn cells_of_picture(picture: &str, (left, top): Point) -> Vec<Point> {
    let mut cells = Vec::new();
    for (row, y) in picture.split('/').zip(top..) {
        cells.extend(row.match_indices('O').map(|(column, _)| (left + column as i64, y)));
    }
    cells
}

/// Moves all of `cells` together, so that the first of them lies on the first of `target`.
fn move_onto(cells: &mut [Point], target: &[Point]) {
    if let (Some(&from), Some(&to)) = (cells.first(), target.first()) {
        for (x, y) in cells {
            (*x, *y) = (*x + to.0 - from.0, *y + to.1 - from.1);
        }
    }
}
