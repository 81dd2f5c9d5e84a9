# Awkward folder names and a German locale, through the driver and through make, with real programs.
. tests/lib.sh
CHECKOUT=$PWD
echo "latency --variant global --bytes 4K..16K" >"$SCRATCH/plan"

# The Makefile, in the scratch folder, with nothing to build.
mkdir "$SCRATCH/here" && cd "$SCRATCH/here" || exit 1
ln -s "$BIN/.." build
echo '.DEFAULT: ; @:' >build.mk
by_make() { make -s -f "$CHECKOUT/Makefile" BUILD=build "$@"; }

check_run() {
    check_equal "rows in $1" 3 "$(column_of bytes "./$1/data/latency.csv" | wc -l)"
    check "$1 has a page" test -s "./$1/report/index.html"
}

# shellcheck disable=SC2016 # these must stay as they are
for name in 'two words' -rf "it's \"so\" Übung 测量 host:folder" '$HOME $(shell touch ran) $(touch ran) `touch ran`' \
    '<touch ran a\nb*;#%,='; do
    check_status 0 "$BIN/memfathom" run --device host --plan ../plan --out "$name" --no-report
    check_status 0 "$BIN/memfathom" pack "$name/"
    check_equal "the archive's name" "$(pwd -P)/$name.tar.gz" "$(cat "$OUT")"
    before=$(fingerprint "./$name/data")
    rm -r "./$name"
    tar -xz <"./$name.tar.gz"
    check_equal "unpacked data" "$before" "$(fingerprint "./$name/data")"

    check_status 0 by_make run-all pack DEVICE=host PLAN=../plan RUN="$name.2"
    rm -r "./$name.2/report"
    check_status 0 by_make report RUN="$name.2"
    check_run "$name.2"
    check "make pack wrote $name.2.tar.gz" test -s "./$name.2.tar.gz"
done
check_status 0 by_make compare RUNS='"two words" -rf'
check_status 0 by_make compare RUNS='two?words -rf*2'
check_equal "names that ran as commands" "" "$(find "$SCRATCH" -name ran)"

check_status 2 by_make report
check_contains "$ERR" "needs RUN="
check_status 0 env HOME="$PWD" make -s -f "$CHECKOUT/Makefile" BUILD=build pack RUN='~'/-rf

# Debian's package `locales` has the source; without it, only the variables are German.
mkdir ../locales
if localedef -i de_DE -f ISO-8859-1 ../locales/de_DE 2>/dev/null; then
    check_equal "the German decimal mark" , "$(LOCPATH=../locales LC_ALL=de_DE locale decimal_point)"
fi
check_status 0 env LOCPATH="$SCRATCH/locales" LC_ALL=de_DE \
    "$BIN/memfathom" run --device host --plan ../plan --out german
check_run german
check_matches german/meta.csv '^seconds,[0-9]+\.[0-9]+$'
check_equal "latencies with a decimal point" 3 \
    "$(column_of latency_ns german/data/latency.csv | grep -cE '^[0-9]+(\.[0-9]+)?$')"
