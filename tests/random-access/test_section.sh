#!/bin/sh
# The report's section on random access, from made-up rows.
. tests/report/section.sh

# report ROW...: variant,MiB,item,in_flight,gops_per_s; 1000 chains fill the card.
report() {
    printf '%s\n' "$@" | awk -F, -v OFS=, 'NR == 1 { print "variant,bytes,item,in_flight,gops_per_s,load_pct,latency_ns,status" }
                                           { $2 = sprintf("%.0f", $2 * 2^20); print $0, $4 / 10, $4 / $5, "ok" }' >"$ROWS"
    make_report
}

report read,1024,64,1000,30 read,1024,64,100,28 read,1024,64,10,3 read,16,64,1000,120 \
    read,1024,4,1000,31 read,1024,128,1000,15 write,1024,8,1000,12
check_equal "reads, knee, writes" "30 100 12" \
    "$(finding random_access.read_gops_per_s random_access.enough_in_flight random_access.write_gops_per_s)"
says "into 64 aligned" "read 4 times as fast"
never_says "No lighter load"

# No knee, no free bytes, and a faster table that is not a smaller one.
report read,1024,64,1000,30 read,1024,64,100,3 read,1024,4,1000,60 read,8192,64,1000,60
check_lacks "$FINDINGS" enough_in_flight
says "No lighter load"
never_says "aligned" "can pay for"
