//! `life search`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{fails, life};

fn search(options: &str) -> String {
    life(&format!("search {options}")).succeed().out
}

/// The output of merging these texts as files, or the message.
fn merge(files: &[&str]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = life("search --json --merge").folder(&folder);
    for (i, text) in files.iter().enumerate() {
        fs::write(folder.path().join(format!("{i}.json")), text).unwrap();
        command = command.arg(format!("{i}.json"));
    }
    let finished = command.run();
    match finished.status {
        0 => Ok(finished.out),
        1 => Err(finished.err),
        _ => panic!("{finished:?}"),
    }
}

#[test]
fn the_json_and_the_table_show_the_librarys_totals() {
    let totals = life::Search::new("shared").run(5..13).unwrap();
    let options = "--soups 8 --first 5 --seed shared";
    let report: Value = serde_json::from_str(&search(&format!("{options} --json"))).unwrap();
    let (object, longest) = (&totals.objects[0], totals.longest_lived[0]);
    let id = |number: &u64| format!("soup:C1:shared{number}");
    let samples: Vec<_> = object.samples.iter().map(id).collect();
    assert_eq!(report["soups"], 8);
    assert_eq!(report["ranges"], json!([{"first": 5, "soups": 8}]));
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
        fails(&format!("search {options}"), "", 2, cause);
    }
}

#[test]
fn a_file_gains_only_the_soups_that_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    let resume = |range| life(&format!("search --seed a -o a.json {range}")).folder(&folder);
    resume("--first 2 --soups 2").succeed();
    resume("--first 6 --soups 2").succeed();
    let whole = search("--seed a --soups 9 --json");
    assert_eq!(resume("--soups 9 --json").succeed().out, whole);
    assert_eq!(fs::read_to_string(&path).unwrap(), whole);

    // A count that no search would give shows that nothing is run again.
    let marked = whole.replace(r#""growing":{"count":0"#, r#""growing":{"count":7"#);
    fs::write(&path, &marked).unwrap();
    assert!(resume("--soups 9").succeed().out.contains("growing for ever: 7"));
}

#[test]
fn a_file_of_anything_else_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let stored = search("--seed a --soups 2 --json");
    fs::write(path("part.json"), search("--seed a --soups 1 --json")).unwrap();
    for (content, options, cause) in [
        (stored.as_str(), "--seed b --soups 3", "another search, with --seed a"),
        (&stored, "--seed a --soups 3 --rule HighLife", "--rule B3/S23"),
        (&stored, "--merge part.json", "soups that the other files lack"),
        ("[[1, 1]]", "--seed a --soups 3", "expected the output of"),
    ] {
        fs::write(path("a.json"), content).unwrap();
        life(&format!("search -o a.json {options}")).folder(&folder).fail(1, cause);
        assert_eq!(fs::read_to_string(path("a.json")).unwrap(), content);
    }
    fs::write(path("a.json"), search("--seed a --soups 1 --first 1 --json")).unwrap();
    life("search -o a.json --merge a.json part.json").folder(&folder).succeed();
    assert_eq!(fs::read_to_string(path("a.json")).unwrap(), stored);
}

#[cfg(target_os = "linux")]
mod stopped {
    use std::path::Path;

    use rustix::process::Signal;

    use super::*;
    use crate::signals::{pause, send, start};
    use crate::support::finish;

    const ENDLESS: &str = "search --soups 1e18 --first 7 --seed a";

    fn soups_in(path: &Path) -> u64 {
        parse(&fs::read_to_string(path).unwrap())["soups"].as_u64().unwrap()
    }

    fn parse(text: &str) -> Value {
        serde_json::from_str(text).unwrap()
    }

    /// Asserts that the search goes on from `file` to what one search would have given.
    fn assert_resumes(file: &Path) {
        let options = format!("--soups {} --first 7 --seed a --json", soups_in(file) + 2);
        let resumed = life(&format!("search {options} -o")).arg(file).succeed();
        assert!(resumed.out == search(&options));
    }

    #[test]
    fn a_kill_leaves_a_file_to_resume_from() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.json");
        let mut child = start(life(ENDLESS).arg("-o").arg(&file));
        while !file.exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            pause();
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(soups_in(&file) > 0);
        assert_resumes(&file);
    }

    #[test]
    fn ctrl_c_keeps_the_totals_however_they_are_printed() {
        for (flags, has_reader) in [(" --json --threads 2", true), ("", true), (" --json", false)] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("life-search.json");
            // Until a soup has ended there is nothing to keep, so each attempt waits for longer.
            let finished = (4..14).find_map(|doublings| {
                let mut child = start(life(&format!("{ENDLESS}{flags}")).folder(&folder));
                child.stdout.take_if(|_| !has_reader);
                (0..1 << doublings).for_each(|_| pause());
                send(Signal::INT, &child);
                Some(finish(child)).filter(|it| !it.err.contains("after 0 soups"))
            });
            let finished = finished.unwrap();
            assert_eq!(finished.status, -Signal::INT.as_raw());
            assert!(finished.err.contains("/life-search.json"), "{}", finished.err);
            let done = soups_in(&file);
            assert!(finished.err.contains(&format!("--first {} ", 7 + done)), "{}", finished.err);
            if flags.is_empty() {
                assert!(finished.out.starts_with(&format!("soups {done},")));
            } else if has_reader {
                assert_eq!(finished.out, fs::read_to_string(&file).unwrap());
                assert_eq!(parse(&finished.out)["interrupted"], true);
                assert_resumes(&file);
            }
        }
    }
}
