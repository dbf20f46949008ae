//! `life run` and `life census`, as a user types them.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_life");

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

fn life(line: &str, input: &str) -> Outcome {
    let output = Command::new(BINARY).args(line.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn json(line: &str, input: &str) -> Value {
    let outcome = life(&format!("{line} --json"), input);
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    serde_json::from_str(&outcome.out).unwrap()
}

#[track_caller]
fn fails(line: &str, input: &str, status: i32, cause: &str) {
    let outcome = life(line, input);
    assert_eq!((outcome.status, outcome.out.as_str()), (status, ""), "{}", outcome.err);
    assert!(outcome.err.contains(cause), "{}", outcome.err);
}

#[test]
fn one_generation_as_rle_by_default() {
    assert!(life("run -", "3o!").out.ends_with("\no$o$o!\n"));
    assert!(life("run --rule B2/S", "2o!").out.ends_with("\n2o2$2o!\n"));
}

#[test]
fn json_keys() {
    let wanted = json!({
        "generation": 4, "population": 5, "rule": "B3/S23",
        "grid": { "cols": 9, "rows": 7, "edges": "dead" },
        "bounding_box": { "x": 4, "y": 3, "cols": 3, "rows": 3 },
    });
    assert_eq!(json("run glider -n 4 --size 9x7 --edges dead", ""), wanted);
    assert_eq!(json("run gosper-gun -n 3e17", "")["population"], 36 + 5 * 10u64.pow(16));
}

#[test]
fn a_population_beyond_64_bits_is_exact() {
    let mut file = format!("[M2]\n{}\n", "********$".repeat(8));
    (4..=40).for_each(|level| file += &format!("{level} {0} {0} {0} {0}\n", level - 3));
    let outcome = life("run - -n 0 --json", &file);
    assert!(outcome.out.contains(&format!("\"population\":{},", 1u128 << 80)), "{}", outcome.out);
    fails("run - -n 0", &file, 1, ".mc");
}

#[test]
fn each_flag_overrides_only_its_own_part() {
    let file = "x = 5, y = 5, rule = B36/S23:P5,5\n$o$o$o!";
    for (flags, rule, cols, edges) in [
        ("-n 0", "B36/S23", 5, "dead"),
        ("--size 9x9", "B36/S23", 9, "dead"),
        ("--edges torus", "B36/S23", 5, "torus"),
        ("--rule Life", "B3/S23", 5, "dead"),
        ("--rule Life:T7", "B3/S23", 7, "torus"),
        ("--random 0.5", "B36/S23", 5, "dead"),
    ] {
        let result = json(&format!("run - {flags}"), file);
        assert_eq!(result["rule"], rule, "{flags}");
        assert_eq!(
            result["grid"],
            json!({ "cols": cols, "rows": cols, "edges": edges }),
            "{flags}"
        );
    }
    assert_eq!(json("run -", file)["population"], 2);
    assert_eq!(json("run - --edges torus", file)["population"], 3);
}

#[test]
fn a_pattern_off_the_grid_is_centred_with_a_word() {
    let outcome = life("run - -n 0 --size 3x3 --format plaintext", "#Life 1.06\n5 7");
    assert!(
        outcome.out.ends_with("...\n.O.\n...\n") && outcome.err.contains("centred"),
        "{}",
        outcome.out
    );
}

#[test]
fn errors_name_their_cause() {
    fails("run glider --edges dead", "", 2, "--size");
    fails("run --random 0.5", "", 2, "--size");
    fails("run", "", 2, "give a pattern");
    fails("run glider --rule 345/2/4", "", 2, "Generations");
    fails("run glider -o out.xyz", "", 2, "--format");
    fails("run glider -n 1e30", "", 2, "2^64");
    fails("run gosper-gun --size 20x20", "", 1, "36x9");
    fails("run -", "x = 3, y = 1\no?o!", 1, "line 2, column 2");
    fails("run gilder", "", 1, "glider");
    fails("run missing\x1b.rle", "", 1, "missing\u{fffd}.rle");
    fails("run -", "x=1,y=1,rule=Life:T900000,900000\no!", 1, "--memory");
    fails(
        "run acorn -n 1e18 --size 99x99 -o . --format rle",
        "",
        1,
        if cfg!(windows) { "denied" } else { "directory" },
    );
    fails("run acorn -n 5000 --memory 4K", "", 1, "--memory");
}

#[test]
fn a_saved_run_resumes_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    for (start, name) in
        [("acorn", "a.rle"), ("acorn", "a.mc.gz"), ("--random 0.4 --size 50x31", "b.rle")]
    {
        let path = folder.path().join(name).display().to_string();
        assert_eq!(life(&format!("run {start} -n 300 -o {path}"), "").out, "");
        assert_eq!(
            life(&format!("run {path} -n 200"), "").out,
            life(&format!("run {start} -n 500"), "").out
        );
    }
    let path = folder.path().join("c.life");
    let outcome = life(&format!("run glider --size 8x8 -o {}", path.display()), "");
    assert!(outcome.err.contains("grid, generation"), "{}", outcome.err);
    assert!(fs::read_to_string(path).unwrap().starts_with("#Life 1.05"));
}

#[test]
fn a_file_wins_over_a_built_in_name() {
    let folder = tempfile::tempdir().unwrap();
    let run_glider = |content: &[u8]| {
        fs::write(folder.path().join("glider"), content).unwrap();
        Command::new(BINARY).current_dir(folder.path()).args(["run", "glider"]).output().unwrap()
    };
    assert!(run_glider(b"3o!").stdout.ends_with(b"\no$o$o!\n"));
    let message = String::from_utf8(run_glider(&[0; 64]).stderr).unwrap();
    assert!(message.contains("hides the built-in pattern"), "{message}");
}

#[test]
fn a_conversion_builds_no_board() {
    let outcome = life("run - -n 0", "x=1,y=1,rule=Life:T9000000000,9000000000\no!");
    assert!(outcome.out.ends_with("4500000000$4500000000bo!\n"), "{}", outcome.err);
}

#[test]
fn a_run_that_outgrows_its_memory_saves_what_it_reached() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("seeds.rle").display().to_string();
    fails(&format!("run acorn --rule Seeds -n 1e12 --memory 100K -o {path}"), "", 1, "was saved");
    let saved = json(&format!("run {path} -n 0"), "");
    assert_eq!(saved, json(&format!("run acorn --rule Seeds -n {}", saved["generation"]), ""));
}

