//! Selecting, and what can be done with a selection.

use crossterm::event::MouseButton::{Left, Middle};
use crossterm::event::MouseEventKind::{Down, Drag, Up};
use life::{Pattern, Rect};
use ratatui::style::{Color, Modifier};

use super::*;

const ROW: [Point; 3] = [(20, 10), (21, 10), (22, 10)];

/// Cell (x, 2y) is at column x of row y + 1. It has [`ROW`], with the cursor on its last cell.
fn drawn(edges: &str) -> Player {
    let mut player = Player::sized(&format!("--random 0 --paused --edges {edges}"), 40, 12);
    player.keys("d→→\x1b");
    player
}

#[test]
fn a_copy_goes_to_both_clipboards() {
    let mut player = drawn("torus");
    let rle = player.keys("v←↓y").shows("copied 2 cells").ui.text_to_copy.take().unwrap();
    assert_eq!(Pattern::from_bytes(&rle).unwrap().population(), 2);
    player.keys("\x1b↓P\n").shows("pop 5 ");
    player.paste(str::from_utf8(&rle).unwrap()).keys("↓↓\n").shows("pop 7 ");
    assert_eq!(player.cells(DotKind::Alive)[3..], [(20, 12), (21, 12), (20, 14), (21, 14)]);
}

#[test]
fn a_large_copy_stays_in_the_player() {
    let mut player = Player::new("--random 0.5 --size 400x400");
    let population = player.ui.frame.population;
    assert_eq!(player.keys("aX").shows("too much").shows("pop 0 ").ui.text_to_copy, None);
    assert_eq!(player.keys("P\n").ui.frame.population, population);
}

#[test]
fn cutting_and_erasing_are_one_undo_step() {
    for key in ["X", "⌫"] {
        let mut player = drawn("torus");
        assert_eq!(player.keys("v←").keys(key).cells(DotKind::Alive), ROW[..1]);
        assert_eq!(player.keys("u").cells(DotKind::Alive), ROW);
    }
}

#[test]
fn a_selection_moves_and_turns_as_its_preview_showed() {
    let mut player = drawn("torus");
    assert_eq!(player.keys("am\n").cells(DotKind::Alive), ROW);
    let preview = player.keys("r→").lines()[1..11].to_vec();
    assert_eq!(player.keys("\n").cells(DotKind::Alive), [(22, 9), (22, 10), (22, 11)]);
    assert_eq!(player.ui.selection(), Some(Rect { x: 22, y: 9, cols: 1, rows: 3 }));
    assert_eq!(player.keys("\x1b\x1b").lines()[1..11], preview);
    assert_eq!(player.keys("u").cells(DotKind::Alive), ROW);
}

#[test]
fn a_move_that_is_abandoned_or_does_not_fit_changes_nothing() {
    let mut player = drawn("dead");
    assert_eq!(player.keys("am↓↓\x1b").cells(DotKind::Alive), ROW);
    player.keys("am").keys(&"←".repeat(30)).keys("\n").shows("outside the board");
    assert_eq!(player.cells(DotKind::Alive), ROW);
    assert_eq!(player.keys("→\n").cells(DotKind::Alive), [(0, 10), (1, 10), (2, 10)]);
    // What was lifted is not what lies there after a step.
    assert!(player.keys("mn").ui.tool.is_none());
}

#[test]
fn a_move_may_wrap() {
    let mut player = drawn("torus");
    player.keys("am").keys(&"←".repeat(30)).keys("\n");
    assert_eq!(player.cells(DotKind::Alive), [(0, 10), (1, 10), (39, 10)]);
    assert_eq!(player.keys("m→→→\n").cells(DotKind::Alive), [(2, 10), (3, 10), (4, 10)]);
    player.keys("m").keys(&"→".repeat(50)).keys("\n←");
    assert_eq!(player.ui.selection(), Some(Rect { x: 37, y: 10, cols: 4, rows: 1 }));
}

