//! `life play` on a pseudo-terminal: what needs the real threads, signals and terminal modes.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};
use tempfile::{TempDir, tempdir};

use crate::support::{BINARY, fails, stop_ignoring_signals};

/// Only so that a fault fails the test instead of hanging it.
const GIVE_UP: Duration = Duration::from_secs(60);

struct Terminal {
    keyboard: Option<File>,
    /// The player's end, kept open to read its modes.
    line: File,
    player: Child,
    emulator: vt100::Parser,
    /// All that the player has written.
    output: Vec<u8>,
    /// Its working folder.
    folder: TempDir,
}

impl Terminal {
    fn run(arguments: &str, no_color: &str) -> Self {
        Self::start([BINARY, "play"].into_iter().chain(arguments.split_whitespace()), no_color)
    }

    fn start<'a>(command: impl IntoIterator<Item = &'a str>, no_color: &str) -> Self {
        let mut terminal = Self::spawn(command, no_color);
        terminal.expect("? lists the keys");
        terminal
    }

    fn spawn<'a>(command: impl IntoIterator<Item = &'a str>, no_color: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = pty::openpt(flags).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let line = File::from(pty::ioctl_tiocgptpeer(&keyboard, flags).unwrap());
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&line, size).unwrap();
        let folder = tempdir().unwrap();
        stop_ignoring_signals();
        // A session of its own keeps it from the terminal that runs the tests, and from SIGHUP.
        let player = Command::new("setsid")
            .args(command)
            .current_dir(&folder)
            .envs([("TERM", "xterm"), ("NO_COLOR", no_color)])
            .stdin(line.try_clone().unwrap())
            .stdout(line.try_clone().unwrap())
            .stderr(line.try_clone().unwrap())
            .spawn()
            .unwrap();
        let emulator = vt100::Parser::new(24, 80, 0);
        Self { keyboard: Some(keyboard.into()), line, player, emulator, output: Vec::new(), folder }
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let (started, mut bytes) = (Instant::now(), [0; 4096]);
        while !is_done(self) {
            let screen = self.emulator.screen().contents();
            assert!(started.elapsed() < GIVE_UP, "no {what} in\n{screen}");
            let moment = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
            let output = self.keyboard.iter().map(|output| PollFd::new(output, PollFlags::IN));
            if poll(&mut output.collect::<Vec<_>>(), Some(&moment)).unwrap() > 0 {
                let len = self.keyboard.as_ref().unwrap().read(&mut bytes).unwrap();
                self.emulator.process(&bytes[..len]);
                self.output.extend(&bytes[..len]);
            }
        }
        self
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.emulator.screen().contents().contains(text))
    }

    fn exit(&mut self) -> ExitStatus {
        self.until("exit", |terminal| terminal.player.try_wait().unwrap().is_some());
        self.player.wait().unwrap()
    }

    fn is_restored(&mut self) -> bool {
        let screen = self.emulator.screen();
        let modes = termios::tcgetattr(&self.line).unwrap().local_modes;
        modes.contains(LocalModes::ICANON | LocalModes::ECHO)
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    /// Each thread's state and context switches.
    fn activity(&self) -> Vec<String> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.player.id())).unwrap();
        let status: String = threads
            .flatten()
            .flat_map(|task| fs::read_to_string(task.path().join("status")))
            .collect();
        let lines =
            status.lines().filter(|line| line.starts_with("State") || line.contains("ctxt"));
        lines.map(String::from).collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.player.kill();
        _ = self.player.wait();
    }
}

#[test]
fn without_a_terminal_it_points_to_run() {
    fails("play", "", 1, "life run");
}

#[test]
fn with_no_arguments_it_plays_a_soup_until_told_to_quit() {
    for key in ["q", "\x03"] {
        let mut terminal = Terminal::run("", "");
        terminal.expect("80x44 torus").until("progress", |terminal| {
            let status = terminal.emulator.screen().contents();
            status.split(' ').nth(1).and_then(|digits| digits.parse().ok()) > Some(2)
        });
        assert!(!terminal.is_restored());
        assert!(terminal.keys(key).exit().success());
        terminal.until("restoring", Terminal::is_restored);
    }
}