#[test]
fn the_memory_limit_holds_for_a_grid_that_only_the_file_names() {
    let file = "x=1,y=1,rule=Life:T4000,4000\no!";
    let needed = life::Board::memory_for(4000, 4000).unwrap();
    for flags in ["", " --edges dead", " --random 0"] {
        fails(&format!("run - --memory {}B{flags}", needed - 1), file, 1, "--memory");
        assert_eq!(json(&format!("run - --memory {needed}B{flags}"), file)["generation"], 1);
    }
    assert_eq!(json("run - --memory 1M --size 4000x4000", file)["generation"], 1);
}

#[test]
fn the_memory_limit_holds_for_a_census_on_any_grid() {
    let blocks = format!("{0}${0}!", "2o2b".repeat(5000));
    for (start, input) in [
        ("-", blocks.as_str()),
        ("- --size 20000x8", &blocks),
        ("--random 0.02 --size 800x800 --edges dead", ""),
    ] {
        fails(&format!("census {start} --memory 256K"), input, 1, "raise it with --memory");
        assert_eq!(json(&format!("run {start} --memory 256K"), input)["generation"], 1);
        let census = |limit| json(&format!("census {start}{limit}"), input);
        assert!(census(" --memory 256M") == census(""));
    }
}

#[test]
fn seeds_and_threads() {
    let soup =
        |flags: &str| life(&format!("run --random 0.5 --size 20x40000 -n 20 {flags}"), "").out;
    assert!(soup("--seed 1") == soup("--seed 1 --threads 3"));
    assert!(soup("--seed 1") != soup("--seed 2"));
}

