#!/bin/sh
# An array that is meant for shared memory, in a kernel that has none, gets a note.
. tests/lib.sh

check_status 0 env STAND_IN_SPOILS=-1 "$BIN/../tests/faults/bin/memfathom-local-array" --device 0 --check \
    --variant shared --elements 35 --distinct 1
check_contains "$OUT" "the compiler kept the array out of shared memory"
