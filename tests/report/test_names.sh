#!/bin/sh
# A misspelt name drops a sentence from a user's report without a word, so here it is an error: in
# every branch of every template, whether or not some run takes that branch.
. tests/lib.sh
. tests/report/keys.sh
. tests/report/round_numbers.sh
share=$BIN/../share/memfathom

# What any template may use: findings, meta.csv, and the parts of all templates.
{
    documented_keys | grep -E '^[a-z0-9_]+\.[a-z0-9_.]+$'
    cat runs/reference/*/meta.csv tests/report/format-1/meta.csv | sed 's/,.*//; p; s/^/meta./'
    sed -n 's/.*put_[a-z_]*("\([a-z0-9_]*\)".*/\1\nmeta.\1/p' src/driver/device/*.c
    (cd "$share/templates" && grep '^@@ ' -- * | sed 's/@@ //' && grep -oh '{{>[^}]*' -- * | sed 's/.*[>: ]/>/')
} >"$SCRATCH/known"

# unknown_names SECTION "CODE" TEMPLATE...
unknown_names() {
    section=$1 code=$2
    shift 2
    # shellcheck disable=SC2086 # a list of files
    awk -f tests/report/names.awk kind=code $code kind=known "$SCRATCH/known" kind=template section="$section" "$@"
}

# The sections' shared wording takes its facts from these.
shared_code=$(echo src/report/page/*.c src/report/text/template.c src/report/text/arguments.c src/report/model/*.c)
for plan in bench/*/plan; do
    folder=${plan%/plan}
    name=${folder#bench/}
    # shellcheck disable=SC2046 # lists of files
    check_equal "$name" "" "$(unknown_names "$name" "$shared_code $(find "$folder" -name '*.[ch]' ! -path '*/share/*')" \
        $(find "$folder" -name '*.html' -o -path '*/analysis/*.txt') $(grep -lx "# benchmark: $name" plots/*.gp) /dev/null)"
done
# shellcheck disable=SC2046 # lists of files
check_equal "what spans benchmarks" "" "$(unknown_names "" "$(find src/report bench/recompute -name '*.c')" \
    src/report/templates/*.html src/report/templates/*.txt $(grep -L '^# benchmark:' plots/*.gp))"

# Each kind of slip is seen.
for slip in '{{base_cycle}}:no fact base_cycle' '{{#tlb.reach_byte}}:no fact tlb.reach_byte' \
    '{{meta.l2_byte|size}}:no fact meta.l2_byte' '{{>findin}}:no part findin' '@@ sumary:nothing uses the part sumary'; do
    printf '%s\n' "${slip%%:*}" >"$SCRATCH/section.html"
    unknown_names tlb "$shared_code bench/tlb/section.c" "$SCRATCH/section.html" >"$OUT"
    check_contains "$OUT" "${slip#*:}"
done

# A column, a plot key and a part are also checked as the report runs, but only under test.
mkdir "$SCRATCH/bin" && cp "$BIN/memfathom-report" "$SCRATCH/bin" && cp -R "$BIN/../share" "$SCRATCH"
round_run "$SCRATCH/run"
for slip in 'rows: varient=global|no column "varient"' 'y: latency_nss|no column "latency_nss"' \
    'captoin: words|no key "captoin"' 'title: {{>page.html:stile}}|no part "stile"'; do
    printf '%s\n' '# benchmark: latency' '# rows: =>' '# x: bytes' '# y: latency_ns' "# ${slip%|*}" 'eval lines' \
        >"$SCRATCH/share/memfathom/plots/slip.gp"
    check_status 1 env MEMFATHOM_STRICT=1 PATH=/nowhere "$SCRATCH/bin/memfathom-report" report "$SCRATCH/run"
    check_contains "$ERR" "${slip#*|}"
    check_status 0 env -u MEMFATHOM_STRICT PATH=/nowhere "$SCRATCH/bin/memfathom-report" report "$SCRATCH/run"
done
