//! Stepping, playing, going back, and what is announced on the way.

use super::*;

#[test]
fn keys_take_effect_in_order() {
    let mut player = Player::new("glider");
    player.keys("nnnu").shows("gen 2  pop 5  B3/S23  plane  15 gen/s  paused");
    player.keys("r").shows("gen 3 ").keys("r").shows("nothing to redo");
    player.keys(&"n".repeat(1000)).shows("gen 1003 ");
}

#[test]
fn space_pauses_and_resumes() {
    let mut player = Player::new("acorn");
    player.play(3).keys(" ").play(5).shows("gen 3 ").keys(" ").play(2).shows("gen 5 ");
}

#[test]
fn speed_climbs_to_many_generations_a_frame() {
    let mut player = Player::new("gosper-gun");
    player.keys("-----").shows(" 1 gen/s").keys("+++++++++").shows(" 8 gen/frame");
    player.keys(&"+".repeat(50)).shows("2^32 gen/frame");
    // The stride doubles from frame to frame, unless a busy machine makes one late.
    assert!((0..10_000).any(|_| player.play(1).ui.frame.generation >= 1 << 34));
    let generation = player.ui.frame.generation;
    player.keys(&"n".repeat((30 - generation % 30) as usize));
    assert_eq!(player.ui.frame.population, u128::from(36 + 5 * (generation / 30 + 1)));
}

#[test]
fn backwards_stops_where_the_history_starts() {
    let mut player = Player::new("--random 0.4 --size 30x30");
    let first = player.cells(DotKind::Alive);
    player.play(9).keys("b").play(4).shows("gen 5 ").shows("backwards");
    player.play(9).shows("gen 0 ").shows("paused").shows("start of the history");
    assert_eq!(player.cells(DotKind::Alive), first);
}

#[test]
fn escape_abandons_only_the_steps_before_it() {
    let mut player = Player::new("glider --paused");
    player.ui.receive(Reply::Busy("working".into()));
    player.shows("Esc cancels").keys("nn\x1bn").shows("gen 1 ");
}

#[test]
fn an_error_pauses_and_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.rle");
    std::fs::write(&path, format!("#CXRLE Gen={}\n3o!", u64::MAX - 1)).unwrap();
    Player::new(path.to_str().unwrap()).play(3).shows("paused").shows("would not fit in 64 bits");
}

#[test]
fn outcomes_are_exact_at_any_speed() {
    for speed in ["", "++++++++++++"] {
        for (arguments, outcome) in [
            ("diehard", "dead from generation 130"),
            ("block", "still from generation 0: 1 block"),
            ("blinker --size 8x6", "period 2 from generation 0: 1 blinker"),
            ("glider", "period 4 from generation 0, moving by (1, 1)"),
        ] {
            Player::sized(arguments, 120, 24).keys(speed).wait_for(outcome);
        }
    }
}

#[test]
fn an_outcome_holds_only_from_its_start_and_until_an_edit() {
    let mut player = Player::sized("diehard", 120, 24);
    player.wait_for("dead from generation 130").keys("g129\n").shows("gen 129 ");
    assert_eq!(player.ui.frame.outcome, None);
    player.keys("n").shows("dead from generation 130").keys("nnnd→→\x1b");
    assert_eq!(player.ui.frame.outcome, None);
    player.keys("n").wait_for("period 2 by generation 133: 1 blinker");
}

#[test]
fn going_to_a_generation_and_rewinding() {
    let mut player = Player::new("glider --size 9x9");
    player.play(5).keys("g1e9\n").shows("gen 1000000000 ").shows("paused");
    player.keys(" ").play(5).keys("0").shows("gen 1000000000 ").keys("0").shows("gen 5 ");
    let cells = player.cells(DotKind::Alive);
    assert_eq!(player.keys("g41\n").shows("gen 41 ").cells(DotKind::Alive), cells);
    player.keys("00").shows("gen 0 ").keys("0").shows("no run to rewind");
    player.keys("g12x\n").shows("whole number").shows(": 12x").keys("⌫\n").shows("gen 12 ");
    player.keys("cg7\nu").shows("gen 0 ");
}

#[test]
fn a_generation_before_the_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("late.rle");
    std::fs::write(&path, "#CXRLE Gen=50\n3o!").unwrap();
    Player::new(path.to_str().unwrap())
        .keys("g49\n")
        .shows("before generation 50")
        .shows("gen 50 ");
}

#[test]
fn a_whole_run_is_one_undo_step_whatever_its_speeds() {
    let mut player = Player::new("acorn");
    player.play(4).keys("  ").play(3).keys("+").play(3).shows("gen 10 ").keys("u").shows("gen 4 ");
}

#[test]
fn the_graph_follows_the_population() {
    let mut player = Player::sized("beacon --paused", 50, 6);
    let lines = player.keys("Gnnn").lines();
    assert!(lines[3].starts_with(" Population 6 to 8 in generations 0 to 3 ─"), "{lines:?}");
    assert!(["▁█▁█", "█▁█▁"].contains(&lines[4].as_str()), "{lines:?}");
    assert!(!player.keys("G").text().contains("Population"));
}

#[test]
fn the_panel_lists_and_highlights_the_present_objects() {
    let mut player = Player::new("--random 0 --size 40x20 --paused");
    player.keys("p\n→→→→→→pg\n\n\x1b←←←←←←←←←←←←p\n\n\x1bi").wait_for("1 glider").shows("1 block");
    assert_eq!(player.cells(DotKind::StillLife).len(), 4);
    assert_eq!(player.cells(DotKind::Spaceship).len(), 5);

    let mut plain = Player::new("--random 0 --size 40x20 --paused");
    plain.keys("→→→→→→pg\n\nnn");
    player.keys("nn").wait_for("Objects at 2");
    assert_eq!(player.cells(DotKind::Spaceship), plain.cells(DotKind::Alive));

    let first = player.keys("\t").cells(DotKind::Chosen).len();
    assert_eq!(first + player.keys("\t").cells(DotKind::Chosen).len(), 9);
    assert_eq!(player.keys("\t").cells(DotKind::Chosen), []);
    assert_eq!(player.keys("i").cells(DotKind::Alive).len(), 9);
}

#[test]
fn the_panel_is_held_to_the_memory_limit() {
    let soup = "--random 0.02 --size 800x800 --paused --memory 256K";
    Player::new(soup).keys("i").wait_for("--memory");
}

#[test]
fn a_result_from_another_thread_costs_no_frame() {
    for arguments in ["acorn", "acorn --size 40x40"] {
        let mut player = Player::new(arguments);
        for _ in 0..5 {
            player.commands.send(Command::Refresh).unwrap();
            player.engine.play();
        }
        player.settle().shows("gen 5 ");
    }
}

#[test]
fn prompts_and_forms_take_the_arrows() {
    let mut player = Player::new("glider --paused");
    player.keys("g15é←←2→→⌫0").shows("generation: 1250").keys("\n").shows("gen 1250 ");
    player.keys("L→←←←←6\n").shows("B36/S23");
    player.keys("N↓←←←←←←⌫↓←←↓0\n").shows("28x128 torus");
}

#[test]
fn a_jump_in_time_keeps_the_cells_in_view() {
    let mut player = Player::new("glider --paused");
    for keys in ["g1M\n", "0", "u", "r"] {
        assert!(!player.keys(keys).ui.frame.is_blank(), "{keys:?}");
    }
    // A view that the user has moved away stays there.
    assert!(player.keys(&"l".repeat(30)).keys("n").ui.frame.is_blank());
}
