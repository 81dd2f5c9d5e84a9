#!/bin/sh
# The report's sections on latency and on the hierarchy, from made-up rows.
. tests/report/section.sh

KIB=1024
MIB=1048576

# 30 cycles to 200 KiB, 300 to 18 MiB, 500 to 40 MiB, and 700 beyond; four sizes to a doubling.
sweep() {
    echo status,variant,order,stride,bytes,latency_cycles,latency_ns,refined,p5_cycles,p50_cycles,p95_cycles,percentiles >"$ROWS"
    awk 'BEGIN {
        for (at = 40; at <= 120; at++) {
            bytes = int(2 ^ (at / 4))
            cycles = bytes <= 200 * 2^10 ? 30 : bytes <= 18 * 2^20 ? 300 : bytes <= 40 * 2^20 ? 500 : 700
            printf "ok,global,random,128,%d,%d,%d,,,,,\n", bytes, cycles, cycles / 2
        }
    }' >>"$ROWS"
}

# refined BYTES CYCLES
refined() { echo "ok,global,random,128,$1,$2,$(($2 / 2)),yes,,,," >>"$ROWS"; }

# single BYTES FAST SLOW COUNT: of 19 percentiles, the first COUNT are FAST.
single() {
    awk -v bytes="$1" -v fast="$2" -v slow="$3" -v count="$4" 'BEGIN {
        for (at = 1; at <= 19; at++) list = list (at > 1 ? " " : "") (p[at] = at <= count ? fast : slow)
        mean = (count * fast + (19 - count) * slow) / 19
        printf "ok,single,random,128,%d,%d,%d,,%d,%d,%d,%s\n", bytes, mean, mean / 2, p[1], p[10], p[19], list
    }' >>"$ROWS"
}

state() { printf '%s\n' key,value format,1 "$@" >"$RUN/meta.csv"; }

# Without refined rows, the gap in the sweep is the only cause that is given.
state target,gpu l2_bytes,$((38 * MIB))
sweep && make_report
check_equal "a size of the sweep" 185363 "$(finding l1.bytes)"
says "and 215 KiB" "can use 19 MiB"
never_says "L2 ends before" "can prefetch"

refined $((192 * KIB)) 30 && refined $((200 * KIB)) 30 && refined $((202 * KIB)) 60
refined $((17 * MIB)) 400 && refined $((18 * MIB)) 301 && refined $((18 * MIB + 200 * KIB)) 350
refined $((40 * MIB)) 500 && refined $((41 * MIB)) 600
# However many they are, refined rows make no plateau.
for size in 203 204 205 206 207 208 209 210 211 212 213 214; do refined $((size * KIB)) 100; done
make_report
check_equal "L1" $((200 * KIB)) "$(finding l1.bytes)"
check_equal "L2, past a row that was disturbed" $((18 * MIB)) "$(finding l2.bytes)"
check_equal "far L2" $((40 * MIB)) "$(finding l2_far.bytes)"
says "before 19 MiB" "than the stated 38 MiB"
never_says "finds where"
check_status 0 "$BIN/memfathom-report" levels "$ROWS"
check_equal "levels agrees" "204800 18874368 41943040" "$(column_of bytes "$OUT" | xargs)"

state target,gpu l2_bytes,$((74 * MIB)) && make_report
says "less than half of 37 MiB"
state target,host l1_bytes,$((200 * KIB)) l2_bytes,$((18 * MIB)) && make_report
says ">L2</td>"
never_says "ends before" "holds less" "holds more"

# What far L2 is made of follows from the single loads.
state target,gpu l2_bytes,$((40 * MIB))
far_l2_of() {
    sweep
    single $((64 * KIB)) 30 30 19 && single $((4 * MIB)) 280 320 9 && single $((512 * MIB)) 600 800 9
    single $((30 * MIB)) "$@"
    make_report
}
far_l2_of 400 600 10
check_equal "share from DRAM" 50 "$(finding l2_far.dram_pct)"
check_equal "a far hit" 400 "$(finding l2_far.hit_cycles)"
far_l2_of 500 500 19
check_equal "share from DRAM" 0 "$(finding l2_far.dram_pct)"
far_l2_of 300 700 10
check_lacks "$FINDINGS" l2_far.hit_cycles

# Three percentiles are too few for a share.
far_l2_of 400 600 10
cut -d, -f 1-11 "$ROWS" >"$SCRATCH/rows" && mv "$SCRATCH/rows" "$ROWS" && make_report
check_lacks "$FINDINGS" l2_far.dram_pct

# Order is judged at the largest size that has both.
sweep
printf 'ok,global,linear,128,%s,,,,,\n' $MIB,300,150 $((256 * MIB)),70,35 $((300 * MIB)),700,350 >>"$ROWS"
make_report
check_equal "linear order" 10 "$(finding latency.linear_speedup)"
says "Over 256 MiB" "can prefetch"
