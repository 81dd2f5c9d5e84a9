#!/bin/sh
# Holds `decide` against the real kernels of tests/lookup/real, on the first GPU or on $DEVICE.
# Prints a Markdown table; the status is 1 if a verdict does not hold, or its winner.cu is wrong.
set -eu
export LC_ALL=C CUDA_VISIBLE_DEVICES="${DEVICE:-${CUDA_VISIBLE_DEVICES:-0}}"
PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin
build=${BUILD:-build}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for kernel in "$build"/tests/lookup/real/*; do
    "$kernel" >>"$scratch/real"
done

echo '| function | the pick | G/s | in the real kernel | its best | table / computed | really | holds |'
echo '|---|---|---|---|---|---|---|---|'
status=0
cut -d, -f1 "$scratch/real" | uniq >"$scratch/cases"
while read -r case; do
    rm -rf "$scratch/run"
    # shellcheck disable=SC2086 # a function and its options
    "$build/bin/memfathom" decide $case --device 0 --csv --out "$scratch/run" \
        >"$scratch/verdict" 2>"$scratch/log" </dev/null || { cat "$scratch/log" >&2 && exit 1; }
    awk -F, -v name="$case" -f "$(dirname "$0")/audit-decide.awk" "$scratch/real" "$scratch/verdict" || status=1
    "${NVCC:-nvcc}" "$scratch/run/winner.cu" -o "$scratch/winner"
    "$scratch/winner" >"$scratch/log" || { echo "$case: winner.cu $(cat "$scratch/log")" >&2 && status=1; }
done <"$scratch/cases"
exit "$status"
