#!/bin/sh
# Under test, a misspelt column or key in a plot script is an error, so the shipped ones have none.
. tests/lib.sh
. tests/report/round_numbers.sh

mkdir "$SCRATCH/bin" && cp "$BIN/memfathom-report" "$SCRATCH/bin" && cp -R "$BIN/../share" "$SCRATCH"
round_run "$SCRATCH/run"
for slip in 'rows: varient=global|no column "varient"' 'y: latency_nss|no column "latency_nss"' \
    'captoin: words|no key "captoin"'; do
    printf '%s\n' '# benchmark: latency' '# rows: =>' '# x: bytes' '# y: latency_ns' "# ${slip%|*}" 'eval lines' \
        >"$SCRATCH/share/memfathom/plots/slip.gp"
    check_status 1 env MEMFATHOM_STRICT=1 PATH=/nowhere "$SCRATCH/bin/memfathom-report" report "$SCRATCH/run"
    check_contains "$ERR" "${slip#*|}"
    check_status 0 env -u MEMFATHOM_STRICT PATH=/nowhere "$SCRATCH/bin/memfathom-report" report "$SCRATCH/run"
done
