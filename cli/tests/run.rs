//! `life run`, `life edit` and `life census`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{fails, json, life, run};

#[test]
fn one_generation_as_rle_by_default() {
    assert!(run("run -", "3o!").out.ends_with("\no$o$o!\n"));
    assert!(run("run --rule B2/S", "2o!").out.ends_with("\n2o2$2o!\n"));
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
    let outcome = run("run - -n 0 --json", &file);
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
    let outcome = run("run - -n 0 --size 3x3 --format plaintext", "#Life 1.06\n5 7");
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
    fails("run -", "x=1,y=1,rule=B03/S23:T900000,900000\no!", 1, "--memory");
    fails(
        "run acorn -n 1e18 --size 99x99 -o . --format rle",
        "",
        1,
        if cfg!(windows) { "denied" } else { "directory" },
    );
    fails("run acorn -n 5000 --memory 4K", "", 1, "--memory");
}

#[test]
fn a_file_wins_over_a_built_in_name() {
    let folder = tempfile::tempdir().unwrap();
    let run_glider = |content: &[u8]| {
        fs::write(folder.path().join("glider"), content).unwrap();
        life("run glider").folder(&folder).run()
    };
    assert!(run_glider(b"3o!").out.ends_with("\no$o$o!\n"));
    let message = run_glider(&[0; 64]).err;
    assert!(message.contains("hides the built-in pattern"), "{message}");
}

#[test]
fn a_conversion_builds_no_board() {
    let outcome = run("run - -n 0", "x=1,y=1,rule=Life:T9000000000,9000000000\no!");
    assert!(outcome.out.ends_with("4500000000$4500000000bo!\n"), "{}", outcome.err);
}

#[test]
fn the_memory_limit_holds_for_what_needs_the_whole_area() {
    let needed = life::Board::memory_for(4000, 4000).unwrap();
    for (start, file) in [
        ("-", "x = 1, y = 1, rule = B03/S23:T4000,4000\no!"),
        ("glider --rule B03/S23 --size 4000x4000", ""),
        ("--random 0.5 --size 4000x4000", ""),
    ] {
        fails(&format!("run {start} --memory {}B", needed - 1), file, 1, "--memory");
        assert_eq!(json(&format!("run {start} --memory {needed}B"), file)["generation"], 1);
    }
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
        |flags: &str| run(&format!("run --random 0.5 --size 20x40000 -n 20 {flags}"), "").out;
    let alone = soup("--seed 1 --threads 1");
    assert!(alone == soup("--seed 1") && alone == soup("--seed 1 --threads 3"));
    assert!(alone != soup("--seed 2"));
}

/// No system gives a thread so large a stack, so this has the effect of a cap on processes, which
/// would not bind root.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
#[test]
fn the_default_does_without_threads_that_cannot_start() {
    for line in ["run --random 0.5 --size 2048x4096 -n 2 --json", "search --soups 100 --seed a"] {
        let without_threads = |flags: &str| {
            let mut command = life(&format!("{line}{flags}"));
            command.command.env("RUST_MIN_STACK", (1u64 << 60).to_string());
            command
        };
        assert_eq!(without_threads("").succeed().out, life(line).succeed().out);
        without_threads(" --threads 2").fail(1, "threads");
    }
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
    assert!(run("run diehard --until-stable", "").err.contains("dead from generation 130"));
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
        run("census glider", "")
            .out
            .ends_with("1  glider  spaceship       4  c/4 diagonal      5  xq4_153\n")
    );
}

