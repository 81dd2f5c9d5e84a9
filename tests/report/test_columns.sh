#!/bin/sh
# `levels` on tables as other tools print them, and as R and pandas save ours.
. tests/lib.sh

levels() { "$BIN/memfathom-report" levels "$@"; }
cd "$SCRATCH" || exit 1

# table FORMAT UNIT: 1.5 up to 32 KiB and 16.125 up to 4 MiB. The format takes a size and a latency.
table() {
    awk -v format="$1" -v unit="$2" 'BEGIN {
        for (bytes = 1024; bytes <= 2 ^ 22; bytes *= 2)
            printf format "\n", bytes / unit, bytes <= 32768 ? 1.5 : 16.125 }'
}

# reads_right ARGUMENT...
reads_right() {
    check_status 0 levels "$@"
    check_equal "levels" "32768 1.5 0 16.125" \
        "$(awk -F, 'NR > 1 { print $2 + 0, $3 + $4 }' "$OUT" | xargs)"
}

{ echo 'clock: 1700 1700 1700 1700 1700' && table '  2000 1700 %8.1f   9.9 %.3f 7' 1024; } >spaces
reads_right spaces --columns 3:KiB,5:cycles
check_matches "$OUT" '^1,32768,1\.50*,$'
reads_right --columns 3:kb,5:NS - <spaces
check_matches "$OUT" '^1,32768,,1\.50*$'
check_refused "--columns 1:KiB,2:ns" levels spaces

{ printf '"stride=128\n# size, time; both\n25 May, 2 runs\n' && table '%.5f %.3f' 1048576; } >quote
reads_right quote --columns 1:MiB,2:ns
{ printf '\357\273\277Region,Latency (ns)\r\n' && table '%d,%f\r\n' 1024; } >commas
reads_right commas --columns 1:KiB,2:ns
table '%d\t\t%.3f\ta, b; c' 1 >tabbed
reads_right tabbed --columns 1:B,3:ns
table '"%d";"%.4f"' 1024 | tr . , >semicolons
reads_right semicolons --columns 1:KiB,2:ns
table '%d %.4f' 1024 | tr . , >decimal-commas
reads_right decimal-commas --columns 1:KiB,2:ns
{ table '%dK %.3f' 1024 && printf '8M failed\n16M\ntotal 13\n'; } >suffixes
reads_right suffixes --columns 1:B,2:ns

check_refused "no line with numbers in columns 1 and 9" levels spaces --columns 1:B,9:ns
for columns in 1:B 1,2 0:B,2:ns -1:B,2:ns 1:,2:ns 99999999999999999999:B,2:ns; do
    check_refused "such as 3:KiB,5:cycles" levels spaces --columns "$columns"
done
check_refused "not a unit of size" levels spaces --columns 5:cycles,3:KiB
check_refused "not a unit of latency" levels spaces --columns 3:KiB,5:us
check_refused "column 3 twice" levels spaces --columns 3:KiB,3:ns
printf 'size time\n4 1.5\n8 -1.5\n' >negative
check_refused "negative:3" levels negative --columns 1:KiB,2:ns

# 16.125 may be sixteen thousand, and the advice settles it.
for mark in . ','; do
    { printf 'bytes\tlatency_ns\n' && table '%d\t%.3f' 1 | tr . $mark; } >three.tsv
    check_refused "three.tsv:2: latency_ns \"1${mark}500\" is ambiguous" levels three.tsv
    check_contains "$ERR" "add a 0 to the end of this one number"
    sed '2s/$/0/' three.tsv >advised.tsv
    reads_right advised.tsv
done

{ echo '"","bytes","latency_cycles","latency_ns"' && table '"1",%d,NA,%.3f' 1; } >r.csv
reads_right r.csv

# A line whose columns mean something else than the others' is refused.
table '%d KB %.1f ns' 1024 | sed 's/^1024 KB/1 MB/' >units
check_refused "units:11: the size is in MB" levels units --columns 1:KiB,3:ns
table '%d KB %.3f ns' 1024 >one-unit
reads_right one-unit --columns 1:KiB,3:ns
check_refused "one-unit:1: the size is in KB" levels one-unit --columns 1:MiB,3:ns
for unit in MBytes Mo megabytes '(MiB)'; do
    sed "s/^1024 KB/1 $unit/" one-unit >spelt
    check_refused "spelt:11: the size is in $unit" levels spelt --columns 1:KiB,3:ns
done
{ echo bytes,latency_ns,note && table '%d,%.1f,' 1 | sed 's/^1024/1,024/'; } >split.csv
check_refused 'split.csv:2: latency_ns "024"' levels split.csv
sed '$s/16.125 ns/0.016 us/' one-unit >micro
check_refused "micro:13: the latency is in us" levels micro --columns 1:KiB,3:ns
sed 's/ ns/ns/; 1,4s/ns//' one-unit >glued
check_refused "glued:5: it has no plain number" levels glued --columns 1:KiB,3:ns
for mark in 's/$/*/' 's/ / </' 's/ / B /'; do
    table '%d %.3f' 1024 | sed "1,6$mark" >marked
    check_refused "marked:3:" levels marked --columns 1:KiB,2:ns
done
for gap in ' ' ','; do
    table "%d$gap%.3f" 1024 | sed -E "s/^([0-9])([0-9]{3})/\\1$gap\\2/" >grouped
    check_refused "grouped:11: its numbers do not line up" levels grouped --columns 1:KiB,2:ns
done
table '%d %.3f' 1 | sed -E ':more; s/^([0-9]+)([0-9]{3})/\1,\2/; t more' >thousands
reads_right thousands --columns 1:B,2:ns
table '%d %.3f' 1024 | sed '3,5s/ /\t/' >blanks
reads_right blanks --columns 1:KiB,2:ns

# Two curves are refused, in any order and at any sizes. Repeats that agree are one curve.
table '%d %.3f' 1 >first
awk '{ print $1, $2 * ($1 > 2 ^ 18 ? 3 : 1) }' first >slower
awk '{ print $1 * 1.5, $2 }' slower >between
cat first slower >blocks
cat first between >other-sizes
sort -n blocks >interleaved
{ tac first && tac slower; } >falling
{ awk 'NR <= 5 { print $1 * 1.5, $2 * 2 }' first && cat first; } >short-first
for file in short-first blocks other-sizes interleaved falling; do
    check_refused "the sizes start again" levels "$file" --columns 1:B,2:ns
done
{ echo bytes,latency_ns && tr ' ' , <blocks; } >blocks.csv
check_refused "blocks.csv:24: the sizes start again, with other latencies from 512 KiB on" levels blocks.csv
cat first first slower first first >repeats
reads_right repeats --columns 1:B,2:ns

{ echo device,bytes,latency_ns && table 'one card,%d,%.3f' 1 && table 'another,%d,%.3f' 1; } >two.csv
check_refused "two.csv:15: this row is of another, but others are of one card" levels two.csv
{ echo status,bytes,latency_ns && table 'noisy,%d,%.3f' 1; } >noisy.csv
check_refused "rows that are not noisy" levels noisy.csv
