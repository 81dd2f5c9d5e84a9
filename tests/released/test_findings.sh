#!/bin/sh
# The analysis draws from each reference run the findings that lie beside it, and maybe more.
# After a change that is meant to alter one, run `make report RUN=...` and read the difference.
. tests/lib.sh

for meta in runs/reference/*/meta.csv; do
    recorded=${meta%/meta.csv}
    copy=$SCRATCH/${recorded##*/}
    mkdir "$copy" && cp -R "$meta" "$recorded/data" "$copy"
    check_status 0 env PATH=/nowhere "$BIN/memfathom-report" report "$copy"
    check_equal "findings that $recorded no longer gives" "" \
        "$(grep -vxFf "$copy/report/findings.csv" "$recorded/report/findings.csv" 2>&1)"
done
