#!/bin/sh
# The verdict, in `decide` and in the report, from made-up rows.
. tests/report/section.sh

# rows FUNCTION ENTRIES PATTERN,STREAM,WRITTEN,LOOKUPS,INDICES VARIANT=RATE...
rows() {
    [ -f "$ROWS" ] ||
        echo function,entries,pattern,stream,written,lookups,indices,variant,gops_per_s,status,entry_bytes,registers >"$ROWS"
    start=$1,$2,$3
    shift 3
    for pair; do echo "$start,${pair%=*},${pair#*=},ok,4,32"; done >>"$ROWS"
}
bare=random,0,0,,
decide() { check_status 0 "$BIN/memfathom" decide "$RUN" "$@"; }

# keys "OPTIONS" KEY=VALUE...: of --csv; no value means no such key.
keys() {
    # shellcheck disable=SC2086 # a list of words
    decide --csv $1
    shift
    for pair; do
        check_equal "${pair%=*}" "${pair#*=}" "$(value_of "${pair%=*}" "$OUT" | awk '{ print $1 == $1 + 0 ? $1 + 0 : $1 }')"
    done
}
opens_with() {
    head -n 1 "$OUT" >"$SCRATCH/first"
    check_matches "$SCRATCH/first" "$1"
    check "it fits in 25 lines" test "$(wc -l <"$OUT")" -le 25
}

rows '<b>.c' 256 $bare none=8000 compute=400 constant=100 shared=2000 global=1950
rows '<b>.c' 256 random,1,0,, compute=400 shared=1900
rows '<b>.c' 256 random,8,0,, compute=380 shared=390
rows '<b>.c' 256 random,16,0,, compute=190 shared=195
rows '<b>.c' 16 $bare compute=400 shuffle=7000
rows '<b>.c' 4096 $bare compute=400 global=800
rows '<b>.c' 262144 $bare compute=400 global=410
rows '<b>.c' 16777216 $bare compute=400 global=40
keys "" best=shared none.gops_per_s=8000 shared.gops_per_s=2000 table_wins_up_to.entries=4096 pattern=random \
    best.random=shared best.linear= tie_from.stream_bytes=8 shared.us=
keys "--entries 16" best=shuffle
keys "--stream 16" best=shared stream=16 tie_from.stream_bytes=
decide && opens_with '^Store it: .* 5 times'
decide --entries 256K && opens_with '^It is a tie'
decide --entries 16M && opens_with '^Compute it: .* 10 times'
check_refused "no rate for that size" "$BIN/memfathom" decide "$RUN" --entries 7
make_report
check_equal "the only function's" "shared 4096" "$(value_of lookup.best "$FINDINGS") $(finding lookup.table_wins_up_to_entries)"
says "&lt;b&gt;.c"
never_says "<b>.c"

# With no pattern named, the first line has both answers if they differ, and `best` is for random ones.
rows '<b>.c' 256 linear,0,0,, none=8000 compute=4000 shared=2000
decide && opens_with '^It depends.*store it.*compute it'
keys "" best=shared best.linear=compute
decide --pattern linear && opens_with '^Compute it'

# One noisy size is no win, but a noisy win among other wins is.
rm "$ROWS"
rows f.c 1 $bare none=9000 compute=1000 global=500
rows f.c 2 $bare compute=200 global=500
rows f.c 4 $bare compute=1000 global=500
sed -i '/^f.c,2,.*compute/s/,ok,/,noisy,/' "$ROWS"
keys "" best=compute table_wins_up_to.entries=
sed -i '/^f.c,4,/d; /^f.c,1,/s/compute,1000/compute,200/' "$ROWS"
keys "" table_wins_up_to.entries=2

# The verdict's own size counts as the verdict does, whatever its neighbours show.
sed -i '/^f.c,1,.*global/s/,500,/,100,/; s/^f.c,1,\(.*none\)/f.c,2,\1/' "$ROWS"
keys "" best=global table_wins_up_to.entries=2

# There is none where the two rows' spreads could reverse it: here a lead of 2.5 times.
cp "$ROWS" "$SCRATCH/steady"
spread() { sed "1s/\$/,spread_pct/; 2,\$s/\$/,$1/; /global/s/,ok,/,noisy,/" "$SCRATCH/steady" >"$ROWS"; }
spread 30 && keys "" best=global
spread 80 && check_status 1 "$BIN/memfathom" decide "$RUN" --csv
check_equal "a verdict from noise" "" "$(cat "$OUT")"
make_report
check_lacks "$FINDINGS" lookup.best
cp "$SCRATCH/steady" "$ROWS"

# Work that the compiler has dropped gets no verdict.
sed -i 's/none,9000/none,20/' "$ROWS"
check_refused "dropped its work" "$BIN/memfathom" decide "$RUN"

# A verdict is for the use that has `none`. Of tables that DRAM holds back alike, the cheapest wins.
rm "$ROWS"
rows nf4 16 random,0.53,0,,fields none=6000 compute=1000 shuffle=5950 constant=9 shared=5990 global=9 texture=9 \
    replicated=5000 paired=5900 permute=5000
rows nf4 16 $bare compute=1000 shuffle=7000
rows nf4 8 $bare compute=1000 shuffle=7000
rows gelu 65536 random,2,2,16384,fields none=10 compute=8.192 shared=4
rows crc32 256 $bare none=8000 compute=600 shared=610
rows chain 1024 $bare compute=5
keys "--function nf4" best=paired stream=0.53
keys "--function nf4 --stream 0" best=shuffle
keys "--function gelu" best=compute compute.us=2 written=2
decide --function nf4 && opens_with '^Store it'
check_refused "--function picks one of" "$BIN/memfathom" decide "$RUN"
draw_report
check_equal "findings" "paired compute shared compute" \
    "$(for name in nf4 gelu crc32 chain; do value_of "lookup.$name.best" "$FINDINGS"; done | xargs)"
is_drawn lookup-map

echo mine >"$SCRATCH/mine.cu"
check_refused "decide did not write it" "$BIN/memfathom" decide "$RUN" --function nf4 --cuda "$SCRATCH/mine.cu"

# A released run is still decided on.
RUN=runs/reference/h100
decide --function crc32 && opens_with '^Store it'
