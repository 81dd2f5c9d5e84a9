#!/bin/sh
# docs/results.md quotes the reference runs. Each figure must be theirs, to the digits that it gives.
. tests/lib.sh

# disagreements PAGE CARD COLUMN: and last, how many figures were read.
disagreements() {
    awk -v column="$3" '
        function compare(what, quoted, recorded,    unit, step) {
            read++
            if (quoted !~ /^[0-9]/) { if (quoted != recorded) print what; return }
            unit = 1024 ^ (quoted ~ /KiB/ ? 1 : quoted ~ /MiB/ ? 2 : quoted ~ /GiB/ ? 3 : 0)
            gsub(/[^0-9.]/, "", quoted)
            step = index(quoted, ".") ? 10 ^ (index(quoted, ".") - length(quoted)) : 1
            if (recorded == "" || (recorded / unit - quoted) ^ 2 > (0.501 * step) ^ 2) print what
        }
        FILENAME ~ /findings/ { finding[$1] = $2; next }
        FILENAME ~ /csv$/ && FNR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        FILENAME ~ /csv$/ && $at["rounds"] == 1 && $at["load_pct"] == 100 {
            rate["`" $3 "`", $at["cache"] / 1048576 " MiB", $at["depth"]] = $at["gops_per_s"]
        }
        FILENAME ~ /csv$/ { next }
        /^## Hardware counters/ { exit }
        NF == 6 && $5 ~ /^`/ {
            split($(3 + column), quotes, ", ")
            gsub(/`/, "", $5)
            for (i = split($5, keys, " "); i > 0; i--) compare(keys[i], quotes[i], finding[keys[i]])
        }
        NF == 7 && $3 ~ /MiB/ { compare($2 $3 $4, $(5 + column), rate[$2, $3, $4]) }
        END { print read }' FS=, "runs/reference/$2/report/findings.csv" "runs/reference/$2/data/recompute.csv" \
        FS=' *[|] *' "$1"
}

check_equal "the H100's figures" 95 "$(disagreements docs/results.md h100 0)"
check_equal "the H200's figures" 95 "$(disagreements docs/results.md h200 1)"

sed 's/^| L1 | 32,/| L1 | 33,/' docs/results.md >"$SCRATCH/wrong.md"
check_equal "a wrong figure is seen" l1.latency_cycles "$(disagreements "$SCRATCH/wrong.md" h100 0 | head -n 1)"
check_contains README.md "can be $(awk -F, '$1 == "recompute.slowdown" { printf "%.1f", $2 }' \
    runs/reference/h100/report/findings.csv) times slower"
