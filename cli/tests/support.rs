//! Running the command.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_life");

/// A command that has yet to run. Its standard streams are pipes.
pub struct Invocation {
    pub command: Command,
    input: Vec<u8>,
}

/// What a command left when it ended.
#[derive(Debug)]
pub struct Finished {
    /// The exit status, or minus the signal that ended it.
    pub status: i32,
    /// Standard output as text, and as it was.
    pub out: String,
    pub bytes: Vec<u8>,
    pub err: String,
}

/// The command with the words of `line` as its arguments.
pub fn life(line: &str) -> Invocation {
    Invocation::new(BINARY, &line.split(' ').collect::<Vec<_>>())
}

/// A shell script, in which `$0` is the command.
#[cfg(target_os = "linux")]
pub fn shell(script: &str) -> Invocation {
    Invocation::new("sh", &["-c", script, BINARY])
}

pub fn run(line: &str, input: &str) -> Finished {
    life(line).input(input).run()
}

#[track_caller]
pub fn json(line: &str, input: &str) -> Value {
    serde_json::from_str(&life(line).arg("--json").input(input).succeed().out).unwrap()
}

#[track_caller]
pub fn fails(line: &str, input: &str, status: i32, cause: &str) {
    life(line).input(input).fail(status, cause);
}

impl Invocation {
    pub fn new(program: &str, arguments: &[&str]) -> Self {
        #[cfg(unix)]
        stop_ignoring_signals();
        let mut command = Command::new(program);
        command.args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self { command, input: Vec::new() }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn input(self, input: impl AsRef<[u8]>) -> Self {
        Self { input: input.as_ref().into(), ..self }
    }

    /// Makes this the working, the home and the temporary folder, so that no rescue leaves it.
    pub fn folder(mut self, folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref();
        self.command.current_dir(folder).env("HOME", folder).env("TMPDIR", folder);
        self
    }

    pub fn stdout(mut self, stdout: impl Into<Stdio>) -> Self {
        self.command.stdout(stdout);
        self
    }

    pub fn spawn(mut self) -> Child {
        let mut child = self.command.spawn().unwrap();
        if let Some(mut stdin) = child.stdin.take().filter(|_| !self.input.is_empty()) {
            // The command need not read its input, so the write may fail.
            thread::spawn(move || stdin.write_all(&self.input));
        }
        child
    }

    pub fn run(self) -> Finished {
        finish(self.spawn())
    }

    #[track_caller]
    pub fn succeed(self) -> Finished {
        let finished = self.run();
        assert_eq!(finished.status, 0, "{}", finished.err);
        finished
    }

    /// Asserts that the command prints nothing but a message with `cause` in it.
    #[track_caller]
    pub fn fail(self, status: i32, cause: &str) {
        let finished = self.run();
        assert_eq!((finished.status, finished.out.as_str()), (status, ""), "{}", finished.err);
        assert!(finished.err.contains(cause), "{}", finished.err);
    }
}

pub fn finish(child: Child) -> Finished {
    let output = child.wait_with_output().unwrap();
    let status = output.status.code();
    #[cfg(unix)]
    let status =
        status.or(std::os::unix::process::ExitStatusExt::signal(&output.status).map(|n| -n));
    Finished {
        status: status.unwrap(),
        out: String::from_utf8_lossy(&output.stdout).into(),
        bytes: output.stdout,
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Under `nohup` or in a background job these signals are ignored, and the command would inherit
/// that. A signal that has a handler here starts with its default action there.
#[cfg(unix)]
pub fn stop_ignoring_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGTSTP};
    use std::sync::{Arc, Once};
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGTERM, SIGTSTP] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
    });
}
