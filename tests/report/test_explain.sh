#!/bin/sh
# memfathom levels and explain, as a person runs them.
# shellcheck disable=SC2016 # the $ are awk's
. tests/lib.sh
. tests/report/round_numbers.sh

levels() { "$BIN/memfathom-report" levels "$@"; }
explain() { "$BIN/memfathom-report" explain "$@"; }
rounded() { value_of "$1" "$OUT" | awk '{ printf "%.2f", $1 }'; }

checkout=$PWD
cd "$SCRATCH" || exit 1
round_run run

three_levels='level,bytes,latency_cycles,latency_ns
1,131072,30,15
2,33554432,200,100
3,,600,300'
tidy() { awk -F, -v OFS=, 'NR > 1 { if ($3) $3 += 0; if ($4) $4 += 0 } { print }' "$OUT"; }

check_status 0 levels run/data/latency.csv
check_equal "levels" "$three_levels" "$(tidy)"
check_status 0 levels run
check_equal "levels of a run folder" "$three_levels" "$(tidy)"

cp -r run cut && mv cut/data/latency.csv cut/data/latency.csv.part
printf 'latency,Made-up card,global,85' >>cut/data/latency.csv.part
check_status 0 levels cut
check_equal "levels of an unfinished curve" "$three_levels" "$(tidy)"
check_contains "$ERR" "did not finish"
rm cut/data/latency.csv.part
check_refused "run the benchmark: latency" levels cut
check_refused "no meta.csv" levels cut/data

# Other variants, orders and strides, and rows that were not measured, are no part of the curve.
cp run/data/latency.csv mixed.csv
for point in 'l2,%s,128,random,ok' 'global,%s,128,linear,ok' 'global,%s,64,random,ok' \
    'global,%s,128,random,failed'; do
    # shellcheck disable=SC2059 # the point is the format
    printf "latency,x,$point,1,2,,\n" 1024 2048 3072 >>mixed.csv
done
check_status 0 levels mixed.csv
check_equal "levels among other rows" "$three_levels" "$(tidy)"

printf '\357\273\277Latency ns;Bytes\r\n90,5;1 GiB\r\n1,25;4K\r\n90,5;256M\r\n1,25;16K\r\n' >saved.csv
check_status 0 levels saved.csv
check_equal "a spreadsheet's curve" '1,16384,,1.25 2,,,90.5' "$(tidy | sed 1d | xargs)"

printf 'bytes,latency_cycles\n1024,30\n2048,-30\n' >negative.csv
printf 'bytes,latency_cycles\n1024,30\n2048,fast\n' >text.csv
printf 'bytes,latency_cycles\n1024,30\n' >one.csv
printf 'bytes,latency_cycles\n' >none.csv
printf 'bytes,time\n1024,30\n' >columns.csv
check_refused "negative.csv:3" levels negative.csv
check_refused "text.csv:3" levels text.csv
check_refused "no plateau" levels one.csv
check_refused "no row" levels none.csv
check_refused "latency_cycles" levels columns.csv
check_refused "absent.csv" levels absent.csv
check_refused "one file" levels

check_status 0 explain run --csv
check_equal "stored" 30.00 "$(rounded stored.gops_per_s)"
check_equal "recompute" 3.75 "$(rounded recompute.gops_per_s)"
check_equal "slowdown" 8.00 "$(rounded recompute.slowdown)"
check_equal "bound" dram "$(value_of recompute.bound "$OUT")"
cp "$OUT" whole.csv

cp -r run inputs
edit_csv inputs/data/recompute.csv '$3 != "compute-only" { next }'
check_status 0 explain --csv inputs
check "the same without the rows that it predicts" cmp -s whole.csv "$OUT"

# Rows that the model misses bring a warning, and change no prediction.
cp -r run missed
edit_csv missed/data/recompute.csv '$3 == "recompute" { $at["gops_per_s"] /= 1.5 }'
check_status 0 explain missed --csv
check "the same beside rows that it misses" cmp -s whole.csv "$OUT"
check_contains "$ERR" "off by a median of 50.0%"
check_status 0 explain missed
check_contains "$OUT" "Take this as an estimate"

# With no rows at light load, a lone chain is no quicker than a turn of the device: 12,800 chains
# at 100 G words/s.
cp -r run turns && echo processors,100 >>turns/meta.csv
check_status 0 explain turns --cache 16K --depth 1
check_contains "$OUT" "/ 128 ns for a word that never queues"

check_status 0 explain run
check_lacks "$OUT" "estimate"
check_contains "$OUT" "Storing wins: recompute is 8"
check_contains "$OUT" "Break-even source table: none"
check_lacks "$OUT" "extrapolates"
check_lacks "$OUT" "(not measured)"
check_status 0 explain run --cache "4 MiB" --depth 2
check_contains "$OUT" "Recompute wins: it is 2"
check_contains "$OUT" "bound is cache"
check_status 0 explain run --depth 1
check_contains "$OUT" "It is a tie"
check_status 0 explain run --cache 1M --depth 2 --dataset 2G --csv
check_matches "$OUT" '^break_even.depth,[34],'
check_matches "$OUT" '^break_even.cache_bytes,41[0-9]{6},'
check_status 0 explain run --rounds 8 --dataset 1T
check_contains "$OUT" "bound is compute"
check_contains "$OUT" "extrapolates beyond what the run measured, in dataset and rounds."
check_contains "$OUT" "does not fit"
check_status 0 explain run --in-flight 100
check_contains "$OUT" "bound is latency"
check_status 0 explain run --depth 64 --csv
check_contains "$ERR" "extrapolates"
check_status 0 explain run --dataset 256T --cache 256T --depth 256T --rounds 256T --in-flight 1
check_lacks "$OUT" "(not measured)"

