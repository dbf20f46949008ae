//! What is one object, what is several, and what is unsettled.

use super::*;

fn life(cells: &[Point]) -> String {
    summary(&on_plane(cells, Rule::LIFE))
}

#[test]
fn nothing_has_no_objects() {
    assert_eq!(on_plane(&[], Rule::LIFE), Census::default());
}

#[test]
fn the_r_pentomino_leaves_its_known_ash() {
    assert_eq!(
        life(&after(1103, picture(R_PENTOMINO))),
        "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship"
    );
}

#[test]
fn independent_neighbours_are_several_objects() {
    assert_always(picture("OO.OO/OO.OO"), 1, "2 block");
    assert_always(after(20, picture("OOO/.O.")), 2, "4 blinker");
    assert_always(after(20, picture("OOOOOOO")), 1, "4 beehive");
    assert_always(scene(&[(GLIDER, (0, 0)), (GLIDER, (5, 0))]), 4, "2 glider");
}

#[test]
fn a_still_life_that_splits_only_into_three_or_more_is_split() {
    let triple =
        "......OO/..O.O..O/.O.OO.O./.O....OO/OO.OO.../...OO.OO/OO....O./.O.OO.O./O..O.O../OO";
    let cells = picture(triple);
    assert_eq!(step(&cells, Rule::LIFE), cells);
    let census = on_plane(&cells, Rule::LIFE);
    assert!(census.objects().len() >= 3, "{}", summary(&census));
    for object in census.objects() {
        assert_eq!(step(object.cells(), Rule::LIFE), object.cells());
    }
    assert_always(cells, 1, &summary(&census));
}

#[test]
fn a_part_that_needs_its_neighbour_is_one_object_with_it() {
    let table = "O..O/OOOO";
    let on_block = scene(&[(table, (0, 0)), (BLOCK, (0, 3))]);
    assert_always(on_block, 1, "1 block on table");
}

#[test]
fn a_gun_is_unsettled_but_its_gliders_are_not() {
    for phase in phases(after(120, picture(GOSPER_GUN)), 30).step_by(7) {
        let census = on_plane(&phase, Rule::LIFE);
        let [(first, gliders), (last, _)] = census.tally()[..] else {
            panic!("{}", summary(&census))
        };
        assert_eq!((first.name(), last.kind()), (Some("glider"), ObjectKind::Unsettled));
        assert!((4..=5).contains(&gliders));
    }
}

#[test]
fn a_gun_and_spaceships_that_leave_it_are_not_cut_short() {
    // Tracing them all uses up the work that is allowed for finding long periods.
    let mut parts = Vec::from_iter((0..60).map(|i| (LWSS, (-300, 20 * i))));
    parts.push((GOSPER_GUN, (0, 0)));
    let census = on_plane(&scene(&parts), Rule::LIFE);
    assert_eq!(summary(&census), "60 lightweight spaceship, 1 unsettled");
    assert!(!census.is_cut_short());
}

#[test]
fn a_gun_whose_gliders_are_eaten_is_an_oscillator() {
    let cells = after(300, scene(&[(GOSPER_GUN, (0, 0)), ("OO../O.O./..O./..OO", (44, 30))]));
    let census = on_plane(&cells, Rule::LIFE);
    assert_eq!(census.objects().iter().map(Object::period).collect::<Vec<_>>(), [Some(30)]);
}

#[test]
fn a_glider_and_its_reflectors_are_one_oscillator() {
    let relay =
        scene(&[(PENTADECATHLON, (0, 0)), ("O../.OO/OO.", (16, 3)), (PENTADECATHLON, (25, 4))]);
    for phase in phases(relay, 60).step_by(7) {
        let census = on_plane(&phase, Rule::LIFE);
        assert_eq!(census.objects().iter().map(Object::period).collect::<Vec<_>>(), [Some(60)]);
    }
}

#[test]
fn what_is_about_to_be_disturbed_is_unsettled() {
    let glider_and_block = |gap| life(&scene(&[(GLIDER, (0, 0)), (BLOCK, (gap, gap))]));
    assert_eq!(glider_and_block(4), "1 unsettled");
    assert_eq!(glider_and_block(8), "1 block, 1 glider");

    let chaos_and_block = |gap: i64| life(&scene(&[(R_PENTOMINO, (0, 0)), (BLOCK, (-gap, 0))]));
    assert_eq!(chaos_and_block(7), "1 unsettled");
    assert_eq!(chaos_and_block(30), "1 block, 1 unsettled");
}

#[test]
fn what_only_becomes_an_object_is_unsettled() {
    assert_eq!(life(&picture("OO/O.")), "1 unsettled");
    assert_eq!(life(&picture("O")), "1 unsettled");
    // A lightweight spaceship that lacks its spark, then one that has it in the wrong place.
    assert_eq!(life(&picture(".O.../O..../O...O/OOOO.")), "1 unsettled");
    assert!(
        on_plane(&picture(".O....O/O..../O...O/OOOO."), Rule::LIFE)
            .objects()
            .iter()
            .all(|o| o.period().is_none())
    );
}
