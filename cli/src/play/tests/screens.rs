//! What is drawn, in windows of every size.

use ratatui::style::{Color, Modifier};

use super::*;
use crate::play::ui::help;

#[test]
fn cells_are_half_blocks_and_then_braille() {
    let mut player = Player::sized("glider --paused", 7, 4);
    assert_eq!(player.lines(), ["gen 0", "   ▄", "  ▄▄█", ""]);
    assert_eq!(player.keys("x").lines()[1..], ["   ⡀", "  ⠐⠚", ""]);
}

#[test]
fn a_small_board_is_enlarged_and_framed() {
    let lines = Player::sized("blinker --size 4x1 --paused", 12, 4).lines();
    assert_eq!(lines[1..], [" ╭────────╮", " │  ██████│", " ╰────────╯"]);
}

#[test]
fn a_random_torus_fills_the_window() {
    for (width, height) in [(80, 24), (81, 25), (133, 47), (5, 2)] {
        let lines = Player::sized("--random 1 --paused", width, height).lines();
        let full = lines.iter().filter(|line| **line == "█".repeat(width.into())).count();
        assert_eq!(full, usize::from(height - 2).max(1));
    }
    Player::new("--random 0.5").shows("80x44 torus").shows("? lists the keys").shows("seed ");
    Player::new("--random 0.5 --edges dead").shows("80x44 dead edges");
    Player::new("--random 0.5 --rule B36/S23:T30,20").shows("B36/S23  30x20 torus");
}

#[test]
fn the_seed_is_fresh_unless_given() {
    let soup = |arguments| Player::new(arguments).cells(DotKind::Alive);
    assert_ne!(soup("--random 0.5"), soup("--random 0.5"));
    assert_eq!(soup("--random 0.5 --seed 7"), soup("--random 0.5 --seed 7"));
}

#[test]
fn a_narrow_status_line_keeps_what_matters_most() {
    for (width, status) in [
        (60, "gen 42  pop 3  B3/S23  plane  15 gen/s  paused  period 2"),
        (45, "gen 42  pop 3  15 gen/s  paused  period 2"),
        (20, "gen 42  paused"),
        (6, "gen 42"),
        (5, "42"),
    ] {
        let mut player = Player::sized("blinker", width, 2);
        player.keys(&"n".repeat(42));
        while player.play(1).ui.frame.outcome.is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(player.lines()[0], status);
    }
}

#[test]
fn every_key_is_listed_even_in_a_small_window() {
    let mut roomy = Player::new("glider");
    let mut small = Player::sized("glider", 42, 8);
    let scrolled: String =
        (0..50).map(|at| small.keys(if at == 0 { "?" } else { "↓" }).text()).collect();
    roomy.keys("?");
    for (_, meaning) in help::columns(80).flatten().flat_map(|(_, keys)| *keys) {
        roomy.shows(meaning);
        assert!(scrolled.contains(meaning), "{meaning}");
    }
    assert!(!roomy.keys("?").text().contains("Keys"));
}

#[test]
fn every_screen_can_be_drawn_at_every_size() {
    let keys = "?↓\x1bi\tp↓\nr\n\x1bd→\x1bfxxzzzzzhjs漢字\x1bo\t\t\x1bo?\nGv→yram\nN↓x\n↓→\x1bg-\n\x1b\x1bctq";
    for width in [0, 1, 2, 3, 5, 11, 12, 40, 78] {
        for height in [0, 1, 2, 3, 4, 5, 20] {
            for arguments in ["--random 0.4", "gosper-gun"] {
                let mut player = Player::sized(arguments, width, height);
                for key in keys.chars() {
                    let screen = player.keys(&key.to_string()).buffer(true);
                    assert_eq!(screen.area.as_size(), Size::new(width, height));
                }
                player.size = Size::new(80, 24);
                player.ui.handle(Event::Resize(80, 24));
                player.settle().shows("gen 0  pop ").shows("Quit?");
            }
        }
    }
}

#[test]
fn without_colour_objects_are_still_picked_out() {
    let mut player = Player::new("block --paused");
    player.keys("i").wait_for("1 block").keys("\t");
    assert!(player.buffer(true).content.iter().any(|cell| cell.fg == Color::Red));
    let plain = player.buffer(false).content;
    assert!(plain.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    let mut block = plain.iter().filter(|cell| "▀▄█".contains(cell.symbol())).peekable();
    assert!(block.peek().is_some() && block.all(|cell| cell.modifier == Modifier::REVERSED));
}

#[test]
fn the_keys_scroll_back_as_soon_as_they_have_reached_their_end() {
    for width in [50, 80] {
        let mut player = Player::sized("block --paused", width, 20);
        let end = player.keys("?").keys(&"↓".repeat(99)).shows("clear").text();
        assert_ne!(player.keys("↑").text(), end);
    }
}
