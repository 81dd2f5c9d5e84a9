# From the tarball to a moved prefix whose source is gone; then uninstall.
. tests/lib.sh
CHECKOUT=$PWD
NAME=memfathom-$(cat VERSION)
STAGE="$SCRATCH/stage \$x"
PREFIX="$SCRATCH/moved prefix"

check_contains packaging/conda/recipe.yaml "version: \"$(cat VERSION)\""
check_status 0 scripts/dist.sh "$SCRATCH"
cd "$SCRATCH" && tar -xzf "$NAME.tar.gz" || exit 1
commit=$(cat "$NAME/COMMIT")
check "the tarball names its commit" test -n "$commit"
check_equal "what is not source" "" "$(tar -tzf "$NAME.tar.gz" | grep -E '^[^/]*/(build|\.git|\.deps)/')"
[ ! -d "$CHECKOUT/.deps" ] || ln -s "$CHECKOUT/.deps" "$NAME/.deps"

# A stranger's file, which must outlast the uninstall. No kernels and no optimiser, for speed.
mkdir -p "$STAGE/opt/m/bin" && : >"$STAGE/opt/m/bin/memfathom-mine"
check_status 0 make -s -C "$NAME" install BUILD=build NVCC= CFLAGS=-O0 DESTDIR="$STAGE" PREFIX=/opt/m
# What is added to the source after a build, or lost from the build, is there after the next.
echo '# added' >"$NAME/src/driver/added.txt"
rm "$NAME/build/bin/memfathom-supervise"
check_status 0 make -s -C "$NAME" install BUILD=build NVCC= CFLAGS=-O0 DESTDIR="$STAGE" PREFIX=/opt/m
rm -r "$NAME"
mv "$STAGE/opt/m" "$PREFIX"

mkdir links elsewhere && ln -s "$PREFIX/bin/memfathom" links/ && cd elsewhere || exit 1
PATH=$SCRATCH/links:$PATH
echo "latency --variant global --bytes 4K..64K" >plan
check_status 0 memfathom run --device host --plan plan
set -- runs/*-host
check_equal "commit" "$commit" "$(value_of commit "$1/meta.csv")"
check_equal "rows" 5 "$(column_of bytes "$1/data/latency.csv" | wc -l)"
check "a page" test -s "$1/report/index.html"
if command -v gnuplot >/dev/null; then
    check_contains "$1/report/index.html" '<svg'
fi
check_contains "$PREFIX/share/memfathom/driver/added.txt" added
check "the Slurm job" test -s "$PREFIX/share/memfathom/slurm/memfathom.sbatch"

# The man page has every command, benchmark and option.
sed 's/\\-/-/g' "$PREFIX/share/man/man1/memfathom.1" >page
for name in $({ memfathom --help | sed -n 's/^  memfathom \([a-z]\)/\1/p' && memfathom list; } | cut -d ' ' -f 1); do
    check_matches page "^\\.SS $name\$"
    for option in $(memfathom "$name" --help | grep -oE '^  --[a-z-]+'); do
        check_contains page "\\fB$option"
    done
done
check_contains page '\fB--ids'

# What bash offers for the last of these words.
offered() {
    bash -c '. "$0"; COMP_WORDS=(memfathom "$@"); COMP_CWORD=$#
             _memfathom memfathom "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"' \
        "$PREFIX/share/bash-completion/completions/memfathom" "$@"
}
check_equal "completion" "report recompute" "$(offered re)"
check_equal "completion" "random-access" "$(offered run --bench ran)"
check_equal "completion" "quick" "$(offered run --profile q)"
check_equal "completion" "--bench --device --help --under" "$(offered check --)"
check_equal "completion" "auto host all" "$(offered run --device '')"
check_equal "completion" "shared single" "$(offered latency --variant s)"
check_equal "completion" "random linear" "$(offered latency --order '')"
check_equal "completion" "--ids" "$(offered explain --id)"
check_equal "completion" "--bytes" "$(offered latency --by)"
check_equal "completion" "--tolerance" "$(offered compare --tol)"
check_equal "completion of a folder is left to bash" "" "$(offered run --out '')"

check_status 0 make -s -C "$CHECKOUT" uninstall DESTDIR= PREFIX="$PREFIX"
check_equal "what is left" "./bin/memfathom-mine" "$(cd "$PREFIX" && find . ! -type d)"
check_not "share/memfathom is left" test -e "$PREFIX/share/memfathom"
