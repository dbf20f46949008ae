//! `life search`.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_life");

fn search(options: &str) -> String {
    let assert = Command::new(BINARY).arg("search").args(options.split(' ')).assert().success();
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

/// The output of merging these texts as files, or the message.
fn merge(files: &[&str]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(BINARY);
    command.current_dir(&folder).args(["search", "--json", "--merge"]);
    for (i, text) in files.iter().enumerate() {
        fs::write(folder.path().join(format!("{i}.json")), text).unwrap();
        command.arg(format!("{i}.json"));
    }
    let output = command.output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        status => panic!("{status:?}"),
    }
}

#[test]
fn the_json_and_the_table_show_the_librarys_totals() {
    let totals = life::Search::new("shared").run(5..45).unwrap();
    let options = "--soups 40 --first 5 --seed shared";
    let report: Value = serde_json::from_str(&search(&format!("{options} --json"))).unwrap();
    let (object, longest) = (&totals.objects[0], totals.longest_lived[0]);
    let id = |number: &u64| format!("soup:C1:shared{number}");
    let samples: Vec<_> = object.samples.iter().map(id).collect();
    assert_eq!(report["soups"], 40);
    assert_eq!(report["ranges"], json!([{"first": 5, "soups": 40}]));
    assert_eq!(
        report["objects"][0],
        json!({"apgcode": object.apgcode, "count": object.count, "name": object.name, "samples": samples})
    );
    assert_eq!(
        report["longest_lived"][0],
        json!({"soup": id(&longest.soup), "lifespan": longest.lifespan})
    );
    assert_eq!(report["unsettled"], json!({"count": 0, "soups": []}));

    let table = search(options);
    let row: Vec<_> = table.lines().nth(2).unwrap().split_whitespace().collect();
    assert_eq!(
        row,
        [&object.count.to_string(), object.name.unwrap(), &samples[0], &object.apgcode]
    );
    assert!(table.contains(&format!("{}  {}\n", longest.lifespan, id(&longest.soup))));
}

#[test]
fn files_merge_to_the_bytes_of_one_search() {
    for rule in ["HighLife", "Seeds"] {
        let part =
            |range| search(&format!("--seed a:1 --symmetry D2_+1 --rule {rule} --json {range}"));
        let whole = part("--soups 30 --threads 2");
        let (a, b) = (part("--soups 10"), part("--soups 5 --first 10"));
        let with_gap = merge(&[&part("--soups 15 --first 15"), &a]).unwrap();
        assert_eq!(merge(&[&with_gap, &b]), Ok(whole));
    }
}

#[test]
fn files_that_do_not_fit_are_refused_by_name() {
    let good = search("--soups 3 --seed a --json");
    for (bad, cause) in [
        (good.clone(), "overlap"),
        (search("--soups 3 --first 3 --seed b --json"), "different seeds"),
        (good[..50].into(), "expected the output of"),
        (good.replace("soup:C1:a0", "soup:C1:a9"), "not one of its soups"),
        (good.replacen("\"soups\":3", "\"soups\":4", 1), "do not add up"),
        (good.replace("\"first\":0", "\"first\":18446744073709551615"), "2^64"),
    ] {
        let message = merge(&[&good, &bad]).unwrap_err();
        assert!(message.starts_with("life: 1.json: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn bad_options_are_usage_errors() {
    for (options, cause) in [
        ("--soups 1", "--seed"),
        ("--seed a", "--soups"),
        ("--soups 1 --seed a --symmetry C3", "D8_4"),
        ("--soups 1 --seed a --rule Life:T8,8", "no grid"),
        ("--soups 1e19 --first 1e19 --seed a", "2^64"),
        ("--soups 1 --merge a.json", "cannot be used with"),
    ] {
        let assert = Command::new(BINARY).arg("search").args(options.split(' ')).assert().code(2);
        assert!(String::from_utf8_lossy(&assert.get_output().stderr).contains(cause), "{options}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_gives_the_totals_so_far() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::{Command, Stdio};

    let child = Command::new(BINARY)
        .args("search --soups 1e18 --first 7 --seed a --threads 2 --json".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // Its threads start after it has begun to catch the signal.
    while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 3 {
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let text = String::from_utf8(output.stdout).unwrap();
    let report: Value = serde_json::from_str(&text).unwrap();
    let done = report["soups"].as_u64().unwrap();
    assert_eq!(report["interrupted"], true);
    assert!(String::from_utf8(output.stderr).unwrap().contains(&format!("--first {} ", 7 + done)));
    assert_eq!(merge(&[&text]), Ok(search(&format!("--soups {done} --first 7 --seed a --json"))));
}
