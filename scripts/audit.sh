#!/bin/sh
# Checks the causes that the report gives against the GPU's own counters, with Nsight Compute.
# Prints a Markdown table; the status is 1 if a claim does not hold, and 3 if there are no counters.
#
# `scripts/audit.sh NAME` checks one benchmark.
#
# A benchmark's `claims` file holds groups of lines:
#   @ KERNEL BENCHMARK OPTION...          one point, and the kernel of it to count; a size may read 32%L2
#   only CAPABILITY...                    optional: the cards that the group is made for, as 8.0 9.0
#   CLAIM | FORMULA | LEAST | MOST        the formula is read from left to right
set -eu
export LC_ALL=C
here=$(dirname "$0")
bin=${BUILD:-build}/bin

command -v ncu >/dev/null || {
    echo "make audit needs Nsight Compute (ncu) on PATH" >&2
    exit 3
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# count GROUP: reads its counters, or else adds to the group why that is skipped. They are those of the
# first timed launch, with the clocks and caches as the benchmark left them. Replaying the kernel alone
# would save and restore memory, through those caches.
count() {
    : >"$scratch/counters"
    ! grep -q '^skip ' "$1" || return 0
    counted=0
    metrics=$(grep -oE '[a-z0-9]+__[a-z0-9_.]+' "$1" | sort -u | paste -sd, -)
    read -r _ kernel benchmark options <"$1"
    # shellcheck disable=SC2086 # a list of words
    ncu --clock-control none --cache-control none --replay-mode application \
        --kernel-name "regex:$kernel" --launch-skip 1 --launch-count 1 --metrics "$metrics" \
        --csv --print-units base --log-file "$scratch/counters" \
        "$bin/memfathom-$benchmark" --device "${DEVICE:-0}" --reps 1 $options \
        >"$scratch/row" </dev/null || counted=$?
    grep -q ',skipped,' "$scratch/row" || return "$counted"
    echo "skip this card skips the point" >>"$1"
}

"$bin/memfathom-device" meta "${DEVICE:-0}" >"$scratch/meta.csv"
# shellcheck disable=SC2086 # a name, or a wildcard
awk -v into="$scratch" -f "$here/claims.awk" "$scratch/meta.csv" "$here"/../bench/${1:-*}/claims

echo '| point | claim | counted | allowed | holds |'
echo '|---|---|---|---|---|'
status=0
for group in "$scratch"/group-*; do
    count "$group" || {
        grep '^==' "$scratch/counters" >&2 || :
        echo "ncu could not read the counters for $(head -n 1 "$group")" >&2
        exit 3
    }
    awk -f "$here/judge.awk" "$scratch/counters" "$group" || status=1
done
exit "$status"
