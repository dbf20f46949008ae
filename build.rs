//! Names the target's family of vector instructions, chooses how much stack a step may take and,
//! under the `capi` feature, writes life.h to `OUT_DIR`. A test holds include/life.h against it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The tests that compile C have no other way to learn the target.
    let target = env::var("TARGET").expect("Cargo sets TARGET");
    println!("cargo::rustc-env=LIFE_TARGET={target}");
    let has_vectors = name_vector_family();
    choose_footprint(has_vectors);
    #[cfg(feature = "capi")]
    write_header();
}

/// Whether the target's `cfg` called `target_KEY` has this value.
fn target_has(key: &str, value: &str) -> bool {
    env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|v| v.split(',').any(|v| v == value))
}

/// Declares a `cfg`, sets it if `on`, and returns `on`.
fn set_cfg(name: &str, on: bool) -> bool {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if on {
        println!("cargo::rustc-cfg={name}");
    }
    on
}

/// Returns whether there is one.
fn name_vector_family() -> bool {
    let families = [
        ("x86_simd", "x86_64", "sse2"),
        ("arm_simd", "aarch64", "neon"),
        ("wasm_simd", "wasm32", "simd128"),
    ];
    let named = families.map(|(family, arch, feature)| {
        let has = target_has("ARCH", arch) && target_has("FEATURE", feature);
        set_cfg(family, has && target_has("ENDIAN", "little"))
    });
    named.contains(&true)
}

/// `small_stack` shrinks the buffers of a step. `small_code` also trades speed for flash.
///
/// Too large a frame corrupts memory where no guard page catches it, and too small a one is only
/// slower. So the stack is taken to be small, unless the system is known to give threads plenty.
fn choose_footprint(has_vectors: bool) {
    const ROOMY_SYSTEMS: [&str; 15] = [
        "aix",
        "android",
        "cygwin",
        "dragonfly",
        "freebsd",
        "fuchsia",
        "haiku",
        "hurd",
        "illumos",
        "linux",
        "netbsd",
        "openbsd",
        "redox",
        "solaris",
        "windows",
    ];
    println!("cargo::rerun-if-env-changed=LIFE_STACK");
    let is_roomy = ROOMY_SYSTEMS.iter().any(|system| target_has("OS", system))
        || target_has("VENDOR", "apple")
        || target_has("FAMILY", "wasm");
    let small_stack = match env::var("LIFE_STACK").unwrap_or_default().as_str() {
        "" => !is_roomy,
        "small" => true,
        "large" => false,
        other => {
            println!("cargo::error=LIFE_STACK is \"{other}\": expected small or large");
            true
        }
    };
    set_cfg("small_stack", small_stack);
    set_cfg("small_code", small_stack && !has_vectors);
}

#[cfg(feature = "capi")]
fn write_header() {
    // cbindgen has no way to write a macro with arguments.
    const SCRATCH_MACRO: &str = "
/**
 * The bytes of scratch that a life_bitmap of this width needs: two rows, or two pages. It is a
 * constant expression if its arguments are.
 */
#define LIFE_BITMAP_SCRATCH_SIZE(cols, layout) \\
  ((size_t)2 * ((layout) == LIFE_LAYOUT_PAGES ? (size_t)(cols) : ((size_t)(cols) + 7) / 8))";

    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/ffi");

    let mut config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
    config.after_includes = Some(format!(
        "\n#define LIFE_VERSION_MAJOR {}\n#define LIFE_VERSION_MINOR {}\n\
         #define LIFE_VERSION_PATCH {}\n#define LIFE_VERSION \"{}\"\n{SCRATCH_MACRO}",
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