#[test]
fn a_turn_is_placed_by_whatever_needs_the_board() {
    let turned = [(21, 9), (21, 10), (21, 11)];
    for (keys, cells) in [("nu", turned), ("v", turned), ("cu", turned), ("u", ROW), ("\x1b", ROW)]
    {
        assert_eq!(drawn("torus").keys("ar").keys(keys).cells(DotKind::Alive), cells, "{keys:?}");
    }
}

#[test]
fn a_long_code_is_shortened_and_can_be_copied() {
    let barge = life::Pattern::from_cells((0..100).flat_map(|at| [(at + 1, at), (at, at + 1)]));
    let found = barge.unwrap().identify(10).unwrap();
    let code = found.apgcode().unwrap();
    let mut player = Player::sized(&format!("{code} --paused"), 200, 24);
    player.keys("w").shows("…").shows("Press y").keys("y");
    assert_eq!(player.ui.text_to_copy.take().unwrap(), code.as_bytes());
    player.keys(" ").wait_for("1 x xs200_").keys("y");
    assert_eq!(player.ui.text_to_copy.take().unwrap(), code.as_bytes());
}

#[test]
fn the_mouse_selects_whole_characters() {
    for (keys, button) in [("v", Left), ("", Middle)] {
        let mut player = drawn("torus");
        player.keys(keys).mouse(Down(button), 21, 7).mouse(Drag(button), 18, 6);
        let selection = player.mouse(Up(button), 18, 6).ui.selection();
        assert_eq!(selection, Some(Rect { x: 18, y: 10, cols: 4, rows: 4 }));
        assert_eq!(player.buffer(true)[(19, 7)].fg, Color::DarkGray);
        assert_eq!(player.buffer(false)[(19, 7)].modifier, Modifier::REVERSED);
        player.keys("m").mouse(Down(Left), 5, 2).mouse(Up(Left), 5, 2);
        assert_eq!(player.cells(DotKind::Alive), [(4, 2), (5, 2), (22, 10)]);
    }
}

#[test]
fn from_far_out_a_selection_takes_whole_dots() {
    let mut player = Player::new("gosper-gun --paused");
    player.keys(&"x".repeat(12)).keys("←↑v→↓y").shows("copied 36 cells");
    player.keys("\x1b").keys(&"x".repeat(70)).keys("←←←↑↑↑v→→→→↓↓↓↓y").shows("copied 36 cells");
}

#[test]
fn identifying_takes_the_selection_or_else_everything() {
    let mut player = Player::sized("block --paused", 200, 24);
    player.keys("w").shows("block").keys("→→→→→→→→pg\n\n\x1b←←v→→→→↓↓\x1bv←←←←↑↑↑↑w");
    player.shows("glider").shows("xq4_153");
    assert!(!player.text().contains("block"));
}

#[test]
fn keys_that_need_a_selection_say_so() {
    for key in ["y", "X", "m", "⌫"] {
        Player::new("glider").keys(key).shows("nothing is selected").shows("pop 5 ");
    }
    Player::new("glider").keys("P").shows("nothing was copied").keys("ca").shows("no live cells");
    Player::new("glider").keys("cvy").shows("the selection has no live cells");
}

#[test]
fn identifying_says_what_is_left() {
    let mut player = Player::sized("r-pentomino --paused", 200, 24);
    player.keys("aw").shows("It settles at generation 1103. It leaves 8 x block, 6 x glider, ");
}

#[test]
fn under_b0_select_all_identifies_the_board() {
    let mut player = Player::sized("glider --size 8x6 --rule B0/S8 --paused", 200, 24);
    let whole = player.keys("w").lines().pop();
    assert_eq!(player.keys("aw").lines().pop(), whole);
    player.keys("←w").shows("only the whole board");
}

#[test]
fn a_move_that_is_undone_can_be_redone_at_once() {
    let mut player = drawn("torus");
    assert_eq!(player.keys("am↓\nu").cells(DotKind::Alive), ROW);
    assert_eq!(player.keys("r").cells(DotKind::Alive), ROW.map(|(x, y)| (x, y + 1)));
}
