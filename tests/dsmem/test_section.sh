#!/bin/sh
# The report's section on distributed shared memory, from made-up rows.
. tests/report/section.sh

# report ROW...: variant,blocks,latency_cycles,gops_per_s,gb_per_s,resident_blocks
report() {
    echo variant,blocks,latency_cycles,gops_per_s,gb_per_s,resident_blocks,status >"$ROWS"
    printf '%s,ok\n' "$@" >>"$ROWS"
    make_report
}

report latency,1,30,,, latency,2,200,,, latency,4,220,,, l2-latency,,400,,, l2-random,,,100,400, \
    random,1,,1000,4000,100 random,2,,200,800,100 random,4,,102,408,100 random,8,,50,200,80 \
    stream,2,,,400,100 push,2,,,500,100 multicast,1,,,9000,100 unicast,1,,,800,100 \
    multicast,2,,,1200,100 unicast,2,,,800,100 multicast,4,,,2000,100 unicast,4,,,1000,100 \
    multicast,8,,,5000,100
check_equal "the pair's latency" 200 "$(finding dsmem.latency_cycles)"
check_equal "a tie is no win" 2 "$(finding dsmem.table_wins_up_to_blocks)"
check_equal "and no loss" 8 "$(finding dsmem.table_loses_at_blocks)"
check_equal "the gain is between rows of one size, above 1" 2 "$(finding dsmem.multicast_gain)"
check_equal "L2's stream" 800 "$(finding dsmem.l2_gb_per_s)"
says "up to 2 blocks" "needs 8 blocks" "Use a multicast"

# Another card gets no such advice.
report latency,2,400,,, l2-latency,,400,,, l2-random,,,100,400, random,1,,1000,4000,100 \
    random,2,,100,400,100 random,4,,200,800,100 stream,2,,,1000,100 push,2,,,500,100 \
    unicast,1,,,800,100 multicast,2,,,400,100 unicast,2,,,800,100
check_lacks "$FINDINGS" dsmem.table
never_says "spread it over" "Use a multicast"

# Without both sides there is no verdict.
report latency,2,200,,, random,2,,200,800,100 multicast,2,,,1200,100
check_equal "findings" "dsmem.latency_cycles dsmem.random_gops_per_s" \
    "$(grep -o '^dsmem[^,]*' "$FINDINGS" | xargs)"
