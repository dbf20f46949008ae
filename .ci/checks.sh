# shellcheck shell=bash
# For the scripts that use the project from a scratch folder. They source it from the top of the repository.
# shellcheck disable=SC2034  # They use the variables.

root=$PWD
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

files_in() { find "$1" ! -type d -printf '%P\n' | sort; }

# run_checks FUNCTION...: each in a folder of its name.
run_checks() {
    local check
    for check; do
        echo "== ${check//_/ } (at $SECONDS s)"
        mkdir "$scratch/$check"
        (
            cd "$scratch/$check" || exit
            "$check"
        )
    done
}
