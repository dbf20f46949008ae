//! That a save loses neither the result nor what the old file held.

use std::fs;

use crate::support::{fails, json, life, run};

#[test]
fn a_saved_run_resumes_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    for (start, name) in
        [("acorn", "a.rle"), ("acorn", "a.mc.gz"), ("--random 0.4 --size 50x31", "b.rle")]
    {
        let path = folder.path().join(name).display().to_string();
        assert_eq!(run(&format!("run {start} -n 300 -o {path}"), "").out, "");
        assert_eq!(
            run(&format!("run {path} -n 200"), "").out,
            run(&format!("run {start} -n 500"), "").out
        );
    }
    let path = folder.path().join("c.txt");
    let outcome = run(&format!("run glider --size 8x8 -o {}", path.display()), "");
    assert!(outcome.err.contains("grid, generation"), "{}", outcome.err);
    assert_eq!(fs::read_to_string(path).unwrap().lines().count(), 8);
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
        let line = format!("{command} --random .5 --size 500x500 -o {name}");
        let finished = life(&line).folder(&folder).run();
        let cause = finished.err.split([',', '\n']).next().unwrap();
        assert_eq!(cause, format!("life: {name}: No space left on device (os error 28)"));
        assert_eq!((finished.status, finished.err.matches(name).count()), (1, 1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_the_size_of_files_is_an_ordinary_error() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"ulimit -f 1; exec "$0" run --random .5 --size 300x300 -o a.rle"#;
    let finished = crate::support::shell(script).folder(&folder).run();
    assert_eq!(finished.status, 1);
    assert_eq!(finished.err, "life: a.rle: File too large (os error 27)\n");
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
        scope.spawn(|| run(&format!("run glider -o {}", path.display()), ""));
        assert_eq!(fs::read_to_string(&path).unwrap(), run("run glider", "").out);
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
        command
            .stdin(fs::File::open(crate::support::BINARY).unwrap())
            .uid(1234)
            .current_dir(&folder);
        String::from_utf8(command.args(line.split(' ')).output().unwrap().stderr).unwrap()
    };
    // The output is checked before the input is even looked for.
    assert!(run("run gilder -o theirs.rle").contains("theirs.rle: Operation not permitted"));
    for _ in 0..2 {
        assert_eq!(run("run glider -o mine.rle"), "");
    }
}

#[test]
fn a_save_onto_the_input_that_would_lose_something_needs_force() {
    let folder = tempfile::tempdir().unwrap();
    for (name, content, lost) in [
        ("marked.rle", "x = 5, y = 1, rule = LifeHistory\n3A2B!", "marks"),
        ("rule.txt", "x = 3, y = 1, rule = B36/S23\n3o!", "rule"),
        ("titled.csv", "My best board yet\n0,1,0\n0,1,0\n0,1,0\n", "skipped text"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        let command = |line: String| life(&line).folder(&folder);
        command(format!("run {name} -o {name}")).fail(1, &format!("would lose its {lost}"));
        command(format!("edit {name} --rotate 90 -o ./{name}")).fail(1, "--force");
        #[cfg(target_os = "linux")]
        crate::support::shell(&format!(r#""$0" run -o {name} < {name}"#))
            .folder(&folder)
            .fail(1, "--force");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);

        command(format!("run {name} -o other-{name}")).succeed();
        command(format!("run {name} -o {name} --force")).succeed();
        let other = folder.path().join(format!("other-{name}"));
        assert_eq!(fs::read(path).unwrap(), fs::read(other).unwrap());
    }
}

#[test]
fn a_file_that_is_run_in_place_keeps_its_rule_grid_and_generation() {
    let folder = tempfile::tempdir().unwrap();
    let start = "run glider --rule HighLife --size 9x7";
    for name in ["a.cells", "a.json", "a.lif"] {
        let path = folder.path().join(name).display().to_string();
        life(&format!("{start} -n 3 -o {path}")).succeed();
        life(&format!("run {path} -n 2 -o {path}")).succeed();
        assert_eq!(json(&format!("run {path} -n 0"), ""), json(&format!("{start} -n 5"), ""));
    }
}

#[test]
fn a_result_that_its_format_would_misstate_is_saved_beside() {
    let folder = tempfile::tempdir().unwrap();
    // At an odd generation of this rule the background is alive, which a bare table cannot say.
    life("run glider --rule B03/S23 -o g.csv").folder(&folder).fail(1, "saved as g.mc");
    let rescued = format!("run {}", folder.path().join("g.mc").display());
    assert_eq!(json(&rescued, ""), json("run glider --rule B03/S23 -n 2", ""));
}

#[test]
fn what_the_input_never_held_is_no_reason_to_refuse() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.csv");
    fs::write(&path, "0,0,0\n1,1,1\n0,0,0\n").unwrap();
    life("run board.csv --edges dead -o board.csv").folder(&folder).succeed();
    assert_eq!(fs::read_to_string(path).unwrap(), "0,1,0\n".repeat(3));
}

#[cfg(unix)]
#[test]
fn a_rescue_beside_a_file_has_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    for mode in [0o600, 0o640] {
        let folder = tempfile::tempdir().unwrap();
        let [out, beside] = ["g.rle", "g.mc"].map(|name| folder.path().join(name));
        fs::write(&out, "o!").unwrap();
        fs::set_permissions(&out, fs::Permissions::from_mode(mode)).unwrap();
        life("run gosper-gun -n 1e10 -o g.rle").folder(&folder).fail(1, "saved as g.mc");
        assert_eq!(beside.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

/// Each script mounts something in a namespace of its own, where `disk/a.rle` cannot be replaced.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_bind_mount_moves_the_result_elsewhere() {
    use crate::support::{BINARY, Invocation};
    use std::os::unix::fs::PermissionsExt;
    if !Invocation::new("unshare", &["-rm", "true"]).command.status().is_ok_and(|it| it.success()) {
        return eprintln!("skipped: this system gives users no mount namespace");
    }
    let soup = "run --random .5 --size 300x300";
    for (mount, cause, rescued) in [
        ("mount -t tmpfs -o size=16k none disk; echo old >disk/a.rle", "No space", "a-rescued.rle"),
        ("echo old >disk/a.rle; mount --bind disk/a.rle disk/a.rle", "busy", "disk/a-rescued.rle"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            r#"mkdir disk; {mount}; chmod 600 disk/a.rle; "$0" {soup} -o disk/a.rle || cat disk/a.rle"#
        );
        let command = Invocation::new("unshare", &["-rm", "sh", "-ec", &script, BINARY]);
        let finished = command.folder(&folder).succeed();
        assert_eq!(finished.out, "old\n");
        assert!(finished.err.contains(cause) && finished.err.contains(rescued), "{}", finished.err);
        let rescued = folder.path().join(rescued);
        assert!(fs::read(&rescued).unwrap() == life(soup).run().bytes);
        assert_eq!(rescued.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_a_full_stream_refuses_is_saved_in_a_file() {
    for flags in ["", " --format rle -o /dev/full"] {
        let folder = tempfile::tempdir().unwrap();
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let command = life(&format!("run acorn -n 50{flags}")).folder(&folder).stdout(full);
        command.fail(1, "(os error 28), so the result was saved as /");
        let rescued = life("run life-unsaved.mc -n 0").folder(&folder).succeed();
        assert_eq!(rescued.out, run("run acorn -n 50", "").out);
    }
}
