//! The flags, JSON keys and exit statuses of the releases keep their meaning, and the totals that
//! their searches saved can be read.

use std::{fs, io::Cursor};

use serde_json::Value;

use super::support::{self, Invocation};

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// The command in the package's folder, with a blinker on standard input.
fn life(line: &str) -> Invocation {
    let mut invocation = support::life(line).input("3o!");
    invocation.command.current_dir(PACKAGE);
    invocation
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

fn assert_extends(printed: &[u8], released: &str, source: &str) {
    let today = serde_json::from_slice(printed).unwrap();
    let released = serde_json::from_str(released).unwrap();
    assert!(extends(&today, &released), "{source}\nreleased: {released}\ntoday: {today}");
}

/// The file that the command writes for `-o name`.
fn written(line: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    life(line).arg("-o").arg(&path).succeed();
    fs::read(path).unwrap()
}

#[test]
fn the_released_answers() {
    for line in include_str!("answers.tsv").lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<_> = line.split('\t').collect();
        let finished = life(fields[0]).run();
        assert_eq!(finished.status.to_string(), fields[1], "{}: {}", fields[0], finished.err);
        if let Some(released) = fields.get(2) {
            assert_extends(&finished.bytes, released, fields[0]);
        }
    }
}

/// manual.txt is a transcript, whose commands may use `|` and `>`.
#[test]
fn the_commands_in_the_released_manual() {
    let folder = tempfile::tempdir().unwrap();
    let from_golly = "x = 3, y = 3, rule = B0123478/S01234678:T8,8\nbo$2bo$3o!";
    fs::write(folder.path().join("theirs.rle"), from_golly).unwrap();

    for entry in include_str!("manual.txt").split("\n$ life ").skip(1) {
        let mut lines = entry.lines().filter(|line| !line.starts_with('#'));
        let line = lines.next().unwrap();
        let released: String = lines.flat_map(|line| [line, "\n"]).collect();
        let (pipeline, target) = line.split_once(" > ").unzip();
        let mut printed = Vec::new();
        for arguments in pipeline.unwrap_or(line).split(" | life ") {
            printed = life(arguments).folder(&folder).input(printed).succeed().bytes;
        }
        match target {
            Some(name) => fs::write(folder.path().join(name), printed).unwrap(),
            None if released.starts_with('{') => assert_extends(&printed, &released, line),
            None => assert_eq!(String::from_utf8(printed).unwrap(), released, "{line}"),
        }
    }
}

/// Release 3393653 printed each file of totals/. It made merged.json from first.json and second.json.
#[test]
fn saved_totals_open_whole() {
    let path = |name: &str| format!("tests/compat/totals/{name}.json");
    for (sources, wanted) in [
        (&["first", "second"][..], "merged"),
        (&["merged"], "merged"),
        (&["growing"], "growing"),
        (&["unsettled"], "unsettled"),
        (&["interrupted"], "interrupted"),
    ] {
        let paths: Vec<_> = sources.iter().map(|name| path(name)).collect();
        let printed = life(&format!("search --json --merge {}", paths.join(" "))).succeed().bytes;
        let released = fs::read_to_string(format!("{PACKAGE}/{}", path(wanted))).unwrap();
        // That key describes the run which printed the file, and is no part of the totals.
        assert_extends(&printed, &released.replace(r#","interrupted":true"#, ""), wanted);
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
        let printed = life(&format!("run --format {format}")).succeed().bytes;
        assert!(str::from_utf8(&printed).unwrap().contains(mark), "{format}");
        for extension in extensions {
            assert_eq!(written("run", &format!("out.{extension}")), printed, "{extension}");
        }
    }
    assert_eq!(life("run").succeed().bytes, written("run --json", "out.rle"));
    assert_eq!(written("run", "out.rle.gz")[..2], [0x1f, 0x8b]);
}

#[test]
fn long_spellings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    life("run glider --generations 7 --output").arg(&path).succeed();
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
    use rustix::process::Signal;

    let endless = life("run --random 0.5 --size 64x64 --rule B34/S34 -n 1e18 --json");
    let child = super::signals::start(endless);
    super::signals::send(Signal::INT, &child);
    let finished = support::finish(child);
    // A shell reports this as the release's status 130.
    assert_eq!(finished.status, -Signal::INT.as_raw());
    assert_extends(&finished.bytes, r#"{"interrupted":true}"#, "an interrupted run");
}
