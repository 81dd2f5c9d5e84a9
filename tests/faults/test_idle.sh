#!/bin/sh
# Every benchmark's own program, linked with stand-ins whose launches succeed and run nothing: no
# variant may come out of that with a result.
. tests/lib.sh

for name in $(benchmarks); do
    last_command="$name --check"
    "$BIN/../tests/faults/bin/memfathom-$name" --device 0 --check >"$OUT" 2>"$ERR"
    status=$?
    check_equal "statuses that are no refusal" "" \
        "$(column_of status "$OUT" | grep -vx -e failed -e skipped | sort -u)"
    check_equal "variants that got as far as their check" \
        "$(column_of variant "$OUT" | sort -u)" \
        "$(grep -v ',"needs ' "$OUT" | column_of variant /dev/stdin | sort -u)"
    check "there are rows" test "$(wc -l <"$OUT")" -gt 1
    failures=$(column_of status "$OUT" | grep -cx failed)
    check_equal "exit status" $((failures > 0)) "$status"
    check_equal "one message for each failure, and no other" "$failures" "$(wc -l <"$ERR")"
done
