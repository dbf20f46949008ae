//! Signals that ask the command to stop.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Invocation, finish, json, life, run, shell};

/// Under this rule it never settles, and so cannot jump to the end.
const SOUP: &str = "run --random 0.5 --size 600x600 --rule B34/S34";

/// Whether a mask of `/proc/PID/status` has the signal.
fn has(child: &Child, mask: &str, signal: Signal) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix(mask)).unwrap();
    u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal.as_raw() - 1) & 1 == 1
}

/// Starts the command, and waits until it catches signals.
pub fn start(invocation: Invocation) -> Child {
    let mut child = invocation.spawn();
    let name = format!("/proc/{}/comm", child.id());
    // The handler for SIGINT is the last to be installed.
    let is_ready = |child: &Child| {
        has(child, "SigCgt:", Signal::TERM)
            && (has(child, "SigCgt:", Signal::INT) || has(child, "SigIgn:", Signal::INT))
    };
    while !(fs::read(&name).unwrap() == b"life\n" && is_ready(&child)) {
        assert_eq!(child.try_wait().unwrap(), None);
        pause();
    }
    child
}

/// Starts a run that would never end.
fn start_run(line: &str) -> Child {
    start(life(&format!("{line} -n 1e18")))
}

pub fn send(signal: Signal, child: &Child) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// A wait between two looks at a process, which leaves the core to it.
pub fn pause() {
    std::thread::sleep(Duration::from_millis(2));
}

#[test]
fn each_writes_the_generation_reached_and_then_ends_the_process() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let child = start_run(SOUP);
        send(signal, &child);
        let finished = finish(child);
        let reached = finished.err.trim().strip_prefix("life: interrupted at generation ").unwrap();
        assert_eq!(finished.status, -signal.as_raw());
        assert!(finished.out == run(&format!("{SOUP} -n {reached}"), "").out);
    }
}

#[test]
fn one_that_is_ignored_at_the_start_stays_ignored() {
    let child = start(shell(&format!(r#"trap '' HUP INT; exec "$0" {SOUP} -n 1e18 --json"#)));
    let are_ignored = [Signal::HUP, Signal::INT].map(|signal| has(&child, "SigIgn:", signal));
    [Signal::HUP, Signal::INT, Signal::TERM].into_iter().for_each(|signal| send(signal, &child));
    assert_eq!((finish(child).status, are_ignored), (-Signal::TERM.as_raw(), [true; 2]));
}

#[test]
fn ctrl_c_again_ends_a_stalled_write() {
    // Nothing reads the pipe, which is smaller than the result.
    for flags in ["", " --every 1 -o /dev/stdout --format rle"] {
        let mut child = start_run(&format!("{SOUP}{flags}"));
        let has_ended = (0..200).any(|_| {
            send(Signal::INT, &child);
            std::thread::sleep(Duration::from_millis(100));
            child.try_wait().unwrap().is_some()
        });
        child.kill().unwrap();
        assert_eq!((has_ended, finish(child).status), (true, -Signal::INT.as_raw()));
    }
}

#[test]
fn an_abort_is_not_blamed_on_memory() {
    let child = start(shell(&format!(r#"ulimit -c 0; exec "$0" {SOUP} -n 1e18"#)));
    send(Signal::ABORT, &child);
    let finished = finish(child);
    assert_eq!((finished.status, finished.err.as_str()), (-Signal::ABORT.as_raw(), ""));
}

#[test]
fn a_run_whose_folder_has_gone_is_saved_elsewhere() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let [inner, rescued] = ["inner", "a-rescued.rle.gz"].map(|name| folder.path().join(name));
    fs::create_dir(&inner).unwrap();
    let child = start(life(&format!("{SOUP} -n 1e18 -o inner/a.rle.gz")).folder(&folder));
    fs::remove_dir(inner).unwrap();
    send(Signal::TERM, &child);
    let finished = finish(child);
    assert_eq!(finished.status, -Signal::TERM.as_raw());
    assert!(finished.err.ends_with("/a-rescued.rle.gz\n"), "{}", finished.err);
    assert_eq!(rescued.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let saved = json(&format!("run {} -n 0", rescued.display()), "");
    assert_eq!(saved, json(&format!("{SOUP} -n {}", saved["generation"]), ""));
}

#[test]
fn a_stalled_reader_of_a_series_keeps_no_run_from_being_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("g.rle").display().to_string();
    for flags in ["", " --json"] {
        let mut child = start_run(&format!("run glider --every 1 -o {path}{flags}"));
        // It has one thread, which sleeps only when the pipe is full.
        let stat = format!("/proc/{}/stat", child.id());
        while !fs::read_to_string(&stat).unwrap().contains("(life) S") {
            pause();
        }
        send(Signal::TERM, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
        let saved = json(&format!("run {path} -n 0"), "");
        assert_eq!(saved, json(&format!("run glider -n {}", saved["generation"]), ""));
    }
}

#[test]
fn a_search_for_a_repeat_reports_as_it_goes_and_up_to_what_it_saves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soup.rle").display().to_string();
    let mut child = start_run(&format!("{SOUP} --until-stable --every 3 -o {path}"));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut printed: Vec<_> = lines.by_ref().take(10).collect();
    send(Signal::TERM, &child);
    printed.extend(lines);
    let finished = finish(child);
    assert_eq!(finished.status, -Signal::TERM.as_raw());

    let reached = &json(&format!("run {path} -n 0"), "")["generation"];
    assert_eq!(finished.err, format!("life: interrupted at generation {reached}\n"));
    let plain = run(&format!("{SOUP} -n {reached} --every 3"), "").out;
    assert!(plain.lines().eq(&printed), "{printed:?}");
}
