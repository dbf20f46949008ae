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
    fails("run glider --rule B2-a/S12", "", 2, "B2-a/S12");
    fails("run glider -o out.xyz", "", 2, "--format");
    fails("run glider -n 1e30", "", 2, "2^64");
    fails("run gosper-gun --size 20x20", "", 1, "36x9");
    fails("run -", "x = 3, y = 1\no?o!", 1, "line 2, column 2");
    fails("run gilder", "", 1, "glider");
    fails("run missing\x1b.rle", "", 1, "missing\u{fffd}.rle");
    fails("run glider --rule B0/S", "", 1, "--size");
    fails("run -", "x=1,y=1,rule=Life:T900000,900000\no!", 1, "--memory");
    fails("run acorn -n 1e18 --size 99x99 -o . --format rle", "", 1, "directory");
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
    assert!(!life("run glider --size 8x8 --until-stable -n 5", "").err.contains("life identify"));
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
#[test]
fn ctrl_c_still_writes_the_generation_reached() {
    use std::process::{Command, Stdio};

    // Under this rule it never settles, and so cannot jump to the end.
    let soup = "run --random 0.5 --size 300x300 --rule B34/S34";
    let child = Command::new(BINARY)
        .args(format!("{soup} -n 1e18").split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let catches_sigint = || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() & 2 != 0
    };
    while !catches_sigint() {
        std::thread::yield_now();
    }
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );

    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    let reached = message.trim().strip_prefix("life: interrupted at generation ").unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(output.stdout == life(&format!("{soup} -n {reached}"), "").out.as_bytes());
}
