#!/bin/sh
# The report's section on address translation, from made-up rows.
. tests/report/section.sh

# report CYCLES...: at spans of 1 MiB, 4 MiB, 16 MiB and so on.
report() {
    printf '%s\n' "$@" | awk 'NR == 1 { print "variant,span,lines,status,latency_cycles" }
                              { printf "global,%.0f,8192,ok,%s\n", 2 ^ 18 * 4 ^ NR, $1 }' >"$ROWS"
    make_report
}

report 200 201 200 240 300
check_equal "reach" 16777216 "$(finding tlb.reach_bytes)"
check_equal "penalty" 100 "$(finding tlb.penalty_cycles)"
check_contains "$PAGE" "50%"
check_contains "$PAGE" "within 16 MiB of addresses"

report 200 200 210 210
check_equal "a small penalty" 10 "$(finding tlb.penalty_cycles)"
check_contains "$PAGE" "not for the pages"

# One slow point is no step, and one fast point is no base.
report 200 260 201 202
check_lacks "$FINDINGS" tlb.
report 200 180 200 200 201
check_lacks "$FINDINGS" tlb.

report 200 300
check_lacks "$FINDINGS" tlb.
check_lacks "$PAGE" "for the pages"
