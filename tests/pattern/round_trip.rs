//! Writing, then reading, gives back all that the format claims to keep.

use std::collections::BTreeSet;

use life::{Board, Edges, Format, Grid, Pattern, Rule};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

#[cfg(feature = "json")]
use crate::file_error;
use crate::tables::MATRICES;
use crate::{FORMATS, cells, read, written};

#[cfg(all(feature = "files", not(target_family = "wasm")))]
#[path = "../../fuzz/src/lib.rs"]
mod fuzz;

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

fn is_inverse_of_generation_0(pattern: &Pattern) -> bool {
    let blinks = pattern.rule().is_born(0) && !pattern.rule().survives(8);
    blinks && pattern.generation() % 2 == 1 && pattern.grid().rect().is_none()
}

/// Checks every format, giving back to what was read only the parts said to be dropped.
fn check_formats(pattern: &Pattern) {
    assert_eq!(&Pattern::from_bytes(&pattern.to_bytes(Format::Pbm).unwrap()).unwrap(), pattern);
    for format in FORMATS {
        if format == Format::Life106 && is_inverse_of_generation_0(pattern) {
            continue;
        }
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
        let mut again = Pattern::from_bytes(&pattern.to_bytes(format).unwrap())
            .unwrap_or_else(|error| panic!("{format}: {error}"));
        if matches!(format, Format::Pbm | Format::Json) {
            assert_eq!(&again, pattern, "{format}");
            continue;
        }
        let expected_warnings = usize::from(pattern.population() == 0);
        assert_eq!(again.warnings().count(), expected_warnings, "{format}");
        assert_eq!(again.own_size(), Some(size), "{format}");
        assert_eq!(again.set_grid(pattern.grid()), Ok(false));
        assert_eq!(cells(&again), cells(pattern), "{format}");
    }
}

#[test]
fn every_tiny_board_comes_back() {
    for (cols, rows) in [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3), (2, 4), (3, 1), (3, 2)] {
        for bits in 0..1u32 << (cols * rows) {
            let mut board = Board::new(cols, rows).unwrap();
            (0..cols * rows)
                .for_each(|at| board.set(at % cols, at / cols, bits >> at & 1 == 1).unwrap());
            let pattern = Pattern::from_board(&board).unwrap();
            check_formats(&pattern);
            check_matrices(&pattern, (cols, rows));
        }
    }
}

#[cfg(feature = "json")]
#[test]
fn a_loss_never_changes_what_the_cells_mean() {
    for grid in ["", ":T0,20", ":T20,20"] {
        let odd = read(&format!("#CXRLE Gen=1\nx = 3, y = 3, rule = B03/S23{grid}\nbo$2bo$3o!"));
        for format in FORMATS.into_iter().chain(MATRICES) {
            let is_only_cells =
                matches!(format, Format::Life106 | Format::Matrix | Format::Csv | Format::Npy);
            let file = odd.to_bytes(format);
            if is_only_cells && is_inverse_of_generation_0(&odd) {
                assert!(file_error(file).to_string().contains("generation"), "{format}");
                continue;
            }
            let again = Pattern::from_bytes(&file.unwrap()).unwrap();
            assert_eq!(again.population(), odd.population(), "{format}{grid}");
            // What is left without its rule is the true states of a bounded grid.
            let state = |it: &Pattern| (it.rule(), it.grid(), it.generation());
            let is_bare = again.rule() == Rule::LIFE && odd.grid().rect().is_some();
            assert!(is_bare || state(&again) == state(&odd), "{format}{grid}");
        }
    }
}

#[cfg(all(feature = "files", target_pointer_width = "64"))]
#[test]
fn a_vast_grid_is_saved_by_its_cells_or_refused() {
    for size in ["1000000000,1000000000", "1000000,1000000", "3,400000000000", "400000000000,3"] {
        for body in ["bo$2bo$3o!", "!"] {
            let pattern = read(&format!("x = 3, y = 3, rule = B3/S23:T{size}\n{body}"));
            let through = |format| read(&written(&pattern, format));
            for format in [Format::Rle, Format::Macrocell, Format::Life105] {
                assert_eq!(through(format), pattern, "{format}");
            }
            assert_eq!(through(Format::Life106).population(), pattern.population());
            // Plaintext cuts its rows short, so it holds a grid of a million cells a side.
            let plaintext = Some(Format::Plaintext).filter(|_| size != "1000000,1000000");
            for format in MATRICES.into_iter().chain(plaintext) {
                // A stream without room fails at the first byte, with another message.
                let error = file_error(pattern.write(&mut [][..], format)).to_string();
                assert!(error.contains("save it as RLE"), "{format} of {size}: {error}");
            }
        }
    }
}

#[cfg(feature = "json")]
#[test]
fn json_keeps_any_labels() {
    let mut pattern = read("x = 3, y = 1, rule = B36/S23\n3o!");
    pattern.set_name(r#"The "é" \ 1/2"#);
    pattern.set_author("A");
    pattern.set_comments(["one", "", r#""three""#]);
    assert_eq!(pattern.save_warnings(Format::Json), []);
    assert_eq!(read(&written(&pattern, Format::Json)), pattern);
}

/// Each seed is a glider. Cut short, or under other options, it must pass the same checks.
#[cfg(all(feature = "files", not(target_family = "wasm")))]
#[test]
fn the_seeds_of_the_fuzz_targets_pass_their_checks() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz");
    let targets =
        [("text", fuzz::text as fn(&[u8]) -> _), ("image", fuzz::image), ("named", fuzz::named)];
    for (target, check) in targets {
        for seed in folder.join("seeds").join(target).read_dir().unwrap() {
            let path = seed.unwrap().path();
            let seed = std::fs::read(&path).unwrap();
            assert_eq!(check(&seed), Some(5), "{path:?}");
            for len in 0..seed.len() {
                check(&seed[..len]);
            }
        }
    }
}

#[test]
fn plaintext_and_life_105_state_the_rule_grid_and_generation() {
    let text = "#N G\n#O A\n#C c\n#CXRLE Gen=4\nx = 3, y = 3, rule = B36/S23:T3,3\nbo$2bo$3o!";
    let (glider, plain) = (read(text), read("3o!"));
    assert_eq!(
        written(&glider, Format::Plaintext),
        "!Name: G\n!Author: A\n! c\n!Rule: B36/S23:T3,3\n!Generation: 4\n.O.\n..O\nOOO\n"
    );
    assert_eq!(
        written(&glider, Format::Life105),
        "#Life 1.05\n#D Name: G\n#D Author: A\n#D c\n#R 23/36:T3,3\n#G 4\n#P -1 -1\n.*\n..*\n***\n"
    );
    assert_eq!(written(&plain, Format::Plaintext), "OOO\n");
    assert_eq!(written(&plain, Format::Life105), "#Life 1.05\n#N\n#P -1 0\n***\n");

    // A rule in a comment counts where the file states none, so then Life must be stated.
    let mut compared = plain;
    compared.set_comments(["Rule: B36/S23 has this too"]);
    check_formats(&compared);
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
