#!/bin/sh
# Each benchmark's page names the keys that its section writes to findings.csv.
. tests/lib.sh

for plan in bench/*/plan; do
    name=$(basename "${plan%/plan}")
    [ -f "bench/report/sections/$name.c" ] || continue
    # Of a key that is put together, the fixed text after the last gap.
    keys=$(tr '\n' ' ' <"bench/report/sections/$name.c" |
        grep -oE 'finding_(number|text)\( *section, *[^";]*"[^"]*"' | sed 's/"$//; s/.*"//; s/.*%s//')
    check "$name has findings" test -n "$keys"
    for key in $keys; do
        check_contains "docs/benchmarks/$name.md" "$key\`"
    done
done
