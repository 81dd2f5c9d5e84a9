#!/bin/sh
# The page in headless Chromium: on a phone, on a desktop and in print. inspect.html has the checks.
. tests/lib.sh
. tests/report/round_numbers.sh

browser=$(command -v chromium || command -v google-chrome) || skip "Chromium is not installed"

# Root may not use the sandbox. No name resolves, so the browser is offline.
browse() {
    check_status 0 env HOME="$SCRATCH" "$browser" --headless --no-sandbox --disable-gpu \
        --hide-scrollbars --user-data-dir="$SCRATCH/profile" --allow-file-access-from-files \
        --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "$@"
}

cp -R tests/report/format-1 "$SCRATCH/cpu"
round_run "$SCRATCH/odd"
printf 'device,<script>%080d</script>\nmig,on\n' 0 >>"$SCRATCH/odd/meta.csv"
printf 'variant,status,note\nv,failed,<img src=%080d>\n' 0 >"$SCRATCH/odd/data/new.csv"
for reference in runs/reference/*/; do
    [ ! -d "$reference" ] || cp -R "$reference" "$SCRATCH/$(basename "$reference")"
done

pages=
for run in "$SCRATCH"/*/; do
    check_status 0 "$BIN/memfathom-report" report "$run"
    check_equal "complaints about $run" "" "$(cat "$ERR")"
    check "the page of $run is under 1.5 MB" test "$(wc -c <"$run/report/index.html")" -lt 1500000
    check "its summary is short, and wrapped between words" awk '(length > 100 && NF > 1) || NR > 50 { exit 1 }' "$OUT"
    pages="$pages $(basename "$run")/report/index.html"
done

cp tests/report/inspect.html "$SCRATCH"
browse --dump-dom "file://$SCRATCH/inspect.html?$(echo "${pages# }" | tr ' ' '&')"
for page in $pages; do
    for width in 360 1200 "1200 without scripts"; do
        check_equal "$page at $width" sound "$(sed -n "s|^$page at $width: ||p" "$OUT")"
    done
done

grep '^tried|' "$OUT" >"$SCRATCH/tried"
check "the sliders were tried" test -s "$SCRATCH/tried"
while IFS='|' read -r _ page dataset cache depth said; do
    check_status 0 "$BIN/memfathom" explain "${page%/report/*}" --dataset "$dataset" --cache "$cache" --depth "$depth"
    echo "$said" >"$SCRATCH/said"
    check_contains "$SCRATCH/said" "$(sed -nE 's/^Storing wins: [a-z ]* ([0-9.,]+ times).*/Storing is \1/p
        s/^Recompute wins: [a-z ]* ([0-9.,]+ times).*/Recomputing is \1/p; s/^(It is a tie).*/\1/p' "$OUT")"
    check_contains "$SCRATCH/said" "and recomputed $(sed -n 's/^  recompute .* = \([^ ]*\) G.*/\1/p' "$OUT")."
done <"$SCRATCH/tried"

browse --print-to-pdf="$SCRATCH/page.pdf" "file://$SCRATCH/cpu/report/index.html"
check "it prints on several sheets" [ "$(grep -ac '/Type /Page$' "$SCRATCH/page.pdf")" -ge 3 ]
