#!/bin/sh
# The report's Ethash section follows the data. Every figure here is made up.
. tests/report/section.sh

# These predict 16 G / 64 = 250 MH/s for full, and 65.536 G / 32,768 = 2 MH/s for light.
printf '%s\n' variant,bytes,item,in_flight,load_pct,status,gops_per_s \
    read,16777216,64,1000,100,ok,65.536 read,1073741824,64,1000,100,ok,20 \
    read,16777216,128,500,100,ok,40 read,1073741824,128,500,100,ok,16 >"$RUN/data/random-access.csv"

# report VARIANT,EPOCH,GOPS_PER_S...
report() {
    echo variant,epoch,gops_per_s,cache,dataset,status >"$ROWS"
    printf '%s,16777216,1073741824,ok\n' "$@" >>"$ROWS"
    make_report
}

report full,0,0.24 light,0,0.001
check_equal "full, measured" 240 "$(finding ethash.full.mhashes_per_s)"
check_equal "full, predicted" 250 "$(finding ethash.full.predicted_mhashes_per_s)"
check_equal "light, predicted" 2 "$(finding ethash.light.predicted_mhashes_per_s)"
check_equal "light, error" 100 "$(finding ethash.light.error_pct)"
check_equal slowdown 240 "$(finding ethash.slowdown)"
says "1 GiB. Those reads account" "16 MiB. Something besides" "store it if"

report full,0,0.002 light,0,0.004
says "16 MiB. It reads faster" "save the memory"
never_says "reads account"

report full,0,0.5 light,7,0.0019
check_equal "slowdown across epochs" "" "$(finding ethash.slowdown)"

rm "$RUN/data/random-access.csv"
report light,0,0.001
check_equal "light, measured" 1 "$(finding ethash.light.mhashes_per_s)"
check_equal "prediction from nothing" "" "$(finding ethash.light.predicted_mhashes_per_s)"
check_equal "full, not run" "" "$(finding ethash.full.mhashes_per_s)"
says "To predict its rate"

# With 16 G reads/s, the ceiling at 50% is 1 / (0.5 / 250 + 0.5 / 2) = 3.97 MH/s.
printf '%s\n' variant,bytes,item,in_flight,load_pct,status,gops_per_s \
    read,1073741824,128,500,100,ok,16 >"$RUN/data/random-access.csv"
shares() { printf '16776896,1073739904,%s\n' "$@"; }
echo cache,dataset,variant,epoch,stored_pct,gops_per_s,status | tee "$SCRATCH/header" >"$ROWS"
shares full,0,,0.25,ok light,0,,0.002,ok \
    partial,0,50,0.003,ok partial,0,99,0.1,ok partial,0,100,0.25,ok partial,9,50,0.0001,ok >>"$ROWS"
draw_report
check_equal "the least share of the ceiling" 75.6 "$(finding ethash.partial.least_reached_pct)"
check_equal "half the rate" "" "$(finding ethash.partial.half_rate_stored_pct)"
is_drawn ethash-tradeoff
shares partial,0,99.5,0.13,ok >>"$ROWS"
make_report
check_equal "half the rate" 99.5 "$(finding ethash.partial.half_rate_stored_pct)"

shares partial,0,50,0.003,ok | cat "$SCRATCH/header" - >"$ROWS"
make_report
check_lacks "$FINDINGS" ethash.

# Within 5% is a tie here, as it is for recompute.
report full,0,0.0103 light,0,0.01
says "save the memory"
