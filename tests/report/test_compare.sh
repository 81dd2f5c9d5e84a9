#!/bin/sh
# memfathom compare, on made-up runs: how it matches points, and its files. tests/health has the verdicts.
# shellcheck disable=SC2016 # the $ are awk's
. tests/lib.sh
. tests/report/round_numbers.sh

# Without gnuplot, which is slow to start; `draw` has it.
compare() { PATH=/nowhere "$BIN/memfathom-report" compare --out out "$@"; }
draw() { "$BIN/memfathom-report" compare --out out "$@"; }
copy() { rm -rf "$1" && cp -r base "$1"; }
scale() { edit_csv "$1" '{ $at["gops_per_s"] *= '"$2"' }'; }
# verdict RUN VARIANT
verdict() { awk -F, -v run="$1" -v variant="$2" '$2 == run && $7 == variant { print $8 }' out/comparison.csv; }

cd "$SCRATCH" || exit 1
round_run base

check_status 0 compare base base --tolerance 0
check_matches "$OUT" '^random-access read +same \(\+0.0%\)$'
check_contains "$OUT" "a slowdown of 8"
check_contains "$OUT" "gnuplot is not installed"

copy cut && scale cut/data/random-access.csv 0.8
check_status 1 compare base cut --tolerance 5
check_contains "$OUT" "cut: random-access/read 20.0% slower"
check_contains "$ERR" "random-access"
check_equal "the other benchmarks" same "$(verdict cut stored)"
check_equal "points that are slower" 42 "$(grep -c ',slower,' out/points.csv)"
check_status 0 compare base cut
check_status 0 compare base cut --tolerance 20%
check_status 0 compare cut base --tolerance 5
check_contains "$OUT" " 25.0% faster"

copy split && edit_csv split/data/latency.csv '$at["bytes"] ~ /^(1048576|2097152|4194304|8388608)$/ { $at["latency_ns"] *= NR % 2 ? 1.5 : 1 / 1.5 }'
check_status 0 compare base split
check_equal "as many points faster as slower, by one factor" same "$(verdict split global)"

copy late && edit_csv late/data/latency.csv '{ $at["latency_ns"] *= 1.25 }'
check_status 1 compare base base late --tolerance 5
check_contains "$OUT" "latency/global 20.0% slower"

copy wide && scale wide/data/random-access.csv 0.96
check_status 0 compare base wide
check_equal "beyond the spread" slower "$(verdict wide read)"
edit_csv wide/data/random-access.csv '{ $at["spread_pct"] = 4.5 }'
check_status 0 compare base wide
check_equal "within the spread" same "$(verdict wide read)"
check_status 1 compare base wide --tolerance 3

