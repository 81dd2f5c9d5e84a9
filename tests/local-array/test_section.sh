#!/bin/sh
# The report's section on small private arrays follows the data. Every figure here is made up.
. tests/report/section.sh

report() {
    printf '%s,ok\n' "$@" |
        sed '1i variant,workload,elements,distinct,gops_per_s,local_bytes,status' \
            >"$ROWS"
    make_report
}

report registers,window,35,1,4000,0 local,window,35,1,600,144 local,window,35,32,50,144 \
    shared,window,35,1,1020,0 shared,window,35,32,1000,0 shared-conflict,window,35,1,34,0 \
    select,window,35,32,40,0 select,window,7,4,500,0 local,window,7,4,200,32 \
    select,window,67,32,30,0 local,window,67,32,10,272 registers,sum,5,1,900,0 local,sum,6,1,450,0
check_equal "local against shared" 20 "$(finding local_array.local_slowdown)"
check_equal "32 indices against one" 12 "$(finding local_array.divergence_slowdown)"
check_equal "range of shared" 2 "$(finding local_array.shared_range_pct)"
check_equal "conflicts" 30 "$(finding local_array.conflict_slowdown)"
check_equal "sum" 2 "$(finding local_array.sum_slowdown)"
says "Move such an array" "power-of-two row"
is_drawn local-array-elements
check_contains "$RUN/report/local-array-elements.gp" "set xlabel 'Floats in each thread''s array'"

report local,window,35,1,400,144 local,window,35,32,400,144 shared,window,35,1,100,0 \
    shared,window,35,32,100,0 shared-conflict,window,35,1,100,0 registers,window,35,1,100,0 \
    select,window,7,4,100,0 local,window,7,4,200,32 registers,sum,5,1,900,0 local,sum,6,1,450,24
says "Leave such an array"
never_says "Move such an array" "power-of-two row"

report local,window,35,32,100,144 shared,window,35,32,103,0
says "Leave such an array"

# With nothing to set it against, a row supports no finding.
report local,window,35,32,100,144
check_lacks "$FINDINGS" local_array
never_says "such an array"
