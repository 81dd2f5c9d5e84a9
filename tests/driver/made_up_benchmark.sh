#!/bin/sh
# Stands in for a benchmark in the driver's tests. Its rows hold no measurement.

name=${0##*/memfathom-}
behaviour=$(cat "$SCRATCH/behaviour-$name" 2>/dev/null)
row() { echo "$name,made-up,none,$1,"; }

echo bench,device,variant,status,note
[ "$behaviour" != needs-gpu ] || exit 0
row ok
[ "$1" != --dry-run ] || exit 0
echo "$name $* visible=${CUDA_VISIBLE_DEVICES:-}" >>"$STARTED"

case $behaviour in
crash)
    printf '%s' "$name,half a row"
    kill -s KILL $$
    ;;
hang)
    printf '%s' "$name,half a row"
    echo "$$ $PPID" >"$SCRATCH/hanging.part" && mv "$SCRATCH/hanging.part" "$SCRATCH/hanging"
    trap '' INT TERM HUP
    exec sleep 600
    ;;
wrong)
    row failed
    exit 1
    ;;
give-up)
    echo "$name: out of luck" >&2
    exit 1
    ;;
flood) yes "$(row ok)" | head -n 100000 ;;
*) row ok ;;
esac
