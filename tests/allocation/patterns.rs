//! Reading, writing and converting patterns.

use life::{Edges, Format, Grid, Pattern};

use crate::{LARGE, scattered, soup, survives, survives_from};

const FORMATS: [Format; 5] =
    [Format::Rle, Format::Plaintext, Format::Life105, Format::Life106, Format::Macrocell];

fn as_tree(pattern: &Pattern) -> Pattern {
    Pattern::from_plane(&pattern.to_plane().unwrap()).unwrap()
}

#[test]
fn every_format_is_written_and_read() {
    let list = Pattern::from_board(&soup(400, 400)).unwrap();
    for pattern in [as_tree(&scattered(3000)), list] {
        for format in FORMATS {
            survives(|| pattern.to_bytes(format));
            let bytes = pattern.to_bytes(format).unwrap();
            survives(|| Pattern::from_bytes(&bytes));
        }
    }
}

#[test]
fn matrices_and_images_are_written_and_read() {
    let pattern = Pattern::from_board(&soup(512, 300)).unwrap();
    let json = cfg!(feature = "json").then_some(Format::Json);
    for format in [Format::Matrix, Format::Pbm, Format::Pgm, Format::Npy].into_iter().chain(json) {
        survives(|| pattern.to_bytes(format));
        let bytes = pattern.to_bytes(format).unwrap();
        survives(|| Pattern::from_bytes(&bytes));
    }
}

#[test]
fn no_memory_is_taken_for_a_size_that_the_data_does_not_bear_out() {
    use crate::allocator::{Refusal, watch};

    let npy = "{'descr': '<f8', 'fortran_order': True, 'shape': (99999, 99999), }";
    let npy = [b"\x93NUMPY\x01\0", &[npy.len() as u8, 0][..], npy.as_bytes(), &[1; 99]].concat();
    for bytes in [&b"P1 99999 99999 1"[..], b"P4 9999999999 1 abc", b"P5 99999 99999 255 abc", &npy]
    {
        let (result, usage) = watch(Refusal::NONE, || Pattern::from_bytes(bytes));
        assert!(result.unwrap_err().to_string().contains("the file ends after 0 of"));
        // Each claims over a gigabyte. The buffer for a piece of a row takes at most half a megabyte.
        assert!(usage.peak < 1 << 20, "{} bytes", usage.peak);
    }
}

#[test]
fn a_pattern_is_edited_or_stays() {
    use life::{Error, Orientation, Rect};

    type Edit = fn(&mut Pattern) -> Result<(), Error>;
    let edits: [Edit; 4] = [
        |pattern| pattern.turn(Orientation::Rotate90),
        |pattern| pattern.translate(70, 30),
        |pattern| pattern.crop(Rect { x: 1, y: 1, cols: 500, rows: 290 }),
        |pattern| {
            pattern.paste(&Pattern::from_cells([(0, 0), (9, 9)])?, 3, 4, Orientation::MirrorX)
        },
    ];
    let pattern = Pattern::from_board(&soup(512, 300)).unwrap();
    for edit in edits {
        survives_from(LARGE, || pattern.clone(), edit, Pattern::clone);
    }
}

#[test]
fn long_lines_and_other_encodings_are_read() {
    // A control character grows threefold as it is replaced.
    let (long, spaces) = ("a\x01".repeat(LARGE), " ".repeat(LARGE));
    for text in [
        format!("#N {long}\n#O {long}\n#C {long}\no!"),
        format!("!Name: {long}\n!Author: {long}\n!{long}\nO"),
        format!("{}o!", "#C short\n".repeat(LARGE)),
        format!("x = 1, y = 1, rule = LifeHistory{spaces}:T8,8\nA!"),
    ] {
        let utf16: Vec<_> =
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let latin1 = [b"#C \xe9\n", text.as_bytes()].concat();
        for bytes in [text.as_bytes(), &utf16, &latin1] {
            survives(|| Pattern::from_bytes(bytes));
        }
        let pattern: Pattern = text.parse().unwrap();
        if pattern.comments().next().is_some() {
            survives(|| pattern.to_bytes(Format::Rle));
        }
    }
}

#[test]
fn patterns_become_boards_and_planes() {
    let board = soup(512, 512);
    let list = Pattern::from_board(&board).unwrap();
    let mut tree = as_tree(&list);
    tree.set_grid(board.grid()).unwrap();
    for pattern in [&list, &tree] {
        survives(|| pattern.to_board());
        survives(|| pattern.to_plane());
    }
    let plane = list.to_plane().unwrap();
    survives(|| Pattern::from_board(&board));
    survives(|| Pattern::from_plane(&plane));
    survives(|| Pattern::from_cells(plane.live_cells()));
}

#[test]
fn a_long_run_is_drawn_through_a_large_tree() {
    let dots = (0..2000).flat_map(|i| [(32 * i + i % 31, 1 + i / 31 % 15), (32 * i, 16 + i / 465)]);
    // The dots fill the drafts, so that they are in the tree before the run comes.
    let filler = (0..1 << 14).map(|i| (32 * i, 32));
    let line = (0..64_000).map(|x| (x, 33));
    let pattern = Pattern::from_cells(dots.chain(filler).chain(line)).unwrap();
    survives(|| pattern.to_plane());
}

#[test]
fn a_tree_moves_to_a_grid_or_stays() {
    let pattern = scattered(1000);
    let grid = Grid::Bounded { cols: 100, rows: 64_001, edges: Edges::Dead };
    let state = |pattern: &Pattern| (pattern.grid(), pattern.bounding_box());
    survives_from(LARGE, || as_tree(&pattern), |tree| tree.set_grid(grid), state);
}

#[test]
fn a_list_and_a_tree_are_compared() {
    let list = scattered(1000);
    let other =
        Pattern::from_cells(list.live_cells().map(|(x, y)| (x + i64::from(y == 640), y))).unwrap();
    let tree = as_tree(&list);
    assert!(list == tree && other != tree);
    survives(|| Ok((list == tree, other == tree)));
}

#[cfg(all(feature = "files", not(target_family = "wasm")))]
#[test]
fn files_are_saved_and_loaded_with_and_without_gzip() {
    use std::fs;

    /// Above the tables of gzip, whose size is fixed.
    const MIN_SIZE: usize = 384 << 10;
    let mut pattern = Pattern::builtin("glider").unwrap();
    pattern.set_comments(["comment ".repeat(MIN_SIZE / 8)]);
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.rle", "a.rle.gz"] {
        let path = folder.path().join(name);
        let start = || fs::write(&path, "old").unwrap();
        let state = |(): &()| (fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count());
        survives_from(MIN_SIZE, start, |()| pattern.save(&path), state);
        survives_from(MIN_SIZE, || (), |()| Pattern::load(&path), |()| ());
    }
}

#[test]
fn vast_counts_and_grids_take_next_to_no_memory() {
    use crate::allocator::{Refusal, watch};

    for (text, population) in [
        ("1000000000000o1000000000000$o!", 1_000_000_000_001),
        ("x = 1, y = 1, rule = B3/S23:T2000000000,2000000000\no!", 1),
        ("2000000000 2000000000\n.O\nOO", 3),
    ] {
        let read_and_write = || {
            let pattern = Pattern::from_bytes(text.as_bytes())?;
            pattern.to_bytes(Format::Rle).map(|_| pattern.population())
        };
        let (result, usage) = watch(Refusal::NONE, read_and_write);
        assert_eq!(result, Ok(population));
        assert!(usage.peak < 16 << 10, "{text:?} took {} bytes", usage.peak);
    }
}
