#!/bin/sh
# A run whose files went through R or pandas.
# shellcheck disable=SC2016 # the $ are awk's
. tests/lib.sh

analyse() { "$BIN/memfathom-report" "$@"; }
reference=$PWD/runs/reference/h100
cd "$SCRATCH" || exit 1

# saved FOLDER CELL_PROGRAM BENCHMARK...: the program may change $i, which is in the column `name`.
saved() {
    folder=$1 program=$2
    shift 2
    mkdir -p "$folder/data"
    { cat "$reference/meta.csv" && echo "benchmarks,$*"; } >"$folder/meta.csv"
    for benchmark; do
        grep -v '"' "$reference/data/$benchmark.csv" | awk -F, -v OFS=, '
            function decimal(hex, at, sum) {
                for (at = 3; at <= length(hex); at++)
                    sum = 16 * sum + index("123456789abcdef", substr(hex, at, 1))
                return sprintf("%.15g", sum)
            }
            NR == 1 { split($0, names) }
            NR > 1 { for (i = 1; i <= NF; i++) { name = names[i]; '"$program"' } }
            { print }' >"$folder/data/$benchmark.csv"
    done
}

saved clean '' latency
check_status 0 analyse levels clean
cp "$OUT" clean.levels

# R writes NA for an empty cell, and takes hex for a number.
as_r='if ($i == "") $i = "NA"; else if ($i ~ /^0x/) $i = decimal($i)'
saved r "$as_r" latency
check_status 0 analyse levels r
check "R's levels are the clean ones" cmp -s clean.levels "$OUT"
saved r-hex "$as_r" masked-store
check_refused 'masked-store.csv:2: mask "4294967295" is no longer hex' analyse report r-hex

rounded() { echo 'if (name ~ /_per_s$/ && $i != "") $i = sprintf("%.'"$1"'f", $i)'; }
saved coarse "$(rounded 3)" ethash
check_refused 'has lost digits; save the file with more decimals' analyse report coarse
check_matches "$ERR" 'ethash.csv:[0-9]+: gops_per_s "0.00[1-9]"'
saved zero "$(rounded 2)" transfer
check_refused 'gops_per_s "0.00" has lost digits' analyse report zero

saved nan 'if ($i == "") $i = "NaN"' latency
check_refused 'latency.csv:2: gops_per_s "NaN" is not a number' analyse report nan

# A version such as 13.0 stays text in any locale, so it may leave a number in doubt.
saved doubt '' latency
sed -i 's/,/;/; s/^seconds;\(.*\)\./seconds;\1,/; s/^pins_gb_per_s;.*/pins_gb_per_s;320,064/' doubt/meta.csv
check_refused 'value "320,064" is ambiguous' analyse report doubt
