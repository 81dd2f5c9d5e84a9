#!/bin/sh
# Drains this node, with the reason, if `memfathom health` fails. Slurm runs it as root, from
# HealthCheckProgram or Epilog in slurm.conf. Any other verdict, and whatever the script could not
# do, goes to the system's log, and leaves the node alone.
#
# Slurm gives it no arguments and no PATH. The file health-check.conf beside it may set PATH,
# MEMFATHOM, the program, and HEALTH_OPTIONS, such as "--expect-devices 8 --limits /etc/limits.csv".

log() {
    printf 'memfathom: %s\n' "$*" >&2
    logger -t memfathom -- "$*" 2>/dev/null
}

# Any other status would have Slurm drain the node itself, and without the reason.
trap '[ $? -eq 0 ] || log "the health check did not finish; see health-check.conf"; exit 0' EXIT

set -f
PATH=${PATH:+$PATH:}/usr/local/bin:/usr/bin:/bin
here=$(dirname "$(readlink -f "$0")")
MEMFATHOM=$here/../../../bin/memfathom
[ -x "$MEMFATHOM" ] || MEMFATHOM=memfathom
HEALTH_OPTIONS=
# shellcheck disable=SC1091 # the site's own
[ ! -f "$here/health-check.conf" ] || . "$here/health-check.conf"
node=${SLURMD_NODENAME:-$(hostname -s)}

# An Epilog tests the GPUs of its job, which Slurm numbers by PCI address. After a job that had none,
# it tests all if no other job is here, and otherwise only counts them.
export CUDA_DEVICE_ORDER=PCI_BUS_ID
if [ -n "${SLURM_JOB_ID:-}" ] && [ -z "${CUDA_VISIBLE_DEVICES:-}" ]; then
    jobs=$(squeue --all --noheader --nodelist="$node" --format=%A 2>/dev/null) || jobs=unknown
    [ "${jobs:-$SLURM_JOB_ID}" = "$SLURM_JOB_ID" ] || export CUDA_VISIBLE_DEVICES=
fi

# shellcheck disable=SC2086 # a list of words
said=$("$MEMFATHOM" health $HEALTH_OPTIONS --format text 2>&1)
status=$?
verdict=$(printf '%s\n' "$said" | tail -n 1)
[ "$status" -ne 0 ] || exit 0
# A site's wrapper may exit 1 for reasons of its own, or choose another format.
if [ "$status" -ne 1 ] || ! printf '%s\n' "$said" | grep -qE '^fail(:|$)|"fail"|^memfathom_health_fail'; then
    log "$node stays in service, with no verdict (status $status): $verdict"
    exit 0
fi

earlier=$(scontrol show node "$node" 2>/dev/null | sed -n 's/^ *Reason=//p')
case $earlier in
'' | '(null)' | memfathom:*)
    if said=$(scontrol update NodeName="$node" State=DRAIN Reason="memfathom: ${verdict#fail: }" 2>&1); then
        log "$node is drained: $verdict"
    else
        log "$node could not be drained ($said): $verdict"
    fi
    ;;
*) log "$node keeps its reason ($earlier): $verdict" ;;
esac
exit 0
