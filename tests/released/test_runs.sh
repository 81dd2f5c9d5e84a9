#!/bin/sh
# runs/ holds the measurements of version 0.1.0, and of the version that a name ends with, in
# format 1. `keys` has the findings that all of them gave. They open whole, and serve as a baseline.
. tests/lib.sh
. tests/report/keys.sh

for recorded in tests/released/runs/*; do
    run=$SCRATCH/${recorded##*/}
    card=$(basename "$recorded" | cut -d- -f1)
    cp -R "$recorded" "$run"
    check_status 0 env PATH=/nowhere "$BIN/memfathom-report" report "$run"
    check_contains "$run/report/summary.txt" "Rows: $(cat "$run"/data/*.csv | grep -c ',ok,') ok"
    check_equal "$card beside today's reference" pass "$(value_of reference.verdict "$run/report/findings.csv")"
    check_equal "keys that the $card has lost" "" \
        "$(cut -d, -f1 "$run/report/findings.csv" | grep -vxFf - tests/released/keys)"
    check_status 0 "$BIN/memfathom" health "$run"
    check_status 0 "$BIN/memfathom" compare "$run" "runs/reference/$card" --tolerance 40 --out "$SCRATCH/out"
done