#[test]
fn until_stable() {
    for (start, period, cycle_start) in [
        ("diehard", json!(1), json!(130)),
        ("glider --size 8x6", json!(96), json!(0)),
        ("--random 0 --size 4x4", json!(1), json!(0)),
        ("gosper-gun -n 500", Value::Null, Value::Null),
    ] {
        let result = json(&format!("run {start} --until-stable"), "");
        assert_eq!(
            (result.get("period"), result.get("cycle_start")),
            (Some(&period), Some(&cycle_start))
        );
    }
    assert_eq!(json("run glider --until-stable", "")["displacement"], json!([1, 1]));
    assert!(life("run diehard --until-stable", "").err.contains("dead from generation 130"));
}

#[test]
fn census() {
    let result = json("census r-pentomino -n 1103", "");
    let rows = result["objects"].as_array().unwrap().iter();
    let rows: Vec<_> =
        rows.map(|row| format!("{} {} {}", row["count"], row["name"], row["apgcode"])).collect();
    assert_eq!(
        json("census -", "#CXRLE Pos=5,7\n2o3b2o$2o3b2o!")["objects"][0]["positions"],
        json!([[5, 7], [10, 7]])
    );
    let wanted = "8 block xs4_33,6 glider xq4_153,4 beehive xs6_696,4 blinker xp2_7,\
                  1 boat xs5_253,1 loaf xs7_2596,1 ship xs6_356";
    assert_eq!(rows.join(",").replace('"', ""), wanted);
    assert!(
        life("census glider", "")
            .out
            .ends_with("1  glider  spaceship       4  c/4 diagonal      5  xq4_153\n")
    );
}

/// Runs a command under ever larger caps on its address space, until it succeeds.
#[cfg(target_os = "linux")]
#[test]
fn a_memory_cap_is_an_ordinary_error() {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "render --random 0.5 --size 600x600 --cell 8 -o out.png",
        "render --random 0.5 --size 600x600 --cell 8 -n 0 -o out.gif",
        "run --random 0.5 --size 4000x4000 -o out.rle",
        "run --random 0.001 --size 8000x8000 --until-stable -n 2 --json",
        "census --random 0.01 --size 1500x1500 --json",
    ] {
        let succeeds = |megabytes: &u32| {
            let script = format!(r#"ulimit -v {megabytes}000; exec "$0" {line}"#);
            let mut command = Command::new("sh");
            let output =
                command.args(["-c", &script, BINARY]).current_dir(&folder).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            if !output.status.success() {
                assert_eq!(output.status.code(), Some(1), "{line} in {megabytes} MB: {message}");
                assert!(message.contains("memory"), "{line} in {megabytes} MB: {message}");
                let is_rescued = fs::remove_file(folder.path().join("out.pbm")).is_ok();
                assert_eq!(is_rescued, message.contains("was saved as out.pbm"), "{message}");
                assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
                // Only an allocation of a small, fixed size may be left to the handler of aborts.
                let refused = message.strip_prefix("memory allocation of ").unwrap_or("0 ");
                let bytes: usize = refused.split(' ').next().unwrap().parse().unwrap();
                assert!(bytes < 512 << 10, "{line} in {megabytes} MB: {message}");
            }
            output.status.success()
        };
        let enough = (16..400).step_by(3).find(succeeds);
        assert!(enough > Some(16), "{line} first succeeded in {enough:?} MB");
        fs::read_dir(&folder)
            .unwrap()
            .for_each(|file| fs::remove_file(file.unwrap().path()).unwrap());
    }
}

