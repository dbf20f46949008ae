use life::explore::selected_parts;
use life::{Error, Grid, Orientation, PatternKind, Rect, Rule};

use super::*;

const GRIDS: [(&str, &str); 5] =
    [("", "plane"), ("40x30", "torus"), ("41x31", "dead"), ("40x0", "tube"), ("40x30", "klein")];
const AROUND_GLIDER: Rect = Rect { x: 3, y: 2, cols: 6, rows: 7 };

fn glider_and_block(size: &str, edges: &str) -> Explorer {
    let mut explorer = empty(size, edges);
    stamp(&mut explorer, "glider", (5, 5));
    stamp(&mut explorer, "block", (20, 5));
    explorer
}

#[test]
fn a_copy_has_the_selected_cells_where_they_are() {
    for (size, edges) in GRIDS {
        let mut explorer = glider_and_block(size, edges);
        let all = cells(explorer.automaton());
        let copy = explorer.copy(AROUND_GLIDER).unwrap();
        assert_eq!(copy.grid(), Grid::Plane);
        let copied: BTreeSet<_> = copy.live_cells().collect();
        assert_eq!(copied.len(), 5);

        explorer.erase(AROUND_GLIDER).unwrap();
        assert_eq!(cells(explorer.automaton()), &all - &copied);
        let stamp = Stamp::new(copy).unwrap();
        assert_eq!(stamp.cells_at(stamp.middle()).collect::<BTreeSet<_>>(), copied);
        explorer.stamp(&stamp, stamp.middle()).unwrap();
        assert_eq!(cells(explorer.automaton()), all);
        assert_eq!(explorer.copy(Grid::Plane.extent()).unwrap().population(), 9);
    }
}

#[test]
fn moving_and_turning_is_one_step() {
    for (size, edges) in GRIDS {
        let mut explorer = glider_and_block(size, edges);
        let before = cells(explorer.automaton());
        let mut stamp = Stamp::new(explorer.copy(AROUND_GLIDER).unwrap()).unwrap();
        stamp.turn(Orientation::Rotate90).unwrap();
        let rect = explorer.relocate(AROUND_GLIDER, &stamp, (6, 20)).unwrap();
        assert_eq!(rect, Rect { x: 5, y: 19, cols: 3, rows: 3 });
        let turned = before.iter().map(|&(x, y)| if x < 10 { (11 - y, 15 + x) } else { (x, y) });
        assert_eq!(cells(explorer.automaton()), turned.collect());
        explorer.undo().unwrap();
        assert_eq!(cells(explorer.automaton()), before);
    }
}

#[test]
fn a_move_over_a_dead_edge_erases_nothing() {
    let mut explorer = glider_and_block("40x30", "dead");
    let stamp = Stamp::new(explorer.copy(AROUND_GLIDER).unwrap()).unwrap();
    let error = explorer.relocate(AROUND_GLIDER, &stamp, (0, 0)).unwrap_err();
    assert_eq!(error, Error::OutOfBounds { x: -1, y: -1 });
    assert_eq!(explorer.automaton().population(), 9);
}

#[test]
fn four_turns_bring_a_stamp_back() {
    let mut stamp = Stamp::from_text("4o$o!").unwrap();
    let at_first: BTreeSet<_> = stamp.cells_at((7, -3)).collect();
    for turn in 1..=4 {
        stamp.turn(Orientation::Rotate90).unwrap();
        assert_eq!(stamp.cells_at((7, -3)).collect::<BTreeSet<_>>() == at_first, turn == 4);
    }
    assert_eq!(stamp.rect_at((i64::MAX, 0)), None);
}

#[test]
fn a_stamp_knows_its_rule_unless_it_is_an_apgcode() {
    let high_life: Rule = "HighLife".parse().unwrap();
    let other = |text, present| Stamp::from_text(text).unwrap().other_rule(present);
    assert_eq!(other("x = 1, y = 1, rule = B36/S23:T9,9\no!", Rule::LIFE), Some(high_life));
    assert_eq!(other(" gosper-gun\n", high_life), Some(Rule::LIFE));
    assert_eq!((other("glider", Rule::LIFE), other("xq4_153", high_life)), (None, None));
    assert!(Stamp::from_text("x = 0, y = 0\n!").is_err());
}

