# End to end on the host target: `make run-all`, and the report of a real run that was killed.
. tests/lib.sh
RUN=$SCRATCH/run

printf '%s\n' 'latency --variant global --bytes 4K..1M' 'random-access --variant read --bytes 1M --item 64' \
    'recompute --variant stored,recompute --dataset 4M --cache 1M' >"$SCRATCH/small"
check_status 0 make -s run-all BUILD="${BUILD:-build}" DEVICE=host PROFILE=quick PLAN="$SCRATCH/small" RUN="$RUN"
check_equal "standard output, after what make built" "$(cat "$RUN/report/summary.txt")" \
    "$(sed -E '/^  (cc|nvcc|link) /d' "$OUT")"
check_contains "$ERR" "the page is $RUN/report/index.html"
check_contains "$RUN/topology.xml" '</topology>'
for fact in format,1 device,host target,host profile,quick; do
    check_matches "$RUN/meta.csv" "^$fact\$"
done
for key in hostname commit binding processors memory_bytes started seconds; do
    check "meta.csv has $key" test -n "$(value_of "$key" "$RUN/meta.csv")"
done
for bench in latency random-access recompute; do
    check_matches "$RUN/data/$bench.csv" "^$bench,host,.*,(ok|noisy),"
    check_equal "$bench's status" 0 "$(value_of "exit.$bench" "$RUN/meta.csv")"
    check_equal "$bench's rows" "$(grep -c "^$bench," "$RUN/data/$bench.csv")" "$(value_of "rows.$bench" "$RUN/meta.csv")"
done
check_equal "failed rows" "" "$(grep -h ,failed, "$RUN"/data/*)"
check_equal "unfinished files" "" "$(find "$RUN" -name '*.part')"
check_equal "the state" whole "$(value_of run.state "$RUN/report/findings.csv")"
if command -v gnuplot >/dev/null; then
    check_contains "$RUN/report/index.html" '<svg'
fi

# A run says once that it fell back to the CPU, and only then.
check_lacks "$ERR" "no NVIDIA GPU"
if [ "$("$BIN/memfathom-device" target auto)" = host ]; then
    check_status 0 "$BIN/memfathom" run --profile quick --plan "$SCRATCH/small" --out "$RUN"
    check_equal "the lines with the notice" 1 "$(grep -n 'no NVIDIA GPU.*H100 report' "$ERR" | cut -d : -f 1)"
    check_status 0 "$BIN/memfathom" latency --variant global --bytes 4K
    check_equal "a benchmark's notices" 1 "$(grep -c CPU "$ERR")"
fi

# The sweep would take minutes, so the kill always lands inside it.
printf '%s\n' "latency --variant global --bytes 4K..8M+4K --reps 50" >"$SCRATCH/plan"
has_rows() { [ "$(grep -sc '' "$SCRATCH/cut/data/latency.csv.part")" -gt 3 ]; } 2>/dev/null
"$BIN/memfathom" run --device host --plan "$SCRATCH/plan" --out "$SCRATCH/cut" >/dev/null 2>&1 &
driver=$!
check "rows appear as they are measured" eventually has_rows
kill -s KILL "$driver"
wait "$driver" 2>/dev/null
check_status 0 "$BIN/memfathom" report "$SCRATCH/cut"
check_matches "$OUT" '[Pp]artial'
check_equal "the last byte" "" "$(tail -c 1 "$SCRATCH/cut/data/latency.csv.part")"