#[test]
fn a_random_fill_of_the_plane_has_the_cells_of_a_board() {
    let soup = "--random .5 --size 70x16 --seed 3";
    let picture = |flags: &str| life(&format!("run {soup} -n 0 --format plaintext{flags}"), "").out;
    assert_eq!(picture(" --edges plane"), picture(""));
    assert_eq!(json(&format!("run {soup}"), "")["grid"]["edges"], "torus");
    for command in ["run -n 9", "census", "find block"] {
        assert_eq!(json(&format!("{command} {soup} --edges plane"), "")["grid"], Value::Null);
    }
    assert_eq!(json("run - --edges plane", "x = 3, y = 1, rule = Life:T3,1\n3o!")["population"], 3);
    fails("run --random .5 --edges plane", "", 2, "--size");
    fails("run glider --size 9x9 --edges plane", "", 2, "--random");
    fails("run --random .5 --size 99999x99999 --edges plane", "", 1, "2^30");
}

#[test]
fn names_and_codes_open_like_files() {
    for (name, population) in [("xq4_153", 5), ("loaf", 7), ("pulsar", 48)] {
        assert_eq!(json(&format!("run {name} -n 12"), "")["population"], population);
    }
    assert_eq!(json("run soup:D8_4:shared0 -n 0", "")["bounding_box"]["cols"], 32);
    fails("run xs5_33", "", 1, "invalid apgcode");
    fails("run soup:C3:a0", "", 1, "unknown symmetry");

    let folder = tempfile::tempdir().unwrap();
    for name in ["loaf", "xq4_153", "xs5_33"] {
        fs::write(folder.path().join(name), "7o!").unwrap();
        let output = Command::new(BINARY).args(["run", name, "-n0"]).current_dir(&folder).unwrap();
        assert!(output.stdout.ends_with(b"\n7o!\n"), "{name}");
    }
}

#[test]
fn repetition_is_used_or_pointed_to() {
    let far = json("run glider --size 8x8 -n 10^15", "");
    assert_eq!(far["bounding_box"], json("run glider --size 8x8 -n 0", "")["bounding_box"]);
    assert!(life("run r-pentomino --until-stable", "").err.contains("life identify"));
    assert!(life("run r-pentomino --until-stable --json", "").err.contains("life identify"));
    assert!(!life("run glider --size 8x8 --until-stable -n 5", "").err.contains("life identify"));
}

#[test]
fn an_image_gives_its_size_to_the_edges() {
    let folder = tempfile::tempdir().unwrap();
    let (from, to) = (folder.path().join("in.pgm"), folder.path().join("out.pgm"));
    let image = |live: [usize; 3]| {
        let pixels = (0..30).map(|at| if live.contains(&at) { 255 } else { 0 });
        b"P5\n6 5\n255\n".iter().copied().chain(pixels).collect::<Vec<u8>>()
    };
    // A blinker across the corner.
    fs::write(&from, image([5, 0, 1])).unwrap();
    life(&format!("run {} --edges torus -n 101 -o {}", from.display(), to.display()), "");
    assert_eq!(fs::read(to).unwrap(), image([24, 0, 6]));
    fails("run - --edges torus", "x = 900000, y = 900000\no!", 1, "--memory");
    fails("run -", "P4 900000 900000\n", 1, "--memory");
}

#[test]
fn a_guess_names_the_flag_that_asks_for_the_other_reading() {
    for (file, start, flags, population) in [
        ("1 1\n1 1", "", "--input-format matrix", 4),
        ("9,9\n1,2\n3,4", "", "--size-line yes", 2),
        ("oo*\nooo", "", "--alive 'o'", 5),
        ("3 6", " --size 40x40", "--origin top-left", 1),
    ] {
        let line = format!("run - -n 0 --json{start}");
        assert!(life(&line, file).err.contains(flags), "{file}");
        let outcome = life(&format!("{line} {}", flags.replace('\'', "")), file);
        assert!(outcome.out.contains(&format!("\"population\":{population},")), "{file}");
        assert_eq!(outcome.err, "");
    }
}

