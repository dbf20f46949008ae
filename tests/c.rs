//! The library as C programs see it: built as liblife.a and liblife.so, and linked with tests/c.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// The folder with both libraries, which `cargo test` does not build by itself.
static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(SCRATCH).join("capi");
    let mut cargo = Command::new(env!("CARGO"));
    run(cargo
        .current_dir(ROOT)
        .args(["build", "-p", "torus-life-capi", "--target-dir"])
        .arg(&target));
    target.join("debug")
});

#[derive(Clone, Copy, Debug)]
enum Link {
    Static,
    Shared,
    T3,
}

fn run(command: &mut Command) -> String {
    let name = command.get_program().display().to_string();
    let output = command.output().unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(output.status.success(), "{name}:\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Compiles tests/c/`name`.c in the language `standard`, and returns the program.
fn build(name: &str, standard: &str, link: Link) -> PathBuf {
    let is_cpp = standard.starts_with("c++");
    let program = Path::new(SCRATCH).join(format!("{name}-{standard}-{link:?}"));
    let target = env!("LIFE_TARGET");
    let mut cc = cc::Build::new();
    cc.target(target).host(target).opt_level(1).debug(false).cargo_metadata(false);
    cc.cpp(is_cpp).std(standard).warnings(true).warnings_into_errors(true).flag("-pedantic");

    let mut compile = cc.include("include").get_compiler().to_command();
    compile.current_dir(ROOT).arg("-o").arg(&program);
    compile.args([
        "-x",
        if is_cpp { "c++" } else { "c" },
        &format!("tests/c/{name}.c"),
        "-x",
        "none",
    ]);
    match link {
        Link::Static => compile.arg(LIBRARIES.join("liblife.a")).args(["-lpthread", "-ldl", "-lm"]),
        Link::Shared => {
            let folder = LIBRARIES.display();
            compile.args([format!("-L{folder}"), "-llife".into(), format!("-Wl,-rpath,{folder}")])
        }
        Link::T3 => compile.arg("tests/c/t3.c"),
    };
    run(&mut compile);
    program
}

/// A command that finds our library by its own path, not in the folders that Cargo adds.
fn program(path: &Path) -> Command {
    let mut command = Command::new(path);
    command.env_remove("LD_LIBRARY_PATH");
    command
}

#[test]
fn the_glider_flies_the_same_however_it_is_linked() {
    let programs = [Link::Static, Link::Shared, Link::T3].map(|link| build("harness", "c99", link));
    for (cols, rows) in [(75, 25), (10, 9)] {
        let size = [cols.to_string(), rows.to_string()];
        let [a, b, c] = programs.each_ref().map(|path| run(program(path).args(&size)));
        assert_eq!(a, b);
        assert_eq!(a, c);

        let glider_moved_by = |distance: usize| {
            let mut frame = vec![vec!["."; cols]; rows];
            for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
                frame[(y + distance) % rows][(x + distance) % cols] = "O";
            }
            frame.iter().map(|row| row.concat()).collect::<Vec<_>>().join("\n")
        };
        let frames: Vec<_> = a.split_terminator("\n\n").collect();
        assert_eq!(frames.len(), 33);
        assert_eq!(frames[0], glider_moved_by(0));
        assert_eq!(frames[32], glider_moved_by(8));
    }
}

#[test]
fn the_header_agrees_with_the_bare_declaration() {
    for standard in ["c99", "c++11"] {
        run(&mut program(&build("declaration", standard, Link::Shared)));
    }
}

#[test]
fn the_automaton_handle() {
    let scratch = tempfile::tempdir().unwrap();
    run(program(&build("automaton", "c99", Link::Shared)).arg(scratch.path()));
}

#[test]
fn byte_arrays() {
    run(&mut program(&build("arrays", "c99", Link::Static)));
}
