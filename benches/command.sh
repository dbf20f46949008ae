#!/usr/bin/env bash
# Whole processes side by side: the library against Golly's bgolly, two threads against two
# processes, and a huge board's memory. It needs hyperfine, GNU time and bgolly on the PATH.
#     cargo build --release && benches/command.sh [PATTERN GENERATIONS]...
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
life=$root/target/release/life
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

compare() { hyperfine --runs 5 --style basic "$@" | grep -E '^Benchmark|Range'; }
peak() { command time -f '%M KB at its peak' "$@" 2>&1 | tail -n 2; }

# An unbounded soup: the torus's name and place are cut out of the file.
soup() {
    "$life" run --random 0.5 --size "$1x$1" -n 0 | sed '/^#CXRLE/d; s/:T.*//' >"$scratch/$1.rle"
    echo "$scratch/$1.rle"
}

set -- "$(soup 768)" $((1 << 20)) "$@"
while (($#)); do
    golly=(bgolly -a HashLife -M 4000 -i "$2" -m "$2" "$1") ours=("$life" run "$1" -n "$2" --json)
    peak "${golly[@]}"
    peak "${ours[@]}"
    compare "${golly[*]}" "${ours[*]}"
    shift 2
done

cc -O2 -Wall -Wextra -Werror -I"$root/include" "$root/benches/single_steps.c" \
    "$root/target/release/liblife.a" -lm -o "$scratch/single_steps"
"$life" run acorn -n 0 -o "$scratch/acorn.rle"
for work in "$(soup 1000) 5000" "$scratch/acorn.rle 100000"; do
    compare "bgolly -a QuickLife -i 1 -m ${work#* } ${work% *}" "$scratch/single_steps $work"
done

compare "$life search --soups 100000 --seed bench --threads "{1,2}

big=$(soup 4096)
compare "bgolly -m 0 $big" "bgolly -m 0 -o $scratch/a.rle $big" "$life run $big -n 1 --json" \
    "$life run $big -n 0 -o $scratch/b.rle" "$life run $big -n 1 -o $scratch/b.rle"

for side_and_generations in 4096:40000 16384:2000; do
    side=${side_and_generations%:*}
    run="$life run --random 0.5 --size ${side}x$side -n ${side_and_generations#*:} --json"
    compare "$run & $run; wait" "$run --threads 2"
done

peak "$life" run --random 0.5 --size 65536x65536 -n 32 --json
