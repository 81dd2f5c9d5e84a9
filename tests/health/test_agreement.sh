#!/bin/sh
# The page, `compare` and `health` agree: any one fault of a reference run fails all three, and no sound
# run fails any. The levels here are plain ranges of sizes, and owe nothing to the program's. A seed
# picks some of the faults; CASES=1000 tries them all.
# shellcheck disable=SC2016 # the $ are awk's
REFERENCES=runs/reference
. tests/health/recorded.sh
TOLERANCE=12

PLACE_OF_ROW='function size_of() {
    if ("dataset" in at) return $3 ~ /^(stored|full|partial)$/ ? $at["dataset"] : $at["cache"]
    return "footprint_bytes" in at ? $at["footprint_bytes"] : "span" in at ? $at["span"] : "bytes" in at ? $at["bytes"] : ""
}
function level_of(    size) {
    if ($1 == "transfer") return $3 != "both" && $at["memory"] == "pinned" ? "pinned" : ""
    if ($3 == "pinned") return $3
    if ($1 == "handoff" || ($1 == "traffic" && $at["level"] == "") || ($3 == "memcpy" && $at["level"] == "L2")) return ""
    if ("level" in at) return $at["level"] == "" ? "all" : $at["level"]
    size = $1 == "tlb" ? "" : size_of()
    return size == "" ? "all" : size <= 2 ^ 17 ? "L1" : size >= 2 ^ 28 ? "DRAM" : size >= 2 ^ 20 && size <= 2 ^ 24 ? "L2" : ""
}'

# A quoted note may hold commas, which edit_csv does not expect.
sed -i 's/"[^"]*"//g' "$SHELF"/*/data/*.csv
for reference in "$SHELF"/*/; do
    awk -F, -v run="${reference%/}" "$PLACE_OF_ROW"'
        FNR == 1 { split("", at); for (i = 1; i <= NF; i++) at[$i] = i; next }
        $at["status"] !~ /ok|noisy/ || level_of() == "" { next }
        { print level_of() == "pinned" ? "pinned" : "level", run, $1, $3, level_of() }
        size_of() + 0 >= 2 ^ 32 { print "size", run, $1, $3, size_of() }' "$reference"data/*.csv
    for key in ecc_uncorrected remap_pending remap_failed sram_threshold unrepairable; do
        echo "memory ${reference%/} $key"
    done
done | sort -u | awk 'BEGIN { srand(12) } { print rand(), $0 }' | sort |
    awk -v most="${CASES:-2}" 'taken[$2]++ < most * ($2 == "level" ? 3 : 1)' >cases
check_equal "kinds of fault" "level memory pinned size" "$(cut -d ' ' -f 2 cases | sort -u | xargs)"

while read -r _ kind reference bench variant place; do
    given "$bench $variant $place is at fault" "$reference"
    rows="$PLACE_OF_ROW \$3 == \"$variant\""
    case $kind in
    memory) note run "$bench,1" ;;
    level) slow "run/data/$bench.csv" 0.7 "$rows && level_of() == \"$place\"" ;;
    size) slow "run/data/$bench.csv" 0.7 "$rows && size_of() == $place" ;;
    pinned) slow "run/data/$bench.csv" 0.35 "$rows && level_of() == \"$place\"" ;;
    esac
    check_all fail run "$reference"
    if [ "$kind" != memory ]; then
        check_matches "$OUT" "\"reason\": \"$bench\\.$variant\\."
        check_equal "the row of $case" yes "$(compared "$bench" "$variant" beyond_tolerance)"
    fi
done <cases

# Runs of other cards, as their programs wrote them. The two slow-host ones are of one card.
mkdir sound && tar -xzf "$SOURCE/tests/health/sound-runs.tar.gz" -C sound
for model in h100 h200; do
    copy "sound/$model" "$SHELF/$model" && copy "sound/$model-old" "$SOURCE/tests/released/runs/$model"
    for baseline in sound/"$model"*; do
        check_status 0 compare "$baseline" sound/"$model"* --tolerance 12
    done
done
check_status 0 compare sound --against median --tolerance 12
check_status 0 compare sound --against median
check_lacks "$OUT" Outliers
check_health pass sound
TOLERANCE=10 case="the host is slow"
check_all pass sound/h100-slow-host
TOLERANCE=5
check_all pass sound/h100-slow-host-quick sound/h100-slow-host
check_status 0 compare sound/h100-slow-host-quick sound/h100-slow-host --tolerance 5
