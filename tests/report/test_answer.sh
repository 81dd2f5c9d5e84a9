#!/bin/sh
# The report's sections on the hierarchy, recompute and the model, from
# made-up runs that point both ways.
# shellcheck disable=SC2016 # the $ are awk's
. tests/lib.sh
. tests/report/keys.sh
. tests/report/round_numbers.sh

RUN=$SCRATCH/run
FINDINGS=$RUN/report/findings.csv
PAGE=$RUN/report/index.html

fresh() { rm -rf "$RUN" && round_run "$RUN"; }
edit() { edit_csv "$RUN/data/$1.csv" "$2"; }
finding() { value_of "$1" "$FINDINGS" | awk '{ printf "%.3g", $1 }'; }
add() {
    benchmark=$1
    shift
    for row in "$@"; do echo "$benchmark,Made-up card,$row"; done >>"$RUN/data/$benchmark.csv"
}

# Without gnuplot, which would take most of the time.
report() {
    check_status 0 env PATH=/nowhere "$BIN/memfathom-report" report "$RUN"
    check_lacks "$PAGE" "(not measured)"
    check_lacks "$OUT" "(not measured)"
}

fresh && report
check_equal "slowdown" 8 "$(finding recompute.slowdown)"
check_equal "bound" dram "$(value_of recompute.bound "$FINDINGS")"
check_equal "median error" 0 "$(value_of model.median_error_pct "$FINDINGS" | cut -c 1)"
check_equal "L1" "131072 30" "$(value_of l1.bytes "$FINDINGS") $(finding l1.latency_cycles)"
check_equal "L2" "33554432 200" "$(value_of l2.bytes "$FINDINGS") $(finding l2.latency_cycles)"
check_equal "DRAM" "600 300" "$(finding dram.latency_cycles) $(finding dram.latency_ns)"
check_lacks "$FINDINGS" dram.bytes
check_lacks "$FINDINGS" l2_far
check_contains "$OUT" "Storing wins: recompute is 8"
check_contains "$PAGE" "What limits recompute is DRAM"
check_contains "$PAGE" "store the dataset if it fits"
check_contains "$PAGE" "won at none of the 5 points"
check_contains "$PAGE" "The model holds"
check_contains "$PAGE" "Plan with 32 MiB"
check_lacks "$OUT" "headline"
check_lacks "$PAGE" "two plateaus"

# A far L2 is a level of its own, but no place for data that every SM reads.
edit latency '$at["bytes"] ~ /^(67108864|134217728)$/ { $at["latency_ns"] = 200; $at["latency_cycles"] = 400 }'
echo l2_bytes,134217728 >>"$RUN/meta.csv" && sed -i '/^l2_bytes,33554432/d' "$RUN/meta.csv" && report
check_equal "far L2" "134217728 400" "$(value_of l2_far.bytes "$FINDINGS") $(finding l2_far.latency_cycles)"
check_contains "$PAGE" "two plateaus"
check_contains "$PAGE" "Plan with 32 MiB"
check_contains "$PAGE" "(about 45.3 MiB)"

# A card whose arithmetic is ten times slower is bound by that.
fresh && edit recompute '$3 != "stored" { $at["gops_per_s"] = 20 / ($at["depth"] + 1) }' && report
check_equal "slowdown" 13.5 "$(finding recompute.slowdown)"
check_equal "bound" compute "$(value_of recompute.bound "$FINDINGS")"
check_contains "$PAGE" "do less arithmetic"

# One that is slow beyond 256 MiB does better to recompute, and the model knows why.
fresh && edit random-access '$at["bytes"] > 2 ^ 28 { $at["gops_per_s"] = 1.5 }'
edit recompute '$3 == "stored" { $at["gops_per_s"] = 1.5 }' && report
check_equal "slowdown" 0.4 "$(finding recompute.slowdown)"
check_contains "$OUT" "Recompute wins: it is 2.5"
check_contains "$PAGE" "won at 5 of the 5 points"
check_contains "$PAGE" "storing the dataset buys no speed"
check_lacks "$PAGE" "Storing wins"
check_lacks "$PAGE" "does not explain"

# Where the measurement and the model part ways, the measurement decides and no cause is claimed.
fresh && edit recompute '$3 == "recompute" { $at["gops_per_s"] *= 16 }' && report
check_contains "$OUT" "Recompute wins: it is 2"
check_contains "$PAGE" "The model does not explain this"
check_contains "$PAGE" "misses its aim"
check_lacks "$PAGE" "What limits recompute"
check_equal "worst error" 93.8 "$(finding model.max_error_pct)"

fresh && edit recompute '$3 == "recompute" && $at["depth"] == 4 { $at["gops_per_s"] /= 1.2 }'
add recompute naive,1073741824,268435456,8,1,1000000,ok,,,1.25,0.5,100 && report
check_equal "worst error" 20 "$(finding model.max_error_pct)"
check_contains "$PAGE" "furthest off for a 256 MiB source table at depth 4"
check_contains "$PAGE" "naive</code>, gives 1.25"

# Close to break-even, the model's points must not contradict the measured verdict.
fresh && edit recompute '$3 == "recompute" && $at["depth"] > 1 { next } $3 == "recompute" { $at["gops_per_s"] = 27 }' && report
check_contains "$OUT" "Storing wins: recompute is 1.11"
check_contains "$PAGE" "no break-even point is given"
check_lacks "$PAGE" "wins or ties"

