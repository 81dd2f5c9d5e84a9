#!/bin/sh
# The report's section on transfers, from made-up rows.
. tests/report/section.sh

# curve VARIANT MEMORY NODE PLACED PEAK FIRST LAST: sizes four times apart, each transfer costing as
# much as 100,000 more bytes would, over a link of 63 GB/s.
curve() {
    awk -v start="ok,$1,$2,$3,$4" -v peak="$5" -v first="$6" -v last="$7" 'BEGIN {
        for (bytes = first; bytes <= last; bytes *= 4) {
            rate = peak * bytes / (bytes + 100000)
            printf "%s,%d,%.6f,5,16,%.2f\n", start, bytes, rate, rate / 0.63
        }
    }' >>"$SCRATCH/rows"
}

report() {
    echo status,variant,memory,numa_node,placed,bytes,gb_per_s,pcie_generation,pcie_lanes,link_pct |
        cat - "$SCRATCH/rows" >"$ROWS"
    rm "$SCRATCH/rows"
    make_report
}

GIB=1073741824
curve to-device pinned 1 yes 50 4096 $GIB
curve to-host pinned 1 yes 56 4096 $GIB
curve both pinned 1 yes 100 $GIB $GIB
curve to-device pageable 1 yes 10 4096 $GIB
curve to-device pinned 0 yes 25 16777216 16777216
report
check_equal "peak" 50 "$(finding transfer.to_device_gb_per_s)"
check_equal "half the peak, between two sizes" 99981 "$(finding transfer.to_device_half_peak_bytes)"
check_equal "the far node" 2 "$(finding transfer.far_node_slowdown)"
check_equal "share of the link" 88.9 "$(finding transfer.link_pct)"
says "reuse: that is 5.0" "are 1.9 times" "NUMA node 1,"
never_says "link unused"

# The other way round: a slow link, on which nothing else matters.
for variant in to-device to-host both; do
    curve $variant pinned 0 yes 10 4096 $GIB
done
curve to-device pageable 0 yes 10 4096 $GIB
curve to-device pinned 1 yes 9.9 16777216 16777216
report
says "link unused"
never_says "Pin the" "as in turn" "Keep host buffers"

# A curve that is still rising has no peak to halve, and memory that went astray names no node.
curve to-device pinned 0 yes 50 4096 262144
curve to-device pinned 1 no 25 262144 262144
report
check_lacks "$FINDINGS" half_peak
check_lacks "$FINDINGS" far_node
never_says "link unused"

# A busy host makes dips, and coming back from one is no rise.
curve to-device pinned 0 yes 50 4096 67108864
curve to-device pinned 0 yes 40 268435456 268435456
curve to-device pinned 0 yes 50 $GIB $GIB
report
check_equal "half the peak, past a dip" 99981 "$(finding transfer.to_device_half_peak_bytes)"

# The size is not guessed when all that were measured lie above it.
curve to-device pinned 0 yes 50 1048576 $GIB
report
check_lacks "$FINDINGS" half_peak

# The share of the link follows the rate, and meta.csv names the link where the rows do not.
printf '%s\n' status,variant,memory,numa_node,bytes,gb_per_s,link_pct ok,to-device,pinned,0,$GIB,28,87 \
    ok,to-device,pinned,1,$GIB,14,44 >"$ROWS"
make_report
check_lacks "$FINDINGS" link_pct
check_equal "nodes, with no word on placing" 2 "$(finding transfer.far_node_slowdown)"
printf '%s\n' pcie_generation,5 pcie_lanes,16 >>"$RUN/meta.csv" && make_report
check_equal "an edited rate" 44.4 "$(finding transfer.link_pct)"
echo pcie_lanes,4 >>"$RUN/meta.csv" && make_report
check_lacks "$FINDINGS" link_pct
says "not the link in use"

# Each direction's rate is that of the fastest row of `both`.
printf '%s\n' status,variant,memory,numa_node,bytes,gb_per_s,to_device_gb_per_s,to_host_gb_per_s \
    ok,both,pinned,0,1024,2,1,1 ok,both,pinned,0,$GIB,60,30,40 >"$ROWS"
make_report
check_equal "each direction" "30 40" "$(finding transfer.both_to_device_gb_per_s transfer.both_to_host_gb_per_s)"
