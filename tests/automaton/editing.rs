use life::{Automaton, Board, Edges, Error, Format, Grid, Orientation, Rule, Window};

use super::{GLIDER, R_PENTOMINO, cells, model::State, pattern, seeded, torus};

#[test]
fn a_paste_turns_clockwise_and_wraps() {
    let mut automaton = Automaton::new(torus(5, 4), Rule::LIFE).unwrap();
    automaton.paste(&pattern("3o$o!"), -1, 1_000_000_003, Orientation::Rotate90).unwrap();
    assert_eq!(cells(&automaton), [(4, 3), (0, 3), (0, 0), (0, 1)].into());
}

#[test]
fn an_edit_that_fails_names_its_cause_and_changes_nothing() {
    let glider = pattern(GLIDER);
    let paste = |to: &mut Automaton, x, y| to.paste(&glider, x, y, Orientation::Identity);
    let fails = |grid, error, edit: &dyn Fn(&mut Automaton) -> Result<(), Error>| {
        let mut automaton = seeded(grid, "2o$2o!");
        automaton.step().unwrap();
        automaton.undo().unwrap();
        let before = State::of(&automaton);
        assert_eq!(edit(&mut automaton), Err(error));
        assert_eq!((State::of(&automaton), automaton.redo()), (before, Ok(true)));
    };
    let dead = Grid::Bounded { cols: 6, rows: 6, edges: Edges::Dead };
    fails(dead, Error::OutOfBounds { x: 6, y: 2 }, &|to| paste(to, 4, 0));
    fails(dead, Error::OutOfBounds { x: -1, y: 0 }, &|to| paste(to, -1, 0));
    fails(dead, Error::Density, &|to| to.randomize(f64::NAN, 0));
    fails(torus(2, 9), Error::DoesNotFit { cols: 3, rows: 3 }, &|to| paste(to, 0, 0));
    fails(torus(6, 6), Error::OutOfBounds { x: 0, y: 6 }, &|to| {
        to.set_cells([(4, 4), (0, 6)], true)
    });
    fails(dead, Error::OutOfBounds { x: 6, y: 0 }, &|to| to.set_cells([(0, 0), (6, 0)], false));
    fails(Grid::Plane, Error::CoordinateOverflow, &|to| paste(to, i64::MAX - 1, 0));
    fails(Grid::Plane, Error::CoordinateOverflow, &|to| paste(to, i64::MIN, 0));
    fails(Grid::Plane, Error::CoordinateOverflow, &|to| {
        to.set_cells([(9, 9), (0, i64::MIN)], true)
    });
    fails(Grid::Plane, Error::Unbounded, &|to| to.randomize(0.5, 0));
}

#[test]
fn both_grids_answer_alike() {
    for grid in [torus(8, 8), Grid::Plane] {
        let glider = seeded(grid, GLIDER);
        assert_eq!([(1, 0), (0, 0), (-7, 0)].map(|(x, y)| glider.get(x, y)), [true, false, false]);
        let mut pixels = [9; 6];
        glider.read_window(Window { x: -1, y: 1, cols: 3, rows: 2, zoom: 0 }, &mut pixels).unwrap();
        assert_eq!(pixels, [0, 0, 0, 0, 255, 255]);
    }
    let mut board = Board::new(4, 3).unwrap();
    board.set(1, 2, true).unwrap();
    assert_eq!(Automaton::from(board.clone()).to_string(), board.to_string());
}

#[test]
fn a_saved_automaton_comes_back_with_its_labels() {
    for rule in ["B36/S23", "B36/S23:P9,7"] {
        let text =
            format!("#N Glider\n#O Richard Guy\n#C Small.\nx = 3, y = 3, rule = {rule}\n{GLIDER}");
        let mut glider = Automaton::from_pattern(&pattern(&text)).unwrap();
        glider.advance(5).unwrap();
        let saved = glider.to_pattern().unwrap().to_bytes(Format::Rle).unwrap();
        let loaded = pattern(str::from_utf8(&saved).unwrap());
        assert_eq!((loaded.name(), loaded.author()), (Some("Glider"), Some("Richard Guy")));
        assert!(loaded.comments().eq(["Small."]));
        assert_eq!(State::of(&Automaton::from_pattern(&loaded).unwrap()), State::of(&glider));
    }
}

