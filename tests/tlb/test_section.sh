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
check_contains "$PAGE" "within 64 MiB of addresses"

report 200 200 210 210
check_equal "a small penalty" 10 "$(finding tlb.penalty_cycles)"
says "did not measure random reads"
never_says "not for the pages"

# reads GIB,GOPS_PER_S...: one thread's small penalty says nothing of the whole card's rate.
reads() {
    printf '%s\n' "$@" | awk -F, 'NR == 1 { print "variant,item,in_flight,load_pct,status,bytes,gops_per_s" }
                                  { printf "read,64,1000,100,ok,%.0f,%s\n", $1 * 2 ^ 30, $2 }' >"$RUN/data/random-access.csv"
    report 200 200 200 200 200 200 200 200 200 210
}
reads 1,30 64,29 76,18
says "within 64 GiB of addresses"
never_says "not for the pages"
reads 1,30 8,29
says "Up to 8 GiB, lay data out for the caches" "over more than 8 GiB"
rm "$RUN/data/random-access.csv"

# One slow point is no step, and one fast point is no base.
report 200 260 201 202
check_lacks "$FINDINGS" tlb.
report 200 180 200 200 201
check_lacks "$FINDINGS" tlb.

report 200 300
check_lacks "$FINDINGS" tlb.
check_lacks "$PAGE" "for the pages"
