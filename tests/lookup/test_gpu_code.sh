#!/bin/sh
# What NVRTC makes of the shipped functions and of people's own, with no GPU.
. tests/lib.sh
EMIT=$BIN/../tests/lookup/emit

check_status 0 sh tests/expect/test_benchmarks.sh lookup
functions=tests/lookup/functions
check_status 0 "$EMIT" 90 "$SCRATCH" $functions/padded.in $functions/bytes64.in:shuffle $functions/bytes3.in:replicated \
    $functions/half.in:global $functions/padded.in:global
check_contains "$SCRATCH/bytes3_replicated.ptx" ld.shared.u8
check_contains "$SCRATCH/half_global.ptx" ld.global.nc.u16
check_contains "$SCRATCH/padded_global.ptx" ld.global.nc.v2.u32

# A card that is newer than NVRTC gets PTX.
check_status 0 "$EMIT" 990 "$SCRATCH" nf4

# A dry run compiles, and opens no GPU.
list() { "$BIN/memfathom" lookup --device 0 --dry-run "$@"; }
check_status 0 list --function $functions/bytes3.in
check_equal "its own size" 5 "$(column_of entries "$OUT" | sort -u)"
check_status 0 list --function philox --entries max
check_equal "the most entries of each variant" "67108864 67108864 32 4096 14528 67108864 67108864 1816 1 1" \
    "$(column_of entries "$OUT" | xargs)"

# hand_over FUNCTION ENTRY_BYTES VARIANT: nvcc takes the file for a run that this variant has won.
hand_over() {
    mkdir -p "$SCRATCH/run/data"
    printf '%s\n' key,value format,1 target,gpu >"$SCRATCH/run/meta.csv"
    printf '%s\n' function,entries,stream,variant,gops_per_s,status,pattern,entry_bytes \
        "$1,5,0,$3,5,ok,random,$2" >"$SCRATCH/run/data/lookup.csv"
    [ ! -f "$1" ] || cp "$1" "$SCRATCH/run/function.c"
    check_status 0 "$BIN/memfathom" decide "$SCRATCH/run" --cuda "$SCRATCH/winner.cu"
    check_contains "$SCRATCH/winner.cu" "struct in_$3 {"
    check_status 0 "${NVCC:-nvcc}" -arch=sm_75 -ptx "$SCRATCH/winner.cu" -o "$SCRATCH/winner.ptx"
}
hand_over $functions/padded.in 24 compute
hand_over $functions/names.in 8 texture
hand_over nf4 2 paired
check_status 0 "$EMIT" 90 "$SCRATCH" $functions/names.in

cd "$SCRATCH" || exit 1
printf 'typedef float entry;\n\nentry compute(int i) { return i * scale; }\n' >wrong.c
check_status 2 list --function wrong.c
check_contains "$ERR" 'wrong.c(3): error: identifier "scale" is undefined'
check_lacks "$ERR" memfathom-form
echo 'entry compute(int i) { return i; }' >no-entry.c
echo 'typedef float entry;' >no-compute.c
for file in no-entry.c no-compute.c; do
    check_refused "$file must have the form: typedef float entry; entry compute(" list --function $file
done

# Only a compound literal loses its parentheses.
cat >braces.c <<'END'
struct pair { int a, b; };
typedef struct pair entry;
static int one(void) { return 1; }
entry compute(int i) {
    if (i) { return (struct pair){i, one()}; }
    while (i) { }
    return i < 0 ? (entry) {0, 0} : ( entry ){1, 1};
}
END
check_status 0 list --function braces.c

# An int is an exponent too, whatever the version of NVRTC.
printf '%s\n' '#include <math.h>' 'typedef double entry;' 'entry compute(int i) { return pow(1.5f, i) + pow(1.5, i); }' >power.c
check_status 0 list --function power.c

# Headers of the user's own and of C++, and the toolkit's.
echo '#include <cstdint>' >own.h
cat >headers.c <<'END'
#include <own.h>
#include <cmath>
#include <cuda_bf16.h>
#include <cuda/std/bit>
typedef float entry;
entry compute(std::uint32_t i) { return std::sin(__bfloat162float(__ushort_as_bfloat16(cuda::std::popcount(i)))); }
END
check_status 0 list --function headers.c