#[cfg(feature = "files")]
#[test]
fn a_file_holds_the_present_state() {
    let folder = tempfile::tempdir().unwrap();
    let mut glider = seeded(torus(8, 6), GLIDER);
    glider.advance(21).unwrap();
    glider.save(folder.path().join("glider.rle")).unwrap();
    let loaded = Automaton::load(folder.path().join("glider.rle")).unwrap();
    assert_eq!(State::of(&loaded), State::of(&glider));
}

#[cfg(feature = "rayon")]
#[test]
fn threads_can_be_set_in_the_middle_of_a_history() {
    // A smaller board would be one slab, and start no thread.
    let soup = || Automaton::random(torus(2048, 4096), Rule::LIFE, 0.4, 1).unwrap();
    let (mut threaded, mut plain) = (soup(), soup());
    threaded.advance(10).unwrap();
    threaded.set_threads(2).unwrap();
    assert_eq!(threaded.threads(), 2);
    // The only checkpoint was taken with one thread.
    threaded.advance(40).and(threaded.rewind_to(33)).and(plain.advance(33)).unwrap();
    assert_eq!((threaded.threads(), plain.threads()), (2, 1));
    assert!(threaded.live_cells().eq(plain.live_cells()));
}

#[test]
fn a_copy_has_the_present_state_and_a_history_of_its_own() {
    for rule in ["B36/S23", "B36/S23:P9,7"] {
        let text = format!("#N Glider\nx = 3, y = 3, rule = {rule}\n{GLIDER}");
        let mut glider = Automaton::from_pattern(&pattern(&text)).unwrap();
        glider.advance(5).unwrap();
        let (mut copy, state) = (glider.try_clone().unwrap(), State::of(&glider));
        assert_eq!(copy.to_pattern(), glider.to_pattern());
        assert_eq!((copy.undo(), copy.step()), (Ok(false), Ok(())));
        assert_eq!((State::of(&copy), &State::of(&glider)), (state.next(), &state));
        assert_eq!((copy.undo(), State::of(&copy)), (Ok(true), state));
    }
}

#[test]
fn the_r_pentomino_leaves_its_known_ash() {
    let mut automaton = seeded(Grid::Plane, R_PENTOMINO);
    automaton.advance(1103).unwrap();
    let census = automaton.census().unwrap();
    let mut tally: Vec<_> = census.tally().iter().map(|(o, n)| (o.name().unwrap(), *n)).collect();
    tally.sort();
    let few = [("boat", 1), ("glider", 6), ("loaf", 1), ("ship", 1)];
    assert_eq!(tally, [&[("beehive", 4), ("blinker", 4), ("block", 8)][..], &few].concat());
}

#[test]
fn an_automaton_can_move_to_another_thread() {
    let glider = seeded(Grid::Plane, GLIDER);
    assert_eq!(std::thread::spawn(move || glider.population()).join().unwrap(), 5);
}

#[test]
fn a_random_rectangle_has_the_cells_of_a_board() {
    let rect = life::Rect { x: -1 << 50, y: 7, cols: 70, rows: 30 };
    for density in [0.0, 0.002, 0.5, 1.0] {
        let board = Automaton::random(torus(70, 30), Rule::LIFE, density, 5).unwrap();
        let mut plane = Automaton::new(Grid::Plane, Rule::LIFE).unwrap();
        plane.paste_random(rect, density, 5).unwrap();
        assert_eq!(cells(&plane), board.live_cells().map(|(x, y)| (x + rect.x, y + 7)).collect());
        assert_eq!((plane.undo(), plane.population()), (Ok(true), 0));
    }
    let mut plane = Automaton::new(Grid::Plane, Rule::LIFE).unwrap();
    assert_eq!(plane.paste_random(rect, 1.5, 0), Err(Error::Density));
    let outside = life::Rect { x: i64::MAX - 68, ..rect };
    assert_eq!(plane.paste_random(outside, 0.0, 0), Err(Error::CoordinateOverflow));
    let vast = life::Rect { cols: u64::MAX, ..rect };
    assert!(matches!(plane.paste_random(vast, 0.5, 0), Err(Error::Argument(_))));
}
