#!/bin/sh
# Each benchmark's generated code is as its `expect` says. Arguments narrow it to those benchmarks.
. tests/lib.sh

if [ $# -eq 0 ]; then
    for plan in bench/*/plan; do
        set -- "$@" "$(basename "$(dirname "$plan")")"
    done
fi
for name; do
    if [ ! -f "bench/$name/expect" ]; then
        fail "bench/$name has no expect file"
        continue
    fi
    for compiled in "${BUILD:-build}"/expect/sm_*; do
        arch=${compiled##*_}
        check "the code of $name for sm_$arch" \
            sh tests/expect/check.sh "bench/$name/expect" "$arch" "$compiled/bench/$name"
    done
done
