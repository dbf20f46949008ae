//! Saving and opening.

use std::fs;

use life::Automaton;
use tempfile::{TempDir, tempdir};

use super::*;
use crate::play::engine::Request;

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
    let keys = format!("ns{}\n", path(&folder, "a.csv"));
    wide("glider --size 9x9").keys(&keys).shows("saving as csv drops: name, grid, generation");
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
    player.keys("a⌫s\n").shows("saved");
    assert_eq!(population(), 0);
}

#[test]
fn a_failed_save_or_load_loses_nothing() {
    let folder = tempdir().unwrap();
    fs::write(path(&folder, "broken.rle"), "x = 3, y = 1\no?o!").unwrap();
    for (keys, cause) in [
        (format!("s{}\nq", path(&folder, "no/such.rle")), "cannot save"),
        (format!("s{}\nc", path(&folder, "picture.png")), "names no format"),
        (format!("o{}\nc", path(&folder, "broken.rle")), "broken.rle"),
        ("oglidr\nc".into(), "built-in patterns"),
        #[cfg(unix)]
        ("o/dev/null\nc".into(), "not an ordinary file"),
    ] {
        let mut player = wide("block --paused");
        player.keys("t").keys(&keys).shows(cause).shows("pop 5 ");
        player.keys("q").shows("Quit?").keys("nu").shows("pop 4 ");
    }
}

#[test]
fn later_keys_apply_to_what_was_opened_and_undo_closes_it() {
    let mut player = wide("--random 0 --edges dead");
    player.keys("topulsar\nnnnn").shows("gen 4  pop 56  B3/S23  plane");
    player.keys("uuuuu").shows("pop 1 ").shows("dead edges");
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_screen() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("a\x1b]0;b\x07\u{9b}.rle");
    fs::write(&file, "#C \x1b[2J\n3o").unwrap();
    let mut player = wide("glider");
    player.commands.send(Command::Ask(Request::Open(file.into()))).unwrap();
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
        [("tuSr", true), ("tSuSr", true), ("tcSu", true), ("tuS", false), ("tnuSr", false)]
    {
        let folder = tempdir().unwrap();
        let typed = keys.replace('S', &format!("s{}\n", path(&folder, "a")));
        assert_eq!(!wide("block --paused").keys(&typed).keys("q").ui.has_quit, asks, "{keys}");
    }
}

#[test]
fn each_pattern_keeps_its_own_file_through_undo() {
    let folder = tempdir().unwrap();
    let [a, b] = ["a.rle", "b.rle"].map(|name| path(&folder, name));
    let mut player = wide("glider --paused");
    player.keys(&format!("s{a}\noblock\ns{b}\nus")).shows(&format!("[{a}]"));
    player.keys(&format!("{b}\n")).shows("Overwrite").keys("nrs\n").shows("saved");
    assert_eq!([a, b].map(|file| Automaton::load(file).unwrap().population()), [5, 4]);
    player.keys("cs").shows("[life.rle]");
}

#[test]
fn a_file_can_be_stamped() {
    let folder = tempdir().unwrap();
    fs::write(path(&folder, "row.rle"), "x = 3, y = 1, rule = B36/S23:T9,9\n3o!").unwrap();
    let mut player = wide("--random 0 --size 20x20 --paused");
    player.keys(&format!("p/{}\t\n", path(&folder, "r"))).shows("Switch the rule?");
    assert_eq!(player.keys("nr\n").cells(DotKind::Alive), [(10, 9), (10, 10), (10, 11)]);
}

#[test]
fn a_loaded_grid_is_held_to_the_memory_limit() {
    let folder = tempdir().unwrap();
    let file = path(&folder, "large.rle");
    // A rule with B0 needs the whole area, however few cells are alive.
    fs::write(&file, "x=1,y=1,rule=B03/S23:T4000,4000\no!").unwrap();
    let keys = format!("o{file}\n");
    wide("block --paused --memory 1M").keys(&keys).shows("--memory").shows("pop 4 ");
    wide("block --paused --memory 4M").keys(&keys).shows("4000x4000 torus");
}

#[test]
fn tab_completes_names_and_then_goes_through_them() {
    let folder = tempdir().unwrap();
    fs::create_dir(path(&folder, "ships")).unwrap();
    for (name, text) in [("ships/größer.rle", "3o!"), ("ships/grün.rle", "2o!"), ("ships/.x", "")]
    {
        fs::write(path(&folder, name), text).unwrap();
    }
    let mut player = wide("block --paused");
    player.keys(&format!("o{}\t\t", path(&folder, "s"))).shows("größer.rle  grün.rle\n");
    assert!(player.text().ends_with("gr"));
    player.keys("\t\t\t↑\n").shows("pop 2 ").keys("ogosp\t\n").shows("pop 36 ");
    assert!(player.keys("onothing-like-it\t").text().ends_with(": nothing-like-it"));
}

