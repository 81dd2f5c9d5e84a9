#!/bin/sh
# What every benchmark's program owes a script: bad values refused in one line, CSV alone on standard
# output, and a failed write in its status.
. tests/lib.sh

parameters_of() { "$1" --help | sed -n '/^Parameters:/,/^$/s/^  \(--[a-z-]*\).*/\1/p'; }

for plan in bench/*/plan; do
    program=$BIN/memfathom-$(basename "$(dirname "$plan")")
    # A name may be any text, and a flag has no value.
    for option in $(parameters_of "$program" | grep -vx -e --column -e --hash); do
        for value in -1 99999999999T 1G..1K 8..16/1000000; do
            check_refused "$option: " "$program" "$option" "$value"
            check_matches "$ERR" 'allowed|is not one of|is not a number from|hex digits|put the smaller|larger steps'
        done
    done
    check_refused "--reps: '-1' is not a whole number from 1 to 1000" "$program" --reps -1
    check_refused "allowed: $(parameters_of "$program" | head -n 1)" "$program" --colour
    # The built-in plan is sound under every heading.
    for profile in quick default full; do
        check_status 0 "$program" --dry-run --device 0 --profile $profile
        check_equal "messages" "" "$(cat "$ERR")"
    done
done

latency() { "$BIN/memfathom-latency" --device host --reps 1 "$@"; }
check_refused "--bytes: '0' is out of range; allowed: 1 B to 256 TiB" latency --bytes 0
check_refused "--bytes: the ranges make more than 100000 points" latency --bytes 1..1000000+1

check_refused "cannot read $SCRATCH/absent: No such file" latency --plan "$SCRATCH/absent"
check_refused "Is a directory" latency --plan "$SCRATCH"
yes '#' | head -c 1048576 >"$SCRATCH/plan"
check_status 0 latency --plan "$SCRATCH/plan"
check_contains "$ERR" "the plan has no points"
echo >>"$SCRATCH/plan"
check_refused "larger than the limit of 1 MiB" latency --plan "$SCRATCH/plan"

# A GPU that was asked for is never replaced by the CPU.
check_status 3 "$BIN/memfathom-latency" --device GPU-00000000-0000 --bytes 1K
check_equal "output" "" "$(cat "$OUT")"
check_status 3 "$BIN/memfathom-tlb" --device host

to_a_full_disk() { latency "$@" >/dev/full; }
for request in --bytes=1K --dry-run --help; do
    check_status 1 to_a_full_disk "$request"
    check_contains "$ERR" "No space left on device"
done

# The disk fills up in the middle of a row.
to_a_small_file() (ulimit -f 1 && latency --bytes 1K..64K+1K >"$SCRATCH/rows.csv")
check_status 1 to_a_small_file
check_contains "$ERR" "cannot write the results: File too large"
check "some rows were kept" test "$(wc -l <"$SCRATCH/rows.csv")" -gt 1
check_equal "what follows the last whole row" "" "$(tail -c 1 "$SCRATCH/rows.csv")"

# Far more than a pipe holds, so the reader is gone before the last row.
{
    latency --dry-run --bytes 1K..10M+1K 2>"$ERR"
    echo $? >"$SCRATCH/status"
} | head -n 1 >/dev/null
check_equal "status at a closed pipe" 1 "$(cat "$SCRATCH/status")"
check_equal "message" "memfathom-latency: cannot write the results: Broken pipe" "$(cat "$ERR")"