# Only lines are read over the whole card, and words fall with them.
cp -r run whole && printf 'random-access,Made-up card,read,%s,64,1000000,ok,,,%s,0.5,100\n' \
    8589934592 30 16106127360 18 >>whole/data/random-access.csv
check_status 0 explain whole --dataset 15G --csv
check_equal "beyond the TLB's reach" 18.00 "$(rounded stored.gops_per_s)"
check_contains "$ERR" "beyond 8 GiB"
check_status 0 explain run --dataset 15G
check_contains "$OUT" "did not measure"

# A tie that is just short of the stored rate is not also called slower.
cp -r run close && edit_csv close/data/random-access.csv '$at["bytes"] == 2 ^ 32 { $at["gops_per_s"] = 29 }'
check_status 0 explain close --cache 4G --depth 1
check_contains "$OUT" "It is a tie: recompute runs at 0.97"
check_contains "$OUT" "Break-even depth: 1."
check_not "storing is also said to win" grep -qiE 'storing wins|slower' "$OUT"

# Three words in four at 30 G/s, and the fourth at 3.75.
check_status 0 explain run --stored-pct 75 --csv
check_equal "partial" 10.91 "$(rounded partial.gops_per_s)"
check_equal "its memory" 1073741824 "$(value_of partial.memory_bytes "$OUT")"
check_equal "the other keys" "$(cat whole.csv)" "$(grep -v '^partial' "$OUT")"
check_lacks whole.csv partial
check_status 0 explain run --stored-pct 75
check_contains "$OUT" "Storing 75% of the dataset gives 10.9 G words/s"
check_contains "$OUT" "saves no memory"
check_lacks "$OUT" "upper limit"
check_lacks "$OUT" "rough"
check_status 0 explain run --stored-pct 75 --rounds 8 --csv
check_contains "$ERR" "The partial rate is rough"
check_status 0 explain run --stored-pct 12.5 --dataset 4G --in-flight 100
check_contains "$OUT" "saves 3.25 GiB"
check_contains "$OUT" "upper limit"
for end in 0:3.75 100:30.00; do
    check_status 0 explain run --stored-pct "${end%:*}" --csv
    check_equal "partial at ${end%:*}%" "${end#*:}" "$(rounded partial.gops_per_s)"
    check_status 0 explain run --stored-pct "${end%:*}"
    check_lacks "$OUT" "(not measured)"
done
for share in 100.1 -1 nan 1e1 50% 7,5 . ''; do
    check_refused "--stored-pct" explain run --stored-pct "$share"
done

# partial rows that the model misses bring a warning too, and change no prediction.
cp -r run halved && sed -i '1s/$/,stored_pct/; 2,$s/$/,/' halved/data/recompute.csv
echo 'recompute,Made-up card,partial,1073741824,268435456,8,1,1000000,ok,,,5.4545,0.5,100,75' >>halved/data/recompute.csv
check_status 0 explain halved --stored-pct 75 --csv
check_equal "partial beside its own row" 10.91 "$(rounded partial.gops_per_s)"
check_contains "$ERR" "off by up to 100.0%"
check_status 0 explain halved
check_lacks "$OUT" "estimate"

# The manual's advice depends on where the stored table would live, and is that of a real card.
grep '^| `[0-9]*[KMG]` |' "$checkout/docs/recompute.md" | tr -d '`' >advice
check_equal "rows of advice" 3 "$(wc -l <advice)"
while IFS='|' read -r _ dataset _ _ verdict _; do
    check_status 0 explain "$checkout/runs/reference/h100" --dataset "$(echo "$dataset" | xargs)" --cache 16K --depth 1
    check_contains "$OUT" "$(echo "$verdict" | xargs):"
done <advice
check_lacks "$OUT" "dataset itself fits"
check_status 0 explain run --dataset 16M
check_contains "$OUT" "dataset itself fits"

check_refused "--depth" explain run --depth 0
check_refused "--depth" explain run --depth 1.5
check_refused "--cache" explain run --cache -4M
check_refused "--dataset" explain run --dataset 0
check_refused "one item" explain run --dataset 63
check_refused "one item" explain run --cache 63
check_refused "needs a value" explain run --rounds
check_refused "twice" explain run --depth 1 --depth 2
check_refused "allowed: --dataset" explain run --size 1G
check_refused "one run" explain
check_refused "nowhere" explain nowhere
rm inputs/data/random-access.csv
check_refused "run the benchmark: random-access" explain inputs
check_status 0 explain --help
check_contains "$OUT" "--in-flight"
check_contains "$OUT" "--ids"

# The recorded runs are real cards, and the model is fitted to no row that it predicts.
for card in "$checkout"/runs/reference/*/meta.csv; do
    [ -f "$card" ] || continue
    rm -rf card && mkdir card && cp -r "$card" "${card%/*}/data" card
    check_status 0 "$BIN/memfathom-report" report card
    check "the model's error on $card" awk -F, '$1 == "model.median_error_pct" { met += $2 <= 5 }
        $1 == "model.max_error_pct" { met += $2 <= 10 } END { exit met != 2 }' card/report/findings.csv
done
