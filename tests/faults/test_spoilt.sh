#!/bin/sh
# A benchmark's own checks pass the right output, and refuse it with one bit wrong. Each line of a
# stand-in's `cases` has the word to spoil, the options, and what the row must then say.
. tests/lib.sh

for cases in tests/*/stand-in/cases; do
    name=$(echo "$cases" | cut -d / -f 2)
    while IFS='|' read -r word options says; do
        program="$BIN/../tests/faults/bin/memfathom-$name"
        # shellcheck disable=SC2086 # several options
        set -- "$program" --device 0 --check $options
        check_status 0 env STAND_IN_SPOILS=-1 "$@"
        check_equal "the status of the right output" ok "$(column_of status "$OUT" | sort -u)"
        check_status 1 env STAND_IN_SPOILS="$word" "$@"
        check_contains "$OUT" "$says"
    done <"$cases"
done
