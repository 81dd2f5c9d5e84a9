#!/bin/sh
# A benchmark is its folder, its plots and its tests. Without one, the rest builds and reports.
. tests/lib.sh

check_equal "bench/ beside the benchmarks" "README.md" \
    "$(cd bench && for entry in *; do [ -f "$entry/plan" ] || echo "$entry"; done | LC_ALL=C sort | xargs)"

enter_copy
rm -r bench/masked-store plots/masked-store* tests/masked-store tests/layout tests/released tests/report/test_saved.sh
check_equal "files that name it" "" \
    "$(grep -rlEi --exclude-dir=build --exclude='*.md' 'masked.store' .)"

# findings_of PROGRAM: those that concern neither it nor the reference runs, which the copy lacks.
findings_of() {
    PATH=/nowhere "$1" report run >/dev/null 2>&1 && grep -v '^masked_store\|^reference' run/report/findings.csv
}

check_status 0 make analysis
cp -R "$SOURCE/runs/reference/h100" run
findings_of "$BIN/memfathom-report" >whole
check "there are findings" test -s whole
check_equal "findings of the others" "$(cat whole)" "$(findings_of build/bin/memfathom-report)"
check_lacks run/report/findings.csv masked_store
check_contains run/report/index.html 'id="masked-store"'