#[test]
fn the_opened_file_is_offered_and_replaced_only_with_consent() {
    let folder = tempdir().unwrap();
    let [rle, text, bare] = ["a.rle.gz", "b.txt", "c"].map(|name| path(&folder, name));
    for file in [&rle, &text, &bare] {
        fs::write(file, "x = 3, y = 1\n3o!").unwrap();
    }
    let mut player = wide(&rle);
    player.keys("ns").shows(&format!("[{rle}]")).keys("\n").shows("Overwrite").keys("y");
    assert_eq!(Automaton::load(&rle).unwrap().generation(), 1);
    assert!(fs::read(&rle).unwrap().starts_with(b"\x1f\x8b"));
    player.keys(&format!("o{text}\ns\n")).shows("b.txt in the matrix format?").keys("n");
    player.keys(&format!("o{bare}\ns\t")).shows(&format!(": {bare}.rle"));
    player.keys("\x1boglider\ns").shows("[life.rle]");
}

#[test]
fn the_question_names_what_the_opened_file_would_lose() {
    let folder = tempdir().unwrap();
    let [marked, other] = ["marked.rle", "other.rle"].map(|name| path(&folder, name));
    fs::write(&marked, "x = 5, y = 1, rule = LifeHistory\n3A2B!").unwrap();
    fs::write(&other, "o!").unwrap();
    wide("block").keys(&format!("o{marked}\ns\n")).shows("rle format, and lose its marks?");
    let mut player = wide(&marked);
    player.keys(&format!("s{other}\n")).shows("rle format? (y/n)");
    player.keys("ns\n").shows("and lose its marks?").keys("y").shows("saved");
}

#[test]
fn escape_cancels_a_save_or_a_load_and_what_was_typed_after_it() {
    let folder = tempdir().unwrap();
    let file = path(&folder, "old.rle");
    fs::write(&file, "o!").unwrap();
    let mut player = wide("glider --paused");
    player.keys(&format!("s{file}\n")).keys("yc\x1b").shows("cancelled").shows("pop 5 ");
    player.keys(&format!("o{file}\nc\x1b")).shows("cancelled").shows("pop 5 ");
    assert_eq!(fs::read_to_string(&file).unwrap(), "o!");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_stamp_that_was_cut_short_says_so_however_it_came() {
    let folder = tempdir().unwrap();
    let (file, text) = (path(&folder, "cut.rle"), "x = 3, y = 3\n3o$o");
    fs::write(&file, text).unwrap();
    let pattern: life::Pattern = text.parse().unwrap();
    let warning = pattern.warnings().next().unwrap();
    for rule in ["Life", "HighLife"] {
        let player = || wide(&format!("block --paused --rule {rule}"));
        player().paste(text).shows(warning);
        player().keys(&format!("p/{file}\n")).shows(warning);
    }
}

#[test]
fn only_the_first_file_is_read_as_golly_does() {
    let folder = tempdir().unwrap();
    let [theirs, ours] = ["theirs.rle", "ours.rle"].map(|name| path(&folder, name));
    fs::write(&theirs, "x = 3, y = 1, rule = B0123478/S01234678:T8,8\n3o!").unwrap();
    let mut player = wide(&format!("{theirs} --from-golly --paused"));
    player.shows("pop 61 ").keys(&format!("s{ours}\n"));
    player.keys(&format!("o{ours}\n")).shows("opened").shows("pop 61 ");
}

#[test]
fn a_drawing_that_was_saved_over_is_asked_about_and_can_be_saved() {
    let folder = tempdir().unwrap();
    let (file, drawing) = (path(&folder, "work.rle"), path(&folder, "drawn.rle"));
    let mut player = wide("--random 0 --paused");
    player.keys(&format!("d→→↓\x1bs{file}\nnnns\nq")).shows("Quit?");
    player.keys("s").shows("Save the drawing as [drawing.rle]");
    assert!(!player.keys("\x1b").ui.has_quit);
    player.keys(&format!("qs{file}\n")).shows("Overwrite").keys("n");
    assert!(player.keys(&format!("qs{drawing}\n")).ui.has_quit);
    let counts = |file| Automaton::load(file).map(|it| (it.generation(), it.population())).unwrap();
    assert_eq!((counts(&drawing), counts(&file).0), ((0, 4), 3));
}

#[test]
fn a_drawing_in_a_file_of_its_own_is_not_asked_about() {
    let folder = tempdir().unwrap();
    let (first, second) = (path(&folder, "a.rle"), path(&folder, "b.rle"));
    let keys = format!("d→→↓\x1bs{first}\nnnns{second}\nq");
    assert!(wide("--random 0 --paused").keys(&keys).ui.has_quit);
}

#[test]
fn a_file_with_two_readings_is_asked_about() {
    let folder = tempdir().unwrap();
    let (marks, states) = (path(&folder, "marks.csv"), path(&folder, "states.csv"));
    fs::write(&marks, "A,B,A\nB,B,A\nA,B,B\nA,A,A\n").unwrap();
    fs::write(&states, "x,y,state\n0,0,p\n1,0,q\n2,0,q\n3,0,r\n").unwrap();
    let mut player = wide("glider --paused");
    player.keys(&format!("o{marks}\nc")).shows("How should this be read?");
    player.keys("\x1b").shows("pop 5 ");
    let populations = ["\n", "↓\n"].map(|choice| {
        player.keys(&format!("o{marks}\n")).keys(choice).shows("opened").ui.frame.population
    });
    assert!(populations == [5, 7] || populations == [7, 5], "{populations:?}");
    player.keys(&format!("cp/{states}\n")).keys("\nq").shows("Value: q").keys("\n").keys("\n");
    player.shows("pop 2 ");
}
