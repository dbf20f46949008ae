//! Writing, then reading, gives back all that the format claims to keep.

use std::collections::BTreeSet;

use life::{Board, Edges, Format, Grid, Pattern, Rule};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::tables::MATRICES;
use crate::{FORMATS, cells, read, read_with, written};

fn rules() -> impl Strategy<Value = Rule> {
    (0..512u16, 0..512u16).prop_map(|(birth, survival)| Rule::from_masks(birth, survival).unwrap())
}

/// Runs that overlap, touch, and cross the 80 columns of a block and the 128 of a packed length.
fn clusters() -> impl Strategy<Value = Vec<(i64, i64)>> {
    let corner = prop_oneof![Just(0), -1000..1000i64, -(1i64 << 62)..1 << 62];
    let runs = vec((-150..150i64, -20..20i64, prop_oneof![1..4i64, 1..200i64]), 0..30);
    (corner.clone(), corner, runs).prop_map(|(left, top, runs)| {
        let cells = |(x, y, len)| (x..x + len).map(move |x| (left + x, top + y));
        runs.into_iter().flat_map(cells).collect()
    })
}

/// Checks every format, giving back to what was read only the parts said to be dropped.
fn check_formats(pattern: &Pattern) {
    assert_eq!(&Pattern::from_bytes(&pattern.to_bytes(Format::Pbm).unwrap()).unwrap(), pattern);
    for format in FORMATS {
        let text = written(pattern, format);
        let mut again = read(&text);
        let mut expected = pattern.clone();
        for part in pattern.dropped_by(format) {
            assert_ne!(again, expected, "{format} keeps the {part}");
            match part {
                "name" => again.set_name(pattern.name().unwrap()),
                "author" => again.set_author(pattern.author().unwrap()),
                "comments" => again.set_comments(pattern.comments()),
                "rule" => again.set_rule(pattern.rule()),
                "generation" => again.set_generation(pattern.generation()),
                "grid" => assert_eq!(again.set_grid(pattern.grid()), Ok(false)),
                "position" => {
                    let bounds = pattern.bounding_box().unwrap();
                    let (cols, rows) = (bounds.cols as usize, bounds.rows as usize);
                    expected.set_grid(Grid::Bounded { cols, rows, edges: Edges::Dead }).unwrap();
                    expected.set_grid(Grid::Plane).unwrap();
                }
                _ => panic!("unknown part {part}"),
            }
        }
        assert_eq!(again, expected, "{text}");
        assert_eq!(cells(&again), cells(&expected), "{text}");

        let body = text.lines().filter(|line| !line.starts_with(['#', 'x']));
        let splits_token = body.clone().any(|line| line.ends_with(|c: char| c.is_ascii_digit()));
        let width = body.map(str::len).max().unwrap_or(0);
        assert!(format != Format::Rle || (width <= 70 && !splits_token), "{text}");
        assert!(format != Format::Life105 || width <= 80, "{text}");
    }
}

/// Each format that spells every cell out gives back a board's size, and its cells in their places.
fn check_matrices(pattern: &Pattern, size: (usize, usize)) {
    for format in MATRICES.into_iter().filter(|&it| it != Format::Json || cfg!(feature = "json")) {
        let needs_option = !pattern.warnings_for(format).is_empty();
        let options = if needs_option { format!("input-format={format}") } else { String::new() };
        let mut again = read_with(pattern.to_bytes(format).unwrap(), &options).unwrap();
        assert_eq!(again.own_size(), Some(size).filter(|_| format != Format::Pbm), "{format}");
        assert_eq!(again.set_grid(pattern.grid()), Ok(false));
        assert_eq!(cells(&again), cells(pattern), "{format}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn patterns_on_the_plane(
        listed in clusters(),
        rule in prop_oneof![Just(Rule::LIFE), rules()],
        generation in prop_oneof![Just(0), any::<u64>()],
        notes in vec("[ -~é\n\r\t]{0,20}", 2..6),
    ) {
        let mut pattern = Pattern::from_cells(listed.iter().copied()).unwrap();
        let listed: BTreeSet<_> = listed.into_iter().collect();
        prop_assert_eq!(pattern.population(), listed.len() as u128);
        prop_assert_eq!(&pattern.live_cells().collect::<BTreeSet<_>>(), &listed);

        let plane = pattern.to_plane().unwrap();
        prop_assert_eq!(&plane.live_cells().collect::<BTreeSet<_>>(), &listed);
        prop_assert_eq!(plane.bounding_box(), pattern.bounding_box());
        let from_plane = Pattern::from_plane(&plane).unwrap();
        prop_assert_eq!(written(&from_plane, Format::Rle), written(&pattern, Format::Rle));

        pattern.set_rule(rule);
        pattern.set_generation(generation);
        pattern.set_name(&notes[0]);
        pattern.set_author(&notes[1]);
        pattern.set_comments(&notes[2..]);
        check_formats(&pattern);
    }

    #[test]
    fn boards(
        cols in prop_oneof![1..200usize, 1..4usize, Just(64), Just(128)],
        rows in 1..20usize,
        edges in prop_oneof![Just(Edges::Torus), Just(Edges::Dead)],
        density in prop_oneof![Just(0.0), Just(0.01), Just(0.5), Just(0.99), Just(1.0)],
        rule in rules(),
        seed: u64,
    ) {
        let mut board = Board::new(cols, rows).unwrap().with_rule(rule).with_edges(edges);
        board.randomize(density, seed).unwrap();
        let pattern = Pattern::from_board(&board).unwrap();
        let expected: BTreeSet<_> = board.live_cells().map(|(x, y)| (x as i64, y as i64)).collect();
        prop_assert_eq!(pattern.live_cells().collect::<BTreeSet<_>>(), expected);
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&read(&written(&pattern, format)).to_board().unwrap(), &board);
        }
        check_formats(&pattern);
        check_matrices(&pattern, (cols, rows));
    }
}
