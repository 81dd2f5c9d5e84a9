#!/bin/sh
# The report's section on rows by index, from made-up rows.
. tests/report/section.sh
. tests/gather/card.sh

# report ROW...: variant,item,skew,ids,order,gops_per_s; the table has 4 GiB.
report() {
    echo bytes,status,variant,item,skew,ids,order,gops_per_s >"$ROWS"
    printf '4294967296,ok,%s\n' "$@" >>"$ROWS"
    make_report
}

report sum,256,0,,given,10 sum,256,0.8,,given,12 sum,256,1.05,,given,30 sum,256,1.05,,sorted,60 \
    copy,256,0,,given,5 scatter-add,256,0,,given,4 scatter-add,256,1.05,,given,1 backward,256,1.05,,given,15 \
    sum,32,0,,given,25 sum,128,0,,given,19 sum,1024,0,,given,2.5
check_equal "uniform and skewed" "10 30" "$(finding gather.sum.gops_per_s) $(finding gather.sum.skewed_gops_per_s)"
check_equal "backward" 15 "$(finding gather.backward.skewed_gops_per_s)"
check_equal "sorting" 2 "$(finding gather.sort_gain)"
check_equal "the smallest row near the best" 128 "$(finding gather.enough_item_bytes)"
check_contains "$PAGE" "runs 3 times as fast as uniform ids"
check_contains "$PAGE" "is 2 times as fast as <code>copy</code>"
check_contains "$PAGE" "more than 60 G ids a second"
check_contains "$PAGE" "<code>scatter-add</code> 4 times slower"
check_contains "$PAGE" "the run lacks random-access rows"
check_lacks "$FINDINGS" gather.model

# Where nothing gains, nothing is advised.
report sum,256,0,,given,10 sum,256,1.05,,given,10 sum,256,1.05,,sorted,9 copy,256,0,,given,11 \
    scatter-add,256,0,,given,1 scatter-add,256,1.05,,given,4 sum,64,0,,given,10 sum,1024,0,,given,10
check_contains "$PAGE" "Do not sort"
for advice in "Plan with your real ids" "Add up the rows" "That pays" "times slower" "narrower type"; do
    check_lacks "$PAGE" "$advice"
done

# A user's file is no uniform row, and its name stays text.
report 'sum,256,,<b>.npy,given,20' 'sum,256,,<b>.npy,sorted,40'
check_lacks "$FINDINGS" gather.
check_contains "$SUMMARY" "the ids in <b>.npy"
check_contains "$PAGE" "<td>&lt;b&gt;.npy</td>"

report copy,64,0.8,,given,7
check_contains "$SUMMARY" "runs at 7 G rows/s with rows of 64 B from 4 GiB and skew 0.8."

# The made-up card takes 0.1031 ns for a uniform row of 256 bytes, less the 0.4% that L2 serves.
made_up_card "$RUN"
report sum,256,0,,given,9.74 copy,256,0,,given,1 sum,256,,own.npy,given,1
check_equal "points" 1 "$(finding gather.model.points)"
check_contains "$PAGE" "0.0% at worst"
check_lacks "$PAGE" "misses its aim"
report sum,256,0,,given,4.867
check_equal "a row does not predict itself" 100 "$(finding gather.model.max_error_pct)"
check_contains "$PAGE" "misses its aim"
