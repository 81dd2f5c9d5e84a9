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

# report_with PATH. Whatever the rows, no figure draws a complaint and no sentence lacks its number.
report_with() {
    check_status 0 env PATH="$1" "$BIN/memfathom-report" report "$RUN"
    check_lacks "$ERR" .gp
    check_equal "words for no number" "" "$(grep -Ewo 'n/a|not measured\)|-?nan|-?inf' "$PAGE" "$SUMMARY")"
    check_documented "$FINDINGS"
}

# gnuplot takes most of a report's time, so make_report draws only a script's first report.
next_path=$PATH
draw_report() { report_with "$PATH"; }
make_report() {
    report_with "$next_path"
    next_path=/nowhere
}

# finding KEY...: their values to three digits, with spaces between; nothing for one that is missing.
finding() {
    for key; do value_of "$key" "$FINDINGS"; done | awk '{ print $1 < 1000 ? sprintf("%.3g", $1) : $1 }' | xargs
}

# says WORDS..., never_says WORDS...: on the page.
says() { for words; do check_contains "$PAGE" "$words"; done; }
never_says() { for words; do check_lacks "$PAGE" "$words"; done; }

# is_drawn FIGURE, where there is a gnuplot.
is_drawn() { ! command -v gnuplot >/dev/null || check "$1 is drawn" test -s "$RUN/report/$1.svg"; }