#[test]
fn a_burst_of_keys_arrives_whole_and_in_order() {
    Terminal::run("acorn --paused", "")
        .keys(&"nnnu".repeat(700))
        .keys("a\x7f")
        .expect("gen 1400  pop 0");
}

#[test]
fn keys_cut_into_an_endless_step() {
    let mut terminal = Terminal::run("--size 2048x2048", "");
    terminal.keys(&"+".repeat(40)).expect("2^32 gen/frame").keys(" c").expect("pop 0 ");
}

#[test]
fn signals_restore_the_terminal() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut terminal = Terminal::run("glider", "");
        kill_process(Pid::from_child(&terminal.player), signal).unwrap();
        assert_eq!(terminal.exit().signal(), Some(signal.as_raw()));
        terminal.until("restoring", Terminal::is_restored);
        assert_eq!(fs::read_dir(&terminal.folder).unwrap().count(), 0);
    }
}

#[test]
fn a_signal_or_a_closed_terminal_keeps_the_drawing_under_a_new_name() {
    for signal in [Some(Signal::TERM), Some(Signal::HUP), None] {
        let mut terminal = Terminal::run("--random 0 --paused", "");
        let [taken, free] =
            ["life-unsaved.mc", "life-unsaved-2.mc"].map(|name| terminal.folder.path().join(name));
        fs::write(&taken, "older").unwrap();
        terminal.keys("tn").expect("gen 1  pop 0 ").keys(" ");
        if let Some(signal) = signal {
            kill_process(Pid::from_child(&terminal.player), signal).unwrap();
            assert!(terminal.expect("life-unsaved-2.mc").is_restored());
            assert_eq!(terminal.exit().signal(), Some(signal.as_raw()));
        } else {
            terminal.keyboard = None;
            terminal.exit();
        }
        assert_eq!(free.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(life::Pattern::load(free).unwrap().population(), 1);
        assert_eq!(fs::read_to_string(taken).unwrap(), "older");
    }
}

#[test]
fn escape_or_quitting_ends_a_long_way_to_a_generation() {
    // Life would settle and jump to the end, perhaps before the key. This rule stays chaotic.
    let mut terminal = Terminal::run("--size 512x512 --rule B34/S34 --paused", "");
    terminal.keys("g1e18\r").expect(" of 1000000000000000000, 0%").keys("\x1b").expect("cancelled");
    terminal.keys("u").expect("gen 0 ");
    assert!(terminal.keys("g1e18\rq").exit().success());
}

#[test]
fn a_copy_is_offered_to_the_terminal() {
    let mut terminal = Terminal::run("block --paused", "");
    terminal.keys("ay").expect("copied 4 cells");
    // In base 64, the RLE begins with `#CXRLE`.
    assert!(String::from_utf8_lossy(&terminal.output).contains("\x1b]52;c;I0NYUkxF"));
}

#[test]
fn an_abort_restores_the_terminal() {
    let script = r#"ulimit -c 0; exec "$0" play glider --paused"#;
    let mut terminal = Terminal::start(["sh", "-c", script, BINARY], "");
    kill_process(Pid::from_child(&terminal.player), Signal::ABORT).unwrap();
    assert_eq!(terminal.exit().signal(), Some(Signal::ABORT.as_raw()));
    terminal.until("restoring", Terminal::is_restored);
}

#[test]
fn a_signal_that_is_ignored_at_the_start_stays_ignored() {
    let script = r#"trap '' INT; exec "$0" play glider --paused"#;
    let mut terminal = Terminal::start(["sh", "-c", script, BINARY], "");
    kill_process(Pid::from_child(&terminal.player), Signal::INT).unwrap();
    assert!(terminal.keys("n").expect("gen 1 ").keys("q").exit().success());
}

#[test]
fn a_long_run_shows_a_bar_and_clears_it() {
    let run = "run --random .5 --size 64x64 --rule B34/S34 -n 1e18 -o a.rle";
    let mut terminal = Terminal::spawn([BINARY].into_iter().chain(run.split(' ')), "");
    terminal.expect("/1000000000000000000 generations");
    kill_process(Pid::from_child(&terminal.player), Signal::TERM).unwrap();
    let screen = terminal.expect("interrupted at generation").emulator.screen().contents();
    assert!(screen.starts_with("life: interrupted") && !screen.contains('░'), "{screen}");
}

#[test]
fn under_a_memory_cap_it_plays_or_fails_and_restores_the_terminal() {
    let mut outcomes = [0, 0];
    for megabytes in [20, 22, 24, 26, 28, 32, 40, 48, 64, 2000] {
        let script = format!(
            r#"ulimit -v {megabytes}000; "$0" play --random 0.02 --size 4096x4096; echo "status $?""#
        );
        let mut terminal = Terminal::spawn(["bash", "-c", &script, BINARY], "");
        let shows =
            |terminal: &Terminal, text| terminal.emulator.screen().contents().contains(text);
        terminal.until("start", |it| shows(it, "status ") || shows(it, "pop "));
        // All that copies the board: a census, steps, a soup, undos and a clear. The form waits for them.
        terminal.keys("innRuuucN").until("form", |it| shows(it, "status ") || shows(it, "Density"));
        terminal.keys("\x03").expect("status ").exit();
        terminal.until("restoring", Terminal::is_restored);
        let has_failed = !shows(&terminal, "status 0");
        if has_failed {
            terminal.expect("life: ").expect("status 1");
        }
        outcomes[usize::from(has_failed)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}

#[test]
fn a_paste_is_not_taken_for_keys() {
    let mut terminal = Terminal::run("glider --paused", "");
    assert!(terminal.emulator.screen().bracketed_paste());
    terminal.keys("\x1b[200~Rq\x1b[201~").expect("cannot paste").keys("n").expect("gen 1  pop 5 ");
}

#[test]
fn a_stop_restores_the_terminal_and_continuing_repaints() {
    let mut terminal = Terminal::run("glider --paused", "");
    let player = Pid::from_child(&terminal.player);
    kill_process(player, Signal::TSTP).unwrap();
    terminal.until("restoring", Terminal::is_restored);
    terminal.until("stop", |terminal| terminal.activity()[0].contains("stopped"));
    kill_process(player, Signal::CONT).unwrap();
    // With no shell to return to, Ctrl-Z does nothing.
    terminal.expect("gen 0  pop 5 ").keys("\x1an").expect("gen 1 ").keys("n").expect("gen 2 ");
}

#[test]
fn ctrl_z_returns_to_the_shell_until_fg() {
    let script = r#""$0" play glider --paused; echo "in the shell"; read -r; fg"#;
    let mut terminal = Terminal::start(["--ctty", "bash", "-mc", script, BINARY], "");
    assert!(terminal.keys("\x1a").expect("in the shell").is_restored());
    terminal.keys("\n").expect("gen 0  pop 5 ").keys("n").expect("gen 1 ");
    assert!(terminal.keys("q").exit().success());
    terminal.until("restoring", Terminal::is_restored);
}

#[test]
fn it_exits_when_the_terminal_closes() {
    for arguments in ["", "--paused"] {
        let mut terminal = Terminal::run(arguments, "");
        terminal.keyboard = None;
        let status = terminal.exit();
        assert!(status.signal() == Some(Signal::HUP.as_raw()) || status.code() == Some(1));
    }
}

#[test]
fn paused_every_thread_sleeps() {
    let mut terminal = Terminal::run("--size 200x200", "");
    terminal.keys("i++++++").expect("Objects at").keys(" ").expect("paused");
    terminal.until("rest", |terminal| {
        let before = terminal.activity();
        thread::sleep(Duration::from_millis(1100));
        before == terminal.activity() && !before.iter().any(|line| line.contains("running"))
    });
}

#[test]
fn no_color_is_honoured() {
    for (no_color, has_colour) in [("", true), ("1", false)] {
        let terminal = Terminal::run("--paused", no_color);
        let screen = terminal.emulator.screen();
        let mut cells = (0..24).flat_map(|row| (0..80).flat_map(move |col| screen.cell(row, col)));
        assert_eq!(cells.any(|cell| cell.fgcolor() != vt100::Color::Default), has_colour);
    }
}
