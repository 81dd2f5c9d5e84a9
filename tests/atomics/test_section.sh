#!/bin/sh
# The report's section on atomic adds, from made-up rows.
. tests/report/section.sh

# report ROW...: variant,type,targets,gops_per_s,fixed_us
report() {
    { echo status,variant,type,targets,gops_per_s,fixed_us && printf 'ok,%s\n' "$@"; } >"$ROWS"
    make_report
}

report global,u32,1,1,4 global,u32,256,10,4 global,u32,4096,50,4 global,u32,1048576,80,4 \
    shared,u32,1,100,4 shared,u32,256,1000,13.9 shared,u32,4096,100,24 shared,u32,8192,100,30 \
    global,f32,1,2,4 global,f32,256,10,4 global,f32,4096,50,4 \
    shared,f32,1,1,4 shared,f32,256,20,5 shared,f32,4096,52,9 \
    global,f16x2,256,10,4 shared,f16x2,256,5,4
check_equal "contention" "1 80 4096" \
    "$(finding atomics.one_counter_gops_per_s atomics.best_global_gops_per_s atomics.half_rate_targets)"
check_equal "speedups" "100 2 0.5" "$(finding atomics.u32.shared_speedup atomics.f32.shared_speedup atomics.f16x2.shared_speedup)"
# 1 us over 0.05 ns saved on each add.
check_equal "break-even" 20000 "$(finding atomics.f32.privatise_from_adds)"
check_equal "only sizes that both variants have" 4096 "$(finding atomics.u32.privatise_up_to_targets)"
check_equal "a lead under 10% is none" 256 "$(finding atomics.f32.privatise_up_to_targets)"
check_lacks "$FINDINGS" f16x2.privatise
says "over 100,000 adds" "between 256 and 4096"
never_says "straight to global"
is_drawn atomics-break-even

# A coarse sweep brackets the half rate, and does not place it.
report global,u32,1,1,4 global,u32,4096,30,4 global,u32,1048576,80,4
check_lacks "$FINDINGS" half_rate_targets

# Copies that seem to cost nothing are taken to cost what the timer can tell.
report global,u32,256,1,5 shared,u32,256,2,4
check_equal "the least cost" 2000 "$(finding atomics.u32.privatise_from_adds)"

# Without the cost of the copies there is no break-even, but still a winner.
report global,u32,256,1, shared,u32,256,2,
check_lacks "$FINDINGS" privatise_from
check_equal "a winner" 256 "$(finding atomics.u32.privatise_up_to_targets)"

report global,u32,256,10,4 shared,u32,256,10,4
says "straight to global"

# Where contention costs nothing, nothing is advised against it.
report global,f32,1,10,4 global,f32,4096,10,4 shared,f32,256,100,4
never_says "Privatising a" "straight to global" "several copies"

report shared,u32,256,100,4
check_lacks "$FINDINGS" atomics.
