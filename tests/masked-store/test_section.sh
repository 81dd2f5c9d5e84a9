#!/bin/sh
# The report's masked-store section follows the data. Every figure here is made up.
. tests/report/section.sh

# report VARIANT,MASK,GOPS_PER_S[,BYTES]...
report() {
    printf '%s\n' "$@" | awk -F, '
        NR == 1 { print "variant,mask,gops_per_s,bytes,addressing,status,pass_ms" }
        { print $1 ",0x" $2 "," $3 "," ($4 ? $4 : "2147483648") ",offset,ok," 500 / $3 }
    ' >"$ROWS"
    make_report
}

report variable,ffffffff,800 variable,efefefef,320 variable,0f0f0f0f,320 variable,00ff00ff,1200 \
    variable,0000ffff,1200 constant,0000ffff,1000 blend,efefefef,320 \
    variable,ffffffff,900,2097152 variable,efefefef,900,2097152
check_equal slowdown 2.5 "$(finding masked_store.slowdown)"
check_equal "blend's gain" 1 "$(finding masked_store.blend_speedup)"
check_equal "free run" 32 "$(finding masked_store.free_run_bytes)"
says "store them too"
never_says "Blend,"

report variable,ffffffff,800 variable,efefefef,200 variable,00ff00ff,300 variable,0000ffff,900 \
    blend,efefefef,400 variable,ffffffff,900,2097152 variable,efefefef,300,2097152
check_equal "free run" 64 "$(finding masked_store.free_run_bytes)"
says "Blend,"

report variable,ffffffff,800 variable,efefefef,200 variable,0ff00ff0,200 blend,efefefef,790
check_equal "free run, where none was measured" "" "$(finding masked_store.free_run_bytes)"

report variable,ffffffff,800 variable,efefefef,810 variable,00ff00ff,1200 blend,efefefef,400
check_equal "free run, where all are" "" "$(finding masked_store.free_run_bytes)"
never_says "store them too" "aligned runs"

report variable,efefefef,300
check_equal "slowdown without the full mask" "" "$(finding masked_store.slowdown)"

# The figure's times follow from the rates.
printf '%s\n' variant,mask,addressing,bytes,gops_per_s,status constant,0xffffffff,pointer,2147483648,800,ok >"$ROWS"
draw_report
is_drawn masked-store
