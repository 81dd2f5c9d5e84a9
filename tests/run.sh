#!/bin/sh
# Runs the given unit and script tests, one on each core, and adds up their checks. A test's output
# shows only if it fails. `make test` calls this; `make test TESTS=tests/driver` picks by path. With
# SKIPPING_FAILS set, as in CI, a test that skips itself has failed.

set -u
export MEMFATHOM_STRICT=1
LONGEST_TEST_SECONDS=600

# count_checks LOG: prints "PASSED FAILED" from cmocka's lines, or from a script's last line.
count_checks() {
    awk '/^\[ +OK \]/ { passed++ }
         /^\[ +FAILED +\] ([a-z_]+: )?[0-9]+ test/ { sub(/ test\(s\).*/, ""); failed += $NF }
         /^\[ *SKIPPED *\] .*test\(s\)/ && ENVIRON["SKIPPING_FAILS"] { failed++ }
         /^[0-9]+ passed, [0-9]+ failed$/ { passed = $1; failed = $3 }
         END { print passed + 0, failed + 0 }' "$1"
}

# run_one FOLDER TEST: adds its counts to FOLDER/counts, and leaves its log there if it failed.
run_one() {
    log=$1/$(echo "$2" | tr / -).log
    case $2 in *.sh) shell='sh' ;; *) shell='env' ;; esac
    timeout --foreground --kill-after=10 "$LONGEST_TEST_SECONDS" "$shell" "$2" >"$log" 2>&1 </dev/null
    status=$?
    times >"$log.times"
    seconds=$(awk -F '[ms ]+' 'NR == 2 { printf "%.1f", 60 * ($1 + $3) + $2 + $4 }' "$log.times")
    counts=$(count_checks "$log")
    good=${counts% *} bad=${counts#* } verdict=ok
    if [ "$status" -eq 77 ] && [ -z "${SKIPPING_FAILS:-}" ]; then
        echo "skipped $2: $(tail -n 1 "$log")"
    else
        # A crash, a leak, or a test that checks nothing.
        [ "$bad" -gt 0 ] || bad=$((status != 0 || good == 0))
        [ "$bad" -eq 0 ] || verdict=FAILED
        printf '%-6s %-48s %4d checks %5s s of CPU\n' "$verdict" "${2#"${BUILD:-build}"/}" $((good + bad)) "$seconds"
        echo "$good $bad" >>"$1/counts"
    fi
    [ "$verdict" = FAILED ] || rm "$log"
}

if [ "${1:-}" = --one ]; then
    run_one "$2" "$3"
    exit 0
fi

results=$(mktemp -d) || exit 1
trap 'rm -rf "$results"' EXIT
trap 'exit 130' HUP INT TERM
: >"$results/counts"
for test; do echo "$test"; done | xargs -r -n 1 -P "${TEST_JOBS:-$(nproc)}" sh "$0" --one "$results" || exit 1
find "$results" -name '*.log' -exec tail -v -n +1 {} +
awk '{ passed += $1; failed += $2 }
     END { print passed + 0 " passed, " failed + 0 " failed"; exit failed > 0 || passed == 0 }' "$results/counts"
