#!/bin/sh
# `memfathom health` on a node whose GPUs are sound, broken, busy, absent or hung.
# shellcheck disable=SC2016 # the $ are jq's, or a replay's
. tests/lib.sh
command -v jq >/dev/null || skip "jq is not installed"
. tests/health/live.sh
export TMPDIR="$NODE/tmp"
unset CUDA_VISIBLE_DEVICES
cd "$SCRATCH" || exit 1

# on STATUS SETTINGS FAULT [OPTION]...
on() {
    status=$1 settings=$2 fault=$3
    shift 3
    check_status "$status" env STAND_IN="$settings" STAND_IN_FAULT="$fault" "$NODE/bin/memfathom" health --format json "$@"
}
says() { check_contains "$OUT" "\"reason\": \"$1"; }
verdicts() { check_equal "the GPUs' verdicts" "$1" "$(jq -r '.devices[].verdict' "$OUT" | xargs)"; }

on 0 cards=3 "" --expect-devices 3 --out kept
check_equal "GPUs" "a0 a1 a2" "$(tested)"
cp "$OUT" measured.json
on 0 "" "" kept --expect-devices 3
check "the kept folder gives the same" cmp -s measured.json "$OUT"
on 1 cards=3 "" --device 2,0 --expect-devices 4
check_equal "GPUs" "a0 a2" "$(tested)"
says "devices is 3 GPUs, below 4"
on 0 "" "" --format prometheus
check_equal "nvidia-smi's indices" "1:a0 0:a1" "$(sed -n 's/^memfathom_health_pass{device="\(.\)".*"GPU-\(..\).*/\1:\2/p' "$OUT" | xargs)"
for usage in "--device 0,x" "--device all,0" "--out kept"; do
    # shellcheck disable=SC2086 # a list of words
    check_refused "" "$NODE/bin/memfathom" health $usage
done

# Broken. The third word of a fault is a set of cards.
on 1 "" "cudaSetDevice 214 2"
verdicts "pass fail"
for fault in "cudaSetDevice 46" "cudaGetDeviceCount 999" "cudaGetDeviceCount 802" "cudaGetDeviceCount 100" \
    "nvmlDeviceGetTotalEcc 15" "nvmlDeviceGetCurrentClocks 16" "nvmlInit 15"; do
    on 1 cards=1 "$fault"
done
on 1 "" "nvmlDeviceGetHandleByIndex 15 1" --expect-devices 2
says "nvml.error: the GPU has fallen off the bus"
check_equal "GPUs that answer" 1 "$(jq '.checks[0].value' "$OUT")"
for fault in ecc_errors=1:ecc.uncorrected remap_pending=1:remap.pending remap_failed=1:remap.failed \
    retired_pages=64:memory.retired unrepairable=1:memory.unrepairable sram_threshold=1:ecc.sram_threshold \
    recovery_action=2:recovery.action clock_events=8:slowdown; do
    on 1 "cards=1 ${fault%:*}" ""
    says "${fault#*:}"
done
export BENCHMARK_FAULT='memory-test echo bench,status,note; echo memory-test,failed,wrong; exit 1'
on 1 cards=1 ""
BENCHMARK_FAULT='transfer kill -s KILL $$'
on 4 cards=1 ""
says "run.unfinished: transfer crashed"
BENCHMARK_FAULT=

# What we could not ask, and what the card does not have.
for fault in "nvmlInit 18" "nvmlInit 13" "nvmlDeviceGetRemappedRows 999" "nvmlDeviceGetHandle 4"; do
    on 4 cards=1 "$fault"
done
for fault in "dlopen 1" "nvmlDeviceGetRemappedRows 3" "nvmlDeviceGetSram 4" "nvmlDeviceGetFieldValues 2"; do
    on 0 "cards=1 retired_pages=4" "$fault"
done
on 4 "cards=1 compute_mode=3" "cudaSetDevice 46"
on 3 cards=1 "cudaGetDeviceCount 35"
on 3 cards=1 "" --device 1
TMPDIR=$SCRATCH/nowhere
on 4 cards=1 ""
says run.unfinished
TMPDIR=$NODE/tmp

# Someone else's card is not tested. These take a while, as they wait for the use to end.
tested >/dev/null
for use in other_process used_mib=9000; do
    on 4 "cards=1 $use" ""
    says other_processes
done
check_equal "GPUs" "" "$(tested)"
export MEMFATHOM_IDLE_PROCESSES=1
on 0 "cards=1 other_process used_mib=9000" ""
on 4 "cards=1 other_process utilisation_pct=100" ""
unset MEMFATHOM_IDLE_PROCESSES
tested >/dev/null

# A job's own GPUs are tested, and the node's are counted.
export CUDA_VISIBLE_DEVICES=3
on 0 cards=8 "" --expect-devices 8
check_equal "GPUs" a4 "$(tested)"
on 4 cards=8 "nvmlInit 999" --expect-devices 8
CUDA_VISIBLE_DEVICES=
on 3 cards=8 "" --expect-devices 8
says "device.opened"
on 3 cards=8 "" --format prometheus
check_matches "$OUT" '^memfathom_health_pass\{device="node".* 0$'
on 1 cards=8 "dlopen 1" --expect-devices 8
unset CUDA_VISIBLE_DEVICES

# Hung, side by side. The last leaves a process behind that holds its output, as one would that cannot
# be killed.
hang() {
    STAND_IN=$2 STAND_IN_FAULT=$3 BENCHMARK_FAULT=${4:-} "$NODE/bin/memfathom" health --timeout 30 2>&1 | tail -n 1 >"$1.hung" &
}
hang all cards=8 "cudaSetDevice -1"
hang nvml cards=8 "nvmlInit -1"
hang kernel cards=1 "" 'bandwidth sleep 60 & echo $! >left; wait'
wait
for name in all nvml kernel; do
    check_matches $name.hung '^fail: device.hung'
done
check "the verdict did not wait for it" kill "$(cat left)"
check_equal "files left" "" "$(ls "$NODE/tmp")"
