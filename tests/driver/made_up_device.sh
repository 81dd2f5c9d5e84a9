#!/bin/sh
# Stands in for memfathom-device: three names, so that the driver's handling of many GPUs is tested.

case $1 in
list) printf '%s\n' GPU-0 GPU-1 GPU-2 ;;
target) echo gpu ;;
topology) echo '<topology/>' ;;
meta)
    uuid=GPU-${2#GPU-}
    [ "$2" != auto ] || uuid=GPU-0
    if grep -qx "$uuid" "$SCRATCH/broken"; then
        echo "memfathom-device: $uuid cannot be opened" >&2
        exit 3
    fi
    printf '%s\n' key,value format,1 'device,Made-up Card/1' target,gpu "uuid,$uuid" "mig,${MIG:-off}" 'binding,"0,2"'
    ;;
esac
