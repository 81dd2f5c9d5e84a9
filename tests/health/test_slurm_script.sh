#!/bin/sh
# The script for Slurm's health check and Epilog, with made-up Slurm commands. `make test-slurm` has real ones.
# shellcheck disable=SC2016 # the $ are the made-up commands'
. tests/lib.sh
. tests/health/live.sh
cd "$SCRATCH" && mkdir slurm || exit 1
made_up() { printf '#!/bin/sh\n%s\n' "$2" >"slurm/$1" && chmod +x "slurm/$1"; }
made_up logger 'echo "$*" >>log'
made_up squeue 'cat queue'
made_up scontrol 'if [ "$1" = show ]; then cat state; else echo "$*" >drained; fi'

# run_script OPTIONS VARIABLE=VALUE...
run_script() {
    printf 'HEALTH_OPTIONS="%s"\n' "$1" >"$NODE/share/memfathom/slurm/health-check.conf"
    shift
    : >drained && : >log
    check_status 0 env -i PATH="$SCRATCH/slurm" STAND_IN_CARD="$STAND_IN_CARD" STAND_IN=cards=3 SLURMD_NODENAME=n1 \
        "$@" "$NODE/share/memfathom/slurm/health-check.sh"
}
DEAD="STAND_IN_FAULT=cudaSetDevice 214"
: >state

run_script "--expect-devices 3"
check_equal "a sound node" "a0 a1 a2" "$(tested)$(cat drained log)"
run_script "--format json" "$DEAD"
check_matches drained '^update NodeName=n1 State=DRAIN Reason=memfathom: device.opened'
for options in "--limits nowhere.csv" '"(' '${unset?}' '" MEMFATHOM="/bin/false'; do
    run_script "$options" "$DEAD"
    check_equal "drains for our own trouble" "" "$(cat drained)"
    check "it is logged" test -s log
done

run_script "--expect-devices 3" SLURM_JOB_ID=7 CUDA_VISIBLE_DEVICES=0
check_equal "an Epilog" a1 "$(tested)$(cat drained)"
printf '7\n8\n' >queue
run_script "--expect-devices 3" SLURM_JOB_ID=7
check_equal "after a job with no GPU, beside another job" "" "$(tested)$(cat drained)"
echo 7 >queue
run_script "--expect-devices 3" SLURM_JOB_ID=7
check_equal "and alone" "a0 a1 a2" "$(tested)$(cat drained)"

echo "   Reason=new fans [root@2026-01-01]" >state
run_script "" "$DEAD"
check_equal "an administrator's reason" "" "$(cat drained)"
check_contains log "new fans"
made_up scontrol 'exit 127'
run_script "" "$DEAD"
check_contains log "could not be drained"
