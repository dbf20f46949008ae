# shellcheck shell=bash
# Installs what the CI scripts need, on Debian. They source it from the top of the repository.

tools=${LIFE_CI_TOOLS:-$PWD/target/tools}

# need_packages PACKAGE...
need_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_python_packages PACKAGE...: into a virtual environment that goes first on the PATH.
need_python_packages() {
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    [[ -x $tools/python/bin/pip ]] || python3 -m venv --clear "$tools/python"
    "$tools/python/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$tools/python/bin:$PATH
}

# Node 20 or later, which is newer than Debian 12's.
need_node() {
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null && return
    [[ -x $tools/node/bin/node ]] ||
        micromamba create --yes --quiet --prefix "$tools/node" --channel conda-forge 'nodejs>=20'
    PATH=$tools/node/bin:$PATH
}

# Puts the minimum Rust version first on the PATH, with its sources and the standard libraries for
# aarch64 and wasm32.
use_cross_toolchain() {
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
    [[ -x $tools/rust-$version/bin/cargo ]] ||
        micromamba create --yes --quiet --prefix "$tools/rust-$version" --channel conda-forge \
            "rust=$version" rust-src rust-std-aarch64-unknown-linux-gnu rust-std-wasm32-unknown-unknown
    PATH=$tools/rust-$version/bin:$PATH
}

# Unoptimised, because compiling it takes far longer than running it.
need_semver_checks() {
    PATH=$PATH:$tools/cargo/bin
    cargo semver-checks --version &>/dev/null ||
        CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root "$tools/cargo" \
            --version '^0.51' cargo-semver-checks
}
