#!/bin/sh
# `memfathom report`: what the page and the summary say of a run, and what becomes of bad input.
. tests/lib.sh
. tests/report/round_numbers.sh

RUN=$SCRATCH/run
PAGE=$RUN/report/index.html
SUMMARY=$RUN/report/summary.txt
FINDINGS=$RUN/report/findings.csv

report() { check_status 0 "$BIN/memfathom-report" report "$RUN"; }
report_without_gnuplot() { check_status 0 env PATH=/nowhere "$BIN/memfathom-report" report "$RUN"; }
refused() { check_refused "$1" "$BIN/memfathom-report" report "$RUN"; }
recorded_run() { rm -rf "$RUN" && cp -R tests/report/format-1 "$RUN"; }
made_up_run() { rm -rf "$RUN" && round_run "$RUN"; }
both_say() { check_contains "$PAGE" "$1" && check_contains "$SUMMARY" "$1"; }

# format-1/ is a quick run of a CPU, as version 0.1.0 wrote it. Every later version must read it.
recorded_run
report
check_equal "complaints" "" "$(cat "$ERR")"
check "the summary is printed" cmp -s "$OUT" "$SUMMARY"
both_say "80.2 times slower" # 0.0822399 G words/s stored, over 0.00102594
check_equal "a finding" 0.00178184 "$(value_of ethash.light.mhashes_per_s "$FINDINGS")"
check_equal "target" host "$(value_of run.target "$FINDINGS")"
both_say "Rows: 37 ok, 32 noisy"
both_say "32 of the 69 rows are noisy"
both_say "CPU: Intel(R) Xeon(R)"
check_equal "noisy rows listed" 32 "$(grep -c 'the spread stayed above' "$PAGE")"
check_lacks "$PAGE" "is partial"
check_lacks "$PAGE" "(not measured)"
check_lacks "$PAGE" "{{"
check_equal "figures that do not name the CPU" "" "$(grep -L '>CPU: Intel' "$RUN"/report/*.svg)"
check_contains "$RUN/report/latency.svg" ">32 KiB<"
check_contains "$PAGE" "is left out: this run has no measured rows"
check_not "a figure with no data has no file" test -e "$RUN/report/latency-order.svg"
cp -R "$RUN/report" "$SCRATCH/clean"

# A German locale, where the machine can build one.
mkdir "$SCRATCH/locales"
if localedef -i de_DE -f ISO-8859-1 "$SCRATCH/locales/de_DE" 2>/dev/null; then
    check_status 0 env LOCPATH="$SCRATCH/locales" LC_ALL=de_DE "$BIN/memfathom-report" report "$RUN"
    check "a German locale changes nothing" diff -r "$SCRATCH/clean" "$RUN/report"
fi

