#!/bin/sh
# The report's section on hand-offs, from made-up rows.
. tests/report/section.sh
echo pins_gb_per_s,2000 >>"$RUN/meta.csv"

# report VARIANT,NS...
report() {
    { echo variant,latency_ns,status && printf '%s,ok\n' "$@"; } >"$ROWS"
    make_report
}

report host,10000 stream,4000 graph,1100 early,800 grid,1200 cluster,600 block,100 flag,500 fence,900
check_equal "a graph's step" 1.1 "$(finding handoff.graph_us)"
check_equal "bytes in that time" 2200000 "$(finding handoff.fuse_below_bytes)"
check_equal "a slow barrier" graph "$(value_of handoff.whole_grid "$FINDINGS")"

# An older card, which has no programmatic launch.
report stream,3000 graph,2900 grid,1200
check_equal "a quick barrier" persistent "$(value_of handoff.whole_grid "$FINDINGS")"
check_lacks "$FINDINGS" handoff.early_us
check_lacks "$PAGE" "Use a CUDA graph"

report graph,1100
check_lacks "$FINDINGS" handoff.whole_grid
