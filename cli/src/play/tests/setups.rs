//! Starting anew, and changing the rule.

use super::*;

#[test]
fn the_form_starts_what_it_says_and_random_keeps_to_that() {
    let mut player = Player::new("glider --seed 6 --paused");
    player.keys("NHighLife\t75x25\ttorus\t20%\n").shows("B36/S23  75x25 torus");
    let soup = |seed| {
        let options = format!("--rule HighLife --size 75x25 --random 0.2 --seed {seed}");
        Player::new(&options).cells(DotKind::Alive)
    };
    assert_eq!(player.cells(DotKind::Alive), soup(7));
    assert_eq!(player.keys("R").shows("B36/S23  75x25 torus").cells(DotKind::Alive), soup(8));
    player.keys("uu").shows("pop 5  B3/S23  plane");
}

#[test]
fn the_form_offers_the_present_choices() {
    for grid in ["--size 30x20 --edges klein", "--size 30x0 --edges tube", "--rule Life:T30+5,20"] {
        let mut player = Player::new(&format!("--random 0.1 {grid}"));
        let before = player.ui.frame.grid;
        assert_eq!(player.keys("N").shows("10%").keys("\n").shows("seed").ui.frame.grid, before);
    }
}

#[test]
fn an_empty_board_waits_for_the_keys_that_follow() {
    let mut player = Player::new("--random 0.5 --size 30x20");
    player.keys("N↓⌫⌫⌫8x4⌫⌫⌫x8↓→↓0\nt").shows("pop 1  B3/S23  30x8 dead edges").shows("paused");
    assert_eq!(player.cells(DotKind::Alive), [(15, 4)]);
}

#[test]
fn a_mistake_is_named_and_changes_nothing() {
    for (keys, cause) in [
        ("NB9\n", "B9"),
        ("N↓big\n", "75x25"),
        ("N↓↓round\n", "edges are torus"),
        ("N↓3x4↓sphere\n", "as many columns"),
        ("N↑140%\n", "0 to 1"),
        ("N↓900000x900000↓torus\n", "cannot start"),
        ("LB9\n", "B9"),
        ("LLife:T9,9\n", "another grid"),
    ] {
        Player::new("glider").keys(keys).shows(cause).keys("\x1b").shows("pop 5  B3/S23  plane");
    }
}

#[test]
fn the_rule_changes_during_a_run() {
    let mut player = Player::new("block");
    player
        .play(2)
        .keys("L")
        .shows("Rule [B3/S23]")
        .keys("B/S\n")
        .play(1)
        .shows("gen 3  pop 0  B/S ");
    player.keys("uu").shows("gen 2  pop 4  B3/S23");
}

#[test]
fn a_form_that_asks_too_much_can_be_put_right() {
    let mut player = Player::new("glider --paused");
    player.keys("NHighLife↓900000x900000↓torus\n").shows("cannot start");
    player.keys("↑30x20\n").shows("B36/S23  30x20 torus");
}

#[test]
fn random_fills_the_same_area_of_an_endless_grid() {
    let size = |player: &mut Player| player.ui.frame.bounds.map(|it| (it.cols, it.rows));
    for (arguments, keys, area) in [
        ("--random 1 --size 30x20 --edges plane", "R", (30, 20)),
        ("--random 1 --edges plane", "R", (80, 44)),
        ("--random 1 --size 30x0 --edges tube", "R", (30, 30)),
        ("--random 1 --size 30x20 --edges plane", "N↓9x7↓↓0\nR", (9, 7)),
    ] {
        assert_eq!(size(Player::new(arguments).keys(keys)), Some(area), "{arguments} {keys}");
    }
}

#[test]
fn a_slow_start_gives_way_to_escape_and_to_quitting() {
    for keys in ["R", "\n"] {
        for key in ["\x1b", " ", "q"] {
            let mut player = Player::new("glider --paused");
            player.keys(if keys == "R" { "" } else { "N" }).type_ahead(keys);
            player.ui.receive(Reply::Busy("filling".into()));
            player.keys(key).shows("pop 5 ");
            assert_eq!((player.ui.has_quit, player.ui.dialog.is_none()), (key == "q", true));
        }
    }
}
