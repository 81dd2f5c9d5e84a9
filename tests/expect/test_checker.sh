#!/bin/sh
# Each kind of assertion holds for a sound kernel of samples.cu, and fails for a broken one.
. tests/lib.sh
COMPILED=${BUILD:-build}/expect

# outcome STATUS LINE...
outcome() {
    wanted=$1
    shift
    printf '%s\n' "$@" >"$SCRATCH/expect"
    check_status "$wanted" sh tests/expect/check.sh "$SCRATCH/expect" "$arch" \
        "$COMPILED/sm_$arch/tests/expect"
}

holds() {
    outcome 0 "$@"
    check_equal "complaints" "" "$(cat "$OUT")"
}

# fails LINE COMPLAINT
fails() {
    outcome 1 "$1"
    check_contains "$OUT" "expect:1: sm_$arch: $2"
}

for arch in 75 90; do
    holds 'chase_sound has 16 ^ld\.global\.cg' \
        'chase_sound lacks ^ld\.global\.u32' \
        'load_in_callee has ld\.global\.cs' \
        'load_in_callee guards ld\.global\.cs' \
        'array<false> stack none' \
        'array<true> stack 256' \
        'store_by_(branch|predicate) guards ^st\.global' \
        'store_by_predicate has ^st\.global\.u32 \[%rd[0-9]{1,3}\], 4$' \
        'store_unmasked guards ^(atom|red)\.' \
        'spilling lacks \.local' \
        'fragments<true> has ^wmma\.mma.*\{.*\}$'

    fails 'chase_emptied has ld\.global' "chase_emptied has 0 of"
    fails 'chase_through_l1 has ld\.global\.cg' "chase_through_l1 has 0 of"
    fails 'chase_sound has 17 ld\.global' "chase_sound has 16 of 'ld\.global', and needs 17"
    fails 'fragments<false> has wmma\.mma' "fragments<false> has 0 of"
    fails 'array<true> lacks ld\.local' "array<true> has 'ld.local"
    fails 'load_in_callee lacks ld\.global\.cs' "load_in_callee has 'ld.global.cs"
    fails 'store_by_predicate lacks ^st\.' "store_by_predicate has 'st.global"
    fails 'array<true> stack none' "array<true> has 256 bytes of stack"
    fails 'spilling stack none' "spilling has"
    fails 'array<false> stack 256' "array<false> has 0 bytes of stack, and needs 256"
    fails 'array<true> stack 257' "array<true> has 256 bytes of stack, and needs 257"
    fails 'store_unmasked guards ^st\.global' "store_unmasked has no conditional"
    fails 'store_in_loop guards ^st\.' "store_in_loop has no conditional"
done

arch=90
# Every kernel that matches is held to it, and a name that matches none is no way out.
fails '^chase has ld\.global' "chase_emptied has 0 of"
fails 'renamed lacks ld\.local' "'renamed' matches none of: "
fails 'ptx_80+ chase_emptied has ld\.global' "chase_emptied has 0 of"
holds 'ptx_990+ chase_emptied has ld\.global' 'chase_sound has ld\.global'
# Declarations and comments are no instructions.
fails 'array<true> has \.reg|\.align|//' "array<true> has 0 of"
fails '# a comment' "nothing is asserted"
for malformed in 'spilling' 'spilling hsa ld' 'spilling has' 'spilling has 3' 'spilling has 0 ld' \
    'spilling lacks (' '( lacks ld' 'spilling stack' 'spilling stack some' 'sm_x+ spilling has ld'; do
    fails "$malformed" "not [sm_NN+] KERNEL"
done

# As an editor may save it: a byte-order mark, CRLF, tabs, and no end to the last line.
printf '\357\273\277# why\r\n\r\n\tchase_sound\thas  16\tld\\.global  # why\r\narray<true> stack none' \
    >"$SCRATCH/saved"
check_status 1 sh tests/expect/check.sh "$SCRATCH/saved" 90 "$COMPILED/sm_90/tests/expect"
check_equal "the lines that fail" 4 "$(cut -d : -f 2 "$OUT")"

fails 'sm_80+ chase_emptied has ld\.global' "chase_emptied has 0 of"
fails 'sm_90+ chase_emptied has ld\.global' "chase_emptied has 0 of"
arch=75
holds 'sm_80+ chase_emptied has ld\.global' 'sm_90+ chase_emptied has ld\.global' \
    'chase_sound has ld\.global'
