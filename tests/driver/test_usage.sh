# Bad options and bad plans are refused in one line, before any folder is made.
. tests/lib.sh
mkdir "$SCRATCH/here" && cd "$SCRATCH/here" || exit 1
DRIVER=$BIN/memfathom

check_refused "latency" "$DRIVER" latencey
check_refused "--bench --profile" "$DRIVER" run --porfile quick
check_refused "'quick' is not an option" "$DRIVER" run quick
check_refused "quick, default, full" "$DRIVER" run --profile fast
check_refused "quick, default, full" "$DRIVER" run --profile "quick default"
check_refused "quick, default, full" "$DRIVER" run --profile "$(printf 'two\nlines')"
check_refused "auto, host, all" "$DRIVER" run --device gpu0
check_refused "auto, host, all" "$DRIVER" run --device -1
check_refused "random-access" "$DRIVER" run --bench report
check_refused "'*'" "$DRIVER" run --bench '*'
check_refused "--bench needs a value" "$DRIVER" run --bench ,
check_refused "--out needs a value" "$DRIVER" run --out
check_refused "--out needs a value" "$DRIVER" run --out=
for seconds in 0 -1 1.5 99999999999999999999; do
    check_refused "--timeout" "$DRIVER" run --timeout "$seconds"
done
check_refused "does not exist" "$DRIVER" run --plan nowhere
check_refused "plain file" "$DRIVER" run --plan .
check_refused "one run folder" "$DRIVER" pack
check_refused "not a run" "$DRIVER" pack .
check_refused "for a GPU" "$DRIVER" check --device host

refuse_plan() {
    printf '%s\n' "latency --bytes 4K" "$2" >../plan
    check_refused "$1" "$DRIVER" run --device host --plan ../plan
}
refuse_plan latencey "latencey --bytes 4K"
refuse_plan 1G..1K "latency --bytes 1G..1K"
refuse_plan --colour "recompute --colour red"
echo "# nothing" >../plan
check_refused "has nothing" "$DRIVER" run --device host --plan ../plan

check_status 3 "$DRIVER" run --device 999
check_equal "what was left behind" "" "$(ls -A)"

check_status 0 "$DRIVER" --help
check_contains "$OUT" "memfathom run"
check_status 0 "$DRIVER" --version
check_matches "$OUT" '^memfathom [0-9]+\.[0-9]+'
check_status 0 "$DRIVER" list
check_matches "$OUT" '^latency +[A-Z].*\?$'
check_equal "benchmarks listed" "$(find "$OLDPWD/bench" -name plan | wc -l)" "$(wc -l <"$OUT")"
list_to_a_full_disk() { "$DRIVER" list >/dev/full; }
check_status 1 list_to_a_full_disk
check_status 0 "$DRIVER" latency --device host --variant global --bytes 4K,8K --stride 64 --dry-run
check_equal "sizes" "4096 8192" "$(column_of bytes "$OUT" | sort -nu | paste -s -d ' ')"
