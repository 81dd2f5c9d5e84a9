#!/bin/sh
# explain --ids, on a made-up card and on the reference runs.
. tests/lib.sh
. tests/report/keys.sh
. tests/gather/card.sh

RUN=$SCRATCH/run
IDS=$SCRATCH/ids.txt
made_up_card "$RUN"
explain() { "$BIN/memfathom" explain "$@"; }
answer() { value_of "$1" "$OUT" | awk -v format="%.${2:-0}f" '{ printf format, $1 }'; }
unwrap() { tr '\n' ' ' <"$OUT" >"$SCRATCH/text"; }

# Twice through 51 MB of rows: every one misses, and takes two lines and 8 streamed bytes.
awk 'BEGIN { for (at = 0; at < 400000; at++) print at % 200000 }' >"$IDS"
check_status 0 explain "$RUN" --ids "$IDS" --item 256 --csv
check_equal "ids" "400000 200000" "$(answer ids.count) $(answer ids.distinct)"
check_equal "shares" "0 0 100" "$(answer l1.share_pct) $(answer l2.share_pct) $(answer dram.share_pct)"
check_equal "rate" 9.70 "$(answer gather.gops_per_s 2)"
check_matches "$OUT" '^sorted.gain,1\.9[3-5]' # half of them hit, and all still stream
check_equal "half the bytes, and still too many" 2.0 "$(answer half_row.gain 1)"
check_contains "$ERR" "no gather rows to check it against"
check_equal "a launch takes 5.2 us more" 46.4 "$(answer batch.us 1)"
check_documented "$OUT"

check_status 0 explain "$RUN" --ids="$IDS" --item=256 --bytes 32G
unwrap
check_matches "$OUT" "L2 +16 MiB"
check_contains "$SCRATCH/text" "The limit is DRAM"
check_matches "$SCRATCH/text" "about 46.4 us for this list.*sorted, the batch would take 26.[3-6] us"
check_contains "$SCRATCH/text" "does not fit in this device's 16 GiB"
check_lacks "$OUT" n/a

# At 64 bytes the same rows fit L2, and only the first lap misses.
check_status 0 explain "$RUN" --ids "$IDS" --item 64 --csv
check_equal "share of DRAM" 50 "$(answer dram.share_pct)"
check "with warm caches none does" test "$(answer steady.gops_per_s)" -gt 400

# 50,000 rows that L2 holds. When they lie far apart, most miss the TLB: one in 5.7 cycles of each SM.
echo peak_clock_mhz,2000 >>"$RUN/meta.csv"
for apart in 2 10000; do
    awk -v apart=$apart 'BEGIN { for (at = 0; at < 200000; at++) print at * 7919 % 50000 * apart }' >"$IDS"
    check_status 0 explain "$RUN" --ids "$IDS" --item 64 --csv
    check_equal "bound, $apart rows apart" $((apart > 2)) "$(grep -c '^gather.bound,tlb' "$OUT")"
done
check_equal "the rate of translations" 35 "$(answer gather.gops_per_s)"

# Scattered rows of 32 bytes cost as much as smaller ones, and no id comes twice.
awk 'BEGIN { for (at = 0; at < 1000; at++) print at * 7919 % 1000 * 100 "\n-1" }' >"$IDS"
check_status 0 explain "$RUN" --ids "$IDS" --item 32 --csv
check_equal "gains" "1.0 1.0" "$(answer sorted.gain 1) $(answer half_row.gain 1)"
check_equal "padding" "1000 1000" "$(answer ids.count) $(answer ids.padding)"
check_status 0 explain "$RUN" --ids "$IDS" --item 64K --column 1 --hash --bytes 640K --csv
check_equal "hashed into ten rows" 10 "$(answer ids.distinct)"
check_status 0 explain --ids --help
check_contains "$OUT" --hash

# Measured rows change the trust, and not the prediction.
check_status 0 explain "$RUN" --ids "$IDS" --item 4 --csv
rate=$(value_of gather.gops_per_s "$OUT")
check_lacks "$OUT" half_row
printf '%s\n' variant,bytes,item,skew,order,gops_per_s,status sum,68719476736,256,0,given,4.85,ok >"$RUN/data/gather.csv"
check_status 0 explain "$RUN" --ids "$IDS" --item 4 --csv
check_equal "rate" "$rate" "$(value_of gather.gops_per_s "$OUT")"
check_equal "error" 100 "$(answer gather.model.max_error_pct)"
check_contains "$ERR" "rough estimate"
check_documented "$OUT"

for reference in runs/reference/*; do
    check_status 0 explain "$reference" --ids tests/gather/files/good/2d.npy --item 256 --csv
    check_equal "five of six ids are new" 83 "$(answer dram.share_pct)"
    check "the model keeps its aim on $reference" test "$(answer gather.model.max_error_pct)" -le 25
done

check_refused "needs --item" explain "$RUN" --ids "$IDS"
check_refused "a multiple of 4" explain "$RUN" --ids "$IDS" --item 6
check_refused "--bytes: '0' is zero" explain "$RUN" --ids "$IDS" --item 4 --bytes 0
check_refused "one run folder" explain --ids "$IDS" --item 4
check_refused "$IDS: line 643: id 99900 is beyond --bytes" explain "$RUN" --ids "$IDS" --item 4 --bytes 4K
check_refused "fraction.npy: header:" explain "$RUN" --ids tests/gather/files/bad/fraction.npy --item 4

# What a run lacks is named.
rows=$RUN/data/random-access.csv
sed -i -E '/^read,[0-9]{10,},128,/d' "$rows"
check_status 0 explain "$RUN" --ids "$IDS" --item 256 --csv
check_equal "the rate with lines measured to 512 MiB only" 9.70 "$(answer gather.gops_per_s 2)"
sed -i -E '/^read,[0-9]{8,},128,/d' "$rows"
check_status 0 explain "$RUN" --ids "$IDS" --item 256 --csv
check_contains "$ERR" "no random reads of 128 bytes"
sed -i '12,$d' "$rows"
check_refused "over tables from 128 KiB to 64 MiB" explain "$RUN" --ids "$IDS" --item 4
sed -i '/^l2_bytes/d' "$RUN/meta.csv"
check_refused "lacks the key l2_bytes" explain "$RUN" --ids "$IDS" --item 4
rm "$rows"
check_refused "lacks random-access rows" explain "$RUN" --ids "$IDS" --item 4

# A CPU has an L3 too. 20,000 rows of 256 bytes fit it, and not the L2.
made_up_card "$RUN"
printf '%s\n' key,value format,1 target,host processors,2 l1_bytes,32768 l2_bytes,1048576 l3_bytes,16777216 >"$RUN/meta.csv"
awk 'BEGIN { for (at = 0; at < 80000; at++) print at % 20000 }' >"$IDS"
check_status 0 explain "$RUN" --ids "$IDS" --item 256 --csv
check_equal "shares" "0 75 25" "$(answer l2.share_pct) $(answer l3.share_pct) $(answer dram.share_pct)"
check_lacks "$ERR" "overestimate DRAM"
sed -i 's/^l3_bytes.*/l3_bytes,314572800/' "$RUN/meta.csv"
sed -i '32,$d' "$rows"
check_status 0 explain "$RUN" --ids "$IDS" --item 256 --csv
check_contains "$ERR" "overestimate DRAM"

echo 'other_processes,1' >>"$RUN/meta.csv"
check_status 2 explain "$RUN" --ids "$IDS" --item 256
check_contains "$ERR" "gives no verdict"
