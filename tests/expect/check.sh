#!/bin/sh
# check.sh EXPECT ARCH FOLDER: holds the assertions of the file EXPECT (docs/extending.md) against the
# *.ptx and *.ptxas in FOLDER, which were compiled for sm_ARCH. Prints each one that does not hold,
# and then exits with 1.
set -u
export LC_ALL=C
expect=$1 arch=$2 compiled=$3
work=$(mktemp -d) || exit 1
trap 'rm -rf "$work"' EXIT
status=0
line_number=0
asserted=0

complain() {
    printf '%s:%s: sm_%s: %s\n' "$expect" "$line_number" "$arch" "$1"
    status=1
}

is_number() {
    case $1 in '' | *[!0-9]*) return 1 ;; esac
}

# grep's status is 2 for a malformed expression, which `lacks` must not take for "no match".
is_regex() {
    grep -E -e "$1" /dev/null 2>/dev/null
    [ $? -eq 1 ] && [ -n "$1" ]
}

# Splits $line into $since, $built, $kernel, $verb, $least and $operand. Fails if it is no assertion.
parse() {
    since=0 built=$arch least=1
    take_word
    case $word in ptx_*+) built=$ptx ;; esac
    case $word in sm_*+ | ptx_*+)
        since=${word#*_} && since=${since%+}
        take_word
        ;;
    esac
    kernel=$word
    take_word
    verb=$word operand=$line
    take_word
    if [ "$verb" = has ] && is_number "$word"; then
        least=$word operand=$line
    fi
    is_number "$since" && is_regex "$kernel" && [ "$least" -gt 0 ] || return
    case $verb in
    has | lacks | guards) is_regex "$operand" ;;
    stack) [ "$operand" = none ] || { is_number "$operand" && [ "$operand" -gt 0 ]; } ;;
    *) false ;;
    esac
}

take_word() {
    word=${line%%[[:space:]]*}
    line=${line#"$word"}
    line=${line#"${line%%[![:space:]]*}"}
}

# hold SYMBOL STACK SPILLS NAME: the parsed assertion, for one kernel.
hold() {
    case $verb in
    has)
        found=$(grep -cE -e "$operand" "$work/$1.all")
        [ "$found" -ge "$least" ] || complain "$4 has $found of '$operand', and needs $least"
        ;;
    lacks)
        ! found=$(grep -m 1 -E -e "$operand" "$work/$1.all") || complain "$4 has '$found'"
        ;;
    guards)
        grep -qE -e "$operand" "$work/$1.guarded" || complain "$4 has no conditional '$operand'"
        ;;
    stack)
        if [ "$operand" = none ]; then
            [ $(($2 + $3)) -eq 0 ] || complain "$4 has $2 bytes of stack, and $3 of spills"
        else
            [ "$2" -ge "$operand" ] || complain "$4 has $2 bytes of stack, and needs $operand"
        fi
        ;;
    esac
}

hold_for_each_kernel() {
    matches=$(grep -nE -e "$kernel" "$work/names" | cut -d : -f 1)
    [ -n "$matches" ] || complain "'$kernel' matches none of: $(paste -s -d ' ' "$work/names")"
    number=0
    while read -r symbol stack spills name; do
        number=$((number + 1))
        for match in $matches; do
            [ "$match" -ne "$number" ] || hold "$symbol" "$stack" "$spills" "$name"
        done
    done <"$work/kernels"
    asserted=$((asserted + 1))
}

awk -v folder="$work" -f "$(dirname "$0")/kernels.awk" "$compiled"/*.ptxas "$compiled"/*.ptx \
    >"$work/symbols" || exit 1
cut -d ' ' -f 1 "$work/symbols" | c++filt -p | sed 's/^(anonymous namespace):://' >"$work/names"
paste -d ' ' "$work/symbols" "$work/names" >"$work/kernels"
ptx=$(sed -n 's/^\.version \([0-9]*\)\.\([0-9]\)/\1\2/p' "$compiled"/*.ptx | head -n 1)
sed -E '1s/^\xef\xbb\xbf//; s/(^|[[:space:]])#.*//; s/[[:space:]]+$//' "$expect" >"$work/lines" || exit 1

while read -r line || [ -n "$line" ]; do
    line_number=$((line_number + 1))
    if [ -z "$line" ]; then
        continue
    elif ! parse; then
        complain "not [sm_NN+] KERNEL, then has [N] REGEX, lacks REGEX, guards REGEX or stack none|BYTES"
    elif [ "$built" -ge "$since" ]; then
        hold_for_each_kernel
    fi
done <"$work/lines"
[ "$asserted" -gt 0 ] || [ "$status" -ne 0 ] || complain "nothing is asserted"
exit "$status"
