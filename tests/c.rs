//! The library as C programs see it: built as liblife.a and liblife.so, and linked with the
//! programs in tests/c and tests/compat.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const RELEASED_HEADERS: &str = "tests/compat/include";

/// The folder with both libraries, which `cargo test` does not build by itself.
static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(SCRATCH).parent().unwrap();
    // Naming this test brings in the features of the dev-dependencies, as `cargo test` did. So Cargo
    // reuses the crate that it has just compiled, and only links the two libraries.
    let build = ["build", "--lib", "--test", "c", "--target-dir"];
    run(Command::new(env!("CARGO")).current_dir(ROOT).args(build).arg(target));
    target.join("debug")
});

#[derive(Clone, Copy, Debug)]
enum Link {
    Static,
    Shared,
    /// No library, but a plain `life` in C, which has nothing in common with ours.
    PlainC,
}

fn run(command: &mut Command) -> String {
    let name = command.get_program().display().to_string();
    let output = command.output().unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(output.status.success(), "{name}:\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Compiles tests/`source` in the language `standard`, and returns the program.
fn build(source: &str, standard: &str, link: Link) -> PathBuf {
    build_with_headers("include", source, standard, link)
}

fn build_with_headers(headers: &str, source: &str, standard: &str, link: Link) -> PathBuf {
    let is_cpp = standard.starts_with("c++");
    let source = Path::new("tests").join(source);
    let stem = source.file_stem().unwrap().display();
    let name = format!("{stem}-{}-{standard}-{link:?}", headers.replace('/', "-"));
    let program = Path::new(SCRATCH).join(name);
    let target = env!("LIFE_TARGET");
    let mut cc = cc::Build::new();
    // The C programs have reference steps to run. The C++ ones only take long to optimise.
    cc.target(target)
        .host(target)
        .opt_level(if is_cpp { 0 } else { 1 })
        .debug(false)
        .cargo_metadata(false);
    cc.cpp(is_cpp).std(standard).warnings(true).warnings_into_errors(true).flag("-pedantic");

    let mut compile = cc.include(headers).get_compiler().to_command();
    compile.current_dir(ROOT).arg("-o").arg(&program);
    compile.args(["-x", if is_cpp { "c++" } else { "c" }]).arg(&source).args(["-x", "none"]);
    match link {
        Link::Static => compile.arg(LIBRARIES.join("liblife.a")).args(["-lpthread", "-ldl", "-lm"]),
        Link::Shared => {
            let folder = LIBRARIES.display();
            compile.args([format!("-L{folder}"), "-llife".into(), format!("-Wl,-rpath,{folder}")])
        }
        Link::PlainC => compile.arg("tests/c/t3.c"),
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
    let programs =
        [Link::Static, Link::Shared, Link::PlainC].map(|link| build("c/harness.c", "c99", link));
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
        run(&mut program(&build("c/declaration.c", standard, Link::Shared)));
    }
}

#[test]
fn the_automaton_handle() {
    let scratch = tempfile::tempdir().unwrap();
    run(program(&build("c/automaton.c", "c99", Link::Shared)).arg(scratch.path()));
}

#[cfg(target_os = "linux")]
#[test]
fn the_handle_without_resources_and_after_fork() {
    run(program(&build("c/system.c", "c99", Link::Shared)).env_remove("RUST_MIN_STACK"));
}

#[test]
fn find() {
    run(&mut program(&build("c/find.c", "c99", Link::Shared)));
}

#[test]
fn windows_groups_and_painting() {
    run(&mut program(&build("c/pixels.c", "c99", Link::Shared)));
}

#[test]
fn identify() {
    run(&mut program(&build("c/identify.c", "c99", Link::Shared)));
}

#[test]
fn search() {
    run(&mut program(&build("c/search.c", "c99", Link::Shared)));
}

#[test]
fn byte_arrays() {
    run(&mut program(&build("c/arrays.c", "c99", Link::Shared)));
}

/// Runs a program that takes the name of a scratch file, and returns what it prints.
fn run_with_scratch_file(path: &Path) -> String {
    let scratch = tempfile::tempdir().unwrap();
    run(program(path).arg(scratch.path().join("saved")))
}

/// With the released headers a program stands for a released binary, and with today's for its
/// rebuilding.
#[test]
fn released_numbers_and_layouts_hold() {
    for headers in [RELEASED_HEADERS, "include"] {
        run_with_scratch_file(&build_with_headers(headers, "compat/abi.c", "c11", Link::Shared));
    }
}

#[test]
fn a_released_c_binary_runs() {
    let binary = build_with_headers(RELEASED_HEADERS, "compat/program.c", "c99", Link::Shared);
    run_with_scratch_file(&binary);
}

#[test]
fn a_released_cpp_program_runs() {
    run_with_scratch_file(&build("compat/program.cpp", "c++17", Link::Shared));
}

/// Rebuilds the released C program with today's header, followed by the released declarations: C
/// refuses two declarations of a function that differ. A macro around each function prints its name
/// whenever the program calls it.
#[test]
fn released_signatures_hold_and_each_is_called() {
    let header = include_str!("compat/include/life.h");
    let (_, functions) = header.split_once("extern \"C\" {\n#endif").unwrap();
    let (functions, _) = functions.split_once("#ifdef __cplusplus").unwrap();
    let declarations = functions.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let names: Vec<_> =
        declarations.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next()).collect();
    assert_eq!(names.len(), 91);

    let mut text = format!("#include <life.h>\n#include <stdio.h>\n{functions}\n");
    for name in &names {
        text += &format!("#define {name}(...) (puts(\"{name}\"), {name}(__VA_ARGS__))\n");
    }
    text += &format!("#include \"{ROOT}/tests/compat/program.c\"\n");
    let source = Path::new(SCRATCH).join("traced.c");
    std::fs::write(&source, text).unwrap();

    let calls = run_with_scratch_file(&build(source.to_str().unwrap(), "c99", Link::Shared));
    for name in names {
        assert!(calls.lines().any(|call| call == name), "program.c never calls {name}");
    }
}

#[test]
fn the_test_vectors() {
    let path = Path::new(ROOT).join("tests/compat/vectors.tsv");
    let file = std::fs::read_to_string(&path).unwrap();
    let rows = file.lines().filter(|line| !line.starts_with('#')).count();
    let ran = run(program(&build("compat/vectors.c", "c99", Link::Shared)).arg(path));
    assert_eq!(ran, rows.to_string());
}