copy noisy
for file in noisy/data/*; do edit_csv "$file" '{ $at["status"] = "noisy" }'; done
check_status 1 compare base noisy --tolerance 5
check_contains "$ERR" "that is ok in both"
check_status 1 compare noisy base --tolerance 5
check_status 0 compare base noisy

# What failed or vanished does not pass the gate.
copy failed && edit_csv failed/data/recompute.csv 'NR == 4 { $at["gops_per_s"] = $at["load_pct"] = ""; $at["status"] = "failed" }'
check_status 1 compare base failed --tolerance 5
check_equal "a failed row" failed "$(verdict failed recompute)"
copy brief && edit_csv brief/data/recompute.csv '$3 == "stored" { next }'
check_status 1 compare base brief --tolerance 5
check_equal "a lost variant" missing "$(verdict brief stored)"
echo profile,quick >>brief/meta.csv
check_status 0 compare base brief --tolerance 5
copy apart && for file in apart/data/*; do edit_csv "$file" '{ $4 = $4 1 }'; done
check_status 1 compare base apart --tolerance 5

# Rows and columns in another order, repeated rows, and a spreadsheet's spelling.
copy saved
for file in saved/data/*; do
    awk -F, '{ line = $NF; for (i = NF - 1; i > 0; i--) line = line ";" $i; gsub(/\./, ",", line) }
             NR == 1 { print line "\r"; next } { rows = line "\r\n" line "\r\n" rows }
             END { printf "%s", rows }' "$file" | sed 's/;4096;/;4 KiB;/' >new && mv new "$file"
done
check_status 0 compare base saved --tolerance 0
check_equal "points matched" 74 "$(grep -c ',same,' out/points.csv)"

# The parameters of a benchmark that someone added stand between variant and status.
copy added && printf '%s\n' variant,colour,status,latency_ns,mine a,red,ok,5,1 a,blue,ok,9,2 >added/data/paint.csv
check_status 0 compare added added
check_contains out/points.csv "paint,a,colour blue,same"

# Without load_pct, the most in flight that was not skipped fills the device.
copy loaded
printf 'random-access,Made-up card,read,4096,%s\n' 64,8,ok,,,1,0.5,0.1 64,2000000,skipped,,,,, \
    128,500000,ok,,,60,0.5,100 >>loaded/data/random-access.csv
cp -r loaded bare && sed -i 's/,[^,]*$//' bare/data/r*.csv
check_status 0 compare loaded bare --tolerance 0
check_equal "points matched" 76 "$(grep -c ',same,' out/points.csv)"
scale bare/data/random-access.csv 0.8
check_status 1 compare loaded bare --tolerance 5
check_contains "$OUT" "random-access/read 20.0% slower"
# private-memory never has the column, and the most of one profile is not the most of another.
printf '%s\n' variant,in_flight,status,gops_per_s values,32,ok,1 >bare/data/private-memory.csv
check_status 0 compare bare bare
check_contains out/points.csv "values,in_flight 32,same"

# Two GPUs of one machine are next to different NUMA nodes.
for node in 0 1; do
    copy "socket$node"
    printf '%s\n' variant,bytes,numa_node,status,gb_per_s "to-host,4M,$node,ok,40" \
        "to-host,1G,$node,ok,50" "to-host,1G,$((1 - node)),ok,25" >"socket$node/data/transfer.csv"
done
check_status 0 compare socket0 socket1 --tolerance 0
check_equal "points matched" 3 "$(grep -c ',to-host,.*,same,' out/points.csv)"

# Fewer than five runs show no scatter, so they get the margins of healthy cards.
for case in 0.87:0.65:same 0.83:0.45:slower; do
    shares=${case%:*}
    rm -rf third && cp -r socket0 third
    scale third/data/random-access.csv "${shares%:*}"
    edit_csv third/data/transfer.csv '{ $at["gb_per_s"] *= '"${shares#*:}"' }'
    check_status 0 compare socket0 socket1 third --against median
    check_equal "on the card" "${case##*:}" "$(verdict third read)"
    check_equal "through the host" "${case##*:}" "$(verdict third to-host)"
done

# A CPU is full with far fewer chains. Its name is the user's text, and stays text.
copy cpu
printf '%s\n' device,host target,host 'cpu,<script>`id`' 'hostname,=1+1' >>cpu/meta.csv
edit_csv cpu/data/recompute.csv '{ $at["in_flight"] = 32; $at["gops_per_s"] /= $3 == "stored" ? 100 : 400 }'
check_status 0 draw base cpu
check_matches "$OUT" 'recompute stored +100 times slower'
check_matches "$OUT" "^B .*a slowdown of 32"
check_lacks "$OUT" "behind the first"
check_lacks out/index.html '<script>`'
check_lacks out/index.html "n/a"
check_contains out/comparison.csv ",'=1+1,"
if command -v gnuplot >/dev/null; then
    check_contains out/latency.svg "A (base)"
    check_contains out/latency.svg "B (cpu)"
    check_contains out/index.html "What recomputing costs"
fi

# A fleet: 60 runs within 1.5% of each other, three slowed, an older model, and two that died.
mkdir -p job/nodes/silent
for node in $(seq 10 69); do
    cp -r base "job/nodes/n$node" && echo "hostname,host$node" >>"job/nodes/n$node/meta.csv"
    scale "job/nodes/n$node/data/recompute.csv" "(0.985 + $node * 7 % 31 / 1000)"
done
for node in 10 33 69; do scale "job/nodes/n$node/data/recompute.csv" 0.85; done
for node in 20 21 22; do
    echo "device,Older card" >>"job/nodes/n$node/meta.csv"
    scale "job/nodes/n$node/data/random-access.csv" 0.5
done
check_refused "silent is not a run" compare job
rmdir job/nodes/silent
check_status 1 compare job --against median --tolerance 5
check_equal "beyond the tolerance" "n10 n33 n69" "$(grep -o '^  n[0-9]*' "$OUT" | sort | xargs)"
mkdir job/nodes/silent
sed -i /^seconds/d job/nodes/n40/meta.csv
echo '"' >>job/nodes/n41/data/latency.csv
check_status 0 draw job job/nodes/never --against median
check_equal "named" "n10 n33 n40 n41 n69 never silent" \
    "$(sed -nE 's/^  ([a-z0-9]+).*/\1/p' "$OUT" | sort | xargs)"
check_contains out/index.html "host40"
check_lacks out/index.html "host50"
check_status 1 compare base base job/nodes/silent --against median --tolerance 5

check_refused "two or more" compare base
check_refused "nowhere" compare base nowhere
check_refused "none of the runs" compare nowhere never --against median
check_refused "not one of first" compare base base --against mean
for tolerance in -1 101 five 5%5 0x5 nan ''; do
    check_refused "--tolerance" compare base base --tolerance "$tolerance"
done
check_refused "not a folder" "$BIN/memfathom-report" compare base base --out base/meta.csv

# A word with one dash is an operand if it names something, for every subcommand.
cp -r base ./-x && cp -r base ./-h && cp base/data/latency.csv ./-l.csv
for words in "compare -x --out out -h" "compare --out out base -- -x" "report -x" "report -h" \
    "explain -x" "levels -l.csv"; do
    # shellcheck disable=SC2086 # a list of words
    check_status 0 env PATH=/nowhere "$BIN/memfathom-report" $words
    check_lacks "$OUT" "[OPTION]"
done
check "the folder -h is reported" test -f ./-h/report/index.html
check_refused "'-y' is not an option" compare base -y

# By default each comparison gets a folder of its own, which a later wildcard passes over.
mkdir runs && cp -r base cut runs
for _ in 1 2; do
    check_status 0 env PATH=/nowhere "$BIN/memfathom-report" compare runs/*
done
check_equal "pages" 2 "$(find runs -name index.html | wc -l)"

# Nothing is written over but an earlier comparison, and nothing into a run.
for file in index.html comparison.csv points.csv latency.svg latency.pdf latency.gp; do
    rm -rf mine && mkdir mine && echo run,verdict,beyond_tolerance >"mine/$file"
    check_refused "would be lost" "$BIN/memfathom-report" compare base base --out mine/new/..
    check_equal "what it holds" run,verdict,beyond_tolerance "$(cat mine/*)"
done
echo precious >out/tlb.svg
check_refused "would be lost" compare base base
ln -s base/data link && before=$(fingerprint base)
for folder in base base/data base/report base/data/new/ base/new/../data link; do
    check_refused "a part of the run" "$BIN/memfathom-report" compare base cut --out "$folder"
done
check_equal "the run" "$before" "$(fingerprint base)"
