# shellcheck shell=sh
# For the tests that add the benchmark `scale`: leaves the shell in a copy of the source that has no
# other benchmark.
. tests/lib.sh
SOURCE=$PWD

mkdir "$SCRATCH/copy" && cp -R Makefile ./*.mk VERSION include src bench plots tests "$SCRATCH/copy" || exit 1
[ ! -d .deps ] || ln -s "$SOURCE/.deps" "$SCRATCH/copy/.deps"
cd "$SCRATCH/copy" || exit 1
for plan in bench/*/plan; do
    rm -r "${plan%/plan}"
done
# One architecture and no optimiser, for speed.
export CUDA_ARCH=90 CFLAGS=-O0 WERROR=1

# After its dry run. Leaves the report of a run in made-up/.
check_scale_works() {
    check_equal "points" 13 "$(column_of bytes "$OUT" | wc -l)"
    check_status 0 build/bin/memfathom list
    check_contains "$OUT" "How fast can an array be multiplied by a constant?"

    mkdir -p made-up/data
    printf 'key,value\nformat,1\ntarget,gpu\n' >made-up/meta.csv
    printf 'variant,bytes,status,gb_per_s\nplain,1024,ok,1\nplain,4096,ok,2\n' >made-up/data/scale.csv
    check_status 0 build/bin/memfathom report made-up
    check_contains made-up/report/index.html "Scaling an array, against its size"
    check "a figure" test -s made-up/report/scale.svg
}
