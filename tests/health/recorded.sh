# shellcheck shell=sh
# For tests that edit a recorded run and ask for verdicts. The runs of version 0.1.0 never change, so
# they are the references of a copy of the program.
# shellcheck disable=SC2016,SC2034 # the $ are awk's; the tests use the variables
. tests/lib.sh
. tests/report/round_numbers.sh

command -v jq >/dev/null || skip "jq is not installed"
SOURCE=$PWD
SHELF=$SCRATCH/install/share/memfathom/reference
mkdir -p "$SCRATCH/install/bin" "$SHELF"
cp "$BIN/memfathom-report" "$SCRATCH/install/bin"
cp -R "$BIN/../share/memfathom/page" "$BIN/../share/memfathom/plots" "$SHELF/.."
cp -R "${REFERENCES:-tests/released/runs}"/* "$SHELF"
H100=$SHELF/h100
# Less to read: the benchmarks that `health` measures, and one more.
if [ -z "${REFERENCES:-}" ]; then
    find "$SHELF" -path '*/data/*' ! -name bandwidth.csv ! -name latency.csv ! -name random-access.csv \
        ! -name transfer.csv ! -name recompute.csv -exec rm {} +
    sed -i 's/^benchmarks,.*/benchmarks,latency random-access recompute bandwidth transfer/' "$SHELF"/*/meta.csv
fi
cd "$SCRATCH" || exit 1

# Without gnuplot, which is slow to start.
analyse() { PATH=/nowhere "$SCRATCH/install/bin/memfathom-report" "$@"; }
compare() { analyse compare --out out "$@"; }

# copy NAME [FROM]
copy() { rm -rf "$1" && mkdir -p "$1" && cp -R "${2:-$H100}/meta.csv" "${2:-$H100}/data" "$1"; }

# slow FILE SHARE [CONDITION]: the rows that meet awk's condition run at that share of their speed.
slow() {
    edit_csv "$1" "${3:-1}"' {
        for (name in at) if ($at[name] != "" && name ~ /^(g.*_per_s|latency_[a-z]*)$/)
            $at[name] = sprintf("%.9g", name ~ /^g/ ? $at[name] * '"$2"' : $at[name] / '"$2"')
    }'
}

# without_result FILE STATUS [CONDITION]
without_result() {
    edit_csv "$1" "${3:-1}"' {
        for (i = at["status"] + 1; i <= NF; i++) $i = ""
        $at["status"] = "'"$2"'"; $at["note"] = "made up"
    }'
}

# note RUN ROW...: rows for its meta.csv, where the last one of a key holds.
note() { (noted=$1 && shift && printf '%s\n' "$@" >>"$noted/meta.csv"); }

# rename_card RUN NAME: to a model that has no reference.
rename_card() { sed -i "s/NVIDIA H100 80GB HBM3/$2/" "$1/meta.csv" "$1"/data/*; }

# check_health VERDICT ARGUMENT..., and then: of CHECK FIELD
check_health() {
    case $1 in pass) status=0 ;; fail) status=1 ;; *) status=4 ;; esac
    shift
    check_status "$status" analyse health --format json "$@"
}
of() { jq -r --arg name "$1" "(.checks[], .devices[0].checks[]) | select(.name == \$name) | .$2" "$OUT"; }

# check_all VERDICT RUN [BASELINE]: the page, the gate and `health` agree on it.
check_all() {
    analyse report "$2" >/dev/null
    check_equal "is $2 normal, where $case?" "$1" "$(value_of reference.verdict "$2/report/findings.csv")"
    check_status "$([ "$1" = pass ] && echo 0 || echo 1)" compare "${3:-$H100}" "$2" --tolerance "${TOLERANCE:-5}"
    check_health "$1" "$2"
}

# given CASE [FROM]: a fresh copy, in run/.
given() { case=$1 && copy run "${2:-$H100}"; }

# compared BENCH VARIANT COLUMN: of the last comparison's last run.
compared() {
    awk -F, -v bench="$1" -v variant="$2" -v name="$3" 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
        $at["bench"] == bench && $at["variant"] == variant { cell = $at[name] } END { print cell }' out/comparison.csv
}