# As a German spreadsheet saves it: a mark, a title, capitals, semicolons, decimal commas and CRLF.
for file in "$RUN"/meta.csv "$RUN"/data/*.csv; do
    awk -F, -v OFS=';' 'NR == 1 { printf "\357\273\277Messung\r\n;;\r\n"; $0 = toupper($0) }
        { $1 = $1; for (i = 1; i <= NF; i++) if ($i ~ /^[0-9]+\.[0-9]+$/) sub(/\./, ",", $i)
          print $0 "\r" }' "$file" >"$SCRATCH/saved" && mv "$SCRATCH/saved" "$file"
done
report
check "a spreadsheet changes nothing" diff -r "$SCRATCH/clean" "$RUN/report"

# Only the figures whose rows are gone are removed. A copy under another name is the user's.
cp "$RUN/report/ethash.svg" "$RUN/report/for-my-paper.svg"
cp "$RUN/report/ethash.gp" "$RUN/report/for-my-paper.gp"
echo '<svg/>' >"$RUN/report/tlb.svg"
rm "$RUN/data/ethash.csv"
pictures=$(cksum "$RUN"/report/*.svg)
report_without_gnuplot
check_equal "figures after a report without gnuplot" "$pictures" "$(cksum "$RUN"/report/*.svg)"
check_contains "$PAGE" '<img src="latency.svg"'
with_small_disk() { (ulimit -f 4 && exec "$@"); }
check_status 1 with_small_disk "$BIN/memfathom-report" report "$RUN"
check_equal "figures after a write has failed" "$pictures" "$(cksum "$RUN"/report/*.svg)"
report
check_not "a figure whose rows are gone" test -e "$RUN/report/ethash.svg"
for file in for-my-paper.svg for-my-paper.gp tlb.svg; do
    check "$file stays" test -s "$RUN/report/$file"
done
rm -r "$RUN/report"
report_without_gnuplot
both_say "gnuplot is not installed"
both_say "memfathom report RUN"
both_say "80.2 times slower"
check_lacks "$PAGE" "<figure>"

# A run that was killed in the middle of a row.
recorded_run
sed -i '/^seconds,/d; /^[a-z]*\.\(recompute\|ethash\),/d' "$RUN/meta.csv"
{ head -n 3 "$RUN/data/recompute.csv" && printf 'recompute,host,na'; } >"$RUN/data/recompute.csv.part"
rm "$RUN/data/recompute.csv" "$RUN/data/ethash.csv"
report_without_gnuplot
both_say "Not finished: recompute, ethash."
check_equal "state" partial "$(value_of run.state "$FINDINGS")"
rm -r "$RUN/data"
report_without_gnuplot
both_say "No rows"

# Whatever disturbed a GPU.
made_up_run
printf '%s\n' other_processes,0 mig,off watchdog,off >>"$RUN/meta.csv"
report_without_gnuplot
check_lacks "$PAGE" 'class="alert"'
check_lacks "$SUMMARY" Warning
printf '%s\n' other_processes,2 mig,on watchdog,on 'throttling,power cap' exit.new,1 >>"$RUN/meta.csv"
printf '%s\n' variant,bytes,status,gb_per_s,note 'near,1024,ok,12.5,throttled: heat' \
    'near,2048,failed,,a wrong sum' 'far,1073741824,skipped,,needs more memory' >"$RUN/data/new.csv"
report_without_gnuplot
for words in "another process was using" "MIG is on" "watchdog is on" \
    "throttled (heat) during 1 of" "Rows that failed: 1" "Ended with an error: new"; do
    both_say "$words"
done
check_matches "$PAGE" "near.*bytes 2 KiB.*a wrong sum"
check_matches "$PAGE" "far.*bytes 1 GiB.*needs more memory"
check_matches "$PAGE" "near.*gb_per_s.*12\.5"
for columns in stride,bytes:64,2048 bytes,stride:2048,64; do
    printf '%s\n' "variant,${columns%:*},status,note" "global,${columns#*:},skipped,why" >"$RUN/data/latency.csv"
    report_without_gnuplot
    check_contains "$PAGE" "</code> bytes 2 KiB, stride 64</td>"
done
echo 'far,4096,ok,3,another process is using the GPU' >>"$RUN/data/new.csv"
report_without_gnuplot
check_contains "$PAGE" "using the GPU during 1 of"

# A name or a note stays text: in gnuplot, the page, the terminal and a spreadsheet.
made_up_run
name="=1+1 <b>&#x41;</b> {{host}} %s_x @a \`touch $SCRATCH/ran\`"
printf 'device,"%s ""\033[2J\302\233"\n' "$name" >>"$RUN/meta.csv"
printf 'variant,gb_per_s,status,note\n"%s",5,noisy,"%s"\nplain,4,ok,\n' "$name" "$name" >"$RUN/data/new.csv"
mkdir "$SCRATCH/bin"
cp "$BIN/memfathom-report" "$SCRATCH/bin"
cp -R "$BIN/../share" "$SCRATCH"
plots=$SCRATCH/share/memfathom/plots
printf '%s\n' '# benchmark: new' '# rows: => {{variant}}' '# x: variant text' '# y: gb_per_s' \
    'eval bars' >"$plots/new.gp"
check_status 0 "$SCRATCH/bin/memfathom-report" report "$RUN"
check_equal "complaints" "" "$(cat "$ERR")"
check_not "gnuplot ran a command" test -e "$SCRATCH/ran"
check_equal "the name, on the axis, in the key and as the device" 3 "$(grep -cF '{{host}} %s_x @a `touch' "$RUN/report/new.svg")"
check_contains "$PAGE" "<h1>=1+1 &lt;b&gt;&amp;#x41;&lt;/b&gt; {{host}} %s_x"
check_contains "$PAGE" "<td>=1+1 &lt;b&gt;"
check_not "markup got through" grep -q '&#x41\|=1+1 <b' "$PAGE" "$RUN"/report/*.svg
check_not "a control character got through" env LC_ALL=C grep -q "$(printf '[\033\233]')" "$OUT" "$PAGE"
check_contains "$FINDINGS" "run.device,\"'=1+1 <b>"

# A broken script costs only its own figure.
sed 's/eval bars/eval bras/' "$plots/new.gp" >"$plots/broken.gp"
check_status 0 "$SCRATCH/bin/memfathom-report" report "$RUN"
check_contains "$ERR" "plots/broken.gp: gnuplot failed"
check_contains "$PAGE" "is left out: gnuplot failed"
check "the next figure is drawn" test -s "$RUN/report/new.svg"

# So does a title with a condition, which could otherwise say the opposite of what is meant.
{ echo '# title: {{#host}}CPU{{/host}}' && cat "$plots/new.gp"; } >"$plots/broken.gp"
check_status 0 "$SCRATCH/bin/memfathom-report" report "$RUN"
check_contains "$ERR" "plots/broken.gp: its script has {{"

# Bad input is named, and the earlier report is kept.
recorded_run
report_without_gnuplot
before=$(fingerprint "$RUN/report")
for case in 's/^format,1/format,2/:meta.csv:2: the run has format 2, but memfathom' \
    '/^format/d:names no format' 's/^l2_bytes,.*/l2_bytes,lots/:value "lots" is not a number' \
    's/^hostname,.*/hostname,m\xfcnchen/:meta.csv:11: is not UTF-8'; do
    sed "${case%%:*}" tests/report/format-1/meta.csv >"$RUN/meta.csv"
    refused "${case#*:}"
