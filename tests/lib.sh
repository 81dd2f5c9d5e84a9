# shellcheck shell=sh
# What every tests/*/test_*.sh starts with: `. tests/lib.sh`, from the checkout's root.
#
# A failed check is reported and the script goes on. At the end it prints "N passed, N failed", and
# its status is 0 only if it reached its last line, checked something, and nothing failed.

set -u
BIN=$(cd "${BUILD:-build}" && pwd)/bin
SCRATCH=$(mktemp -d) || exit 1
OUT=$SCRATCH/.stdout
ERR=$SCRATCH/.stderr
export BIN
checks_passed=0
checks_failed=0
last_command=

# A test that starts something redefines this, to stop it.
clean_up() { :; }

finish_test() {
    ending=$?
    trap - EXIT
    clean_up
    [ "$ending" -eq 0 ] || fail "the script ended with status $ending"
    [ $((checks_passed + checks_failed)) -gt 0 ] || fail "the script checked nothing"
    chmod -R u+rwX "$SCRATCH" && rm -rf "$SCRATCH"
    echo "$checks_passed passed, $checks_failed failed"
    exit $((checks_failed > 0))
}
trap finish_test EXIT
trap 'exit 130' HUP INT TERM

# skip WHY: ends a test that needs a program which `make setup` does not install.
skip() {
    trap - EXIT
    rm -rf "$SCRATCH"
    echo "$1"
    exit 77
}

pass() { checks_passed=$((checks_passed + 1)); }

# fail WHAT [FILE]: the file's end is shown as evidence.
fail() {
    checks_failed=$((checks_failed + 1))
    printf 'FAILED %s: %s\n' "$0" "$1"
    [ -z "$last_command" ] || printf '    after: %s\n' "$last_command"
    [ ! -f "${2:-}" ] || tail -n 15 "$2" | cut -c 1-300 | sed 's/^/    | /'
}

# check WHAT COMMAND...: the command succeeds.
check() {
    checked=$1
    shift
    if "$@"; then pass; else fail "$checked"; fi
}

# check_not WHAT COMMAND...: the command fails.
check_not() {
    checked=$1
    shift
    if "$@"; then fail "$checked"; else pass; fi
}

# check_status STATUS COMMAND...: runs it, leaving what it wrote in the files $OUT and $ERR.
check_status() {
    wanted_status=$1
    shift
    last_command=$*
    "$@" >"$OUT" 2>"$ERR"
    got_status=$?
    if [ "$got_status" -eq "$wanted_status" ]; then
        pass
    else
        fail "status $got_status, not $wanted_status" "$ERR"
    fi
}

# check_equal WHAT EXPECTED ACTUAL
check_equal() {
    if [ "$2" = "$3" ]; then pass; else fail "$1: expected '$2', got '$3'"; fi
}

# check_contains FILE TEXT, check_lacks FILE TEXT: plain text. check_matches FILE REGEX: extended.
check_contains() {
    if grep -qF -e "$2" -- "$1"; then pass; else fail "$1 lacks '$2'" "$1"; fi
}

check_lacks() {
    if [ -f "$1" ] && ! grep -qF -e "$2" -- "$1"; then pass; else fail "$1 has '$2'" "$1"; fi
}

check_matches() {
    if grep -qE -e "$2" -- "$1"; then pass; else fail "$1 has no match for '$2'" "$1"; fi
}

# check_refused TEXT COMMAND...: status 2, no output, and one line of error that contains the text.
check_refused() {
    cause=$1
    shift
    check_status 2 "$@"
    check_equal "bytes of output" 0 "$(wc -c <"$OUT")"
    check_equal "lines of error" 1 "$(wc -l <"$ERR")"
    check_contains "$ERR" "$cause"
}

# column_of NAME FILE: that column's cells, one a line, in a CSV with no quoted comma before it.
column_of() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
                          at { print $at }' <"$2"
}

# value_of KEY FILE: the second cell of that row of meta.csv or findings.csv.
value_of() {
    awk -F, -v key="$1" '$1 == key { print $2 }' <"$2"
}

# eventually COMMAND...: waits for it to succeed, and gives up only after far longer than it needs.
eventually() {
    deadline=$(($(date +%s) + 90))
    until "$@"; do
        [ "$(date +%s)" -lt "$deadline" ] || return 1
        sleep 0.05
    done
}

# has_ended PID. In a container nobody may collect a dead process.
has_ended() { ! grep -qs '^State:[^Z]*$' "/proc/$1/status"; }

benchmarks() { printf '%s\n' bench/*/plan | cut -d / -f 2; }

# enter_copy: goes into a copy of the source, with the objects that are built, for a test that runs
# make. $SOURCE is the checkout.
enter_copy() {
    export SOURCE="$PWD"
    mkdir -p "$SCRATCH/copy/build/obj" &&
        cp -a Makefile ./*.mk VERSION bench docs include packaging plots scripts src tests "$SCRATCH/copy" &&
        (cd "$BIN/../obj" && cp -a ./*-flags bench src "$SCRATCH/copy/build/obj") && cd "$SCRATCH/copy" || exit 1
    [ ! -d "$SOURCE/.deps" ] || ln -s "$SOURCE/.deps" .deps
}

# One line that changes if any file in the folder does.
fingerprint() { (cd "$1" && find . -type f -exec cksum {} + | sort | cksum); }
