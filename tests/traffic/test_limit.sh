#!/bin/sh
# memfathom limit, on the rows of a made-up card.
. tests/traffic/rows.sh

limit() { "$BIN/memfathom" limit "$RUN" "$@"; }

# gives 'KEY=VALUE...' OPTION...
gives() {
    wanted=$1
    shift
    check_status 0 limit --csv "$@"
    for pair in $wanted; do
        check_equal "${pair%=*}" "${pair#*=}" \
            "$(value_of "${pair%=*}" "$OUT" | awk '{ print $1 + 0 ? sprintf("%.4g", $1) : $1 }')"
    done
}

# Between sizes and mixes, beyond the largest size, below the smallest, and between counts of SMs.
gives 'cold.us=6.75 warm.us=2.438 datasheet.us=5 cold.bound=DRAM warm.bound=L2' --read 7M --write 3M
gives 'cold.us=3329 warm.us=3329 warm.bound=DRAM' --read 2G --write 3G
gives 'cold.us=1.004 cold.bound=launch' --read 8K --write 0
gives 'cold.us=513.2' --read 1023M --write 1M
gives 'cold.us=1 datasheet.us=0' --read 0 --write 0
gives 'cold.us=33 cold.bound=SM' --read 8M --write 0 --sms 4
gives 'cold.us=5 cold.bound=DRAM' --read 8M --write 0 --sms 64
gives 'cold.us=5' --read 8388608 --write 0 --sms 100
for time in 10us '10 µs' '10 μs' 0.01ms 1e-5s 10000ns; do
    gives 'cold.reached_pct=50 warm.reached_pct=20' --read 8M --write 0 --took "$time"
done
gives 'cold.reached_pct=500' --read 8M --write 0 --took 1us

# A small row that whole lines moved from 50 to 52% written stays on its curve, and is none of its own.
echo cold,2048,2176,4224,52,,no,ok,1002 >>"$ROWS"
gives cold.us=7.5 --read 4M --write 6M

# The recorded runs answer for every mix, at sizes between their rows.
for card in h100 h200; do
    for pct in 1 10 21 28 40 60 80 93 99; do
        for kib in 1 300 20000; do
            check_status 0 "$BIN/memfathom" limit "runs/reference/$card" --read $((kib * (100 - pct)))K --write $((kib * pct))K
        done
    done
done

# Where a read takes 3 µs, a tiny one costs that, unless the writes take longer.
printf '%s\n' cold,128,3968,4096,97,,no,ok,3000 cold,62848,2034304,2097152,97,,no,ok,3000 \
    cold,32212224,1041529600,1073741824,97,,no,ok,769000 >>"$ROWS"
gives cold.us=3 --read 1K --write 1M
gives cold.us=49 --read 1K --write 64M

# says TIME REGEX: the limits are 5 and 2 µs. No share is above the whole.
says() {
    check_status 0 limit --read 8M --write 0 --took "$1"
    tr '\n' ' ' <"$OUT" >"$SCRATCH/said"
    check_matches "$SCRATCH/said" "$2"
    check_equal "shares above 100%" "" "$(grep -Eo '[0-9]+%' "$OUT" | awk '$1 + 0 > 100')"
}
says 20us '25% of the cold limit.* 15(\.0)? µs.*CUDA graph'
says 4.9us '100% of the cold limit'
says 4us 'below the cold limit.* L2.* 50% of the warm limit'
says 1us '^[^%]*below both limits[^%]*$'

# The warm time triples between two rows near 16 MiB, and only there is the answer called rough.
echo warm,18874368,0,18874368,0,,no,ok,10000 >>"$ROWS"
for case in 8M:0 17M:1 40M:0; do
    check_equal "rough at ${case%:*}" "${case#*:}" "$(limit --read "${case%:*}" --write 0 | grep -c rough)"
done

check_refused "needs --read" limit --write 1M
check_refused "needs --write" limit --read 1M
check_refused "is negative" limit --read -1M --write 0
check_refused "lacks its unit" limit --read 64 --write 0
check_refused "is not a size" limit --read 1,5G --write 0
check_refused "more than the card's memory" limit --read 10G --write 10G
for time in 5 -5us 0us 5,5us infus nanus us 1e999s 5min 0x10us; do
    check_refused "is not a time" limit --read 1M --write 0 --took "$time"
done
check_refused "only 100 SMs" limit --read 1M --write 0 --sms 101
check_refused "not a whole number from 1" limit --read 1M --write 0 --sms 0
check_refused "near this work" limit --read 1M --write 0 --sms 1
check_refused "near this work" limit --read 1M --write 1M --in-place
check_equal "advice to run a plan that has no such rows" 0 "$(grep -c 'memfathom run' "$ERR")"
check_refused "or else a --device" limit --read 1M --write 0 --device 0

# A curve that ends inside L2 says nothing of larger sizes.
cp "$ROWS" "$SCRATCH/rows"
awk -F, 'NR == 1 || $4 <= 2 ^ 24' "$SCRATCH/rows" >"$ROWS"
check_refused "near this work" limit --read 1G --write 0
cp "$SCRATCH/rows" "$ROWS"

echo other_processes,1 >>"$RUN/meta.csv"
check_refused "another process" limit --read 8M --write 0

rm "$ROWS"
sed -i /other_processes/d "$RUN/meta.csv"
printf '%s\n' variant,bytes,status,gb_per_s read,1024,ok,1 >"$RUN/data/bandwidth.csv"
check_refused "memfathom run --bench traffic" limit --read 1M --write 1M

# Measured now, on a stand-in for CUDA. No kernel runs there, so there must be no limit.
if [ -x "$BIN/../tests/faults/bin/memfathom" ]; then
    limit() { "$BIN/../tests/faults/bin/memfathom" limit "$@"; }
    check_status 2 limit --read 1T --write 0
    check_contains "$ERR" "more than the card's memory"
    check_refused "GPU" limit --read 1M --write 0 --device host
    check_status 1 limit --read 1M --write 1M
    check_equal "bytes of output" 0 "$(wc -c <"$OUT")"
    check_contains "$ERR" "what the CPU expects"
fi
