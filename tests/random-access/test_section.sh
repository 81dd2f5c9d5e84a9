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

# The whole card: 80 GiB.
echo memory_bytes,85899345920 >>"$RUN/meta.csv"
card() { finding random_access.whole_card_gops_per_s random_access.reach_bytes; }
report read,1024,64,1000,30 read,65536,64,1000,29 read,73728,64,1000,22 read,79872,64,1000,18 sliced,79872,64,1000,29
check_equal "a fall" "18 68719476736" "$(card)"
says "give each block one group"
report read,1024,64,1000,30 read,65536,64,1000,29 read,79872,64,1000,18 sliced,79872,64,1000,18
never_says "give each block one group"
report read,1024,64,1000,30 read,16384,64,1000,3 read,79872,64,1000,28
check_equal "one slow size is no fall" 28 "$(card)"
report read,16,64,1000,120 read,79872,64,1000,18
check_equal "nothing to compare with" 18 "$(card)"
never_says "keep their rate"
report read,1024,64,1000,30 read,65536,64,1000,29
check_equal "most of the card is not all" "" "$(card)"
says "did not measure random reads over more than 64 GiB"

# free OPERATIONS,GOPS_PER_S...: beside a plain read at 30, which stays the rate of a read.
free() {
    { echo operations,gops_per_s,variant,bytes,item,in_flight,load_pct,status
      printf '%s,read,1073741824,64,1000,100,ok\n' 0,30 "$@"; } >"$ROWS"
    make_report
    found=$(finding random_access.read_gops_per_s random_access.free_operations)
}
free 256,30 512,28.6 768,25 1024,29
check_equal "up to the first that costs" "30 512" "$found"
free 256,30 512,30
check_equal "no end in sight" 30 "$found"
free 256,20 512,10
check_equal "none is free" 30 "$found"
