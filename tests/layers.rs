//! Holds src/ to its layers, which docs/architecture.md describes.
//!
//! The compiler lets any module of a crate use any other, so these tests read the source as text.
//! They rely on the way that rustfmt lays it out.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

/// The modules of src/, from the lowest. Each may use only itself and those before it.
const LAYERS: [&str; 14] = [
    "base",
    "model",
    "kernel",
    "engine",
    "pattern",
    "format",
    "import",
    "analysis",
    "automaton",
    "open",
    "paint",
    "explore",
    "ffi",
    "serde",
];

struct SourceFile {
    /// The path below src/, with `/` between its parts.
    path: String,
    /// An index into [`LAYERS`].
    layer: usize,
    /// The text without its comment lines, and without the imports that only doc links use.
    code: String,
}

impl SourceFile {
    fn new(path: &str, text: &str) -> Self {
        let module = path.split(['/', '.']).next().unwrap();
        let layer = layer_named(module).unwrap_or_else(|| panic!("src/{path} is in no layer"));
        let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        let mut code = String::new();
        while let Some(line) = lines.next() {
            if line == "#[cfg(doc)]" {
                lines.find(|line| line.ends_with(';'));
            } else {
                code.extend([line, "\n"]);
            }
        }
        Self { path: path.into(), layer, code }
    }

    /// The names of the items that the file defines with one of these keywords.
    fn definitions(&self, keywords: &[&str]) -> Vec<&str> {
        let words: Vec<_> = words(&self.code).collect();
        words.windows(2).filter(|pair| keywords.contains(&pair[0])).map(|pair| pair[1]).collect()
    }

    /// Whether this is the one file in which its layer may add methods to the types of lower ones.
    fn is_methods_file(&self) -> bool {
        let layer = LAYERS[self.layer];
        self.path == format!("{layer}/methods.rs") || self.path == format!("{layer}.rs")
    }
}

fn layer_named(name: &str) -> Option<usize> {
    LAYERS.iter().position(|&layer| layer == name)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Every Rust file below src/ but lib.rs.
fn source_files() -> Vec<SourceFile> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut files) = (vec![String::new()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(src.join(&folder)).unwrap() {
            let path = folder.clone() + entry.unwrap().file_name().to_str().unwrap();
            if src.join(&path).is_dir() {
                folders.push(path + "/");
            } else if path.ends_with(".rs") && path != "lib.rs" {
                files.push(SourceFile::new(&path, &fs::read_to_string(src.join(&path)).unwrap()));
            }
        }
    }
    files
}

/// The paths from the crate's root that do not go through the file's own layer or a lower one.
/// `crate::Pattern` and `crate::{a, b}` count too, because they would hide the layer.
fn upward_paths(files: &[SourceFile]) -> Vec<String> {
    let mut faults = Vec::new();
    for file in files {
        let depth = file.path.trim_end_matches("/mod.rs").split('/').count();
        // Within an inline `mod tests`, one `super` leads only to the file itself.
        let outside_tests = file.code.split("mod tests {").next().unwrap();
        let by_super = "super::".repeat(depth);
        let paths = file.code.split("crate::").skip(1);
        for path in paths.chain(outside_tests.split(&by_super).skip(1)) {
            let module = path.split([':', ';', '(', ')', ' ', '\n']).next().unwrap();
            if layer_named(module).is_none_or(|layer| layer > file.layer) {
                faults.push(format!("src/{} uses crate::{module}", file.path));
            }
        }
    }
    faults
}

/// The `impl` blocks that add to a lower layer's type, outside the layer's methods.rs.
///
/// A method call needs no import, so a lower layer could call such a method without [`upward_paths`]
/// seeing it. An `impl` that names a trait or a type of its own layer cannot be used that way.
fn misplaced_impls(files: &[SourceFile]) -> Vec<String> {
    let mut types = vec![HashSet::new(); LAYERS.len()];
    for file in files {
        types[file.layer].extend(file.definitions(&["struct", "enum", "union", "trait"]));
    }
    let mut faults = Vec::new();
    for file in files.iter().filter(|file| !file.is_methods_file()) {
        for block in file.code.split("\nimpl").skip(1) {
            let header = block.split('{').next().unwrap().trim_end();
            let names = |layer: usize| words(header).any(|word| types[layer].contains(word));
            if (0..file.layer).any(names) && !names(file.layer) {
                faults.push(format!("src/{} has impl{header}", file.path));
            }
        }
    }
    faults
}

#[test]
fn no_file_imports_from_a_later_layer() {
    let faults = upward_paths(&source_files());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_layer_adds_to_lower_types_only_in_its_methods_file() {
    let faults = misplaced_impls(&source_files());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_checks_find_each_kind_of_fault() {
    let files = [
        ("model/rule.rs", "pub struct Rule;\nuse crate::base::Error;\nuse crate::engine::Board;"),
        ("model/grid/mod.rs", "use super::Cell;\nuse super::super::ffi::life;\nuse crate::Board;"),
        ("model/cell.rs", "/// See [crate::Board].\n#[cfg(doc)]\nuse crate::engine::Board;"),
        ("engine/board.rs", "trait Engine {}\nimpl Engine for Rule {}\nimpl Rule {}"),
        ("engine/methods.rs", "use crate::model::Rule;\nimpl Rule {}"),
    ]
    .map(|(path, text)| SourceFile::new(path, text));
    assert_eq!(
        upward_paths(&files),
        [
            "src/model/rule.rs uses crate::engine",
            "src/model/grid/mod.rs uses crate::Board",
            "src/model/grid/mod.rs uses crate::ffi",
        ]
    );
    assert_eq!(misplaced_impls(&files), ["src/engine/board.rs has impl Rule"]);
}
