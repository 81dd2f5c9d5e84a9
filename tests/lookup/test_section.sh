#!/bin/sh
# The verdict's words, in `decide` and in the report, from made-up rows.
. tests/report/section.sh
printf '%s\n' processors,100 shared_bytes_per_processor,102400 l2_bytes,8388608 >>"$RUN/meta.csv"

# rows FUNCTION ENTRIES STREAM VARIANT=RATE...
rows() {
    [ -f "$ROWS" ] || echo function,entries,stream,variant,gops_per_s,status,pattern,entry_bytes,clock_mhz >"$ROWS"
    start=$1,$2,$3
    shift 3
    for pair; do echo "$start,${pair%=*},${pair#*=},ok,random,4,1000"; done >>"$ROWS"
}

# says TEXT...: however the lines are wrapped.
says() {
    for text; do
        tr -s ' \n' '  ' <"$OUT" >"$SCRATCH/flat"
        check_contains "$SCRATCH/flat" "$text"
    done
    check_lacks "$OUT" n/a
}
decide() { check_status 0 "$BIN/memfathom" decide "$RUN" "$@"; }

rows '<b>.c' 256 0 none=8000 compute=400 constant=100 shared=2000 global=1950
rows '<b>.c' 256 16 none=200 compute=190 shared=195
rows '<b>.c' 16 0 compute=400 shuffle=7000
rows '<b>.c' 4096 0 compute=400 global=800
rows '<b>.c' 262144 0 compute=400 global=410
rows '<b>.c' 16777216 0 compute=400 global=40
decide
says "Store it: a table in shared memory is 5 times as fast" "the answer changes"
decide --csv
check_equal "the CSV" "shared 8000 400 2000 4096" "$(for key in best none.gops_per_s compute.gops_per_s \
    shared.gops_per_s table_wins_up_to.entries; do value_of $key "$OUT" | sed 's/\.0*$//'; done | xargs)"
decide --entries 16
says "in registers (read by shuffle)" "the rate of shuffles"
decide --entries 256K
says "It is a tie"
decide --entries 16M
says "Compute it: that is 10 times as fast"
decide --stream 16
says "It is a tie" "limited by the stream"
check_refused "no rate for that size" "$BIN/memfathom" decide "$RUN" --entries 7
make_report
check_equal "the only function's" "shared 4096" "$(value_of lookup.best "$FINDINGS") $(finding lookup.table_wins_up_to_entries | sed 's/\.0*$//')"
check_contains "$PAGE" "&lt;b&gt;.c"
check_lacks "$PAGE" "<b>.c"

# `none` is the fastest, and never the best. A table that only ties has not won.
rm "$ROWS"
rows nf4 16 0 none=8000 compute=1000 shuffle=1040
rows nf4 8 0 compute=1000 shuffle=500
decide
says "It is a tie" "No table wins at any size from 8 to 16"
decide --csv
check_equal "best" shuffle "$(value_of best "$OUT")"
check_lacks "$OUT" table_wins_up_to

rows crc32 256 0 none=8000 compute=600 shared=2400
rows crc32 16 0 compute=600 shuffle=300
rows philox 1024 0 none=8000 compute=300 global=30
rows chain 1024 0 compute=5
sed -i '/^crc32,256,0,shared/s/,ok,/,noisy,/' "$ROWS"
make_report
cp "$SUMMARY" "$OUT"
says "A table wins for crc32. It is a tie for nf4. Computing wins for philox."
check_equal "findings" "shared compute compute" "$(for name in crc32 philox chain; do value_of "lookup.$name.best" "$FINDINGS"; done | xargs)"
draw_report
check_contains "$RUN/report/lookup-map.svg" ">philox<"
check_contains "$RUN/report/lookup-map.svg" ">0.1<"
check_refused "not a run of one function" "$BIN/memfathom" decide "$RUN"
