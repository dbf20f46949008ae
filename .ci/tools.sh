# shellcheck shell=bash
# Installs what the CI scripts need, on Debian. They source it from the top of the repository.

tools=${LIFE_CI_TOOLS:-$PWD/target/tools}
mkdir -p "$tools"

# Compiling is most of the work, and each build is used once.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_LTO=off

# Takes a third off a debug build. Our own assertions and overflow checks stay. The standard library's
# checks of unsafe calls go, but for the build that runs under AddressSanitizer.
compile_quickly() { export RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zub-checks=no -Zinline-mir -Zmir-opt-level=2"; }

# alone COMMAND...: scripts run side by side, and installers do not wait for each other.
alone() {
    {
        flock 9
        "$@" 9>&-
    } 9>"$tools/lock"
}

# unless_there PROGRAM COMMAND...
unless_there() { [[ -x $1 ]] || "${@:2}"; }

# need_packages PACKAGE...
need_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    alone "${as_root[@]}" apt-get update -qq
    alone "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_python_packages PACKAGE...: into a virtual environment that goes first on the PATH.
need_python_packages() {
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    alone unless_there "$tools/python/bin/pip" python3 -m venv --clear "$tools/python"
    alone "$tools/python/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$tools/python/bin:$PATH
}

# Node 20 or later, which is newer than Debian 12's.
need_node() {
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null && return
    alone unless_there "$tools/node/bin/node" \
        micromamba create --yes --quiet --prefix "$tools/node" --channel conda-forge 'nodejs>=20'
    PATH=$tools/node/bin:$PATH
}

# Puts the minimum Rust version first on the PATH, with its sources and the standard libraries for
# aarch64, wasm32, Windows and macOS.
use_cross_toolchain() {
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
    alone unless_there "$tools/rust-$version/bin/cargo" \
        micromamba create --yes --quiet --prefix "$tools/rust-$version" --channel conda-forge \
            "rust=$version" rust-src rust-std-aarch64-unknown-linux-gnu rust-std-wasm32-unknown-unknown \
            rust-std-x86_64-pc-windows-msvc rust-std-aarch64-apple-darwin
    PATH=$tools/rust-$version/bin:$PATH
}

# Unoptimised, because compiling it takes far longer than running it. Its own debug profile would
# optimise every dependency. The hint leaves out the parts of them that it never calls.
need_semver_checks() {
    PATH=$PATH:$tools/cargo/bin
    cargo semver-checks --version &>/dev/null ||
        RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zhint-mostly-unused cargo install --quiet --locked --debug --root "$tools/cargo" \
            --config 'profile.dev.package."*".opt-level=0' --version '^0.51' cargo-semver-checks
}
