#!/bin/sh
# Every benchmark's plans on every card of tests/faults/cards.csv; README.md here says what that shows. The H100
# stands first, since the others are held to its levels. Arguments name the benchmarks.
. tests/lib.sh
POINTS=${GALLERY_OUT:-$SCRATCH}
export STAND_IN_CARD STAND_IN_KERNELS STAND_IN_REPORTS="$BIN/../expect/sm_90/bench"

# kernels_of BENCHMARK ARCHITECTURE
kernels_of() {
    reports=$BIN/../expect/sm_$2
    find "$reports" \( -path "$reports/bench/$1/*" -o -path "$reports/src/harness/*" \) -name '*.ptx*' \
        -exec awk -f tests/gallery/kernels.awk {} +
}

# try CARD BENCHMARK PROFILE: on STAND_IN_CARD. Leaves what is wrong in $OUT.
try() {
    capability=${STAND_IN_CARD#*,}
    STAND_IN_KERNELS=$SCRATCH/kernels-$2-$((${capability%%,*} < 90 ? 75 : 90))
    "$BIN/../tests/gallery/memfathom-$2" --device 0 --profile "$3" >"$POINTS/$1-$2-$3" 2>"$ERR" </dev/null
    status=$?
    awk -f tests/gallery/judge.awk "$POINTS/h100-$2-$3" "$POINTS/$1-$2-$3" >"$OUT"
    [ "$status" -eq 0 ] || [ -s "$OUT" ] || echo "exit status $status: $(tail -n 1 "$ERR")" >"$OUT"
}

names=${*:-$(benchmarks)}
for name in $names; do
    kernels_of "$name" 75 >"$SCRATCH/kernels-$name-75"
    kernels_of "$name" 90 >"$SCRATCH/kernels-$name-90"
    for profile in quick default ${GALLERY_PROFILES:-}; do
        while IFS=, read -r card STAND_IN_CARD; do
            [ "$card" != card ] || continue
            try "$card" "$name" "$profile"
            if [ -s "$OUT" ]; then fail "the $profile plan of $name on $card" "$OUT"; else pass; fi
        done <tests/faults/cards.csv
    done
    check "$name launches on the H100" grep -q "	launched	" "$POINTS/h100-$name-default"
done
[ $# -eq 0 ] || exit 0

# reading CARD BYTES
reading() {
    STAND_IN_CARD=$(sed -n "s/^$1,//p" tests/faults/cards.csv) STAND_IN_KERNELS=$SCRATCH/kernels-bandwidth-75
    check_status 0 "$BIN/../tests/gallery/memfathom-bandwidth" --device 0 --variant read --bytes "$2"
}
reading rtx-3060 11G
check_contains "$OUT" launched
reading wsl2 11G
check_matches "$OUT" "skipped.*needs at least 11 GiB of GPU memory, and 10 GiB is free"
reading spark 60G
check_matches "$OUT" "skipped.*is its share of the system's memory"

# The gallery can fail: each of these made-up cards lacks one thing.
lacking() {
    STAND_IN_CARD=$1
    try made-up "$2" default
    check_contains "$OUT" "$3"
}
lacking Threads,90,100,256,32,228,50000000,80000000000,5120,2000,2000,0,0,0 stride "no SM holds a block"
lacking Shared,90,100,2048,32,32,50000000,80000000000,5120,2000,2000,0,0,0 stride "more bytes of shared"
lacking L2,90,100,2048,32,228,100000,80000000000,5120,2000,2000,0,0,0 bandwidth "has no point in L2"
lacking Memory,90,100,2048,32,228,50000000,1000000000,5120,2000,2000,0,0,0 stride "has no point in DRAM"