done
cp tests/report/format-1/meta.csv "$RUN"
for case in 's/,268435456,/,2.68435E+08,/:recompute.csv:2: dataset "2.68435E+08" has lost digits' \
    '2s/,0\.08/,-0.08/:recompute.csv:2: gops_per_s "-0.0822399" is negative' \
    '3s/,noisy,/,fine,/:recompute.csv:3: status "fine" is none of' 'd:recompute.csv:1: is empty'; do
    sed "${case%%:*}" tests/report/format-1/data/recompute.csv >"$RUN/data/recompute.csv"
    refused "${case#*:}"
done
truncate -s 65M "$RUN/data/recompute.csv"
refused "recompute.csv is larger than the limit of 64 MiB"
check_equal "the earlier report" "$before" "$(fingerprint "$RUN/report")"
check_refused "no such folder" "$BIN/memfathom-report" report "$SCRATCH/absent"
check_refused "it has no meta.csv" "$BIN/memfathom-report" report "$RUN/data"
check_refused "one run folder" "$BIN/memfathom-report" report

# A full disk, and a closed pipe.
rm -r "$RUN/data"
report_without_gnuplot
before=$(cksum <"$PAGE")
check_status 1 with_small_disk env PATH=/nowhere "$BIN/memfathom-report" report "$RUN"
check_contains "$ERR" "cannot write $PAGE"
check_equal "the earlier page" "$before" "$(cksum <"$PAGE")"
check_equal "drafts left" "" "$(find "$RUN/report" -name '*.part')"
into_full_disk() { "$@" >/dev/full; }
mkfifo "$SCRATCH/pipe"
# shellcheck disable=SC2094 # the reader is opened only so that the writer can be, then closed
into_closed_pipe() { "$@" 3<>"$SCRATCH/pipe" >"$SCRATCH/pipe" 3<&-; }
for into in into_full_disk into_closed_pipe; do
    check_status 1 "$into" env PATH=/nowhere "$BIN/memfathom-report" report "$RUN"
    check_contains "$ERR" "cannot write to standard output"
done
