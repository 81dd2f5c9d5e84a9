#!/bin/sh
# The gather program, on the host target.
. tests/lib.sh

files=tests/gather/files
gather() { "$BIN/memfathom-gather" --device host "$@"; }

check_status 0 gather --check
check_equal "statuses of the check" ok "$(column_of status "$OUT" | sort -u)"

# The same ids give the same result in any format, and the table ends at the largest.
check_status 0 gather --ids $files/good/2d-fortran.npy --item 12 --order given,sorted --reps 1
check_equal "bytes" $((128 * 12)) "$(column_of bytes "$OUT" | sort -u)"
check_equal "skews" "" "$(column_of skew "$OUT" | sort -u)"
check_contains "$OUT" "too short to fill the device"
checksums=$(column_of checksum "$OUT" | xargs)
check_status 0 gather --ids - --item 12 --order given,sorted --reps 1 <$files/good/series.csv
check_equal "checksums from a pipe" "$checksums" "$(column_of checksum "$OUT" | xargs)"
# shellcheck disable=SC2086 # six words
set -- $checksums
check_equal "a sort keeps the sum of one bag" "$1" "$2"
check "a sort changes the copy" test "$3" != "$4"

# Nearly all ids are one, and the sums stay exact from repeat to repeat.
check_status 0 gather --variant scatter-add --bytes 4K --item 1K --skew 4 --reps 2

check_status 0 gather --variant sum --bytes 1000 --item 48 --reps 1
check_equal "whole rows" 960 "$(column_of bytes "$OUT")"
check_equal "a row and its share of the bag's" 48.75 \
    "$(awk -F, 'NR == 2 { printf "%.2f", $15 / $14 }' "$OUT")"

check_status 0 gather --variant sum --bytes 17G --item 4
check_contains "$OUT" "an id has 32 bits"

# Tokens are hashed to the rows of each table, and padding is left out.
printf '%s\n' user,item ann,0x1f bob,-1 cy,0x1f di,cafe >"$SCRATCH/log.csv"
check_status 0 gather --variant sum,backward --ids "$SCRATCH/log.csv" --column item --hash --bytes 64K,1M --item 64K --reps 1
check_equal "ids and their options" "item yes" "$(for name in column hash; do column_of $name "$OUT" | sort -u; done | xargs)"
check_contains "$OUT" "1 ids of -1 were left out"
check_refused "Pick with --column" gather --ids "$SCRATCH/log.csv"
check_refused "--hash needs --bytes" gather --ids "$SCRATCH/log.csv" --column item --hash
check_refused "need --ids" gather --hash
check_refused 'numpy.load("tests/gather/files/bad/archive.npz")' gather --ids $files/bad/archive.npz
cp $files/bad/archive.npz "$SCRATCH/ids.pt"
check_refused "torch.load(" gather --ids "$SCRATCH/ids.pt"

check_refused "--item: 6 is not a multiple of 4" gather --item 6
check_refused "--item" gather --item 128K
check_refused "--skew" gather --skew -1
check_refused "$files/good/frame.csv: line 4: id 127 is beyond --bytes, which holds 127 rows" \
    gather --ids $files/good/frame.csv --item 4 --bytes 1K,508
check_refused "$files/bad/negative.npy: element 2: id -300 is negative" gather --ids $files/bad/negative.npy
check_refused "$SCRATCH/none: No such file" gather --ids "$SCRATCH/none"
check_refused "$files: Is a directory" gather --ids $files