# Storing a part. The ceilings at 50, 75 and 90% are 6.67, 10.9 and 17.6 G words/s.
fresh && report
check_lacks "$FINDINGS" partial
check_lacks "$FINDINGS" energy
check_lacks "$PAGE" "nJ"
sed -i '1s/$/,stored_pct,energy_nj/; 2,$s/$/,,/' "$RUN/data/recompute.csv"
point=1073741824,268435456,8,1,1000000,ok
add recompute "partial,$point,,,6.4,0.5,100,50," "partial,$point,,,10.8,0.5,100,75," "partial,$point,,,17.5,0.5,100,90," \
    partial,1073741824,268435456,8,1,1000,ok,,,0.1,0.5,0.1,50, && report
check_equal "slowdown" 8 "$(finding recompute.slowdown)"
check_equal "the least share of the ceiling" 96 "$(finding partial.least_reached_pct)"
check_equal "half the rate" 90 "$(finding partial.half_rate_stored_pct)"
check_equal "predicted points" 3 "$(finding model.partial.points)"
check_equal "their worst error" 4.17 "$(finding model.partial.max_error_pct)"
check_contains "$PAGE" "takes 1.15 GiB, so it saves no memory"
check_lacks "$PAGE" "as an estimate"
check_documented "$FINDINGS"
edit recompute '$at["stored_pct"] == 50 { $at["gops_per_s"] = 20 }' && report
check_equal "half the rate" 50 "$(finding partial.half_rate_stored_pct)"
check_contains "$PAGE" "it takes 768 MiB."
check_contains "$PAGE" "explain --stored-pct</code> as an estimate"

# Energy is that of the headline pair alone.
edit recompute '$3 == "stored" { $at["energy_nj"] = 10 } $3 == "recompute" { $at["energy_nj"] = 10 * $at["depth"] }' && report
check_equal "energy" "10 80" "$(finding stored.energy_nj) $(finding recompute.energy_nj)"
check_contains "$PAGE" "80 nJ for a recomputed one"
check_documented "$FINDINGS"
edit recompute '$3 == "stored" { $at["energy_nj"] = "" }' && report
check_equal "energy" " 80" "$(finding stored.energy_nj) $(finding recompute.energy_nj)"
check_lacks "$PAGE" "nJ"
edit recompute '$3 != "partial" { next }' && report
check_contains "$PAGE" "stores the start of a 1 GiB dataset"
check_lacks "$FINDINGS" partial.least

# A CPU's smaller sweep is not passed off as the headline.
fresh && sed -i 's/^target,.*/target,host/; s/^device,.*/device,host/' "$RUN/meta.csv"
printf '%s\n' l1_bytes,131072 >>"$RUN/meta.csv"
edit recompute '{ $at["dataset"] /= 4 } $at["cache"] { $at["cache"] /= 4 }' && report
check_lacks "$FINDINGS" recompute.slowdown
check_lacks "$FINDINGS" recompute.bound
check_contains "$PAGE" "stored dataset of 256 MiB"
check_contains "$PAGE" "lacks the headline point"
check_contains "$PAGE" "what hwloc reports"

# Without load_pct, each variant and each item has a full load of its own.
fresh && edit random-access '$at["item"] == 64 { $at["in_flight"] /= 4 }'
add random-access read,1073741824,64,20000,ok,,,28.6,0.5,2
edit recompute '$3 == "stored" { $at["in_flight"] *= 2 }'
sed -i 's/,[^,]*$//' "$RUN/data/random-access.csv" "$RUN/data/recompute.csv" && report
check_equal "knee" 20000 "$(value_of random_access.enough_in_flight "$FINDINGS")"
check_equal "slowdown" 8 "$(finding recompute.slowdown)"

# A row need not give what its variant never reads.
fresh && edit recompute '$3 != "stored" { $at["dataset"] = "" }
    $3 == "stored" { $at["cache"] = $at["depth"] = $at["rounds"] = "" }' && report
check_equal "slowdown" 8 "$(finding recompute.slowdown)"
edit recompute '$3 == "stored" { $at["dataset"] /= 4 }' && report
check_contains "$PAGE" "stored dataset of 256 MiB"
check_lacks "$FINDINGS" recompute.slowdown

# Partial runs.
fresh && edit recompute '$3 != "compute-only" { next }' && report
check_contains "$PAGE" "Both rates are predicted"
check_lacks "$FINDINGS" recompute.slowdown
check_lacks "$FINDINGS" model.

fresh && rm "$RUN/data/random-access.csv" && report
check_equal "slowdown" 8 "$(finding recompute.slowdown)"
check_contains "$PAGE" "that measure them: random-access."
check_lacks "$FINDINGS" recompute.bound
check_lacks "$FINDINGS" model.

rm "$RUN/data/recompute.csv" && report
check_contains "$PAGE" "that measure them: random-access recompute."
check_equal "L1" 30 "$(finding l1.latency_cycles)"
check_lacks "$PAGE" "wins"

edit latency '$at["bytes"] > 2 ^ 22 { next }' && report
check_contains "$PAGE" "ends before it shows a plateau for DRAM"
check_lacks "$FINDINGS" dram.
check_lacks "$FINDINGS" l2.bytes

fresh
check_status 0 "$BIN/memfathom-report" report "$RUN"
for figure in recompute-map recompute-cache recompute-depth recompute-tradeoff model model-error latency; do
    check "$figure is drawn" test -s "$RUN/report/$figure.svg"
done
check_contains "$RUN/report/latency.svg" ">DRAM<"
check_contains "$RUN/report/latency.svg" "stated L2"
