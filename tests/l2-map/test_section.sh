#!/bin/sh
# The report's section on the map of L2, from made-up maps of 40 SMs and 24 lines.
. tests/report/section.sh

# report ATOMIC LOAD: each an awk expression for the cycles; 0 leaves the row out. `far` holds across
# the halves of a card whose SMs 2, 3, 8, 9... are on the second one, with every third line.
report() {
    awk "BEGIN {
        print \"status,variant,sm,slice,latency_cycles\"
        for (sm = 0; sm < 40; sm++) for (slice = 0; slice < 24; slice++) {
            far = (int(sm / 2) % 3 == 1) != (slice % 3 == 0)
            noise = (sm * 37 + slice * 91 + sm * sm * slice) % 41 - 20
            if ((cycles = $1)) print \"ok,atomic,\" sm \",\" slice \",\" cycles
            if ((cycles = $2)) print \"ok,load,\" sm \",\" slice \",\" cycles
        }
    }" >"$ROWS"
    make_report
}

check_groups() {
    check_equal "groups" 2 "$(finding l2_map.sm_groups)"
    check_equal "the first SM's group" 26 "$(finding l2_map.group_a_sms)"
    says ": 2, 3, 8, 9, 14, 15, 20, 21, 26, 27, 32, 33, 38, 39."
}

check_no_groups() {
    check_lacks "$FINDINGS" l2_map.
    says "do not fall into two groups"
}

report '300 + 150 * far' '200 + noise'
check_groups
check_equal "near" 300 "$(finding l2_map.atomic_near_cycles)"
check_equal "far" 450 "$(finding l2_map.atomic_far_cycles)"
says "half of L2"

# Through noise, SMs and lines that are slow in themselves, and missing rows; with no copies.
report '(sm + slice) % 11 ? 300 + 150 * far + noise + 3 * sm + 4 * slice : 0' '200 + 150 * far'
check_groups
never_says "half of L2"

report '300' 0
check_no_groups
report '300 + noise' 0
check_no_groups
# Distance that grows gradually; slow SMs, and slow lines, with no crossing; one odd SM.
report '300 + 5 * sqrt((sm - slice * 40 / 24) ^ 2)' 0
check_no_groups
report '300 + 150 * (sm % 2) + 150 * (slice % 2) + noise' 0
check_no_groups
report '300 + 150 * (sm % 2) * (slice % 2)' 0
check_no_groups
report '300 + 150 * ((sm == 7) != (slice % 2)) + noise' 0
check_no_groups

# Loads alone, or a few SMs, cannot tell.
report 0 '200 + noise'
never_says "two groups"
report 'sm < 3 ? 300 + 150 * far : 0' 0
never_says "two groups"

# A large map is a bitmap, which one skipped row must not cost.
awk 'BEGIN {
    print "status,variant,sm,slice,latency_cycles"
    for (cell = 1; cell < 2048; cell++) print "ok,atomic," int(cell / 16) "," cell % 16 "," 300 + cell % 7
}' >"$ROWS"
draw_report
is_drawn l2-map
