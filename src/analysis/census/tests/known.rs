//! Single objects: their names, codes and speeds.

use super::super::object::Identity;
use super::*;

const PULSAR: &str = "..OOO...OOO..//O....O.O....O/O....O.O....O/O....O.O....O/..OOO...OOO..//\
                      ..OOO...OOO../O....O.O....O/O....O.O....O/O....O.O....O//..OOO...OOO..";

const PICTURES: [(&str, &str); 37] = [
    ("block", BLOCK),
    ("tub", ".O./O.O/.O."),
    ("boat", "OO./O.O/.O."),
    ("beehive", ".OO./O..O/.OO."),
    ("ship", "OO./O.O/.OO"),
    ("barge", ".O../O.O./.O.O/..O."),
    ("aircraft carrier", "OO../O..O/..OO"),
    ("snake", "OO.O/O.OO"),
    ("loaf", ".OO./O..O/.O.O/..O."),
    ("long boat", "OO../O.O./.O.O/..O."),
    ("eater 1", "OO../O.O./..O./..OO"),
    ("pond", ".OO./O..O/O..O/.OO."),
    ("mango", ".OO../O..O./.O..O/..OO."),
    ("long barge", ".O.../O.O../.O.O./..O.O/...O."),
    ("long ship", "OO../O.O./.O.O/..OO"),
    ("shillelagh", "OO.../O..OO/.OO.O"),
    ("tub with tail", ".O.../O.O../.O.O./...O./...OO"),
    ("canoe", "...OO/....O/...O./O.O../OO..."),
    ("integral sign", "...OO/..O.O/..O../O.O../OO..."),
    ("trans-boat with tail", "OO.../O.O../.O.O./...O./...OO"),
    ("hat", "..O../.O.O./.O.O./OO.OO"),
    ("boat-tie", ".O..../O.O.../.OO.../...OO./...O.O/....O."),
    ("ship-tie", "OO..../O.O.../.OO.../...OO./...O.O/....OO"),
    ("half-bakery", ".OO..../O..O.../.O.O.../..O.OO./...O..O/....O.O/.....O."),
    ("paperclip", "..OO./.O..O/.O.OO/OO.O./O..O./.OO.."),
    ("big S", "....OO./...O..O/...O.OO/OO.O.../O..O.../.OO...."),
    ("bi-pond", ".OO..../O..O.../O..O.../.OO.OO./...O..O/...O..O/....OO."),
    ("blinker", "OOO"),
    ("toad", ".OOO/OOO."),
    ("beacon", "OO../OO../..OO/..OO"),
    ("clock", "..O./O.O./.O.O/.O.."),
    ("pulsar", PULSAR),
    ("pentadecathlon", PENTADECATHLON),
    ("glider", GLIDER),
    ("lightweight spaceship", LWSS),
    ("middleweight spaceship", "...O../.O...O/O...../O....O/OOOOO."),
    ("heavyweight spaceship", "...OO../.O....O/O....../O.....O/OOOOOO."),
];

fn only(cells: &[Point], rule: Rule) -> Object {
    let census = on_plane(cells, rule);
    assert_eq!(census.objects().len(), 1, "{}", summary(&census));
    census.objects()[0].clone()
}

#[test]
fn each_named_object_is_known_in_every_phase_and_orientation() {
    for (name, rows) in PICTURES {
        let object = only(&picture(rows), Rule::LIFE);
        assert_eq!(object.name(), Some(name));
        assert_always(picture(rows), object.period().unwrap(), &format!("1 {name}"));
    }
}

#[test]
fn an_object_tells_where_it_is_and_where_it_goes() {
    let glider = only(&scene(&[(GLIDER, (-1, 7))]), Rule::LIFE);
    assert_eq!((glider.kind(), glider.period()), (ObjectKind::Spaceship, Some(4)));
    assert_eq!((glider.displacement(), glider.population()), ((1, 1), 5));
    assert_eq!(glider.bounding_box(), Rect { x: -1, y: 7, cols: 3, rows: 3 });
    assert_eq!(glider.cells(), [(0, 7), (1, 8), (-1, 9), (0, 9), (1, 9)]);
    assert_eq!(only(&picture(LWSS), Rule::LIFE).displacement(), (-2, 0));
}

#[test]
fn speeds_are_in_lowest_terms() {
    let block = only(&picture(BLOCK), Rule::LIFE);
    assert_eq!((block.kind(), block.speed()), (ObjectKind::StillLife, None));
    for (period, displacement, speed) in [
        (4, (1, -1), "c/4 diagonal"),
        (4, (-2, 0), "c/2 orthogonal"),
        (5, (0, 2), "2c/5 orthogonal"),
        (14, (4, 4), "2c/7 diagonal"),
        (12, (2, -4), "(2,1)c/6 oblique"),
        (2, (0, -2), "c orthogonal"),
    ] {
        let identity = Identity { period: Some(period), displacement, ..Identity::default() };
        assert_eq!(Object { identity, ..block.clone() }.speed().unwrap(), speed);
    }
}

#[test]
fn objects_with_sparks_and_several_parts_are_recognised_by_running_them() {
    let copperhead = ".OO..OO./...OO.../...OO.../O.O..O.O/O......O//O......O/.OO..OO./..OOOO..//\
                      ...OO.../...OO...";
    let twin_bees_shuttle = ".................OO/OO...............O.O.......OO/\
                             OO.................O.......OO/.................OOO////\
                             .................OOO/OO.................O/OO...............O.O/\
                             .................OO";
    let figure_eight = "OOO/OOO/OOO/...OOO/...OOO/...OOO";
    for (rows, prefix, period) in [
        (copperhead, "xq10_", 10),
        (figure_eight, "xp8_", 8),
        (QUEEN_BEE_SHUTTLE, "xp30_", 30),
        (twin_bees_shuttle, "xp46_", 46),
    ] {
        // Two periods bring a picture that lacks some sparks into its cycle.
        let cells = phases(picture(rows), 2 * period + 1).last().unwrap();
        let object = only(&cells, Rule::LIFE);
        let code = object.apgcode().unwrap();
        assert!(code.starts_with(prefix), "{code}");
        assert_always(cells, period, &format!("1 {}", object.name().unwrap_or(code)));
    }
}

#[test]
fn other_rules_have_their_own_objects() {
    for (rows, text, expected) in [
        (BLOCK, "B36/S23", "1 block"),
        (BLOCK, "B3/S2", "1 unsettled"),
        ("O.O", "B3/S0", "2 xs1_1"),
        ("O./.O", "B2/S", "1 xp2_12"),
        ("O..O/.OO.", "B2/S", "1 xq1_69"),
        ("O", "B1/S012345678", "1 unsettled"),
    ] {
        assert_eq!(summary(&on_plane(&picture(rows), rule(text))), expected, "{rows} in {text}");
    }
}
