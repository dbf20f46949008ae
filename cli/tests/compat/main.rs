//! The flags, JSON keys and exit statuses of release 0.1.0 keep their meaning.

use std::{fs, io::Cursor};

use assert_cmd::Command;
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_life");

fn life(line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(line.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR")).write_stdin("3o!");
    command
}

/// Whether `today` equals `released`, apart from keys that have been added.
fn extends(today: &Value, released: &Value) -> bool {
    match (today, released) {
        (Value::Object(today), Value::Object(released)) => released
            .iter()
            .all(|(key, released)| today.get(key).is_some_and(|today| extends(today, released))),
        (Value::Array(today), Value::Array(released)) => {
            today.len() == released.len() && today.iter().zip(released).all(|(a, b)| extends(a, b))
        }
        _ => today == released,
    }
}

/// The file that the command writes for `-o name`.
fn written(line: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    life(line).arg("-o").arg(&path).assert().success();
    fs::read(path).unwrap()
}

#[test]
fn the_released_answers() {
    for line in include_str!("answers.tsv").lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<_> = line.split('\t').collect();
        let output = life(fields[0]).output().unwrap();
        assert_eq!(output.status.code(), fields[1].parse().ok(), "{}: {output:?}", fields[0]);
        if let Some(released) = fields.get(2) {
            let today = serde_json::from_slice(&output.stdout).unwrap();
            assert!(extends(&today, &serde_json::from_str(released).unwrap()), "{line}\n{today}");
        }
    }
}

#[test]
fn formats_by_name_and_by_extension() {
    for (format, extensions, mark) in [
        ("rle", &["rle"][..], "\no$o$o!"),
        ("plaintext", &["cells"], "O\nO\nO\n"),
        ("life105", &["lif", "life"], "#Life 1.05"),
        ("life106", &[], "#Life 1.06"),
        ("macrocell", &["mc"], "[M2]"),
    ] {
        let printed = life(&format!("run --format {format}")).unwrap().stdout;
        assert!(str::from_utf8(&printed).unwrap().contains(mark), "{format}");
        for extension in extensions {
            assert_eq!(written("run", &format!("out.{extension}")), printed, "{extension}");
        }
    }
    assert_eq!(life("run").unwrap().stdout, written("run --json", "out.rle"));
    assert_eq!(written("run", "out.rle.gz")[..2], [0x1f, 0x8b]);
}

#[test]
fn long_spellings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    life("run glider --generations 7 --output").arg(&path).assert().success();
    assert_eq!(fs::read(path).unwrap(), written("run glider -n 7", "out.rle"));
}

#[test]
fn pictures() {
    let png = written("render glider --window -2,-3,10x7 --cell 3", "out.png");
    let png = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    assert_eq!(png.info().size(), (30, 21));

    let gif = written("render glider --size 8x6 --cell 2 -n 12 --step 3 --fps 20", "out.gif");
    let gif = gif::Decoder::new(Cursor::new(gif)).unwrap();
    assert_eq!((gif.width(), gif.height()), (16, 12));
    let hundredths: Vec<_> = gif.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!(hundredths, [5; 5]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run() {
    use rustix::process::{Pid, Signal, kill_process};

    let mut child = std::process::Command::new(BINARY)
        .args("run --random 0.5 --size 64x64 --rule B34/S34 -n 1e18 --json".split(' '))
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let pid = Pid::from_child(&child);
    let status = format!("/proc/{}/status", child.id());
    let catches_sigint = || {
        let status = fs::read_to_string(&status).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() & 2 != 0
    };
    while !catches_sigint() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    kill_process(pid, Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["interrupted"], true);
}