#[test]
fn every_kth_generation_is_reported() {
    let csv = "generation,population,x,y,cols,rows\n0,2,-1,0,2,1\n2,0,,,,\n3,0,,,,\n";
    assert_eq!(life("run - -n 3 --every 2", "2o!").out, csv);
    let lines = life("run acorn -n 200 --every 100 --json", "").out;
    let each = [0, 100, 200].map(|n| life(&format!("run acorn -n {n} --json"), "").out);
    assert_eq!(lines, each.concat());
    let lines = life("run diehard --until-stable --every 50 --json", "").out;
    assert_eq!(lines.lines().count(), 4);
    assert!(lines.ends_with(&life("run diehard --until-stable --json", "").out));
    for (start, end) in [("diehard", 131), ("glider --size 8x6", 96), ("gosper-gun -n 77", 77)] {
        for every in [1, 7, 48, 200] {
            let name = start.trim_end_matches(" -n 77");
            let plain = life(&format!("run {name} -n {end} --every {every}"), "").out;
            assert_eq!(life(&format!("run {start} --until-stable --every {every}"), "").out, plain);
        }
    }
    fails("run glider --every 0", "", 2, "at least 1");
    fails("run glider --every 1 --format rle", "", 2, "-o FILE");
}

#[test]
fn a_series_that_nobody_reads_still_saves_its_run() {
    let folder = tempfile::tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(BINARY);
    command.args("run glider -n 1e9 --every 1 -o g.rle".split(' ')).current_dir(&folder);
    assert!(command.stdout(writer).status().unwrap().success());
    assert!(fs::read_to_string(folder.path().join("g.rle")).unwrap().contains("Gen=1000000000"));
}

#[test]
fn edits_are_made_in_their_order() {
    let picture =
        |edits| life(&format!("edit - --edges torus --format csv {edits}"), "110\n000").out;
    assert_eq!(picture("--move 2,0 --rotate 90"), "0,1\n0,0\n0,1\n");
    assert_eq!(picture("--rotate 90 --move 2,0"), "0,1\n0,1\n0,0\n");
    assert_eq!(picture("--mirror x --crop 0,0,2x1 --rotate -90"), "1\n0\n");
    assert_eq!(picture("--add blinker@2,1"), "1,1,0\n1,1,1\n");
    let both = json("edit block --add blinker@-9,5,rotate-90", "")["bounding_box"].clone();
    assert_eq!(both, json!({ "x": -9, "y": -1, "cols": 10, "rows": 9 }));
    assert!(life("edit block --rule Seeds --add glider", "").err.contains("has the rule B3/S23"));
    fails("edit block --size 4x4 --edges dead --move 3,0", "", 1, "--move: cell (4, 1) is outside");
    let block = life("edit block --add block@5,5", "").out;
    assert_eq!(life("edit block --add 2o$2o!@5,5", "").out, block);
    assert_eq!(life("edit block --add -@5,5", "OO\nOO").out, block);
    fails("edit - --add -", "o!", 2, "only one");
    assert!(life("edit glider --rule B2/S34H --rotate 90", "").err.contains("not symmetric"));
    assert_eq!(life("edit glider --rule B2/S34H --mirror transpose", "").err, "");
    assert!(life("edit glider --crop 5,5,2x2", "").err.contains("they lay in -1,-1,3x3"));
    fails("render --trails glider -o a.gif", "", 2, "before --trails");
    fails("edit block --rotate 45", "", 2, "90");
}

