# shellcheck shell=bash
# Installs what the CI scripts need, on Debian. They source it from the top of the repository.

# Outside the checkout, so that a fresh clone need not download and compile the tools again.
tools=${LIFE_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/torus-life-ci}
mkdir -p "$tools"
# npm refuses a folder that it reaches through a symbolic link.
tools=$(realpath "$tools")

# Compiling is most of the work, and each build is used once.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

# Takes a third off a debug build. Our own assertions and overflow checks stay. The standard library's
# checks of unsafe calls go, so .ci/test and the jobs that look for undefined behaviour do not use it.
compile_quickly() { export RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zub-checks=no -Zinline-mir -Zmir-opt-level=2"; }

# with_lock COMMAND...: jobs run side by side, but only one at a time may install anything.
with_lock() {
    {
        flock 9
        "$@" 9>&-
    } 9>"$tools/lock"
}

# unless_installed PROGRAM COMMAND...: runs the command if that program is missing.
unless_installed() { [[ -x $1 ]] || "${@:2}"; }

# need_packages PACKAGE...
need_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    with_lock "${as_root[@]}" apt-get update -qq
    with_lock "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Python's tools go into a virtual environment, which is put first on the PATH.
need_python_tools() {
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    with_lock unless_installed "$tools/python/bin/pip" python3 -m venv --clear "$tools/python"
    with_lock "$tools/python/bin/pip" install --quiet --disable-pip-version-check \
        'dask[array,distributed]' hypothesis 'maturin>=1.9,<2' 'mypy>=2.5,<3' 'numpy>=2,<3' \
        'pytest>=9,<10' 'ruff==0.17.*'
    PATH=$tools/python/bin:$PATH
}

# Node 20 or later, which is newer than Debian 12's.
need_node() {
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null && return
    with_lock unless_installed "$tools/node/bin/node" \
        micromamba create --yes --quiet --prefix "$tools/node" --channel conda-forge 'nodejs>=20'
    PATH=$tools/node/bin:$PATH
}

# Puts the minimum Rust version first on the PATH, with its sources and the standard libraries for
# aarch64, wasm32, Windows and macOS. The jobs that use it share one target folder.
use_cross_toolchain() {
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
    with_lock unless_installed "$tools/rust-$version/bin/cargo" \
        micromamba create --yes --quiet --prefix "$tools/rust-$version" --channel conda-forge \
            "rust=$version" rust-src rust-std-aarch64-unknown-linux-gnu rust-std-wasm32-unknown-unknown \
            rust-std-x86_64-pc-windows-msvc rust-std-aarch64-apple-darwin
    PATH=$tools/rust-$version/bin:$PATH
    export CARGO_TARGET_DIR=$PWD/target/ci/cross
}

# Miri comes only with rustup's nightly toolchain. One that is already installed is not updated.
need_miri() {
    [[ $(rustup toolchain list) == *nightly* ]] || with_lock rustup toolchain install nightly --profile minimal
    with_lock rustup component add --toolchain nightly miri rust-src
}

# Neither Debian nor conda-forge has it, so it is compiled, once. That takes far longer than running it,
# so it is not optimised, and -Zhint-mostly-unused skips the parts of its dependencies that it never calls.
need_semver_checks() {
    PATH=$PATH:$tools/cargo/bin
    cargo semver-checks --version &>/dev/null ||
        RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zhint-mostly-unused cargo install --quiet --locked --debug --root "$tools/cargo" \
            --config 'profile.dev.package."*".opt-level=0' --version '^0.51' cargo-semver-checks
}
