#!/bin/sh
# A benchmark is its folder, its plots and its tests. Without one, the rest builds and reports.
. tests/lib.sh
SOURCE=$PWD

check_equal "bench/ beside the benchmarks" "README.md" \
    "$(cd bench && for entry in *; do [ -f "$entry/plan" ] || echo "$entry"; done | LC_ALL=C sort | xargs)"

mkdir "$SCRATCH/copy" && cp -R Makefile ./*.mk VERSION include src bench plots scripts packaging tests "$SCRATCH/copy" || exit 1
cd "$SCRATCH/copy" || exit 1
rm -r bench/masked-store plots/masked-store* tests/masked-store tests/layout tests/released tests/report/test_saved.sh
check_equal "files that name it" "" "$(grep -rlEi 'masked.store' . | grep -v '\.md$\|^\./packaging/memfathom\.1')"

# Headers that fail stand in the place of hwloc's and CUDA's.
mkdir absent
for header in hwloc.h cuda_runtime_api.h; do
    echo '#error the report needs no such header' >"absent/$header"
done
check_status 0 make analysis NVCC= CFLAGS=-O0 CPPFLAGS=-Iabsent
cp -R "$SOURCE/runs/reference/h100" run
check_status 0 build/bin/memfathom report run
check_equal "findings of the others" "$(grep -v '^masked_store\|^reference' "$SOURCE/runs/reference/h100/report/findings.csv")" \
    "$(grep -v '^reference' run/report/findings.csv)"
check_contains run/report/index.html 'id="masked-store"'
