#!/bin/sh
# The report's matrix-apply section follows the data. Every figure here is made up.
. tests/report/section.sh

# report VARIANT,TYPE,GOPS_PER_S,LOCAL_BYTES...
report() {
    echo variant,type,gops_per_s,local_bytes,tera_ops_per_s,status >"$ROWS"
    printf '%s\n' "$@" | awk -F, '{ print $0 "," 8 * $3 ",ok" }' >>"$ROWS"
    make_report
}

report none,s8,100,0 registers,s8,10,0 none,f16,60,0 registers,f16,40,0 indexed,f16,1,32 \
    shared,f16,5,0 global,f16,2,0
check_equal "registers" 1.5 "$(finding matrix_apply.registers_slowdown)"
check_equal "detours" "40 8 20" \
    "$(finding matrix_apply.indexed_over_registers matrix_apply.shared_over_registers matrix_apply.global_over_registers)"
says "is 8 times" "fully unrolled loop"

report registers,f64,40,0 indexed,f64,40,0 shared,f64,5,0
check_equal "registers without the multiply alone" "" "$(finding matrix_apply.registers_slowdown)"
says "With f64"
never_says "fully unrolled loop"

report shared,f16,5,0
check_equal "a ratio from one row" "" "$(finding matrix_apply.shared_over_registers)"
