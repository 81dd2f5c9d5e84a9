#!/bin/sh
# The sector, the line and the banks come from the rows. Every card here is made up.
. tests/report/section.sh

# card SECTOR LINE L1_BYTES BANKS BANK_BYTES: the rows that such a card would give, with 2% of noise.
card() {
    awk -v sector="$1" -v line="$2" -v l1="$3" -v banks="$4" -v bank="$5" '
        function noisy(value) { return value * (0.99 + 0.02 * rand()) }
        function least(a, b) { return a < b ? a : b }
        function shared(stride, width,    lane, word, seen, queue, turns) {
            for (lane = 0; lane < least(32, banks); lane++) {
                word = int(lane * stride / bank)
                if (!seen[word]++ && ++queue[word % banks] > turns) turns = queue[word % banks]
            }
            print "shared", stride, width, "lanes", 40960, "ok", "",
                noisy(8000 * width / turns), "shared", turns
        }
        BEGIN {
            OFS = ","
            print "variant,stride,width,between,bytes,status,latency_cycles,gb_per_s,level,warp_cycles"
            for (stride = 4; stride <= 1024; stride *= 2) {
                shared(stride, 4)
                print "global", stride, 4, "lanes", "2147483648", "ok", "", 12000 / least(stride, 64), "DRAM",
                    least(stride, 64)
                for (bytes = 32768; bytes <= 2097152; bytes *= 2) {
                    missed = bytes * least(1, line / stride) > l1 ? least(1, stride / sector) : 0
                    print "global", stride, 4, "steps", bytes, "ok", noisy(40 + 250 * missed), "", "", ""
                }
            }
            for (padding = 1; padding <= 16; padding *= 2) shared(banks * bank + padding, 1)
        }' | awk -F, '{ print $0 "," (NR == 1 ? "gops_per_s" : $8 ? $8 / $3 : "") }' >"$SCRATCH/card.csv"
}

# report [AWK_CONDITION]: on the last card's rows, less those that the condition picks.
report() {
    awk -F, "NR == 1 || !(${1:-0})" "$SCRATCH/card.csv" >"$ROWS"
    make_report
}
geometry() {
    for key in sector.bytes line.bytes shared.banks shared.bank_bytes; do
        printf '%s/' "$(finding $key)"
    done
}

card 32 128 220000 32 4
report
check_equal "the usual geometry" 32/128/32/4/ "$(geometry)"
check_equal "DRAM slowdown" 16 "$(finding stride.dram_slowdown)"
check_equal "DRAM fetch" 64 "$(finding dram.fetch_bytes)"
says "structure of arrays" "of 128 B by 4 B"

# What the rows do not bracket is left out.
report "\$4 == \"steps\" && \$2 > 32"
check_equal "no stride past the sector" //32/4/ "$(geometry)"
report "\$4 == \"steps\" && \$2 > 128"
check_equal "no stride past the line" 32//32/4/ "$(geometry)"
report "\$4 == \"steps\" && \$5 > 131072"
check_equal "no buffer past L1" //32/4/ "$(geometry)"
report "\$3 == 1"
check_equal "no padded row" 32/128/// "$(geometry)"
report "\$1 == \"shared\" && \$2 >= 256"
check_equal "conflicts that never level off" 32/128/// "$(geometry)"
report "\$9 == \"DRAM\""
never_says "structure of arrays"

card 16 64 50000 16 4
report
check_equal "a smaller geometry" 16/64/16/4/ "$(geometry)"

card 64 256 100000 32 8
report
check_equal "a larger geometry" 64/256/32/8/ "$(geometry)"

card 128 128 100000 64 4
report
check_equal "no sectors" 128/128/64/4/ "$(geometry)"

# Neither `level` nor `warp_cycles` is needed, and the figures come back with meta.csv's help.
printf '%s\n' processors,100 l2_bytes,52428800 >>"$RUN/meta.csv"
cut -d, -f1-8,11 "$SCRATCH/card.csv" | sed '1s/$/,clock_mhz/; 2,$s/$/,1500/' >"$ROWS"
draw_report
check_equal "without its own columns" "128/128/64/4/ 16 64" \
    "$(geometry) $(finding stride.dram_slowdown) $(finding dram.fetch_bytes)"
is_drawn stride-banks
is_drawn stride

# Where the rates are edited and those columns are not, the rates decide.
awk -F, -v OFS=, 'NR > 1 && $8 { $8 = 100 * $3; $11 = 100 } { print }' "$SCRATCH/card.csv" >"$ROWS"
make_report
check_equal "level rates" "128/128/// 1" "$(geometry) $(finding stride.dram_slowdown dram.fetch_bytes)"
never_says "structure of arrays" "pad rows"
