//! Names the target's family of vector instructions and, under the `capi` feature, writes life.h
//! to `OUT_DIR`. A test holds include/life.h against it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The tests and benchmarks that compile C have no other way to learn the target.
    let target = env::var("TARGET").expect("Cargo sets TARGET");
    println!("cargo::rustc-env=LIFE_TARGET={target}");
    name_vector_family();
    #[cfg(feature = "capi")]
    write_header();
}

fn name_vector_family() {
    let has = |key: &str, value: &str| {
        env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|v| v.split(',').any(|v| v == value))
    };
    for (family, arch, feature) in [
        ("x86_simd", "x86_64", "sse2"),
        ("arm_simd", "aarch64", "neon"),
        ("wasm_simd", "wasm32", "simd128"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({family})");
        if has("ARCH", arch) && has("FEATURE", feature) && has("ENDIAN", "little") {
            println!("cargo::rustc-cfg={family}");
        }
    }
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
    let out_dir = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    // Naming the source file avoids `cargo metadata`, which may want the network.
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/ffi/mod.rs")
        .generate()
        .expect("cbindgen understands src/ffi")
        .write_to_file(std::path::Path::new(&out_dir).join("life.h"));
}