/// Runs a command under ever larger caps on its address space, until it succeeds.
#[cfg(target_os = "linux")]
#[test]
fn a_memory_cap_is_an_ordinary_error() {
    let folder = tempfile::tempdir().unwrap();
    // Under a smaller cap the system cannot even load the program.
    let starts = |kilobytes: &u32| {
        let script = format!(r#"ulimit -c 0; ulimit -v {kilobytes}; exec "$0" --version"#);
        crate::support::shell(&script).run().status == 0
    };
    let smallest = (4000..400_000).step_by(500).find(starts).unwrap();
    for line in [
        "render --random 0.5 --size 424x424 --cell 8 -o out.png",
        "render --random 0.5 --size 424x424 --cell 8 -n 0 -o out.gif",
        "run --random 0.5 --size 2800x2800 -o out.rle",
        "run --random 0.001 --size 5600x5600 --until-stable -n 2 --json",
        "census --random 0.01 --size 1060x1060 --json",
    ] {
        let succeeds = |kilobytes: &u32| {
            let script = format!(r#"ulimit -v {kilobytes}; exec "$0" {line}"#);
            let finished = crate::support::shell(&script).folder(&folder).run();
            let message = finished.err;
            if finished.status != 0 {
                assert_eq!(finished.status, 1, "{line} in {kilobytes} kB: {message}");
                assert!(message.contains("memory"), "{line} in {kilobytes} kB: {message}");
                let is_rescued = fs::remove_file(folder.path().join("out.pbm")).is_ok();
                assert_eq!(is_rescued, message.contains("was saved as out.pbm"), "{message}");
                assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
                // Only an allocation of a small, fixed size may be left to the handler of aborts.
                let refused = message.strip_prefix("memory allocation of ").unwrap_or("0 ");
                let bytes: usize = refused.split(' ').next().unwrap().parse().unwrap();
                assert!(bytes < 256 << 10, "{line} in {kilobytes} kB: {message}");
            }
            finished.status == 0
        };
        let enough = (smallest..400_000).step_by(1500).find(succeeds);
        assert!(enough > Some(smallest), "{line} first succeeded in {enough:?} kB");
        fs::read_dir(&folder)
            .unwrap()
            .for_each(|file| fs::remove_file(file.unwrap().path()).unwrap());
    }
}

#[test]
fn a_random_fill_of_the_plane_has_the_cells_of_a_board() {
    let soup = "--random .5 --size 70x16 --seed 3";
    let picture = |flags: &str| run(&format!("run {soup} -n 0 --format matrix{flags}"), "").out;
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
        let printed = life("run -n0").arg(name).folder(&folder).succeed().out;
        assert!(printed.ends_with("\n7o!\n"), "{name}");
    }
}

#[test]
fn repetition_is_used_or_pointed_to() {
    let far = json("run glider --size 8x8 -n 10^15", "");
    assert_eq!(far["bounding_box"], json("run glider --size 8x8 -n 0", "")["bounding_box"]);
    assert!(run("run r-pentomino --until-stable", "").err.contains("life identify"));
    assert!(run("run r-pentomino --until-stable --json", "").err.contains("life identify"));
    assert!(!run("run glider --size 8x8 --until-stable -n 5", "").err.contains("life identify"));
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
    run(&format!("run {} --edges torus -n 101 -o {}", from.display(), to.display()), "");
    assert_eq!(fs::read(to).unwrap(), image([24, 0, 6]));
    fails("run - --edges torus --random 0.5", "x = 900000, y = 900000\no!", 1, "--memory");
    fails("run -", "P4 900000 900000\n", 1, "--memory");
}

#[test]
fn a_doubtful_file_names_the_flag_for_each_reading() {
    for (file, start, flags, population) in [
        ("0 1\n1 1", "", "--input-format matrix", 3),
        ("9,9\n1,2\n3,4", "", "--size-line yes", 2),
        ("~~%\n%%~\n%~%\n~%~", "", "--alive '%'", 6),
        ("3 6", " --size 40x40", "--origin top-left", 1),
    ] {
        let line = format!("run - -n 0 --json{start}");
        assert!(run(&line, file).err.contains(flags), "{file}");
        let outcome = run(&format!("{line} {}", flags.replace('\'', "")), file);
        assert!(outcome.out.contains(&format!("\"population\":{population},")), "{file}");
        assert_eq!(outcome.err, "");
    }
}

#[test]
fn every_kth_generation_is_reported() {
    let csv = "generation,population,x,y,cols,rows\n0,2,-1,0,2,1\n2,0,,,,\n3,0,,,,\n";
    assert_eq!(run("run - -n 3 --every 2", "2o!").out, csv);
    let lines = run("run acorn -n 200 --every 100 --json", "").out;
    let each = [0, 100, 200].map(|n| run(&format!("run acorn -n {n} --json"), "").out);
    assert_eq!(lines, each.concat());
    let lines = run("run diehard --until-stable --every 50 --json", "").out;
    assert_eq!(lines.lines().count(), 4);
    assert!(lines.ends_with(&run("run diehard --until-stable --json", "").out));
    for (start, end) in [("diehard", 131), ("glider --size 8x6", 96), ("gosper-gun -n 77", 77)] {
        for every in [1, 7, 48, 200] {
            let name = start.trim_end_matches(" -n 77");
            let plain = run(&format!("run {name} -n {end} --every {every}"), "").out;
            assert_eq!(run(&format!("run {start} --until-stable --every {every}"), "").out, plain);
        }
    }
    fails("run glider --every 0", "", 2, "at least 1");
    fails("run glider --every 1 --format rle", "", 2, "-o FILE");
}

#[test]
fn births_and_deaths_are_since_the_generation_just_before() {
    let csv = "generation,population,x,y,cols,rows,births,deaths\n\
        0,3,-1,0,3,1,0,0\n2,3,-1,0,3,1,2,2\n3,3,0,-1,1,3,2,2\n";
    assert_eq!(run("run - -n 3 --every 2 --changes", "3o!").out, csv);
    let lines = |command: &str| -> Vec<Value> {
        run(command, "").out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    for grid in ["plane", "torus --size 9x9", "klein --size 9x9", "torus --size 9x9 --rule B03/S23"]
    {
        let each = lines(&format!("run r-pentomino --edges {grid} -n 20 --changes --json"));
        let count = |generation: usize, key| each[generation][key].as_u64().unwrap();
        assert!(count(1, "births") > 0);
        for now in 1..=20 {
            let survivors = count(now - 1, "population") - count(now, "deaths");
            assert_eq!(survivors + count(now, "births"), count(now, "population"));
        }
        let some =
            lines(&format!("run r-pentomino --edges {grid} -n 20 --every 7 --changes --json"));
        assert_eq!(some, [0, 7, 14, 20].map(|generation| each[generation].clone()));
    }
    let plain = run("run diehard -n 131 --every 10 --changes", "").out;
    assert!(plain.ends_with("\n130,0,,,,,0,2\n131,0,,,,,0,0\n"));
    assert_eq!(run("run diehard --until-stable --every 10 --changes", "").out, plain);
    fails("run glider --rule B03/S23 --changes", "", 2, "background blinks");
}

#[test]
fn each_board_is_printed() {
    let (across, down) = ("...\nOOO\n...\n", ".O.\n.O.\n.O.\n");
    assert_eq!(
        run("run - --edges dead -n 3 --every 2 --boards", across).out,
        format!("Generation 0\n{across}\nGeneration 2\n{across}\nGeneration 3\n{down}\n")
    );
    assert_eq!(
        run("run - --edges dead --boards --format csv", across).out,
        "Generation 0\n0,0,0\n1,1,1\n0,0,0\n\nGeneration 1\n0,1,0\n0,1,0\n0,1,0\n\n"
    );
    assert_eq!(
        run("run - --boards --changes", "3o!").out,
        "Generation 0 at -1,0: population 3, births 0, deaths 0\nOOO\n\n\
         Generation 1 at 0,-1: population 3, births 2, deaths 2\nO\nO\nO\n\n"
    );
    fails("run glider --boards --json", "", 2, "--json");
}

#[test]
fn a_series_that_nobody_reads_still_saves_its_run() {
    for series in ["--every 1", "--boards --changes"] {
        let folder = tempfile::tempdir().unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let command = format!("run glider -n 1e9 {series} -o g.rle");
        life(&command).folder(&folder).stdout(writer).succeed();
        let saved = fs::read_to_string(folder.path().join("g.rle")).unwrap();
        assert!(saved.contains("Gen=1000000000"));
    }
}

#[test]
fn edits_are_made_in_their_order() {
    let picture =
        |edits| run(&format!("edit - --edges torus --format csv {edits}"), "110\n000").out;
    assert_eq!(picture("--move 2,0 --rotate 90"), "0,1\n0,0\n0,1\n");
    assert_eq!(picture("--rotate 90 --move 2,0"), "0,1\n0,1\n0,0\n");
    assert_eq!(picture("--mirror x --crop 0,0,2x1 --rotate -90"), "1\n0\n");
    assert_eq!(picture("--add blinker@2,1"), "1,1,0\n1,1,1\n");
    let both = json("edit block --add blinker@-9,5,rotate-90", "")["bounding_box"].clone();
    assert_eq!(both, json!({ "x": -9, "y": -1, "cols": 10, "rows": 9 }));
    assert!(run("edit block --rule Seeds --add glider", "").err.contains("has the rule B3/S23"));
    fails("edit block --size 4x4 --edges dead --move 3,0", "", 1, "--move: cell (4, 1) is outside");
    let block = run("edit block --add block@5,5", "").out;
    assert_eq!(run("edit block --add 2o$2o!@5,5", "").out, block);
    assert_eq!(json("edit block --add glider@5,5 --subtract block", "")["population"], 5);
    assert_eq!(json("edit - --add 5o!@0,9 --subtract o$o!@1,9,rotate-90", "5o!")["population"], 8);
    assert_eq!(run("edit block --add -@5,5", "OO\nOO").out, block);
    fails("edit - --add -", "o!", 2, "only one");
    assert!(run("edit glider --rule B2/S34H --rotate 90", "").err.contains("not symmetric"));
    assert_eq!(run("edit glider --rule B2/S34H --mirror transpose", "").err, "");
    assert!(run("edit glider --crop 5,5,2x2", "").err.contains("they lay in -1,-1,3x3"));
    assert_eq!(run("run 3o! --format plaintext", "").out.matches("O\n").count(), 3);
    fails("render --trails glider -o a.gif", "", 2, "before this option");
    fails("edit block --rotate 45", "", 2, "90");
}

#[test]
fn completions() {
    assert!(run("completions bash", "").out.contains("--until-stable"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(life("run glider").stdout(writer).succeed().err, "");
}

#[test]
fn b0_files_are_read_and_written_as_golly_does() {
    let file = "x = 3, y = 1, rule = B0123478/S01234678:T8,8\n3o!";
    assert_eq!(json("run -", file)["population"], 61);
    let stepped = run("run -", file);
    assert!(stepped.out.ends_with("\n3$4bo$4bo$4bo!\n"), "{}", stepped.out);
    assert_eq!(run("run - --from-golly --to-golly", file).out, stepped.out);
    assert_eq!(json("run - -n 0", &stepped.out), json("run -", file));
    fails("run - --to-golly --format pbm", file, 2, "RLE or macrocell");
}

#[test]
fn a_random_fill_of_a_tube_is_not_said_to_be_centred() {
    for edges in ["tube", "strip"] {
        let finished =
            run(&format!("run --random 1 --size 30x100 --edges {edges} -n 0 --json"), "");
        assert!(finished.out.contains(r#""population":3000,"#), "{}", finished.out);
        assert_eq!(finished.err, "");
    }
}

#[test]
fn a_move_that_makes_cells_overlap_on_a_sphere_is_refused_like_a_paste() {
    let sphere = "--size 8x8 --edges sphere";
    let moved = run(&format!("edit block {sphere} --move 4,4"), "");
    let pasted = run(&format!("edit --random 0 {sphere} --add block@7,7"), "");
    assert_eq!((moved.status, moved.out.as_str()), (1, ""));
    assert_eq!(moved.err.replace("--move", "--add"), pasted.err);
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
