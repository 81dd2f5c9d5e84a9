# shellcheck shell=sh
# What tests/<benchmark>/test_section.sh starts with: a made-up GPU run, whose rows it writes to $ROWS.
# shellcheck disable=SC2034 # the tests use these
. tests/lib.sh
. tests/report/keys.sh

RUN=$SCRATCH/run
ROWS=$RUN/data/$(basename "$(dirname "$0")").csv
PAGE=$RUN/report/index.html
SUMMARY=$RUN/report/summary.txt
FINDINGS=$RUN/report/findings.csv
mkdir -p "$RUN/data"
printf '%s\n' key,value format,1 target,gpu >"$RUN/meta.csv"

# Whatever the rows, every figure is drawn without a complaint, and no sentence lacks its number.
make_report() {
    check_status 0 "$BIN/memfathom-report" report "$RUN"
    check_lacks "$ERR" .gp
    check_equal "words for no number" "" "$(grep -Ewo 'n/a|not measured\)|-?nan|-?inf' "$PAGE" "$SUMMARY")"
    check_documented "$FINDINGS"
}

# finding KEY: its value to three digits, or nothing.
finding() { value_of "$1" "$FINDINGS" | awk '{ print $1 < 1000 ? sprintf("%.3g", $1) : $1 }'; }
