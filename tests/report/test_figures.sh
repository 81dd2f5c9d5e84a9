#!/bin/sh
# A figure's own script, its formats, and a gnuplot that misbehaves.
# shellcheck disable=SC2016 # the $ are awk's
. tests/lib.sh
. tests/report/round_numbers.sh

RUN=$SCRATCH/run
round_run "$RUN"
edit_csv "$RUN/data/random-access.csv" '$4 == 4096 { $at["spread_pct"] = 40 }'
check_refused "'gif' is not one of svg, pdf, png" "$BIN/memfathom" report "$RUN" --figures pdf,gif
check_status 0 "$BIN/memfathom" report "$RUN" --figures pdf,png
check_equal "complaints" "" "$(cat "$ERR")"
for script in "$RUN"/report/*.gp; do
    check_equal "${script##*/} as PDF" %PDF "$(head -c 4 "${script%.gp}.pdf")"
    check_equal "${script##*/} as PNG" PNG "$(head -c 4 "${script%.gp}.png" | tail -c 3)"
done

# Alone in another folder, plain gnuplot draws the same picture.
mkdir "$SCRATCH/elsewhere" && cp "$RUN"/report/*.gp "$SCRATCH/elsewhere"
redraw() { (cd "$SCRATCH/elsewhere" && gnuplot "$@"); }
# Less the groups, whose pen gnuplot keeps from one picture to the next.
strokes() { grep -v '^<g \|^</g>' "$1" | cksum; }
for script in "$SCRATCH"/elsewhere/*.gp; do
    name=$(basename "$script" .gp)
    check_status 0 redraw "$name.gp"
    check_equal "$name" "$(strokes "$RUN/report/$name.svg")" "$(strokes "$SCRATCH/elsewhere/$name.svg")"
done
sed -i 's/^heading = .*/heading = "My own words"/' "$SCRATCH/elsewhere/latency.gp"
check_status 0 redraw latency.gp
check_contains "$SCRATCH/elsewhere/latency.svg" ">My own words<"

# Sizes have binary ticks, and the highest point, at 300 ns, lies under a tick.
for tick in "32 KiB" "1 GiB" 500; do
    check_contains "$RUN/report/latency.svg" ">$tick<"
done
check_contains "$RUN/report/latency.gp" "spread_count = 0"
check_matches "$RUN/report/random-access.gp" '^4096 120 24 '

# A script that was edited in its place is not lost; the other formats of an earlier report are drawn again.
cp "$SCRATCH/elsewhere/latency.gp" "$RUN/report/latency.gp"
cp "$SCRATCH/elsewhere/latency.gp" "$RUN/report/mine.gp"
rm "$RUN"/report/*.png "$RUN"/report/*.pdf && echo stale >"$RUN/report/latency.pdf"
check_status 0 "$BIN/memfathom" report "$RUN"
check_contains "$RUN/report/latency.gp.saved" "My own words"
check_contains "$RUN/report/mine.gp" "My own words"
check_equal "kept files" "$RUN/report/latency.gp.saved" "$(find "$RUN/report" -name '*.saved*')"
check_equal "the PDF" %PDF "$(head -c 4 "$RUN/report/latency.pdf")"

# Nor is one that an editor saved as UTF-16, or one that is too large to be read.
printf '\377\376#\0 \0m\0i\0n\0e\0' | tee "$SCRATCH/wide.gp" >"$RUN/report/latency.gp"
truncate -s 65M "$RUN/report/random-access.gp"
check_status 0 "$BIN/memfathom" report "$RUN"
check "a script in UTF-16 is kept whole" cmp "$SCRATCH/wide.gp" "$RUN/report/latency.gp.saved-2"
check_equal "the bytes kept of a large script" 68157440 "$(wc -c <"$RUN/report/random-access.gp.saved")"

# In the newest reference run every slot and mark of every script has a value, so none is misspelt.
cp -R runs/reference/h200 "$SCRATCH/card"
check_status 0 env PATH=/nowhere "$BIN/memfathom-report" report "$SCRATCH/card"
known=$(cut -d, -f1 "$SCRATCH/card/meta.csv" "$SCRATCH/card/report/findings.csv" && echo l1_bytes l3_bytes)
for script in plots/*.gp; do
    name=$(sed -n 's/^# benchmark: //p' "$script")
    name=${name:-$(basename "$script" .gp)}
    until [ -d "bench/$name" ] || [ "$name" = "${name%-*}" ]; do name=${name%-*}; done
    rows=$SCRATCH/card/data/$name.csv
    [ -f "$rows" ] || continue
    check_equal "unknown names in $script" "" "$(grep '^#' "$script" | grep -oE '(\{\{|: \$)[a-z0-9_.]+' |
        tr -d '{:$ ' | grep -vxF "$(echo "$known" | cat - "$rows" | sed '/^bench,/q' | tr ', ' '[\n*]')")"
done

# Each of our sections stands in one of the page's parts.
check_lacks "$SCRATCH/card/report/index.html" "More questions"

# A variant keeps its colour from figure to figure, and a series that another would hide is wider.
hue_of() { sed -n "s/^hue\[[0-9]*\] = \([0-9]*\);.* = \"$1\".*/\1/p" "$SCRATCH"/card/report/"$2"*.gp | sort -u; }
check_equal "colours of one variant" 2 "$(hue_of evict-first cache-hints)"
check_equal "colours of another" 3 "$(hue_of copy bandwidth)"
check_matches "$SCRATCH/card/report/async-copy.gp" 'covers\[1\] = [1-9]'

# This gnuplot hangs. It only brings forward the alarm that it was started with, if there is one.
mkdir "$SCRATCH/bin"
printf '%s\n' "#!$(command -v perl)" 'alarm(1) or exit 1; sleep 600;' >"$SCRATCH/bin/gnuplot"
chmod +x "$SCRATCH/bin/gnuplot"
check_status 0 env PATH="$SCRATCH/bin" "$BIN/memfathom-report" report "$RUN"
check_contains "$ERR" "gnuplot drew nothing in 30 s"
check_contains "$RUN/report/summary.txt" "8 times slower"
