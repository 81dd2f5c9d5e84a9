#!/bin/sh
# The report's section on bytes in flight, from made-up rows.
. tests/report/section.sh

printf '%s\n' processors,100 threads_per_processor,2048 l2_bytes,33554432 >>"$RUN/meta.csv"

# curve VARIANT TILE BYTES KIB:RATE...
curve() {
    lead=$1,$2,$3
    shift 3
    for point; do echo "$lead,$((${point%:*} * 1024)),${point#*:},,,ok"; done
}

# report ROWS...
report() {
    printf '%s\n' variant,tile,bytes,in_flight_bytes,gb_per_s,latency_ns,latency_cycles,status "$@" >"$ROWS"
    make_report
}

dram=1073741824 l2=4194304
loads=$(curve load '' $dram 4:400 8:800 16:1000 32:1000 64:900)

report "$loads" "$(curve load '' $l2 4:1000 8:2000 16:4000 32:4000)" \
    "$(curve bulk 4096 $dram 8:500 16:800 32:1000 64:1000)" "$(curve bulk 1024 $dram 16:100)" \
    "load-latency,,$dram,,,512,1000,ok" "bulk-latency,16,$dram,,,600,1200,ok" \
    "bulk-latency,4096,$dram,,,700,1400,ok" "tensor,4096,$dram,8192,,,,skipped"
check_equal "halfway from 800 to 1000" 12288 "$(finding async_copy.enough_bytes)"
check_equal "the best is not the last" 1000 "$(value_of async_copy.load.gb_per_s "$FINDINGS" | cut -d . -f 1)"
check_equal "L2 apart" 14746 "$(finding async_copy.load.l2_enough_bytes)"
check_equal "one size of tile" 24576 "$(finding async_copy.bulk.enough_bytes)"
check_equal "9 bytes a ns for 512 ns" 4608 "$(finding async_copy.little_bytes)"
check_lacks "$FINDINGS" tensor
check_equal "the smallest copy" 1200 "$(finding async_copy.bulk.latency_cycles)"
says "load 6 B or more" "only where registers"

# Another card gets the other advice.
report "$(curve load '' $dram 2:500 4:1000 8:1000)" "$(curve cp-async '' $dram 8:2000)" \
    "load-latency,,$dram,,,512,1000,ok" "bulk-latency,16,$dram,,,512,1000,ok"
says "for its bandwidth"

# A sweep that ends too soon, starts too late or leaps does not show what is enough.
report "$(curve load '' $dram 2:200 4:400 8:800)" "$(curve bulk 4096 $dram 64:2000)"
check_lacks "$FINDINGS" enough_bytes
never_says "for its bandwidth"
report "$(curve load '' $dram 32:950 64:1000)"
check_lacks "$FINDINGS" enough_bytes
report "$(curve load '' $dram 2:200 64:1000 128:1000)"
check_lacks "$FINDINGS" enough_bytes

# A buffer that L2 serves in part says nothing of either level.
report "$(curve load '' 50331648 4:400 8:800 16:1000 32:1000)"
check_lacks "$FINDINGS" async_copy
