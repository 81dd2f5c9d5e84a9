#!/bin/sh
# Each benchmark that has kernels has an `expect`, and it holds. Arguments name the benchmarks.
. tests/lib.sh

if [ $# -eq 0 ]; then
    for folder in bench/*; do
        for kernels in "$folder"/*.cu; do
            if [ -f "$folder/plan" ] && [ -f "$kernels" ]; then
                set -- "$@" "${folder#bench/}"
                break
            fi
        done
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
