//! Saving and loading.

use std::fs;

use life::Automaton;
use tempfile::{TempDir, tempdir};

use super::*;

fn path(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

fn wide(arguments: &str) -> Player {
    Player::sized(arguments, 400, 24)
}

#[test]
fn a_save_is_made_before_a_quit_typed_ahead() {
    let folder = tempdir().unwrap();
    let mut player = wide("block --size 9x9");
    assert!(player.keys(&format!("nnts{}\nq", path(&folder, "work"))).ui.has_quit);
    let saved = Automaton::load(path(&folder, "work.rle")).unwrap();
    assert_eq!((saved.generation(), saved.population()), (2, 5));
}

#[test]
fn a_save_names_what_the_format_dropped() {
    let folder = tempdir().unwrap();
    let keys = format!("ns{}\n", path(&folder, "a.cells"));
    wide("glider --size 9x9").keys(&keys).shows("plaintext cannot hold it: grid, generation");
}

#[test]
fn another_file_is_overwritten_only_with_consent() {
    let folder = tempdir().unwrap();
    let file = path(&folder, "theirs.rle");
    fs::write(&file, "o!").unwrap();
    let population = || Automaton::load(&file).unwrap().population();
    let mut player = wide("glider --paused");
    player.keys(&format!("s{file}\n")).shows("Overwrite").keys("n");
    assert_eq!(population(), 1);
    player.keys(&format!("s{file}\ny"));
    assert_eq!(population(), 5);
    player.keys("cs\n").shows("saved");
    assert_eq!(population(), 0);
}

#[test]
fn a_failed_save_or_load_loses_nothing() {
    let folder = tempdir().unwrap();
    fs::write(path(&folder, "broken.rle"), "x = 3, y = 1\no?o!").unwrap();
    for (keys, cause) in [
        (format!("s{}\nq", path(&folder, "no/such.rle")), "cannot save"),
        (format!("s{}\nc", path(&folder, "picture.png")), "names no format"),
        (format!("o{}\ny", path(&folder, "broken.rle")), "broken.rle"),
        ("oglidr\ny".into(), "built-in patterns"),
        #[cfg(unix)]
        ("o/dev/null\ny".into(), "not an ordinary file"),
    ] {
        let mut player = wide("block --paused");
        player.keys("t").keys(&keys).shows(cause).shows("pop 5 ");
        player.keys("q").shows("Quit?").keys("nu").shows("pop 4 ");
    }
}

#[test]
fn loading_asks_and_later_keys_apply_to_what_was_loaded() {
    let mut player = wide("--random 0 --edges dead");
    player.keys("topulsar\n").shows("Load?").keys("ynnnn").shows("gen 4  pop 56  B3/S23  plane");
    assert!(player.keys("q").ui.has_quit);
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_screen() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("a\x1b]0;b\x07\u{9b}.rle");
    fs::write(&file, "#C \x1b[2J\n3o").unwrap();
    let mut player = wide("glider");
    player.commands.send(Command::Load(file)).unwrap();
    player.settle().shows("a\u{fffd}]0;b\u{fffd}\u{fffd}.rle");
    assert!(!player.lines().concat().contains(char::is_control));
}

#[test]
fn escape_cancels_a_prompt_however_soon_the_next_key_comes() {
    let folder = tempdir().unwrap();
    let alt = |code| KeyEvent::new(code, KeyModifiers::ALT);
    let control = KeyEvent::new(KeyCode::Char('j'), KeyModifiers::ALT | KeyModifiers::CONTROL);
    let codes = [KeyCode::Enter, KeyCode::Tab, KeyCode::Backspace, KeyCode::Char('n')];
    for key in codes.map(alt).into_iter().chain([control]) {
        let mut player = wide("glider --paused");
        player.keys(&format!("s{}", path(&folder, "no"))).ui.handle(Event::Key(key));
        assert!(player.settle().ui.dialog.is_none(), "{key:?}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{key:?}");
    }
}

#[test]
fn a_name_loads_what_it_saved() {
    let folder = tempdir().unwrap();
    let name = path(&folder, "keep");
    let mut player = wide("glider --paused");
    player.keys(&format!("s{name}\nco{name}\n")).shows("keep.rle").shows("pop 5 ");
    fs::write(&name, "3o!").unwrap();
    player.keys(&format!("o{name}\n")).shows("pop 3 ");
}

#[test]
fn the_last_saved_file_needs_consent_once_its_time_or_size_changes() {
    let folder = tempdir().unwrap();
    let name = path(&folder, "ours.rle");
    let mut player = wide("glider --paused");
    player.keys(&format!("s{name}\n"));
    for (seconds, bytes) in [(5, 0), (0, 1)] {
        let file = fs::File::options().write(true).open(&name).unwrap();
        let before = file.metadata().unwrap();
        file.set_len(before.len() + bytes).unwrap();
        file.set_modified(before.modified().unwrap() + Duration::from_secs(seconds)).unwrap();
        drop(file);
        player.keys("s\n").shows("Overwrite").keys("ys\n").shows("saved generation");
    }
}

#[test]
fn a_folder_name_is_refused() {
    let folder = tempdir().unwrap();
    for name in ["new/", "new/.", "new.rle/"] {
        wide("glider").keys(&format!("s{}\n", path(&folder, name))).shows("names a folder");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn drawing_that_a_save_missed_is_unsaved_when_it_returns() {
    for (keys, asks) in
        [("tuSr", true), ("tSuSr", true), ("tcySu", true), ("tuS", false), ("tnuSr", false)]
    {
        let folder = tempdir().unwrap();
        let typed = keys.replace('S', &format!("s{}\n", path(&folder, "a")));
        assert_eq!(!wide("block --paused").keys(&typed).keys("q").ui.has_quit, asks, "{keys}");
    }
}

#[test]
fn playing_backwards_passes_saved_drawing() {
    let folder = tempdir().unwrap();
    let keys = format!("nnts{}\nnb", path(&folder, "a"));
    wide("block --paused").keys(&keys).play(9).shows("gen 0 ");
}

#[test]
fn a_loaded_grid_is_held_to_the_memory_limit() {
    let folder = tempdir().unwrap();
    let file = path(&folder, "large.rle");
    fs::write(&file, "x=1,y=1,rule=B3/S23:T4000,4000\no!").unwrap();
    let keys = format!("o{file}\n");
    wide("block --paused --memory 1M").keys(&keys).shows("--memory").shows("pop 4 ");
    wide("block --paused --memory 4M").keys(&keys).shows("4000x4000 torus");
}
