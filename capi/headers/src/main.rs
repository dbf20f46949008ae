//! Writes the C headers from the templates beside Cargo.toml, into the folder that it is given.
//!
//! In a template, a line such as `@src/ffi/status.rs@` stands for the declarations that cbindgen
//! makes from that module. cbindgen always puts constants and types before functions, so running it
//! on one module at a time is what lets a header open with a function.

use std::{env, error::Error, fs, path::Path};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).ok_or("usage: torus-life-headers FOLDER")?;
    let root = Path::new(HERE).join("../..");
    for name in ["life_core.h", "life.h"] {
        let mut header = String::new();
        for line in fs::read_to_string(format!("{HERE}/{name}.in"))?.lines() {
            header += &match line.strip_prefix('@').and_then(|line| line.strip_suffix('@')) {
                Some("VERSION") => version_macros(&root)?,
                Some(module) => declarations(&root.join(module))?,
                None => line.to_owned(),
            };
            header.push('\n');
        }
        fs::write(Path::new(&folder).join(name), header)?;
    }
    Ok(())
}

fn version_macros(root: &Path) -> Result<String, Box<dyn Error>> {
    let manifest = fs::read_to_string(root.join("Cargo.toml"))?;
    let version = manifest.lines().find_map(|line| line.strip_prefix("version = "));
    let version = version.ok_or("Cargo.toml has no version")?.trim_matches('"');
    let mut macros = String::new();
    for (part, number) in ["MAJOR", "MINOR", "PATCH"].iter().zip(version.split(['.', '-'])) {
        macros += &format!("#define LIFE_VERSION_{part} {number}\n");
    }
    Ok(macros + &format!("#define LIFE_VERSION \"{version}\""))
}

fn declarations(module: &Path) -> Result<String, Box<dyn Error>> {
    let config = cbindgen::Config::from_file(format!("{HERE}/cbindgen.toml"))?;
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(module).generate()?.write(&mut text);
    // cbindgen puts a space after each type, also after those that are renamed to pointers. And
    // where it removes an annotation from a comment, it leaves the empty line before it.
    let tidied = String::from_utf8(text)?
        .replace("life_automaton * ", "life_automaton *")
        .replace("life_search * ", "life_search *")
        .replace("///\nvoid ", "void ");
    Ok(tidied.trim().to_owned())
}