#[test]
fn a_selection_is_identified_alone() {
    for (size, edges) in GRIDS {
        let found = glider_and_block(size, edges).identify(AROUND_GLIDER, go).unwrap();
        assert_eq!((found.kind(), found.name()), (PatternKind::Spaceship, Some("glider")));
        let empty = glider_and_block(size, edges).identify(Rect { y: 15, ..AROUND_GLIDER }, go);
        assert_eq!(empty, Err(Error::Argument("the selection has no live cells")));
    }
}

#[test]
fn four_turns_bring_a_selection_back_though_each_is_placed() {
    let mut explorer = empty("", "");
    let mut rect = explorer.stamp(&Stamp::from_text("4o$3bo!").unwrap(), (0, 0)).unwrap();
    let before = cells(explorer.automaton());
    for turns in 1..=4 {
        let mut lifted = explorer.lift(rect).unwrap();
        let at = lifted.middle();
        lifted.turn(Orientation::Rotate90).unwrap();
        rect = explorer.stamp(&lifted, at).unwrap();
        assert_eq!(cells(explorer.automaton()) == before, turns == 4);
    }
}

#[test]
fn a_vast_selection_is_copied_but_not_listed() {
    let mut explorer = Explorer::new(named("gosper-gun"), Settings::default());
    explorer.go_to(1 << 40, go).unwrap();
    let all = Grid::Plane.extent();
    assert_eq!(explorer.copy(all).unwrap().population(), explorer.automaton().population());
    assert_eq!(explorer.erase(all), Err(Error::TooManyCells { limit: Explorer::MAX_ERASED_CELLS }));
}

#[test]
fn a_selection_across_an_edge_stays_whole() {
    let sizes = [("12x12", "torus"), ("12x12", "klein"), ("12x12", "cross"), ("12x12", "sphere")];
    let setups = sizes.map(|(size, edges)| Setup::parse("", size, edges, "").unwrap());
    let others = ["Life:T12+5,12", "Life:T12,0"].map(|it| Setup::parse(it, "", "", "").unwrap());
    for Setup { grid, rule, .. } in setups.into_iter().chain(others) {
        for over_edge in [(11, 5), (0, 6), (4, 0), (7, 11), (11, 11), (-1, 5)] {
            let mut explorer =
                Explorer::new(Automaton::new(grid, rule).unwrap(), Settings::default());
            let glider = Stamp::from_text("glider").unwrap();
            // A box cannot lie around the corner of a sphere or a cross-surface.
            let Ok(rect) = explorer.stamp(&glider, over_edge) else { continue };
            let parts = selected_parts(grid, rect);
            assert_eq!(parts.iter().map(|it| it.cols * it.rows).sum::<u64>(), 9);
            let is_selected = |&(x, y): &(i64, i64)| parts.iter().any(|it| it.contains(x, y));
            assert!(cells(explorer.automaton()).iter().all(is_selected));
            assert_eq!(explorer.identify(rect, go).unwrap().name(), Some("glider"));

            let lifted = explorer.lift(rect).unwrap();
            let (x, y) = lifted.middle();
            assert!(grid.extent().contains(x, y));
            let moved = explorer.stamp(&lifted, (5, 5)).unwrap();
            let expected = glider.cells_at((moved.x + 1, moved.y + 1)).collect();
            assert_eq!(cells(explorer.automaton()), expected, "{grid} {over_edge:?}");
            explorer.undo().unwrap();
            explorer.erase(rect).unwrap();
            assert_eq!(explorer.automaton().population(), 0);
        }
    }
}

#[test]
fn putting_lifted_cells_back_where_they_were_is_no_edit() {
    let mut explorer = glider_and_block("40x30", "torus");
    let (lifted, revision) = (explorer.lift(AROUND_GLIDER).unwrap(), explorer.revision());
    explorer.stamp(&lifted, lifted.middle()).unwrap();
    assert_eq!((explorer.revision(), explorer.automaton().population()), (revision, 9));
}

#[test]
fn an_unknown_name_is_called_so() {
    let message = |text| Stamp::from_text(text).unwrap_err().to_string();
    for text in ["glidr", " Gosper's big gun 2\n", "planeur-é", "44P5H2V0x", "p46.gun"] {
        assert!(message(text).starts_with("no pattern has that name"), "{text}");
    }
    assert!(message("x = 3, y = 1\no?o!").contains("line 2"));
}
