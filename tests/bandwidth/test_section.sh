#!/bin/sh
# The report's section on streaming, from made-up rows.
. tests/report/section.sh

echo pins_gb_per_s,1000 >>"$RUN/meta.csv"

# report ROW...: variant,bytes,gb_per_s,level,pins_pct,status
report() {
    printf '%s\n' variant,bytes,gb_per_s,level,pins_pct,status "$@" >"$ROWS"
    make_report
}

report read,65536,9000,L1,,ok read,2097152,3100,L2,,ok read,8388608,2700,L2,,ok read,67108864,1500,mixed,,ok \
    read,268435456,990,DRAM,99,ok read,4294967296,900,DRAM,90,ok read,8589934592,,,,skipped \
    copy,4294967296,800,DRAM,80,ok memcpy,4294967296,810,DRAM,81,ok
check_equal "the largest measured size counts" 900 "$(finding bandwidth.read_gb_per_s)"
check_equal "share of the peak" 90 "$(finding bandwidth.read_pins_pct)"
check_equal "L1" 9000 "$(finding bandwidth.l1_read_gb_per_s)"
check_equal "L2" 2700 "$(finding bandwidth.l2_read_gb_per_s)"
check_lacks "$FINDINGS" triad
says "from 8 MiB" "is 3 times"
never_says "far below" "wrong peak"
check_contains "$RUN/report/bandwidth-dram.svg" ">810<"

report read,4294967296,400,DRAM,40,ok copy,4294967296,400,DRAM,40,ok memcpy,4294967296,200,DRAM,20,ok
check_lacks "$FINDINGS" bandwidth.l2
says "far below"

# Cached rows say nothing of DRAM.
report read,8388608,2700,L2,,ok
check_lacks "$FINDINGS" bandwidth.read
says "No measured read"

# The share of the peak follows the rate, whatever the row says it is.
report read,4294967296,450,DRAM,90,ok
check_equal "an edited rate" 45 "$(finding bandwidth.read_pins_pct)"
report read,4294967296,1800,DRAM,90,ok
says "wrong peak"

# Without the benchmark's own columns, the sizes in meta.csv tell the levels apart.
printf '%s\n' variant,bytes,gb_per_s,status read,65536,9000,ok read,8388608,2700,ok \
    read,33554432,1500,ok read,4294967296,900,ok >"$ROWS"
printf '%s\n' l2_bytes,33554432 shared_bytes_per_processor,102400 >>"$RUN/meta.csv"
make_report
check_equal "levels by size" "9000 2700 900" \
    "$(finding bandwidth.l1_read_gb_per_s bandwidth.l2_read_gb_per_s bandwidth.read_gb_per_s)"
printf '%s\n' key,value format,1 >"$RUN/meta.csv"
make_report
check_equal "no level is guessed" "" "$(finding bandwidth.read_gb_per_s)"
check_lacks "$FINDINGS" pins_pct