#[test]
fn a_result_that_its_format_cannot_hold_is_saved_beside() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    for name in ["g.mc", "g-2.mc"] {
        fails(&format!("run gosper-gun -n 1e10 -o {}", path("g.rle")), "", 1, &path(name));
        assert_eq!(
            json(&format!("run {} -n 0", path(name)), ""),
            json("run gosper-gun -n 1e10", "")
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_written_is_named_once() {
    // Not even root can make a file there, and the run would never end.
    let endless = "--random 0.5 --size 300x300 --rule B34/S34 -n 1e18";
    fails(&format!("run {endless} -o /proc/a.rle"), "", 1, "/proc/a.rle");
    fails(&format!("render {endless} -o /proc/a.png"), "", 1, "/proc/a.png");

    let folder = tempfile::tempdir().unwrap();
    for (command, name) in
        [("run", "a.pbm"), ("run", "a.rle.gz"), ("render", "a.png"), ("render", "a.gif")]
    {
        let path = folder.path().join(name);
        std::os::unix::fs::symlink("/dev/full", &path).unwrap();
        let outcome =
            life(&format!("{command} --random .5 --size 500x500 -o {}", path.display()), "");
        let message = format!("life: {}: No space left on device (os error 28)\n", path.display());
        assert_eq!((outcome.status, outcome.err), (1, message));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_the_size_of_files_is_an_ordinary_error() {
    let folder = tempfile::tempdir().unwrap();
    Command::new("sh")
        .args(["-c", "ulimit -f 1; exec \"$0\" run --random .5 --size 300x300 -o a.rle"])
        .arg(env!("CARGO_BIN_EXE_life"))
        .current_dir(&folder)
        .assert()
        .code(1)
        .stderr("life: a.rle: File too large (os error 27)\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn the_check_of_a_named_pipe_does_not_send_its_reader_away() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pipe.rle");
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    // With no reader yet, opening it would never return.
    fails(&format!("run gilder -o {}", path.display()), "", 1, "no such file");
    std::thread::scope(|scope| {
        scope.spawn(|| life(&format!("run glider -o {}", path.display()), ""));
        assert_eq!(fs::read_to_string(&path).unwrap(), life("run glider", "").out);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn the_file_of_another_user_in_a_sticky_folder_is_refused_before_the_run() {
    use std::os::unix::{fs::PermissionsExt, process::CommandExt};
    if !rustix::process::geteuid().is_root() {
        return eprintln!("skipped: only root can act as two users");
    }
    let folder = tempfile::tempdir().unwrap();
    let allow = |name, mode| {
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(mode)).unwrap()
    };
    fs::write(folder.path().join("theirs.rle"), "o!").unwrap();
    allow("theirs.rle", 0o666);
    allow(".", 0o1777);
    let run = |line: &str| {
        // The build folder may be closed to that user, but an open descriptor is not.
        let mut command = std::process::Command::new("/proc/self/fd/0");
        command.stdin(fs::File::open(BINARY).unwrap()).uid(1234).current_dir(&folder);
        String::from_utf8(command.args(line.split(' ')).output().unwrap().stderr).unwrap()
    };
    // The output is checked before the input is even looked for.
    assert!(run("run gilder -o theirs.rle").contains("theirs.rle: Operation not permitted"));
    for _ in 0..2 {
        assert_eq!(run("run glider -o mine.rle"), "");
    }
}

#[test]
fn completions() {
    assert!(life("completions bash", "").out.contains("--until-stable"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        std::process::Command::new(BINARY).args(["run", "glider"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
mod signals {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Under this rule it never settles, and so cannot jump to the end.
    const SOUP: &str = "run --random 0.5 --size 600x600 --rule B34/S34";

    /// Whether a mask of `/proc/PID/status` has the signal.
    fn has(child: &Child, mask: &str, signal: Signal) -> bool {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix(mask)).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal.as_raw() - 1) & 1 == 1
    }

    /// Starts an endless run after some shell commands, and waits until it catches signals.
    fn start(before: &str, run: &str) -> Child {
        let script = format!(r#"{before} exec "$0" {run} -n 1e18"#);
        let mut command = Command::new("sh");
        command.args(["-c", &script, BINARY]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        let is_life = || fs::read(format!("/proc/{}/comm", child.id())).unwrap() == b"life\n";
        while !(is_life() && has(&child, "SigCgt:", Signal::INT)) {
            std::thread::yield_now();
        }
        child
    }

    #[test]
    fn each_still_writes_the_generation_reached() {
        for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143), (Signal::HUP, 129)] {
            let mut child = start("", SOUP);
            if has(&child, "SigIgn:", signal) {
                // The tests themselves run under nohup.
                child.kill().and_then(|()| child.wait()).unwrap();
                continue;
            }
            kill_process(Pid::from_child(&child), signal).unwrap();
            let output = child.wait_with_output().unwrap();
            let message = String::from_utf8(output.stderr).unwrap();
            let reached = message.trim().strip_prefix("life: interrupted at generation ").unwrap();
            assert_eq!(output.status.code(), Some(status));
            assert!(output.stdout == life(&format!("{SOUP} -n {reached}"), "").out.as_bytes());
        }
    }

    #[test]
    fn ctrl_c_again_ends_a_stalled_write_and_nohup_holds() {
        // Nothing reads the pipe, which is smaller than the result.
        for flags in ["", "--every 1 -o /dev/stdout --format rle"] {
            let mut child = start("trap '' HUP;", &format!("{SOUP} {flags}"));
            let ignores_hang_up = has(&child, "SigIgn:", Signal::HUP);
            let status = (0..200).find_map(|_| {
                kill_process(Pid::from_child(&child), Signal::INT).unwrap();
                std::thread::sleep(Duration::from_millis(100));
                child.try_wait().unwrap()
            });
            child.kill().and_then(|()| child.wait()).unwrap();
            assert_eq!((status.and_then(|it| it.code()), ignores_hang_up), (Some(130), true));
        }
    }

    #[test]
    fn a_stalled_reader_of_a_series_keeps_no_run_from_being_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("g.rle").display().to_string();
        for flags in ["", "--json"] {
            let mut child = start("", &format!("run glider --every 1 -o {path} {flags}"));
            // It has one thread, which sleeps only when the pipe is full.
            let stat = format!("/proc/{}/stat", child.id());
            while !fs::read_to_string(&stat).unwrap().contains("(life) S") {
                std::thread::yield_now();
            }
            kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
            assert_eq!(child.wait().unwrap().code(), Some(143));
            let saved = json(&format!("run {path} -n 0"), "");
            assert_eq!(saved, json(&format!("run glider -n {}", saved["generation"]), ""));
        }
    }

    #[test]
    fn a_search_reports_as_it_goes_and_up_to_what_it_saves() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("soup.rle").display().to_string();
        let mut child = start("", &format!("{SOUP} --until-stable --every 3 -o {path}"));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut printed: Vec<_> = lines.by_ref().take(10).collect();
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        printed.extend(lines);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(143));

        let reached = &json(&format!("run {path} -n 0"), "")["generation"];
        assert_eq!(
            output.stderr,
            format!("life: interrupted at generation {reached}\n").as_bytes()
        );
        let plain = life(&format!("{SOUP} -n {reached} --every 3"), "").out;
        assert!(plain.lines().eq(&printed), "{printed:?}");
    }
}

#[test]
fn b0_files_convert_from_and_for_golly() {
    let file = "x = 3, y = 1, rule = B0123478/S01234678:T8,8\n3o!";
    let plain = life("run -", file);
    assert_eq!(plain.err.matches("--from-golly or --to-golly").count(), 2, "{}", plain.err);
    assert_eq!(json("run -", file)["population"], 64);
    let converted = life("run - --from-golly --to-golly", file);
    assert_eq!(converted.err, "");
    assert!(converted.out.ends_with("\n3$4bo$4bo$4bo!\n"), "{}", converted.out);
}

#[test]
fn edges_have_words_and_keep_their_kind_in_another_size() {
    for (flags, suffix) in [
        ("--size 8x6 --edges klein", ":K8,6*"),
        ("--size 8x6 --edges cross", ":C8,6"),
        ("--size 8x8 --edges sphere", ":S8"),
        ("--size 8x6 --edges tube", ":T8,0"),
        ("--size 0x6 --edges strip", ":P0,6"),
        ("--rule Life:T9+5,9 --size 4x7", ":T4+1,7"),
    ] {
        assert_eq!(json(&format!("run glider {flags}"), "")["grid"]["suffix"], suffix);
    }
    let filled = json("run --random 1 --size 8x6 --edges tube -n 0", "");
    assert_eq!((&filled["population"], &filled["grid"]["rows"]), (&json!(48), &Value::Null));
    fails("run glider --size 8x6 --edges sphere", "", 2, "as many columns as rows");
    fails("run glider --size 8x0", "", 2, "8x0");
}
