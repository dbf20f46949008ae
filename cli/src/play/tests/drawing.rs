//! The cursor, the mouse and stamps, and the questions that guard what they draw.

use crossterm::event::MouseButton::{Left, Right};
use crossterm::event::MouseEventKind::{Down, Drag, Up};

use super::*;

/// Cell (x, 2y) is at column x of row y + 1, and the cursor starts at (20, 10).
fn empty() -> Player {
    Player::sized("--random 0 --paused --seed 1", 40, 12)
}

#[test]
fn the_cursor_toggles_draws_and_erases() {
    let mut player = empty();
    assert_eq!(player.keys("\n→t→tt").cells(DotKind::Alive), [(20, 10), (21, 10)]);
    assert_eq!(player.keys("↓d↓d↓").cells(DotKind::Alive)[2..], [(22, 11), (22, 12)]);
    assert_eq!(player.keys("e↑↑↑←").cells(DotKind::Alive), [(20, 10)]);
    assert_eq!(player.keys(&"↑".repeat(30)).ui.cursor, Some((21, 0)));
}

#[test]
fn a_click_toggles_and_a_stroke_is_one_undo_step() {
    let mut player = empty();
    player.mouse(Down(Left), 3, 2).mouse(Up(Left), 3, 2);
    assert_eq!(player.cells(DotKind::Alive), [(3, 2)]);
    player.mouse(Down(Left), 3, 2).mouse(Up(Left), 3, 2).shows("pop 0 ");

    player.mouse(Down(Left), 5, 1).mouse(Drag(Left), 9, 3).mouse(Up(Left), 9, 3);
    assert_eq!(player.cells(DotKind::Alive), [(5, 0), (6, 1), (7, 2), (8, 3), (9, 4)]);
    player.mouse(Down(Right), 5, 1).mouse(Drag(Right), 7, 2).mouse(Up(Right), 7, 2).shows("pop 2 ");
    player.keys("u").shows("pop 5 ").keys("u").shows("pop 0 ");
}

#[test]
fn a_click_beside_the_board_draws_nothing() {
    let mut player = Player::new("--random 0 --size 4x4");
    player.mouse(Down(Left), 1, 1).mouse(Up(Left), 1, 1).shows("pop 0 ");
    assert!(player.keys("q").ui.has_quit);
}

#[test]
fn a_stamp_lands_as_its_preview_showed() {
    let mut seen = Vec::new();
    for turns in ["", "r", "rr", "rrr", "m", "mr", "mrr", "mrrr"] {
        let mut player = empty();
        let preview = player.keys("pg\n").keys(turns).lines()[1..11].to_vec();
        player.keys("\n\x1b\x1b").shows("pop 5 ");
        assert_eq!(player.lines()[1..11], preview);
        assert!(!seen.contains(&preview));
        seen.push(preview);
    }
}

#[test]
fn a_stamp_may_be_named() {
    empty().keys("p/loaf\n\n").shows("pop 7 ").paste("xq4_153\r").keys("u\n").shows("pop 5 ");
    empty().keys("p/lof\n").shows("cannot stamp");
}

#[test]
fn a_soup_on_the_plane_is_in_view_and_its_size_binds_no_load() {
    let mut player = Player::new("--random 1 --size 300x300 --edges plane --paused");
    assert_eq!(player.shows("plane").ui.frame.dot_kind((150, 150)), DotKind::Alive);
    assert!(!player.ui.view.is_braille());
    player.keys("oxs4_33\n").shows("pop 4 ").shows("plane");
}

#[test]
fn a_stamp_that_does_not_fit_says_so() {
    Player::new("--random 0 --size 8x8").keys("pgg\n\n").shows("does not fit").shows("pop 0 ");
}

#[test]
fn quitting_asks_only_about_unsaved_drawing() {
    for keys in ["q", "\x03", "nnq", "Rq", "tqy", "t\x03\x03", "ts\x03\x03", "?q", "tuq"] {
        assert!(empty().keys(keys).ui.has_quit, "{keys:?}");
    }
    for keys in ["tq", "t\x03", "tqq", "t\x03n\x03", "tcq", "tRRq", "toglider\nq", "nnt0q"] {
        assert!(!empty().keys(keys).shows("Quit?").ui.has_quit, "{keys:?}");
    }
}

#[test]
fn clearing_and_random_fills_can_be_undone() {
    let mut player = empty();
    player.keys("tnnc").shows("gen 0  pop 0 ").keys("uuu").shows("pop 1 ");
    player.keys("R").shows("seed 2");
    let again = Player::sized("--random 0.35 --paused --seed 2", 40, 12);
    assert_eq!(player.cells(DotKind::Alive), again.cells(DotKind::Alive));
    player.keys("R").shows("seed 3").keys("u").shows("pop 1 ");
}

#[test]
fn a_random_fill_of_the_plane_is_in_view_and_undoing_it_brings_the_old_view_back() {
    let mut player = Player::new("block --paused");
    let view = player.keys(&"l".repeat(40)).ui.view;
    assert!(player.keys("R").cells(DotKind::Alive).len() > 500);
    assert_eq!(player.keys("u").shows("pop 4 ").ui.view, view);
}

#[test]
fn a_paste_is_a_stamp_or_an_error_and_never_an_answer() {
    let mut player = Player::new("--random 0 --size 40x20 --paused");
    player.paste("Rest assured\r").shows("cannot paste").shows("pop 0 ");
    player.paste("4194305o!").shows("4194304");
    player.paste(&" ".repeat((1 << 20) + 1)).shows("over 1048576 bytes");
    player.paste("#CXRLE Pos=900,900\rx = 3, y = 1\r3o!").shows("pasted pattern").shows("pop 0 ");
    assert_eq!(player.keys("\n").cells(DotKind::Alive), [(19, 10), (20, 10), (21, 10)]);
    assert!(!player.keys("q").paste("y").shows("Quit?").ui.has_quit);
    player.keys("no").paste("pul\x1b\tsar\r").shows("name: pulsar");
}

#[test]
fn no_way_back_in_time_loses_a_drawing() {
    for back in ["b", "0", "g0\n"] {
        let mut player = empty();
        player.keys("nnp\n\n\x1b").keys(back).play(9).shows("gen 0  pop 0 ");
        player.keys(" ").play(5).keys("uu").shows("gen 2  pop 4 ");
    }
}

#[test]
fn a_pattern_of_another_rule_offers_to_switch() {
    let high_life = "x = 3, y = 1, rule = B36/S23\n3o!";
    let question = "This pattern is for B36/S23. Switch the rule?";
    let mut player = Player::new("block --paused");
    player.paste(high_life).shows(question).keys("n↓↓↓↓\n").shows("pop 7  B3/S23");
    player.paste(high_life).shows(question).keys("y↓↓\n").shows("pop 10  B36/S23");
    assert!(player.paste(high_life).paste("xq4_153").ui.dialog.is_none());
    player.keys("pg\n").shows("This pattern is for B3/S23");
}

#[test]
fn a_stamp_too_large_to_preview_is_shown_as_its_box() {
    let mut player = Player::new("block --paused");
    player.paste("70000o!").shows(&"▄".repeat(30)).keys("\n").shows("pop 70004 ");
}

#[test]
fn a_cleared_board_waits_to_be_drawn_on() {
    let mut player = Player::new("acorn");
    player.play(3).keys("c").play(3).keys("t").play(3).shows("gen 0  pop 1 ").shows("paused");
}
