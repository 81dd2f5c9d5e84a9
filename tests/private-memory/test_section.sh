#!/bin/sh
# The report's section on large private arrays follows the data. Every figure here is made up.
. tests/report/section.sh

printf '%s\n' l2_bytes,33554432 processors,128 \
    threads_per_processor,1024 >>"$RUN/meta.csv"
# An L1 that ends at 128 KiB.
awk 'BEGIN { print "variant,bytes,stride,order,status,latency_cycles,latency_ns"
             for (bytes = 1024; bytes <= 2 ^ 30; bytes *= 2) {
                 cycles = bytes <= 2 ^ 17 ? 30 : bytes <= 2 ^ 25 ? 200 : 600
                 print "global," bytes ",128,random,ok," cycles "," cycles / 2 } }' \
    >"$RUN/data/latency.csv"

report() {
    printf '%s,ok\n' "$@" |
        sed '1i variant,elements,in_flight,gops_per_s,local_bytes,footprint_bytes,status' \
            >"$ROWS"
    make_report
}

report values,25,32768,90,800,6553600 values,800,32768,30,6400,209715200 \
    pointers,25,32768,40,2400,19660800 pointers,800,32768,8,19200,629145600 \
    pointers,25,32,0.4,2400,19200 pointers,800,32,0.1,19200,614400 \
    values,800,4096,10,6400,26214400
check_equal "past L2, the steeper variant" 5 "$(finding private_memory.past_l2_slowdown)"
check_equal "past L1" 4 "$(finding private_memory.past_l1_slowdown)"
says "under 16 MiB" "occupancy high"

report values,25,32768,90,800,6553600 values,800,32768,95,6400,209715200 \
    values,800,4096,120,6400,26214400 \
    pointers,25,32,0.4,2400,19200 pointers,800,32,0.4,19200,614400
says "fastest with 4096"
never_says "Shrink the arrays" "occupancy high"

# A sweep that never gets well past L2 says nothing of that.
report values,25,32768,90,800,6553600 values,200,32768,30,1600,52428800
check_lacks "$FINDINGS" private_memory

# Without the benchmark's own columns or a stated L2, the parameters and the latency curve will do.
printf '%s\n' variant,elements,in_flight,gops_per_s,status pointers,25,32768,40,ok \
    pointers,800,32768,8,ok pointers,25,32,0.4,ok pointers,800,32,0.1,ok >"$ROWS"
printf '%s\n' key,value format,1 processors,132 threads_per_processor,2048 >"$RUN/meta.csv"
make_report
check_equal "derived footprints" "5 4" \
    "$(finding private_memory.past_l2_slowdown private_memory.past_l1_slowdown)"
rm "$RUN/data/latency.csv" && make_report
check_lacks "$FINDINGS" private_memory
