//! Chooses which back ends are compiled, and how much stack a step may take.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The tests that compile C have no other way to learn the target.
    let target = env::var("TARGET").expect("Cargo sets TARGET");
    println!("cargo::rustc-env=LIFE_TARGET={target}");
    let has_vectors = choose_backends();
    choose_footprint(has_vectors);
}

/// Whether the target's `cfg` called `target_KEY` has this value.
fn target_has(key: &str, value: &str) -> bool {
    env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|v| v.split(',').any(|v| v == value))
}

/// Declares a `cfg`, and sets it if `on`.
fn set_cfg(name: &str, on: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if on {
        println!("cargo::rustc-cfg={name}");
    }
}

/// The back ends that a CPU of this target may choose, fastest first. Every such CPU has the last.
fn backends_of_target() -> &'static [&'static str] {
    let has = |arch, feature| {
        target_has("ARCH", arch) && target_has("FEATURE", feature) && target_has("ENDIAN", "little")
    };
    if has("x86_64", "sse2") {
        &["avx512", "avx512bw", "avx2", "sse2"]
    } else if has("aarch64", "neon") {
        &["neon"]
    } else if has("wasm32", "simd128") {
        &["simd128"]
    } else {
        &["portable"]
    }
}

/// Those of `all` that are worth their time to compile in this kind of build.
fn default_backends(all: &[&'static str]) -> Vec<&'static str> {
    let setting = |name| env::var(name).expect("Cargo sets it");
    let (&baseline, wider) = all.split_last().expect("every target has a back end");
    // Unoptimised kernels are huge, and wider vectors make them hardly any faster.
    if setting("OPT_LEVEL") == "0" {
        return vec![baseline];
    }
    // Tests and other debug builds usually run on the machine that compiles them.
    let runs_here = setting("PROFILE") == "debug" && setting("TARGET") == setting("HOST");
    let wanted = wider.iter().copied().filter(|name| !runs_here || this_cpu_has(name));
    wanted.chain([baseline]).collect()
}

/// This only decides what is compiled. The library asks the CPU again before it uses a back end.
#[cfg(target_arch = "x86_64")]
fn this_cpu_has(backend: &str) -> bool {
    match backend {
        "avx512" => is_x86_feature_detected!("avx512vbmi2"),
        "avx512bw" => is_x86_feature_detected!("avx512bw"),
        _ => is_x86_feature_detected!("avx2"),
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn this_cpu_has(_backend: &str) -> bool {
    true
}

/// Sets `backend = "NAME"` for each back end to compile, and returns whether they use vectors.
///
/// `LIFE_BACKEND` asks for all of them, or for one and the one that a CPU without it falls back on.
fn choose_backends() -> bool {
    println!("cargo::rerun-if-env-changed=LIFE_BACKEND");
    println!(
        r#"cargo::rustc-check-cfg=cfg(backend, values("avx512", "avx512bw", "avx2", "sse2", "neon", "simd128", "portable"))"#
    );
    let all = backends_of_target();
    let wanted = env::var("LIFE_BACKEND").unwrap_or_default();
    let chosen = match wanted.as_str() {
        "" => default_backends(all),
        "all" => all.to_vec(),
        "portable" => vec!["portable"],
        name if all.contains(&name) => vec![name, all[all.len() - 1]],
        other => {
            let vectors = all.iter().filter(|&&name| name != "portable");
            let names: String = vectors.map(|name| format!("{name}, ")).collect();
            println!("cargo::error=LIFE_BACKEND is \"{other}\": expected {names}portable or all");
            all.to_vec()
        }
    };
    for name in &chosen {
        println!("cargo::rustc-cfg=backend=\"{name}\"");
    }
    chosen != ["portable"]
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
