//! Under the `capi` feature, writes life.h to `OUT_DIR`. A test holds include/life.h against it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The tests and benchmarks that compile C have no other way to learn the target.
    let target = std::env::var("TARGET").expect("Cargo sets TARGET");
    println!("cargo::rustc-env=LIFE_TARGET={target}");
    #[cfg(feature = "capi")]
    write_header();
}

#[cfg(feature = "capi")]
fn write_header() {
    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/ffi");

    let mut config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
    config.after_includes = Some(format!(
        "\n#define LIFE_VERSION_MAJOR {}\n#define LIFE_VERSION_MINOR {}\n\
         #define LIFE_VERSION_PATCH {}\n#define LIFE_VERSION \"{}\"",
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
        env!("CARGO_PKG_VERSION"),
    ));
    let out_dir = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    // Naming the source file avoids `cargo metadata`, which may want the network.
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/ffi/mod.rs")
        .generate()
        .expect("cbindgen understands src/ffi")
        .write_to_file(std::path::Path::new(&out_dir).join("life.h"));
}
