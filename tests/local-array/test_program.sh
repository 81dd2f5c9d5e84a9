#!/bin/sh
# The points that the options ask for are points that exist.
. tests/lib.sh

# points OPTION...: variant,workload,elements,distinct of each, on one line.
points() {
    "$BIN/memfathom-local-array" --device 0 --dry-run "$@" | sed 1d | cut -d , -f 3-6 | paste -s -d ' '
}

check_equal "max stops at the window's places" "local,window,7,4 local,window,67,32" \
    "$(points --variant local --elements 7,67 --distinct max)"
check_equal "registers has one index" registers,window,35,1 "$(points --variant registers)"
check_equal "sum has its own lengths" "registers,sum,5,1 local,sum,6,1" \
    "$(points --variant registers,local --workload sum --elements 7,35 --distinct 1,4)"
check_refused 35 "$BIN/memfathom-local-array" --elements 36
check_refused distinct "$BIN/memfathom-local-array" --distinct 33
